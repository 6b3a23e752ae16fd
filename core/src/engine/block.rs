//! The block that a recipe or clip has in the pool: its driver's payload, its channels, and an edge for each leader.

use bytemuck::{Pod, Zeroable};

use super::Engine;
use super::record::{Pooled, Record, Slot};
use crate::store::{Access, Index, record, record_mut, records, records_mut, words_for};

/// Says that a playback waits for a leader. The edges that lead from one leader are a list.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Edge {
    /// It is [`NONE`](crate::store::NONE) once that has ended.
    pub leader: Index,
    pub follower: Index,
    /// Where in the pool the leader's next edge is, or 0.
    pub next: Index,
    #[cfg(any(target_os = "none", tweenlet_compact))]
    padding: u16,
}

pub const EDGE_WORDS: usize = words_for::<Edge>(1);

/// In a clip's list, for a track that a new bank has brought. It is no channel's index in either layout, even cut to 16 bits.
pub const NO_CHANNEL: u32 = 0x0100_ffff;

pub struct Block<'a> {
    pub payload: &'a [u32],
    pub channels: &'a [u32],
    pub edges: &'a [[u32; EDGE_WORDS]],
}

pub struct BlockMut<'a> {
    pub payload: &'a mut [u32],
    pub channels: &'a [u32],
}

/// What the engine needs to know of what a driver has built.
#[derive(Clone, Copy, Default)]
pub struct Outline {
    /// Of one pass, in which an endless step counts once.
    pub length: u32,
    /// How many channels follow the payload.
    pub width: u16,
    pub is_open: bool,
    pub emits: bool,
}

impl Pooled {
    /// The words of the channels and the edges.
    #[inline(always)]
    fn lists(&self) -> usize {
        usize::from(self.width) + usize::from(self.leaders) * EDGE_WORDS
    }
}

impl<'a> Block<'a> {
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn of(body: &'a [u32], pooled: &Pooled) -> Self {
        let (payload, lists) = body.split_at_checked(body.len().wrapping_sub(pooled.lists())).unwrap_or_default();
        let (channels, edges) = lists.split_at_checked(pooled.width.into()).unwrap_or_default();
        let edges = bytemuck::try_cast_slice(edges.get(..usize::from(pooled.leaders) * EDGE_WORDS).unwrap_or_default());
        Self { payload, channels, edges: edges.unwrap_or_default() }
    }

    /// A clip's payload: a cursor for each channel, and then what they share.
    #[inline]
    pub fn cursors<Cursor: Pod, Shared: Pod>(&self) -> Option<(&'a [Cursor], &'a Shared)> {
        let count = width(self.channels);
        Some((records(self.payload, 0, count)?, record(self.payload, words_for::<Cursor>(count))?))
    }

    /// Which of its channels this is.
    #[inline]
    pub fn place_of(&self, channel: usize) -> Option<usize> {
        self.channels.iter().position(|&own| own as usize == channel)
    }

    /// The leaders in its list, with `None` for each that has ended.
    pub fn leaders(&self) -> impl Iterator<Item = Option<Slot>> + use<'a> {
        self.edges.iter().map(|&edge| bytemuck::must_cast::<_, Edge>(edge).leader).map(Slot::of_index)
    }
}

impl<'a> BlockMut<'a> {
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn of(body: &'a mut [u32], pooled: &Pooled) -> Self {
        let (payload, lists) = body.split_at_mut_checked(body.len().wrapping_sub(pooled.lists())).unwrap_or_default();
        Self { payload, channels: lists.get(..pooled.width.into()).unwrap_or_default() }
    }

    #[inline(always)]
    pub fn cursors<Cursor: Pod, Shared: Pod>(self) -> Option<(&'a mut [Cursor], &'a mut Shared)> {
        let count = width(self.channels);
        let (cursors, shared) = self.payload.split_at_mut_checked(words_for::<Cursor>(count))?;
        Some((records_mut(cursors, 0, count)?, record_mut(shared, 0)?))
    }
}

/// In 16 bits, so that the compiler sees that a multiple of it cannot overflow, and divides by nothing.
#[inline(always)]
fn width(channels: &[u32]) -> usize {
    usize::from(channels.len() as u16)
}

impl<A: Access> Engine<'_, A> {
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn block(&self, record: &Record) -> Block<'_> {
        Block::of(self.pool.body(record.pooled().block), record.pooled())
    }

    /// The `nth` of the channels that a playback was played on. It may since have lost it.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn channel_of(&self, record: &Record, nth: usize) -> Option<usize> {
        if record.is_single() {
            return (nth == 0 && record.has_channel()).then(|| record.channel());
        }
        self.block(record).channels.get(nth).map(|&channel| channel as usize)
    }

    pub fn owned_channels(&self, slot: Slot) -> impl Iterator<Item = usize> {
        let channels = (0..).map_while(move |nth| self.channel_of(self.record(slot), nth));
        channels.filter(move |&channel| self.channels.is_owned_by(channel, slot))
    }
}

/// The lowest and highest channel so far. Channels mostly come in order, so this spares most searches for a repeat.
#[derive(Clone, Copy)]
pub struct Span(u32, u32);

impl Span {
    pub const EMPTY: Self = Self(u32::MAX, 0);

    /// Takes in `channel`, and says whether it lay outside, and so is new.
    pub fn extend(&mut self, channel: u32) -> bool {
        let is_outside = channel < self.0 || channel > self.1;
        *self = Self(self.0.min(channel), self.1.max(channel));
        is_outside
    }
}
