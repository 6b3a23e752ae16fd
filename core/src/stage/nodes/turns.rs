//! The order in which clips take a step, so that their actions can reach each other, and what waits for its end.

use super::{Call, NodeRecord};
use crate::clip::{Action, Clip};
use crate::math::Scalar;
use crate::play::{ActionId, Host, Memory};
use crate::stage::base::{At, Code, Node, Signal, Stage};

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// Whether a clip has actions for the stage.
    #[inline(never)]
    pub(super) fn directs(&self, clip: &Clip<S>) -> bool {
        let is_its = |action: Action<S>| {
            Call::of_key(&action).is_some() || self.action_hooks().is_some_and(|hooks| (hooks.obeys)(self, &action))
        };
        let mut tracks = clip.tracks().filter_map(|track| track.physics());
        tracks.any(|track| track.keys().any(|key| key.action.is_some_and(is_its)))
    }

    /// Asks that again of every node's clip, as the stage's actions have changed.
    pub(crate) fn review_directors(&mut self) {
        self.for_each_below(At::NONE, |stage, at| {
            let clip = stage.get(at).and_then(|node| stage.anim.clip(node.playback).ok());
            let directs = clip.is_some_and(|clip| stage.directs(&clip));
            stage.update(at, |node| node.directs = directs.into());
        });
    }

    /// Gives the clips that have actions for the stage their turns at the pending step. The others are left to the
    /// lanes, unless an action reaches one whose turn is past. Returns whether there was any action.
    pub(crate) fn step_clips_in_order(
        &mut self,
        mut perform: impl FnMut(&mut Self, At<NodeRecord>, ActionId) -> bool,
    ) -> bool {
        let (mut descent, mut has_acted) = (self.descend(At::NONE), false);
        while let Some(at) = descent.next(self) {
            self.drop_drift(at);
            let Some(node) = self.get_mut(at) else { break };
            node.has_had_turn = 1;
            let directing = Some(node.playback).filter(|_| node.directs != 0 && node.is_marked_removed == 0);
            let mut turn = directing.and_then(|playback| self.anim.begin_turn(playback));
            while let Some(action) = turn.as_mut().and_then(|turn| self.anim.next_action(turn)) {
                has_acted |= perform(self, at, action);
                descent.renew(self);
            }
        }
        if has_acted {
            self.remove_marked();
        }
        has_acted
    }

    /// Has a tree removed once the step is over.
    pub(crate) fn mark_removed(&mut self, top: At<NodeRecord>) {
        self.for_each_below(top, |stage, at| {
            stage.take_past_turn(at);
            stage.update(at, |node| node.is_marked_removed = 1);
        });
    }

    pub(crate) fn remove_marked(&mut self) {
        let is_marked = |node: &NodeRecord| node.is_marked_removed != 0;
        let mut cursor = self.scan::<NodeRecord>();
        while let Some(at) = cursor.next(self) {
            match self.get(at).filter(|node| is_marked(node) && !self.get(node.parent).is_some_and(is_marked)) {
                Some(node) if node.scene.is_some() => _ = self.signal(Signal::RemoveScene(node.scene)),
                Some(_) => {
                    self.anim.emit(Code::NODE_REMOVED.about(self.handle::<Node>(at), 0));
                    self.destroy_tree(at);
                }
                None => {}
            }
        }
    }

    /// Has a node whose turn is past take the pending step now, so that it feels what follows only in the next.
    pub(super) fn take_past_turn(&mut self, at: At<NodeRecord>) {
        let node = self.get(at).filter(|node| node.has_had_turn != 0 && node.is_marked_removed == 0);
        if let Some(mut turn) = node.map(|node| node.playback).and_then(|playback| self.anim.begin_turn(playback)) {
            while self.anim.next_action(&mut turn).is_some() {}
        }
    }
}
