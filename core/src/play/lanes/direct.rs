//! The layout for microcontrollers: each channel has its lane in place.

use super::{ANY_KIND, DUE, Kind, Lane, Tag, WORDS, has_come, stepped, timed};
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
    pub fn split_tables(words: &mut A::Of<[u32]>, capacity: &Capacity) -> Option<Self> {
        let [tags, lanes, _] = Self::sizes(capacity);
        Some(Self { tags: A::take(words, tags)?, words: A::take(words, lanes)?, stride: stride(capacity) })
    }

    #[inline(always)]
    pub fn empty() -> Self {
        Self { tags: A::empty(), words: A::empty(), stride: WORDS }
    }

    #[inline]
    pub fn tag(&self, channel: usize) -> Tag {
        self.tags.get(channel).copied().unwrap_or(Tag::NONE)
    }

    /// Whether each lane has the words that its kind needs.
    pub fn is_consistent(&self) -> bool {
        let fits = |tag: &Tag| tag.kind().is_narrow() || tag.kind().0 <= Kind::HOLD.0;
        self.stride == WORDS || self.tags.iter().all(fits)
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
        let Some(words) = self.words.as_flattened_mut().get_mut(channel.wrapping_mul(self.stride)..) else { return };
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
    #[inline(never)]
    pub fn sweep<'b, S: Scalar>(
        &mut self,
        clock: u8,
        now: u32,
        values: &mut [S],
        mut bank: impl FnMut(u8) -> &'b [u8],
        mut on_due: impl FnMut(usize),
    ) {
        let (mut channel, stride) = (0, self.stride);
        while let Some(tags @ &[tag, ..]) = self.tags.get(channel..) {
            if !tag.is_timed_on(clock) {
                channel += 1;
                continue;
            }
            let (Some(values), Some(words)) =
                (values.get_mut(channel..), self.words.get_mut(channel.wrapping_mul(stride)..))
            else {
                return;
            };
            if words.get(DUE).is_some_and(|&[due]| !has_come(due, now)) {
                channel += evaluator(tag)(tags, words, values, now, stride).max(1);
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
    #[inline(never)]
    pub fn step<'b, S: Scalar>(
        &mut self,
        clock: u8,
        now: u32,
        values: &mut [S],
        mut bank: impl FnMut(u8) -> &'b [u8],
        mut on_due: impl FnMut(usize),
    ) {
        let mut channel = 0;
        while let (Some(tags), Some(values), Some(words)) =
            (self.tags.get(channel..), values.get_mut(channel..), self.words.get_mut(channel.wrapping_mul(WORDS)..))
            && let Some((passed, lane, value)) = step_until_due(tags, words, values, clock, now, self.stride)
        {
            match stepped::follow_link::<S, 1>(lane, 0, &mut bank) {
                Some(new) => *value = new,
                None => on_due(channel + passed),
            }
            channel += passed + 1;
        }
    }

    #[inline]
    fn retag(&mut self, channel: usize, tag: Tag) {
        if let Some(place) = self.tags.get_mut(channel) {
            *place = tag;
        }
    }
}

/// Steps the clock's physics lanes until one is due. Returns how many channels it passed, and that lane and its value.
#[inline(never)]
fn step_until_due<'a, S: Scalar>(
    tags: &[Tag],
    mut words: &'a mut [[u32; 1]],
    values: &'a mut [S],
    clock: u8,
    now: u32,
    stride: usize,
) -> Option<(usize, &'a mut [[u32; 1]; WORDS], &'a mut S)> {
    for (index, (&tag, value)) in tags.iter().zip(values).enumerate() {
        let lane;
        (lane, words) = words.split_at_mut_checked(stride.max(WORDS))?;
        let lane = lane.first_chunk_mut()?;
        if tag.is_stepped_on(clock) {
            if has_come(lane[DUE][0], now) {
                return Some((index, lane, value));
            }
            *value = S::from_word(stepped::step::<S, 1>(tag.kind(), lane, now)[0]);
        }
    }
    None
}

/// Writes the values of the first lanes, for as long as they have one tag and are not due, and counts them.
type Evaluator<S> = fn(&[Tag], &[[u32; 1]], &mut [S], u32, usize) -> usize;

#[inline(always)]
fn evaluator<S: Scalar>(tag: Tag) -> Evaluator<S> {
    const IN_OUT_CUBIC: Kind = Kind::curve(Curve::InOutCubic);
    const OUT_CUBIC: Kind = Kind::curve(Curve::OutCubic);
    // Choosing the curve for each lane would cost half as much as these, the commonest, do.
    match tag.kind() {
        IN_OUT_CUBIC if !tag.is_mirrored() => evaluate_as::<S, { IN_OUT_CUBIC.0 }>,
        OUT_CUBIC if !tag.is_mirrored() => evaluate_as::<S, { OUT_CUBIC.0 }>,
        _ => evaluate_as::<S, ANY_KIND>,
    }
}

/// Out of line, so that the loop has all eight low registers to itself. Given a constant stride, the compiler would
/// call the divider to count the turns.
#[inline(never)]
fn evaluate_as<S: Scalar, const KIND: u8>(
    tags: &[Tag],
    words: &[[u32; 1]],
    values: &mut [S],
    now: u32,
    stride: usize,
) -> usize {
    let Some(&first) = tags.first() else { return 0 };
    let mut rest = words;
    for (index, (&tag, value)) in tags.iter().zip(&mut *values).enumerate() {
        let lane;
        (lane, rest) = match rest.split_at_checked(stride.max(NARROW_WORDS)) {
            Some(split @ (lane, _)) if tag == first && !has_come(lane[DUE][0], now) => split,
            _ => return index,
        };
        let new = match KIND {
            ANY_KIND => timed::evaluate_one(first.kind(), lane, first.time(now)),
            _ => timed::evaluate(Kind(KIND), lane, now).map(|[value]| value),
        };
        if let Some(new) = new {
            *value = new;
        }
    }
    tags.len()
}
