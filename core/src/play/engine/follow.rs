//! Playbacks that wait for others to end.
//!
//! A follower's block lists its leaders' start orders, and each is struck out as that leader completes. Blocks of
//! waiting playbacks lie in the order that they were played, which is the order that they are released in.

use super::{Engine, EngineMut, Telling};
use crate::built;
use crate::math::{Scalar, Ticks};
use crate::play::state::{Access, Builder, Flags, Pace, PlaybackRecord, Source, check_speed};
use crate::play::{CancelReason, Error, Options, Resource};

/// What a leader's entry becomes. Start orders are never 0.
pub(super) const COMPLETED: u32 = 0;

/// What a follower's alarm becomes when a leader is cancelled.
const LEADER_CANCELLED: u32 = 1;

/// How many playbacks are looked through to foresee when a follower will be released. This bounds the stack.
const MAX_FORESIGHT: u32 = 64;

impl<S: Scalar, A: Access> Engine<'_, S, A> {
    /// Whether the options give anything to wait for, and the delay that they share with another playback.
    #[inline(never)]
    pub(super) fn examine_leaders(&self, options: &Options) -> Result<(bool, u32), Error> {
        for &leader in options.after.iter().chain(&options.with) {
            self.playback(self.find(leader)?)
                .filter(|record| record.kind() != Source::Cancelled)
                .ok_or(Error::StalePlayback)?;
        }
        let delay = self.companion(options).and_then(|companion| {
            let own = match companion.kind() {
                Source::Physics => companion.delay().saturating_mul(Ticks::STEP.get()),
                _ => self.position(companion).2,
            };
            let ticks =
                self.convert(self.in_clock_ticks(companion, own.into())?, companion.clock, options.clock.index as u8)?;
            let pace = Pace { speed: check_speed(options.speed).ok()?, ..Pace::NORMAL };
            u32::try_from(pace.inner(u32::try_from(ticks).ok()?)).ok()
        });
        Ok((self.leader(options, 0).is_some(), delay.unwrap_or(0)))
    }

    /// The clock's ticks until a live playback would end if none were paused, unless that cannot be foreseen.
    pub fn ticks_to_end(&self, record: &PlaybackRecord) -> Option<u64> {
        self.foresee_end(record, &mut { MAX_FORESIGHT })
    }

    fn foresee_end(&self, record: &PlaybackRecord, foresight: &mut u32) -> Option<u64> {
        *foresight = foresight.checked_sub(1)?;
        let leaders =
            record.block().and_then(|block| self.state.pool.block(block)).map_or(&[][..], |block| block.leaders);
        let mut wait = 0;
        for &order in leaders.iter().filter(|&&order| order != COMPLETED) {
            let leader = self.state.playbacks.iter().find(|leader| leader.order == order && leader.is_live())?;
            wait = self.convert(self.foresee_end(leader, foresight)?, leader.clock, record.clock)?.max(wait);
        }
        Some(self.ticks_to_play(record)?.saturating_add(wait))
    }

    /// The clock's ticks that a playback has left to play, unless it has no end.
    pub(super) fn ticks_to_play(&self, record: &PlaybackRecord) -> Option<u64> {
        let (cycle, place, delay) = self.position(record);
        let distance =
            cycle.distance_to_end(place, record.is_forward()).filter(|_| record.kind() != Source::Physics)?;
        self.in_clock_ticks(record, distance.saturating_add(delay.into()))
    }

    fn in_clock_ticks(&self, record: &PlaybackRecord, own_ticks: u64) -> Option<u64> {
        record.pace_from(self.clock(record.clock)?.now).long_outer(own_ticks)
    }

    /// The ticks of one clock that pass in these of another.
    fn convert(&self, ticks: u64, from: u8, to: u8) -> Option<u64> {
        if from == to {
            return Some(ticks);
        }
        Some(self.clock(from)?.pace().long_outer(ticks)?.saturating_mul(self.clock(to)?.speed().into()) >> 16)
    }

    fn companion(&self, options: &Options) -> Option<&PlaybackRecord> {
        self.playback(self.find(options.with?).ok()?).filter(|record| record.is_live())
    }

    fn unended_leaders(&self, options: &Options) -> impl Iterator<Item = &PlaybackRecord> {
        let leaders = options.after.iter().filter_map(|&leader| self.find(leader).ok());
        let leaders = leaders.filter_map(|index| self.playback(index));
        leaders.filter(|record| record.is_live() && !record.flags.has(Flags::RESTED))
    }

    /// The start order of the `nth` playback that the options say to wait for.
    fn leader(&self, options: &Options, nth: usize) -> Option<u32> {
        let shared = self.companion(options).and_then(|companion| self.state.pool.block(companion.block()?));
        let shared = shared.map_or(&[][..], |block| block.leaders).iter().copied().filter(|&order| order != COMPLETED);
        self.unended_leaders(options).map(|record| record.order).chain(shared).nth(nth)
    }

    /// The host's ticks until the next timed playback ends that others wait for.
    #[inline]
    pub(super) fn time_to_next_release(&self) -> u32 {
        if self.state.pool.waiting() == 0 {
            return u32::MAX;
        }
        self.state.playbacks.iter().filter_map(|record| self.time_to_leader_end(record)).fold(u32::MAX, u32::min)
    }

    #[inline]
    fn time_to_leader_end(&self, record: &PlaybackRecord) -> Option<u32> {
        if !record.flags.has(Flags::FOLLOWED) || !record.is_running() {
            return None;
        }
        self.clock(record.clock)?.time_until(self.ticks_to_play(record)?, self.elapsed)
    }
}

impl<S: Scalar> EngineMut<'_, S> {
    /// Adds the leaders to the block that has been built at the pool's top.
    pub(super) fn append_leaders(&mut self, options: &Options) -> Result<(), Error> {
        let mut count = 0u16;
        while let Some(order) = self.leader(options, count.into()) {
            count = count.checked_add(1).ok_or(Error::TooManySteps)?;
            let mut head = *self.state.pool.block_head(self.state.pool.top()).ok_or(Error::Full(Resource::Pool))?;
            Builder::new(self.state.pool.spare().get_mut(head.size as usize..).unwrap_or_default()).put(order)?;
            (head.size, head.leaders) = (head.size + 1, count);
            Builder::new(self.state.pool.spare()).put(head)?;
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn admit_follower(&mut self, mut record: PlaybackRecord, options: &Options) -> Result<usize, Error> {
        let full = Error::Full(Resource::Playbacks);
        if !self.has_free_record() {
            return Err(full);
        }
        for &leader in options.after {
            self.set_flags(self.find(leader)?, Flags::FOLLOWED, true);
        }

        let head = self.state.pool.block_head(record.source).ok_or(full)?;
        if record.kind() != Source::Physics {
            record.fit_to(head.length);
        }
        self.state.pool.head_mut().ok_or(full)?.waiting += 1;
        self.count_live(record.clock, 1);
        self.allocate(record).ok_or(full)
    }

    /// Strikes a leader that has ended out of its followers' lists. They act on it in
    /// [`release_followers`](Self::release_followers), which keeps a long chain off the stack.
    #[inline(never)]
    pub(super) fn tell_followers(&mut self, leader: &PlaybackRecord, has_completed: bool) -> Option<()> {
        let pool = &mut self.state.pool;
        let mut at = pool.next_block(None).filter(|_| leader.flags.has(Flags::FOLLOWED) && pool.waiting() > 0)?;
        pool.head_mut()?.has_news = 1;
        loop {
            let block = pool.block_mut(at)?;
            for order in block.leaders.iter_mut().filter(|order| **order == leader.order) {
                *order = COMPLETED;
                if !has_completed {
                    block.head.alarm = LEADER_CANCELLED;
                }
            }
            at = pool.next_block(Some(at))?;
        }
    }

    /// Ends the leaders whose time has come, and releases their followers, which may end at once and have their own.
    #[inline(always)]
    pub fn serve_followers(&mut self) {
        if self.state.pool.waiting() > 0 {
            self.serve_waiting_followers();
        }
    }

    #[inline(never)]
    fn serve_waiting_followers(&mut self) {
        for _ in 0..self.state.pool.waiting().min(self.state.playbacks.len() as u32) {
            for index in 0..self.state.playbacks.len() {
                if self.playback(index).and_then(|record| self.time_to_leader_end(record)) == Some(0) {
                    self.wake(index, Telling::AsItHappened);
                }
            }
            if self.state.pool.head().has_news == 0 {
                return;
            }
            self.release_followers();
        }
    }

    /// Starts or cancels each follower that has no more to wait for.
    #[inline(always)]
    pub fn release_followers(&mut self) {
        if built::FOLLOWERS {
            self.release_ready_followers();
        }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn release_ready_followers(&mut self) {
        // Each round that has news for the next ends a playback.
        for _ in 0..=self.state.playbacks.len() {
            match self.state.pool.head_mut() {
                Some(head) if head.has_news != 0 => head.has_news = 0,
                _ => return,
            }
            let mut next = self.state.pool.next_block(None);
            while let Some(at) = next {
                self.release_follower(at);
                next = self.state.pool.next_block(Some(at));
            }
        }
    }

    #[inline(never)]
    fn release_follower(&mut self, at: u32) -> Option<()> {
        let block = self.state.pool.block(at)?;
        let index = block.head.owner as usize;
        let record = *self.playback(index).filter(|record| record.flags.has(Flags::WAITING))?;
        if block.head.alarm == LEADER_CANCELLED {
            self.cancel(index, CancelReason::LeaderCancelled);
            return Some(());
        }
        if block.leaders.iter().any(|&order| order != COMPLETED) {
            return None;
        }
        // Those that hold its channels may not have been looked at since the advance began.
        let mut nth = 0;
        while let Some(channel) = self.channel_of(&record, nth) {
            if let Some(owner) = self.state.channels.owner(channel).filter(|_| self.is_advancing) {
                self.mark_due(owner);
                self.wake(owner, Telling::AsItHappened);
            }
            nth += 1;
        }
        if self.check_claims(&record).is_err() {
            self.cancel(index, CancelReason::Refused);
            return Some(());
        }
        self.evict(&record);
        self.set_flags(index, Flags::WAITING, false);
        let pool = self.state.pool.head_mut()?;
        pool.waiting = pool.waiting.saturating_sub(1);
        self.begin(index);
        self.is_advancing.then(|| self.wake(index, Telling::AtOnce))?
    }
}
