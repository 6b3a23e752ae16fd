//! The scene stack. A request changes it at once, and the screen once a fader has covered that.

use super::fader::Fader;
use super::{SceneRecord, SceneState, StackEntry};
use crate::math::Scalar;
use crate::play::{Host, Memory};
use crate::stage::base::{At, Code, Part, Scene, Stage, StageError, require};

/// Requests. While a fader is covering the screen they only edit the stack, and whatever is on top at the swap wins.
///
/// A scene that leaves the stack is removed as soon as it is not shown, unless it is kept or is on the stack
/// elsewhere. Each fails if its handle is stale or a modal's, or there is no room for the fader.
impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// Pushes a scene. It fails if the stack is full.
    pub fn show_scene(&mut self, scene: Scene, fader: Fader<S>) -> Result<(), StageError> {
        self.request(0, self.stackable(scene)?, &fader)
    }

    /// Pops the top scene, if there is one, and pushes another.
    pub fn replace_scene(&mut self, scene: Scene, fader: Fader<S>) -> Result<(), StageError> {
        self.request(self.stack().take(1).count(), self.stackable(scene)?, &fader)
    }

    /// Pops the top scene. It fails for the last one.
    pub fn close_scene(&mut self, fader: Fader<S>) -> Result<(), StageError> {
        require(self.stack().nth(1).is_some(), StageError::LastScene)?;
        self.request(1, At::NONE, &fader)
    }

    /// Pops every scene but the last.
    pub fn close_all_scenes(&mut self, fader: Fader<S>) -> Result<(), StageError> {
        self.request(self.stack().skip(1).count(), At::NONE, &fader)
    }

    /// The scenes on the stack, from the top down.
    pub fn scene_stack(&self) -> impl Iterator<Item = Scene> {
        self.stack().map(|at| self.handle(at))
    }

    pub(super) fn stack(&self) -> impl Iterator<Item = At<SceneRecord>> {
        self.list(self.scenes().stack).map(|(_, entry)| entry.0)
    }

    /// Shows the top of the stack, and returns whether that was not shown already.
    pub(super) fn swap(&mut self) -> bool {
        let old = self.scenes().shown;
        let Some(new) = self.stack().next().filter(|&top| top != old) else { return false };
        self.mark_modals_removed(|_| true);
        self.remove_marked();
        if old.is_some() {
            self.anim.emit(Code::SCENE_HIDDEN.about(self.handle::<Scene>(old), 0));
            self.set_state(old, SceneState::Hidden);
            self.discard(old);
        }
        self.scenes_mut().shown = new;
        self.set_state(new, SceneState::Shown);
        self.anim.emit(Code::SCENE_SHOWN.about(self.handle::<Scene>(new), 0));
        true
    }

    fn stackable(&self, scene: Scene) -> Result<At<SceneRecord>, StageError> {
        let (at, record) = self.fetch(scene)?;
        require(matches!(record.state(), SceneState::Hidden | SceneState::Shown), StageError::SceneInUse).map(|()| at)
    }

    fn request(&mut self, pops: usize, push: At<SceneRecord>, fader: &Fader<S>) -> Result<(), StageError> {
        self.reserve(Part::Stack, (push.is_some() && pops == 0).into())?;
        let top = push.some().or_else(|| self.stack().nth(pops));
        let is_change = top.is_some_and(|top| top != self.scenes().shown);
        if is_change && !self.scenes().covering.is_some() {
            self.open_fader(fader)?;
        }
        for _ in 0..pops {
            let head = self.scenes().stack;
            let popped = self.stack().next().filter(|&popped| popped != push);
            self.scenes_mut().stack = self.unlist(head, head);
            popped.into_iter().for_each(|popped| self.discard(popped));
        }
        if push.is_some() {
            let entry = self.insert(StackEntry(push))?;
            self.set_next(entry, self.scenes().stack);
            self.scenes_mut().stack = entry;
        }
        if is_change && self.scenes().covering.is_some() {
            self.for_each_scene(&mut |stage, at, record| {
                stage.update(at, |own| own.is_marked = (record.state() == SceneState::Modal).into());
            });
        } else if is_change {
            self.swap();
        }
        Ok(())
    }

    /// Removes a scene that nothing has a use for.
    pub(super) fn discard(&mut self, at: At<SceneRecord>) {
        if self.is_unused(at) && self.get(at).is_some_and(|record| record.is_kept == 0) {
            self.destroy_scene(at);
        }
    }
}
