//! What a caller can do to a playback between advances.

use super::EngineMut;
use super::clock::NORMAL_SPEED;
use super::cycle::{Cycle, Moment, Place};
use super::emit::Emission;
use super::error::{Error, require};
use super::event::CancelReason;
use super::misfit::Misfit;
use super::queue::Batch;
use super::record::{Flags, Phase, Position, Record, Slot};
use super::timeline::{TIMELINE, Trip};
use crate::math::{Ticks, wide};
use crate::store::IS_COMPACT;

/// Further than any playback with an end is long: 124 years.
const FAR: u64 = 1 << 48;

impl EngineMut<'_> {
    pub fn set_paused(&mut self, slot: Slot, is_paused: bool) {
        self.count_steps(slot);
        self.set_flags(slot, Flags::PAUSED, is_paused);
        self.refresh(slot);
    }

    pub fn set_speed(&mut self, slot: Slot, speed: u32) {
        self.head.drivers.pacing = &TIMELINE;
        self.count_steps(slot);
        self.record_mut(slot)
            .into_iter()
            .for_each(|(record, clock)| record.change(clock, |record| record.speed = speed));
        self.refresh(slot);
    }

    /// Has a playback that has been changed looked at afresh when it next moves.
    pub fn refresh(&mut self, slot: Slot) {
        let record = self.record(slot);
        let (channel, is_running, is_followed) =
            (record.channel(), record.is_running(), record.flags.has(Flags::FOLLOWED));
        match self.head.drivers.pool {
            _ if record.is_waiting() => {}
            Some(pool) if !record.is_single() => (pool.refresh)(self, slot),
            _ => {
                self.update(slot, |record| record.set_phase(Phase::PLAYING));
                if !IS_COMPACT {
                    self.lanes.clear(channel);
                    self.due.set(slot.0, is_running);
                }
            }
        }
        if let Some(followers) = self.head.drivers.followers.filter(|_| is_followed) {
            (followers.forget_plan)(self);
        }
    }

    /// Takes one channel from a playback, which goes on.
    pub fn release(&mut self, slot: Slot, channel: usize) {
        self.set_locked(slot, channel, false);
        match self.head.drivers.pool {
            Some(pool) if !self.record(slot).is_single() => (pool.release)(self, slot, channel),
            _ => {
                self.disown(channel);
                self.update(slot, Record::drop_channel);
                self.refresh(slot);
            }
        }
    }

    pub fn forget(&mut self, slot: Slot) {
        if self.record(slot).is_live() {
            self.update(slot, |record| record.flags.set(Flags::KEEP, false));
        } else {
            self.free(slot);
        }
    }

    pub fn set_locked(&mut self, slot: Slot, channel: usize, is_locked: bool) {
        self.channels.set_locked(channel, is_locked);
        let locks = is_locked || self.owned_channels(slot).any(|channel| self.channels.is_locked(channel));
        self.update(slot, |record| record.flags.set(Flags::LOCKS, locks));
    }

    /// Lets any other playback take its channels.
    pub fn give_way(&mut self, slot: Slot) {
        self.update(slot, |record| record.priority = i8::MIN);
        if self.record(slot).is_live() {
            self.for_each_owned(slot, |engine, channel| engine.channels.set_locked(channel, false));
            self.update(slot, |record| record.flags.set(Flags::LOCKS, false));
        }
    }

    /// One that is still delayed has yet to choose its end, and starts from the other.
    pub fn reverse(&mut self, slot: Slot) -> Result<(), Error> {
        require(!self.begun(slot)?.is_stepped(), Misfit::PhysicsReverse)?;
        let record = self.record(slot);
        let Position { place, delay } = record.position(self.clock(record.clock));
        require(delay == 0 || !record.flags.has(Flags::OPEN), Error::EndlessNotLast)?;
        self.head.drivers.pacing = &TIMELINE;
        self.update(slot, |record| record.flags.set(Flags::REVERSED, record.is_forward()));
        if delay == 0 {
            self.put(slot, place);
        } else {
            self.note_jump(slot);
        }
        self.refresh(slot);
        Ok(())
    }

    /// Makes a call that raises its events [in order](Emission::InOrder), and has them all happen now.
    pub fn in_order<T>(&mut self, call: impl FnOnce(&mut Self, Emission) -> T) -> T {
        self.queue.begin(Batch::Call);
        let result = call(self, Emission::InOrder);
        self.queue.sort(Batch::Call, self.head.roots.last_order);
        self.queue.retime(Batch::Call, 0);
        result
    }

    /// Completes a playback, or its current pass if it is endless.
    pub fn finish(&mut self, slot: Slot, emission: Emission) -> Result<(), Error> {
        let mut trip = self.trip(slot, emission)?;
        let (record, place) = (self.record(slot), trip.from.place);
        if record.flags.has(Flags::OPEN) && trip.forward {
            // The events end with the first pass of the endless steps.
            trip.distance = u64::from(record.length()).saturating_sub(place.offset);
            self.travel(slot, &trip);
            self.put(slot, place);
        } else {
            (trip.distance, trip.cycle.is_last_lap) = (FAR, record.flags.has(Flags::ENDLESS));
            self.travel(slot, &trip);
        }
        self.complete(slot, if emission == Emission::InOrder { u32::MAX } else { 0 });
        Ok(())
    }

    pub fn stop_at_start(&mut self, slot: Slot) -> Result<(), Error> {
        if self.begun(slot)?.is_stepped() {
            self.restart(slot);
        } else {
            self.write_values_at(slot, Moment::still(0));
        }
        self.cancel(slot, CancelReason::Stopped);
        Ok(())
    }

    pub fn stop_at_end(&mut self, slot: Slot) -> Result<(), Error> {
        let Trip { cycle, from, forward, .. } = self.trip(slot, Emission::Silent)?;
        self.write_values_at(slot, cycle.last_moment(from.place, forward));
        self.cancel(slot, CancelReason::Stopped);
        Ok(())
    }

    /// Puts a playback at a time of its own, and writes its values there.
    pub fn seek(&mut self, slot: Slot, time: u64, emission: Emission) -> Result<(), Error> {
        if self.begun(slot)?.is_stepped() {
            return self.seek_stepped(slot, time, emission);
        }
        let (trip, time) = (self.trip(slot, emission)?, time.min(FAR));
        let (target, elapsed) =
            (trip.cycle.travel(Place::default(), true, time).place, trip.cycle.elapsed(trip.from.place));
        let (distance, forward) = (time.abs_diff(elapsed), if time == elapsed { trip.forward } else { time > elapsed });
        let mut end = None;
        if emission == Emission::Silent {
            self.put(slot, target);
            self.update(slot, |record| record.flags.set(Flags::FRESH, false));
        } else if forward == trip.forward {
            end = self.travel(slot, &Trip { distance, ..trip });
        } else {
            // It will go on the other way, so it must not enter a pass on whose edge it lands.
            self.in_order(|engine, _| engine.travel(slot, &Trip { distance: distance - 1, forward, ..trip }));
            let cycle = Cycle { last_pass: None, is_last_lap: true, ..trip.cycle };
            self.travel(slot, &Trip { cycle, distance: 1, forward, ..self.trip(slot, emission)? });
        }
        if trip.cycle.elapsed(target) != elapsed {
            self.note_jump(slot);
        }
        match end {
            Some(time) => self.complete(slot, time),
            None => {
                self.evaluate(slot);
                // It may have yet to say that it has started, or be on the edge of a pass.
                self.refresh(slot);
            }
        }
        Ok(())
    }

    /// Steps a physics clip on to a time, from its start if that is past.
    fn seek_stepped(&mut self, slot: Slot, time: u64, emission: Emission) -> Result<(), Error> {
        let stepped = self.head.drivers.stepped().ok_or(Error::Unsupported)?;
        let target = wide::divide(u32::try_from(time).or(Err(Error::TooLong))?.into(), Ticks::STEP.get());
        let record = self.record(slot);
        let (is_past, was_paused) =
            (target < record.steps_taken(self.clock(record.clock)), record.flags.has(Flags::PAUSED));
        require(!is_past || emission == Emission::Silent, Error::Unsupported)?;
        // At a speed of 0 it would seem to have been stopped.
        let speed = record.speed;
        self.set_paused(slot, false);
        self.count_steps(slot);
        self.record_mut(slot).into_iter().for_each(|(record, clock)| {
            record.change(clock, |record| record.speed = NORMAL_SPEED);
            record.set_pooled_delay(0);
        });
        if is_past {
            self.restart(slot);
        }
        // Like its clock, this gets no further than an action that stops it.
        while self.record(slot).is_stepping() && self.record(slot).steps() < target {
            self.set_flags(slot, Flags::FRESH, true);
            (stepped.step)(self, slot, emission);
        }
        let is_stopped = !self.record(slot).is_running();
        self.record_mut(slot).into_iter().for_each(|(record, clock)| {
            record.set_steps(if is_stopped { record.steps() } else { target });
            record.change(clock, |record| record.speed = speed);
        });
        self.set_paused(slot, was_paused || is_stopped);
        Ok(())
    }

    /// Has a clip go on from a time in its pass, and resumes it.
    pub fn goto(&mut self, slot: Slot, time: u32, skips_delay: bool) {
        self.set_paused(slot, false);
        self.set_flags(slot, Flags::RESTED, false);
        self.set_flags(slot, Flags::FRESH, true);
        let record = self.record(slot);
        if let Some(stepped) = self.head.drivers.stepped().filter(|_| record.is_stepped()) {
            (stepped.jump)(self, slot, time);
            if skips_delay {
                self.update(slot, |record| record.set_pooled_delay(0));
            }
        } else {
            let place = Place { offset: time.into(), ..record.position(self.clock(record.clock)).place };
            // Mirroring is its own inverse.
            self.put(slot, Place { offset: record.cycle().time(place), ..place });
            self.note_jump(slot);
        }
    }

    pub fn begun(&self, slot: Slot) -> Result<&Record, Error> {
        Some(self.record(slot)).filter(|record| !record.is_waiting()).ok_or(Error::Waiting)
    }

    /// A trip of no length from where a timed playback is, with what is left of its delay dropped.
    fn trip(&self, slot: Slot, emission: Emission) -> Result<Trip, Error> {
        let record = self.begun(slot)?;
        require(!record.is_stepped(), Error::Unsupported)?;
        let from = Position { delay: 0, ..record.position(self.clock(record.clock)) };
        Ok(Trip { cycle: record.cycle(), from, distance: 0, forward: record.is_forward(), emission })
    }

    pub fn put(&mut self, slot: Slot, place: Place) {
        if let Some((record, clock)) = self.record_mut(slot) {
            record.set_place(place, record.own_time(clock));
        }
    }

    pub fn note_jump(&mut self, slot: Slot) {
        if let Some(timed) = self.head.drivers.timed(self.record(slot).kind()) {
            (timed.jumped)(self, slot);
        }
    }

    /// Puts a physics clip back before its first step.
    fn restart(&mut self, slot: Slot) {
        if let Some(driver) = self.head.drivers.of(self.record(slot).kind()) {
            (driver.begin)(self, slot);
        }
    }
}
