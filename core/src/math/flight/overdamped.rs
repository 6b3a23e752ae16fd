//! Two decays: `size` · 2^(-`slow` · t) · (`start` + `shift` · (1 - 2^(-`extra` · t))).
//!
//! As a plain sum of exponentials, the two terms would cancel near critical damping. `start` and `shift` are
//! fractions whose magnitudes add up to 1. So only the lesser is stored, with the sign of `shift`. `extra` is
//! negated if that is `start`, and `size` has the sign that leaves `start` positive.

use core::f32::consts::{LN_2, LOG2_E};

use super::rest;
use super::spring::Rates;
use crate::math::real::Real;

/// A stored `start` is never quite 0, which would have no sign.
const LEAST_START: f32 = 1.0 / (1 << 30) as f32;

/// The parameters and length of a motion whose faster decay exceeds the slower by the rates' spread.
pub(super) fn launch<R: Real>(offset: R, drift: R, rates: &Rates<R>, threshold: R) -> ([u32; 4], u32) {
    let shift = drift * rates.inverse_spread;
    let lifetime = R::ONE / rates.decay;
    let together = rest::decay_time(rest::drift_bound(offset, drift, lifetime), threshold, lifetime);
    let slow = rest::decay_time((offset + shift).abs(), threshold * 0.5, lifetime);
    let fast = rest::decay_time(shift.abs(), threshold * 0.5, R::ONE / (rates.decay + rates.spread));
    let size = (offset.abs() + shift.abs()).at_least(threshold * 0.125);
    let (lesser, extra) = if offset.abs() < shift.abs() {
        ((offset.abs() / size).at_least(R::from(LEAST_START)), -rates.spread)
    } else {
        (shift.abs() / size, rates.spread)
    };
    let lesser = if (offset < R::ZERO) == (shift < R::ZERO) { lesser } else { -lesser };
    let size = if offset < R::ZERO { -size } else { size };
    let parameters = [size.pack(), (rates.decay * LOG2_E).pack(), (extra * LOG2_E).pack(), lesser.pack_fraction()];
    (parameters, rest::length(together.at_most(slow.at_least(fast))))
}

/// The parameters of a single decay.
pub(super) fn single<R: Real>(offset: R, decay: R) -> [u32; 4] {
    [offset.pack(), (decay * LOG2_E).pack(), 0, 0]
}

/// `start` and `shift`.
#[inline(always)]
pub(super) fn shares<R: Real>(extra: R, lesser: R) -> (R, R) {
    let greater = R::ONE - lesser.abs();
    if extra < R::ZERO { (lesser.abs(), if lesser < R::ZERO { -greater } else { greater }) } else { (greater, lesser) }
}

pub(super) fn velocity<R: Real>(&[size, slow, extra, lesser]: &[u32; 4], elapsed: u32) -> R {
    let (start, shift) = shares(R::unpack(extra), R::unpack_fraction(lesser));
    let (time, slow, extra) = (R::from_count(elapsed), R::unpack(slow), R::unpack(extra).abs());
    let (size, left) = (R::unpack(size), (extra * time).decay());
    let undecayed = size * (start + shift * (R::ONE - left));
    (size * shift * extra * left - undecayed * slow) * LN_2 * (slow * time).decay()
}
