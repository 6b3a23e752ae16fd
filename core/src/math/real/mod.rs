//! Working numbers of wide range, so that launches and paths are written once for both scalars.

mod constant;
mod float;
pub(super) mod scaled;

use core::ops::{Add, Div, Mul, Neg, Sub};

pub(super) use self::constant::Constant;
use super::Dynamics;
use super::elementary::Polynomial;
use super::q30::Q30;

/// How far log₂x rises above the straight line between two powers of two.
const LOG2_SAG: f32 = 0.0861;

/// √(1 + x²) = P(x²) for |x| ≤ 1: minimax coefficients within about 1e-6 of the result, lowest power first.
const SECANT: Polynomial<6> =
    Polynomial::new([1.000_001_1, 0.499_908_78, -0.123_759_41, 0.056_170_054, -0.023_276_977, 0.005_171_56]);

/// atan(x)/2π = x·P(x²), likewise.
const ARCTANGENT: Polynomial<7> = Polynomial::new([
    0.159_154_83,
    -0.053_040_795,
    0.031_642_362,
    -0.021_465_53,
    0.013_348_512,
    -0.005_890_8,
    0.001_251_494_6,
]);

/// A scalar's way to and from its working numbers. The ways back round to nearest and saturate.
pub trait Widen: Dynamics {
    type Real: Real;

    fn widen(self) -> Self::Real;
    fn narrow(real: Self::Real) -> Self;

    /// `self - origin`, which may be more than the scalar holds.
    fn offset_from(self, origin: Self) -> Self::Real;
    fn offset_by(self, offset: Self::Real) -> Self;

    /// In units per tick.
    fn widen_velocity(velocity: Self::Velocity) -> Self::Real;
    fn narrow_velocity(per_tick: Self::Real) -> Self::Velocity;

    /// The largest offset from `self` that rounding may hide. It is above zero.
    fn hidden_offset(self) -> Self::Real;
}

/// A number with 24 significant bits at any size. Nothing panics, whatever the operands.
///
/// `f32` operands are for literals: the integer form takes them apart while compiling.
pub trait Real:
    Copy
    + PartialOrd
    + From<f32>
    + Neg<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Mul<f32, Output = Self>
{
    /// A cheaper number, for what stays within ±2.
    type Fraction: bytemuck::Pod
        + Default
        + PartialOrd
        + Neg<Output = Self::Fraction>
        + Add<Output = Self::Fraction>
        + Sub<Output = Self::Fraction>
        + Mul<Output = Self::Fraction>;

    const ZERO: Self;
    const ONE: Self;

    /// 1, ¼ and ln 2 / 2π as fractions.
    const WHOLE: Self::Fraction;
    const QUARTER: Self::Fraction;
    const LN_2_OVER_TAU: Self::Fraction;

    /// The number as a word. Zero is 0, and the words of positive numbers are in their order.
    fn pack(self) -> u32;
    fn unpack(word: u32) -> Self;

    fn to_fraction(self) -> Self::Fraction;
    fn from_fraction(fraction: Self::Fraction) -> Self;

    /// The word of a [`Fraction`](Self::Fraction).
    fn pack_fraction(self) -> u32;

    fn fraction_abs(fraction: Self::Fraction) -> Self::Fraction;

    /// The product with a fraction, as if that were up to 3 of its last places off.
    fn times(self, fraction: Self::Fraction) -> Self;

    fn to_q30(self) -> Q30;
    fn from_q30(fraction: Q30) -> Self;

    /// A count below 2³¹.
    fn from_count(count: u32) -> Self;

    /// About the whole part of a positive number, and at most 2³¹ - 1.
    fn to_count(self) -> u32;

    fn abs(self) -> Self;
    fn sqrt(self) -> Self;

    /// The length of a vector.
    fn hypot(self, other: Self) -> Self;

    /// log₂(`self` / `lesser`) for positive numbers, or up to 0.18 more.
    fn halvings_to(self, lesser: Self) -> Self;

    /// The sine and cosine of an angle in turns.
    fn sin_cos(self) -> (Self, Self);

    /// The length of (1, x) and its angle in turns, for |x| ≤ 1.
    fn secant_and_angle(self) -> (Self::Fraction, Self::Fraction);

    #[inline(always)]
    fn at_most(self, limit: Self) -> Self {
        if self < limit { self } else { limit }
    }

    #[inline(always)]
    fn at_least(self, limit: Self) -> Self {
        if self > limit { self } else { limit }
    }
}

/// A vector as a radius with the sign of `x`, and an angle of at most a quarter turn either way.
///
/// Angles near the x axis are therefore small in both directions, and keep their precision.
#[inline]
pub(super) fn polar<R: Real>(x: R, y: R) -> (R, R::Fraction) {
    let steep = y.abs() > x.abs();
    let (long, short) = if steep { (y, x) } else { (x, y) };
    if long == R::ZERO {
        return (R::ZERO, R::Fraction::default());
    }
    let (secant, angle) = (short / long).secant_and_angle();
    let (radius, same_signs) = (long.times(secant), (x < R::ZERO) == (y < R::ZERO));
    let (steep_radius, axis) = if same_signs { (radius, R::QUARTER) } else { (-radius, -R::QUARTER) };
    if steep { (steep_radius, axis - angle) } else { (radius, angle) }
}
