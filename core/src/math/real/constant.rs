//! Working numbers for `const fn`, which cannot call a trait's methods.

use core::marker::PhantomData;

use super::scaled::{Scaled, VALUE_BITS};
use crate::math::elementary::float;
use crate::math::scalar::F32_MAX;
use crate::math::{Scalar, ScalarKind};

/// A scalar's [`Real`](super::Real), as it is packed. Its arithmetic gives the same bits.
#[derive(Clone, Copy)]
pub struct Constant<S>(pub u32, PhantomData<S>);

/// Gives one of two results, with the named constants as `f32` or as [`Scaled`].
macro_rules! by_scalar {
    ($($name:ident = $constant:expr),* => $float:expr, $scaled:expr) => {
        match S::KIND {
            ScalarKind::F32 => {
                $(let $name = f32::from_bits($constant.0);)*
                $float
            }
            ScalarKind::Q16 => {
                $(let $name = Scaled($constant.0 as i32);)*
                $scaled
            }
        }
    };
}

/// The same for a result that is a constant.
macro_rules! constant {
    ($($name:ident = $constant:expr),* => $float:expr, $scaled:expr) => {
        Self(by_scalar!($($name = $constant),* => f32::to_bits($float), $scaled.0 as u32), PhantomData)
    };
}

impl<S: Scalar> Constant<S> {
    #[inline(always)]
    pub const fn of(value: S) -> Self {
        let word: u32 = bytemuck::must_cast(value);
        constant!(=> f32::from_bits(word), Scaled::from_fixed(word as i32, VALUE_BITS))
    }

    #[inline(always)]
    pub const fn from_word(word: u32) -> Self {
        Self(word, PhantomData)
    }

    #[inline(always)]
    pub const fn literal(number: f32) -> Self {
        constant!(=> number, Scaled::literal(number))
    }

    /// A count below 2³¹.
    #[inline(always)]
    pub const fn count(count: u32) -> Self {
        constant!(=> count as i32 as f32, Scaled::new(count, 0))
    }

    #[inline(always)]
    pub const fn plus(self, other: Self) -> Self {
        constant!(a = self, b = other => a + b, a.sum(b))
    }

    #[inline(always)]
    pub const fn negated(self) -> Self {
        constant!(a = self => -a, Scaled(a.0.wrapping_neg()))
    }

    #[inline(always)]
    pub const fn times(self, other: Self) -> Self {
        constant!(a = self, b = other => a * b, a.product(b))
    }

    #[inline(always)]
    pub const fn over(self, other: Self) -> Self {
        constant!(a = self, b = other => a / b, a.quotient(b))
    }

    #[inline(always)]
    pub const fn sqrt(self) -> Self {
        constant!(a = self => float::sqrt(a), a.root())
    }

    /// NaN is below nothing.
    #[inline(always)]
    pub const fn is_below(self, other: Self) -> bool {
        by_scalar!(a = self, b = other => a < b, a.0 < b.0)
    }

    /// Whether a scalar that has been [widened](Self::of) is above 0, and in range.
    #[inline(always)]
    pub const fn is_positive(self) -> bool {
        by_scalar!(a = self => 1.0 / F32_MAX <= a && a <= F32_MAX, a.0 > 0)
    }

    /// NaN is within nothing.
    #[inline(always)]
    pub const fn is_within(self, least: f32, most: f32) -> bool {
        let (least, most) = (Self::literal(least), Self::literal(most));
        by_scalar!(a = least, b = self, c = most => a <= b && b <= c, a.0 <= b.0 && b.0 <= c.0)
    }
}
