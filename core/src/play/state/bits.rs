//! A set of record numbers.

use super::{Access, Exclusive};

pub(in crate::play) struct Bits<A: Access>(A::Of<[u32]>);

impl<A: Access> Bits<A> {
    #[inline(always)]
    pub fn new(words: A::Of<[u32]>) -> Self {
        Self(words)
    }

    #[inline]
    pub fn contains(&self, index: usize) -> bool {
        self.0.get(index / 32).is_some_and(|word| word >> (index % 32) & 1 != 0)
    }

    /// The lowest member that is at least `from`.
    #[inline]
    pub fn next(&self, from: usize) -> Option<usize> {
        let mut at = from / 32;
        let mut word = self.0.get(at)? & u32::MAX << (from % 32);
        while word == 0 {
            at += 1;
            word = *self.0.get(at)?;
        }
        Some(at * 32 + word.trailing_zeros() as usize)
    }

    /// Writes the members from `next` on to `out`, until that is full.
    #[inline]
    pub fn take_some<'o>(&self, next: &mut usize, out: &'o mut [u32]) -> &'o [u32] {
        let mut count = 0;
        while let Some(place) = out.get_mut(count)
            && let Some(member) = self.next(*next)
        {
            (*place, *next, count) = (member as u32, member + 1, count + 1);
        }
        out.get(..count).unwrap_or_default()
    }
}

impl Bits<Exclusive<'_>> {
    #[inline(always)]
    pub fn set(&mut self, index: usize, is_member: bool) {
        if let Some(word) = self.0.get_mut(index / 32) {
            *word = *word & !(1 << (index % 32)) | u32::from(is_member) << (index % 32);
        }
    }
}
