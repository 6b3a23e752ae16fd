//! What can be asked of an animator without changing it.

use super::View;
use super::cycle::Place;
use super::driver::Digest;
use super::error::{Error, require};
use super::limits::Limits;
use super::record::{Flags, Phase, Position, Slot};
use super::status::{PlaybackState, Status};
use crate::clip::{BankId, CRC};
use crate::math::{Q16, Scalar, Ticks};

impl View<'_> {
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
                digest(bytemuck::must_cast_ref::<_, [u32; 2]>(&self.nest(index as u8)));
            }
            let (channels, limits) = (&self.channels, self.extras().limits);
            for channel in (0..channels.values.len()).filter(|&channel| channels.handle(channel, self.tag()).is_some())
            {
                let owner = channels.owner(channel).map_or(0, |owner| self.record(owner).order);
                digest(&[channel as u32, channels.value(channel), owner, channels.is_locked(channel).into()]);
                if let Some(limits) = limits.get(channel).filter(|&&limits| limits != Limits::default()) {
                    digest(&[limits.least, limits.most, limits.resolution]);
                }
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
