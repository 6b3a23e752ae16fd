//! Colours as displays and LEDs take them.

use super::{Real, Scalar, pwm};

/// Red, green and blue from 0 to 1 as bytes, clamped and rounded to nearest.
///
/// ```
/// assert_eq!(tweenlet::math::rgb888([1.1, 0.5, -0.1]), [255, 128, 0]);
/// ```
#[inline]
pub fn rgb888<S: Scalar>(rgb: [S; 3]) -> [u8; 3] {
    rgb.map(|component| pwm(component, 255) as u8)
}

/// Red, green and blue from 0 to 1, for a colour that is written as 0xRRGGBB. The top byte is ignored.
///
/// ```
/// assert_eq!(tweenlet::math::unpack_color::<f32>(0xff3300), [1.0, 0.2, 0.0]);
/// ```
pub fn unpack_color<S: Scalar>(packed: u32) -> [S; 3] {
    let [_, rgb @ ..] = packed.to_be_bytes();
    rgb.map(from_byte)
}

pub(super) fn from_byte<S: Scalar>(byte: u8) -> S {
    S::narrow(S::Real::from_count(byte.into()) / S::Real::from(255.0))
}

/// Red, green and blue from 0 to 1 in 5, 6 and 5 bits with red at the top, clamped and rounded to nearest.
///
/// ```
/// assert_eq!(tweenlet::math::rgb565([1.0, 0.0, 1.0]), 0xf81f);
/// ```
#[inline]
pub fn rgb565<S: Scalar>([red, green, blue]: [S; 3]) -> u16 {
    pwm(red, 31) << 11 | pwm(green, 63) << 5 | pwm(blue, 31)
}

/// The share of an LED's full light that looks `lightness` bright, by CIE 1976. Both are clamped to 0..=1.
///
/// Unlike a gamma, it is a straight line at the dark end, so a fade leaves black at once and evenly.
///
/// ```
/// use tweenlet::math::{luminance, pwm};
///
/// assert_eq!([0.01, 0.5, 1.0].map(|lightness| pwm(luminance(lightness), 4095)), [5, 754, 4095]);
/// ```
pub fn luminance<S: Scalar>(lightness: S) -> S {
    let lightness = unit(lightness);
    let root = (lightness + S::Real::from(0.16)) / S::Real::from(1.16);
    let is_dark = lightness < S::Real::from(0.08);
    S::narrow(if is_dark { lightness * const { 2700.0 / 24389.0 } } else { root * root * root }).within_unit()
}

/// Red, green and blue from a hue in turns, and a saturation and a value that are clamped to 0..=1.
///
/// Hue 0 is red, ⅓ green and ⅔ blue, and it goes round again past 1 or below 0.
///
/// ```
/// use tweenlet::math::{hsv, rgb888};
///
/// assert_eq!(rgb888(hsv([1.5, 1.0, 0.5])), [0, 128, 128]);
/// ```
pub fn hsv<S: Scalar>([hue, saturation, value]: [S; 3]) -> [S; 3] {
    let (real, hue) = (S::Real::from, hue.admit().unwrap_or(S::ZERO));
    let (sixths, saturation, value) = (hue.minus(hue.rounded()).widen() * 6.0, unit(saturation), unit(value));
    [real(0.0), real(2.0), real(-2.0)].map(|primary| {
        let distance = (sixths - primary).abs();
        let lack =
            (distance.at_most(real(6.0) - distance) - S::Real::ONE).at_least(S::Real::ZERO).at_most(S::Real::ONE);
        S::narrow(value - value * saturation * lack)
    })
}

/// What no channel could hold is 0, or 1 if it is too large.
fn unit<S: Scalar>(value: S) -> S::Real {
    value.within_unit().admit().unwrap_or(S::ZERO).widen()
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

    fn check_luminance<S: Scalar>() {
        let mut before = S::ZERO;
        for lightness in (-10..=65_546).map(|step| f64::from(step) / 65536.0) {
            let found = luminance(S::from_f64(lightness).unwrap());
            // The standard's own direction, from the light to how it looks.
            let looks = |y: f64| if y > 216.0 / 24389.0 { 1.16 * y.cbrt() - 0.16 } else { 243.89 / 27.0 * y };
            assert!((looks(found.to_f64()) - lightness.clamp(0.0, 1.0)).abs() < 8e-5 && found >= before, "{lightness}");
            before = found;
        }
        assert!(before == S::ONE && luminance(S::ZERO) == S::ZERO);
    }

    #[test]
    fn luminance_undoes_lightness_and_never_falls() {
        check_luminance::<f32>();
        check_luminance::<Q16>();
    }

    #[test]
    fn every_byte_unpacks_to_the_nearest_share() {
        for byte in 0..=255 {
            let exact = f64::from(byte) / 255.0;
            assert_eq!(unpack_color::<f32>(byte << 8), [0.0, exact as f32, 0.0]);
            assert_eq!(unpack_color::<Q16>(byte)[2], Q16::from_num(exact));
        }
    }

    #[test]
    fn overshoot_never_wraps() {
        assert_eq!(rgb888([Q16::MAX, Q16::MIN, Q16::from_num(1.05)]), [255, 0, 255]);
        assert_eq!(rgb888([f32::INFINITY, f32::NAN, -1e30]), [255, 0, 0]);
    }
}
