//! Colours as displays take them.

use super::elementary::float::{at_least, at_most};
use super::{Scalar, ScalarKind};

/// Red, green and blue from 0 to 1 as bytes, clamped and rounded to nearest.
///
/// ```
/// assert_eq!(tweenlet::math::rgb888([1.1, 0.5, -0.1]), [255, 128, 0]);
/// ```
#[inline]
pub fn rgb888<S: Scalar>(rgb: [S; 3]) -> [u8; 3] {
    rgb.map(|component| level(component, 255))
}

/// Red, green and blue from 0 to 1 in 5, 6 and 5 bits with red at the top, clamped and rounded to nearest.
///
/// ```
/// assert_eq!(tweenlet::math::rgb565([1.0, 0.0, 1.0]), 0xf81f);
/// ```
#[inline]
pub fn rgb565<S: Scalar>([red, green, blue]: [S; 3]) -> u16 {
    u16::from(level(red, 31)) << 11 | u16::from(level(green, 63)) << 5 | u16::from(level(blue, 31))
}

/// The nearest of the levels from 0 to `top`. NaN is 0.
#[inline]
fn level<S: Scalar>(component: S, top: u8) -> u8 {
    let word = component.to_word();
    match S::KIND {
        ScalarKind::F32 => (at_most(at_least(f32::from_bits(word), 0.0), 1.0) * f32::from(top) + 0.5) as u8,
        ScalarKind::Q16 => (((word as i32).clamp(0, 1 << 16) * i32::from(top) + (1 << 15)) >> 16) as u8,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Q16;

    fn check<S: Scalar>() {
        for step in -1000..=66_536 {
            let exact = f64::from(step) / 65536.0;
            let nearest = |top: f64| (exact.clamp(0.0, 1.0) * top).round() as u16;
            let component = S::from_f64(exact).unwrap();
            assert_eq!(rgb888([component, S::ZERO, S::ONE]), [nearest(255.0) as u8, 0, 255], "{exact}");
            assert_eq!(rgb565([component, S::ZERO, S::ONE]), nearest(31.0) << 11 | 31, "{exact}");
            assert_eq!(rgb565([S::ZERO, component, component]), nearest(63.0) << 5 | nearest(31.0), "{exact}");
        }
    }

    #[test]
    fn components_round_to_the_nearest_level() {
        check::<f32>();
        check::<Q16>();
    }

    #[test]
    fn overshoot_never_wraps() {
        assert_eq!(rgb888([Q16::MAX, Q16::MIN, Q16::from_num(1.05)]), [255, 0, 255]);
        assert_eq!(rgb888([f32::INFINITY, f32::NAN, -1e30]), [255, 0, 0]);
    }
}
