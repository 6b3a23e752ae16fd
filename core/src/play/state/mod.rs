//! An animator's state: tables of plain records, which lie one after another in a buffer of words.
//!
//! All zeroes are an empty animator. Nothing here can panic, whatever the words hold, so beside its CRC a restored
//! snapshot is checked only for what would make an advance slow.

mod access;
mod bits;
mod builder;
mod capacity;
mod channels;
mod clock;
mod playback;
mod pool;
mod queue;
mod spill;

use bytemuck::{Pod, Zeroable};

pub(super) use access::{Access, Exclusive, Shared, record, record_mut, records, records_mut, words_for};
pub(super) use bits::Bits;
pub(super) use builder::{Builder, Span};
pub use capacity::Capacity;
pub(super) use channels::{Binding, ChannelRecord, Channels, Flag};
pub(super) use clock::{ClockRecord, NORMAL_SPEED, PAUSED, Pace, SUSPENDED, check_speed};
pub(super) use playback::{Flags, PlaybackRecord, Source};
pub(super) use pool::{Block, BlockHead, BlockMut, Payload, Pool, WORDS_PER_TRACK};
pub(super) use queue::{Batch, Counters, EventRecord, Queue};
pub(super) use spill::{Spill, SpillWords};

use super::lanes::Lanes;
use crate::math::{Remainder, Scalar};

/// Whether this is the layout for microcontrollers.
pub(crate) const IS_COMPACT: bool = cfg!(any(target_os = "none", tweenlet_compact));

/// The number of a record. Microcontrollers have no memory for more than 16 bits' worth.
#[cfg(any(target_os = "none", tweenlet_compact))]
pub(super) type Index = u16;
#[cfg(not(any(target_os = "none", tweenlet_compact)))]
pub(super) type Index = u32;

/// No record.
pub(super) const NONE: Index = Index::MAX;

/// Turns the number of the next free record into the link that the free record at `index` holds, and back.
///
/// A link of 0 leads to the record after, so zeroed records are a free list, which ends past the last of them. Which
/// record is taken next therefore never depends on the capacity.
#[inline]
pub(super) fn free_link(index: usize, next_or_link: Index) -> Index {
    next_or_link ^ (index as Index).wrapping_add(1)
}

/// The state that is in no table.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Header {
    pub roots: Roots,
    pub queue: queue::Counters,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Roots {
    pub seed: u32,
    /// The start order of the latest playback.
    pub last_order: u32,
    pub remainder: Remainder,
    /// The heads of the lists of free records.
    pub free_channel: Index,
    pub free_playback: Index,
}

const TABLES: usize = 14;

/// The size in words of each table, in the order that they lie.
#[inline(always)]
pub(super) const fn table_sizes(capacity: &Capacity) -> [usize; TABLES] {
    let (channels, playbacks) = (capacity.channel_count(), capacity.playback_count());
    let watched = if capacity.has_changes() { channels } else { 0 };
    let [lanes_0, lanes_1, lanes_2] = Lanes::<Shared>::sizes(capacity);
    [
        words_for::<EventRecord>(capacity.event_count()),
        channels,
        words_for::<ChannelRecord>(channels),
        lanes_0,
        lanes_1,
        lanes_2,
        words_for::<PlaybackRecord>(playbacks),
        Bits::<Shared>::words(playbacks),
        words_for::<ClockRecord>(capacity.clock_count()),
        capacity.pool_words(),
        words_for::<Flag>(capacity.flag_count()),
        words_for::<Binding>(if capacity.has_bindings() { channels } else { 0 }),
        watched,
        Bits::<Shared>::words(watched),
    ]
}

/// Whether the clocks in a copy of the tables, which may lie at any alignment, are such as calls could have made.
pub(super) fn has_sound_clocks(tables: &[u8], capacity: &Capacity) -> bool {
    let [before @ .., _clocks, _, _, _, _, _] = table_sizes(capacity);
    let from_clocks = tables.get(before.iter().sum::<usize>() * size_of::<u32>()..).unwrap_or_default();
    let mut clocks = from_clocks.as_chunks::<{ size_of::<ClockRecord>() }>().0.iter().take(capacity.clock_count());
    clocks.all(|&bytes| bytemuck::cast::<_, ClockRecord>(bytes).is_sound())
}

/// The tables, borrowed for reading or for writing.
pub(super) struct Tables<S: Scalar, A: Access> {
    pub channels: Channels<S, A>,
    pub queue: Queue<A>,
    pub playbacks: A::Of<[PlaybackRecord]>,
    /// The playbacks to wake. One that has no lane to wake it stays in the set.
    pub due: Bits<A>,
    pub clocks: A::Of<[ClockRecord]>,
    pub pool: Pool<A>,
    pub flags: A::Of<[Flag]>,
    pub bindings: A::Of<[Binding]>,
    /// The values after the latest advance, and which of them it found changed.
    pub previous: A::Of<[S]>,
    pub changed: Bits<A>,
}

impl<S: Scalar, A: Access> Tables<S, A> {
    /// Tables of no records, to be [split off](Self::split_tables).
    #[inline(always)]
    pub fn empty(counters: A::Of<queue::Counters>) -> Self {
        Self {
            queue: Queue::new(A::empty(), counters),
            channels: Channels::empty(),
            playbacks: A::empty(),
            due: Bits::new(A::empty()),
            clocks: A::empty(),
            pool: Pool::new(A::empty()),
            flags: A::empty(),
            bindings: A::empty(),
            previous: A::empty(),
            changed: Bits::new(A::empty()),
        }
    }

    /// Every call does this, so firmware has one copy, which works in place to spare its few registers. Too few
    /// words, which a constructor refuses, leave the rest empty.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn split_tables(&mut self, mut words: A::Of<[u32]>, capacity: &Capacity) -> Option<()> {
        let ([.., pool, flags, bindings, previous, changed], words) = (table_sizes(capacity), &mut words);
        self.split_fixed_tables(words, capacity)?;
        if pool > 0 {
            self.pool = Pool::new(A::take(words, pool)?);
        }
        if capacity.has_extras() {
            self.flags = A::take(words, flags)?;
            self.bindings = A::take(words, bindings)?;
            self.previous = A::take(words, previous)?;
            self.changed = Bits::new(A::take(words, changed)?);
        }
        Some(())
    }

    /// The tables that every animator has.
    #[inline(always)]
    pub fn split_fixed_tables(&mut self, words: &mut A::Of<[u32]>, capacity: &Capacity) -> Option<()> {
        let [events, _, _, _, _, _, playbacks, due, clocks, ..] = table_sizes(capacity);
        self.queue.records = A::take(words, events)?;
        self.channels.split_tables(words, capacity)?;
        self.playbacks = A::take(words, playbacks)?;
        self.due = Bits::new(A::take(words, due)?);
        self.clocks = A::take(words, clocks)?;
        Some(())
    }

    /// The first table alone, for the call that is made most.
    #[inline(always)]
    pub fn queue(mut words: A::Of<[u32]>, capacity: &Capacity, counters: A::Of<queue::Counters>) -> Option<Queue<A>> {
        Some(Queue::new(A::take(&mut words, table_sizes(capacity)[0])?, counters))
    }

    /// The tables that reading a channel needs.
    #[inline(always)]
    pub fn channels(mut words: A::Of<[u32]>, capacity: &Capacity) -> Channels<S, A> {
        A::take::<u32>(&mut words, table_sizes(capacity)[0]);
        let mut channels = Channels::empty();
        channels.split_tables(&mut words, capacity);
        channels
    }
}
