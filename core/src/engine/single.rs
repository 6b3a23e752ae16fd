//! Singles: playbacks that are one segment on one channel, such as a tween or a spring.
//!
//! They are most of what is played. Going forward at its clock's pace, one starts, waits, repeats, turns round and ends
//! in 32-bit arithmetic, with none of the general [timeline](super::timeline).

use super::EngineMut;
use super::channels::{ChannelRecord, owner_of};
use super::claim::Taking;
use super::clock::NORMAL_SPEED;
use super::emit::Emission;
use super::error::{Error, Resource, require};
use super::handle::Channel;
use super::queue::Code;
use super::record::{Claim, Flags, Phase, Progress, Record, Slot};
use super::velocity::handover;
use crate::lanes::{HORIZON, Kernel, Lap, Laps, Moves, Tag, TimedLane, Velocity};
use crate::math::{Scalar, Segment, Ticks, wide};
use crate::store::IS_COMPACT;

/// Which ends of a motion a goal gives. The others come from the channel's value when it begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Change {
    To,
    From,
    FromTo,
    By,
}

impl Change {
    pub fn from_code(code: u8) -> Self {
        match code {
            0 => Self::To,
            1 => Self::From,
            2 => Self::FromTo,
            _ => Self::By,
        }
    }

    #[inline]
    pub fn ends<S: Scalar>(self, from: u32, to: u32, current: u32) -> (u32, u32) {
        match self {
            Self::To => (current, to),
            Self::From => (from, current),
            Self::FromTo => (from, to),
            Self::By => (current, S::from_word(current).plus(S::from_word(to)).to_word()),
        }
    }
}

/// A single that is to be played. It is small, since it is written out at each call.
///
/// The fields that are only copied start no word. A compiler would load the whole word, which stalls after a narrower store.
#[repr(C)]
pub struct Single<'a> {
    pub kernel: &'static Kernel,
    pub change: Change,
    pub variant: u8,
    pub claim: Claim,
    pub repeat: u16,
    pub clock: u8,
    pub channel: Channel,
    pub speed: u32,
    pub delay: Ticks,
    pub length: u32,
    pub from: u32,
    pub to: u32,
    /// Those of its law.
    pub constants: &'a [u32; 4],
    pub throw: Option<Throw>,
}

/// What a kind has that carries on from the motion that it replaces.
#[derive(Clone, Copy)]
pub struct Throw {
    pub inherit: Inherit,
    /// One to start at instead.
    pub velocity: Option<Velocity>,
}

/// The type of [`inherit`].
pub type Inherit = fn(&EngineMut, &Single, &mut Start);

/// Where a channel is, and how it is moving.
pub struct Start {
    value: u32,
    pub velocity: Velocity,
}

pub fn inherit<S: Scalar>(engine: &EngineMut, single: &Single, start: &mut Start) {
    if single.delay == Ticks::ZERO
        && let Some(handover) = handover::<S>(engine, single.channel.index(), single.speed, single.clock)
    {
        *start = Start { value: handover.unrounded().unwrap_or(start.value), velocity: handover.velocity };
    }
    if let Some(Throw { velocity: Some(velocity), .. }) = single.throw {
        start.velocity = velocity;
    }
}

/// A duration that was too long has become the longest, and is refused rather than taken for that.
#[inline]
pub fn exact(time: Ticks) -> Result<u32, Error> {
    require(time != Ticks::MAX, Error::TooLong).map(|()| time.get())
}

impl EngineMut<'_> {
    /// Why a single cannot be played, if it cannot.
    #[inline(always)]
    pub fn check_single(&mut self, single: &Single) -> Result<(), Error> {
        require(single.delay != Ticks::MAX && single.length <= i32::MAX as u32, Error::TooLong)?;
        match self.find_channel(single.channel).map(|channel| self.check_claim(channel, single.claim))? {
            Taking::Refused => Err(Error::Busy),
            Taking::Allowed => require(self.has_free_record(), Error::Full(Resource::Playbacks)),
            Taking::FreesRecord => Ok(()),
        }
    }

    /// Refuses a move that would take too long. Only a program that plays one links this.
    pub fn check_move<S: Scalar>(&mut self, single: &Single, moves: &Moves) -> Result<(), Error> {
        self.find_channel(single.channel).map(|channel| self.pull_channel(channel))?;
        let mut start = Start { value: self.channels.value(single.channel.index()), velocity: [0; 2] };
        inherit::<S>(self, single, &mut start);
        let (from, to) = single.change.ends::<S>(single.from, single.to, start.value);
        let segment = Segment { length: 0, from, to, parameters: *single.constants };
        require((moves.is_near_enough)(&segment, &(moves.impetus)(&start.velocity, 0)), Error::TooLong)
    }

    /// Starts a single that has been checked, in place of whatever owns its channel.
    #[inline(always)]
    pub fn play_single<S: Scalar>(&mut self, single: &Single) -> Slot {
        let mut start = Start { value: self.channels.value(single.channel.index()), velocity: [0; 2] };
        if let Some(throw) = &single.throw {
            (throw.inherit)(self, single, &mut start);
        }
        self.head.drivers.kernels.bring(single.kernel);
        self.count_in(single.clock);
        self.evict(single.channel.index(), single.claim);
        let slot = self.take_record();
        self.channels.set_owner(single.channel.index(), Some(slot));
        let now = self.clock(single.clock).now;
        self.update(slot, |record| launch::<S>(record, now, single, &start));
        if let Some(mirrors) = self.head.drivers.mirrors {
            (mirrors.launched)(self, slot);
        }
        (self.head.drivers.pacing.steer)(self, slot, single.speed);
        if !IS_COMPACT {
            self.set_going(slot);
            self.due.set(slot.0, self.record(slot).is_running());
        }
        slot
    }

    /// Catches a single up with its clock. If it `is_swept`, a lane that it has is up to date already.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn wake_single(&mut self, slot: Slot, is_swept: bool) {
        let Some((record, clock)) = self.record_mut(slot).filter(|(record, clock)| record.moves_with(clock)) else {
            return;
        };
        if record.speed != NORMAL_SPEED || !record.is_forward() {
            return (self.head.drivers.pacing.wake)(self, slot, Emission::AsItHappened);
        }
        let (has_started, was_gliding) = (record.flags.has(Flags::STARTED), record.phase() == Phase::GLIDING);
        let has_lapped = !IS_COMPACT && record.has_lapped(clock.now);
        let since_start = match record.progress(clock.now) {
            Progress::Travelled(ticks) => ticks,
            Progress::Delayed(left) => {
                record.set_single_delay(left, clock.now);
                return self.set_going(slot);
            }
        };
        let (laps, length) = (lap(record, clock.now, since_start), record.length());
        let travelled = since_start.wrapping_sub(laps.wrapping_mul(length));
        let has_kept_up = if laps == 0 { travelled < length.min(HORIZON) } else { has_lapped };
        if !IS_COMPACT && is_swept && was_gliding && has_kept_up {
            self.due.set(slot.0, false);
        } else {
            self.write_single(slot, travelled.min(length), true);
            if travelled < length {
                self.set_going(slot);
            }
        }
        if !has_started {
            self.emit_late(slot, since_start, Code::STARTED, 0);
        }
        if laps > 0 {
            self.emit_late(slot, travelled, Code::LOOPED, laps);
        }
        if let Some(beyond) = travelled.checked_sub(length) {
            let time = self.time_ago(slot, beyond);
            self.end(slot, None, time);
        }
    }

    #[inline(always)]
    fn emit_late(&mut self, slot: Slot, ticks: u32, code: Code, data: u32) {
        let time = self.time_ago(slot, ticks);
        self.emit(slot, code, time, data);
    }

    /// Writes the values of the singles from this one on, for as long as they glide like it and stay in their passes.
    /// Returns the slot after them.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn glide(&mut self, first: Slot) -> Slot {
        let Some(records @ [record, ..]) = self.playbacks.get(first.0..) else { return first };
        let (Some(kernel), group) = (self.head.drivers.kernels.of(record.kind()), record.group()) else { return first };
        let (now, mut next) = (self.clock(record.clock).now, first.0);
        for record in records {
            let travelled = now.wrapping_sub(record.anchor);
            if record.group() != group || travelled >= record.length() {
                break;
            }
            let elapsed = if record.flags.has(Flags::FALLING) { record.length() - travelled } else { travelled };
            self.channels.write(record.channel(), (kernel.value)(&record.segment, elapsed, record.law().variant));
            next += 1;
        }
        Slot(next)
    }

    /// When in this advance a playback's clock read `ticks` less than it does now.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn time_ago(&mut self, slot: Slot, ticks: u32) -> u32 {
        let (time_ago, elapsed) = (self.head.drivers.pacing.time_ago, self.elapsed);
        self.record_mut(slot).map_or(0, |(_, clock)| time_ago(clock, ticks, elapsed))
    }

    /// Writes the value of a single that has started and is this far into its pass. If it `keeps_pace` with its clock, it
    /// glides from there.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn write_single(&mut self, slot: Slot, travelled: u32, keeps_pace: bool) {
        let Some(record) = self.playbacks.get_mut(slot.0) else { return };
        let elapsed = set_off(record, travelled, keeps_pace);
        self.channels.write(record.channel(), self.head.drivers.kernels.at(record.law(), &record.segment, elapsed));
    }

    /// Gives a single the lane that goes on from where it is. One that no lane can follow is left due. Only desktops
    /// have lanes for singles.
    #[inline(always)]
    pub fn set_going(&mut self, slot: Slot) {
        if !IS_COMPACT {
            self.set_lane(slot);
        }
    }

    #[inline]
    fn set_lane(&mut self, slot: Slot) {
        let Some((record, clock)) = self.record_mut(slot) else { return };
        let (now, channel, is_running) = (clock.now, record.channel(), record.is_running());
        let (tag, elapsed, left) = match record.progress(now) {
            _ if !is_running || record.speed != NORMAL_SPEED => (Tag::NONE, 0, 0),
            Progress::Delayed(left) => (Tag::held(record.clock), 0, left),
            Progress::Travelled(travelled) => {
                let elapsed = set_off(record, travelled, true);
                let tag = if travelled < record.length() { Tag::moving(record.law(), record.clock) } else { Tag::NONE };
                (tag, elapsed, record.length().wrapping_sub(travelled))
            }
        };
        // One that is about to fall from its goal has a lane, but is woken for the exact value until it has left.
        let is_on_goal = tag.is_moving() && record.phase() != Phase::GLIDING;
        let lane = TimedLane::new(
            record.segment,
            record.flags.has(Flags::FALLING),
            now,
            elapsed,
            now.wrapping_add(left.min(HORIZON)),
        );
        let has_lane = tag != Tag::NONE && self.channels.is_owned_by(channel, slot);
        if has_lane {
            self.lanes.set(channel, tag, bytemuck::must_cast_ref(&lane));
        } else {
            self.lanes.clear(channel);
        }
        self.due.set(slot.0, is_running && (is_on_goal || !has_lane));
    }
}

#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
fn launch<S: Scalar>(record: &mut Record, now: u32, single: &Single, start: &Start) {
    record.make_single(single.kernel.kind, single.claim, single.channel.index(), single.repeat);
    record.clock = single.clock;
    record.anchor = if single.claim.flags.has(Flags::PAUSED) { 0 } else { now };
    if single.delay != Ticks::ZERO {
        record.set_single_delay(single.delay.get(), record.anchor);
    }
    (record.segment.length, record.segment.parameters) = (single.length, *single.constants);
    (record.segment.from, record.segment.to) = single.change.ends::<S>(single.from, single.to, start.value);
    let variant = (single.kernel.launch)(&mut record.segment, single.variant, &start.velocity);
    record.set_variant(variant);
    record.limit_passes();
}

/// Lets the singles of a clock go round again in their lanes.
pub struct SingleLaps<'a> {
    pub channels: &'a [ChannelRecord],
    pub playbacks: &'a mut [Record],
    pub now: u32,
    /// Only then is a single woken, to raise the event.
    pub are_wanted: bool,
}

impl Laps for SingleLaps<'_> {
    #[inline(always)]
    fn touch(&self, channel: usize) -> u32 {
        // A record may lie across two cache lines.
        let owner = self.playbacks.get(owner_of(self.channels, channel));
        owner.map_or(0, |owner| u32::from(owner.clock) | owner.length())
    }

    #[inline(always)]
    fn next(&mut self, channel: usize) -> Option<Lap> {
        let owner =
            self.playbacks.get_mut(owner_of(self.channels, channel)).filter(|owner| owner.has_lapped(self.now))?;
        let lap = Lap { is_falling: owner.falls_next(), wakes: self.are_wanted };
        if !lap.wakes {
            owner.enter_next_pass();
        }
        Some(lap)
    }
}

/// Anchors a single that has gone this far since its anchor to the pass that it is in. Counts the passes entered.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
fn lap(record: &mut Record, now: u32, travelled: u32) -> u32 {
    record.start();
    let laps = record.enter_passes(wide::divide_small(travelled, record.length()));
    record.anchor = now.wrapping_sub(travelled.wrapping_sub(laps.wrapping_mul(record.length())).min(record.length()));
    laps
}

/// Notes which way a single goes from this far into its pass, and whether it glides. Returns the time in its segment.
#[inline(always)]
fn set_off(record: &mut Record, travelled: u32, keeps_pace: bool) -> u32 {
    let (length, is_falling) = (record.length(), record.is_falling());
    let elapsed = if is_falling { length.wrapping_sub(travelled) } else { travelled };
    // With no channel, a desktop's has no lane to say when it is due.
    let glides = keeps_pace && elapsed.max(travelled) < length && (IS_COMPACT || record.has_channel());
    record.flags.set(Flags::FALLING, is_falling);
    record.set_phase(if glides { Phase::GLIDING } else { Phase::PLAYING });
    elapsed
}
