//! A decaying sine: `amplitude` · 2^(-`halvings` · t) · sin(`turns` · t + `phase`), with the angle in turns.

use core::f32::consts::{LOG2_E, TAU};

use super::spring::Rates;
use super::{Fly, rest};
use crate::math::real::{Real, polar};

/// The parameters and length of e^(-`decay` · t) · (`offset` · cos ωt + `drift` · sin(ωt) / ω).
#[inline]
pub(super) fn launch<R: Real>(offset: R, drift: R, rates: &Rates<R>, threshold: R) -> ([u32; 4], u32) {
    let (amplitude, phase) = polar(drift * rates.inverse_spread, offset);
    let (halvings, turns) = (rates.decay * LOG2_E, rates.spread);
    // The bound from the drift is never the tighter one unless the swing is far slower than the decay.
    let is_nearly_critical = turns * 64.0 < rates.decay;
    let size = amplitude.abs();
    let size = if is_nearly_critical { size.at_most(rest::drift_bound(offset, drift, rates.decay)) } else { size };
    let length = rest::length(rest::decay_time(size, threshold, halvings));
    ([amplitude.pack(), halvings.pack(), turns.pack(), bytemuck::cast(phase)], length)
}

#[inline]
pub(super) fn velocity<S: Fly>(&[amplitude, halvings, turns, phase]: &[u32; 4], elapsed: u32) -> S::Real {
    let size = (S::Real::unpack(amplitude) * TAU).times(S::envelope(halvings, elapsed));
    let (sin, cos) = S::sin_cos_after(turns, phase, elapsed);
    size * (S::Real::unpack(turns).times(cos) - S::Real::unpack(halvings).times(sin * S::Real::LN_2_OVER_TAU))
}
