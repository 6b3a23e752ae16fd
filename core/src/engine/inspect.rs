//! What can be asked of an animator without changing it.

use super::clock::ClockRecord;
use super::cycle::Place;
use super::driver::Digest;
use super::error::{Error, require};
use super::record::{Flags, Phase, Position, Progress, Record, Slot};
use super::spill::Spill;
use super::status::{PlaybackState, Status, Wake};
use super::tables::Sizes;
use super::{Lent, View};
use crate::clip::{BankId, CRC};
use crate::lanes::{DUE, Kind, TimedLane, has_come, stepped};
use crate::math::{Q16, Scalar, Ticks, wide};
use crate::store::{Access, Shared};

#[inline(never)]
pub fn next_wake(lent: &Lent<Shared>) -> Wake {
    let (drivers, sizes) = (&lent.head.drivers, Sizes::of(&lent.head.capacity));
    if drivers.mirrors.is_some_and(|mirrors| (mirrors.has_news)(lent)) {
        return Wake::NextFrame;
    }
    let mut earliest = drivers.pool.map_or(Wake::Idle, |pool| (pool.next_wake)(lent));
    let mut words = lent.words.get(sizes.events..).unwrap_or_default();
    let clocks: &[ClockRecord] = Shared::take(&mut words, sizes.clocks);
    for record in Shared::take::<Record>(&mut words, sizes.playbacks) {
        let clock = clocks.get(usize::from(record.clock));
        let Some(clock) = clock.filter(|clock| clock.is_running() && record.is_running() && record.is_single()) else {
            continue;
        };
        let is_level = record.kind() == Kind::CURVE && record.segment.from == record.segment.to;
        let quiet = match record.progress(record.own_time(clock)) {
            Progress::Delayed(left) => left,
            Progress::Travelled(travelled) if is_level && record.has_set_off() => {
                record.length().wrapping_sub(travelled)
            }
            Progress::Travelled(_) => return Wake::NextFrame,
        };
        earliest = earliest.min(wake_after(clock, clock.pace_at(record.speed).outer(quiet.into()).into()));
    }
    earliest
}

pub fn next_wake_of_pool(lent: &Lent<Shared>) -> Wake {
    let view = View::new(Lent { spill: Spill::NONE, ..*lent });
    let mut earliest = Wake::Idle;
    for slot in view.slots() {
        let (record, clock) = (view.record(slot), view.clock(view.record(slot).clock));
        if !record.is_single() && record.is_running() && clock.is_running() {
            earliest = earliest.min(view.quiet_ticks(slot).map_or(Wake::Idle, |ticks| wake_after(clock, ticks)));
        }
        if earliest == Wake::NextFrame {
            break;
        }
    }
    earliest
}

/// When to come back for something that is this many of a clock's ticks away.
#[inline]
fn wake_after(clock: &ClockRecord, ticks: u64) -> Wake {
    // A capped clock would lose the rest of a longer sleep.
    if ticks <= 1 { Wake::NextFrame } else { Wake::After(Ticks::new(clock.pace().outer(ticks).min(clock.cap()))) }
}

impl View<'_> {
    /// The ticks of its clock for which a running recipe or clip does nothing, unless that is for ever.
    fn quiet_ticks(&self, slot: Slot) -> Option<u64> {
        let (record, clock) = (self.record(slot), self.clock(self.record(slot).clock));
        let steps = |steps: u32| {
            wide::multiply(steps.saturating_sub(1), Ticks::STEP.get()) + u64::from(clock.ticks_to_next_step())
        };
        let until = |due: u32, now: u32| if has_come(due, now) { 0 } else { due.wrapping_sub(now) };
        let of_lane = |channel: usize| {
            let (tag, lane) = (self.lanes.tag(channel), self.lanes.get(channel));
            tag.swept_by().map(|_| match record.is_stepped() {
                true if stepped::is_still(&lane) => steps(until(lane[DUE], clock.steps)),
                false if bytemuck::must_cast_ref::<_, TimedLane>(&lane).is_level(tag) => {
                    until(lane[DUE], clock.now).into()
                }
                _ => 0,
            })
        };
        match (record.is_stepped(), self.due.contains(slot.0)) {
            (true, _) if record.flags.has(Flags::RESTED) => None,
            (true, true) if record.delay() > 0 => Some(steps((record.delay() as u32).saturating_add(1))),
            (true, true) => Some(0),
            (false, true) => Some(until(record.pooled().alarm, clock.now).into()),
            (_, false) => self.owned_channels(slot).filter_map(of_lane).min(),
        }
    }

    /// Where finishing its owner would leave a channel.
    pub fn final_value(&self, channel: usize) -> Result<u32, Error> {
        let mut last = self.channels.value(channel);
        if let Some(record) = self.channels.owner(channel).map(|owner| self.record(owner)) {
            require(!record.is_stepped(), Error::Unsupported)?;
            self.values_at(record, record.last_moment(self.clock(record.clock)), &mut |written, value| {
                last = if written == channel { value } else { last };
            });
        }
        Ok(last)
    }

    pub fn status<S: Scalar>(&self, slot: Slot) -> Status<S> {
        let (record, clock) = (self.record(slot), self.clock(self.record(slot).clock));
        let (cycle, Position { place, delay }) = (record.cycle(), record.position(clock));
        let (elapsed, duration) = (cycle.elapsed(place), cycle.distance_to_end(Place::default(), true));
        let (part, whole) = duration.map_or((place.offset, cycle.length), |duration| (elapsed, duration));
        Status {
            state: match record.phase() {
                Phase::COMPLETED => PlaybackState::Completed,
                Phase::CANCELLED => PlaybackState::Cancelled(record.reason()),
                _ if record.flags.has(Flags::PAUSED) => PlaybackState::Paused,
                _ => PlaybackState::Playing,
            },
            is_waiting: record.is_waiting(),
            is_resting: record.flags.has(Flags::RESTED),
            is_reversed: !record.is_forward(),
            delay: Ticks::new(delay as u32),
            elapsed,
            duration,
            pass: if record.is_stepped() { 0 } else { place.pass },
            progress: if whole == 0 && record.is_live() { S::ZERO } else { share(part, whole) },
            speed: Q16::from_bits(record.speed as i32),
            clock: clock.handle(record.clock, self.tag()),
        }
    }

    /// A CRC of the logical state: nothing that depends on capacities, the order of lanes or the size of steps.
    pub fn checksum(&self) -> u32 {
        crc_of(|digest| {
            digest(&[self.head.roots.seed, self.head.roots.last_order]);
            for (index, clock) in self.clocks.iter().enumerate().filter(|(index, clock)| clock.is_in_use(*index)) {
                let (carried, holds) = (clock.carried.into(), clock.holds.into());
                digest(&[index as u32, clock.now, clock.steps, clock.speed(), clock.cap(), carried, holds]);
            }
            let channels = &self.channels;
            for channel in (0..channels.values.len()).filter(|&channel| channels.handle(channel, self.tag()).is_some())
            {
                let owner = channels.owner(channel).map_or(0, |owner| self.record(owner).order);
                digest(&[channel as u32, channels.value(channel), owner, channels.is_locked(channel).into()]);
            }
            for flag in self.extras().flags.iter().filter(|flag| self.find_channel(flag.channel).is_ok()) {
                digest(&flag.name.0);
                digest(&[flag.channel.index() as u32]);
            }
            // A sum, since which record a playback has depends on the order in which others ended.
            let playbacks = self.slots().filter(|&slot| self.record(slot).phase() != Phase::FREE);
            digest(&[playbacks.map(|slot| crc_of(|digest| self.digest(slot, digest))).fold(0, u32::wrapping_add)]);
        })
    }

    fn digest(&self, slot: Slot, digest: Digest) {
        let record = self.record(slot);
        let (cycle, Position { place, delay }) = (record.cycle(), record.position(self.clock(record.clock)));
        let (phase, flags) = (record.phase().min(Phase::PLAYING), record.flags.0 & !Flags::FALLING.0);
        let settings = [record.kind().0, phase.code(), record.clock, record.priority as u8];
        digest(&[record.order, u32::from_le_bytes(settings), flags.into(), record.speed]);
        digest(&[cycle.length as u32, cycle.last_pass.unwrap_or(0)]);
        match phase {
            Phase::STORED => digest(&[record.delay() as u32]),
            _ => digest(&[place.pass, place.offset as u32, (place.offset >> 32) as u32, delay as u32]),
        }
        match phase {
            Phase::COMPLETED | Phase::CANCELLED => digest(&[record.reason() as u32]),
            _ if record.is_single() => {
                digest(&[record.law().variant.into()]);
                digest(bytemuck::must_cast_ref::<_, [u32; 7]>(&record.segment));
            }
            _ => {
                let block = self.block(record);
                digest(block.channels);
                block.leaders().for_each(|leader| digest(&[leader.map_or(0, |leader| self.record(leader).order)]));
                if record.is_clip() {
                    digest(&BankId::of(self.bank(record.bank())).0);
                    digest(&[record.pooled().clip, record.pooled().fade_left]);
                }
                self.head.drivers.of(record.kind()).into_iter().for_each(|driver| (driver.digest)(self, slot, digest));
            }
        }
    }
}

pub fn crc_of(write: impl FnOnce(Digest)) -> u32 {
    let mut crc = CRC.digest();
    write(&mut |words| crc.update(bytemuck::must_cast_slice(words)));
    crc.finalize()
}

fn share<S: Scalar>(part: u64, whole: u64) -> S {
    let excess_bits = (u64::BITS - whole.leading_zeros()).saturating_sub(31);
    let (part, whole) = ((part >> excess_bits) as u32, (whole >> excess_bits) as u32);
    if part < whole { S::from_progress(S::progress(part, S::rate(whole))) } else { S::ONE }
}
