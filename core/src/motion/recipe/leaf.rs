//! A step of a program that moves channels, and its values.

use core::array::from_fn;

use super::op::{Launch, Op, PaceCode, Part, StyleCode};
use crate::clip::Shape;
use crate::engine::{Course, Drivers, Handover, Limits, Moment, Spin, Underlying, WordHost, Write, segment_velocity};
use crate::lanes::Law;
use crate::math::{Easing, Scalar, Segment, path, slope_at};
use crate::motion::visible::{first_change, run_after};
use crate::store::{records, records_mut, words_for};

/// The code that a step's values may need.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub drivers: &'a Drivers,
    pub host: &'a dyn WordHost,
}

pub struct Leaf<'a> {
    pub op: &'a Op,
    pub parts: &'a [Part],
    points: &'a [[u32; 2]],
    table: &'a [u32],
    pace: &'a [u32],
}

/// The words of a leaf that are filled in when it is resolved.
pub struct LeafMut<'a> {
    pub parts: &'a mut [Part],
    pub constants: [u32; 4],
    /// Empty, unless it is thrown.
    pub launches: &'a mut [Launch],
}

impl<'a> LeafMut<'a> {
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn of(words: &'a mut [u32], at: u32, op: &Op) -> Self {
        let (width, own) = (usize::from(op.width), words.get_mut((at as usize).wrapping_add(words_for::<Op>(1))..));
        let (parts, pace) = own.and_then(|own| own.split_at_mut_checked(words_for::<Part>(width))).unwrap_or_default();
        let constants = pace.first_chunk().copied().unwrap_or_default();
        let launches = records_mut(pace, constants.len(), if op.is_thrown() { width } else { 0 }).unwrap_or_default();
        Self { parts: records_mut(parts, 0, width).unwrap_or_default(), constants, launches }
    }
}

impl<'a> Leaf<'a> {
    /// `words` start with the op.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn of(op: &'a Op, words: &'a [u32]) -> Self {
        let parts: &[Part] = records(words, words_for::<Op>(1), op.width.into()).unwrap_or_default();
        let mut pace = words.get(words_for::<Op>(1) + words_for::<Part>(parts.len())..).unwrap_or_default();
        let segments = usize::from(op.path_segments);
        let points = pace.split_off(..if segments > 0 { 2 * (3 * segments + 1) } else { 0 }).unwrap_or_default();
        let table = pace.split_off(..segments * path::TABLE_WORDS).unwrap_or_default();
        Self { op, parts, points: points.as_chunks().0, table, pace }
    }

    /// Whether lanes can follow its [segments](Self::segment) as they are.
    pub fn has_lanes(&self) -> bool {
        matches!(self.op.style, StyleCode::PLAIN | StyleCode::ANGLE) && self.has_segments() && !self.is_path()
    }

    /// A part's motion with its style left out, if the step [has such](Self::has_segments).
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn segment(&self, nth: usize, context: Context) -> (Law, Segment) {
        let Part { from, to, variant, .. } = self.part(nth);
        match records::<Launch>(self.pace, 4, self.parts.len()).and_then(|launches| launches.get(nth)) {
            Some(&Launch { length, parameters, .. }) if self.op.is_thrown() => {
                let to = if self.is_rotation() { 0 } else { to };
                (Law { variant, ..self.op.law }, Segment { length, from, to, parameters })
            }
            _ => self.tween(from, to, context),
        }
    }

    /// Gives `write` each part's channel and value. A step that has not begun sets a channel back to what it was
    /// before, unless an earlier step that is at or after `scope` has just set it.
    pub fn values<S: Scalar>(&self, moment: Option<Moment>, scope: u32, context: Context, write: Write) {
        let time = moment.map(|moment| moment.time as u32);
        let joint = time.and_then(|time| self.joint_value::<S>(time, context));
        for (nth, part) in self.parts.iter().enumerate() {
            let value = match (time, joint) {
                (None, _) if part.previous > scope => continue,
                (None, _) => part.before,
                // A path's third part is its heading.
                (_, Some(joint)) if nth >= 2 => joint[nth % 4],
                (_, Some(joint)) => self.styled::<S>(joint[nth % 4]),
                (Some(time), None) => self.styled::<S>(self.separate_value::<S>(nth, time, context)),
            };
            write(part.channel as usize, value);
        }
    }

    /// How a part is moving as its own time rises, with its style left out. `steps()` has no velocity. `shown` is its
    /// channel's value, which is not the step's until the first advance.
    pub fn handover<S: Scalar>(&self, nth: usize, time: u32, shown: u32, context: Context) -> Handover {
        let at = |time| match self.joint_value::<S>(time, context) {
            Some(joint) => joint[nth % 4],
            None => self.separate_value::<S>(nth, time, context),
        };
        let velocity = if self.is_rotation() && self.op.is_thrown() {
            self.sprung_rotation::<S>(time, true, context).1[nth % 4]
        } else if self.has_segments() && !self.is_path() && !self.is_rotation() {
            self.segment_velocity::<S>(nth, time, context)
        } else if matches!(self.stairs::<S>(), Some(Easing::Steps(_))) {
            [0; 2]
        } else {
            S::velocity_to_words(slope_at(time, self.op.length, &|time| S::from_word(at(time))))
        };
        let (style, value, thrown_to) = (self.op.style, at(time), self.op.is_thrown().then(|| self.part(nth).to));
        let acceleration =
            context.drivers.kernels.moves(self.op.law).filter(|_| self.op.is_thrown()).map_or(0, |moves| {
                let (law, segment) = self.segment(nth, context);
                if time < segment.length { (moves.acceleration)(&segment, time, law.variant) } else { 0 }
            });
        let is_rounded = style == StyleCode::ROUNDED;
        let underlying = Underlying { style: style.0, is_rounded, value, thrown_to, acceleration };
        // An angle or a rotation may start whole turns from what its channel shows.
        let is_shown = matches!(style, StyleCode::ANGLE | StyleCode::ROTATION) || self.styled::<S>(value) == shown;
        Handover { velocity, underlying: is_shown.then_some(underlying) }
    }

    /// The ticks for which a part looks like `shown`, as its time rises or falls. It may give too few.
    pub fn unseen<S: Scalar>(
        &self,
        nth: usize,
        time: (u32, bool),
        limits: &Limits,
        shown: u32,
        context: Context,
    ) -> u32 {
        let is_stepped = matches!(self.stairs::<S>(), Some(Easing::Steps(_)));
        let is_coarse = self.op.style == StyleCode::ROUNDED || limits.resolution != 0;
        if !(is_stepped || (is_coarse && self.has_segments())) || self.is_path() || self.is_rotation() {
            return 0;
        }
        let ((law, segment), (elapsed, rising)) = (self.segment(nth, context), time);
        let course = Course { law, segment: &segment, elapsed, rising };
        let level = |value| context.drivers.limiter().map_or(value, |limiter| (limiter.level)(limits, value));
        let at = |time| self.styled::<S>(self.separate_value::<S>(nth, time, context));
        let now = level(shown);
        first_change(
            if rising { self.op.length.saturating_sub(elapsed) } else { elapsed },
            &|ticks| level(at(course.after(ticks))) == now,
            &|ticks| if is_stepped { u32::MAX } else { run_after::<S>(&context.drivers.kernels, course, ticks) },
        )
    }

    /// Those of its law, if a kernel follows that.
    pub fn constants(&self) -> [u32; 4] {
        self.pace.first_chunk().copied().unwrap_or_default()
    }

    fn has_segments(&self) -> bool {
        self.op.pace == PaceCode::TWEEN || self.op.is_thrown()
    }

    fn is_path(&self) -> bool {
        self.op.path_segments > 0
    }

    fn is_rotation(&self) -> bool {
        self.op.style == StyleCode::ROTATION
    }

    fn part(&self, nth: usize) -> Part {
        self.parts.get(nth).copied().unwrap_or(bytemuck::zeroed())
    }

    fn tween(&self, from: u32, to: u32, context: Context) -> (Law, Segment) {
        let (law, parameters) = (self.op.law, self.constants());
        let mut segment = Segment { length: self.op.length, from, to, parameters };
        context.drivers.kernels.of(law.kind).map(|kernel| (kernel.launch)(&mut segment, law.variant, &[0; 2]));
        (law, segment)
    }

    fn stairs<S: Scalar>(&self) -> Option<Easing<'a, S>> {
        let extras = (self.op.pace == PaceCode::STAIRS).then(|| bytemuck::must_cast_slice(self.pace))?;
        Shape::read_easing(self.op.law.variant, extras)
    }

    /// The eased share of the way, unless the step has ended on its goals.
    fn share<S: Scalar>(&self, time: u32, context: Context) -> Option<u32> {
        let (length, has_ended, one) = (self.op.length, time >= self.op.length, S::ONE.to_word());
        let x = || if has_ended { S::ONE } else { S::from_progress(S::progress(time, S::rate(length))) };
        let share = match (self.op.pace, self.stairs::<S>()) {
            (_, Some(Easing::Stops(stops))) => stops.at(x()).to_word(),
            (_, Some(Easing::Steps(steps))) if !has_ended => steps.at_ticks::<S>(time, length).to_word(),
            (PaceCode::HOST, _) if time == 0 && !has_ended => 0,
            (PaceCode::HOST, _) => {
                let share = context.host.ease(self.pace.first().copied().unwrap_or(0), x().to_word());
                S::from_word(share).admit().unwrap_or(x()).to_word()
            }
            _ => {
                let (law, segment) = self.tween(0, one, context);
                context.drivers.kernels.at(law, &segment, time)
            }
        };
        (!has_ended || share != one).then_some(share)
    }

    fn segment_value(&self, nth: usize, time: u32, context: Context) -> u32 {
        let (law, segment) = self.segment(nth, context);
        context.drivers.kernels.at(law, &segment, time)
    }

    fn segment_velocity<S: Scalar>(&self, nth: usize, time: u32, context: Context) -> [u32; 2] {
        let (law, segment) = self.segment(nth, context);
        let velocity = |kernel| S::velocity_to_words(segment_velocity::<S>(kernel, &segment, law.variant, time));
        context.drivers.kernels.of(law.kind).map_or([0; 2], velocity)
    }

    #[inline(never)]
    fn sprung_rotation<S: Scalar>(&self, time: u32, with_velocities: bool, context: Context) -> Spin {
        let velocity = |axis| if with_velocities { self.segment_velocity::<S>(axis, time, context) } else { [0; 2] };
        let offset = (from_fn(|axis| self.segment_value(axis, time, context)), from_fn(velocity));
        context
            .drivers
            .rotations()
            .map_or(offset, |rotations| (rotations.add)(&offset, &from_fn(|axis| self.part(axis).to)))
    }

    /// The value of a rotation or a path, whose parts are worked out together.
    fn joint_value<S: Scalar>(&self, time: u32, context: Context) -> Option<[u32; 4]> {
        if self.is_path() {
            let share = self.share::<S>(time, context).unwrap_or(S::ONE.to_word());
            let [x, y, heading] = context.drivers.paths?(self.points, self.table, share);
            return Some([x, y, heading, 0]);
        }
        let rotations = self.is_rotation().then(|| context.drivers.rotations())??;
        let (from, to) = (from_fn(|axis| self.part(axis).from), from_fn(|axis| self.part(axis).to));
        if self.op.is_thrown() {
            return Some(if time < self.op.length { self.sprung_rotation::<S>(time, false, context).0 } else { to });
        }
        Some(match self.share::<S>(time, context) {
            None => to,
            Some(0) => from,
            Some(share) => (rotations.slerp)(&from, &to, share),
        })
    }

    fn separate_value<S: Scalar>(&self, nth: usize, time: u32, context: Context) -> u32 {
        if self.has_segments() {
            return self.segment_value(nth, time, context);
        }
        let Part { from, to, .. } = self.part(nth);
        let lerp = |share| S::lerp(S::from_word(from), S::from_word(to), S::from_word(share)).to_word();
        self.share::<S>(time, context).map_or(to, lerp)
    }

    fn styled<S: Scalar>(&self, value: u32) -> u32 {
        match self.op.style {
            StyleCode::ROUNDED => S::from_word(value).rounded().to_word(),
            StyleCode::COLOR => S::from_word(value).within_unit().to_word(),
            _ => value,
        }
    }
}
