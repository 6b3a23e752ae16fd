//! Clocks: making, setting and asking them.

use tweenlet::math::Ticks;
use tweenlet::play::Clock;

use crate::math::time::twl_ticks;
use crate::play::head::{Body, twl_animator};
use crate::scalar::q16;

/// The cap of a clock that has none.
pub const TWL_NO_CAP: twl_ticks = 0xffff_ffff;

/// A clock's settings, and what it has yet to play.
#[repr(C)]
pub struct twl_clock_info {
    /// Its ticks until the last playback would end if none were paused, or 0 if one has no end.
    remaining: u64,
    /// How many of its playbacks have not ended.
    playbacks: u32,
    speed: q16,
    cap: twl_ticks,
    is_paused: bool,
    /// Whether a stage has frozen it, with its scene or modal, or a clock that it runs inside is paused or frozen.
    is_suspended: bool,
    /// Whether one of its playbacks has no end.
    is_endless: bool,
    /// Whether it runs inside another, and which.
    has_parent: bool,
    parent: Clock,
}

export!(
    /// Makes a clock that runs at normal speed.
    fn twl_add_clock(animator: &mut twl_animator, clock: Out<Clock>) -> Outcome {
        clock.put(animator.untyped_mut()?.add_clock()?)
    }

    /// Makes a clock for a user interface: its steps are capped at 50 ms, so time spent hidden is never caught up.
    fn twl_add_presentation_clock(animator: &mut twl_animator, clock: Out<Clock>) -> Outcome {
        clock.put(animator.untyped_mut()?.add_presentation_clock()?)
    }

    /// Cancels a clock's playbacks, and removes it. Those inside it move out to its parent, and so do a stage's nodes
    /// and other parts. A scene's clock cannot be removed.
    fn twl_remove_clock(animator: &mut twl_animator, clock: Clock) -> Outcome {
        match animator.caught_up()? {
            Body::Alone(animator) => Ok(animator.remove_clock(clock)?),
            Body::Staged(any, overrides) => (overrides.remove_clock)(any, clock),
        }
    }

    /// Cancels a clock's playbacks.
    fn twl_clear_clock(animator: &mut twl_animator, clock: Clock) -> Outcome {
        Ok(animator.untyped_mut()?.clear_clock(clock)?)
    }

    /// Stops a clock. The time that passes meanwhile is lost to it.
    fn twl_pause_clock(animator: &mut twl_animator, clock: Clock) -> Outcome {
        Ok(animator.untyped_mut()?.pause_clock(clock)?)
    }

    /// Starts a paused clock again.
    fn twl_resume_clock(animator: &mut twl_animator, clock: Clock) -> Outcome {
        Ok(animator.untyped_mut()?.resume_clock(clock)?)
    }

    /// Runs a clock at a multiple of its parent's time, or else of the caller's, from 0 to 100.
    /// Speeds are Q16.16 whatever the scalar.
    fn twl_set_clock_speed(animator: &mut twl_animator, clock: Clock, speed: q16) -> Outcome {
        Ok(animator.untyped_mut()?.set_clock_speed(clock, speed)?)
    }

    /// Sets the most of one advance that a clock takes, or `TWL_NO_CAP`. The rest is lost to it.
    fn twl_set_clock_cap(animator: &mut twl_animator, clock: Clock, cap: twl_ticks) -> Outcome {
        let cap = (cap != TWL_NO_CAP).then_some(Ticks::new(cap));
        Ok(animator.untyped_mut()?.set_clock_cap(clock, cap)?)
    }

    /// Has a clock run inside another, or with NULL by itself. Their speeds multiply, up to 100. It stops when its parent
    /// does, and takes no more of an advance than that.
    fn twl_set_clock_parent(animator: &mut twl_animator, clock: Clock, parent: Option<&Clock>) -> Outcome {
        Ok(animator.untyped_mut()?.set_clock_parent(clock, parent.copied())?)
    }

    /// A clock's settings, and what it has yet to play.
    fn twl_clock_status(animator: &twl_animator, clock: Clock, info: Out<twl_clock_info>) -> Outcome {
        let status = animator.untyped()?.clock_status(clock)?;
        info.put(twl_clock_info {
            remaining: status.remaining.unwrap_or(0),
            playbacks: status.playbacks as u32,
            speed: status.speed,
            cap: status.cap.map_or(TWL_NO_CAP, Ticks::get),
            is_paused: status.is_paused,
            is_suspended: status.is_suspended,
            is_endless: status.remaining.is_none(),
            has_parent: status.parent.is_some(),
            parent: status.parent.unwrap_or(Clock::MAIN),
        })
    }
);
