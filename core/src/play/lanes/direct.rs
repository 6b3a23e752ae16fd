//! The layout for microcontrollers: each channel has its lane in place.

use super::{DUE, Kind, Lane, Tag, WORDS, has_come, stepped, timed};
use crate::math::{Curve, Scalar};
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
    #[inline]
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

    /// Writes the value of each of the clock's timed lanes, and reports the channels whose playbacks must be woken.
    #[inline(always)]
    pub fn sweep<'b, S: Scalar>(
        &mut self,
        clock: u8,
        now: u32,
        values: &mut [S],
        mut bank: impl FnMut(u8) -> &'b [u8],
        mut on_due: impl FnMut(usize),
    ) {
        let (count, stride) = (self.tags.len().min(values.len()), self.stride);
        let mut channel = 0;
        while let (Some(tags @ &[tag, ..]), Some(values), Some(words)) = (
            self.tags.get(channel..count),
            values.get_mut(channel..),
            self.words.get_mut(channel.wrapping_mul(stride)..),
        ) {
            if !tag.is_timed_on(clock) {
                channel += 1;
            } else if words.get(DUE).is_some_and(|&[due]| !has_come(due, now)) {
                channel += evaluate_alike(tags, words, stride, values, now).max(1);
            } else if tag.laps() {
                on_due(channel);
                channel += usize::from(timed::lap(words, 0, now).is_none());
            } else {
                let lane = words.first_chunk_mut().filter(|_| stride == WORDS && tag.can_link());
                if lane.and_then(|lane| timed::follow_link::<S, 1>(lane, 0, now, &mut bank)).is_none() {
                    on_due(channel);
                    channel += 1;
                }
            }
        }
    }

    /// Steps each of the clock's physics lanes, and reports the channels of those that the stepper must.
    #[inline(always)]
    pub fn step<'b, S: Scalar>(
        &mut self,
        clock: u8,
        now: u32,
        values: &mut [S],
        mut bank: impl FnMut(u8) -> &'b [u8],
        mut on_due: impl FnMut(usize),
    ) {
        let mut rest = &mut *self.words;
        for (channel, (&tag, value)) in self.tags.iter().zip(values).enumerate() {
            let Some((lane, later)) = rest.split_first_chunk_mut::<WORDS>() else { return };
            rest = later;
            if !tag.is_stepped_on(clock) {
            } else if !has_come(lane[DUE][0], now) {
                *value = step_one(tag.kind(), lane, now);
            } else if let Some(new) = stepped::follow_link::<S, 1>(lane, 0, &mut bank) {
                *value = new;
            } else {
                on_due(channel);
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

#[inline(never)]
fn step_one<S: Scalar>(kind: Kind, lane: &mut [[u32; 1]; WORDS], now: u32) -> S {
    S::from_word(stepped::step::<S, 1>(kind, lane, now, |_| true)[0])
}

/// Writes the values of the first lanes, for as long as they have one tag and are not due, and counts them.
#[inline(always)]
fn evaluate_alike<S: Scalar>(tags: &[Tag], words: &[[u32; 1]], stride: usize, values: &mut [S], now: u32) -> usize {
    const IN_OUT_CUBIC: Kind = Kind::curve(Curve::InOutCubic);
    const OUT_CUBIC: Kind = Kind::curve(Curve::OutCubic);
    let Some(&tag) = tags.first() else { return 0 };
    let count = tags.iter().take_while(|&&other| other == tag).count();
    let values = values.get_mut(..count).unwrap_or_default();
    // Choosing the curve for each lane would cost half as much as these, the commonest, do.
    match tag.kind() {
        IN_OUT_CUBIC if !tag.is_mirrored() => evaluate_curve::<S, { IN_OUT_CUBIC.0 }>(words, stride, values, now),
        OUT_CUBIC if !tag.is_mirrored() => evaluate_curve::<S, { OUT_CUBIC.0 }>(words, stride, values, now),
        kind => each_until_due(words, stride, values, now, |lane| timed::evaluate_one(kind, lane, tag.time(now))),
    }
}

/// Out of line, so that the loop has all eight low registers to itself.
#[inline(never)]
fn evaluate_curve<S: Scalar, const KIND: u8>(words: &[[u32; 1]], stride: usize, values: &mut [S], now: u32) -> usize {
    each_until_due(words, stride, values, now, |lane| timed::evaluate(Kind(KIND), lane, now).map(|[value]| value))
}

#[inline(always)]
fn each_until_due<S: Scalar>(
    words: &[[u32; 1]],
    stride: usize,
    values: &mut [S],
    now: u32,
    evaluate: impl Fn(&[[u32; 1]]) -> Option<S>,
) -> usize {
    let (count, mut rest) = (values.len(), values.iter_mut());
    let mut lanes = words;
    while let Some((lane, later)) = lanes.split_at_checked(stride.max(NARROW_WORDS))
        && !has_come(lane[DUE][0], now)
        && let Some(value) = rest.next()
    {
        if let Some(new) = evaluate(lane) {
            *value = new;
        }
        lanes = later;
    }
    count - rest.len()
}
