//! Clocks: making, setting and asking them.

use super::{Animator, CancelReason, Clock, ClockStatus, Error, Host, Memory, Resource};
use crate::engine::{ClockRecord, HELD_ABOVE, PACED, PAUSED, SUSPENDED, Sizes, check_speed, find_clock, require};
use crate::math::{Q16, Scalar, Ticks};
use crate::store::records;

const PRESENTATION_CAP: Ticks = Ticks::from_millis(50);

/// Each of these fails if its handle is stale.
impl<S: Scalar, M: Memory<S>, H: Host<S>> Animator<S, M, H> {
    /// Makes a clock that runs at normal speed. It fails if there is no room.
    pub fn add_clock(&mut self) -> Result<Clock, Error> {
        self.growing(|animator| {
            let engine = animator.engine_mut();
            let tag = engine.tag();
            let mut clocks = engine.clocks.iter_mut().enumerate();
            let (index, clock) =
                clocks.find(|(index, clock)| !clock.is_in_use(*index)).ok_or(Error::Full(Resource::Clocks))?;
            *clock = clock.added();
            Ok(clock.handle(index as u8, tag))
        })
    }

    /// Makes a clock for a user interface: it runs on while the main one is paused, and its steps are capped at 50 ms,
    /// so time spent hidden is never caught up.
    pub fn add_presentation_clock(&mut self) -> Result<Clock, Error> {
        let clock = self.add_clock()?;
        self.set_clock_cap(clock, Some(PRESENTATION_CAP)).map(|()| clock)
    }

    /// Cancels a clock's playbacks and removes it. Those inside it move out to its parent. The main clock cannot be removed.
    pub fn remove_clock(&mut self, clock: Clock) -> Result<(), Error> {
        require(clock != Clock::MAIN, Error::MainClock)?;
        self.clear_clock(clock)?;
        self.change_clock(clock, |clock| *clock = clock.freed())
    }

    /// Cancels a clock's playbacks.
    pub fn clear_clock(&mut self, clock: Clock) -> Result<(), Error> {
        self.edit(|engine| {
            let index = engine.find_clock(clock)?;
            engine.cancel_each(CancelReason::ClockCleared, &|_, record| record.clock == index);
            Ok(())
        })
    }

    /// Stops a clock. The time that passes meanwhile is lost to it.
    pub fn pause_clock(&mut self, clock: Clock) -> Result<(), Error> {
        self.change_clock(clock, |clock| clock.set_hold(PAUSED, true))
    }

    /// Starts a paused clock again.
    pub fn resume_clock(&mut self, clock: Clock) -> Result<(), Error> {
        self.change_clock(clock, |clock| clock.set_hold(PAUSED, false))
    }

    /// Runs a clock at a multiple of its parent's time, or else of the host's, from 0 to 100. Parts of a tick are carried.
    pub fn set_clock_speed(&mut self, clock: Clock, speed: Q16) -> Result<(), Error> {
        let speed = check_speed(speed)?;
        self.head.drivers.bring_pacing(&PACED);
        self.change_clock(clock, |clock| clock.set_speed(speed))
    }

    /// Sets the most of one advance that a clock takes, before its speed applies. The rest is lost to it.
    pub fn set_clock_cap(&mut self, clock: Clock, cap: Option<Ticks>) -> Result<(), Error> {
        self.head.drivers.bring_pacing(&PACED);
        self.change_clock(clock, |clock| clock.set_cap(cap.unwrap_or(Ticks::MAX).get()))
    }

    /// Has a clock run inside another, or with `None` by itself. Their speeds multiply, up to 100. It stops when its parent
    /// does, and takes no more of an advance than that.
    ///
    /// It fails for the main clock, and for a parent that is inside the clock.
    pub fn set_clock_parent(&mut self, clock: Clock, parent: Option<Clock>) -> Result<(), Error> {
        let mut engine = self.engine_mut();
        let (clock, parent) = (engine.find_clock(clock)?, parent.map(|parent| engine.find_clock(parent)).transpose()?);
        engine.head.drivers.bring_pacing(&PACED);
        engine.forget_plan();
        engine.set_clock_parent(clock, parent)
    }

    /// A clock's settings, and what it has yet to play. It takes time in proportion to the playbacks.
    pub fn clock_status(&self, clock: Clock) -> Result<ClockStatus, Error> {
        let engine = self.engine();
        let index = engine.find_clock(clock)?;
        let (clock, own) = (engine.clock(index), engine.own_settings(index));
        let mut playbacks =
            engine.slots().filter(|&slot| engine.record(slot).is_live() && engine.record(slot).clock == index);
        Ok(ClockStatus {
            parent: engine.nest(index).parent().map(|parent| engine.clock(parent).handle(parent, engine.tag())),
            speed: Q16::from_bits(own.speed() as i32),
            cap: Some(Ticks::new(own.cap())).filter(|&cap| cap != Ticks::MAX),
            is_paused: clock.holds & PAUSED != 0,
            is_suspended: clock.holds & (SUSPENDED | HELD_ABOVE) != 0,
            playbacks: clock.live as usize,
            remaining: playbacks.try_fold(0, |latest, slot| Some(engine.ticks_to_end(slot)?.max(latest))),
        })
    }

    /// Every clock, for a binding that has an object for each.
    #[doc(hidden)]
    pub fn all_clocks(&self) -> impl Iterator<Item = Clock> {
        let clocks = self.engine().clocks.iter().enumerate().filter(|(index, clock)| clock.is_in_use(*index));
        clocks.map(|(index, clock)| clock.handle(index as u8, self.head.capacity.handle_tag()))
    }

    pub(super) fn find_clock(&self, clock: Clock) -> Result<u8, Error> {
        let words = self.memory.lend().0;
        let clocks = records(words, Sizes::of(&self.head.capacity).events, self.head.capacity.clock_count());
        find_clock(clocks.unwrap_or_default(), clock, self.head.capacity.handle_tag())
    }

    pub(super) fn change_clock(&mut self, clock: Clock, change: impl Fn(&mut ClockRecord)) -> Result<(), Error> {
        let mut engine = self.engine_mut();
        let index = engine.find_clock(clock)?;
        engine.forget_plan();
        match engine.head.drivers.pacing.change_clock {
            Some(change_clock) => change_clock(&mut engine, index, &change),
            None => _ = engine.clocks.get_mut(usize::from(index)).map(change),
        }
        Ok(())
    }
}
