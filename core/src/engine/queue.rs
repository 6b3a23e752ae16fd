//! The queue of events. When it is full it spills to the heap if it may, and otherwise endings push other events out.

use bytemuck::{Pod, Zeroable};

use super::handle::Playback;
use super::spill::Spill;
use crate::store::{Access, Exclusive, IS_COMPACT, Index, Shared, words_for};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct EventRecord {
    pub time: u32,
    pub order: u32,
    pub data: u32,
    pub playback: Index,
    /// Its place when a sort began, which makes an unstable sort stable.
    #[cfg(not(any(target_os = "none", tweenlet_compact)))]
    sequence: u32,
    /// Its [`Code`], the [`Batch`]es that it is in, and [`ONLY_ENDINGS`].
    bits: u8,
    /// The bank of a cue or action, or else the clock.
    pub detail: u8,
    #[cfg(not(any(target_os = "none", tweenlet_compact)))]
    padding: u16,
}

const CODE: u8 = 0x0f;
/// Neither this event nor any before it can give way, so a search for one stops here.
const ONLY_ENDINGS: u8 = 0x80;

/// The events since some moment. Each is marked, as positions shift when earlier ones give way.
#[derive(Clone, Copy)]
pub enum Batch {
    Advance = 0x10,
    /// Those that a stage's rules have raised during an advance, and that lack their time.
    Untimed = 0x20,
    Call = 0x40,
}

const ALL_BATCHES: u8 = Batch::Advance as u8 | Batch::Untimed as u8 | Batch::Call as u8;

/// What an event tells of.
#[doc(hidden)]
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Code(u8);

impl Code {
    pub const STARTED: Self = Self(0);
    pub const STEP_ENDED: Self = Self(1);
    pub const LOOPED: Self = Self(2);
    pub const RECIPE_CUE: Self = Self(3);
    pub const CLIP_CUE: Self = Self(4);
    pub const ACTION: Self = Self(5);
    pub const RESTED: Self = Self(6);
    pub const IDLE: Self = Self(7);
    pub const STAGE: Self = Self(8);
    // The endings come last.
    pub const STAGE_ENDING: Self = Self(9);
    pub const COMPLETED: Self = Self(10);
    pub const CANCELLED: Self = Self(11);
    /// It is never in the queue.
    pub const DROPPED: Self = Self(12);

    #[inline(always)]
    pub(super) const fn index(self) -> u8 {
        self.0
    }

    #[inline(always)]
    pub(super) const fn bit(self) -> u16 {
        1 << self.0
    }
}

impl EventRecord {
    #[inline(always)]
    pub fn new(code: Code, playback: Playback, time: u32, detail: u8, data: u32) -> Self {
        let mut event = Self::zeroed();
        (event.bits, event.time, event.detail, event.data) = (code.0 | ALL_BATCHES, time, detail, data);
        (event.playback, event.order) = (playback.index as Index, playback.order);
        event
    }

    #[inline]
    pub fn code(&self) -> Code {
        Code(self.bits & CODE)
    }

    #[inline]
    fn is_in(&self, batch: Batch) -> bool {
        self.bits & batch as u8 != 0
    }

    #[inline]
    fn is_ending(&self) -> bool {
        self.code() >= Code::STAGE_ENDING
    }

    #[cfg(any(target_os = "none", tweenlet_compact))]
    #[inline(always)]
    fn is_after(&self, other: &Self, last_order: u32) -> bool {
        if self.time == other.time { self.turn(last_order) > other.turn(last_order) } else { self.time > other.time }
    }

    #[cfg(any(test, not(any(target_os = "none", tweenlet_compact))))]
    #[inline]
    fn rank(&self, last_order: u32) -> u64 {
        u64::from(self.time) << 32 | u64::from(self.turn(last_order))
    }

    /// Orders the events of one instant by start order, which may have wrapped. A stage's follow, and last clocks go idle.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn turn(&self, last_order: u32) -> u32 {
        match self.code() {
            Code::IDLE => !0xff | u32::from(self.detail),
            Code::STAGE | Code::STAGE_ENDING => !0x100,
            _ => self.order.wrapping_sub(last_order).wrapping_sub(0x102),
        }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Counters {
    /// The dropped events that the caller has yet to ask about, and those that no event has told of yet.
    pub dropped: Index,
    pub untold: Index,
    /// The events from `read` up to `length` have yet to be read.
    read: Index,
    length: Index,
}

impl Counters {
    #[inline(never)]
    pub fn count_dropped(&mut self, count: u32) {
        let count = Index::try_from(u64::from(count)).unwrap_or(Index::MAX);
        (self.dropped, self.untold) = (self.dropped.saturating_add(count), self.untold.saturating_add(count));
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.read >= self.length
    }

    #[inline]
    fn length(&self) -> usize {
        self.length as usize
    }
}

/// While `counters.length` is more than `records` has room for, all the events are in `spill`.
pub struct Queue<A: Access> {
    pub records: A::Of<[EventRecord]>,
    pub counters: A::Of<Counters>,
    pub spill: Spill<A>,
}

impl<A: Access> Queue<A> {
    #[inline(always)]
    pub fn view(&self) -> Queue<Shared<'_>> {
        Queue { records: &*self.records, counters: &*self.counters, spill: Spill::NONE }
    }

    /// The events that have yet to be read.
    #[inline]
    pub fn len(&self) -> usize {
        self.counters.length.wrapping_sub(self.counters.read) as usize
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.len() >= self.spill.limit(self.records.len())
    }
}

impl Queue<Exclusive<'_>> {
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn push(&mut self, event: EventRecord) {
        // No call is lent the event. It would be put together in memory, and reading it back from there stalls.
        if self.counters.length() >= self.records.len() {
            self.make_room(event.is_ending());
        }
        let length = self.counters.length();
        if let Some(record) = self.records.get_mut(length) {
            *record = event;
        } else if length < self.spill.limit(self.records.len())
            && let Some(record) = self.spill.grow(self.records)
        {
            *record = event;
        } else {
            return self.counters.count_dropped(1);
        }
        self.counters.length += 1;
    }

    /// Takes the oldest event off a queue that is not [empty](Counters::is_empty).
    #[inline]
    pub fn pop(&mut self) -> Option<EventRecord> {
        let events = if self.spill.is_in_use() { self.spill.events() } else { &mut *self.records };
        let event = *events.get(self.counters.read as usize)?;
        self.counters.read += 1;
        if self.spill.is_in_use() && self.len() == 0 {
            self.rewind();
        }
        Some(event)
    }

    /// Moves the unread events to the front.
    #[inline]
    pub fn rewind(&mut self) {
        if self.counters.read > 0 {
            self.close_up(usize::MAX);
        }
    }

    /// Takes back what has spilled, if the table has grown to hold it.
    pub fn fit(&mut self) {
        self.truncate(self.counters.length());
    }

    /// Turns round the unread events from the `first` on.
    pub fn reverse_from(&mut self, first: usize) {
        self.unread().get_mut(first..).unwrap_or_default().reverse();
    }

    pub fn change_each(&mut self, change: impl FnMut(&mut EventRecord)) {
        self.unread().iter_mut().for_each(change);
    }

    /// Leaves the events so far out of a batch.
    #[inline]
    pub fn begin(&mut self, batch: Batch) {
        self.visit(batch, |event, _| event.bits &= !(batch as u8));
    }

    /// Gives the events of a batch one time.
    pub fn retime(&mut self, batch: Batch, time: u32) {
        self.visit(batch, |event, _| event.time = time);
    }

    /// Puts the events of a batch in order. Playbacks are woken in no useful one.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn sort(&mut self, batch: Batch, last_order: u32) {
        let count = self.visit(batch, |event, earlier| {
            // The marks are about positions, so they must be alike on events that change places.
            event.bits = event.code().0 | ALL_BATCHES;
            if event.code() == Code::IDLE {
                time_idleness(event, earlier, batch);
            }
        });
        if count > 1 {
            let (events, spare) = self.unread_and_spare();
            let first = events.len().wrapping_sub(count);
            events.get_mut(first..).into_iter().for_each(|events| sort(events, spare, last_order));
        }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn unread(&mut self) -> &mut [EventRecord] {
        let unread = self.counters.read as usize..self.counters.length();
        let events = if self.spill.is_in_use() { self.spill.events() } else { &mut *self.records };
        events.get_mut(unread).unwrap_or_default()
    }

    /// The same, and the room after them if sorting has a use for that.
    #[inline(always)]
    fn unread_and_spare(&mut self) -> (&mut [EventRecord], &mut [EventRecord]) {
        if IS_COMPACT || self.spill.is_in_use() {
            return (self.unread(), &mut []);
        }
        self.records.split_at_mut_checked(self.counters.length()).unwrap_or_default()
    }

    /// Visits the events of a batch from the latest back, and counts them.
    #[inline(always)]
    fn visit(&mut self, batch: Batch, mut visit: impl FnMut(&mut EventRecord, &[EventRecord])) -> usize {
        if self.counters.is_empty() {
            return 0;
        }
        let (mut events, mut count) = (self.unread(), 0);
        while let [earlier @ .., event] = events
            && event.is_in(batch)
        {
            visit(event, earlier);
            (events, count) = (earlier, count + 1);
        }
        count
    }

    #[cold]
    fn make_room(&mut self, is_for_ending: bool) {
        if self.is_full() {
            if is_for_ending {
                first_to_drop(self.unread()).into_iter().for_each(|first| self.close_up(first));
            }
        } else if self.counters.length() >= self.spill.limit(self.records.len())
            || self.counters.read as usize >= self.len()
        {
            // One that can still grow does not move many events to gain a few places.
            self.close_up(usize::MAX);
        }
    }

    /// Moves the unread events to the front. From the `first` of them on, it drops all but endings.
    #[cfg_attr(target_os = "none", inline(never))]
    fn close_up(&mut self, first: usize) {
        let (read, mut kept) = (core::mem::take(&mut self.counters.read) as usize, 0);
        let events = self.unread();
        let (mut index, unread) = (read, events.len().wrapping_sub(read));
        while let Some((before, [event, ..])) = events.split_at_mut_checked(index) {
            if index - read < first || event.is_ending() {
                before.get_mut(kept).into_iter().for_each(|place| swap(place, event));
                kept += 1;
            }
            index += 1;
        }
        self.counters.count_dropped(unread.wrapping_sub(kept) as u32);
        self.truncate(kept);
    }

    #[inline]
    fn truncate(&mut self, length: usize) {
        self.spill.truncate(self.records, length);
        self.counters.length = length as Index;
    }
}

/// Word by word, so that firmware links neither `memmove`, which is over a kilobyte, nor a swap byte by byte.
#[cfg_attr(target_os = "none", inline(never))]
fn swap(first: &mut EventRecord, second: &mut EventRecord) {
    let [first, second] = [first, second].map(bytemuck::must_cast_mut::<_, [u32; words_for::<EventRecord>(1)]>);
    first.iter_mut().zip(second).for_each(|(first, second)| (*first, *second) = (*second, *first));
}

/// Where the latest events that can give way start. A long queue drops a share of its length at once, or a frame of
/// endings would take quadratic time.
fn first_to_drop(events: &mut [EventRecord]) -> Option<usize> {
    let (mut first, mut more, mut index) = (None, events.len() / 32, events.len());
    while let Some(event) = events.get(index.wrapping_sub(1)).filter(|event| event.bits & ONLY_ENDINGS == 0) {
        index -= 1;
        if !event.is_ending() {
            if more == 0 {
                return Some(index);
            }
            (first, more) = (Some(index), more - 1);
        }
    }
    if first.is_none() {
        events.last_mut()?.bits |= ONLY_ENDINGS;
    }
    first
}

/// A clock went idle when the last of its playbacks ended, which need not be the last that was woken.
#[inline(never)]
fn time_idleness(idle: &mut EventRecord, mut earlier: &[EventRecord], batch: Batch) {
    while let [rest @ .., event] = earlier
        && event.is_in(batch)
    {
        if event.code() >= Code::COMPLETED && event.detail == idle.detail {
            idle.time = idle.time.max(event.time);
        }
        earlier = rest;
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

/// Swaps the left run's end with as much of the right run's start as belongs before it, and merges each side. Only the
/// shorter side takes a call, so the stack is 16 calls deep at most.
#[cfg(any(target_os = "none", tweenlet_compact))]
#[inline(never)]
fn merge(mut events: &mut [EventRecord], mut middle: usize, last_order: u32) {
    while let Some((left, right)) = events.split_at_mut_checked(middle) {
        let mut count = 0;
        while let (Some(first), Some(second)) = (left.get(middle.wrapping_sub(count + 1)), right.get(count))
            && first.is_after(second, last_order)
        {
            count += 1;
        }
        if count == 0 {
            return;
        }
        middle -= count;
        for nth in 0..count {
            if let (Some(first), Some(second)) = (left.get_mut(middle + nth), right.get_mut(nth)) {
                swap(first, second);
            }
        }
        if left.len() < right.len() {
            merge(left, middle, last_order);
            (events, middle) = (right, count);
        } else {
            merge(right, count, last_order);
            events = left;
        }
    }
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
