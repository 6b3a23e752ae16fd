//! Checks a tree of steps, and writes it out flat.

use bytemuck::Zeroable;

use super::goal::Goal;
use super::op::{Inherited, Launch, Op, PaceCode, Part, Path, Role, StyleCode};
use super::program::Program;
use super::schedule::outline;
use super::tree::{Body, Pace, Paths, Step, StepList, Style};
use crate::clip::Shape;
use crate::engine::{Change, Drivers, Error, Find, Misfit, Options, Outline, Span, Timing, exact, require};
use crate::math::{Curve, Easing, Scalar, Ticks, path, wide};
use crate::motion::spring;
use crate::store::{Builder, record_mut, words_for};

/// How many steps and goals a recipe may have between them.
pub const MAX_STEPS_AND_GOALS: u32 = 4096;
const MAX_PATH_SEGMENTS: usize = 256;

/// Writes the program for `root`, with this `timing` in place of its own, and then the list of its channels.
pub fn compile<S: Scalar>(
    root: &Step<S>,
    timing: Timing,
    options: &Options,
    (out, find, drivers): (&mut Builder, Find, &mut Drivers),
) -> Result<Outline, Error> {
    Compiler { out, options, find, drivers, groups: Path::new(), count: 0, seen: Span::EMPTY }.tree(root, timing)?;
    let (mut outline, end) = (outline::<S>(out.written_mut())?, out.len());
    let mut at = 0;
    while let Some(&op) = Program(out.written()).op(at).filter(|_| at < end) {
        for nth in 0..usize::from(op.width) {
            if let Some(&Part { channel, previous: 0, .. }) = Program(out.written()).leaf(at, &op).parts.get(nth) {
                out.put(channel)?;
                outline.width += 1;
            }
        }
        at = op.children;
    }
    Ok(outline)
}

/// A group whose children are being written.
struct Group<'a, S: Scalar> {
    at: u32,
    is_sequence: bool,
    holds_start: bool,
    steps: &'a dyn StepList<S>,
    gap: Ticks,
    written: u32,
}

struct Compiler<'c, 'a, 'b, S: Scalar> {
    out: &'c mut Builder<'b>,
    options: &'c Options<'c>,
    find: Find<'c>,
    drivers: &'c mut Drivers,
    groups: Path<Group<'a, S>>,
    count: u32,
    seen: Span,
}

impl<'a, S: Scalar> Compiler<'_, 'a, '_, S> {
    #[inline(never)]
    fn tree(&mut self, root: &Step<'a, S>, timing: Timing) -> Result<(), Error> {
        self.step(root, timing)?;
        while let Some(group) = self.groups.last_mut() {
            let Some(step) = group.steps.step(group.written as usize) else {
                let (at, end) = (group.at as usize, self.out.len());
                record_mut(self.out.written_mut(), at).into_iter().for_each(|op: &mut Op| op.end = end);
                self.groups.pop();
                continue;
            };
            let delay = wide::multiply(group.gap.get(), group.written) + u64::from(step.timing.delay.get());
            group.written += 1;
            self.step(&step, Timing { delay: Ticks::new(delay.try_into().or(Err(Error::TooLong))?), ..step.timing })?;
        }
        Ok(())
    }

    /// Writes a step, and opens it if it is a group.
    #[inline(never)]
    fn step(&mut self, step: &Step<'a, S>, timing: Timing) -> Result<(), Error> {
        require(!self.groups.is_full(), Error::TooDeep)?;
        self.count_one()?;
        let flag = |is_set: bool, flag: u8| if is_set { flag } else { 0 };
        let holds_start =
            step.holds_start || self.groups.last().map_or(self.options.holds_start, |group| group.holds_start);
        let mut op = Op {
            flags: flag(timing.yoyo, Op::YOYO)
                | flag(timing.is_endless, Op::ENDLESS)
                | flag(step.tag.is_some(), Op::TAGGED)
                | flag(holds_start, Op::HOLDS_START),
            repeat: timing.repeat,
            delay: exact(timing.delay)?,
            tag: step.tag.unwrap_or(0),
            ..Op::zeroed()
        };
        let at = self.out.len();
        self.out.put(op)?;
        let mut open = |steps, gap, role| {
            _ = self.groups.push(Group {
                at,
                is_sequence: role == Role::SEQUENCE,
                holds_start,
                steps,
                gap,
                written: 0,
            });
            role
        };
        match (step.body, step.duration) {
            (Body::Invalid(misfit), _) => return Err(misfit.into()),
            (Body::One(_) | Body::All(_) | Body::Path { .. }, _) => self.leaf(step, &mut op, at)?,
            _ if !matches!(step.pace, Pace::Eased(Easing::Curve(Curve::Linear))) => {
                return Err(Misfit::GroupEasing.into());
            }
            _ if !matches!(step.style, Style::Plain) => return Err(Misfit::GroupStyle.into()),
            (Body::Wait, duration) => (op.role, op.length) = (Role::WAIT, exact(duration.unwrap_or_default())?),
            (_, Some(_)) => return Err(Misfit::GroupDuration.into()),
            (Body::Cue, None) => op.role = Role::CUE,
            (Body::Sequence(steps), None) => op.role = open(steps, Ticks::ZERO, Role::SEQUENCE),
            (Body::Parallel { steps, gap }, None) => op.role = open(steps, gap, Role::PARALLEL),
        }
        (op.children, op.end) = (self.out.len(), self.out.len());
        self.out.patch(at, op);
        Ok(())
    }

    fn leaf(&mut self, step: &Step<S>, op: &mut Op, at: u32) -> Result<(), Error> {
        op.role = Role::MOVE;
        op.style = match step.style {
            Style::Plain => StyleCode::PLAIN,
            Style::Rounded => StyleCode::ROUNDED,
            Style::Color => StyleCode::COLOR,
            Style::Rotation(driver) => {
                self.drivers.bring(driver);
                StyleCode::ROTATION
            }
            Style::Angle { turn } => {
                require(turn.admit()? > S::ZERO, Misfit::Turn)?;
                op.turn = turn.to_word();
                StyleCode::ANGLE
            }
        };
        let goal = |nth: usize| match step.body {
            Body::One(goal) => (nth == 0).then_some(goal),
            Body::All(goals) => goals.goal(nth),
            Body::Path { channels: [x, y], heading, .. } => {
                [Some(x), Some(y), heading].get(nth).copied()?.map(|channel| Goal::to(channel, S::ZERO))
            }
            _ => None,
        };
        let law = step.law().map(|(law, _)| law);
        for goal in (0..).map_while(goal) {
            let goal = goal.checked(self.options.slots)?;
            require(goal.velocity.is_none() || step.is_thrown(), Misfit::Velocity)?;
            let is_turned_by = op.style == StyleCode::ROTATION && goal.change == Change::By;
            require(!is_turned_by || law == Some(spring::FLING), Misfit::RotationBy)?;
            self.part(&goal, at)?;
            op.width += 1;
        }

        if let Body::Path { points, code, .. } = step.body {
            require(matches!(op.style, StyleCode::PLAIN | StyleCode::ROUNDED), Misfit::PathStyle)?;
            require(!step.is_thrown(), Misfit::PathThrow)?;
            op.path_segments = self.path(points, code)?;
        } else if op.style == StyleCode::ROTATION {
            require(op.width == 4, Misfit::RotationWidth)?;
            require(!step.is_thrown() || law == Some(spring::SPRING), Misfit::RotationThrow)?;
        }
        self.pace(step, op)?;
        for goal in (0..if op.is_thrown() { op.width.into() } else { 0 }).map_while(goal) {
            let velocity =
                goal.checked(self.options.slots)?.velocity.map(S::per_second_to_velocity).unwrap_or_default();
            self.out.put(Launch { velocity: S::velocity_to_words(velocity), ..Launch::zeroed() })?;
        }
        Ok(())
    }

    /// Writes a part of the step at `at`.
    fn part(&mut self, goal: &Goal<S>, at: u32) -> Result<(), Error> {
        self.count_one()?;
        let channel = (self.find)(goal.channel)? as u32;
        let previous = if self.seen.extend(channel) { None } else { self.previous_step(channel, at) };
        if let Some(previous) = previous {
            let nearest_common = self.groups.iter().rfind(|group| group.at <= previous);
            require(previous != at && nearest_common.is_some_and(|group| group.is_sequence), Error::SharedChannel)?;
        }
        Ok(self.out.put(Part {
            channel,
            previous: previous.map_or(0, |at| at + 1),
            change: goal.change as u8,
            has_velocity: goal.velocity.is_some().into(),
            inherited: Inherited::NOTHING,
            variant: 0,
            before: 0,
            from: goal.from.to_word(),
            to: goal.to.to_word(),
        })?)
    }

    /// Where the latest step that moves `channel` is, the one being written at `here` included.
    fn previous_step(&self, channel: u32, here: u32) -> Option<u32> {
        let (program, mut at, mut latest) = (Program(self.out.written()), 0, None);
        let own = program.0.get(here as usize + words_for::<Op>(1)..)?;
        // A part starts with its channel.
        if own.iter().step_by(words_for::<Part>(1)).any(|&own| own == channel) {
            return Some(here);
        }
        while let Some(op) = program.op(at) {
            latest =
                if program.leaf(at, op).parts.iter().any(|part| part.channel == channel) { Some(at) } else { latest };
            at = op.children;
        }
        latest
    }

    /// Writes a path's points and table, and counts its segments.
    fn path(&mut self, points: &[[S; 2]], code: &Paths) -> Result<u16, Error> {
        let segments = wide::divide(points.len() as u64, 3) as usize;
        require((1..=MAX_PATH_SEGMENTS).contains(&segments) && points.len() == 3 * segments + 1, Misfit::PathPoints)?;
        let words = self.out.reserve(2 * points.len() + segments * path::TABLE_WORDS)?;
        let (stored, table) = words.split_at_mut_checked(2 * points.len()).unwrap_or_default();
        for (word, number) in stored.iter_mut().zip(points.as_flattened()) {
            *word = number.admit()?.to_word();
        }
        (code.measure)(stored.as_chunks().0, table);
        self.drivers.paths = Some(code.locate);
        Ok(segments as u16)
    }

    fn pace(&mut self, step: &Step<S>, op: &mut Op) -> Result<(), Error> {
        op.length = step.eased_length();
        require(op.length <= i32::MAX as u32, Error::TooLong)?;
        match (step.law(), step.pace) {
            (Some((law, constants)), _) => {
                self.drivers.kernels.bring(step.kernel);
                op.law = law;
                if step.is_thrown() {
                    require(step.duration.is_none(), Misfit::ThrowDuration)?;
                    // Until it is launched: not nothing, so that it may be endless.
                    (op.pace, op.length) = (if law == spring::FLING { PaceCode::FLUNG } else { PaceCode::THROWN }, 1);
                }
                Ok(self.out.put(constants)?)
            }
            (_, Pace::HostEased(function)) => {
                op.pace = PaceCode::HOST;
                Ok(self.out.put(function)?)
            }
            (_, Pace::Eased(easing @ (Easing::Steps(_) | Easing::Stops(_)))) => {
                let shape = Shape::Eased(easing);
                (op.pace, op.law.variant) = (PaceCode::STAIRS, shape.code());
                let size = shape.write_easing(&mut []).or(Err(Misfit::Stops))?;
                let room = bytemuck::must_cast_slice_mut(self.out.reserve(size.div_ceil(4))?);
                shape.write_easing(room).map(drop).or(Err(Error::InvalidStep))
            }
            _ => Err(Error::CustomEasing),
        }
    }

    fn count_one(&mut self) -> Result<(), Error> {
        self.count += 1;
        require(self.count <= MAX_STEPS_AND_GOALS, Error::TooManySteps)
    }
}
