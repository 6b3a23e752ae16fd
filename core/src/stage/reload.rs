//! Replacing a bank while the stage's parts use it.

use super::{Stage, StageError};
use crate::clip::Bank;
use crate::math::Scalar;
use crate::play::{Host, Memory};

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// As [the animator's](crate::play::Animator::replace_bank), and the stage's parts go on too, matched by name.
    ///
    /// | Part | What becomes of it |
    /// |---|---|
    /// | A node | Its clip goes on, with any new tracks, and it keeps its picture. Its children and other properties stay |
    /// | A sprite | Its queue loses the clips that have gone |
    /// | A state | It keeps its channels. If its clip has gone it stops, and applying it fails until it is defined again |
    /// | A fader | If it has gone, the default takes its place. If one that is showing loses a clip, faders are [skipped](Self::skip_faders) |
    ///
    /// # Errors
    /// As the animator's, or if a new clip cannot play on its node, or there is no room for its channels.
    pub fn replace_bank(&mut self, old: Bank<S>, new: M::Bank) -> Result<(), StageError> {
        let held = M::to_slot(new);
        let new = Bank::from_checked(held.as_ref());
        let Some(slot) = self.anim.prepare_reload(old, &held)? else { return Ok(()) };
        self.prepare_nodes((slot, old), new)?;
        let strands_fader = self.would_strand_fader((slot, old), new);
        self.rename_rests((slot, old), new);
        self.anim.begin_reload(slot, old, held.clone());
        self.carry_nodes_over((slot, old), new);
        self.anim.end_reload(slot, old);
        self.carry_sprites_over(old, new);
        self.carry_scenes_over(old, new);
        self.stop_orphaned_states();
        self.review_directors();
        if strands_fader {
            self.skip_faders();
        }
        Ok(())
    }
}
