//! Playbacks: starting, controlling and asking them.

use super::Animator;
use crate::built;
use crate::clip::{Clip, ClipKind};
use crate::math::{Q16, Scalar, Ticks};
use crate::play::engine::{EngineMut, Telling, draft, split_timing};
use crate::play::error::require;
use crate::play::options::Timing;
use crate::play::recipe::Solo;
use crate::play::state::{Flags, Header, IS_COMPACT, Index, NORMAL_SPEED, PlaybackRecord, Source, check_speed};
use crate::play::{CancelReason, Channel, Clock, Error, Host, Memory, Misfit, Options, Playback, Status, Step, StopAt};

impl<S: Scalar, M: Memory<S>, H: Host<S>> Animator<S, M, H> {
    /// Plays a recipe once on the main clock, replacing whatever owns its channels.
    ///
    /// # Errors
    /// As [`play_with`](Self::play_with).
    #[inline(always)]
    pub fn play(&mut self, recipe: Step<S>) -> Result<Playback, Error> {
        self.play_with(recipe, Options::new())
    }

    /// Plays a recipe. It claims its channels now, and writes nothing until the next advance.
    ///
    /// # Errors
    /// If the recipe or an option is faulty, a handle is stale, a channel is busy, or there is no room.
    #[inline(always)]
    pub fn play_with(&mut self, recipe: Step<S>, options: Options) -> Result<Playback, Error> {
        let (inner, timing) = split_timing(&recipe, &options)?;
        let stands_alone =
            !inner.loops() && inner.delay == Ticks::ZERO && options.after.is_empty() && options.with.is_none();
        match Solo::of(&recipe, options.slots)?.filter(|_| stands_alone) {
            Some(solo) => {
                require(!(solo.is_instant() && timing.is_endless), Error::EndlessZeroLength)?;
                if IS_COMPACT && solo.is_narrow() && options.are_usual() && timing.delay == Ticks::ZERO {
                    return self.play_usual_tween(&solo, (timing.repeat, timing.is_endless, timing.yoyo));
                }
                let record = draft_solo(&solo, &options, timing)?;
                if IS_COMPACT {
                    return self.play_contested_solo(&solo, &record, options.clock);
                }
                self.play_solo(&solo, &record, options.clock)
            }
            None if !built::RECIPES => Err(Error::LeftOut(recipe.first_missing_feature())),
            None => self.play_program(&{ recipe }, &{ options }),
        }
    }

    /// [`play_solo`](Self::play_solo) for what a microcontroller mostly starts, with the options as constants and
    /// only the tables that it needs split off. That takes a third off its instructions.
    #[inline(never)]
    fn play_usual_tween(
        &mut self,
        solo: &Solo<S>,
        (repeat, is_endless, yoyo): (u16, bool, bool),
    ) -> Result<Playback, Error> {
        let timing = Timing { repeat, is_endless, yoyo, ..Timing::ONCE };
        let (Header { roots, queue }, (words, bank_table, _)) = (&mut self.header, self.memory.lend_mut());
        let mut engine = EngineMut::<S>::empty_inline(roots, queue, &self.capacity, bank_table, &self.host);
        if solo.is_narrow()
            && engine.state.split_fixed_tables(&mut { words }, &self.capacity).is_some()
            && let Some(playback) =
                engine.play_solo_simply(solo, &draft_solo(solo, &Options::new(), timing)?, Clock::MAIN)
        {
            return Ok(playback);
        }
        self.play_contested_solo(solo, &draft_solo(solo, &Options::new(), timing)?, Clock::MAIN)
    }

    #[inline(never)]
    fn play_solo(&mut self, solo: &Solo<S>, record: &PlaybackRecord, clock: Clock) -> Result<Playback, Error> {
        match self.engine_mut().play_solo_simply(solo, record, clock) {
            Some(playback) => Ok(playback),
            None => self.play_contested_solo(solo, record, clock),
        }
    }

    #[inline(never)]
    fn play_contested_solo(
        &mut self,
        solo: &Solo<S>,
        record: &PlaybackRecord,
        clock: Clock,
    ) -> Result<Playback, Error> {
        self.growing(|animator| animator.edit(|engine| engine.play_solo(solo, record, clock)))
    }

    #[inline(never)]
    fn play_program(&mut self, recipe: &Step<S>, options: &Options) -> Result<Playback, Error> {
        self.keep_pool_roomy();
        self.growing(|animator| animator.edit(|engine| engine.play_program(recipe, options)))
    }

    /// Plays a clip of a bank that has been [added](Self::add_bank), on one channel for each component of each track.
    ///
    /// A physics clip sets its channels to its first keys at once. It takes no repeat, speed, reversal or fade.
    ///
    /// # Errors
    /// If the channels or an option do not suit the clip, a handle is stale, a channel is busy, or there is no room.
    pub fn play_clip(&mut self, clip: &Clip<S>, channels: &[Channel], options: Options) -> Result<Playback, Error> {
        self.keep_pool_roomy();
        let playback = self.growing(|animator| animator.edit(|engine| engine.play_clip(clip, channels, &options)))?;
        if self.capacity.has_bindings() && matches!(clip.kind(), ClipKind::Physics { .. }) {
            channels.iter().for_each(|channel| self.push(channel.index(), false));
        }
        Ok(playback)
    }

    /// Why [`play_clip`](Self::play_clip) would refuse this on free channels, for a binding that is about to make them.
    #[doc(hidden)]
    pub fn check_clip(&self, clip: &Clip<S>, options: Options) -> Result<(), Error> {
        self.engine().draft_clip(clip, &options).map(drop)
    }

    /// Every playback that is live or kept, for a binding that has an object for each.
    #[doc(hidden)]
    pub fn all_playbacks(&self) -> impl Iterator<Item = Playback> {
        let records = self.engine().state.playbacks.iter().enumerate();
        let held = records.filter(|(_, record)| !matches!(record.kind(), Source::Free | Source::Stored));
        held.map(|(index, record)| record.handle(index).tagged(self.capacity.handle_tag()))
    }
}

/// Each of these fails if its handle is stale, and does nothing to a playback that has ended and was kept.
///
/// Those that move a playback fail while it waits for others. A physics clip has no end, speed or direction.
impl<S: Scalar, M: Memory<S>, H: Host<S>> Animator<S, M, H> {
    /// Holds a playback where it is. It keeps its channels.
    pub fn pause(&mut self, playback: Playback) -> Result<(), Error> {
        self.adjust(playback, |record| record.flags.set(Flags::PAUSED, true))
    }

    /// Lets a paused playback go on.
    pub fn resume(&mut self, playback: Playback) -> Result<(), Error> {
        self.adjust(playback, |record| record.flags.set(Flags::PAUSED, false))
    }

    /// Runs a playback at a multiple of its clock's speed, from 0 to 100.
    ///
    /// At any but 1 its values are worked out one by one, which is several times slower. For many, use a clock.
    pub fn set_speed(&mut self, playback: Playback, speed: Q16) -> Result<(), Error> {
        let speed = check_speed(speed)?;
        self.edit_live(playback, |engine, index| {
            let is_physics = engine.playback(index).is_some_and(|record| record.kind() == Source::Physics);
            require(!is_physics || speed == NORMAL_SPEED, Misfit::PhysicsSpeed)?;
            engine.adjust(index, |record| record.speed = speed);
            Ok(())
        })
    }

    /// Turns a playback round. It retraces its curves, and completes at its start unless it is endless.
    pub fn reverse(&mut self, playback: Playback) -> Result<(), Error> {
        self.control(playback, |engine, index| engine.reverse(index))
    }

    /// Ends a playback where it is.
    pub fn cancel(&mut self, playback: Playback) -> Result<(), Error> {
        self.edit(|engine| engine.find(playback).map(|index| engine.cancel(index, CancelReason::Cancelled)))
    }

    /// Cancels a playback, and leaves its channels at its start, its end, or given values.
    pub fn stop(&mut self, playback: Playback, at: StopAt<S>) -> Result<(), Error> {
        self.control(playback, |engine, index| engine.stop(index, at))
    }

    /// Completes a playback now, on its end values, without the cues on the way. An endless one ends its pass.
    pub fn finish(&mut self, playback: Playback) -> Result<(), Error> {
        self.control(playback, |engine, index| engine.finish(index, Telling::Silent))
    }

    /// [`finish`](Self::finish), with the events of all that it crosses.
    pub fn advance_to_end(&mut self, playback: Playback) -> Result<(), Error> {
        self.control(playback, |engine, index| engine.in_order(|engine, telling| engine.finish(index, telling)))
    }

    /// Puts a playback at `elapsed` of its own time and writes its values there, with no events.
    ///
    /// That is [`Ticks`], or a `u64` of them, as in a [`Status`].
    ///
    /// What is left of its delay is dropped, and a fade goes on from the channels' values.
    /// A physics clip gets there by replaying each step, for at most
    /// 16.5 hours and no further than an action that stops it.
    pub fn seek(&mut self, playback: Playback, elapsed: impl Into<u64>) -> Result<(), Error> {
        let elapsed = elapsed.into();
        self.control(playback, |engine, index| engine.seek(index, elapsed, Telling::Silent))
    }

    /// [`seek`](Self::seek), with the events of all that it crosses. It completes if that brings it to its end.
    pub fn advance_to(&mut self, playback: Playback, elapsed: impl Into<u64>) -> Result<(), Error> {
        let elapsed = elapsed.into();
        self.control(playback, |engine, index| engine.in_order(|engine, telling| engine.seek(index, elapsed, telling)))
    }

    /// Has a clip go on from a label at its next advance, and resumes it.
    ///
    /// A physics clip keeps its values and inertia, and what is left of its delay.
    pub fn goto(&mut self, playback: Playback, label: &str) -> Result<(), Error> {
        self.control(playback, |engine, index| engine.goto(index, label.as_bytes(), false))
    }

    /// What a goto to a whole tree of clips does to each: nothing if it has no such label, and otherwise
    /// [`goto`](Self::goto) with its delay dropped.
    pub fn goto_recursive(&mut self, playback: Playback, label: &str) -> Result<(), Error> {
        self.control(playback, |engine, index| match engine.goto(index, label.as_bytes(), true) {
            Err(Error::UnknownLabel) => Ok(()),
            result => result,
        })
    }

    /// Takes a channel from the playback that owns it. The channel stays where it is, and the playback goes on.
    pub fn release(&mut self, playback: Playback, channel: Channel) -> Result<(), Error> {
        self.control_channel(playback, channel, |engine, index, channel| {
            engine.set_locked(index, channel, false);
            engine.release(index, channel);
        })
    }

    /// Sets whether other playbacks are refused one of a playback's channels, whatever their priority.
    pub fn set_locked(&mut self, playback: Playback, channel: Channel, is_locked: bool) -> Result<(), Error> {
        self.control_channel(playback, channel, |engine, index, channel| {
            engine.set_locked(index, channel, is_locked);
        })
    }

    /// Undoes [`Options::keep`]: frees a playback that has ended, or lets a live one be freed when it does.
    pub fn forget(&mut self, playback: Playback) -> Result<(), Error> {
        self.edit(|engine| engine.find(playback).map(|index| engine.forget(index)))
    }

    /// How far a playback has got.
    pub fn status(&self, playback: Playback) -> Result<Status<S>, Error> {
        let engine = self.engine();
        engine.status(engine.find(playback)?).ok_or(Error::StalePlayback)
    }

    /// The clip that is being played. It fails for a recipe, and for a playback that has ended.
    pub fn clip(&self, playback: Playback) -> Result<Clip<'_, S>, Error> {
        let engine = self.engine();
        engine.clip(engine.find(playback)?)
    }

    /// The own clock of a physics clip's track, in steps. Tracks count from 0.
    pub fn track_time(&self, playback: Playback, track: usize) -> Result<i32, Error> {
        let engine = self.engine();
        engine.track_time(engine.find(playback)?, track)
    }

    fn adjust(&mut self, playback: Playback, change: impl FnOnce(&mut PlaybackRecord)) -> Result<(), Error> {
        self.edit_live(playback, |engine, index| {
            engine.adjust(index, change);
            Ok(())
        })
    }

    fn control_channel(
        &mut self,
        playback: Playback,
        channel: Channel,
        control: impl FnOnce(&mut EngineMut<S>, usize, usize),
    ) -> Result<(), Error> {
        self.edit_live(playback, |engine, index| {
            let channel = engine.state.channels.find(channel)?;
            require(engine.state.channels.is_owned_by(channel, index), Error::NotOwner)?;
            control(engine, index, channel);
            Ok(())
        })
    }

    /// For a call that may write channels, and so must first yield to what the host has written.
    fn control(
        &mut self,
        playback: Playback,
        control: impl FnOnce(&mut EngineMut<S>, usize) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.engine().find(playback)?;
        self.pull_all();
        let result = if self.engine().find(playback).is_ok() { self.edit_live(playback, control) } else { Ok(()) };
        self.push_all();
        result
    }

    fn edit_live(
        &mut self,
        playback: Playback,
        edit: impl FnOnce(&mut EngineMut<S>, usize) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.edit(|engine| {
            let index = engine.find(playback)?;
            if engine.playback(index).is_some_and(PlaybackRecord::is_live) { edit(engine, index) } else { Ok(()) }
        })
    }
}

#[inline(always)]
fn draft_solo<S: Scalar>(solo: &Solo<S>, options: &Options, timing: Timing) -> Result<PlaybackRecord, Error> {
    let mut record = draft(options, timing, options.is_paused.unwrap_or(false))?;
    record.set_kind(Source::Solo);
    record.link = solo.channel().index() as Index;
    Ok(record)
}
