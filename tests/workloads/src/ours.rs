//! The workloads as Tweenlet takes them, for the desktop benchmarks and the firmware alike.

use tweenlet::clip::{BankWriter, ClipDraft, Mode, PhysicsKey, TimedKey, ValueKind, WriteError};
use tweenlet::math::{Curve, Factor, Q16, Scalar, Smoothing, Spring, Ticks};
use tweenlet::play::{Channel, Step};

use crate::Easing;

/// A scalar that whole numbers convert to without floats in between.
pub trait Whole: Scalar {
    /// The scalar `value`.
    fn whole(value: i32) -> Self;
}

impl Whole for f32 {
    fn whole(value: i32) -> Self {
        value as f32
    }
}

impl Whole for Q16 {
    fn whole(value: i32) -> Self {
        Self::from_bits(value << 16)
    }
}

/// The curve of W1 or W1m.
#[inline]
pub fn curve(easing: Easing) -> Curve {
    match easing {
        Easing::Linear => Curve::Linear,
        Easing::OutQuad => Curve::OutQuad,
        Easing::InOutCubic => Curve::InOutCubic,
        Easing::InOutSine => Curve::InOutSine,
        Easing::OutExpo => Curve::OutExpo,
        Easing::OutBack => Curve::OutBack,
        Easing::OutElastic => Curve::OutElastic,
        Easing::OutBounce => Curve::OutBounce,
    }
}

/// W1 and W1m.
#[inline]
pub fn tween<S: Whole>(channel: Channel, tween: &crate::Tween) -> Step<'static, S> {
    pass(channel, tween).forever()
}

/// One pass of W1 or W1m.
#[inline]
pub fn pass<S: Whole>(channel: Channel, tween: &crate::Tween) -> Step<'static, S> {
    let step = Step::from_to(channel, S::whole(tween.from), S::whole(tween.to));
    step.over(Ticks::from_millis(tween.millis)).curve(curve(tween.easing))
}

/// W2, as one clip.
pub fn write_track<S: Whole>(writer: &mut BankWriter<S>, track: &crate::Track) -> Result<(), WriteError> {
    let values = track.map(|key| [S::whole(key.value)]);
    let keys = track.iter().zip(&values).map(|(key, value)| TimedKey::new(Ticks::from_millis(key.millis), value));
    writer.begin_clip(ClipDraft::timed(""))?;
    writer.add_timed_track("x", ValueKind::Number, keys)
}

/// W3.
pub fn spring<S: Whole>(spring: &crate::Spring) -> Option<Spring<S>> {
    Spring::new(S::whole(spring.stiffness as i32), S::whole(spring.damping as i32), S::ONE).ok()
}

/// W7, as one clip.
pub fn write_physics_track<S: Whole>(
    writer: &mut BankWriter<S>,
    track: &crate::PhysicsTrack,
) -> Result<(), WriteError> {
    const fn percent(value: i32) -> Factor {
        Factor::new(value as f64 / 100.0).unwrap()
    }
    const SMOOTHING: Smoothing = Smoothing::new(percent(crate::POWER_PERCENT), percent(crate::DAMP_PERCENT)).unwrap();
    const BOUNCE: Mode =
        Mode::BounceBottom { gravity: percent(100 * crate::GRAVITY), rebound: percent(crate::REBOUND_PERCENT) };

    let keys = track.iter().enumerate().map(|(index, key)| {
        let plain = PhysicsKey::new(key.step, S::whole(key.value)).mode(match key.mode {
            crate::Mode::Smooth => Mode::Smooth,
            crate::Mode::Linear => Mode::Linear,
            crate::Mode::Discrete => Mode::Discrete,
            crate::Mode::Bounce => BOUNCE,
        });
        if index + 1 == track.len() { plain.jump(0) } else { plain }
    });
    writer.begin_clip(ClipDraft::physics("", SMOOTHING))?;
    writer.add_physics_track("x", ValueKind::Number, keys)
}
