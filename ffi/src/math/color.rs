//! Colours as displays take them.

use tweenlet::math::{rgb565, rgb888};

export!(
    /// Components from 0 to 1 in 5, 6 and 5 bits with red at the top, clamped and rounded to nearest.
    fn twl_rgb565<S>(red: S, green: S, blue: S) -> u16 {
        rgb565([red, green, blue])
    }

    /// Components from 0 to 1 as 0xRRGGBB, clamped and rounded to nearest.
    fn twl_rgb888<S>(red: S, green: S, blue: S) -> u32 {
        let [red, green, blue] = rgb888([red, green, blue]);
        u32::from_be_bytes([0, red, green, blue])
    }
);
