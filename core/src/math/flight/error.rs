//! Why a spring, a fling, a bounce or a move was refused.

use core::fmt;

/// Why a [`Spring`](super::Spring), a [`Fling`](super::Fling), a [`Bounce`](super::Bounce) or a [`Move`](super::Move) was
/// refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum FlightError {
    /// A stiffness is not a positive number.
    Stiffness,
    /// A damping is not a positive number.
    Damping,
    /// A mass is not a positive number.
    Mass,
    /// √(stiffness / mass) is not from 0.01 to 10,000 radians a second.
    Frequency,
    /// The damping is not from 0.002 to 1000 times the critical one.
    DampingRatio,
    /// A spring's duration is not from 1 ms to 10 minutes.
    Duration,
    /// A spring's bounce is not from -0.998 to 0.998.
    Bounce,
    /// A spring would take hours to rest: its motion decays by less than 0.1% a second.
    TooSlow,
    /// A friction is not from 0.001 to 10,000 a second.
    Friction,
    /// A gravity is not a number from 1/65536 up.
    Gravity,
    /// A restitution is not from 0 to just under 1.
    Restitution,
    /// A move's speed is not a number from 1/65536 up.
    Speed,
    /// A move's acceleration is not a number from 1/65536 up.
    Acceleration,
    /// A move's jerk would not reach its acceleration within ten minutes.
    Jerk,
}

/// A [`Constant`](crate::math::real::Constant) that is within two literals, or else above 0 and in the scalar's range.
/// Otherwise it returns the error, as `?` cannot in a `const fn`.
macro_rules! within {
    ($error:ident, $number:expr) => {
        match $number {
            number if number.is_positive() => number,
            _ => return Err(FlightError::$error),
        }
    };
    ($error:ident, $number:expr, $least:expr, $most:expr) => {
        match $number {
            number if number.is_within(const { $least }, const { $most }) => number,
            _ => return Err(FlightError::$error),
        }
    };
}

pub(super) use within;

impl fmt::Display for FlightError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Stiffness => "a spring's stiffness must be above 0 and in the scalar's range",
            Self::Damping => "a spring's damping must be above 0, or it never rests, and in the scalar's range",
            Self::Mass => "a spring's mass must be above 0 and in the scalar's range",
            Self::Frequency => "a spring's sqrt(stiffness / mass) must be from 0.01 to 10000",
            Self::DampingRatio => "a spring's damping must be from 0.002 to 1000 times 2 * sqrt(stiffness * mass)",
            Self::Duration => "a spring's duration must be from 1 ms to 10 minutes",
            Self::Bounce => "a spring's bounce must be from -0.998 to 0.998",
            Self::TooSlow => "the spring would take hours to rest: it must decay by at least 0.1% a second",
            Self::Friction => "a fling's friction must be from 0.001 to 10000 per second",
            Self::Gravity => "a bounce's gravity must be at least 1/65536 and in the scalar's range",
            Self::Restitution => "a bounce's restitution must be at least 0 and below 1",
            Self::Speed => "a move's speed must be at least 1/65536 and in the scalar's range",
            Self::Acceleration => "a move's acceleration must be at least 1/65536 and in the scalar's range",
            Self::Jerk => "a move's jerk must be at least a 600th of its acceleration, and in the scalar's range",
        })
    }
}

impl core::error::Error for FlightError {}
