//! Scalars, time and curves: pure functions, useful on their own.

mod scalar;
mod time;
pub(crate) mod wide;

pub use scalar::{Q16, RangeError, Scalar, ScalarKind};
pub use time::Ticks;
