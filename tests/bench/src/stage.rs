//! The cost of a stage's frame: a crowd of actors, each of ten nodes, that use every part of it.

use std::hint::black_box;

use cpu_time::ThreadTime;
use tweenlet::clip::{
    Action, Argument, Bank, BankWriter, ClipDraft, Mark, PhysicsKey, PrefabNode, Property, SceneSettings, SpriteDraft,
    ValueKind, WriteError,
};
use tweenlet::math::{Curve, Smoothing, Ticks};
use tweenlet::play::{Capacity, Options};
use tweenlet::stage::{
    Effect, Fader, Gauge, GaugeOptions, GaugeSide, Machine, Request, Scene, Sprite, StageCapacity, StageError, State,
    VecStage,
};

const NODES_PER_ACTOR: usize = 10;
/// Each actor is hit once in this many frames.
const PERIOD: usize = 50;
const ROUNDS: usize = 12;

fn write_assets(writer: &mut BankWriter<f32>) -> Result<(), WriteError> {
    writer.set_strings(["a", "b", "c", "d"])?;
    let frame_time = [Ticks::from_millis(70)];
    writer.add_sprite_clip(SpriteDraft::new("idle", &[0.0, 1.0], &frame_time))?;
    writer.add_sprite_clip(SpriteDraft::new("hurt", &[2.0, 3.0, 2.0], &frame_time).loops(false))?;

    let wave = Action::new("this.#arm.gotoLabel", &[Argument::Text("wave")]);
    writer.begin_clip(ClipDraft::physics("walk", Smoothing::default()))?;
    let keys = [PhysicsKey::new(0, 0.0), PhysicsKey::new(20, 90.0).action(wave), PhysicsKey::new(50, 0.0).jump(0)];
    writer.add_physics_track("x", ValueKind::Number, keys)?;
    writer.begin_clip(ClipDraft::physics("arm", Smoothing::default()).labels(&[Mark::new("wave", 1)]))?;
    let keys = [PhysicsKey::new(0, 0.0), PhysicsKey::new(10, 1.0), PhysicsKey::new(30, 0.0)];
    writer.add_physics_track("rotation", ValueKind::Number, keys)?;

    let part =
        |depth, name| PrefabNode::new(depth, name).with_properties(&[(Property::Width, 8.0), (Property::Height, 8.0)]);
    let nodes: [_; NODES_PER_ACTOR] = [
        part(0, "body").with_clip("walk"),
        part(1, "arm").with_clip("arm"),
        part(2, "hand"),
        part(3, "sword"),
        part(1, "head"),
        part(2, "face"),
        PrefabNode::new(1, "halo").with_properties(&[(Property::SpeedRotation, 0.05)]),
        part(2, "star"),
        part(1, "frame"),
        part(2, "bar"),
    ];
    writer.add_prefab("actor", SceneSettings::new(), nodes)
}

struct Actor {
    machine: Machine,
    face: Sprite,
    health: Gauge,
}

impl Actor {
    fn new(stage: &mut VecStage<f32>, scene: Scene, bank: Bank<f32>) -> Result<Self, StageError> {
        let body = stage.instantiate(scene, &bank.prefab("actor").unwrap())?;
        let face = stage.find_node(body, "face")?;
        let image = stage.channel(face, Property::Image)?;
        let [x, y, alpha] = [Property::OffsetScaleX, Property::OffsetScaleY, Property::OffsetAlpha];
        let pulse = Effect::pulse([stage.channel(body, x)?, stage.channel(body, y)?], stage.channel(body, alpha)?);
        let machine = stage.add_machine(body)?;
        stage.define_state(machine, State::HIGHLIGHT, pulse.over(Ticks::from_millis(360)).recipe(), Options::new())?;
        let trailing = GaugeOptions::new(0.0, 100.0).trail(Ticks::from_millis(240), Curve::OutQuad);
        let (face, health) =
            (stage.add_sprite(face, image, &bank.clip("idle").unwrap())?, stage.add_gauge(body, trailing, 100.0)?);
        Ok(Self { machine, face, health })
    }

    fn hit(&self, stage: &mut VecStage<f32>) -> Result<(), StageError> {
        stage.apply_state(self.machine, State::HIGHLIGHT)?;
        stage.request_clip(self.face, Request::new(&["hurt"]))?;
        let health = stage.gauge_value(self.health, GaugeSide::Logical)?;
        stage.set_gauge(self.health, GaugeSide::Logical, 100.0 - health)
    }
}

/// The nanoseconds that a frame takes with this many nodes: the game's calls, the advance, its events and the layout.
pub fn stage_nanos(nodes: usize) -> f64 {
    let mut buffer = [0; 1024];
    let mut writer = BankWriter::new(&mut buffer).unwrap();
    write_assets(&mut writer).unwrap();
    let bank = writer.finish();

    let mut stage =
        VecStage::with_capacity(StageCapacity::new(Capacity::new().events(nodes)).nodes(nodes + 1)).unwrap();
    stage.add_bank(bank.into()).unwrap();
    let scene = stage.add_scene().unwrap();
    stage.show_scene(scene, Fader::None).unwrap();
    let actors: Vec<_> = (0..nodes / NODES_PER_ACTOR).map(|_| Actor::new(&mut stage, scene, bank).unwrap()).collect();

    let best = (0..ROUNDS).map(|_| time_period(&mut stage, &actors)).fold(f64::INFINITY, f64::min);
    assert_eq!((stage.views().count(), stage.take_dropped_events()), (nodes + 1, 0));
    best * 1e9 / PERIOD as f64
}

#[inline(never)]
fn time_period(stage: &mut VecStage<f32>, actors: &[Actor]) -> f64 {
    let began = ThreadTime::now();
    for frame in 0..PERIOD {
        actors.iter().skip(frame).step_by(PERIOD).for_each(|actor| actor.hit(stage).unwrap());
        stage.advance(Ticks::STEP);
        while black_box(stage.next_event()).is_some() {}
        stage.layout();
    }
    began.elapsed().as_secs_f64()
}
