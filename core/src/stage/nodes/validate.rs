//! What holds of the node tree between calls.

use super::{HAS_HAD_TURN, MARKED_REMOVED, NodeRecord};
use crate::math::Scalar;
use crate::play::{Host, Memory, Validity, holds};
use crate::stage::Stage;
use crate::stage::tables::At;

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    pub(in crate::stage) fn validate_nodes(&self) -> Validity {
        holds(self.tree(At::NONE).count() == self.records::<NodeRecord>().count(), "each node is in a tree once")?;
        self.validate_siblings(At::NONE, self.header.forest.first_root)?;
        self.tree(At::NONE).try_for_each(|(at, node)| {
            holds(node.flags & (HAS_HAD_TURN | MARKED_REMOVED) == 0, "a step leaves no marks on nodes")?;
            holds(self.get(node.parent).is_none_or(|parent| parent.clock == node.clock), "a tree has one clock")?;
            let is_root_of_it = !node.parent.is_some() && self.get(node.layer).is_some_and(|layer| layer.root == at);
            holds(is_root_of_it || !node.layer.is_some(), "a node that names a scene is its root")?;
            self.validate_siblings(at, node.first_child)
        })
    }

    fn validate_siblings(&self, parent: At<NodeRecord>, first: At<NodeRecord>) -> Validity {
        let mut previous = self.list(first).last().map_or(At::NONE, |(last, _)| last);
        self.list(first).try_for_each(|(at, node)| {
            holds(node.parent == parent, "a child names its parent")?;
            holds(node.previous == core::mem::replace(&mut previous, at), "a child names the sibling before it")
        })
    }
}
