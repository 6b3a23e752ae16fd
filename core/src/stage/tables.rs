//! A stage's state: tables of plain records, which lie at the end of the animator's words.
//!
//! A slot is a generation, which is odd while it is in use; the next slot of the one list that it is in; and the
//! record. Zeroes are empty tables. No walk is longer than its table, whatever a restored snapshot holds.

use core::marker::PhantomData;
use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::gauge::GaugeRecord;
use super::handle::Handle;
use super::home::Field;
use super::nodes::NodeRecord;
use super::scenes::{Layer, StackEntry};
use super::sprite::{Entry, SpriteRecord};
use super::states::{Definition, MachineRecord, RuleRecord, Run};
use super::{Part, Stage, StageError};
use crate::math::Scalar;
use crate::play::{Host, IS_COMPACT, Memory};

pub(super) const PARTS: usize = 11;

pub(super) const MAX_RECORDS: u32 = if IS_COMPACT { u16::MAX as u32 - 1 } else { 1 << 20 };

const GENERATION: usize = 0;
const NEXT: usize = 1;
const RECORD: usize = 2;

/// The words of a slot, in the order of [`Part`].
const STRIDES: [usize; PARTS] = {
    const fn stride<R>() -> usize {
        RECORD + size_of::<R>() / size_of::<u32>()
    }
    [
        stride::<NodeRecord>(),
        stride::<Field>(),
        stride::<Layer>(),
        stride::<StackEntry>(),
        stride::<MachineRecord>(),
        stride::<Definition>(),
        stride::<Run>(),
        stride::<RuleRecord>(),
        stride::<SpriteRecord>(),
        stride::<Entry>(),
        stride::<GaugeRecord>(),
    ]
};

pub(super) trait Record: Pod {
    const PART: Part;

    /// The bytes that the checksum covers. Caches lie outside them, and so do the numbers of playbacks and of listed
    /// records, which depend on the order in which others were freed.
    const LOGICAL: Range<usize> = 0..size_of::<Self>();

    /// Gives `digest` what is logical in the links, whose size differs between targets.
    fn digest_links(&self, _digest: &mut dyn FnMut(&[u32])) {}
}

/// Where the logical bytes start in a record whose first field is a playback.
pub(super) const PAST_PLAYBACK_NUMBER: usize = size_of::<u32>();

/// The number of a record, counting from 1 so that zero is none. It is also the head of a list.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct At<R>(pub u32, PhantomData<R>);

impl<R> At<R> {
    pub const NONE: Self = Self::new(0);

    const fn new(number: u32) -> Self {
        Self(number, PhantomData)
    }

    pub fn is_some(&self) -> bool {
        self.0 != 0
    }

    pub fn some(self) -> Option<Self> {
        self.is_some().then_some(self)
    }
}

impl<R> PartialEq for At<R> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

/// How many records each table has room for, and where it lies.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub counts: [u32; PARTS],
    /// The words from the start of each table to the end of memory.
    depths: [u32; PARTS],
}

impl Layout {
    /// The layout, unless a count is past the limit.
    pub const fn of(counts: [u32; PARTS]) -> Option<Self> {
        let (mut depths, mut depth, mut part) = ([0; PARTS], 0, PARTS);
        while part > 0 {
            part -= 1;
            if counts[part] > MAX_RECORDS {
                return None;
            }
            depth += counts[part] * STRIDES[part] as u32;
            depths[part] = depth;
        }
        Some(Self { counts, depths })
    }

    pub const fn words(&self) -> usize {
        self.depths[0] as usize
    }

    /// Where a table lies in `length` words that end with the tables.
    pub fn table(&self, part: usize, length: usize) -> Option<Range<usize>> {
        let start = length.checked_sub(*self.depths.get(part)? as usize)?;
        Some(start..start + *self.counts.get(part)? as usize * STRIDES.get(part)?)
    }

    #[inline]
    fn slot(&self, part: Part, number: u32, length: usize) -> Option<Range<usize>> {
        let (part, index) = (part as usize, number.wrapping_sub(1));
        let start = length.wrapping_sub(self.depths[part] as usize);
        let start = (index < self.counts[part]).then(|| start.wrapping_add(index as usize * STRIDES[part]))?;
        Some(start..start.wrapping_add(STRIDES[part]))
    }
}

/// A walk along a list or through a table, during which the stage may change. The record last given may be removed.
pub(super) struct Cursor<R> {
    next: At<R>,
    left: u32,
    is_list: bool,
}

impl<R: Record> Cursor<R> {
    pub fn next<S: Scalar, M: Memory<S>, H: Host<S>>(&mut self, stage: &Stage<S, M, H>) -> Option<At<R>> {
        loop {
            self.left = self.left.checked_sub(1)?;
            let (at, slot) = (self.next, stage.slot(R::PART, self.next.0)?);
            self.next.0 = if self.is_list { *slot.get(NEXT)? } else { at.0 + 1 };
            if slot.get(GENERATION)? % 2 == 1 {
                return Some(at);
            }
        }
    }
}

/// Records.
impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    pub(super) fn count(&self, part: Part) -> u32 {
        self.layout.counts[part as usize]
    }

    #[inline]
    pub(super) fn get<R: Record>(&self, at: At<R>) -> Option<&R> {
        let slot =
            self.slot(R::PART, at.0).filter(|slot| slot.first().is_some_and(|generation| generation % 2 == 1))?;
        bytemuck::try_cast_slice(slot.get(RECORD..)?).ok()?.first()
    }

    /// Changes a record, if it is in use.
    #[inline]
    pub(super) fn update<R: Record, T>(&mut self, at: At<R>, change: impl FnOnce(&mut R) -> T) -> Option<T> {
        let [generation, _, record @ ..] = self.slot_mut(R::PART, at.0)? else { return None };
        bytemuck::try_cast_slice_mut(record).ok().filter(|_| *generation % 2 == 1)?.first_mut().map(change)
    }

    /// Where a handle's record is.
    pub(super) fn find<K: Handle>(&self, handle: K) -> Result<At<K::Record>, StageError> {
        let [number, generation]: [u32; 2] = bytemuck::cast(handle);
        let number = self.anim.capacity().handle_tag().toggle(number);
        let is_it = generation % 2 == 1 && self.word(K::Record::PART, number, GENERATION) == generation;
        is_it.then_some(At::new(number)).ok_or(StageError::Stale(K::Record::PART))
    }

    /// [`find`](Self::find), with a copy of the record.
    pub(super) fn fetch<K: Handle>(&self, handle: K) -> Result<(At<K::Record>, K::Record), StageError> {
        let at = self.find(handle)?;
        Ok((at, *self.get(at).ok_or(StageError::Stale(K::Record::PART))?))
    }

    pub(super) fn handle<K: Handle>(&self, at: At<K::Record>) -> K {
        bytemuck::cast([self.anim.capacity().handle_tag().toggle(at.0), self.word(K::Record::PART, at.0, GENERATION)])
    }

    pub(super) fn handles_of<K: Handle>(&self) -> impl Iterator<Item = (Part, [u32; 2])> {
        self.each(self.scan()).map(|(at, _)| (K::Record::PART, bytemuck::cast(self.handle::<K>(at))))
    }

    pub(super) fn records<R: Record>(&self) -> impl Iterator<Item = &R> {
        self.each(self.scan()).map(|(_, record)| record)
    }

    /// Makes sure that `count` more records can be inserted.
    pub(super) fn reserve(&mut self, part: Part, count: usize) -> Result<(), StageError> {
        while !self.has_free(part, count) {
            self.grow(part).ok_or(StageError::Full(part))?;
        }
        Ok(())
    }

    /// Whether a table's free list has `count` slots.
    pub(super) fn has_free(&self, part: Part, count: usize) -> bool {
        let next = |before: u32| {
            let number = before.wrapping_add(1);
            Some(self.slot(part, number)?.get(NEXT)? ^ number)
        };
        (0..count).try_fold(self.header.free[part as usize], |before, _| next(before)).is_some()
    }

    /// Stores a record, which is in no list.
    pub(super) fn insert<R: Record>(&mut self, record: R) -> Result<At<R>, StageError> {
        let at = At::new(self.take_slot(R::PART)?);
        self.update(at, |place| *place = record);
        Ok(at)
    }

    /// Frees a record that is in no list.
    pub(super) fn free<R: Record>(&mut self, at: At<R>) {
        self.free_slot(R::PART, at.0);
    }

    /// The records that are in use.
    pub(super) fn scan<R: Record>(&self) -> Cursor<R> {
        Cursor { next: At::new(1), left: self.count(R::PART), is_list: false }
    }

    /// What a cursor gives while the stage stays as it is.
    pub(super) fn each<R: Record>(&self, mut cursor: Cursor<R>) -> impl Iterator<Item = (At<R>, &R)> {
        core::iter::from_fn(move || cursor.next(self).and_then(|at| Some((at, self.get(at)?))))
    }

    /// Shows `visit` a copy of each record that a cursor gives.
    pub(super) fn visit<R: Record>(&mut self, mut cursor: Cursor<R>, mut visit: impl FnMut(&mut Self, At<R>, R)) {
        while let Some((at, &record)) = cursor.next(self).and_then(|at| Some((at, self.get(at)?))) {
            visit(self, at, record);
        }
    }

    fn take_slot(&mut self, part: Part) -> Result<u32, StageError> {
        self.reserve(part, 1)?;
        let number = self.header.free[part as usize].wrapping_add(1);
        let Some([generation, next, ..]) = self.slot_mut(part, number) else { return Err(StageError::Full(part)) };
        debug_assert!(generation.is_multiple_of(2), "a slot in use is on the free list");
        *generation = generation.wrapping_add(1);
        // A free slot's link is 0 if it leads to the slot after, so that zeroed slots are a free list.
        self.header.free[part as usize] = core::mem::take(next) ^ number;
        Ok(number)
    }

    fn free_slot(&mut self, part: Part, number: u32) {
        let first_free = self.header.free[part as usize];
        if let Some([generation, next, ..]) = self.slot_mut(part, number)
            && *generation % 2 == 1
        {
            (*generation, *next) = (generation.wrapping_add(1), first_free ^ number);
            self.header.free[part as usize] = number - 1;
        }
    }

    fn word(&self, part: Part, number: u32, word: usize) -> u32 {
        self.slot(part, number).and_then(|slot| slot.get(word)).copied().unwrap_or(0)
    }

    #[inline]
    fn slot(&self, part: Part, number: u32) -> Option<&[u32]> {
        let words = self.anim.words();
        words.get(self.layout.slot(part, number, words.len())?)
    }

    #[inline]
    fn slot_mut(&mut self, part: Part, number: u32) -> Option<&mut [u32]> {
        let words = self.anim.words_mut();
        words.get_mut(self.layout.slot(part, number, words.len())?)
    }
}

/// Lists. Each change returns the list's new head.
impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    pub(super) fn walk<R: Record>(&self, head: At<R>) -> Cursor<R> {
        Cursor { next: head, left: self.count(R::PART), is_list: true }
    }

    pub(super) fn list<R: Record>(&self, head: At<R>) -> impl Iterator<Item = (At<R>, &R)> {
        self.each(self.walk(head))
    }

    pub(super) fn next<R: Record>(&self, at: At<R>) -> At<R> {
        At::new(self.word(R::PART, at.0, NEXT))
    }

    pub(super) fn set_next<R: Record>(&mut self, at: At<R>, next: At<R>) {
        if let Some([_, place, ..]) = self.slot_mut(R::PART, at.0) {
            *place = next.0;
        }
    }

    pub(super) fn push_front<R: Record>(&mut self, head: At<R>, record: R) -> Result<At<R>, StageError> {
        self.insert(record).inspect(|&at| self.set_next(at, head))
    }

    pub(super) fn push_back<R: Record>(&mut self, head: At<R>, record: R) -> Result<At<R>, StageError> {
        let last = self.list(head).last().map_or(At::NONE, |(last, _)| last);
        let at = self.insert(record)?;
        self.set_next(last, at);
        Ok(head.some().unwrap_or(at))
    }

    /// Frees one record of a list.
    #[must_use]
    pub(super) fn unlist<R: Record>(&mut self, head: At<R>, at: At<R>) -> At<R> {
        let next = self.next(at);
        let previous = self.list(head).take_while(|(own, _)| *own != at).last().map(|(previous, _)| previous);
        self.set_next(previous.unwrap_or(At::NONE), next);
        self.free(at);
        if head == at { next } else { head }
    }

    /// Frees a whole list, after showing `release` each record.
    pub(super) fn drain<R: Record>(&mut self, head: At<R>, mut release: impl FnMut(&mut Self, R)) {
        self.visit(self.walk(head), |stage, at, record| {
            release(stage, record);
            stage.free(at);
        });
    }
}
