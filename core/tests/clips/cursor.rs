//! A clip's cursor, against arithmetic and against an animator.

use tweenlet::clip::{Bank, ClipCursor, ClipDraft, ClipKind, TimedKey, ValueKind};
use tweenlet::math::{Q16, Scalar, Ticks};
use tweenlet::play::{Channel, EventKind, Options, VecAnimator};

use crate::support::{bank_of_everything, written};

/// A clip whose value is its time.
fn ramp(draft: ClipDraft, duration: u32) -> Vec<u8> {
    written(|writer| {
        writer.begin_clip(draft).unwrap();
        let end = [duration as f32];
        let keys = [TimedKey::new(Ticks::ZERO, &[0.0]), TimedKey::new(Ticks::new(duration), &end)];
        writer.add_timed_track("t", ValueKind::Number, keys).unwrap();
    })
}

#[track_caller]
fn plays(bytes: &[u8], expected: &[(u32, u32, bool)]) {
    let clip = Bank::<f32>::parse(bytes).unwrap().clips().next().unwrap();
    let (mut cursor, mut value) = (const { ClipCursor::new() }, [-1.0]);
    for &(step, time, rests) in expected {
        cursor.advance(&clip, Ticks::new(step), &mut value);
        assert_eq!((cursor.time().get(), value[0], cursor.is_resting(&clip)), (time, time as f32, rests), "{step}");
    }
}

#[test]
fn a_cursor_waits_plays_and_then_rests_or_loops() {
    let draft = ClipDraft::timed("c").delay(10);
    plays(&ramp(draft, 64), &[(0, 0, false), (9, 0, false), (17, 16, false), (48, 64, true), (u32::MAX, 64, true)]);
    plays(&ramp(draft.loops(true), 64), &[(74, 0, false), (200, 8, false), (u32::MAX, 7, false)]);
    plays(&ramp(draft.loops(true), 0), &[(9, 0, false), (1, 0, true), (5, 0, true)]);
}

#[test]
fn a_physics_clip_rests_at_its_first_keys() {
    let bytes = bank_of_everything::<f32>();
    let clip = Bank::<f32>::parse(&bytes).unwrap().clip("physics").unwrap();
    let (mut cursor, mut values) = (ClipCursor::new(), [0.0; 2]);
    cursor.advance(&clip, Ticks::new(9000), &mut values);
    assert!(cursor.is_resting(&clip) && values == [1.0; 2]);
}

fn check_against_an_animator<S: Scalar>(seed: u64) {
    let (mut random, source) = (fastrand::Rng::with_seed(seed), bank_of_everything::<S>());
    let source = Bank::<S>::parse(&source).unwrap();
    let bytes = written::<S>(|writer| {
        writer.set_strings(source.strings()).unwrap();
        let draft = ClipDraft::new("c", ClipKind::Timed { duration: Ticks::new(random.u32(..9000)) });
        writer.begin_clip(draft.delay(random.choice([0, 500, 1234]).unwrap()).loops(random.bool())).unwrap();
        for track in source.clip("timed").unwrap().tracks() {
            writer.add_timed_track(track.name(), track.kind(), track.timed().unwrap().keys()).unwrap();
        }
    });
    let bank = Bank::<S>::parse(&bytes).unwrap();
    let (clip, mut anim) = (bank.clip("c").unwrap(), VecAnimator::new());
    let mut channels = vec![Channel::default(); clip.width()];
    anim.add_bank(bank.into()).unwrap();
    anim.add_channels(&clip, &mut channels).unwrap();
    anim.play_clip(&clip, &channels, Options::new()).unwrap();

    let (mut cursor, mut values, mut has_completed) = (ClipCursor::new(), vec![S::ZERO; clip.width()], false);
    let bits = |value: S| value.to_f64().to_bits();
    for _ in 0..100 {
        // Some seeds land on every key, and some leap over whole passes.
        let step = Ticks::new([250, random.u32(..400), random.u32(..20_000)][seed as usize % 3]);
        anim.advance(step);
        cursor.advance(&clip, step, &mut values);
        while let Some(event) = anim.next_event() {
            has_completed |= event.kind == EventKind::Completed;
        }
        let expected = channels.iter().map(|&channel| bits(anim.value(channel).unwrap()));
        assert!(values.iter().copied().map(bits).eq(expected), "seed {seed} at {:?}", cursor.time());
        assert_eq!(cursor.is_resting(&clip), has_completed, "seed {seed}");
    }
}

#[test]
fn a_cursor_has_the_bits_of_an_animator() {
    (0..60).for_each(check_against_an_animator::<f32>);
    (0..60).for_each(check_against_an_animator::<Q16>);
}
