//! What the writer refuses, and that it loses nothing when it does.

use tweenlet::clip::{
    Bank, BankWriter, ClipDraft, Flaw, Mark, Mode, PhysicsKey, Shape, TimedKey, ValueKind, WriteError,
};
use tweenlet::math::{Easing, Factor, Smoothing, Ticks};

use crate::support::{bank_of_everything, written};

fn key(time: u32, values: &[f32]) -> TimedKey<'_, f32> {
    TimedKey::new(Ticks::new(time), values)
}

/// Checks that a call in a clip is refused so, and leaves the bytes that there would have been without it.
#[track_caller]
fn refuses(
    draft: ClipDraft,
    key: Option<u32>,
    flaw: Flaw,
    call: impl FnOnce(&mut BankWriter<f32>) -> Result<(), WriteError>,
) {
    let with_the_call = written(|writer| {
        writer.begin_clip(draft).unwrap();
        assert_eq!(call(writer), Err(WriteError::Invalid { key, flaw }));
    });
    assert_eq!(with_the_call, written::<f32>(|writer| writer.begin_clip(draft).unwrap()));
}

#[test]
fn faulty_timed_keys_are_refused_with_their_number() {
    let hermite = Shape::Hermite { leave: (&[0.0, 0.0]).into(), arrive: (&[0.0]).into() };
    let cases = [
        (ValueKind::Number, key(4, &[0.0]), Flaw::Order),
        (ValueKind::Number, key(u32::MAX, &[0.0]), Flaw::Time),
        (ValueKind::Number, key(9, &[f32::NAN]), Flaw::Value),
        (ValueKind::Number, key(9, &[1e13]), Flaw::Value),
        (ValueKind::Vector, key(9, &[0.0, 0.0]), Flaw::Width),
        (ValueKind::Number, key(9, &[0.0]).shape(hermite), Flaw::Width),
        (
            ValueKind::Number,
            key(9, &[0.0]).shape(Shape::Bezier { handles: (&[1.5, 0.0, 0.5, 0.0]).into() }),
            Flaw::Shape,
        ),
        (ValueKind::Number, key(9, &[0.0]).shape(Easing::Custom(|x| x)), Flaw::Shape),
    ];
    for (kind, second, flaw) in cases {
        refuses(ClipDraft::timed("c"), Some(1), flaw, |writer| {
            writer.add_timed_track("t", kind, [key(5, &[0.0]), second])
        });
    }
}

#[test]
fn values_must_suit_their_kind() {
    let cases = [
        (ValueKind::Color, key(0, &[0.0, 255.0, 0.0]), Some(0), Flaw::Value),
        (ValueKind::Rotation, key(0, &[0.0, 0.0, 1.0]), None, Flaw::Width),
        (ValueKind::Bool, key(0, &[1.0]), Some(0), Flaw::Discrete),
        (ValueKind::Bool, key(0, &[2.0]).shape(Shape::Hold), Some(0), Flaw::Discrete),
        (ValueKind::String, key(0, &[0.0]).shape(Shape::Hold), Some(0), Flaw::Discrete),
    ];
    for (kind, only, number, flaw) in cases {
        refuses(ClipDraft::timed("c"), number, flaw, |writer| writer.add_timed_track("t", kind, [only]));
    }
    refuses(ClipDraft::timed("c"), None, Flaw::NoKeys, |writer| writer.add_timed_track("t", ValueKind::Number, []));
}

#[test]
fn faulty_physics_keys_and_marks_are_refused() {
    let draft = ClipDraft::physics("c", Smoothing::default());
    let rising = Mode::BounceTop { gravity: Factor::from_bits(-1), rebound: Factor::from_bits(0) };
    let later = PhysicsKey::new(9, 0.0);
    for (second, flaw) in [
        (PhysicsKey::new(5, 0.0), Flaw::Order),
        (later.jump(i32::MIN), Flaw::Time),
        (later.mode(rising), Flaw::Gravity),
    ] {
        refuses(draft, Some(1), flaw, |writer| {
            writer.add_physics_track("t", ValueKind::Number, [PhysicsKey::new(5, 0.0), second])
        });
    }
    let cues = [Mark::new("b", 2), Mark::new("a", 1)];
    refuses(draft, None, Flaw::PhysicsCue, |writer| writer.begin_clip(draft.cues(&cues)));
    refuses(draft, None, Flaw::Order, |writer| writer.begin_clip(ClipDraft::timed("d").cues(&cues)));
}

#[test]
fn calls_out_of_order_are_refused() {
    written::<f32>(|writer| {
        assert_eq!(writer.add_timed_track("t", ValueKind::Number, [key(0, &[0.0])]), Err(WriteError::OutOfOrder));
        writer.begin_clip(ClipDraft::timed("c")).unwrap();
        assert_eq!(
            writer.add_physics_track("t", ValueKind::Number, [PhysicsKey::new(0, 0.0)]),
            Err(WriteError::OutOfOrder)
        );
        assert_eq!(writer.set_strings(["late"]), Err(WriteError::OutOfOrder));
    });
}

#[test]
fn a_full_buffer_says_what_it_needs_and_keeps_a_good_bank() {
    let add =
        |writer: &mut BankWriter<f32>| writer.add_timed_track("t", ValueKind::Number, [key(0, &[0.0]), key(9, &[1.0])]);
    let needed = written(|writer| writer.begin_clip(ClipDraft::timed("c")).and_then(|()| add(writer)).unwrap()).len();
    let mut buffer = vec![0; needed - 1];
    let mut writer = BankWriter::new(&mut buffer).unwrap();
    writer.begin_clip(ClipDraft::timed("c")).unwrap();
    assert_eq!(add(&mut writer), Err(WriteError::BufferTooSmall { needed }));
    assert_eq!(Bank::<f32>::parse(writer.finish().as_bytes()).unwrap().clip("c").unwrap().width(), 0);
}

#[test]
fn what_is_read_writes_the_same_bytes_again() {
    let bytes = bank_of_everything::<f32>();
    let bank = Bank::<f32>::parse(&bytes).unwrap();
    let again = written(|writer| {
        writer.set_strings(bank.strings()).unwrap();
        writer.set_images(bank.images()).unwrap();
        for clip in bank.clips() {
            let (labels, cues): (Vec<_>, Vec<_>) = (clip.labels().collect(), clip.cues().collect());
            let draft = ClipDraft::new(clip.name(), clip.kind()).delay(clip.delay()).labels(&labels).cues(&cues);
            writer.begin_clip(draft.loops(clip.loops()).priority(clip.priority())).unwrap();
            for track in clip.tracks() {
                match track.timed() {
                    Some(timed) => writer.add_timed_track(track.name(), track.kind(), timed.keys()),
                    None => writer.add_physics_track(track.name(), track.kind(), track.physics().unwrap().keys()),
                }
                .unwrap();
            }
        }
        bank.prefabs()
            .for_each(|prefab| writer.add_prefab(prefab.name(), prefab.scene_settings(), prefab.nodes()).unwrap());
    });
    assert_eq!(again, bytes);
}
