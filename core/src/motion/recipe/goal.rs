//! What a step does to one channel.

use crate::engine::{Change, Channel, Error};
use crate::math::Scalar;

/// Where a step takes one channel.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Goal<S> {
    pub(crate) channel: Channel,
    pub(crate) change: Change,
    pub(crate) from: S,
    pub(crate) to: S,
    pub(crate) velocity: Option<S>,
}

impl<S: Scalar> Goal<S> {
    /// From its value to `value`.
    pub const fn to(channel: Channel, value: S) -> Self {
        Self { channel, change: Change::To, from: S::ZERO, to: value, velocity: None }
    }

    /// From `value` to its value.
    pub const fn from(channel: Channel, value: S) -> Self {
        Self { channel, change: Change::From, from: value, to: S::ZERO, velocity: None }
    }

    /// From one value to another.
    pub const fn from_to(channel: Channel, from: S, to: S) -> Self {
        Self { channel, change: Change::FromTo, from, to, velocity: None }
    }

    /// From its value, by `amount`.
    pub const fn by(channel: Channel, amount: S) -> Self {
        Self { channel, change: Change::By, from: S::ZERO, to: amount, velocity: None }
    }

    /// Starts a spring, fling or bounce at this velocity, in units per second. Without it, one that begins as it is
    /// played keeps the channel's velocity, and a later one starts from rest.
    pub const fn velocity(self, velocity: S) -> Self {
        Self { velocity: Some(velocity), ..self }
    }

    /// The goal with its numbers as the engine holds them, and its slot filled.
    #[inline(always)]
    pub(crate) fn checked(self, slots: &[Channel]) -> Result<Self, Error> {
        Ok(Self {
            channel: self.channel.bound(slots).ok_or(Error::UnboundSlot)?,
            change: self.change,
            from: self.from.admit()?,
            to: self.to.admit()?,
            velocity: self.velocity.map(S::admit).transpose()?,
        })
    }
}

/// The goals of one step: an array, a vector, a reference to a slice, or anything that makes them as asked.
pub trait GoalList<S> {
    /// The goal at `index`, or `None` past the last.
    fn goal(&self, index: usize) -> Option<Goal<S>>;
}

impl<S: Scalar, const N: usize> GoalList<S> for [Goal<S>; N] {
    fn goal(&self, index: usize) -> Option<Goal<S>> {
        self.get(index).copied()
    }
}

impl<S: Scalar> GoalList<S> for &[Goal<S>] {
    fn goal(&self, index: usize) -> Option<Goal<S>> {
        self.get(index).copied()
    }
}

#[cfg(feature = "alloc")]
impl<S: Scalar> GoalList<S> for alloc::vec::Vec<Goal<S>> {
    fn goal(&self, index: usize) -> Option<Goal<S>> {
        self.get(index).copied()
    }
}
