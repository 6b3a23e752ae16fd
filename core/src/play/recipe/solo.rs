//! A step that needs no program, because one lane can hold all there is to know of it.

use super::step::{Body, Law, Style, Throw};
use super::{Goal, Step};
use crate::built;
use crate::math::{CubicBezier, Curve, Easing, Scalar};
use crate::play::lanes::Course;
use crate::play::{Channel, Error};

pub(in crate::play) struct Solo<S: Scalar> {
    goal: Goal<S>,
    motion: Motion<S>,
}

enum Motion<S: Scalar> {
    Curve(Curve, u32),
    Bezier(CubicBezier<S>, u32),
    Thrown(Throw<S>),
}

impl<S: Scalar> Solo<S> {
    /// Inlined, so that a step that is written out at the call is never built.
    #[inline(always)]
    pub fn of(step: &Step<S>, slots: &[Channel]) -> Result<Option<Self>, Error> {
        let (Body::One(goal), Style::Plain, None) = (&step.body, step.style, step.tag) else { return Ok(None) };
        let motion = match (step.law, step.eased_length().filter(|_| goal.velocity.is_none())) {
            (Law::Eased(Easing::Curve(curve)), Some(length)) => Motion::Curve(curve, length),
            (Law::Eased(Easing::Bezier(bezier)), Some(length)) if built::SPLINES => Motion::Bezier(bezier, length),
            (Law::Thrown(throw), _) if built::SPRINGS && step.duration.is_none() => Motion::Thrown(throw),
            _ => return Ok(None),
        };
        Ok(Some(Self { goal: goal.checked(slots)?, motion }))
    }

    #[inline(always)]
    pub fn channel(&self) -> Channel {
        self.goal.channel
    }

    #[inline(always)]
    pub fn is_narrow(&self) -> bool {
        matches!(self.motion, Motion::Curve(..))
    }

    #[inline(always)]
    pub fn is_thrown(&self) -> bool {
        built::SPRINGS && matches!(self.motion, Motion::Thrown(_))
    }

    /// Whether it is known beforehand to take no time.
    #[inline(always)]
    pub fn is_instant(&self) -> bool {
        matches!(self.motion, Motion::Curve(_, 0) | Motion::Bezier(_, 0))
    }

    /// The course of a channel that has this value and velocity.
    #[inline(always)]
    pub fn course(&self, current: S, velocity: S::Velocity) -> Course<S> {
        let (from, to) = self.goal.change.ends(self.goal.from, self.goal.to, current);
        match &self.motion {
            Motion::Curve(curve, length) => Course::along_curve(from, to, *length, *curve),
            Motion::Bezier(bezier, length) => Course::along_bezier(from, to, *length, bezier),
            Motion::Thrown(_) if !built::SPRINGS => Course::along_curve(from, to, 0, Curve::Linear),
            Motion::Thrown(throw) => {
                let velocity = self.goal.velocity.map_or(velocity, S::per_second_to_velocity);
                Course::of_flight(from, throw.launch(from, to, velocity))
            }
        }
    }
}
