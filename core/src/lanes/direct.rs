//! The layout for microcontrollers: each channel has its lane in place.

use bytemuck::{Pod, Zeroable};

use super::tag::{DUE, Lane, Tag, WORDS, has_come};
use super::{Instructions, Kernels, Laps, TimedLane, stepped, timed};
use crate::math::Scalar;
use crate::store::{Access, Exclusive, Shared, words_for};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Tagged {
    tag: Tag,
    columns: [[u32; 1]; WORDS],
}

pub struct Lanes<A: Access>(A::Of<[Tagged]>);

impl<A: Access> Lanes<A> {
    /// The size of each table, in words.
    #[inline(always)]
    pub const fn sizes(channels: usize, _clocks: usize) -> [usize; 4] {
        [words_for::<Tagged>(channels), 0, 0, 0]
    }

    #[inline(always)]
    pub fn take(words: &mut A::Of<[u32]>, [size, ..]: [usize; 4]) -> Self {
        Self(A::take(words, size))
    }

    #[inline(always)]
    pub fn view(&self) -> Lanes<Shared<'_>> {
        Lanes(&*self.0)
    }

    #[inline]
    pub fn tag(&self, channel: usize) -> Tag {
        self.0.get(channel).map_or(Tag::NONE, |lane| lane.tag)
    }

    pub fn get(&self, channel: usize) -> Lane {
        self.0.get(channel).map_or([0; WORDS], |lane| bytemuck::cast(lane.columns))
    }

    /// Nothing points at anything here.
    pub fn is_consistent(&self) -> bool {
        true
    }
}

impl Lanes<Exclusive<'_>> {
    pub fn set(&mut self, channel: usize, tag: Tag, lane: &Lane) {
        if let Some(place) = self.0.get_mut(channel) {
            *place = Tagged { tag, columns: bytemuck::cast(*lane) };
        }
    }

    #[inline]
    pub fn clear(&mut self, channel: usize) {
        if let Some(lane) = self.0.get_mut(channel) {
            lane.tag = Tag::NONE;
        }
    }

    /// Nothing is gained here by keeping the lane's place.
    #[inline(always)]
    pub fn vacate(&mut self, channel: usize) {
        self.clear(channel);
    }

    #[inline(always)]
    pub fn remove_vacant(&mut self) {}

    /// Takes the lane, if there is one, out of the sweeps.
    pub fn park(&mut self, channel: usize) {
        if let Some(lane) = self.0.get_mut(channel).filter(|lane| lane.tag != Tag::NONE) {
            lane.tag = Tag::PARKED;
        }
    }

    /// Writes the value of each of the clock's timed lanes, and reports the channels whose playbacks must be woken.
    #[inline(always)]
    pub fn sweep<'b>(
        &mut self,
        (clock, now): (u8, u32),
        values: &mut [u32],
        (kernels, _): (&Kernels, Instructions),
        mut bank: impl FnMut(u8) -> &'b [u8],
        _: impl Laps,
        mut on_due: impl FnMut(usize),
    ) {
        for (channel, (Tagged { tag, columns }, value)) in self.0.iter_mut().zip(values).enumerate() {
            let Some(kernel) = Some(*tag).filter(|tag| tag.is_timed_on(clock)).map(|tag| kernels.of(tag.law.kind))
            else {
                continue;
            };
            let rate = |length| kernel.map_or(0, |kernel| kernel.rate(length));
            if has_come(columns[DUE][0], now)
                && !(tag.is_linked() && timed::follow_link(columns, 0, now, &mut bank, rate))
            {
                on_due(channel);
            } else if let Some(kernel) = kernel.filter(|_| tag.is_moving()) {
                let lane: &TimedLane = bytemuck::must_cast_ref(columns);
                *value = (kernel.value)(&lane.segment, timed::elapsed(lane.origin, now), tag.law.variant);
            }
        }
    }

    /// Steps each of the clock's physics lanes, and reports the channels of those that the stepper must.
    #[inline(always)]
    pub fn step<'b, S: Scalar>(
        &mut self,
        (clock, now): (u8, u32),
        values: &mut [u32],
        _: Instructions,
        mut bank: impl FnMut(u8) -> &'b [u8],
        mut on_due: impl FnMut(usize),
    ) {
        let mut channel = 0;
        while let (Some(lanes), Some(values)) = (self.0.get_mut(channel..), values.get_mut(channel..))
            && let passed = step_until_due::<S>(lanes, values, clock, now)
            && let (Some(lane), Some(value)) = (lanes.get_mut(passed), values.get_mut(passed))
        {
            match stepped::follow_link::<S, 1>(&mut lane.columns, 0, &mut bank) {
                Some(new) => *value = new,
                None => on_due(channel + passed),
            }
            channel += passed + 1;
        }
    }
}

/// Steps the clock's physics lanes until one is due, and counts the lanes before that. It is out of line, so that the
/// loop has all eight low registers to itself.
#[inline(never)]
fn step_until_due<S: Scalar>(lanes: &mut [Tagged], values: &mut [u32], clock: u8, now: u32) -> usize {
    for (index, (Tagged { tag, columns }, value)) in lanes.iter_mut().zip(values).enumerate() {
        if tag.is_stepped_on(clock) {
            if has_come(columns[DUE][0], now) {
                return index;
            }
            *value = stepped::step::<S, 1>(tag.law.variant, columns, now)[0];
        }
    }
    usize::MAX
}
