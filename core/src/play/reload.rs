//! Replacing a bank while it plays.
//!
//! It goes in steps, so that a stage can bring its own clips over between them, with channels for their new tracks.

use super::{Animator, CancelReason, Channel, Error, Host, Memory, Playback, Room};
use crate::clip::{Bank, BankId, Clip, Contents};
use crate::engine::{EngineMut, Push, Slot, require};
use crate::lanes::Kind;
use crate::math::Scalar;
use crate::motion::reload::{Editions, NewTracks, offer_channel, rename_strings, string_channels};
use crate::motion::{bring_for_bank, pose};
use crate::store::{Arena, Shared};

impl<S: Scalar, M: Memory<S>, H: Host<S>> Animator<S, M, H> {
    /// Puts a new edition of a bank in the place of the old, which is then no longer read.
    ///
    /// Each playback goes on with the clip of the same name, from the same time. Its tracks keep their channels by name:
    /// one that has gone lets go of them, and one that is new has none and is not played. A pose goes on with the rig
    /// of the same name, whose joints may have changed. A playback that has nothing to go on with is cancelled as
    /// [`ClipRemoved`](CancelReason::ClipRemoved). Read the old bank's cues and actions from the queue first.
    ///
    /// # Errors
    /// If the old bank was not added, the new one has been already, a rig has lost the joint of a pose's root motion, or
    /// the pool has no room for what has grown.
    pub fn replace_bank(&mut self, old: Bank<S>, new: M::Bank) -> Result<(), Error> {
        let new = M::to_slot(new);
        let Some(slot) = self.prepare_reload(old, &new)? else { return Ok(()) };
        self.begin_reload(slot, old, new);
        self.end_reload(slot, old);
        Ok(())
    }

    /// Makes room for a bank to be replaced, and returns its slot. A copy of it takes its place at once, with no more to do.
    pub(crate) fn prepare_reload(&mut self, old: Bank<S>, held: &M::Slot) -> Result<Option<u8>, Error> {
        let slot = self.slot_of(BankId::of(old.as_bytes())).ok_or(Error::UnknownBank)?;
        let new = Bank::<S>::from_checked(held.as_ref());
        if new.as_bytes() == old.as_bytes() {
            self.put_bank(slot, held.clone());
            return Ok(None);
        }
        require(self.slot_with(new.crc()).is_none(), Error::SameCrc)?;
        let (view, mut largest, mut grown) = (self.engine(), 0, 0);
        for record in view.playbacks.iter().filter(|record| view.is_clip_from(record, slot)) {
            let is_on_channels = matches!(record.kind(), Kind::TIMED | Kind::PHYSICS);
            let editions = Editions::of(record, old, new).filter(|_| is_on_channels);
            let words = editions.map_or(0, |editions| editions.block_words(record));
            let present = view.pool.size(record.pooled().block) as usize + Arena::<Shared>::BLOCK_WORDS;
            (largest, grown) = (words.max(largest), grown + if words > present { words } else { 0 });
        }
        let layers = pose::room_for_layers(&view, old, new)?;
        self.reserve(Room { pool: largest + grown + layers, ..Room::default() }).map(|()| Some(slot))
    }

    /// Puts the new bank in the slot. Nothing may be advanced or played until the reload has ended.
    pub(crate) fn begin_reload(&mut self, slot: u8, old: Bank<S>, new: M::Slot) {
        bring_for_bank::<S>(&mut self.head.drivers, Contents::ALL);
        let (mut engine, fresh) = (self.engine_mut(), Bank::from_checked(new.as_ref()));
        pose::mark_roots::<S>(&mut engine);
        pose::carry_layers_over(&mut engine, old, fresh);
        engine.forget_texts(slot);
        for playback in engine.slots() {
            if engine.view().goes_on_from(playback, slot) {
                rename_strings(&mut engine, playback, old, fresh);
                engine.update(playback, |record| record.mark_outdated());
            }
        }
        self.put_bank(slot, new);
    }

    fn put_bank(&mut self, slot: u8, bank: M::Slot) {
        if let Some(place) = self.memory.slots().get_mut(usize::from(slot)) {
            *place = bank;
        }
    }

    /// Whether a stored clip of the bank in that slot has a string track on a channel.
    pub(crate) fn keys_strings(&self, stored: Playback, (slot, bank): (u8, Bank<S>), channel: Channel) -> bool {
        let view = self.engine();
        let Some(stored) = view.find(stored).ok().filter(|&stored| view.goes_on_from(stored, slot)) else {
            return false;
        };
        string_channels(&view, view.record(stored), bank).any(|own| own == channel.index())
    }

    /// The clip of `new` that a playback of the bank in that slot would go on with.
    pub(crate) fn successor<'a>(
        &self,
        playback: Playback,
        (slot, old): (u8, Bank<'a, S>),
        new: Bank<'a, S>,
    ) -> Option<Clip<'a, S>> {
        let view = self.engine();
        let record = Some(view.record(view.find(playback).ok()?)).filter(|record| view.is_clip_from(record, slot))?;
        Some(Editions::of(record, old, new)?.new)
    }

    /// Says which channel of the next clip to be [carried over](Self::carry_over) is its `nth`, should that be new.
    pub(crate) fn offer_channel(&mut self, clip: &Clip<S>, nth: usize, channel: Option<Channel>) {
        offer_channel(&mut self.engine_mut(), clip, nth, channel);
    }

    /// Brings one playback over, with the channels that have been offered.
    pub(crate) fn carry_over(&mut self, playback: Playback, old: Bank<S>) {
        self.edit(|engine| engine.find(playback).map(|slot| carry_over(engine, slot, old, NewTracks::Offered))).ok();
    }

    /// Brings the other playbacks over, and cancels those that cannot be.
    pub(crate) fn end_reload(&mut self, slot: u8, old: Bank<S>) {
        self.edit(|engine| {
            for playback in engine.slots() {
                let record = engine.record(playback);
                if engine.view().is_clip_from(record, slot) && record.is_outdated() {
                    carry_over(engine, playback, old, NewTracks::LeftOut);
                }
            }
            // Only now are the followers' lists whole again.
            engine.head.drivers.followers.into_iter().for_each(|followers| (followers.relink)(engine));
            engine.cancel_each(CancelReason::ClipRemoved, &|_, record| record.is_outdated());
            engine.orphan_outdated();
        });
        self.push(Push::Changed);
    }
}

fn carry_over<S: Scalar>(engine: &mut EngineMut, slot: Slot, old: Bank<S>, new_tracks: NewTracks) -> Option<()> {
    let (record, new) = (engine.record(slot), Bank::from_checked(engine.bank(engine.record(slot).bank())));
    let editions = Editions::of(record, old, new)?;
    match record.kind() {
        Kind::POSE_CLIP => pose::carry_over(engine, slot, &editions),
        _ => editions.carry_over(engine, slot, new_tracks),
    }
}
