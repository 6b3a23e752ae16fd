//! Blocks of words of any size, each with the number of its owner.
//!
//! A new block is built at the top, and so blocks lie in the order that they were made. A freed one keeps its words
//! until those in use slide down over it.

use super::{Access, Exclusive, Shared};

/// The first word counts the words of all blocks, freed ones included.
const FIRST_BLOCK: u32 = 1;
/// A block starts with the size of its body, and its owner.
const HEAD: u32 = 2;
const FREED: u32 = u32::MAX;

pub struct Arena<A: Access>(A::Of<[u32]>);

impl<A: Access> Arena<A> {
    /// The words that an arena takes beside its blocks, and that a block takes beside its body.
    pub const OWN_WORDS: usize = FIRST_BLOCK as usize;
    pub const BLOCK_WORDS: usize = HEAD as usize;

    #[inline(always)]
    pub fn new(words: A::Of<[u32]>) -> Self {
        Self(words)
    }

    #[inline(always)]
    pub fn view(&self) -> Arena<Shared<'_>> {
        Arena(&*self.0)
    }

    /// Where the body of the next block will be. Blocks are known by where their bodies are.
    #[inline]
    pub fn top(&self) -> u32 {
        self.word(0).wrapping_add(FIRST_BLOCK + HEAD)
    }

    /// The words that are left for blocks.
    pub fn room(&self) -> usize {
        self.0.len().saturating_sub(self.top().wrapping_sub(HEAD) as usize)
    }

    #[inline(always)]
    pub fn words_from(&self, at: u32) -> &[u32] {
        self.0.get(at as usize..).unwrap_or_default()
    }

    #[inline]
    pub fn size(&self, block: u32) -> u32 {
        self.word(block.wrapping_sub(HEAD))
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn body(&self, block: u32) -> &[u32] {
        self.words_from(block).get(..self.size(block) as usize).unwrap_or_default()
    }

    pub fn owner(&self, block: u32) -> Option<usize> {
        Some(self.word(block.wrapping_sub(1))).filter(|&owner| owner != FREED).map(|owner| owner as usize)
    }

    /// The first block in use after `previous`.
    pub fn next_block(&self, mut previous: Option<u32>) -> Option<u32> {
        loop {
            let after = |block: u32| block.saturating_add(self.size(block)).saturating_add(HEAD);
            let block = previous.map_or(FIRST_BLOCK + HEAD, after);
            if block >= self.top() || block as usize > self.0.len() {
                return None;
            }
            if self.owner(block).is_some() {
                return Some(block);
            }
            previous = Some(block);
        }
    }

    #[inline(always)]
    fn word(&self, at: u32) -> u32 {
        self.0.get(at as usize).copied().unwrap_or(0)
    }
}

impl Arena<Exclusive<'_>> {
    #[inline(always)]
    pub fn words_from_mut(&mut self, at: u32) -> &mut [u32] {
        self.0.get_mut(at as usize..).unwrap_or_default()
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn body_mut(&mut self, block: u32) -> &mut [u32] {
        let size = self.size(block) as usize;
        self.words_from_mut(block).get_mut(..size).unwrap_or_default()
    }

    /// The room at the top, where a body can be built and then dropped without changing anything.
    pub fn spare(&mut self) -> &mut [u32] {
        self.words_from_mut(self.top())
    }

    /// Makes what has been built at the top readable as a block.
    pub fn seal(&mut self, size: u32) {
        self.set_word(self.top().wrapping_sub(HEAD), size);
    }

    /// Puts the block that was sealed to use.
    pub fn commit(&mut self, owner: usize) {
        let block = self.top();
        self.set_word(block.wrapping_sub(1), owner as u32);
        self.set_word(0, block.wrapping_add(self.size(block)).wrapping_sub(FIRST_BLOCK));
    }

    pub fn free(&mut self, block: u32) {
        debug_assert!(self.owner(block).is_some());
        self.set_word(block.wrapping_sub(1), FREED);
    }

    /// Seals a copy of a block at the top.
    pub fn copy_to_top(&mut self, block: u32) {
        self.copy(block, self.top());
    }

    /// Closes the gaps, and tells `moved` of each block's owner and place.
    pub fn compact(&mut self, mut moved: impl FnMut(usize, u32)) {
        let mut next = self.next_block(None);
        let mut to = FIRST_BLOCK + HEAD;
        while let Some(from) = next {
            next = self.next_block(Some(from));
            self.copy(from, to);
            moved(self.word(to - 1) as usize, to);
            to = to.saturating_add(self.size(to)).saturating_add(HEAD);
        }
        self.set_word(0, to.wrapping_sub(FIRST_BLOCK + HEAD));
    }

    /// Word by word, as `memmove` would cost firmware a kilobyte.
    pub fn copy_words(&mut self, from: u32, to: u32, count: u32) {
        for offset in 0..count.min(self.0.len() as u32) {
            self.set_word(to.wrapping_add(offset), self.word(from.wrapping_add(offset)));
        }
    }

    fn copy(&mut self, from: u32, to: u32) {
        self.copy_words(from.wrapping_sub(HEAD), to.wrapping_sub(HEAD), self.body(from).len() as u32 + HEAD);
    }

    #[cfg_attr(target_os = "none", inline(never))]
    fn set_word(&mut self, at: u32, word: u32) {
        if let Some(place) = self.0.get_mut(at as usize) {
            *place = word;
        }
    }
}
