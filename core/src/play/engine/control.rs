//! What a caller can do to a playback between advances.

use super::{EngineMut, Telling};
use crate::math::{Scalar, Ticks};
use crate::play::error::require;
use crate::play::recipe::Moment;
use crate::play::state::{Batch, Flags, PlaybackRecord, Source};
use crate::play::timeline::{Cycle, Place};
use crate::play::{CancelReason, Error, Misfit, StopAt};

/// Further than any playback with an end is long: 124 years.
const FAR: u64 = 1 << 48;

impl<S: Scalar> EngineMut<'_, S> {
    /// Moves a playback's anchor to now. Nothing of it is due, so there is nothing to tell or show.
    pub(super) fn catch_up(&mut self, index: usize) -> Option<()> {
        let record = *self.playback(index).filter(|record| !record.flags.has(Flags::WAITING))?;
        let clock = self.clock(record.clock)?;
        let (mut now, mut passes) = (clock.now, record.passes);
        if record.kind() == Source::Physics {
            (now, passes) = (clock.steps_for(record.anchor), self.steps_taken(&record).0);
        } else if let distance @ 1.. = self.distance_behind(&record) {
            self.travel(index, distance, record.is_forward(), Telling::Silent);
            return Some(());
        }
        self.change(index, |record| (record.anchor, record.passes) = (now, passes));
        Some(())
    }

    /// Changes how a playback runs from now on.
    pub fn adjust(&mut self, index: usize, change: impl FnOnce(&mut PlaybackRecord)) {
        self.catch_up(index);
        self.change(index, change);
        self.refresh(index);
    }

    /// Has a playback's lanes set afresh when it next moves, and keeps them still until then unless all are sure
    /// to be set before they are seen.
    pub(super) fn refresh(&mut self, index: usize) -> Option<()> {
        let record = *self.playback(index).filter(|record| !record.flags.has(Flags::WAITING))?;
        let is_physics = record.kind() == Source::Physics;
        if is_physics || record.kind() == Source::Solo || !record.is_running() {
            self.for_each_owned(index, &record, |engine, channel| engine.state.channels.lanes.park(channel));
        }
        self.change(index, |record| {
            record.set_on_course(false);
            record.flags = if is_physics { record.flags.or(Flags::FRESH) } else { record.flags };
        });
        self.mark_due(index)
    }

    /// Has the next wake look at all of a playback.
    pub(super) fn mark_due(&mut self, index: usize) -> Option<()> {
        let record = *self.playback(index)?;
        if record.kind() == Source::Physics && !record.flags.has(Flags::FRESH) {
            return None;
        }
        self.state.due.set(index, record.is_running());
        self.state.pool.block_mut(record.block()?)?.head.alarm = record.anchor;
        Some(())
    }

    pub fn forget(&mut self, index: usize) {
        if self.playback(index).is_some_and(PlaybackRecord::is_live) {
            self.set_flags(index, Flags::KEEP, false);
        } else {
            self.free(index);
        }
    }

    pub fn set_locked(&mut self, index: usize, channel: usize, is_locked: bool) -> Option<()> {
        self.state.channels.set_locked(channel, is_locked);
        let is_own_lock = |channel| self.state.channels.is_locked(channel);
        let locks = is_locked || self.owned_channels(index, self.playback(index)?).any(is_own_lock);
        self.set_flags(index, Flags::LOCKS, locks);
        Some(())
    }

    pub fn give_way(&mut self, index: usize) {
        let lowly = self.change(index, |record| record.priority = i8::MIN).filter(PlaybackRecord::is_live);
        if let Some(record) = lowly {
            self.for_each_owned(index, &record, |engine, channel| engine.state.channels.set_locked(channel, false));
            self.set_flags(index, Flags::LOCKS, false);
        }
    }

    /// A timed playback that is not waiting, brought up to now.
    fn timed(&mut self, index: usize) -> Result<(PlaybackRecord, Cycle, Place), Error> {
        let record = self.begun(index)?;
        require(record.kind() != Source::Physics, Error::Unsupported)?;
        self.catch_up(index);
        let record = self.begun(index)?;
        let cycle = self.cycle(&record);
        Ok((record, cycle, record.place(&cycle)))
    }

    fn begun(&self, index: usize) -> Result<PlaybackRecord, Error> {
        self.playback(index).copied().filter(|record| !record.flags.has(Flags::WAITING)).ok_or(Error::Waiting)
    }

    /// One that is still delayed has yet to choose its end, and starts from the other.
    pub fn reverse(&mut self, index: usize) -> Result<(), Error> {
        require(self.begun(index)?.kind() != Source::Physics, Misfit::PhysicsReverse)?;
        let (record, ..) = self.timed(index)?;
        require(!(record.flags.has(Flags::OPEN) && record.flags.has(Flags::DELAYED)), Error::EndlessNotLast)?;
        self.adjust(index, |now| now.flags.set(Flags::REVERSED, record.is_forward()));
        let (turned, _, place) = self.timed(index)?;
        if turned.flags.has(Flags::DELAYED) {
            self.restart_fade(index, place);
        }
        Ok(())
    }

    /// Makes a call that is told [in order](Telling::InOrder), and has all its events happen now.
    pub fn in_order<T>(&mut self, call: impl FnOnce(&mut Self, Telling) -> T) -> T {
        self.state.queue.begin(Batch::Call);
        let result = call(self, Telling::InOrder);
        self.state.queue.sort(Batch::Call, self.roots.last_order);
        self.state.queue.retime(Batch::Call, 0);
        result
    }

    /// Completes a playback, or its current pass if it is endless.
    pub fn finish(&mut self, index: usize, telling: Telling) -> Result<(), Error> {
        let (record, cycle, place) = self.timed(index)?;
        let forward = record.is_forward();
        self.change(index, |record| record.set_place(place));
        if record.flags.has(Flags::OPEN) && forward {
            // What is told ends with the first pass of the endless steps.
            let horizon = self.block_head(&record).map_or(0, |head| u64::from(head.length));
            self.travel(index, horizon.saturating_sub(place.offset), forward, telling);
            self.change(index, |record| record.set_place(place));
        } else {
            self.travel_in(
                index,
                &Cycle { is_last_lap: record.flags.has(Flags::ENDLESS), ..cycle },
                FAR,
                forward,
                telling,
            );
        }
        self.complete(index, if telling == Telling::InOrder { u32::MAX } else { 0 });
        Ok(())
    }

    pub fn stop(&mut self, index: usize, at: StopAt<S>) -> Result<(), Error> {
        match at {
            StopAt::Current => {}
            StopAt::Start if self.begun(index)?.kind() == Source::Physics => _ = self.restart_physics(index),
            StopAt::Start => _ = self.write_values_at(index, Moment::still(0)),
            StopAt::End => {
                let (record, cycle, place) = self.timed(index)?;
                self.write_values_at(index, Moment::at_exit(&cycle, place, record.is_forward()));
            }
            StopAt::Values(values) => {
                for &(channel, value) in values {
                    require(
                        self.state.channels.is_owned_by(self.state.channels.find(channel)?, index),
                        Error::NotOwner,
                    )?;
                    value.admit()?;
                }
                for &(channel, value) in values {
                    self.state.channels.write(channel.index(), value.admit()?);
                }
            }
        }
        self.cancel(index, CancelReason::Stopped);
        Ok(())
    }

    /// Puts a playback at a time of its own, and shows it there.
    pub fn seek(&mut self, index: usize, time: u64, telling: Telling) -> Result<(), Error> {
        if self.begun(index)?.kind() == Source::Physics {
            return self.seek_physics(index, time, telling);
        }
        let (record, cycle, place) = self.timed(index)?;
        let time = time.min(FAR);
        let target = cycle.travel(Place::default(), true, time).place;
        if cycle.elapsed(target) != cycle.elapsed(place) {
            self.restart_fade(index, target);
        }
        if telling == Telling::Silent {
            self.change(index, |record| {
                record.set_place(target);
                record.flags.set(Flags::FRESH, false);
            });
            self.show(index);
            // It may have yet to say that it has started.
            self.refresh(index);
        } else {
            let elapsed = cycle.elapsed(place);
            self.change(index, |record| record.set_place(place));
            let forward = if time == elapsed { record.is_forward() } else { time > elapsed };
            let distance = time.abs_diff(elapsed);
            if forward == record.is_forward() {
                self.travel_and_show(index, distance, forward, telling);
            } else {
                // It will go on the other way, so it must not enter a pass on whose edge it lands.
                self.in_order(|engine, telling| engine.travel(index, distance - 1, forward, telling));
                self.travel_in(index, &Cycle { last_pass: None, is_last_lap: true, ..cycle }, 1, forward, telling);
                self.show(index);
                self.refresh(index);
            }
        }
        Ok(())
    }

    /// Steps a physics clip on to a time, from its start if that is past.
    fn seek_physics(&mut self, index: usize, time: u64, telling: Telling) -> Result<(), Error> {
        let target = u32::try_from(time).or(Err(Error::TooLong))? / Ticks::STEP.get();
        let record = self.begun(index)?;
        let is_past = target < self.steps_taken(&record).0;
        require(!is_past || telling == Telling::Silent, Error::Unsupported)?;
        self.adjust(index, |record| record.flags.set(Flags::PAUSED.or(Flags::DELAYED), false));
        if is_past {
            self.restart_physics(index);
        }
        // Like its clock, this gets no further than an action that stops it.
        while self.playback(index).is_some_and(|record| record.is_stepping() && record.passes < target) {
            self.set_flags(index, Flags::FRESH, true);
            self.take_step(index, telling);
        }
        self.adjust(index, |now| {
            now.passes = if now.is_running() { target } else { now.passes };
            now.flags = now.flags.or(Flags(record.flags.0 & Flags::PAUSED.0));
        });
        Ok(())
    }

    /// Has a clip go on from a label, and resumes it.
    pub fn goto(&mut self, index: usize, label: &[u8], skips_delay: bool) -> Result<(), Error> {
        let record = self.begun(index)?;
        let time = self.clip(index)?.find_label(label).ok_or(Error::UnknownLabel)?;
        let is_physics = record.kind() == Source::Physics;
        let cycle = self.cycle(&record);
        if is_physics {
            self.set_label(record.source, time);
        }
        self.adjust(index, |record| {
            record.flags.set(Flags::PAUSED.or(Flags::RESTED), false);
            record.flags.set(Flags::FRESH, true);
            if !is_physics {
                let place = Place { offset: time.into(), ..record.place(&cycle) };
                // Mirroring is its own inverse.
                record.set_place(Place { offset: cycle.time(place), ..place });
            } else if skips_delay {
                record.set_delay(0);
            }
        });
        self.restart_fade(index, self.begun(index)?.place(&cycle));
        Ok(())
    }
}
