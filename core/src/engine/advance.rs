//! Moving time on.
//!
//! Timed playbacks are functions of time, so they are looked at once, at the end. Only kinds in the pool can have the
//! clocks stop on the way.

use super::clock::ClockRecord;
use super::emit::Emission;
use super::pacing::SAFE_TIME;
use super::queue::Batch;
use super::record::{Phase, Slot};
use super::tables::Sizes;
use super::{EngineMut, Head};
use crate::store::{Access, Exclusive, IS_COMPACT};

/// Moves the clocks on if that is all that an advance would do, and says whether it has.
#[inline(never)]
pub fn pass_if_idle(head: &Head, mut words: &mut [u32], time: u32) -> bool {
    let sizes = Sizes::of(&head.capacity);
    Exclusive::take::<u32>(&mut words, sizes.events);
    let clocks: &mut [ClockRecord] = Exclusive::take(&mut words, sizes.clocks);
    let is_idle = time <= SAFE_TIME && head.drivers.mirrors.is_none() && clocks.iter().all(|clock| clock.live == 0);
    if is_idle {
        clocks.iter_mut().for_each(|clock| (head.drivers.pacing.pass)(clock, time, 0));
    }
    is_idle
}

impl EngineMut<'_> {
    #[inline(never)]
    pub fn advance(&mut self, time: u32) {
        self.begin_advance();
        loop {
            let stretch = self.longest_stretch(time - self.elapsed);
            match self.head.drivers.pool {
                Some(pool) => (pool.pass)(self, stretch),
                None => self.pass_clocks(stretch),
            }
            self.sweep();
            if self.elapsed >= time {
                break;
            }
        }
        self.end_advance();
    }

    /// Notices what the host has written to its variables.
    #[inline]
    pub fn pull(&mut self) {
        if let Some(mirrors) = self.head.drivers.mirrors {
            (mirrors.pull)(self, None);
        }
    }

    /// The same for one channel.
    #[inline]
    pub fn pull_channel(&mut self, channel: usize) {
        if let Some(mirrors) = self.head.drivers.mirrors {
            (mirrors.pull)(self, Some(channel));
        }
    }

    #[inline]
    pub fn begin_advance(&mut self) {
        self.pull();
        self.is_advancing = true;
        if !IS_COMPACT {
            // It leaves room to sort in.
            self.queue.rewind();
        }
        self.queue.begin(Batch::Advance);
    }

    #[inline]
    pub fn end_advance(&mut self) {
        self.queue.sort(Batch::Advance, self.head.roots.last_order);
        if let Some(mirrors) = self.head.drivers.mirrors {
            (mirrors.note_changes)(self);
        }
    }

    #[inline]
    pub fn longest_stretch(&self, time: u32) -> u32 {
        (self.head.drivers.pacing.longest_stretch)(self, time)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn pass_clocks(&mut self, time: u32) {
        self.clocks.iter_mut().for_each(|clock| (self.head.drivers.pacing.pass)(clock, time, self.elapsed));
        self.elapsed += time;
    }

    /// Brings every timed playback up to date. Both layouts wake them in the order of their records, so a full queue
    /// drops the same events.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn sweep(&mut self) {
        if !IS_COMPACT {
            if self.sweep_lanes() && !self.due.is_empty() {
                self.for_each_due(|engine, slot| match engine.record(slot).is_single() {
                    true => engine.wake_single(slot, true),
                    false => engine.wake(slot, Emission::AsItHappened),
                });
            }
            return;
        }
        if self.head.drivers.pool.is_some_and(|pool| !(pool.sweep_lanes)(self)) {
            return;
        }
        let mut next = 0;
        while let Some(record) = self.playbacks.get(next) {
            let (slot, phase) = (Slot(next), record.phase());
            if phase == Phase::GLIDING {
                next = self.glide(slot).0;
            }
            if next == slot.0 {
                next += 1;
                match self.head.drivers.pool {
                    _ if phase < Phase::PLAYING => {}
                    Some(pool) => (pool.wake)(self, slot),
                    None => self.wake_single(slot, false),
                }
            }
        }
    }
}
