//! Modals: layers over the scene, of which the top one alone runs and takes input.

use super::{Layer, SceneState};
use crate::clip::Property;
use crate::math::{Q16, Scalar, Ticks};
use crate::play::{Host, Memory, Options, Playback, Step};
use crate::stage::event::Code;
use crate::stage::tables::At;
use crate::stage::{Scene, Stage, StageError};

/// What a modal loses of full opacity in a step, and what is too little to see, in hundredths.
const FADE_PER_STEP: u8 = 10;
const FAINT: u8 = 1;

/// How a modal leaves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Exit {
    /// It stops, and fades out over a sixth of a second. If there is no room for that, it goes at once.
    #[default]
    Fade,
    /// It goes at once.
    AtOnce,
}

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// Shows a scene over all else, at once. What is beneath freezes, and takes no input.
    ///
    /// # Errors
    /// If the handle is stale, or the scene is in use.
    pub fn show_modal(&mut self, scene: Scene) -> Result<(), StageError> {
        self.set_state(self.unused(scene)?, SceneState::Modal);
        self.anim.tell(Code::ModalShown.about(scene, 0));
        Ok(())
    }

    /// Hides a modal, or else the top one. What is beneath goes on at once, and the modal is removed once it has left.
    ///
    /// # Errors
    /// If the handle is stale, or there is no such modal.
    pub fn hide_modal(&mut self, modal: Option<Scene>, exit: Exit) -> Result<(), StageError> {
        let at = modal.map_or(Ok(self.header.programme.top_modal), |modal| self.find(modal))?;
        let layer = *self.get(at).filter(|layer| layer.state() == SceneState::Modal).ok_or(StageError::NoModal)?;
        self.anim.tell(Code::ModalHidden.about(self.handle::<Scene>(at), 0));
        match (exit == Exit::Fade).then(|| self.fade_out(&layer)) {
            Some(Ok(playback)) => {
                self.update(at, |layer| layer.playback = playback);
                self.set_state(at, SceneState::Fading);
            }
            _ => self.destroy_layer(at),
        }
        Ok(())
    }

    /// The open modals, from the bottom up.
    pub fn modals(&self) -> impl Iterator<Item = Scene> {
        let layers = self.list(self.header.forest.first_root).map(|(_, root)| root.layer);
        layers.filter(|&at| self.state_of(at) == Some(SceneState::Modal)).map(|at| self.handle(at))
    }

    /// Has the fading modals removed, and those open ones that `goes` says to.
    pub(super) fn doom_modals(&mut self, goes: fn(&Layer) -> bool) {
        self.for_each_layer(|stage, at: At<Layer>, layer| match layer.state() {
            SceneState::Modal if goes(&layer) => {
                stage.anim.tell(Code::ModalHidden.about(stage.handle::<Scene>(at), 0));
                stage.doom(layer.root);
            }
            SceneState::Fading => stage.doom(layer.root),
            _ => {}
        });
    }

    /// Nothing of the modal will move again, so its clock is free for the fade.
    fn fade_out(&mut self, &Layer { root, clock, .. }: &Layer) -> Result<Playback, StageError> {
        self.quieten(clock);
        self.anim.clear_clock(clock)?;
        self.anim.resume_clock(clock)?;
        self.anim.set_clock_speed(clock, Q16::ONE)?;
        self.halt(root);
        let alpha = self.channel(self.handle(root), Property::Alpha)?;
        let hundredths = self.anim.value(alpha)?.within_unit().times(S::from_index(100)).to_byte();
        let steps = hundredths.saturating_sub(FAINT).div_ceil(FADE_PER_STEP);
        let fade = Step::to(alpha, S::ZERO).over(Ticks::new(u32::from(steps) * Ticks::STEP.get()));
        Ok(self.anim.play_with(fade, Options::new().clock(clock))?)
    }
}
