//! Settles when each step of a program starts and, once its channels are known, the values that it moves between.

use core::array::from_fn;

use super::leaf::{Context, LeafMut};
use super::op::{Inherited, Launch, Op, PaceCode, Part, Path, Role, StyleCode};
use super::program::Program;
use crate::engine::{Change, Error, Moment, Outline, Rotations, Rounding, require};
use crate::lanes::Law;
use crate::math::{Scalar, Segment, wide};
use crate::store::record_mut;

/// Ends a channel's segment with its last visible change.
type Shorten<'a> = &'a dyn Fn(usize, Law, &mut Segment, Rounding);

/// Checks the timing of a program whose springs have yet to be launched.
pub fn outline<S: Scalar>(words: &mut [u32]) -> Result<Outline, Error> {
    Scheduler { words, channels: None, shorten: &|_, _, _, _| {} }.whole::<S>(false)
}

/// Gives each step its start values, and each spring its length. `values` are the channels', and are left as they
/// were. What has been [inherited](super::handover) counts only if the program `starts_now`.
pub fn resolve<S: Scalar>(
    words: &mut [u32],
    values: &mut [u32],
    starts_now: bool,
    context: Context,
    shorten: Shorten,
) -> Outline {
    let mut scheduler = Scheduler { words, channels: Some((values, context)), shorten };
    let outline = scheduler.whole::<S>(starts_now).unwrap_or_default();
    scheduler.write_values::<S>(0, None);
    outline
}

/// While it resolves, the channels themselves hold the values that the steps so far have left.
struct Scheduler<'a> {
    words: &'a mut [u32],
    channels: Option<(&'a mut [u32], Context<'a>)>,
    shorten: Shorten<'a>,
}

impl Scheduler<'_> {
    fn whole<S: Scalar>(&mut self, starts_now: bool) -> Result<Outline, Error> {
        // Where each open step is, and whether it starts as the program is played.
        let (mut path, mut next) = (Path::<(u32, bool)>::new(), 0);
        loop {
            let (mut earliest, mut is_now) = (0, starts_now);
            if let Some(&(parent, parent_is_now)) = path.last() {
                let parent = self.op(parent)?;
                require(parent.role != Role::SEQUENCE || !parent.has(Op::OPEN), Error::EndlessNotLast)?;
                (earliest, is_now) = (if parent.role == Role::SEQUENCE { parent.length } else { 0 }, parent_is_now);
            }
            let op = self.open::<S>(next, earliest, is_now)?;
            path.push((core::mem::replace(&mut next, op.children), is_now && op.start == 0)).or(Err(Error::TooDeep))?;
            while let Some(&(at, _)) = path.last()
                && self.op(at)?.end <= next
            {
                path.pop();
                let (op, end) = self.close::<S>(at)?;
                let is_open = op.has(Op::ENDLESS | Op::OPEN);
                let Some(&(parent, _)) = path.last() else {
                    return Ok(Outline { length: end, width: 0, is_open, emits: op.has(Op::EMITS) });
                };
                let parent = self.op(parent)?;
                parent.flags |= op.flags & Op::EMITS | if is_open { Op::OPEN } else { 0 };
                parent.length = parent.length.max(end);
            }
        }
    }

    fn op(&mut self, at: u32) -> Result<&mut Op, Error> {
        record_mut(self.words, at as usize).filter(|op: &&mut Op| at < op.children).ok_or(Error::InvalidStep)
    }

    /// Schedules the step at `at` for no sooner than `earliest`, before its children.
    fn open<S: Scalar>(&mut self, at: u32, earliest: u32, is_now: bool) -> Result<Op, Error> {
        let mut op = *self.op(at)?;
        op.start = self.fit(u64::from(earliest) + u64::from(op.delay))?;
        op.flags = op.flags & !Op::OPEN | if op.has(Op::TAGGED) { Op::EMITS } else { 0 };
        if op.is_group() {
            op.length = 0;
        } else if let Some((values, context)) = self.channels.as_ref().filter(|_| op.width > 0) {
            op.length = resolve_leaf::<S>(
                LeafMut::of(self.words, at, &op),
                &op,
                values,
                is_now && op.start == 0,
                *context,
                self.shorten,
            );
        }
        *self.op(at)? = op;
        Ok(op)
    }

    /// Finishes a step after its children. Returns it, and when it ends.
    fn close<S: Scalar>(&mut self, at: u32) -> Result<(Op, u32), Error> {
        let is_resolving = self.channels.is_some();
        let op = self.op(at)?;
        require(!op.has(Op::OPEN) || !(op.has(Op::ENDLESS) || op.repeat > 0), Error::EndlessNotLast)?;
        if op.length == 0 && op.has(Op::ENDLESS) {
            // A spring that turns out to have nowhere to go is no fault of the recipe's.
            require(is_resolving, Error::EndlessZeroLength)?;
            op.flags &= !Op::ENDLESS;
        }
        let op = *op;
        if op.width > 0 || (op.has(Op::YOYO) && op.repeat % 2 == 1) {
            self.write_values::<S>(at, Some(Moment { is_finishing: true, ..Moment::still(0) }));
        }
        Ok((op, self.fit(u64::from(op.start) + wide::multiply(op.length, u32::from(op.repeat) + 1))?))
    }

    /// A time that is too long is refused when the program is checked. Springs that make it so later are cut short.
    fn fit(&self, time: u64) -> Result<u32, Error> {
        u32::try_from(time).or(if self.channels.is_some() { Ok(u32::MAX) } else { Err(Error::TooLong) })
    }

    /// Writes what the step at `at` leaves in its channels at a moment of its parent's.
    fn write_values<S: Scalar>(&mut self, at: u32, moment: Option<Moment>) {
        if let Some((values, context)) = &mut self.channels {
            let mut write =
                |channel: usize, value| values.get_mut(channel).into_iter().for_each(|place| *place = value);
            Program(self.words)
                .walk(at, moment, &mut |leaf, moment| leaf.values::<S>(moment, at, *context, &mut write));
        }
    }
}

/// Returns the length of one pass.
#[inline(never)]
fn resolve_leaf<S: Scalar>(
    leaf: LeafMut,
    op: &Op,
    values: &[u32],
    starts_now: bool,
    context: Context,
    shorten: Shorten,
) -> u32 {
    let LeafMut { parts, constants, launches } = leaf;
    for part in &mut *parts {
        let current = values.get(part.channel as usize).copied().unwrap_or(0);
        if !starts_now {
            part.inherited = Inherited::NOTHING;
        }
        let start = if part.inherited == Inherited::NOTHING { current } else { part.before };
        let (mut from, to) = Change::from_code(part.change).ends::<S>(part.from, part.to, start);
        if op.style == StyleCode::ANGLE && op.pace != PaceCode::FLUNG && !part.keeps_course() {
            from = S::from_word(from).turned_towards(S::from_word(to), S::from_word(op.turn)).to_word();
        }
        (part.before, part.from, part.to) = (current, from, to);
    }
    for (_, launch) in parts.iter().zip(&mut *launches).filter(|(part, _)| !starts_now && part.has_velocity == 0) {
        (launch.velocity, launch.parameters[0]) = ([0; 2], 0);
    }

    let Some(kernel) = context.drivers.kernels.of(op.law.kind).filter(|_| op.is_thrown()) else { return op.length };
    let rotations = context.drivers.rotations().filter(|_| op.style == StyleCode::ROTATION);
    if let (Some(rotations), Some(parts), Some(launches)) =
        (rotations, parts.first_chunk_mut(), launches.first_chunk_mut())
    {
        offset_from_goal(rotations, parts, launches);
    }
    let longest = parts.iter_mut().zip(&mut *launches).fold(0, |longest, (part, launch)| {
        let goal = if rotations.is_some() { 0 } else { part.to };
        let mut segment = Segment { length: 0, from: part.from, to: goal, parameters: constants };
        let start =
            kernel.moves.map_or(launch.velocity, |moves| (moves.impetus)(&launch.velocity, launch.parameters[0]));
        part.variant = (kernel.launch)(&mut segment, op.law.variant, &start);
        if rotations.is_none() {
            let rounding = if op.style == StyleCode::ROUNDED { Rounding::ToWholes } else { Rounding::None };
            shorten(part.channel as usize, Law { variant: part.variant, ..op.law }, &mut segment, rounding);
        }
        part.to = if rotations.is_some() { part.to } else { segment.to };
        (launch.length, launch.parameters) = (segment.length, segment.parameters);
        segment.length.max(longest)
    });
    kernel.moves.map_or(longest, |moves| {
        (moves.align)(&mut |visit| {
            for (part, Launch { length, parameters, .. }) in parts.iter_mut().zip(&mut *launches) {
                let mut segment = Segment { length: *length, from: part.from, to: part.to, parameters: *parameters };
                visit(&mut segment, &mut part.variant);
                (*length, *parameters) = (segment.length, segment.parameters);
            }
        })
    })
}

/// Turns a rotation's start and velocity into an offset from its goal, which then springs to nothing.
#[inline(never)]
fn offset_from_goal(rotations: &Rotations, parts: &mut [Part; 4], launches: &mut [Launch; 4]) {
    let start = (from_fn(|axis| parts[axis % 4].from), from_fn(|axis| launches[axis % 4].velocity));
    let offset = (rotations.offset)(&start, &from_fn(|axis| parts[axis % 4].to), parts.iter().all(Part::keeps_course));
    for (axis, (part, launch)) in parts.iter_mut().zip(launches).enumerate() {
        (part.from, launch.velocity) = (offset.0[axis % 4], offset.1[axis % 4]);
    }
}
