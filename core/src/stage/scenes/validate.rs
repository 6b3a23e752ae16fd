//! What holds of scenes, faders and modals between calls.

use super::{SceneRecord, SceneState};
use crate::math::Scalar;
use crate::play::{Host, Memory, Validity, holds};
use crate::stage::base::{Part, Stage};
use crate::stage::nodes::NodeRecord;

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    pub(crate) fn validate_scenes(&self) -> Validity {
        let scenes = self.scenes();
        let roots = self.records::<NodeRecord>().filter(|node| node.scene.is_some());
        self.validate_table(Part::Scenes, Some(roots.count()))?;
        self.validate_table(Part::Stack, Some(self.stack().count()))?;
        for (at, record) in self.each(self.scan::<SceneRecord>()) {
            let has_root =
                self.get(record.root).is_some_and(|root| root.scene == at.cast() && root.clock == record.clock);
            holds(has_root, "a scene and its root point at each other")?;
            holds((record.state() == SceneState::Shown) == (scenes.shown == at), "one scene is shown")?;
            holds((record.state() == SceneState::Covering) == (scenes.covering == at), "one fader covers")?;
        }
        let is_stackable = |at| matches!(self.state_of(at), Some(SceneState::Hidden | SceneState::Shown));
        holds(self.stack().all(is_stackable), "the stack holds scenes, and no modal or fader")?;
        holds(self.open_modals().last() == scenes.top_modal.some(), "the top modal is drawn last")?;
        let is_settled = self.stack().next() == scenes.shown.some();
        holds(is_settled || scenes.covering.is_some(), "the top scene is shown, unless a fader covers")
    }
}
