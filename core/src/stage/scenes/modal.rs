//! Modals: scenes over the scene, of which the top one alone runs and takes input.

use super::{SceneRecord, SceneState};
use crate::clip::Property;
use crate::math::{Q16, Scalar, Ticks};
use crate::play::{Clock, Host, Memory, Options, Playback, Step};
use crate::stage::base::{At, Code, Scene, Signal, Stage, StageError};

/// What a modal loses of full opacity in a step, and what is too little to see, in hundredths.
const FADE_PER_STEP: u8 = 10;
const FAINT: u8 = 1;

const KEPT_FADE: u32 = 100 / FADE_PER_STEP as u32 * Ticks::STEP.get();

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
        let (at, record) = self.fetch(scene)?;
        if record.is_kept != 0 && self.time_to_fade(&record).is_some() {
            self.put_away(at);
        }
        self.set_state(self.unused(scene)?, SceneState::Modal);
        self.anim.emit(Code::MODAL_SHOWN.about(scene, 0));
        Ok(())
    }

    /// Hides a modal, or else the top one. What is beneath goes on at once, and the modal is removed once it has left,
    /// unless it is [kept](Self::set_scene_kept).
    ///
    /// # Errors
    /// If the handle is stale, or there is no such modal.
    pub fn hide_modal(&mut self, modal: Option<Scene>, exit: Exit) -> Result<(), StageError> {
        let at = modal.map_or(Ok(self.scenes().top_modal), |modal| self.find(modal))?;
        let record = *self.get(at).filter(|record| record.state() == SceneState::Modal).ok_or(StageError::NoModal)?;
        self.anim.emit(Code::MODAL_HIDDEN.about(self.handle::<Scene>(at), 0));
        if record.is_kept != 0 {
            self.hide_kept(at, exit);
            return Ok(());
        }
        match (exit == Exit::Fade).then(|| self.fade_out(&record)) {
            Some(Ok(playback)) => {
                self.update(at, |record| record.playback = playback);
                self.set_state(at, SceneState::Fading);
            }
            _ => self.destroy_scene(at),
        }
        Ok(())
    }

    /// The open modals, from the bottom up.
    pub fn modals(&self) -> impl Iterator<Item = Scene> {
        self.open_modals().map(|at| self.handle(at))
    }

    pub(super) fn open_modals(&self) -> impl Iterator<Item = At<SceneRecord>> {
        let scenes = self.list(self.forest().first_root).map(|(_, root)| root.scene.cast());
        scenes.filter(|&at| self.state_of(at) == Some(SceneState::Modal))
    }

    /// Has the fading modals removed or put away, and those open ones that `goes` says to.
    pub(super) fn mark_modals_removed(&mut self, goes: fn(&SceneRecord) -> bool) {
        self.for_each_scene(&mut |stage, at: At<SceneRecord>, record| match record.state() {
            SceneState::Modal if goes(record) => {
                stage.anim.emit(Code::MODAL_HIDDEN.about(stage.handle::<Scene>(at), 0));
                if record.is_kept != 0 { stage.put_away(at) } else { stage.mark_removed(record.root) }
            }
            SceneState::Fading if record.fade_clock != Clock::MAIN => stage.put_away(at),
            SceneState::Fading => stage.mark_removed(record.root),
            _ => {}
        });
    }

    /// What a root's opacity is multiplied by, while it is that of a kept modal which is fading out.
    pub(super) fn veil(&self, at: At<SceneRecord>) -> S {
        let left = self.get(at).and_then(|record| self.time_to_fade(record));
        left.map_or(S::ONE, |left| S::ratio(left, KEPT_FADE))
    }

    /// The ticks that are left of a kept modal's fade.
    pub(super) fn time_to_fade(&self, record: &SceneRecord) -> Option<u32> {
        let clock = Some(record.fade_clock).filter(|&clock| clock != Clock::MAIN)?;
        Some(self.anim.now(clock).map_or(0, |now| KEPT_FADE.saturating_sub(now)))
    }

    /// Ends a kept modal's time on the screen.
    pub(super) fn put_away(&mut self, at: At<SceneRecord>) {
        let fade_clock = self.get_mut(at).map(|record| {
            record.is_marked = 0;
            core::mem::take(&mut record.fade_clock)
        });
        _ = fade_clock.map(|clock| self.anim.remove_clock(clock));
        self.set_state(at, SceneState::Hidden);
        self.discard(at);
    }

    /// Nothing in it may change, so it freezes, and the fade is no more than a clock.
    fn hide_kept(&mut self, at: At<SceneRecord>, exit: Exit) {
        if let Some(Ok(clock)) = (exit == Exit::Fade).then(|| self.anim.add_clock()) {
            self.update(at, |record| record.fade_clock = clock);
            self.set_state(at, SceneState::Fading);
        } else {
            self.put_away(at);
        }
    }

    /// Nothing of the modal will move again, on its clock or one inside that, so its clock is free for the fade.
    fn fade_out(&mut self, &SceneRecord { root, clock, .. }: &SceneRecord) -> Result<Playback, StageError> {
        let mut nth = 0;
        while let Some(own) = { self.anim.all_clocks().nth(nth) } {
            if self.anim.runs_inside(own, clock)? {
                self.signal(Signal::ClockCleared(own));
                self.anim.clear_clock(own)?;
            }
            nth += 1;
        }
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
