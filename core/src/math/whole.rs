//! Values as the whole numbers that registers take. Each rounds to nearest, halves going up, and saturates.

use super::elementary::float::{at_least, at_most};
use super::{Scalar, ScalarKind};

/// A value from 0 to 255.
///
/// ```
/// assert_eq!([-3.0, 127.5, 271.0].map(tweenlet::math::to_u8), [0, 128, 255]);
/// ```
#[inline]
pub fn to_u8<S: Scalar>(value: S) -> u8 {
    nearest(value).clamp(0, u8::MAX.into()) as u8
}

/// A value from 0 to 65,535. Q16.16 reaches only half of that, so use [`pwm`] for the whole range.
#[inline]
pub fn to_u16<S: Scalar>(value: S) -> u16 {
    nearest(value).clamp(0, u16::MAX.into()) as u16
}

/// A value from -32,768 to 32,767.
#[inline]
pub fn to_i16<S: Scalar>(value: S) -> i16 {
    nearest(value).clamp(i16::MIN.into(), i16::MAX.into()) as i16
}

/// A share from 0 to 1 as a count from 0 to `top`.
///
/// ```
/// assert_eq!([0.25, 1.1].map(|duty| tweenlet::math::pwm(duty, 1000)), [250, 1000]);
/// ```
#[inline]
pub fn pwm<S: Scalar>(share: S, top: u16) -> u16 {
    let word = share.to_word();
    match S::KIND {
        ScalarKind::F32 => (at_most(at_least(f32::from_bits(word), 0.0), 1.0) * f32::from(top) + 0.5) as u16,
        ScalarKind::Q16 => (((word as i32).clamp(0, 1 << 16) as u32 * u32::from(top) + (1 << 15)) >> 16) as u16,
    }
}

/// NaN is 0.
#[inline]
fn nearest<S: Scalar>(value: S) -> i32 {
    match S::KIND {
        ScalarKind::F32 => f32::from_bits(value.rounded().to_word()) as i32,
        ScalarKind::Q16 => ((value.to_word() as i32 >> 15) + 1) >> 1,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Q16;

    fn check<S: Scalar>() {
        for exact in (-131_072..131_072).map(|quarters| f64::from(quarters) / 4.0) {
            let (value, nearest) = (S::from_f64(exact).unwrap(), (exact + 0.5).floor());
            assert_eq!((to_u8(value), to_u16(value), to_i16(value)), (nearest as u8, nearest as u16, nearest as i16));
        }
        for share in (-100..=4200).map(|count| f64::from(count) / 4096.0) {
            for top in [0, 1, 999, 4095, u16::MAX] {
                let exact = share.clamp(0.0, 1.0) * f64::from(top);
                assert!((f64::from(pwm(S::from_f64(share).unwrap(), top)) - exact).abs() < 0.505, "{share} of {top}");
            }
        }
    }

    #[test]
    fn values_round_and_saturate() {
        check::<f32>();
        check::<Q16>();
        assert_eq!([1e9, 40_000.4, f32::NAN].map(to_u16), [u16::MAX, 40_000, 0]);
    }
}
