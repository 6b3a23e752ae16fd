//! A channel as a record holds it.

use bytemuck::{Pod, Zeroable};

use super::Stage;
use crate::math::Scalar;
use crate::play::{Channel, Host, Memory};
use crate::store::Index;

/// A channel in as few bytes as its whole generation takes. Zeroes are none.
#[derive(Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct ChannelRef([Index; 2]);

impl ChannelRef {
    pub const NONE: Self = Self([0; 2]);

    /// A plain word in a channel's place.
    pub fn holding(word: u32) -> Self {
        Self([word as Index, word.unbounded_shr(Index::BITS) as Index])
    }

    /// The inverse of [`holding`](Self::holding).
    pub fn held(self) -> u32 {
        self.index() | Self([self.0[1], 0]).index().unbounded_shl(Index::BITS)
    }

    /// All of it that is the same in every layout.
    pub fn index(self) -> u32 {
        self.0[0] as _
    }
}

impl From<Channel> for ChannelRef {
    fn from(channel: Channel) -> Self {
        Self([channel.index as Index, channel.generation as Index])
    }
}

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// The channel, unless it has been removed.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(crate) fn resolve(&self, channel: ChannelRef) -> Option<Channel> {
        self.anim.channel_at(channel.index() as usize).filter(|&own| ChannelRef::from(own) == channel)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub(crate) fn value_of(&self, channel: ChannelRef) -> Option<S> {
        self.anim.value(self.resolve(channel)?).ok()
    }

    /// Removes a channel that a part made, and so cancels what plays on it.
    pub(crate) fn destroy_channel(&mut self, channel: ChannelRef) {
        if let Some(channel) = self.resolve(channel) {
            _ = self.anim.remove_channel(channel);
        }
    }
}
