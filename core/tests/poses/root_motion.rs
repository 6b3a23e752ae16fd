//! A root's travel, taken out of the pose. The figure walks 1 along z in a second, and runs 2 in half of one.

use tweenlet::math::Scalar;
use tweenlet::play::{Options, PoseOptions};

use crate::blends::play_gaits;
use crate::model::*;
use crate::support::*;

const FROM_HIP: PoseOptions = PoseOptions::new().root_motion(HIP);

fn taken<S: Scalar>(scene: &mut Scene<S>) -> [f64; 4] {
    let motion = scene.anim.take_root_motion(scene.pose).unwrap();
    let [x, y, z] = motion.translation;
    [x, y, z, motion.turn].map(S::to_f64)
}

#[track_caller]
fn assert_goes<S: Scalar>(scene: &mut Scene<S>, millis: u32, far: f64) {
    scene.run(millis);
    assert_near(&taken(scene), &[0.0, 0.0, far, 0.0], 2e-4 + 1e-4 * far.abs());
}

fn travel_is_given_across_loops_and_the_pose_stays_in_place<S: Scalar>() {
    let mut scene = Scene::<S>::with(FROM_HIP);
    scene.play("walk", looping());
    assert_goes(&mut scene, 7, 0.007);
    assert_goes(&mut scene, 3243, 3.243);
    assert_goes(&mut scene, 0, 0.0);
    let mut expected = posed("walk", 0.25);
    expected[HIP].translation = [0.0, 0.5, 2.125];
    scene.shows(&expected);
}

fn it_follows_the_way_that_time_goes_and_a_jump_is_no_travel<S: Scalar>() {
    let mut scene = Scene::<S>::with(FROM_HIP);
    let playback = scene.play("compact walk", looping().reversed());
    assert_goes(&mut scene, 2405, -2.405);
    scene.anim.reverse(playback).unwrap();
    scene.run(103);
    scene.anim.seek(playback, ms(900)).unwrap();
    assert_goes(&mut scene, 200, 0.303);
    scene.anim.finish(playback).unwrap();
    assert_goes(&mut scene, 200, 0.0);
    scene.play("run", Options::new().repeat(2).yoyo());
    assert_goes(&mut scene, 9000, 2.0);
}

fn a_blend_and_a_fade_travel_at_their_mixed_speed<S: Scalar>() {
    let mut scene = Scene::<S>::with(FROM_HIP);
    play_gaits(&mut scene, 2.0, looping());
    assert_goes(&mut scene, 3 * 750, 3.0 * 1.5);
    scene.play("walk", fading(1000));
    // The weights are those at the start of each sixtieth of a second.
    assert_goes(&mut scene, 1000, 2.0 - 59.0 / 120.0);
}

fn a_character_that_takes_the_steps_ends_up_as_the_clip_would<S: Scalar>() {
    let hip = |locals: &[Local]| world(figure().iter().map(|joint| joint.1), locals)[HIP];
    let mut scene = Scene::<S>::with(FROM_HIP.root_turn().root_height());
    let mut character = matrix(&at([0.0; 3]));
    scene.play("veer", looping());
    for frame in 1..=400 {
        scene.run(10);
        let [x, y, z, turn] = taken(&mut scene);
        character = times(&character, &matrix(&Local { rotation: about(Y, turn.to_degrees()), ..at([x, y, z]) }));
        let found = times(&character, &hip(&scene.locals()));
        // Four quarter turns close a circle.
        let phase = if frame == 400 { 0.0 } else { f64::from(frame) / 100.0 };
        if phase <= 1.0 {
            assert_near(
                found.as_flattened(),
                hip(&posed("veer", phase)).as_flattened(),
                if S::KIND == f32::KIND { 1e-4 } else { 2e-3 },
            );
        }
        assert_within(gap(&scene.locals()[HIP..=HIP], &rests()[HIP..=HIP]), 1e-4);
    }
}

both_scalars!(
    travel_is_given_across_loops_and_the_pose_stays_in_place,
    it_follows_the_way_that_time_goes_and_a_jump_is_no_travel,
    a_blend_and_a_fade_travel_at_their_mixed_speed,
    a_character_that_takes_the_steps_ends_up_as_the_clip_would,
);
