//! The two number types that everything is computed in.

use core::fmt;

use super::{Arithmetic, Articulate, Dynamics, Ease, Fly, Interpolate, Plane, Rotate};

/// Q16.16 fixed point: -32768 to just under 32768, in steps of 1/65536.
pub type Q16 = fixed::types::I16F16;

/// A number that Tweenlet animates: [`f32`] or [`Q16`].
///
/// An `f32` value is zero or has a magnitude from 2⁻⁴⁰ to 2⁴⁰ (about 10⁻¹² to 10¹²). Smaller ones become zero and
/// larger ones are refused, so no result depends on subnormals or overflows.
pub trait Scalar:
    Copy
    + PartialOrd
    + fmt::Debug
    + fmt::Display
    + Send
    + Sync
    + Number
    + Interpolate
    + Ease
    + Rotate
    + Arithmetic
    + Dynamics
    + Fly
    + Plane
    + Articulate
{
    /// Which scalar this is.
    const KIND: ScalarKind;
    /// Zero.
    const ZERO: Self;
    /// One.
    const ONE: Self;

    /// The nearest value to `value`.
    ///
    /// # Errors
    /// If `value` is NaN or outside the scalar's range.
    fn from_f64(value: f64) -> Result<Self, RangeError>;

    /// The exact value.
    fn to_f64(self) -> f64;
}

/// Names a [`Scalar`] at run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum ScalarKind {
    /// [`f32`].
    F32,
    /// [`Q16`].
    Q16,
}

impl fmt::Display for ScalarKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::F32 => "f32",
            Self::Q16 => "q16",
        })
    }
}

/// A number was NaN, or more than the scalar can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct RangeError(pub(super) ScalarKind);

impl fmt::Display for RangeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.0 {
            ScalarKind::F32 => "f32 values must be finite and within ±2^40 (about 1.1e12)",
            ScalarKind::Q16 => "q16 values must be from -32768 to 32767.99998",
        })
    }
}

impl core::error::Error for RangeError {}

/// What the engine needs of a scalar. It cannot be named outside the crate, which seals [`Scalar`].
pub trait Number: bytemuck::Pod {
    /// The bits, as state and banks hold them.
    #[inline(always)]
    fn to_word(self) -> u32 {
        bytemuck::cast(self)
    }

    /// The inverse of [`to_word`](Self::to_word).
    #[inline(always)]
    fn from_word(word: u32) -> Self {
        bytemuck::cast(word)
    }

    /// The value as the engine would hold it, unless it is NaN or out of range.
    fn admit(self) -> Result<Self, RangeError>;

    /// The value of a discrete channel that holds `index`.
    fn from_index(index: u16) -> Self;

    /// The index that a discrete channel holds, if the value is one.
    fn to_index(self) -> Option<u16>;
}

/// The largest `f32` magnitude that the engine holds.
pub(crate) const F32_MAX: f32 = (1u64 << 40) as f32;

/// Makes a tiny `f32` zero, long before flush-to-zero modes could disagree about it. Also turns -0 into 0.
#[inline(always)]
pub(crate) fn flush(value: f32) -> f32 {
    if value.abs() < 1.0 / F32_MAX { 0.0 } else { value }
}

impl Scalar for f32 {
    const KIND: ScalarKind = ScalarKind::F32;
    const ZERO: Self = 0.0;
    const ONE: Self = 1.0;

    fn from_f64(value: f64) -> Result<Self, RangeError> {
        (value as f32).admit()
    }

    fn to_f64(self) -> f64 {
        self.into()
    }
}

impl Number for f32 {
    #[inline]
    fn admit(self) -> Result<Self, RangeError> {
        if self.abs() <= F32_MAX { Ok(flush(self)) } else { Err(RangeError(ScalarKind::F32)) }
    }

    #[inline]
    fn from_index(index: u16) -> Self {
        index.into()
    }

    #[inline]
    fn to_index(self) -> Option<u16> {
        let index = self as u16;
        (f32::from(index) == self).then_some(index)
    }
}

impl Scalar for Q16 {
    const KIND: ScalarKind = ScalarKind::Q16;
    const ZERO: Self = Q16::ZERO;
    const ONE: Self = Q16::ONE;

    fn from_f64(value: f64) -> Result<Self, RangeError> {
        Q16::checked_from_num(value).ok_or(RangeError(ScalarKind::Q16))
    }

    fn to_f64(self) -> f64 {
        self.to_num()
    }
}

impl Number for Q16 {
    #[inline]
    fn admit(self) -> Result<Self, RangeError> {
        Ok(self)
    }

    #[inline]
    fn from_index(index: u16) -> Self {
        Q16::saturating_from_num(index)
    }

    #[inline]
    fn to_index(self) -> Option<u16> {
        let bits = self.to_bits();
        (bits >= 0 && bits as u16 == 0).then_some((bits >> 16) as u16)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_scalar_cannot_hold_is_refused() {
        for value in [f64::NAN, f64::INFINITY, 32768.0, 32767.999999, -32768.1] {
            assert!(Q16::from_f64(value).is_err(), "{value}");
        }
        for value in [f64::NAN, f64::NEG_INFINITY, 1.2e12, 1e300] {
            assert!(f32::from_f64(value).is_err(), "{value}");
        }
        assert_eq!(Q16::from_f64(-32768.0), Ok(Q16::MIN));
    }

    #[test]
    fn tiny_floats_and_negative_zero_become_zero() {
        for value in [1e-13, -1e-40, -0.0] {
            assert_eq!(f32::from_f64(value).map(f32::to_bits), Ok(0));
        }
    }

    #[test]
    fn only_whole_values_are_indices() {
        assert_eq!(Q16::from_index(32767).to_index(), Some(32767));
        assert_eq!(f32::from_index(7).to_index(), Some(7));
        assert_eq!([-1.0, 0.5, 1e6].map(f32::to_index), [None; 3]);
        assert_eq!([-1.0, 0.5].map(|v| Q16::from_num(v).to_index()), [None; 2]);
    }
}
