//! Where an animator's tables lie: one after another in a buffer of words. All zeroes are an empty animator.

use bytemuck::{Pod, Zeroable};

use super::capacity::Capacity;
use super::channels::{Binding, ChannelRecord, Flag};
use super::clock::ClockRecord;
use super::error::Error;
use super::limits::Limits;
use super::nesting::Nest;
use super::queue::EventRecord;
use super::record::Record;
use crate::lanes::Lanes;
use crate::store::{Access, Bits, Deadline, IS_COMPACT, Index, Shared, words_for};

/// What followers need beside their blocks.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Following {
    /// How many playbacks wait for others.
    pub waiting: u32,
    /// The length of the queue of deadlines.
    pub deadlines: u32,
    /// Unless 0, that queue has each leader that ends in this advance.
    pub is_planned: u32,
}

/// The size in words of each table that every call is lent, in the order that they lie.
pub struct Sizes {
    pub events: usize,
    pub clocks: usize,
    pub playbacks: usize,
    pub values: usize,
    pub channels: usize,
    pub lanes: [usize; 4],
    pub due: usize,
    pub pool: usize,
}

impl Sizes {
    #[inline(always)]
    pub const fn of(capacity: &Capacity) -> Self {
        let (channels, playbacks) = (capacity.channel_count(), capacity.playback_count());
        // A microcontroller sweeps singles where they lie, and needs lanes only if it has a pool. Unlike an `if`, `min`
        // lets the compiler see that their words are whole lanes, which spares a division.
        let most = if IS_COMPACT { capacity.pool_words() << 16 } else { usize::MAX };
        Self {
            events: words_for::<EventRecord>(capacity.event_count()),
            clocks: words_for::<ClockRecord>(capacity.clock_count()),
            playbacks: words_for::<Record>(playbacks),
            values: channels,
            channels: words_for::<ChannelRecord>(channels),
            lanes: Lanes::<Shared>::sizes(min(channels, most), capacity.clock_count()),
            due: Bits::<Shared>::words(min(playbacks, most)),
            pool: capacity.pool_words(),
        }
    }

    #[inline(always)]
    pub const fn before_values(&self) -> usize {
        self.events + self.clocks + self.playbacks
    }

    #[inline(always)]
    pub const fn total(&self) -> usize {
        let [a, b, c, d] = self.lanes;
        self.before_values() + self.values + self.channels + a + b + c + d + self.due + self.pool
    }
}

const fn min(first: usize, second: usize) -> usize {
    if first < second { first } else { second }
}

/// The tables of options, which follow the others and are split off only when they are wanted.
pub struct Extras<A: Access> {
    pub following: A::Of<[Following]>,
    pub deadlines: A::Of<[Deadline]>,
    /// For each playback, where in the pool the list of its followers starts, or 0.
    pub first_edges: A::Of<[Index]>,
    pub flags: A::Of<[Flag]>,
    pub bindings: A::Of<[Binding]>,
    /// The values after the latest advance, and which of them it found changed.
    pub previous: A::Of<[u32]>,
    pub changed: Bits<A>,
    pub limits: A::Of<[Limits]>,
    /// The values within their limits, which are kept only once a [`Limiter`](super::Limiter) has been brought.
    pub limited: A::Of<[u32]>,
    pub nests: A::Of<[Nest]>,
}

impl<A: Access> Extras<A> {
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn of(mut words: A::Of<[u32]>, capacity: &Capacity) -> Self {
        let ([following, deadlines, first_edges, flags, bindings, previous, changed, limits, limited, nests], words) =
            (extra_sizes(capacity), &mut words);
        Self {
            following: A::take(words, following),
            deadlines: A::take(words, deadlines),
            first_edges: A::take(words, first_edges),
            flags: A::take(words, flags),
            bindings: A::take(words, bindings),
            previous: A::take(words, previous),
            changed: Bits::new(A::take(words, changed)),
            limits: A::take(words, limits),
            limited: A::take(words, limited),
            nests: A::take(words, nests),
        }
    }
}

impl<'a> Extras<Shared<'a>> {
    /// Given all of an animator's words.
    #[inline]
    pub fn among(words: &'a [u32], capacity: &Capacity) -> Self {
        Self::of(words.get(Sizes::of(capacity).total()..).unwrap_or_default(), capacity)
    }
}

#[inline(always)]
const fn extra_sizes(capacity: &Capacity) -> [usize; 10] {
    const fn only_if(is_wanted: bool, count: usize) -> usize {
        if is_wanted { count } else { 0 }
    }
    let has_pool = capacity.pool_words() > 0;
    let leaders = only_if(has_pool, capacity.playback_count());
    let watched = only_if(capacity.has_changes(), capacity.channel_count());
    let limited = only_if(capacity.has_limits(), capacity.channel_count());
    [
        words_for::<Following>(has_pool as usize),
        words_for::<Deadline>(leaders),
        words_for::<Index>(leaders),
        words_for::<Flag>(capacity.flag_count()),
        words_for::<Binding>(only_if(capacity.has_bindings(), capacity.channel_count())),
        watched,
        Bits::<Shared>::words(watched),
        words_for::<Limits>(limited),
        limited,
        words_for::<Nest>(capacity.clock_count().saturating_sub(1)),
    ]
}

impl Capacity {
    /// The 32-bit words of memory that this takes. It differs between targets, and is 0 past the limits.
    pub const fn words(&self) -> usize {
        if !self.is_within_limits() {
            return 0;
        }
        let [a, b, c, d, e, f, g, h, i, j] = extra_sizes(self);
        Sizes::of(self).total() + a + b + c + d + e + f + g + h + i + j
    }

    /// Checks that this fits in that many words.
    #[inline]
    pub(crate) const fn check(&self, words: usize) -> Result<(), Error> {
        match self.words() {
            0 => Err(Error::CapacityTooLarge),
            needed if needed > words => Err(Error::BufferTooSmall { needed }),
            _ => Ok(()),
        }
    }

    /// The size of every table in order. More room only ever lengthens a table at its end.
    pub(crate) fn table_sizes(&self) -> impl Iterator<Item = usize> + use<> {
        let Sizes { events, clocks, playbacks, values, channels, lanes: [a, b, c, d], due, pool } = Sizes::of(self);
        [events, clocks, playbacks, values, channels, a, b, c, d, due, pool].into_iter().chain(extra_sizes(self))
    }
}

/// Whether the clocks in a copy of the tables, which may lie at any alignment, are such as calls could have made. Nothing
/// can panic whatever the words hold, so a restored snapshot is checked only for what would make an advance slow.
pub fn has_sound_clocks(tables: &[u8], capacity: &Capacity) -> bool {
    let from_clocks = tables.get(Sizes::of(capacity).events * size_of::<u32>()..).unwrap_or_default();
    let mut clocks = from_clocks.as_chunks::<{ size_of::<ClockRecord>() }>().0.iter().take(capacity.clock_count());
    clocks.all(|&bytes| bytemuck::cast::<_, ClockRecord>(bytes).is_sound())
}
