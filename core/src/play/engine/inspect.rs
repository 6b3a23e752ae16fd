//! What can be asked of an animator without changing it.

use super::{Engine, timed_clip};
use crate::clip::{BankId, CRC, Clip};
use crate::math::{Q16, Scalar, Ticks, wide};
use crate::play::lanes::{DUE, Kind, Stepped, has_come, is_level};
use crate::play::recipe::Moment;
use crate::play::state::{Access, Flags, PlaybackRecord, Source};
use crate::play::timeline::{Cycle, Place};
use crate::play::{CancelReason, Error, PlaybackState, Status, Wake};

impl<'a, S: Scalar, A: Access> Engine<'a, S, A> {
    pub fn clip(&self, index: usize) -> Result<Clip<'a, S>, Error> {
        let record = self.playback(index).filter(|record| matches!(record.kind(), Source::Timed | Source::Physics));
        let clip = record
            .and_then(|record| timed_clip::clip(self.state.pool.block(record.source)?.payload, self.bank(record.code)));
        clip.ok_or(Error::Unsupported)
    }

    /// Where finishing its owner would leave a channel.
    pub fn final_value(&self, channel: usize) -> Result<S, Error> {
        let mut last = self.state.channels.value(channel);
        match self.state.channels.owner(channel).and_then(|owner| self.playback(owner)) {
            Some(record) if record.kind() == Source::Physics => return Err(Error::Unsupported),
            Some(record) => {
                let (cycle, place, _) = self.position(record);
                self.values_at(record, Moment::at_exit(&cycle, place, record.is_forward()), &mut |written, value| {
                    last = if written == channel { value } else { last };
                });
            }
            None => {}
        }
        Ok(last)
    }

    /// [`position`](Self::position), with physics as an endless run of one-step passes.
    fn any_position(&self, record: &PlaybackRecord) -> (Cycle, Place, u32) {
        if record.kind() != Source::Physics {
            return self.position(record);
        }
        let ((pass, delay), step) = (self.steps_taken(record), Ticks::STEP.get());
        (Cycle::endless(step), Place { pass, offset: 0 }, delay.saturating_mul(step))
    }

    pub fn status(&self, index: usize) -> Option<Status<S>> {
        let record = self.playback(index)?;
        let (cycle, place, delay) = self.any_position(record);
        let (elapsed, duration) = (cycle.elapsed(place), cycle.distance_to_end(Place::default(), true));
        let (part, whole) = duration.map_or((place.offset, cycle.length), |duration| (elapsed, duration));
        Some(Status {
            state: match record.kind() {
                Source::Completed => PlaybackState::Completed,
                Source::Cancelled => PlaybackState::Cancelled(CancelReason::from_code(record.code)),
                _ if record.flags.has(Flags::PAUSED) => PlaybackState::Paused,
                _ => PlaybackState::Playing,
            },
            is_waiting: record.flags.has(Flags::WAITING),
            is_resting: record.flags.has(Flags::RESTED),
            is_reversed: !record.is_forward(),
            delay: Ticks::new(delay),
            elapsed,
            duration,
            pass: if record.kind() == Source::Physics { 0 } else { place.pass },
            progress: if whole == 0 && record.is_live() { S::ZERO } else { share(part, whole) },
            speed: Q16::from_bits(record.speed as i32),
            clock: self.clock(record.clock)?.handle(record.clock, self.capacity),
        })
    }

    pub fn next_wake(&self) -> Wake {
        if self.state.previous.iter().zip(self.state.channels.values.iter()).any(|(previous, value)| previous != value)
        {
            return Wake::NextFrame;
        }
        let mut earliest = None;
        for (index, record) in self.state.playbacks.iter().enumerate().filter(|(_, record)| record.is_running()) {
            let Some(clock) = self.clock(record.clock).filter(|clock| clock.is_running()) else { continue };
            match self.quiet_ticks(index, record) {
                Some(0 | 1) => return Wake::NextFrame,
                // A capped clock would lose the rest of a longer sleep.
                Some(ticks) => {
                    earliest = Some(clock.pace().outer(ticks).min(clock.cap()).min(earliest.unwrap_or(u32::MAX)))
                }
                None => {}
            }
        }
        earliest.map_or(Wake::Idle, |ticks| Wake::After(Ticks::new(ticks)))
    }

    /// The ticks of its clock for which a running playback does nothing, unless that is for ever.
    fn quiet_ticks(&self, index: usize, record: &PlaybackRecord) -> Option<u64> {
        let (clock, lanes) = (self.clock(record.clock)?, &self.state.channels.lanes);
        let steps = |steps: u32| {
            wide::multiply(steps.saturating_sub(1), Ticks::STEP.get()) + u64::from(clock.ticks_to_next_step())
        };
        let until = |due: u32, now: u32| if has_come(due, now) { 0 } else { due.wrapping_sub(now) };
        let of_lane = |channel: usize| match lanes.tag(channel).kind() {
            Kind::NONE | Kind::PARKED => None,
            kind => {
                let lane = lanes.get(channel);
                Some(match record.kind() {
                    Source::Physics if Stepped::<S>::is_still(&lane) => steps(until(lane[DUE], clock.steps)),
                    _ if is_level(kind, &lane) => until(lane[DUE], clock.now).into(),
                    _ => 0,
                })
            }
        };
        match (record.kind(), self.state.due.contains(index)) {
            (Source::Physics, _) if record.flags.has(Flags::RESTED) => None,
            (Source::Physics, true) if record.delay() > 0 => Some(steps(record.delay().saturating_add(1))),
            (Source::Physics | Source::Solo, true) => Some(0),
            (_, true) => Some(until(self.block_head(record)?.alarm, clock.now).into()),
            (_, false) => self.owned_channels(index, record).filter_map(of_lane).min(),
        }
    }

    /// A CRC of the logical state: nothing that depends on capacities, the order of lanes or the size of steps.
    pub fn checksum(&self) -> u32 {
        crc_of(|digest| {
            digest(&[self.roots.seed, self.roots.last_order]);
            for (index, clock) in
                (0..).zip(self.state.clocks.iter()).filter(|(index, clock)| clock.is_in_use(*index as usize))
            {
                digest(&[
                    index,
                    clock.now,
                    clock.steps,
                    clock.speed(),
                    clock.cap(),
                    clock.carried.into(),
                    clock.holds.into(),
                ]);
            }
            let channels = &self.state.channels;
            for channel in (0..channels.values.len()).filter(|&channel| channels.handle(channel).is_some()) {
                let owner =
                    channels.owner(channel).and_then(|owner| self.playback(owner)).map_or(0, |owner| owner.order);
                digest(&[channel as u32, channels.value(channel).to_word(), owner, channels.is_locked(channel).into()]);
            }
            for flag in self.state.flags.iter().filter(|flag| channels.find(flag.channel).is_ok()) {
                digest(&flag.name.0);
                digest(&[flag.channel.index() as u32]);
            }
            // A sum, since which record a playback has depends on the order in which others ended.
            let playbacks = (0..self.state.playbacks.len())
                .filter(|&index| self.playback(index).is_some_and(|record| record.kind() != Source::Free));
            digest(&[playbacks
                .map(|index| crc_of(|digest| _ = self.digest_playback(index, digest)))
                .fold(0, u32::wrapping_add)]);
        })
    }

    fn digest_playback(&self, index: usize, digest: &mut dyn FnMut(&[u32])) -> Option<()> {
        let record = self.playback(index)?;
        if record.kind() == Source::Stored {
            return self.digest_stored(record, digest);
        }
        let (cycle, place, delay) = self.any_position(record);
        digest(&[
            record.order,
            record.kind() as u32,
            record.flags.0.into(),
            record.speed,
            record.clock.into(),
            record.priority as u32,
        ]);
        digest(&[
            cycle.length as u32,
            cycle.last_pass.unwrap_or(0),
            place.pass,
            place.offset as u32,
            (place.offset >> 32) as u32,
            delay,
        ]);
        let Some(block) = record.block() else {
            digest(&[record.code.into()]);
            let course =
                Some(self.solo_course(record)).filter(|_| self.owned_channels(index, record).next().is_some())?;
            digest(&[course.from.to_word(), course.to.to_word()]);
            digest(&course.parameters);
            return Some(());
        };
        let block = self.state.pool.block(block)?;
        digest(block.channels);
        digest(block.leaders);
        if record.kind() == Source::Recipe {
            digest(block.payload);
            return Some(());
        }
        digest(&BankId::of(self.bank(record.code)).0);
        if record.kind() == Source::Timed {
            timed_clip::digest(&block, digest)
        } else {
            self.digest_physics(index, &block, digest)
        }
    }
}

pub(crate) fn crc_of(write: impl FnOnce(&mut dyn FnMut(&[u32]))) -> u32 {
    let mut crc = CRC.digest();
    write(&mut |words| crc.update(bytemuck::try_cast_slice(words).unwrap_or_default()));
    crc.finalize()
}

fn share<S: Scalar>(part: u64, whole: u64) -> S {
    let excess_bits = (u64::BITS - whole.leading_zeros()).saturating_sub(31);
    let (part, whole) = ((part >> excess_bits) as u32, (whole >> excess_bits) as u32);
    if part < whole { S::from_progress(S::progress(part, S::rate(whole))) } else { S::ONE }
}
