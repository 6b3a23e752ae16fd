//! Flings: a velocity that decays.

use core::f32::consts::LOG2_E;
use core::marker::PhantomData;

use super::error::within;
use super::{Flight, FlightError, FlightKind, SECONDS_PER_TICK, overdamped, rest};
use crate::math::Scalar;
use crate::math::real::{Constant, Real};

/// A throw that friction slows down. It comes to rest `velocity` / `friction` from where it began.
///
/// If that is outside the scalar's range, it starts more slowly and rests at the edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fling<S> {
    decay: u32,
    lifetime: u32,
    scalar: PhantomData<S>,
}

impl<S: Scalar> Fling<S> {
    /// The fling whose velocity after t seconds has shrunk by e^(-`friction` · t).
    ///
    /// # Errors
    /// Unless `friction` is from 0.001 to 10,000.
    pub const fn new(friction: S) -> Result<Self, FlightError> {
        let decay =
            within!(Friction, Constant::of(friction), 0.001, 10_000.0).times(Constant::literal(SECONDS_PER_TICK));
        Ok(Self::from_words([decay.0, Constant::literal(1.0).over(decay).0, 0, 0]))
    }

    pub(crate) const fn to_words(self) -> [u32; 4] {
        [self.decay, self.lifetime, 0, 0]
    }

    pub(crate) const fn from_words([decay, lifetime, ..]: [u32; 4]) -> Self {
        Self { decay, lifetime, scalar: PhantomData }
    }

    pub(crate) fn launch(&self, from: S, velocity: S::Velocity) -> Flight<S> {
        let lifetime = S::Real::unpack(self.lifetime);
        let to = from.offset_by(S::widen_velocity(velocity) * lifetime);
        let offset = from.offset_from(to);
        let halvings = S::Real::unpack(self.decay) * LOG2_E;
        let length = rest::length(rest::decay_time(offset.abs(), rest::threshold(to, offset.abs()), halvings));
        Flight { kind: FlightKind::Overdamped, to, parameters: overdamped::single(offset, halvings), length }
    }
}
