//! When a flight has come to rest.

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

/// The ticks in which `size` decays to `threshold`, at so many `halvings` a tick. Errs on the long side.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub(super) fn decay_time<R: Real>(size: R, threshold: R, halvings: R) -> R {
    if size > threshold { size.halvings_to(threshold) / halvings } else { R::ZERO }
}

/// A bound on a spring's displacement with its decay taken out, from where it starts and how fast that drifts.
///
/// Near critical damping this is far tighter than the amplitudes, which grow without limit.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub(super) fn drift_bound<R: Real>(offset: R, drift: R, decay: R) -> R {
    offset.abs() + drift.abs() * (R::from(MOST_LIFETIMES) / decay)
}

/// A flight's length: the first whole tick after `time`, or 0 if that is 0.
#[inline]
pub(super) fn length<R: Real>(time: R) -> u32 {
    if time > R::ZERO { (time.to_count() + 1).min(i32::MAX as u32) } else { 0 }
}
