//! Why an easing was refused.

use core::fmt;

use super::parse::MAX_STOPS;
use crate::math::RangeError;

/// Why an easing, or its text, was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum EasingError {
    /// No easing has this name.
    #[non_exhaustive]
    UnknownName {
        /// The known names most like it, if any are near.
        near: [Option<&'static str>; 3],
    },
    /// The text is malformed.
    #[non_exhaustive]
    Syntax {
        /// What should have been there.
        expected: &'static str,
    },
    /// A number is outside the scalar's range.
    Range(RangeError),
    /// A Bézier's `x1` or `x2` is not from 0 to 1.
    BezierHandle,
    /// A count of steps is not a whole number from 1 to 65535, or is 1 with [`Jump::None`](super::Jump::None).
    StepCount,
    /// There are fewer than two stops.
    TooFewStops,
    /// The text has more than 16,384 stops.
    TooManyStops,
    /// A stop's input is less than the one before.
    StopOrder,
    /// Stored stops are cut short, or hold a number in a form that is never written.
    StopBytes,
    /// The text has more stops than there is room for.
    #[non_exhaustive]
    NoRoom {
        /// How many it has.
        needed: usize,
    },
}

impl From<RangeError> for EasingError {
    fn from(error: RangeError) -> Self {
        Self::Range(error)
    }
}

impl fmt::Display for EasingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownName { near } => {
                f.write_str("unknown easing; ")?;
                match near {
                    [Some(a), Some(b), Some(c)] => write!(f, "did you mean {a}, {b} or {c}?"),
                    [Some(a), Some(b), None] => write!(f, "did you mean {a} or {b}?"),
                    [Some(a), ..] => write!(f, "did you mean {a}?"),
                    [None, ..] => f.write_str("use a name such as out_cubic, or cubic-bezier(), steps() or linear()"),
                }
            }
            Self::Syntax { expected } => write!(f, "malformed easing: expected {expected}"),
            Self::Range(error) => error.fmt(f),
            Self::BezierHandle => f.write_str("cubic-bezier() needs x1 and x2 from 0 to 1"),
            Self::StepCount => f.write_str("steps() needs a whole count from 1 to 65535, and 2 or more with jump-none"),
            Self::TooFewStops => f.write_str("linear() needs at least two stops"),
            Self::TooManyStops => write!(f, "linear() takes at most {MAX_STOPS} stops"),
            Self::NoRoom { needed } => write!(f, "linear() needs room for {needed} stops"),
            Self::StopOrder => f.write_str("the inputs of stops must not decrease"),
            Self::StopBytes => f.write_str("stored stops are damaged"),
        }
    }
}

impl core::error::Error for EasingError {}
