//! Sprites that stand still while their nodes are hidden.

use super::SpriteRecord;
use crate::math::Scalar;
use crate::play::{Host, Memory, Until};
use crate::stage::base::{At, Hooks, Part, Signal, Sprite, Stage, StageError, Wait};

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// Sets whether a sprite neither advances nor ages while [`Visible`](crate::clip::Property::Visible) is 0 on its
    /// node or one above that. It still takes requests, and shows the first picture of each.
    ///
    /// [`set_property`](Self::set_property) and [`set_parent`](Self::set_parent) count at once. What comes through the
    /// property's channel counts from the clock's next sixtieth of a second.
    ///
    /// # Errors
    /// If the handle is stale, or the sprite is at home on a clock.
    pub fn set_frozen_while_hidden(&mut self, sprite: Sprite, is_frozen: bool) -> Result<(), StageError> {
        let (at, record) = self.fetch(sprite)?;
        if is_frozen && !record.owner.node.is_some() {
            return Err(StageError::NoNode);
        }
        self.bring_hidden_sprites();
        self.update(at, |sprite| sprite.freezes = is_frozen.into());
        self.follow_visibility(at);
        Ok(())
    }

    pub(crate) fn bring_hidden_sprites(&mut self) {
        *self.hooks_mut(Part::Sprites) = Some(|| Hooks {
            deadlines: |stage, at, wait| stage.deadlines_of_hidden(at.cast(), wait),
            signal: |stage, signal| {
                if matches!(signal, Signal::NodeClosed | Signal::UpdateAfterStep) {
                    stage.visit(stage.scan(), |stage, at, SpriteRecord { owner, .. }| {
                        if matches!(signal, Signal::NodeClosed) || stage.anim.is_on_step(owner.clock) {
                            stage.follow_visibility(at);
                        }
                    });
                }
                stage.signal_sprites(signal)
            },
            ..Self::sprite_hooks()
        });
    }

    fn deadlines_of_hidden(&self, at: At<SpriteRecord>, wait: Wait) {
        let Some(sprite) = self.get(at) else { return };
        if sprite.is_frozen == 0 {
            self.deadline_of_sprite(at, wait);
        }
        if sprite.freezes != 0 && (self.is_out_of_date(sprite) || self.may_show_or_hide(sprite.owner.node)) {
            wait(Until::Step(sprite.owner.clock));
        }
    }

    fn is_out_of_date(&self, sprite: &SpriteRecord) -> bool {
        (sprite.is_frozen != 0) != (sprite.freezes != 0 && !self.is_visible(sprite.owner.node))
    }

    /// A frozen sprite's time stands at 0, so its entries' deadlines are what is left of their lives.
    fn follow_visibility(&mut self, at: At<SpriteRecord>) {
        let Some(&sprite) = self.get(at).filter(|sprite| self.is_out_of_date(sprite)) else { return };
        let (now, thaws) = (self.anim.now(sprite.owner.clock).unwrap_or(0), sprite.is_frozen != 0);
        self.shift_deadlines(sprite.entries, if thaws { now } else { now.wrapping_neg() });
        self.update(at, |sprite| sprite.is_frozen = (!thaws).into());
        _ = if thaws { self.anim.resume(sprite.playback) } else { self.anim.pause(sprite.playback) };
    }
}
