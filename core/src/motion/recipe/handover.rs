//! What a new program inherits from the playbacks whose channels it takes.

use super::leaf::LeafMut;
use super::op::{Inherited, Op, PaceCode, Part, StyleCode};
use super::program::Program;
use crate::engine::{EngineMut, Handover, Record, handover};
use crate::math::Scalar;

/// Notes what each channel's first step carries on from, if it is thrown or rounded.
pub fn inherit<S: Scalar>(engine: &mut EngineMut, heir: &Record) {
    let (block, mut at) = (heir.pooled().block, 0);
    while let Some(&op) = Program(engine.block(heir).payload).op(at) {
        for nth in 0..if op.is_thrown() || op.style == StyleCode::ROUNDED { usize::from(op.width) } else { 0 } {
            let part = LeafMut::of(engine.pool.body_mut(block), at, &op).parts.get(nth).copied();
            let first = part.filter(|part| part.previous == 0);
            let Some(handover) =
                first.and_then(|part| handover::<S>(engine, part.channel as usize, heir.speed, heir.clock))
            else {
                continue;
            };
            let is_at_same_pace =
                first.and_then(|part| engine.owner_at_pace(part.channel as usize, heir.speed, heir.clock)).is_some();
            let LeafMut { parts, launches, .. } = LeafMut::of(engine.pool.body_mut(block), at, &op);
            let Some(part) = parts.get_mut(nth) else { continue };
            if let Some(place) = place::<S>(&handover, &op, part) {
                (part.before, part.inherited) = place;
            }
            if let Some(launch) = launches.get_mut(nth).filter(|_| part.has_velocity == 0) {
                launch.velocity = handover.velocity;
                launch.parameters[0] = if is_at_same_pace { handover.acceleration() } else { 0 };
            }
        }
        at = op.children;
    }
}

/// Where the old motion really is, if a part is to start from there and not from what that shows.
fn place<S: Scalar>(handover: &Handover, op: &Op, part: &Part) -> Option<(u32, Inherited)> {
    let old = handover.underlying?;
    let Some(old_goal) = old.thrown_to.filter(|_| op.is_thrown() && op.style.0 == old.style) else {
        return old.is_rounded.then_some((old.value, Inherited::PLACE));
    };
    if old_goal == part.to {
        return Some((old.value, Inherited::COURSE));
    }
    let [goal, old_goal, turn] = [S::from_word(part.to), S::from_word(old_goal), S::from_word(op.turn)];
    let may_turn = op.style == StyleCode::ANGLE && op.pace != PaceCode::FLUNG && part.is_to();
    Some(match may_turn && old_goal.turned_towards(goal, turn) == goal {
        true => (goal.plus(S::from_word(old.value).plus(old_goal.negated())).to_word(), Inherited::COURSE),
        false => (old.value, Inherited::PLACE),
    })
}
