//! A step of a program that moves channels, and its values.

use core::array::from_fn;
use core::marker::PhantomData;

use bytemuck::{Pod, Zeroable};

use super::Moment;
use super::goal::Change;
use super::handover::{Handover, Underlying};
use super::program::Op;
use crate::built;
use crate::clip::Shape;
use crate::math::flight::{Flight, FlightKind};
use crate::math::tangent::Moving;
use crate::math::{Easing, Scalar, path, rotation, slope_at};
use crate::play::Host;
use crate::play::lanes::Course;
use crate::play::state::{records, words_for};

/// What a step does to one channel. Until the program is resolved, `from` and `to` are as the goal gave them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(in crate::play) struct Part {
    pub channel: u32,
    /// One past where the previous step on this channel is, or 0.
    pub(super) previous: u32,
    pub(super) change: u16,
    pub(super) has_velocity: u8,
    pub(super) inherited: Inherited,
    /// The channel's value just before the step. Until then, the place that it has inherited.
    pub(super) before: u32,
    pub(super) from: u32,
    pub(super) to: u32,
}

/// What a part has taken over from the playback that it replaces, beside a velocity.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Inherited(u8);

impl Inherited {
    pub const NOTHING: Self = Self(0);
    pub const PLACE: Self = Self(1);
    /// The place, and the same goal.
    pub const COURSE: Self = Self(2);
}

impl Part {
    /// Whether it goes on the way round that it was going, even if the other has become shorter.
    pub(super) fn keeps_course(&self) -> bool {
        self.inherited == Inherited::COURSE && self.is_to()
    }

    pub(super) fn is_to(&self) -> bool {
        Change::from_code(self.change) == Change::To
    }
}

/// What a spring, fling or bounce has for each part.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Launch {
    pub velocity: [u32; 2],
    pub kind: u32,
    pub length: u32,
    pub parameters: [u32; 4],
}

/// The styles, as an [`Op`] has them.
pub(super) const PLAIN: u8 = 0;
pub(super) const ROUNDED: u8 = 1;
pub(super) const COLOR: u8 = 2;
pub(super) const ROTATION: u8 = 3;
pub(super) const ANGLE: u8 = 4;

/// The words of a spring, fling or bounce, which come before its launches.
pub(super) const THROW_WORDS: usize = 4;

/// An op, its parts, and one word that is an angle's turn or a path's number of segments. Then come a throw and its
/// launches; or a path's points and table, if it is one, and an easing.
pub(in crate::play) struct Leaf<'a, S> {
    op: &'a Op,
    pub parts: &'a [Part],
    points: &'a [[u32; 2]],
    table: &'a [u32],
    law: &'a [u32],
    scalar: PhantomData<S>,
}

impl<'a, S: Scalar> Leaf<'a, S> {
    pub(super) fn read(op: &'a Op, words: &'a [u32]) -> Option<Self> {
        let parts: &[Part] = records(words, words_for::<Op>(1), op.width.into())?;
        let (&setting, law) = words.get(words_for::<Op>(1) + words_for::<Part>(parts.len())..)?.split_first()?;
        let mut leaf = Self { op, parts, points: &[], table: &[], law, scalar: PhantomData };
        if op.is_path() {
            let segments = usize::from(setting as u16);
            leaf.points = leaf.law.split_off(..2 * (3 * segments + 1))?.as_chunks().0;
            leaf.table = leaf.law.split_off(..segments * path::TABLE_WORDS)?;
        }
        Some(leaf)
    }

    /// The course of a part, if a lane can follow it as it is.
    pub fn course(&self, part: usize) -> Option<Course<S>> {
        matches!(self.op.style, PLAIN | ANGLE).then(|| self.unstyled_course(part))?
    }

    /// Gives `write` each part's channel and value. A step that has not begun sets a channel back to what it was
    /// before, unless an earlier step that is at or after `scope` has just set it.
    pub fn values(&self, moment: Option<Moment>, scope: u32, host: &dyn Host<S>, write: &mut dyn FnMut(usize, S)) {
        let joint = moment.and_then(|moment| self.joint_value(moment.time as u32, host));
        for (index, part) in self.parts.iter().enumerate() {
            let value = match (moment, joint) {
                (None, _) if part.previous > scope => continue,
                (None, _) => S::from_word(part.before),
                // A path's third part is its heading.
                (_, Some(joint)) if index < 2 => self.styled(joint[index]),
                (_, Some(joint)) => joint[index % joint.len()],
                (Some(moment), None) => self.styled(self.separate_value(index, moment.time as u32, host)),
            };
            write(part.channel as usize, value);
        }
    }

    pub fn is_thrown(&self) -> bool {
        self.op.is_thrown()
    }

    /// How a part is moving as its own time rises, with its style left out. `steps()` has no velocity. `shown` is its
    /// channel's value, which is not the step's until the first advance.
    pub fn handover(&self, part: usize, time: u32, shown: S, host: &dyn Host<S>) -> Handover<S> {
        let at = |time| match self.joint_value(time, host) {
            Some(joint) => joint[part % joint.len()],
            None => self.separate_value(part, time, host),
        };
        let velocity = match self.unstyled_course(part) {
            Some(_) if self.is_rotation() => self.sprung_rotation(time, true).velocities[part % 4],
            Some(course) => course.velocity(time),
            None if matches!(self.easing(), Some(Easing::Steps(_))) => Default::default(),
            None => slope_at(time, self.op.length, &at),
        };
        let (style, value) = (self.op.style, at(time));
        let underlying = Underlying { style, value, thrown_to: self.is_thrown().then(|| self.ends(part).1) };
        let is_shown = !matches!(style, ROUNDED | COLOR) || self.styled(value) == shown;
        Handover { velocity, underlying: is_shown.then_some(underlying) }
    }

    fn is_rotation(&self) -> bool {
        built::ROTATIONS && self.op.style == ROTATION
    }

    fn ends(&self, part: usize) -> (S, S) {
        self.parts.get(part).map_or((S::ZERO, S::ZERO), |part| (S::from_word(part.from), S::from_word(part.to)))
    }

    fn easing(&self) -> Option<Easing<'a, S>> {
        let extras = bytemuck::try_cast_slice(self.law).ok().filter(|_| !self.op.has(Op::HOST_EASED))?;
        Shape::read_easing(self.op.easing, extras)
    }

    fn unstyled_course(&self, part: usize) -> Option<Course<S>> {
        let (from, to) = self.ends(part);
        if self.op.is_thrown() {
            let Launch { kind, length, parameters, .. } =
                *records(self.law, THROW_WORDS, self.parts.len())?.get(part)?;
            let to = if self.is_rotation() { S::ZERO } else { to };
            Some(Course::of_flight(from, Flight { kind: FlightKind::from_code(kind as u8)?, to, parameters, length }))
        } else if self.op.kind == Op::EASED && self.op.style != ROTATION {
            Course::eased(from, to, self.op.length, &self.easing()?)
        } else {
            None
        }
    }

    /// The eased share of the way, unless the step has ended on its goals.
    fn share(&self, time: u32, host: &dyn Host<S>) -> Option<S> {
        let (length, has_ended) = (self.op.length, time >= self.op.length);
        let share = match self.easing() {
            Some(easing) if has_ended => easing.at_end(),
            Some(easing) => easing.at_ticks(time, length),
            None if time == 0 && !has_ended => S::ZERO,
            None => {
                let x = if has_ended { S::ONE } else { Easing::LINEAR.at_ticks(time, length) };
                host.ease(*self.law.first()?, x).admit().unwrap_or(x)
            }
        };
        (!has_ended || share != S::ONE).then_some(share)
    }

    #[inline(never)]
    fn sprung_rotation(&self, time: u32, with_velocities: bool) -> Moving<S> {
        let mut offset = Moving { values: [S::ZERO; 4], velocities: Default::default() };
        for (axis, (value, velocity)) in offset.values.iter_mut().zip(&mut offset.velocities).enumerate() {
            let Some(course) = self.unstyled_course(axis) else { break };
            *value = course.value(time);
            if with_velocities {
                *velocity = course.velocity(time);
            }
        }
        offset.added_to(from_fn(|part| self.ends(part).1))
    }

    /// The value of a rotation or a path, whose parts are worked out together.
    fn joint_value(&self, time: u32, host: &dyn Host<S>) -> Option<[S; 4]> {
        if self.op.is_path() {
            let [x, y, heading] = path::locate(self.points, self.table, self.share(time, host).unwrap_or(S::ONE));
            Some([x, y, heading, S::ZERO])
        } else if self.is_rotation() {
            let (from, to) = (from_fn(|part| self.ends(part).0), from_fn(|part| self.ends(part).1));
            if self.is_thrown() {
                return Some(if time < self.op.length { self.sprung_rotation(time, false).values } else { to });
            }
            Some(match self.share(time, host) {
                None => to,
                Some(share) if share == S::ZERO => from,
                Some(share) => rotation::slerp(from, to, share),
            })
        } else {
            None
        }
    }

    fn separate_value(&self, part: usize, time: u32, host: &dyn Host<S>) -> S {
        let (from, to) = self.ends(part);
        match self.unstyled_course(part) {
            Some(course) => course.value(time),
            None => self.share(time, host).map_or(to, |share| S::lerp(from, to, share)),
        }
    }

    fn styled(&self, value: S) -> S {
        match self.op.style {
            ROUNDED => value.rounded(),
            COLOR => value.within_unit(),
            _ => value,
        }
    }
}
