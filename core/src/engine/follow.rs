//! Playbacks that wait for others to end.
//!
//! Each leader has a list of the [edges](Edge) that lead from it. An advance first puts the leaders that end during it
//! into a queue of deadlines. Followers that have no more to wait for go through the same queue, which gives them in the
//! order that they were played, since that is the order of their blocks. So nothing is searched, and nothing recurses.

use bytemuck::Zeroable;

use super::block::{EDGE_WORDS, Edge};
use super::clock::{Pace, check_speed};
use super::driver::Followers;
use super::emit::Emission;
use super::error::{Error, require};
use super::event::CancelReason;
use super::options::Options;
use super::record::{Flags, Phase, Record, Slot};
use super::tables::{Extras, Following};
use super::{Engine, EngineMut, View};
use crate::store::{Access, Builder, Deadline, Deadlines, Index, NONE, record_mut};

pub static FOLLOWERS: Followers = Followers {
    examine: |view, draft, options| view.examine_leaders(draft, options),
    list_leaders: |engine, draft, options| engine.list_leaders(draft, options),
    enlist: |engine, slot| engine.enlist(slot),
    strike: |engine, slot, has_completed| engine.strike(slot, has_completed),
    serve: |engine| engine.serve_followers(),
    serve_until: |engine, end| engine.serve_until(end),
    forget_plan: |engine| engine.change_following(|following| following.is_planned = 0),
    conclude: |engine| engine.change_following(|following| (following.is_planned, following.deadlines) = (0, 0)),
    discharge: |engine| engine.discharge(),
    relink: |engine| engine.relink(),
};

/// In a deadline's subject, beside where a follower's block is. Any other subject is a leader's slot.
const FOLLOWER: u32 = 1 << 31;

/// A follower's count when a leader has been cancelled.
const DOOMED: Index = NONE;

/// How many playbacks are looked through to foresee when a follower will be released.
const MAX_FORESIGHT: usize = 64;

impl<A: Access> Engine<'_, A> {
    /// The clock's ticks that a playback has left to play, unless it has no end.
    pub fn ticks_to_play(&self, record: &Record) -> Option<u64> {
        let (clock, cycle) = (self.clock(record.clock), record.cycle());
        let position = record.position(clock);
        let distance = cycle.distance_to_end(position.place, record.is_forward())?;
        // A clip that has been sent to its end waits there for its fade.
        let fade = match record.pooled().fade_left {
            left @ 1.. if !record.is_single() && !record.is_waiting() => {
                let spent = u64::from(record.behind(clock)).saturating_sub(record.anchored(&cycle).delay);
                u64::from(left).saturating_sub(spent)
            }
            _ => 0,
        };
        clock.pace_at(record.speed).long_outer(distance.max(fade).saturating_add(position.delay))
    }

    /// The host's ticks until a playback ends by itself, if its clock lets it in this advance.
    pub fn time_to_end(&self, slot: Slot) -> Option<u32> {
        let record = Some(self.record(slot)).filter(|record| record.is_running())?;
        self.clock(record.clock).time_until(self.ticks_to_play(record)?, self.elapsed)
    }

    fn companion(&self, options: &Options) -> Option<&Record> {
        Some(self.record(self.find(options.with?).ok()?)).filter(|record| record.is_live())
    }
}

impl View<'_> {
    fn examine_leaders(&self, draft: &mut Record, options: &Options) -> Result<(), Error> {
        for &leader in options.after.iter().chain(&options.with) {
            require(self.record(self.find(leader)?).phase() != Phase::CANCELLED, Error::StalePlayback)?;
        }
        let shared = self.companion(options).and_then(|companion| {
            let clock = self.clock(companion.clock);
            let ticks = clock.pace_at(companion.speed).long_outer(companion.position(clock).delay)?;
            let ticks = self.convert(ticks, companion.clock, draft.clock)?;
            let pace = Pace { speed: check_speed(options.speed).ok()?, ..Pace::NORMAL };
            u32::try_from(pace.inner(u32::try_from(ticks).ok()?)).ok()
        });
        let delay = u32::try_from(draft.delay() + u64::from(shared.unwrap_or(0))).or(Err(Error::TooLong))?;
        draft.set_pooled_delay(delay);
        Ok(())
    }

    /// The clock's ticks until a live playback would end if none were paused, unless that cannot be foreseen.
    pub fn ticks_to_end(&self, slot: Slot) -> Option<u64> {
        /// A follower, how many of its leaders have been looked at, and the longest wait for those.
        struct Open(Index, u16, u64);
        let mut path = heapless::Vec::<Open, MAX_FORESIGHT>::new();
        let (mut open, mut seen) = (Open(slot.0 as Index, 0, 0), 1);
        loop {
            let record = self.record(Slot(open.0 as usize));
            let edges = record.is_waiting().then(|| self.block(record).leaders().nth(open.1.into())).flatten();
            match edges {
                Some(None) => open.1 += 1,
                Some(Some(leader)) => {
                    seen = Some(seen + 1).filter(|&seen| seen <= MAX_FORESIGHT)?;
                    path.push(core::mem::replace(&mut open, Open(leader.0 as Index, 0, 0))).ok()?;
                }
                None => {
                    let ticks = self.ticks_to_play(record)?.saturating_add(open.2);
                    let Some(Open(follower, nth, wait)) = path.pop() else { return Some(ticks) };
                    let ticks = self.convert(ticks, record.clock, self.record(Slot(follower as usize)).clock)?;
                    open = Open(follower, nth + 1, wait.max(ticks));
                }
            }
        }
    }

    /// The ticks of one clock that pass in these of another.
    fn convert(&self, ticks: u64, from: u8, to: u8) -> Option<u64> {
        if from == to {
            return Some(ticks);
        }
        Some(self.clock(from).pace().long_outer(ticks)?.saturating_mul(self.clock(to).speed().into()) >> 16)
    }
}

/// The lists.
impl EngineMut<'_> {
    fn list_leaders(&mut self, draft: &mut Record, options: &Options) -> Result<(), Error> {
        for &leader in options.after {
            let leader = self.find(leader)?;
            if self.record(leader).is_live() && !self.record(leader).flags.has(Flags::RESTED) {
                self.append_edge(draft, leader)?;
            }
        }
        let shared = |engine: &Self, nth| {
            engine.block(engine.companion(options).filter(|companion| companion.is_waiting())?).leaders().nth(nth)
        };
        let mut nth = 0;
        while let Some(leader) = shared(self, nth) {
            leader.map_or(Ok(()), |leader| self.append_edge(draft, leader))?;
            nth += 1;
        }
        Ok(())
    }

    fn append_edge(&mut self, draft: &mut Record, leader: Slot) -> Result<(), Error> {
        let (size, pooled) = (self.pool.size(self.pool.top()), draft.pooled_mut());
        pooled.leaders = pooled.leaders.checked_add(1).filter(|&count| count < u16::MAX).ok_or(Error::TooManySteps)?;
        let mut edge = Edge::zeroed();
        edge.leader = leader.0 as Index;
        Builder::new(self.pool.spare().get_mut(size as usize..).unwrap_or_default()).put(edge)?;
        self.pool.seal(size + EDGE_WORDS as u32);
        Ok(())
    }

    fn enlist(&mut self, follower: Slot) {
        self.update(follower, |record| {
            record.set_count(record.pooled().leaders as Index);
            if !record.is_stepped() {
                record.enter();
            }
        });
        self.change_following(|following| following.waiting = following.waiting.wrapping_add(1));
        self.link(follower);
    }

    fn discharge(&mut self) {
        self.change_following(|following| following.waiting = following.waiting.wrapping_sub(1));
    }

    /// Puts each of a follower's edges into its leader's list.
    fn link(&mut self, follower: Slot) {
        let pooled = *self.record(follower).pooled();
        let mut at = pooled.block.wrapping_add(self.pool.size(pooled.block));
        for _ in 0..pooled.leaders {
            at = at.wrapping_sub(EDGE_WORDS as u32);
            let Some(leader) = self.edge(at).and_then(|edge| Slot::of_index(edge.leader)) else { continue };
            let next = self.replace_first_edge(leader, at);
            self.edge(at)
                .into_iter()
                .for_each(|edge| (edge.follower, edge.next) = (follower.0 as Index, next as Index));
            self.update(leader, |record| record.flags.set(Flags::FOLLOWED, true));
        }
    }

    fn relink(&mut self) {
        self.extras_mut().first_edges.fill(0);
        self.slots().for_each(|slot| {
            if self.record(slot).is_waiting() {
                self.link(slot);
            }
        });
    }

    /// The edges of a follower that has gone stay in their lists, and are passed over here.
    fn strike(&mut self, leader: Slot, has_completed: bool) {
        if !self.record(leader).flags.has(Flags::FOLLOWED) {
            return;
        }
        let mut at = self.replace_first_edge(leader, 0);
        // No list that calls have made is longer.
        for _ in 0..self.head.capacity.pool_words() {
            let Some(edge) = self.edge(at).filter(|edge| edge.leader as usize == leader.0) else { return };
            edge.leader = NONE;
            let (follower, next) = (Slot(edge.follower as usize), edge.next);
            let (record, block) = (self.record(follower), self.record(follower).pooled().block);
            let is_own = record.is_waiting() && at.wrapping_sub(block) < self.pool.size(block);
            if is_own && record.count() != DOOMED {
                let left = if has_completed { record.count().wrapping_sub(1) } else { DOOMED };
                self.update(follower, |record| record.set_count(left));
                if left == 0 || left == DOOMED {
                    self.push_deadline(self.elapsed, FOLLOWER | block);
                }
            }
            at = next as _;
        }
    }

    fn edge(&mut self, at: u32) -> Option<&mut Edge> {
        record_mut(self.pool.words_from_mut(at), 0).filter(|_| at != 0)
    }

    fn replace_first_edge(&mut self, leader: Slot, at: u32) -> u32 {
        self.extras_mut().first_edges.get_mut(leader.0).map_or(0, |first| core::mem::replace(first, at as Index) as _)
    }
}

/// The deadlines.
impl EngineMut<'_> {
    pub fn waiting(&self) -> u32 {
        self.extras().following.first().map_or(0, |following| following.waiting)
    }

    fn change_following(&mut self, change: fn(&mut Following)) {
        self.extras_mut().following.first_mut().map(change);
    }

    fn deadlines(&mut self) -> Option<Deadlines<'_>> {
        let Extras { following, deadlines, .. } = self.extras_mut();
        Some(Deadlines::new(&mut following.first_mut()?.deadlines, deadlines))
    }

    fn push_deadline(&mut self, time: u32, subject: u32) {
        self.deadlines().into_iter().for_each(|mut deadlines| deadlines.push(Deadline { time, subject }));
    }

    /// Notes when a leader ends, if that is no sooner than `soonest` from now and by `end`.
    fn plan(&mut self, slot: Slot, soonest: u32, end: u32) {
        let time = self.record(slot).flags.has(Flags::FOLLOWED).then(|| self.time_to_end(slot)).flatten();
        if let Some(time) =
            time.and_then(|time| time.max(soonest).checked_add(self.elapsed)).filter(|&time| time <= end)
        {
            self.push_deadline(time, slot.0 as u32);
        }
    }

    fn serve_until(&mut self, end: u32) -> u32 {
        let Some(&Following { waiting: 1.., is_planned, .. }) = self.extras().following.first() else {
            return u32::MAX;
        };
        if is_planned == 0 {
            self.serve(end);
            self.deadlines().into_iter().for_each(|mut deadlines| deadlines.clear());
            self.slots().for_each(|slot| self.plan(slot, 0, end));
            self.change_following(|following| following.is_planned = 1);
        }
        self.serve(end);
        let next = self.deadlines().and_then(|deadlines| deadlines.first());
        next.map_or(u32::MAX, |next| next.time.saturating_sub(self.elapsed))
    }

    fn serve_followers(&mut self) {
        self.serve(0);
    }

    fn serve(&mut self, end: u32) {
        let now = self.elapsed;
        // A playback is released once, and then ends once.
        for _ in 0..=2 * self.playbacks.len() {
            let Some(Deadline { subject, .. }) = self.deadlines().and_then(|mut all| all.pop_until(now)) else {
                return;
            };
            let slot = match subject.checked_sub(FOLLOWER) {
                None => Some(Slot(subject as usize)).inspect(|&leader| self.catch_up(leader)),
                Some(block) => self.pool.owner(block).map(Slot).inspect(|&follower| self.release_follower(follower)),
            };
            if let Some(slot) = slot {
                self.plan(slot, 1, end);
            }
        }
    }

    fn release_follower(&mut self, slot: Slot) {
        let record = *self.record(slot);
        if !record.is_waiting() {
            return;
        }
        if record.count() == DOOMED {
            return self.cancel(slot, CancelReason::LeaderCancelled);
        }
        // Those that hold its channels may not have been looked at since the advance began.
        let mut nth = 0;
        while let Some(channel) = self.channel_of(&record, nth).filter(|_| self.is_advancing) {
            self.channels.owner(channel).into_iter().for_each(|owner| self.catch_up(owner));
            self.has_evicted |= self.channels.owner(channel).is_some();
            nth += 1;
        }
        if self.check_claims(&record).is_err() {
            return self.cancel(slot, CancelReason::Refused);
        }
        self.evict_all(&record);
        self.discharge();
        self.begin(slot);
        if self.is_advancing {
            self.wake(slot, Emission::AtOnce);
        } else {
            self.change_following(|following| following.is_planned = 0);
        }
    }
}
