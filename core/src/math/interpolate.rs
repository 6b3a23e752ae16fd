//! Progress through a segment, and the value there.

use super::elementary::float::{at_least, at_most};
use super::q30::Q30;
use super::scalar::{F32_MAX, flush};
use super::{Q16, time_curve, wide};

/// Interpolation in one scalar. Input outside the stated ranges gives garbage, but never a panic.
pub trait Interpolate: Copy {
    /// A position within a segment, from 0 to 1, with about 24 good bits.
    type Progress: Copy + Default + bytemuck::Zeroable;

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

    /// [`bezier`](Self::bezier) from 0 to 1, with the same bits.
    fn bezier_share(first: Self, second: Self, t: Self::Progress) -> Self;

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
    fn bezier_share(first: f32, second: f32, t: f32) -> f32 {
        Self::bezier(0.0, first, second, 1.0, t)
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

/// The bits of a Q16.16 rate that hold a shift, as a rotation to the right, which needs no mask.
///
/// The rate as a whole is the reciprocal of the shifted duration.
const SHIFT_BITS: u32 = 31;

impl Interpolate for Q16 {
    type Progress = u32;

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn rate(duration: u32) -> u32 {
        let (shifted, shift) = wide::normalize(duration);
        let rotation = shift.wrapping_neg() & SHIFT_BITS;
        // The nearest word that ends in `rotation`, allowing for the reciprocal being a little low.
        wide::reciprocal(shifted).wrapping_add(20).wrapping_sub(rotation) & !SHIFT_BITS | rotation
    }

    #[inline(always)]
    fn progress(elapsed: u32, rate: u32) -> u32 {
        wide::multiply_high(elapsed.rotate_right(rate), rate).wrapping_add(32) >> 6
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
        if share.to_bits() >> 16 == 0 { lerp_within(from, to, share) } else { lerp_far(from, to, share) }
    }

    #[inline]
    fn lerp_linear(from: Q16, to: Q16, progress: u32) -> Q16 {
        from.wrapping_add(Q16::from_bits(wide::share_of_span(from.to_bits(), to.to_bits(), progress)))
    }

    fn hermite(from: Q16, to: Q16, leave: Q16, arrive: Q16, progress: u32) -> Q16 {
        let [early, late, cube] = cubic_terms(progress);
        let tangents = weigh(Q16::ZERO, leave, early).wrapping_add(weigh(arrive, Q16::ZERO, late));
        blend(from, tangents.wrapping_add(weigh(from, to, late + late + late + cube)))
    }

    fn bezier(from: Q16, first: Q16, second: Q16, to: Q16, t: u32) -> Q16 {
        let (pull, cube) = handles_pull(from, first, second, t);
        blend(from, pull.wrapping_add(weigh(from, to, cube)))
    }

    #[inline]
    fn bezier_share(first: Q16, second: Q16, t: u32) -> Q16 {
        let (pull, cube) = handles_pull(Q16::ZERO, first, second, t);
        blend(Q16::ZERO, pull.wrapping_add(i64::from(cube.0) << 16))
    }

    #[inline]
    fn bezier_parameters<const N: usize>(x1: &[Q16; N], x2: &[Q16; N], x: &[u32; N]) -> [u32; N] {
        let mut parameters = *x;
        for ((t, &x1), &x2) in parameters.iter_mut().zip(x1).zip(x2) {
            *t = time_curve::solve_fixed(x1, x2, *t);
        }
        parameters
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

/// [`Interpolate::lerp`] for a share from 0 to 1.
#[inline(always)]
pub(super) fn lerp_within(from: Q16, to: Q16, share: Q16) -> Q16 {
    let Some(span) = to.to_bits().checked_sub(from.to_bits()) else { return lerp_far(from, to, share) };
    let halves = (span as u32 & 0xffff).wrapping_mul(share.to_bits() as u32) >> 15;
    let moved = (span >> 16).wrapping_mul(share.to_bits()).wrapping_add_unsigned((halves + 1) >> 1);
    from.wrapping_add(Q16::from_bits(moved))
}

/// For any share and any span.
#[cold]
#[inline(never)]
fn lerp_far(from: Q16, to: Q16, share: Q16) -> Q16 {
    let moved = wide::multiply_span(from.to_bits(), to.to_bits(), share.to_bits());
    saturate(i64::from(from.to_bits()) + ((moved + 0x8000) >> 16))
}

/// t(1 - t)², t²(1 - t) and t³.
#[inline(always)]
fn cubic_terms(progress: u32) -> [Q30; 3] {
    let t = Q30((progress << 6) as i32);
    let square = t * t;
    let cube = square * t;
    [(t - square) * (Q30::ONE - t), square - cube, cube]
}

/// How far a Bézier's handles have drawn it from `from`, and the weight of its end.
#[inline(always)]
fn handles_pull(from: Q16, first: Q16, second: Q16, t: u32) -> (i64, Q30) {
    let [early, late, cube] = cubic_terms(t);
    (weigh(from, first, early + early + early).wrapping_add(weigh(from, second, late + late + late)), cube)
}

/// A share of the way between two values, with 46 fraction bits.
#[inline(always)]
fn weigh(from: Q16, to: Q16, weight: Q30) -> i64 {
    wide::multiply_span(from.to_bits(), to.to_bits(), weight.0)
}

/// `from` plus a sum of [weighed](weigh) terms, rounded once.
#[inline(always)]
fn blend(from: Q16, sum: i64) -> Q16 {
    saturate(i64::from(from.to_bits()) + (sum.wrapping_add(1 << 29) >> 30))
}

#[inline]
fn saturate(bits: i64) -> Q16 {
    let (high, low) = ((bits >> 32) as i32, bits as i32);
    Q16::from_bits(if high == low >> 31 { low } else { high >> 31 ^ i32::MAX })
}
