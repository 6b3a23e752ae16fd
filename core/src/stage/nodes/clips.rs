//! Playing a clip on a node, with each track on the property of its name.

use bytemuck::Zeroable;

use super::actions::Call;
use super::{Field, NodeRecord};
use crate::clip::{Clip, Name, Property, Track};
use crate::math::{Scalar, Ticks};
use crate::play::{Activity, Channel, Error, Host, Memory, Misfit, Options, Playback, Room, clip_words};
use crate::stage::base::{At, Node, Part, Stage, StageError, require};

/// The channels of a node's clip are gathered on the stack.
const MAX_WIDTH: usize = 32;

type Play<'a, T> = &'a mut dyn FnMut(&mut T, &[Channel]) -> Result<Playback, Error>;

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

fn targets<S: Scalar>(clip: &Clip<S>) -> impl Iterator<Item = Target> + Clone {
    clip.tracks().flat_map(|track| (0..track.width()).map(move |component| target(&track, component)))
}

fn target<S: Scalar>(track: &Track<S>, component: usize) -> Target {
    match Property::of_track(track.name_bytes(), track.width(), component) {
        Some(property) => Target::Property(property),
        None => Target::field(track.name_bytes(), component),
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
    targets(clip).filter(|target| matches!(target, Target::Field(_))).count()
}

pub(super) fn check<S: Scalar>(clip: &Clip<S>) -> Result<(), StageError> {
    require(clip.width() <= MAX_WIDTH, StageError::ClipTooWide)?;
    let mut seen = heapless::Vec::<_, MAX_WIDTH>::new();
    require(targets(clip).all(|target| !seen.contains(&target) && seen.push(target).is_ok()), Error::SharedChannel)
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
        self.start_clip(self.find(node)?, clip, options)
    }

    /// Writes the channels that [`play_clip_on`](Self::play_clip_on) would use to `out`, which has the clip's width.
    /// It fails if there is no room to make them.
    pub fn clip_channels(&mut self, node: Node, clip: &Clip<S>, out: &mut [Channel]) -> Result<(), StageError> {
        require(out.len() == clip.width(), Error::Width { expected: clip.width(), found: out.len() })?;
        self.with_channels(self.find(node)?, clip, &mut |_, channels| {
            out.iter_mut().zip(channels).for_each(|(place, channel)| *place = *channel);
            Ok(Playback::default())
        })
        .map(drop)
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
        Ok(self.channel_for(self.node(node)?, target).ok_or(Error::UnknownTrack)?)
    }
}

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    pub(crate) fn reserve_all(&mut self, need: Need) -> Result<(), StageError> {
        self.reserve(Part::Nodes, need.nodes)?;
        self.reserve(Part::Fields, need.fields)?;
        Ok(self.anim.reserve(need.room)?)
    }

    /// Plays a clip on a node that was just made, whose properties start at the clip's first values.
    pub(crate) fn start_first_clip(&mut self, at: At<NodeRecord>, clip: &Clip<S>) -> Result<Playback, StageError> {
        for (target, value) in targets(clip).zip(clip.values(Ticks::ZERO)) {
            if let Target::Property(property) = target {
                self.write(at, property, value);
            }
        }
        self.start_clip(at, clip, Options::new())
    }

    pub(super) fn live_clip(&self, node: &NodeRecord) -> Option<Playback> {
        Some(node.playback).filter(|&playback| self.anim.activity(playback) != Activity::Ended)
    }

    fn start_clip(&mut self, at: At<NodeRecord>, clip: &Clip<S>, options: Options) -> Result<Playback, StageError> {
        let &NodeRecord { clock, playback: old, .. } = self.get(at).ok_or(StageError::Stale(Part::Nodes))?;
        let options = options.only_on(clock).ok_or(Misfit::NodeClock)?;
        require(!options.follows(old) || self.anim.activity(old) == Activity::Ended, Error::from(Misfit::NodeLeader))?;
        let playback =
            self.with_channels(at, clip, &mut |stage, channels| stage.anim.play_clip(clip, channels, options))?;
        _ = self.anim.cancel(old);
        let mut keys = clip.tracks().filter_map(|track| track.physics()).flat_map(|track| track.keys());
        let directs = keys.any(|key| key.action.is_some_and(|action| Call::of_key(&action).is_some()));
        self.update(at, |node| (node.playback, node.directs) = (playback, directs.into()));
        self.bring_node_clips();
        Ok(playback)
    }

    /// Lends `play` a node's channels for a clip. Those that had to be made become the node's only if it succeeds.
    fn with_channels(&mut self, at: At<NodeRecord>, clip: &Clip<S>, play: Play<Self>) -> Result<Playback, StageError> {
        check(clip)?;
        let node = self.get(at).ok_or(StageError::Stale(Part::Nodes))?;
        let missing = targets(clip).filter(|&target| self.channel_for(node, target).is_none());
        let fields = missing.clone().filter(|target| matches!(target, Target::Field(_))).count();
        self.reserve_all(Need { nodes: 0, fields, room: Room { channels: missing.count(), ..Room::default() } })?;

        let (mut channels, mut made) = (heapless::Vec::<_, MAX_WIDTH>::new(), 0u32);
        for (target, first) in targets(clip).zip(clip.values(Ticks::ZERO)) {
            let node = self.get(at).ok_or(StageError::Stale(Part::Nodes))?;
            let channel = self.channel_for(node, target);
            let value = if let Target::Property(property) = target { self.read(node, property) } else { first };
            made = made << 1 | u32::from(channel.is_none());
            _ = channels.push(channel.map_or_else(|| self.anim.add_channel(value), Ok)?);
        }
        let is_made = |nth: usize| made.wrapping_shr((channels.len() - 1 - nth) as u32) & 1 != 0;
        let playback = play(self, &channels).inspect_err(|_| {
            for (_, &channel) in channels.iter().enumerate().rev().filter(|(nth, _)| is_made(*nth)) {
                self.anim.take_back_channel(channel);
            }
        })?;
        for (nth, (target, &channel)) in targets(clip).zip(&channels).enumerate() {
            match target {
                _ if !is_made(nth) => {}
                Target::Property(property) => self.update(at, |node| node.set_channel(property, channel.into())),
                Target::Field(key) => {
                    let field = Field { channel: channel.into(), key, ..Field::zeroed() };
                    self.put((at, |node| &mut node.fields), At::NONE, field)?;
                }
            }
            if target == Target::Property(Property::Image) {
                self.update(at, |node| node.set_bank(clip.bank().crc()));
            }
        }
        Ok(playback)
    }

    fn channel_for(&self, node: &NodeRecord, target: Target) -> Option<Channel> {
        match target {
            Target::Property(property) => self.channel_of(node, property),
            Target::Field(key) => {
                let mut fields = self.list(node.fields).filter(|(_, field)| field.key == key);
                fields.find_map(|(_, field)| self.resolve(field.channel))
            }
        }
    }
}
