//! What an animator does, written once for both scalars and for every kind of memory and motion.
//!
//! Values are a scalar's words here. Motions are reached through their [drivers](driver).
//!
//! No index can panic. One that is out of range, which only forged state can hold, reads zeroes and writes nothing.

// Plain data.
mod capacity;
mod channels;
mod clock;
mod cycle;
mod error;
mod event;
mod event_mask;
mod handle;
mod host;
mod misfit;
mod options;
mod queue;
mod record;
mod spill;
mod status;
mod tables;

mod driver;

// What every program links.
mod advance;
mod claim;
mod single;
mod sleep;

// What is brought, or is linked by a call that needs it.
mod block;
mod control;
mod emit;
mod follow;
mod inspect;
mod limits;
mod mirrors;
mod nesting;
mod output;
mod pacing;
mod partial;
mod pooled;
mod prefetch;
mod reload;
mod stepwise;
mod stored;
mod timeline;
mod validate;
mod velocity;

use bytemuck::{Pod, Zeroable};

pub(crate) use self::advance::pass_if_idle;
pub(crate) use self::block::{Block, BlockMut, EDGE_WORDS, NO_CHANNEL, Outline, Span};
pub use self::capacity::Capacity;
pub(crate) use self::capacity::WORDS_PER_TRACK;
pub(crate) use self::channels::{Binding, Channels, Flag};
pub(crate) use self::clock::{ClockRecord, HELD_ABOVE, NORMAL_SPEED, PAUSED, SUSPENDED, check_speed, find_clock};
pub(crate) use self::cycle::{Cycle, Moment, PassSpan, Place};
pub(crate) use self::driver::{
    Digest, Driver, Drivers, Locate, Mirrors, Pool, Poses, Push, Rotations, Spin, Stepped, Time, Timed, Write,
};
pub(crate) use self::emit::{Emission, Emitter, Spans};
pub(crate) use self::error::require;
pub use self::error::{Error, Resource};
pub use self::event::{ActionId, CancelReason, CueId, Event, EventKind, Notice, PackedEvent};
pub use self::event_mask::EventMask;
pub(crate) use self::follow::FOLLOWERS;
pub(crate) use self::handle::HandleTag;
pub use self::handle::{Channel, Clock, Playback};
pub use self::host::{BankTable, Host};
pub(crate) use self::host::{HostOf, WordHost};
pub(crate) use self::inspect::crc_of;
pub(crate) use self::limits::{Course, Limiter, Limits, Rounding};
pub(crate) use self::mirrors::{CHANGES, bindings, limited};
pub use self::misfit::Misfit;
pub(crate) use self::options::Timing;
pub use self::options::{Options, Policy};
pub(crate) use self::output::{Output, Way};
pub(crate) use self::pacing::{EVEN, PACED};
pub(crate) use self::pooled::{Find, POOL};
pub use self::queue::Code;
pub(crate) use self::queue::{Batch, Counters, EventRecord, Queue};
pub(crate) use self::record::{Flags, Phase, Position, Record, Slot};
pub(crate) use self::single::{Change, Inherit, Single, Start, Throw, exact, inherit};
pub(crate) use self::sleep::quiet_time;
pub(crate) use self::spill::Spill;
pub use self::spill::SpillWords;
pub use self::status::{ClockStatus, PlaybackState, Status, StopAt, Wake};
pub(crate) use self::stepwise::{Activity, Advance, Until};
pub(crate) use self::tables::{Extras, Sizes, has_sound_clocks};
pub(crate) use self::timeline::{TIMELINE, wake_on_timeline};
pub(crate) use self::validate::{Validity, holds};
pub(crate) use self::velocity::{
    Handover, Query, Reading, Underlying, handover, read_on_timeline, segment_velocity, velocity,
};
use crate::clip::BankId;
use crate::lanes::Lanes;
use crate::math::Remainder;
use crate::store::{Access, Arena, Bits, Exclusive, Index, Shared};

/// The state that is in no table.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Roots {
    pub seed: u32,
    /// The start order of the latest playback.
    pub last_order: u32,
    pub remainder: Remainder,
    /// The heads of the lists of free records.
    pub free_channel: Index,
    pub free_playback: Index,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Head {
    pub capacity: Capacity,
    pub roots: Roots,
    pub drivers: Drivers,
}

/// An animator as it lends itself, with its words in one piece.
pub(crate) struct Lent<'a, A: Access> {
    pub head: A::Of<Head>,
    pub counters: A::Of<Counters>,
    pub words: A::Of<[u32]>,
    pub spill: Spill<A>,
    pub banks: &'a dyn BankTable,
    pub host: &'a dyn WordHost,
}

/// The same, with its words split into tables.
pub(crate) struct Engine<'a, A: Access> {
    pub head: A::Of<Head>,
    /// How much of the host's step has passed, during an advance.
    pub elapsed: u32,
    pub is_advancing: bool,
    /// Whether a follower has taken a channel from a playback, which a stage may be waiting for.
    pub has_evicted: bool,
    /// Whether this advance leaves its changes for the next to report.
    pub is_between_frames: bool,
    pub queue: Queue<A>,
    pub clocks: A::Of<[ClockRecord]>,
    pub playbacks: A::Of<[Record]>,
    pub channels: Channels<A>,
    pub lanes: Lanes<A>,
    /// The playbacks to wake. One that has no lane to wake it stays in the set.
    pub due: Bits<A>,
    pub pool: Arena<A>,
    /// The words of the [`Extras`].
    pub extras: A::Of<[u32]>,
    pub banks: &'a dyn BankTable,
    pub host: &'a dyn WordHost,
}

pub(crate) type View<'a> = Engine<'a, Shared<'a>>;
pub(crate) type EngineMut<'a> = Engine<'a, Exclusive<'a>>;

/// What a record reads as if there is none.
static ZEROES: [u32; size_of::<Record>() / 4] = bytemuck::zeroed();

impl<'a, A: Access> Engine<'a, A> {
    #[inline(always)]
    pub fn new(Lent { head, counters, mut words, spill, banks, host }: Lent<'a, A>) -> Self {
        let (sizes, rest) = (Sizes::of(&head.capacity), &mut words);
        Self {
            head,
            elapsed: 0,
            is_advancing: false,
            has_evicted: false,
            is_between_frames: false,
            queue: Queue { records: A::take(rest, sizes.events), counters, spill },
            clocks: A::take(rest, sizes.clocks),
            playbacks: A::take(rest, sizes.playbacks),
            channels: Channels { values: A::take(rest, sizes.values), records: A::take(rest, sizes.channels) },
            lanes: Lanes::take(rest, sizes.lanes),
            due: Bits::new(A::take(rest, sizes.due)),
            pool: Arena::new(A::take(rest, sizes.pool)),
            extras: words,
            banks,
            host,
        }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn view(&self) -> View<'_> {
        Engine {
            head: &*self.head,
            elapsed: self.elapsed,
            is_advancing: self.is_advancing,
            has_evicted: self.has_evicted,
            is_between_frames: self.is_between_frames,
            queue: self.queue.view(),
            clocks: &*self.clocks,
            playbacks: &*self.playbacks,
            channels: self.channels.view(),
            lanes: self.lanes.view(),
            due: self.due.view(),
            pool: self.pool.view(),
            extras: &*self.extras,
            banks: self.banks,
            host: self.host,
        }
    }

    #[inline(always)]
    pub fn extras(&self) -> Extras<Shared<'_>> {
        Extras::of(&*self.extras, &self.head.capacity)
    }

    #[inline(always)]
    pub fn tag(&self) -> HandleTag {
        self.head.capacity.handle_tag()
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn record(&self, slot: Slot) -> &Record {
        self.playbacks.get(slot.0).unwrap_or(bytemuck::must_cast_ref(&ZEROES))
    }

    #[inline]
    pub fn clock(&self, index: u8) -> &ClockRecord {
        let zeroes = ZEROES.first_chunk::<{ size_of::<ClockRecord>() / 4 }>().unwrap_or(&const { bytemuck::zeroed() });
        self.clocks.get(usize::from(index)).unwrap_or(bytemuck::must_cast_ref(zeroes))
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn bank(&self, slot: u8) -> &'a [u8] {
        self.banks.bank(slot).unwrap_or_default()
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot> + use<A> {
        (0..self.playbacks.len()).map(Slot)
    }

    /// The handle by which the caller knows a playback.
    #[inline(always)]
    pub fn handle(&self, slot: Slot) -> Playback {
        self.record(slot).handle(slot).tagged(self.tag())
    }

    #[inline]
    pub fn find(&self, playback: Playback) -> Result<Slot, Error> {
        let slot = Slot(playback.tagged(self.tag()).index as usize);
        let record = self.record(slot);
        require(record.order == playback.order && record.phase() != Phase::FREE, Error::StalePlayback).map(|()| slot)
    }

    #[inline]
    pub fn find_channel(&self, channel: Channel) -> Result<usize, Error> {
        self.channels.find(channel, self.tag()).ok_or(Error::StaleChannel)
    }

    #[inline]
    pub fn find_clock(&self, clock: Clock) -> Result<u8, Error> {
        find_clock(&self.clocks, clock, self.tag())
    }

    #[inline(always)]
    pub fn has_free_record(&self) -> bool {
        (self.head.roots.free_playback as usize) < self.playbacks.len()
    }
}

impl EngineMut<'_> {
    #[inline(always)]
    pub fn extras_mut(&mut self) -> Extras<Exclusive<'_>> {
        Extras::of(&mut *self.extras, &self.head.capacity)
    }

    /// A playback's record, and its clock.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn record_mut(&mut self, slot: Slot) -> Option<(&mut Record, &mut ClockRecord)> {
        let record = self.playbacks.get_mut(slot.0)?;
        let clock = self.clocks.get_mut(usize::from(record.clock))?;
        Some((record, clock))
    }

    /// Changes a record in a way that has no bearing on whether it runs.
    #[inline(always)]
    pub fn update(&mut self, slot: Slot, update: impl FnOnce(&mut Record)) {
        self.playbacks.get_mut(slot.0).map(update);
    }

    /// Sets flags that may stop or start it.
    pub fn set_flags(&mut self, slot: Slot, flags: Flags, is_set: bool) {
        if let Some((record, clock)) = self.record_mut(slot) {
            record.change(clock, |record| record.flags.set(flags, is_set));
        }
    }

    /// Raises one of a playback's events.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn emit(&mut self, slot: Slot, code: Code, time: u32, data: u32) {
        self.raise(code, |engine| {
            let record = engine.record(slot);
            EventRecord::new(code, record.handle(slot), time, record.clock, data)
        });
    }

    /// Makes a change between advances. It may end playbacks, and so concern their followers.
    #[inline(always)]
    pub fn edit<T>(&mut self, edit: impl FnOnce(&mut Self) -> T) -> T {
        let result = edit(self);
        if let Some(followers) = self.head.drivers.followers {
            (followers.serve)(self);
        }
        result
    }
}

/// The slot that has a bank.
pub(crate) fn slot_of(banks: &dyn BankTable, bank: BankId) -> Option<u8> {
    let mut slots = (0..=u8::MAX).map_while(|slot| Some((slot, banks.bank(slot)?)));
    slots.find(|(_, own)| BankId::of(own) == bank).map(|(slot, _)| slot)
}
