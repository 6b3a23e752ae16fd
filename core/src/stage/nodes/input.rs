//! Which nodes take input, and which one a point hits.

use super::NodeRecord;
use super::look::{Look, MaybeRect};
use crate::clip::Property;
use crate::math::{Scalar, Transform};
use crate::play::{Host, Memory};
use crate::stage::base::{At, Node, Stage, StageError};

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// The topmost node that [takes input](Self::takes_input) and whose rectangle and scissor held the point at the
    /// latest layout.
    pub fn node_at(&self, point: [S; 2]) -> Option<Node> {
        let holds = |scissor: MaybeRect| scissor.get().is_some_and(|rect| Transform::IDENTITY.covers(rect, point));
        let covers = |node: &NodeRecord| {
            let is_within = node.look.frame.rect.get().is_some_and(|rect| node.look.transform().covers(rect, point));
            is_within && self.scissor(node).is_none_or(holds)
        };
        let (mut descent, mut topmost) = (self.descend(At::NONE), None);
        while let Some((at, is_reachable)) = descent.visit(self, |node| self.passes_input(node)) {
            if is_reachable && self.get(at).is_some_and(|node| node.look.has(Look::SHOWN) && covers(node)) {
                topmost = Some(at);
            }
        }
        topmost.map(|at| self.handle(at))
    }

    /// Whether a node and all above it are visible, enabled and not wholly transparent, with no modal or covering
    /// fader over them.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn takes_input(&self, node: Node) -> Result<bool, StageError> {
        self.find(node).map(|at| self.is_reachable(at))
    }

    pub(crate) fn is_reachable(&self, at: At<NodeRecord>) -> bool {
        self.lineage(at).all(|(_, node)| self.passes_input(node))
    }

    /// Whether a node and all above it are visible and enabled.
    pub(crate) fn is_open(&self, at: At<NodeRecord>) -> bool {
        self.lineage(at).all(|(_, node)| self.is_visible_and_enabled(node))
    }

    /// Whether input that reaches a node's parent also reaches the node.
    fn passes_input(&self, node: &NodeRecord) -> bool {
        self.is_visible_and_enabled(node)
            && self.own_opacity(node) > S::ZERO
            && (node.parent.is_some() || self.presence(node).takes_input)
    }

    fn is_visible_and_enabled(&self, node: &NodeRecord) -> bool {
        [Property::Visible, Property::Enabled].iter().all(|&flag| self.read(node, flag) != S::ZERO)
    }
}
