//! A decaying sine: `amplitude` · 2^(-`halvings` · t) · sin(`turns` · t + `phase`), with the angle in turns.

use core::f32::consts::{LN_2, LOG2_E, TAU};

use super::rest;
use super::spring::Rates;
use crate::math::real::{Real, polar};

/// The parameters and length of e^(-`decay` · t) · (`offset` · cos ωt + `drift` · sin(ωt) / ω).
#[inline]
pub(super) fn launch<R: Real>(offset: R, drift: R, rates: &Rates<R>, threshold: R) -> ([u32; 4], u32) {
    let (amplitude, phase) = polar(drift * rates.inverse_spread, offset);
    let (halvings, turns) = (rates.decay * LOG2_E, rates.spread * const { 1.0 / TAU });
    let lifetime = R::ONE / rates.decay;
    let size = amplitude.abs().at_most(rest::drift_bound(offset, drift, lifetime));
    let length = rest::length(rest::decay_time(size, threshold, lifetime));
    ([amplitude.pack(), halvings.pack(), turns.pack(), phase.pack_fraction()], length)
}

#[inline]
pub(super) fn velocity<R: Real>(&[amplitude, halvings, turns, phase]: &[u32; 4], elapsed: u32) -> R {
    let (time, halvings, turns) = (R::from_count(elapsed), R::unpack(halvings), R::unpack(turns));
    let (sin, cos) = (turns * time + R::unpack_fraction(phase)).sin_cos();
    R::unpack(amplitude) * (halvings * time).decay() * (turns * TAU * cos - halvings * LN_2 * sin)
}
