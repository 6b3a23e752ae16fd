//! Scenes, modals and faders. Each is a layer: a tree of nodes with a clock of its own.

mod fader;
mod modal;
mod stack;
mod validate;

use core::ops::Range;

use bytemuck::{Pod, Zeroable};
pub use fader::Fader;
pub use modal::Exit;

use self::fader::StoredFader;
use super::advance::{Deadline, Wait};
use super::error::require;
use super::home::Seat;
use super::nodes::NodeRecord;
use super::tables::{At, PAST_PLAYBACK_NUMBER, Record};
use super::{Node, Part, Scene, Stage, StageError};
use crate::clip::Prefab;
use crate::math::Scalar;
use crate::play::{Activity, Clock, Host, Memory, Playback};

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
pub(super) struct Layer {
    /// The fade of a modal, or the motion of a fader that goes by time and not by signals.
    playback: Playback,
    pub root: At<NodeRecord>,
    clock: Clock,
    state: u8,
    is_kept: u8,
    /// A modal that was open at the latest request, and so goes as soon as the screen is covered.
    is_marked: u8,
    is_timed: u8,
    /// While a kept modal fades out, the clock that times that. Its own is stopped. Otherwise the main one.
    fade_clock: Clock,
    /// When a timed fader covers the screen.
    cover_time: u32,
    /// What fades away from it.
    fader: StoredFader,
}

impl Record for Layer {
    const PART: Part = Part::Scenes;
    const LOGICAL: Range<usize> = PAST_PLAYBACK_NUMBER..size_of::<Self>();
}

impl Layer {
    fn state(&self) -> SceneState {
        use SceneState::*;
        [Hidden, Shown, Modal, Fading, Covering, Revealing].get(usize::from(self.state)).copied().unwrap_or(Hidden)
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct StackEntry(At<Layer>);

impl Record for StackEntry {
    const PART: Part = Part::Stack;
}

/// What is on, and what is to come.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct SceneStack {
    /// From the top down.
    pub stack: At<StackEntry>,
    pub shown: At<Layer>,
    top_modal: At<Layer>,
    covering: At<Layer>,
    is_covered: u16,
    is_loading: u16,
    default_fader: StoredFader,
    screen_size: [u32; 2],
}

impl SceneStack {
    pub fn digest(&self, digest: &mut dyn FnMut(&[u32])) {
        digest(bytemuck::try_cast_slice(&[Self { stack: At::NONE, ..*self }]).unwrap_or_default());
    }
}

/// Each of these fails if its handle is stale.
impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// Makes an empty scene, which is frozen until it is shown. It fails if there is no room for it, its root and its
    /// clock.
    pub fn add_scene(&mut self) -> Result<Scene, StageError> {
        self.reserve(Part::Nodes, 1)?;
        self.add_layer(&mut |stage, seat| stage.make_node(seat, &[])).map(|at| self.handle(at))
    }

    /// Makes a scene whose root is a copy of a prefab, with the prefab's settings. It also fails as
    /// [`instantiate`](Self::instantiate) does.
    pub fn add_scene_from(&mut self, prefab: &Prefab<S>) -> Result<Scene, StageError> {
        let fader = match prefab.fader {
            [] => Fader::Default,
            name => Fader::Prefab(prefab.bank().find_prefab(name).ok_or(StageError::UnknownPrefab)?),
        };
        let at = self.add_prefab_layer(prefab)?;
        self.update(at, |layer| (layer.is_kept, layer.fader) = (prefab.is_kept, StoredFader::of(&fader)));
        Ok(self.handle(at))
    }

    /// Removes a scene that is hidden and not on the stack. Others go by themselves.
    pub fn remove_scene(&mut self, scene: Scene) -> Result<(), StageError> {
        let at = self.unused(scene)?;
        self.destroy_layer(at);
        Ok(())
    }

    /// Sets whether a scene outlives its place on the stack or its time as a modal, to be shown again as it was left.
    pub fn set_scene_kept(&mut self, scene: Scene, is_kept: bool) -> Result<(), StageError> {
        self.update(self.find(scene)?, |layer| layer.is_kept = is_kept.into());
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
        self.header.scenes.shown.some().map(|at| self.handle(at))
    }

    /// The top modal, or else the shown scene.
    pub fn active_scene(&self) -> Option<Scene> {
        self.header.scenes.top_modal.some().map(|at| self.handle(at)).or(self.shown_scene())
    }
}

type Build<'b, T> = &'b mut dyn FnMut(&mut T, Seat) -> Result<At<NodeRecord>, StageError>;

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// Whether a root with this layer, or none, is drawn.
    pub(super) fn is_drawn(&self, layer: At<Layer>) -> bool {
        self.state_of(layer) != Some(SceneState::Hidden)
    }

    /// Whether a root with this layer, or none, takes input.
    pub(super) fn is_active(&self, layer: At<Layer>) -> bool {
        let SceneStack { shown, top_modal, covering, .. } = self.header.scenes;
        !covering.is_some() && (layer == top_modal || (!top_modal.is_some() && layer == shown))
    }

    /// Whether a root is a modal's or a fader's.
    pub(super) fn is_overlay(&self, root: At<NodeRecord>) -> bool {
        let state = self.get(root).and_then(|root| self.state_of(root.layer));
        !matches!(state, None | Some(SceneState::Hidden | SceneState::Shown))
    }

    pub(super) fn destroy_layer(&mut self, at: At<Layer>) {
        if let Some(&Layer { root, clock, .. }) = self.get(at) {
            self.free(at);
            self.evict(Some(clock));
            _ = self.anim.remove_clock(clock);
            self.destroy_tree(root);
            self.freeze();
        }
    }

    /// Removes the modals that have faded out, or hides those that are kept.
    pub(super) fn update_scenes(&mut self) {
        self.for_each_layer(|stage, at, layer| match stage.time_to_fade(&layer) {
            Some(0) => stage.put_away(at),
            None if layer.state() == SceneState::Fading && stage.anim.activity(layer.playback) == Activity::Ended => {
                stage.destroy_layer(at);
            }
            _ => {}
        });
    }

    pub(super) fn deadlines_of_scenes(&self, wait: Wait) {
        let SceneStack { is_covered, is_loading, .. } = self.header.scenes;
        for (_, layer) in self.each(self.scan::<Layer>()) {
            match layer.state() {
                SceneState::Fading if layer.fade_clock != Clock::MAIN => wait(Deadline::Step(layer.fade_clock)),
                SceneState::Fading => wait(Deadline::End(layer.playback)),
                SceneState::Covering if is_covered != 0 && is_loading != 0 => {}
                SceneState::Covering if is_covered != 0 => wait(Deadline::Step(layer.clock)),
                SceneState::Covering | SceneState::Revealing if layer.is_timed != 0 => {
                    wait(self.deadline_of_timed_fader(layer))
                }
                _ => {}
            }
        }
    }

    /// Decides which layers run. This is the one place that does, and it follows every change of a layer's state.
    fn freeze(&mut self) {
        let roots = self.list(self.header.forest.first_root).map(|(_, root)| root.layer);
        let top_modal = roots.filter(|&layer| self.state_of(layer) == Some(SceneState::Modal)).last();
        self.header.scenes.top_modal = top_modal.unwrap_or(At::NONE);
        let (is_covered, is_covering) = (self.header.scenes.is_covered != 0, self.header.scenes.covering.is_some());
        let has_fading = self.each(self.scan::<Layer>()).any(|(_, layer)| layer.state() == SceneState::Fading);
        self.for_each_layer(|stage, at, layer| {
            let is_frozen = match layer.state() {
                SceneState::Hidden => true,
                SceneState::Shown => is_covered || top_modal.is_some() || (is_covering && has_fading),
                SceneState::Modal => top_modal != Some(at),
                SceneState::Fading => is_covering,
                SceneState::Covering | SceneState::Revealing => false,
            };
            let fades_apart = layer.fade_clock != Clock::MAIN;
            stage.anim.suspend_clock(layer.clock, is_frozen || fades_apart);
            if fades_apart {
                stage.anim.suspend_clock(layer.fade_clock, is_frozen);
            }
        });
    }

    /// Makes a hidden layer. The room for what `build` makes has been reserved.
    fn add_layer(&mut self, build: Build<Self>) -> Result<At<Layer>, StageError> {
        self.reserve(Part::Scenes, 1)?;
        let clock = self.anim.add_clock()?;
        self.anim.suspend_clock(clock, true);
        let root = build(self, Seat { node: At::NONE, clock })?;
        let at = self.insert(Layer { root, clock, ..Layer::zeroed() })?;
        self.update(root, |root| root.layer = at);
        Ok(at)
    }

    fn add_prefab_layer(&mut self, prefab: &Prefab<S>) -> Result<At<Layer>, StageError> {
        self.reserve_prefab(prefab)?;
        self.add_layer(&mut |stage, seat| stage.build_prefab(seat, prefab))
    }

    /// Puts a layer to a use, and in its place in the drawing order.
    fn set_state(&mut self, at: At<Layer>, state: SceneState) -> Option<()> {
        let root = self.get(at)?.root;
        self.update(at, |layer| layer.state = state as u8);
        match state {
            SceneState::Shown => self.move_node(root, At::NONE, self.header.forest.first_root),
            SceneState::Modal | SceneState::Covering => self.move_node(root, At::NONE, At::NONE),
            _ => {}
        }
        self.freeze();
        Some(())
    }

    fn state_of(&self, at: At<Layer>) -> Option<SceneState> {
        self.get(at).map(Layer::state)
    }

    fn is_unused(&self, at: At<Layer>) -> bool {
        self.state_of(at) == Some(SceneState::Hidden) && !self.stack().any(|entry| entry == at)
    }

    fn unused(&self, scene: Scene) -> Result<At<Layer>, StageError> {
        let at = self.find(scene)?;
        require(self.is_unused(at), StageError::SceneInUse).map(|()| at)
    }

    fn for_each_layer(&mut self, visit: impl FnMut(&mut Self, At<Layer>, Layer)) {
        self.visit(self.scan(), visit);
    }
}
