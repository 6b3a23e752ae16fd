//! Making, moving, finding and removing nodes.

use bytemuck::Zeroable;

use super::{Home, NodeRecord, Owner};
use crate::clip::{Name, Property};
use crate::math::Scalar;
use crate::play::{Host, Memory};
use crate::stage::base::{At, Node, Part, Signal, Stage, StageError, require};

/// A walk through a node and all below it, or through every tree, with each node before its children.
pub(super) struct Descent {
    top: At<NodeRecord>,
    next: At<NodeRecord>,
    /// A sound tree is left before this runs out: each node is entered once and climbed out of once.
    left: u32,
}

impl Descent {
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn next<S: Scalar, M: Memory<S>, H: Host<S>>(&mut self, stage: &Stage<S, M, H>) -> Option<At<NodeRecord>> {
        self.visit(stage, |_| true).map(|(at, _)| at)
    }

    /// Allows for nodes that have been made on the way.
    pub fn renew<S: Scalar, M: Memory<S>, H: Host<S>>(&mut self, stage: &Stage<S, M, H>) {
        self.left = 2 * stage.count(Part::Nodes);
    }

    /// The next node, and whether `enters` accepts it. If not, all below it are skipped.
    #[inline]
    pub fn visit<S: Scalar, M: Memory<S>, H: Host<S>>(
        &mut self,
        stage: &Stage<S, M, H>,
        enters: impl FnOnce(&NodeRecord) -> bool,
    ) -> Option<(At<NodeRecord>, bool)> {
        let (at, mut climber) = (self.next, self.next);
        self.left = self.left.checked_sub(1)?;
        let node = stage.get(at)?;
        let is_entered = enters(node);
        self.next = if is_entered { node.first_child } else { At::NONE };
        while !self.next.is_some() && climber != self.top {
            self.left = self.left.checked_sub(1)?;
            (self.next, climber) = (stage.next(climber), stage.get(climber)?.parent);
        }
        Some((at, is_entered))
    }
}

/// Each of these fails if its handle is stale.
impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// Makes a node on top of a node's or scene's other children, or a root on a clock. The name may be empty.
    ///
    /// Roots that are in no scene are drawn over the scene and under modals. It fails if there is no room.
    pub fn add_node(&mut self, home: impl Into<Home>, name: &str) -> Result<Node, StageError> {
        let at = self.make_node(self.owner_of(home.into())?, name.as_bytes())?;
        Ok(self.handle(at))
    }

    /// Removes a node and all below it, with their channels, playbacks, machines, sprites and gauges. It fails for
    /// the root of a scene.
    pub fn remove_node(&mut self, node: Node) -> Result<(), StageError> {
        let at = self.find(node)?;
        require(!self.is_scene_root(at), StageError::SceneRoot)?;
        self.destroy_tree(at);
        Ok(())
    }

    /// Moves a node on top of the children of `parent`, which may be the parent that it has. It fails if that is
    /// below it, or on a clock that the node's does not run inside, or for the root of a scene.
    pub fn set_parent(&mut self, node: Node, parent: impl Into<Home>) -> Result<(), StageError> {
        let (at, owner) = (self.find(node)?, self.owner_of(parent.into())?);
        require(!self.is_scene_root(at), StageError::SceneRoot)?;
        let is_below = self.lineage(owner.node).any(|(ancestor, _)| ancestor == at);
        let own = self.clock(node)?;
        let is_inside = own == owner.clock || self.anim.runs_inside(own, owner.clock)?;
        require(!is_below && is_inside, StageError::InvalidParent)?;
        self.move_node(at, owner.node, self.top_of(owner.node));
        self.signal(Signal::NodeClosed);
        Ok(())
    }

    /// A node's parent, unless it is a root.
    pub fn parent(&self, node: Node) -> Result<Option<Node>, StageError> {
        Ok(self.node(node)?.parent.some().map(|parent| self.handle(parent)))
    }

    /// A node's children, in drawing order.
    pub fn children(&self, node: Node) -> Result<impl Iterator<Item = Node>, StageError> {
        Ok(self.list(self.node(node)?.first_child).map(|(child, _)| self.handle(child)))
    }

    /// The first node of that name, in drawing order, among a node or a scene's root and all below it.
    pub fn find_node(&self, within: impl Into<Home>, name: &str) -> Result<Node, StageError> {
        let found = self.named(self.owner_of(within.into())?.node, name.as_bytes());
        found.map(|at| self.handle(at)).ok_or(StageError::UnknownNode)
    }

    pub(crate) fn node(&self, node: Node) -> Result<&NodeRecord, StageError> {
        self.get(self.find(node)?).ok_or(StageError::Stale(Part::Nodes))
    }

    pub(crate) fn make_node(&mut self, owner: Owner, name: &[u8]) -> Result<At<NodeRecord>, StageError> {
        let bank = self.get(owner.node).map_or(0, |parent| parent.bank);
        let at = self.insert(NodeRecord::zeroed())?;
        self.bring_nodes();
        self.update(at, |node| {
            (node.clock, node.name, node.bank) = (owner.clock, Name::of(name), bank);
            Property::ALL.iter().for_each(|&property| node.set_value(property, property.default_value::<S>()));
        });
        self.attach(at, owner.node, self.top_of(owner.node));
        Ok(at)
    }

    /// Starts at `top`, or if that is none, goes through every tree.
    pub(super) fn descend(&self, top: At<NodeRecord>) -> Descent {
        Descent { top, next: top.some().unwrap_or(self.forest().first_root), left: 2 * self.count(Part::Nodes) }
    }

    #[inline]
    pub(super) fn for_each_below(&mut self, top: At<NodeRecord>, visit: fn(&mut Self, At<NodeRecord>)) {
        let mut descent = self.descend(top);
        while let Some(at) = descent.next(self) {
            visit(self, at);
        }
    }

    pub(super) fn tree(&self, top: At<NodeRecord>) -> impl Iterator<Item = (At<NodeRecord>, &NodeRecord)> {
        let mut descent = self.descend(top);
        core::iter::from_fn(move || descent.next(self).and_then(|at| Some((at, self.get(at)?))))
    }

    /// A node and those above it.
    pub(crate) fn lineage(&self, at: At<NodeRecord>) -> impl Iterator<Item = (At<NodeRecord>, &NodeRecord)> {
        let with_record = |at| Some((at, self.get(at)?));
        core::iter::successors(with_record(at), move |(_, node)| with_record(node.parent))
            .take(self.count(Part::Nodes) as usize)
    }

    pub(super) fn named(&self, top: At<NodeRecord>, name: &[u8]) -> Option<At<NodeRecord>> {
        let name = Name::of(name);
        self.tree(top).find(|(_, node)| node.name == name).map(|(at, _)| at)
    }

    pub(super) fn is_scene_root(&self, at: At<NodeRecord>) -> bool {
        self.get(at).is_some_and(|node| node.scene.is_some())
    }

    /// Puts a node before a sibling, or if that is none, last.
    pub(crate) fn move_node(&mut self, at: At<NodeRecord>, parent: At<NodeRecord>, before: At<NodeRecord>) {
        if at != before {
            self.detach(at);
            self.attach(at, parent, before);
            // It may look the same by itself, but now covers others differently.
            self.for_each_below(at, |stage, at| stage.update(at, |node| node.has_changed = 1));
        }
    }

    pub(crate) fn destroy_tree(&mut self, top: At<NodeRecord>) {
        let (mut at, mut had_parts) = (top, 0);
        // Down to a leaf, which goes, and back up to its parent.
        for _ in 0..2 * self.count(Part::Nodes) {
            let Some(&NodeRecord { parent, first_child, has_parts, .. }) = self.get(at) else { break };
            if first_child.is_some() {
                at = first_child;
                continue;
            }
            self.destroy_leaf(at);
            (at, had_parts) = (if at == top { At::NONE } else { parent }, had_parts | has_parts);
        }
        if had_parts != 0 {
            self.signal(Signal::HomesRemoved(None));
        }
    }

    fn destroy_leaf(&mut self, at: At<NodeRecord>) {
        debug_assert!(self.get(at).is_some_and(|node| !node.first_child.is_some()));
        for &property in Property::ALL {
            self.destroy_channel(self.get(at).and_then(|node| node.channel(property)).unwrap_or_default());
        }
        let Some(&NodeRecord { playback, fields, reported, .. }) = self.get(at) else { return };
        self.drain(fields, |stage, field| {
            stage.destroy_channel(field.channel);
            _ = stage.anim.cancel(field.delay);
        });
        _ = self.anim.cancel(playback);
        self.forest_mut().vacated.include::<S>(reported);
        self.detach(at);
        self.free(at);
    }

    /// The sibling that a new child of `parent` goes before. Roots stay under modals and faders.
    fn top_of(&self, parent: At<NodeRecord>) -> At<NodeRecord> {
        let first = self.forest().first_root;
        let before = |&at: &At<NodeRecord>| Some(self.get(at).filter(|_| at != first)?.previous);
        let last = self.get(first).filter(|_| !parent.is_some()).map(|first| first.previous);
        let from_last = core::iter::successors(last, before).take(self.count(Part::Nodes) as usize);
        from_last
            .take_while(|&root| self.get(root).is_some_and(|root| self.presence(root).is_overlay))
            .last()
            .unwrap_or(At::NONE)
    }

    fn first_child(&self, parent: At<NodeRecord>) -> At<NodeRecord> {
        self.get(parent).map_or(self.forest().first_root, |parent| parent.first_child)
    }

    fn set_first_child(&mut self, parent: At<NodeRecord>, child: At<NodeRecord>) {
        match self.get_mut(parent) {
            Some(parent) => parent.first_child = child,
            None => self.forest_mut().first_root = child,
        }
    }

    fn attach(&mut self, at: At<NodeRecord>, parent: At<NodeRecord>, before: At<NodeRecord>) {
        debug_assert!(at != parent && self.get(before).is_none_or(|sibling| sibling.parent == parent));
        let first = self.first_child(parent);
        let after_it = before.some().unwrap_or(first);
        let previous = self.get_mut(after_it).map_or(at, |next| core::mem::replace(&mut next.previous, at));
        self.update(at, |node| (node.parent, node.previous) = (parent, previous));
        self.set_next(at, before);
        if before == first { self.set_first_child(parent, at) } else { self.set_next(previous, at) }
    }

    fn detach(&mut self, at: At<NodeRecord>) {
        let Some(&NodeRecord { parent, previous, .. }) = self.get(at) else { return };
        let (first, next) = (self.first_child(parent), self.next(at));
        if at == first {
            self.set_first_child(parent, next);
        } else {
            self.set_next(previous, next);
        }
        self.update(next.some().unwrap_or(first), |next| next.previous = previous);
    }
}
