//! Playbacks: starting, controlling and asking them.

use core::mem::offset_of;

use tweenlet::math::{Scalar, Ticks};
use tweenlet::play::{Channel, Clock, Options, Playback, PlaybackState, Status, Step, StopAt};
use twl_playback_state::*;
use twl_stop_at::*;

use crate::clip::clips::twl_clip;
use crate::clip::view::AnyView;
use crate::math::curve::curve_of;
use crate::math::time::twl_ticks;
use crate::play::events::twl_cancel_reason;
use crate::play::head::twl_animator;
use crate::play::options::twl_options;
use crate::play::recipe::twl_step;
use crate::pointers::{offer, recast};
use crate::scalar::q16;
use crate::status::Outcome;
use crate::status::twl_status::*;

input_enum! {
    /// Where `twl_stop` leaves the channels.
    enum twl_stop_at {
        /// Where they are.
        TWL_STOP_AT_CURRENT = 0,
        /// At their values for time 0.
        TWL_STOP_AT_START = 1,
        /// Where `twl_finish` would.
        TWL_STOP_AT_END = 2,
    }
}

impl twl_stop_at {
    pub fn to_core<'a, S>(code: u32) -> Outcome<StopAt<'a, S>> {
        Ok(match code.try_into()? {
            TWL_STOP_AT_CURRENT => StopAt::Current,
            TWL_STOP_AT_START => StopAt::Start,
            TWL_STOP_AT_END => StopAt::End,
        })
    }
}

/// A value for a channel.
#[repr(C)]
pub struct twl_setting<S> {
    channel: Channel,
    value: S,
}

pub fn as_pairs<S>(settings: &[twl_setting<S>]) -> &[(Channel, S)] {
    const {
        assert!(offset_of!((Channel, S), 0) == offset_of!(twl_setting<S>, channel));
        assert!(offset_of!((Channel, S), 1) == offset_of!(twl_setting<S>, value));
    }
    // SAFETY: the layouts are the same, or this would not compile.
    unsafe { recast(settings) }
}

/// The stage that a playback is at.
#[repr(u32)]
pub enum twl_playback_state {
    /// It runs with its clock, though it may be waiting, delayed or at rest.
    TWL_PLAYBACK_PLAYING = 0,
    TWL_PLAYBACK_PAUSED = 1,
    /// It reached its end, and was kept.
    TWL_PLAYBACK_COMPLETED = 2,
    /// It ended early, and was kept.
    TWL_PLAYBACK_CANCELLED = 3,
}

/// How far a playback has got. Its own time is in ticks, and starts when its delay ends.
#[repr(C)]
pub struct twl_playback_info<S> {
    /// Its own time, over all passes.
    elapsed: u64,
    /// The length of all its passes, or 0 if it has no end.
    duration: u64,
    state: twl_playback_state,
    reason: twl_cancel_reason,
    /// What is left of its start delay.
    delay: twl_ticks,
    /// The pass that it is in, counting from 0.
    pass: u32,
    /// The share of its duration that has elapsed, or of its pass if it is endless.
    progress: S,
    speed: q16,
    clock: Clock,
    /// Whether it repeats for ever, or is a physics clip.
    is_endless: bool,
    /// Whether it waits for other playbacks to end.
    is_waiting: bool,
    /// Whether it is a physics clip that has come to rest.
    is_resting: bool,
    is_reversed: bool,
}

impl<S: Scalar> twl_playback_info<S> {
    fn new(status: Status<S>) -> Outcome<Self> {
        let (state, reason) = match status.state {
            PlaybackState::Playing => (TWL_PLAYBACK_PLAYING, None),
            PlaybackState::Paused => (TWL_PLAYBACK_PAUSED, None),
            PlaybackState::Completed => (TWL_PLAYBACK_COMPLETED, None),
            PlaybackState::Cancelled(reason) => (TWL_PLAYBACK_CANCELLED, Some(reason)),
            _ => return Err(TWL_UNSUPPORTED),
        };
        Ok(Self {
            elapsed: status.elapsed,
            duration: status.duration.unwrap_or(0),
            state,
            reason: reason.into(),
            delay: status.delay.get(),
            pass: status.pass,
            progress: status.progress,
            speed: status.speed,
            clock: status.clock,
            is_endless: status.duration.is_none(),
            is_waiting: status.is_waiting,
            is_resting: status.is_resting,
            is_reversed: status.is_reversed,
        })
    }
}

fn play_clip(
    animator: &mut twl_animator,
    clip: &twl_clip,
    channels: &[Channel],
    options: &Options,
) -> Outcome<Playback> {
    let clip = clip.view()?;
    Ok(animator.untyped_for(clip.kind())?.play_clip(clip.for_animator(), channels, *options)?)
}

export!(
    /// Moves a channel to `value` along a `twl_curve`, replacing whatever owns it. `playback` may be NULL.
    fn twl_tween<S>(
        animator: &mut twl_animator,
        channel: Channel,
        value: S,
        duration: twl_ticks,
        curve: u32,
        playback: Option<Out<Playback>>,
    ) -> Outcome {
        let tween = Step::to(channel, value).over(Ticks::new(duration)).curve(curve_of(curve)?);
        offer(playback, animator.typed_mut()?.play(tween)?)
    }

    /// Plays a recipe. It claims its channels now, and writes nothing until the next advance. `options` and
    /// `playback` may be NULL.
    fn twl_play<S>(
        animator: &mut twl_animator,
        recipe: GivenStep<S>,
        options: Option<Given<twl_options>>,
        playback: Option<Out<Playback>>,
    ) -> Outcome {
        let animator = animator.typed_mut()?;
        let recipe = recipe.checked(animator.host())?;
        offer(playback, animator.play_with(recipe, twl_options::to_core(options)?)?)
    }

    /// Plays a clip of a bank that has been added. A physics clip takes no repeat, speed, reversal or fade. `options`
    /// and `playback` may be NULL.
    fn twl_play_clip(
        animator: &mut twl_animator,
        clip: &twl_clip,
        channels: &[Channel; width],
        width: usize,
        options: Option<Given<twl_options>>,
        playback: Option<Out<Playback>>,
    ) -> Outcome {
        offer(playback, play_clip(animator, clip, channels, &twl_options::to_core(options)?)?)
    }

    /// `twl_play_clip` for options with no `after` or `with`. It links nothing for those.
    fn twl_play_clip_alone(
        animator: &mut twl_animator,
        clip: &twl_clip,
        channels: &[Channel; width],
        width: usize,
        options: Option<Given<twl_options>>,
        playback: Option<Out<Playback>>,
    ) -> Outcome {
        offer(playback, play_clip(animator, clip, channels, &twl_options::to_core_alone(options)?)?)
    }

    /// Holds a playback where it is. It keeps its channels.
    fn twl_pause(animator: &mut twl_animator, playback: Playback) -> Outcome {
        Ok(animator.untyped_mut()?.pause(playback)?)
    }

    /// Lets a paused playback go on.
    fn twl_resume(animator: &mut twl_animator, playback: Playback) -> Outcome {
        Ok(animator.untyped_mut()?.resume(playback)?)
    }

    /// Turns a playback round. It retraces its curves, and completes at its start unless it is endless.
    fn twl_reverse(animator: &mut twl_animator, playback: Playback) -> Outcome {
        Ok(animator.untyped_mut()?.reverse(playback)?)
    }

    /// Ends a playback where it is.
    fn twl_cancel(animator: &mut twl_animator, playback: Playback) -> Outcome {
        Ok(animator.untyped_mut()?.cancel(playback)?)
    }

    /// Completes a playback now, on its end values, without the cues on the way. An endless one ends its pass.
    fn twl_finish(animator: &mut twl_animator, playback: Playback) -> Outcome {
        Ok(animator.untyped_mut()?.finish(playback)?)
    }

    /// `twl_finish`, with the events of all that it crosses.
    fn twl_advance_to_end(animator: &mut twl_animator, playback: Playback) -> Outcome {
        Ok(animator.untyped_mut()?.advance_to_end(playback)?)
    }

    /// Undoes `keep`: frees a playback that has ended, or lets a live one be freed when it does.
    fn twl_forget(animator: &mut twl_animator, playback: Playback) -> Outcome {
        Ok(animator.untyped_mut()?.forget(playback)?)
    }

    /// Runs a playback at a multiple of its clock's speed, from 0 to 100.
    fn twl_set_speed(animator: &mut twl_animator, playback: Playback, speed: q16) -> Outcome {
        Ok(animator.untyped_mut()?.set_speed(playback, speed)?)
    }

    /// Puts a playback at `elapsed` ticks of its own time, with no events. A physics clip gets there by replay.
    fn twl_seek(animator: &mut twl_animator, playback: Playback, elapsed: u64) -> Outcome {
        Ok(animator.untyped_mut()?.seek(playback, elapsed)?)
    }

    /// `twl_seek`, with the events of all that it crosses.
    fn twl_advance_to(animator: &mut twl_animator, playback: Playback, elapsed: u64) -> Outcome {
        Ok(animator.untyped_mut()?.advance_to(playback, elapsed)?)
    }

    /// Has a clip go on from a label at its next advance, and resumes it. A physics clip keeps its inertia.
    fn twl_goto(animator: &mut twl_animator, playback: Playback, label: &str) -> Outcome {
        Ok(animator.untyped_mut()?.goto(playback, label)?)
    }

    /// `twl_goto` for a timed clip, which fades from the channels' values to the new place along a `twl_curve`.
    fn twl_goto_fading(
        animator: &mut twl_animator,
        playback: Playback,
        label: &str,
        duration: twl_ticks,
        curve: u32,
    ) -> Outcome {
        Ok(animator.untyped_mut()?.goto_fading(playback, label, Ticks::new(duration), curve_of(curve)?)?)
    }

    /// What a goto to a whole tree does to each clip: nothing if it has no such label, and otherwise `twl_goto` with
    /// its delay dropped.
    fn twl_goto_recursive(animator: &mut twl_animator, playback: Playback, label: &str) -> Outcome {
        Ok(animator.untyped_mut()?.goto_recursive(playback, label)?)
    }

    /// Takes a channel from the playback that owns it. The channel stays where it is, and the playback goes on.
    fn twl_release(animator: &mut twl_animator, playback: Playback, channel: Channel) -> Outcome {
        Ok(animator.untyped_mut()?.release(playback, channel)?)
    }

    /// Sets whether other playbacks are refused one of a playback's channels, whatever their priority.
    fn twl_set_locked(animator: &mut twl_animator, playback: Playback, channel: Channel, is_locked: bool) -> Outcome {
        Ok(animator.untyped_mut()?.set_locked(playback, channel, is_locked)?)
    }

    /// Cancels a playback, and leaves its channels at a `twl_stop_at`.
    fn twl_stop(animator: &mut twl_animator, playback: Playback, at: u32) -> Outcome {
        Ok(animator.untyped_mut()?.stop(playback, twl_stop_at::to_core(at)?)?)
    }

    /// Cancels a playback, and leaves these of its channels at these values, and the rest where they are.
    fn twl_stop_at_values<S>(
        animator: &mut twl_animator,
        playback: Playback,
        settings: &[twl_setting<S>; count],
        count: usize,
    ) -> Outcome {
        Ok(animator.typed_mut()?.stop(playback, StopAt::Values(as_pairs(settings)))?)
    }

    /// How far a playback has got.
    fn twl_playback_status<S>(animator: &twl_animator, playback: Playback, info: Out<twl_playback_info<S>>) -> Outcome {
        info.put(twl_playback_info::new(animator.typed()?.status(playback)?)?)
    }

    /// The clip that is being played.
    fn twl_playback_clip(animator: &twl_animator, playback: Playback, clip: Out<twl_clip>) -> Outcome {
        clip.put(either!(animator.any()?, |animator| twl_clip::lent(animator.clip(playback)?))?)
    }

    /// The own clock of a physics clip's track, in steps.
    fn twl_track_time(animator: &twl_animator, playback: Playback, track: usize, time: Out<i32>) -> Outcome {
        time.put(animator.untyped()?.track_time(playback, track)?)
    }
);
