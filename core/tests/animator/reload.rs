//! Replacing a bank while it plays.

use tweenlet::clip::{Bank, ClipDraft, Mode, PhysicsKey, TimedKey, ValueKind};
use tweenlet::math::{Curve, Scalar, Smoothing, Ticks};
use tweenlet::play::{CancelReason, Capacity, Error, EventKind, PlaybackState, Resource, SliceAnimator};

use crate::support::{Rig, bank, kept, ms, num, to};

/// A name, its milliseconds, and tracks that each go from 0 to a value.
type Sketch<'a> = (&'a str, u32, &'a [(&'a str, f64)]);

fn edition<S: Scalar>(clips: &[Sketch]) -> Bank<'static, S> {
    bank(|writer| {
        for &(name, millis, tracks) in clips {
            writer.begin_clip(ClipDraft::timed(name)).unwrap();
            for &(track, last) in tracks {
                let values = [[S::ZERO], [num(last)]];
                let keys = [TimedKey::new(ms(0), &values[0]), TimedKey::new(ms(millis), &values[1])];
                writer.add_timed_track(track, ValueKind::Number, keys).unwrap();
            }
        }
    })
}

fn a_playback_goes_on_with_its_tracks_matched_by_name<S: Scalar>() {
    let old = edition::<S>(&[("walk", 100, &[("x", 10.0), ("y", 20.0), ("z", 30.0)])]);
    let new = edition(&[("other", 5, &[("x", 1.0)]), ("walk", 200, &[("w", 1.0), ("y", 80.0), ("x", 40.0)])]);
    let (mut rig, [x, y, z]) = Rig::new();
    let run = rig.start_clip(&old.clip("walk").unwrap(), &[x, y, z], kept());
    rig.run(50);
    rig.replace_bank(old, new.into()).unwrap();
    assert_eq!([x, y, z].map(|channel| rig.at(channel).round()), [10.0, 20.0, 15.0]);
    assert_eq!((rig.owner(z), rig.uses_bank(old), rig.uses_bank(new)), (Ok(None), false, true));
    assert_eq!(rig.run(149), []);
    assert_eq!((rig.run(1)[0], rig.state(run)), (EventKind::Completed, PlaybackState::Completed));
    assert_eq!([x, y, z].map(|channel| rig.at(channel).round()), [40.0, 80.0, 15.0]);
}

fn past_its_new_end_a_loop_wraps_and_any_other_ends<S: Scalar>() {
    let [old, new] = [1000, 300].map(|millis| edition::<S>(&[("walk", millis, &[("x", 30.0)])]));
    let (mut rig, [x, y, z]) = Rig::new();
    rig.start_clip(&old.clip("walk").unwrap(), &[x], kept().forever());
    let once = rig.start_clip(&old.clip("walk").unwrap(), &[y], kept());
    rig.start_with(to(z, 100.0, 100), kept().after(&[once]));
    rig.run(700);
    rig.replace_bank(old, new.into()).unwrap();
    rig.run(50);
    assert_eq!([x, y, z].map(|channel| rig.at(channel).round()), [15.0, 30.0, 50.0]);
}

fn what_has_gone_is_cancelled_with_a_reason<S: Scalar>() {
    let old = edition::<S>(&[("walk", 100, &[("x", 1.0)]), ("run", 100, &[("x", 1.0)])]);
    let (mut rig, channels) = Rig::new::<2>();
    old.clips().zip(channels).for_each(|(clip, channel)| _ = rig.start_clip(&clip, &[channel], kept()));
    rig.run(10);
    rig.replace_bank(old, edition(&[("run", 100, &[("y", 1.0)])]).into()).unwrap();
    assert_eq!(rig.kinds()[..2], [EventKind::Cancelled(CancelReason::ClipRemoved); 2]);
}

fn a_physics_clip_keeps_its_value_and_heads_for_the_new_key<S: Scalar>() {
    let [old, new] = [100.0, 20.0].map(|last| {
        bank::<S>(|writer| {
            writer.begin_clip(ClipDraft::physics("ramp", Smoothing::default())).unwrap();
            let keys = [(0, 0.0), (10, last)].map(|(time, value)| PhysicsKey::new(time, num(value)).mode(Mode::Linear));
            writer.add_physics_track("x", ValueKind::Number, keys).unwrap();
        })
    });
    let (mut rig, [x]) = Rig::new();
    rig.start_clip(&old.clip("ramp").unwrap(), &[x], kept());
    rig.advance(Ticks::new(6 * Ticks::STEP.get()));
    rig.replace_bank(old, new.into()).unwrap();
    rig.shows(x, 50.0);
    rig.run(1000);
    rig.shows(x, 20.0);
}

fn a_copy_of_the_bank_changes_no_checksum<S: Scalar>() {
    let [old, copy] = [(); 2].map(|()| edition::<S>(&[("walk", 100, &[("x", 10.0)])]));
    let (mut rig, [x]) = Rig::new();
    rig.start_clip(&old.clip("walk").unwrap(), &[x], kept().fade(ms(80), Curve::InQuad));
    rig.run(30);
    let before = rig.checksum();
    rig.replace_bank(old, copy.into()).unwrap();
    assert_eq!(rig.checksum(), before);
}

fn a_refusal_changes_nothing<S: Scalar>() {
    let names: Vec<_> = (0..40).map(|nth| format!("track {nth}")).collect();
    let tracks: Vec<_> = names.iter().map(|name| (name.as_str(), 1.0)).collect();
    let [old, new] = [&tracks[..1], &tracks[..]].map(|tracks| edition::<S>(&[("walk", 100, tracks)]));
    let capacity = Capacity::new().channels(1).playbacks(1).tracks(2);
    let (mut words, mut slots) = (vec![0; capacity.words()], [&[][..]]);
    let mut anim = SliceAnimator::<S>::new(capacity, &mut words, &mut slots).unwrap();
    let x = anim.add_channel(S::ZERO).unwrap();
    anim.add_bank(old).and_then(|()| anim.play_clip(&old.clip("walk").unwrap(), &[x], kept())).unwrap();
    let before = anim.checksum();
    assert_eq!(anim.replace_bank(old, new), Err(Error::Full(Resource::Pool)));
    assert_eq!(anim.replace_bank(new, old), Err(Error::UnknownBank));
    assert_eq!((anim.checksum(), anim.uses_bank(old)), (before, true));
}

both_scalars!(
    a_playback_goes_on_with_its_tracks_matched_by_name,
    past_its_new_end_a_loop_wraps_and_any_other_ends,
    what_has_gone_is_cancelled_with_a_reason,
    a_physics_clip_keeps_its_value_and_heads_for_the_new_key,
    a_copy_of_the_bank_changes_no_checksum,
    a_refusal_changes_nothing,
);
