//! Scalars, time and curves: pure functions, useful on their own.

mod arithmetic;
mod color;
mod dynamics;
mod easing;
pub(crate) mod elementary;
mod factor;
pub(crate) mod flight;
mod interpolate;
pub(crate) mod path;
pub(crate) mod q30;
mod random;
mod real;
pub(crate) mod rotation;
mod scalar;
mod time;
mod time_curve;
mod transform;
pub(crate) mod wide;

pub(crate) use arithmetic::Arithmetic;
pub use color::{rgb565, rgb888};
pub(crate) use dynamics::{Body, Dynamics, slope_at};
pub(crate) use easing::Ease;
pub use easing::{CubicBezier, Curve, Easing, EasingBuf, EasingError, Jump, Steps, Stop, Stops};
pub use factor::{Factor, Smoothing};
pub(crate) use flight::Fly;
pub use flight::{Bounce, FlightError, Fling, Spring};
pub(crate) use interpolate::Interpolate;
pub(crate) use random::{pick, random};
pub(crate) use rotation::Rotate;
pub use scalar::{Q16, RangeError, Scalar, ScalarKind};
pub use time::Ticks;
pub(crate) use transform::Plane;
pub use transform::{Rect, Transform};
