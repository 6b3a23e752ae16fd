//! The named curves in Q16.16, in 32-bit multiplies.
//!
//! Each family is its `In` curve, of a progress `x` or of `rest`, which is 1 - `x`.

use super::bezier::KEYWORD_HUNDREDTHS;
use super::curve::{Family, Side};
use super::{BACK_PULL, BACK_PULL_IN_OUT, Curve, ELASTIC_TURNS, ELASTIC_TURNS_IN_OUT, Ease};
use crate::math::elementary::fixed::{cos, decay, quarter_sine, sqrt};
use crate::math::interpolate::WHOLE;
use crate::math::q30::Q30;
use crate::math::{Interpolate, Q16};

const ONE: i32 = Q16::ONE.to_bits();

impl Ease for Q16 {
    const KEYWORDS: [[Q16; 4]; 4] = {
        let mut points = [[Q16::ZERO; 4]; 4];
        let mut n = 0;
        while n < 16 {
            points[n / 4][n % 4] = Q16::from_bits((KEYWORD_HUNDREDTHS[n / 4][n % 4] as i32 * ONE + 50) / 100);
            n += 1;
        }
        points
    };

    #[inline(always)]
    fn ease_block<const N: usize>(curve: Curve, p: &[u32; N]) -> [Q16; N] {
        let mut shares = [Q16::ZERO; N];
        for (share, &progress) in shares.iter_mut().zip(p) {
            *share = Q16::from_bits(ease(curve, progress));
        }
        shares
    }

    #[inline(always)]
    fn ease_inline(curve: Curve, progress: u32) -> Q16 {
        let (side, family) = curve.parts();
        Q16::from_bits(on_side(
            side,
            progress,
            #[inline(always)]
            |x| shape(family, side, x),
        ))
    }
}

/// The commonest curves take fewer instructions than a call would, so each is laid out in the caller's loop.
#[inline(always)]
fn ease(curve: Curve, progress: u32) -> i32 {
    match curve {
        Curve::InOutCubic => on_side(Side::InOut, progress, cube),
        Curve::OutCubic => on_side(Side::Out, progress, cube),
        Curve::Linear => Q16::from_progress(progress).to_bits(),
        _ => ease_any(curve, progress),
    }
}

#[inline(never)]
fn ease_any(curve: Curve, progress: u32) -> i32 {
    let (side, family) = curve.parts();
    on_side(side, progress, |x| any_shape(family, side, x))
}

#[inline(always)]
fn on_side(side: Side, progress: u32, shape: impl Fn(u32) -> i32) -> i32 {
    let mirrored = WHOLE.wrapping_sub(progress);
    match side {
        Side::In => shape(progress),
        Side::Out => ONE.wrapping_sub(shape(mirrored)),
        Side::InOut if progress < WHOLE / 2 => shape(progress << 1) >> 1,
        Side::InOut => ONE.wrapping_sub(shape(mirrored << 1) >> 1),
    }
}

#[inline(never)]
fn any_shape(family: Family, side: Side, x: u32) -> i32 {
    shape(family, side, x)
}

#[inline(always)]
fn shape(family: Family, side: Side, x: u32) -> i32 {
    let rounded = |fine: Q30| fine.round().to_bits();
    match family {
        Family::Linear => power(x, 1),
        Family::Quad => power(x, 2),
        Family::Cubic => cube(x),
        Family::Quart => power(x, 4),
        Family::Quint => power(x, 5),
        Family::Sine => rounded(sine(x)),
        Family::Expo => rounded(expo(x)),
        Family::Circ => rounded(circ(x)),
        Family::Back => rounded(back(x, side)),
        Family::Elastic => rounded(elastic(x, side)),
        Family::Bounce => rounded(bounce(x)),
    }
}

/// Applies `f` to `x` in 16 bits, where products fit a word. They would not at 1, which every power leaves alone.
#[inline(always)]
fn below_one(x: u32, f: impl Fn(u32) -> u32) -> i32 {
    let x = x.wrapping_add(128) >> 8;
    (if x >> 16 == 0 { f(x) } else { x }) as i32
}

#[inline(always)]
fn times(a: u32, b: u32) -> u32 {
    (a * b + 0x8000) >> 16
}

#[inline(always)]
fn power(x: u32, exponent: u32) -> i32 {
    below_one(x, |x| (1..exponent).fold(x, |y, _| times(y, x)))
}

/// [`power`] without its loop, which a build for size would keep.
#[inline(always)]
fn cube(x: u32) -> i32 {
    below_one(x, |x| times(times(x, x), x))
}

#[inline(always)]
fn with_rest(x: u32) -> (Q30, Q30) {
    let x = Q30((x << 6) as i32);
    (x, Q30::ONE - x)
}

#[inline(never)]
fn sine(x: u32) -> Q30 {
    let (_, rest) = with_rest(x);
    Q30::ONE - quarter_sine(rest)
}

#[inline(never)]
fn expo(x: u32) -> Q30 {
    if x == 0 { Q30::ZERO } else { decay(WHOLE.wrapping_sub(x).wrapping_mul(10)) }
}

#[inline(never)]
fn circ(x: u32) -> Q30 {
    let (x, rest) = with_rest(x);
    Q30::ONE - sqrt(rest + rest * x)
}

#[inline(never)]
fn back(x: u32, side: Side) -> Q30 {
    let half_pull = match side {
        Side::InOut => const { Q30::constant(BACK_PULL_IN_OUT / 2.0) },
        Side::In | Side::Out => const { Q30::constant(BACK_PULL / 2.0) },
    };
    let (x, rest) = with_rest(x);
    let square = x * x;
    let half_pulled = square * rest * half_pull;
    square * x - half_pulled - half_pulled
}

#[inline(never)]
fn elastic(x: u32, side: Side) -> Q30 {
    let quarter_of_turns = match side {
        Side::InOut => const { Q30::constant(ELASTIC_TURNS_IN_OUT / 4.0) },
        Side::In | Side::Out => const { Q30::constant(ELASTIC_TURNS / 4.0) },
    };
    let (_, rest) = with_rest(x);
    expo(x) * cos(((rest * quarter_of_turns).0 as u32) << 4)
}

/// Four parabolas, each half as wide as the last.
#[inline(never)]
fn bounce(x: u32) -> Q30 {
    const EIGHTH: i32 = 1 << 27;
    // The curve takes 22 eighths of the first fall's time.
    let time = WHOLE.wrapping_sub(x).wrapping_mul(22 << 3);
    let (peak, half_width) = match time / EIGHTH as u32 {
        0..8 => (0, 8),
        8..16 => (12, 4),
        16..20 => (18, 2),
        _ => (21, 1),
    };
    let from_peak = Q30(time as i32) - Q30(EIGHTH.wrapping_mul(peak));
    Q30((half_width * half_width) << 24) - from_peak * from_peak
}
