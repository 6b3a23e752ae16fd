//! When a flight has come to rest.

use core::f32::consts::LN_2;

use crate::math::real::{Real, Widen};

/// The share of its largest displacement within which a flight rests: a thirtieth of a pixel in a thousand.
const RESTING_SHARE: f32 = 1.0 / 32768.0;

/// No spring outlasts this many lifetimes. The longest is a critically damped one that is thrown through its target.
const MOST_LIFETIMES: f32 = 15.0;

/// How near a flight must stay to `to` to be at rest, given about its largest displacement.
#[inline]
pub(super) fn threshold<S: Widen>(to: S, largest: S::Real) -> S::Real {
    (largest * RESTING_SHARE).at_least(to.hidden_offset())
}

/// The ticks in which `size` decays to `threshold`, if it shrinks by e in each `lifetime`. Errs on the long side.
#[inline]
pub(super) fn decay_time<R: Real>(size: R, threshold: R, lifetime: R) -> R {
    if size > threshold { (size / threshold).rough_log2() * (lifetime * LN_2) } else { R::ZERO }
}

/// A bound on a spring's displacement with its decay taken out, from where it starts and how fast that drifts.
///
/// Near critical damping this is far tighter than the amplitudes, which grow without limit.
#[inline]
pub(super) fn drift_bound<R: Real>(offset: R, drift: R, lifetime: R) -> R {
    offset.abs() + drift.abs() * (lifetime * MOST_LIFETIMES)
}

/// A flight's length: the first whole tick after `time`, or 0 if that is 0.
#[inline]
pub(super) fn length<R: Real>(time: R) -> u32 {
    if time > R::ZERO { (time.to_count() + 1).min(i32::MAX as u32) } else { 0 }
}
