//! The layout for microcontrollers: each channel has its lane in place.

use super::{DUE, Lane, Tag, WORDS, has_come, kernel};
use crate::math::Scalar;
use crate::play::state::{Access, Capacity, Exclusive, words_for};

/// A tween along a named curve uses only this many words.
const NARROW_WORDS: usize = 5;

pub(in crate::play) struct Lanes<A: Access> {
    tags: A::Of<[Tag]>,
    words: A::Of<[[u32; 1]]>,
    stride: usize,
}

const fn stride(capacity: &Capacity) -> usize {
    if capacity.has_wide_lanes() { WORDS } else { NARROW_WORDS }
}

impl<A: Access> Lanes<A> {
    /// The size of each table, in words.
    #[inline(always)]
    pub const fn sizes(capacity: &Capacity) -> [usize; 3] {
        [words_for::<Tag>(capacity.channel_count()), capacity.channel_count() * stride(capacity), 0]
    }

    #[inline(always)]
    pub fn carve(words: &mut A::Of<[u32]>, capacity: &Capacity) -> Self {
        let [tags, lanes, _] = Self::sizes(capacity);
        Self { tags: A::take(words, tags), words: A::take(words, lanes), stride: stride(capacity) }
    }

    #[inline]
    pub fn tag(&self, channel: usize) -> Tag {
        self.tags.get(channel).copied().unwrap_or(Tag::NONE)
    }

    pub fn get(&self, channel: usize) -> Lane {
        let words = self.words.as_flattened().get(channel.wrapping_mul(self.stride)..).unwrap_or_default();
        match words.first_chunk() {
            Some(&lane) if self.stride == WORDS => lane,
            _ => words.first_chunk().map_or([0; WORDS], |&[a, b, c, d, e]| [a, b, c, d, e, 0, 0, 0, 0]),
        }
    }
}

impl Lanes<Exclusive<'_>> {
    pub fn set(&mut self, channel: usize, tag: Tag, lane: &Lane) {
        self.retag(channel, tag);
        let words = self.words.as_flattened_mut().get_mut(channel.wrapping_mul(self.stride)..).unwrap_or_default();
        if self.stride == WORDS {
            words.first_chunk_mut().into_iter().for_each(|words| *words = *lane);
        } else if let (Some(words), Some(lane)) = (words.first_chunk_mut::<NARROW_WORDS>(), lane.first_chunk()) {
            *words = *lane;
        }
    }

    #[inline]
    pub fn clear(&mut self, channel: usize) {
        self.retag(channel, Tag::NONE);
    }

    /// Takes the lane, if there is one, out of the sweeps.
    pub fn park(&mut self, channel: usize) {
        if self.tag(channel) != Tag::NONE {
            self.retag(channel, Tag::PARKED);
        }
    }

    /// Writes the value of each of the clock's timed lanes, and reports the channels of those that are due.
    #[inline(always)]
    pub fn sweep<S: Scalar>(&self, clock: u8, now: u32, values: &mut [S], mut on_due: impl FnMut(usize)) {
        let mut rest: &[[u32; 1]] = self.words;
        for (channel, (&tag, value)) in self.tags.iter().zip(values).enumerate() {
            let Some((lane @ [_, _, _, _, _, ..], later)) = rest.split_at_checked(self.stride) else { return };
            rest = later;
            if !tag.is_timed_on(clock) {
            } else if has_come(lane[DUE][0], now) {
                on_due(channel);
            } else if let Some([new]) = kernel::evaluate(tag.kind(), lane, tag.time(now)) {
                *value = new;
            }
        }
    }

    /// Steps each of the clock's physics lanes, but for those that are due, whose channels it reports.
    #[inline(always)]
    pub fn step<S: Scalar>(&mut self, clock: u8, now: u32, values: &mut [S], mut on_due: impl FnMut(usize)) {
        let lanes = self.words.as_chunks_mut::<WORDS>().0;
        for (channel, ((&tag, value), lane)) in self.tags.iter().zip(values).zip(lanes).enumerate() {
            if !tag.is_stepped_on(clock) {
            } else if has_come(lane[DUE][0], now) {
                on_due(channel);
            } else if let Some(&[new]) = kernel::step::<S, 1>(tag.kind(), lane, now, |_| true) {
                *value = S::from_word(new);
            }
        }
    }

    #[inline]
    fn retag(&mut self, channel: usize, tag: Tag) {
        if let Some(place) = self.tags.get_mut(channel) {
            *place = tag;
        }
    }
}
