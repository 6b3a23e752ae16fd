//! Waking many playbacks without waiting for memory each time.
//!
//! A wake follows a chain of loads, from a playback's record to a key in its bank, and among thousands of
//! playbacks each misses the cache. Making each load for a whole batch first, in a short loop, lets the processor
//! wait for all of them at once.

use core::hint::black_box;

use super::EngineMut;
use crate::math::Scalar;
use crate::play::state::{BlockHead, IS_COMPACT, PlaybackRecord};

/// Where both kinds of clip block have their first cursor, which starts with where its track is.
const FIRST_TRACK: usize = BlockHead::WORDS + 4;

impl<S: Scalar> EngineMut<'_, S> {
    /// Calls `wake` with each playback that is due, in the order of their records.
    #[inline(always)]
    pub(super) fn for_each_due(&mut self, mut wake: impl FnMut(&mut Self, usize)) {
        let mut next = 0;
        // A microcontroller has no cache to miss.
        while IS_COMPACT && let Some(index) = self.state.due.next(next) {
            wake(self, index);
            next = index + 1;
        }
        let mut batch = [0; 256];
        while !IS_COMPACT && let found @ [_, ..] = self.state.due.take_some(&mut next, &mut batch) {
            self.touch(found);
            found.iter().for_each(|&index| wake(self, index as usize));
        }
    }

    #[inline(always)]
    fn touch(&self, playbacks: &[u32]) {
        let each = |load: &dyn Fn(&PlaybackRecord) -> Option<u32>| {
            black_box(playbacks.iter().filter_map(|&index| load(self.playback(index as usize)?)).fold(0, |a, b| a | b))
        };
        // A record may lie across two cache lines.
        if each(&|record| Some(u32::from(record.block().is_some()) | record.order << 1)) & 1 != 0 {
            let track = |record: &PlaybackRecord| self.state.pool.words_from(record.block()?).get(FIRST_TRACK).copied();
            each(&track);
            each(&|record| {
                let keys = self.bank(record.code).get(track(record)? as usize..)?;
                let channel = self.state.channels.touch(self.channel_of(record, 0)?);
                Some(channel | u32::from(keys.first()? | keys.get(64)?))
            });
        }
    }
}
