//! Finding the moves of a program that are too long, before it claims anything.

use super::op::{Op, PaceCode, Part, StyleCode};
use super::program::Program;
use crate::engine::Change;
use crate::lanes::{Kind, Moves};
use crate::math::{Scalar, Segment};

/// It passes a move whose start is not known yet. `values` are the channels', if the program begins now.
#[inline(never)]
pub fn are_moves_near_enough<S: Scalar>(program: Program, moves: &Moves, values: Option<&[u32]>) -> bool {
    program.ops(0).filter(|(_, op)| op.is_thrown() && op.law.kind == Kind::MOVE).all(|(at, op)| {
        let leaf = program.leaf(at, op);
        leaf.parts.iter().all(|part| {
            let change = Change::from_code(part.change);
            let start = match (change, part.previous.checked_sub(1)) {
                (Change::By | Change::FromTo, _) => Some(0),
                (_, None) => values.and_then(|values| values.get(part.channel as usize).copied()),
                (_, Some(previous)) => goal_of(program, previous, part.channel),
            };
            start.is_none_or(|start| {
                let (mut from, to) = change.ends::<S>(part.from, part.to, start);
                if op.style == StyleCode::ANGLE {
                    from = S::from_word(from).turned_towards(S::from_word(to), S::from_word(op.turn)).to_word();
                }
                (moves.is_near_enough)(&Segment { length: 0, from, to, parameters: leaf.constants() }, &[0; 2])
            })
        })
    })
}

/// Where the step at `at` leaves a channel, if its goal says so.
fn goal_of(program: Program, at: u32, channel: u32) -> Option<u32> {
    let op = program.op(at).filter(|op| op.path_segments == 0 && op.pace != PaceCode::FLUNG && !op.has(Op::YOYO))?;
    let &Part { change, to, .. } = program.leaf(at, op).parts.iter().find(|part| part.channel == channel)?;
    matches!(Change::from_code(change), Change::To | Change::FromTo).then_some(to)
}
