//! Moving time on.
//!
//! Timed playbacks are functions of time, so they are looked at once, at the end. Only kinds in the pool can have the
//! clocks stop on the way.

use super::clock::{ClockRecord, NORMAL_SPEED};
use super::emit::Emission;
use super::queue::Batch;
use super::record::{Phase, Slot};
use super::single::glide;
use super::tables::Sizes;
use super::{Engine, EngineMut, Lent};
use crate::lanes::HORIZON;
use crate::store::{Access, Exclusive, IS_COMPACT};

/// Host ticks in which even the fastest playback on the fastest clock stays within the [`HORIZON`]: a second.
pub const SAFE_TIME: u32 = HORIZON >> 14;

#[inline(never)]
pub fn advance<'a>(lent: Lent<'a, Exclusive<'a>>, time: u32) {
    let sizes = Sizes::of(&lent.head.capacity);
    let clocks: &mut [ClockRecord] =
        Exclusive::take(&mut lent.words.get_mut(sizes.events..).unwrap_or_default(), sizes.clocks);
    if time <= SAFE_TIME && lent.head.drivers.mirrors.is_none() && clocks.iter().all(|clock| clock.live == 0) {
        return clocks.iter_mut().for_each(|clock| clock.pass(time, 0));
    }
    Engine::new(lent).advance(time);
}

impl EngineMut<'_> {
    #[inline(always)]
    fn advance(&mut self, time: u32) {
        self.begin_advance();
        loop {
            let end = self.elapsed + self.longest_stretch(time - self.elapsed);
            match self.head.drivers.pool {
                Some(pool) => (pool.pass)(self, end),
                None => self.pass_clocks(end - self.elapsed),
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
            self.edit(|engine| (mirrors.pull)(engine, None));
        }
    }

    #[inline]
    pub fn begin_advance(&mut self) {
        self.pull();
        self.is_advancing = true;
        self.queue.rewind();
        self.queue.begin(Batch::Advance);
    }

    #[inline]
    pub fn end_advance(&mut self) {
        self.queue.sort(Batch::Advance, self.head.roots.last_order);
        if let Some(mirrors) = self.head.drivers.mirrors {
            (mirrors.note_changes)(self);
        }
    }

    /// As much of `time` as can pass between two sweeps.
    #[inline]
    pub fn longest_stretch(&self, time: u32) -> u32 {
        if time <= SAFE_TIME {
            return time;
        }
        let stretch = if self.clocks.iter().any(|clock| clock.speed() > NORMAL_SPEED) { HORIZON >> 7 } else { HORIZON };
        time.min(stretch >> self.head.drivers.timeline.map_or(0, |timeline| (timeline.doublings)(self.playbacks)))
    }

    #[inline]
    pub fn pass_clocks(&mut self, time: u32) {
        self.clocks.iter_mut().for_each(|clock| clock.pass(time, self.elapsed));
        self.elapsed += time;
    }

    /// Brings every timed playback up to date. Both layouts wake them in the order of their records, so a full queue
    /// drops the same events.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn sweep(&mut self) {
        if self.clocks.iter().all(|clock| clock.live == clock.stepping) {
            return;
        }
        if !IS_COMPACT {
            self.sweep_lanes();
            return self.for_each_due(|engine, slot| match engine.record(slot).is_single() {
                true => engine.wake_single(slot, true),
                false => engine.wake(slot, Emission::AsItHappened),
            });
        }
        if let Some(pool) = self.head.drivers.pool {
            (pool.sweep_lanes)(self);
        }
        let mut next = 0;
        while let Some(records @ [first, ..]) = self.playbacks.get(next..) {
            let slot = Slot(next);
            let kernel = self.head.drivers.kernels.of(first.kind()).filter(|_| first.phase() == Phase::GLIDING);
            let glided = match (kernel, self.clocks.get(usize::from(first.clock))) {
                (Some(kernel), Some(clock)) => glide(records, clock.now, self.channels.values, kernel),
                _ => 0,
            };
            next += glided.max(1);
            match self.head.drivers.pool {
                _ if glided > 0 || !first.is_live() => {}
                Some(pool) if !first.is_single() => (pool.wake)(self, slot),
                _ => self.wake_single(slot, false),
            }
        }
    }
}
