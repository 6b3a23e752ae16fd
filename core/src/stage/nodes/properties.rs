//! A node's properties: plain values, until something wants a channel to play on.

use super::{HAS_HAD_TURN, NodeRecord};
use crate::clip::{Bank, Property};
use crate::math::Scalar;
use crate::play::{Activity, Channel, Error, Host, Link, Memory};
use crate::stage::advance::{Deadline, Wait};
use crate::stage::tables::At;
use crate::stage::{Node, Stage, StageError};

/// What each speed moves. These are also the first properties, and so index a node's drift.
const SPEEDS: [(Property, Property); 3] =
    [(Property::SpeedX, Property::X), (Property::SpeedY, Property::Y), (Property::SpeedRotation, Property::Rotation)];

impl NodeRecord {
    pub(super) fn link(&self, property: Property) -> Option<Link> {
        (self.linked >> property as u32 & 1 != 0).then(|| self.slot(property))
    }

    pub(super) fn slot(&self, property: Property) -> Link {
        self.properties.get(property as usize).copied().unwrap_or_default()
    }

    pub(super) fn set_value<S: Scalar>(&mut self, property: Property, value: S) {
        self.set_link(property, Link::holding(value.to_word()));
        self.linked &= !(1 << property as u32);
    }

    pub(super) fn set_link(&mut self, property: Property, link: Link) {
        self.linked |= 1 << property as u32;
        self.properties.get_mut(property as usize).into_iter().for_each(|place| *place = link);
    }

    /// The same index means another picture in another bank.
    pub fn set_bank(&mut self, bank: u32) {
        self.has_changed |= u32::from(core::mem::replace(&mut self.bank, bank) != bank);
    }

    fn set_drift(&mut self, property: Property, word: u32) {
        self.drift.get_mut(property as usize).into_iter().for_each(|place| *place = word);
        self.set_lost(property, 0);
    }

    fn set_lost(&mut self, property: Property, word: u32) {
        self.lost.get_mut(property as usize).into_iter().for_each(|place| *place = word);
    }

    /// A link is never 0, so this is true for most nodes at the cost of six loads.
    fn has_no_speed(&self) -> bool {
        SPEEDS.iter().all(|&(speed, _)| self.slot(speed) == Link::NONE) && self.drift == [0; 3]
    }
}

/// Each of these fails if its handle is stale.
impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// A property's value now.
    pub fn property(&self, node: Node, property: Property) -> Result<S, StageError> {
        Ok(self.read(self.node(node)?, property))
    }

    /// Writes a property. The host wins: a playback that animates it is cancelled. It fails if the value is out of
    /// range.
    pub fn set_property(&mut self, node: Node, property: Property, value: S) -> Result<(), StageError> {
        self.write(self.find(node)?, property, value.admit()?);
        if matches!(property, Property::Visible | Property::Enabled) {
            self.interrupt_closed_gauges(|_, _| true);
        }
        Ok(())
    }

    /// The channel of a property, to play on. It is made when it is first asked for, if there is room, and is
    /// removed with the node.
    pub fn channel(&mut self, node: Node, property: Property) -> Result<Channel, StageError> {
        let record = self.node(node)?;
        if let Some(channel) = self.channel_of(record, property) {
            return Ok(channel);
        }
        let channel = self.anim.add_channel(self.read(record, property))?;
        self.update(self.find(node)?, |node| node.set_link(property, channel.into()));
        Ok(channel)
    }

    /// Gives a node the picture of that name in a bank. It fails if the bank has not been added or lacks the name.
    pub fn set_image(&mut self, node: Node, bank: Bank<S>, name: &str) -> Result<(), StageError> {
        let at = self.find(node)?;
        self.anim.bank_of(bank.crc()).ok_or(Error::UnknownBank)?;
        let index = bank.strings().position(|own| own == name).ok_or(StageError::UnknownImage)?;
        self.write(at, Property::Image, S::from_index(index as u16));
        self.update(at, |node| node.set_bank(bank.crc()));
        Ok(())
    }

    /// The bank whose strings name a node's pictures: that of its prefab, clip, sprite or image, or else its parent's.
    pub fn node_bank(&self, node: Node) -> Result<Option<Bank<'_, S>>, StageError> {
        Ok(self.anim.bank_of(self.node(node)?.bank))
    }
}

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    pub(in crate::stage) fn read(&self, node: &NodeRecord, property: Property) -> S {
        let Some(link) = node.link(property) else { return S::from_word(node.slot(property).held()) };
        let value = self.anim.linked_value(link).unwrap_or(property.default_value());
        node.drift.get(property as usize).map_or(value, |&drift| value.plus(S::from_word(drift)))
    }

    pub(in crate::stage) fn write(&mut self, at: At<NodeRecord>, property: Property, value: S) {
        match self.get(at).and_then(|node| self.channel_of(node, property)) {
            Some(channel) => _ = self.anim.set_value(channel, value),
            None => _ = self.update(at, |node| node.set_value(property, value)),
        }
        self.update(at, |node| node.set_drift(property, 0));
    }

    pub(in crate::stage) fn channel_of(&self, node: &NodeRecord, property: Property) -> Option<Channel> {
        self.anim.linked(node.link(property)?)
    }

    /// Keeps a tree from moving by its speeds.
    pub(in crate::stage) fn halt(&mut self, top: At<NodeRecord>) {
        let mut descent = self.descend(top);
        while let Some(at) = descent.next(self) {
            SPEEDS.iter().for_each(|&(speed, _)| self.write(at, speed, S::ZERO));
        }
    }

    /// Begins a node's turn. A playback that is running writes its channel afresh, so a speed does not add up on it.
    pub(super) fn drop_drift(&mut self, at: At<NodeRecord>) {
        for (_, moved) in SPEEDS {
            let is_rewritten = |node: &NodeRecord| {
                self.anim.is_on_step(node.clock)
                    && matches!(self.driver(node, moved), Activity::Moving | Activity::Resting)
            };
            if self.get(at).is_some_and(is_rewritten) {
                self.update(at, |node| node.set_drift(moved, 0));
            }
        }
    }

    /// Ends a step: adds the speeds of the nodes whose clocks have taken it.
    pub(in crate::stage) fn step_speeds(&mut self) {
        let mut cursor = self.scan::<NodeRecord>();
        while let Some(at) = cursor.next(self) {
            self.update(at, |node| node.flags &= !HAS_HAD_TURN);
            if self.get(at).is_some_and(|node| !node.has_no_speed() && self.anim.is_on_step(node.clock)) {
                SPEEDS.iter().for_each(|&(speed, moved)| _ = self.add_speed(at, speed, moved));
            }
        }
    }

    pub(in crate::stage) fn deadlines_of_nodes(&self, wait: Wait) {
        for (_, node) in self.each(self.scan::<NodeRecord>()).filter(|(_, node)| !node.has_no_speed()) {
            let may_move = |&(speed, moved): &(Property, Property)| {
                let has_drift = node.drift.get(moved as usize) != Some(&0);
                self.read(node, speed) != S::ZERO
                    || matches!(self.driver(node, speed), Activity::Moving | Activity::Delayed)
                    || (has_drift && self.driver(node, moved) != Activity::Held)
            };
            if SPEEDS.iter().any(may_move) {
                wait(Deadline::Step(node.clock));
            }
        }
    }

    /// A write would cancel a playback that owns the property, so then the speed goes to its drift.
    fn add_speed(&mut self, at: At<NodeRecord>, speed: Property, moved: Property) -> Option<()> {
        let node = self.get(at)?;
        let (speed, drift) = (self.read(node, speed), S::from_word(*node.drift.get(moved as usize)?));
        let lost = S::from_word(*node.lost.get(moved as usize)?);
        let is_driven = self.driver(node, moved) != Activity::Ended;
        (speed != S::ZERO || (!is_driven && drift != S::ZERO)).then_some(())?;
        let sum = [if is_driven { drift } else { self.read(node, moved) }, lost];
        let [value, lost] = S::accumulate(if moved == Property::Rotation { S::unwind(sum) } else { sum }, speed);
        if is_driven {
            self.update(at, |node| node.set_drift(moved, value.to_word()));
        } else {
            self.write(at, moved, value);
        }
        self.update(at, |node| node.set_lost(moved, lost.to_word()))
    }

    /// What the playback that owns a property is doing.
    fn driver(&self, node: &NodeRecord, property: Property) -> Activity {
        let owner = self.channel_of(node, property).and_then(|channel| self.anim.owner(channel).ok()?);
        owner.map_or(Activity::Ended, |owner| self.anim.activity(owner))
    }
}
