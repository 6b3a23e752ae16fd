//! Playbacks that wait for others to end.
//!
//! A follower's block lists its leaders' start orders, and each is struck out as that leader completes. Blocks of
//! waiting playbacks lie in the order that they were played, which is the order that they are released in.

use super::{Editor, Engine, Telling};
use crate::math::{Scalar, Ticks};
use crate::play::state::{Access, Builder, Flags, PlaybackRecord, Source};
use crate::play::{CancelReason, Error, Options, Resource};

/// What a leader's entry becomes. Start orders are never 0.
const COMPLETED: u32 = 0;

/// What a follower's alarm becomes when a leader is cancelled, and when one has no end.
const DOOMED: u32 = u32::MAX;
const UNFORESEEABLE: u32 = u32::MAX - 1;

impl<S: Scalar, A: Access> Engine<'_, S, A> {
    /// Whether the options give anything to wait for, and the delay that they share with another playback.
    #[inline(never)]
    pub(super) fn examine_leaders(&self, options: &Options) -> Result<(bool, u32), Error> {
        for &leader in options.after.iter().chain(&options.with) {
            self.playback(self.find(leader)?)
                .filter(|record| record.kind() != Source::Cancelled)
                .ok_or(Error::StalePlayback)?;
        }
        let delay = self.companion(options).map_or(0, |companion| match companion.kind() {
            Source::Physics => companion.delay().saturating_mul(Ticks::STEP.get()),
            _ => self.whereabouts(companion).2,
        });
        Ok((self.leader(options, 0).is_some(), delay))
    }

    /// The clock's ticks until a live playback would end if it were not paused, unless it has no end.
    pub fn ticks_to_end(&self, record: &PlaybackRecord) -> Option<u64> {
        let (cycle, place, delay) = self.whereabouts(record);
        let distance =
            cycle.distance_to_end(place, record.is_forward()).filter(|_| record.kind() != Source::Physics)?;
        let now = self.clock(record.clock)?.now;
        let waiting = match self.block_head(record).filter(|_| record.flags.has(Flags::WAITING)) {
            Some(head) if head.alarm >= UNFORESEEABLE => return None,
            Some(head) => head.alarm.saturating_sub(now.wrapping_sub(record.anchor)),
            None => 0,
        };
        Some(record.pace_from(now).long_outer(distance + u64::from(delay))? + u64::from(waiting))
    }

    fn companion(&self, options: &Options) -> Option<&PlaybackRecord> {
        self.playback(self.find(options.with?).ok()?).filter(|record| record.is_live())
    }

    fn unended_leaders(&self, options: &Options) -> impl Iterator<Item = (usize, &PlaybackRecord)> {
        let leaders = options.after.iter().filter_map(|&leader| self.find(leader).ok());
        let leaders = leaders.filter_map(|index| Some((index, self.playback(index)?)));
        leaders.filter(|(_, record)| record.is_live() && !record.flags.has(Flags::RESTED))
    }

    /// The start order of the `nth` playback that the options say to wait for.
    fn leader(&self, options: &Options, nth: usize) -> Option<u32> {
        let shared = self.companion(options).and_then(|companion| self.state.pool.block(companion.block()?));
        let shared = shared.map_or(&[][..], |block| block.leaders).iter().copied().filter(|&order| order != COMPLETED);
        self.unended_leaders(options).map(|(_, record)| record.order).chain(shared).nth(nth)
    }

    /// The host's ticks until the next timed playback ends that others wait for.
    #[inline]
    pub(super) fn time_to_next_release(&self) -> u32 {
        if self.state.pool.head().waiting == 0 {
            return u32::MAX;
        }
        self.state.playbacks.iter().filter_map(|record| self.time_to_leader_end(record)).fold(u32::MAX, u32::min)
    }

    #[inline]
    fn time_to_leader_end(&self, record: &PlaybackRecord) -> Option<u32> {
        if !record.flags.has(Flags::FOLLOWED) || !record.is_running() {
            return None;
        }
        self.clock(record.clock)?.time_until(self.ticks_to_end(record)?, self.elapsed)
    }
}

impl<S: Scalar> Editor<'_, S> {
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
        let leaders = self.unended_leaders(options).map(|(_, leader)| self.ticks_to_end(leader));
        let shared = self.companion(options).filter(|companion| companion.flags.has(Flags::WAITING));
        let shared = shared.and_then(|companion| self.block_head(companion)).map(|head| Some(head.alarm.into()));
        let wait = leaders.chain(shared).map(|ticks| ticks.unwrap_or(u64::MAX)).fold(0, u64::max);
        for &leader in options.after {
            self.set_flags(self.find(leader)?, Flags::FOLLOWED, true);
        }

        record.anchor = self.clock(record.clock).ok_or(Error::StaleClock)?.now;
        let head = self.state.pool.block_mut(record.source).ok_or(full)?.head;
        head.alarm = wait.min(UNFORESEEABLE.into()) as u32;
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
        let mut at = pool.next_block(None).filter(|_| leader.flags.has(Flags::FOLLOWED) && pool.head().waiting > 0)?;
        pool.head_mut()?.has_news = 1;
        loop {
            let block = pool.block_mut(at)?;
            for order in block.leaders.iter_mut().filter(|order| **order == leader.order) {
                *order = COMPLETED;
                if !has_completed {
                    block.head.alarm = DOOMED;
                }
            }
            at = pool.next_block(Some(at))?;
        }
    }

    /// Ends the leaders whose time has come, and releases their followers, which may end at once and have their own.
    #[inline]
    pub(super) fn serve_followers(&mut self) {
        for _ in 0..self.state.pool.head().waiting.min(self.state.playbacks.len() as u32) {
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
    #[inline]
    pub fn release_followers(&mut self) {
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
        if block.head.alarm == DOOMED {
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
        if self.vet(&record).is_err() {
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
