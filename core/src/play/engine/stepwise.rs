//! An advance taken apart, for a stage that must act in the middle of one.
//!
//! [`pass_stepwise`](EngineMut::pass_stepwise) brings timed playbacks to an instant and leaves a physics step that
//! falls on it pending. Clips can then take their [turns](Turn) in any order, and a clip that is told something
//! before its turn feels it in that step. [`take_pending_steps`](EngineMut::take_pending_steps) steps the rest.

use super::physics::Turn;
use super::{Engine, EngineMut, Telling};
use crate::clip::{Action, Command};
use crate::math::Scalar;
use crate::play::Error;
use crate::play::state::{Access, Flags, Source, free_link};

impl<S: Scalar, A: Access> Engine<'_, S, A> {
    /// The host's ticks until a playback ends by itself, if it will in this advance.
    pub fn time_to_end(&self, index: usize) -> Option<u32> {
        let record = self.playback(index).filter(|record| record.is_running())?;
        self.clock(record.clock)?.time_until(self.ticks_to_play(record)?, self.elapsed)
    }

    pub fn has_free_records(&self, count: usize) -> bool {
        let next = |index: usize| Some(free_link(index, self.playback(index)?.link) as usize);
        (0..count).try_fold(self.roots.free_playback as usize, |index, _| next(index)).is_some()
    }
}

impl<S: Scalar> EngineMut<'_, S> {
    /// Moves on by `time`, or to the next instant that the engine must stop at. Returns whether a step is pending.
    pub fn pass_stepwise(&mut self, time: u32) -> bool {
        let time = self.longest_stretch(time).min(self.time_to_next_step().min(self.time_to_next_release()).max(1));
        let mut is_pending = false;
        for clock in self.state.clocks.iter_mut() {
            clock.pass_and_hold_step(time, self.elapsed);
            is_pending |= clock.has_stepped();
        }
        self.elapsed += time;
        self.update_timed();
        is_pending
    }

    pub fn take_pending_steps(&mut self) {
        self.state.clocks.iter_mut().for_each(|clock| clock.release_step());
        self.update_physics();
    }

    /// Starts a physics clip's pending step. If it is not moving, the step passes it by.
    pub fn begin_turn(&mut self, index: usize) -> Option<Turn> {
        let record = *self.playback(index).filter(|record| record.kind() == Source::Physics)?;
        let steps = self.clock(record.clock).filter(|clock| clock.steps_for(record.anchor) != clock.steps)?.steps;
        if !record.is_stepping() {
            let is_counting = record.is_running() && !record.flags.has(Flags::DELAYED);
            let passes = self.steps_taken(&record).0.wrapping_add(is_counting.into());
            self.change(index, |record| (record.anchor, record.passes) = (steps, passes));
            return None;
        }
        self.refresh(index);
        self.reach_step(index)?;
        self.begin_step(index, Telling::AtOnce)
    }

    /// Ends a turn, and keeps the lanes from taking the same step.
    pub fn end_turn(&mut self, turn: &Turn) {
        self.end_step(turn, Telling::AtOnce);
        self.refresh(turn.index);
    }

    /// Has a clip do what it would for `this.METHOD` with the action's arguments.
    pub fn obey(&mut self, index: usize, action: &Action<S>, method: &[u8]) -> Result<(), Error> {
        let (record, clip) = (*self.playback(index).ok_or(Error::StalePlayback)?, self.clip(index)?);
        let channels = self.state.pool.block(record.source).map_or(&[][..], |block| block.channels);
        // The clip's own count of steps would not do: a stopped one keeps it, and a timed one has none.
        let step = self.clock(record.clock).map_or(0, |clock| clock.steps);
        match action.command_named(method, |count| self.draw_label(record.order, step, count)) {
            Some(Command::Stop) => self.adjust(index, |record| record.flags.set(Flags::PAUSED, true)),
            Some(Command::Play) => self.adjust(index, |record| record.flags.set(Flags::PAUSED, false)),
            Some(Command::GotoIf { condition, invert, .. }) if self.condition(&clip, channels, condition) == invert => {
            }
            Some(Command::Goto { label } | Command::GotoIf { label, .. }) => self.goto(index, label, false)?,
            Some(Command::Stay) => {}
            None => return Err(Error::UnknownLabel),
        }
        Ok(())
    }
}
