//! Settles when each step of a program starts and, once its channels are known, the values that it moves between.

use super::goal::Change;
use super::leaf::{ANGLE, Inherited, Launch, Part, ROTATION, THROW_WORDS};
use super::program::{MAX_DEPTH, Op};
use super::step::Throw;
use super::{Leaf, Moment, Program};
use crate::built;
use crate::math::flight::Flight;
use crate::math::tangent::Moving;
use crate::math::{Bounce, Fling, Scalar, Spring, wide};
use crate::play::error::require;
use crate::play::state::{record_mut, records_mut, words_for};
use crate::play::{Error, Host};

/// What a playback needs to know of what it plays.
#[derive(Clone, Copy, Default)]
pub(in crate::play) struct Outline {
    /// In which an endless step counts for one pass.
    pub length: u32,
    pub is_open: bool,
    pub announces: bool,
}

/// Checks the timing of a program whose springs have yet to be launched.
pub(super) fn outline<S: Scalar>(words: &mut [u32]) -> Result<Outline, Error> {
    Scheduler::<S> { words, values: None, host: &() }.whole(false)
}

/// Gives each step its start values, and each spring its length. `values` are the channels', and are left as they
/// were. What has been [inherited](super::inherit) counts only if the program `starts_now`.
pub(in crate::play) fn resolve<S: Scalar>(
    words: &mut [u32],
    values: &mut [S],
    starts_now: bool,
    host: &dyn Host<S>,
) -> Outline {
    let outline = Scheduler { words, values: Some(values), host }.whole(starts_now).unwrap_or_default();
    write_values(words, 0, None, values, host);
    outline
}

/// The words of a leaf that are filled in when it is resolved.
pub(super) struct LeafMut<'a> {
    pub parts: &'a mut [Part],
    pub setting: u32,
    throw: [u32; THROW_WORDS],
    /// Empty, unless it is thrown.
    pub launches: &'a mut [Launch],
}

impl<'a> LeafMut<'a> {
    pub fn of(words: &'a mut [u32], at: u32, op: &Op) -> Option<Self> {
        let width = usize::from(op.width);
        let own = words.get_mut(at as usize..)?.get_mut(words_for::<Op>(1)..)?;
        let (parts, rest) = own.split_at_mut_checked(words_for::<Part>(width))?;
        let (&mut setting, law) = rest.split_first_mut()?;
        let (throw, launches) = if op.is_thrown() {
            (*law.first_chunk()?, records_mut(law, THROW_WORDS, width)?)
        } else {
            Default::default()
        };
        Some(Self { parts: records_mut(parts, 0, width)?, setting, throw, launches })
    }
}

/// Writes what the step at `at` leaves in its channels at a moment of its parent's.
fn write_values<S: Scalar>(words: &[u32], at: u32, moment: Option<Moment>, values: &mut [S], host: &dyn Host<S>) {
    let mut write = |channel: usize, value| values.get_mut(channel).into_iter().for_each(|place| *place = value);
    let visit = &mut |leaf: &Leaf<S>, moment| leaf.values(moment, at, host, &mut write);
    Program::new(words).walk_from(at, moment, MAX_DEPTH, &mut 0, visit);
}

/// While it resolves, the channels themselves hold the values that the steps so far have left.
struct Scheduler<'a, S: Scalar> {
    words: &'a mut [u32],
    values: Option<&'a mut [S]>,
    host: &'a dyn Host<S>,
}

impl<S: Scalar> Scheduler<'_, S> {
    fn whole(&mut self, starts_now: bool) -> Result<Outline, Error> {
        let (root, length) = self.step(0, 0, starts_now, MAX_DEPTH)?;
        Ok(Outline { length, is_open: root.has(Op::ENDLESS | Op::OPEN), announces: root.has(Op::ANNOUNCES) })
    }

    /// Schedules the step at `at` for no sooner than `earliest`. Returns it, and when it ends.
    fn step(&mut self, at: u32, earliest: u32, starts_now: bool, depth: u8) -> Result<(Op, u32), Error> {
        let depth = depth.checked_sub(1).ok_or(Error::TooDeep)?;
        let mut op = *Program::<S>::new(self.words).op(at).ok_or(Error::InvalidStep)?;
        op.start = self.fit(u64::from(earliest) + u64::from(op.delay))?;
        op.flags = op.flags & !Op::OPEN | if op.has(Op::TAGGED) { Op::ANNOUNCES } else { 0 };
        let starts_now = starts_now && op.start == 0;
        if op.is_group() {
            op.length = 0;
            let (mut child, is_sequence) = (op.children, op.kind == Op::SEQUENCE);
            while child < op.end {
                require(!(is_sequence && op.has(Op::OPEN)), Error::EndlessNotLast)?;
                let (step, end) = self.step(child, if is_sequence { op.length } else { 0 }, starts_now, depth)?;
                op.flags |= step.flags & Op::ANNOUNCES | if step.has(Op::ENDLESS | Op::OPEN) { Op::OPEN } else { 0 };
                (op.length, child) = (op.length.max(end), step.end);
            }
        } else if op.width > 0 {
            op.length = self.resolve_leaf(at, &op, starts_now).unwrap_or(op.length);
        }
        require(!op.has(Op::OPEN) || !(op.has(Op::ENDLESS) || op.repeat > 0), Error::EndlessNotLast)?;
        if op.length == 0 && op.has(Op::ENDLESS) {
            // A spring that turns out to have nowhere to go is no fault of the recipe's.
            require(self.values.is_some(), Error::EndlessZeroLength)?;
            op.flags &= !Op::ENDLESS;
        }
        *record_mut(self.words, at as usize).ok_or(Error::InvalidStep)? = op;

        let ends_mirrored = op.has(Op::YOYO) && op.repeat % 2 == 1;
        if let Some(values) = self.values.as_deref_mut().filter(|_| op.width > 0 || ends_mirrored) {
            write_values(self.words, at, Some(Moment { is_finishing: true, ..Moment::still(0) }), values, self.host);
        }
        let all_passes = wide::multiply(op.length, u32::from(op.repeat) + 1);
        Ok((op, self.fit(u64::from(op.start) + all_passes)?))
    }

    /// A time that is too long is refused when the program is checked. Springs that make it so later are cut short.
    fn fit(&self, time: u64) -> Result<u32, Error> {
        u32::try_from(time).or(if self.values.is_some() { Ok(u32::MAX) } else { Err(Error::TooLong) })
    }

    /// Returns the length of one pass, if that has only now become known.
    fn resolve_leaf(&mut self, at: u32, op: &Op, starts_now: bool) -> Option<u32> {
        let values = self.values.as_deref()?;
        let LeafMut { parts, setting, throw, launches } = LeafMut::of(self.words, at, op)?;
        for part in &mut *parts {
            let current = *values.get(part.channel as usize)?;
            if !starts_now {
                part.inherited = Inherited::NOTHING;
            }
            let start = if part.inherited == Inherited::NOTHING { current } else { S::from_word(part.before) };
            let (from, to) = Change::from_code(part.change).ends(S::from_word(part.from), S::from_word(part.to), start);
            let turns = op.style == ANGLE && op.kind != Op::FLING && !part.keeps_course();
            let from = if turns { from.turned_towards(to, S::from_word(setting)) } else { from };
            (part.before, part.from, part.to) = (current.to_word(), from.to_word(), to.to_word());
        }
        for (_, launch) in parts.iter().zip(&mut *launches).filter(|(part, _)| !starts_now && part.has_velocity == 0) {
            launch.velocity = [0; 2];
        }

        let throw = match op.kind {
            _ if !op.is_thrown() => return None,
            Op::SPRING => Throw::Spring(Spring::<S>::from_words(throw)),
            Op::FLING => Throw::Fling(Fling::from_words(throw)),
            _ => Throw::Bounce(Bounce::from_words(throw)),
        };
        let is_rotation = built::ROTATIONS && op.style == ROTATION;
        if is_rotation {
            offset_from_goal::<S>(parts.try_into().ok()?, launches.try_into().ok()?);
        }
        let lengths = parts.iter_mut().zip(launches).map(|(part, launch)| {
            let (goal, velocity) = (if is_rotation { S::ZERO } else { S::from_word(part.to) }, launch.velocity);
            let Flight { kind, to, parameters, length } =
                throw.launch(S::from_word(part.from), goal, S::velocity_from_words(velocity));
            part.to = if is_rotation { part.to } else { to.to_word() };
            *launch = Launch { velocity, kind: kind.code().into(), length, parameters };
            length
        });
        lengths.max()
    }
}

/// Turns a rotation's start and velocity into an offset from its goal, which then springs to nothing.
#[inline(never)]
fn offset_from_goal<S: Scalar>(parts: &mut [Part; 4], launches: &mut [Launch; 4]) {
    let goal = parts.map(|part| S::from_word(part.to));
    let start = Moving {
        values: parts.map(|part| S::from_word(part.from)),
        velocities: launches.map(|launch| S::velocity_from_words(launch.velocity)),
    };
    let offset = if parts.iter().all(Part::keeps_course) { start } else { start.nearest(goal) }.offset_from(goal);
    for (axis, (part, launch)) in parts.iter_mut().zip(launches).enumerate() {
        part.from = offset.values[axis % 4].to_word();
        launch.velocity = S::velocity_to_words(offset.velocities[axis % 4]);
    }
}
