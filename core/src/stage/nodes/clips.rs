//! Playing a clip on a node, with each track on the property of its name.

use bytemuck::Zeroable;

use super::{Field, NodeRecord};
use crate::clip::{Clip, Name, Property, Track};
use crate::math::Scalar;
use crate::play::{Activity, Channel, Draft, Error, Host, Memory, Misfit, Options, Playback, Room, clip_words};
use crate::stage::base::{At, ChannelRef, Node, Part, Stage, StageError, require};

/// Stands in a draft's list for a channel that the node had already.
const KNOWN: usize = u32::MAX as usize;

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

/// The fields that a node had when a call began, and the one that is likely to be wanted next.
///
/// A clip's new fields are listed in its own order, so that playing it again finds each at once.
struct Known {
    node: At<NodeRecord>,
    fields: At<Field>,
    likely: At<Field>,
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
    let (mut properties, mut is_shared) = (0u32, false);
    for_each_target(clip, &mut |target| {
        if let Target::Property(property) = target {
            is_shared |= properties >> property as u32 & 1 != 0;
            properties |= 1 << property as u32;
        }
    });
    let is_field = |track: &Track<S>| Property::of_track(track.name_bytes(), track.width(), 0).is_none();
    let mut later = clip.tracks();
    while let Some(track) = later.next() {
        is_shared |=
            is_field(&track) && later.clone().any(|other| other.name_bytes() == track.name_bytes() && is_field(&other));
    }
    require(!is_shared, Error::SharedChannel)
}

/// Each of these fails if its handle is stale.
impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// Plays a clip on a node, on its clock, in place of the one that it had.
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
        let at = self.find(node)?;
        self.reserve_channels(at, clip, 0)?;
        self.gather(at, clip, Start::AsItIs, &mut |_, nth, channel| {
            out.get_mut(nth).into_iter().for_each(|place| *place = channel);
        });
        self.adopt(at, clip, &mut |_, nth, _, _| out.get(nth).copied());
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
        Ok(self.channel_for(&mut self.known_of(self.find(node)?), target).ok_or(Error::UnknownTrack)?)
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
        let options = options.only_on(clock).ok_or(Misfit::NodeClock)?;
        require(!options.follows(old) || self.anim.activity(old) == Activity::Ended, Error::from(Misfit::NodeLeader))?;
        // Memory that cannot grow may do without a free playback, if it takes the place of another.
        self.reserve_channels(at, clip, M::GROWS.into())?;
        let draft = self.anim.draft_clip(clip, &options)?;
        self.gather(at, clip, start, &mut |stage, nth, channel| {
            stage.anim.set_draft_channel(&draft, nth, channel.index())
        });
        let playback = self.anim.play_draft(&draft).inspect_err(|_| self.take_back(at, clip, &draft))?;
        self.adopt(at, clip, &mut |stage, nth, _, _| stage.anim.channel_at(stage.anim.draft_channel(&draft, nth)?));
        _ = self.anim.cancel(old);
        let directs = self.directs(clip);
        self.update(at, |node| (node.playback, node.directs) = (playback, directs.into()));
        self.bring_node_clips();
        Ok(playback)
    }

    /// The value of a track that is no property.
    pub(super) fn field_value(&self, at: At<NodeRecord>, track: &[u8]) -> Option<S> {
        self.anim.value(self.channel_for(&mut self.known_of(at), Target::field(track, 0))?).ok()
    }

    /// Makes sure that a clip suits a node, and of the room for the channels that the node lacks.
    fn reserve_channels(&mut self, at: At<NodeRecord>, clip: &Clip<S>, playbacks: usize) -> Result<(), StageError> {
        check(clip)?;
        let mut need = Need { room: Room { playbacks, ..Room::default() }, ..Need::default() };
        self.count_lacking(at, clip, &mut need);
        self.reserve_all(need)
    }

    #[inline]
    pub(super) fn count_lacking(&mut self, at: At<NodeRecord>, clip: &Clip<S>, need: &mut Need) {
        self.for_each_channel(at, clip, &mut |_, _, target, known| {
            need.room.channels += usize::from(known.is_none());
            need.fields += usize::from(known.is_none() && matches!(target, Target::Field(_)));
        });
    }

    /// Gives a node the channels that it lacks for a clip. The room for them has been reserved.
    pub(super) fn make_lacking(&mut self, at: At<NodeRecord>, clip: &Clip<S>) {
        let mut firsts = clip.first_values();
        self.adopt(at, clip, &mut |stage, _, target, known| {
            let value = stage.start_value(at, target, firsts.next().unwrap_or(S::ZERO), Start::AsItIs);
            known.or_else(|| stage.anim.add_channel(value).ok())
        });
    }

    pub(super) fn offer_channels(&mut self, at: At<NodeRecord>, clip: &Clip<S>) {
        self.for_each_channel(at, clip, &mut |stage, nth, _, known| stage.anim.offer_channel(clip, nth, known));
    }

    #[inline]
    fn start_value(&self, at: At<NodeRecord>, target: Target, first: S, start: Start) -> S {
        match (target, self.get(at)) {
            (Target::Property(property), Some(node)) if start == Start::AsItIs => self.read(node, property),
            _ => first,
        }
    }

    /// Gives `put` each of a node's channels for a clip. Those that had to be made are not the node's yet.
    fn gather(
        &mut self,
        at: At<NodeRecord>,
        clip: &Clip<S>,
        start: Start,
        put: &mut dyn FnMut(&mut Self, usize, Channel),
    ) {
        let mut firsts = clip.first_values();
        self.for_each_channel(at, clip, &mut |stage, nth, target, known| {
            let value = stage.start_value(at, target, firsts.next().unwrap_or(S::ZERO), start);
            let channel = known.or_else(|| stage.anim.add_channel(value).ok());
            put(stage, nth, channel.unwrap_or_default());
        });
    }

    /// Undoes [`gather`](Self::gather), last first, so that the next channels have the handles that these had.
    fn take_back(&mut self, at: At<NodeRecord>, clip: &Clip<S>, draft: &Draft) {
        self.for_each_channel(at, clip, &mut |stage, nth, _, known| {
            if known.is_some() {
                stage.anim.set_draft_channel(draft, nth, KNOWN);
            }
        });
        for nth in (0..clip.width()).rev() {
            if let Some(made) = self.anim.draft_channel(draft, nth).and_then(|index| self.anim.channel_at(index)) {
                self.anim.take_back_channel(made);
            }
        }
    }

    /// Makes the channels that were made the node's. The room for their fields has been reserved.
    fn adopt(&mut self, at: At<NodeRecord>, clip: &Clip<S>, gathered: VisitChannel<Self, Option<Channel>>) {
        let (older, mut latest) = (self.known_of(at).fields, At::NONE);
        self.for_each_channel(at, clip, &mut |stage, nth, target, known| {
            match (target, gathered(stage, nth, target, known).filter(|_| known.is_none()).map(ChannelRef::from)) {
                (_, None) => {}
                (Target::Property(property), Some(channel)) => {
                    stage.update(at, |node| node.set_channel(property, channel))
                }
                (Target::Field(key), Some(channel)) => {
                    let field = stage.insert(Field { channel, key, ..Field::zeroed() }).unwrap_or(older);
                    stage.set_next(field, older);
                    match core::mem::replace(&mut latest, field).some() {
                        Some(previous) => stage.set_next(previous, field),
                        None => stage.update(at, |node| node.fields = field),
                    }
                }
            }
            if target == Target::Property(Property::Image) {
                stage.update(at, |node| node.set_bank(clip.bank().crc()));
            }
        });
    }

    /// Shows `visit` each of a clip's channels by its number, with what it drives and the channel that the node has for that.
    #[inline(never)]
    fn for_each_channel(&mut self, at: At<NodeRecord>, clip: &Clip<S>, visit: VisitChannel<Self>) {
        let (mut known, mut nth) = (self.known_of(at), 0);
        for_each_target(clip, &mut |target| {
            let channel = self.channel_for(&mut known, target);
            visit(self, nth, target, channel);
            nth += 1;
        });
    }

    fn known_of(&self, node: At<NodeRecord>) -> Known {
        Known { node, fields: self.get(node).map_or(At::NONE, |node| node.fields), likely: At::NONE }
    }

    fn channel_for(&self, known: &mut Known, target: Target) -> Option<Channel> {
        match target {
            Target::Property(property) => self.channel_of(self.get(known.node)?, property),
            Target::Field(key) => {
                let is_it = |field: &Field| field.key == key && self.resolve(field.channel).is_some();
                let first = if self.get(known.likely).is_some_and(is_it) { known.likely } else { known.fields };
                let found = self.search(first, is_it);
                known.likely = self.next(found);
                self.resolve(self.get(found)?.channel)
            }
        }
    }
}

type VisitChannel<'v, T, R = ()> = &'v mut dyn FnMut(&mut T, usize, Target, Option<Channel>) -> R;
