//! Making nodes from a prefab. One walk checks it and counts the room, and the same walk then builds it.

use super::clips::{Need, Start};
use super::{Home, NodeRecord, Owner};
use crate::clip::{Clip, Name, Prefab, PrefabNode};
use crate::math::Scalar;
use crate::play::{Error, Host, Memory, Options};
use crate::stage::base::{At, MAX_RECORDS, Node, Part, Stage, StageError, require};

/// The walk keeps a place for each reference that it is inside.
const MAX_NESTING: usize = 8;

/// A node of a copy of a prefab.
pub(super) struct Expanded<'v, 'a, S: Scalar> {
    depth: usize,
    name: &'a [u8],
    pub clip: Option<&'v Clip<'a, S>>,
    /// The prefab's own node, and then each that refers to that prefab and overrides it, from the nearest outwards.
    sources: &'v mut dyn Iterator<Item = PrefabNode<'a, S>>,
}

/// A prefab that is being expanded.
struct Open<I> {
    /// From the one that is being looked at.
    nodes: I,
    offset: u32,
    /// That of its root in the copy.
    depth: usize,
}

type Visit<'v, 'a, S> = &'v mut dyn FnMut(Expanded<'_, 'a, S>) -> Result<(), StageError>;

/// Gives `visit` each node of a copy of a prefab, in drawing order.
pub(super) fn expand<'a, S: Scalar>(prefab: &Prefab<'a, S>, visit: Visit<'_, 'a, S>) -> Result<(), StageError> {
    let (mut path, mut latest_clip) = (heapless::Vec::<_, { MAX_NESTING + 1 }>::new(), None);
    _ = path.push(Open { nodes: prefab.nodes(), offset: prefab.offset(), depth: 0 });
    while let Some(open) = path.last() {
        let node = open.nodes.clone().next();
        let depth = open.depth + node.map_or(0, |node| usize::from(node.depth()));
        match node {
            None => _ = path.pop(),
            Some(PrefabNode { reference: [], .. }) => {
                let mut is_root = true;
                let outwards = path.iter().rev().filter_map(|open| open.nodes.clone().next());
                let mut sources = outwards.take_while(move |node| core::mem::replace(&mut is_root, node.depth() == 0));
                // The outermost name that is not empty counts.
                let or = |outer: &'a [u8], inner| if outer.is_empty() { inner } else { outer };
                let (name, clip) = sources
                    .clone()
                    .fold((&[][..], &[][..]), |(name, clip), node| (or(node.name, name), or(node.clip, clip)));
                if !clip.is_empty() {
                    latest_clip =
                        Some(prefab.bank().find_clip(clip, latest_clip.as_ref()).ok_or(StageError::UnknownClip)?);
                }
                visit(Expanded {
                    depth,
                    name,
                    clip: latest_clip.as_ref().filter(|_| !clip.is_empty()),
                    sources: &mut sources,
                })?;
            }
            Some(PrefabNode { reference, .. }) => {
                let referred = prefab.bank().find_prefab(reference).ok_or(StageError::UnknownPrefab)?;
                require(path.iter().all(|open| open.offset != referred.offset()), StageError::CircularPrefab)?;
                path.push(Open { nodes: referred.nodes(), offset: referred.offset(), depth })
                    .or(Err(StageError::PrefabTooDeep))?;
                continue;
            }
        }
        path.last_mut().map(|open| open.nodes.next());
    }
    Ok(())
}

/// Shows `visit` the name and the clip of each node that a copy of a prefab has, in drawing order. It is for a binding
/// whose objects know their names.
#[doc(hidden)]
pub fn for_each_node<'a, S: Scalar>(
    prefab: &Prefab<'a, S>,
    mut visit: impl FnMut(&'a str, Option<&Clip<'a, S>>),
) -> Result<(), StageError> {
    expand(prefab, &mut |Expanded { name, clip, .. }| {
        visit(core::str::from_utf8(name).unwrap_or_default(), clip);
        Ok(())
    })
}

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// Makes a copy of a prefab as [`add_node`](Self::add_node) makes one node, plays its clips, and returns its root.
    ///
    /// # Errors
    /// If the handle is stale, the bank has not been added, a clip or prefab that it names is missing, references
    /// go in a circle or are nested more than 8 deep, or there is no room for all of it.
    pub fn instantiate(&mut self, home: impl Into<Home>, prefab: &Prefab<S>) -> Result<Node, StageError> {
        let owner = self.owner_of(home.into())?;
        // The animator alone may have been told to remove a node's clock.
        self.anim.now(owner.clock)?;
        self.reserve_prefab(prefab)?;
        self.build_prefab(owner, prefab).map(|root| self.handle(root))
    }

    pub(crate) fn reserve_prefab(&mut self, prefab: &Prefab<S>) -> Result<(), StageError> {
        self.reserve_all(self.need_of_prefab(prefab, Need::default())?)
    }

    /// `need` with what a copy of a prefab takes.
    #[inline]
    pub(crate) fn need_of_prefab(&self, prefab: &Prefab<S>, mut need: Need) -> Result<Need, StageError> {
        self.anim.bytes_of(prefab.bank().crc()).ok_or(Error::UnknownBank)?;
        // References can multiply a few bytes into more nodes than could ever be counted.
        let limit = if M::GROWS { MAX_RECORDS } else { self.count(Part::Nodes) };
        expand(prefab, &mut |Expanded { clip, .. }| {
            need.nodes += 1;
            require(need.nodes <= limit as usize, StageError::Full(Part::Nodes))?;
            clip.map_or(Ok(()), |clip| need.add_clip(clip))
        })?;
        Ok(need)
    }

    /// A node's name, if a prefab of its bank has it. It is for a binding that meets a node which an action has made.
    #[doc(hidden)]
    pub fn node_name(&self, node: Node) -> Option<&str> {
        let (name, bank) = (self.node(node).ok()?.name, self.node_bank(node).ok()??);
        bank.prefabs().flat_map(|prefab| prefab.nodes()).find(|own| Name::of(own.name) == name).map(|own| own.name())
    }

    /// Builds a prefab for which room has been reserved.
    pub(crate) fn build_prefab(&mut self, owner: Owner, prefab: &Prefab<S>) -> Result<At<NodeRecord>, StageError> {
        let (mut root, mut latest, mut levels) = (At::NONE, owner.node, 0usize);
        expand(prefab, &mut |Expanded { depth, name, clip, sources }| {
            let parent = self.lineage(latest).nth(levels.saturating_sub(depth)).map_or(At::NONE, |(at, _)| at);
            let at = self.make_node(Owner { node: parent, ..owner }, &[])?;
            (root, latest, levels) = (root.some().unwrap_or(at), at, depth + 1);
            self.update(at, |node| {
                (node.name, node.bank) = (Name::of(name), prefab.bank().crc());
                sources.for_each(|source| {
                    source.properties().for_each(|(property, value)| node.set_value(property, value))
                });
            });
            clip.map_or(Ok(()), |clip| self.start_clip(at, clip, &const { Options::new() }, Start::AsTheClip).map(drop))
        })?;
        Ok(root)
    }
}
