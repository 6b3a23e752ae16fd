//! The finer fixed point that Q16.16 curves are worked out in.

use core::ops::{Add, Mul, Neg, Sub};

use super::Q16;

/// Q2.30: from -2 to just under 2. Arithmetic wraps, so that a lane holding garbage cannot panic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Q30(pub(crate) i32);

impl Q30 {
    pub(crate) const ZERO: Self = Self(0);
    pub(crate) const ONE: Self = Self(1 << 30);

    /// For constants only: call it where the compiler does the arithmetic.
    pub(crate) const fn constant(value: f64) -> Self {
        Self((value * Self::ONE.0 as f64 + 0.5f64.copysign(value)) as i32)
    }

    /// Three 32-bit multiplies. The product is up to 6 last places low, and exact if either factor is 0 or 1.
    ///
    /// `*` is the same, but a call on bare metal.
    #[inline(always)]
    pub(crate) fn times(self, other: Self) -> Self {
        let (a_high, a_low, b_high, b_low) = (self.0 >> 16, self.0 & 0xffff, other.0 >> 16, other.0 & 0xffff);
        Self((((a_high * b_low) >> 14) + ((a_low * b_high) >> 14)).wrapping_add((a_high * b_high) << 2))
    }

    /// The nearest Q16.16 value.
    #[inline(always)]
    pub(crate) fn round(self) -> Q16 {
        Q16::from_bits(((self.0 >> 13) + 1) >> 1)
    }
}

impl Add for Q30 {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Q30 {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Neg for Q30 {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

impl Mul for Q30 {
    type Output = Self;

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn mul(self, other: Self) -> Self {
        self.times(other)
    }
}
