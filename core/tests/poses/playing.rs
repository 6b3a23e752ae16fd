//! One clip on a pose, and the matrices that come of it.

use tweenlet::clip::{ClipDraft, Joint};
use tweenlet::math::{JointTransform, Q16, Scalar, Smoothing};
use tweenlet::play::{
    CancelReason, Capacity, Error, LayerOptions, Misfit, Options, PlaybackState, Policy, PoseOptions, Resource,
    SliceAnimator, StopAt, Wake,
};
use tweenlet::stage::{Order, State, VecStage};

use crate::model::*;
use crate::support::*;

fn a_clip_binds_by_name_and_leaves_the_rest_at_rest<S: Scalar>() {
    let mut scene = Scene::<S>::new();
    scene.shows(&rests());
    assert_eq!((scene.morphs(), scene.anim.next_wake()), ([0.25, 0.5], Wake::Idle));
    for name in ["walk", "wave", "run"] {
        scene.play(name, looping());
        for frame in 1..=13 {
            scene.run(keyed(name).millis / 10);
            scene.shows(&posed(name, f64::from(frame % 10) / 10.0));
        }
    }
    assert_near(&scene.morphs(), &[0.6, 0.4], 1e-4);
    assert_eq!(scene.anim.next_wake(), Wake::NextFrame);
}

fn a_compact_clip_is_within_its_rounding<S: Scalar>() {
    let mut scene = Scene::<S>::new();
    for name in ["walk", "wave", "run", "spin", "veer"] {
        let playback = scene.play(&format!("compact {name}"), Options::new().paused(true));
        for place in [37, 0, 100, 3, 50, 99, 25] {
            scene.anim.seek(playback, ms(keyed(name).millis * place / 100)).unwrap();
            let expected = keyed(name).at(f64::from(place) / 100.0, true);
            assert_within(gap(&scene.locals(), &expected), 0.5f64.powi(FRACTION_BITS.into()));
        }
    }
    assert_eq!((scene.clip("compact walk").width(), scene.clip("compact run").width()), (0, 2));
}

fn clips_play_on_another_rig_by_its_names<S: Scalar>() {
    let mut scene = Scene::<S>::new();
    let joints = [("leg", None), ("horn", Some(0)), ("hip", Some(0))];
    let other = written::<S>(|writer| {
        let joints = joints.map(|(name, parent)| Joint::new(name, parent, JointTransform::IDENTITY));
        writer.add_rig("other", joints, []).unwrap();
    });
    let rig = other.rig("other").unwrap();
    assert_eq!(scene.anim.add_pose(&rig, PoseOptions::new()), Err(Error::UnknownBank));
    scene.anim.add_bank(other.into()).unwrap();
    let (pose, walk) = (scene.anim.add_pose(&rig, PoseOptions::new()).unwrap(), posed("walk", 0.25));
    for name in ["walk", "compact walk"] {
        scene.anim.play_on_pose(&scene.clip(name), pose, Options::new()).unwrap();
        scene.run(250);
        let expected =
            [Local { rotation: walk[LEG].rotation, ..at([0.0; 3]) }, at([0.0; 3]), at(walk[HIP].translation)];
        assert_within(gap(&locals(&scene.anim, pose)[..3], &expected), 1e-4);
    }
}

fn cues_speed_seeking_and_clocks_work_as_for_any_clip<S: Scalar>() {
    let mut scene = Scene::<S>::new();
    let clock = scene.anim.add_clock().unwrap();
    scene.anim.set_clock_speed(clock, Q16::from_num(0.5)).unwrap();
    let playback = scene.play("walk", Options::new().repeat(2).yoyo().speed(Q16::from_num(4)).clock(clock));
    assert_eq!(scene.run(900), ["walk", "walk"]);
    scene.shows(&posed("walk", 0.2));
    scene.anim.goto(playback, "half").unwrap();
    scene.anim.reverse(playback).unwrap();
    scene.run(50);
    scene.shows(&posed("walk", 0.6));
    assert_eq!(scene.anim.clip(playback).unwrap().name(), "walk");
    assert_eq!(scene.anim.pose_playback(scene.pose), Ok(Some(playback)));
}

fn a_pose_stays_where_its_playback_leaves_it<S: Scalar>() {
    let mut scene = Scene::<S>::new();
    for (stop, phase) in [(StopAt::Current, 0.3), (StopAt::Start, 0.0), (StopAt::End, 1.0)] {
        let playback = scene.play("walk", Options::new());
        scene.run(300);
        scene.anim.stop(playback, stop).unwrap();
        scene.run(100);
        scene.shows(&posed("walk", phase));
    }
    scene.play("run", Options::new().delay(ms(200)));
    scene.run(100);
    scene.shows(&posed("walk", 1.0));
    assert_eq!(scene.anim.next_wake(), Wake::After(ms(100)));
    scene.run(5000);
    scene.shows(&posed("run", 1.0));
    assert_eq!((scene.anim.pose_playback(scene.pose), scene.anim.next_wake()), (Ok(None), Wake::Idle));
}

fn a_pose_is_claimed_and_followed_as_a_channel_is<S: Scalar>() {
    let mut scene = Scene::<S>::new();
    let first = scene.play("run", Options::new().priority(1));
    let walk = scene.clip("walk");
    assert_eq!(scene.anim.play_on_pose(&walk, scene.pose, Options::new()), Err(Error::Busy));
    let rejecting = Options::new().priority(2).policy(Policy::Reject);
    assert_eq!(scene.anim.play_on_pose(&walk, scene.pose, rejecting), Err(Error::Busy));
    let second = scene.play("walk", Options::new().after(&[first]).keep());
    scene.run(900);
    scene.shows(&posed("walk", 0.4));
    scene.anim.remove_pose(scene.pose).unwrap();
    assert_eq!(scene.anim.status(second).unwrap().state, PlaybackState::Cancelled(CancelReason::ChannelRemoved));
    assert_eq!(scene.anim.local_transforms(scene.pose, &mut []), Err(Error::StalePose));
    scene.run(1);
}

fn states_play_in_turn_on_a_pose<S: Scalar>() {
    let (mut stage, bank) = (VecStage::<S>::new(), bank());
    stage.add_bank(bank.into()).unwrap();
    let pose = stage.add_pose(&bank.rig("figure").unwrap(), PoseOptions::new()).unwrap();
    let (machine, speed) =
        (stage.add_machine(tweenlet::play::Clock::MAIN).unwrap(), stage.add_channel(S::ONE).unwrap());
    let [walk, run, wave] = ["walk", "run", "wave"].map(|name| bank.clip(name).unwrap());
    stage.define_pose_state(machine, "greet", &wave, pose, Options::new()).unwrap();
    stage.define_blend_state(machine, "go", &[(S::ZERO, walk), (S::ONE, run)], speed, pose, fading(200)).unwrap();
    assert_eq!(stage.set_state_held(machine, "greet", true), Err(Error::Unsupported.into()));
    stage.apply_states(machine, &["greet", "go"].map(State::named), Order::InTurn).unwrap();
    stage.advance(ms(900));
    assert_within(gap(&locals(&stage, pose), &mixed(&posed("wave", 1.0), &posed("run", 0.2), 0.5)), 1e-4);
}

fn world_and_skinning_matrices_follow_the_hierarchy<S: Scalar>() {
    let scene = Scene::<S>::new();
    let (mut local, mut world) = ([JointTransform::IDENTITY; TIP + 1], [[[S::ZERO; 4]; 3]; TIP + 1]);
    let flat = |matrices: &[[[S; 4]; 3]]| {
        matrices.as_flattened().as_flattened().iter().map(|n| n.to_f64()).collect::<Vec<_>>()
    };
    for name in ["veer", "wave"] {
        scene.rig.sample(&scene.clip(name), ms(keyed(name).millis * 3 / 10), &mut local);
        scene.rig.world_matrices(&local, &mut world);
        let expected = crate::model::world(figure().iter().map(|joint| joint.1), &posed(name, 0.3));
        let bound = if S::KIND == f32::KIND { 5e-6 } else { 6e-4 };
        assert_near(&flat(&world), expected.as_flattened().as_flattened(), bound);

        let mut skinning = [world[0]; 2];
        scene.rig.skinning_matrices(0, &world, &mut skinning);
        let expected = [ARM, HIP].map(|joint| times(&expected[joint], &INVERSE_BIND));
        assert_near(&flat(&skinning), expected.as_flattened().as_flattened(), bound);
    }
}

#[test]
fn a_rig_in_centimetres_keeps_its_precision_in_fixed_point() {
    let scene = Scene::<Q16>::new();
    let mut local = vec![Local { rotation: about([0.6, 0.0, 0.8], 7.0), ..at([0.0, 10.0, 0.0]) }; TIP + 1];
    local[0].scale = [0.01; 3];
    let local: Vec<JointTransform<Q16>> = local.iter().map(narrowed).collect();
    let mut found = [[[Q16::ZERO; 4]; 3]; TIP + 1];
    scene.rig.world_matrices(&local, &mut found);
    let expected = world(figure().iter().map(|joint| joint.1), &local.iter().map(widened).collect::<Vec<_>>());
    for (found, expected) in found[TIP].iter().zip(expected[TIP]) {
        assert_near(&found.map(Q16::to_f64)[..3], &expected[..3], 2e-5);
    }
}

fn a_bank_is_in_use_while_a_pose_shows_it<S: Scalar>() {
    let mut scene = Scene::<S>::new();
    let other = written::<S>(|writer| writer.begin_clip(ClipDraft::timed("nothing")).unwrap());
    scene.anim.add_bank(other.into()).unwrap();
    scene.anim.play_on_pose(&other.clip("nothing").unwrap(), scene.pose, Options::new()).unwrap();
    scene.run(10);
    assert!(scene.anim.uses_bank(other) && scene.anim.uses_bank(scene.bank));
    scene.play("walk", looping());
    assert!(!scene.anim.uses_bank(other));
    scene.anim.remove_bank(scene.bank).unwrap();
    assert_eq!(scene.anim.morph_weights(scene.pose, &mut [S::ZERO; 2]), Err(Error::UnknownBank));
    scene.anim.remove_pose(scene.pose).unwrap();
}

fn faulty_calls_name_their_cause_and_change_nothing<S: Scalar>() {
    let Scene { mut anim, bank, rig, pose } = Scene::<S>::new();
    let other = written::<S>(|writer| {
        writer.begin_clip(ClipDraft::physics("hop", Smoothing::default())).unwrap();
        writer.begin_clip(ClipDraft::timed("nothing")).unwrap();
    });
    anim.add_bank(other.into()).unwrap();
    let (walk, hop, nothing) = (bank.clip("walk").unwrap(), other.clip("hop").unwrap(), other.clip("nothing").unwrap());
    let (speed, before) = (anim.add_channel(S::ZERO).unwrap(), anim.checksum());
    let mut blend = |clips: &[_]| anim.play_blend(clips, speed, pose, Options::new()).unwrap_err();
    assert_eq!(blend(&[]), Misfit::BlendCount.into());
    assert_eq!(blend(&[(S::ZERO, walk); 17]), Misfit::BlendCount.into());
    assert_eq!(blend(&[(S::ONE, walk), (S::ONE, walk)]), Misfit::BlendOrder.into());
    assert_eq!(blend(&[(S::ZERO, walk), (S::ONE, nothing)]), Misfit::BlendBanks.into());
    assert_eq!(anim.play_on_pose(&hop, pose, Options::new()), Err(Misfit::PosePhysics.into()));
    assert_eq!(anim.play_on_pose(&nothing, pose, looping()), Err(Error::EndlessZeroLength));
    assert_eq!(anim.play_on_pose(&walk, Default::default(), Options::new()), Err(Error::StalePose));
    assert_eq!(anim.add_pose(&rig, PoseOptions::new().root_motion(TIP + 1)), Err(Error::UnknownJoint));
    assert_eq!(anim.add_pose(&rig, PoseOptions::new().root_turn()), Err(Misfit::NoRootMotion.into()));
    assert_eq!(anim.take_root_motion(pose), Err(Misfit::NoRootMotion.into()));
    assert_eq!(anim.add_layer(pose, LayerOptions::new().mask(&[S::ONE])), Err(Misfit::MaskLength.into()));
    assert_eq!(anim.add_layer(pose, LayerOptions::new().mask(&[num(1.5); TIP + 1])), Err(Misfit::MaskWeight.into()));
    assert_eq!(anim.morph_weights(pose, &mut [S::ZERO]), Err(Error::BufferTooSmall { needed: 2 }));
    assert_eq!(anim.checksum(), before);
}

fn a_capacity_of_pose_tracks_is_enough_and_nearly_needed<S: Scalar>() {
    let bank = bank::<S>();
    let (rig, walk) = (bank.rig("figure").unwrap(), bank.clip("walk").unwrap());
    let attempt = |tracks| {
        let capacity = Capacity::new().channels(2).playbacks(4).tracks(tracks);
        let (mut words, mut banks) = (vec![0; capacity.words()], [&[][..]]);
        let mut anim = SliceAnimator::new(capacity, &mut words, &mut banks)?;
        anim.add_bank(bank)?;
        let pose = anim.add_pose(&rig, PoseOptions::new().root_motion(HIP))?;
        let layer = anim.add_layer(pose, LayerOptions::new().mask(&[S::ONE; TIP + 1]))?;
        [pose, layer].into_iter().try_for_each(|each| anim.play_on_pose(&walk, each, fading(100)).map(drop))
    };
    assert_eq!(attempt(2 * rig.pose_tracks()), Ok(()));
    assert_eq!(attempt(2 * rig.pose_tracks() - 4), Err(Error::Full(Resource::Pool)));
}

both_scalars!(
    a_clip_binds_by_name_and_leaves_the_rest_at_rest,
    a_compact_clip_is_within_its_rounding,
    clips_play_on_another_rig_by_its_names,
    cues_speed_seeking_and_clocks_work_as_for_any_clip,
    a_pose_stays_where_its_playback_leaves_it,
    a_pose_is_claimed_and_followed_as_a_channel_is,
    states_play_in_turn_on_a_pose,
    world_and_skinning_matrices_follow_the_hierarchy,
    a_bank_is_in_use_while_a_pose_shows_it,
    faulty_calls_name_their_cause_and_change_nothing,
    a_capacity_of_pose_tracks_is_enough_and_nearly_needed,
);
