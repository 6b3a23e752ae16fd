//! Cross-fades, and what may happen during one.

use tweenlet::math::{Curve, Q16, Scalar};
use tweenlet::play::Options;

use crate::model::*;
use crate::support::*;

/// What a frozen pose is rounded by, for offsets of up to 4.
const FROZEN: f64 = 4.0 / 8192.0;

fn the_outgoing_clip_goes_on_at_its_own_speed<S: Scalar>() {
    let mut scene = Scene::<S>::new();
    scene.play("walk", looping().speed(Q16::from_num(2)));
    scene.run(400);
    scene.play("run", fading(400));
    scene.shows(&posed("walk", 0.8));
    scene.run(300);
    scene.shows(&mixed(&posed("walk", 0.4), &posed("run", 0.6), 0.75));
    assert_near(&scene.morphs(), &lerp([0.25, 0.5], [0.8, 0.2], 0.75), 1e-4);
    scene.run(100);
    scene.shows(&posed("run", 0.8));
}

fn an_outgoing_clip_turns_round_or_ends_as_it_would_have<S: Scalar>() {
    for (options, phase) in [(Options::new(), 1.0), (looping().yoyo(), 0.7), (looping().reversed(), 0.7)] {
        let mut scene = Scene::<S>::new();
        scene.play("walk", options);
        scene.run(900);
        scene.play("stand", Options::new().fade(ms(800), Curve::InQuad));
        scene.run(400);
        scene.shows(&mixed(&posed("walk", phase), &posed("stand", 0.0), 0.25));
    }
}

fn a_fade_can_be_interrupted_again_and_again_with_no_jump<S: Scalar>() {
    let mut scene = Scene::<S>::new();
    let mut rng = fastrand::Rng::with_seed(1);
    for round in 0..60 {
        let before = (scene.locals(), scene.morphs());
        let name = rng.choice(["walk", "run", "wave", "spin", "compact veer"]).unwrap();
        let playback = scene.play(name, fading(300));
        assert_within(gap(&scene.locals(), &before.0), FROZEN);
        assert_near(&scene.morphs(), &before.1, 1e-4);
        scene.run(rng.u32(..250));
        let before = scene.locals();
        match round % 3 {
            0 => scene.anim.seek(playback, ms(rng.u32(..500))).unwrap(),
            1 => scene.anim.goto(playback, "half").unwrap(),
            _ => scene.anim.cancel(playback).unwrap(),
        }
        assert_within(gap(&scene.locals(), &before), FROZEN);
    }
}

fn an_interrupted_fade_goes_on_from_how_it_looked<S: Scalar>() {
    let mut scene = Scene::<S>::new();
    scene.play("walk", fading(400));
    scene.run(200);
    let frozen = mixed(&rests(), &posed("walk", 0.2), 0.5);
    scene.play("stand", Options::new().fade(ms(400), Curve::Linear));
    scene.run(100);
    assert_within(gap(&scene.locals(), &mixed(&frozen, &posed("stand", 0.0), 0.25)), FROZEN);
}

fn a_rotation_never_jumps_when_either_clip_passes_the_far_side<S: Scalar>() {
    for (old, new) in [("walk", "spin"), ("spin", "walk"), ("spin", "compact spin")] {
        let mut scene = Scene::<S>::new();
        scene.play(old, looping());
        scene.run(100);
        scene.play(new, if old == "spin" && new != "walk" { fading(1500).reversed() } else { fading(1500) });
        let mut previous = scene.locals()[ARM].rotation;
        for millis in 0..1600 {
            scene.run(1);
            let now = scene.locals()[ARM].rotation;
            let degrees = 2.0 * dot(unit(previous), unit(now)).abs().min(1.0).acos().to_degrees();
            // The spin itself takes 0.36.
            assert!(degrees < 3.0, "{old} to {new}: {degrees} degrees at {millis} ms");
            previous = now;
        }
    }
}

both_scalars!(
    the_outgoing_clip_goes_on_at_its_own_speed,
    an_outgoing_clip_turns_round_or_ends_as_it_would_have,
    a_fade_can_be_interrupted_again_and_again_with_no_jump,
    an_interrupted_fade_goes_on_from_how_it_looked,
    a_rotation_never_jumps_when_either_clip_passes_the_far_side,
);
