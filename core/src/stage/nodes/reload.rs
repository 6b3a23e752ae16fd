//! Having nodes go on with a new edition of their bank.

use super::NodeRecord;
use super::clips::{Need, check};
use crate::clip::{Bank, Property};
use crate::math::Scalar;
use crate::play::{Host, Memory};
use crate::stage::base::{At, Stage, StageError};

/// A bank that is being replaced, and its slot.
type Outgoing<'a, S> = (u8, Bank<'a, S>);

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// Renames the nodes' pictures and makes channels for their new tracks, unless any of that would fail.
    pub(crate) fn prepare_nodes<'a>(&mut self, old: Outgoing<'a, S>, new: Bank<'a, S>) -> Result<(), StageError> {
        let (mut need, mut cursor) = (Need::default(), self.scan::<NodeRecord>());
        while let Some(at) = cursor.next(self) {
            if let Some(clip) = self.get(at).and_then(|node| self.anim.successor(node.playback, old, new)) {
                check(&clip)?;
                self.count_lacking(at, &clip, &mut need);
            }
        }
        self.reserve_all(need)?;
        self.visit(self.scan(), |stage, at, node: NodeRecord| {
            if node.bank == old.1.crc() {
                stage.rename_picture(at, &node, old.1, new);
            }
            if let Some(clip) = stage.anim.successor(node.playback, old, new) {
                stage.make_lacking(at, &clip);
            }
        });
        Ok(())
    }

    pub(crate) fn carry_nodes_over<'a>(&mut self, old: Outgoing<'a, S>, new: Bank<'a, S>) {
        self.visit(self.scan(), |stage, at, NodeRecord { playback, .. }| {
            if let Some(clip) = stage.anim.successor(playback, old, new) {
                stage.offer_channels(at, &clip);
                stage.anim.carry_over(playback, old.1);
            }
        });
    }

    /// Whether a node, or one below it, plays a clip that has no successor.
    pub(crate) fn would_lose_clip<'a>(&self, top: At<NodeRecord>, old: Outgoing<'a, S>, new: Bank<'a, S>) -> bool {
        self.tree(top).any(|(at, node)| {
            self.clip_place(at).is_some_and(|(slot, _)| slot == old.0)
                && self.anim.successor(node.playback, old, new).is_none()
        })
    }

    /// The animator renames those that its clips have.
    fn rename_picture(&mut self, at: At<NodeRecord>, node: &NodeRecord, old: Bank<S>, new: Bank<S>) {
        let owner = self.channel_of(node, Property::Image).and_then(|channel| self.anim.owner(channel).ok()?);
        if owner.is_none() {
            self.write(at, Property::Image, new.renamed(self.read(node, Property::Image), old));
        }
        self.update(at, |node| node.set_bank(new.crc()));
    }
}
