//! A set of record numbers.

use super::{Access, Exclusive, Shared};

pub struct Bits<A: Access>(A::Of<[u32]>);

impl<A: Access> Bits<A> {
    #[inline(always)]
    pub fn new(words: A::Of<[u32]>) -> Self {
        Self(words)
    }

    #[inline(always)]
    pub fn view(&self) -> Bits<Shared<'_>> {
        Bits(&*self.0)
    }

    /// The words for this many records. It is far below where `div_ceil`'s care would be needed.
    #[inline(always)]
    pub const fn words(count: usize) -> usize {
        (count + 31) >> 5
    }

    #[inline]
    pub fn contains(&self, index: usize) -> bool {
        self.0.get(index / 32).is_some_and(|word| word >> (index % 32) & 1 != 0)
    }

    /// It has no branch, so it is far quicker than a search that finds nothing.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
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

    /// Writes the members of the words from `word` on to `out`, until that is half full, and moves `word` on.
    #[inline]
    pub fn take_some<'o>(&self, word: &mut usize, out: &'o mut [u32; 256]) -> &'o [u32] {
        let mut count = 0;
        for pair in self.0.get(*word..).unwrap_or_default().chunks(2) {
            let mut mask = pair.iter().rev().fold(0, |mask, &word| mask << 32 | u64::from(word));
            // Three at a time, whether or not there are that many, so that the loop seldom has to turn.
            loop {
                for _ in 0..3 {
                    out[count % out.len()] = 32 * *word as u32 + mask.trailing_zeros();
                    (count, mask) = (count + usize::from(mask != 0), mask & mask.wrapping_sub(1));
                }
                if mask == 0 {
                    break;
                }
            }
            *word += 2;
            if count >= out.len() / 2 {
                break;
            }
        }
        out.get(..count).unwrap_or_default()
    }
}

impl Bits<Exclusive<'_>> {
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn set(&mut self, index: usize, is_member: bool) {
        if let Some(word) = self.0.get_mut(index / 32) {
            *word = *word & !(1 << (index % 32)) | u32::from(is_member) << (index % 32);
        }
    }
}
