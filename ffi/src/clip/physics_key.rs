//! A physics key as a plain struct, for reading and writing alike.

use tweenlet::clip::{Action, Mode, PhysicsKey};
use tweenlet::math::{Factor, Scalar};
use twl_mode::*;

use super::action::twl_argument;
use crate::math::factor::twl_factor;
use crate::pointers;
use crate::status::Outcome;
use crate::status::twl_status::*;
use crate::text::twl_text;

input_enum! {
    /// How a value moves towards a physics key.
    enum twl_mode {
        /// Pulled by the clip's smoothing. It need not get there in time.
        TWL_MODE_SMOOTH = 0,
        /// At the steady velocity that gets there in time.
        TWL_MODE_LINEAR = 1,
        /// Not at all, until the key arrives.
        TWL_MODE_DISCRETE = 2,
        /// Falling towards higher values, and bouncing off the key's.
        TWL_MODE_BOUNCE_BOTTOM = 3,
        /// Falling towards lower values, and bouncing off the key's.
        TWL_MODE_BOUNCE_TOP = 4,
    }
}

/// A key of a physics track. Its times are in steps. With only a time and a value, it is smooth.
#[repr(C)]
pub struct twl_physics_key<S: Copy> {
    time: u32,
    value: S,
    /// A `twl_mode`.
    mode: u32,
    /// What a bounce's velocity gains on each step.
    gravity: twl_factor,
    /// What it is multiplied by on contact: negative, for a bounce.
    rebound: twl_factor,
    /// If `has_jump`, what the track's clock is set to on leaving.
    jump: i32,
    /// If `has_speed`, the velocity on leaving, in units a step.
    speed: S,
    /// If `has_shift`, the clock is shifted on leaving by a random number of steps between 0 and this.
    shift: i32,
    has_jump: u8,
    has_speed: u8,
    has_shift: u8,
    /// Unless all zeroes, the name of the call to make on leaving.
    action: twl_text,
    arguments: *const twl_argument<S>,
    argument_count: usize,
}

impl<S: Scalar> twl_physics_key<S> {
    /// How many arguments `new` takes for a key.
    fn arguments_in(key: &PhysicsKey<S>) -> usize {
        key.action.map_or(0, |action| action.arguments().count())
    }

    /// Describes `key`, with its arguments copied to room that is taken off the front of `room`.
    pub fn new(key: &PhysicsKey<S>, room: &mut &mut [twl_argument<S>]) -> Outcome<Self> {
        let arguments = room.split_off_mut(..Self::arguments_in(key)).ok_or(TWL_BUFFER_TOO_SMALL)?;
        for (place, argument) in arguments.iter_mut().zip(key.action.iter().flat_map(Action::arguments)) {
            *place = twl_argument::new(argument)?;
        }
        let none = Factor::from_bits(0);
        let (mode, gravity, rebound) = match key.mode {
            Mode::Smooth => (TWL_MODE_SMOOTH, none, none),
            Mode::Linear => (TWL_MODE_LINEAR, none, none),
            Mode::Discrete => (TWL_MODE_DISCRETE, none, none),
            Mode::BounceBottom { gravity, rebound } => (TWL_MODE_BOUNCE_BOTTOM, gravity, rebound),
            Mode::BounceTop { gravity, rebound } => (TWL_MODE_BOUNCE_TOP, gravity, rebound),
            _ => return Err(TWL_UNSUPPORTED),
        };
        Ok(Self {
            time: key.time,
            value: key.value,
            mode: mode as u32,
            gravity: gravity.to_bits(),
            rebound: rebound.to_bits(),
            jump: key.jump.unwrap_or(0),
            speed: key.speed.unwrap_or(S::ZERO),
            shift: key.shift.unwrap_or(0),
            has_jump: key.jump.is_some().into(),
            has_speed: key.speed.is_some().into(),
            has_shift: key.shift.is_some().into(),
            action: key.action.map_or(twl_text::NONE, |action| action.name().into()),
            arguments: arguments.as_ptr(),
            argument_count: arguments.len(),
        })
    }

    pub fn to_core(&self) -> Outcome<PhysicsKey<'_, S>> {
        let (gravity, rebound) = (Factor::from_bits(self.gravity), Factor::from_bits(self.rebound));
        let mut key = PhysicsKey::new(self.time, self.value).mode(match self.mode.try_into()? {
            TWL_MODE_SMOOTH => Mode::Smooth,
            TWL_MODE_LINEAR => Mode::Linear,
            TWL_MODE_DISCRETE => Mode::Discrete,
            TWL_MODE_BOUNCE_BOTTOM => Mode::BounceBottom { gravity, rebound },
            TWL_MODE_BOUNCE_TOP => Mode::BounceTop { gravity, rebound },
        });
        key.jump = (self.has_jump != 0).then_some(self.jump);
        key.speed = (self.has_speed != 0).then_some(self.speed);
        key.shift = (self.has_shift != 0).then_some(self.shift);
        if !self.action.is_none() {
            // SAFETY: the caller's contract.
            let arguments = unsafe { pointers::slice(self.arguments, self.argument_count) }?;
            key.action = Some(Action::new(self.action.get()?, twl_argument::to_core(arguments)?));
        }
        Ok(key)
    }
}
