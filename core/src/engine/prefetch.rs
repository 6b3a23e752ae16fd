//! Waking many playbacks without waiting for memory each time.
//!
//! A wake follows a chain of loads, from a playback's record to a key in its bank, and among thousands of
//! playbacks each misses the cache. Making each load for a whole batch first, in a short loop, lets the processor
//! wait for all of them at once.

use core::hint::black_box;

use super::EngineMut;
use super::channels::owner_of;
use super::record::{Record, Slot};
use crate::store::IS_COMPACT;

impl EngineMut<'_> {
    /// Calls `wake` with each playback that is due, in the order of their records.
    #[inline(always)]
    pub fn for_each_due(&mut self, mut wake: impl FnMut(&mut Self, Slot)) {
        let mut next = 0;
        // A microcontroller has no cache to miss.
        while IS_COMPACT && let Some(index) = self.due.next(next) {
            wake(self, Slot(index));
            next = index + 1;
        }
        let mut batch = [0; 256];
        while !IS_COMPACT && let found @ [_, ..] = self.due.take_some(&mut next, &mut batch) {
            self.touch(found);
            found.iter().for_each(|&index| wake(self, Slot(index as usize)));
        }
    }

    #[inline(always)]
    fn touch(&self, playbacks: &[u32]) {
        let each = |load: &dyn Fn(&Record) -> Option<u32>| {
            black_box(
                playbacks.iter().filter_map(|&index| load(self.record(Slot(index as usize)))).fold(0, |a, b| a | b),
            )
        };
        // A record may lie across two cache lines.
        if each(&|record| Some(u32::from(record.is_clip()) | record.segment.parameters[3] << 1)) & 1 != 0 {
            // The payload of either kind of clip starts with where its first track is.
            let track = |record: &Record| {
                self.pool.words_from(record.pooled().block).first().copied().filter(|_| record.is_clip())
            };
            each(&track);
            each(&|record| {
                let (keys, channel) =
                    (self.bank(record.bank()).get(track(record)? as usize..)?, self.channel_of(record, 0)?);
                let lane =
                    owner_of(self.channels.records, channel) as u32 ^ u32::from(self.lanes.tag(channel).law.variant);
                Some(lane | u32::from(keys.first()? | keys.get(64)?))
            });
        }
    }
}
