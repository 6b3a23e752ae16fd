//! Advancing an animator, and saving it.

use tweenlet::math::{FineTicks, Ticks};
use tweenlet::play::{Animate, Wake};
use twl_wake_kind::*;

use super::head::{Body, twl_animator};
use crate::math::time::twl_ticks;
use crate::status::twl_status::*;
use crate::status::{Outcome, require};

/// Calls a method that a stage has its own version of.
macro_rules! whole {
    ($body:expr, $method:ident($($argument:expr)?)) => {
        match $body {
            Body::Alone(animator) => animator.$method($($argument)?),
            Body::Staged(any, overrides) => (overrides.$method)(any $(, $argument)?),
        }
    };
}

impl Animate for Body {
    #[inline(always)]
    fn advance(&mut self, time: Ticks) {
        whole!(self, advance(time));
    }

    #[inline(always)]
    fn advance_between_frames(&mut self, time: Ticks) {
        whole!(self, advance_between_frames(time));
    }

    #[inline(always)]
    fn next_wake(&self) -> Wake {
        whole!(self, next_wake())
    }
}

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

    /// The bytes that a snapshot takes.
    fn twl_snapshot_size(animator: &twl_animator, size: Out<usize>) -> Outcome {
        size.put(whole!(animator.body()?, snapshot_size()))
    }

    /// Copies all state, unread events included, to a buffer of any alignment. It is for the same build on the same
    /// kind of target, and is no file format.
    fn twl_snapshot(animator: &twl_animator, buffer: &mut [u8; size], size: usize) -> Outcome {
        match animator.body()? {
            Body::Alone(_) => Ok(either!(animator.any()?, |animator| animator.snapshot(buffer).map(drop))?),
            Body::Staged(any, overrides) => (overrides.snapshot)(any, buffer),
        }
    }

    /// Goes back to a snapshot, and rewrites the bound variables. The same calls then give the same bits again.
    /// A snapshot holds no pointers: banks, variables and functions are those that the animator has now.
    ///
    /// It links every kind of motion and every part of a stage, in both scalars, since a snapshot may hold any.
    fn twl_restore(animator: &mut twl_animator, snapshot: &[u8; size], size: usize) -> Outcome {
        match animator.caught_up()? {
            Body::Alone(_) => either!(animator.any_mut()?, |animator| animator.restore(snapshot))?,
            Body::Staged(any, _) => either!(any, |stage| stage.restore(snapshot))?,
        }
        animator.count_restore()
    }

    /// `twl_restore` for an animator that is no stage. It links one scalar, and nothing of a stage.
    fn twl_animator_restore<S>(animator: &mut twl_animator, snapshot: &[u8; size], size: usize) -> Outcome {
        require(matches!(animator.body()?, Body::Alone(_)), TWL_UNSUPPORTED)?;
        animator.typed_mut::<S>()?.restore(snapshot)?;
        animator.count_restore()
    }

    /// `twl_restore` for a stage. It links one scalar.
    fn twl_stage_restore<S>(stage: &mut twl_animator, snapshot: &[u8; size], size: usize) -> Outcome {
        stage.typed_stage_mut::<S>()?.restore(snapshot)?;
        stage.count_restore()
    }

    /// How often a snapshot has been restored. A handle that was kept from before the latest may name something else.
    fn twl_restore_count(animator: &twl_animator, count: Out<u32>) -> Outcome {
        count.put(animator.body().map(|_| animator.restores)?)
    }

    /// A CRC of the logical state, which is equal on every target and in every language after the same calls.
    fn twl_checksum(animator: &twl_animator, checksum: Out<u32>) -> Outcome {
        checksum.put(whole!(animator.body()?, checksum()))
    }
);
