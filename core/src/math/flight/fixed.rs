//! The Q16.16 kernels of springs and flings.

use super::Fly;
use crate::math::Q16;
use crate::math::elementary::fixed;
use crate::math::q30::Q30;
use crate::math::real::Packed;

/// Offsets have this many more fraction bits than values, so that a sum of two rounds once.
const GUARD_BITS: i32 = 3;

/// 2^(-`halvings` · `elapsed`).
#[inline(always)]
fn decay(halvings: u32, elapsed: u32) -> Q30 {
    fixed::decay(u32::try_from(Packed(halvings).times(elapsed, 24)).unwrap_or(u32::MAX))
}

/// The offset that is `share` of `size`.
#[inline(always)]
fn offset(size: u32, share: Q30) -> i64 {
    let magnitude = Packed(size).times(share.0.unsigned_abs(), Q16::FRAC_NBITS as i32 + GUARD_BITS - 30) as i64;
    if Packed(size).is_negative() == (share.0 < 0) { magnitude } else { magnitude.wrapping_neg() }
}

#[inline(always)]
fn displaced(to: Q16, offset: i64) -> Q16 {
    let bits = i64::from(to.to_bits()) + (offset.wrapping_add(1 << (GUARD_BITS - 1)) >> GUARD_BITS);
    Q16::from_bits(i32::try_from(bits).unwrap_or(if bits < 0 { i32::MIN } else { i32::MAX }))
}

impl Fly for Q16 {
    #[inline]
    fn swing_at(to: Q16, [amplitude, halvings, turns, phase, _]: [u32; 5], elapsed: u32) -> Q16 {
        let angle = (Packed(turns).times(elapsed, 32) as u32).wrapping_add(phase);
        displaced(to, offset(amplitude, decay(halvings, elapsed) * fixed::sin(angle)))
    }

    #[inline]
    fn creep_at(to: Q16, [start, slow, shift, extra, _]: [u32; 5], elapsed: u32) -> Q16 {
        let left = decay(slow, elapsed);
        // A fling has no second decay.
        let shifted = if shift == 0 { 0 } else { offset(shift, left * (Q30::ONE - decay(extra, elapsed))) };
        displaced(to, offset(start, left).wrapping_add(shifted))
    }
}
