//! A stage's state: a [`Slab`] of plain records for each [`Part`], at the end of the animator's words.

use core::marker::PhantomData;
use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::hooks::ORDER;
use super::{PARTS, Part, Stage, StageError};
use crate::math::Scalar;
use crate::play::{Host, Memory, Validity, holds};
use crate::store::{Deadline, IS_COMPACT, Index, Slab, Walk, record, record_mut, words_for};

pub(crate) const MAX_RECORDS: u32 = if IS_COMPACT { u16::MAX as u32 - 1 } else { 1 << 20 };

/// How many of the parts in [`ORDER`] have a place for each record in the queue of deadlines.
pub(super) const QUEUED: usize = 3;

/// Where the logical bytes start in a record whose first field is a playback.
pub(crate) const PAST_PLAYBACK_NUMBER: usize = size_of::<u32>();

/// Takes words of logical state.
pub(crate) type Digest<'a> = &'a mut dyn FnMut(&[u32]);

pub(crate) trait Record: Pod {
    const PART: Part;

    /// The bytes that the checksum covers. Caches lie outside them, and so do the numbers of playbacks and of listed
    /// records, which depend on the order in which others were freed.
    const LOGICAL: Range<usize> = 0..size_of::<Self>();

    /// Gives `digest` what is logical in its channels, whose size differs between targets.
    fn digest_channels(&self, _digest: Digest) {}
}

/// A record's number, and the count of the times that it has been taken or freed.
pub(crate) trait Handle: Pod {
    type Record: Record;
}

/// The number of a record, counting from 1 so that zero is none. It is also the head of a list.
///
/// Where a record's type is out of sight, `R` is its handle, or `()`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct At<R>(pub u32, PhantomData<R>);

impl<R> At<R> {
    pub const NONE: Self = Self::new(0);

    pub const fn new(number: u32) -> Self {
        Self(number, PhantomData)
    }

    pub fn cast<T>(self) -> At<T> {
        At::new(self.0)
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

/// In the order of [`Part`]. The queue of deadlines lies after them.
#[derive(Clone, Copy)]
pub(crate) struct Tables(pub [Slab; PARTS]);

impl Tables {
    /// The same tables with room for this many records, unless a count is past the limit.
    pub const fn resized(mut self, counts: [u32; PARTS]) -> Option<Self> {
        let mut part = 0;
        while part < PARTS {
            if counts[part] > MAX_RECORDS {
                return None;
            }
            self.0[part].count = counts[part] as Index;
            part += 1;
        }
        let mut depth = words_for::<Deadline>(self.queue_length());
        while part > 0 {
            part -= 1;
            depth += self.0[part].words();
            self.0[part].depth = depth as u32;
        }
        Some(self)
    }

    pub fn counts(&self) -> [u32; PARTS] {
        self.0.map(|slab| slab.count as _)
    }

    pub const fn words(&self) -> usize {
        self.0[0].depth as usize
    }

    pub(super) const fn queue_length(&self) -> usize {
        let [first, second, third]: [Part; QUEUED] = [ORDER[0], ORDER[1], ORDER[2]];
        self.of(first).count as usize + self.of(second).count as usize + self.of(third).count as usize
    }

    #[inline(always)]
    const fn of(&self, part: Part) -> &Slab {
        &self.0[part as usize]
    }
}

/// A walk along a list or through a table, during which the stage may change. The record last given may be removed.
pub(crate) struct Cursor<R>(Walk, Part, PhantomData<R>);

impl<R> Cursor<R> {
    #[inline(always)]
    pub fn next<S: Scalar, M: Memory<S>, H: Host<S>>(&mut self, stage: &Stage<S, M, H>) -> Option<At<R>> {
        At::new(stage.step_walk(self.1, &mut self.0)).some()
    }
}

/// Records. What depends on a record's type is kept small, as it is compiled once for each.
impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    pub(crate) fn count(&self, part: Part) -> u32 {
        self.tables.of(part).count as _
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub(crate) fn get<R: Record>(&self, at: At<R>) -> Option<&R> {
        record(self.tables.of(R::PART).record(self.anim.words(), at.0), 0)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub(crate) fn get_mut<R: Record>(&mut self, at: At<R>) -> Option<&mut R> {
        record_mut(self.tables.of(R::PART).record_mut(self.anim.words_mut(), at.0), 0)
    }

    /// Changes a record, if it is in use.
    #[inline(always)]
    pub(crate) fn update<R: Record>(&mut self, at: At<R>, change: impl FnOnce(&mut R)) {
        self.get_mut(at).map(change);
    }

    /// Changes every record of a table.
    pub(crate) fn update_each<R: Record>(&mut self, change: impl Fn(&mut R)) {
        let mut cursor = self.scan();
        while let Some(at) = cursor.next(self) {
            self.update(at, &change);
        }
    }

    /// Where a handle's record is.
    #[inline(always)]
    pub(crate) fn find<K: Handle>(&self, handle: K) -> Result<At<K::Record>, StageError> {
        At::new(self.number_of(K::Record::PART, bytemuck::cast(handle)))
            .some()
            .ok_or(StageError::Stale(K::Record::PART))
    }

    /// [`find`](Self::find), with a copy of the record.
    pub(crate) fn fetch<K: Handle>(&self, handle: K) -> Result<(At<K::Record>, K::Record), StageError> {
        let at = self.find(handle)?;
        Ok((at, *self.get(at).ok_or(StageError::Stale(K::Record::PART))?))
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub(crate) fn handle<K: Handle>(&self, at: At<K::Record>) -> K {
        let generation = self.tables.of(K::Record::PART).generation(self.anim.words(), at.0);
        bytemuck::cast([self.anim.capacity().handle_tag().toggle(at.0), generation])
    }

    pub(crate) fn records<R: Record>(&self) -> impl Iterator<Item = &R> {
        self.each(self.scan()).map(|(_, record)| record)
    }

    /// Makes sure that `count` more records can be inserted.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(crate) fn reserve(&mut self, part: Part, count: usize) -> Result<(), StageError> {
        while !self.tables.of(part).has_free(self.anim.words(), count) {
            self.grow(part)?;
        }
        Ok(())
    }

    /// Stores a record, which is in no list.
    #[inline]
    pub(crate) fn insert<R: Record>(&mut self, record: R) -> Result<At<R>, StageError> {
        self.take_slot(R::PART).map(At::new).inspect(|&at| self.update(at, |place| *place = record))
    }

    /// Frees a record that is in no list.
    pub(crate) fn free<R: Record>(&mut self, at: At<R>) {
        self.tables.0[R::PART as usize].release(self.anim.words_mut(), at.0);
    }

    /// The records that are in use.
    pub(crate) fn scan<R: Record>(&self) -> Cursor<R> {
        self.scan_after(R::PART, At::NONE)
    }

    pub(super) fn scan_after<R>(&self, part: Part, at: At<R>) -> Cursor<R> {
        Cursor(self.tables.of(part).walk(at.0 + 1, false), part, PhantomData)
    }

    /// What a cursor gives while the stage stays as it is.
    pub(crate) fn each<R: Record>(&self, mut cursor: Cursor<R>) -> impl Iterator<Item = (At<R>, &R)> {
        core::iter::from_fn(move || cursor.next(self).and_then(|at| Some((at, self.get(at)?))))
    }

    /// Shows `visit` a copy of each record that a cursor gives.
    #[inline]
    pub(crate) fn visit<R: Record>(&mut self, mut cursor: Cursor<R>, mut visit: impl FnMut(&mut Self, At<R>, R)) {
        while let Some((at, &record)) = cursor.next(self).and_then(|at| Some((at, self.get(at)?))) {
            visit(self, at, record);
        }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn step_walk(&self, part: Part, walk: &mut Walk) -> u32 {
        self.tables.of(part).step(self.anim.words(), walk)
    }

    /// It is 0 for a stale handle.
    #[cfg_attr(target_os = "none", inline(never))]
    fn number_of(&self, part: Part, [number, generation]: [u32; 2]) -> u32 {
        let number = self.anim.capacity().handle_tag().toggle(number);
        if generation % 2 == 1 && self.tables.of(part).generation(self.anim.words(), number) == generation {
            number
        } else {
            0
        }
    }

    fn take_slot(&mut self, part: Part) -> Result<u32, StageError> {
        self.reserve(part, 1)?;
        self.tables.0[part as usize].take(self.anim.words_mut()).ok_or(StageError::Full(part))
    }

    /// Doubles a table, if memory grows and the table is below its limit.
    #[cold]
    fn grow(&mut self, part: Part) -> Result<(), StageError> {
        super::require(M::GROWS && self.count(part) < MAX_RECORDS, StageError::Full(part))?;
        let (old, mut counts) = (self.tables, self.tables.counts());
        counts[part as usize] = (self.count(part) * 2).clamp(4, MAX_RECORDS);
        let new = old.resized(counts).ok_or(StageError::Full(part))?;
        self.anim.resize_annex(new.words(), &mut |from, to| {
            for (old, new) in old.0.iter().zip(&new.0) {
                let from = from.iter().skip(from.len().wrapping_sub(old.depth as usize)).take(old.words());
                let start = to.len().wrapping_sub(new.depth as usize);
                to.iter_mut().skip(start).zip(from).for_each(|(to, from)| *to = *from);
            }
        });
        self.tables = new;
        Ok(())
    }
}

/// Lists.
impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    pub(crate) fn walk<R: Record>(&self, head: At<R>) -> Cursor<R> {
        Cursor(self.tables.of(R::PART).walk(head.0, true), R::PART, PhantomData)
    }

    pub(crate) fn list<R: Record>(&self, head: At<R>) -> impl Iterator<Item = (At<R>, &R)> {
        self.each(self.walk(head))
    }

    /// The first in a list that `is_it` accepts, or none.
    pub(crate) fn search<R: Record>(&self, head: At<R>, is_it: impl Fn(&R) -> bool) -> At<R> {
        self.list(head).find(|(_, record)| is_it(record)).map_or(At::NONE, |(at, _)| at)
    }

    pub(crate) fn next<R: Record>(&self, at: At<R>) -> At<R> {
        At::new(self.tables.of(R::PART).next(self.anim.words(), at.0))
    }

    pub(crate) fn set_next<R: Record>(&mut self, at: At<R>, next: At<R>) {
        self.tables.of(R::PART).set_next(self.anim.words_mut(), at.0, next.0);
    }

    /// Puts a record in the place of `old` or, if that is none, at the front of one of another record's lists.
    pub(crate) fn put<P: Record, R: Record>(
        &mut self,
        (parent, list): (At<P>, impl FnOnce(&mut P) -> &mut At<R>),
        old: At<R>,
        record: R,
    ) -> Result<At<R>, StageError> {
        let at = old.some().map_or_else(|| self.take_slot(R::PART).map(At::new), Ok)?;
        self.update(at, |place| *place = record);
        if let Some(head) = self.get_mut(parent).filter(|_| !old.is_some()).map(list) {
            let next = core::mem::replace(head, at);
            self.set_next(at, next);
        }
        Ok(at)
    }

    /// Frees one record of a list, and returns the list's new head.
    #[must_use]
    pub(crate) fn unlist<R: Record>(&mut self, head: At<R>, at: At<R>) -> At<R> {
        let next = self.next(at);
        let previous = self.list(head).take_while(|(own, _)| *own != at).last().map(|(previous, _)| previous);
        self.set_next(previous.unwrap_or(At::NONE), next);
        self.free(at);
        if head == at { next } else { head }
    }

    /// Frees a whole list, after showing `release` each record.
    pub(crate) fn drain<R: Record>(&mut self, head: At<R>, mut release: impl FnMut(&mut Self, R)) {
        self.visit(self.walk(head), |stage, at, record| {
            release(stage, record);
            stage.free(at);
        });
    }
}

/// Checks.
impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// Gives `digest` each record of a table with its number, and has `lists` give those that it heads.
    pub(crate) fn digest_table<R: Record>(&self, digest: Digest, lists: impl Fn(&R, Digest)) {
        for (at, record) in self.each(self.scan()) {
            digest(&[at.0]);
            digest_record(record, digest);
            lists(record, digest);
        }
        digest(&[0]);
    }

    pub(crate) fn digest_list<R: Record>(&self, head: At<R>, digest: Digest) {
        self.list(head).for_each(|(_, record)| digest_record(record, digest));
        digest(&[0]);
    }

    /// How many records there are in one list of each of a table's.
    pub(crate) fn count_listed<P: Record, R: Record>(&self, list: fn(&P) -> At<R>) -> usize {
        self.records().map(|parent| self.list(list(parent)).count()).sum()
    }

    /// Checks a table's free list, and that its records are as many as lists hold, if they belong in any.
    pub(crate) fn validate_table(&self, part: Part, listed: Option<usize>) -> Validity {
        let (slab, mut cursor) = (self.tables.of(part), self.scan_after::<()>(part, At::NONE));
        let used = core::iter::from_fn(|| cursor.next(self)).count();
        let has_more = |more: usize| slab.has_free(self.anim.words(), slab.count as usize - used + more);
        holds(has_more(0) && !has_more(1), "each free slot is listed")?;
        holds(listed.is_none_or(|listed| listed == used), "each listed record is in one list")
    }
}

fn digest_record<R: Record>(record: &R, digest: Digest) {
    let words = bytemuck::try_cast_slice(core::slice::from_ref(record)).unwrap_or_default();
    digest(words.get(R::LOGICAL.start / size_of::<u32>()..R::LOGICAL.end / size_of::<u32>()).unwrap_or_default());
    record.digest_channels(digest);
}
