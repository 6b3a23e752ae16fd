//! The named curves.

use tweenlet::math::Curve;

use crate::status::Outcome;
use crate::status::twl_status::*;

/// A named easing curve.
#[expect(dead_code, reason = "the numbers are the core's codes, so only C names them")]
#[repr(u32)]
pub enum twl_curve {
    TWL_LINEAR = 0,
    TWL_IN_QUAD = 1,
    TWL_OUT_QUAD = 2,
    TWL_IN_OUT_QUAD = 3,
    TWL_IN_CUBIC = 4,
    TWL_OUT_CUBIC = 5,
    TWL_IN_OUT_CUBIC = 6,
    TWL_IN_QUART = 7,
    TWL_OUT_QUART = 8,
    TWL_IN_OUT_QUART = 9,
    TWL_IN_QUINT = 10,
    TWL_OUT_QUINT = 11,
    TWL_IN_OUT_QUINT = 12,
    TWL_IN_SINE = 13,
    TWL_OUT_SINE = 14,
    TWL_IN_OUT_SINE = 15,
    TWL_IN_EXPO = 16,
    TWL_OUT_EXPO = 17,
    TWL_IN_OUT_EXPO = 18,
    TWL_IN_CIRC = 19,
    TWL_OUT_CIRC = 20,
    TWL_IN_OUT_CIRC = 21,
    TWL_IN_BACK = 22,
    TWL_OUT_BACK = 23,
    TWL_IN_OUT_BACK = 24,
    TWL_IN_ELASTIC = 25,
    TWL_OUT_ELASTIC = 26,
    TWL_IN_OUT_ELASTIC = 27,
    TWL_IN_BOUNCE = 28,
    TWL_OUT_BOUNCE = 29,
    TWL_IN_OUT_BOUNCE = 30,
}

const LAST: u8 = twl_curve::TWL_IN_OUT_BOUNCE as u8;
const _: () = assert!(Curve::from_code(LAST + 1).is_none(), "a curve is missing above");

pub fn curve_of(code: u32) -> Outcome<Curve> {
    u8::try_from(code).ok().and_then(Curve::from_code).ok_or(TWL_UNKNOWN_ENUM)
}
