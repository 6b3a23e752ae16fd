//! What every part shares: the clock that it plays and freezes on, and the node that it goes with.

use core::mem::offset_of;
use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::gauge::GaugeRecord;
use super::nodes::{HAS_PARTS, NodeRecord};
use super::sprite::SpriteRecord;
use super::states::MachineRecord;
use super::tables::{At, PAST_PLAYBACK_NUMBER, Record};
use super::{Node, Part, Scene, Stage, StageError};
use crate::math::{Scalar, Ticks};
use crate::play::{Activity, Clock, Host, Link, Memory, Options, Playback, Step};

/// Where a node, machine, sprite or gauge belongs. A [`Clock`], a [`Node`] or a [`Scene`] converts to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Home {
    /// On its own, playing on this clock.
    Clock(Clock),
    /// With this node: it plays on the node's clock, and is removed with it.
    Node(Node),
    /// With this scene's root.
    Scene(Scene),
}

impl From<Clock> for Home {
    fn from(clock: Clock) -> Self {
        Self::Clock(clock)
    }
}

impl From<Node> for Home {
    fn from(node: Node) -> Self {
        Self::Node(node)
    }
}

impl From<Scene> for Home {
    fn from(scene: Scene) -> Self {
        Self::Scene(scene)
    }
}

/// A home, as a record holds it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Seat {
    pub node: At<NodeRecord>,
    pub clock: Clock,
}

/// A channel or a delay that a node has beside its properties, or a channel whose rest value a machine knows.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Field {
    /// The delay, or the fade back to the rest value.
    pub playback: Playback,
    /// For a node, the track's name and the component. For a machine, the rest value and whether it is discrete.
    pub key: [u32; 2],
    pub channel: Link,
}

impl Record for Field {
    const PART: Part = Part::Fields;
    const LOGICAL: Range<usize> = PAST_PLAYBACK_NUMBER..offset_of!(Self, channel);

    fn digest_links(&self, digest: &mut dyn FnMut(&[u32])) {
        digest(&[self.channel.index()]);
    }
}

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// The clock that a node or scene plays on.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn clock(&self, home: impl Into<Home>) -> Result<Clock, StageError> {
        self.seat(home.into()).map(|seat| seat.clock)
    }

    /// Plays a recipe on a node's or scene's clock, so that it freezes with that, unless the options name another.
    ///
    /// # Errors
    /// If the handle is stale, or as [`play_with`](crate::play::Animator::play_with).
    #[inline]
    pub fn play_on(
        &mut self,
        home: impl Into<Home>,
        recipe: Step<S>,
        options: Options,
    ) -> Result<Playback, StageError> {
        let clock = self.clock(home)?;
        Ok(self.anim.play_with(recipe, options.or_clock(clock))?)
    }

    /// Raises [`Cue`](crate::play::EventKind::Cue) after `time` of a node's or scene's clock, unless that has been
    /// removed by then.
    ///
    /// # Errors
    /// If the handle is stale, or there is no room for a playback of one step and a field.
    pub fn delay(&mut self, home: impl Into<Home>, time: Ticks, tag: u32) -> Result<Playback, StageError> {
        let Seat { node, clock } = self.seat(home.into())?;
        let fields = self.get(node).map(|node| node.fields);
        let is_spent =
            |field: &Field| field.channel == Link::NONE && self.anim.activity(field.playback) == Activity::Ended;
        let spent = fields.and_then(|fields| self.list(fields).find(|(_, field)| is_spent(field))).map(|(at, _)| at);
        self.reserve(Part::Fields, (fields.is_some() && spent.is_none()).into())?;
        let delay = self.anim.play_with(Step::cue(tag).delay(time), Options::new().clock(clock))?;
        if let Some(spent) = spent {
            self.update(spent, |field| field.playback = delay);
        } else if let Some(fields) = fields {
            let fields = self.push_front(fields, Field { playback: delay, ..Field::zeroed() })?;
            self.update(node, |node| node.fields = fields);
        }
        Ok(delay)
    }

    pub(super) fn seat(&self, home: Home) -> Result<Seat, StageError> {
        let node = match home {
            Home::Clock(clock) => return Ok(self.anim.now(clock).map(|_| Seat { node: At::NONE, clock })?),
            Home::Node(node) => self.find(node)?,
            Home::Scene(scene) => self.fetch(scene)?.1.root,
        };
        Ok(Seat { node, clock: self.get(node).ok_or(StageError::Stale(Part::Nodes))?.clock })
    }

    /// Stores a machine, sprite or gauge, and notes that its node has one.
    pub(super) fn settle_in<R: Record>(&mut self, seat: Seat, record: R) -> Result<At<R>, StageError> {
        self.insert(record).inspect(|_| _ = self.update(seat.node, |node| node.flags |= HAS_PARTS))
    }

    /// Removes the machines, sprites and gauges whose node has gone, and those on a clock that is going.
    pub(super) fn evict(&mut self, clock: Option<Clock>) {
        let is_homeless = |stage: &Self, seat: Seat| {
            Some(seat.clock) == clock || (seat.node.is_some() && stage.get(seat.node).is_none())
        };
        self.for_each_where(|stage, machine: &MachineRecord| is_homeless(stage, machine.seat), Self::destroy_machine);
        self.for_each_where(|stage, sprite: &SpriteRecord| is_homeless(stage, sprite.seat), Self::destroy_sprite);
        self.for_each_where(|stage, gauge: &GaugeRecord| is_homeless(stage, gauge.seat), Self::destroy_gauge);
    }

    /// Leaves the machines and sprites on a clock with nothing more to start.
    pub(super) fn quieten(&mut self, clock: Clock) {
        self.for_each_where(|_, machine: &MachineRecord| machine.seat.clock == clock, Self::clear_runs);
        self.for_each_where(|_, sprite: &SpriteRecord| sprite.seat.clock == clock, Self::clear_entries);
    }

    /// Removes a channel that a part made, and so cancels what plays on it.
    pub(super) fn remove_linked(&mut self, link: Link) {
        if let Some(channel) = self.anim.linked(link) {
            _ = self.anim.remove_channel(channel);
        }
    }

    fn for_each_where<R: Record>(&mut self, is_it: impl Fn(&Self, &R) -> bool, act: fn(&mut Self, At<R>)) {
        self.visit(self.scan(), |stage, at, record| {
            if is_it(stage, &record) {
                act(stage, at);
            }
        });
    }
}
