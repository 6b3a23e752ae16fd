//! A route says when keys arrive as the stepper has them arrive.

use tweenlet::clip::{Action, Argument, Bank, ClipDraft, PhysicsKey, PhysicsTrack, ValueKind};
use tweenlet::math::{Q16, Smoothing};

use crate::support::written;

const TIMES: [u32; 4] = [3, 7, 8, 20];
const NAMES: [&str; 4] = ["0", "1", "2", "3"];
const NO_ARGUMENTS: &[Argument<Q16>] = &[];
const LEGS: usize = 6;

/// Each key that arrives, and the steps since the one before, if every draw gives these bits.
fn stepped(track: &PhysicsTrack<Q16>, from: Option<u32>, bits: u32) -> Vec<(usize, u32)> {
    let mut motion = track.start(|shift| shift.draw(bits));
    from.into_iter().for_each(|time| track.jump(&mut motion, time));
    let arrivals = (1..400).filter_map(|step| Some((track.step(&mut motion, |shift| shift.draw(bits))?, step)));
    let mut before = 0;
    arrivals.map(|(key, step)| (key.name().parse().unwrap(), step - std::mem::replace(&mut before, step))).collect()
}

#[test]
fn legs_last_from_the_fewest_to_the_most_steps_that_the_stepper_takes() {
    for (jumper, jump) in (0..4).flat_map(|key| [-4, -1, 3, 6, 7, 19, 25].map(|time| (key, time))) {
        for (shifter, shift) in [(0, 2), (0, 9), (0, -2), (1, 5), (2, 5), (2, -5)] {
            // A delay can take a clock back to before a key that it has passed.
            if jump > 20 && shift < 0 {
                continue;
            }
            let keys = (0..4).map(|index| {
                let mut key = PhysicsKey::new(TIMES[index], Q16::ONE).action(Action::new(NAMES[index], NO_ARGUMENTS));
                (key.jump, key.shift) = ((index == jumper).then_some(jump), (index == shifter).then_some(shift));
                key
            });
            let bytes = written(|writer| {
                writer.begin_clip(ClipDraft::physics("clip", Smoothing::PRESETS[0].1)).unwrap();
                writer.add_physics_track("x", ValueKind::Number, keys).unwrap();
            });
            let clip = Bank::<Q16>::parse(&bytes).unwrap().clip("clip").unwrap();
            let track = clip.tracks().next().unwrap().physics().unwrap();
            for from in [None, Some(0), Some(7), Some(9), Some(21)] {
                let ends = stepped(&track, from, 0).into_iter().zip(stepped(&track, from, u32::MAX));
                let expected = ends.map(|((key, plain), (_, far))| (key, plain.min(far)..=plain.max(far))).take(LEGS);
                let found = track.route(from).map_while(|leg| Some((leg.key, leg.steps?))).take(LEGS);
                assert_eq!(
                    Vec::from_iter(found),
                    Vec::from_iter(expected),
                    "{jumper} {jump} {shifter} {shift} {from:?}"
                );
            }
        }
    }
}
