//! A tween and a spring that need no animator.

use core::mem::MaybeUninit;

use tweenlet::math::{Scalar, ScalarKind, SpringValue, Ticks, TweenValue};

use crate::math::curve::curve_of;
use crate::math::easing::twl_easing;
use crate::math::time::twl_ticks;
use crate::pointers::Stowed;
use crate::status::Outcome;
use crate::status::twl_status::*;

/// A number on its way along a named curve, with no animator. You fill it in, and may change any field at any time.
#[repr(C)]
pub struct twl_tween_value<S> {
    from: S,
    to: S,
    duration: twl_ticks,
    /// A `twl_curve`.
    curve: u32,
    /// It stops at `duration`.
    elapsed: twl_ticks,
}

impl<S: Scalar> twl_tween_value<S> {
    fn at(&self, time: twl_ticks) -> Outcome<S> {
        let tween = TweenValue::new(admitted(self.from)?, admitted(self.to)?, Ticks::new(self.duration));
        Ok(tween.curve(curve_of(self.curve)?).at(Ticks::new(time)))
    }
}

/// A number that springs to a goal, with no animator. Start it as `{.value = x}`, which is at rest.
#[repr(C)]
pub struct twl_spring_value<S> {
    /// Writing another number here stops it there.
    value: S,
    /// It is only to be read.
    is_moving: bool,
    opaque: [MaybeUninit<u64>; 6],
}

#[derive(Clone, Copy)]
struct Saved<S> {
    spring: SpringValue<S>,
    /// What C was given, by which a write of its own is noticed.
    value: S,
}

// SAFETY: each scalar's stamp is this type's alone.
unsafe impl<S: Scalar> Stowed for Saved<S> {
    const STAMP: u32 = u32::from_le_bytes(if matches!(S::KIND, ScalarKind::F32) { *b"twsf" } else { *b"twsq" });
}

impl<S: Scalar> twl_spring_value<S> {
    fn get(&self) -> Outcome<SpringValue<S>> {
        match Saved::<S>::unstow(&self.opaque) {
            Ok(saved) if saved.value == self.value => Ok(saved.spring),
            _ => admitted(self.value).map(SpringValue::at_rest),
        }
    }

    fn update(&mut self, change: impl FnOnce(&mut SpringValue<S>) -> Outcome<S>) -> Outcome {
        let mut spring = self.get()?;
        let value = change(&mut spring)?;
        *self = Self { value, is_moving: !spring.is_resting(), opaque: Saved { spring, value }.stow() };
        Ok(())
    }
}

fn admitted<S: Scalar>(number: S) -> Outcome<S> {
    number.admit().or(Err(TWL_OUT_OF_RANGE))
}

export!(
    /// Moves a tween on by `step`, and gives its value. A step of 0 only reads it.
    fn twl_tween_value_advance<S>(tween: &mut twl_tween_value<S>, step: twl_ticks, value: Out<S>) -> Outcome {
        let elapsed = tween.elapsed.saturating_add(step).min(tween.duration);
        value.put(tween.at(elapsed)?).map(|()| tween.elapsed = elapsed)
    }

    /// Starts a tween again from where it is, towards `to`.
    fn twl_tween_value_aim<S>(tween: &mut twl_tween_value<S>, to: S) -> Outcome {
        (tween.from, tween.to, tween.elapsed) = (tween.at(tween.elapsed)?, admitted(to)?, 0);
        Ok(())
    }

    /// Moves a spring on by `step`.
    fn twl_spring_value_advance<S>(spring: &mut twl_spring_value<S>, step: twl_ticks) -> Outcome {
        spring.update(|spring| Ok(spring.advance(Ticks::new(step))))
    }

    /// Sends a spring to `to`, from where it is and as fast as it is moving. `easing` comes from `twl_spring` or
    /// `twl_spring_duration`.
    fn twl_spring_value_aim<S>(spring: &mut twl_spring_value<S>, to: S, easing: &twl_easing<S>) -> Outcome {
        spring.update(|spring| spring.aim(to, &easing.to_spring()?).or(Err(TWL_OUT_OF_RANGE)).map(|()| spring.value()))
    }

    /// `twl_spring_value_aim` at a velocity of your own, in units per second.
    fn twl_spring_value_throw<S>(
        spring: &mut twl_spring_value<S>,
        to: S,
        velocity: S,
        easing: &twl_easing<S>,
    ) -> Outcome {
        spring.update(|spring| {
            spring.throw(to, velocity, &easing.to_spring()?).or(Err(TWL_OUT_OF_RANGE)).map(|()| spring.value())
        })
    }

    /// How fast a spring's value is changing, in units per second.
    fn twl_spring_value_velocity<S>(spring: &twl_spring_value<S>, velocity: Out<S>) -> Outcome {
        velocity.put(spring.get()?.velocity())
    }
);
