//! Recipes and clips that are checked and built once, and kept in the pool to be played any number of times.
//!
//! The record is the draft that a playback would start from. Its anchor is a fingerprint of what it depends on.

use super::block::NO_CHANNEL;
use super::error::{Error, Resource, require};
use super::handle::{Clock, Playback};
use super::record::{Phase, Record, Slot};
use super::{EngineMut, View};
use crate::clip::BankId;
use crate::math::random;
use crate::store::{Arena, Shared};

impl View<'_> {
    /// The words of the pool that a stored motion takes to play, if its channels and bank are still there.
    pub fn stored_size(&self, stored: Playback) -> Result<usize, Error> {
        let record = self.record(self.find(stored)?);
        require(!record.is_outdated(), Error::ClipRemoved)?;
        require(
            record.phase() == Phase::STORED && self.fingerprint(record) == Some(record.anchor),
            Error::StaleChannel,
        )?;
        Ok(self.pool.size(record.pooled().block) as usize + Arena::<Shared>::BLOCK_WORDS)
    }

    /// Whether a clip of the bank in that slot is playing or is stored, or a pose needs the bank.
    pub fn plays_from(&self, bank: u8) -> bool {
        self.playbacks.iter().any(|record| self.is_clip_from(record, bank))
            || self.head.drivers.poses().is_some_and(|poses| (poses.uses_bank)(self, bank))
    }

    pub fn fingerprint(&self, record: &Record) -> Option<u32> {
        let bank = if record.is_clip() { BankId::of(self.bank(record.bank())).0[0] } else { 0 };
        self.block(record).channels.iter().filter(|&&channel| channel != NO_CHANNEL).try_fold(
            bank,
            |print, &channel| {
                Some(random([print, channel, self.channels.handle(channel as usize, self.tag())?.generation]))
            },
        )
    }
}

impl EngineMut<'_> {
    /// Keeps the block that has been built for a draft.
    pub fn store(&mut self, mut draft: Record) -> Result<Playback, Error> {
        draft.set_phase(Phase::STORED);
        draft.anchor = self.view().fingerprint(&draft).ok_or(Error::StaleChannel)?;
        require(self.has_free_record(), Error::Full(Resource::Playbacks))?;
        let slot = self.allocate(&draft);
        self.pool.commit(slot.0);
        Ok(self.handle(slot))
    }

    pub fn play_stored(&mut self, stored: Playback, clock: Clock) -> Result<Playback, Error> {
        self.draft_stored(stored, clock).and_then(|draft| self.play_built(&draft))
    }

    /// Copies a stored motion's block to the top of the pool.
    #[inline(always)]
    pub fn draft_stored(&mut self, stored: Playback, clock: Clock) -> Result<Record, Error> {
        let (size, clock) = (self.view().stored_size(stored)?, self.find_clock(clock)?);
        require(self.make_room_in_pool(size), Error::Full(Resource::Pool))?;
        let mut draft = *self.record(self.find(stored)?);
        require(!draft.is_single(), Error::Unsupported)?;
        self.pool.copy_to_top(draft.pooled().block);
        draft.set_phase(Phase::WAITING);
        (draft.pooled_mut().block, draft.clock) = (self.pool.top(), clock);
        Ok(draft)
    }

    pub fn drop_stored(&mut self, slot: Slot) {
        if self.record(slot).phase() == Phase::STORED {
            self.pool.free(self.record(slot).pooled().block);
            self.free(slot);
        }
    }

    /// Whether blocks of this many words between them can be built, once the pool has been compacted if need be.
    pub fn make_room_in_pool(&mut self, words: usize) -> bool {
        if self.pool.room() < words {
            self.compact();
        }
        self.pool.room() >= words
    }
}
