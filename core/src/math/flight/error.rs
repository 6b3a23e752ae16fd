//! Why a spring, a fling or a bounce was refused.

use core::fmt;

use crate::math::Scalar;
use crate::math::real::Real;

/// Why a [`Spring`](super::Spring), a [`Fling`](super::Fling) or a [`Bounce`](super::Bounce) was refused.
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
}

impl FlightError {
    /// The value as a working number, or this error unless it is positive and in the scalar's range.
    pub(super) fn unless_positive<S: Scalar>(self, value: S) -> Result<S::Real, Self> {
        value.admit().ok().filter(|&value| value > S::ZERO).map(S::widen).ok_or(self)
    }

    /// The number, or this error if it is NaN or outside the limits, which are literals.
    #[inline(always)]
    pub(super) fn unless_within<R: Real>(self, number: R, least: f32, most: f32) -> Result<R, Self> {
        if number >= R::from(least) && number <= R::from(most) { Ok(number) } else { Err(self) }
    }
}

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
        })
    }
}

impl core::error::Error for FlightError {}
