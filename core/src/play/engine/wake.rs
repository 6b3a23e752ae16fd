//! Bringing one timed playback up to date: moving it along its timeline, and showing where it has got to.

use super::announce::{Announcer, Timer};
use super::output::Output;
use super::{Engine, EngineMut, Telling, timed_clip};
use crate::built;
use crate::math::Scalar;
use crate::play::Host;
use crate::play::lanes::{Course, Kind, has_come};
use crate::play::recipe::{Moment, Program};
use crate::play::state::{Access, EventRecord, Flags, PlaybackRecord, Source};
use crate::play::timeline::{Cycle, PassSpan, Place};

impl<S: Scalar, A: Access> Engine<'_, S, A> {
    /// A timed playback's own ticks since its anchor.
    #[inline]
    pub(super) fn distance_behind(&self, record: &PlaybackRecord) -> u64 {
        let clock = self.clock(record.clock).filter(|_| record.is_running());
        clock.map_or(0, |clock| record.pace().inner(clock.now.wrapping_sub(record.anchor)))
    }

    /// A timed playback's cycle, its place right now, and what is left of its delay.
    #[inline]
    pub(super) fn position(&self, record: &PlaybackRecord) -> (Cycle, Place, u32) {
        let (cycle, distance, delay) = (self.cycle(record), self.distance_behind(record), u64::from(record.delay()));
        match distance.checked_sub(delay) {
            Some(distance @ 1..) => (cycle, cycle.travel(record.place(&cycle), record.is_forward(), distance).place, 0),
            _ => (cycle, record.place(&cycle), delay.saturating_sub(distance) as u32),
        }
    }

    #[inline(always)]
    pub(super) fn solo_course(&self, record: &PlaybackRecord) -> Course<S> {
        Course::of_lane(Kind(record.code), record.source, &self.state.channels.lanes.get(record.link as usize))
    }

    /// Gives `write` the values that a timed playback has at `moment`, those of channels that it has lost included.
    pub(super) fn values_at(
        &self,
        record: &PlaybackRecord,
        moment: Moment,
        write: &mut dyn FnMut(usize, S),
    ) -> Option<()> {
        let Some(block) = record.block() else {
            write(record.link as usize, self.solo_course(record).value(moment.time as u32));
            return Some(());
        };
        let block = self.state.pool.block(block)?;
        match record.kind() {
            Source::Recipe => Program::new(block.payload).values(moment, self.host, write),
            Source::Timed => timed_clip::values(&block, self.bank(record.code), moment.time as u32, write)?,
            _ => {}
        }
        Some(())
    }
}

impl<S: Scalar> EngineMut<'_, S> {
    /// Catches a timed playback up with its clock.
    #[inline(never)]
    pub(super) fn wake(&mut self, index: usize, telling: Telling) -> Option<()> {
        let record = self.playback(index).filter(|record| record.is_running() && record.kind() != Source::Physics)?;
        let now = self.clock(record.clock).filter(|clock| clock.is_running())?.now;
        if record.kind() == Source::Timed && !has_come(self.block_head(record)?.alarm, now) {
            return self.cross_keys(index, now);
        }
        self.travel_and_show(index, self.distance_behind(record), record.is_forward(), telling)
    }

    /// Moves a playback from where it was at its anchor, and completes it if that brings it to its end.
    pub(super) fn travel_and_show(
        &mut self,
        index: usize,
        distance: u64,
        forward: bool,
        telling: Telling,
    ) -> Option<()> {
        match self.travel(index, distance, forward, telling) {
            Some(time) => self.complete(index, time),
            None => self.show(index),
        }
    }

    /// Returns the host's time at which it reached its end, if it did.
    pub(super) fn travel(&mut self, index: usize, distance: u64, forward: bool, telling: Telling) -> Option<u32> {
        self.travel_in(index, &self.cycle(self.playback(index)?), distance, forward, telling)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn travel_in(
        &mut self,
        index: usize,
        cycle: &Cycle,
        distance: u64,
        forward: bool,
        telling: Telling,
    ) -> Option<u32> {
        let record = self.state.playbacks.get_mut(index)?;
        let clock = self.state.clocks.get(usize::from(record.clock))?;
        let timer = Timer::new(telling, record.pace(), clock, clock.now.wrapping_sub(record.anchor), self.elapsed);
        record.anchor = clock.now;
        let (from, delay) = (record.place(cycle), u64::from(record.delay()));
        let Some(distance) = distance.checked_sub(delay) else {
            record.offset -= distance as u32;
            return None;
        };
        let traversal = cycle.travel(from, forward, distance);
        let before = *record;
        record.set_place(traversal.place);
        record.flags.set(Flags::FRESH, false);

        if telling != Telling::Silent {
            record.flags.set(Flags::STARTED, true);
            let mut announcer = Announcer { queue: &mut self.state.queue, playback: before.handle(index), timer };
            if !before.flags.has(Flags::STARTED) {
                announcer.tell(EventRecord::STARTED, delay, 0, 0);
            }
            if before.flags.has(Flags::ANNOUNCES) {
                let includes_from = before.flags.has(Flags::FRESH);
                let whole =
                    PassSpan { from: 0, distance, rising: forward, includes_from, starts_at: delay, starts_lap: false };
                self.announce(index, cycle, from, whole, timer);
            } else if traversal.laps > 0 {
                let count = u32::try_from(traversal.laps).unwrap_or(u32::MAX);
                announcer.tell(EventRecord::LOOPED, delay.wrapping_add(traversal.last_lap_at), 0, count);
            }
        }
        let mut end_at = traversal.end_at.filter(|_| forward == before.is_forward());
        if built::FADES && before.kind() == Source::Timed {
            // A seek, which is told in order, takes none of a fade's time.
            let spent = if telling == Telling::InOrder { 0 } else { distance };
            let fade = timed_clip::spend_fade(self.state.pool.block_mut(before.source)?, spent);
            // A clip that has been sent to its end waits there for its fade.
            end_at = end_at.filter(|_| fade <= spent).map(|at| at.max(fade));
        }
        end_at.map(|at| timer.time(delay + at))
    }

    /// Tells of the laps, cues and tagged steps along a traversal.
    #[inline(never)]
    fn announce(&mut self, index: usize, cycle: &Cycle, from: Place, whole: PassSpan, timer: Timer) -> Option<()> {
        let record = *self.playback(index)?;
        let bank = self.bank(record.code);
        let block = self.state.pool.block(record.source)?;
        let cues = timed_clip::cues::<S>(block.payload, bank).filter(|_| record.kind() == Source::Timed);
        let mut announcer = Announcer { queue: &mut self.state.queue, playback: record.handle(index), timer };
        cycle.for_each_span(from, whole, &mut announcer, &mut |announcer, span| {
            if span.starts_lap {
                announcer.tell(EventRecord::LOOPED, span.starts_at, 0, 1);
            }
            match &cues {
                Some(cues) => _ = announcer.tell_of_cues(span, cues, record.code, bank),
                None if !built::RECIPES => {}
                None => Program::<S>::new(block.payload).announce(span, announcer, Announcer::tell_of_step),
            }
        });
        Some(())
    }

    /// Writes a playback's values for where it is at its anchor, which is now, and sets its lanes going.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn show(&mut self, index: usize) -> Option<()> {
        let record = *self.playback(index)?;
        debug_assert!(record.is_live() && record.kind() != Source::Physics && !record.flags.has(Flags::WAITING));
        let cycle = self.cycle(&record);
        let (place, forward) = (record.place(&cycle), record.is_forward());
        let (time, rising) = (cycle.time(place), forward != cycle.is_mirrored(place));
        let is_delayed = record.flags.has(Flags::DELAYED);
        let solo = (record.kind() == Source::Solo).then(|| self.solo_course(&record));
        let bank = self.bank(record.code);

        let mut output = Output::new(&mut self.state.channels, index, &record, record.anchor);
        output.wake_within(if is_delayed { record.offset.into() } else { cycle.room(place, forward) });
        if let Some(course) = solo {
            let runs_straight = record.is_running() && record.pace().is_normal() && forward && rising && !is_delayed;
            let is_on_course = runs_straight && output.owns(record.link as usize) && time < cycle.length;
            self.state.playbacks.get_mut(index)?.set_on_course(is_on_course);
            output.laps = is_on_course && record.laps();
            match record.link as usize {
                channel if !output.owns(channel) => {}
                channel if is_delayed => output.wait(channel),
                channel => _ = output.follow(channel, &course, time as u32, rising),
            }
        } else {
            let mut block = self.state.pool.block_mut(record.block()?)?;
            if is_delayed {
                if let Some(&channel) = block.channels.iter().find(|&&channel| output.owns(channel as usize)) {
                    output.wait(channel as usize);
                }
            } else if record.kind() == Source::Timed {
                timed_clip::show(&mut block, (record.code, bank), time as u32, rising, &mut output);
            } else if built::RECIPES {
                let moment = Moment { time, rising: Some(rising), is_finishing: false };
                show_program(Program::new(block.payload), moment, self.host, &mut output);
            }
            block.head.alarm = output.alarm();
        }
        self.state.due.set(index, record.is_running() && output.armed.is_none());
        Some(())
    }

    /// Moves on those tracks of a timed clip that have reached a key. Nothing else of it is due yet.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn cross_keys(&mut self, index: usize, now: u32) -> Option<()> {
        let record = self.state.playbacks.get(index).filter(|record| !record.flags.has(Flags::DELAYED))?;
        let (cycle, place, _) = self.position(record);
        let (bank, rising) = (self.bank(record.code), record.is_forward() != cycle.is_mirrored(place));
        let mut block = self.state.pool.block_mut(record.source)?;
        let mut output = Output::new(&mut self.state.channels, index, record, now);
        output.wake_at(block.head.alarm);
        timed_clip::cross_keys(&mut block, (record.code, bank), cycle.time(place) as u32, rising, &mut output);
        self.state.due.set(index, output.armed.is_none());
        Some(())
    }

    /// Leaves a playback's channels as they are at `moment`.
    pub(super) fn write_values_at(&mut self, index: usize, moment: Moment) -> Option<()> {
        let record = *self.playback(index)?;
        // Taken out, so that the rest of the engine can be read meanwhile.
        let values = core::mem::take(&mut self.state.channels.values);
        self.values_at(&record, moment, &mut |channel, value| {
            if let Some(place) = values.get_mut(channel).filter(|_| self.state.channels.is_owned_by(channel, index)) {
                *place = value;
            }
        });
        self.state.channels.values = values;
        Some(())
    }

    /// Ends a timed playback on its end values.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn complete(&mut self, index: usize, time: u32) -> Option<()> {
        let record = self.playback(index)?;
        let cycle = self.cycle(record);
        self.write_values_at(index, Moment::at_exit(&cycle, record.place(&cycle), record.is_forward()));
        self.end(index, None, time)
    }
}

#[inline(never)]
fn show_program<S: Scalar>(program: Program<S>, moment: Moment, host: &dyn Host<S>, output: &mut Output<S>) {
    let until = program.walk(moment, &mut |leaf, moment| {
        let moving = moment.and_then(|moment| Some((moment.time as u32, moment.rising?)));
        if let Some((elapsed, rising)) = moving.filter(|_| leaf.course(0).is_some()) {
            for (index, part) in leaf.parts.iter().enumerate() {
                if let Some(course) = leaf.course(index).filter(|_| output.owns(part.channel as usize)) {
                    output.follow(part.channel as usize, &course, elapsed, rising);
                }
            }
        } else {
            leaf.values(moment, 0, host, &mut |channel, value| {
                if output.owns(channel) {
                    output.hold(channel, value, if moving.is_some() { 1 } else { u64::MAX });
                }
            });
        }
    });
    output.wake_within(until);
    output.rearm();
}
