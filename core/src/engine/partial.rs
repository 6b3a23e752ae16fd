//! Starting a recipe or a clip on only some of its channels, as if others had taken the rest from it at once.

use super::EngineMut;
use super::block::{Block, NO_CHANNEL};
use super::claim::Taking;
use super::error::Error;
use super::handle::Playback;
use super::record::{Flags, Record};
use crate::store::Index;

/// Puts a channel's index out of range, where it has no owner and is never written.
const LEFT_OUT: u32 = 1 << 31;

impl EngineMut<'_> {
    /// The list of channels in a draft's block.
    pub fn listed_channels(&mut self, draft: &Record) -> &mut [u32] {
        let body = self.pool.body_mut(draft.pooled().block);
        let Block { payload, channels, .. } = Block::of(body, draft.pooled());
        let list = payload.len()..payload.len() + channels.len();
        body.get_mut(list).unwrap_or_default()
    }

    pub fn leave_out(&mut self, draft: &Record, nth: usize) {
        self.listed_channels(draft).get_mut(nth).into_iter().for_each(|channel| *channel |= LEFT_OUT);
    }

    /// Takes over the channels that are neither left out nor busy. It plays nothing if it has some, but none of those.
    pub fn play_in_part(&mut self, mut draft: Record) -> Result<Option<Playback>, Error> {
        draft.flags.set(Flags::REJECTS, false);
        draft.flags.set(Flags::TAKES_OVER, true);
        let (mut nth, mut taken) = (0, 0usize);
        while let Some(channel) = self.channel_of(&draft, nth) {
            if channel as u32 >= NO_CHANNEL || self.check_claim(channel, draft.claim()) == Taking::Refused {
                self.leave_out(&draft, nth);
            } else {
                taken += 1;
            }
            nth += 1;
        }
        let played = (taken > 0 || nth == 0).then(|| self.play_built(&draft)).transpose();
        self.listed_channels(&draft).iter_mut().for_each(|channel| *channel &= !LEFT_OUT);
        if let Ok(Some(playback)) = played {
            self.update(self.find(playback)?, |record| record.set_count(taken as Index));
        }
        played
    }
}
