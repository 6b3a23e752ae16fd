//! Changing a sprite's entries, and playing the one that is highest.

use super::{Entry, Rank, SpriteRecord, length};
use crate::clip::Clip;
use crate::math::Scalar;
use crate::play::{Channel, Error, Host, Memory, Options, Playback};
use crate::stage::base::{At, Part, Stage, StageError};
use crate::stage::nodes::Owner;

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// Stores an entry in place of any of its rank or its clip, and shows it if it is the highest.
    pub(super) fn put_entry(&mut self, at: At<SpriteRecord>, entry: Entry, is_new: bool) -> Result<(), StageError> {
        let sprite = *self.get(at).ok_or(StageError::Stale(Part::Sprites))?;
        let now = self.time_of(&sprite)?;
        let place = self.search(sprite.entries, |own| own.rank == entry.rank);
        self.reserve(Part::Requests, (!place.is_some()).into())?;
        let is_highest = self.highest(&sprite, now).is_none_or(|highest| highest.rank <= entry.rank);
        if is_highest && (is_new || sprite.rank != entry.rank) {
            self.play_entry(at, &entry)?;
        }
        self.put((at, |sprite| &mut sprite.entries), place, entry)?;
        if entry.rank != Rank::IDLE {
            self.remove_entries(at, &|own| own.clip == entry.clip && own.rank != entry.rank && own.rank != Rank::IDLE);
        }
        Ok(())
    }

    /// Removes entries, and shows the highest that is left.
    pub(super) fn remove_entries(&mut self, at: At<SpriteRecord>, goes: &dyn Fn(&Entry) -> bool) {
        let Some(&SpriteRecord { mut entries, mut rank, .. }) = self.get(at) else { return };
        self.visit(self.walk(entries), |stage, place, entry| {
            if goes(&entry) {
                (entries, rank) = (stage.unlist(entries, place), if entry.rank == rank { Rank::NONE } else { rank });
            }
        });
        self.update(at, |sprite| (sprite.entries, sprite.rank) = (entries, rank));
        let highest = self.with_time(at).and_then(|(sprite, now)| self.highest(sprite, now));
        if let Some(highest) = highest.filter(|highest| highest.rank != rank)
            && self.play_entry(at, &highest).is_err()
        {
            // It is not tried again, or when it began would depend on the size of the steps.
            self.update(at, |sprite| sprite.rank = highest.rank);
        }
    }

    /// Plays an entry's clip from its playhead, and notes where the one that it interrupts was.
    pub(super) fn play_entry(&mut self, at: At<SpriteRecord>, entry: &Entry) -> Result<(), StageError> {
        let sprite = *self.get(at).ok_or(StageError::Stale(Part::Sprites))?;
        let bank = self.anim.hold_bank(sprite.bank).ok_or(Error::UnknownBank)?;
        let clip = Clip::at(bank.as_ref(), entry.clip).ok_or(StageError::UnknownClip)?;
        let channel = self.resolve(sprite.channel).ok_or(Error::StaleChannel)?;
        self.catch_up_claim(channel.index(), sprite.playback);
        let reached = self.playhead(&sprite).map_or(0, |(_, time)| time);
        let playback = self.play_frames(&clip, channel, sprite.owner, entry.playhead, sprite.is_frozen != 0)?;
        let interrupted = self.search(sprite.entries, |own| own.rank == sprite.rank);
        self.update(interrupted, |interrupted| interrupted.playhead = reached);
        self.update(at, |sprite| (sprite.playback, sprite.clip, sprite.rank) = (playback, entry.clip, entry.rank));
        Ok(())
    }

    pub(super) fn play_frames(
        &mut self,
        clip: &Clip<S>,
        channel: Channel,
        owner: Owner,
        playhead: u32,
        is_paused: bool,
    ) -> Result<Playback, Error> {
        let playback = self.start(owner.clock, &|anim| {
            anim.play_clip(clip, &[channel], Options::new().clock(owner.clock).paused(is_paused))
        })?;
        // From the start, a cue on the first frame is to be heard.
        if playhead == 0 { self.anim.advance_to(playback, playhead) } else { self.anim.seek(playback, playhead) }?;
        Ok(playback)
    }

    /// The clip that shows, and how far into a pass it is.
    pub(super) fn playhead(&self, sprite: &SpriteRecord) -> Option<(Clip<'_, S>, u32)> {
        let clip = Clip::at(self.anim.bytes_of(sprite.bank)?, sprite.clip)?;
        let length = length(&clip).ok()?;
        let within_pass = |elapsed: u64, pass: u32| (elapsed as u32).wrapping_sub(pass.wrapping_mul(length));
        Some((
            clip,
            self.anim.status(sprite.playback).map_or(length, |status| within_pass(status.elapsed, status.pass)),
        ))
    }

    pub(super) fn highest(&self, sprite: &SpriteRecord, now: u32) -> Option<Entry> {
        let entries = self.list(sprite.entries).map(|(_, entry)| *entry);
        entries.filter(|entry| entry.life(now) > 0).max_by_key(|entry| entry.rank)
    }

    pub(super) fn entry(&self, sprite: &SpriteRecord, is_it: &dyn Fn(&Entry) -> bool) -> Option<Entry> {
        self.list(sprite.entries).map(|(_, entry)| *entry).find(is_it)
    }
}
