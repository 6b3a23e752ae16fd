//! Saving and restoring all of an animator's state, and its checksum.

use bytemuck::{Pod, Zeroable};

use super::{Animator, Capacity, Error, Host, Memory};
use crate::clip::{BankId, CRC};
use crate::engine::{Counters, EventRecord, Push, Roots, has_sound_clocks, require};
use crate::math::Scalar;
use crate::motion::bring_all;
use crate::store::{Index, words_for};

/// The ids of the banks follow, one for each slot, and then the words.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Preamble {
    /// Of everything after it.
    crc: u32,
    length: u32,
    build: u32,
    banks: u32,
    capacity: [u32; 5],
    roots: Roots,
    counters: Counters,
}

/// Tells apart the versions, layouts and scalars whose states differ.
fn build<S: Scalar>() -> u32 {
    const VERSION: u32 = CRC.checksum(env!("CARGO_PKG_VERSION").as_bytes());
    VERSION ^ (size_of::<Index>() as u32) << 8 ^ S::KIND as u32
}

impl<S: Scalar, M: Memory<S>, H: Host<S>> Animator<S, M, H> {
    /// The bytes that a [snapshot](Self::snapshot) takes.
    pub fn snapshot_size(&self) -> usize {
        size_of::<Preamble>()
            + self.bank_ids().count() * size_of::<BankId>()
            + self.saved_capacity().words() * size_of::<u32>()
    }

    /// Copies all state, unread events included, to the start of `buffer`, and returns that part.
    ///
    /// A snapshot is for the same build on the same kind of target. It is no file format.
    ///
    /// # Errors
    /// If the buffer is too small.
    pub fn snapshot<'b>(&self, buffer: &'b mut [u8]) -> Result<&'b [u8], Error> {
        let needed = self.snapshot_size();
        let snapshot = buffer.get_mut(..needed).ok_or(Error::BufferTooSmall { needed })?;
        let (banks, capacity) = (self.bank_ids().count() as u32, self.saved_capacity());
        let mut rest = &mut *snapshot;
        let mut put = |bytes: &[u8]| rest.split_off_mut(..bytes.len()).into_iter().for_each(|place| copy(bytes, place));
        put(bytemuck::bytes_of(&Preamble {
            crc: 0,
            length: needed as u32,
            build: build::<S>(),
            banks,
            capacity: capacity.to_words(),
            roots: self.head.roots,
            counters: self.counters,
        }));
        self.bank_ids().for_each(|id| put(bytemuck::bytes_of(&id)));
        // The queue is the first table, and what has spilled takes its place.
        let spilled = self.memory.spilled();
        let first = if spilled.is_empty() { 0 } else { words_for::<EventRecord>(self.head.capacity.event_count()) };
        for words in [spilled, self.memory.lend().0.get(first..self.head.capacity.words()).unwrap_or_default()] {
            put(bytemuck::try_cast_slice(words).unwrap_or_default());
        }
        if let Some((crc, guarded)) = snapshot.split_first_chunk_mut() {
            *crc = CRC.checksum(guarded).to_le_bytes();
        }
        Ok(snapshot)
    }

    /// Goes back to a snapshot, and rewrites the bound variables. The same calls then give the same bits again.
    ///
    /// They also give the same handles again, so drop those that were made since the snapshot. A program that
    /// calls this links every kind of motion, since the snapshot may hold any.
    ///
    /// # Errors
    /// If it is damaged, is from another build or scalar, has other capacities (unless they can grow), or needs a
    /// bank that has not been added.
    pub fn restore(&mut self, snapshot: &[u8]) -> Result<(), Error> {
        let (preamble, banks, words) = open(snapshot).ok_or(Error::DamagedSnapshot)?;
        let capacity = Capacity::from_words(preamble.capacity);
        let is_same_size = capacity.to_words() == self.head.capacity.to_words();
        let fits = is_same_size || M::GROWS;
        require(preamble.build == build::<S>() && fits, Error::ForeignSnapshot)?;
        let is_whole = capacity.is_within_limits() && words.len() == capacity.words() * size_of::<u32>();
        require(is_whole && has_sound_clocks(words, &capacity), Error::DamagedSnapshot)?;
        let banks = banks.iter().map(|&id| bytemuck::cast::<_, BankId>(id)).enumerate();
        let banks = banks.filter(|(_, id)| *id != BankId::default());
        let slots = if M::GROWS { usize::from(u8::MAX) + 1 } else { self.bank_ids().count() };
        let can_place = |(slot, id)| slot < slots && self.slot_of(id).is_some();
        require(banks.clone().all(can_place), Error::UnknownBank)?;

        banks.for_each(|(slot, id)| self.move_bank(id, slot));
        if !is_same_size {
            self.memory.resize(capacity.words(), &mut |_, _| {});
            self.head.capacity = capacity;
        }
        (self.head.roots, self.counters) = (preamble.roots, preamble.counters);
        bring_all::<S>(&mut self.head.drivers, &capacity);
        self.memory.lend_mut().2.map(core::mem::take);
        copy(words, bytemuck::try_cast_slice_mut(self.memory.lend_mut().0).unwrap_or_default());
        self.push(Push::All);
        Ok(())
    }

    /// A CRC of the logical state, which is equal on every target and in every binding after the same calls.
    ///
    /// It does not depend on capacities, on how time was split into steps, or on which events have been read.
    pub fn checksum(&self) -> u32 {
        self.engine().checksum()
    }

    /// State knows a bank by its slot, so it goes back to the one that it had.
    fn move_bank(&mut self, id: BankId, slot: usize) {
        while M::GROWS && self.memory.slots().len() <= slot {
            self.memory.add_slot();
        }
        let now = self.slot_of(id).map_or(slot, usize::from);
        if let Ok([from, to]) = self.memory.slots().get_disjoint_mut([now, slot]) {
            core::mem::swap(from, to);
        }
    }

    /// The capacity, with room for any events that have spilled.
    fn saved_capacity(&self) -> Capacity {
        match self.memory.spilled().len() {
            0 => self.head.capacity,
            words => self.head.capacity.events(words / words_for::<EventRecord>(1)),
        }
    }

    pub(super) fn bank_ids(&self) -> impl Iterator<Item = BankId> {
        let bank_table = self.memory.lend().1;
        (0..=u8::MAX).map_while(|slot| bank_table.bank(slot)).map(BankId::of)
    }
}

type UnalignedId = [u8; size_of::<BankId>()];

/// The parts of a snapshot that is whole.
fn open(bytes: &[u8]) -> Option<(Preamble, &[UnalignedId], &[u8])> {
    // A foreign preamble may be laid out otherwise from its capacity on, but is never this short as a whole.
    let preamble: Preamble = bytemuck::try_pod_read_unaligned(bytes.get(..size_of::<Preamble>())?).ok()?;
    let snapshot = bytes.get(..preamble.length as usize)?;
    let is_whole = CRC.checksum(snapshot.get(size_of::<u32>()..)?) == preamble.crc;
    let rest = snapshot.get(size_of::<Preamble>()..).filter(|_| is_whole)?;
    let banks = rest.as_chunks().0.get(..preamble.banks as usize)?;
    Some((preamble, banks, rest.get(size_of_val(banks)..)?))
}

/// As much as both have room for.
fn copy(from: &[u8], to: &mut [u8]) {
    let count = from.len().min(to.len());
    if let (Some(from), Some(to)) = (from.get(..count), to.get_mut(..count)) {
        to.copy_from_slice(from);
    }
}
