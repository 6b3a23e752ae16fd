//! Waking many playbacks without waiting for memory each time.
//!
//! A wake follows a chain of five loads, from a playback's record to a key in its bank, and among thousands of
//! playbacks each misses the cache. Following the chains of a batch in one short loop first lets the processor wait
//! for all of them at once.

use core::hint::black_box;

use super::Editor;
use crate::clip::time_of_key;
use crate::math::Scalar;
use crate::play::state::{BlockHead, IS_COMPACT};

const BATCH: usize = 32;

/// Where both kinds of clip block have their first cursor, which starts with a track and a key.
const FIRST_CURSOR: usize = 4;

impl<S: Scalar> Editor<'_, S> {
    /// Calls `wake` with each playback that is due, in the order of their records.
    #[inline(always)]
    pub(super) fn for_each_due(&mut self, mut wake: impl FnMut(&mut Self, usize)) {
        let mut next = 0;
        // A microcontroller has no cache to miss.
        while IS_COMPACT && let Some(index) = self.state.due.next(next) {
            wake(self, index);
            next = index + 1;
        }
        let mut batch = [0; BATCH + 32];
        while !IS_COMPACT && let found @ [_, ..] = self.state.due.take_some(&mut next, &mut batch) {
            black_box(found.iter().fold(0, |sum, &index| sum ^ self.touch(index as usize).unwrap_or(0)));
            found.iter().for_each(|&index| wake(self, index as usize));
        }
    }

    #[inline(always)]
    fn touch(&self, index: usize) -> Option<u32> {
        let record = self.playback(index)?;
        let Some(block) = record.block() else { return Some(self.state.channels.touch(record.link as usize)) };
        let words = self.state.pool.words_from(block);
        let head: &BlockHead = self.state.pool.block_head(block)?;
        let &[track, key] = words.get(BlockHead::WORDS + FIRST_CURSOR..)?.first_chunk()?;
        let channel = *words.get(head.payload_end())?;
        Some(self.state.channels.touch(channel as usize) ^ time_of_key(self.bank(record.code), track, key)?)
    }
}
