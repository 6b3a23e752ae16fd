//! A gauge's range, step and trail.

use bytemuck::{Pod, Zeroable};

use crate::math::{Curve, Scalar, Ticks};
use crate::play::Error;
use crate::stage::base::{StageError, require};

/// A gauge's settings.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct GaugeOptions<S> {
    range: [S; 2],
    step: S,
    trail: Ticks,
    trail_curve: Curve,
    is_read_only: bool,
}

impl<S: Scalar> GaugeOptions<S> {
    /// Any value from `min` to `max`, shown at once.
    pub const fn new(min: S, max: S) -> Self {
        Self { range: [min, max], step: S::ZERO, trail: Ticks::ZERO, trail_curve: Curve::Linear, is_read_only: false }
    }

    /// Snaps the logical value to whole steps from `min`.
    pub const fn step(self, step: S) -> Self {
        Self { step, ..self }
    }

    /// Has the displayed value take this long to follow what the program writes, as a health bar does.
    pub const fn trail(self, time: Ticks, curve: Curve) -> Self {
        Self { trail: time, trail_curve: curve, ..self }
    }

    /// Refuses the user's input. It can still be written and animated.
    pub const fn read_only(self, is_read_only: bool) -> Self {
        Self { is_read_only, ..self }
    }

    pub(super) fn checked(self) -> Result<Settings, StageError> {
        let (min, max, step) = (self.range[0].admit()?, self.range[1].admit()?, self.step.admit()?);
        require(min <= max && step >= S::ZERO, StageError::InvalidRange)?;
        require(self.trail.get() <= i32::MAX as u32, Error::TooLong)?;
        Ok(Settings {
            range: [min.to_word(), max.to_word()],
            step: step.to_word(),
            trail: self.trail.get(),
            trail_curve: self.trail_curve.code().into(),
            is_read_only: self.is_read_only.into(),
        })
    }
}

/// [`GaugeOptions`], as state holds them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Settings {
    range: [u32; 2],
    step: u32,
    pub trail: u32,
    pub trail_curve: u16,
    pub is_read_only: u16,
}

impl Settings {
    pub fn clamp<S: Scalar>(&self, value: S) -> S {
        match [S::from_word(self.range[0]), S::from_word(self.range[1])] {
            [min, _] if value < min => min,
            [_, max] if value > max => max,
            _ => value,
        }
    }

    pub fn snap<S: Scalar>(&self, value: S) -> S {
        let (min, step, value) = (S::from_word(self.range[0]), S::from_word(self.step), self.clamp(value));
        let is_end = value.to_word() == self.range[1];
        if step > S::ZERO && !is_end { self.clamp(min.turned_towards(value, step)) } else { value }
    }
}
