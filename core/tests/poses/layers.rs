//! Layers that override or add.

use tweenlet::math::Scalar;
use tweenlet::play::{Error, LayerOptions, Step};

use crate::model::*;
use crate::support::*;

fn a_layer_overrides_by_its_weight_and_its_mask<S: Scalar>() {
    let mut scene = Scene::<S>::new();
    let (weight, mut mask) = (scene.anim.add_channel(S::ZERO).unwrap(), [S::ZERO; TIP + 1]);
    scene.rig.branch(SPINE, S::ONE, &mut mask);
    scene.rig.branch(TIP - 1, num(0.5), &mut mask);
    let layer = scene.anim.add_layer(scene.pose, LayerOptions::new().weight(weight).mask(&mask)).unwrap();
    scene.play("run", looping());
    scene.anim.play_on_pose(&scene.clip("wave"), layer, looping()).unwrap();
    scene.anim.play(Step::to(weight, S::ONE).over(ms(400))).unwrap();
    scene.run(300);
    let (run, wave) = (posed("run", 0.6), posed("wave", 0.375));
    let mut expected = run.clone();
    for (joint, weight) in [(SPINE, 0.75), (ARM, 0.75), (TIP, 0.375)] {
        expected[joint] = mixed(&run, &wave, weight)[joint];
    }
    scene.shows(&expected);
    assert_near(&scene.morphs(), &lerp([0.8, 0.2], [0.25, 0.5], 0.75), 1e-4);
    assert_eq!(locals(&scene.anim, layer), scene.locals());
    scene.anim.remove_channel(weight).unwrap();
    scene.shows(&run);
}

fn a_layer_adds_how_far_its_clip_is_from_its_first_frame<S: Scalar>() {
    let mut scene = Scene::<S>::new();
    let weight = scene.anim.add_channel(num(0.5)).unwrap();
    let layer = scene.anim.add_layer(scene.pose, LayerOptions::new().weight(weight).additive()).unwrap();
    scene.play("spin", looping());
    scene.anim.play_on_pose(&scene.clip("wave"), layer, looping()).unwrap();
    scene.run(300);
    let (base, wave, first) = (posed("spin", 0.3), posed("wave", 0.375), posed("wave", 0.0));
    scene.shows(&(0..=TIP).map(|joint| added(&base[joint], &wave[joint], &first[joint], 0.5)).collect::<Vec<_>>());
}

fn an_empty_layer_does_nothing_and_its_first_clip_fades_in_from_what_is_below<S: Scalar>() {
    let mut scene = Scene::<S>::new();
    let layer = scene.anim.add_layer(scene.pose, LayerOptions::new()).unwrap();
    scene.play("walk", looping());
    scene.run(100);
    scene.shows(&posed("walk", 0.1));
    scene.anim.play_on_pose(&scene.clip("wave"), layer, fading(400)).unwrap();
    scene.run(100);
    scene.shows(&mixed(&posed("walk", 0.2), &posed("wave", 0.125), 0.25));
    let before = scene.locals();
    scene.anim.play_on_pose(&scene.clip("run"), layer, fading(400)).unwrap();
    assert_within(gap(&scene.locals(), &before), 3e-4);
}

fn layers_apply_in_order_and_go_with_their_pose<S: Scalar>() {
    let mut scene = Scene::<S>::new();
    let layers = ["walk", "run", "wave"].map(|name| {
        let layer = scene.anim.add_layer(scene.pose, LayerOptions::new()).unwrap();
        scene.anim.play_on_pose(&scene.clip(name), layer, looping()).unwrap();
        layer
    });
    scene.run(200);
    scene.anim.remove_pose(layers[1]).unwrap();
    scene.shows(&posed("wave", 0.25));
    scene.anim.remove_pose(layers[2]).unwrap();
    scene.shows(&posed("walk", 0.2));
    scene.anim.remove_pose(scene.pose).unwrap();
    assert_eq!(scene.anim.pose_playback(layers[0]), Err(Error::StalePose));
    assert!(!scene.anim.uses_bank(scene.bank));
    scene.run(1);
}

both_scalars!(
    a_layer_overrides_by_its_weight_and_its_mask,
    a_layer_adds_how_far_its_clip_is_from_its_first_frame,
    an_empty_layer_does_nothing_and_its_first_clip_fades_in_from_what_is_below,
    layers_apply_in_order_and_go_with_their_pose,
);
