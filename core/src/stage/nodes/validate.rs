//! What holds of the node tree between calls.

use super::NodeRecord;
use crate::math::Scalar;
use crate::play::{Host, Memory, Validity, holds};
use crate::stage::base::{At, Part, Stage};

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// Returns how many fields they have.
    pub(crate) fn validate_nodes(&self) -> Result<usize, &'static str> {
        self.validate_table(Part::Nodes, Some(self.tree(At::NONE).count()))?;
        self.validate_siblings(At::NONE, self.forest().first_root)?;
        for (at, node) in self.tree(At::NONE) {
            holds(
                node.has_had_turn | node.is_marked_removed == 0 && node.is_wide == 0,
                "a call leaves no marks on nodes",
            )?;
            holds(!(node.scene.is_some() && node.parent.is_some()), "a node that names a scene is a root")?;
            self.validate_siblings(at, node.first_child)?;
        }
        Ok(self.count_listed(|node: &NodeRecord| node.fields))
    }

    fn validate_siblings(&self, parent: At<NodeRecord>, first: At<NodeRecord>) -> Validity {
        let mut previous = self.list(first).last().map_or(At::NONE, |(last, _)| last);
        self.list(first).try_for_each(|(at, node)| {
            holds(node.parent == parent, "a child names its parent")?;
            holds(node.previous == core::mem::replace(&mut previous, at), "a child names the sibling before it")
        })
    }
}
