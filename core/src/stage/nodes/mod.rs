//! The node tree.

mod actions;
mod clips;
mod layout;
mod needs;
mod prefabs;
mod properties;
mod tree;
mod validate;

use core::mem::offset_of;
use core::ops::Range;

pub use actions::Branch;
use bytemuck::{Pod, Zeroable};
pub(super) use clips::Need;
pub use layout::{Change, Picture, View};
pub use needs::Needs;
pub use prefabs::for_each_node;

use self::layout::{Look, MaybeRect};
use super::Part;
use super::home::Field;
use super::scenes::Layer;
use super::tables::{At, PAST_PLAYBACK_NUMBER, Record};
use crate::clip::{Name, Property};
use crate::play::{Clock, Link, Playback};

const PROPERTIES: usize = Property::ALL.len();

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct NodeRecord {
    /// Its clip.
    pub playback: Playback,
    pub parent: At<NodeRecord>,
    first_child: At<NodeRecord>,
    /// The sibling before it, or for the first, the last.
    previous: At<NodeRecord>,
    /// The scene, modal or fader that it is the root of.
    pub layer: At<Layer>,
    pub clock: Clock,
    name: Name,
    /// The CRC of the bank whose strings name its pictures.
    pub bank: u32,
    pub flags: u32,
    /// A bit for each property that has a channel. The link of any other holds its value.
    linked: u32,
    /// What the speeds have added to x, y and the angle since a playback that owns them last wrote them.
    drift: [u32; 3],
    /// What rounding has so far kept out of the sums of the speeds.
    lost: [u32; 3],

    pub fields: At<Field>,
    properties: [Link; PROPERTIES],
    look: Look,
    /// Its bounds as they were last reported, and whether it has changed since.
    reported: MaybeRect,
    has_changed: u32,
}

impl Record for NodeRecord {
    const PART: Part = Part::Nodes;
    const LOGICAL: Range<usize> = PAST_PLAYBACK_NUMBER..offset_of!(Self, fields);

    fn digest_links(&self, digest: &mut dyn FnMut(&[u32])) {
        for &property in Property::ALL {
            digest(&[self.link(property).map_or(self.slot(property).held(), Link::index)]);
        }
    }
}

/// A machine, sprite or gauge is at home with it.
pub(super) const HAS_PARTS: u32 = 1;
/// Its clip has actions for the stage, and so steps in tree order.
const DIRECTS: u32 = 1 << 1;
/// Within a step: its turn has come, and it is to be removed once all have had theirs.
const HAS_HAD_TURN: u32 = 1 << 2;
pub(super) const MARKED_REMOVED: u32 = 1 << 3;

/// What a stage knows of all its nodes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Forest {
    /// Roots are siblings, in drawing order.
    pub first_root: At<NodeRecord>,
    /// The reported bounds of the nodes that have been removed since.
    vacated: MaybeRect,
}
