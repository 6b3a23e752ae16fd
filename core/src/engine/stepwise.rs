//! An advance taken apart, for a stage that must act in the middle of one.
//!
//! [`pass_stepwise`](EngineMut::pass_stepwise) brings timed playbacks to an instant and leaves a physics step that
//! falls on it pending. Clips can then take their turns in any order, and a clip that is told something before its
//! turn feels it in that step. [`take_pending_steps`](EngineMut::take_pending_steps) steps the rest.

use super::{EngineMut, View};
use crate::store::free_link;

impl View<'_> {
    pub fn has_free_records(&self, count: usize) -> bool {
        let next = |index: usize| Some(free_link(index, self.playbacks.get(index)?.next_free()) as usize);
        (0..count).try_fold(self.head.roots.free_playback as usize, |index, _| next(index)).is_some()
    }
}

impl EngineMut<'_> {
    /// Ends the leaders whose time has come, and releases their followers. Returns the ticks to the next leader's end.
    pub fn serve_stepwise(&mut self) -> u32 {
        self.head.drivers.followers.map_or(u32::MAX, |followers| (followers.serve_until)(self, u32::MAX))
    }

    /// Moves on by `time`, or to the next instant that the engine must stop at. Returns whether a step is pending.
    pub fn pass_stepwise(&mut self, time: u32) -> bool {
        let next_end = self.serve_stepwise();
        let time = self.longest_stretch(time).min(self.time_to_next_step().min(next_end).max(1));
        let mut is_pending = false;
        for clock in self.clocks.iter_mut() {
            clock.pass_and_hold_step(time, self.elapsed);
            is_pending |= clock.has_stepped();
        }
        self.elapsed += time;
        self.sweep();
        is_pending
    }

    pub fn take_pending_steps(&mut self) {
        self.clocks.iter_mut().for_each(|clock| clock.release_step());
        self.head.drivers.stepped().into_iter().for_each(|stepped| (stepped.step_all)(self));
    }

    pub fn end_stepwise(&mut self) {
        self.head.drivers.followers.into_iter().for_each(|followers| (followers.conclude)(self));
        self.end_advance();
    }

    /// Says that a clock has changed, and so when playbacks end.
    pub fn forget_plan(&mut self) {
        self.head.drivers.followers.into_iter().for_each(|followers| (followers.forget_plan)(self));
    }
}
