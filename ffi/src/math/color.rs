//! Colours and whole numbers, as displays, LEDs and registers take them.

use tweenlet::math::{hsv, luminance, parse_color, pwm, rgb565, rgb888, to_i16, to_u8, to_u16, unpack_color};

/// A colour's components, from 0 to 1.
#[repr(C)]
pub struct twl_rgb<S> {
    red: S,
    green: S,
    blue: S,
}

/// The same with an opacity.
#[repr(C)]
pub struct twl_rgba<S> {
    red: S,
    green: S,
    blue: S,
    alpha: S,
}

export!(
    /// The colour of a CSS name such as "lime", or of "#rgb", "#rgba", "#rrggbb" or "#rrggbbaa".
    fn twl_parse_color<S>(text: &str, color: Out<twl_rgba<S>>) -> Outcome {
        let [red, green, blue, alpha] = parse_color(text)?;
        color.put(twl_rgba { red, green, blue, alpha })
    }

    /// The colour that is written as 0xRRGGBB. The top byte is ignored.
    fn twl_unpack_color<S>(packed: u32) -> twl_rgb<S> {
        let [red, green, blue] = unpack_color(packed);
        twl_rgb { red, green, blue }
    }

    /// Components from 0 to 1 in 5, 6 and 5 bits with red at the top, clamped and rounded to nearest.
    fn twl_rgb565<S>(red: S, green: S, blue: S) -> u16 {
        rgb565([red, green, blue])
    }

    /// Components from 0 to 1 as 0xRRGGBB, clamped and rounded to nearest.
    fn twl_rgb888<S>(red: S, green: S, blue: S) -> u32 {
        let [red, green, blue] = rgb888([red, green, blue]);
        u32::from_be_bytes([0, red, green, blue])
    }

    /// The colour of a hue in turns, and a saturation and a value that are clamped to 0..1. Hue 0 is red, 1/3 green and
    /// 2/3 blue, and it goes round again past 1 or below 0.
    fn twl_hsv<S>(hue: S, saturation: S, value: S) -> twl_rgb<S> {
        let [red, green, blue] = hsv([hue, saturation, value]);
        twl_rgb { red, green, blue }
    }

    /// The share of an LED's full light that looks `lightness` bright, by CIE 1976. Both are clamped to 0..1.
    fn twl_luminance<S>(lightness: S) -> S {
        luminance(lightness)
    }

    /// A share from 0 to 1 as the nearest count from 0 to `top`.
    fn twl_pwm<S>(share: S, top: u16) -> u16 {
        pwm(share, top)
    }

    /// The nearest whole number from 0 to 255, halves going up.
    fn twl_to_u8<S>(value: S) -> u8 {
        to_u8(value)
    }

    /// The nearest whole number from 0 to 65535, halves going up.
    fn twl_to_u16<S>(value: S) -> u16 {
        to_u16(value)
    }

    /// The nearest whole number from -32768 to 32767, halves going up.
    fn twl_to_i16<S>(value: S) -> i16 {
        to_i16(value)
    }
);
