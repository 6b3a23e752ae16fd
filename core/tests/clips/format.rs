//! The reader, against bytes put together as docs/format.md describes them, and against bad ones.

use tweenlet::clip::{
    Action, Argument, Bank, BankError, ClipDraft, Flaw, Mark, Mode, PhysicsKey, Shape, TimedKey, ValueKind,
};
use tweenlet::math::{Factor, Q16, Scalar, ScalarKind, Smoothing, Ticks};
use tweenlet::play::{Channel, Options, VecAnimator};

use crate::bytes::{NO_MARKS, ONE, chunk, q16_bank, reseal, text, words};
use crate::support::{bank_of_everything, numbers, written};

fn timed_clip(more_chunks: &[u8]) -> Vec<u8> {
    let rows = words(&[0, 0, 65, 1000, 8 * ONE, 8 << 8 | 64]);
    let track = chunk(b"TRAK", &[&[0, 1, 0xff, 0], &words(&[2]), &rows, &text(b"x"), &words(&[ONE, -ONE])]);
    let cues = [&[1, 0], &words(&[5])[..], &text(b"hit"), &words(&[400])].concat();
    chunk(b"CLIP", &[&[0, 0, 1, 0], &words(&[0, 1000, 0]), &text(b"slide"), NO_MARKS, &cues, more_chunks, &track])
}

#[test]
fn the_writer_lays_out_a_timed_clip_as_described() {
    let [zero, eight, leave, arrive] = numbers::<Q16, 4>([0.0, 8.0, 1.0, -1.0]).map(|number| [number]);
    let bank = written(|writer| {
        writer.set_strings(["a", "bc"]).unwrap();
        writer.begin_clip(ClipDraft::timed("slide").cues(&[Mark::new("hit", 400)])).unwrap();
        let hermite = Shape::Hermite { leave: (&leave).into(), arrive: (&arrive).into() };
        let keys = [
            TimedKey::new(Ticks::ZERO, &zero).shape(hermite),
            TimedKey::new(Ticks::new(1000), &eight).shape(Shape::Hold),
        ];
        writer.add_timed_track("x", ValueKind::Number, keys).unwrap();
    });
    let strings = chunk(b"STRS", &[&[2, 0], &words(&[3, 7]), &text(b"a"), &text(b"bc")]);
    assert_eq!(bank, q16_bank(&[&strings, &timed_clip(&[])]));
}

#[test]
fn the_writer_lays_out_a_physics_clip_as_described() {
    let factor = |value| Factor::new(value).unwrap();
    let arguments = [Argument::Number(Q16::ONE), Argument::Bool(true), Argument::Text("b")];
    let key = PhysicsKey::new(9, Q16::ONE).mode(Mode::BounceBottom { gravity: factor(2.0), rebound: factor(-0.5) });
    let bank = written(|writer| {
        let smoothing = Smoothing::new(factor(0.25), factor(1.0)).unwrap();
        writer.begin_clip(ClipDraft::physics("p", smoothing).delay(3).starts_paused(true)).unwrap();
        let key = key.jump(-4).speed(-Q16::ONE).shift(6).action(Action::new("go", &arguments));
        writer.add_physics_track("y", ValueKind::Number, [key]).unwrap();
    });
    let action = [text(b"go"), text(&[&[0], &words(&[ONE])[..], &[2, 3], &text(b"b")].concat())].concat();
    let (row, extras) = (words(&[9, ONE, 0b111_1011]), words(&[2 << 27, -1 << 26, -4, -ONE, 6]));
    let track = chunk(b"TRAK", &[&[0, 1, 0xff, 0], &words(&[1]), &row, &text(b"y"), &extras, &action]);
    let clip =
        chunk(b"CLIP", &[&[1, 1, 1, 0], &words(&[3, 1 << 25, 1 << 27]), &text(b"p"), NO_MARKS, NO_MARKS, &track]);
    assert_eq!(bank, q16_bank(&[&clip]));
}

#[test]
fn unknown_chunks_are_skipped_if_optional_and_refused_if_not() {
    let optional = chunk(b"note", &[b"anything"]);
    let bytes = q16_bank(&[&optional, &timed_clip(&optional), &optional]);
    let bank = Bank::<Q16>::parse(&bytes).unwrap();
    assert_eq!(bank.clips().map(|clip| (clip.name(), clip.tracks().count())).collect::<Vec<_>>(), [("slide", 1)]);

    let required = chunk(b"NODE", &[]);
    for bytes in [q16_bank(&[&required]), q16_bank(&[&timed_clip(&required)])] {
        assert!(matches!(Bank::<Q16>::parse(&bytes), Err(BankError::Malformed { flaw: Flaw::Unknown, .. })));
    }
}

#[test]
fn a_bank_is_read_at_any_alignment_and_whatever_follows_it() {
    let bank = bank_of_everything::<f32>();
    for padding in 0..4 {
        let bytes = [&vec![0; padding], &bank[..], &[0xff; 9]].concat();
        assert_eq!(Bank::<f32>::parse(&bytes[padding..]).unwrap().as_bytes(), bank);
    }
}

#[test]
fn a_truncated_bank_is_refused_at_every_length() {
    let bank = bank_of_everything::<Q16>();
    for found in 0..bank.len() {
        let expected = if found < 16 { 16 } else { bank.len() };
        assert_eq!(Bank::<Q16>::parse(&bank[..found]).err(), Some(BankError::Truncated { expected, found }));
    }
}

#[test]
fn any_flipped_bit_is_noticed() {
    let bank = bank_of_everything::<Q16>();
    for bit in 0..8 * bank.len() {
        let mut damaged = bank.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        match (bit / 8, Bank::<Q16>::parse(&damaged).unwrap_err()) {
            (0..4, BankError::NotABank) | (8..12, BankError::Truncated { .. }) | (4.., BankError::Damaged) => {}
            (byte, error) => panic!("byte {byte}: {error}"),
        }
    }
}

#[test]
fn a_newer_format_and_the_other_scalar_are_refused_by_name() {
    let mut bank = bank_of_everything::<Q16>();
    let error = Bank::<f32>::parse(&bank).unwrap_err();
    assert_eq!(error, BankError::WrongScalar { found: ScalarKind::Q16, expected: ScalarKind::F32 });
    assert_eq!(error.to_string(), "the bank has the wrong scalar: it was baked for q16, not f32");
    bank[12] = 2;
    reseal(&mut bank);
    assert!(Bank::<Q16>::parse(&bank).is_ok());
    bank[12] = 3;
    reseal(&mut bank);
    assert_eq!(Bank::<Q16>::parse(&bank).err(), Some(BankError::NewerFormat { found: 3, supported: 2 }));
}

/// As a faulty exporter would write them: wrong inside, with a good CRC.
fn check_miswritten_banks<S: Scalar>() {
    let (bank, mut random) = (bank_of_everything::<S>(), fastrand::Rng::with_seed(1));
    let mut refused = 0;
    for _ in 0..4000 {
        let mut bytes = bank.clone();
        for _ in 0..random.usize(1..3) {
            bytes[random.usize(16..bank.len())] = [0, 1, 0x7f, 0xff, random.u8(..)][random.usize(..5)];
        }
        reseal(&mut bytes);
        let Ok(bank) = Bank::<S>::parse(&bytes) else {
            refused += 1;
            continue;
        };
        let mut anim = VecAnimator::new();
        anim.add_bank(bank.into()).unwrap();
        for clip in bank.clips() {
            let mut channels = vec![Channel::default(); clip.width()];
            anim.add_channels(&clip, &mut channels).unwrap();
            anim.play_clip(&clip, &channels, Options::new()).unwrap();
        }
        for _ in 0..16 {
            anim.advance(Ticks::new(700));
            assert!(anim.values().iter().all(|value| value.to_f64().is_finite()));
        }
    }
    assert!((1000..3000).contains(&refused), "{refused} were refused, so one side was hardly tried");
}

#[test]
fn a_miswritten_bank_is_refused_or_plays_finitely() {
    check_miswritten_banks::<f32>();
    check_miswritten_banks::<Q16>();
}
