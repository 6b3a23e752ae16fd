//! A spring that needs no animator.

use super::{FlightKind, Spring, spring_velocity};
use crate::math::{RangeError, Scalar, Ticks};

/// A number that springs to a goal, in 36 bytes that you keep. It has the bits that an animator would give it.
///
/// Aim it as often as you like: its position and velocity go on.
///
/// ```
/// use tweenlet::math::{Spring, SpringValue, Ticks};
///
/// let spring = Spring::new(180.0, 12.0, 1.0)?;
/// let mut x = SpringValue::at_rest(0.0);
/// x.aim(40.0, &spring)?;
/// while !x.is_resting() {
///     x.advance(Ticks::STEP);
/// }
/// assert_eq!(x.value(), 40.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpringValue<S> {
    from: S,
    to: S,
    parameters: [u32; 4],
    length: u32,
    /// It stops at the length.
    elapsed: u32,
    is_overdamped: bool,
}

impl<S: Scalar> SpringValue<S> {
    /// One that stands at `value`.
    pub const fn at_rest(value: S) -> Self {
        Self { from: value, to: value, parameters: [0; 4], length: 0, elapsed: 0, is_overdamped: false }
    }

    /// Sends it to `to`, from where it is and as fast as it is moving.
    ///
    /// # Errors
    /// If `to`, or the value that it was made with, is NaN or outside the scalar's range.
    pub fn aim(&mut self, to: S, spring: &Spring<S>) -> Result<(), RangeError> {
        self.launch(to, self.exact_velocity(), spring)
    }

    /// [`aim`](Self::aim) at a velocity of your own, in units per second, as when a drag is let go.
    ///
    /// # Errors
    /// The same, or if the velocity is.
    pub fn throw(&mut self, to: S, velocity: S, spring: &Spring<S>) -> Result<(), RangeError> {
        self.launch(to, velocity.admit()?.per_second_to_velocity(), spring)
    }

    /// Moves on by `step`, and returns the new value.
    pub fn advance(&mut self, step: Ticks) -> S {
        self.elapsed = self.elapsed.saturating_add(step.get()).min(self.length);
        self.value()
    }

    /// The value now. At rest, that is exactly its goal.
    pub fn value(&self) -> S {
        match self.elapsed {
            _ if self.is_resting() => self.to,
            0 => self.from,
            elapsed if self.is_overdamped => S::overdamped_at(self.to, self.parameters, elapsed),
            elapsed => S::underdamped_at(self.to, self.parameters, elapsed),
        }
    }

    /// How fast it is changing, in units per second.
    pub fn velocity(&self) -> S {
        S::per_second(self.exact_velocity())
    }

    /// Whether it has come to rest on its goal.
    pub const fn is_resting(&self) -> bool {
        self.elapsed >= self.length
    }

    fn exact_velocity(&self) -> S::Velocity {
        let kind = if self.is_overdamped { FlightKind::Overdamped } else { FlightKind::Underdamped };
        if self.is_resting() { Default::default() } else { spring_velocity::<S>(kind, &self.parameters, self.elapsed) }
    }

    fn launch(&mut self, to: S, velocity: S::Velocity, spring: &Spring<S>) -> Result<(), RangeError> {
        let (from, to) = (self.value().admit()?, to.admit()?);
        let flight = spring.launch(from, to, velocity);
        let is_overdamped = flight.kind == FlightKind::Overdamped;
        *self = Self { from, to, parameters: flight.parameters, length: flight.length, elapsed: 0, is_overdamped };
        Ok(())
    }
}
