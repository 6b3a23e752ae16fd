//! Advancing an animator.

use tweenlet::math::{FineTicks, Ticks};
use tweenlet::play::{Animate, Wake};
use twl_wake_kind::*;

use super::head::twl_animator;
use crate::math::time::twl_ticks;
use crate::status::twl_status::*;
use crate::status::{Outcome, require};

/// What an animator needs next.
#[repr(u32)]
pub enum twl_wake_kind {
    /// Something is moving.
    TWL_WAKE_NEXT_FRAME = 0,
    /// No value can be seen to change, and no event comes, for a while.
    TWL_WAKE_AFTER = 1,
    /// Nothing happens until the next call.
    TWL_WAKE_IDLE = 2,
}

/// When an animator next needs to be advanced.
#[repr(C)]
pub struct twl_wake {
    kind: twl_wake_kind,
    /// How long it may sleep: 0 for the next frame, and `UINT32_MAX` when idle.
    after: twl_ticks,
}

fn advance_carrying(animator: &mut twl_animator, step: FineTicks) -> Outcome {
    let time = animator.body_mut()?.untyped_mut().carry(step);
    animator.body_mut()?.advance(time);
    Ok(())
}

export!(
    /// Moves every clock on by its share of `time`, and brings all values up to date. Two advances give the values
    /// and events of one as long as both, unless a clock caps them or the queue fills. A stage applies its rules on the
    /// way. The time is in ticks, not seconds: see `TWL_TICKS_PER_SECOND`. `UINT32_MAX` is out of range.
    fn twl_advance(animator: &mut twl_animator, time: twl_ticks) -> Outcome {
        require(time != u32::MAX, TWL_OUT_OF_RANGE)?;
        animator.body_mut()?.advance(Ticks::new(time));
        Ok(())
    }

    /// `twl_advance` by `time` and `fraction` / 2^32 of one more tick. What does not make a whole tick is carried into
    /// the next such call, so that no frame rate makes time drift.
    fn twl_advance_fine(animator: &mut twl_animator, time: twl_ticks, fraction: u32) -> Outcome {
        require(time != u32::MAX, TWL_OUT_OF_RANGE)?;
        advance_carrying(animator, FineTicks::new(Ticks::new(time), fraction))
    }

    /// `twl_advance_fine` by a number of seconds.
    fn twl_advance_seconds(animator: &mut twl_animator, seconds: f64) -> Outcome {
        advance_carrying(animator, FineTicks::from_seconds(seconds).ok_or(TWL_OUT_OF_RANGE)?)
    }

    /// When to advance next, so that a device can sleep through delays, holds and idleness.
    fn twl_next_wake(animator: &twl_animator, wake: Out<twl_wake>) -> Outcome {
        wake.put(match animator.body()?.next_wake() {
            Wake::NextFrame => twl_wake { kind: TWL_WAKE_NEXT_FRAME, after: 0 },
            Wake::After(time) => twl_wake { kind: TWL_WAKE_AFTER, after: time.get() },
            Wake::Idle => twl_wake { kind: TWL_WAKE_IDLE, after: u32::MAX },
        })
    }

    /// Sets what random shifts and labels are drawn from. It starts as 0.
    fn twl_set_seed(animator: &mut twl_animator, seed: u32) -> Outcome {
        animator.untyped_mut()?.set_seed(seed);
        Ok(())
    }
);
