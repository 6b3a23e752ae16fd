//! Two decays: `size` · 2^(-`slow` · t) · (`start` + `shift` · (1 - 2^(-`extra` · t))).
//!
//! As a plain sum of exponentials, the two terms would cancel near critical damping. `start` and `shift` are
//! fractions, whose magnitudes add up to 1 at most.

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
    let size = (offset.abs() + shift.abs()).at_least(threshold);
    let (start, shift) = ((offset / size).pack_fraction(), (shift / size).pack_fraction());
    let parameters = [size.pack(), (rates.decay * LOG2_E).pack(), (rates.spread * LOG2_E).pack(), start, shift];
    (parameters, rest::length(together.at_most(slow.at_least(fast))))
}

/// The parameters of a single decay.
pub(super) fn single<R: Real>(offset: R, decay: R) -> [u32; 5] {
    [offset.pack(), (decay * LOG2_E).pack(), 0, R::ONE.pack_fraction(), 0]
}

pub(super) fn velocity<R: Real>(&[size, slow, extra, start, shift]: &[u32; 5], elapsed: u32) -> R {
    let (time, slow, extra) = (R::from_count(elapsed), R::unpack(slow), R::unpack(extra));
    let (size, shift, left) = (R::unpack(size), R::unpack_fraction(shift), (extra * time).decay());
    let undecayed = size * (R::unpack_fraction(start) + shift * (R::ONE - left));
    (size * shift * extra * left - undecayed * slow) * LN_2 * (slow * time).decay()
}
