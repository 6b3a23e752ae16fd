//! A physics track against its own clock, with no actions and no random shifts.

use std::collections::BTreeMap;
use std::ops::Range;

use tweenlet::clip::{Motion, PhysicsTrack};
use tweenlet::math::Scalar;

/// How long a track that does not come to rest is followed past its last key.
const TAIL: i32 = 3600;
const MAX_STEPS: usize = 1 << 17;

/// The motion after each step, by the clock at which each unbroken run of steps begins.
type Runs<S> = BTreeMap<i32, Vec<Motion<S>>>;

/// Plays from the start, and then on from each label that has not been passed, until the clock repeats or it rests.
fn runs<S: Scalar>(track: &PhysicsTrack<S>, labels: &[u32]) -> Runs<S> {
    let end = track.keys().last().map_or(0, |key| key.time as i32).saturating_add(TAIL);
    let (mut runs, mut motion, mut steps_left) = (Runs::new(), track.start(|_| 0), MAX_STEPS);
    let has = |runs: &Runs<S>, time: i32| {
        runs.range(..=time).next_back().is_some_and(|(&start, run)| (time.abs_diff(start) as usize) < run.len())
    };
    for label in std::iter::once(None).chain(labels.iter().map(Some)) {
        match label {
            Some(&time) if has(&runs, time as i32) => continue,
            Some(&time) => track.jump(&mut motion, time),
            None => {}
        }
        while steps_left > 0 && !motion.is_resting() && motion.time() <= end && !has(&runs, motion.time()) {
            let start = motion.time();
            let stop = runs.range(start..).next().map_or(end + 1, |(&next, _)| next);
            let mut run = Vec::new();
            while steps_left > 0 && !motion.is_resting() && motion.time() == start + run.len() as i32 {
                if motion.time() == stop {
                    break;
                }
                track.step(&mut motion, |_| 0);
                run.push(motion);
                steps_left -= 1;
            }
            runs.insert(start, run);
        }
    }
    runs
}

/// Each run's first clock, and its values.
pub fn trace<S: Scalar>(track: &PhysicsTrack<S>, labels: &[u32]) -> Vec<(i32, Vec<f64>)> {
    let values = |run: Vec<Motion<S>>| run.iter().map(|motion| motion.value().to_f64()).collect();
    runs(track, labels).into_iter().map(|(start, run)| (start, values(run))).collect()
}

/// For each step of the trace in `from`, the values of the `steps` that follow a goto from there, row after row.
pub fn interruptions<S: Scalar>(
    track: &PhysicsTrack<S>,
    labels: &[u32],
    from: Range<i32>,
    to: u32,
    steps: usize,
) -> Vec<f64> {
    let traced = runs(track, labels).into_iter().flat_map(|(start, run)| (start..).zip(run));
    let follow = |(_, mut motion)| {
        track.jump(&mut motion, to);
        (0..steps).map(move |_| {
            track.step(&mut motion, |_| 0);
            motion.value().to_f64()
        })
    };
    traced.filter(|(time, _)| from.contains(time)).flat_map(follow).collect()
}
