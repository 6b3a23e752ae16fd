//! Where a physics track's clock can go, found by the stepper's own rules with no step between keys taken.

use core::ops::RangeInclusive;

use super::{Motion, PhysicsTrack, Shift};
use crate::math::Scalar;

/// The part of a [route](PhysicsTrack::route) on which a track heads for one key.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Leg {
    /// The key's index.
    pub key: usize,
    /// How many steps it takes, with the one on which the key arrives. A random shift makes that uncertain. There are
    /// none if the clock has passed the key, which then pulls but does not arrive.
    pub steps: Option<RangeInclusive<u32>>,
}

impl<'a, S: Scalar> PhysicsTrack<'a, S> {
    /// The keys that the track heads for in turn if no action disturbs it, from its start or from a [jump](Self::jump)
    /// to the time `from`. The route of a track that loops has no end.
    #[doc(hidden)]
    pub fn route(&self, from: Option<u32>) -> impl Iterator<Item = Leg> + use<'a, S> {
        let (track, mut furthest) = (*self, 0);
        let mut motion = track.start(noted(&mut furthest));
        if let Some(time) = from {
            track.jump(&mut motion, time);
            furthest = 0;
        }
        let mut next = Some((motion, furthest));
        core::iter::from_fn(move || {
            let (motion, furthest) = next.take()?;
            let due = track.target(motion.key)?.time;
            let steps = (motion.time <= due).then(|| {
                let plain = due.abs_diff(motion.time).saturating_add(1);
                let shifted = plain.saturating_add_signed(furthest.saturating_neg());
                let (mut onward, mut furthest) = (Motion { time: due, ..motion }, 0);
                track.step(&mut onward, noted(&mut furthest));
                next = Some((onward, furthest));
                plain.min(shifted)..=plain.max(shifted)
            });
            Some(Leg { key: motion.key as usize, steps })
        })
    }
}

/// Answers a request for a shift with none, and notes how far it could have gone.
fn noted(furthest: &mut i32) -> impl FnOnce(Shift) -> i32 {
    |shift| {
        *furthest = shift.draw(u32::MAX);
        0
    }
}
