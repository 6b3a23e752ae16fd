//! Stepping one physics track, with no animator.

use core::mem::MaybeUninit;

use tweenlet::clip::{Action, Motion, PhysicsTrack};
use tweenlet::math::{Scalar, ScalarKind};

use super::action::twl_action;
use super::track::twl_track;
use crate::pointers::Stowed;
use crate::status::Outcome;
use crate::status::twl_status::*;

#[derive(Clone, Copy)]
struct Stepper<S: Scalar> {
    track: PhysicsTrack<'static, S>,
    motion: Motion<S>,
    action: Option<Action<'static, S>>,
}

// SAFETY: each scalar's stamp is this type's alone.
unsafe impl<S: Scalar> Stowed for Stepper<S> {
    const STAMP: u32 = u32::from_le_bytes(if matches!(S::KIND, ScalarKind::F32) { *b"twlf" } else { *b"twlq" });
}

/// Where a physics track has got to. Its fields are only to be read.
#[repr(C)]
pub struct twl_motion<S> {
    value: S,
    /// The track's own clock, in steps.
    time: i32,
    /// Whether it is past its last key and has stopped. Only a jump wakes it.
    is_resting: bool,
    /// Whether a key with an action arrived in the latest step.
    has_action: bool,
    opaque: [MaybeUninit<u64>; 24],
}

impl<S: Scalar> From<Stepper<S>> for twl_motion<S> {
    fn from(stepper: Stepper<S>) -> Self {
        let Stepper { motion, action, .. } = stepper;
        let (value, time, is_resting) = (motion.value(), motion.time(), motion.is_resting());
        Self { value, time, is_resting, has_action: action.is_some(), opaque: stepper.stow() }
    }
}

impl<S: Scalar> twl_motion<S> {
    fn update(&mut self, change: impl FnOnce(&mut Stepper<S>)) -> Outcome {
        let mut stepper = *Stepper::unstow(&self.opaque)?;
        change(&mut stepper);
        *self = stepper.into();
        Ok(())
    }
}

export!(
    /// A motion at a physics track's first value. `random` is 32 bits to draw a key's shift from, here and below.
    fn twl_motion_start<S>(track: &twl_track, random: u32, motion: Out<twl_motion<S>>) -> Outcome {
        let track = track.physics()?;
        motion.put(Stepper { track, motion: track.start(|shift| shift.draw(random)), action: None }.into())
    }

    /// Takes one step of a sixtieth of a second. It obeys no action.
    fn twl_motion_step<S>(motion: &mut twl_motion<S>, random: u32) -> Outcome {
        motion.update(|Stepper { track, motion, action }| *action = track.step(motion, |shift| shift.draw(random)))
    }

    /// Sets the track's clock, to a label's time for instance. The value stays, and keeps its inertia.
    fn twl_motion_jump<S>(motion: &mut twl_motion<S>, time: u32) -> Outcome {
        motion.update(|Stepper { track, motion, .. }| track.jump(motion, time))
    }

    /// The action of the latest step, or `TWL_NOT_FOUND`.
    fn twl_motion_action<S>(motion: &twl_motion<S>, action: Out<twl_action>) -> Outcome {
        action.put(twl_action::new(Stepper::<S>::unstow(&motion.opaque)?.action.ok_or(TWL_NOT_FOUND)?))
    }
);
