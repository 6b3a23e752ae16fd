//! Making nodes from a prefab. One walk checks it and counts the room, and the same walk then builds it.

use super::NodeRecord;
use super::clips::Need;
use crate::clip::{Clip, Name, Prefab, PrefabNode};
use crate::math::Scalar;
use crate::play::{Error, Host, Memory};
use crate::stage::error::require;
use crate::stage::home::Seat;
use crate::stage::tables::{At, MAX_RECORDS};
use crate::stage::{Home, Node, Part, Stage, StageError};

/// This bounds the stack that the walk takes.
const MAX_NESTING: usize = 8;

/// A node of a prefab, and the nodes that refer to that prefab and override it, from the nearest outwards.
pub(super) struct Source<'s, 'a, S> {
    node: &'s PrefabNode<'a, S>,
    overridden_by: Option<&'s Source<'s, 'a, S>>,
}

impl<'s, 'a, S> Source<'s, 'a, S> {
    fn layers(&'s self) -> impl Iterator<Item = &'s PrefabNode<'a, S>> {
        core::iter::successors(Some(self), |source| source.overridden_by).map(|source| source.node)
    }

    /// The outermost name that is not empty.
    fn text(&'s self, of: fn(&PrefabNode<'a, S>) -> &'a [u8]) -> &'a [u8] {
        self.layers().map(of).filter(|text| !text.is_empty()).last().unwrap_or_default()
    }
}

/// Is given each node in drawing order, with its depth and its clip.
type Visit<'v, 'a, S> = &'v mut dyn FnMut(usize, &Source<'_, 'a, S>, Option<&Clip<'a, S>>) -> Result<(), StageError>;

struct Expansion<'v, 'a, S> {
    visit: Visit<'v, 'a, S>,
    /// Where the prefabs are that are being expanded.
    open: heapless::Vec<u32, { MAX_NESTING + 1 }>,
    latest_clip: Option<Clip<'a, S>>,
}

impl<'a, S: Scalar> Expansion<'_, 'a, S> {
    fn prefab(
        &mut self,
        prefab: &Prefab<'a, S>,
        depth: usize,
        reference: Option<&Source<'_, 'a, S>>,
    ) -> Result<(), StageError> {
        require(!self.open.contains(&prefab.offset()), StageError::CircularPrefab)?;
        self.open.push(prefab.offset()).or(Err(StageError::PrefabTooDeep))?;
        for node in prefab.nodes() {
            let source = Source { node: &node, overridden_by: reference.filter(|_| node.depth() == 0) };
            let depth = depth + usize::from(node.depth());
            if node.reference.is_empty() {
                self.node(prefab, depth, &source)?;
            } else {
                let referred = prefab.bank().find_prefab(node.reference).ok_or(StageError::UnknownPrefab)?;
                self.prefab(&referred, depth, Some(&source))?;
            }
        }
        self.open.pop();
        Ok(())
    }

    #[inline(never)]
    fn node(&mut self, prefab: &Prefab<'a, S>, depth: usize, source: &Source<'_, 'a, S>) -> Result<(), StageError> {
        let name = source.text(|node| node.clip);
        if name.is_empty() {
            return (self.visit)(depth, source, None);
        }
        let clip = prefab.bank().find_clip(name, self.latest_clip.as_ref()).ok_or(StageError::UnknownClip)?;
        (self.visit)(depth, source, Some(self.latest_clip.insert(clip)))
    }
}

pub(super) fn expand<'a, S: Scalar>(prefab: &Prefab<'a, S>, visit: Visit<'_, 'a, S>) -> Result<(), StageError> {
    Expansion { visit, open: heapless::Vec::new(), latest_clip: None }.prefab(prefab, 0, None)
}

/// Shows `visit` the name and the clip of each node that a copy of a prefab has, in drawing order. It is for a binding
/// whose objects know their names.
#[doc(hidden)]
pub fn for_each_node<'a, S: Scalar>(
    prefab: &Prefab<'a, S>,
    mut visit: impl FnMut(&'a str, Option<&Clip<'a, S>>),
) -> Result<(), StageError> {
    expand(prefab, &mut |_, source, clip| {
        visit(core::str::from_utf8(source.text(|node| node.name)).unwrap_or_default(), clip);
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
        let seat = self.seat(home.into())?;
        // A node outlives its clock.
        self.anim.now(seat.clock)?;
        self.reserve_prefab(prefab)?;
        self.build_prefab(seat, prefab).map(|root| self.handle(root))
    }

    pub(in crate::stage) fn reserve_prefab(&mut self, prefab: &Prefab<S>) -> Result<(), StageError> {
        self.anim.bank_of(prefab.bank().crc()).ok_or(Error::UnknownBank)?;
        // References can multiply a few bytes into more nodes than could ever be counted.
        let limit = if M::GROWS { MAX_RECORDS } else { self.count(Part::Nodes) };
        let mut need = Need::default();
        expand(prefab, &mut |_, _, clip| {
            need.nodes += 1;
            require(need.nodes <= limit as usize, StageError::Full(Part::Nodes))?;
            clip.map_or(Ok(()), |clip| need.add_clip(clip))
        })?;
        self.reserve_all(need)
    }

    /// Builds a prefab for which room has been reserved.
    pub(in crate::stage) fn build_prefab(
        &mut self,
        seat: Seat,
        prefab: &Prefab<S>,
    ) -> Result<At<NodeRecord>, StageError> {
        let (mut root, mut latest, mut levels) = (At::NONE, seat.node, 0usize);
        expand(prefab, &mut |depth, source, clip| {
            let parent = self.lineage(latest).nth(levels.saturating_sub(depth)).map_or(At::NONE, |(at, _)| at);
            let at = self.make_node(Seat { node: parent, ..seat }, &[])?;
            (root, latest, levels) = (root.some().unwrap_or(at), at, depth + 1);
            self.update(at, |node| {
                (node.name, node.bank) = (Name::of(source.text(|node| node.name)), prefab.bank().crc());
                for (property, value) in source.layers().flat_map(PrefabNode::properties) {
                    node.set_value(property, value);
                }
            });
            clip.map_or(Ok(()), |clip| self.start_first_clip(at, clip).map(drop))
        })?;
        Ok(root)
    }
}
