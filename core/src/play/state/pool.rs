//! The pool, where a clip or recipe that is being played keeps its cursors or steps.
//!
//! Blocks lie one after another and hold no absolute offsets. A new one is built at the top; when that has no room,
//! those in use slide down over the freed ones.

use core::marker::PhantomData;

use bytemuck::{Pod, Zeroable};

use super::{Access, Exclusive, PlaybackRecord, record, record_mut, records, records_mut, words_for};
use crate::built;

pub(super) const HEAD_WORDS: usize = words_for::<PoolHead>(1);
/// The most that a clip of one channel takes, and that a recipe of one step does.
pub(in crate::play) const WORDS_PER_TRACK: usize = 15;
pub(super) const WORDS_PER_STEP: usize = 36;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(in crate::play) struct PoolHead {
    /// The words that blocks take, freed ones included.
    used: u32,
    /// How many playbacks wait for others, and whether any may have no more need to.
    pub waiting: u32,
    pub has_news: u32,
}

/// The start of a block. Its payload follows, then its channels, then the start orders of its leaders.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(in crate::play) struct BlockHead {
    pub size: u32,
    /// The playback, or [`BlockHead::FREE`].
    pub owner: u32,
    /// Of one pass.
    pub length: u32,
    /// The clock's time at which the playback next has something to announce or decide. While it waits for others,
    /// whether one of them has been cancelled.
    pub alarm: u32,
    pub channels: u16,
    pub leaders: u16,
}

impl BlockHead {
    pub const WORDS: usize = words_for::<Self>(1);
    pub const FREE: u32 = u32::MAX;

    #[inline]
    pub fn payload_end(&self) -> usize {
        (self.size as usize).wrapping_sub(usize::from(self.channels) + usize::from(self.leaders))
    }
}

pub(in crate::play) struct Block<'a> {
    pub head: &'a BlockHead,
    pub payload: &'a [u32],
    pub channels: &'a [u32],
    pub leaders: &'a [u32],
}

pub(in crate::play) struct BlockMut<'a> {
    pub head: &'a mut BlockHead,
    pub payload: &'a mut [u32],
    pub channels: &'a [u32],
    pub leaders: &'a mut [u32],
}

/// The layout of a clip's payload: a head, and then a cursor for each channel.
pub(in crate::play) struct Payload<Head, Cursor>(PhantomData<(Head, Cursor)>);

impl<Head: Pod, Cursor: Pod> Payload<Head, Cursor> {
    pub fn of<'a>(block: &Block<'a>) -> Option<(&'a Head, &'a [Cursor])> {
        Some((record(block.payload, 0)?, records(block.payload, words_for::<Head>(1), block.channels.len())?))
    }

    #[inline(always)]
    pub fn of_mut(payload: &mut [u32], channels: usize) -> Option<(&mut Head, &mut [Cursor])> {
        let (head, cursors) = payload.split_at_mut_checked(words_for::<Head>(1))?;
        Some((record_mut(head, 0)?, records_mut(cursors, 0, channels)?))
    }
}

pub(in crate::play) struct Pool<A: Access>(A::Of<[u32]>);

impl<A: Access> Pool<A> {
    #[inline(always)]
    pub fn new(words: A::Of<[u32]>) -> Self {
        Self(words)
    }

    #[inline]
    pub fn head(&self) -> PoolHead {
        record(&self.0, 0).copied().unwrap_or(PoolHead::zeroed())
    }

    /// How many playbacks wait for others.
    #[inline(always)]
    pub fn waiting(&self) -> u32 {
        if built::FOLLOWERS { self.head().waiting } else { 0 }
    }

    /// Where the next block will be.
    #[inline]
    pub fn top(&self) -> u32 {
        self.head().used.wrapping_add(HEAD_WORDS as u32)
    }

    #[inline(always)]
    pub fn words_from(&self, at: u32) -> &[u32] {
        self.0.get(at as usize..).unwrap_or_default()
    }

    #[inline(always)]
    pub fn block_head(&self, at: u32) -> Option<&BlockHead> {
        record(&self.0, at as usize)
    }

    #[inline(always)]
    pub fn block(&self, at: u32) -> Option<Block<'_>> {
        let head = self.block_head(at)?;
        let words = self.0.get(at as usize..)?.get(..head.size as usize)?;
        let (body, lists) = words.split_at_checked(head.payload_end())?;
        let (channels, leaders) = lists.split_at_checked(head.channels.into())?;
        Some(Block { head, payload: body.get(BlockHead::WORDS..)?, channels, leaders })
    }

    /// The first block in use after the one at `previous`, in the order that they were made.
    pub fn next_block(&self, previous: Option<u32>) -> Option<u32> {
        let end = |at: u32| at.checked_add(self.block(at)?.head.size);
        let mut at = previous.map_or(Some(HEAD_WORDS as u32), end)?;
        while at < self.top() {
            if self.block(at)?.head.owner != BlockHead::FREE {
                return Some(at);
            }
            at = end(at)?;
        }
        None
    }
}

impl Pool<Exclusive<'_>> {
    pub fn head_mut(&mut self) -> Option<&mut PoolHead> {
        record_mut(self.0, 0)
    }

    #[inline(always)]
    pub fn block_mut(&mut self, at: u32) -> Option<BlockMut<'_>> {
        let (head, rest) = self.0.get_mut(at as usize..)?.split_at_mut_checked(BlockHead::WORDS)?;
        let head: &mut BlockHead = record_mut(head, 0)?;
        let (payload, lists) = rest.split_at_mut_checked(head.payload_end().wrapping_sub(BlockHead::WORDS))?;
        let (channels, lists) = lists.split_at_mut_checked(head.channels.into())?;
        Some(BlockMut { payload, channels, leaders: lists.get_mut(..head.leaders.into())?, head })
    }

    /// The room above the top, where a block can be built and then dropped without changing anything.
    pub fn spare(&mut self) -> &mut [u32] {
        let top = self.top() as usize;
        self.0.get_mut(top..).unwrap_or_default()
    }

    /// Puts the block that was built at the top to use.
    pub fn commit(&mut self, owner: usize) -> Option<()> {
        let head = self.block_mut(self.top())?.head;
        debug_assert!(head.size as usize >= BlockHead::WORDS);
        head.owner = owner as u32;
        let size = head.size;
        let pool = self.head_mut()?;
        pool.used = pool.used.wrapping_add(size);
        Some(())
    }

    pub fn free(&mut self, at: u32, was_waiting: bool) -> Option<()> {
        debug_assert!(self.block_head(at).is_some_and(|head| head.owner != BlockHead::FREE));
        debug_assert!(!was_waiting || self.waiting() > 0);
        self.block_mut(at)?.head.owner = BlockHead::FREE;
        let pool = self.head_mut()?;
        pool.waiting = pool.waiting.saturating_sub(was_waiting.into());
        Some(())
    }

    pub fn compact(&mut self, playbacks: &mut [PlaybackRecord]) -> Option<()> {
        let (mut to, mut next) = (HEAD_WORDS, self.next_block(None));
        while let Some(from) = next {
            next = self.next_block(Some(from));
            let BlockHead { size, owner, .. } = *self.block(from)?.head;
            playbacks.get_mut(owner as usize)?.source = to as u32;
            self.copy(from as usize, to, size)?;
            to += size as usize;
        }
        self.head_mut()?.used = (to - HEAD_WORDS) as u32;
        Some(())
    }

    /// Builds a block at the top as a copy of another.
    pub fn copy_to_top(&mut self, from: u32) -> Option<()> {
        self.copy(from as usize, self.top() as usize, self.block_head(from)?.size)
    }

    fn copy(&mut self, from: usize, to: usize, size: u32) -> Option<()> {
        for word in 0..size as usize {
            *self.0.get_mut(to + word)? = *self.0.get(from + word)?;
        }
        Some(())
    }
}
