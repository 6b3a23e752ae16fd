//! A stage with short ways to drive it, and the clips that several topics play.

use std::ops::{Deref, DerefMut};

use fastrand::Rng;
use tweenlet::clip::{
    Action, Argument, Bank, BankWriter, Clip, ClipDraft, Mark, Mode, PhysicsKey, PrefabNode, Property, SceneSettings,
    TimedKey, ValueKind,
};
use tweenlet::math::{Scalar, Smoothing, Ticks};
use tweenlet::play::{Capacity, Channel, Clock, EventKind, Memory, Options};
use tweenlet::stage::{Home, Node, Scene, SliceStage, Stage, StageCapacity, StageError, StageEvent, VecStage};

use crate::random::one_in;
use crate::support::{assert_near, leak, ms, num};

pub const STEP: u32 = Ticks::STEP.get();

pub fn steps(count: u32) -> Ticks {
    Ticks::new(count * STEP)
}

pub struct Rig<S: Scalar = f32> {
    stage: VecStage<S>,
    banks: Vec<Bank<'static, S>>,
}

impl Rig {
    pub fn new() -> Self {
        Self::with(&[])
    }
}

impl<S: Scalar> Rig<S> {
    pub fn with(banks: &[Bank<'static, S>]) -> Self {
        let mut stage = VecStage::with_capacity(StageCapacity::new(Capacity::new().events(512))).unwrap();
        banks.iter().for_each(|&bank| stage.add_bank(bank.into()).unwrap());
        Self { stage, banks: banks.to_vec() }
    }

    pub fn channels<const N: usize>(&mut self) -> [Channel; N] {
        [(); N].map(|()| self.add_channel(S::ZERO).unwrap())
    }

    pub fn node(&mut self, home: impl Into<Home>, properties: &[(Property, f64)]) -> Node {
        let node = self.add_node(home, "").unwrap();
        properties.iter().for_each(|&(property, value)| self.put(node, property, value));
        node
    }

    pub fn root(&mut self, properties: &[(Property, f64)]) -> Node {
        self.node(Clock::MAIN, properties)
    }

    /// A node that plays a clip.
    pub fn actor(&mut self, home: impl Into<Home>, name: &str, clip: Clip<'static, S>) -> Node {
        self.add_bank(clip.bank().into()).unwrap();
        self.banks.push(clip.bank());
        let node = self.add_node(home, name).unwrap();
        self.play_clip_on(node, &clip, Options::new()).unwrap();
        node
    }

    /// A scene whose root counts its steps.
    pub fn scene(&mut self) -> Scene {
        let scene = self.add_scene().unwrap();
        let root = self.scene_root(scene).unwrap();
        self.put(root, Property::SpeedX, 1.0);
        scene
    }

    #[track_caller]
    pub fn steps_of(&self, scene: Scene) -> u32 {
        self.get(self.scene_root(scene).unwrap(), Property::X) as u32
    }

    #[track_caller]
    pub fn put(&mut self, node: Node, property: Property, value: f64) {
        self.set_property(node, property, num(value)).unwrap();
    }

    #[track_caller]
    pub fn get(&self, node: Node, property: Property) -> f64 {
        self.property(node, property).unwrap().to_f64()
    }

    #[track_caller]
    pub fn at(&self, channel: Channel) -> f64 {
        self.value(channel).unwrap().to_f64()
    }

    #[track_caller]
    pub fn shows(&self, channel: Channel, expected: f64) {
        assert_near(self.at(channel), expected, 1e-3);
    }

    /// The models read these after each call, so this is also where the stage is validated.
    pub fn kinds(&mut self) -> Vec<EventKind> {
        self.validate().unwrap();
        assert_eq!(self.take_dropped_events(), 0);
        std::iter::from_fn(|| self.next_event()).map(|event| event.kind).collect()
    }

    /// The stage's own among the unread events.
    pub fn news(&mut self) -> Vec<StageEvent<S>> {
        let own = |kind| if let EventKind::Stage(notice) = kind { Some(notice.into()) } else { None };
        self.kinds().into_iter().filter_map(own).collect()
    }

    pub fn run(&mut self, millis: u32) -> Vec<StageEvent<S>> {
        self.advance(ms(millis));
        self.news()
    }

    pub fn step(&mut self, count: u32) -> Vec<StageEvent<S>> {
        self.advance(steps(count));
        self.news()
    }

    /// Advances in random pieces, and now and then moves to a new stage by way of a snapshot.
    pub fn stumble(&mut self, rng: &mut Rng, count: u32) {
        if one_in(rng, 16) {
            let saved = save(self);
            *self = Self::with(&self.banks);
            self.restore(&saved).unwrap();
        }
        pieces(rng, count * STEP).into_iter().for_each(|piece| self.advance(piece));
    }

    /// Checks that a call fails in this way, and changes nothing.
    #[track_caller]
    pub fn refuses<T>(&mut self, error: impl Into<StageError>, call: impl FnOnce(&mut Self) -> Result<T, StageError>) {
        self.kinds();
        let before = self.checksum();
        assert_eq!(call(self).err(), Some(error.into()));
        assert_eq!((self.checksum(), self.kinds()), (before, vec![]));
    }
}

impl<S: Scalar> Deref for Rig<S> {
    type Target = VecStage<S>;

    fn deref(&self) -> &Self::Target {
        &self.stage
    }
}

impl<S: Scalar> DerefMut for Rig<S> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.stage
    }
}

/// A stage that cannot grow, in buffers that were not empty.
pub fn fixed(capacity: StageCapacity, bank: Bank<'static, f32>) -> SliceStage<'static, 'static, f32> {
    let (words, banks) = (vec![0xdead_beef; capacity.words() + 3].leak(), vec![&[][..]].leak());
    let mut stage = SliceStage::new(capacity, words, banks).unwrap();
    stage.add_bank(bank).unwrap();
    stage
}

pub fn save<S: Scalar, M: Memory<S>>(stage: &Stage<S, M>) -> Vec<u8> {
    stage.snapshot(&mut vec![0; stage.snapshot_size()]).unwrap().to_vec()
}

/// One to three times, perhaps of nothing, that add up to `time`.
pub fn pieces(rng: &mut Rng, time: u32) -> Vec<Ticks> {
    let mut cuts = vec![0, time];
    for _ in 0..rng.u32(..3) {
        let cut = rng.u32(..=time);
        cuts.push([cut, cut - cut % STEP, (cut - cut % STEP).saturating_sub(1)][rng.usize(..3)]);
    }
    cuts.sort_unstable();
    cuts.windows(2).map(|pair| Ticks::new(pair[1] - pair[0])).collect()
}

/// An action as Thing-Editor writes one, with text arguments: `this.gotoLabel,jump`.
pub fn action(text: &str) -> Action<'static, f32> {
    let mut parts = text.to_owned().leak().split(',');
    Action::new(parts.next().unwrap(), leak(parts.map(Argument::Text).collect()))
}

/// A linear physics key, with an action unless that is empty.
pub fn key(time: u32, value: f32, call: &str) -> PhysicsKey<'static, f32> {
    let key = PhysicsKey::new(time, value).mode(Mode::Linear);
    if call.is_empty() { key } else { key.action(action(call)) }
}

pub fn physics(name: &str) -> ClipDraft<'_> {
    ClipDraft::physics(name, Smoothing::default())
}

/// Adds a linear track. Times are in milliseconds.
pub fn add_line(writer: &mut BankWriter<f32>, track: &str, keys: &[(u32, f32)]) {
    let keys = keys.iter().map(|(time, value)| TimedKey::new(ms(*time), std::slice::from_ref(value)));
    writer.add_timed_track(track, ValueKind::Number, keys).unwrap();
}

/// Adds a clip and a prefab, both `fader`, with the keys of Thing-Editor's stock one.
pub fn add_fader(writer: &mut BankWriter<f32>) {
    writer.begin_clip(physics("fader").labels(&[Mark::new("hide fader", 120)])).unwrap();
    let keys = [(0, 0.0, ""), (11, 1.0, "faderShoot"), (69, 1.0, "this.stop"), (122, 1.0, ""), (131, 0.0, "faderEnd")];
    writer
        .add_physics_track("alpha", ValueKind::Number, keys.map(|(time, alpha, call)| key(time, alpha, call)))
        .unwrap();
    let nodes = [PrefabNode::new(0, "fader"), PrefabNode::new(1, "sheet").with_clip("fader")];
    writer.add_prefab("fader", SceneSettings::new(), nodes).unwrap();
}
