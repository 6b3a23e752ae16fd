//! Removing a clock that parts are at home on.

use super::base::require;
use super::{Stage, StageError};
use crate::math::Scalar;
use crate::play::{Clock, Host, Memory};

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// As [the animator's](crate::play::Animator::remove_clock). The nodes, machines, sprites and gauges on it move out to
    /// its parent, or else to the main clock.
    ///
    /// # Errors
    /// If the handle is stale, or it is the main clock or a scene's.
    pub fn remove_clock(&mut self, clock: Clock) -> Result<(), StageError> {
        let (heir, then) = (self.anim.clock_status(clock)?.parent.unwrap_or(Clock::MAIN), self.anim.now(clock)?);
        require(!self.has_scene_on(clock), StageError::SceneRoot)?;
        let lead = self.anim.now(heir)?.wrapping_sub(then);
        self.anim.remove_clock(clock)?;
        self.move_nodes_out(clock, heir);
        self.move_machines_out(clock, heir);
        self.move_sprites_out(clock, heir, lead);
        self.move_gauges_out(clock, heir);
        Ok(())
    }
}
