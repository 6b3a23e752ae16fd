//! The queue of events. When it is full it spills to the heap if it may, and otherwise endings push other events out.

use bytemuck::{Pod, Zeroable};

use super::handle::Playback;
use super::spill::Spill;
use crate::store::{Access, Exclusive, Index, Shared};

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
    fn is_ending(&self) -> bool {
        self.code() >= Code::STAGE_ENDING
    }

    /// Orders by time and then start order, which may have wrapped. A stage's events follow, and last clocks go idle.
    #[inline]
    fn rank(&self, last_order: u32) -> u64 {
        let order = match self.code() {
            Code::IDLE => !0xff | u32::from(self.detail),
            Code::STAGE | Code::STAGE_ENDING => !0x100,
            _ => self.order.wrapping_sub(last_order).wrapping_sub(0x102),
        };
        u64::from(self.time) << 32 | u64::from(order)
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
    pub fn count_dropped(&mut self, count: u32) {
        let count = Index::try_from(u64::from(count)).unwrap_or(Index::MAX);
        (self.dropped, self.untold) = (self.dropped.saturating_add(count), self.untold.saturating_add(count));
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
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn push(&mut self, event: EventRecord) {
        if self.counters.length() >= self.records.len() {
            self.make_room(event.is_ending());
        }
        let length = self.counters.length();
        if let Some(record) = self.records.get_mut(length) {
            *record = event;
        } else if length < self.spill.limit(self.records.len()) {
            self.spill.push(self.records, event);
        } else {
            return self.counters.count_dropped(1);
        }
        self.counters.length += 1;
    }

    #[inline]
    pub fn pop(&mut self) -> Option<EventRecord> {
        let read = self.counters.read as usize;
        let event = *self.queued().get(read)?;
        self.counters.read += 1;
        if self.spill.is_in_use() && self.len() == 0 {
            self.rewind();
        }
        Some(event)
    }

    /// Moves the unread events to the front.
    #[inline]
    pub fn rewind(&mut self) {
        let read = self.counters.read as usize;
        if read > 0 {
            let events = self.queued();
            let unread = events.len().saturating_sub(read);
            (0..unread).for_each(|index| move_back(events, read + index, index));
            self.counters.read = 0;
            self.truncate(unread);
        }
    }

    /// Takes back what has spilled, if the table has grown to hold it.
    pub fn fit(&mut self) {
        self.truncate(self.counters.length());
    }

    /// Turns round the unread events from the `first` on.
    pub fn reverse_from(&mut self, first: usize) {
        let length = self.len();
        reverse(self.unread(), first, length);
    }

    /// Leaves the events so far out of a batch.
    #[inline]
    pub fn begin(&mut self, batch: Batch) {
        self.batch(batch).iter_mut().for_each(|event| event.bits &= !(batch as u8));
    }

    /// Gives the events of a batch one time.
    pub fn retime(&mut self, batch: Batch, time: u32) {
        self.batch(batch).iter_mut().for_each(|event| event.time = time);
    }

    /// Puts the events of a batch in order. Playbacks are woken in no useful one.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn sort(&mut self, batch: Batch, last_order: u32) {
        let count = self.batch(batch).len();
        if count > 1 {
            let (queued, spare) = self
                .records
                .split_at_mut_checked(self.counters.length())
                .unwrap_or_else(|| (self.spill.events(), &mut []));
            let first = queued.len().wrapping_sub(count);
            let events = queued.get_mut(first..).unwrap_or_default();
            // The marks are about positions, so they must be alike on events that change places.
            events.iter_mut().for_each(|event| event.bits = event.code().0 | ALL_BATCHES);
            time_idleness(events);
            sort(events, spare, last_order);
        }
    }

    #[inline]
    fn queued(&mut self) -> &mut [EventRecord] {
        self.records.get_mut(..self.counters.length()).unwrap_or_else(|| self.spill.events())
    }

    #[inline]
    fn unread(&mut self) -> &mut [EventRecord] {
        let read = self.counters.read as usize;
        self.queued().get_mut(read..).unwrap_or_default()
    }

    #[inline]
    fn batch(&mut self, batch: Batch) -> &mut [EventRecord] {
        let events = self.unread();
        let first = events.iter().rposition(|event| event.bits & batch as u8 == 0).map_or(0, |before| before + 1);
        events.get_mut(first..).unwrap_or_default()
    }

    #[cold]
    fn make_room(&mut self, is_for_ending: bool) {
        // One that can still grow does not move many events to gain a few places.
        if self.counters.length() >= self.spill.limit(self.records.len()) || self.counters.read as usize >= self.len() {
            self.rewind();
        }
        if is_for_ending && self.is_full() {
            self.drop_latest_but_endings();
        }
    }

    /// A long queue drops a share of its length at once, or a frame of endings would take quadratic time.
    fn drop_latest_but_endings(&mut self) {
        let events = self.queued();
        let (length, mut wanted) = (events.len(), events.len() / 32 + 1);
        let mut first = length;
        for (index, event) in events.iter().enumerate().rev() {
            if wanted == 0 || event.bits & ONLY_ENDINGS != 0 {
                break;
            }
            if !event.is_ending() {
                (first, wanted) = (index, wanted - 1);
            }
        }
        let mut kept = first;
        for index in first..length {
            if events.get(index).is_some_and(EventRecord::is_ending) {
                move_back(events, index, kept);
                kept += 1;
            }
        }
        if let Some(last) = events.get_mut(kept.wrapping_sub(1)).filter(|_| wanted > 0) {
            last.bits |= ONLY_ENDINGS;
        }
        self.counters.count_dropped((length - kept) as u32);
        self.truncate(kept);
    }

    #[inline]
    fn truncate(&mut self, length: usize) {
        self.spill.truncate(self.records, length);
        self.counters.length = length as Index;
    }
}

#[inline]
fn move_back(events: &mut [EventRecord], from: usize, to: usize) {
    if let Some([place, .., event]) = events.get_mut(to..=from) {
        // A copy would link firmware to `memmove`, which is over a kilobyte.
        core::mem::swap(place, event);
    }
}

/// A clock went idle when the last of its playbacks ended, which need not be the last that was woken.
fn time_idleness(events: &mut [EventRecord]) {
    for index in 0..events.len() {
        if let Some((earlier, [idle, ..])) = events.split_at_mut_checked(index)
            && idle.code() == Code::IDLE
        {
            let is_end = |event: &&EventRecord| matches!(event.code(), Code::COMPLETED | Code::CANCELLED);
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
fn merge(events: &mut [EventRecord], middle: usize, last_order: u32) {
    let is_after = |first: &EventRecord, second: &EventRecord| first.rank(last_order) > second.rank(last_order);
    let Some((left @ [.., last], right @ [first, ..])) = events.split_at_checked(middle) else { return };
    if !is_after(last, first) {
        return;
    }
    let (mut left_cut, mut right_cut) = (left.len() / 2, right.len() / 2);
    if left.len() >= right.len() {
        right_cut = right.iter().take_while(|event| is_after(left.get(left_cut).unwrap_or(last), event)).count();
    } else {
        left_cut = left.iter().take_while(|event| !is_after(event, right.get(right_cut).unwrap_or(first))).count();
    }
    reverse(events, left_cut, middle);
    reverse(events, middle, middle + right_cut);
    reverse(events, left_cut, middle + right_cut);
    if let Some((lower, upper)) = events.split_at_mut_checked(left_cut + right_cut) {
        merge(lower, left_cut, last_order);
        merge(upper, middle - left_cut, last_order);
    }
}

#[inline(never)]
fn reverse(events: &mut [EventRecord], start: usize, end: usize) {
    let mut rest = events.get_mut(start..end).unwrap_or_default();
    while let [first, between @ .., last] = rest {
        core::mem::swap(first, last);
        rest = between;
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
