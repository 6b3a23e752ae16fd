//! Scalars, time and curves: pure functions, useful on their own.

mod easing;
pub(crate) mod elementary;
mod interpolate;
pub(crate) mod q30;
pub(crate) mod rotation;
mod scalar;
mod time;
mod time_curve;
pub(crate) mod wide;

pub(crate) use easing::Ease;
pub use easing::{CubicBezier, Curve, Easing, EasingBuf, EasingError, Jump, Steps, Stop, Stops};
pub(crate) use interpolate::Interpolate;
pub(crate) use rotation::Rotate;
pub use scalar::{Q16, RangeError, Scalar, ScalarKind};
pub use time::Ticks;
