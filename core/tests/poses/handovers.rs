//! Starting in phase, holding a start, fading gotos, and reading ahead.

use tweenlet::math::{Curve, JointTransform, Q16, Scalar};
use tweenlet::play::{LayerOptions, Options, PoseOptions, Step};

use crate::model::*;
use crate::support::*;

fn a_run_takes_over_a_walks_phase<S: Scalar>() {
    let mut scene = Scene::<S>::new();
    scene.play("walk", looping().in_phase());
    scene.run(1400);
    scene.play("run", fading(200).in_phase());
    scene.run(100);
    scene.shows(&mixed(&posed("walk", 0.5), &posed("run", 0.6), 0.5));
}

fn a_delayed_clip_can_show_its_start<S: Scalar>() {
    let mut scene = Scene::<S>::new();
    scene.play("wave", Options::new().delay(ms(100)).hold_start());
    scene.run(50);
    scene.shows(&posed("wave", 0.0));
}

fn a_goto_can_fade<S: Scalar>() {
    let mut scene = Scene::<S>::new();
    let run = scene.play("walk", looping());
    let (label, time) = scene.clip("walk").labels().map(|label| (label.name(), label.time())).next().unwrap();
    scene.run(100);
    scene.anim.goto_fading(run, label, ms(200), Curve::Linear).unwrap();
    scene.run(100);
    let phase = f64::from(time) / f64::from(ms(1000).get()) + 0.1;
    scene.shows(&mixed(&posed("walk", 0.1), &posed("walk", phase), 0.5));
}

fn a_fade_that_starts_in_a_hit_stop_lets_the_old_clip_go_on_at_its_speed<S: Scalar>() {
    let mut scene = Scene::<S>::new();
    let [world, own] = [(); 2].map(|()| scene.anim.add_clock().unwrap());
    scene.anim.set_clock_parent(own, Some(world)).unwrap();
    scene.play("walk", looping().speed(Q16::from_num(2)).clock(own));
    scene.run(100);
    scene.anim.set_clock_speed(world, Q16::ZERO).unwrap();
    scene.play("run", fading(200).clock(own));
    scene.run(50);
    scene.anim.set_clock_speed(world, Q16::from_num(0.5)).unwrap();
    scene.run(200);
    scene.shows(&mixed(&posed("walk", 0.4), &posed("run", 0.2), 0.5));
}

fn a_pose_ahead_is_what_an_advance_gives<S: Scalar>() {
    let mut scene = Scene::<S>::with(PoseOptions::new().root_motion(HIP));
    let weight = scene.anim.add_channel(S::ZERO).unwrap();
    let layer = scene.anim.add_layer(scene.pose, LayerOptions::new().weight(weight)).unwrap();
    scene.anim.play(Step::to(weight, S::ONE).over(ms(2000))).unwrap();
    scene.anim.play_on_pose(&scene.clip("wave"), layer, Options::new().delay(ms(150))).unwrap();
    for (clip, millis) in [("walk", 70), ("run", 130), ("spin", 900), ("run", 5)] {
        scene.play(clip, fading(200));
        let (mut locals, mut morphs) = ([JointTransform::IDENTITY; TIP + 1], [S::ZERO; 2]);
        scene.anim.local_transforms_ahead(scene.pose, ms(millis), &mut locals).unwrap();
        scene.anim.morph_weights_ahead(scene.pose, ms(millis), &mut morphs).unwrap();
        scene.run(millis);
        scene.shows(&locals.iter().map(widened).collect::<Vec<_>>());
        assert_eq!(scene.morphs(), morphs.map(S::to_f64));
    }
}

both_scalars!(
    a_run_takes_over_a_walks_phase,
    a_delayed_clip_can_show_its_start,
    a_goto_can_fade,
    a_fade_that_starts_in_a_hit_stop_lets_the_old_clip_go_on_at_its_speed,
    a_pose_ahead_is_what_an_advance_gives,
);
