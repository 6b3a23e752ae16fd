//! Ready-made recipes for the usual states.

use crate::math::{Curve, Scalar, Ticks};
use crate::play::{Channel, Goal, GoalList, Step};

/// A fade, a scale, a slide or a pulse, lasting 300 ms unless told otherwise.
///
/// They suit a node's offsets, which rest at 0 or 1: give them those channels, or [slots](Channel::slot).
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Effect<S> {
    goals: [Option<Goal<S>>; 3],
    duration: Ticks,
    curve: Curve,
    /// The extra passes, of which every second goes back.
    repeat: u16,
}

impl<S: Scalar> Effect<S> {
    /// From transparent to opaque.
    pub fn fade_in(alpha: Channel) -> Self {
        Self::of([Some(Goal::from_to(alpha, S::ZERO, S::ONE)), None, None])
    }

    /// To transparent.
    pub fn fade_out(alpha: Channel) -> Self {
        Self::of([Some(Goal::to(alpha, S::ZERO)), None, None])
    }

    /// From nothing to full size.
    pub fn scale_in([x, y]: [Channel; 2]) -> Self {
        Self::pair(Goal::from_to(x, S::ZERO, S::ONE), Goal::from_to(y, S::ZERO, S::ONE))
    }

    /// To nothing.
    pub fn scale_out([x, y]: [Channel; 2]) -> Self {
        Self::pair(Goal::to(x, S::ZERO), Goal::to(y, S::ZERO))
    }

    /// From an offset to none.
    pub fn slide_in([x, y]: [Channel; 2], from: [S; 2]) -> Self {
        Self::pair(Goal::from_to(x, from[0], S::ZERO), Goal::from_to(y, from[1], S::ZERO))
    }

    /// To an offset.
    pub fn slide_out([x, y]: [Channel; 2], to: [S; 2]) -> Self {
        Self::pair(Goal::to(x, to[0]), Goal::to(y, to[1]))
    }

    /// Three beats, each as half a sine wave, out to 1.05 times the size and 0.3 of the opacity and back.
    pub fn pulse([x, y]: [Channel; 2], alpha: Channel) -> Self {
        const PULSES: u16 = 3;
        let hundredths = |count: u32| S::from_progress(S::progress(count, S::rate(100)));
        let towards = |channel, value| Some(Goal::from_to(channel, S::ONE, value));
        let size = S::ONE.plus(hundredths(5));
        let goals = [towards(x, size), towards(y, size), towards(alpha, hundredths(30))];
        Self { curve: Curve::OutSine, repeat: 2 * PULSES - 1, ..Self::of(goals) }
    }

    /// Sets the length of the whole.
    pub const fn over(self, duration: Ticks) -> Self {
        Self { duration, ..self }
    }

    /// Eases along a named curve.
    pub const fn curve(self, curve: Curve) -> Self {
        Self { curve, ..self }
    }

    /// The recipe, to play or to define a state with.
    pub fn recipe(&self) -> Step<'_, S> {
        let pass = Ticks::new(self.duration.get() / (u32::from(self.repeat) + 1));
        let step = Step::all(self).over(pass).curve(self.curve);
        if self.repeat > 0 { step.repeat(self.repeat).yoyo() } else { step }
    }

    fn pair(x: Goal<S>, y: Goal<S>) -> Self {
        Self::of([Some(x), Some(y), None])
    }

    fn of(goals: [Option<Goal<S>>; 3]) -> Self {
        Self { goals, duration: Ticks::from_millis(300), curve: Curve::Linear, repeat: 0 }
    }
}

impl<S: Scalar> GoalList<S> for Effect<S> {
    fn goal(&self, index: usize) -> Option<Goal<S>> {
        *self.goals.get(index)?
    }
}
