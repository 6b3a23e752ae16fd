//! Raising the events of a playback's traversal, each with the host's time at which it happened.

use super::clock::{ClockRecord, Pace};
use super::cycle::{Cycle, PassSpan, Place, step_pass};
use super::handle::Playback;
use super::queue::{Code, EventRecord, Queue};
use crate::math::wide::divide_long;
use crate::store::Exclusive;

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
    pub playback: Playback,
    pub timer: Timer<'q>,
}

impl Emitter<'_, '_> {
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn emit(&mut self, code: Code, distance: u64, bank: u8, data: u32) {
        self.queue.push(EventRecord::new(code, self.playback, self.timer.time(distance), bank, data));
    }
}

/// The parts of a traversal that each lie in one pass.
pub struct Spans {
    /// The one that it is at.
    pub span: PassSpan,
    place: Place,
    left: u64,
    forward: bool,
    /// The count of dropped events when the queue was found full, and whether a pass has gone by since.
    sample: Option<(u32, bool)>,
}

impl Spans {
    pub fn new(cycle: &Cycle, place: Place, whole: PassSpan) -> Self {
        let mut spans = Self { span: whole, place, left: whole.distance, forward: whole.rising, sample: None };
        spans.measure(cycle);
        spans
    }

    /// Goes on to the next span, and says whether there is one. Once the queue is full, whole passes are counted as
    /// dropped without being looked at, so the work is bounded by its capacity.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn advance(&mut self, cycle: &Cycle, queue: &mut Queue<Exclusive>) -> bool {
        let (forward, mut passed) = (self.forward, cycle.room(self.place, self.forward));
        if self.left < passed || cycle.length == 0 || cycle.passes_left(self.place, forward) == Some(0) {
            return false;
        }
        self.place = Place { pass: step_pass(self.place.pass, forward, 1), ..cycle.entry(forward) };
        // The two counts rise together, and the lower is the later to saturate.
        let dropped: u32 = queue.counters.dropped.min(queue.counters.untold) as _;
        self.sample = match self.sample {
            None if queue.is_full() => Some((dropped, false)),
            // Two passes cover both ways of a yoyo.
            Some((before, true)) => {
                let passes_left = cycle.passes_left(self.place, forward).map_or(u64::MAX, u64::from);
                let pairs = divide_long(self.left - passed, cycle.length).unwrap_or(0).min(passes_left) / 2;
                let in_pair = dropped.wrapping_sub(before);
                queue.counters.count_dropped(u32::try_from(pairs).unwrap_or(u32::MAX).saturating_mul(in_pair));
                self.place.pass = step_pass(self.place.pass, forward, 2 * pairs);
                passed += 2 * pairs * cycle.length;
                None
            }
            sample => sample.map(|(before, _)| (before, true)),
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
