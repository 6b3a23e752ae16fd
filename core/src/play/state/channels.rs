//! Channels: their values, owners and lanes.

use bytemuck::{Pod, Zeroable};

use super::{Access, Bits, Capacity, Exclusive, IS_COMPACT, Index, NONE, free_link, words_for};
use crate::clip::Name;
use crate::math::Scalar;
use crate::play::lanes::Lanes;
use crate::play::{Channel, Error, HandleTag};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(in crate::play) struct ChannelRecord {
    /// [`LOCKED`], and above it a count of the times that the record was taken or freed.
    stamp: Index,
    /// The playback that owns it, or a [`free_link`].
    link: Index,
}

const LOCKED: Index = 1;
const IN_USE: Index = 2;

impl ChannelRecord {
    #[inline]
    pub fn is_locked(&self) -> bool {
        self.stamp & LOCKED != 0
    }

    #[inline]
    fn generation(&self) -> Option<u32> {
        (self.stamp & IN_USE != 0).then_some((self.stamp & !LOCKED) as _)
    }
}

/// A channel that conditions know by a name.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(in crate::play) struct Flag {
    pub name: Name,
    pub channel: Channel,
}

/// A channel's tie to a variable of the host's.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(in crate::play) struct Binding {
    pub is_bound: u32,
    pub variable: u32,
    /// The channel's value and the variable's when they were last brought together. The host may have rounded.
    pub written: u32,
    pub read_back: u32,
}

pub(in crate::play) struct Channels<S: Scalar, A: Access> {
    pub values: A::Of<[S]>,
    pub records: A::Of<[ChannelRecord]>,
    pub lanes: Lanes<A>,
    tag: HandleTag,
}

impl<S: Scalar, A: Access> Channels<S, A> {
    #[inline(always)]
    pub fn split_tables(&mut self, words: &mut A::Of<[u32]>, capacity: &Capacity) -> Option<()> {
        self.values = A::take(words, capacity.channel_count())?;
        self.records = A::take(words, words_for::<ChannelRecord>(capacity.channel_count()))?;
        self.lanes = Lanes::split_tables(words, capacity)?;
        self.tag = capacity.handle_tag();
        Some(())
    }

    #[inline(always)]
    pub fn empty() -> Self {
        Self { values: A::empty(), records: A::empty(), lanes: Lanes::empty(), tag: HandleTag(0) }
    }

    #[inline]
    pub fn find(&self, channel: Channel) -> Result<usize, Error> {
        if self.handle(channel.index()) == Some(channel) { Ok(channel.index()) } else { Err(Error::StaleChannel) }
    }

    /// The handle of the record at `index`, if that is in use.
    #[inline]
    pub fn handle(&self, index: usize) -> Option<Channel> {
        Some(Channel { index: index as u32, generation: self.tag.toggle(self.records.get(index)?.generation()?) })
    }

    #[inline]
    pub fn value(&self, channel: usize) -> S {
        self.values.get(channel).copied().unwrap_or(S::ZERO)
    }

    #[inline]
    pub fn owner(&self, channel: usize) -> Option<usize> {
        let record = self.records.get(channel)?;
        (record.stamp & IN_USE != 0 && record.link != NONE).then_some(record.link as usize)
    }

    /// A playback keeps its list of channels when it loses one, and asks this before it touches each.
    #[inline]
    pub fn is_owned_by(&self, channel: usize, playback: usize) -> bool {
        self.owner(channel) == Some(playback)
    }

    /// Loads what a wake will need of a channel, and returns something that depends on it.
    #[inline(always)]
    pub fn touch(&self, channel: usize) -> u32 {
        link_of(&self.records, channel) as u32 ^ u32::from(self.lanes.tag(channel).kind().0)
    }

    /// Whether the free list that starts at `free` has `count` records.
    pub fn has_free(&self, free: Index, count: usize) -> bool {
        let next = |index: usize| Some(free_link(index, self.records.get(index)?.link) as usize);
        (0..count).try_fold(free as usize, |index, _| next(index)).is_some()
    }

    pub fn is_locked(&self, channel: usize) -> bool {
        self.records.get(channel).is_some_and(ChannelRecord::is_locked)
    }
}

impl<S: Scalar> Channels<S, Exclusive<'_>> {
    /// Takes the first record off the free list.
    pub fn add(&mut self, free: &mut Index, value: S) -> Option<Channel> {
        let index = *free as usize;
        let record = self.records.get_mut(index)?;
        debug_assert!(record.generation().is_none(), "a channel in use is on the free list");
        *free = free_link(index, core::mem::replace(&mut record.link, NONE));
        record.stamp = record.stamp.wrapping_add(IN_USE);
        self.write(index, value);
        self.handle(index)
    }

    /// Frees a channel that has no owner.
    pub fn remove(&mut self, free: &mut Index, channel: usize) {
        debug_assert!(self.handle(channel).is_some() && self.owner(channel).is_none());
        if let Some(record) = self.records.get_mut(channel) {
            record.link = free_link(channel, core::mem::replace(free, channel as Index));
            record.stamp = record.stamp.wrapping_add(IN_USE);
        }
        self.write(channel, S::ZERO);
    }

    /// Undoes the latest [`add`](Self::add), whose handle nobody has kept.
    pub fn take_back(&mut self, free: &mut Index, channel: usize) {
        self.remove(free, channel);
        if let Some(record) = self.records.get_mut(channel) {
            record.stamp = record.stamp.wrapping_sub(2 * IN_USE);
        }
    }

    #[inline]
    pub fn write(&mut self, channel: usize, value: S) {
        if let Some(place) = self.values.get_mut(channel) {
            *place = value;
        }
    }

    /// Gives the channel a new owner, or none, and unlocks it. Its lane is left for the caller to deal with.
    #[inline]
    pub fn set_owner(&mut self, channel: usize, owner: Index) {
        debug_assert!(self.handle(channel).is_some(), "a free channel's link is not an owner");
        if let Some(record) = self.records.get_mut(channel) {
            *record = ChannelRecord { stamp: record.stamp & !LOCKED, link: owner };
        }
    }

    pub fn set_locked(&mut self, channel: usize, is_locked: bool) {
        if let Some(record) = self.records.get_mut(channel) {
            record.stamp = record.stamp & !LOCKED | Index::from(is_locked);
        }
    }

    /// Writes the values of the clock's timed lanes, and adds the owners of those that are due to `due`.
    #[inline(always)]
    pub fn sweep<'b>(&mut self, clock: u8, now: u32, bank: impl FnMut(u8) -> &'b [u8], due: &mut Bits<Exclusive>) {
        let mut owners = Owners { records: self.records, due, channels: heapless::Vec::new() };
        self.lanes.sweep(clock, now, self.values, bank, |channel| owners.add(channel));
        owners.flush();
    }

    /// Steps the clock's physics lanes, and adds the owners of those that are due to `due`.
    #[inline(always)]
    pub fn step<'b>(&mut self, clock: u8, now: u32, bank: impl FnMut(u8) -> &'b [u8], due: &mut Bits<Exclusive>) {
        let mut owners = Owners { records: self.records, due, channels: heapless::Vec::new() };
        self.lanes.step(clock, now, self.values, bank, |channel| owners.add(channel));
        owners.flush();
    }
}

/// Marks the owners of channels as due. A desktop looks up a batch before it marks any: each look-up misses the
/// cache, and would wait behind the store whose address the one before has yet to give.
struct Owners<'a, 'b> {
    records: &'a [ChannelRecord],
    due: &'a mut Bits<Exclusive<'b>>,
    channels: heapless::Vec<u32, { if IS_COMPACT { 0 } else { 256 } }>,
}

impl Owners<'_, '_> {
    #[inline(always)]
    fn add(&mut self, channel: usize) {
        if self.channels.push(channel as u32).is_err() {
            self.due.set(link_of(self.records, channel), true);
            self.flush();
        }
    }

    #[inline]
    fn flush(&mut self) {
        if !IS_COMPACT {
            self.channels.iter_mut().for_each(|channel| *channel = link_of(self.records, *channel as usize) as u32);
            self.channels.iter().for_each(|&owner| self.due.set(owner as usize, true));
            self.channels.clear();
        }
    }
}

#[inline(always)]
fn link_of(records: &[ChannelRecord], channel: usize) -> usize {
    records.get(channel).map_or(NONE, |record| record.link) as usize
}
