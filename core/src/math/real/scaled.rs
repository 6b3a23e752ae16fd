//! The working number of Q16.16: a 24-bit integer and a power of two, in one word.

use core::f64::consts::{LN_2, TAU};
use core::ops::{Add, Div, Mul, Neg, Sub};

use super::{ARCTANGENT, LOG2_SAG, Real, SECANT, Widen};
use crate::math::elementary::fixed;
use crate::math::q30::Q30;
use crate::math::wide::{self, multiply_high};
use crate::math::{Factor, Q16, Ticks};

pub(super) const VALUE_BITS: i32 = Q16::FRAC_NBITS as i32;
const VELOCITY_BITS: i32 = VALUE_BITS + Factor::FRACTION_BITS as i32;

/// The bits of a significand that are stored: all but its leading 1.
const STORED_BITS: u32 = 23;
const EXPONENT_BIAS: i32 = 126;

/// ±significand · 2^exponent, with a significand from ½ to just under 1; or zero.
///
/// The exponent lies above the significand and a negative number is the negated word, so words compare as their
/// numbers do. One word keeps each call short on a Cortex-M0, and with no NaN, infinity or subnormals the four
/// operations take a few hundred bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Scaled(pub(super) i32);

impl Scaled {
    /// The number nearest `magnitude` · 2^`exponent`.
    #[inline(never)]
    pub(super) const fn new(mut magnitude: u32, mut exponent: i32) -> Self {
        if magnitude == 0 {
            return Self::ZERO;
        }
        // Most results are a place or two from normal, and a Cortex-M0 cannot count leading zeros.
        while magnitude >> 26 == 0 {
            (magnitude, exponent) = (magnitude << 6, exponent - 6);
        }
        while magnitude >> 31 == 0 {
            (magnitude, exponent) = (magnitude << 1, exponent - 1);
        }
        Self::from_halves(magnitude >> 7, exponent + 32)
    }

    /// The number nearest a significand with 25 fraction bits, the first of them set, times 2^`exponent`.
    #[inline(always)]
    const fn from_halves(halves: u32, exponent: i32) -> Self {
        // The leading 1 is added to the exponent, as is any carry from rounding.
        let mut biased = exponent + EXPONENT_BIAS - 1;
        if biased as u32 > 253 {
            if biased < 0 {
                return Self::ZERO;
            }
            biased = 253;
        }
        Self((biased << STORED_BITS) + ((halves + 1) >> 1) as i32)
    }

    /// Only moves bits about, and leaves a constant when given one.
    #[inline(always)]
    pub(super) const fn literal(number: f32) -> Self {
        let bits = number.to_bits() as i32;
        Self(bits & i32::MAX).negated_if(bits < 0)
    }

    /// `self` · 2^`places`.
    #[inline(never)]
    fn shifted(self, places: i32) -> Self {
        if self == Self::ZERO {
            return self;
        }
        Self::from_halves(self.significand() >> 7, self.exponent() + places).negated_if(self.0 < 0)
    }

    /// The number nearest `bits` / 2^`fraction_bits`.
    #[inline(never)]
    pub(super) const fn from_fixed(bits: i32, fraction_bits: i32) -> Self {
        Self::new(bits.unsigned_abs(), -fraction_bits).negated_if(bits < 0)
    }

    /// The significand, with 32 fraction bits. Zero reads as the least number that could be written.
    #[inline(always)]
    pub(in crate::math) const fn significand(self) -> u32 {
        self.0.unsigned_abs() << 8 | 1 << 31
    }

    #[inline(always)]
    pub(in crate::math) const fn exponent(self) -> i32 {
        (self.0.unsigned_abs() >> STORED_BITS) as i32 - EXPONENT_BIAS
    }

    #[inline(always)]
    const fn negated_if(self, negative: bool) -> Self {
        if negative { Self(self.0.wrapping_neg()) } else { self }
    }

    /// The nearest count of 2^-`fraction_bits` to the magnitude, saturating.
    #[inline(never)]
    fn magnitude(self, fraction_bits: i32) -> u32 {
        rescale(self.significand(), self.exponent() + fraction_bits - 32)
    }
}

/// The arithmetic, which constants can use too.
impl Scaled {
    #[inline(never)]
    pub(super) const fn sum(self, other: Self) -> Self {
        let (large, small) = if self.0.unsigned_abs() < other.0.unsigned_abs() { (other, self) } else { (self, other) };
        if small.0 == 0 {
            return large;
        }
        // One spare place holds the carry.
        let whole = large.significand() >> 1;
        let part = (small.significand() >> 1).unbounded_shr((large.exponent() - small.exponent()) as u32);
        let sum = if (large.0 ^ small.0) < 0 { whole - part } else { whole + part };
        Self::new(sum, large.exponent() - 31).negated_if(large.0 < 0)
    }

    #[inline(never)]
    pub(super) const fn product(self, other: Self) -> Self {
        if self.0 == 0 || other.0 == 0 {
            return Self::ZERO;
        }
        let (sign, exponent) = ((self.0 ^ other.0) >> 31, self.exponent() + other.exponent());
        // Each significand as 16 bits and 8 more. The product is from ¼ to 1.
        let (a_high, a_low) = (self.significand() >> 16, self.0.unsigned_abs() & 0xff);
        let (b_high, b_low) = (other.significand() >> 16, other.0.unsigned_abs() & 0xff);
        let product = a_high * b_high + ((a_high * b_low + a_low * b_high) >> 8);
        let carry = product >> 31;
        let magnitude = Self::from_halves(product >> 6 >> carry, exponent - 1 + carry as i32);
        Self((magnitude.0 ^ sign) - sign)
    }

    #[inline(never)]
    pub(super) const fn quotient(self, other: Self) -> Self {
        if self.0 == 0 {
            return Self::ZERO;
        }
        let quotient = multiply_high(self.significand(), wide::reciprocal(other.significand()));
        Self::new(quotient, self.exponent() - other.exponent() - 30).negated_if((self.0 ^ other.0) < 0)
    }

    #[inline(never)]
    pub(super) const fn root(self) -> Self {
        if self.0 == 0 {
            return self;
        }
        // An odd exponent lends a place to the significand.
        let square = Q30((self.significand() >> (2 + (self.exponent() & 1))) as i32);
        Self::new(fixed::sqrt(square, 25).0 as u32, ((self.exponent() + 1) >> 1) - 30)
    }
}

/// `count` · 2^`places`, rounded to nearest and saturating.
#[inline]
pub(in crate::math) fn rescale(count: u32, places: i32) -> u32 {
    match places {
        -32..0 => (count >> !places).div_ceil(2),
        0..32 if count <= u32::MAX >> places => count << places,
        0.. if count != 0 => u32::MAX,
        _ => 0,
    }
}

/// `value` moved down or up by a number of last places, saturating.
#[inline]
pub(in crate::math) fn displace(value: Q16, down: bool, distance: u32) -> Q16 {
    // Counted from the least value, saturation is a plain carry.
    let height = value.to_bits() as u32 ^ 1 << 31;
    let height = if down { height.saturating_sub(distance) } else { height.saturating_add(distance) };
    Q16::from_bits((height ^ 1 << 31) as i32)
}

impl From<f32> for Scaled {
    #[inline(always)]
    fn from(literal: f32) -> Self {
        Self::literal(literal)
    }
}

impl Neg for Scaled {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

impl Add for Scaled {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.sum(other)
    }
}

impl Sub for Scaled {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Scaled {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.product(other)
    }
}

impl Mul<f32> for Scaled {
    type Output = Self;

    #[inline(always)]
    fn mul(self, literal: f32) -> Self {
        let factor = Self::from(literal);
        let is_power_of_two = factor > Self::ZERO && factor.significand() == 1 << 31;
        if is_power_of_two { self.shifted(factor.exponent() - 1) } else { self * factor }
    }
}

impl Div for Scaled {
    type Output = Self;

    #[inline(always)]
    fn div(self, other: Self) -> Self {
        self.quotient(other)
    }
}

impl Real for Scaled {
    type Fraction = Q30;

    const ZERO: Self = Self(0);
    const ONE: Self = Self((EXPONENT_BIAS + 1) << STORED_BITS);
    const WHOLE: Q30 = Q30::ONE;
    const QUARTER: Q30 = Q30::constant(0.25);
    const LN_2_OVER_TAU: Q30 = Q30::constant(LN_2 / TAU);

    #[inline(always)]
    fn pack(self) -> u32 {
        self.0 as u32
    }

    #[inline(always)]
    fn unpack(word: u32) -> Self {
        Self(word as i32)
    }

    #[inline]
    fn to_fraction(self) -> Q30 {
        self.to_q30()
    }

    #[inline]
    fn from_fraction(fraction: Q30) -> Self {
        Self::from_q30(fraction)
    }

    #[inline]
    fn pack_fraction(self) -> u32 {
        self.to_q30().0 as u32
    }

    #[inline]
    fn fraction_abs(fraction: Q30) -> Q30 {
        Q30(fraction.0.wrapping_abs())
    }

    #[inline(never)]
    fn times(self, fraction: Q30) -> Self {
        if self == Self::ZERO {
            return self;
        }
        let product = multiply_high(self.significand(), fraction.0.unsigned_abs() << 1);
        Self::new(product, self.exponent() - 31).negated_if((self.0 ^ fraction.0) < 0)
    }

    #[inline(never)]
    fn to_q30(self) -> Q30 {
        let magnitude = Q30(self.magnitude(30).min(i32::MAX as u32) as i32);
        if self.0 < 0 { -magnitude } else { magnitude }
    }

    #[inline]
    fn from_q30(fraction: Q30) -> Self {
        Self::from_fixed(fraction.0, 30)
    }

    #[inline]
    fn from_count(count: u32) -> Self {
        Self::new(count, 0)
    }

    #[inline]
    fn to_count(self) -> u32 {
        match self.exponent() {
            32.. => i32::MAX as u32,
            exponent => self.significand().unbounded_shr((32 - exponent) as u32),
        }
    }

    #[inline]
    fn abs(self) -> Self {
        Self(self.0.wrapping_abs())
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        self.root()
    }

    #[inline]
    fn hypot(self, other: Self) -> Self {
        (self * self + other * other).sqrt()
    }

    #[inline]
    fn halvings_to(self, lesser: Self) -> Self {
        // A word is its number's logarithm, with straight lines between the powers of two.
        const SAG: i32 = (LOG2_SAG * (1 << STORED_BITS) as f32) as i32;
        Self::new(self.0.wrapping_sub(lesser.0).wrapping_add(SAG) as u32, -(STORED_BITS as i32))
    }

    #[inline(never)]
    fn sin_cos(self) -> (Self, Self) {
        let magnitude = wrapping_rescale(self.significand(), self.exponent());
        let angle = if self.0 < 0 { magnitude.wrapping_neg() } else { magnitude };
        (Self::from_q30(fixed::sin(angle)), Self::from_q30(fixed::cos(angle)))
    }

    #[inline]
    fn secant_and_angle(self) -> (Q30, Q30) {
        let x = self.to_q30();
        let square = x * x;
        (fixed::polynomial(&SECANT.fixed, square), x * fixed::polynomial(&ARCTANGENT.fixed, square))
    }
}

/// The low word of `count` · 2^`places`, rounded down.
#[inline(always)]
fn wrapping_rescale(count: u32, places: i32) -> u32 {
    if places < 0 { count.unbounded_shr(places.unsigned_abs()) } else { count.unbounded_shl(places as u32) }
}

impl Widen for Q16 {
    type Real = Scaled;

    #[inline]
    fn widen(self) -> Scaled {
        Scaled::from_fixed(self.to_bits(), VALUE_BITS)
    }

    #[inline]
    fn narrow(real: Scaled) -> Q16 {
        Q16::ZERO.offset_by(real)
    }

    #[inline(never)]
    fn offset_from(self, origin: Q16) -> Scaled {
        Scaled::new(self.to_bits().abs_diff(origin.to_bits()), -VALUE_BITS).negated_if(self < origin)
    }

    #[inline(never)]
    fn offset_by(self, offset: Scaled) -> Q16 {
        displace(self, offset.0 < 0, offset.magnitude(VALUE_BITS))
    }

    #[inline(never)]
    fn widen_velocity(velocity: i64) -> Scaled {
        let (mut speed, mut exponent) = (velocity.unsigned_abs(), -VELOCITY_BITS);
        // At least 27 bits are kept.
        while speed >> 32 != 0 {
            (speed, exponent) = (speed >> 6, exponent + 6);
        }
        let per_step = Scaled::new(speed as u32, exponent);
        per_step.negated_if(velocity < 0) * const { 1.0 / Ticks::STEP.get() as f32 }
    }

    fn narrow_velocity(per_tick: Scaled) -> i64 {
        // Just under the whole range in one step.
        let per_step = (per_tick.abs() * const { Ticks::STEP.get() as f32 }).at_most(Scaled::from(65535.99));
        let word =
            |first_bit| wrapping_rescale(per_step.significand(), per_step.exponent() + VELOCITY_BITS - first_bit);
        let speed = i64::from(word(64)) << 32 | i64::from(word(32));
        if per_tick.0 < 0 { speed.wrapping_neg() } else { speed }
    }

    #[inline]
    fn hidden_offset(self) -> Scaled {
        Scaled::from(const { 0.5 / 65536.0 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn exact(number: Scaled) -> f64 {
        f64::from(number.0.signum()) * f64::from(number.significand()) * 2f64.powi(number.exponent() - 32)
    }

    #[test]
    fn arithmetic_is_within_a_last_place() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut draw = || (random.i32(..) >> random.u32(..32)) as f32 * 2f32.powi(random.i32(-30..0));
        for _ in 0..100_000 {
            let (x, y) = (draw(), draw());
            let (a, b, x, y) = (Scaled::from(x), Scaled::from(y), f64::from(x), f64::from(y));
            assert_eq!(a.partial_cmp(&b), x.partial_cmp(&y));
            let results = [(a + b, x + y), (a - b, x - y), (a * b, x * y), (a / b, x / y), (a.sqrt(), x.abs().sqrt())];
            for (found, expected) in results.into_iter().filter(|(_, expected)| expected.is_finite()) {
                assert!((exact(found) - expected).abs() <= expected.abs() * f64::from(f32::EPSILON), "{x} and {y}");
            }
        }
    }
}
