//! Random calls on every part of a stage at once, good and bad, for the guarantees to be checked on.

use fastrand::Rng;
use tweenlet::clip::{Bank, ClipDraft, Mark, PrefabNode, Property, SceneSettings, ValueKind};
use tweenlet::math::{Curve, Q16, Ticks};
use tweenlet::play::{Channel, Clock, Memory, Options, Policy, Step, StopAt};
use tweenlet::stage::{
    Exit, Fader, Gauge, GaugeInput, GaugeOptions, GaugeSide, Home, Machine, Node, Order, Request, Scene, Sprite, Stage,
    StageError, State, Transition,
};

use crate::random::{one_in, pick};
use crate::rig::{action, add_fader, add_line, key, physics};
use crate::sprites::{STRIPS, add_strips};
use crate::support::bank;

const ACTIONS: [&str; 8] = [
    "this.parent.gotoLabelRecursive,a",
    "this.stopRecursive",
    "all.boss.playRecursive",
    "this.#imp.remove",
    "all.imp.gotoRandomLabel,a,",
    "this.gotoLabel,a",
    "faderShoot",
    "faderEnd",
];
const PROPERTIES: [Property; 6] =
    [Property::X, Property::SpeedX, Property::Alpha, Property::Visible, Property::OffsetY, Property::Image];
const STATES: [State; 4] = [State::UPDATE, State::NORMAL, State::EXIT, State::HIGHLIGHT];
const CLIPS: [&str; 4] = ["boss", "imp", "slide", "hero/hit"];

pub fn props() -> Bank<'static, f32> {
    bank(|writer| {
        add_strips(writer);
        add_fader(writer);
        let label = [Mark::new("a", 1)];
        writer.begin_clip(physics("boss").labels(&label)).unwrap();
        let keys = [key(0, 0.0, ""), key(3, 9.0, ACTIONS[4]), key(6, 2.0, ACTIONS[1]), key(20, 0.0, ACTIONS[3])];
        writer.add_physics_track("x", ValueKind::Number, keys).unwrap();
        writer.add_physics_track("rage", ValueKind::Number, [key(0, 0.0, ""), key(9, 1.0, "")]).unwrap();
        writer.begin_clip(physics("imp").delay(2).labels(&label)).unwrap();
        let keys = [key(0, 0.0, ""), key(4, 1.0, ACTIONS[2]).shift(-2), key(7, 0.0, "")];
        writer.add_physics_track("xSpeed", ValueKind::Number, keys).unwrap();
        let marks = [Mark::new("a", 700), Mark::new("hide fader", 3000)];
        writer.begin_clip(ClipDraft::timed("slide").labels(&marks).cues(&marks)).unwrap();
        add_line(writer, "x", &[(0, 0.0), (70, 50.0)]);

        let size = [(Property::Width, 8.0), (Property::Height, 8.0)];
        let imp = PrefabNode::new(1, "imp").with_clip("imp").with_properties(&size);
        writer.add_prefab("boss", SceneSettings::new(), [PrefabNode::new(0, "boss").with_clip("boss"), imp]).unwrap();
    })
}

/// The handles that calls have given, which may have gone stale since.
#[derive(Clone, Default)]
pub struct Cast {
    nodes: Vec<Node>,
    scenes: Vec<Scene>,
    machines: Vec<Machine>,
    sprites: Vec<Sprite>,
    gauges: Vec<Gauge>,
    channels: Vec<Channel>,
}

/// One of the latest few.
fn recent<T: Copy + Default>(rng: &mut Rng, handles: &[T]) -> T {
    handles.iter().rev().take(rng.usize(1..4)).next_back().copied().unwrap_or_default()
}

/// Often a whole number of half steps, so that edges coincide.
pub fn time(rng: &mut Rng) -> Ticks {
    Ticks::new(if one_in(rng, 3) { rng.u32(..9000) } else { 600 * rng.u32(..14) })
}

fn tween(rng: &mut Rng, channel: Channel) -> Step<'static, f32> {
    let step = Step::to(channel, rng.i8(-1..3).into()).over(time(rng));
    if one_in(rng, 4) { step.delay(time(rng)) } else { step }
}

fn fader(rng: &mut Rng, bank: Bank<'static, f32>) -> Fader<'static, f32> {
    let (timed, prefab) = (Fader::Clip(bank.clip("slide").unwrap()), Fader::Prefab(bank.prefab("fader").unwrap()));
    pick(rng, &[Fader::None, Fader::None, Fader::Default, timed, prefab])
}

impl Cast {
    /// Makes one call that may change the stage.
    pub fn call<M: Memory<f32>>(
        &mut self,
        stage: &mut Stage<f32, M>,
        bank: Bank<'static, f32>,
        rng: &mut Rng,
    ) -> Result<(), StageError> {
        let (node, scene, machine) = (recent(rng, &self.nodes), recent(rng, &self.scenes), recent(rng, &self.machines));
        let (sprite, gauge) = (recent(rng, &self.sprites), recent(rng, &self.gauges));
        let home = pick(rng, &[Home::Clock(Clock::MAIN), Home::Clock(Clock::MAIN), node.into(), scene.into()]);
        let (property, state, strip) = (pick(rng, &PROPERTIES), pick(rng, &STATES), [pick(rng, &STRIPS.map(|strip| strip.name))]);
        let (side, value) = (pick(rng, &[GaugeSide::Logical, GaugeSide::Displayed]), f32::from(rng.i8(-1..3)));
        let (clip, boss) = (bank.clip(pick(rng, &CLIPS)).unwrap(), bank.prefab("boss").unwrap());
        let options = Options::new().priority(one_in(rng, 8).into()).policy(pick(rng, &[Policy::Replace, Policy::TakeOver]));
        let range = GaugeOptions::new(0.0, 2.0).step(0.25).trail(time(rng), Curve::OutQuad);
        let channel = recent(rng, &self.channels);
        match rng.u32(..54) {
            0 | 1 => stage.add_node(home, "imp").map(|node| self.nodes.push(node)),
            2 | 3 => stage.instantiate(home, &boss).map(|node| self.nodes.push(node)),
            4 => stage.remove_node(node),
            5 => stage.set_parent(node, home),
            6 | 7 => stage.set_property(node, property, value),
            8 | 52 | 53 => stage.channel(node, property).map(|channel| self.channels.push(channel)),
            9 | 10 => stage.play_on(home, tween(rng, channel), options).map(drop),
            11..14 => stage.play_clip_on(node, &clip, options).map(drop),
            14 | 15 => stage.run_action(node, &action(pick(rng, &ACTIONS))),
            16 => stage.delay(home, time(rng), 1).map(drop),

            17 | 18 => stage.add_scene().map(|scene| self.scenes.push(scene)),
            19 => stage.add_scene_from(&boss).map(|scene| self.scenes.push(scene)),
            20 | 21 => stage.show_scene(scene, fader(rng, bank)),
            22 => stage.replace_scene(scene, fader(rng, bank)),
            23 if rng.bool() => stage.close_scene(fader(rng, bank)),
            23 => stage.close_all_scenes(fader(rng, bank)),
            24 => stage.show_modal(scene),
            25 => stage.hide_modal(None, pick(rng, &[Exit::Fade, Exit::Fade, Exit::AtOnce])),
            26 if rng.bool() => stage.remove_scene(scene),
            26 => {
                if one_in(rng, 3) { stage.skip_faders() } else { stage.set_loading(one_in(rng, 4)) }
                Ok(())
            }
            27 => Ok(stage.clock(home).map(|clock| stage.set_clock_speed(clock, Q16::from_num(pick(rng, &[0.7, 1.0, 2.5]))))??),

            28 => stage.add_machine(home).map(|machine| self.machines.push(machine)),
            29..32 => stage.define_state(machine, state, tween(rng, channel), options),
            32 | 33 => {
                let (clip, fade) = (bank.clip("slide").unwrap(), options.fade(time(rng), Curve::Linear));
                stage.define_clip_state(machine, state, &clip, &[channel], fade)
            }
            34 | 35 => stage.apply_state(machine, state).map(drop),
            36 | 37 => {
                let states = [state, pick(rng, &STATES)];
                stage.apply_states(machine, &states, pick(rng, &[Order::InTurn, Order::Together])).map(drop)
            }
            38 => stage.stop_state(machine, state, pick(rng, &[StopAt::Start, StopAt::End])),
            39 => stage.set_rule(machine, state, State::ANY, pick(rng, &[Transition::Coexist, Transition::Replace])),
            40 => match rng.u32(..4) {
                0 => stage.remove_machine(machine),
                1 => stage.clear_states(machine),
                2 => stage.remove_sprite(sprite),
                _ => stage.remove_gauge(gauge),
            },

            41 => stage.add_sprite(home, channel, &bank.clip("hero/duck").unwrap()).map(|sprite| self.sprites.push(sprite)),
            42 | 43 => stage.request_clip(sprite, Request::new(&strip).lifetime(time(rng))).map(drop),
            44 => stage.request_clip(sprite, Request::new(&strip)).map(drop),
            45 => stage.switch_clip(sprite, &strip),
            46 if rng.bool() => stage.set_idle_clip(sprite, &strip[..rng.usize(..2)]),
            46 => stage.dequeue_clip(sprite, strip[0]),

            47 => stage.add_gauge(home, range, value).map(|gauge| self.gauges.push(gauge)),
            48 => stage.set_gauge(gauge, side, value),
            49 | 50 => stage.play_gauge(gauge, side, tween(rng, Gauge::SLOT)).map(drop),
            _ => stage.input_gauge(gauge, GaugeInput::Move(value)),
        }
    }

    /// All that a caller could read of the stage's parts.
    pub fn look<M: Memory<f32>>(&self, stage: &Stage<f32, M>) -> String {
        let nodes = self.nodes.iter().map(|&node| PROPERTIES.map(|property| stage.property(node, property).ok()));
        let scenes = self.scenes.iter().map(|&scene| stage.scene_state(scene).ok());
        let states = self.machines.iter().flat_map(|&machine| stage.active_states(machine).into_iter().flatten());
        let clips = self.sprites.iter().map(|&sprite| stage.sprite_status(sprite).map(|status| status.clip.name()).ok());
        let gauges = self.gauges.iter().map(|&gauge| stage.gauge_value(gauge, GaugeSide::Displayed).ok());
        format!("{:?}", (Vec::from_iter(nodes), Vec::from_iter(scenes), Vec::from_iter(states), Vec::from_iter(clips), Vec::from_iter(gauges)))
    }
}
