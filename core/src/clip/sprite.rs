//! Sprite clips: pictures shown one after another, which are written as a timed clip of one string track.

use super::{ClipDraft, ClipKind, Flaw, Shape, TimedKey};
use crate::math::{Scalar, Ticks};

/// The order in which a sprite clip shows its frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Direction {
    /// 0 1 2 3.
    #[default]
    Forward,
    /// 3 2 1 0.
    Reverse,
    /// 0 1 2 3 2 1, and then 0 if it does not loop.
    PingPong,
    /// 3 2 1 0 1 2, and then 3 if it does not loop.
    PingPongReverse,
}

/// A sprite clip, for [`BankWriter::add_sprite_clip`](super::BankWriter::add_sprite_clip).
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct SpriteDraft<'a, S> {
    name: &'a str,
    images: &'a [S],
    frame_times: &'a [Ticks],
    direction: Direction,
    loops: bool,
    priority: i16,
}

impl<'a, S: Scalar> SpriteDraft<'a, S> {
    /// A looping clip of `images`, which are indices into the bank's strings. There is one time for each, or one
    /// for all.
    pub const fn new(name: &'a str, images: &'a [S], frame_times: &'a [Ticks]) -> Self {
        Self { name, images, frame_times, direction: Direction::Forward, loops: true, priority: 0 }
    }

    /// Sets the order of the frames.
    pub const fn direction(self, direction: Direction) -> Self {
        Self { direction, ..self }
    }

    /// Sets whether it starts over at its end, or holds its last picture.
    pub const fn loops(self, loops: bool) -> Self {
        Self { loops, ..self }
    }

    /// Sets its rank in a sprite's queue.
    pub const fn priority(self, priority: i16) -> Self {
        Self { priority, ..self }
    }

    pub(super) fn clip(&self) -> Result<ClipDraft<'a>, Flaw> {
        if self.frame_times.len() != 1 && self.frame_times.len() != self.images.len() {
            return Err(Flaw::Width);
        }
        let add = |sum: u32, (_, time): (_, u32)| sum.checked_add(time).filter(|_| time > 0);
        let duration = Ticks::new(self.frames().try_fold(0, add).ok_or(Flaw::Time)?);
        Ok(ClipDraft::new(self.name, ClipKind::Timed { duration }).loops(self.loops).priority(self.priority))
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = TimedKey<'a, S>> + Clone {
        self.frames().scan(0u32, |start, (image, time)| {
            let time = core::mem::replace(start, start.wrapping_add(time));
            Some(TimedKey::new(Ticks::new(time), core::slice::from_ref(image)).shape(Shape::Hold))
        })
    }

    /// Each picture of one pass, and how long it shows.
    fn frames(&self) -> impl Iterator<Item = (&'a S, u32)> + Clone + use<'a, S> {
        let Self { images, frame_times, direction, loops, .. } = *self;
        let last = images.len().saturating_sub(1);
        let turns = matches!(direction, Direction::PingPong | Direction::PingPongReverse) && last > 0;
        let count = if turns { 2 * last + usize::from(!loops) } else { images.len() };
        (0..count).filter_map(move |nth| {
            let rising = last - last.abs_diff(nth);
            let is_reversed = matches!(direction, Direction::Reverse | Direction::PingPongReverse);
            let frame = if is_reversed { last - rising } else { rising };
            Some((images.get(frame)?, frame_times.get(frame).or(frame_times.first())?.get()))
        })
    }
}
