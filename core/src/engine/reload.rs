//! Giving a live or stored clip a new block, when its bank is replaced.

use super::block::{EDGE_WORDS, NO_CHANNEL};
use super::queue::Code;
use super::record::{Flags, Phase, Record, Slot};
use super::{EngineMut, View};
use crate::lanes::Kind;
use crate::store::Index;

/// In a clip's offset while that is one in a bank which has been replaced. Alone, it is a clip that has gone.
const OUTDATED: u32 = 1 << 31;

impl Record {
    pub fn mark_outdated(&mut self) {
        self.pooled_mut().clip |= OUTDATED;
    }

    pub fn is_outdated(&self) -> bool {
        self.is_clip() && self.pooled().clip >= OUTDATED
    }

    /// Where its clip is in the bank that it was made from, unless that has gone.
    pub fn clip_before_reload(&self) -> Option<u32> {
        Some(self.pooled().clip & !OUTDATED).filter(|&offset| offset != 0)
    }
}

impl View<'_> {
    /// Whether a record is to be brought over when the bank in that slot is replaced. Poses' layers look after themselves.
    pub fn goes_on_from(&self, slot: Slot, bank: u8) -> bool {
        let record = self.record(slot);
        let is_usable = || record.is_live() || self.fingerprint(record) == Some(record.anchor);
        self.is_clip_from(record, bank) && record.kind() != Kind::POSE && is_usable()
    }

    /// Whether a record is a clip of the bank in that slot, and has a block.
    pub fn is_clip_from(&self, record: &Record, bank: u8) -> bool {
        (record.is_live() || record.phase() == Phase::STORED) && record.is_clip() && record.bank() == bank
    }
}

impl EngineMut<'_> {
    /// Puts the `size` words at the pool's top, a payload and then `width` channels, in the place of a playback's. It keeps
    /// its leaders, and owns the new channels if it is playing. There is room for its leaders' edges after those words.
    pub fn replace_block(&mut self, slot: Slot, size: usize, width: u16) {
        let (old, top) = (*self.record(slot), self.pool.top());
        let is_playing = old.is_live() && !old.is_waiting();
        let mut nth = 0;
        while let Some(channel) = self.channel_of(&old, nth).filter(|_| is_playing) {
            let kept = self.pool.words_from(top).get(size.wrapping_sub(width.into())..size).unwrap_or_default();
            if self.channels.is_owned_by(channel, slot)
                && kept.get(nth) != Some(&(channel as u32))
                && !kept.contains(&(channel as u32))
            {
                self.disown(channel);
            }
            nth += 1;
        }

        let (block, edges) = (old.pooled().block, usize::from(old.pooled().leaders) * EDGE_WORDS);
        let lists_end = block.wrapping_add(self.pool.size(block)).wrapping_sub(edges as u32);
        let payload = size.wrapping_sub(width.into()) as u32;
        // In place if it fits, so that editing keys takes no room and leaves followers in their order.
        let block = if size + edges <= self.pool.size(block) as usize {
            self.pool.copy_words(top, block, payload);
            self.pool.copy_words(top.wrapping_add(payload), lists_end.wrapping_sub(width.into()), width.into());
            block
        } else {
            self.pool.copy_words(lists_end, top.wrapping_add(size as u32), edges as u32);
            self.pool.seal((size + edges) as u32);
            self.pool.commit(slot.0);
            self.pool.free(block);
            top
        };
        self.update(slot, |record| (record.pooled_mut().block, record.pooled_mut().width) = (block, width));
        if is_playing {
            let (mut nth, mut count) = (0, 0);
            while let Some(channel) = self.channel_of(self.record(slot), nth) {
                if channel != NO_CHANNEL as usize && self.channels.owner(channel).is_none() {
                    self.channels.set_owner(channel, Some(slot));
                }
                (nth, count) = (nth + 1, count + Index::from(self.channels.is_owned_by(channel, slot)));
            }
            self.update(slot, |record| record.set_count(count));
        }
    }

    /// Brings a record's flags and, if it is stored, its fingerprint into line with its new clip.
    pub fn note_reload(&mut self, slot: Slot, has_cues: bool) {
        self.set_flags(slot, Flags::EMITS, has_cues);
        if self.record(slot).phase() == Phase::STORED {
            let print = self.view().fingerprint(self.record(slot)).unwrap_or(0);
            self.update(slot, |record| record.anchor = print);
        }
    }

    /// Keeps the stored clips that could not be brought over from being taken for others at a later reload.
    pub fn orphan_outdated(&mut self) {
        for record in self.playbacks.iter_mut().filter(|own| own.phase() == Phase::STORED && own.is_outdated()) {
            record.pooled_mut().clip = OUTDATED;
        }
    }

    /// Has the unread cues and actions of a bank name nothing, as they would if it had been removed.
    pub fn forget_texts(&mut self, bank: u8) {
        self.queue.change_each(|event| {
            if matches!(event.code(), Code::CLIP_CUE | Code::ACTION) && event.detail == bank {
                event.data = u32::MAX;
            }
        });
    }
}
