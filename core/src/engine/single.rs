//! Singles: playbacks that are one segment on one channel, such as a tween or a spring.
//!
//! They are most of what is played. Going forward at its clock's pace, one starts, waits, repeats, turns round and ends
//! in 32-bit arithmetic, with none of the general [timeline](super::timeline).

use super::EngineMut;
use super::clock::{NORMAL_SPEED, check_speed};
use super::emit::Emission;
use super::error::{Error, Resource, require};
use super::handle::{Channel, Clock, Playback};
use super::queue::Code;
use super::record::{Flags, Phase, Progress, Record, Slot};
use super::velocity::Inherit;
use crate::lanes::{HORIZON, Kernel, Tag, TimedLane, Velocity};
use crate::math::{Q16, Scalar, Ticks, wide};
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

/// A single that is to be played.
#[repr(C)]
pub struct Single {
    pub change: Change,
    pub clock: Clock,
    pub channel: Channel,
    pub delay: Ticks,
    pub kernel: &'static Kernel,
    /// For a kind that carries on from the motion that it replaces.
    pub inherit: Option<Inherit>,
    /// Its segment has the goal's ends and the law's constants.
    pub draft: Record,
    pub velocity: Option<Velocity>,
}

/// A duration that was too long has become the longest, and is refused rather than taken for that.
#[inline]
pub fn exact(time: Ticks) -> Result<u32, Error> {
    require(time != Ticks::MAX, Error::TooLong).map(|()| time.get())
}

impl EngineMut<'_> {
    /// Starts a single, in place of whatever owns its channel.
    #[inline(always)]
    pub fn play_single<S: Scalar>(&mut self, single: &mut Single) -> Result<Playback, Error> {
        let (draft, delay) = (&mut single.draft, exact(single.delay)?);
        require(draft.length() <= i32::MAX as u32, Error::TooLong)?;
        require(draft.length() > 0 || !draft.flags.has(Flags::ENDLESS), Error::EndlessZeroLength)?;
        check_speed(Q16::from_bits(draft.speed as i32))?;
        self.find_clock(single.clock)?;
        let channel = self.find_channel(single.channel)?;
        require(self.check_claim(channel, draft)? || self.has_free_record(), Error::Full(Resource::Playbacks))?;

        let (mut start, mut velocity) = (self.channels.value(channel), [0; 2]);
        if let Some(inherit) = single.inherit {
            let handover = (delay == 0).then(|| inherit(self, channel, draft)).flatten().unwrap_or_default();
            (start, velocity) = (handover.unrounded().unwrap_or(start), single.velocity.unwrap_or(handover.velocity));
        }
        (draft.segment.from, draft.segment.to) = single.change.ends::<S>(draft.segment.from, draft.segment.to, start);
        let variant = draft.law().variant;
        let variant = (single.kernel.launch)(&mut draft.segment, variant, &velocity);
        draft.set_variant(variant);
        draft.set_channel(Some(channel));
        draft.flags.set(Flags::DELAYED, delay > 0);
        draft.enter();
        draft.set_phase(Phase::PLAYING);
        draft.anchor = draft.own_time(self.clock(draft.clock));
        if delay > 0 {
            draft.set_single_delay(delay, draft.anchor);
        }

        self.head.drivers.kernels.bring(single.kernel);
        self.count_in(draft);
        self.evict(channel, draft);
        let slot = self.allocate(draft);
        self.channels.set_owner(channel, Some(slot));
        if IS_COMPACT {
            self.lanes.clear(channel);
        } else {
            self.set_going(slot);
            self.due.set(slot.0, draft.is_running());
        }
        Ok(Playback { index: slot.0 as u32, order: self.head.roots.last_order }.tagged(self.tag()))
    }

    /// Catches a single up with its clock. If it `is_swept`, a lane that it has is up to date already.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn wake_single(&mut self, slot: Slot, is_swept: bool) {
        let (elapsed, timeline) = (self.elapsed, self.head.drivers.timeline);
        let Some((record, clock)) = self.record_mut(slot) else { return };
        if !record.is_running() || !clock.is_running() {
            return;
        }
        if record.speed != NORMAL_SPEED || !record.is_forward() {
            return timeline.map_or((), |timeline| (timeline.wake)(self, slot, Emission::AsItHappened));
        }
        let since_start = match record.progress(clock.now) {
            Progress::Travelled(ticks) => ticks,
            Progress::Delayed(left) => {
                record.set_single_delay(left, clock.now);
                if !IS_COMPACT {
                    self.set_going(slot);
                }
                return;
            }
        };
        record.end_delay();
        let (length, has_started) = (record.length(), record.flags.has(Flags::STARTED));
        let laps = record.enter_passes(match since_start.checked_sub(length) {
            None => 0,
            Some(beyond) if beyond < length => 1,
            Some(_) => wide::divide(since_start.into(), length),
        });
        let travelled = since_start.wrapping_sub(laps.wrapping_mul(length));
        let beyond_end = travelled.checked_sub(length);
        record.anchor = clock.now.wrapping_sub(travelled.min(length));
        record.flags.set(Flags::STARTED, true);
        let has_kept_up = if laps == 0 { travelled < length.min(HORIZON) } else { laps == 1 && record.laps() };
        let is_up_to_date = !IS_COMPACT && is_swept && has_kept_up && record.phase() == Phase::GLIDING;

        let clock = record.clock;
        if !has_started {
            self.emit(slot, Code::STARTED, self.clock(clock).time_ago(since_start, elapsed), 0);
        }
        if laps > 0 {
            self.emit(slot, Code::LOOPED, self.clock(clock).time_ago(travelled, elapsed), laps);
        }
        if is_up_to_date {
            return self.due.set(slot.0, false);
        }
        self.write_single(slot, travelled.min(length));
        match beyond_end {
            Some(beyond) => self.end(slot, None, self.clock(clock).time_ago(beyond, elapsed)),
            None if IS_COMPACT => {}
            None => self.set_going(slot),
        }
    }

    /// Writes the value of a single that has started and is this far into its pass. From there it glides if it can.
    #[inline]
    pub fn write_single(&mut self, slot: Slot, travelled: u32) {
        let Some(record) = self.playbacks.get_mut(slot.0) else { return };
        let elapsed = set_off(record, travelled);
        self.channels.write(record.channel(), self.head.drivers.kernels.at(record.law(), &record.segment, elapsed));
    }

    /// Gives a single the lane that goes on from where it is. One that no lane can follow is left due. Only desktops
    /// have lanes for singles.
    #[inline]
    pub fn set_going(&mut self, slot: Slot) {
        let Some((record, clock)) = self.record_mut(slot) else { return };
        let (now, channel, is_running) = (clock.now, record.channel(), record.is_running());
        let (tag, elapsed, left) = match record.progress(now) {
            _ if !is_running || record.speed != NORMAL_SPEED => (Tag::NONE, 0, 0),
            Progress::Delayed(left) => (Tag::held(record.clock), 0, left),
            Progress::Travelled(travelled) => {
                let elapsed = set_off(record, travelled);
                let tag = Tag::moving(record.law(), record.clock, record.flags.has(Flags::FALLING));
                let tag = if record.phase() == Phase::GLIDING { tag.lapping(record.laps()) } else { Tag::NONE };
                (tag, elapsed, record.length().wrapping_sub(travelled))
            }
        };
        let lane = TimedLane::new(record.segment, tag, now, elapsed, now.wrapping_add(left.min(HORIZON)));
        let has_lane = tag != Tag::NONE && self.channels.is_owned_by(channel, slot);
        if has_lane {
            self.lanes.set(channel, tag, bytemuck::must_cast_ref(&lane));
        } else {
            self.lanes.clear(channel);
        }
        self.due.set(slot.0, is_running && !has_lane);
    }
}

/// Notes which way a single goes from this far into its pass, and whether it glides. Returns the time in its segment.
#[inline(always)]
fn set_off(record: &mut Record, travelled: u32) -> u32 {
    let (length, is_falling) = (record.length(), record.is_falling());
    let elapsed = if is_falling { length.wrapping_sub(travelled) } else { travelled };
    let glides = record.is_running() && record.speed == NORMAL_SPEED && elapsed.max(travelled) < length;
    // With no channel, a desktop's has no lane to say when it is due.
    let glides = glides && (IS_COMPACT || record.has_channel());
    record.flags.set(Flags::FALLING, is_falling);
    record.set_phase(if glides { Phase::GLIDING } else { Phase::PLAYING });
    elapsed
}

/// Writes the values of the first records, for as long as they glide like the first and stay in their passes, and counts
/// them. It is out of line, so that the loop has all eight low registers to itself.
#[inline(never)]
pub fn glide(records: &[Record], now: u32, values: &mut [u32], kernel: &Kernel) -> usize {
    let Some(group) = records.first().map(Record::group) else { return 0 };
    for (count, record) in records.iter().enumerate() {
        let (travelled, length) = (now.wrapping_sub(record.anchor), record.length());
        if record.group() != group || travelled >= length {
            return count;
        }
        let elapsed = if record.flags.has(Flags::FALLING) { length - travelled } else { travelled };
        let value = (kernel.value)(&record.segment, elapsed, record.law().variant);
        if let Some(place) = values.get_mut(record.channel()) {
            *place = value;
        }
    }
    records.len()
}
