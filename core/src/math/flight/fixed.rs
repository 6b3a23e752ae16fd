//! The Q16.16 kernels of springs and flings. They need no product or shift wider than 32 bits.

use super::Fly;
use crate::math::Q16;
use crate::math::elementary::fixed;
use crate::math::q30::Q30;
use crate::math::real::Real;
use crate::math::real::scaled::{Scaled, displace, rescale};
use crate::math::wide::multiply_high;

impl Fly for Q16 {
    #[inline]
    fn underdamped_at(to: Q16, [amplitude, halvings, turns, phase]: [u32; 4], elapsed: u32) -> Q16 {
        let sine = fixed::sin(angle_after(turns, elapsed).wrapping_add(phase << 2));
        displaced(to, amplitude, Self::envelope(halvings, elapsed) * sine)
    }

    #[inline]
    fn overdamped_at(to: Q16, [size, slow, extra, lesser]: [u32; 4], elapsed: u32) -> Q16 {
        let (mut shape, shift) = super::overdamped::shares(Scaled::unpack(extra), Q30(lesser as i32));
        // A fling has no second decay. Near critical damping it is magnified, and so takes the precise form.
        if shift != Q30::ZERO {
            shape = shape + shift * (Q30::ONE - Self::decay_after(extra, elapsed));
        }
        displaced(to, size, Self::envelope(slow, elapsed) * shape)
    }

    #[inline(never)]
    fn decay_after(rate: u32, elapsed: u32) -> Q30 {
        fixed::decay(halvings_after((rate as i32).unsigned_abs(), elapsed))
    }

    #[inline(always)]
    fn envelope(rate: u32, elapsed: u32) -> Q30 {
        fixed::quick_decay(halvings_after(rate, elapsed))
    }

    #[inline]
    fn sin_cos_after(rate: u32, phase: u32, elapsed: u32) -> (Q30, Q30) {
        let angle = angle_after(rate, elapsed).wrapping_add(phase << 2);
        (fixed::sin(angle), fixed::cos(angle))
    }
}

/// `rate` · `elapsed` in 2⁻³² turns, for a rate below half a turn. Whole turns wrap away.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
fn angle_after(rate: u32, elapsed: u32) -> u32 {
    let (significand, places) = (positive(rate).significand(), positive(rate).exponent().unsigned_abs());
    let shifted = significand.wrapping_shr(places);
    if places < 32 {
        let fraction = significand.wrapping_shl(32 - places);
        shifted.wrapping_mul(elapsed).wrapping_add(multiply_high(fraction, elapsed))
    } else {
        multiply_high(shifted, elapsed)
    }
}

/// `rate` · `elapsed`, with 24 fraction bits. It saturates at 128 or more.
#[inline(never)]
fn halvings_after(rate: u32, elapsed: u32) -> u32 {
    let rate = positive(rate);
    multiply_high(rate.significand(), rescale(elapsed, rate.exponent() + 24))
}

/// A packed number that is known to be positive, and so is quicker to take apart.
#[inline(always)]
fn positive(word: u32) -> Scaled {
    Scaled::unpack(word & u32::MAX >> 1)
}

/// `to` plus `share` of `size`.
#[inline(never)]
fn displaced(to: Q16, size: u32, share: Q30) -> Q16 {
    let size = Scaled::unpack(size);
    let product = multiply_high(size.significand(), share.0.unsigned_abs() << 1);
    let distance = rescale(product, size.exponent() + Q16::FRAC_NBITS as i32 - 31);
    displace(to, (size < Scaled::ZERO) != (share < Q30::ZERO), distance)
}
