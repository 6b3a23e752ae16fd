//! What holds of scenes, faders and modals between calls.

use super::{Layer, SceneState};
use crate::math::Scalar;
use crate::play::{Host, Memory, Validity, holds};
use crate::stage::Stage;

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    pub(in crate::stage) fn validate_scenes(&self) -> Validity {
        let scenes = &self.header.scenes;
        for (at, layer) in self.each(self.scan::<Layer>()) {
            let has_root = self.get(layer.root).is_some_and(|root| root.layer == at && root.clock == layer.clock);
            holds(has_root, "a scene and its root point at each other")?;
            holds((layer.state() == SceneState::Shown) == (scenes.shown == at), "one scene is shown")?;
            holds((layer.state() == SceneState::Covering) == (scenes.covering == at), "one fader covers")?;
        }
        let is_stackable = |at| matches!(self.state_of(at), Some(SceneState::Hidden | SceneState::Shown));
        holds(self.stack().all(is_stackable), "the stack holds scenes, and no modal or fader")?;
        let top_modal = scenes.top_modal.some().map(|at| self.handle(at));
        holds(self.modals().last() == top_modal, "the top modal is drawn last")?;
        let is_settled = self.stack().next() == scenes.shown.some();
        holds(is_settled || scenes.covering.is_some(), "the top scene is shown, unless a fader covers")
    }
}
