//! The inputs of the benchmarks, as pure functions from an index to plain integers.
//!
//! | Workload | Input |
//! |---|---|
//! | W1 | [`tween`] |
//! | W1m | [`mixed_tween`] |
//! | W2 | [`track`] |
//! | W3 | [`spring`], [`spring_target`] |
//! | W4 | [`BEZIER_PERCENT`], [`bezier_input`] |
//! | W5 | [`tween`], [`replaced_tween`] |
//! | W7 | [`physics_track`] |

#![no_std]
#![forbid(unsafe_code)]

pub mod ours;

/// The lowbias32 hash of `index`, in the stream of numbers that `stream` selects.
pub const fn h(index: u32, stream: u32) -> u32 {
    let mut x = index.wrapping_add(stream.wrapping_mul(0x9e37_79b9));
    x = (x ^ (x >> 16)).wrapping_mul(0x7feb_352d);
    x = (x ^ (x >> 15)).wrapping_mul(0x846c_a68b);
    x ^ (x >> 16)
}

/// The easings that the tweens use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names are the usual ones")]
pub enum Easing {
    Linear,
    OutQuad,
    InOutCubic,
    InOutSine,
    OutExpo,
    OutBack,
    OutElastic,
    OutBounce,
}

impl Easing {
    /// Every easing, in the order that [`mixed_tween`] draws from.
    pub const ALL: [Self; 8] = [
        Self::Linear,
        Self::OutQuad,
        Self::InOutCubic,
        Self::InOutSine,
        Self::OutExpo,
        Self::OutBack,
        Self::OutElastic,
        Self::OutBounce,
    ];
}

/// A tween that starts over whenever it ends.
#[derive(Clone, Copy, Debug)]
pub struct Tween {
    /// The first value.
    pub from: i32,
    /// The last value.
    pub to: i32,
    /// The length of one pass.
    pub millis: u32,
    /// The curve between the two values.
    pub easing: Easing,
}

/// W1: tweens that all have the same easing.
pub const fn tween(index: u32) -> Tween {
    let from = (index % 100) as i32;
    Tween { from, to: from + 1000, millis: 500 + h(index, 1) % 1501, easing: Easing::InOutCubic }
}

/// W1m: W1 with eight easings in random order.
pub const fn mixed_tween(index: u32) -> Tween {
    Tween { easing: Easing::ALL[(h(index, 2) % 8) as usize], ..tween(index) }
}

/// A key of a [`Track`].
#[derive(Clone, Copy, Debug)]
pub struct Key {
    /// The time since the first key.
    pub millis: u32,
    /// The value at that time.
    pub value: i32,
}

/// Keys joined by straight lines. The track starts over on reaching the last.
pub type Track = [Key; 32];

/// W2: keyframe tracks that share nothing.
pub fn track(index: u32) -> Track {
    let mut millis = 0;
    core::array::from_fn(|k| {
        let id = 32 * index + k as u32;
        let key = Key { millis, value: (h(id, 4) % 1000) as i32 };
        millis += 50 + h(id, 3) % 201;
        key
    })
}

/// An underdamped spring of mass 1 that starts at rest at 0.
#[derive(Clone, Copy, Debug)]
pub struct Spring {
    /// The force per unit of displacement.
    pub stiffness: u32,
    /// The force per unit of velocity.
    pub damping: u32,
}

/// W3: springs that chase [`spring_target`].
pub const fn spring(index: u32) -> Spring {
    Spring { stiffness: 100 + h(index, 5) % 201, damping: 5 + h(index, 6) % 11 }
}

/// W3: the springs get a new target, and keep their velocity, before each frame whose number is a multiple of this.
pub const FRAMES_PER_TARGET: u32 = 60;

/// W3: the target of every spring during `frame`, counted from 0.
pub const fn spring_target(frame: u32) -> i32 {
    if (frame / FRAMES_PER_TARGET).is_multiple_of(2) { 100 } else { 0 }
}

/// W4: the control points `[x1, y1, x2, y2]` of CSS's `ease`, in hundredths.
pub const BEZIER_PERCENT: [u8; 4] = [25, 10, 25, 100];

/// W4: the [`bezier_input`] that stands for 1. Every fraction of it is exact in `f32`.
pub const BEZIER_INPUT_ONE: u32 = 1 << 24;

/// W4: a random place at which to evaluate the curve.
pub const fn bezier_input(index: u32) -> u32 {
    h(index, 10) % BEZIER_INPUT_ONE
}

/// W5: which of the `live` W1 tweens is cancelled and started again on this `turn`.
pub const fn replaced_tween(turn: u32, live: u32) -> u32 {
    h(turn, 8) % live
}

/// How a physics track moves towards a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Pulled as by a damped spring.
    Smooth,
    /// At constant speed.
    Linear,
    /// Not at all, until the key's time.
    Discrete,
    /// Falling towards greater values, and bouncing off the key's.
    Bounce,
}

/// A key of a [`PhysicsTrack`].
#[derive(Clone, Copy, Debug)]
pub struct PhysicsKey {
    /// The steps since the first key, at one step a frame.
    pub step: u32,
    /// The value to move towards.
    pub value: i32,
    /// How to move towards it.
    pub mode: Mode,
}

/// Keys of which the last jumps to step 0.
pub type PhysicsTrack = [PhysicsKey; 8];

/// W7: the pull of a smooth key, in hundredths.
pub const POWER_PERCENT: i32 = 2;
/// W7: the speed that a smooth key keeps from step to step, in hundredths.
pub const DAMP_PERCENT: i32 = 85;
/// W7: the speed that a bounce key adds at each step.
pub const GRAVITY: i32 = 1;
/// W7: the factor on the speed at each bounce, in hundredths.
pub const REBOUND_PERCENT: i32 = -40;

/// W7: physics tracks whose modes are mixed as in real files.
pub fn physics_track(index: u32) -> PhysicsTrack {
    let mut step = 0;
    core::array::from_fn(|k| {
        let id = 8 * index + k as u32;
        let mode = match h(id, 7) % 100 {
            0..60 => Mode::Smooth,
            60..85 => Mode::Linear,
            85..97 => Mode::Discrete,
            _ => Mode::Bounce,
        };
        let key = PhysicsKey { step, value: (h(id, 9) % 1000) as i32, mode };
        step += 10 + h(id, 8) % 51;
        key
    })
}
