//! Playing a clip on a node, with each track on the property of its name.

use bytemuck::Zeroable;

use super::actions::directs;
use super::{Field, NodeRecord};
use crate::clip::{Clip, Name, Property};
use crate::math::Scalar;
use crate::play::{Activity, Channel, Error, Host, Memory, Misfit, Options, Playback, Room, clip_words};
use crate::stage::base::{At, ChannelRef, Node, Part, Stage, StageError, require};

/// The channels of a node's clip are gathered on the stack.
const MAX_WIDTH: usize = 32;

/// What one channel of a clip drives.
#[derive(Clone, Copy, PartialEq)]
enum Target {
    Property(Property),
    /// The track's name and the component.
    Field([u32; 2]),
}

impl Target {
    fn field(track: &[u8], component: usize) -> Self {
        let Name([first, second]) = Name::of(track);
        Self::Field([first, second.wrapping_add(component as u32)])
    }
}

/// Gives `visit` what each of a clip's channels drives.
#[inline(never)]
fn for_each_target<S: Scalar>(clip: &Clip<S>, visit: &mut dyn FnMut(Target)) {
    for track in clip.tracks() {
        for component in 0..track.width() {
            let property = Property::of_track(track.name_bytes(), track.width(), component);
            visit(property.map_or_else(|| Target::field(track.name_bytes(), component), Target::Property));
        }
    }
}

fn count_targets<S: Scalar>(clip: &Clip<S>, counts: &dyn Fn(Target) -> bool) -> usize {
    let mut count = 0;
    for_each_target(clip, &mut |target| count += usize::from(counts(target)));
    count
}

/// Where a property that has no channel yet starts.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Start {
    AsItIs,
    /// At the clip's first value, as suits a node that was just made.
    AsTheClip,
}

/// A node's channels for a clip. Those that had to be made are not the node's yet.
#[derive(Default)]
struct Gathered {
    channels: heapless::Vec<Channel, MAX_WIDTH>,
    /// A bit for each.
    made: u32,
}

impl Gathered {
    fn made(&self, nth: usize) -> Option<Channel> {
        self.channels.get(nth).copied().filter(|_| self.made.wrapping_shr(nth as u32) & 1 != 0)
    }
}

/// The room that some nodes and their clips will take.
#[derive(Clone, Copy, Default)]
pub(crate) struct Need {
    pub nodes: usize,
    pub fields: usize,
    pub room: Room,
}

impl Need {
    /// Counts a clip on a new node, unless it cannot be played on one.
    pub fn add_clip<S: Scalar>(&mut self, clip: &Clip<S>) -> Result<(), StageError> {
        check(clip)?;
        self.fields += fields(clip);
        self.room.channels += clip.width();
        self.room.playbacks += 1;
        self.room.pool += clip_words(clip.width());
        Ok(())
    }
}

pub(super) fn fields<S: Scalar>(clip: &Clip<S>) -> usize {
    count_targets(clip, &|target| matches!(target, Target::Field(_)))
}

pub(super) fn check<S: Scalar>(clip: &Clip<S>) -> Result<(), StageError> {
    require(clip.width() <= MAX_WIDTH, StageError::ClipTooWide)?;
    let (mut properties, mut is_shared) = (0u32, false);
    for_each_target(clip, &mut |target| match target {
        Target::Property(property) => {
            is_shared |= properties >> property as u32 & 1 != 0;
            properties |= 1 << property as u32;
        }
        Target::Field(_) => is_shared |= count_targets(clip, &|other| other == target) > 1,
    });
    require(!is_shared, Error::SharedChannel)
}

/// Each of these fails if its handle is stale.
impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// Plays a clip of up to 32 channels on a node, on its clock, in place of the one that it had.
    ///
    /// A track drives the [`Property`] of its name. A pair of numbers may be named `position`, `size`, or for both
    /// axes of another, as `scale` is. Any other track gets [channels of its own](Self::track_channel). It fails as
    /// [`play_clip`](crate::play::Animator::play_clip) does, or if the options name another clock, or the old clip
    /// as a leader.
    pub fn play_clip_on(&mut self, node: Node, clip: &Clip<S>, options: Options) -> Result<Playback, StageError> {
        self.start_clip(self.find(node)?, clip, &options, Start::AsItIs)
    }

    /// Writes the channels that [`play_clip_on`](Self::play_clip_on) would use to `out`, which has the clip's width.
    /// It fails if there is no room to make them.
    pub fn clip_channels(&mut self, node: Node, clip: &Clip<S>, out: &mut [Channel]) -> Result<(), StageError> {
        require(out.len() == clip.width(), Error::Width { expected: clip.width(), found: out.len() })?;
        let (at, mut gathered) = (self.find(node)?, Gathered::default());
        self.gather(at, clip, Start::AsItIs, &mut gathered)?;
        out.iter_mut().zip(&gathered.channels).for_each(|(place, channel)| *place = *channel);
        self.adopt(at, clip, &gathered);
        Ok(())
    }

    /// The playback of a node's clip, while that lasts.
    pub fn node_playback(&self, node: Node) -> Result<Option<Playback>, StageError> {
        Ok(self.live_clip(self.node(node)?))
    }

    /// The node whose clip this is, to tell where an action came from. It takes time in proportion to the nodes.
    pub fn playback_node(&self, playback: Playback) -> Option<Node> {
        let mut nodes = self.each(self.scan::<NodeRecord>()).filter(|_| playback != Playback::default());
        nodes.find(|(_, node)| node.playback == playback).map(|(at, _)| self.handle(at))
    }

    /// The channel of one component of a track that is no property. It fails if no clip of the node has had one.
    pub fn track_channel(&self, node: Node, track: &str, component: usize) -> Result<Channel, StageError> {
        let target = Target::field(track.as_bytes(), component);
        Ok(self.channel_for(self.find(node)?, target).ok_or(Error::UnknownTrack)?)
    }

    pub(crate) fn reserve_all(&mut self, need: Need) -> Result<(), StageError> {
        self.reserve(Part::Nodes, need.nodes)?;
        self.reserve(Part::Fields, need.fields)?;
        Ok(self.anim.reserve(need.room)?)
    }

    pub(super) fn live_clip(&self, node: &NodeRecord) -> Option<Playback> {
        Some(node.playback).filter(|&playback| self.anim.activity(playback) != Activity::Ended)
    }

    pub(crate) fn start_clip(
        &mut self,
        at: At<NodeRecord>,
        clip: &Clip<S>,
        options: &Options,
        start: Start,
    ) -> Result<Playback, StageError> {
        let &NodeRecord { clock, playback: old, .. } = self.get(at).ok_or(StageError::Stale(Part::Nodes))?;
        let (options, mut gathered) = (options.only_on(clock).ok_or(Misfit::NodeClock)?, Gathered::default());
        require(!options.follows(old) || self.anim.activity(old) == Activity::Ended, Error::from(Misfit::NodeLeader))?;
        self.gather(at, clip, start, &mut gathered)?;
        let playback = self.anim.play_clip(clip, &gathered.channels, options).inspect_err(|_| {
            (0..MAX_WIDTH)
                .rev()
                .filter_map(|nth| gathered.made(nth))
                .for_each(|made| self.anim.take_back_channel(made));
        })?;
        self.adopt(at, clip, &gathered);
        _ = self.anim.cancel(old);
        self.update(at, |node| (node.playback, node.directs) = (playback, directs(clip).into()));
        self.bring_node_clips();
        Ok(playback)
    }

    #[inline(never)]
    fn gather(
        &mut self,
        at: At<NodeRecord>,
        clip: &Clip<S>,
        start: Start,
        out: &mut Gathered,
    ) -> Result<(), StageError> {
        check(clip)?;
        let fields =
            count_targets(clip, &|target| matches!(target, Target::Field(_)) && self.channel_for(at, target).is_none());
        let channels = count_targets(clip, &|target| self.channel_for(at, target).is_none());
        self.reserve_all(Need { nodes: 0, fields, room: Room { channels, ..Room::default() } })?;
        let (mut firsts, mut result) = (clip.first_values(), Ok(()));
        for_each_target(clip, &mut |target| {
            let (first, known) = (firsts.next().unwrap_or(S::ZERO), self.channel_for(at, target));
            let value = match (target, self.get(at)) {
                (Target::Property(property), Some(node)) if start == Start::AsItIs => self.read(node, property),
                _ => first,
            };
            out.made |= u32::from(known.is_none()).wrapping_shl(out.channels.len() as u32);
            result = result
                .and_then(|()| known.map_or_else(|| self.anim.add_channel(value), Ok))
                .map(|channel| _ = out.channels.push(channel));
        });
        Ok(result?)
    }

    /// Makes the channels that were made the node's. The room for their fields has been reserved.
    #[inline(never)]
    fn adopt(&mut self, at: At<NodeRecord>, clip: &Clip<S>, gathered: &Gathered) {
        let mut nth = 0;
        for_each_target(clip, &mut |target| {
            match (target, gathered.made(nth).map(ChannelRef::from)) {
                (_, None) => {}
                (Target::Property(property), Some(channel)) => {
                    self.update(at, |node| node.set_channel(property, channel))
                }
                (Target::Field(key), Some(channel)) => {
                    _ = self.put((at, |node| &mut node.fields), At::NONE, Field { channel, key, ..Field::zeroed() })
                }
            }
            if target == Target::Property(Property::Image) {
                self.update(at, |node| node.set_bank(clip.bank().crc()));
            }
            nth += 1;
        });
    }

    fn channel_for(&self, at: At<NodeRecord>, target: Target) -> Option<Channel> {
        let node = self.get(at)?;
        match target {
            Target::Property(property) => self.channel_of(node, property),
            Target::Field(key) => {
                let mut fields = self.list(node.fields).filter(|(_, field)| field.key == key);
                fields.find_map(|(_, field)| self.resolve(field.channel))
            }
        }
    }
}
