//! Raising the events of a playback's traversal, each with the host's time at which it happened.

use crate::clip::Marks;
use crate::play::Playback;
use crate::play::state::{ClockRecord, EventRecord, Exclusive, Pace, Queue};
use crate::play::timeline::{Listener, PassSpan};

/// What is told of a traversal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::play) enum Telling {
    /// Nothing.
    Silent,
    /// All that it crosses, as happening now.
    AtOnce,
    /// All that it crosses, with distances for times, which the caller replaces once it has sorted by them.
    InOrder,
    /// All that it crosses, at the time that the clock brought it there.
    AsItHappened,
}

/// Turns a distance along a playback's traversal into a time within the host's step.
#[derive(Clone, Copy)]
pub(super) struct Timer {
    playback: Pace,
    clock: Pace,
    /// The clock's ticks that the traversal took, and the host's that the clock has run for.
    behind: u32,
    host_time: u32,
    /// Whether distances stand in for times, to sort events by before they are all given one time.
    is_by_distance: bool,
}

impl Timer {
    #[inline(always)]
    pub fn new(telling: Telling, playback: Pace, clock: &ClockRecord, behind: u32, elapsed: u32) -> Self {
        match telling {
            Telling::AsItHappened => Self {
                playback,
                clock: clock.pace(),
                behind,
                host_time: elapsed.min(clock.cap()),
                is_by_distance: false,
            },
            _ => Self {
                playback,
                clock: Pace::NORMAL,
                behind: 0,
                host_time: elapsed,
                is_by_distance: telling == Telling::InOrder,
            },
        }
    }

    #[inline(always)]
    pub fn time(&self, distance: u64) -> u32 {
        if self.is_by_distance {
            return u32::try_from(distance).unwrap_or(u32::MAX);
        }
        let ticks_since = self.behind.saturating_sub(self.playback.outer(distance));
        self.host_time.saturating_sub(self.clock.outer_since(ticks_since))
    }
}

pub(super) struct Announcer<'q, 'a> {
    pub queue: &'q mut Queue<Exclusive<'a>>,
    pub playback: Playback,
    pub timer: Timer,
}

impl Announcer<'_, '_> {
    #[inline]
    pub fn tell(&mut self, kind: u8, distance: u64, bank: u8, data: u32) {
        self.queue.push(EventRecord::new(kind, self.playback, self.timer.time(distance), bank, data));
    }

    pub fn tell_of_step(&mut self, is_cue: bool, tag: u32, distance: u64) {
        self.tell(if is_cue { EventRecord::RECIPE_CUE } else { EventRecord::STEP_ENDED }, distance, 0, tag);
    }

    pub fn tell_of_cues(&mut self, span: PassSpan, cues: &Marks, slot: u8, bank: &[u8]) -> Option<()> {
        // The cues that lie before the span's first instant, or if it falls, not after it.
        let below = cues.count_before(span.from + u64::from(span.includes_from != span.rising));
        let (mut index, step) = if span.rising { (below, 1) } else { (below.wrapping_sub(1), usize::MAX) };
        loop {
            let distance = span.meets(cues.time(index)?.into())?;
            self.tell(EventRecord::CLIP_CUE, distance, slot, cues.name_offset(bank, index)?);
            index = index.wrapping_add(step);
        }
    }
}

impl Listener for Announcer<'_, '_> {
    fn is_full(&self) -> bool {
        self.queue.is_full()
    }

    fn dropped(&self) -> u32 {
        // The two rise together, and the lower is the later to saturate.
        self.queue.counters.dropped.min(self.queue.counters.untold) as _
    }

    fn count_dropped(&mut self, count: u32) {
        self.queue.counters.count_dropped(count);
    }

    fn count(&self) -> usize {
        self.queue.len()
    }

    fn reverse_from(&mut self, first: usize) {
        self.queue.reverse_from(first);
    }
}
