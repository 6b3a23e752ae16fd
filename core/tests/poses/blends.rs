//! Several clips by one parameter.

use tweenlet::math::{Curve, Scalar};
use tweenlet::play::{Channel, Options, Playback, Step};

use crate::model::*;
use crate::support::*;

/// Standing at 0, walking at 1 and running at 3.
pub fn play_gaits<S: Scalar>(scene: &mut Scene<S>, parameter: f64, options: Options) -> (Playback, Channel) {
    let clips = [(0.0, "stand"), (1.0, "walk"), (3.0, "run")].map(|(position, name)| (num(position), scene.clip(name)));
    let speed = scene.anim.add_channel(num(parameter)).unwrap();
    (scene.anim.play_blend(&clips, speed, scene.pose, options).unwrap(), speed)
}

fn the_two_nearest_clips_play_in_step_for_their_mixed_duration<S: Scalar>() {
    for (parameter, millis, clips, weight) in [
        (-1.0, 1000, ["stand", "stand"], 0.0),
        (0.25, 1000, ["stand", "walk"], 0.25),
        (1.0, 1000, ["walk", "walk"], 0.0),
        (2.5, 625, ["walk", "run"], 0.75),
        (9.0, 500, ["run", "run"], 0.0),
    ] {
        let mut scene = Scene::<S>::new();
        play_gaits(&mut scene, parameter, looping());
        scene.run(millis * 7 / 5);
        scene.shows(&mixed(&posed(clips[0], 0.4), &posed(clips[1], 0.4), weight));
    }
}

fn a_new_parameter_shows_at_once_and_keeps_the_phase<S: Scalar>() {
    let mut scene = Scene::<S>::new();
    let (playback, speed) = play_gaits(&mut scene, 1.0, looping());
    scene.run(390);
    scene.anim.set_value(speed, num(3.0)).unwrap();
    scene.shows(&posed("run", 0.39));
    // The pace changes at the next sixtieth of a second.
    scene.run(10 + 100);
    scene.shows(&posed("run", 0.6));
    scene.anim.pause(playback).unwrap();
    scene.anim.set_value(speed, num(2.0)).unwrap();
    scene.anim.cancel(playback).unwrap();
    scene.anim.set_value(speed, S::ZERO).unwrap();
    scene.shows(&mixed(&posed("walk", 0.6), &posed("run", 0.6), 0.5));
}

fn a_tween_drives_the_pace<S: Scalar>() {
    let mut scene = Scene::<S>::new();
    let (playback, speed) = play_gaits(&mut scene, 1.0, looping());
    scene.anim.play(Step::to(speed, num(3.0)).over(ms(2000))).unwrap();
    scene.run(2000);
    let passes: f64 = (0..120).map(|step| 1.0 / 60.0 / (1.0 - 0.5 * f64::from(step) / 120.0)).sum();
    let status = scene.anim.status(playback).unwrap();
    assert_near(&[f64::from(status.pass) + status.progress.to_f64()], &[passes], 2e-3);
}

fn each_pass_has_one_cue_of_the_heavier_clip<S: Scalar>() {
    for options in [looping(), looping().reversed()] {
        let mut scene = Scene::<S>::new();
        let (playback, speed) = play_gaits(&mut scene, 1.1, options);
        scene.anim.play(Step::to(speed, num(2.9)).over(ms(370)).curve(Curve::InOutSine).yoyo().forever()).unwrap();
        let (mut cues, mut progress, mut crossings) = (Vec::new(), 0.0, 0);
        for _ in 0..4000 {
            cues.extend(scene.run(25));
            let now = scene.anim.status(playback).unwrap().progress.to_f64();
            crossings += usize::from((progress < 0.25) != (now < 0.25) && (now - progress).abs() < 0.5);
            progress = now;
        }
        assert_eq!(cues.len(), crossings);
        assert!(cues.contains(&"walk".into()) && cues.contains(&"run".into()));
    }
}

fn a_label_is_fitted_into_the_pass<S: Scalar>() {
    let mut scene = Scene::<S>::new();
    let (playback, _) = play_gaits(&mut scene, 1.5, looping());
    scene.anim.goto(playback, "half").unwrap();
    scene.shows(&mixed(&posed("walk", 0.5), &posed("run", 0.5), 0.25));
}

both_scalars!(
    the_two_nearest_clips_play_in_step_for_their_mixed_duration,
    a_new_parameter_shows_at_once_and_keeps_the_phase,
    a_tween_drives_the_pace,
    each_pass_has_one_cue_of_the_heavier_clip,
    a_label_is_fitted_into_the_pass,
);
