//! The node tree.

mod actions;
mod call;
mod clips;
mod home;
mod input;
mod layout;
mod look;
mod needs;
mod prefabs;
mod presentation;
mod properties;
mod reload;
mod spawning;
mod speeds;
mod tree;
mod turns;
mod validate;
mod views;

use core::mem::offset_of;
use core::ops::Range;

use bytemuck::{Pod, Zeroable};
pub use call::Branch;
pub(super) use call::Call;
pub(super) use clips::{Need, Start};
pub use home::Home;
pub(super) use home::Owner;
pub use needs::Needs;
pub use prefabs::for_each_node;
pub use presentation::{LayoutOptions, Offset};
pub(super) use spawning::spawn_of;
pub use views::{Change, Picture, View};

use self::look::{Look, MaybeRect, StoredPicture};
use super::base::{
    ActionHooks, At, ChannelRef, Digest, Handle, Hooks, Node, PAST_PLAYBACK_NUMBER, Part, Presence, Record, Scene,
    Signal, Stage,
};
use crate::clip::{Name, Property};
use crate::math::Scalar;
use crate::play::{Clock, Host, Memory, Playback};

const PROPERTIES: usize = Property::ALL.len();

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct NodeRecord {
    /// Its clip.
    playback: Playback,
    parent: At<NodeRecord>,
    first_child: At<NodeRecord>,
    /// The sibling before it, or for the first, the last.
    previous: At<NodeRecord>,
    /// The scene, modal or fader that it is the root of.
    pub scene: At<Scene>,
    pub clock: Clock,
    name: Name,
    /// The CRC of the bank whose strings name its pictures.
    bank: u32,
    /// Whether a machine, sprite or gauge is at home with it.
    has_parts: u8,
    /// Whether its clip has actions for the stage, and so steps in tree order.
    directs: u8,
    /// Within a step: whether its turn has come, and whether it is to be removed once all have had theirs.
    has_had_turn: u8,
    is_marked_removed: u8,
    /// A bit for each property that has a channel. Any other has its value in the place of that.
    has_channel: u32,
    /// What the speeds have added to x, y and the angle since a playback that owns them last wrote them.
    drift: [u32; 3],
    /// What rounding has so far kept out of the sums of the speeds.
    lost: [u32; 3],

    fields: At<Field>,
    properties: [ChannelRef; PROPERTIES],
    look: Look,
    /// Its bounds as they were last reported, and whether it has changed since.
    reported: MaybeRect,
    has_changed: u8,
    /// Within a layout: whether its look holds its transform at full range.
    is_wide: u8,
    /// As the latest layout found it.
    picture: StoredPicture,
}

impl Record for NodeRecord {
    const PART: Part = Part::Nodes;
    const LOGICAL: Range<usize> = PAST_PLAYBACK_NUMBER..offset_of!(Self, fields);

    fn digest_channels(&self, digest: Digest) {
        for &property in Property::ALL {
            digest(&[self.channel(property).map_or(self.slot(property).held(), ChannelRef::index)]);
        }
    }
}

impl Handle for Node {
    type Record = NodeRecord;
}

/// A channel or a delay that a node has beside its properties.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Field {
    delay: Playback,
    /// The track's name and the component.
    key: [u32; 2],
    channel: ChannelRef,
}

impl Record for Field {
    const PART: Part = Part::Fields;
    const LOGICAL: Range<usize> = PAST_PLAYBACK_NUMBER..offset_of!(Self, channel);

    fn digest_channels(&self, digest: Digest) {
        digest(&[self.channel.index()]);
    }
}

/// What a stage knows of all its nodes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Forest {
    /// Roots are siblings, in drawing order.
    pub first_root: At<NodeRecord>,
    /// The reported bounds of the nodes that have been removed since.
    vacated: MaybeRect,
}

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// The hooks of nodes that play no clips, and so have no actions.
    fn bring_nodes(&mut self) {
        self.bring(Part::Nodes, || Hooks {
            deadlines: |stage, at, wait| stage.deadline_of_speeds(at.cast(), wait),
            update: None,
            signal: |stage, signal| {
                match signal {
                    Signal::BeginStep => stage.for_each_below(At::NONE, Self::drop_drift),
                    Signal::EndStep => stage.step_speeds(),
                    _ => {}
                }
                false
            },
        });
    }

    /// Those that come with a bank for actions can do as much already.
    fn bring_node_clips(&mut self) {
        if self.action_hooks().is_none() {
            *self.hooks_mut(Part::Nodes) = Some(Self::node_clip_hooks);
        }
    }

    fn action_hooks(&self) -> Option<ActionHooks<S, M, H>> {
        self.scene_hooks?().actions
    }

    pub(super) fn node_clip_hooks() -> Hooks<S, M, H> {
        Hooks {
            deadlines: |stage, at, wait| stage.deadline_of_speeds(at.cast(), wait),
            update: None,
            signal: |stage, signal| {
                if let Signal::EndStep = signal {
                    stage.step_speeds();
                }
                matches!(signal, Signal::BeginStep) && stage.step_clips_in_order(Self::perform_key)
            },
        }
    }

    pub(super) fn forest(&self) -> &Forest {
        bytemuck::must_cast_ref(&self.roots.nodes)
    }

    fn forest_mut(&mut self) -> &mut Forest {
        bytemuck::must_cast_mut(&mut self.roots.nodes)
    }

    /// What scenes, if there are any, make of a root.
    fn presence(&self, root: &NodeRecord) -> Presence<S> {
        let plain = Presence { is_drawn: true, takes_input: true, is_overlay: false, opacity: S::ONE };
        self.scene_hooks.map_or(plain, |hooks| (hooks().presence)(self, root.scene))
    }

    pub(super) fn has_node_in(&self, bank: u32) -> bool {
        self.records::<NodeRecord>().any(|node| node.bank == bank)
    }

    pub(super) fn digest_nodes(&self, digest: Digest) {
        digest(&[self.forest().first_root.0]);
        self.digest_table(digest, |node: &NodeRecord, digest| self.digest_list(node.fields, digest));
    }
}
