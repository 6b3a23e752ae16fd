//! Images, sprite clips and clips that loop.

use tweenlet::clip::{Bank, BankError, ClipDraft, ClipKind, Direction, Flaw, Image, SpriteDraft, WriteError};
use tweenlet::math::{Q16, Smoothing, Ticks};
use tweenlet::play::{Options, VecAnimator};

use crate::bytes::{NO_MARKS, ONE, chunk, q16_bank, text, words};
use crate::support::{numbers, written};

const NAMES: [&str; 4] = ["a", "b", "c", "d"];

fn strings() -> Vec<u8> {
    chunk(b"STRS", &[&[4, 0], &words(&[3, 6, 9, 12]), &NAMES.map(|name| text(name.as_bytes())).concat()])
}

fn images(rows: &[&[u16]]) -> Vec<u8> {
    chunk(b"imgs", &[&rows.concat().iter().flat_map(|half| half.to_le_bytes()).collect::<Vec<_>>()])
}

fn with_sprite(draft: SpriteDraft<f32>) -> Vec<u8> {
    written(|writer| writer.set_strings(NAMES).and_then(|()| writer.add_sprite_clip(draft)).unwrap())
}

#[test]
fn images_are_laid_out_as_described_and_found_by_name() {
    let expected = [Image::new(0, [1, 2, 3, 4]), Image::new(2, [5, 6, 7, 8]).sheet(3).trimmed([-1, 9], [10, 11])];
    let rows = images(&[&[0, 65_535, 1, 2, 3, 4, 0, 0, 3, 4], &[2, 3, 5, 6, 7, 8, 65_535, 9, 10, 11]]);
    let bytes = q16_bank(&[&strings(), &rows]);
    assert_eq!(
        written::<Q16>(|writer| writer.set_strings(NAMES).and_then(|()| writer.set_images(expected)).unwrap()),
        bytes
    );

    let bank = Bank::<Q16>::parse(&bytes).unwrap();
    let found = numbers([-1.0, 0.0, 0.5, 1.0, 2.0, 3.0]).map(|name| bank.image(name));
    assert_eq!(found, [None, Some(expected[0]), None, None, Some(expected[1]), None]);
}

#[test]
fn faulty_images_are_refused() {
    let row = |name, sheet| [name, sheet, 0, 0, 1, 1, 0, 0, 1, 1];
    for (rows, expected) in [
        (images(&[&row(1, 0), &row(1, 0)]), Flaw::ImageOrder),
        (images(&[&row(4, 0)]), Flaw::Discrete),
        (images(&[&row(0, 4)]), Flaw::Discrete),
        (images(&[&row(0, 0)[..9]]), Flaw::Layout),
    ] {
        let error = Bank::<Q16>::parse(&q16_bank(&[&strings(), &rows])).unwrap_err();
        assert!(matches!(error, BankError::Malformed { flaw, .. } if flaw == expected), "{error}");
    }
    written::<f32>(|writer| {
        assert_eq!(writer.set_images([]), Err(WriteError::OutOfOrder));
        writer.set_strings(NAMES).unwrap();
        writer.set_images([]).unwrap();
        assert_eq!(writer.set_images([]), Err(WriteError::OutOfOrder));
    });
}

#[test]
fn a_sprite_clip_is_laid_out_as_described() {
    let (pictures, times) = (numbers::<Q16, 2>([3.0, 1.0]), [Ticks::new(10), Ticks::new(20)]);
    let draft = SpriteDraft::new("run", &pictures, &times).priority(-2);
    let track = chunk(b"TRAK", &[&[5, 1, 64, 0], &words(&[2, 0, 3 * ONE, 10, ONE]), &text(b"image")]);
    let priority = chunk(b"prio", &[&(-2i16).to_le_bytes()]);
    let clip =
        chunk(b"CLIP", &[&[0, 2, 1, 0], &words(&[0, 30, 0]), &text(b"run"), NO_MARKS, NO_MARKS, &priority, &track]);
    let bytes = q16_bank(&[&strings(), &clip]);
    assert_eq!(
        written(|writer| writer.set_strings(NAMES).and_then(|()| writer.add_sprite_clip(draft)).unwrap()),
        bytes
    );
    let clip = Bank::<Q16>::parse(&bytes).unwrap().clip("run").unwrap();
    assert_eq!((clip.loops(), clip.priority()), (true, -2));
}

#[test]
fn each_direction_is_written_out_with_each_pictures_own_time() {
    for (count, direction, loops, expected) in [
        (4, Direction::Forward, true, "abbcdd"),
        (4, Direction::Reverse, false, "ddcbba"),
        (4, Direction::PingPong, true, "abbcddcbb"),
        (4, Direction::PingPong, false, "abbcddcbba"),
        (4, Direction::PingPongReverse, true, "ddcbbabbc"),
        (4, Direction::PingPongReverse, false, "ddcbbabbcdd"),
        (2, Direction::PingPong, true, "abb"),
        (1, Direction::PingPong, false, "a"),
    ] {
        let (pictures, times) = ([0.0, 1.0, 2.0, 3.0], [1, 2, 1, 2].map(Ticks::new));
        let bytes =
            with_sprite(SpriteDraft::new("", &pictures[..count], &times[..count]).direction(direction).loops(loops));
        let bank = Bank::<f32>::parse(&bytes).unwrap();
        let (clip, length) = (bank.clips().next().unwrap(), expected.len() as u32);
        let track = clip.track("image").unwrap().timed().unwrap();
        let shown: String = (0..length).map(|time| bank.string(track.value(Ticks::new(time))).unwrap()).collect();
        assert_eq!((shown.as_str(), clip.kind()), (expected, ClipKind::Timed { duration: Ticks::new(length) }));
    }
}

#[test]
fn a_faulty_sprite_clip_leaves_no_trace() {
    let (tick, long) = (Ticks::new(1), Ticks::new(u32::MAX));
    for (pictures, times, expected) in [
        (&[][..], &[tick][..], Flaw::NoKeys),
        (&[0.0], &[Ticks::ZERO], Flaw::Time),
        (&[0.0, 1.0], &[long], Flaw::Time),
        (&[0.0, 1.0, 2.0], &[tick, tick], Flaw::Width),
        (&[0.0, 4.0], &[tick], Flaw::Discrete),
    ] {
        let bytes = written(|writer| {
            writer.set_strings(NAMES).unwrap();
            let error = writer.add_sprite_clip(SpriteDraft::new("", pictures, times)).unwrap_err();
            assert!(matches!(error, WriteError::Invalid { flaw, .. } if flaw == expected), "{error}");
        });
        assert_eq!(bytes, written::<f32>(|writer| writer.set_strings(NAMES).unwrap()));
    }
}

#[test]
fn a_clip_that_loops_is_endless_unless_its_passes_are_given() {
    let bytes = with_sprite(SpriteDraft::new("", &[0.0, 1.0, 2.0], &[Ticks::new(10)]));
    let bank = Bank::<f32>::parse(&bytes).unwrap();
    for (options, duration, picture) in [(Options::new(), None, 1.0), (Options::new().repeat(0), Some(30), 2.0)] {
        let mut anim = VecAnimator::new();
        anim.add_bank(bank.into()).unwrap();
        let channel = anim.add_channel(0.0).unwrap();
        let playback = anim.play_clip(&bank.clips().next().unwrap(), &[channel], options).unwrap();
        assert_eq!(anim.status(playback).unwrap().duration, duration);
        anim.advance(Ticks::new(315));
        assert_eq!(anim.value(channel), Ok(picture));
    }
    written::<f32>(|writer| {
        let refusal = writer.begin_clip(ClipDraft::physics("", Smoothing::default()).loops(true));
        assert_eq!(refusal, Err(WriteError::Invalid { key: None, flaw: Flaw::PhysicsLoop }));
    });
}
