//! Moving time on, with a stop at each instant when one of the stage's rules must act.
//!
//! Rules act only at those instants, and never merely because an advance has ended. That is why the size of the
//! steps changes nothing.

use super::Stage;
use crate::math::{Scalar, Ticks};
use crate::play::{Advance, Clock, Host, Memory, Playback, Wake};

/// An instant that a part is waiting for.
#[derive(Clone, Copy)]
pub(super) enum Deadline {
    /// The end of a playback, however that comes about.
    End(Playback),
    /// A clock's next sixtieth of a second.
    Step(Clock),
    /// This many more of a clock's ticks.
    Ticks(Clock, u32),
}

/// Takes each deadline of a part.
pub(super) type Wait<'a> = &'a mut dyn FnMut(Deadline);

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// [Advances](crate::play::Animator::advance) the animator, and applies the stage's rules on the way.
    ///
    /// Two advances give the values and events of one as long as both, unless a clock caps them or the queue fills.
    pub fn advance(&mut self, time: Ticks) {
        if self.layout.words() == 0 {
            return self.anim.advance(time);
        }
        let mut advance = self.anim.begin_advance();
        // What has begun at an instant may also end at it, so time need not pass until all is quiet.
        let mut is_quiet = false;
        // A forged snapshot can leave a deadline due for ever, so each wait for one that is overdue is longer.
        let mut overdue_wait = 0;
        loop {
            let stop = self.time_to_next_deadline(advance.elapsed);
            overdue_wait = if is_quiet && stop == 0 { overdue_wait << 1 | 1 } else { 0 };
            let left = time.get() - advance.elapsed;
            let is_on_step = self.anim.pass(&mut advance, stop.max(overdue_wait).min(left));
            let has_acted = is_on_step && self.take_step(&mut advance);
            self.anim.serve_followers(&mut advance);
            is_quiet = !(has_acted | self.update_machines() | self.update_sprites());
            self.update_gauges();
            self.update_scenes();
            if is_quiet && advance.elapsed == time.get() {
                break;
            }
        }
        self.anim.end_advance(advance);
    }

    /// When to advance next. It takes time in proportion to the playbacks and the stage's parts.
    pub fn next_wake(&self) -> Wake {
        let mut earliest = self.anim.next_wake();
        self.for_each_deadline(&mut |deadline| {
            earliest = earliest.min(match deadline {
                Deadline::End(playback) if self.anim.time_to_end(playback, 0) == Some(0) => Wake::NextFrame,
                Deadline::End(_) => Wake::Idle,
                Deadline::Step(clock) => self.anim.wake_for(clock, None),
                Deadline::Ticks(clock, ticks) => self.anim.wake_for(clock, Some(ticks)),
            });
        });
        earliest
    }

    /// Does all that belongs to a sixtieth of a second, for the clocks that have just completed one. Returns whether
    /// anything was told to do something.
    fn take_step(&mut self, advance: &mut Advance) -> bool {
        let has_changed_scene = self.step_faders();
        let has_acted = self.step_clips_in_order();
        self.anim.take_pending_steps(advance);
        self.step_speeds();
        has_changed_scene | has_acted
    }

    fn time_to_next_deadline(&self, elapsed: u32) -> u32 {
        let mut earliest = u32::MAX;
        self.for_each_deadline(&mut |deadline| {
            let time = match deadline {
                Deadline::End(playback) => self.anim.time_to_end(playback, elapsed),
                Deadline::Step(clock) => self.anim.time_until(clock, None, elapsed),
                Deadline::Ticks(clock, ticks) => self.anim.time_until(clock, Some(ticks), elapsed),
            };
            earliest = earliest.min(time.unwrap_or(u32::MAX));
        });
        earliest
    }

    fn for_each_deadline(&self, wait: Wait) {
        self.deadlines_of_nodes(wait);
        self.deadlines_of_scenes(wait);
        self.deadlines_of_machines(wait);
        self.deadlines_of_sprites(wait);
        self.deadlines_of_gauges(wait);
    }
}
