//! The banks of each format version open and play from Rust. `test_format_v1.py` and its like go through all they hold.

use tweenlet::clip::{Bank, Property};
use tweenlet::math::{JointTransform, Q16, Scalar, Ticks};
use tweenlet::play::{Clock, Options, PoseOptions};
use tweenlet::stage::{Fader, VecStage};

const SECOND: Ticks = Ticks::from_millis(1000);

fn open<S: Scalar>(bytes: &[u8]) -> (Bank<'_, S>, VecStage<S>) {
    let (bank, mut stage) = (Bank::parse(bytes).unwrap(), VecStage::new());
    stage.add_bank(bank.into()).unwrap();
    (bank, stage)
}

#[track_caller]
fn assert_near<S: Scalar>(found: &[S], expected: &[f64]) {
    let found: Vec<f64> = found.iter().map(|value| value.to_f64()).collect();
    let is_near = found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-3);
    assert!(is_near, "{found:?} is not {expected:?}");
}

fn play_version_1<S: Scalar>(bytes: &[u8]) {
    let (bank, mut stage) = open::<S>(bytes);
    assert_eq!((bank.clips().count(), bank.prefabs().count()), (9, 4));
    let level = stage.instantiate(Clock::MAIN, &bank.prefab("level").unwrap()).unwrap();
    stage.advance(Ticks::from_millis(500));
    let copy = stage.find_node(level, "copy").unwrap();
    assert_near(&[Property::X, Property::Y].map(|axis| stage.property(copy, axis).unwrap()), &[30.0, 20.0]);
}

#[test]
fn version_1() {
    play_version_1::<f32>(include_bytes!("v1.f32.twl"));
    play_version_1::<Q16>(include_bytes!("v1.q16.twl"));
}

/// The joints and the morph weights of the arm, a second into a clip.
fn posed<S: Scalar>(bytes: &[u8], clip: &str) -> ([JointTransform<S>; 4], [S; 3]) {
    let (bank, mut stage) = open::<S>(bytes);
    let pose = stage.add_pose(&bank.rig("arm").unwrap(), PoseOptions::new()).unwrap();
    stage.play_on_pose(&bank.clip(clip).unwrap(), pose, Options::new()).unwrap();
    stage.advance(SECOND);
    let (mut joints, mut weights) = ([JointTransform::IDENTITY; 4], [S::ZERO; 3]);
    stage.local_transforms(pose, &mut joints).unwrap();
    stage.morph_weights(pose, &mut weights).unwrap();
    (joints, weights)
}

fn play_rigs<S: Scalar>(bytes: &[u8]) {
    let ([base, elbow, hand, cup], weights) = posed::<S>(bytes, "plain");
    assert_near(&base.translation, &[1.0, 1.0, -2.0]);
    // Half of the turn to 0.96 and 0.28.
    assert_near(&elbow.rotation, &[0.0, 0.6, 0.0, 0.8]);
    assert_near(&hand.rotation, &[0.6, 0.0, 0.0, 0.8]);
    assert_near(&weights, &[0.5, 0.5, 1.0]);

    // The cup is at rest, which is where its skin was bound.
    let rig = Bank::<S>::parse(bytes).unwrap().rig("arm").unwrap();
    let (mut world, mut skinned) = ([[[S::ZERO; 4]; 3]; 4], [[[S::ZERO; 4]; 3]]);
    rig.world_matrices(&[base, elbow, hand, cup], &mut world);
    rig.skinning_matrices(1, &world, &mut skinned);
    assert_near(skinned[0].as_flattened(), &[1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0]);

    let ([base, elbow, hand, cup], weights) = posed::<S>(bytes, "compact");
    assert_near(&base.translation, &[1.0; 3]);
    assert_near(&base.scale, &[1.0; 3]);
    assert_near(&elbow.rotation, &[1.0, -2.0, 1.0, 1.0].map(|component| component / 7f64.sqrt()));
    assert_near(&hand.scale, &[1.0; 3]);
    assert_near(&cup.translation, &[0.375, 0.0, 0.0]);
    assert_near(&weights, &[0.25, 0.5, 0.5]);
}

fn play_nodes<S: Scalar>(bytes: &[u8]) {
    let (bank, mut stage) = open::<S>(bytes);
    assert_eq!((bank.rigs().count(), bank.clips().count(), bank.prefabs().count()), (2, 9, 7));
    stage.set_action_bank(Some(bank)).unwrap();
    let list = stage.instantiate(Clock::MAIN, &bank.prefab("list").unwrap()).unwrap();
    stage.layout();
    let bounds = stage.view(stage.find_node(list, "row").unwrap()).unwrap().bounds.unwrap();
    assert_near([bounds.min, bounds.max].as_flattened(), &[10.0, 50.0, 25.0, 60.0]);

    let fountain = stage.add_scene_from(&bank.prefab("fountain").unwrap()).unwrap();
    stage.show_scene(fountain, Fader::None).unwrap();
    stage.advance(Ticks::from_millis(2000));
    assert_eq!(stage.children(stage.find_node(fountain, "air").unwrap()).unwrap().count(), 4);

    stage.play_clip_on(list, &bank.clip("scenes").unwrap(), Options::new()).unwrap();
    for name in ["one", "two", "three"] {
        stage.advance(SECOND);
        assert_eq!(stage.node_name(stage.scene_root(stage.shown_scene().unwrap()).unwrap()), Some(name));
    }
}

#[test]
fn version_2() {
    let (floats, fixed) = (include_bytes!("v2.f32.twl"), include_bytes!("v2.q16.twl"));
    play_rigs::<f32>(floats);
    play_rigs::<Q16>(fixed);
    play_nodes::<f32>(floats);
    play_nodes::<Q16>(fixed);
}
