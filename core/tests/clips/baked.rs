//! The loader that checks only the envelope.

use std::hint::black_box;

use tweenlet::clip::{Bank, BankError, ClipCursor, ClipDraft, Contents, Shape, TimedKey, ValueKind};
use tweenlet::math::{CubicBezier, Curve, Q16, Scalar, ScalarKind, Ticks};
use tweenlet::play::{Channel, Options, VecAnimator};

use crate::bytes::reseal;
use crate::support::{bank_of_everything, numbers, written};

const PLAIN: Contents = Contents::new().timed_clips(true).physics_clips(true);
const SPLINES: Contents = PLAIN.splines(true);
const ALL: Contents = SPLINES.rotations(true);

#[test]
fn a_bad_envelope_is_refused() {
    let mut bank = bank_of_everything::<Q16>();
    let refusal = |bytes: &[u8]| Bank::<Q16>::baked(bytes, ALL).err();
    assert_eq!(refusal(&bank), None);
    assert_eq!(refusal(b"GIF89a"), Some(BankError::NotABank));
    assert_eq!(refusal(&bank[..40]), Some(BankError::Truncated { expected: bank.len(), found: 40 }));
    let (found, expected) = (ScalarKind::Q16, ScalarKind::F32);
    assert_eq!(Bank::<f32>::baked(&bank, ALL).err(), Some(BankError::WrongScalar { found, expected }));
    bank[12] = 3;
    assert_eq!(refusal(&bank), Some(BankError::Damaged));
    reseal(&mut bank);
    assert_eq!(refusal(&bank), Some(BankError::NewerFormat { found: 3, supported: 2 }));
}

#[test]
fn a_bank_samples_what_its_contents_name() {
    let [zero, eight] = numbers::<f32, 2>([0.0, 8.0]).map(|number| [number]);
    let turns = [[0.0, 0.0, 0.0, 1.0], [0.0, 0.0, 1.0, 0.0]];
    let bytes = written(|writer| {
        writer.begin_clip(ClipDraft::timed("c")).unwrap();
        let mut add = |kind, from: &[f32], to: &[f32], shape: Shape<f32>| {
            let keys = [TimedKey::new(Ticks::ZERO, from).shape(shape), TimedKey::new(Ticks::new(100), to)];
            writer.add_timed_track("t", kind, keys).unwrap();
        };
        add(ValueKind::Number, &zero, &eight, Curve::InQuad.into());
        add(ValueKind::Number, &zero, &eight, Shape::Eased(CubicBezier::EASE_IN_OUT.into()));
        add(ValueKind::Rotation, &turns[0], &turns[1], Shape::LINEAR);
    });
    // With less than it needs, a spline is a hold, and a rotation cuts the corner.
    let arc = std::f32::consts::FRAC_1_SQRT_2;
    for (contents, spline, turn) in [(PLAIN, 0.0, 0.5), (SPLINES, 4.0, 0.5), (ALL, 4.0, arc)] {
        let clip = Bank::<f32>::baked(&bytes, contents).unwrap().clip("c").unwrap();
        let mut found = [0.0; 6];
        clip.bank().clip("c").unwrap().sample(Ticks::new(50), &mut found);
        let expected = [2.0, spline, 0.0, 0.0, turn, turn];
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-5), "{contents:?}: {found:?}");
    }
}

/// Makes every call that needs no animator. No list may be longer than the bank.
fn read_all<S: Scalar>(bank: Bank<S>, random: &mut fastrand::Rng) {
    let bounded = |count: usize| assert!(count <= bank.as_bytes().len());
    bounded(bank.strings().map(black_box).count() + bank.images().map(black_box).count());
    black_box((bank.string(S::ONE), bank.image(S::ONE), bank.clip("sprite"), bank.prefab("leaf")));
    for prefab in bank.prefabs() {
        _ = black_box((prefab.name(), prefab.scene_settings()));
        prefab.nodes().for_each(|node| bounded(black_box(node).properties().count()));
    }
    let times: Vec<_> = (0..64).map(|_| Ticks::new(random.u32(..8000) << random.choice([0, 0, 19]).unwrap())).collect();
    let mut out = [S::ZERO; 64 * 4];
    for clip in bank.clips() {
        bounded(clip.labels().chain(clip.cues()).map(black_box).count());
        black_box((clip.name(), clip.priority(), clip.label("mid"), clip.track("y")));
        clip.sample_mixed(times[0], &clip, times[1], S::from_f64(0.5).unwrap(), &mut out);
        let mut cursor = ClipCursor::new();
        times[..3].iter().for_each(|&step| cursor.advance(&clip, step, &mut out));
        for track in clip.tracks() {
            if let Some(timed) = track.timed() {
                bounded(timed.keys().count());
                timed.sample_each(&times, &mut out);
                black_box(timed.value(times[2]));
            }
            if let Some(physics) = track.physics() {
                bounded(physics.keys().filter_map(|key| key.action).flat_map(|action| action.arguments()).count());
                black_box(physics.route(None).take(8).last());
                let mut motion = physics.start(|shift| shift.draw(random.u32(..)));
                for step in 0..40 {
                    physics.step(&mut motion, |shift| shift.draw(random.u32(..)));
                    if step == 30 {
                        physics.jump(&mut motion, random.u32(..6));
                    }
                }
            }
        }
    }
}

fn play_all<S: Scalar>(bank: Bank<S>) {
    let mut anim = VecAnimator::new();
    anim.add_bank(bank.into()).unwrap();
    for clip in bank.clips().filter(|clip| clip.width() < 300) {
        let mut channels = vec![Channel::default(); clip.width()];
        _ = anim.add_channels(&clip, &mut channels).and_then(|()| anim.play_clip(&clip, &channels, Options::new()));
    }
    for _ in 0..12 {
        anim.advance(Ticks::new(700));
    }
}

fn check_miswritten_banks<S: Scalar>() {
    let (bank, mut random) = (bank_of_everything::<S>(), fastrand::Rng::with_seed(2));
    for _ in 0..2000 {
        let mut bytes = bank.clone();
        for _ in 0..random.usize(1..12) {
            bytes[random.usize(16..bank.len())] = [0, 1, 0x7f, 0x80, 0xff, random.u8(..)][random.usize(..6)];
        }
        if random.u8(..8) == 0 {
            bytes.truncate(random.usize(16..bank.len()));
            let length = bytes.len() as u32;
            bytes[8..12].copy_from_slice(&length.to_le_bytes());
        }
        reseal(&mut bytes);
        let bank = Bank::<S>::baked(&bytes, random.choice([PLAIN, SPLINES, ALL, ALL]).unwrap()).unwrap();
        read_all(bank, &mut random);
        play_all(bank);
    }
}

#[test]
fn a_miswritten_bank_is_read_and_played_with_no_panic() {
    check_miswritten_banks::<f32>();
    check_miswritten_banks::<Q16>();
}
