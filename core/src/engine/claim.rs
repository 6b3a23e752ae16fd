//! Ownership: a playback taking a channel from another, getting a record, and ending.

use super::EngineMut;
use super::error::{Error, require};
use super::event::CancelReason;
use super::handle::Playback;
use super::queue::{Batch, Code, EventRecord};
use super::record::{Flags, Phase, Record, Slot};
use crate::store::{IS_COMPACT, Index, free_link};

impl EngineMut<'_> {
    /// Checks that a newcomer may have a channel, and says whether taking it will free a record.
    #[inline]
    pub fn check_claim(&mut self, channel: usize, newcomer: &Record) -> Result<bool, Error> {
        if let Some(mirrors) = self.head.drivers.mirrors {
            (mirrors.pull)(self, Some(channel));
        }
        let Some(owner) = self.channels.owner(channel).map(|owner| self.record(owner)) else { return Ok(false) };
        let gives_way = owner.priority <= newcomer.priority && !self.channels.is_locked(channel);
        require(gives_way && !newcomer.flags.has(Flags::REJECTS), Error::Busy)?;
        Ok(is_ended_by_loss(owner, newcomer) && !owner.flags.has(Flags::KEEP))
    }

    /// Takes a channel from its owner. Its lane may be left for the newcomer to overwrite.
    #[inline]
    pub fn evict(&mut self, channel: usize, newcomer: &Record) {
        let Some(owner) = self.channels.owner(channel) else { return };
        match self.head.drivers.pool {
            Some(pool) if !is_ended_by_loss(self.record(owner), newcomer) => (pool.release)(self, owner, channel),
            _ => {
                self.channels.set_owner(channel, None);
                self.cancel(owner, CancelReason::Replaced);
            }
        }
    }

    /// A newcomer is counted before it evicts, so that replacing a clock's only playback does not make it idle.
    #[inline]
    pub fn count_in(&mut self, newcomer: &Record) {
        if let Some(clock) = self.clocks.get_mut(usize::from(newcomer.clock)) {
            clock.live = clock.live.wrapping_add(1);
        }
    }

    /// Copies a draft to a free record, with the next start order.
    #[inline]
    pub fn allocate(&mut self, draft: &Record) -> Slot {
        let roots = &mut self.head.roots;
        let slot = Slot(roots.free_playback as usize);
        debug_assert!(self.playbacks.get(slot.0).is_some_and(|record| record.phase() == Phase::FREE));
        if let Some(record) = self.playbacks.get_mut(slot.0) {
            roots.free_playback = free_link(slot.0, record.next_free());
            roots.last_order = roots.last_order.wrapping_add(1).max(1);
            *record = *draft;
            record.order = roots.last_order;
        }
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
        let (channel, flags) = (record.channel(), record.flags);
        match self.head.drivers.pool {
            _ if !record.is_live() => return,
            Some(pool) if !record.is_single() => (pool.dismantle)(self, slot),
            _ => self.dismantle_single(slot, channel),
        }
        if let Some(followers) = self.head.drivers.followers.filter(|_| flags.has(Flags::FOLLOWED)) {
            (followers.strike)(self, slot, reason.is_none());
        }
        let code = if reason.is_some() { Code::CANCELLED } else { Code::COMPLETED };
        self.emit(slot, code, time, reason.map_or(0, |reason| reason as u32));

        let Some((record, clock)) = self.record_mut(slot) else { return };
        debug_assert!(clock.live > 0);
        clock.live = clock.live.wrapping_sub(1);
        let idle = EventRecord::new(Code::IDLE, Playback::default(), time, record.clock, clock.generation.into());
        let is_idle = clock.live == 0;
        if flags.has(Flags::KEEP) {
            record.keep(reason, clock);
        } else {
            self.free(slot);
        }
        if is_idle {
            self.queue.push(idle);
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
        if self.channels.is_owned_by(channel, slot) {
            self.channels.set_owner(channel, None);
            if !IS_COMPACT {
                self.lanes.clear(channel);
            }
        }
        if !IS_COMPACT {
            self.due.set(slot.0, false);
        }
    }
}

/// Whether losing one channel to `newcomer` is the end of `owner`.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
fn is_ended_by_loss(owner: &Record, newcomer: &Record) -> bool {
    let is_last_channel = owner.is_single() || owner.count() == 1;
    is_last_channel || !(newcomer.flags.has(Flags::TAKES_OVER) || owner.flags.has(Flags::LOCKS))
}
