//! Scenes, modals and faders. Each is a tree of nodes with a clock of its own.

mod actions;
mod fader;
mod modal;
mod stack;
mod validate;

use core::ops::Range;

use bytemuck::{Pod, Zeroable};
pub use fader::Fader;
pub use modal::Exit;

use self::fader::StoredFader;
use super::base::{
    At, Digest, Handle, Hooks, Node, PAST_PLAYBACK_NUMBER, Part, Presence, Record, Scene, SceneHooks, Signal, Stage,
    StageError, Wait, require,
};
use super::nodes::{NodeRecord, Owner};
use crate::clip::{Bank, Name, Prefab};
use crate::math::Scalar;
use crate::play::{Activity, Clock, Host, Memory, Playback, Until};

/// What a scene is being used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SceneState {
    /// It is frozen and not drawn, though it may be on the stack.
    Hidden,
    /// It is the scene that is drawn.
    Shown,
    /// It is an open modal.
    Modal,
    /// It is a modal that has been hidden, and is fading out.
    Fading,
    /// It is the fader that is covering the screen, or has.
    Covering,
    /// It is a fader that has been released.
    Revealing,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct SceneRecord {
    /// The fade of a modal, or the motion of a fader that goes by time and not by signals.
    playback: Playback,
    root: At<NodeRecord>,
    clock: Clock,
    state: u8,
    is_kept: u8,
    /// A modal that was open at the latest request, and so goes as soon as the screen is covered.
    is_marked: u8,
    is_timed: u8,
    /// While a kept modal fades out, the clock that times that. Its own is stopped. Otherwise the main one.
    fade_clock: Clock,
    /// For a timed fader, when it covers the screen. For a scene, a hash of the name of any prefab that it is from.
    detail: u32,
    /// What fades away from it.
    fader: StoredFader,
}

impl Record for SceneRecord {
    const PART: Part = Part::Scenes;
    const LOGICAL: Range<usize> = PAST_PLAYBACK_NUMBER..size_of::<Self>();
}

impl Handle for Scene {
    type Record = SceneRecord;
}

impl SceneRecord {
    fn state(&self) -> SceneState {
        use SceneState::*;
        [Hidden, Shown, Modal, Fading, Covering, Revealing].get(usize::from(self.state)).copied().unwrap_or(Hidden)
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct StackEntry(At<SceneRecord>);

impl Record for StackEntry {
    const PART: Part = Part::Stack;
}

/// What is on, and what is to come.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct SceneStack {
    /// From the top down.
    stack: At<StackEntry>,
    shown: At<SceneRecord>,
    top_modal: At<SceneRecord>,
    covering: At<SceneRecord>,
    is_covered: u8,
    is_loading: u8,
    has_action_bank: u16,
    /// The CRC of the bank whose prefabs actions name.
    action_bank: u32,
    default_fader: StoredFader,
    screen_size: [u32; 2],
}

/// Each of these fails if its handle is stale.
impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// Makes an empty scene, which is frozen until it is shown. It fails if there is no room for it, its root and its
    /// clock.
    pub fn add_scene(&mut self) -> Result<Scene, StageError> {
        self.reserve(Part::Nodes, 1)?;
        self.make_scene(&mut |stage, owner| stage.make_node(owner, &[])).map(|at| self.handle(at))
    }

    /// Makes a scene whose root is a copy of a prefab, with the prefab's settings. It also fails as
    /// [`instantiate`](Self::instantiate) does.
    pub fn add_scene_from(&mut self, prefab: &Prefab<S>) -> Result<Scene, StageError> {
        let fader = match prefab.fader {
            [] => Fader::Default,
            name => Fader::Prefab(prefab.bank().find_prefab(name).ok_or(StageError::UnknownPrefab)?),
        };
        let at = self.make_scene_from(prefab)?;
        let Name([name, _]) = Name::of(prefab.name);
        self.update(at, |record| {
            (record.is_kept, record.detail, record.fader) = (prefab.is_kept, name, StoredFader::of(&fader));
        });
        Ok(self.handle(at))
    }

    /// Removes a scene that is hidden and not on the stack. Others go by themselves.
    pub fn remove_scene(&mut self, scene: Scene) -> Result<(), StageError> {
        let at = self.unused(scene)?;
        self.destroy_scene(at);
        Ok(())
    }

    /// Sets whether a scene outlives its place on the stack or its time as a modal, to be shown again as it was left.
    pub fn set_scene_kept(&mut self, scene: Scene, is_kept: bool) -> Result<(), StageError> {
        self.update(self.find(scene)?, |record| record.is_kept = is_kept.into());
        Ok(())
    }

    /// A scene's root node.
    pub fn scene_root(&self, scene: Scene) -> Result<Node, StageError> {
        Ok(self.handle(self.fetch(scene)?.1.root))
    }

    /// What a scene is being used for.
    pub fn scene_state(&self, scene: Scene) -> Result<SceneState, StageError> {
        Ok(self.fetch(scene)?.1.state())
    }

    /// The scene that is drawn. During a fade it may no longer be the top of the stack.
    pub fn shown_scene(&self) -> Option<Scene> {
        self.scenes().shown.some().map(|at| self.handle(at))
    }

    /// The top modal, or else the shown scene.
    pub fn active_scene(&self) -> Option<Scene> {
        self.scenes().top_modal.some().map(|at| self.handle(at)).or(self.shown_scene())
    }
}

type Build<'b, T> = &'b mut dyn FnMut(&mut T, Owner) -> Result<At<NodeRecord>, StageError>;

type Visit<'v, T> = &'v mut dyn FnMut(&mut T, At<SceneRecord>, &SceneRecord);

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    #[inline]
    pub(super) fn bring_scenes(&mut self) {
        *self.hooks_mut(Part::Scenes) = Some(|| Hooks {
            deadlines: |stage, at, wait| stage.deadline_of_scene(at.cast(), wait),
            update: Some(|stage, at| stage.update_scene(at.cast())),
            signal: |stage, signal| {
                match signal {
                    Signal::BeginStep => return stage.step_faders(),
                    Signal::RemoveScene(at) => stage.destroy_scene(at.cast()),
                    Signal::FaderCovered => stage.on_covered(),
                    Signal::FaderEnded(at) => stage.end_fader(at.cast()),
                    _ => {}
                }
                false
            },
        });
        self.scene_hooks.get_or_insert(Self::plain_scene_hooks);
    }

    fn plain_scene_hooks() -> SceneHooks<S, M, H> {
        SceneHooks {
            root: |stage, scene| {
                let at = scene.map_or(Ok(stage.scenes().shown), |scene| stage.find(scene))?;
                Ok(stage.get(at).ok_or(StageError::Stale(Part::Scenes))?.root.cast())
            },
            presence: |stage, at| stage.presence_of(at.cast()),
            actions: None,
        }
    }

    pub(super) fn carry_scenes_over(&mut self, old: Bank<S>, new: Bank<S>) {
        self.visit(self.scan(), |stage, at, SceneRecord { fader, .. }| {
            stage.update(at, |record| record.fader = fader.renewed(old, new));
        });
        let obeys_old = self.action_crc() == Some(old.crc());
        let scenes = self.scenes_mut();
        scenes.default_fader = scenes.default_fader.renewed(old, new);
        scenes.action_bank = if obeys_old { new.crc() } else { scenes.action_bank };
    }

    pub(super) fn has_scene_on(&self, clock: Clock) -> bool {
        self.records::<SceneRecord>().any(|record| record.clock == clock)
    }

    pub(super) fn digest_scenes(&self, digest: Digest) {
        digest(bytemuck::try_cast_slice(&[SceneStack { stack: At::NONE, ..*self.scenes() }]).unwrap_or_default());
        self.digest_list(self.scenes().stack, digest);
        self.digest_table(digest, |_: &SceneRecord, _| {});
    }

    fn scenes(&self) -> &SceneStack {
        bytemuck::must_cast_ref(&self.roots.scenes)
    }

    fn scenes_mut(&mut self) -> &mut SceneStack {
        bytemuck::must_cast_mut(&mut self.roots.scenes)
    }

    fn presence_of(&self, at: At<SceneRecord>) -> Presence<S> {
        let (&SceneStack { shown, top_modal, covering, .. }, state) = (self.scenes(), self.state_of(at));
        Presence {
            is_drawn: state != Some(SceneState::Hidden),
            takes_input: !covering.is_some() && (at == top_modal || (!top_modal.is_some() && at == shown)),
            is_overlay: !matches!(state, None | Some(SceneState::Hidden | SceneState::Shown)),
            opacity: self.veil(at),
        }
    }

    fn deadline_of_scene(&self, at: At<SceneRecord>, wait: Wait) {
        let (Some(record), &SceneStack { is_covered, is_loading, .. }) = (self.get(at), self.scenes()) else { return };
        wait(match record.state() {
            SceneState::Fading if record.fade_clock != Clock::MAIN => Until::Step(record.fade_clock),
            SceneState::Fading => Until::End(record.playback),
            SceneState::Covering if is_covered != 0 && is_loading != 0 => return,
            SceneState::Covering if is_covered != 0 => Until::Step(record.clock),
            SceneState::Covering | SceneState::Revealing if record.is_timed != 0 => {
                self.deadline_of_timed_fader(record)
            }
            _ => return,
        });
    }

    /// Removes a modal that has faded out, or hides it if it is kept. It starts nothing.
    fn update_scene(&mut self, at: At<SceneRecord>) -> bool {
        match self
            .get(at)
            .filter(|record| record.state() == SceneState::Fading)
            .map(|record| (self.time_to_fade(record), record.playback))
        {
            Some((Some(0), _)) => self.put_away(at),
            Some((None, fade)) if self.anim.activity(fade) == Activity::Ended => self.destroy_scene(at),
            _ => {}
        }
        false
    }

    fn destroy_scene(&mut self, at: At<SceneRecord>) {
        if let Some(&SceneRecord { root, clock, .. }) = self.get(at) {
            self.free(at);
            self.signal(Signal::HomesRemoved(Some(clock)));
            _ = self.anim.remove_clock(clock);
            self.destroy_tree(root);
            self.move_nodes_out(clock, Clock::MAIN);
            self.freeze();
        }
    }

    /// Decides which scenes run. This is the one place that does, and it follows every change of a scene's state.
    fn freeze(&mut self) {
        let top_modal = self.open_modals().last();
        self.scenes_mut().top_modal = top_modal.unwrap_or(At::NONE);
        let (is_covered, is_covering) = (self.scenes().is_covered != 0, self.scenes().covering.is_some());
        let has_fading = self.records::<SceneRecord>().any(|record| record.state() == SceneState::Fading);
        self.for_each_scene(&mut |stage, at, record| {
            let is_frozen = match record.state() {
                SceneState::Hidden => true,
                SceneState::Shown => is_covered || top_modal.is_some() || (is_covering && has_fading),
                SceneState::Modal => top_modal != Some(at),
                SceneState::Fading => is_covering,
                SceneState::Covering | SceneState::Revealing => false,
            };
            let fades_apart = record.fade_clock != Clock::MAIN;
            stage.anim.suspend_clock(record.clock, is_frozen || fades_apart);
            if fades_apart {
                stage.anim.suspend_clock(record.fade_clock, is_frozen);
            }
        });
    }

    /// Makes a hidden scene. The room for what `build` makes has been reserved.
    fn make_scene(&mut self, build: Build<Self>) -> Result<At<SceneRecord>, StageError> {
        self.reserve(Part::Scenes, 1)?;
        let clock = self.anim.add_clock()?;
        self.anim.suspend_clock(clock, true);
        self.bring_scenes();
        let root = build(self, Owner { node: At::NONE, clock })?;
        let at = self.insert(SceneRecord { root, clock, ..SceneRecord::zeroed() })?;
        self.update(root, |root| root.scene = at.cast());
        Ok(at)
    }

    fn make_scene_from(&mut self, prefab: &Prefab<S>) -> Result<At<SceneRecord>, StageError> {
        self.reserve_prefab(prefab)?;
        self.make_scene(&mut |stage, owner| stage.build_prefab(owner, prefab))
    }

    /// Puts a scene to a use, and in its place in the drawing order.
    fn set_state(&mut self, at: At<SceneRecord>, state: SceneState) {
        let Some(record) = self.get_mut(at) else { return };
        record.state = state as u8;
        let root = record.root;
        match state {
            SceneState::Shown => self.move_node(root, At::NONE, self.forest().first_root),
            SceneState::Modal | SceneState::Covering => self.move_node(root, At::NONE, At::NONE),
            _ => {}
        }
        self.freeze();
    }

    fn state_of(&self, at: At<SceneRecord>) -> Option<SceneState> {
        self.get(at).map(SceneRecord::state)
    }

    fn is_unused(&self, at: At<SceneRecord>) -> bool {
        self.state_of(at) == Some(SceneState::Hidden) && !self.stack().any(|entry| entry == at)
    }

    fn unused(&self, scene: Scene) -> Result<At<SceneRecord>, StageError> {
        let at = self.find(scene)?;
        require(self.is_unused(at), StageError::SceneInUse).map(|()| at)
    }

    #[inline(never)]
    fn for_each_scene(&mut self, visit: Visit<Self>) {
        self.visit(self.scan(), |stage, at, record| visit(stage, at, &record));
    }
}
