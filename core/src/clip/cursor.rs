//! Playing a timed clip with no animator.

use super::{Clip, ClipKind};
use crate::math::{Scalar, Ticks, wide};

/// How far a timed clip has played, in two words that you keep. It gives the bits that an animator would.
///
/// It waits out the clip's delay at the first keys, and loops if the clip does. It announces no cues, and to pause it you stop advancing
/// it. A physics track has a [`Motion`](super::Motion) instead: here a physics clip rests at its first keys.
///
/// ```
/// use tweenlet::clip::{Clip, ClipCursor};
/// use tweenlet::math::Ticks;
///
/// fn play(clip: &Clip<f32>, mut draw: impl FnMut([f32; 2])) {
///     let (mut cursor, mut values) = (ClipCursor::new(), [0.0; 2]);
///     while !cursor.is_resting(clip) {
///         cursor.advance(clip, Ticks::from_millis(16), &mut values);
///         draw(values);
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
// C holds these two words.
#[repr(C)]
pub struct ClipCursor {
    time: u32,
    /// How much of the delay has passed.
    waited: u32,
}

impl ClipCursor {
    /// At the start of any clip, before its delay.
    pub const fn new() -> Self {
        Self { time: 0, waited: 0 }
    }

    /// Moves on by `step`, and then [samples](Clip::sample) `clip` into `out`. A step of zero only reads it.
    pub fn advance<S: Scalar>(&mut self, clip: &Clip<S>, step: Ticks, out: &mut [S]) {
        if let ClipKind::Timed { duration } = clip.kind() {
            let wait = clip.delay().saturating_sub(self.waited).min(step.get());
            let (duration, step) = (duration.get(), step.get() - wait);
            self.waited += wait;
            self.time = match step.checked_sub(duration.saturating_sub(self.time)) {
                None => self.time + step,
                Some(beyond) if clip.loops() && duration > 0 => {
                    beyond - wide::divide(beyond.into(), duration) * duration
                }
                Some(_) => duration,
            };
        }
        clip.sample_if_begun(self.time(), self.waited >= clip.delay(), out);
    }

    /// The time within the clip's present pass.
    pub const fn time(&self) -> Ticks {
        Ticks::new(self.time)
    }

    /// Whether it has reached the end of `clip`, which it never does if that loops.
    pub fn is_resting<S: Scalar>(&self, clip: &Clip<S>) -> bool {
        let ClipKind::Timed { duration } = clip.kind() else { return true };
        self.time >= duration.get() && self.waited >= clip.delay()
    }
}
