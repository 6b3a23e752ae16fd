//! A table of records of one size, each with a generation and a place in one list.
//!
//! Records are numbered from 1, so that 0 is none. No walk is longer than its table, whatever the words hold.

use core::ops::Range;

use super::Index;

/// A slot is a generation, which is odd while it is in use; the number of the next in its list; and the record.
const HEAD: usize = 2;

/// Where a table lies, counted from the end of the words, which lets what is before it grow.
#[derive(Clone, Copy)]
pub struct Slab {
    /// The words from its start to the end of all.
    pub depth: u32,
    pub count: Index,
    /// How many slots lie before the first that is free.
    pub free: Index,
    stride: Index,
}

/// A walk along a list or through a table, during which the record last given may be freed.
pub struct Walk {
    next: u32,
    left: Index,
    is_list: bool,
}

impl Slab {
    /// An empty table for records of this many bytes.
    pub const fn of(bytes: usize) -> Self {
        Self { depth: 0, count: 0, free: 0, stride: (HEAD + bytes / size_of::<u32>()) as Index }
    }

    pub const fn words(&self) -> usize {
        self.count as usize * self.stride as usize
    }

    /// A record's words, which are none unless it is in use.
    #[inline]
    pub fn record<'w>(&self, words: &'w [u32], number: u32) -> &'w [u32] {
        match self.slot(words, number) {
            [generation, _, record @ ..] if generation % 2 == 1 => record,
            _ => &[],
        }
    }

    #[inline]
    pub fn record_mut<'w>(&self, words: &'w mut [u32], number: u32) -> &'w mut [u32] {
        match self.slot_mut(words, number) {
            [generation, _, record @ ..] if *generation % 2 == 1 => record,
            _ => &mut [],
        }
    }

    #[inline]
    pub fn generation(&self, words: &[u32], number: u32) -> u32 {
        self.slot(words, number).first().copied().unwrap_or(0)
    }

    #[inline]
    pub fn next(&self, words: &[u32], number: u32) -> u32 {
        self.slot(words, number).get(1).copied().unwrap_or(0)
    }

    pub fn set_next(&self, words: &mut [u32], number: u32, next: u32) {
        if let [_, place, ..] = self.slot_mut(words, number) {
            *place = next;
        }
    }

    pub fn has_free(&self, words: &[u32], count: usize) -> bool {
        let next = |number: u32| Some(self.slot(words, number).get(1)? ^ number);
        (0..count).try_fold(self.free as _, |before: u32, _| next(before.wrapping_add(1))).is_some()
    }

    /// Puts a free slot to use, in no list, and gives its number.
    pub fn take(&mut self, words: &mut [u32]) -> Option<u32> {
        let number = u32::wrapping_add(self.free as _, 1);
        let [generation, next, ..] = self.slot_mut(words, number) else { return None };
        debug_assert!(generation.is_multiple_of(2), "a slot in use is on the free list");
        *generation = generation.wrapping_add(1);
        // A free slot holds 0 if it leads to the slot after, so that zeroed slots are a free list.
        self.free = (core::mem::take(next) ^ number) as Index;
        Some(number)
    }

    pub fn release(&mut self, words: &mut [u32], number: u32) {
        if let [generation, next, ..] = self.slot_mut(words, number)
            && *generation % 2 == 1
        {
            (*generation, *next) = (generation.wrapping_add(1), (self.free ^ number as Index) as _);
            self.free = (number - 1) as Index;
        }
    }

    /// Starts at a record, and goes along its list or else through the rest of the table.
    #[inline]
    pub fn walk(&self, first: u32, is_list: bool) -> Walk {
        Walk { next: first, left: self.count, is_list }
    }

    /// The number of a walk's next record that is in use, or 0.
    #[inline]
    pub fn step(&self, words: &[u32], walk: &mut Walk) -> u32 {
        while let (1.., number, [generation, next, ..]) = (walk.left, walk.next, self.slot(words, walk.next)) {
            (walk.left, walk.next) = (walk.left - 1, if walk.is_list { *next } else { number + 1 });
            if generation % 2 == 1 {
                return number;
            }
        }
        0
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn slot<'w>(&self, words: &'w [u32], number: u32) -> &'w [u32] {
        self.range(number, words.len()).and_then(|slot| words.get(slot)).unwrap_or_default()
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn slot_mut<'w>(&self, words: &'w mut [u32], number: u32) -> &'w mut [u32] {
        self.range(number, words.len()).and_then(|slot| words.get_mut(slot)).unwrap_or_default()
    }

    #[inline(always)]
    fn range(&self, number: u32, length: usize) -> Option<Range<usize>> {
        let (index, stride) = (number.wrapping_sub(1) as usize, self.stride as usize);
        let start = length.wrapping_sub(self.depth as usize).wrapping_add(index.wrapping_mul(stride));
        (index < self.count as usize).then_some(start..start.wrapping_add(stride))
    }
}
