//! Moving time on.
//!
//! Timed playbacks are functions of time, so they are looked at once, at the end. On the way there, clocks stop only
//! at the instants when one playback can affect another: a physics step, or the end of a playback that others wait for.

use super::{BankTable, EngineMut, Telling};
use crate::built;
use crate::math::Scalar;
use crate::play::lanes::HORIZON;
use crate::play::state::{Batch, ClockRecord, NORMAL_SPEED, Source};

/// Host ticks in which even the fastest clock stays within the [`HORIZON`]: two minutes.
const SAFE_TIME: u32 = HORIZON >> 7;

impl<S: Scalar> EngineMut<'_, S> {
    pub fn advance(&mut self, time: u32) {
        debug_assert!(!self.is_advancing && self.elapsed == 0);
        self.is_advancing = true;
        self.state.queue.rewind();
        self.state.queue.begin(Batch::Advance);
        self.serve_followers();
        loop {
            let end = self.elapsed + self.longest_stretch(time - self.elapsed);
            while self.elapsed < end {
                let left = end - self.elapsed;
                self.pass(self.time_to_next_step().min(self.time_to_next_release()).max(1).min(left));
                self.serve_followers();
            }
            self.update_timed();
            if end == time {
                break;
            }
        }
        self.conclude();
    }

    #[inline]
    pub fn conclude(&mut self) {
        self.state.queue.sort(Batch::Advance, self.roots.last_order);
        self.note_changes();
    }

    pub(super) fn longest_stretch(&self, time: u32) -> u32 {
        let is_fast = |clock: &ClockRecord| clock.speed() > NORMAL_SPEED;
        if time <= SAFE_TIME {
            time
        } else {
            time.min(if self.state.clocks.iter().any(is_fast) { SAFE_TIME } else { HORIZON })
        }
    }

    pub(super) fn time_to_next_step(&self) -> u32 {
        let stepping = self.state.clocks.iter().filter(|clock| built::PHYSICS_CLIPS && clock.stepping > 0);
        stepping
            .filter_map(|clock| clock.time_until(clock.ticks_to_next_step().into(), self.elapsed))
            .fold(u32::MAX, u32::min)
    }

    /// Moves the clocks by a time in which none completes more than one step that matters.
    fn pass(&mut self, time: u32) {
        let mut has_stepped = false;
        for clock in self.state.clocks.iter_mut() {
            clock.pass(time, self.elapsed);
            has_stepped |= clock.has_stepped();
        }
        self.elapsed += time;
        if built::PHYSICS_CLIPS && has_stepped {
            self.update_physics();
        }
    }

    #[inline(never)]
    pub(super) fn update_physics(&mut self) {
        let (state, mut bank) = (&mut self.state, banks_of(self.bank_table));
        for (index, clock) in state.clocks.iter().enumerate().filter(|(_, clock)| clock.has_stepped()) {
            state.channels.step(index as u8, clock.steps, &mut bank, &mut state.due);
        }
        // Whatever drives a flag goes first, so that conditions read the same in whatever order the rest go.
        for flag in 0..self.state.flags.len() {
            let channel = self.state.flags.get(flag).and_then(|flag| self.state.channels.find(flag.channel).ok());
            match channel.and_then(|channel| self.state.channels.owner(channel)) {
                Some(owner) if self.playback(owner).is_some_and(|record| record.kind() != Source::Physics) => {
                    self.wake(owner, Telling::AsItHappened);
                }
                Some(owner) if self.state.due.contains(owner) => _ = self.wake_physics(owner),
                _ => {}
            }
        }
        self.for_each_due(|engine, index| _ = engine.wake_physics(index));
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn update_timed(&mut self) {
        let mut bank = banks_of(self.bank_table);
        let mut has_timed = false;
        let state = &mut self.state;
        for (index, clock) in state.clocks.iter().enumerate() {
            if clock.is_running() && clock.live > clock.stepping {
                state.channels.sweep(index as u8, clock.now, &mut bank, &mut state.due);
                has_timed = true;
            }
        }
        if has_timed {
            self.for_each_due(|engine, index| {
                if engine.wake_solo(index).is_none() {
                    engine.wake(index, Telling::AsItHappened);
                }
            });
        }
    }

    fn note_changes(&mut self) {
        let state = &mut self.state;
        for (channel, (previous, value)) in state.previous.iter_mut().zip(state.channels.values.iter()).enumerate() {
            state.changed.set(channel, core::mem::replace(previous, *value) != *value);
        }
    }
}

/// Gives the bytes in a slot. Lanes in a row mostly play from one bank, so the latest is remembered.
#[inline(always)]
fn banks_of<'a>(bank_table: &'a dyn BankTable) -> impl FnMut(u8) -> &'a [u8] {
    let mut latest = None;
    move |slot| {
        latest.take_if(|(own, _)| *own != slot);
        latest.get_or_insert_with(|| (slot, bank_table.bank(slot).unwrap_or_default())).1
    }
}
