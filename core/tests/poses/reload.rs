//! Going on with a new edition of the bank.

use tweenlet::clip::{Bank, ClipDraft, TimedKey, ValueKind};
use tweenlet::math::{JointTransform, Scalar};
use tweenlet::play::{CancelReason, Error, EventKind, LayerOptions, PoseOptions};

use crate::model::*;
use crate::support::*;

/// The clips lie elsewhere, and the walk takes twice as long.
fn edited<S: Scalar>() -> Bank<'static, S> {
    let mut walk = keyed("walk");
    walk.millis = 2000;
    bank_of(vec![keyed("run"), keyed("stand"), walk])
}

fn a_fade_goes_on_with_the_new_clips<S: Scalar>() {
    let mut scene = Scene::<S>::new();
    scene.play("run", looping());
    scene.play("walk", fading(400));
    scene.run(200);
    scene.anim.replace_bank(scene.bank, edited().into()).unwrap();
    scene.run(300);
    scene.shows(&posed("walk", 0.25));
}

fn a_blend_and_its_root_go_on<S: Scalar>() {
    let travel = |reloads: bool| {
        let mut scene = Scene::<S>::with(PoseOptions::new().root_motion(HIP));
        let (clips, pace) = ([(S::ZERO, scene.clip("walk")), (S::ONE, scene.clip("run"))], num(0.5));
        let pace = scene.anim.add_channel(pace).unwrap();
        scene.anim.play_blend(&clips, pace, scene.pose, looping()).unwrap();
        scene.run(310);
        if reloads {
            let same = bank_of(vec![keyed("run"), keyed("walk")]);
            scene.anim.replace_bank(scene.bank, same.into()).unwrap();
        }
        scene.run(900);
        (scene.anim.take_root_motion(scene.pose).unwrap().translation.map(S::to_f64), scene.locals())
    };
    let ((reloaded, looks), (calm, expected)) = (travel(true), travel(false));
    assert_near(&reloaded, &calm, 1e-3);
    assert_within(gap(&looks, &expected), 1e-4);
}

fn without_its_clip_or_its_rig_a_playback_is_cancelled<S: Scalar>() {
    let no_rig = written(|writer| writer.begin_clip(ClipDraft::timed("walk")).unwrap());
    for (clip, bank, reading) in [("wave", edited(), Ok(())), ("walk", no_rig, Err(Error::UnknownBank))] {
        let mut scene = Scene::<S>::new();
        scene.play(clip, looping());
        scene.run(10);
        scene.anim.replace_bank(scene.bank, bank.into()).unwrap();
        assert_eq!(scene.anim.next_event().unwrap().kind, EventKind::Cancelled(CancelReason::ClipRemoved));
        assert_eq!(scene.anim.local_transforms(scene.pose, &mut [JointTransform::IDENTITY; TIP + 1]), reading);
    }
}

fn a_blend_goes_on_with_a_clip_that_takes_no_time_and_stays_as_it_is_if_another_goes<S: Scalar>() {
    let mut scene = Scene::<S>::new();
    let clips =
        [(0.0, "stand"), (1.0, "walk"), (2.0, "wave")].map(|(position, name)| (num(position), scene.clip(name)));
    let (pace, same) = (scene.anim.add_channel(num(0.25)).unwrap(), reordered());
    scene.anim.play_blend(&clips, pace, scene.pose, looping()).unwrap();
    scene.run(100);
    for (old, new) in [(scene.bank, same), (same, edited())] {
        scene.anim.replace_bank(old, new.into()).unwrap();
        scene.run(200);
        scene.shows(&mixed(&posed("stand", 0.0), &posed("walk", 0.3), 0.25));
    }
}

fn a_layer_whose_clip_has_gone_has_no_effect<S: Scalar>() {
    let mut scene = Scene::<S>::new();
    let layer = scene.anim.add_layer(scene.pose, LayerOptions::new()).unwrap();
    scene.anim.play_on_pose(&scene.clip("wave"), layer, looping()).unwrap();
    scene.play("run", looping());
    scene.anim.replace_bank(scene.bank, edited().into()).unwrap();
    scene.run(100);
    scene.shows(&posed("run", 0.2));
}

fn a_pose_keeps_its_mask_and_its_root_when_joints_are_added<S: Scalar>() {
    let mut scene = Scene::<S>::with(PoseOptions::new().root_motion(HIP));
    let mut mask = [S::ZERO; TIP + 1];
    mask[ARM] = num(0.5);
    let layer = scene.anim.add_layer(scene.pose, LayerOptions::new().mask(&mask)).unwrap();
    let pointing = written::<S>(|writer| {
        writer.begin_clip(ClipDraft::timed("point")).unwrap();
        for track in ["arm.translation", "finger.translation", "prop.translation"] {
            writer.add_timed_track(track, ValueKind::Vector, [TimedKey::new(ms(0), &[num(1.5); 3])]).unwrap();
        }
    });
    scene.anim.add_bank(pointing.into()).unwrap();
    scene.anim.play_on_pose(&pointing.clip("point").unwrap(), layer, Default::default()).unwrap();
    scene.play("walk", looping());
    scene.run(250);
    scene.anim.replace_bank(scene.bank, with_more_joints().into()).unwrap();
    scene.run(750);

    let mut out = [JointTransform::IDENTITY; TIP + 3];
    scene.anim.local_transforms(scene.pose, &mut out).unwrap();
    let found = [0, HIP + 1, ARM + 1, TIP + 2].map(|joint| widened(&out[joint]).translation);
    assert_near(found.as_flattened(), &[0.0, 0.0, 0.0, 0.0, 0.5, 2.0, 1.0, 0.75, 1.0, 1.0, 0.75, 0.75], 1e-3);
    assert_near(&scene.anim.take_root_motion(scene.pose).unwrap().translation.map(S::to_f64), &[0.0, 0.0, 1.0], 1e-3);
}

fn a_rig_that_has_lost_the_joint_of_a_root_motion_is_refused<S: Scalar>() {
    let (mut scene, mut renamed) = (Scene::<S>::with(PoseOptions::new().root_motion(HIP)), figure());
    renamed[HIP].0 = "pelvis".into();
    let before = scene.anim.checksum();
    assert_eq!(scene.anim.replace_bank(scene.bank, bank_with(renamed, vec![]).into()), Err(Error::UnknownJoint));
    assert_eq!(scene.anim.checksum(), before);
}

both_scalars!(
    a_fade_goes_on_with_the_new_clips,
    a_blend_and_its_root_go_on,
    without_its_clip_or_its_rig_a_playback_is_cancelled,
    a_blend_goes_on_with_a_clip_that_takes_no_time_and_stays_as_it_is_if_another_goes,
    a_layer_whose_clip_has_gone_has_no_effect,
    a_pose_keeps_its_mask_and_its_root_when_joints_are_added,
    a_rig_that_has_lost_the_joint_of_a_root_motion_is_refused,
);
