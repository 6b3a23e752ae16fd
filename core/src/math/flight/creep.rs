//! Two decays: 2^(-`slow` · t) · (`offset` + `shift` · (1 - 2^(-`extra` · t))).
//!
//! As a plain sum of exponentials, the two terms would cancel near critical damping.

use core::f32::consts::{LN_2, LOG2_E};

use super::rest;
use super::spring::Rates;
use crate::math::real::Real;

/// The parameters and length of a motion whose faster decay exceeds the slower by the rates' spread.
pub(super) fn launch<R: Real>(offset: R, drift: R, rates: &Rates<R>, threshold: R) -> ([u32; 5], u32) {
    let shift = drift * rates.inverse_spread;
    let lifetime = R::ONE / rates.decay;
    let together = rest::decay_time(rest::drift_bound(offset, drift, lifetime), threshold, lifetime);
    let slow = rest::decay_time((offset + shift).abs(), threshold * 0.5, lifetime);
    let fast = rest::decay_time(shift.abs(), threshold * 0.5, R::ONE / (rates.decay + rates.spread));
    let parameters = [offset.pack(), (rates.decay * LOG2_E).pack(), shift.pack(), (rates.spread * LOG2_E).pack(), 0];
    (parameters, rest::length(together.at_most(slow.at_least(fast))))
}

/// The parameters of a single decay.
pub(super) fn single<R: Real>(offset: R, decay: R) -> [u32; 5] {
    [offset.pack(), (decay * LOG2_E).pack(), 0, 0, 0]
}

pub(super) fn velocity<R: Real>(&[offset, slow, shift, extra, _]: &[u32; 5], elapsed: u32) -> R {
    let (time, slow, shift, extra) = (R::from_count(elapsed), R::unpack(slow), R::unpack(shift), R::unpack(extra));
    let left = (extra * time).decay();
    let undecayed = R::unpack(offset) + shift * (R::ONE - left);
    (shift * extra * left - undecayed * slow) * LN_2 * (slow * time).decay()
}
