//! A node's properties: plain values, until something wants a channel to play on.

use super::NodeRecord;
use crate::clip::{Bank, Property};
use crate::math::Scalar;
use crate::play::{Activity, Channel, Error, Host, Memory};
use crate::stage::base::{At, ChannelRef, Node, Signal, Stage, StageError};

impl NodeRecord {
    pub(super) fn channel(&self, property: Property) -> Option<ChannelRef> {
        (self.has_channel >> property as u32 & 1 != 0).then(|| self.slot(property))
    }

    pub(super) fn slot(&self, property: Property) -> ChannelRef {
        self.properties.get(property as usize).copied().unwrap_or_default()
    }

    pub(super) fn set_value<S: Scalar>(&mut self, property: Property, value: S) {
        self.set_channel(property, ChannelRef::holding(value.to_word()));
        self.has_channel &= !(1 << property as u32);
    }

    pub(super) fn set_channel(&mut self, property: Property, channel: ChannelRef) {
        self.has_channel |= 1 << property as u32;
        self.properties.get_mut(property as usize).into_iter().for_each(|place| *place = channel);
    }

    /// The same index means another picture in another bank.
    pub(super) fn set_bank(&mut self, bank: u32) {
        self.has_changed |= u8::from(core::mem::replace(&mut self.bank, bank) != bank);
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
            self.signal(Signal::NodeClosed);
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
        self.update(self.find(node)?, |node| node.set_channel(property, channel.into()));
        Ok(channel)
    }

    /// Gives a node the picture of that name in a bank. It fails if the bank has not been added or lacks the name.
    pub fn set_image(&mut self, node: Node, bank: Bank<S>, name: &str) -> Result<(), StageError> {
        let at = self.find(node)?;
        self.anim.bytes_of(bank.crc()).ok_or(Error::UnknownBank)?;
        let index = bank.strings().position(|own| own == name).ok_or(StageError::UnknownImage)?;
        self.write(at, Property::Image, S::from_index(index as u16));
        self.update(at, |node| node.set_bank(bank.crc()));
        Ok(())
    }

    /// The bank whose strings name a node's pictures: that of its prefab, clip, sprite or image, or else its parent's.
    pub fn node_bank(&self, node: Node) -> Result<Option<Bank<'_, S>>, StageError> {
        Ok(self.anim.bytes_of(self.node(node)?.bank).map(Bank::from_checked))
    }

    /// Whether a node and all above it are visible.
    pub(crate) fn is_visible(&self, at: At<NodeRecord>) -> bool {
        self.lineage(at).all(|(_, node)| self.read(node, Property::Visible) != S::ZERO)
    }

    /// Whether a playback may change that by itself.
    pub(crate) fn may_show_or_hide(&self, at: At<NodeRecord>) -> bool {
        self.lineage(at)
            .any(|(_, node)| matches!(self.driver(node, Property::Visible), Activity::Moving | Activity::Delayed))
    }

    pub(crate) fn read(&self, node: &NodeRecord, property: Property) -> S {
        let Some(channel) = node.channel(property) else { return S::from_word(node.slot(property).held()) };
        self.drifted(node, property, self.value_of(channel).unwrap_or(property.default_value()))
    }

    pub(crate) fn write(&mut self, at: At<NodeRecord>, property: Property, value: S) {
        match self.get(at).and_then(|node| self.channel_of(node, property)) {
            Some(channel) => _ = self.anim.set_value(channel, value),
            None => self.update(at, |node| node.set_value(property, value)),
        }
        self.update(at, |node| node.set_sum(property, [0; 2]));
    }

    /// Has a node name its pictures by a bank, if they come from this channel.
    pub(crate) fn show_bank(&mut self, at: At<NodeRecord>, channel: Channel, bank: u32) {
        if self.get(at).is_some_and(|node| self.channel_of(node, Property::Image) == Some(channel)) {
            self.update(at, |node| node.set_bank(bank));
        }
    }

    pub(super) fn channel_of(&self, node: &NodeRecord, property: Property) -> Option<Channel> {
        self.resolve(node.channel(property)?)
    }
}
