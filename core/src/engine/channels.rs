//! Channels: their values and their owners.

use bytemuck::{Pod, Zeroable};

use super::handle::{Channel, HandleTag};
use super::record::Slot;
use crate::clip::Name;
use crate::store::{Access, Exclusive, Index, NONE, Shared, free_link};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct ChannelRecord {
    /// [`LOCKED`], and above it a count of the times that the record was taken or freed.
    stamp: Index,
    /// The playback that owns it, or while it is not [`IN_USE`], a [`free_link`].
    owner: Index,
}

const LOCKED: Index = 1;
const IN_USE: Index = 2;

/// A channel that conditions know by a name.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Flag {
    pub name: Name,
    pub channel: Channel,
}

/// A channel's tie to a variable of the host's.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Binding {
    pub is_bound: u32,
    pub variable: u32,
    /// The channel's value and the variable's when they were last brought together. The host may have rounded.
    pub written: u32,
    pub read_back: u32,
}

/// Values are a scalar's words.
pub struct Channels<A: Access> {
    pub values: A::Of<[u32]>,
    pub records: A::Of<[ChannelRecord]>,
}

impl<A: Access> Channels<A> {
    #[inline(always)]
    pub fn view(&self) -> Channels<Shared<'_>> {
        Channels { values: &*self.values, records: &*self.records }
    }

    /// The handle of the record at `index`, if that is in use.
    #[inline(always)]
    pub fn handle(&self, index: usize, tag: HandleTag) -> Option<Channel> {
        let stamp = self.records.get(index).filter(|record| record.stamp & IN_USE != 0)?.stamp;
        Some(Channel { index: index as u32, generation: tag.toggle((stamp & !LOCKED) as _) })
    }

    #[inline]
    pub fn find(&self, channel: Channel, tag: HandleTag) -> Option<usize> {
        (self.handle(channel.index(), tag)?.generation == channel.generation).then_some(channel.index())
    }

    #[inline]
    pub fn value(&self, channel: usize) -> u32 {
        self.values.get(channel).copied().unwrap_or(0)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn owner(&self, channel: usize) -> Option<Slot> {
        let record = self.records.get(channel)?;
        (record.stamp & IN_USE != 0 && record.owner != NONE).then_some(Slot(record.owner as usize))
    }

    /// A playback keeps its list of channels when it loses one, and asks this before it touches each.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn is_owned_by(&self, channel: usize, playback: Slot) -> bool {
        self.owner(channel) == Some(playback)
    }

    /// Whether the free list that starts at `free` has `count` records.
    pub fn has_free(&self, free: Index, count: usize) -> bool {
        let next = |index: usize| Some(free_link(index, self.records.get(index)?.owner) as usize);
        (0..count).try_fold(free as usize, |index, _| next(index)).is_some()
    }

    #[inline]
    pub fn is_locked(&self, channel: usize) -> bool {
        self.records.get(channel).is_some_and(|record| record.stamp & LOCKED != 0)
    }
}

/// The owner of a channel that has a lane.
#[inline(always)]
pub fn owner_of(records: &[ChannelRecord], channel: usize) -> usize {
    records.get(channel).map_or(NONE, |record| record.owner) as usize
}

impl Channels<Exclusive<'_>> {
    /// Takes the first record off the free list.
    #[inline]
    pub fn add(&mut self, free: &mut Index, value: u32, tag: HandleTag) -> Option<Channel> {
        let index = *free as usize;
        let record = self.records.get_mut(index)?;
        debug_assert!(record.stamp & IN_USE == 0, "a channel in use is on the free list");
        *free = free_link(index, core::mem::replace(&mut record.owner, NONE));
        record.stamp = record.stamp.wrapping_add(IN_USE);
        let generation = tag.toggle(record.stamp as _);
        self.write(index, value);
        Some(Channel { index: index as u32, generation })
    }

    /// Frees a channel that has no owner.
    pub fn remove(&mut self, free: &mut Index, channel: usize) {
        if let Some(record) = self.records.get_mut(channel) {
            debug_assert!(record.stamp & IN_USE != 0 && record.owner == NONE);
            record.owner = free_link(channel, core::mem::replace(free, channel as Index));
            record.stamp = record.stamp.wrapping_add(IN_USE);
        }
        self.write(channel, 0);
    }

    /// Undoes the latest [`add`](Self::add), whose handle nobody has kept.
    pub fn take_back(&mut self, free: &mut Index, channel: usize) {
        self.remove(free, channel);
        if let Some(record) = self.records.get_mut(channel) {
            record.stamp = record.stamp.wrapping_sub(2 * IN_USE);
        }
    }

    #[inline]
    pub fn write(&mut self, channel: usize, value: u32) {
        if let Some(place) = self.values.get_mut(channel) {
            *place = value;
        }
    }

    /// Gives the channel a new owner, or none, and unlocks it. Its lane is left for the caller to deal with.
    #[inline(always)]
    pub fn set_owner(&mut self, channel: usize, owner: Option<Slot>) {
        self.set_owner_index(channel, owner.map_or(NONE, |slot| slot.0 as Index));
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn set_owner_index(&mut self, channel: usize, owner: Index) {
        if let Some(record) = self.records.get_mut(channel) {
            debug_assert!(record.stamp & IN_USE != 0, "a free channel has no owner");
            *record = ChannelRecord { stamp: record.stamp & !LOCKED, owner };
        }
    }

    pub fn set_locked(&mut self, channel: usize, is_locked: bool) {
        if let Some(record) = self.records.get_mut(channel) {
            record.stamp = record.stamp & !LOCKED | Index::from(is_locked);
        }
    }
}
