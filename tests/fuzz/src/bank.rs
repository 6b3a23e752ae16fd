//! Loads the input as a bank, by either loader, reads all of it, and plays it.

use std::hint::black_box;

use scenes::{Quarters, Stage, stage_for};
use tweenlet::clip::{Bank, Clip, ClipCursor, ClipKind, Contents, Property, Rig};
use tweenlet::math::{Curve, JointTransform, Q16, Ticks};
use tweenlet::play::{Channel, Clock, LayerOptions, Options, Playback, PoseOptions};
use tweenlet::stage::{Fader, Request};

use crate::{is_admitted, look_at, reseal};

const CRC_AT: usize = 4;
const LENGTH_AT: usize = 8;

pub fn check(input: &[u8]) -> bool {
    let mut bytes = input.to_vec();
    if let Some(length) = bytes.get_mut(LENGTH_AT..LENGTH_AT + 4) {
        length.copy_from_slice(&(input.len() as u32).to_le_bytes());
    }
    reseal(&mut bytes, CRC_AT, input.len());
    check_in::<f32>(&bytes) | check_in::<Q16>(&bytes)
}

fn check_in<S: Quarters>(bytes: &[u8]) -> bool {
    let splines = Contents::new().splines(true);
    for contents in [Contents::new(), splines, splines.rotations(true)] {
        _ = Bank::<S>::baked(bytes, contents).map(read_unchecked);
    }
    let bank = match Bank::<S>::parse(bytes) {
        Ok(bank) => bank,
        Err(error) => return error.to_string().is_empty(),
    };
    black_box((bank.strings().last(), bank.images().last(), bank.image(S::ONE)));
    bank.clips().for_each(read);
    play_timed_clips(bank);
    play_physics_clips(bank);
    play_prefabs(bank);
    bank.rigs().take(2).for_each(play_on_poses);
    true
}

/// Its values may be anything.
fn read_unchecked<S: Quarters>(bank: Bank<S>) {
    black_box((bank.strings().last(), bank.images().last(), bank.image(S::ONE), bank.string(S::ONE)));
    black_box(bank.prefabs().flat_map(|prefab| prefab.nodes()).map(|node| node.properties().last()).last());
    bank.rigs().for_each(|rig| _ = read_rig(rig));
    let mut values = [S::ZERO; 256];
    for clip in bank.clips() {
        black_box((clip.name(), clip.priority(), clip.labels().last(), clip.cues().last()));
        let mut cursor = ClipCursor::new();
        for step in [1, 7001, u32::MAX] {
            cursor.advance(&clip, Ticks::new(step), &mut values);
        }
        for timed in clip.tracks().filter_map(|track| track.timed()) {
            let times: Vec<_> = timed.keys().map(|key| Ticks::new(key.time.get().wrapping_sub(1))).collect();
            times.iter().for_each(|&time| timed.sample(time, &mut values));
            timed.sample_each(&times.iter().copied().cycle().take(64).collect::<Vec<_>>(), &mut values);
        }
        for physics in clip.tracks().filter_map(|track| track.physics()) {
            black_box((physics.keys().last(), physics.route(Some(1)).take(8).last()));
            let mut motion = physics.start(|shift| shift.draw(u32::MAX));
            for _ in 0..60 {
                let action = physics.step(&mut motion, |shift| shift.draw(u32::MAX));
                black_box(action.map(|action| action.arguments().last()));
            }
        }
    }
}

fn read<S: Quarters>(clip: Clip<S>) {
    black_box((clip.name(), clip.labels().last(), clip.cues().last()));
    for track in clip.tracks() {
        if let Some(timed) = track.timed() {
            let mut values = vec![S::ZERO; track.width()];
            for time in timed.keys().flat_map(|key| [key.time.get() / 2, key.time.get().wrapping_sub(1)]) {
                timed.sample(Ticks::new(time), &mut values);
                assert!(values.iter().copied().all(is_admitted), "{values:?}");
            }
        }
        black_box(track.physics().map(|physics| physics.keys().last()));
    }
}

fn is_timed<S: Quarters>(clip: &Clip<S>) -> bool {
    matches!(clip.kind(), ClipKind::Timed { .. })
}

fn play<S: Quarters>(stage: &mut Stage<S>, clip: &Clip<S>, options: Options) -> Option<Playback> {
    let mut channels = vec![Channel::default(); clip.width()];
    stage.add_channels(clip, &mut channels).ok()?;
    stage.play_clip(clip, &channels, options).ok()
}

/// They cost the same however much time passes.
fn play_timed_clips<S: Quarters>(bank: Bank<S>) {
    let mut stage = stage_for(bank).unwrap();
    let options = [Options::new(), Options::new().forever().yoyo(), Options::new().fade(Ticks::STEP, Curve::InQuad)];
    for (clip, options) in bank.clips().filter(is_timed).zip(options.into_iter().cycle()) {
        play(&mut stage, &clip, options);
    }
    let image = stage.add_channel(S::ZERO).ok();
    let sprite = bank.clips().find_map(|idle| stage.add_sprite(Clock::MAIN, image?, &idle).ok());
    for (clip, sprite) in bank.clips().zip(sprite.iter().cycle()) {
        _ = stage.request_clip(*sprite, Request::new(&[clip.name().rsplit('/').next().unwrap()]));
    }
    for ticks in [1, 7001, 60_000, u32::MAX] {
        advance(&mut stage, ticks);
    }
}

fn play_physics_clips<S: Quarters>(bank: Bank<S>) {
    let mut stage = stage_for(bank).unwrap();
    let clips = bank.clips().filter(|clip| !is_timed(clip));
    let playing: Vec<_> = clips.filter_map(|clip| Some((clip, play(&mut stage, &clip, Options::new())?))).collect();
    advance(&mut stage, 60 * Ticks::STEP.get());
    for (clip, playback) in playing {
        _ = stage.seek(playback, 9000u64);
        _ = clip.labels().last().map(|label| stage.goto(playback, label.name()));
    }
    advance(&mut stage, 60 * Ticks::STEP.get());
    stage.set_clock_cap(Clock::MAIN, Some(Ticks::STEP)).unwrap();
    stage.advance(Ticks::MAX);
}

/// Returns whether all that it worked out is in range.
fn read_rig<S: Quarters>(rig: Rig<S>) -> bool {
    let count = rig.joint_count();
    let names = (0..count).filter_map(|index| rig.joint_at(index)).map(|joint| rig.find_joint(joint.name));
    black_box((rig.name(), names.max(), rig.skin_at(0).map(Iterator::last)));
    rig.branch(0, S::ONE, &mut vec![S::ZERO; count]);
    let mut local = vec![JointTransform::IDENTITY; count];
    let mut moments = rig.bank().clips().flat_map(|clip| [0, 7001, 50_000, u32::MAX].map(|time| (clip, time)));
    moments.all(|(clip, time)| {
        rig.sample(&clip, Ticks::new(time), &mut local);
        are_in_range(rig, &local)
    })
}

fn are_in_range<S: Quarters>(rig: Rig<S>, local: &[JointTransform<S>]) -> bool {
    let (mut world, mut skinning) = (vec![[[S::ZERO; 4]; 3]; local.len()], [[[S::ZERO; 4]; 3]; 8]);
    rig.world_matrices(local, &mut world);
    rig.skinning_matrices(0, &world, &mut skinning);
    let own = local.iter().flat_map(|each| each.translation.into_iter().chain(each.rotation).chain(each.scale));
    world.into_iter().chain(skinning).flatten().flatten().chain(own).all(is_admitted)
}

fn play_on_poses<S: Quarters>(rig: Rig<S>) {
    assert!(read_rig(rig));
    let mut stage = stage_for(rig.bank()).unwrap();
    let half = stage.add_channel(S::quarters(2)).unwrap();
    let Ok(pose) = stage.add_pose(&rig, PoseOptions::new().root_motion(0).root_turn()) else { return };
    let layer = stage.add_layer(pose, LayerOptions::new().weight(half).additive()).unwrap_or(pose);
    let options = Options::new().fade(Ticks::from_millis(300), Curve::InQuad);
    let (mut local, mut morphs) = (vec![JointTransform::IDENTITY; rig.joint_count()], vec![S::ZERO; rig.morph_count()]);
    let clips: Vec<_> = rig.bank().clips().filter(is_timed).collect();
    for pair in clips.windows(2).rev().take(4) {
        _ = stage.play_on_pose(&pair[0], pose, options);
        _ = stage.play_on_pose(&pair[1], layer, options);
        advance(&mut stage, 7001);
        _ = stage.play_blend(&[(S::ZERO, pair[0]), (S::ONE, pair[1])], half, pose, options);
        advance(&mut stage, 15_000);
        stage.local_transforms(pose, &mut local).unwrap();
        stage.morph_weights(pose, &mut morphs).unwrap();
        let motion = stage.take_root_motion(pose).unwrap();
        assert!(are_in_range(rig, &local) && morphs.iter().copied().chain(motion.translation).all(is_admitted));
    }
}

fn play_prefabs<S: Quarters>(bank: Bank<S>) {
    let mut stage = stage_for(bank).unwrap();
    for prefab in bank.prefabs().take(4) {
        black_box(prefab.nodes().map(|node| node.properties().last()).last());
        _ = stage.add_scene_from(&prefab).and_then(|scene| stage.show_scene(scene, Fader::Default));
        advance(&mut stage, 30 * Ticks::STEP.get());
    }
    _ = stage.close_scene(Fader::Default);
    advance(&mut stage, 40 * Ticks::STEP.get());
    let properties = stage.views().flat_map(|view| Property::ALL.iter().map(move |&property| (view.node, property)));
    assert!(properties.filter_map(|(node, property)| stage.property(node, property).ok()).all(is_admitted));
}

/// Advances, and checks that two smaller steps would have done the same.
fn advance<S: Quarters>(stage: &mut Stage<S>, ticks: u32) {
    let mut twin = stage.clone();
    stage.advance(Ticks::new(ticks));
    twin.advance(Ticks::new(ticks / 3));
    twin.advance(Ticks::new(ticks - ticks / 3));
    assert_eq!(stage.checksum(), twin.checksum(), "after {ticks} ticks: {:?} {:?}", stage.values(), twin.values());
    assert!(stage.values().iter().copied().all(is_admitted), "{:?}", stage.values());
    look_at(stage);
}
