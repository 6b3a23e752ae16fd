//! A way back for a channel that a recipe has moved.

use super::op::{PaceCode, StyleCode};
use super::program::Program;
use super::tree::{Pace, Step};
use crate::engine::{Record, View, inherit};
use crate::lanes::Kind;
use crate::math::{CubicBezier, Curve, Easing, Scalar, Ticks};
use crate::motion::spring;

/// `step` at the pace of the first step of a recipe that moves a channel: its spring, or its length and curve.
///
/// Any other easing is linear, and a fling, a bounce or a move leaves `step` as it is.
pub fn retraced<'a, S: Scalar>(view: &View, recipe: &Record, channel: usize, step: Step<'a, S>) -> Step<'a, S> {
    let program = Program(view.block(recipe).payload);
    let mut leaves = program.ops(0).map(|(at, op)| program.leaf(at, op));
    let Some(leaf) = leaves.find(|leaf| leaf.parts.iter().any(|part| part.channel as usize == channel)) else {
        return step;
    };
    let (op, constants) = (leaf.op, leaf.constants());
    let step = match op.style {
        StyleCode::ROUNDED => step.rounded(),
        StyleCode::COLOR => step.color(),
        StyleCode::ANGLE => step.angle(S::from_word(op.turn)),
        _ => step,
    };
    let (timed, kernel) = (step.over(Ticks::new(op.length)), view.head.drivers.kernels.of(op.law.kind));
    let paced =
        |step, pace: Option<Pace<'a, S>>| pace.zip(kernel).map_or(step, |(pace, kernel)| Step { pace, kernel, ..step });
    match (op.pace, op.law.kind) {
        (PaceCode::THROWN, Kind::SPRING) => {
            paced(step, Some(Pace::Thrown { law: spring::SPRING, constants, inherit: inherit::<S> }))
        }
        (PaceCode::THROWN | PaceCode::FLUNG, _) => step,
        (PaceCode::TWEEN, Kind::CURVE) => timed.curve(Curve::from_code(op.law.variant).unwrap_or(Curve::Linear)),
        (PaceCode::TWEEN, _) => {
            let [x1, y1, x2, y2] = constants.map(S::from_word);
            paced(timed, CubicBezier::new(x1, y1, x2, y2).ok().map(|bezier| Pace::Eased(Easing::Bezier(bezier))))
        }
        _ => timed,
    }
}
