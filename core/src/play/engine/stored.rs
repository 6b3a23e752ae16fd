//! Recipes and clips that are checked and built once, and kept in the pool to be played any number of times.
//!
//! The record is the one that a playback would start with, but that `link` holds its kind and `anchor` a fingerprint
//! of what it depends on.

use super::{Engine, EngineMut};
use crate::clip::BankId;
use crate::math::{Scalar, random};
use crate::play::error::require;
use crate::play::state::{Access, BlockHead, Index, PlaybackRecord, Source};
use crate::play::{Clock, Error, Playback, Resource};

impl<S: Scalar, A: Access> Engine<'_, S, A> {
    /// The words of the pool that a stored motion takes to play, if its channels and bank are still there.
    pub fn stored_size(&self, stored: Playback) -> Result<usize, Error> {
        let record = self.playback(self.find(stored)?).filter(|record| record.kind() == Source::Stored);
        let record = record.filter(|record| self.fingerprint(record) == Some(record.anchor));
        let head = record.and_then(|record| self.state.pool.block_head(record.source));
        head.map(|head| head.size as usize).ok_or(Error::StaleChannel)
    }

    /// Whether a clip of the bank in that slot is playing, or is stored.
    pub fn plays_from(&self, slot: u8) -> bool {
        self.state.playbacks.iter().filter(|record| record.code == slot).any(|record| {
            let kind =
                if record.kind() == Source::Stored { Source::from_code(record.link as u8) } else { record.kind() };
            matches!(kind, Source::Timed | Source::Physics)
        })
    }

    pub(super) fn digest_stored(&self, record: &PlaybackRecord, digest: &mut dyn FnMut(&[u32])) -> Option<()> {
        let block = self.state.pool.block(record.source)?;
        digest(&[record.order, record.flags.0.into(), record.speed, record.priority as u32]);
        digest(&[record.offset, record.passes]);
        digest(block.payload);
        digest(block.channels);
        Some(())
    }

    fn fingerprint(&self, record: &PlaybackRecord) -> Option<u32> {
        let is_recipe = record.link == Source::Recipe as Index;
        let bank = if is_recipe { 0 } else { BankId::of(self.bank(record.code)).0[0] };
        self.state.pool.block(record.source)?.channels.iter().try_fold(bank, |print, &channel| {
            Some(random([print, channel, self.state.channels.handle(channel as usize)?.generation]))
        })
    }
}

impl<S: Scalar> EngineMut<'_, S> {
    /// Keeps the block that has been built for `record`.
    pub fn store(&mut self, mut record: PlaybackRecord) -> Result<Playback, Error> {
        record.link = record.kind() as Index;
        record.set_kind(Source::Stored);
        record.anchor = self.fingerprint(&record).ok_or(Error::StaleChannel)?;
        let index = self.allocate(record).ok_or(Error::Full(Resource::Playbacks))?;
        self.handle(index).ok_or(Error::StalePlayback)
    }

    pub fn play_stored(&mut self, stored: Playback, clock: Clock) -> Result<Playback, Error> {
        let (size, clock) = (self.stored_size(stored)?, self.find_clock(clock)?);
        require(self.make_room_in_pool(size), Error::Full(Resource::Pool))?;
        let mut record = *self.playback(self.find(stored)?).ok_or(Error::StalePlayback)?;
        self.state.pool.copy_to_top(record.source).ok_or(Error::Full(Resource::Pool))?;
        record.set_kind(Source::from_code(record.link as u8));
        require(record.block().is_some(), Error::Unsupported)?;
        (record.source, record.clock, record.link, record.anchor) = (self.state.pool.top(), clock, 0, 0);
        let index = self.admit(record)?;
        self.handle(index).ok_or(Error::StalePlayback)
    }

    pub fn drop_stored(&mut self, stored: Playback) -> Option<()> {
        let index = self.find(stored).ok()?;
        let block = self.playback(index).filter(|record| record.kind() == Source::Stored)?.source;
        self.free(index);
        self.state.pool.free(block, false)
    }

    pub fn make_room_in_pool(&mut self, words: usize) -> bool {
        if self.state.pool.spare().len() < words {
            self.state.pool.compact(self.state.playbacks);
        }
        self.state.pool.spare().len() >= words
    }
}

/// The most words of the pool that a clip of this many channels takes.
pub(crate) const fn clip_words(width: usize) -> usize {
    const HEAD: usize = BlockHead::WORDS + 4;
    HEAD + width * (crate::play::state::WORDS_PER_TRACK - HEAD)
}
