//! Ownership: a playback getting its channels, losing one, and ending.

use super::{EngineMut, timed_clip};
use crate::built;
use crate::math::{Scalar, Ticks};
use crate::play::error::require;
use crate::play::recipe::{inherit, resolve};
use crate::play::state::{Batch, EventRecord, Flags, Index, NONE, PlaybackRecord, Source, free_link};
use crate::play::{CancelReason, Error, Playback, Resource};

impl<S: Scalar> EngineMut<'_, S> {
    /// Starts a playback whose block has been built, and that has passed every check but for its channels and a
    /// free record.
    pub(super) fn admit(&mut self, record: PlaybackRecord) -> Result<usize, Error> {
        self.check_claims_and_room(&record)?;
        self.count_live(record.clock, 1);
        self.evict(&record);
        let index = self.allocate(record).ok_or(Error::Full(Resource::Playbacks))?;
        self.begin(index);
        Ok(index)
    }

    /// A newcomer is counted before it evicts, so that replacing a clock's only playback does not make it idle.
    #[inline]
    pub(super) fn count_live(&mut self, clock: u8, change: i8) {
        if let Some(clock) = self.state.clocks.get_mut(usize::from(clock)) {
            clock.live = clock.live.wrapping_add_signed(change.into());
        }
    }

    #[inline]
    pub(super) fn check_claims_and_room(&mut self, record: &PlaybackRecord) -> Result<(), Error> {
        require(
            self.check_claims(record)? || self.has_free_record() || (built::POOL && self.takes_all_of_one(record)),
            Error::Full(Resource::Playbacks),
        )
    }

    /// Whether a newcomer takes every channel of a playback that would then be freed.
    #[cold]
    fn takes_all_of_one(&self, record: &PlaybackRecord) -> bool {
        let owners = || {
            (0..).map_while(|nth| self.channel_of(record, nth)).filter_map(|channel| self.state.channels.owner(channel))
        };
        owners().any(|owner| {
            let taken = owners().filter(|&other| other == owner).count();
            self.playback(owner).is_some_and(|owner| {
                taken == owner.link as usize && owner.block().is_some() && !owner.flags.has(Flags::KEEP)
            })
        })
    }

    /// Checks that a playback may have its channels, and says whether taking them will free a record.
    #[inline]
    pub(super) fn check_claims(&mut self, record: &PlaybackRecord) -> Result<bool, Error> {
        let (mut nth, mut frees_a_record) = (0, false);
        while let Some(channel) = self.channel_of(record, nth) {
            self.pull(channel);
            if let Some(owner) = self.state.channels.owner(channel).and_then(|owner| self.playback(owner)) {
                if record.flags.has(Flags::REJECTS)
                    || owner.priority > record.priority
                    || self.state.channels.is_locked(channel)
                {
                    return Err(Error::Busy);
                }
                frees_a_record |= is_ended_by_loss(owner, record) && !owner.flags.has(Flags::KEEP);
            }
            nth += 1;
        }
        Ok(frees_a_record)
    }

    /// Takes a playback's channels from their owners. Their lanes are left for it to overwrite.
    #[inline]
    pub(super) fn evict(&mut self, record: &PlaybackRecord) -> Option<()> {
        if record.kind() == Source::Recipe {
            self.note_handovers(record);
        }
        let mut nth = 0;
        loop {
            let channel = self.channel_of(record, nth)?;
            if let Some(owner) = self.state.channels.owner(channel) {
                let is_ended = is_ended_by_loss(self.playback(owner)?, record);
                if is_ended {
                    self.state.channels.set_owner(channel, NONE);
                    self.cancel(owner, CancelReason::Replaced);
                } else {
                    self.release(owner, channel);
                }
            }
            nth += 1;
        }
    }

    #[inline(never)]
    fn note_handovers(&mut self, heir: &PlaybackRecord) {
        inherit::<S, _>(
            self,
            |engine| Some(engine.state.pool.block_mut(heir.source)?.payload),
            |engine, channel| engine.handover(channel, heir),
        );
    }

    /// Takes a record off the free list, and returns it with the next start order.
    #[inline(always)]
    pub(super) fn take_record(&mut self) -> Option<(usize, u32)> {
        let index = self.roots.free_playback as usize;
        debug_assert!(self.playback(index).is_none_or(|record| record.kind() == Source::Free));
        self.roots.free_playback = free_link(index, self.playback(index)?.link);
        self.roots.last_order = self.roots.last_order.wrapping_add(1).max(1);
        Some((index, self.roots.last_order))
    }

    /// Gives a record to the playback whose block has been built.
    pub(super) fn allocate(&mut self, mut record: PlaybackRecord) -> Option<usize> {
        let index;
        (index, record.order) = self.take_record()?;
        self.state.pool.commit(index);
        self.change(index, |place| *place = record);
        Some(index)
    }

    /// Makes a playback with a block the owner of its channels, which have none, and sets it off from now.
    pub(super) fn begin(&mut self, index: usize) -> Option<()> {
        let bank = self.bank(self.playback(index)?.code);
        let record = self.state.playbacks.get_mut(index)?;
        record.anchor = self.state.clocks.get(usize::from(record.clock))?.time_for(record.kind());
        self.state.due.set(index, record.is_running());
        let (block, channels) = (self.state.pool.block_mut(record.source)?, &mut self.state.channels);
        for &channel in block.channels {
            debug_assert!(channels.owner(channel as usize).is_none(), "its owner was not evicted");
            channels.set_owner(channel as usize, index as Index);
            channels.lanes.clear(channel as usize);
        }
        (record.link, block.head.alarm) = (block.head.channels as Index, record.anchor);
        match record.kind() {
            Source::Physics => return self.restart_physics(index),
            Source::Recipe => {
                let outline = resolve(block.payload, channels.values, record.delay() == 0, self.host);
                record.flags.set(Flags::OPEN, outline.is_open);
                block.head.length = outline.length;
            }
            _ => {}
        }
        record.fit_to(block.head.length);
        if built::FADES && record.kind() == Source::Timed {
            let place = record.place(&record.cycle(block.head.length));
            timed_clip::begin_fade(block, bank, record, place, channels.values);
        }
        Some(())
    }

    /// Takes one channel from a playback, which goes on.
    pub fn release(&mut self, index: usize, channel: usize) {
        debug_assert!(self.state.channels.is_owned_by(channel, index));
        self.adjust(index, |record| record.link = record.link.wrapping_sub(record.block().is_some().into()));
        self.state.channels.set_owner(channel, NONE);
        self.state.channels.lanes.clear(channel);
    }

    #[inline]
    pub fn cancel(&mut self, index: usize, reason: CancelReason) {
        self.end(index, Some(reason), self.elapsed);
    }

    /// Cancels each live playback that `depends` says to, in an order that is the same on every target.
    pub fn cancel_each(&mut self, reason: CancelReason, depends: impl Fn(&Self, &PlaybackRecord) -> bool) {
        self.state.queue.begin(Batch::Call);
        for index in 0..self.state.playbacks.len() {
            if self.playback(index).is_some_and(|record| record.is_live() && depends(self, record)) {
                self.cancel(index, reason);
            }
        }
        self.state.queue.sort(Batch::Call, self.roots.last_order);
    }

    /// Ends a live playback, as cancelled if there is a reason, at this time of the host's step.
    pub(super) fn end(&mut self, index: usize, reason: Option<CancelReason>, time: u32) -> Option<()> {
        let record = *self.playback(index).filter(|record| record.is_live())?;
        if record.flags.has(Flags::KEEP) {
            self.keep(index, reason);
        } else {
            self.free(index);
        }
        self.state.due.set(index, false);
        self.for_each_owned(index, &record, |engine, channel| {
            engine.state.channels.set_owner(channel, NONE);
            engine.state.channels.lanes.clear(channel);
        });
        if let Some(block) = record.block() {
            self.state.pool.free(block, record.flags.has(Flags::WAITING));
        }
        if record.flags.has(Flags::FOLLOWED) {
            self.tell_followers(&record, reason.is_none());
        }

        let kind = if reason.is_some() { EventRecord::CANCELLED } else { EventRecord::COMPLETED };
        let code = reason.map_or(0, |reason| reason as u32);
        self.state.queue.push(EventRecord::new(kind, record.handle(index), time, record.clock, code));
        let clock = self.state.clocks.get_mut(usize::from(record.clock))?;
        debug_assert!(clock.live > 0);
        clock.live = clock.live.wrapping_sub(1);
        if clock.live == 0 {
            let generation = clock.generation.into();
            self.state.queue.push(EventRecord::new(
                EventRecord::IDLE,
                Playback::default(),
                time,
                record.clock,
                generation,
            ));
        }
        Some(())
    }

    /// Leaves a record that says how and where its playback ended.
    #[inline(never)]
    fn keep(&mut self, index: usize, reason: Option<CancelReason>) -> Option<()> {
        self.catch_up(index);
        let record = self.playback(index)?;
        let (length, is_physics) =
            (self.block_head(record).map_or(record.source, |head| head.length), record.kind() == Source::Physics);
        self.change(index, |record| {
            record.set_kind(if reason.is_some() { Source::Cancelled } else { Source::Completed });
            (record.source, record.code, record.link) = (length, reason.map_or(0, |reason| reason as u8), 0);
            record.flags.set(Flags::WAITING, false);
            // As an endless run of one-step passes, it still tells how long it played.
            if is_physics {
                let delay = record.delay().saturating_mul(Ticks::STEP.get());
                (record.source, record.offset) = (Ticks::STEP.get(), delay);
                record.flags.set(Flags::ENDLESS, true);
            }
        });
        Some(())
    }

    /// Notices if the host has written, or lost, the variable that a channel is bound to.
    #[inline]
    pub fn pull(&mut self, channel: usize) {
        if built::BINDINGS && self.state.bindings.get(channel).is_some_and(|binding| binding.is_bound != 0) {
            self.pull_bound(channel);
        }
    }

    #[inline(never)]
    fn pull_bound(&mut self, channel: usize) -> Option<()> {
        let binding = self.state.bindings.get_mut(channel)?;
        match self.host.read(binding.variable) {
            Some(found) if found.to_word() == binding.read_back => {}
            Some(found) => {
                // The host wins even with a number that a channel cannot hold.
                let value = found.admit().unwrap_or(self.state.channels.value(channel));
                (binding.written, binding.read_back) = (value.to_word(), found.to_word());
                self.overwrite(channel, value, CancelReason::Overwritten);
            }
            None => {
                binding.is_bound = 0;
                self.overwrite(channel, self.state.channels.value(channel), CancelReason::Unavailable);
            }
        }
        Some(())
    }

    /// Writes a channel, and cancels its owner.
    pub fn overwrite(&mut self, channel: usize, value: S, reason: CancelReason) {
        if let Some(owner) = self.state.channels.owner(channel) {
            self.cancel(owner, reason);
        }
        self.state.channels.write(channel, value);
    }
}

/// Whether losing one channel to `newcomer` is the end of `owner`.
#[inline]
fn is_ended_by_loss(owner: &PlaybackRecord, newcomer: &PlaybackRecord) -> bool {
    let is_last_channel = owner.block().is_none() || owner.link == 1;
    is_last_channel || !(newcomer.flags.has(Flags::TAKES_OVER) || owner.flags.has(Flags::LOCKS))
}
