//! Playbacks: starting, controlling and asking them.

use super::{
    Animator, CancelReason, Channel, Clock, Error, Host, Memory, Misfit, Options, Playback, Status, Step, StopAt,
};
use crate::clip::{Bank, Clip};
use crate::engine::{Emission, Engine, EngineMut, Phase, Push, Single, Slot, Throw, check_speed, require};
use crate::lanes::{Kind, Moves};
use crate::math::{Curve, Q16, Scalar, Ticks};
use crate::motion::clips::{self, AnyClip};
use crate::motion::recipe::{self, Body, Pace, Play, Style};
use crate::motion::{physics, pose, timed};
use crate::store::Access;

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
        let (inner, timing) = recipe.split_timing(&options)?;
        if options.has_leaders() || options.holds_start || inner.loops() || inner.delay != Ticks::ZERO {
            return self.play_program(recipe::play::<S>, &{ recipe }, &{ options });
        }
        let (Body::One(goal), Style::Plain, None, false, Some((law, constants))) =
            (recipe.body, recipe.style, recipe.tag, recipe.holds_start, recipe.law())
        else {
            return self.play_program(recipe.play.ok_or(Error::InvalidStep)?, &{ recipe }, &{ options });
        };
        // This is inlined, so that a step that is written out at the call is never built, nor its checks made.
        let (goal, length) = (goal.checked(options.slots)?, recipe.eased_length());
        let velocity = goal.velocity.map(|velocity| S::velocity_to_words(velocity.per_second_to_velocity()));
        let throw =
            if let Pace::Thrown { inherit, .. } = recipe.pace { Some(Throw { inherit, velocity }) } else { None };
        require(throw.is_some() || velocity.is_none(), Misfit::Velocity)?;
        require(throw.is_none() || recipe.duration.is_none(), Misfit::ThrowDuration)?;
        require(length > 0 || !timing.is_endless, Error::EndlessZeroLength)?;
        let single = Single {
            kernel: recipe.kernel,
            claim: options.claim(timing, false),
            variant: law.variant,
            change: goal.change,
            repeat: timing.repeat,
            channel: goal.channel,
            speed: check_speed(options.speed)?,
            clock: if options.clock == Clock::MAIN { 0 } else { self.find_clock(options.clock)? },
            delay: timing.delay,
            length,
            from: goal.from.to_word(),
            to: goal.to.to_word(),
            constants: if law.kind == Kind::CURVE { &[0; 4] } else { &constants },
            throw,
        };
        options.bring(&mut self.head.drivers);
        if let Some(moves) = recipe.kernel.moves {
            self.check_move(&single, moves)?;
        }
        self.play_single(&single)
    }

    #[inline(never)]
    fn check_move(&mut self, single: &Single, moves: &Moves) -> Result<(), Error> {
        self.edit(|engine| engine.check_move::<S>(single, moves))
    }

    #[inline(never)]
    fn play_single(&mut self, single: &Single) -> Result<Playback, Error> {
        self.growing(|animator| {
            animator.edit(|engine| {
                engine.check_single(single)?;
                let slot = engine.play_single::<S>(single);
                Ok(engine.handle(slot))
            })
        })
    }

    #[inline(never)]
    fn play_program(&mut self, play: Play<S>, recipe: &Step<S>, options: &Options) -> Result<Playback, Error> {
        self.keep_pool_roomy();
        self.growing(|animator| animator.edit(|engine| play(engine, recipe, options)))
    }

    /// Plays a clip of a bank that has been [added](Self::add_bank), on one channel for each component of each track.
    ///
    /// A physics clip sets its channels to its first keys at once. It takes no repeat, reversal or fade.
    ///
    /// # Errors
    /// If the channels or an option do not suit the clip, a handle is stale, a channel is busy, or there is no room.
    pub fn play_clip(&mut self, clip: &Clip<S>, channels: &[Channel], options: Options) -> Result<Playback, Error> {
        let clip = clips::any(clip)?;
        self.keep_pool_roomy();
        let playback = self.growing(|animator| play_clip(&mut animator.engine_mut(), &clip, channels, &options))?;
        channels.iter().for_each(|channel| self.push(Push::IfChanged(channel.index())));
        Ok(playback)
    }

    /// Why [`play_clip`](Self::play_clip) would refuse this on free channels, for a binding that is about to make them.
    #[doc(hidden)]
    pub fn check_clip(&self, clip: &Clip<S>, options: Options) -> Result<(), Error> {
        clips::draft(&self.engine(), &clips::any(clip)?, &options).map(drop)
    }

    /// Every playback that is live or kept, for a binding that has an object for each.
    #[doc(hidden)]
    pub fn all_playbacks(&self) -> impl Iterator<Item = Playback> {
        let (records, tag) = (self.engine().playbacks.iter().enumerate(), self.head.capacity.handle_tag());
        let held = records.filter(|(_, record)| record.phase() != Phase::FREE && record.phase() != Phase::STORED);
        held.map(move |(slot, record)| record.handle(Slot(slot)).tagged(tag))
    }
}

/// Each of these fails if its handle is stale, and does nothing to a playback that has ended and was kept.
///
/// Those that move a playback fail while it waits for others. A physics clip has no end or direction.
impl<S: Scalar, M: Memory<S>, H: Host<S>> Animator<S, M, H> {
    /// Holds a playback where it is. It keeps its channels.
    pub fn pause(&mut self, playback: Playback) -> Result<(), Error> {
        self.set_paused(playback, true)
    }

    /// Lets a paused playback go on.
    pub fn resume(&mut self, playback: Playback) -> Result<(), Error> {
        self.set_paused(playback, false)
    }

    /// Runs a playback at a multiple of its clock's speed, from 0 to 100.
    ///
    /// At any but 1 its values are worked out one by one, which is several times slower. For many, use a clock.
    pub fn set_speed(&mut self, playback: Playback, speed: Q16) -> Result<(), Error> {
        let speed = check_speed(speed)?;
        self.edit_live(playback, &|engine, slot| {
            engine.set_speed(slot, speed);
            Ok(())
        })
    }

    /// Turns a playback round. It retraces its curves, and completes at its start unless it is endless.
    pub fn reverse(&mut self, playback: Playback) -> Result<(), Error> {
        self.control(playback, &|engine, slot| engine.reverse(slot))
    }

    /// Ends a playback where it is.
    pub fn cancel(&mut self, playback: Playback) -> Result<(), Error> {
        self.edit(|engine| engine.find(playback).map(|slot| engine.cancel(slot, CancelReason::Cancelled)))
    }

    /// Cancels a playback, and leaves its channels at its start, its end, or given values.
    pub fn stop(&mut self, playback: Playback, at: StopAt<S>) -> Result<(), Error> {
        self.control(playback, &|engine, slot| match at {
            StopAt::Start => engine.stop_at_start(slot),
            StopAt::End => engine.stop_at_end(slot),
            StopAt::Current => stop_at_values::<S>(engine, slot, &[]),
            StopAt::Values(values) => stop_at_values(engine, slot, values),
        })
    }

    /// Completes a playback now, on its end values, without the cues on the way. An endless one ends its pass.
    pub fn finish(&mut self, playback: Playback) -> Result<(), Error> {
        self.control(playback, &|engine, slot| engine.finish(slot, Emission::Silent))
    }

    /// [`finish`](Self::finish), with the events of all that it crosses.
    pub fn advance_to_end(&mut self, playback: Playback) -> Result<(), Error> {
        self.control(playback, &|engine, slot| engine.in_order(|engine, emission| engine.finish(slot, emission)))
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
        self.control(playback, &|engine, slot| engine.seek(slot, elapsed, Emission::Silent))
    }

    /// [`seek`](Self::seek), with the events of all that it crosses. It completes if that brings it to its end.
    pub fn advance_to(&mut self, playback: Playback, elapsed: impl Into<u64>) -> Result<(), Error> {
        let elapsed = elapsed.into();
        self.control(playback, &|engine, slot| engine.in_order(|engine, emission| engine.seek(slot, elapsed, emission)))
    }

    /// Has a clip go on from a label at its next advance, and resumes it.
    ///
    /// A physics clip keeps its values and inertia, and what is left of its delay.
    pub fn goto(&mut self, playback: Playback, label: &str) -> Result<(), Error> {
        self.control(playback, &|engine, slot| goto(engine, slot, label.as_bytes(), false))
    }

    /// [`goto`](Self::goto) for a timed clip, which fades from the channels' values to the new place over `duration`.
    pub fn goto_fading(&mut self, playback: Playback, label: &str, duration: Ticks, curve: Curve) -> Result<(), Error> {
        self.control(playback, &|engine, slot| {
            require(!engine.begun(slot)?.is_stepped(), Misfit::PhysicsFade)?;
            require(duration.get() <= i32::MAX as u32, Error::TooLong)?;
            clip_of::<Q16, _>(engine, slot)?.label(label).ok_or(Error::UnknownLabel)?;
            let set_fade = if engine.record(slot).kind() == Kind::TIMED { timed::set_fade } else { pose::set_fade };
            set_fade(engine, slot, duration.get(), curve);
            goto(engine, slot, label.as_bytes(), false)
        })
    }

    /// What a goto to a whole tree of clips does to each: nothing if it has no such label, and otherwise
    /// [`goto`](Self::goto) with its delay dropped.
    pub fn goto_recursive(&mut self, playback: Playback, label: &str) -> Result<(), Error> {
        self.control(playback, &|engine, slot| match goto(engine, slot, label.as_bytes(), true) {
            Err(Error::UnknownLabel) => Ok(()),
            result => result,
        })
    }

    /// Takes a channel from the playback that owns it. The channel stays where it is, and the playback goes on.
    pub fn release(&mut self, playback: Playback, channel: Channel) -> Result<(), Error> {
        self.edit_live(playback, &|engine, slot| {
            owned(engine, slot, channel).map(|channel| engine.release(slot, channel))
        })
    }

    /// Sets whether other playbacks are refused one of a playback's channels, whatever their priority.
    pub fn set_locked(&mut self, playback: Playback, channel: Channel, is_locked: bool) -> Result<(), Error> {
        self.edit_live(playback, &|engine, slot| {
            owned(engine, slot, channel).map(|channel| engine.set_locked(slot, channel, is_locked))
        })
    }

    /// Undoes [`Options::keep`]: frees a playback that has ended, or lets a live one be freed when it does.
    pub fn forget(&mut self, playback: Playback) -> Result<(), Error> {
        self.edit(|engine| engine.find(playback).map(|slot| engine.forget(slot)))
    }

    /// How far a playback has got.
    pub fn status(&self, playback: Playback) -> Result<Status<S>, Error> {
        let engine = self.engine();
        engine.find(playback).map(|slot| engine.status(slot))
    }

    /// The clip that is being played. It fails for a recipe, and for a playback that has ended.
    pub fn clip(&self, playback: Playback) -> Result<Clip<'_, S>, Error> {
        let engine = self.engine();
        let clip = clip_of::<S, _>(&engine, engine.find(playback)?)?;
        Bank::from_checked(clip.bank().as_bytes()).clip_at(clip.offset()).ok_or(Error::Unsupported)
    }

    /// The own clock of a physics clip's track, in steps. Tracks count from 0.
    pub fn track_time(&self, playback: Playback, track: usize) -> Result<i32, Error> {
        let engine = self.engine();
        physics::track_time(&engine, engine.find(playback)?, track)
    }

    fn set_paused(&mut self, playback: Playback, is_paused: bool) -> Result<(), Error> {
        self.edit_live(playback, &|engine, slot| {
            engine.set_paused(slot, is_paused);
            Ok(())
        })
    }

    /// For a call that may write channels, and so must first yield to what the host has written.
    #[inline]
    fn control(&mut self, playback: Playback, control: Edit) -> Result<(), Error> {
        let result = control_live(&mut self.engine_mut(), playback, control);
        self.push(Push::Changed);
        result
    }

    #[inline]
    fn edit_live(&mut self, playback: Playback, edit: Edit) -> Result<(), Error> {
        edit_live(&mut self.engine_mut(), playback, edit)
    }
}

type Edit<'a> = &'a dyn Fn(&mut EngineMut, Slot) -> Result<(), Error>;

fn edit_live(engine: &mut EngineMut, playback: Playback, edit: Edit) -> Result<(), Error> {
    let slot = engine.find(playback)?;
    if engine.record(slot).is_live() { engine.edit(|engine| edit(engine, slot)) } else { Ok(()) }
}

fn control_live(engine: &mut EngineMut, playback: Playback, control: Edit) -> Result<(), Error> {
    engine.find(playback)?;
    engine.pull();
    if engine.find(playback).is_ok() { edit_live(engine, playback, control) } else { Ok(()) }
}

#[inline(never)]
fn play_clip(
    engine: &mut EngineMut,
    clip: &AnyClip,
    channels: &[Channel],
    options: &Options,
) -> Result<Playback, Error> {
    engine.edit(|engine| clips::build(engine, clip, channels, options).and_then(|draft| engine.play_built(&draft)))
}

fn clip_of<'a, S: Scalar, A: Access>(engine: &Engine<'a, A>, slot: Slot) -> Result<Clip<'a, S>, Error> {
    let record = Some(engine.record(slot)).filter(|record| record.is_live() && record.is_clip());
    record.and_then(|record| Clip::at(engine.bank(record.bank()), record.pooled().clip)).ok_or(Error::Unsupported)
}

pub(super) fn goto(engine: &mut EngineMut, slot: Slot, label: &[u8], skips_delay: bool) -> Result<(), Error> {
    engine.begun(slot)?;
    let time = clip_of::<Q16, _>(engine, slot)?.find_label(label).ok_or(Error::UnknownLabel)?;
    let time = engine
        .head
        .drivers
        .poses()
        .map_or(time, |poses| (poses.time_of_label)(&engine.view(), engine.record(slot), time));
    engine.goto(slot, time, skips_delay);
    Ok(())
}

/// The index of a channel that a playback owns.
fn owned(engine: &EngineMut, slot: Slot, channel: Channel) -> Result<usize, Error> {
    let channel = engine.find_channel(channel)?;
    require(engine.channels.is_owned_by(channel, slot), Error::NotOwner).map(|()| channel)
}

fn stop_at_values<S: Scalar>(engine: &mut EngineMut, slot: Slot, values: &[(Channel, S)]) -> Result<(), Error> {
    for &(channel, value) in values {
        owned(engine, slot, channel)?;
        value.admit()?;
    }
    for &(channel, value) in values {
        engine.channels.write(channel.index(), value.admit()?.to_word());
    }
    engine.cancel(slot, CancelReason::Stopped);
    Ok(())
}
