//! What a new playback inherits from the one whose channel it takes.

use super::Program;
use super::leaf::{ANGLE, Inherited, Part, ROUNDED};
use super::program::Op;
use super::schedule::LeafMut;
use crate::math::Scalar;

#[derive(Clone, Copy)]
pub(in crate::play) struct Handover<S: Scalar> {
    pub velocity: S::Velocity,
    pub underlying: Option<Underlying<S>>,
}

/// Where a step has got to, before its style rounds or clamps that.
#[derive(Clone, Copy)]
pub(in crate::play) struct Underlying<S> {
    pub(super) style: u8,
    pub(super) value: S,
    /// Where it is heading, if it is a spring, a fling or a bounce.
    pub(super) thrown_to: Option<S>,
}

impl<S: Scalar> Handover<S> {
    pub fn plain(velocity: S::Velocity) -> Self {
        Self { velocity, underlying: None }
    }

    /// Where a rounded motion really is.
    pub fn unrounded(&self) -> Option<S> {
        self.underlying.filter(|old| old.style == ROUNDED).map(|old| old.value)
    }

    /// Has a part start from where the old motion really is, and not from what that shows. `turn` is an angle's.
    fn place(&self, op: &Op, turn: S, part: &mut Part) -> Option<()> {
        let old = self.underlying?;
        let thrown_to = old.thrown_to.filter(|_| op.is_thrown() && op.style == old.style);
        (thrown_to.is_some() || self.unrounded().is_some()).then_some(())?;
        let goal = S::from_word(part.to);
        let is_turned_goal = |old_goal: S| {
            op.style == ANGLE && op.kind != Op::FLING && part.is_to() && old_goal.turned_towards(goal, turn) == goal
        };
        let (value, inherited) = match thrown_to {
            Some(old_goal) if old_goal == goal => (old.value, Inherited::COURSE),
            Some(old_goal) if is_turned_goal(old_goal) => {
                (goal.plus(old.value.plus(old_goal.negated())), Inherited::COURSE)
            }
            _ => (old.value, Inherited::PLACE),
        };
        (part.before, part.inherited) = (value.to_word(), inherited);
        Some(())
    }
}

/// Notes what each channel's first step carries on from, if it is thrown or rounded. `handover` may look at other
/// programs, so `words` is asked for afresh each time.
pub(in crate::play) fn inherit<S: Scalar, C>(
    context: &mut C,
    words: impl Fn(&mut C) -> Option<&mut [u32]>,
    handover: impl Fn(&C, usize) -> Option<Handover<S>>,
) -> Option<()> {
    let mut at = 0;
    loop {
        let op = *Program::<S>::new(words(context)?).op(at)?;
        for index in 0..if op.is_thrown() || op.style == ROUNDED { usize::from(op.width) } else { 0 } {
            let part = *LeafMut::of(words(context)?, at, &op)?.parts.get(index)?;
            let Some(handover) = (part.previous == 0).then(|| handover(context, part.channel as usize)).flatten()
            else {
                continue;
            };
            let leaf = LeafMut::of(words(context)?, at, &op)?;
            handover.place(&op, S::from_word(leaf.setting), leaf.parts.get_mut(index)?);
            if let Some(launch) = leaf.launches.get_mut(index).filter(|_| part.has_velocity == 0) {
                launch.velocity = S::velocity_to_words(handover.velocity);
            }
        }
        at = op.children;
    }
}
