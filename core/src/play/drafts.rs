//! Playing in two calls, for a [stage](crate::stage) to work on the list of channels in between.
//!
//! The stage's records lie in the animator's words, so it cannot lend a list that it reads from them. A draft's own list,
//! at the top of the pool, takes the place of a buffer. Nothing may be built, and nothing may grow, until it is played.

use super::{Animator, Clock, Error, Host, Memory, Options, Playback};
use crate::clip::Clip;
use crate::engine::{Push, Record};
use crate::math::Scalar;
use crate::motion::clips;

/// A recipe or clip that has been built. Dropping it changes nothing.
pub(crate) struct Draft(Record);

impl<S: Scalar, M: Memory<S>, H: Host<S>> Animator<S, M, H> {
    /// A clip whose channels have yet to be [given](Self::set_draft_channel).
    pub(crate) fn draft_clip(&mut self, clip: &Clip<S>, options: &Options) -> Result<Draft, Error> {
        let clip = clips::any(clip)?;
        self.growing(|animator| clips::build_unbound(&mut animator.engine_mut(), &clip, options)).map(Draft)
    }

    /// A copy of a stored motion.
    pub(crate) fn draft_stored(&mut self, stored: Playback, clock: Clock) -> Result<Draft, Error> {
        self.engine_mut().draft_stored(stored, clock).map(Draft)
    }

    /// The index of one of its channels. It can be read until the next is built, even if it has been played.
    pub(crate) fn draft_channel(&self, draft: &Draft, nth: usize) -> Option<usize> {
        self.engine().channel_of(&draft.0, nth)
    }

    pub(crate) fn set_draft_channel(&mut self, draft: &Draft, nth: usize, channel: usize) {
        self.engine_mut().listed_channels(&draft.0).get_mut(nth).into_iter().for_each(|place| *place = channel as u32);
    }

    /// Keeps [`play_draft_in_part`](Self::play_draft_in_part) off one of the channels.
    pub(crate) fn leave_out(&mut self, draft: &Draft, nth: usize) {
        self.engine_mut().leave_out(&draft.0, nth);
    }

    pub(crate) fn play_draft(&mut self, draft: &Draft) -> Result<Playback, Error> {
        let playback = self.edit(|engine| engine.play_built(&draft.0))?;
        self.push_draft(draft);
        Ok(playback)
    }

    /// Takes over the channels that are neither left out nor busy. It plays nothing if it has some, but none of those.
    pub(crate) fn play_draft_in_part(&mut self, draft: &Draft) -> Result<Option<Playback>, Error> {
        let playback = self.edit(|engine| engine.play_in_part(draft.0))?;
        self.push_draft(draft);
        Ok(playback)
    }

    fn push_draft(&mut self, draft: &Draft) {
        let mut nth = 0;
        while let Some(channel) = self.draft_channel(draft, nth) {
            self.push(Push::IfChanged(channel));
            nth += 1;
        }
    }
}
