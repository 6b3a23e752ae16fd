//! The general timeline: moving any timed playback either way by any distance, with the events of what it crosses.

use super::block::Block;
use super::clock::NORMAL_SPEED;
use super::cycle::{Cycle, Moment, PassSpan};
use super::driver::{Pacing, Write};
use super::emit::{Emission, Emitter, Spans, Timer};
use super::pacing::PACED;
use super::queue::Code;
use super::record::{Flags, Position, Progress, Record, Slot};
use super::{EngineMut, View};
use crate::lanes::Kind;

/// For playbacks that go backwards, or at a speed of their own.
pub static TIMELINE: Pacing = Pacing {
    tier: 2,
    wake: wake_on_timeline,
    steer: |engine, slot, speed| {
        if let Some((record, clock)) = engine.record_mut(slot) {
            record.enter();
            record.change(clock, |record| record.speed = speed);
        }
    },
    ..PACED
};

/// A move along a playback's timeline.
#[derive(Clone, Copy)]
pub struct Trip {
    pub cycle: Cycle,
    pub from: Position,
    pub distance: u64,
    pub forward: bool,
    pub emission: Emission,
}

/// Catches a playback up with its clock.
#[inline(never)]
pub fn wake_on_timeline(engine: &mut EngineMut, slot: Slot, emission: Emission) {
    let record = engine.record(slot);
    let (cycle, distance) = (record.cycle(), record.behind(engine.clock(record.clock)).into());
    let trip = Trip { cycle, from: record.anchored(&cycle), distance, forward: record.is_forward(), emission };
    match engine.travel(slot, &trip) {
        Some(time) => engine.complete(slot, time),
        None => engine.evaluate(slot),
    }
}

impl View<'_> {
    /// Gives the values that a timed playback has at `moment`, those of channels that it has lost included.
    pub fn values_at(&self, record: &Record, moment: Moment, write: Write) {
        match self.head.drivers.timed(record.kind()) {
            Some(timed) => (timed.values)(self, record, moment, write),
            None => {
                write(record.channel(), self.head.drivers.kernels.at(record.law(), &record.segment, moment.time as u32))
            }
        }
    }
}

impl EngineMut<'_> {
    /// Anchors a playback to now, where a trip leads. Returns the host's time at which it reached its end, if it did.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn travel(&mut self, slot: Slot, trip: &Trip) -> Option<u32> {
        let Trip { ref cycle, from: Position { place, delay }, forward, emission, .. } = *trip;
        let unwanted = self.unwanted_events();
        let record = self.playbacks.get_mut(slot.0)?;
        let clock = self.clocks.get(usize::from(record.clock))?;
        let (now, flags) = (record.own_time(clock), record.flags);
        let Some(distance) = trip.distance.checked_sub(delay) else {
            record.set_delay((delay - trip.distance) as u32, now);
            return None;
        };
        let traversal = cycle.travel(place, forward, distance);
        record.set_place(traversal.place, now);
        record.flags.set(Flags::FRESH, false);

        let timer = Timer { emission, pace: clock.pace_at(record.speed), clock, distance, elapsed: self.elapsed };
        let mut emitter = Emitter { queue: &mut self.queue, unwanted, playback: record.handle(slot), timer };
        if emission != Emission::Silent {
            record.flags.set(Flags::STARTED, true);
            if !flags.has(Flags::STARTED) {
                emitter.emit(Code::STARTED, 0, 0, 0);
            }
            if let Some(timed) = self.head.drivers.timed(record.kind()).filter(|_| flags.has(Flags::EMITS)) {
                let payload = Block::of(self.pool.body(record.pooled().block), record.pooled()).payload;
                let bank = self.banks.bank(record.bank()).unwrap_or_default();
                let includes_from = flags.has(Flags::FRESH);
                let whole = PassSpan { from: 0, distance, rising: forward, includes_from, starts_at: 0 };
                let mut spans = Spans::new(cycle, place, whole);
                loop {
                    (timed.emit)(record, payload, bank, spans.span, &mut emitter);
                    if !spans.advance(cycle, emitter.queue) {
                        break;
                    }
                    emitter.emit(Code::LOOPED, spans.span.starts_at, 0, 1);
                }
            } else if traversal.laps > 0 {
                emitter.emit(Code::LOOPED, traversal.last_lap_at, 0, u32::try_from(traversal.laps).unwrap_or(u32::MAX));
            }
        }

        let mut end_at = traversal.end_at.filter(|_| forward == record.is_forward());
        if !record.is_single() {
            // A seek, which raises its events in order, takes none of a fade's time.
            let (fade, spent) =
                (record.pooled().fade_left.into(), if emission == Emission::InOrder { 0 } else { distance });
            record.pooled_mut().fade_left = u64::saturating_sub(fade, spent) as u32;
            // A clip that has been sent to its end waits there for its fade.
            end_at = end_at.filter(|_| fade <= spent).map(|at| at.max(fade));
        }
        end_at.map(|at| emitter.timer.time(at))
    }

    /// Writes a playback's values for where it is, and sets it going from there.
    pub fn evaluate(&mut self, slot: Slot) {
        let record = self.record(slot);
        debug_assert!(record.is_live() && !record.is_stepped() && !record.is_waiting());
        if let Some(timed) = self.head.drivers.timed(record.kind()) {
            return (timed.evaluate)(self, slot);
        }
        if let Progress::Travelled(travelled) = record.progress(record.own_time(self.clock(record.clock))) {
            self.write_single(slot, travelled, record.is_running() && record.speed == NORMAL_SPEED);
        }
        self.set_going(slot);
    }

    /// Leaves a playback's channels as they are at `moment`.
    pub fn write_values_at(&mut self, slot: Slot, moment: Moment) {
        if let Some(poses) = self.head.drivers.poses().filter(|_| self.record(slot).kind() == Kind::POSE_CLIP) {
            return (poses.settle)(self, slot, moment);
        }
        // Taken out, so that the rest of the engine can be read meanwhile.
        let values = core::mem::take(&mut self.channels.values);
        let view = self.view();
        view.values_at(view.record(slot), moment, &mut |channel, value| {
            if let Some(place) = values.get_mut(channel).filter(|_| view.channels.is_owned_by(channel, slot)) {
                *place = value;
            }
        });
        self.channels.values = values;
    }

    /// Ends a timed playback on its end values.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn complete(&mut self, slot: Slot, time: u32) {
        self.write_values_at(slot, self.record(slot).last_moment(self.clock(self.record(slot).clock)));
        self.end(slot, None, time);
    }
}
