//! Finding and sampling the segments of a timed track.

use core::marker::PhantomData;

use super::{KeyLink, Segment, Shape, TimedKey, Values};
use crate::clip::error::{Fault, require};
use crate::clip::rows::{Heading, Row, Rows};
use crate::clip::{Flaw, ValueKind};
use crate::math::{Scalar, Ticks};

/// The longest time between two keys, unless the first is held: 8.2 hours.
const MAX_GAP: u32 = i32::MAX as u32;

/// The keys of a timed track.
///
/// It holds its first value before its first key and its last value after its last. Where two keys share a time, it
/// jumps: it nears the first, and has the second's value at that time.
#[derive(Clone, Copy, Debug)]
pub struct TimedTrack<'a, S> {
    pub(super) rows: Rows<'a>,
    kind: ValueKind,
    scalar: PhantomData<S>,
}

impl<'a, S: Scalar> TimedTrack<'a, S> {
    /// The keys, in order of time.
    pub fn keys(&self) -> impl Iterator<Item = TimedKey<'a, S>> + Clone + use<'a, S> {
        let track = *self;
        (0..self.rows.len()).map_while(move |index| {
            let row = track.rows.get(index)?;
            Some(TimedKey { time: Ticks::new(row.time), values: Values::new(row.values), shape: track.shape(row)? })
        })
    }

    /// The value at `time`, or its first component.
    pub fn value(&self, time: Ticks) -> S {
        self.components(time).next().unwrap_or(S::ZERO)
    }

    /// Writes the components of the value at `time`, as many as `out` has room for.
    pub fn sample(&self, time: Ticks, out: &mut [S]) {
        out.iter_mut().zip(self.components(time)).for_each(|(out, component)| *out = component);
    }

    pub(crate) fn components(&self, time: Ticks) -> impl Iterator<Item = S> + use<'a, S> {
        let (time, segment) = (time.get(), self.segment_at(time.get()));
        let rotation = segment.filter(|segment| !segment.is_separable()).map(|segment| segment.rotation(time));
        (0..self.rows.heading.width.into()).map_while(move |component| match rotation {
            Some(rotation) => rotation.get(component).copied(),
            None => segment.as_ref().map(|segment| segment.component(time, component)),
        })
    }

    pub(crate) fn width(&self) -> usize {
        self.rows.heading.width.into()
    }

    pub(super) fn kind(&self) -> ValueKind {
        self.kind
    }

    pub(crate) fn segment_at(&self, time: u32) -> Option<Segment<'a, S>> {
        self.segment(self.rows.count_up_to(time))
    }

    /// The segment that shows at `time`. Going backwards, a held key takes over on reaching its end, as it does on
    /// reaching its start when going forwards. So it shows for as long either way.
    pub(crate) fn segment_shown(&self, time: u32, rising: bool) -> Option<Segment<'a, S>> {
        let earlier = time.checked_sub(1).filter(|_| !rising).and_then(|earlier| self.segment_at(earlier));
        earlier
            .filter(|held| matches!(held.shape, Shape::Hold) && held.end == Some(time))
            .or_else(|| self.segment_at(time))
    }

    pub(in crate::clip) fn new(rows: Rows<'a>, kind: ValueKind) -> Self {
        Self { rows, kind, scalar: PhantomData }
    }

    /// The track whose [`offset`](crate::clip::Track::offset) this is.
    #[inline]
    pub(crate) fn at(bank: &'a [u8], offset: u32) -> Option<Self> {
        let rows = Rows::at(bank, offset)?;
        Some(Self::new(rows, rows.kind()?))
    }

    /// How many keys have passed at `time`. It is quick if the answer is `guess`.
    #[inline]
    pub(crate) fn keys_passed(&self, time: u32, guess: u32) -> u32 {
        let has_passed = |index| self.rows.time(index).is_some_and(|key| key <= time);
        if has_passed(guess.wrapping_sub(1)) && !has_passed(guess) { guess } else { self.rows.count_up_to(time) }
    }

    /// The link to a component of a key, if all keys have one shape.
    #[inline]
    pub(crate) fn link(&self, bank: &[u8], key: u32, component: usize) -> Option<KeyLink> {
        let heading = Some(self.rows.heading).filter(|heading| heading.code != Heading::CODE_PER_KEY)?;
        Some(KeyLink {
            row: self.rows.offset(bank, key),
            keys_left: self.rows.len().checked_sub(key.wrapping_add(1))?,
            stride: u8::try_from(heading.stride()).ok()?,
            column: (component as u8).wrapping_add(1),
        })
    }

    /// The segment that the track is in once that many keys have passed.
    #[inline(always)]
    pub(crate) fn segment(&self, keys_passed: u32) -> Option<Segment<'a, S>> {
        let previous = keys_passed.checked_sub(1).and_then(|index| self.rows.get(index));
        let next = self.rows.get(keys_passed);
        let (from, to, shape) = match (previous, next) {
            (Some(from), Some(to)) => (from, to, self.shape(from)?),
            (Some(only), None) | (None, Some(only)) => (only, only, Shape::Hold),
            (None, None) => return None,
        };
        Some(Segment {
            start: previous.map_or(0, |row| row.time),
            end: next.map(|row| row.time),
            from: Values::new(from.values),
            to: Values::new(to.values),
            shape,
            kind: self.kind,
        })
    }

    pub(in crate::clip) fn check(&self, duration: Ticks, strings: usize) -> Result<(), Fault> {
        let (mut earliest, mut latest) = (0, duration.get());
        self.rows.check_each(|row, extras| {
            require(row.time >= earliest, Flaw::Order)?;
            require(row.time <= latest, Flaw::Time)?;
            Values::<S>::new(row.values).iter().try_for_each(|value| self.kind.check_value(value, strings))?;
            let shape = Shape::<S>::read(row.code, row.values.len(), extras).ok_or(Flaw::Shape)?;
            let gap = if matches!(shape, Shape::Hold) { u32::MAX } else { MAX_GAP };
            (earliest, latest) = (row.time, row.time.saturating_add(gap).min(duration.get()));
            shape.check(self.kind)
        })
    }

    #[inline(always)]
    fn shape(&self, row: Row<'a>) -> Option<Shape<'a, S>> {
        Shape::plain(row.code)
            .or_else(|| Shape::read(row.code, row.values.len(), &mut self.rows.extras(row.extras_offset)?))
    }
}
