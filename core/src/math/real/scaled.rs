//! The working number of Q16.16: an integer fraction and a power of two.

use core::cmp::Ordering;
use core::ops::{Add, Div, Mul, Neg, Sub};

use super::{LOG2_SAG, Real, Widen};
use crate::math::elementary::fixed;
use crate::math::q30::Q30;
use crate::math::wide::{divide, multiply};
use crate::math::{Factor, Q16, Ticks};

const VALUE_BITS: i32 = Q16::FRAC_NBITS as i32;
const VELOCITY_BITS: i32 = VALUE_BITS + Factor::FRACTION_BITS as i32;

/// `fraction` · 2^`exponent`. The fraction's magnitude is from ½ to just under 1, unless the number is zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scaled {
    fraction: Q30,
    exponent: i32,
}

impl Scaled {
    /// The number `bits` / 2^`fraction_bits`.
    #[inline(never)]
    fn new(bits: i32, fraction_bits: i32) -> Self {
        if bits == 0 {
            return Self::ZERO;
        }
        // Most results are a place or two from normal, and a Cortex-M0 cannot count leading zeros.
        let (mut magnitude, mut exponent) = (bits.unsigned_abs(), 30 - fraction_bits);
        while magnitude >> 24 == 0 {
            (magnitude, exponent) = (magnitude << 6, exponent - 6);
        }
        while magnitude >> 29 == 0 {
            (magnitude, exponent) = (magnitude << 1, exponent - 1);
        }
        while magnitude >> 30 != 0 {
            (magnitude, exponent) = (magnitude >> 1, exponent + 1);
        }
        Self { fraction: Q30(if bits < 0 { -(magnitude as i32) } else { magnitude as i32 }), exponent }
    }

    #[inline(never)]
    fn from_long(mut bits: i64, mut fraction_bits: i32) -> Self {
        while i32::try_from(bits).is_err() {
            (bits, fraction_bits) = (bits >> 2, fraction_bits - 2);
        }
        Self::new(bits as i32, fraction_bits)
    }

    /// The nearest count of 2^-`fraction_bits`. Magnitudes from 2⁵⁹ come out between 2⁵⁸ and that.
    #[inline(never)]
    fn to_long(self, fraction_bits: i32) -> i64 {
        let places = (58 - fraction_bits - self.exponent).clamp(-1, 62) + 1;
        ((i64::from(self.fraction.0) << 30 >> places) + 1) >> 1
    }

    /// The number times 2^`fraction_bits`, saturating.
    fn to_bits(self, fraction_bits: i32) -> i32 {
        saturate(self.to_long(fraction_bits))
    }
}

fn saturate(bits: i64) -> i32 {
    i32::try_from(bits).unwrap_or(if bits < 0 { i32::MIN } else { i32::MAX })
}

impl From<f32> for Scaled {
    /// Only moves bits about, and leaves a constant when given one.
    #[inline(always)]
    fn from(literal: f32) -> Self {
        let bits = literal.to_bits() as i32;
        let magnitude = (bits & 0x7f_ffff | 1 << 23) << 6;
        match bits >> 23 & 0xff {
            0 => Self::ZERO,
            biased => Self { fraction: Q30(if bits < 0 { -magnitude } else { magnitude }), exponent: biased - 126 },
        }
    }
}

impl PartialOrd for Scaled {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(aligned_difference(*self, *other).cmp(&0))
    }
}

/// A number with the sign of `a - b`.
#[inline(never)]
fn aligned_difference(a: Scaled, b: Scaled) -> i32 {
    match a.exponent.cmp(&b.exponent) {
        Ordering::Greater => a.fraction.0,
        Ordering::Less => -b.fraction.0,
        Ordering::Equal => a.fraction.0 - b.fraction.0,
    }
}

impl Neg for Scaled {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { fraction: -self.fraction, ..self }
    }
}

impl Add for Scaled {
    type Output = Self;

    #[inline(never)]
    fn add(self, other: Self) -> Self {
        let (large, small) = if self.exponent < other.exponent { (other, self) } else { (self, other) };
        let places = large.exponent - small.exponent;
        if places > 30 {
            large
        } else {
            Self::new(large.fraction.0 + (small.fraction.0 >> places), 30 - large.exponent)
        }
    }
}

impl Sub for Scaled {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Scaled {
    type Output = Self;

    #[inline(never)]
    fn mul(self, other: Self) -> Self {
        Self::new((self.fraction * other.fraction).0, 30 - self.exponent - other.exponent)
    }
}

impl Mul<f32> for Scaled {
    type Output = Self;

    #[inline(always)]
    fn mul(self, literal: f32) -> Self {
        self * Self::from(literal)
    }
}

impl Div for Scaled {
    type Output = Self;

    /// Dividing by zero gives zero.
    #[inline(never)]
    fn div(self, divisor: Self) -> Self {
        if divisor == Self::ZERO {
            return Self::ZERO;
        }
        let magnitude = divide(u64::from(self.fraction.0.unsigned_abs()) << 30, divisor.fraction.0.unsigned_abs());
        let quotient = Self::new(magnitude as i32, 30 - self.exponent + divisor.exponent);
        if (self.fraction.0 < 0) == (divisor.fraction.0 < 0) { quotient } else { -quotient }
    }
}

/// A [`Scaled`] in one word: a sign, 7 bits of exponent and 24 of fraction. Kernels multiply by it as it is.
#[derive(Clone, Copy)]
pub(in crate::math) struct Packed(pub(in crate::math) u32);

impl Packed {
    const BIAS: i32 = 64;

    #[inline(always)]
    fn exponent(self) -> i32 {
        (self.0 << 1 >> 25) as i32 - Self::BIAS
    }

    #[inline(always)]
    pub(in crate::math) fn is_negative(self) -> bool {
        self.0 >> 31 != 0
    }

    /// The magnitude times `count` · 2^`places`, rounded down. The magnitude times 2^`places` is below 2³².
    #[inline(always)]
    pub(in crate::math) fn times(self, count: u32, places: i32) -> u64 {
        multiply(self.0 << 8, count).unbounded_shr((32 - places - self.exponent()) as u32)
    }
}

impl Real for Scaled {
    type Fraction = Q30;

    /// Its exponent is below any other, so sums and comparisons need no special case.
    const ZERO: Self = Self { fraction: Q30::ZERO, exponent: -1 << 24 };
    const ONE: Self = Self { fraction: Q30(1 << 29), exponent: 1 };

    #[inline(never)]
    fn pack(self) -> u32 {
        let biased = self.exponent + Packed::BIAS;
        if biased < 0 {
            return 0;
        }
        let fraction = ((self.fraction.0.unsigned_abs() + 32) >> 6).min(0xff_ffff);
        self.fraction.0 as u32 & 1 << 31 | (biased.min(127) as u32) << 24 | fraction
    }

    #[inline(never)]
    fn unpack(word: u32) -> Self {
        let magnitude = (word << 8 >> 2) as i32;
        Self::new(if Packed(word).is_negative() { -magnitude } else { magnitude }, 30 - Packed(word).exponent())
    }

    fn to_fraction(self) -> Q30 {
        self.to_q30()
    }

    fn from_fraction(fraction: Q30) -> Self {
        Self::from_q30(fraction)
    }

    fn to_q30(self) -> Q30 {
        Q30(self.to_bits(30))
    }

    fn from_q30(fraction: Q30) -> Self {
        Self::new(fraction.0, 30)
    }

    fn pack_angle(self) -> u32 {
        self.to_long(32) as u32
    }

    fn unpack_angle(word: u32) -> Self {
        Self::new(word as i32, 32)
    }

    fn from_count(count: u32) -> Self {
        Self::new(count as i32, 0)
    }

    fn to_count(self) -> u32 {
        saturate(self.to_long(16) >> 16).max(0) as u32
    }

    #[inline]
    fn abs(self) -> Self {
        Self { fraction: Q30(self.fraction.0.abs()), ..self }
    }

    fn sqrt(self) -> Self {
        // An odd exponent lends a place to the fraction.
        let fraction = Q30(self.fraction.0.abs() >> (self.exponent & 1));
        Self::new((fraction * fixed::half_inverse_sqrt(fraction)).0, 29 - ((self.exponent + 1) >> 1))
    }

    fn hypot(self, other: Self) -> Self {
        (self * self + other * other).sqrt()
    }

    fn decay(self) -> Self {
        Self::from_q30(fixed::decay(self.to_bits(24) as u32))
    }

    fn rough_log2(self) -> Self {
        // Straight lines between the powers of two.
        const START: i32 = ((LOG2_SAG - 2.0) * 65536.0) as i32;
        Self::new((self.exponent << 16).wrapping_add((self.fraction.0 >> 13) + START + 1), 16)
    }

    fn sin_cos(self) -> (Self, Self) {
        let angle = self.pack_angle();
        (Self::from_q30(fixed::sin(angle)), Self::from_q30(fixed::cos(angle)))
    }

    fn secant_and_angle(self) -> (Self, Self) {
        let tangent = self.to_q30();
        let cosine = fixed::half_inverse_sqrt(Q30((1 << 28) + ((tangent * tangent).0 >> 2)));
        let sine = tangent * cosine;
        (Self::from_q30(cosine + tangent * sine), Self::from_q30(fixed::asin(sine)))
    }
}

impl Widen for Q16 {
    type Real = Scaled;

    fn widen(self) -> Scaled {
        Scaled::new(self.to_bits(), VALUE_BITS)
    }

    fn narrow(real: Scaled) -> Q16 {
        Q16::ZERO.offset_by(real)
    }

    fn offset_from(self, origin: Q16) -> Scaled {
        Scaled::from_long(i64::from(self.to_bits()) - i64::from(origin.to_bits()), VALUE_BITS)
    }

    fn offset_by(self, offset: Scaled) -> Q16 {
        Q16::from_bits(saturate(i64::from(self.to_bits()) + offset.to_long(VALUE_BITS)))
    }

    fn widen_velocity(velocity: i64) -> Scaled {
        Scaled::from_long(velocity, VELOCITY_BITS) * const { 1.0 / Ticks::STEP.get() as f32 }
    }

    fn narrow_velocity(per_tick: Scaled) -> i64 {
        // Just under the whole range in one step.
        let fastest = Scaled::from(65535.99);
        (per_tick * const { Ticks::STEP.get() as f32 }).at_most(fastest).at_least(-fastest).to_long(VELOCITY_BITS)
    }

    #[inline]
    fn hidden_offset(self) -> Scaled {
        Scaled::from(const { 0.5 / 65536.0 })
    }
}
