//! The algorithms of an animator, written once over borrowed tables.

mod advance;
mod announce;
mod claim;
mod control;
mod follow;
mod inspect;
mod output;
mod physics;
mod prefetch;
mod solo;
mod start;
mod stepwise;
mod stored;
mod timed_clip;
mod validate;
mod velocity;
mod wake;

pub(super) use announce::Telling;
pub(crate) use inspect::crc_of;
pub(super) use physics::Turn;
pub(super) use start::{draft, split_timing};
pub(crate) use stored::clip_words;
pub(crate) use validate::{Validity, holds};

use super::state::{
    Access, BlockHead, Capacity, ClockRecord, Counters, Exclusive, Flags, Index, PlaybackRecord, Roots, Source, Tables,
    free_link,
};
use super::timeline::Cycle;
use super::{Clock, Error, Host, Playback};
use crate::clip::BankId;
use crate::math::Scalar;

/// The bytes of the banks that an animator has, by slot.
pub trait BankTable {
    /// Empty for a free slot, and `None` past the last.
    fn bank(&self, slot: u8) -> Option<&[u8]>;
}

pub(super) struct Engine<'a, S: Scalar, A: Access> {
    pub roots: A::Of<Roots>,
    pub state: Tables<S, A>,
    pub capacity: &'a Capacity,
    pub bank_table: &'a dyn BankTable,
    pub host: &'a dyn Host<S>,
    pub is_advancing: bool,
    /// How much of the host's step has passed, during an advance.
    pub elapsed: u32,
}

/// An engine that may change its tables.
pub(super) type EngineMut<'a, S> = Engine<'a, S, Exclusive<'a>>;

impl<'a, S: Scalar, A: Access> Engine<'a, S, A> {
    /// An engine whose tables have yet to be split off.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn empty(
        roots: A::Of<Roots>,
        counters: A::Of<Counters>,
        capacity: &'a Capacity,
        bank_table: &'a dyn BankTable,
        host: &'a dyn Host<S>,
    ) -> Self {
        Self::empty_inline(roots, counters, capacity, bank_table, host)
    }

    #[inline(always)]
    pub fn empty_inline(
        roots: A::Of<Roots>,
        counters: A::Of<Counters>,
        capacity: &'a Capacity,
        bank_table: &'a dyn BankTable,
        host: &'a dyn Host<S>,
    ) -> Self {
        Self { roots, state: Tables::empty(counters), capacity, bank_table, host, is_advancing: false, elapsed: 0 }
    }

    #[inline]
    pub fn find(&self, playback: Playback) -> Result<usize, Error> {
        let index = playback.tagged(self.capacity.handle_tag()).index as usize;
        let is_it = |record: &PlaybackRecord| record.order == playback.order && record.kind() != Source::Free;
        if self.state.playbacks.get(index).is_some_and(is_it) { Ok(index) } else { Err(Error::StalePlayback) }
    }

    #[inline(always)]
    pub fn find_clock(&self, clock: Clock) -> Result<u8, Error> {
        let index = clock.index as u8;
        let is_it =
            |record: &ClockRecord| record.is_in_use(index.into()) && record.handle(index, self.capacity) == clock;
        if self.clock(index).is_some_and(is_it) { Ok(index) } else { Err(Error::StaleClock) }
    }

    /// The handle by which the caller knows a playback.
    #[inline(always)]
    pub fn handle(&self, index: usize) -> Option<Playback> {
        Some(self.playback(index)?.handle(index).tagged(self.capacity.handle_tag()))
    }

    #[inline(always)]
    pub fn playback(&self, index: usize) -> Option<&PlaybackRecord> {
        self.state.playbacks.get(index)
    }

    #[inline(always)]
    pub fn clock(&self, index: u8) -> Option<&ClockRecord> {
        self.state.clocks.get(usize::from(index))
    }

    #[inline]
    pub fn bank(&self, slot: u8) -> &'a [u8] {
        self.bank_table.bank(slot).unwrap_or_default()
    }

    pub fn slot_of(&self, bank: BankId) -> Option<u8> {
        let mut slots = (0..=u8::MAX).map_while(|slot| Some((slot, self.bank_table.bank(slot)?)));
        slots.find(|(_, own)| BankId::of(own) == bank).map(|(slot, _)| slot)
    }

    #[inline(always)]
    fn has_free_record(&self) -> bool {
        (self.roots.free_playback as usize) < self.state.playbacks.len()
    }

    #[inline]
    fn block_head(&self, record: &PlaybackRecord) -> Option<&BlockHead> {
        self.state.pool.block_head(record.block()?)
    }

    #[inline]
    fn cycle(&self, record: &PlaybackRecord) -> Cycle {
        record.cycle(self.block_head(record).map_or(record.source, |head| head.length))
    }

    /// The `nth` of the channels that a live playback was played on. It may since have lost it.
    #[inline]
    pub fn channel_of(&self, record: &PlaybackRecord, nth: usize) -> Option<usize> {
        match record.block() {
            Some(block) => self.state.pool.block(block)?.channels.get(nth).map(|&channel| channel as usize),
            None => (nth == 0 && record.is_live()).then_some(record.link as usize),
        }
    }

    fn owned_channels(&self, index: usize, record: &PlaybackRecord) -> impl Iterator<Item = usize> {
        let channels = (0..).map_while(move |nth| self.channel_of(record, nth));
        channels.filter(move |&channel| self.state.channels.is_owned_by(channel, index))
    }
}

impl<S: Scalar> EngineMut<'_, S> {
    /// Changes a playback's record, and keeps its clock's count of moving physics clips right.
    #[inline(always)]
    fn change(&mut self, index: usize, change: impl FnOnce(&mut PlaybackRecord)) -> Option<PlaybackRecord> {
        let record = self.state.playbacks.get_mut(index)?;
        let was_stepping = record.is_stepping();
        change(record);
        if record.is_stepping() != was_stepping {
            let stepping = &mut self.state.clocks.get_mut(usize::from(record.clock))?.stepping;
            *stepping = if was_stepping { stepping.wrapping_sub(1) } else { stepping.wrapping_add(1) };
        }
        Some(*record)
    }

    #[inline(always)]
    fn free(&mut self, index: usize) {
        debug_assert!(self.playback(index).is_some_and(|record| record.kind() != Source::Free));
        let link = free_link(index, core::mem::replace(&mut self.roots.free_playback, index as Index));
        self.change(index, |record| {
            record.set_kind(Source::Free);
            record.link = link;
        });
    }

    fn set_flags(&mut self, index: usize, flags: Flags, is_set: bool) {
        self.change(index, |record| record.flags.set(flags, is_set));
    }

    /// Calls `visit` with each channel that a playback still owns.
    #[inline]
    fn for_each_owned(&mut self, index: usize, record: &PlaybackRecord, mut visit: impl FnMut(&mut Self, usize)) {
        let mut nth = 0;
        while let Some(channel) = self.channel_of(record, nth) {
            if self.state.channels.is_owned_by(channel, index) {
                visit(self, channel);
            }
            nth += 1;
        }
    }
}
