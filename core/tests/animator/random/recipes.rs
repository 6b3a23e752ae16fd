//! Recipes as trees that own their parts. Channels are slots.

use std::fmt;

use fastrand::Rng;
use tweenlet::math::{Bounce, Curve, Easing, Fling, Move, Scalar, Spring, Ticks};
use tweenlet::play::{Channel, Goal, GoalList, Step, StepList};

use super::{easing, length, length_or_none, one_in, pick, quaternion, value};
use crate::support::num;

#[derive(Clone, Copy, Debug)]
pub enum Change<S> {
    To(S),
    From(S),
    FromTo(S, S),
    By(S),
    /// To a value, at a velocity.
    Thrown(S, S),
}

#[derive(Clone, Copy, Debug)]
pub enum Law<S: Scalar> {
    Eased(Easing<'static, S>, u32),
    HostEased(u32),
    Spring { damping: f64 },
    Fling,
    Bounce,
    Trapezoid,
    SCurve,
}

#[derive(Clone, Copy, Debug)]
pub enum Style {
    Plain,
    Rounded,
    Color,
    Angle,
    Rotation,
}

#[derive(Clone, Debug)]
pub struct List<T>(pub Vec<T>);

#[derive(Clone, Debug)]
pub enum Body<S: Scalar> {
    Move(List<(u16, Change<S>)>, Law<S>, Style),
    Path([u16; 3], [[S; 2]; 4], u32),
    Wait(u32),
    Cue,
    Sequence(List<Node<S>>),
    Stagger(List<Node<S>>, u32),
}

#[derive(Clone)]
pub struct Node<S: Scalar> {
    pub body: Body<S>,
    pub delay: u32,
    /// `None` is endless.
    pub repeat: Option<u16>,
    pub yoyo: bool,
    pub tag: Option<u32>,
}

/// Which features a random recipe may use.
#[derive(Clone, Copy, PartialEq)]
pub enum Range {
    /// Plain, finite tweens along [`SIMPLE_CURVES`].
    Tweens,
    Everything,
}

const SIMPLE_CURVES: [Curve; 3] = [Curve::Linear, Curve::InQuad, Curve::OutCubic];

impl<S: Scalar> Node<S> {
    pub fn random(rng: &mut Rng, slots: &[u16], depth: u32, range: Range) -> Self {
        Self::within(rng, slots, depth, range, range == Range::Everything)
    }

    fn within(rng: &mut Rng, slots: &[u16], depth: u32, range: Range, may_be_endless: bool) -> Self {
        let repeat = match rng.u32(..8) {
            0 if may_be_endless => None,
            1 | 2 => Some(rng.u16(1..4)),
            _ => Some(0),
        };
        let (may_be_endless, count) = (may_be_endless && repeat == Some(0), rng.usize(1..4));
        let body = match rng.u32(..if depth == 0 { 6 } else { 14 }) {
            0 => Body::Wait(length(rng)),
            1 => Body::Cue,
            2..6 => motion(rng, slots, range),
            6..11 => {
                let child = |nth| Self::within(rng, slots, depth - 1, range, may_be_endless && nth == count);
                Body::Sequence(List((1..=count).map(child).collect()))
            }
            _ => {
                let shares = slots.chunks(slots.len().div_ceil(count));
                let children = shares.map(|slots| Self::within(rng, slots, depth - 1, range, may_be_endless)).collect();
                Body::Stagger(List(children), length_or_none(rng))
            }
        };
        let tag = (matches!(body, Body::Cue) || one_in(rng, 4)).then(|| rng.u32(..1000));
        Self { body, delay: length_or_none(rng), repeat, yoyo: one_in(rng, 3), tag }
    }

    pub fn step(&self) -> Step<'_, S> {
        let mut step = match &self.body {
            Body::Move(goals, law, style) => {
                let step = if goals.0.len() == 1 { Step::one(goals.goal(0).unwrap()) } else { Step::all(goals) };
                style.apply(law.apply(step))
            }
            Body::Path(slots, points, length) => {
                let [x, y, heading] = slots.map(Channel::slot);
                Step::path(x, y, points).heading(heading).over(Ticks::new(*length))
            }
            Body::Wait(length) => Step::wait(Ticks::new(*length)),
            Body::Cue => Step::cue(0),
            Body::Sequence(steps) => Step::sequence(steps),
            Body::Stagger(steps, gap) => Step::stagger(steps, Ticks::new(*gap)),
        };
        step = self.repeat.map_or(step.forever(), |repeat| step.repeat(repeat)).delay(Ticks::new(self.delay));
        step = self.tag.map_or(step, |tag| step.tag(tag));
        if self.yoyo { step.yoyo() } else { step }
    }
}

fn motion<S: Scalar>(rng: &mut Rng, slots: &[u16], range: Range) -> Body<S> {
    let mut slots = slots.to_vec();
    rng.shuffle(&mut slots);
    let (law, style) = match rng.u32(..12) {
        _ if range == Range::Tweens => (Law::Eased(pick(rng, &SIMPLE_CURVES).into(), length(rng)), Style::Plain),
        0 if slots.len() >= 3 => {
            return Body::Path([slots[0], slots[1], slots[2]], [(); 4].map(|()| [value(rng), value(rng)]), length(rng));
        }
        1 if slots.len() >= 4 => {
            let ends = quaternion(rng).into_iter().zip(quaternion(rng)).map(|(from, to)| Change::FromTo(from, to));
            let goals = List(slots.into_iter().zip(ends).collect());
            return Body::Move(goals, Law::Eased(easing(rng), length(rng)), Style::Rotation);
        }
        choice => {
            let law = match choice {
                2 => Law::HostEased(length(rng)),
                3 | 4 => Law::Spring { damping: pick(rng, &[40.0, 100.0, 150.0]) },
                5 => pick(rng, &[Law::Fling, Law::Bounce, Law::Trapezoid, Law::SCurve]),
                _ => Law::Eased(easing(rng), length(rng)),
            };
            (law, if one_in(rng, 4) { pick(rng, &[Style::Rounded, Style::Color, Style::Angle]) } else { Style::Plain })
        }
    };
    slots.truncate(pick(rng, &[1, 1, 1, 2, 3]));
    let mut change = || match rng.u32(..6) {
        0 => Change::From(value(rng)),
        1 => Change::FromTo(value(rng), value(rng)),
        2 => Change::By(value(rng)),
        3 if !matches!(law, Law::Eased(..) | Law::HostEased(_)) => Change::Thrown(value(rng), value(rng)),
        _ => Change::To(value(rng)),
    };
    Body::Move(List(slots.into_iter().map(|slot| (slot, change())).collect()), law, style)
}

impl<S: Scalar> Law<S> {
    fn apply(self, step: Step<S>) -> Step<S> {
        match self {
            Self::Eased(easing, length) => step.ease(easing).over(Ticks::new(length)),
            Self::HostEased(length) => step.ease_by_host(0).over(Ticks::new(length)),
            Self::Spring { damping } => step.spring(Spring::new(num(2500.0), num(damping), S::ONE).unwrap()),
            Self::Fling => step.fling(Fling::new(num(40.0)).unwrap()),
            Self::Bounce => step.bounce(Bounce::new(num(20_000.0), num(0.25)).unwrap()),
            Self::Trapezoid => step.moving(Move::new(num(2000.0), num(20_000.0)).unwrap()),
            Self::SCurve => step.moving(Move::new(num(2000.0), num(3000.0)).unwrap().jerk(num(30_000.0)).unwrap()),
        }
    }
}

impl Style {
    fn apply<S: Scalar>(self, step: Step<S>) -> Step<S> {
        match self {
            Self::Plain => step,
            Self::Rounded => step.rounded(),
            Self::Color => step.color(),
            Self::Angle => step.angle(num(36.0)),
            Self::Rotation => step.rotation(),
        }
    }
}

impl<S: Scalar> GoalList<S> for List<(u16, Change<S>)> {
    fn goal(&self, index: usize) -> Option<Goal<S>> {
        let &(slot, change) = self.0.get(index)?;
        let channel = Channel::slot(slot);
        Some(match change {
            Change::To(to) => Goal::to(channel, to),
            Change::From(from) => Goal::from(channel, from),
            Change::FromTo(from, to) => Goal::from_to(channel, from, to),
            Change::By(amount) => Goal::by(channel, amount),
            Change::Thrown(to, velocity) => Goal::to(channel, to).velocity(velocity),
        })
    }
}

impl<S: Scalar> StepList<S> for List<Node<S>> {
    fn step(&self, index: usize) -> Option<Step<'_, S>> {
        self.0.get(index).map(Node::step)
    }
}

/// Leaves out the defaults, to keep a failing script readable.
impl<S: Scalar> fmt::Debug for Node<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.body)?;
        if self.delay > 0 {
            write!(f, ".delay({})", self.delay)?;
        }
        if self.repeat != Some(0) {
            write!(f, ".repeat({:?}, yoyo: {})", self.repeat, self.yoyo)?;
        }
        self.tag.map_or(Ok(()), |tag| write!(f, ".tag({tag})"))
    }
}
