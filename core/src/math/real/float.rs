//! `f32` is its own working number.

use core::f64::consts::{LN_2, TAU};

use super::{ARCTANGENT, Real, SECANT, Widen};
use crate::math::Ticks;
use crate::math::dynamics::confine;
use crate::math::elementary::float;
use crate::math::q30::Q30;
use crate::math::scalar::{F32_MAX, flush};

const TICKS_PER_STEP: f32 = Ticks::STEP.get() as f32;

impl Widen for f32 {
    type Real = f32;

    #[inline(always)]
    fn widen(self) -> f32 {
        self
    }

    #[inline(always)]
    fn narrow(real: f32) -> f32 {
        confine(real)
    }

    #[inline(always)]
    fn offset_from(self, origin: f32) -> f32 {
        flush(self - origin)
    }

    #[inline(always)]
    fn offset_by(self, offset: f32) -> f32 {
        confine(self + offset)
    }

    #[inline(always)]
    fn widen_velocity(velocity: f32) -> f32 {
        velocity * (1.0 / TICKS_PER_STEP)
    }

    #[inline(always)]
    fn narrow_velocity(per_tick: f32) -> f32 {
        confine(per_tick * TICKS_PER_STEP)
    }

    #[inline(always)]
    fn hidden_offset(self) -> f32 {
        float::at_least(self.abs() * (f32::EPSILON / 4.0), 1.0 / F32_MAX)
    }
}

impl Real for f32 {
    type Fraction = f32;

    const ZERO: f32 = 0.0;
    const ONE: f32 = 1.0;
    const WHOLE: f32 = 1.0;
    const QUARTER: f32 = 0.25;
    const LN_2_OVER_TAU: f32 = (LN_2 / TAU) as f32;

    #[inline(always)]
    fn pack(self) -> u32 {
        self.to_bits()
    }

    #[inline(always)]
    fn unpack(word: u32) -> f32 {
        f32::from_bits(word)
    }

    #[inline(always)]
    fn to_fraction(self) -> f32 {
        self
    }

    #[inline(always)]
    fn from_fraction(fraction: f32) -> f32 {
        fraction
    }

    #[inline]
    fn to_q30(self) -> Q30 {
        Q30((self * Q30::ONE.0 as f32) as i32)
    }

    #[inline]
    fn from_q30(fraction: Q30) -> f32 {
        fraction.0 as f32 / Q30::ONE.0 as f32
    }

    #[inline(always)]
    fn pack_fraction(self) -> u32 {
        self.to_bits()
    }

    #[inline(always)]
    fn fraction_abs(fraction: f32) -> f32 {
        fraction.abs()
    }

    #[inline(always)]
    fn times(self, fraction: f32) -> f32 {
        self * fraction
    }

    #[inline(always)]
    fn from_count(count: u32) -> f32 {
        // SSE2 only converts signed integers.
        count as i32 as f32
    }

    #[inline]
    fn to_count(self) -> u32 {
        (self as i32).max(0) as u32
    }

    #[inline(always)]
    fn abs(self) -> f32 {
        f32::abs(self)
    }

    #[inline]
    fn sqrt(self) -> f32 {
        float::sqrt(self)
    }

    #[inline]
    fn hypot(self, other: f32) -> f32 {
        let (x, y) = (flush(self), flush(other));
        float::sqrt(x * x + y * y)
    }

    #[inline]
    fn halvings_to(self, lesser: f32) -> f32 {
        // The bits of a float are its logarithm, with straight lines between the powers of two.
        (self / lesser).to_bits() as i32 as f32 / (1 << 23) as f32 - (127.0 - super::LOG2_SAG)
    }

    #[inline]
    fn sin_cos(self) -> (f32, f32) {
        (float::sin(self), float::cos(self))
    }

    #[inline]
    fn secant_and_angle(self) -> (f32, f32) {
        // Terms are paired up, so that few steps wait on others.
        let (x, x2) = (flush(self), flush(self * self));
        let (x4, s, a) = (x2 * x2, SECANT.float, ARCTANGENT.float);
        let secant = (s[0] + s[1] * x2) + x4 * ((s[2] + s[3] * x2) + x4 * (s[4] + s[5] * x2));
        let turns = (a[0] + a[1] * x2) + x4 * ((a[2] + a[3] * x2) + x4 * ((a[4] + a[5] * x2) + a[6] * x4));
        (secant, x * turns)
    }
}
