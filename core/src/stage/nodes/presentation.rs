//! Layouts for one screen alone: ahead of the simulation, and with offsets that are no part of it.

use super::NodeRecord;
use super::layout::Work;
use crate::clip::Property;
use crate::math::{Scalar, Ticks};
use crate::play::{Host, Memory};
use crate::stage::base::{At, Node, Stage, StageError, require};

/// How one node is to look in one [layout](Stage::layout_with), on top of its own `Offset` properties.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
#[repr(C)]
pub struct Offset<S> {
    node: Node,
    position: [S; 2],
    rotation: S,
    scale: [S; 2],
    alpha: S,
}

/// A property, a number, and how the two combine.
type Part<S> = (Property, S, fn(S, S) -> S);

impl<S: Scalar> Offset<S> {
    /// One that changes nothing.
    pub const fn new(node: Node) -> Self {
        Self { node, position: [S::ZERO; 2], rotation: S::ZERO, scale: [S::ONE; 2], alpha: S::ONE }
    }

    /// Adds to [`Property::OffsetX`] and [`Property::OffsetY`].
    pub const fn position(self, position: [S; 2]) -> Self {
        Self { position, ..self }
    }

    /// Adds to [`Property::OffsetRotation`].
    pub const fn rotation(self, rotation: S) -> Self {
        Self { rotation, ..self }
    }

    /// Multiplies [`Property::OffsetScaleX`] and [`Property::OffsetScaleY`].
    pub const fn scale(self, scale: [S; 2]) -> Self {
        Self { scale, ..self }
    }

    /// Multiplies [`Property::OffsetAlpha`].
    pub const fn alpha(self, alpha: S) -> Self {
        Self { alpha, ..self }
    }

    fn parts(&self) -> [Part<S>; 6] {
        use Property::*;
        [
            (OffsetX, self.position[0], S::plus),
            (OffsetY, self.position[1], S::plus),
            (OffsetRotation, self.rotation, S::plus),
            (OffsetScaleX, self.scale[0], S::times),
            (OffsetScaleY, self.scale[1], S::times),
            (OffsetAlpha, self.alpha, S::times),
        ]
    }
}

/// How to [lay out](Stage::layout_with) a stage.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct LayoutOptions<'a, S> {
    ahead: Option<Ticks>,
    offsets: &'a [Offset<S>],
}

impl<'a, S: Scalar> LayoutOptions<'a, S> {
    /// As [`Stage::layout`] does.
    pub const fn new() -> Self {
        Self { ahead: None, offsets: &[] }
    }

    /// Takes each property [that far ahead](crate::play::Animator::value_ahead), and has speeds move their nodes as far.
    pub const fn ahead(self, time: Ticks) -> Self {
        Self { ahead: Some(time), ..self }
    }

    /// Has these nodes look different. One that has been removed is ignored, and of two for a node the last counts.
    pub const fn offsets(self, offsets: &'a [Offset<S>]) -> Self {
        Self { offsets, ..self }
    }
}

impl NodeRecord {
    /// One more than the index of its offset, or 0. No step is under way, so it borrows the marks of one.
    fn offset_number(&self) -> u16 {
        u16::from_le_bytes([self.has_had_turn, self.is_marked_removed])
    }

    fn set_offset_number(&mut self, number: u16) {
        [self.has_had_turn, self.is_marked_removed] = number.to_le_bytes();
    }
}

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// [`layout`](Self::layout) for one screen alone. Like that, it raises no event and leaves the checksum as it is.
    ///
    /// Views, changes and [`node_at`](Self::node_at) then follow what it shows, so a simulation that peers share must use
    /// [`logical_transform`](Self::logical_transform).
    ///
    /// # Errors
    /// If it is over a second ahead, there are over 65,535 offsets, or a number in one is out of range.
    pub fn layout_with(&mut self, options: LayoutOptions<S>) -> Result<(), StageError> {
        let LayoutOptions { ahead, offsets } = options;
        ahead.map(|time| self.anim.check_ahead(time)).transpose()?;
        require(offsets.len() <= usize::from(u16::MAX), StageError::TooManyOffsets)?;
        offsets.iter().flat_map(Offset::parts).try_for_each(|(_, value, _)| value.admit().map(drop))?;
        self.number_nodes(offsets, |index| index as u16 + 1);
        self.lay_out_all(|stage, at, work| stage.work_as_shown(at, &options, work));
        self.number_nodes(offsets, |_| 0);
        Ok(())
    }

    fn number_nodes(&mut self, offsets: &[Offset<S>], number: fn(usize) -> u16) {
        for (index, offset) in offsets.iter().enumerate() {
            self.update(self.find(offset.node).unwrap_or(At::NONE), |node| node.set_offset_number(number(index)));
        }
    }

    /// Does a piece of a layout while a node has, as plain values, the properties that it is to be shown with.
    fn work_as_shown(&mut self, at: At<NodeRecord>, options: &LayoutOptions<S>, work: Work<Self>) -> bool {
        let Some(node) = self.get(at) else { return false };
        let (own, mut shown) = ((node.properties, node.has_channel), *node);
        if let Some(time) = options.ahead {
            for &property in Property::ALL {
                if let Some(channel) = self.channel_of(node, property) {
                    shown
                        .set_value(property, self.drifted(node, property, self.anim.read_ahead(channel.index(), time)));
                }
            }
            self.add_speeds_ahead(node, time, &mut shown);
        }
        let offset = options.offsets.get(usize::from(node.offset_number()).wrapping_sub(1));
        for (property, value, combine) in offset.into_iter().flat_map(Offset::parts) {
            shown.set_value(property, combine(self.read(&shown, property), value.flushed()));
        }
        self.update(at, |node| (node.properties, node.has_channel) = (shown.properties, shown.has_channel));
        let is_wide = work(self, at);
        self.update(at, |node| (node.properties, node.has_channel) = own);
        is_wide
    }
}
