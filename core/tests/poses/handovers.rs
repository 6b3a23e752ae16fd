//! Starting in phase, holding a start, fading gotos, and going on with a new edition of the bank.

use tweenlet::clip::{Bank, ClipDraft};
use tweenlet::math::{Curve, JointTransform, Scalar};
use tweenlet::play::{CancelReason, Error, EventKind, LayerOptions, Options, PoseOptions, Step};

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

both_scalars!(
    a_run_takes_over_a_walks_phase,
    a_delayed_clip_can_show_its_start,
    a_goto_can_fade,
    a_pose_ahead_is_what_an_advance_gives,
    a_fade_goes_on_with_the_new_clips,
    a_blend_and_its_root_go_on,
    without_its_clip_or_its_rig_a_playback_is_cancelled,
);
