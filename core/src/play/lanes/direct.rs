//! The layout for microcontrollers: each channel has its lane in place.

use super::{DUE, Kind, Lane, ORIGIN, Tag, WORDS, has_come, kernel};
use crate::math::{Curve, Scalar};
use crate::play::state::{Access, Capacity, Exclusive, words_for};

/// A tween along a named curve uses only this many words.
const NARROW_WORDS: usize = 5;

const FAVOURITE: Kind = Kind::curve(Curve::InOutCubic);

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

    /// Starts a timed lane over, and returns its value when `elapsed` of it is behind.
    #[inline(always)]
    pub fn restart<S: Scalar>(&mut self, channel: usize, origin: u32, due: u32, elapsed: u32) -> Option<S> {
        let kind = self.tag(channel).kind();
        let lane = self.words.get_mut(channel.wrapping_mul(self.stride)..)?;
        (*lane.get_mut(DUE)?, *lane.get_mut(ORIGIN)?) = ([due], [origin]);
        kernel::evaluate_one(kind, lane, origin.wrapping_add(elapsed))
    }

    /// Writes the value of each of the clock's timed lanes, and reports the channels of those that stay due.
    #[inline(always)]
    pub fn sweep<'b, S: Scalar>(
        &mut self,
        clock: u8,
        now: u32,
        values: &mut [S],
        mut bank: impl FnMut(u8) -> &'b [u8],
        mut on_due: impl FnMut(usize),
    ) {
        let mut channel = 0;
        while let (Some(tags @ &[tag, ..]), Some(values @ [_, ..])) =
            (self.tags.get(channel..), values.get_mut(channel..))
        {
            let words = self.words.get_mut(channel.wrapping_mul(self.stride)..).unwrap_or_default();
            if !tag.is_timed_on(clock) {
                channel += 1;
                continue;
            }
            let done = match (tag.kind(), self.stride) {
                (FAVOURITE, NARROW_WORDS) => evaluate_alike::<S, NARROW_WORDS, true>(tags, words, values, now),
                (_, NARROW_WORDS) => evaluate_alike::<S, NARROW_WORDS, false>(tags, words, values, now),
                (FAVOURITE, _) => evaluate_alike::<S, WORDS, true>(tags, words, values, now),
                _ => evaluate_alike::<S, WORDS, false>(tags, words, values, now),
            };
            channel += done;
            if done == 0 {
                let lane = words.first_chunk_mut().filter(|_| self.stride == WORDS && tag.can_link());
                if lane.and_then(|lane| kernel::follow_link::<S, 1>(lane, 0, now, &mut bank)).is_none() {
                    on_due(channel);
                    channel += 1;
                }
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

/// Writes the values of the first lanes, for as long as they have one tag and are not due, and counts them.
///
/// It is out of line so that the loop has all eight low registers to itself.
#[inline(never)]
fn evaluate_alike<S: Scalar, const STRIDE: usize, const IS_FAVOURITE: bool>(
    tags: &[Tag],
    words: &[[u32; 1]],
    values: &mut [S],
    now: u32,
) -> usize {
    let Some(&first) = tags.first() else { return 0 };
    let (kind, time) = (first.kind(), first.time(now));
    let mut done = 0;
    let mut rest = words;
    for (&tag, value) in tags.iter().zip(values) {
        let Some((lane, later)) = rest.split_first_chunk::<STRIDE>() else { break };
        if tag != first || has_come(lane[DUE][0], now) {
            break;
        }
        let new = if IS_FAVOURITE {
            kernel::evaluate(FAVOURITE, lane, time).map(|[new]| new)
        } else {
            kernel::evaluate_one(kind, lane, time)
        };
        if let Some(new) = new {
            *value = new;
        }
        (rest, done) = (later, done + 1);
    }
    done
}
