//! The named curves in Q16.16, in 32-bit multiplies.
//!
//! Each family is its `In` curve, of a progress `x` or of `rest`, which is 1 - `x`.

use super::bezier::KEYWORD_HUNDREDTHS;
use super::curve::Family;
use super::{BACK_PULL, BACK_PULL_IN_OUT, Curve, ELASTIC_TURNS, ELASTIC_TURNS_IN_OUT, Ease, fixed_block};
use crate::math::elementary::fixed::{cos, quarter_sine, quick_decay, sqrt};
use crate::math::interpolate::{WHOLE, lerp_within};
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
        if N > 1 && cfg!(not(target_os = "none")) {
            return fixed_block::ease(curve, p);
        }
        let (shape, mut shares) = (Shape::new(curve.code()), [Q16::ZERO; N]);
        shares.iter_mut().zip(p).for_each(|(share, &p)| *share = ease(shape, p));
        shares
    }

    #[inline(always)]
    fn tween_block<const N: usize>(curve: Curve, from: &[Q16; N], to: &[Q16; N], p: &[u32; N]) -> [Q16; N] {
        fixed_block::tween(curve, from, to, p)
    }

    #[inline(always)]
    fn ease_inline(curve: Curve, progress: u32) -> Q16 {
        let shape = Shape::new(curve.code());
        if shape.family() == Family::Linear {
            return Q16::from_progress(progress);
        }
        shape.share(
            progress,
            #[inline(always)]
            |x| match shape.exponent() {
                Some(exponent) => power(x.rounded(), exponent),
                None => fine_height(shape, x),
            },
        )
    }

    #[inline(always)]
    fn tween(code: u8, from: Q16, to: Q16, progress: u32) -> Q16 {
        let shape = Shape::new(code);
        let (x, is_mirrored) = shape.fold(progress);
        // Swapping the ends gives the very bits of taking the share from 1.
        let (from, to) = if is_mirrored { (to, from) } else { (from, to) };
        let rounded = x.rounded();
        let height = match shape.exponent() {
            // One product needs no loop.
            _ if shape.is_square() => power(rounded, 2),
            None => return fine_tween(from, to, x, shape),
            Some(exponent) => power(rounded, exponent),
        };
        lerp_within(from, to, shape.scaled(height))
    }
}

/// A curve's family and side, worked out from its code in fewer bytes than a table would take.
///
/// Each family has three codes in a row, so a third of the code, with 8 fraction bits, has the family above the point
/// and the side in the first two bits below. Linear lies beyond the last family with both bits set: it folds as
/// an `Out` curve, and must not be [scaled](Self::scaled).
#[derive(Clone, Copy)]
struct Shape(u32);

impl Shape {
    const OUT: u32 = 1 << 6;
    const IN_OUT: u32 = 1 << 7;

    #[inline(always)]
    fn new(code: u8) -> Self {
        Self((u32::from(code) * (256 / 3)).wrapping_sub(Self::OUT))
    }

    #[inline(always)]
    fn family(self) -> Family {
        match self.0 >> 8 {
            0 => Family::Quad,
            1 => Family::Cubic,
            2 => Family::Quart,
            3 => Family::Quint,
            4 => Family::Sine,
            5 => Family::Expo,
            6 => Family::Circ,
            7 => Family::Back,
            8 => Family::Elastic,
            9 => Family::Bounce,
            _ => Family::Linear,
        }
    }

    /// From 2 to 5, if the family is a power.
    #[inline(always)]
    fn exponent(self) -> Option<u32> {
        (self.0 >> 8 < 4).then_some((self.0 >> 8) + 2)
    }

    #[inline(always)]
    fn is_square(self) -> bool {
        self.0 >> 8 == 0
    }

    #[inline(always)]
    fn is_out(self) -> bool {
        self.0 & Self::OUT != 0
    }

    #[inline(always)]
    fn is_in_out(self) -> bool {
        self.0 & Self::IN_OUT != 0
    }

    /// Where a progress falls on the family's `In` curve, and whether that is turned end for end there.
    #[inline(always)]
    fn fold(self, progress: u32) -> (Position, bool) {
        if self.is_out() {
            (Position::new(WHOLE.wrapping_sub(progress)), true)
        } else if !self.is_in_out() {
            (Position::new(progress), false)
        } else if progress < WHOLE / 2 {
            (Position::new(progress << 1), false)
        } else {
            (Position::new(WHOLE.wrapping_sub(progress) << 1), true)
        }
    }

    /// A height of the `In` curve, at the size at which this curve draws it.
    #[inline(always)]
    fn scaled(self, height: Q16) -> Q16 {
        Q16::from_bits(height.to_bits() >> u32::from(self.is_in_out()))
    }

    /// The curve at a progress, given the `height` of its `In` curve.
    #[inline(always)]
    fn share(self, progress: u32, height: impl Fn(Position) -> Q16) -> Q16 {
        let (x, is_mirrored) = self.fold(progress);
        let y = self.scaled(height(x));
        if is_mirrored { Q16::ONE.wrapping_sub(y) } else { y }
    }
}

/// A progress along an `In` curve, plus the half that rounds it to 16 bits. Mirroring adds that for nothing.
#[derive(Clone, Copy)]
struct Position(u32);

impl Position {
    #[inline(always)]
    fn new(progress: u32) -> Self {
        Self(progress.wrapping_add(128))
    }

    #[inline(always)]
    fn progress(self) -> u32 {
        self.0.wrapping_sub(128)
    }

    #[inline(always)]
    fn rounded(self) -> i32 {
        (self.0 >> 8) as i32
    }
}

#[inline(never)]
fn ease(shape: Shape, progress: u32) -> Q16 {
    if shape.family() == Family::Linear {
        return Q16::from_progress(progress);
    }
    shape.share(progress, |x| {
        shape.exponent().map_or_else(|| any_fine_height(shape, x), |exponent| power(x.rounded(), exponent))
    })
}

/// In 16 bits. Each step takes away y · `rest`, which fits a word even at 1, where y · `x` would not.
#[inline(always)]
pub(super) fn power(x: i32, exponent: u32) -> Q16 {
    Q16::from_bits((1..exponent).fold(x, |y, _| y.wrapping_add(((y.wrapping_mul(x - ONE) >> 15) + 1) >> 1)))
}

/// The rest of [`Ease::tween`] for any family but a power. Out of line, so that those do not pay for its registers.
#[cold]
#[inline(never)]
fn fine_tween(from: Q16, to: Q16, x: Position, shape: Shape) -> Q16 {
    match shape.family() {
        Family::Linear => Q16::lerp_linear(from, to, x.progress()),
        _ => Interpolate::lerp(from, to, shape.scaled(any_fine_height(shape, x))),
    }
}

#[inline(never)]
fn any_fine_height(shape: Shape, x: Position) -> Q16 {
    fine_height(shape, x)
}

/// The `In` curve of a family that is no power, from every bit of the progress.
#[inline(always)]
fn fine_height(shape: Shape, x: Position) -> Q16 {
    let x = Q30((x.progress() << 6) as i32);
    let rest = Q30::ONE - x;
    Q30::round(match shape.family() {
        Family::Sine => sine(rest),
        Family::Expo => expo(rest),
        Family::Circ => circ(x, rest),
        Family::Back => back(x, rest, shape.is_in_out()),
        Family::Elastic => expo(rest) * swing(rest, shape.is_in_out()),
        Family::Bounce => bounce(rest),
        _ => x,
    })
}

#[inline(always)]
pub(super) fn sine(rest: Q30) -> Q30 {
    Q30::ONE - quarter_sine(rest)
}

#[inline(always)]
pub(super) fn circ(x: Q30, rest: Q30) -> Q30 {
    Q30::ONE - sqrt(rest + rest * x, 17)
}

#[inline]
fn expo(rest: Q30) -> Q30 {
    if rest == Q30::ONE { Q30::ZERO } else { quick_decay(halvings(rest)) }
}

/// How often an exponential curve has halved since its end, with 24 fraction bits.
#[inline(always)]
pub(super) fn halvings(rest: Q30) -> u32 {
    (rest.0 as u32 >> 6) * 10
}

#[inline(always)]
pub(super) fn back(x: Q30, rest: Q30, is_in_out: bool) -> Q30 {
    let half_pull = if is_in_out {
        const { Q30::constant(BACK_PULL_IN_OUT / 2.0) }
    } else {
        const { Q30::constant(BACK_PULL / 2.0) }
    };
    let half = (Q30(x.0 >> 1) - rest * half_pull) * x * x;
    half + half
}

/// An elastic curve, but for its decay.
#[inline(always)]
pub(super) fn swing(rest: Q30, is_in_out: bool) -> Q30 {
    let quarter_of_turns = if is_in_out {
        const { Q30::constant(ELASTIC_TURNS_IN_OUT / 4.0) }
    } else {
        const { Q30::constant(ELASTIC_TURNS / 4.0) }
    };
    cos(((rest * quarter_of_turns).0 as u32) << 4)
}

/// Four parabolas, each half as wide as the last.
#[inline(always)]
fn bounce(rest: Q30) -> Q30 {
    // The time since the first would have left the floor, with 30 fraction bits. It peaks at 1, and all end at 3.75.
    let mut time = (rest.0 as u32 >> 2).wrapping_mul(11).wrapping_add(1 << 30);
    let mut width = 1 << 31;
    while time > width && width > 1 << 28 {
        (time, width) = (time - width, width >> 1);
    }
    // Only a time of exactly 2 is too much for a `Q30`, and then the other factor is 0.
    Q30(time as i32) * Q30(width.wrapping_sub(time) as i32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::easing::curve::Side;

    #[test]
    fn codes_give_the_parts_of_their_curves() {
        for &curve in Curve::ALL {
            let (shape, (side, family)) = (Shape::new(curve.code()), curve.parts());
            assert_eq!(shape.family(), family, "{curve}");
            let sides = [side == Side::Out, side == Side::InOut].map(|is_side| is_side || family == Family::Linear);
            assert_eq!([shape.is_out(), shape.is_in_out()], sides, "{curve}");
        }
    }
}
