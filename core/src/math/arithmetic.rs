//! Sums and roundings that stay within a scalar's range.

use super::Q16;
use super::dynamics::confine;
use super::scalar::flush;

/// Saturating arithmetic on values.
pub trait Arithmetic: Copy {
    fn plus(self, other: Self) -> Self;
    fn negated(self) -> Self;

    /// The nearest whole number, halves going up.
    fn rounded(self) -> Self;

    /// A word for the nearest whole number of a positive `unit`, halves going up.
    fn count_of(self, unit: Self) -> u32;

    /// The same angle as `self` that lies within half a `turn` of `near`. A turn is positive.
    fn turned_towards(self, near: Self, turn: Self) -> Self;

    /// Zero, if the value is too small to be held.
    #[inline(always)]
    fn flushed(self) -> Self {
        self
    }

    /// The value clamped to 0..=1.
    fn within_unit(self) -> Self;

    #[inline]
    fn minus(self, other: Self) -> Self {
        self.plus(other.negated())
    }
}

impl Arithmetic for f32 {
    #[inline]
    fn plus(self, other: f32) -> f32 {
        confine(self + other)
    }

    #[inline]
    fn negated(self) -> f32 {
        0.0 - self
    }

    #[inline(always)]
    fn flushed(self) -> f32 {
        flush(self)
    }

    #[inline]
    fn within_unit(self) -> f32 {
        self.clamp(0.0, 1.0)
    }

    fn rounded(self) -> f32 {
        // Adding a half first would itself round.
        let whole = libm::floorf(self);
        whole + if self - whole >= 0.5 { 1.0 } else { 0.0 }
    }

    fn count_of(self, unit: f32) -> u32 {
        (self / unit).rounded().to_bits()
    }

    fn turned_towards(self, near: f32, turn: f32) -> f32 {
        self.plus(((near - self) / turn).rounded() * turn)
    }
}

impl Arithmetic for Q16 {
    #[inline]
    fn plus(self, other: Q16) -> Q16 {
        self.saturating_add(other)
    }

    #[inline]
    fn negated(self) -> Q16 {
        self.saturating_neg()
    }

    #[inline]
    fn minus(self, other: Q16) -> Q16 {
        self.saturating_sub(other)
    }

    #[inline]
    fn within_unit(self) -> Q16 {
        Q16::from_bits(self.to_bits().clamp(0, 1 << 16))
    }

    fn rounded(self) -> Q16 {
        self.saturating_add(Q16::from_bits(1 << 15)).floor()
    }

    fn count_of(self, unit: Q16) -> u32 {
        let (size, unit) = (u64::from(self.to_bits().unsigned_abs()), unit.to_bits().unsigned_abs());
        match self < Q16::ZERO {
            true => super::wide::divide(size + u64::from(unit.wrapping_sub(1) / 2), unit).wrapping_neg(),
            false => super::wide::divide(size + u64::from(unit / 2), unit),
        }
    }

    fn turned_towards(self, near: Q16, turn: Q16) -> Q16 {
        let turn = turn.to_bits().unsigned_abs();
        let apart = near.to_bits().abs_diff(self.to_bits()).checked_rem(turn).unwrap_or(0);
        // How far `near` is ahead, from 0 up to a turn.
        let ahead = if near < self && apart != 0 { turn - apart } else { apart };
        let behind = turn - ahead;
        near.saturating_add(Q16::from_bits(if ahead < behind { -(ahead as i32) } else { behind as i32 }))
    }
}

#[cfg(test)]
mod tests {
    use crate::math::{Q16, Scalar};

    fn check<S: Scalar>() {
        let number = |value| S::from_f64(value).unwrap();
        for (value, whole) in [(0.5, 1.0), (-0.5, 0.0), (-0.75, -1.0), (2.499, 2.0), (7.0, 7.0)] {
            assert_eq!(number(value).rounded().to_word(), number(whole).to_word(), "{value}");
        }
        for (from, near, turned) in [(350.0, 10.0, -10.0), (10.0, 350.0, 370.0), (0.0, 180.0, 360.0), (725.0, 0.0, 5.0)]
        {
            assert_eq!(number(from).turned_towards(number(near), number(360.0)), number(turned), "{from}");
        }
    }

    #[test]
    fn both_scalars_round_and_turn_alike() {
        check::<f32>();
        check::<Q16>();
    }
}
