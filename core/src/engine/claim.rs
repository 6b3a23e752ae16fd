//! Ownership: a playback taking a channel from another, getting a record, and ending.

use super::EngineMut;
use super::event::CancelReason;
use super::queue::{Batch, Code};
use super::record::{Claim, Flags, Phase, Record, Slot};
use crate::store::{IS_COMPACT, Index, free_link};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Taking {
    Refused,
    Allowed,
    /// It is allowed, and is the end of an owner that is not kept.
    FreesRecord,
}

impl EngineMut<'_> {
    /// What it would mean for a newcomer to take a channel.
    #[inline]
    pub fn check_claim(&mut self, channel: usize, claim: Claim) -> Taking {
        self.pull_channel(channel);
        let Some(owner) = self.channels.owner(channel).map(|owner| self.record(owner)) else { return Taking::Allowed };
        if claim.priority < owner.priority || claim.flags.has(Flags::REJECTS) || self.channels.is_locked(channel) {
            Taking::Refused
        } else if owner.flags.has(Flags::KEEP) || !owner.is_ended_by_loss(claim) {
            Taking::Allowed
        } else {
            Taking::FreesRecord
        }
    }

    /// Takes a channel from its owner. Its lane may be left for the newcomer to overwrite.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn evict(&mut self, channel: usize, claim: Claim) {
        let Some(owner) = self.channels.owner(channel) else { return };
        match self.head.drivers.pool {
            Some(pool) => (pool.evict)(self, owner, channel, claim),
            None => self.replace(owner, channel),
        }
    }

    /// Ends the owner of a channel that is being taken.
    #[inline]
    pub fn replace(&mut self, owner: Slot, channel: usize) {
        if !IS_COMPACT {
            // Its lane is then not moved out of its run, only for the newcomer's to be moved in.
            self.channels.set_owner(channel, None);
        }
        self.cancel(owner, CancelReason::Replaced);
    }

    /// A newcomer is counted before it evicts, so that replacing a clock's only playback does not make it idle.
    #[inline]
    pub fn count_in(&mut self, clock: u8) {
        if let Some(clock) = self.clocks.get_mut(usize::from(clock)) {
            clock.live = clock.live.wrapping_add(1);
        }
    }

    /// Takes a record off the free list, and gives it the next start order.
    #[inline]
    pub fn take_record(&mut self) -> Slot {
        let roots = &mut self.head.roots;
        let slot = Slot(roots.free_playback as usize);
        debug_assert!(self.playbacks.get(slot.0).is_some_and(|record| record.phase() == Phase::FREE));
        if let Some(record) = self.playbacks.get_mut(slot.0) {
            roots.free_playback = free_link(slot.0, record.next_free());
            roots.last_order = roots.last_order.wrapping_add(1).max(1);
            record.order = roots.last_order;
        }
        slot
    }

    /// The same, for a copy of a draft.
    pub fn allocate(&mut self, draft: &Record) -> Slot {
        let slot = self.take_record();
        self.update(slot, |record| *record = draft.in_order(record.order));
        slot
    }

    #[inline]
    pub fn free(&mut self, slot: Slot) {
        debug_assert!(self.record(slot).phase() != Phase::FREE);
        let link = free_link(slot.0, core::mem::replace(&mut self.head.roots.free_playback, slot.0 as Index));
        self.update(slot, |record| record.free(link));
    }

    #[inline(always)]
    pub fn cancel(&mut self, slot: Slot, reason: CancelReason) {
        self.end(slot, Some(reason), self.elapsed);
    }

    /// Cancels each live playback that `depends` says to, in an order that is the same on every target.
    pub fn cancel_each(&mut self, reason: CancelReason, depends: &dyn Fn(&Self, &Record) -> bool) {
        self.queue.begin(Batch::Call);
        for slot in self.slots() {
            if self.record(slot).is_live() && depends(self, self.record(slot)) {
                self.cancel(slot, reason);
            }
        }
        self.queue.sort(Batch::Call, self.head.roots.last_order);
    }

    /// Ends a live playback, as cancelled if there is a reason, at this time of the host's step.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn end(&mut self, slot: Slot, reason: Option<CancelReason>, time: u32) {
        let record = self.record(slot);
        match self.head.drivers.pool {
            _ if !record.is_live() => return,
            Some(pool) if !record.is_single() => (pool.dismantle)(self, slot),
            _ => self.dismantle_single(slot, record.channel()),
        }
        if let Some(followers) = self.head.drivers.followers {
            (followers.strike)(self, slot, reason.is_none());
        }
        let code = if reason.is_some() { Code::CANCELLED } else { Code::COMPLETED };
        self.emit(slot, code, time, reason.map_or(0, |reason| reason as u32));

        let pacing = self.head.drivers.pacing;
        let Some((record, clock)) = self.record_mut(slot) else { return };
        debug_assert!(clock.live > 0);
        clock.live = clock.live.wrapping_sub(1);
        let idle_clock = (clock.live == 0).then_some(clock.generation);
        if record.flags.has(Flags::KEEP) {
            record.keep(reason, (pacing.own_time)(record, clock));
        } else {
            self.free(slot);
        }
        if let Some(generation) = idle_clock {
            self.emit(slot, Code::IDLE, time, generation.into());
        }
    }

    /// Writes a channel, and cancels its owner.
    pub fn overwrite(&mut self, channel: usize, value: u32, reason: CancelReason) {
        if let Some(owner) = self.channels.owner(channel) {
            self.cancel(owner, reason);
        }
        self.channels.write(channel, value);
    }

    #[inline(always)]
    fn dismantle_single(&mut self, slot: Slot, channel: usize) {
        if IS_COMPACT || self.channels.is_owned_by(channel, slot) {
            self.channels.set_owner(channel, None);
            if !IS_COMPACT {
                self.lanes.vacate(channel);
            }
        }
        if !IS_COMPACT {
            self.due.set(slot.0, false);
        }
    }
}
