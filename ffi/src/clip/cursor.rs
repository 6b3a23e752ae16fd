//! Playing a timed clip, with no animator.

use core::mem::transmute;

use tweenlet::clip::{ClipCursor, ClipKind};
use tweenlet::math::Ticks;

use super::clips::twl_clip;
use crate::math::time::twl_ticks;
use crate::status::require;
use crate::status::twl_status::*;

/// How far a timed clip has played, with no animator. Start it as all zeroes. Its fields are only to be read.
#[repr(C)]
pub struct twl_clip_cursor {
    /// Within the clip's present pass.
    time: twl_ticks,
    /// How much of the clip's delay has passed.
    waited: twl_ticks,
    /// Whether it has reached the end, which it never does if the clip loops.
    is_resting: bool,
}

export!(
    /// Moves a cursor on by `step`, and gives the values of a timed clip there. A step of 0 only reads them. For a
    /// physics clip, use a `twl_motion` for each track.
    fn twl_clip_cursor_advance<S>(
        cursor: &mut twl_clip_cursor,
        clip: &twl_clip,
        step: twl_ticks,
        values: &mut [S; width],
        width: usize,
    ) -> Outcome {
        let clip = clip.of_width(width)?;
        require(matches!(clip.kind(), ClipKind::Timed { .. }), TWL_UNSUPPORTED)?;
        // SAFETY: a cursor is `repr(C)`, and is these two words whatever they hold.
        let mut own = unsafe { transmute::<[u32; 2], ClipCursor>([cursor.time, cursor.waited]) };
        own.advance(clip, Ticks::new(step), values);
        // SAFETY: the same.
        let [time, waited] = unsafe { transmute::<ClipCursor, [u32; 2]>(own) };
        *cursor = twl_clip_cursor { time, waited, is_resting: own.is_resting(clip) };
        Ok(())
    }
);
