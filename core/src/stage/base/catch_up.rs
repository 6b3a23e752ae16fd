//! What a record does before it reads or starts a playback, in case the advance has stopped without a sweep.
//!
//! At any other time there is nothing to catch up, and these do no more than they must.

use super::Stage;
use crate::math::Scalar;
use crate::play::{Animator, Clock, Error, Host, Memory, Playback};

type Play<'a, T> = &'a dyn Fn(&mut T) -> Result<Playback, Error>;

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    pub(crate) fn is_behind(&self) -> bool {
        !self.advance.is_swept
    }

    pub(crate) fn catch_up(&mut self, playback: Playback) {
        if self.is_behind() {
            self.anim.during(&mut self.advance, &mut |engine, advance| {
                engine.find(playback).into_iter().for_each(|slot| engine.catch_up_one(advance, slot));
            });
        }
    }

    /// Brings the channel of that index up to date, unless it is, and then gives the playback that still has it.
    pub(crate) fn catch_up_channel(&mut self, channel: usize) -> Option<Playback> {
        let channel = self.is_behind().then(|| self.anim.channel_at(channel))??;
        self.catch_up(self.anim.owner(channel).ok()??);
        self.anim.owner(channel).ok()?
    }

    /// The same for a channel that is about to be taken. Another record may be waiting for any playback but `own`.
    pub(crate) fn catch_up_claim(&mut self, channel: usize, own: Playback) {
        if self.catch_up_channel(channel).is_some_and(|owner| owner != own) {
            self.catch_up_all();
        }
    }

    /// Turns this stop into a scan.
    pub(crate) fn catch_up_all(&mut self) {
        self.anim.during(&mut self.advance, &mut |engine, advance| engine.catch_up_all(advance));
    }

    /// Starts a playback on a clock. Those that are over must neither keep that from going idle, nor take up room.
    pub(crate) fn start(&mut self, clock: Clock, play: Play<Animator<S, M, H>>) -> Result<Playback, Error> {
        if self.is_behind() {
            self.anim.during(&mut self.advance, &mut |engine, to| engine.catch_up_clock(to, clock.index as u8));
        }
        loop {
            match play(&mut self.anim) {
                Err(Error::Full(_)) if self.is_behind() => self.catch_up_all(),
                played => return played,
            }
        }
    }
}
