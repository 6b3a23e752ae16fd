//! Making, moving, finding and removing nodes.

use bytemuck::Zeroable;

use super::{HAS_PARTS, NodeRecord};
use crate::clip::{Name, Property};
use crate::math::Scalar;
use crate::play::{Host, Memory};
use crate::stage::error::require;
use crate::stage::home::Seat;
use crate::stage::tables::At;
use crate::stage::{Home, Node, Part, Stage, StageError};

/// A walk through a node and all below it, or through every tree, with each node before its children.
pub(in crate::stage) struct Descent {
    top: At<NodeRecord>,
    next: At<NodeRecord>,
    /// A sound tree is left before this runs out: each node is entered once and climbed out of once.
    left: u32,
}

impl Descent {
    pub fn next<S: Scalar, M: Memory<S>, H: Host<S>>(&mut self, stage: &Stage<S, M, H>) -> Option<At<NodeRecord>> {
        self.visit(stage, |_| true).map(|(at, _)| at)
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
        let at = self.make_node(self.seat(home.into())?, name.as_bytes())?;
        Ok(self.handle(at))
    }

    /// Removes a node and all below it, with their channels, playbacks, machines, sprites and gauges. It fails for
    /// the root of a scene.
    pub fn remove_node(&mut self, node: Node) -> Result<(), StageError> {
        let at = self.find(node)?;
        require(!self.is_layer_root(at), StageError::SceneRoot)?;
        self.destroy_tree(at);
        Ok(())
    }

    /// Moves a node on top of the children of `parent`, which may be the parent that it has. It fails if that is
    /// below it or on another clock, or for the root of a scene.
    pub fn set_parent(&mut self, node: Node, parent: impl Into<Home>) -> Result<(), StageError> {
        let (at, seat) = (self.find(node)?, self.seat(parent.into())?);
        require(!self.is_layer_root(at), StageError::SceneRoot)?;
        let is_below = self.lineage(seat.node).any(|(ancestor, _)| ancestor == at);
        require(!is_below && self.clock(node)? == seat.clock, StageError::InvalidParent)?;
        self.move_node(at, seat.node, self.top_of(seat.node));
        self.interrupt_closed_gauges(|_, _| true);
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
        let found = self.named(self.seat(within.into())?.node, name.as_bytes());
        found.map(|at| self.handle(at)).ok_or(StageError::UnknownNode)
    }
}

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    pub(in crate::stage) fn node(&self, node: Node) -> Result<&NodeRecord, StageError> {
        self.get(self.find(node)?).ok_or(StageError::Stale(Part::Nodes))
    }

    pub(in crate::stage) fn make_node(&mut self, seat: Seat, name: &[u8]) -> Result<At<NodeRecord>, StageError> {
        let bank = self.get(seat.node).map_or(0, |parent| parent.bank);
        let at = self.insert(NodeRecord::zeroed())?;
        self.update(at, |node| {
            (node.clock, node.name, node.bank) = (seat.clock, Name::of(name), bank);
            Property::ALL.iter().for_each(|&property| node.set_value(property, property.default_value::<S>()));
        });
        self.attach(at, seat.node, self.top_of(seat.node));
        Ok(at)
    }

    /// Starts at `top`, or if that is none, goes through every tree.
    pub(in crate::stage) fn descend(&self, top: At<NodeRecord>) -> Descent {
        Descent { top, next: top.some().unwrap_or(self.header.forest.first_root), left: 2 * self.count(Part::Nodes) }
    }

    pub(super) fn tree(&self, top: At<NodeRecord>) -> impl Iterator<Item = (At<NodeRecord>, &NodeRecord)> {
        let mut descent = self.descend(top);
        core::iter::from_fn(move || descent.next(self).and_then(|at| Some((at, self.get(at)?))))
    }

    /// A node and those above it.
    pub(in crate::stage) fn lineage(&self, at: At<NodeRecord>) -> impl Iterator<Item = (At<NodeRecord>, &NodeRecord)> {
        let with_record = |at| Some((at, self.get(at)?));
        core::iter::successors(with_record(at), move |(_, node)| with_record(node.parent))
            .take(self.count(Part::Nodes) as usize)
    }

    pub(super) fn named(&self, top: At<NodeRecord>, name: &[u8]) -> Option<At<NodeRecord>> {
        let name = Name::of(name);
        self.tree(top).find(|(_, node)| node.name == name).map(|(at, _)| at)
    }

    pub(super) fn is_layer_root(&self, at: At<NodeRecord>) -> bool {
        self.get(at).is_some_and(|node| node.layer.is_some())
    }

    /// Puts a node before a sibling, or if that is none, last.
    pub(in crate::stage) fn move_node(&mut self, at: At<NodeRecord>, parent: At<NodeRecord>, before: At<NodeRecord>) {
        if at != before {
            self.detach(at);
            self.attach(at, parent, before);
            self.mark_changed(at);
        }
    }

    pub(in crate::stage) fn destroy_tree(&mut self, top: At<NodeRecord>) {
        let (mut at, mut flags) = (top, 0);
        // Down to a leaf, which goes, and back up to its parent.
        for _ in 0..2 * self.count(Part::Nodes) {
            let Some(&NodeRecord { parent, first_child, flags: own, .. }) = self.get(at) else { break };
            if first_child.is_some() {
                at = first_child;
                continue;
            }
            self.destroy_leaf(at);
            (at, flags) = (if at == top { At::NONE } else { parent }, flags | own);
        }
        if flags & HAS_PARTS != 0 {
            self.evict(None);
        }
    }

    fn destroy_leaf(&mut self, at: At<NodeRecord>) -> Option<()> {
        debug_assert!(self.get(at).is_some_and(|node| !node.first_child.is_some()));
        for &property in Property::ALL {
            self.remove_linked(self.get(at)?.link(property).unwrap_or_default());
        }
        let &NodeRecord { playback, fields, reported, .. } = self.get(at)?;
        self.drain(fields, |stage, field| {
            stage.remove_linked(field.channel);
            _ = stage.anim.cancel(field.playback);
        });
        _ = self.anim.cancel(playback);
        self.header.forest.vacated.include::<S>(reported);
        self.detach(at);
        self.free(at);
        Some(())
    }

    /// The sibling that a new child of `parent` goes before. Roots stay under modals and faders.
    fn top_of(&self, parent: At<NodeRecord>) -> At<NodeRecord> {
        let first = self.header.forest.first_root;
        let before = |&at: &At<NodeRecord>| Some(self.get(at).filter(|_| at != first)?.previous);
        let last = self.get(first).filter(|_| !parent.is_some()).map(|first| first.previous);
        let from_last = core::iter::successors(last, before).take(self.count(Part::Nodes) as usize);
        from_last.take_while(|&root| self.is_overlay(root)).last().unwrap_or(At::NONE)
    }

    fn first_child(&self, parent: At<NodeRecord>) -> At<NodeRecord> {
        self.get(parent).map_or(self.header.forest.first_root, |parent| parent.first_child)
    }

    fn set_first_child(&mut self, parent: At<NodeRecord>, child: At<NodeRecord>) {
        if self.update(parent, |parent| parent.first_child = child).is_none() {
            self.header.forest.first_root = child;
        }
    }

    fn attach(&mut self, at: At<NodeRecord>, parent: At<NodeRecord>, before: At<NodeRecord>) {
        debug_assert!(at != parent && self.get(before).is_none_or(|sibling| sibling.parent == parent));
        let first = self.first_child(parent);
        let after_it = before.some().unwrap_or(first);
        let previous = self.update(after_it, |next| core::mem::replace(&mut next.previous, at)).unwrap_or(at);
        self.update(at, |node| (node.parent, node.previous) = (parent, previous));
        self.set_next(at, before);
        if before == first { self.set_first_child(parent, at) } else { self.set_next(previous, at) }
    }

    fn detach(&mut self, at: At<NodeRecord>) -> Option<()> {
        let &NodeRecord { parent, previous, .. } = self.get(at)?;
        let (first, next) = (self.first_child(parent), self.next(at));
        if at == first {
            self.set_first_child(parent, next);
        } else {
            self.set_next(previous, next);
        }
        self.update(next.some().unwrap_or(first), |next| next.previous = previous)
    }
}
