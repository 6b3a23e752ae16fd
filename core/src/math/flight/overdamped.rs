//! Two decays: `size` · 2^(-`slow` · t) · (`start` + `shift` · (1 - 2^(-`extra` · t))).
//!
//! As a plain sum of exponentials, the two terms would cancel near critical damping. `start` and `shift` are
//! fractions whose magnitudes add up to 1. So only the lesser is stored, with the sign of `shift`. `extra` is
//! negated if that is `start`, and `size` has the sign that leaves `start` positive.

use core::f32::consts::{LN_2, LOG2_E};

use super::spring::Rates;
use super::{Fly, rest};
use crate::math::real::Real;

/// A stored `start` is never quite 0, which would have no sign.
const LEAST_START: f32 = 1.0 / (1 << 30) as f32;

/// The parameters and length of a motion whose faster decay exceeds the slower by the rates' spread.
pub(super) fn launch<R: Real>(offset: R, drift: R, rates: &Rates<R>, threshold: R) -> ([u32; 4], u32) {
    let shift = drift * rates.inverse_spread;
    let (halvings, extra) = (rates.decay * LOG2_E, rates.spread);
    let together = rest::decay_time(rest::drift_bound(offset, drift, rates.decay), threshold, halvings);
    let slow = rest::decay_time((offset + shift).abs(), threshold * 0.5, halvings);
    let fast = rest::decay_time(shift.abs(), threshold * 0.5, halvings + extra);
    let size = (offset.abs() + shift.abs()).at_least(threshold * 0.125);
    let (lesser, extra) = if offset.abs() < shift.abs() {
        ((offset.abs() / size).at_least(R::from(LEAST_START)), -extra)
    } else {
        (shift.abs() / size, extra)
    };
    let lesser = if (offset < R::ZERO) == (shift < R::ZERO) { lesser } else { -lesser };
    let size = if offset < R::ZERO { -size } else { size };
    let parameters = [size.pack(), halvings.pack(), extra.pack(), lesser.pack_fraction()];
    (parameters, rest::length(together.at_most(slow.at_least(fast))))
}

/// The parameters of a single decay.
pub(super) fn single<R: Real>(offset: R, halvings: R) -> [u32; 4] {
    [offset.pack(), halvings.pack(), 0, 0]
}

/// `start` and `shift`.
#[inline(always)]
pub(super) fn shares<R: Real>(extra: R, lesser: R::Fraction) -> (R::Fraction, R::Fraction) {
    let is_negative = lesser < R::Fraction::default();
    let magnitude = R::fraction_abs(lesser);
    let greater = R::WHOLE - magnitude;
    if extra < R::ZERO { (magnitude, if is_negative { -greater } else { greater }) } else { (greater, lesser) }
}

pub(super) fn velocity<S: Fly>(&[size, slow, extra, lesser]: &[u32; 4], elapsed: u32) -> S::Real {
    let (start, shift) = shares::<S::Real>(S::Real::unpack(extra), bytemuck::cast(lesser));
    let (left, extra) = (S::decay_after(extra, elapsed), S::Real::unpack(extra).abs());
    // A tiny shift may meet a huge rate, so it keeps every bit.
    let rising = (extra * S::Real::from_fraction(shift)).times(left);
    let rate = rising - S::Real::unpack(slow).times(start + shift * (S::Real::WHOLE - left));
    (S::Real::unpack(size) * rate * LN_2).times(S::envelope(slow, elapsed))
}
