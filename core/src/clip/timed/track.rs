//! Finding and sampling the intervals of a timed track.

use super::key::HOLD;
use super::{Interval, KeyLink, Shape, Shapes, TimedKey, Values};
use crate::clip::bytes::{Reader, body_at};
use crate::clip::rows::{Heading, Rows};
use crate::math::{Scalar, Ticks};

/// The keys of a timed track.
///
/// It holds its first value before its first key and its last value after its last. Where two keys share a time, it
/// jumps: it nears the first, and has the second's value at that time.
#[derive(Clone, Copy, Debug)]
pub struct TimedTrack<'a, S> {
    pub(super) rows: Rows<'a>,
    shapes: &'a Shapes<S>,
}

impl<'a, S: Scalar> TimedTrack<'a, S> {
    /// The keys, in order of time.
    pub fn keys(&self) -> impl Iterator<Item = TimedKey<'a, S>> + Clone + use<'a, S> {
        let rows = self.rows;
        (0..rows.len()).map_while(move |key| {
            let shape = Shape::read(rows.code(key), rows.width(), &mut Reader::new(rows.extras(key)))?;
            Some(TimedKey { time: Ticks::new(rows.time(key)), values: Values::new(rows.values(key)), shape })
        })
    }

    /// The value at `time`, or its first component.
    pub fn value(&self, time: Ticks) -> S {
        self.interval_at(time.get()).value(time.get(), 0)
    }

    /// Writes the components of the value at `time`, as many as `out` has room for.
    pub fn sample(&self, time: Ticks, out: &mut [S]) {
        let count = self.width().min(out.len());
        self.interval_at(time.get()).write(time.get(), out.get_mut(..count).unwrap_or_default());
    }

    pub(crate) fn width(&self) -> usize {
        self.rows.width()
    }

    #[inline]
    pub(crate) fn interval_at(&self, time: u32) -> Interval<'a, S> {
        self.interval(self.rows.count_up_to(time))
    }

    /// The interval that shows at `time`. Going backwards, a held key takes over on reaching its end, as it does on
    /// reaching its start when going forwards. So it shows for as long either way.
    pub(crate) fn interval_shown(&self, time: u32, rising: bool) -> Interval<'a, S> {
        let earlier = time.checked_sub(1).filter(|_| !rising).map(|earlier| self.interval_at(earlier));
        earlier.filter(|held| held.is_held() && held.end == Some(time)).unwrap_or_else(|| self.interval_at(time))
    }

    #[inline(always)]
    pub(in crate::clip) fn new(rows: Rows<'a>, shapes: &'a Shapes<S>) -> Self {
        Self { rows, shapes }
    }

    /// The track whose [`offset`](crate::clip::Track::offset) this is.
    #[inline]
    pub(crate) fn at(bank: &'a [u8], offset: u32, shapes: &'a Shapes<S>) -> Option<Self> {
        Some(Self::new(Rows::read(body_at(bank, offset)?), shapes))
    }

    /// How many keys have passed at `time`. It is quick if the answer is `guess`.
    #[inline]
    pub(crate) fn keys_passed(&self, time: u32, guess: u32) -> u32 {
        let has_passed = |key| key < self.rows.len() && self.rows.time(key) <= time;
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

    /// The interval that the track is in once that many keys have passed.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn interval(&self, keys_passed: u32) -> Interval<'a, S> {
        let (rows, from) = (&self.rows, keys_passed.saturating_sub(1));
        let (has_begun, has_end) = (keys_passed > 0, keys_passed < rows.len());
        let code = if has_begun && has_end { rows.code(from) } else { HOLD };
        Interval {
            start: if has_begun { rows.time(from) } else { 0 },
            end: has_end.then(|| rows.time(keys_passed)),
            from: Values::new(rows.values(from)),
            to: Values::new(rows.values(if has_end { keys_passed } else { from })),
            kind: rows.kind(),
            code,
            extras: if code > HOLD { rows.extras(from) } else { &[] },
            shapes: self.shapes,
        }
    }
}
