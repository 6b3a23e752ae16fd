//! Sampling a source, and where one that is being faded from has got to.

use super::element::{CHUNK, Element};
use super::state::{Coast, Source, bank_with};
use crate::clip::{Clip, ClipKind, Rig};
use crate::engine::{BankTable, ClockRecord, Cycle, NORMAL_SPEED, Place, Record};
use crate::math::{Scalar, wide};

#[inline]
pub fn duration_of<S: Copy>(clip: &Clip<S>) -> u32 {
    if let ClipKind::Timed { duration } = clip.kind() { duration.get() } else { 0 }
}

/// A time of a pass of one length as that of another, rounded down.
#[inline]
pub fn fitted(time: u32, from: u32, to: u32) -> u32 {
    if time >= from {
        to
    } else if from == to {
        time
    } else {
        wide::divide(wide::multiply(time, to), from)
    }
}

/// A source's clips, found in their bank. If that has gone there are none, and all is at rest.
pub struct Sampler<'a, S> {
    pub clips: [Option<Clip<'a, S>>; 2],
    pub weight: S,
    length: u32,
}

impl<'a, S: Scalar> Sampler<'a, S> {
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn new(banks: &'a dyn BankTable, rig: &Rig<'a, S>, source: &Source) -> Self {
        let bank = if rig.bank().crc() == source.bank { Some(rig.bank()) } else { bank_with(banks, source.bank, 0) };
        let clip = |offset: u32| bank.filter(|_| offset != 0)?.clip_at(offset);
        let [first, second] = source.mix.clips;
        Self { clips: [clip(first), clip(second)], weight: S::from_word(source.mix.weight), length: source.length }
    }

    /// A clip's own time at one of the source's.
    #[inline]
    pub fn time_in(&self, clip: Option<&Clip<S>>, time: u32) -> u32 {
        fitted(time, self.length, clip.map_or(0, duration_of))
    }

    /// Writes the values from `first` on.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn sample<T: Element<S>>(&self, rig: &Rig<S>, time: u32, first: usize, out: &mut [T]) {
        let clip = self.clips[0].as_ref();
        T::sample(rig, clip, self.time_in(clip, time), first, out);
        if let Some(second) = &self.clips[1] {
            self.mix_in(rig, second, self.time_in(Some(second), time), first, out);
        }
    }

    /// The same for at most a chunk, as differences from those at time 0.
    #[inline(never)]
    pub fn sample_differences<T: Element<S>>(&self, rig: &Rig<S>, time: u32, first: usize, out: &mut [T]) {
        let mut scratch = [T::NEUTRAL; CHUNK];
        let references = scratch.get_mut(..out.len()).unwrap_or_default();
        self.sample(rig, time, first, out);
        self.sample(rig, 0, first, references);
        out.iter_mut().zip(references).for_each(|(value, reference)| *value = value.relative_to(reference));
    }

    #[inline(never)]
    fn mix_in<T: Element<S>>(&self, rig: &Rig<S>, clip: &Clip<S>, time: u32, first: usize, out: &mut [T]) {
        let mut scratch = [T::NEUTRAL; CHUNK];
        for (nth, out) in out.chunks_mut(CHUNK).enumerate() {
            let others = scratch.get_mut(..out.len()).unwrap_or_default();
            T::sample(rig, Some(clip), time, first + nth * CHUNK, others);
            out.iter_mut().zip(others).for_each(|(own, other)| own.mix(other, self.weight));
        }
    }
}

/// Where a coast has led.
pub struct Coasted {
    pub time: u32,
    /// The loops forwards.
    pub laps: i32,
    /// How it goes on from there.
    pub coast: Coast,
}

impl Coast {
    /// How a playback would have gone on, in the time of the one that replaces it.
    pub fn of((old, old_clock): (&Record, &ClockRecord), (new, new_clock): (&Record, &ClockRecord)) -> Self {
        // A clock that both are on slows both alike, even to a stop. And a stopped one gives no ratio.
        let counts_clocks = old.clock != new.clock && new_clock.speed() != 0;
        let speed = |record: &Record, clock: &ClockRecord| match counts_clocks {
            true => (wide::multiply(record.speed, clock.speed()) >> 16) as u32,
            false => record.speed,
        };
        let (cycle, position, forward) = (old.cycle(), old.position(old_clock), old.is_forward());
        let rate = match speed(new, new_clock) {
            _ if !old.is_running() || position.delay > 0 => 0,
            0 => NORMAL_SPEED,
            own => wide::divide(u64::from(speed(old, old_clock)) << 16, own),
        };
        Self {
            rate,
            passes_left: cycle.passes_left(position.place, forward).map_or(u16::MAX, |left| left as u16),
            yoyo: cycle.yoyo.into(),
            is_falling: (!cycle.moment(position.place, forward).is_rising()).into(),
        }
    }

    /// Where a source is after this many of the fade's ticks.
    #[inline(never)]
    pub fn after(&self, source: &Source, elapsed: u32) -> Coasted {
        let (length, yoyo) = (source.length, self.yoyo != 0);
        let last_pass = Some(self.passes_left).filter(|&left| left != u16::MAX).map(u32::from);
        let cycle = Cycle { length: length.max(1).into(), last_pass, yoyo, is_last_lap: false };
        let mirrored = |time: u32, is_falling| if is_falling { length.saturating_sub(time) } else { time.min(length) };
        let (start, distance) = (mirrored(source.time, self.is_falling != 0), wide::multiply(elapsed, self.rate) >> 16);
        if distance == 0 {
            return Coasted { time: source.time, laps: 0, coast: *self };
        }
        let Place { pass, offset } = cycle.travel(Place { pass: 0, offset: start.into() }, true, distance).place;
        let is_falling = (self.is_falling != 0) != (yoyo && pass % 2 == 1);
        let passes_left = last_pass.map_or(u16::MAX, |last| last.wrapping_sub(pass) as u16);
        Coasted {
            time: mirrored(offset as u32, is_falling),
            laps: if yoyo {
                0
            } else if is_falling {
                pass.wrapping_neg()
            } else {
                pass
            } as i32,
            coast: Self { passes_left, is_falling: is_falling.into(), ..*self },
        }
    }
}
