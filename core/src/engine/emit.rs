//! Raising the events of a playback's traversal, each with the host's time at which it happened.

use super::clock::{ClockRecord, Pace};
use super::cycle::{Cycle, PassSpan, Place, step_pass};
use super::event_mask::EventMask;
use super::handle::Playback;
use super::queue::{Code, EventRecord, Queue};
use crate::math::wide::divide_long;
use crate::store::{Exclusive, Index};

/// Which events a traversal raises.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Emission {
    /// None.
    Silent,
    /// All that it crosses, as happening now.
    AtOnce,
    /// All that it crosses, with distances for times, which the caller replaces once it has sorted by them.
    InOrder,
    /// All that it crosses, at the time that the clock brought it there.
    AsItHappened,
}

/// Turns a distance along a playback's traversal into a time within the host's step.
pub struct Timer<'a> {
    pub emission: Emission,
    pub pace: Pace,
    pub clock: &'a ClockRecord,
    /// The whole distance, at the end of which the advance has used `elapsed`.
    pub distance: u64,
    pub elapsed: u32,
}

impl Timer<'_> {
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn time(&self, distance: u64) -> u32 {
        match self.emission {
            Emission::InOrder => u32::try_from(distance).unwrap_or(u32::MAX),
            Emission::AsItHappened => {
                self.clock.time_ago(self.pace.outer_since(self.distance.wrapping_sub(distance) as u32), self.elapsed)
            }
            Emission::Silent | Emission::AtOnce => self.elapsed,
        }
    }
}

pub struct Emitter<'q, 'a> {
    pub queue: &'q mut Queue<Exclusive<'a>>,
    pub unwanted: EventMask,
    pub playback: Playback,
    pub timer: Timer<'q>,
}

impl Emitter<'_, '_> {
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn emit(&mut self, code: Code, distance: u64, bank: u8, data: u32) {
        if !self.unwanted.has(code) {
            self.queue.push(EventRecord::new(code, self.playback, self.timer.time(distance), bank, data));
        }
    }
}

/// The parts of a traversal that each lie in one pass.
pub struct Spans {
    /// The one that it is at.
    pub span: PassSpan,
    place: Place,
    left: u64,
    forward: bool,
    /// The counts of dropped and of queued events at the start of a pass, and whether another has begun since.
    sample: Option<(Index, Index, bool)>,
}

impl Spans {
    pub fn new(cycle: &Cycle, place: Place, whole: PassSpan) -> Self {
        let mut spans = Self { span: whole, place, left: whole.distance, forward: whole.rising, sample: None };
        spans.measure(cycle);
        spans
    }

    /// Goes on to the next span, and says whether there is one. Once passes add nothing to the queue, as it is full or
    /// their events are not wanted, the rest are not looked at. So the work is bounded by its capacity.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn advance(&mut self, cycle: &Cycle, queue: &mut Queue<Exclusive>) -> bool {
        let (forward, mut passed) = (self.forward, cycle.room(self.place, self.forward));
        if self.left < passed || cycle.length == 0 || cycle.passes_left(self.place, forward) == Some(0) {
            return false;
        }
        self.place = Place { pass: step_pass(self.place.pass, forward, 1), ..cycle.entry(forward) };
        // The two counts rise together, and the lower is the later to saturate.
        let (dropped, queued) = (queue.counters.dropped.min(queue.counters.untold), queue.len() as Index);
        self.sample = match self.sample {
            Some((dropped, queued, false)) => Some((dropped, queued, true)),
            // Two passes cover both ways of a yoyo.
            Some((before, was_queued, true)) if was_queued == queued => {
                let passes_left = cycle.passes_left(self.place, forward).map_or(u64::MAX, u64::from);
                let pairs = divide_long(self.left - passed, cycle.length).unwrap_or(0).min(passes_left) / 2;
                let in_pair: u32 = dropped.wrapping_sub(before) as _;
                queue.counters.count_dropped(u32::try_from(pairs).unwrap_or(u32::MAX).saturating_mul(in_pair));
                self.place.pass = step_pass(self.place.pass, forward, 2 * pairs);
                passed += 2 * pairs * cycle.length;
                None
            }
            _ => Some((dropped, queued, false)),
        };
        self.left -= passed;
        // A yoyo turns on one instant, which raises its events once.
        let starts_at = self.span.starts_at.wrapping_add(passed);
        self.span = PassSpan { starts_at, includes_from: !cycle.yoyo, ..self.span };
        self.measure(cycle);
        true
    }

    #[cfg_attr(target_os = "none", inline(never))]
    fn measure(&mut self, cycle: &Cycle) {
        self.span.from = cycle.time(self.place);
        self.span.rising = self.forward != cycle.is_mirrored(self.place);
        self.span.distance = self.left.min(cycle.room(self.place, self.forward));
    }
}
