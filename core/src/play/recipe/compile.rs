//! Checks a tree of steps, and writes it out flat.

use bytemuck::Zeroable;

use super::goal::Change;
use super::leaf::{self, Inherited, Launch, Part};
use super::program::{MAX_DEPTH, Op};
use super::schedule::outline;
use super::step::{Body, Law, Style, Throw};
use super::{Goal, Outline, Program, Step, StepList};
use crate::clip::Shape;
use crate::math::{Curve, Easing, Scalar, Ticks, path};
use crate::play::error::require;
use crate::play::options::Timing;
use crate::play::state::{Builder, Span, words_for};
use crate::play::{Channel, Error, Feature, Misfit};

/// How many steps and goals a recipe may have between them.
pub const MAX_STEPS_AND_GOALS: u32 = 4096;
const MAX_PATH_SEGMENTS: usize = 256;

/// Writes the program for `root`, with this `timing` in place of its own, and then the list of its channels, which
/// it counts. `find` gives the index of a channel.
pub(in crate::play) fn compile<S: Scalar>(
    root: &Step<S>,
    timing: Timing,
    slots: &[Channel],
    find: &dyn Fn(Channel) -> Result<usize, Error>,
    out: &mut Builder,
) -> Result<(Outline, u16), Error> {
    Compiler { out, slots, find, count: 0, seen: Span::EMPTY }.step(root, timing, None)?;
    let (outline, end) = (outline::<S>(out.written_mut())?, out.len());
    let (mut at, mut channels) = (0, 0);
    while let Some(&op) = Program::<S>::new(out.written()).op(at).filter(|_| at < end) {
        for index in 0..usize::from(op.width) {
            let part = Program::<S>::new(out.written()).leaf(at).and_then(|leaf| leaf.parts.get(index).copied());
            if let Some(Part { channel, previous: 0, .. }) = part {
                out.put(channel)?;
                channels += 1;
            }
        }
        at = op.children;
    }
    Ok((outline, channels))
}

/// A duration that was too long has become the longest, and is refused rather than taken for that.
#[inline]
pub(in crate::play) fn exact(time: Ticks) -> Result<u32, Error> {
    require(time != Ticks::MAX, Error::TooLong).map(|()| time.get())
}

/// A step that is being written, and the groups around it.
struct Ancestor<'a> {
    at: u32,
    is_sequence: bool,
    depth: u8,
    parent: Option<&'a Ancestor<'a>>,
}

struct Compiler<'a, 'b> {
    out: &'a mut Builder<'b>,
    slots: &'a [Channel],
    find: &'a dyn Fn(Channel) -> Result<usize, Error>,
    count: u32,
    seen: Span,
}

impl Compiler<'_, '_> {
    fn step<S: Scalar>(&mut self, step: &Step<S>, timing: Timing, parent: Option<&Ancestor>) -> Result<(), Error> {
        let depth = parent.map_or(1, |parent| parent.depth + 1);
        require(depth <= MAX_DEPTH, Error::TooDeep)?;
        self.count_one()?;
        let flag = |is_set: bool, flag: u8| if is_set { flag } else { 0 };
        let mut op = Op {
            flags: flag(timing.yoyo, Op::YOYO)
                | flag(timing.is_endless, Op::ENDLESS)
                | flag(step.tag.is_some(), Op::TAGGED),
            repeat: timing.repeat,
            delay: exact(timing.delay)?,
            tag: step.tag.unwrap_or(0),
            ..Op::zeroed()
        };
        let at = self.out.len();
        self.out.put(op)?;
        op.children = self.out.len();
        let here = |is_sequence| Ancestor { at, is_sequence, depth, parent };
        match (step.body, step.duration) {
            (Body::Invalid(misfit), _) => return Err(misfit.into()),
            (Body::One(_) | Body::All(_) | Body::Path { .. }, _) => self.leaf(step, &mut op, &here(false))?,
            _ if !matches!(step.law, Law::Eased(Easing::Curve(Curve::Linear))) => {
                return Err(Misfit::GroupEasing.into());
            }
            _ if !matches!(step.style, Style::Plain) => return Err(Misfit::GroupStyle.into()),
            (Body::Wait, duration) => (op.kind, op.length) = (Op::WAIT, exact(duration.unwrap_or_default())?),
            (_, Some(_)) => return Err(Misfit::GroupDuration.into()),
            (Body::Cue, None) => op.kind = Op::CUE,
            (Body::Sequence(steps), None) => self.group(steps, Ticks::ZERO, &mut op, &here(true))?,
            (Body::Parallel { steps, gap }, None) => self.group(steps, gap, &mut op, &here(false))?,
        }
        op.end = self.out.len();
        self.out.patch(at, op);
        Ok(())
    }

    fn group<S: Scalar>(
        &mut self,
        steps: &dyn StepList<S>,
        gap: Ticks,
        op: &mut Op,
        here: &Ancestor,
    ) -> Result<(), Error> {
        op.kind = if here.is_sequence { Op::SEQUENCE } else { Op::PARALLEL };
        // The search for a channel's previous step must be able to get past this one.
        self.out.patch(here.at, Op { end: op.children, ..*op });
        let mut stagger = 0u64;
        for step in (0..).map_while(|index| steps.step(index)) {
            let delay = u32::try_from(stagger + u64::from(step.timing.delay.get())).or(Err(Error::TooLong))?;
            self.step(&step, Timing { delay: Ticks::new(delay), ..step.timing }, Some(here))?;
            stagger += u64::from(gap.get());
        }
        Ok(())
    }

    fn leaf<S: Scalar>(&mut self, step: &Step<S>, op: &mut Op, here: &Ancestor) -> Result<(), Error> {
        let mut setting = 0;
        op.style = match step.style {
            Style::Plain => leaf::PLAIN,
            Style::Rounded => leaf::ROUNDED,
            Style::Color => leaf::COLOR,
            Style::Rotation => Feature::Rotations.needed().map(|()| leaf::ROTATION)?,
            Style::Angle { turn } => {
                require(turn.admit()? > S::ZERO, Misfit::Turn)?;
                setting = turn.to_word();
                leaf::ANGLE
            }
        };
        let goal = |index: usize| match step.body {
            Body::One(goal) => (index == 0).then_some(goal),
            Body::All(goals) => goals.goal(index),
            Body::Path { channels: [x, y], heading, .. } => {
                [Some(x), Some(y), heading].get(index).copied()?.map(|channel| Goal::to(channel, S::ZERO))
            }
            _ => None,
        };
        for goal in (0..).map_while(goal) {
            self.part(goal.checked(self.slots)?, step, here)?;
            op.width += 1;
        }

        if let Body::Path { points, .. } = step.body {
            require(matches!(op.style, leaf::PLAIN | leaf::ROUNDED), Misfit::PathStyle)?;
            require(!step.is_thrown(), Misfit::PathThrow)?;
            Feature::Paths.needed()?;
            op.kind = Op::PATH;
            self.path(points)?;
        } else {
            if op.style == leaf::ROTATION {
                require(op.width == 4, Misfit::RotationWidth)?;
                require(!matches!(step.law, Law::Thrown(Throw::Fling(_) | Throw::Bounce(_))), Misfit::RotationThrow)?;
            }
            op.kind = Op::EASED;
            self.out.put(setting)?;
        }
        self.law(step, op)?;
        if op.is_thrown() {
            for goal in (0..usize::from(op.width)).map_while(goal) {
                let velocity = goal.checked(self.slots)?.velocity.map(S::per_second_to_velocity).unwrap_or_default();
                self.out.put(Launch { velocity: S::velocity_to_words(velocity), ..Launch::zeroed() })?;
            }
        }
        op.children = self.out.len();
        Ok(())
    }

    fn part<S: Scalar>(&mut self, goal: Goal<S>, step: &Step<S>, here: &Ancestor) -> Result<(), Error> {
        self.count_one()?;
        require(goal.velocity.is_none() || step.is_thrown(), Misfit::Velocity)?;
        require(
            step.is_fling() || !matches!((step.style, goal.change), (Style::Rotation, Change::By)),
            Misfit::RotationBy,
        )?;
        let channel = (self.find)(goal.channel)? as u32;
        let previous = if self.seen.extend(channel) { None } else { self.previous_step::<S>(channel, here) };
        if let Some(previous) = previous {
            let mut around = core::iter::successors(Some(here), |ancestor| ancestor.parent);
            let nearest_common = around.find(|ancestor| ancestor.at <= previous);
            require(nearest_common.is_some_and(|ancestor| ancestor.is_sequence), Error::SharedChannel)?;
        }
        self.out.put(Part {
            channel,
            previous: previous.map_or(0, |at| at + 1),
            change: goal.change as u16,
            has_velocity: goal.velocity.is_some().into(),
            inherited: Inherited::NOTHING,
            before: 0,
            from: goal.from.to_word(),
            to: goal.to.to_word(),
        })
    }

    /// Where the latest step that moves `channel` is, the one being written included.
    fn previous_step<S: Scalar>(&self, channel: u32, here: &Ancestor) -> Option<u32> {
        let moves = |parts: &[Part]| parts.iter().any(|part| part.channel == channel);
        let words = self.out.written();
        let own_parts = words.get(here.at as usize + words_for::<Op>(1)..)?;
        if moves(bytemuck::try_cast_slice(own_parts).ok()?) {
            return Some(here.at);
        }
        let program = Program::<S>::new(words);
        let earlier = program.offsets().take_while(|&at| at < here.at);
        earlier.filter(|&at| program.leaf(at).is_some_and(|leaf| moves(leaf.parts))).last()
    }

    fn path<S: Scalar>(&mut self, points: &[[S; 2]]) -> Result<(), Error> {
        let segments = points.len() / 3;
        require((1..=MAX_PATH_SEGMENTS).contains(&segments) && points.len() == 3 * segments + 1, Misfit::PathPoints)?;
        self.out.put(segments as u32)?;
        let words = self.out.reserve(2 * points.len() + segments * path::TABLE_WORDS)?;
        let (stored, table) = words.split_at_mut_checked(2 * points.len()).unwrap_or_default();
        for (word, number) in stored.iter_mut().zip(points.as_flattened()) {
            *word = number.admit()?.to_word();
        }
        path::measure::<S>(stored.as_chunks().0, table);
        Ok(())
    }

    fn law<S: Scalar>(&mut self, step: &Step<S>, op: &mut Op) -> Result<(), Error> {
        op.length = step.eased_length().ok_or(Error::TooLong)?;
        match step.law {
            Law::Eased(Easing::Custom(_)) => Err(Error::CustomEasing),
            Law::Eased(easing) => {
                let shape = Shape::Eased(easing);
                op.easing = shape.code();
                let size = shape.write_easing(&mut []).or(Err(Misfit::Stops))?;
                let room = bytemuck::try_cast_slice_mut(self.out.reserve(size.div_ceil(4))?).unwrap_or_default();
                shape.write_easing(room).map(drop).or(Err(Error::InvalidStep))
            }
            Law::HostEased(function) => {
                op.flags |= Op::HOST_EASED;
                self.out.put(function)
            }
            Law::Thrown(throw) => {
                Feature::Springs.needed()?;
                require(step.duration.is_none(), Misfit::ThrowDuration)?;
                let words;
                (op.kind, words) = match throw {
                    Throw::Spring(spring) => (Op::SPRING, spring.to_words()),
                    Throw::Fling(fling) => (Op::FLING, fling.to_words()),
                    Throw::Bounce(bounce) => (Op::BOUNCE, bounce.to_words()),
                };
                // Until it is launched: not nothing, so that it may be endless.
                op.length = 1;
                self.out.put(words)
            }
        }
    }

    fn count_one(&mut self) -> Result<(), Error> {
        self.count += 1;
        require(self.count <= MAX_STEPS_AND_GOALS, Error::TooManySteps)
    }
}
