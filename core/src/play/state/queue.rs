//! The bounded queue of events.

use bytemuck::{Pod, Zeroable};

use super::{Access, Exclusive, Index};
use crate::play::Playback;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(in crate::play) struct EventRecord {
    pub time: u32,
    pub order: u32,
    pub data: u32,
    pub playback: Index,
    /// Its place when a sort began, which makes an unstable sort stable.
    #[cfg(not(any(target_os = "none", tweenlet_compact)))]
    sequence: u32,
    pub kind: u8,
    /// The bank of a cue or action, or else the clock.
    pub detail: u8,
    #[cfg(not(any(target_os = "none", tweenlet_compact)))]
    padding: u16,
}

impl EventRecord {
    pub const STARTED: u8 = 0;
    pub const STEP_ENDED: u8 = 1;
    pub const LOOPED: u8 = 2;
    pub const RECIPE_CUE: u8 = 3;
    pub const CLIP_CUE: u8 = 4;
    pub const ACTION: u8 = 5;
    pub const RESTED: u8 = 6;
    pub const COMPLETED: u8 = 7;
    pub const CANCELLED: u8 = 8;
    pub const IDLE: u8 = 9;
    pub const STAGE: u8 = 10;

    #[inline]
    pub fn new(kind: u8, playback: Playback, time: u32, detail: u8, data: u32) -> Self {
        let mut event = Self::zeroed();
        (event.kind, event.time, event.detail, event.data) = (kind, time, detail, data);
        (event.playback, event.order) = (playback.index as Index, playback.order);
        event
    }

    /// Orders by time and then start order, which may have wrapped. A stage's events follow, and last clocks go idle.
    #[inline]
    fn rank(&self, last_order: u32) -> u64 {
        let order = match self.kind {
            Self::IDLE => !0xff | u32::from(self.detail),
            Self::STAGE => !0x100,
            _ => self.order.wrapping_sub(last_order).wrapping_sub(0x102),
        };
        u64::from(self.time) << 32 | u64::from(order)
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(in crate::play) struct Counters {
    pub dropped: u32,
    /// The events from `read` up to `length` have yet to be read.
    read: Index,
    length: Index,
}

pub(in crate::play) struct Queue<A: Access> {
    pub(super) records: A::Of<[EventRecord]>,
    pub counters: A::Of<Counters>,
}

impl<A: Access> Queue<A> {
    #[inline(always)]
    pub fn new(records: A::Of<[EventRecord]>, counters: A::Of<Counters>) -> Self {
        Self { records, counters }
    }

    /// The events that have yet to be read.
    #[inline]
    pub fn len(&self) -> usize {
        self.counters.length.wrapping_sub(self.counters.read) as usize
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.len() >= self.records.len()
    }
}

impl Queue<Exclusive<'_>> {
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn push(&mut self, event: EventRecord) {
        if self.counters.read != 0 && self.counters.length as usize >= self.records.len() {
            self.rewind();
        }
        if let Some(record) = self.records.get_mut(self.counters.length as usize) {
            *record = event;
            self.counters.length += 1;
        } else {
            self.counters.dropped = self.counters.dropped.saturating_add(1);
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<EventRecord> {
        let event = *self.records.get(..self.counters.length as usize)?.get(self.counters.read as usize)?;
        self.counters.read += 1;
        Some(event)
    }

    /// Moves the unread events to the front.
    #[inline]
    pub fn rewind(&mut self) {
        let (read, unread) = (self.counters.read as usize, self.len().min(self.records.len()));
        if read > 0 {
            for index in 0..unread {
                if let Some([place, .., event]) = self.records.get_mut(index..=read + index) {
                    // A copy would link firmware to `memmove`, which is over a kilobyte.
                    core::mem::swap(place, event);
                }
            }
            (self.counters.read, self.counters.length) = (0, unread as Index);
        }
    }

    /// Turns round the unread events from the `first` on.
    pub fn reverse_from(&mut self, first: usize) {
        let (start, end) = (first.wrapping_add(self.counters.read as usize), self.counters.length as usize);
        let mut events = self.records.get_mut(start..end).unwrap_or_default();
        while let [first, between @ .., last] = events {
            core::mem::swap(first, last);
            events = between;
        }
    }

    /// Gives the events from `first` on one time.
    pub fn retime_from(&mut self, first: usize, time: u32) {
        self.records.iter_mut().take(self.counters.length as usize).skip(first).for_each(|event| event.time = time);
    }

    /// Puts the events of one advance, which start at `first`, in order. Playbacks are woken in no useful one.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn sort_from(&mut self, first: usize, last_order: u32) {
        let (queued, spare) = self.records.split_at_mut_checked(self.counters.length as usize).unwrap_or_default();
        if let Some(events @ [_, _, ..]) = queued.get_mut(first..) {
            time_idleness(events);
            sort(events, spare, last_order);
        }
    }
}

/// A clock went idle when the last of its playbacks ended, which need not be the last that was woken.
fn time_idleness(events: &mut [EventRecord]) {
    for index in 0..events.len() {
        if let Some((earlier, [idle @ EventRecord { kind: EventRecord::IDLE, .. }, ..])) =
            events.split_at_mut_checked(index)
        {
            let is_end = |event: &&EventRecord| matches!(event.kind, EventRecord::COMPLETED | EventRecord::CANCELLED);
            let ends = earlier.iter().filter(is_end).filter(|event| event.detail == idle.detail);
            idle.time = ends.fold(idle.time, |latest, event| latest.max(event.time));
        }
    }
}

/// Playbacks are mostly woken in the order that they were played. So if there is room to `spare`, the events are dealt
/// into slots of time, and most of those are then in order already.
#[cfg(not(any(target_os = "none", tweenlet_compact)))]
fn sort(events: &mut [EventRecord], spare: &mut [EventRecord], last_order: u32) {
    const SLOTS: usize = 128;
    let sort = |events: &mut [EventRecord]| {
        (0..).zip(events.iter_mut()).for_each(|(place, event)| event.sequence = place);
        events.sort_unstable_by_key(|event| (event.rank(last_order), event.sequence));
    };
    let Some(dealt) = spare.get_mut(..events.len()).filter(|dealt| dealt.len() > 16) else { return sort(events) };
    let shift =
        (events.iter().fold(0, |all, event| all | event.time) / SLOTS as u32).checked_ilog2().map_or(0, |top| top + 1);
    let slot = |event: &EventRecord| (event.time >> shift) as usize % SLOTS;

    let mut starts = [0u32; SLOTS];
    events.iter().for_each(|event| starts[slot(event)] += 1);
    starts.iter_mut().fold(0, |start, count| start + core::mem::replace(count, start));
    for event in &*events {
        dealt.get_mut(starts[slot(event)] as usize).into_iter().for_each(|place| *place = *event);
        starts[slot(event)] += 1;
    }
    events.copy_from_slice(dealt);
    if !events.is_sorted_by_key(|event| event.rank(last_order)) {
        events.chunk_by_mut(|first, second| slot(first) == slot(second)).for_each(sort);
    }
}

/// By merging in place: the library's sort takes kilobytes, and its stable one a heap.
#[cfg(any(target_os = "none", tweenlet_compact))]
fn sort(events: &mut [EventRecord], _spare: &mut [EventRecord], last_order: u32) {
    let middle = events.len() / 2;
    if let Some((left @ [_, ..], right)) = events.split_at_mut_checked(middle) {
        sort(left, &mut [], last_order);
        sort(right, &mut [], last_order);
        merge(events, middle, last_order);
    }
}

/// Cuts the longer run in half and the other where that event belongs, swaps the inner parts, and merges each side.
#[cfg(any(target_os = "none", tweenlet_compact))]
fn merge(events: &mut [EventRecord], middle: usize, last_order: u32) -> Option<()> {
    let is_after = |first: &EventRecord, second: &EventRecord| first.rank(last_order) > second.rank(last_order);
    let (left, right) = events.split_at_checked(middle)?;
    is_after(left.last()?, right.first()?).then_some(())?;
    let (mut left_cut, mut right_cut) = (left.len() / 2, right.len() / 2);
    if left.len() >= right.len() {
        let pivot = left.get(left_cut)?;
        right_cut = right.iter().take_while(|event| is_after(pivot, event)).count();
    } else {
        let pivot = right.get(right_cut)?;
        left_cut = left.iter().take_while(|event| !is_after(event, pivot)).count();
    }
    for part in [left_cut..middle, middle..middle + right_cut, left_cut..middle + right_cut] {
        let mut rest = events.get_mut(part)?;
        while let [first, between @ .., last] = rest {
            core::mem::swap(first, last);
            rest = between;
        }
    }
    let (lower, upper) = events.split_at_mut_checked(left_cut + right_cut)?;
    merge(lower, left_cut, last_order);
    merge(upper, middle - left_cut, last_order)
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;

    #[test]
    fn events_sort_as_the_librarys_stable_sort_does() {
        let mut random = fastrand::Rng::with_seed(8);
        for count in 0..=200 {
            // The detail tells apart those of one rank.
            let event =
                |detail| EventRecord { time: random.u32(..9), order: random.u32(1..5), detail, ..Zeroable::zeroed() };
            let mut events: Vec<_> = (0..count).map(event).collect();
            let mut expected = events.clone();
            expected.sort_by_key(|event| event.rank(4));
            let mut spare = expected.clone();
            sort(&mut events, &mut spare, 4);
            assert!(events.iter().map(|event| event.detail).eq(expected.iter().map(|event| event.detail)), "{count}");
        }
    }
}
