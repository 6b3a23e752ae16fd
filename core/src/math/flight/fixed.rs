//! The Q16.16 kernels of springs and flings. They need no product or shift wider than 32 bits.

use super::Fly;
use crate::math::Q16;
use crate::math::elementary::fixed;
use crate::math::q30::Q30;
use crate::math::real::Real;
use crate::math::real::scaled::{Scaled, displace, rescale, sin, wrapping_rescale};
use crate::math::wide::multiply_high;

impl Fly for Q16 {
    #[inline]
    fn swing_at(to: Q16, [amplitude, halvings, turns, phase, _]: [u32; 5], elapsed: u32) -> Q16 {
        // The rate in 2⁻³² turns has a whole part and a fraction. Whole turns wrap away.
        let (rate, exponent) = (Scaled::unpack(turns).significand(), Scaled::unpack(turns).exponent());
        let whole = wrapping_rescale(rate, exponent).wrapping_mul(elapsed);
        let angle = whole.wrapping_add(multiply_high(wrapping_rescale(rate, exponent + 32), elapsed));
        displaced(to, amplitude, decay(halvings, elapsed) * sin(angle.wrapping_add(phase << 2)))
    }

    #[inline]
    fn creep_at(to: Q16, [size, slow, extra, start, shift]: [u32; 5], elapsed: u32) -> Q16 {
        let (start, shift) = (Q30(start as i32), Q30(shift as i32));
        // A fling has no second decay.
        let shape = if shift == Q30::ZERO { start } else { start + shift * (Q30::ONE - decay(extra, elapsed)) };
        displaced(to, size, decay(slow, elapsed) * shape)
    }
}

/// 2^(-`halvings` · `elapsed`).
#[inline(never)]
fn decay(halvings: u32, elapsed: u32) -> Q30 {
    let rate = Scaled::unpack(halvings);
    fixed::decay(multiply_high(rate.significand(), rescale(elapsed, rate.exponent() + 24)))
}

/// `to` plus `share` of `size`.
#[inline(never)]
fn displaced(to: Q16, size: u32, share: Q30) -> Q16 {
    let size = Scaled::unpack(size);
    let product = multiply_high(size.significand(), share.0.unsigned_abs() << 1);
    let distance = rescale(product, size.exponent() + Q16::FRAC_NBITS as i32 - 31);
    displace(to, (size < Scaled::ZERO) != (share < Q30::ZERO), distance)
}
