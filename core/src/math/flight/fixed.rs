//! The Q16.16 kernels of springs and flings. They need no product or shift wider than 32 bits.

use super::Fly;
use crate::math::Q16;
use crate::math::elementary::fixed;
use crate::math::q30::Q30;
use crate::math::real::Real;
use crate::math::real::scaled::{Scaled, displace, rescale, sin};
use crate::math::wide::multiply_high;

/// 2^(-n/16), with 30 fraction bits.
const SIXTEENTHS: [u32; 16] = {
    const STEP: f64 = 0.957_603_280_698_573_7;
    let (mut table, mut power, mut n) = ([0; 16], 1.0, 0);
    while n < 16 {
        (table[n], power, n) = (Q30::constant(power).0 as u32, power * STEP, n + 1);
    }
    table
};

impl Fly for Q16 {
    #[inline]
    fn underdamped_at(to: Q16, [amplitude, halvings, turns, phase]: [u32; 4], elapsed: u32) -> Q16 {
        let sine = sin(angle_after(turns, elapsed).wrapping_add(phase << 2));
        displaced(to, amplitude, envelope(halvings, elapsed) * sine)
    }

    #[inline]
    fn overdamped_at(to: Q16, [size, slow, extra, lesser]: [u32; 4], elapsed: u32) -> Q16 {
        let (lesser, magnitude) = (Q30(lesser as i32), Q30((lesser as i32).wrapping_abs()));
        let greater = Q30::ONE - magnitude;
        let (mut shape, shift) = match (Scaled::unpack(extra) < Scaled::ZERO, lesser < Q30::ZERO) {
            (true, true) => (magnitude, -greater),
            (true, false) => (magnitude, greater),
            (false, _) => (greater, lesser),
        };
        // A fling has no second decay. Near critical damping it is magnified, and so takes the precise form.
        if shift != Q30::ZERO {
            shape = shape + shift * (Q30::ONE - fixed::decay(halvings_after(extra, elapsed)));
        }
        displaced(to, size, envelope(slow, elapsed) * shape)
    }
}

/// `rate` · `elapsed` in 2⁻³² turns, for a rate below half a turn. Whole turns wrap away.
#[inline(always)]
fn angle_after(rate: u32, elapsed: u32) -> u32 {
    let (significand, places) = (Scaled::unpack(rate).significand(), Scaled::unpack(rate).exponent().unsigned_abs());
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
    let rate = Scaled::unpack(rate);
    multiply_high(rate.significand(), rescale(elapsed, rate.exponent() + 24))
}

/// 2^(-`rate` · `elapsed`) within 3e-6 of itself, in a quarter of the time of the precise form.
#[inline(never)]
fn envelope(rate: u32, elapsed: u32) -> Q30 {
    let halvings = halvings_after(rate, elapsed);
    let (power, x) = (SIXTEENTHS[(halvings >> 20 & 15) as usize], halvings >> 4 & 0xffff);
    // 1 - 2^(-x/16) with 20 fraction bits. It is small enough for single multiplies.
    let slope = 45_422 - ((x * 966) >> 16);
    let lost = (x * slope) >> 16;
    Q30((power - (((power >> 14) * lost) >> 6)).unbounded_shr(halvings >> 24) as i32)
}

/// `to` plus `share` of `size`.
#[inline(never)]
fn displaced(to: Q16, size: u32, share: Q30) -> Q16 {
    let size = Scaled::unpack(size);
    let product = multiply_high(size.significand(), share.0.unsigned_abs() << 1);
    let distance = rescale(product, size.exponent() + Q16::FRAC_NBITS as i32 - 31);
    displace(to, (size < Scaled::ZERO) != (share < Q30::ZERO), distance)
}
