//! The names by which a caller knows channels, playbacks and clocks.

use bytemuck::{Pod, Zeroable};

/// What tells one animator's handles from another's. It is mixed into the top byte of a field that leaves that free.
#[derive(Clone, Copy)]
pub(crate) struct HandleTag(pub(crate) u8);

impl HandleTag {
    /// Adds the tag to a word, or takes it out again.
    #[inline(always)]
    pub const fn toggle(self, word: u32) -> u32 {
        word ^ (self.0 as u32) << 24
    }
}

/// One animated value. It has at most one playback as its owner, and outlives it.
///
/// In C it is two `uint32_t`s. The default, all zeroes, is no channel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Channel {
    pub(crate) index: u32,
    pub(crate) generation: u32,
}

impl Channel {
    /// No channel's generation.
    const SLOT: u32 = u32::MAX;

    /// Stands in a recipe for the channel at this index of [`Options::slots`](crate::play::Options::slots), so that one
    /// recipe serves many targets.
    pub const fn slot(index: u16) -> Self {
        Self { index: index as u32, generation: Self::SLOT }
    }

    /// Where the value lies in [`Animator::values`](crate::play::Animator::values).
    pub const fn index(self) -> usize {
        self.index as usize
    }

    /// The channel that this is or stands for.
    pub(crate) fn bound(self, slots: &[Self]) -> Option<Self> {
        if self.generation == Self::SLOT { slots.get(self.index()).copied() } else { Some(self) }
    }
}

/// A running clip or recipe. It goes stale when that ends, unless it was played to be [kept](crate::play::Options::keep).
///
/// In C it is two `uint32_t`s. The default, all zeroes, is no playback.
#[derive(Clone, Copy, Debug, Default, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Playback {
    /// Only where to look: which slot a playback gets depends on the order in which others were freed.
    pub(crate) index: u32,
    pub(crate) order: u32,
}

impl Playback {
    /// Counts an animator's playbacks as they are played, from 1.
    pub const fn id(self) -> u32 {
        self.order
    }

    #[inline(always)]
    pub(crate) const fn tagged(self, tag: HandleTag) -> Self {
        Self { index: tag.toggle(self.index), ..self }
    }
}

impl PartialEq for Playback {
    fn eq(&self, other: &Self) -> bool {
        self.order == other.order && (self.index ^ other.index) >> 24 == 0
    }
}

impl core::hash::Hash for Playback {
    fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
        self.order.hash(state);
    }
}

/// A group of playbacks with a speed, a pause switch and perhaps a cap on one step.
///
/// In C it is two `uint16_t`s. The default, all zeroes, is [`MAIN`](Self::MAIN).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Clock {
    pub(crate) index: u16,
    pub(crate) generation: u16,
}

impl Clock {
    /// The simulation clock, which every animator has.
    pub const MAIN: Self = Self { index: 0, generation: 0 };

    /// The main clock has no tag, as it is every animator's.
    #[inline(always)]
    pub(crate) const fn new(index: u8, generation: u16, tag: HandleTag) -> Self {
        Self { index: u16::from_le_bytes([index, if index == 0 { 0 } else { tag.0 }]), generation }
    }
}
