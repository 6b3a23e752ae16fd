//! What recipes and clips share: a block that is built before anything changes, many channels, and lanes.

use super::block::{BlockMut, NO_CHANNEL, Outline};
use super::channels::{ChannelRecord, owner_of};
use super::claim::Taking;
use super::clock::check_speed;
use super::driver::{Drivers, Pool};
use super::emit::Emission;
use super::error::{Error, Resource, require};
use super::handle::{Channel, Playback};
use super::host::BankTable;
use super::options::{Options, Timing};
use super::queue::Code;
use super::record::{Claim, Flags, Phase, Record, Slot};
use super::single::{SingleLaps, exact};
use super::velocity::read_pooled;
use super::{Engine, EngineMut, sleep};
use crate::lanes::{Kind, remembering};
use crate::math::Scalar;
use crate::store::{Access, Bits, Builder, Exclusive, IS_COMPACT, Index};

pub static POOL: Pool = Pool {
    evict: |engine, owner, channel, claim| match engine.record(owner).is_ended_by_loss(claim) {
        true => engine.replace(owner, channel),
        false => engine.release_pooled(owner, channel),
    },
    release: |engine, slot, channel| engine.release_pooled(slot, channel),
    refresh: |engine, slot| engine.refresh_pooled(slot),
    dismantle: |engine, slot| engine.dismantle(slot),
    read: |engine, record, query| read_pooled(&engine.view(), record, query),
    pass: |engine, time| engine.pass_with_stops(engine.elapsed + time),
    sweep_lanes: |engine| engine.sweep_lanes(),
    wake: |engine, slot| {
        if engine.record(slot).is_single() {
            engine.wake_single(slot, false);
        } else if engine.due.contains(slot.0) {
            engine.wake(slot, Emission::AsItHappened);
        }
    },
    quiet_time: sleep::of_pooled,
    quiet_time_of_all: sleep::of_pool,
    poses: None,
};

/// Gives the index of a channel.
pub type Find<'a> = &'a dyn Fn(Channel) -> Result<usize, Error>;

/// Writes a block's payload and then its channels, and brings the code that they need.
pub type Build<'a> = &'a dyn Fn(&mut Builder, Find, &mut Drivers) -> Result<Outline, Error>;

impl<A: Access> Engine<'_, A> {
    /// A record with all that the options decide, checked.
    pub fn draft(&self, kind: Kind, options: &Options, timing: Timing, is_paused: bool) -> Result<Record, Error> {
        let (clock, speed) = (self.find_clock(options.clock)?, check_speed(options.speed)?);
        let Claim { flags, priority } = options.claim(timing, is_paused);
        let mut draft = Record::draft(kind, flags.or(Flags::FRESH), timing.repeat);
        (draft.clock, draft.speed, draft.priority) = (clock, speed, priority);
        draft.set_pooled_delay(exact(timing.delay)?);
        if let Some(followers) = options.followers {
            (followers.examine)(&self.view(), &mut draft, options)?;
        }
        Ok(draft)
    }
}

/// Starting.
impl EngineMut<'_> {
    /// Builds a draft's block at the top of the pool.
    pub fn build(&mut self, draft: &mut Record, options: &Options, build: Build) -> Result<(), Error> {
        options.bring(&mut self.head.drivers);
        match self.try_to_build(draft, options, build) {
            Err(Error::Full(Resource::Pool)) => {
                self.compact();
                self.try_to_build(draft, options, build)
            }
            built => built,
        }?;
        let is_played_once = !draft.repeats() && draft.is_forward();
        require(is_played_once || !draft.flags.has(Flags::OPEN), Error::EndlessNotLast)?;
        require(draft.length() > 0 || !draft.flags.has(Flags::ENDLESS), Error::EndlessZeroLength)
    }

    fn try_to_build(&mut self, draft: &mut Record, options: &Options, build: Build) -> Result<(), Error> {
        let (block, tag, channels) = (self.pool.top(), self.tag(), &self.channels);
        let mut out = Builder::new(self.pool.spare());
        let find = |channel| channels.find(channel, tag).ok_or(Error::StaleChannel);
        let outline = build(&mut out, &find, &mut self.head.drivers)?;
        let size = out.len();
        self.pool.seal(size);
        let pooled = draft.pooled_mut();
        (pooled.block, pooled.length, pooled.width, pooled.leaders) = (block, outline.length, outline.width, 0);
        draft.flags.set(Flags::OPEN, outline.is_open);
        draft.flags.set(Flags::EMITS, outline.emits);
        options.followers.map_or(Ok(()), |followers| (followers.list_leaders)(self, draft, options))
    }

    pub fn compact(&mut self) {
        self.pool.compact(|owner, block| {
            self.playbacks.get_mut(owner).into_iter().for_each(|record| record.pooled_mut().block = block);
        });
        if let Some(followers) = self.head.drivers.followers {
            (followers.relink)(self);
        }
    }

    /// Plays a draft whose block has been built, and that has passed every check but for its channels and a record.
    pub fn play_built(&mut self, draft: &Record) -> Result<Playback, Error> {
        let followers = self.head.drivers.followers.filter(|_| draft.pooled().leaders > 0);
        let frees_a_record = followers.is_none() && (self.check_claims(draft)? || self.takes_all_of_one(draft));
        require(frees_a_record || self.has_free_record(), Error::Full(Resource::Playbacks))?;
        self.count_in(draft.clock);
        if followers.is_none() {
            self.evict_all(draft);
        }
        let slot = self.allocate(draft);
        self.pool.commit(slot.0);
        match followers {
            Some(followers) => (followers.enlist)(self, slot),
            None => self.begin(slot),
        }
        Ok(self.handle(slot))
    }

    /// [`check_claim`](Self::check_claim) for all of a newcomer's channels. It says whether a record is freed.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn check_claims(&mut self, newcomer: &Record) -> Result<bool, Error> {
        let (mut nth, mut frees_a_record) = (0, false);
        while let Some(channel) = self.channel_of(newcomer, nth) {
            let taking = self.check_claim(channel, newcomer.claim());
            require(taking != Taking::Refused, Error::Busy)?;
            frees_a_record |= taking == Taking::FreesRecord;
            nth += 1;
        }
        Ok(frees_a_record)
    }

    /// Whether a newcomer that has no free record takes every channel of a playback that would then be freed.
    fn takes_all_of_one(&self, newcomer: &Record) -> bool {
        let owners =
            || self.block(newcomer).channels.iter().filter_map(|&channel| self.channels.owner(channel as usize));
        !self.has_free_record()
            && owners().any(|owner| {
                let (taken, owner) = (owners().filter(|&other| other == owner).count(), self.record(owner));
                !owner.is_single() && taken == owner.count() as usize && !owner.flags.has(Flags::KEEP)
            })
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub fn evict_all(&mut self, newcomer: &Record) {
        if let Some(driver) = self.head.drivers.of(newcomer.kind()) {
            (driver.inherit)(self, newcomer);
        }
        let mut nth = 0;
        while let Some(channel) = self.channel_of(newcomer, nth) {
            self.evict(channel, newcomer.claim());
            nth += 1;
        }
    }

    /// Makes a playback the owner of its channels, which have none, and sets it off from now.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn begin(&mut self, slot: Slot) {
        let Some((record, clock)) = self.record_mut(slot) else { return };
        record.anchor = if record.is_stepped() { clock.steps } else { 0 };
        record.change(clock, |record| record.set_phase(Phase::PLAYING));
        record.pooled_mut().alarm = clock.now;
        let record = *record;
        self.due.set(slot.0, record.is_running());
        let mut count: Index = 0;
        for &channel in BlockMut::of(self.pool.body_mut(record.pooled().block), record.pooled()).channels {
            count += Index::from(channel != NO_CHANNEL);
            debug_assert!(self.channels.owner(channel as usize).is_none(), "its owner was not evicted");
            self.channels.set_owner(channel as usize, Some(slot));
            self.lanes.clear(channel as usize);
        }
        self.update(slot, |record| record.set_count(count));
        if let Some(driver) = self.head.drivers.of(record.kind()) {
            (driver.begin)(self, slot);
        }
    }
}

/// Losing channels, and ending.
impl EngineMut<'_> {
    /// Calls `visit` with each channel that a playback still owns.
    #[inline]
    pub fn for_each_owned(&mut self, slot: Slot, visit: fn(&mut Self, usize)) {
        let mut nth = 0;
        while let Some(channel) = self.channel_of(self.record(slot), nth) {
            if self.channels.is_owned_by(channel, slot) {
                visit(self, channel);
            }
            nth += 1;
        }
    }

    pub fn disown(&mut self, channel: usize) {
        self.channels.set_owner(channel, None);
        self.lanes.clear(channel);
    }

    fn release_pooled(&mut self, slot: Slot, channel: usize) {
        debug_assert!(self.channels.is_owned_by(channel, slot));
        self.count_steps(slot);
        self.update(slot, |record| record.set_count(record.count().wrapping_sub(1)));
        self.disown(channel);
        self.refresh_pooled(slot);
    }

    fn dismantle(&mut self, slot: Slot) {
        self.count_steps(slot);
        self.for_each_owned(slot, Self::disown);
        self.due.set(slot.0, false);
        let Some((record, clock)) = self.record_mut(slot) else { return };
        clock.stepping = clock.stepping.wrapping_sub(record.is_stepping().into());
        let (block, was_waiting) = (record.pooled().block, record.is_waiting());
        self.pool.free(block);
        if let Some(followers) = self.head.drivers.followers.filter(|_| was_waiting) {
            (followers.discharge)(self);
        }
    }

    /// Moves a physics clip's anchor to now.
    pub fn count_steps(&mut self, slot: Slot) {
        if let Some((record, clock)) = self.record_mut(slot).filter(|(record, _)| record.is_stepped()) {
            record.set_steps(record.steps_taken(clock));
            record.anchor = clock.steps_for(record.anchor);
        }
    }

    /// Has a playback's lanes set afresh when it next moves, and keeps them still until then unless all are sure to be
    /// set before they are seen.
    fn refresh_pooled(&mut self, slot: Slot) {
        let record = self.record(slot);
        let is_stepped = record.is_stepped();
        if is_stepped || !record.is_running() {
            self.for_each_owned(slot, |engine, channel| engine.lanes.park(channel));
        }
        self.update(slot, |record| record.flags = record.flags.or(Flags::FRESH.only_if(is_stepped)));
        self.mark_due(slot);
    }

    /// Has the next wake look at all of a recipe or clip.
    pub fn mark_due(&mut self, slot: Slot) {
        let Some((record, clock)) = self.record_mut(slot) else { return };
        record.pooled_mut().alarm = clock.now;
        let is_running = record.is_running();
        self.due.set(slot.0, is_running);
    }
}

/// Advancing.
impl EngineMut<'_> {
    /// Catches a timed playback up with its clock.
    #[inline]
    pub fn wake(&mut self, slot: Slot, emission: Emission) {
        let record = self.record(slot);
        if let Some(timed) = self.head.drivers.timed(record.kind())
            && record.moves_with(self.clock(record.clock))
        {
            (timed.wake)(self, slot, emission);
        }
    }

    /// The same in the middle of an advance, for a playback of any kind whose lanes have not been swept.
    pub fn catch_up(&mut self, slot: Slot) {
        if self.record(slot).is_single() {
            self.wake_single(slot, false);
        } else if !self.record(slot).is_stepped() {
            self.mark_due(slot);
            self.wake(slot, Emission::AsItHappened);
        }
    }

    /// The clocks stop at each physics step, and at the end of each playback that others wait for.
    fn pass_with_stops(&mut self, end: u32) {
        let (followers, stepped) = (self.head.drivers.followers, self.head.drivers.stepped());
        loop {
            let next_end = followers.map_or(u32::MAX, |followers| (followers.serve_until)(self, end));
            if self.elapsed >= end {
                return followers.map_or((), |followers| (followers.conclude)(self));
            }
            let (time, poses) = (self.time_to_next_step().min(next_end).max(1), self.head.drivers.poses());
            let time = time.min(end - self.elapsed);
            self.pass_clocks(poses.map_or(time, |poses| (poses.time_to_next_step)(self, time)));
            if let Some(stepped) = stepped.filter(|_| self.clocks.iter().any(|clock| clock.has_stepped())) {
                (stepped.step_all)(self);
            }
            poses.into_iter().for_each(|poses| (poses.step_all)(self));
        }
    }

    pub fn time_to_next_step(&self) -> u32 {
        let stepping = self.clocks.iter().filter(|clock| clock.stepping > 0);
        let times = stepping.filter_map(|clock| clock.time_until(clock.ticks_to_next_step().into(), self.elapsed));
        times.fold(u32::MAX, u32::min)
    }

    /// Writes the values of the timed lanes, and marks the owners of those that are due. Says whether anything timed is
    /// playing.
    #[inline]
    pub fn sweep_lanes(&mut self) -> bool {
        self.lanes.remove_vacant();
        let (are_wanted, channels) = (!self.unwanted_events().has(Code::LOOPED), &*self.channels.records);
        let (mut bank, mut owners) = (banks_of(self.banks), Owners::new(self.channels.records, &mut self.due));
        for (index, clock) in self.clocks.iter().enumerate() {
            if clock.is_running() && clock.live > clock.stepping {
                let (time, code) =
                    ((index as u8, clock.now), (&self.head.drivers.kernels, self.head.drivers.instructions));
                let laps = SingleLaps { channels, playbacks: self.playbacks, now: clock.now, are_wanted };
                self.lanes.sweep(time, self.channels.values, code, &mut bank, laps, |channel| owners.add(channel));
            }
        }
        owners.flush();
        self.clocks.iter().any(|clock| clock.live > clock.stepping)
    }

    /// Steps the physics lanes of the clocks that have just completed a step, likewise.
    #[inline(always)]
    pub fn step_lanes<S: Scalar>(&mut self) {
        let (mut bank, mut owners) = (banks_of(self.banks), Owners::new(self.channels.records, &mut self.due));
        for (index, clock) in self.clocks.iter().enumerate().filter(|(_, clock)| clock.has_stepped()) {
            let (time, instructions) = ((index as u8, clock.steps), self.head.drivers.instructions);
            self.lanes.step::<S>(time, self.channels.values, instructions, &mut bank, |channel| owners.add(channel));
        }
        owners.flush();
    }
}

/// Gives the bytes in a slot.
#[inline(always)]
fn banks_of<'a>(banks: &'a dyn BankTable) -> impl FnMut(u8) -> &'a [u8] {
    remembering(|slot| banks.bank(slot).unwrap_or_default())
}

/// Marks the owners of channels as due. A desktop looks up a batch before it marks any: each look-up misses the
/// cache, and would wait behind the store whose address the one before has yet to give.
struct Owners<'a, 'b> {
    records: &'a [ChannelRecord],
    due: &'a mut Bits<Exclusive<'b>>,
    channels: heapless::Vec<u32, { if IS_COMPACT { 0 } else { 256 } }>,
}

impl<'a, 'b> Owners<'a, 'b> {
    #[inline(always)]
    fn new(records: &'a [ChannelRecord], due: &'a mut Bits<Exclusive<'b>>) -> Self {
        Self { records, due, channels: heapless::Vec::new() }
    }

    #[inline(always)]
    fn add(&mut self, channel: usize) {
        if self.channels.push(channel as u32).is_err() {
            self.due.set(owner_of(self.records, channel), true);
            self.flush();
        }
    }

    #[inline]
    fn flush(&mut self) {
        if !IS_COMPACT {
            self.channels.iter_mut().for_each(|channel| *channel = owner_of(self.records, *channel as usize) as u32);
            self.channels.iter().for_each(|&owner| self.due.set(owner as usize, true));
            self.channels.clear();
        }
    }
}
