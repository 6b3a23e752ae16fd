//! The arithmetic of geometry, in each scalar.

use core::f64::consts::TAU;

use super::dynamics::confine;
use super::elementary::{fixed, float};
use super::scalar::{F32_MAX, flush};
use super::{Arithmetic, Q16};

/// A spinning angle loses this many turns at a time, which in Q16.16 is a whole number of last places to within 0.004.
const UNWOUND_TURNS: f64 = 155.0;
/// It does so from here on, in radians.
const WOUND: u16 = 1024;

/// What geometry needs of a scalar.
pub trait Plane: Copy {
    type Roomy: Roomy;

    fn roomy(self) -> Self::Roomy;

    /// The nearest value in range.
    fn from_roomy(roomy: Self::Roomy) -> Self;

    fn is_at_limit(self) -> bool;

    /// The product, rounded to nearest and kept in range.
    fn times(self, other: Self) -> Self {
        Self::from_roomy(self.roomy().product(other.roomy()))
    }

    /// The sine and cosine of the sum of angles in radians.
    fn sin_cos_of_sum(angles: [Self; 3]) -> [Self; 2];

    /// Adds `step` to a running sum, which is a value and what rounding has kept out of that so far.
    fn accumulate(sum: [Self; 2], step: Self) -> [Self; 2];

    /// Takes whole turns off a running sum of radians that has grown large.
    fn unwind(sum: [Self; 2]) -> [Self; 2];

    /// The value without its fraction, kept within a byte.
    fn to_byte(self) -> u8;
}

/// A number of a scalar's precision and of far greater range, at whose edge it saturates.
pub trait Roomy: bytemuck::Pod {
    type Area: PartialOrd + Default;

    fn sum(self, other: Self) -> Self;
    fn opposite(self) -> Self;
    fn product(self, other: Self) -> Self;
    fn cross(a: [Self; 2], b: [Self; 2]) -> Self::Area;

    /// How many times one area goes into another, unless it is 0.
    fn quotient(area: Self::Area, unit: Self::Area) -> Option<Self>;
}

impl Plane for f32 {
    type Roomy = f32;

    #[inline]
    fn roomy(self) -> f32 {
        self
    }

    #[inline]
    fn from_roomy(roomy: f32) -> f32 {
        confine(roomy)
    }

    fn is_at_limit(self) -> bool {
        self.abs() == F32_MAX
    }

    fn sin_cos_of_sum([a, b, c]: [f32; 3]) -> [f32; 2] {
        let turns = flush(a + b + c) * (1.0 / TAU as f32);
        let turns = turns - turns.rounded();
        [float::sin(turns).flushed(), float::cos(turns).flushed()]
    }

    fn accumulate([value, lost]: [f32; 2], step: f32) -> [f32; 2] {
        // What would show in the value was left over from another, which has since been overwritten.
        let lost = if lost.abs() <= value.abs() * f32::EPSILON { lost } else { 0.0 };
        let (rough, error) = two_sum(value, step);
        let (value, lost) = two_sum(rough, error + lost);
        [confine(value), flush(lost)]
    }

    fn unwind(sum: [f32; 2]) -> [f32; 2] {
        const COARSE: f32 = (UNWOUND_TURNS * TAU) as f32;
        const FINE: f32 = (UNWOUND_TURNS * TAU - COARSE as f64) as f32;
        if sum[0].abs() < f32::from(WOUND) {
            return sum;
        }
        // An angle that was written may be of any size. The most that is taken off is a power of two times the turns.
        let times = f32::from_bits((sum[0] / f32::from(WOUND)).to_bits() & !((1 << 23) - 1));
        [COARSE, FINE].into_iter().fold(sum, |sum, part| Self::accumulate(sum, -part * times))
    }

    fn to_byte(self) -> u8 {
        self as u8
    }
}

/// A rounded sum, and exactly what the rounding took off it (Knuth).
fn two_sum(a: f32, b: f32) -> (f32, f32) {
    let sum = a + b;
    let of_b = sum - a;
    (sum, (a - (sum - of_b)) + (b - of_b))
}

/// Products of two such numbers are still finite.
fn keep_roomy(value: f32) -> f32 {
    const MOST: f32 = (1u64 << 62) as f32;
    flush(value.clamp(-MOST, MOST))
}

impl Roomy for f32 {
    type Area = f32;

    #[inline]
    fn sum(self, other: f32) -> f32 {
        keep_roomy(self + other)
    }

    #[inline]
    fn opposite(self) -> f32 {
        0.0 - self
    }

    #[inline]
    fn product(self, other: f32) -> f32 {
        keep_roomy(self * other)
    }

    fn cross(a: [f32; 2], b: [f32; 2]) -> f32 {
        a[0] * b[1] - a[1] * b[0]
    }

    fn quotient(area: f32, unit: f32) -> Option<f32> {
        (flush(unit) != 0.0).then(|| keep_roomy(flush(area) / unit))
    }
}

impl Plane for Q16 {
    /// With 16 fraction bits.
    type Roomy = i64;

    #[inline]
    fn roomy(self) -> i64 {
        self.to_bits().into()
    }

    #[inline]
    fn from_roomy(roomy: i64) -> Q16 {
        i32::try_from(roomy).map_or(if roomy < 0 { Q16::MIN } else { Q16::MAX }, Q16::from_bits)
    }

    fn is_at_limit(self) -> bool {
        self == Q16::MIN || self == Q16::MAX
    }

    fn sin_cos_of_sum(angles: [Q16; 3]) -> [Q16; 2] {
        const TURNS_PER_RADIAN: i64 = ((1u64 << 32) as f64 / TAU + 0.5) as i64;
        let angle = ((angles.iter().map(|angle| angle.roomy()).sum::<i64>() * TURNS_PER_RADIAN) >> 16) as u32;
        [fixed::sin(angle).round(), fixed::cos(angle).round()]
    }

    fn accumulate([value, _]: [Q16; 2], step: Q16) -> [Q16; 2] {
        [value.plus(step), Q16::ZERO]
    }

    fn unwind([angle, lost]: [Q16; 2]) -> [Q16; 2] {
        const UNWOUND: i32 = (UNWOUND_TURNS * TAU * 65536.0 + 0.5) as i32;
        let bits = angle.to_bits();
        [
            if bits.unsigned_abs() >> 16 < u32::from(WOUND) {
                angle
            } else {
                Q16::from_bits(bits - bits.signum() * UNWOUND)
            },
            lost,
        ]
    }

    fn to_byte(self) -> u8 {
        (self.to_bits() >> 16).clamp(0, 255) as u8
    }
}

impl Roomy for i64 {
    type Area = i128;

    #[inline]
    fn sum(self, other: i64) -> i64 {
        self.saturating_add(other)
    }

    #[inline]
    fn opposite(self) -> i64 {
        self.saturating_neg()
    }

    fn product(self, other: i64) -> i64 {
        // Most factors of most transforms are these, and a long product is a library call on a Cortex-M0.
        const ONE: i64 = 1 << 16;
        match (self, other) {
            (0, _) | (_, 0) => 0,
            (ONE, factor) | (factor, ONE) => factor,
            _ if i32::try_from(self).and(i32::try_from(other)).is_ok() => (self * other + ONE / 2) >> 16,
            _ => far_product(self, other),
        }
    }

    fn cross(a: [i64; 2], b: [i64; 2]) -> i128 {
        (i128::from(a[0]) * i128::from(b[1])).saturating_sub(i128::from(a[1]) * i128::from(b[0]))
    }

    /// Bit by bit, as `/` would make the C library need the compiler's runtime.
    fn quotient(area: i128, unit: i128) -> Option<i64> {
        let (mut bits, mut rest) = (area.saturating_mul(1 << 16).unsigned_abs(), 0);
        let divisor = Some(unit.unsigned_abs()).filter(|&divisor| divisor != 0)?;
        for _ in 0..u128::BITS {
            (rest, bits) = (rest << 1 | bits >> (u128::BITS - 1), bits << 1);
            if rest >= divisor {
                (rest, bits) = (rest - divisor, bits | 1);
            }
        }
        let size = i64::try_from(bits).unwrap_or(i64::MAX);
        Some(if (area < 0) == (unit < 0) { size } else { -size })
    }
}

#[cold]
fn far_product(a: i64, b: i64) -> i64 {
    let product = (i128::from(a) * i128::from(b) + (1 << 15)) >> 16;
    i64::try_from(product).unwrap_or(if product < 0 { i64::MIN } else { i64::MAX })
}
