//! Rigs and compact tracks in a bank: their bytes, what the writer refuses, and what a faulty writer could leave.

use tweenlet::clip::{Bank, BankWriter, ClipDraft, CompactKeys, CompactTrack, Flaw, Joint, SkinJoint, WriteError};
use tweenlet::math::{JointTransform, Q16, Scalar, Ticks};
use tweenlet::play::{LayerOptions, PoseOptions, VecAnimator};

use crate::support::*;

#[path = "../clips/bytes.rs"]
#[allow(dead_code)]
mod bytes;
use bytes::{NO_MARKS, ONE, chunk, q16_bank, reseal, text, words};

fn joint<S: Scalar>(name: &str, parent: Option<u16>) -> Joint<'_, S> {
    Joint::new(name, parent, JointTransform::IDENTITY)
}

#[test]
fn the_writer_lays_them_out_as_described() {
    let bank = written::<Q16>(|writer| {
        let skin = [SkinJoint { joint: 1, inverse_bind: [[Q16::ONE; 4]; 3] }];
        writer.add_rig("r", [joint("hip", None), joint("b", Some(0)).morph_weights(&[Q16::ONE])], [&skin[..]]).unwrap();
        writer.begin_clip(ClipDraft::timed("c")).unwrap();
        let (times, values) = ([0, 900].map(Ticks::new), [-1.0, 5.0, 0.26, 2.0, 5.0, 8.0].map(Q16::from_num));
        writer.add_compact_tracks(CompactKeys::new("r", &times), [CompactTrack::new("b.scale", 2, &values)]).unwrap();
    });
    let rest = words(&[0, 0, 0, 0, 0, 0, ONE, ONE, ONE, ONE]);
    let (rows, names) =
        ([&rest[..], &[255, 255, 0, 0], &rest, &[0, 0, 1, 0]].concat(), [text(b"hip"), text(b"b")].concat());
    let skin = [words(&[52, 1]), words(&[ONE; 12])].concat();
    let rig = chunk(
        b"SKEL",
        &[&[2, 0], &rows, &words(&[ONE]), &[2, 0], &words(&[5, 8]), &names, &[1, 0, 0, 0], &text(b"r"), &skin],
    );
    // In quarters, the keys are -4, 20, 1 and 8, 20, 32. So the second is 12 in four bits, and 31 in the next five.
    let column = [&[1, 0, 2, 2, 0, 0, 0, 1, 2, 6, 6, 3], &words(&[0xf, 0, 0x1f0, 0, -4, 20, 1, 0])[..]].concat();
    let keys = chunk(b"KEYS", &[&words(&[20, 2, 2, 1, 0, 900]), &column, &[0, 0, 0xfc, 0x01], &[0; 12]]);
    let clip = chunk(b"CLIP", &[&words(&[0, 0, 900, 0]), &text(b"c"), NO_MARKS, NO_MARKS, &keys]);
    let mut expected = q16_bank(&[&rig, &clip]);
    expected[12] = 2;
    reseal(&mut expected);
    assert_eq!(bank.as_bytes(), expected);
}

fn a_rig_reads_as_it_was_written<S: Scalar>() {
    let rig = bank::<S>().rigs().next().unwrap();
    assert_eq!((rig.name(), rig.joint_count(), rig.morph_count(), rig.skin_count()), ("figure", TIP + 1, 2, 1));
    for (index, (name, parent, rest)) in figure().iter().enumerate() {
        let joint = rig.joint_at(index).unwrap();
        assert_eq!((joint.name, joint.parent, joint.rest), (&name[..], *parent, narrowed(rest)));
        assert_eq!(rig.find_joint(name), Some(index));
    }
    assert!(rig.joint_at(TIP + 1).is_none() && rig.find_joint("tail").is_none() && rig.skin_at(1).is_none());
    assert_eq!(rig.skin_at(0).unwrap().map(|own| own.joint as usize).collect::<Vec<_>>(), [ARM, HIP]);
}

fn held_keys_step_and_two_at_one_time_jump<S: Scalar>() {
    let (times, values) = ([100, 200, 200, 300].map(ms), [1.0, 2.0, 4.0, 6.0].map(|x| [num::<S>(x); 3]));
    for (holds, expected) in [(false, [1.0, 1.5, 4.0, 5.0, 6.0]), (true, [1.0, 1.0, 4.0, 4.0, 6.0])] {
        let bank = written(|writer| {
            writer.add_rig("r", [joint("a", None)], []).unwrap();
            writer.begin_clip(ClipDraft::timed("c")).unwrap();
            let track = CompactTrack::new("a.translation", 0, values.as_flattened());
            writer.add_compact_tracks(CompactKeys::new("r", &times).holds(holds), [track]).unwrap();
        });
        let found = [0, 150, 200, 250, 900].map(|millis| {
            let mut out = [JointTransform::IDENTITY];
            bank.rig("r").unwrap().sample(&bank.clip("c").unwrap(), ms(millis), &mut out);
            out[0].translation[2].to_f64()
        });
        assert_eq!(found, expected);
    }
}

fn faulty_rigs_and_tracks_are_refused_and_leave_the_bank_as_it_was<S: Scalar>() {
    let refusal = |flaw| Err(WriteError::Invalid { key: None, flaw });
    let mut buffer = [0; 1024];
    let mut writer = BankWriter::<S>::new(&mut buffer).unwrap();
    assert_eq!(writer.add_rig("r", [], []), refusal(Flaw::Joints));
    assert_eq!(writer.add_rig("r", [joint("a", Some(0))], []), refusal(Flaw::Joints));
    assert_eq!(writer.add_rig("r", [joint("a", None), joint("a", None)], []), refusal(Flaw::Joints));
    assert_eq!(writer.add_rig("r", vec![joint("a", None); 4097], []), refusal(Flaw::TooLarge));
    let skin = [SkinJoint { joint: 1, inverse_bind: [[S::ZERO; 4]; 3] }];
    assert_eq!(writer.add_rig("r", [joint("a", None)], [&skin[..]]), refusal(Flaw::UnknownJoint));
    assert_eq!(writer.finish().as_bytes()[8..14], [16, 0, 0, 0, 1, 0]);

    let mut writer = BankWriter::<S>::new(&mut buffer).unwrap();
    writer.add_rig("r", [joint("a", None)], []).unwrap();
    assert_eq!(writer.add_compact_tracks(CompactKeys::new("r", &[ms(0)]), []), Err(WriteError::OutOfOrder));
    writer.begin_clip(ClipDraft::timed("c")).unwrap();
    let values = [0.0, 0.0, 0.0, 200.0, 200.0, 200.0].map(num);
    let mut add = |rig, times: &[u32], name, bits| {
        let times: Vec<_> = times.iter().map(|&time| ms(time)).collect();
        writer.add_compact_tracks(CompactKeys::new(rig, &times), [CompactTrack::new(name, bits, &values)])
    };
    assert_eq!(add("other", &[0, 1], "a.scale", 8), refusal(Flaw::UnknownJoint));
    assert_eq!(add("r", &[0, 1], "b.scale", 8), refusal(Flaw::UnknownJoint));
    assert_eq!(add("r", &[0, 1], "a.weights", 8), refusal(Flaw::UnknownJoint));
    assert_eq!(add("r", &[0, 1], "a.rotation", 8), refusal(Flaw::Width));
    assert_eq!(add("r", &[], "a.scale", 8), refusal(Flaw::NoKeys));
    assert_eq!(add("r", &[1, 0], "a.scale", 8), refusal(Flaw::Order));
    assert_eq!(add("r", &[0, 1], "a.scale", 14), refusal(Flaw::Precision));
    assert_eq!(add("r", &[0, 1], "a.scale", 13), Ok(()));
    assert!(Bank::<S>::parse(writer.finish().as_bytes()).is_ok());
}

fn a_miswritten_bank_is_refused_or_plays_finitely<S: Scalar>() {
    let good = written::<S>(|writer| {
        let skin = [SkinJoint { joint: 1, inverse_bind: [[S::ONE; 4]; 3] }];
        writer.add_rig("r", [joint("a", None), joint("b", Some(0)).morph_weights(&[S::ONE])], [&skin[..]]).unwrap();
        writer.begin_clip(ClipDraft::timed("c")).unwrap();
        let values = [0.0, 0.6, 0.0, 0.8, 0.5, 0.5, 0.5, 0.5].map(num);
        let tracks =
            [CompactTrack::new("b.rotation", 12, &values), CompactTrack::new("b.translation", 9, &values[..6])];
        writer.add_compact_tracks(CompactKeys::new("r", &[ms(0), ms(30)]), tracks).unwrap();
    });
    let (mut random, mut refused) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..1500 {
        let mut bytes = good.as_bytes().to_vec();
        for _ in 0..random.usize(1..3) {
            bytes[random.usize(16..good.as_bytes().len())] = [0, 1, 0x7f, 0xff, random.u8(..)][random.usize(..5)];
        }
        reseal(&mut bytes);
        let Ok(bank) = Bank::<S>::parse(&bytes).inspect_err(|_| refused += 1) else { continue };
        let (Some(rig), Some(clip), mut anim) = (bank.rigs().next(), bank.clips().next(), VecAnimator::new()) else {
            continue;
        };
        anim.add_bank(bank.into()).unwrap();
        let pose = anim.add_pose(&rig, PoseOptions::new().root_motion(1).root_turn()).unwrap();
        for each in [pose, anim.add_layer(pose, LayerOptions::new().additive()).unwrap()] {
            _ = anim.play_on_pose(&clip, each, fading(50));
        }
        anim.advance(ms(40));
        let (mut local, mut world) = ([JointTransform::IDENTITY; 2], [[[S::ZERO; 4]; 3]; 2]);
        anim.local_transforms(pose, &mut local).unwrap();
        rig.world_matrices(&local, &mut world);
        let motion = anim.take_root_motion(pose).unwrap();
        assert!(world.as_flattened().as_flattened().iter().chain(&motion.translation).all(|n| n.to_f64().is_finite()));
    }
    assert!((300..1200).contains(&refused), "{refused} were refused, so one side was hardly tried");
}

both_scalars!(
    a_rig_reads_as_it_was_written,
    held_keys_step_and_two_at_one_time_jump,
    faulty_rigs_and_tracks_are_refused_and_leave_the_bank_as_it_was,
    a_miswritten_bank_is_refused_or_plays_finitely,
);
