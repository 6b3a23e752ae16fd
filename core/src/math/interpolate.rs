//! Progress through a segment, and the value there.

use super::elementary::float::{at_least, at_most};
use super::q30::Q30;
use super::scalar::{F32_MAX, flush};
use super::{Q16, time_curve, wide};

/// Interpolation in one scalar. Input outside the stated ranges gives garbage, but never a panic.
pub trait Interpolate: Copy {
    /// A position within a segment, from 0 to 1, with about 24 good bits.
    type Progress: Copy + Default;

    /// The word from which [`progress`](Self::progress) is quick, for a duration from 1 to 2³¹ ticks.
    fn rate(duration: u32) -> u32;

    /// `elapsed / duration`, for `elapsed < duration`.
    fn progress(elapsed: u32, rate: u32) -> Self::Progress;

    /// The value, clamped to 0..=1. NaN becomes 0.
    fn to_progress(self) -> Self::Progress;

    /// The nearest value.
    fn from_progress(progress: Self::Progress) -> Self;

    /// The value `share` of the way from `from` to `to`. The share may overshoot; 0 gives exactly `from`.
    fn lerp(from: Self, to: Self, share: Self) -> Self;

    /// [`lerp`](Self::lerp) at the full precision of a progress.
    fn lerp_linear(from: Self, to: Self, progress: Self::Progress) -> Self;

    /// A cubic Hermite segment, with tangents in value units per whole segment.
    fn hermite(from: Self, to: Self, leave: Self, arrive: Self, progress: Self::Progress) -> Self;

    /// A cubic Bézier in value space, at curve parameter `t`.
    fn bezier(from: Self, first: Self, second: Self, to: Self, t: Self::Progress) -> Self;

    /// For each lane, the parameter at which the Bézier (0, `x1`, `x2`, 1) reaches `x`. Handles are from 0 to 1.
    /// A lane's result depends on neither `N` nor its neighbours.
    fn bezier_parameters<const N: usize>(
        x1: &[Self; N],
        x2: &[Self; N],
        x: &[Self::Progress; N],
    ) -> [Self::Progress; N];

    /// The height at `x` of the line through two points, `a` left of `b`. Saturates.
    fn line(a: [Self; 2], b: [Self; 2], x: Self) -> Self;

    /// `part / whole`, for `part ≤ whole ≤ 65536`.
    fn ratio(part: u32, whole: u32) -> Self;

    /// How many of `count` equal parts lie wholly below this value, which is from 0 to 1.
    fn whole_parts(self, count: u16) -> u32;
}

impl Interpolate for f32 {
    type Progress = f32;

    #[inline(always)]
    fn rate(duration: u32) -> u32 {
        (duration as f32).to_bits()
    }

    #[inline(always)]
    fn progress(elapsed: u32, rate: u32) -> f32 {
        // SSE2 converts only signed integers.
        elapsed as i32 as f32 / f32::from_bits(rate)
    }

    #[inline(always)]
    fn to_progress(self) -> f32 {
        flush(at_most(at_least(self, 0.0), 1.0))
    }

    #[inline(always)]
    fn from_progress(progress: f32) -> f32 {
        progress
    }

    #[inline(always)]
    fn lerp(from: f32, to: f32, share: f32) -> f32 {
        flush(from + (to - from) * share)
    }

    #[inline(always)]
    fn lerp_linear(from: f32, to: f32, progress: f32) -> f32 {
        Self::lerp(from, to, progress)
    }

    #[inline(always)]
    fn hermite(from: f32, to: f32, leave: f32, arrive: f32, p: f32) -> f32 {
        let rest = 1.0 - p;
        flush(from + p * ((to - from) * (p * (3.0 - 2.0 * p)) + rest * (leave * rest - arrive * p)))
    }

    #[inline(always)]
    fn bezier(from: f32, first: f32, second: f32, to: f32, t: f32) -> f32 {
        let rest = 1.0 - t;
        flush(from + t * (3.0 * rest * ((first - from) * rest + (second - from) * t) + (to - from) * (t * t)))
    }

    #[inline(always)]
    fn bezier_parameters<const N: usize>(x1: &[f32; N], x2: &[f32; N], x: &[f32; N]) -> [f32; N] {
        time_curve::solve_floats(x1, x2, x)
    }

    #[inline]
    fn line([ax, ay]: [f32; 2], [bx, by]: [f32; 2], x: f32) -> f32 {
        at_most(at_least(Self::lerp(ay, by, flush((x - ax) / (bx - ax))), -F32_MAX), F32_MAX)
    }

    #[inline]
    fn ratio(part: u32, whole: u32) -> f32 {
        part as f32 / whole as f32
    }

    #[inline]
    fn whole_parts(self, count: u16) -> u32 {
        (self * f32::from(count)) as u32
    }
}

/// All of a Q16.16 segment. With 24 fraction bits, a progress is coarser than the error of the reciprocal that it
/// comes from, so halves and quarters are exact.
pub(super) const WHOLE: u32 = 1 << 24;

/// The bits of a Q16.16 rate that hold a shift. The rate as a whole is the reciprocal of the shifted duration.
const SHIFT_BITS: u32 = 31;

impl Interpolate for Q16 {
    type Progress = u32;

    #[inline]
    fn rate(duration: u32) -> u32 {
        let (shifted, shift) = wide::normalize(duration);
        // The nearest word that ends in `shift`, allowing for the reciprocal being a little low.
        reciprocal(shifted).wrapping_add(20).wrapping_sub(shift) & !SHIFT_BITS | shift
    }

    #[inline(always)]
    fn progress(elapsed: u32, rate: u32) -> u32 {
        wide::multiply_high(elapsed << (rate & SHIFT_BITS), rate).wrapping_add(32) >> 6
    }

    #[inline(always)]
    fn to_progress(self) -> u32 {
        (self.to_bits().clamp(0, 1 << 16) as u32) << 8
    }

    #[inline(always)]
    fn from_progress(progress: u32) -> Q16 {
        Q16::from_bits((progress.wrapping_add(128) >> 8) as i32)
    }

    #[inline(always)]
    fn lerp(from: Q16, to: Q16, share: Q16) -> Q16 {
        let (from, to, share) = (from.to_bits(), to.to_bits(), share.to_bits());
        if share >> 16 != 0 {
            return lerp_far(from, to, share);
        }
        // The result is between the ends, so 32 bits hold it whatever wraps on the way.
        let (span, share) = (to.wrapping_sub(from) as u32, share as u32);
        let moved = (span >> 16) * share + (((span & 0xffff) * share + 0x8000) >> 16);
        let value = from.wrapping_add_unsigned(moved);
        // A falling span was taken as 2³² more than it is.
        Q16::from_bits(if to < from { value.wrapping_sub_unsigned(share << 16) } else { value })
    }

    #[inline]
    fn lerp_linear(from: Q16, to: Q16, progress: u32) -> Q16 {
        let (from, to) = (from.to_bits(), to.to_bits());
        let moved = ((wide::multiply(to.abs_diff(from), progress) + u64::from(WHOLE / 2)) >> 24) as i32;
        Q16::from_bits(if to < from { from.wrapping_sub(moved) } else { from.wrapping_add(moved) })
    }

    fn hermite(from: Q16, to: Q16, leave: Q16, arrive: Q16, progress: u32) -> Q16 {
        let [early, late, cube] = cubic_terms(progress);
        let arrived = late + late + late + cube;
        blend([(from, Q30::ONE - arrived), (to, arrived), (leave, early), (arrive, -late)])
    }

    fn bezier(from: Q16, first: Q16, second: Q16, to: Q16, t: u32) -> Q16 {
        let [early, late, cube] = cubic_terms(t);
        let (early, late) = (early + early + early, late + late + late);
        blend([(from, Q30::ONE - early - late - cube), (first, early), (second, late), (to, cube)])
    }

    #[inline]
    fn bezier_parameters<const N: usize>(x1: &[Q16; N], x2: &[Q16; N], x: &[u32; N]) -> [u32; N] {
        core::array::from_fn(|lane| time_curve::solve_fixed(x1[lane], x2[lane], x[lane]))
    }

    fn line(a: [Q16; 2], b: [Q16; 2], x: Q16) -> Q16 {
        let ([ax, ay], [bx, by], x) = (a.map(Q16::to_bits), b.map(Q16::to_bits), x.to_bits());
        let run = bx.abs_diff(ax);
        let moved = wide::divide(wide::multiply(by.abs_diff(ay), x.abs_diff(ax)) + u64::from(run / 2), run);
        let rises = (by < ay) == (x < ax);
        Q16::from_bits(if rises { ay.saturating_add_unsigned(moved) } else { ay.saturating_sub_unsigned(moved) })
    }

    #[inline]
    fn ratio(part: u32, whole: u32) -> Q16 {
        Q16::from_bits(wide::divide((u64::from(part) << 16) + u64::from(whole / 2), whole) as i32)
    }

    #[inline]
    fn whole_parts(self, count: u16) -> u32 {
        (self.to_bits() as u32).wrapping_mul(count.into()) >> 16
    }
}

/// 2⁶² / `divisor`, a few last places low, for a divisor with its top bit set: Newton's method, in short multiplies.
fn reciprocal(divisor: u32) -> u32 {
    let (high, low) = (divisor >> 16, divisor & 0xffff);
    // 2³¹ / `high`: first the line 48/17 - 32x/17, then 8 good bits, then 14.
    let refined = |estimate: u32| {
        let shortfall = (1u32 << 31).wrapping_sub(estimate.wrapping_mul(high)) as i32;
        estimate.wrapping_add_signed((shortfall >> 13).wrapping_mul(estimate as i32) >> 18)
    };
    let estimate = refined(refined(92_521 - ((high * 61_681) >> 16)));
    // The product with the whole divisor is so near 2⁴⁷ that its low bits are the excess.
    let excess = (estimate.wrapping_mul(high) << 12).wrapping_add(estimate.wrapping_mul(low) >> 4);
    let correction = Q30((estimate << 14) as i32) * Q30(excess as i32);
    (estimate << 15).wrapping_add_signed(-(correction.0 >> 12))
}

/// For a share below 0, or of 1 or more.
#[cold]
#[inline(never)]
fn lerp_far(from: i32, to: i32, share: i32) -> Q16 {
    saturate(i64::from(from) + (((i64::from(to) - i64::from(from)) * i64::from(share) + 0x8000) >> 16))
}

/// t(1 - t)², t²(1 - t) and t³.
fn cubic_terms(progress: u32) -> [Q30; 3] {
    let t = Q30((progress << 6) as i32);
    let square = t * t;
    let cube = square * t;
    [(t - square) * (Q30::ONE - t), square - cube, cube]
}

/// The weighted sum, rounded once.
fn blend(terms: [(Q16, Q30); 4]) -> Q16 {
    let weighted = terms.iter().map(|(value, weight)| i64::from(value.to_bits()) * i64::from(weight.0));
    saturate(weighted.fold(1 << 29, i64::wrapping_add) >> 30)
}

#[inline]
fn saturate(bits: i64) -> Q16 {
    i32::try_from(bits).map_or(if bits < 0 { Q16::MIN } else { Q16::MAX }, Q16::from_bits)
}
