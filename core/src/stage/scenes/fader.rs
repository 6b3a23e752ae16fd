//! Faders: scenes that cover the screen, hold it while the scene changes, and reveal it again.

use bytemuck::{Pod, Zeroable};

use super::{SceneRecord, SceneState};
use crate::clip::{Bank, Clip, ClipKind, Prefab, Property};
use crate::math::{Scalar, Ticks};
use crate::play::{Activity, Error, Host, Memory, Options, Playback, Step, Until};
use crate::stage::base::{At, Code, Scene, Stage, StageError};
use crate::stage::nodes::{Need, NodeRecord, Start};

const RELEASE_LABEL: &str = "hide fader";

/// The built-in fader keeps the time of Thing-Editor's own.
const FADE_TIME: Ticks = Ticks::new(11 * Ticks::STEP.get());

/// What covers the screen while the scene changes.
///
/// In the step after it has covered, the scene is swapped. In the next, the fader is released at its label
/// `hide fader`. Both wait while the host [is loading](Stage::set_loading).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Fader<'a, S: Scalar> {
    /// The outgoing scene's fader, or else the stage's default, or else the built-in one.
    Default,
    /// None: the scene changes at once.
    None,
    /// A black sheet of the [screen's size](Stage::set_screen_size), which fades in from step 0 to 11, and out as long.
    BuiltIn,
    /// That sheet, playing this clip. A physics clip signals as a prefab does. A timed one has covered when it reaches
    /// the label, where it waits, and ends at its end.
    Clip(Clip<'a, S>),
    /// A prefab whose keys run the actions `faderShoot` when it has covered the screen and `faderEnd` when it has ended.
    Prefab(Prefab<'a, S>),
}

/// A [`Fader`], as state holds it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct StoredFader {
    pub kind: u32,
    bank: u32,
    offset: u32,
}

impl StoredFader {
    pub const DEFAULT: u32 = 0;
    const NONE: u32 = 1;
    const BUILT_IN: u32 = 2;
    const CLIP: u32 = 3;
    const PREFAB: u32 = 4;

    pub fn of<S: Scalar>(fader: &Fader<S>) -> Self {
        let (kind, bank, offset) = match fader {
            Fader::Default => (Self::DEFAULT, 0, 0),
            Fader::None => (Self::NONE, 0, 0),
            Fader::BuiltIn => (Self::BUILT_IN, 0, 0),
            Fader::Clip(clip) => (Self::CLIP, clip.bank().crc(), clip.offset()),
            Fader::Prefab(prefab) => (Self::PREFAB, prefab.bank().crc(), prefab.offset()),
        };
        Self { kind, bank, offset }
    }

    /// The one of the same name in a bank's new edition, or else the default.
    pub fn renewed<S: Scalar>(self, old: Bank<S>, new: Bank<S>) -> Self {
        let fader = match self.kind {
            Self::CLIP if self.bank == old.crc() => {
                old.clip_at(self.offset).and_then(|clip| new.clip(clip.name())).map(Fader::Clip)
            }
            Self::PREFAB if self.bank == old.crc() => Prefab::<S>::at(old.as_bytes(), self.offset)
                .and_then(|prefab| new.prefab(prefab.name()))
                .map(Fader::Prefab),
            _ => return self,
        };
        Self::of(&fader.unwrap_or(Fader::Default))
    }
}

/// `need` with what a black sheet takes, playing a clip or else the built-in fade.
#[inline(always)]
fn need_of_sheet<S: Scalar>(clip: Option<&Clip<S>>, mut need: Need) -> Result<Need, StageError> {
    need.nodes += 1;
    match clip {
        Some(clip) => need.add_clip(clip)?,
        None => (need.room.channels, need.room.playbacks) = (need.room.channels + 1, need.room.playbacks + 1),
    }
    Ok(need)
}

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// Sets the width and height of the built-in fader's sheet.
    ///
    /// # Errors
    /// If one is out of range.
    pub fn set_screen_size(&mut self, [width, height]: [S; 2]) -> Result<(), StageError> {
        self.scenes_mut().screen_size = [width.admit()?.to_word(), height.admit()?.to_word()];
        Ok(())
    }

    /// Sets the fader for requests that name none, away from scenes that have none. Its bank must be there by then.
    pub fn set_default_fader(&mut self, fader: Fader<S>) {
        self.scenes_mut().default_fader = StoredFader::of(&fader);
    }

    /// Sets the fader for requests that name none, away from this scene.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn set_scene_fader(&mut self, scene: Scene, fader: Fader<S>) -> Result<(), StageError> {
        self.update(self.find(scene)?, |record| record.fader = StoredFader::of(&fader));
        Ok(())
    }

    /// Keeps a fader that has covered the screen from going on, while the host loads.
    pub fn set_loading(&mut self, is_loading: bool) {
        self.scenes_mut().is_loading = is_loading.into();
    }

    /// The fader that is covering the screen, or has. Nothing takes input while there is one.
    pub fn covering_fader(&self) -> Option<Scene> {
        self.scenes().covering.some().map(|at| self.handle(at))
    }

    /// Whether a fader has covered the screen, and has not been released.
    pub fn is_covered(&self) -> bool {
        self.scenes().is_covered != 0
    }

    /// Makes any change of scene that is under way now, and removes every fader: for one that never signals.
    pub fn skip_faders(&mut self) {
        if self.scenes().covering.is_some() {
            self.on_covered();
            self.remove_marked();
            self.swap();
            self.release();
        }
        self.for_each_scene(&mut |stage, at, _| stage.end_fader(at));
        self.remove_marked();
    }

    pub(crate) fn has_fader_in(&self, bank: u32) -> bool {
        let faders = self.records::<SceneRecord>().map(|record| record.fader);
        faders.chain([self.scenes().default_fader]).any(|fader| fader.bank == bank)
    }

    /// Whether a fader that is showing would lose a clip in a reload, and so might never signal.
    pub(crate) fn would_strand_fader<'a>(&self, old: (u8, Bank<'a, S>), new: Bank<'a, S>) -> bool {
        let waits_for_signal = |record: &&SceneRecord| {
            matches!(record.state(), SceneState::Covering | SceneState::Revealing) && record.is_timed == 0
        };
        self.records().filter(waits_for_signal).any(|record| self.would_lose_clip(record.root, old, new))
    }

    /// Takes the covering fader's word that the screen is covered.
    pub(super) fn on_covered(&mut self) {
        if let Some(fader) = self.covering_fader().filter(|_| !self.is_covered()) {
            self.scenes_mut().is_covered = 1;
            self.anim.emit(Code::COVERED.about(fader, 0));
            self.mark_modals_removed(|modal| modal.is_marked != 0);
            self.freeze();
        }
    }

    /// Has a scene removed, if it is a fader that has been released.
    pub(super) fn end_fader(&mut self, at: At<SceneRecord>) {
        if let Some(&SceneRecord { root, .. }) = self.get(at).filter(|record| record.state() == SceneState::Revealing) {
            self.anim.emit(Code::REVEALED.about(self.handle::<Scene>(at), 0));
            // So that it ends only once.
            self.set_state(at, SceneState::Hidden);
            self.mark_removed(root);
        }
    }

    /// Begins a step for the faders whose clocks are on one. Returns whether any moved on.
    pub(super) fn step_faders(&mut self) -> bool {
        let mut has_moved_on = false;
        self.for_each_scene(&mut |stage, at, record| {
            let (is_timed, is_loading) = (record.is_timed != 0, stage.scenes().is_loading != 0);
            let has_ended = || stage.anim.activity(record.playback) == Activity::Ended;
            match record.state() {
                _ if !stage.anim.is_on_step(record.clock) => return,
                SceneState::Covering if stage.is_covered() && is_loading => return,
                SceneState::Covering if stage.is_covered() => {
                    if !stage.swap() {
                        stage.release();
                    }
                }
                SceneState::Covering if is_timed && stage.has_covered(record) => {
                    _ = stage.anim.pause(record.playback).and(stage.anim.seek(record.playback, record.detail));
                    stage.on_covered();
                }
                SceneState::Revealing if is_timed && has_ended() => stage.end_fader(at),
                _ => return,
            }
            has_moved_on = true;
        });
        if has_moved_on {
            self.remove_marked();
        }
        has_moved_on
    }

    /// It moves on at a step, but one that loops or is paused must not stop time at every step for ever.
    pub(super) fn deadline_of_timed_fader(&self, record: &SceneRecord) -> Until {
        let may_move_on = match (record.state(), self.anim.activity(record.playback)) {
            (SceneState::Covering, Activity::Held) => self.has_covered(record),
            (state, activity) => state == SceneState::Covering || activity == Activity::Ended,
        };
        if may_move_on { Until::Step(record.clock) } else { Until::End(record.playback) }
    }

    /// What a request that names this fader would start.
    #[inline(always)]
    pub(super) fn choose_fader(&self, fader: &Fader<S>) -> StoredFader {
        let scenes = self.scenes();
        let outgoing = self.get(scenes.shown).map_or(StoredFader::zeroed(), |scene| scene.fader);
        let choices = [StoredFader::of(fader), outgoing, scenes.default_fader];
        choices.into_iter().find(|choice| choice.kind != StoredFader::DEFAULT).unwrap_or(StoredFader::zeroed())
    }

    /// `need` with what a fader takes, unless it is none.
    pub(super) fn need_of_fader(&self, fader: StoredFader, need: Need) -> Result<Option<Need>, StageError> {
        let bank = self.anim.bytes_of(fader.bank);
        match fader.kind {
            StoredFader::NONE => return Ok(None),
            StoredFader::CLIP => need_of_sheet(
                Some(&bank.and_then(|bank| Clip::<S>::at(bank, fader.offset)).ok_or(Error::UnknownBank)?),
                need,
            ),
            StoredFader::PREFAB => self
                .need_of_prefab(&bank.and_then(|bank| Prefab::at(bank, fader.offset)).ok_or(Error::UnknownBank)?, need),
            _ => need_of_sheet::<S>(None, need),
        }
        .map(Some)
    }

    /// Starts a fader, unless it is to be none.
    pub(super) fn open_fader(&mut self, fader: &Fader<S>) -> Result<(), StageError> {
        let StoredFader { kind, bank, offset } = self.choose_fader(fader);
        let held = self.anim.hold_bank(bank);
        let bank = held.as_ref().map(AsRef::as_ref);
        let at = match kind {
            StoredFader::NONE => return Ok(()),
            StoredFader::CLIP => {
                self.add_sheet(Some(&bank.and_then(|bank| Clip::at(bank, offset)).ok_or(Error::UnknownBank)?))?
            }
            StoredFader::PREFAB => {
                self.make_scene_from(&bank.and_then(|bank| Prefab::at(bank, offset)).ok_or(Error::UnknownBank)?)?
            }
            _ => self.add_sheet(None)?,
        };
        self.scenes_mut().covering = at;
        self.set_state(at, SceneState::Covering);
        Ok(())
    }

    fn release(&mut self) {
        let at = core::mem::replace(&mut self.scenes_mut().covering, At::NONE);
        self.scenes_mut().is_covered = 0;
        self.set_state(at, SceneState::Revealing);
        match self.get(at) {
            Some(&SceneRecord { is_timed: 1.., playback, .. }) => _ = self.anim.resume(playback),
            _ => _ = self.goto_tree(self.handle::<Scene>(at), RELEASE_LABEL),
        }
    }

    /// Makes a scene that is a black sheet, playing a clip or else the built-in fade.
    fn add_sheet(&mut self, clip: Option<&Clip<S>>) -> Result<At<SceneRecord>, StageError> {
        self.reserve_all(need_of_sheet(clip, Need::default())?)?;
        let mut playback = Playback::default();
        let at = self.make_scene(&mut |stage, owner| {
            let root = stage.make_node(owner, &[])?;
            stage.paint_black(root);
            playback = match clip {
                Some(clip) => stage.start_clip(root, clip, &const { Options::new() }, Start::AsTheClip)?,
                None => stage.play_built_in(root)?,
            };
            Ok(root)
        })?;
        let cover_time = match clip.map(|clip| (clip.kind(), clip.label(RELEASE_LABEL))) {
            Some((ClipKind::Timed { duration }, label)) => Some(label.unwrap_or(duration.get())),
            Some(_) => None,
            None => Some(FADE_TIME.get()),
        };
        self.update(at, |record| {
            (record.playback, record.is_timed) = (playback, cover_time.is_some().into());
            record.detail = cover_time.unwrap_or(0);
        });
        Ok(at)
    }

    fn paint_black(&mut self, at: At<NodeRecord>) {
        let [width, height] = self.scenes().screen_size;
        self.write(at, Property::Width, S::from_word(width));
        self.write(at, Property::Height, S::from_word(height));
        self.write(at, Property::Image, S::from_index(2).negated());
        [Property::TintRed, Property::TintGreen, Property::TintBlue]
            .iter()
            .for_each(|&tint| self.write(at, tint, S::ZERO));
    }

    fn play_built_in(&mut self, root: At<NodeRecord>) -> Result<Playback, StageError> {
        self.write(root, Property::Alpha, S::ZERO);
        let node = self.handle(root);
        let alpha = self.channel(node, Property::Alpha)?;
        let there_and_back = Step::to(alpha, S::ONE).over(FADE_TIME).delay(Ticks::STEP).repeat(1).yoyo();
        self.play_on(node, there_and_back, Options::new())
    }

    fn has_covered(&self, record: &SceneRecord) -> bool {
        self.anim.activity(record.playback) == Activity::Ended
            || self.anim.status(record.playback).is_ok_and(|status| status.elapsed >= u64::from(record.detail))
    }
}
