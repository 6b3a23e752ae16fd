//! Memory of a fixed size: what fits, what happens when it is full, and snapshots of it.

use tweenlet::clip::{ClipDraft, PhysicsKey, ValueKind};
use tweenlet::math::{CubicBezier, Curve, Q16, Scalar, Smoothing, Stop, Stops};
use tweenlet::play::{
    Animator, Capacity, Channel, Clock, Error, EventKind, Goal, Options, Policy, Resource, SliceAnimator, Slices, Step,
};

use crate::support::{Rig, Variables, clip, kept, line, ms, num, spring, to};

type Fixed<S> = Animator<S, Slices<'static, 'static>, Variables<S>>;

fn fixed<S: Scalar, const N: usize>(capacity: Capacity) -> (Fixed<S>, [Channel; N]) {
    let (capacity, banks) = (capacity.channels(N), vec![&[][..]].leak());
    let anim = SliceAnimator::new(capacity, vec![0; capacity.words()].leak(), banks).unwrap();
    let mut anim = anim.with_host(Variables::new());
    let channels = [(); N].map(|()| anim.add_channel(S::ZERO).unwrap());
    (anim, channels)
}

fn each_full_pool_has_its_own_error<S: Scalar>() {
    let (mut anim, [x, y]) = fixed::<S, 2>(Capacity::new().playbacks(1));
    anim.add_bank(line(&[(0, 0.0)], &[]).bank()).unwrap();
    anim.play(to(x, 1.0, 10)).unwrap();
    let before = anim.checksum();
    for (error, resource) in [
        (anim.add_channel(S::ZERO).err(), Resource::Channels),
        (anim.play(to(y, 1.0, 10)).err(), Resource::Playbacks),
        (anim.add_clock().err(), Resource::Clocks),
        (anim.play(Step::sequence(&[to(x, 1.0, 10)])).err(), Resource::Pool),
        (anim.add_bank(line(&[(0, 1.0)], &[]).bank()).err(), Resource::Banks),
        (anim.set_flag("armed", x).err(), Resource::Flags),
        (anim.bind(x, 0).err(), Resource::Bindings),
    ] {
        assert_eq!(error, Some(Error::Full(resource)));
    }
    assert_eq!(anim.checksum(), before);
}

fn a_buffer_that_is_too_small_or_a_capacity_past_its_limit_is_refused<S: Scalar>() {
    let capacity = Capacity::new().channels(3);
    let (needed, mut words) = (capacity.words(), vec![7; capacity.words() - 1]);
    assert_eq!(SliceAnimator::<S>::new(capacity, &mut words, &mut []).err(), Some(Error::BufferTooSmall { needed }));
    let vast = capacity.steps(usize::MAX);
    assert_eq!(SliceAnimator::<S>::new(vast, &mut words, &mut []).err(), Some(Error::CapacityTooLarge));
    assert!(words.iter().all(|&word| word == 7));
}

fn a_replacement_needs_no_spare_playback<S: Scalar>() {
    for policy in [Policy::Replace, Policy::TakeOver] {
        let (mut anim, channels) = fixed::<S, 2>(Capacity::new().playbacks(1).steps(4));
        let goals = channels.map(|channel| Goal::to(channel, S::ONE));
        for _ in 0..20 {
            assert_eq!(anim.play_with(Step::all(&goals), Options::new().policy(policy)).err(), None, "{policy:?}");
        }
    }
}

fn a_track_of_capacity_holds_any_clip_of_one_channel<S: Scalar>() {
    let physics = clip(ClipDraft::physics("still", Smoothing::PRESETS[0].1), |writer| {
        writer.add_physics_track("x", ValueKind::Number, [PhysicsKey::new(0, S::ZERO)]).unwrap();
    });
    for clip in [line(&[(0, 0.0), (10, 1.0)], &[]), physics] {
        let (mut anim, channels) = fixed::<S, 5>(Capacity::new().playbacks(5).tracks(5));
        anim.add_bank(clip.bank()).unwrap();
        for channel in channels {
            assert_eq!(anim.play_clip(&clip, &[channel], Options::new()).err(), None);
        }
    }
}

fn the_documented_count_of_steps_is_enough<S: Scalar>() {
    let [x, y, z] = [0, 1, 2].map(Channel::slot);
    let goals = [x, y, z].map(|channel| Goal::to(channel, S::ONE));
    let points: Vec<_> = (0..31).map(|nth| [num::<S>(nth.into()); 2]).collect();
    let stops: Vec<_> = (0..64).map(|nth| num::<S>(f64::from(nth) / 63.0)).map(|x| Stop::new(x, x)).collect();
    let springs = [Step::to(x, S::ONE).spring(spring()); 9];
    for (step, count) in [
        (springs[0].tag(1), 1),
        (Step::sequence(&springs), 10),
        (Step::all(&goals).spring(spring()), 3),
        (Step::path(x, y, &points[..4]).heading(z).ease(CubicBezier::EASE.into()), 3 + 2),
        (Step::path(x, y, &points), 2 + 2 * 10),
        (to(x, 1.0, 10).ease(Stops::new(&stops).unwrap().into()), 1 + 4),
        (to(x, 1.0, 10).ease(Stops::new(&stops[..15]).unwrap().into()), 1 + 1),
    ] {
        let (mut anim, channels) = fixed::<S, 3>(Capacity::new().playbacks(1).steps(count));
        assert_eq!(anim.play_with(step, Options::new().slots(&channels)).err(), None, "{count} steps");
    }
}

fn a_full_queue_counts_what_it_drops_and_changes_no_value<S: Scalar>() {
    let outcomes = [4, 1000].map(|events| {
        let (mut anim, [x]) = fixed::<S, 1>(Capacity::new().playbacks(2).steps(8).events(events));
        let steps = [to(x, 50.0, 10).tag(1), Step::cue(2), to(x, 100.0, 10)];
        let leader = anim.play(Step::sequence(&steps).repeat(99).yoyo()).unwrap();
        anim.play_with(to(x, 100.0, 100), Options::new().after(&[leader])).unwrap();
        anim.advance(ms(2050));
        let (read, dropped) = (std::iter::from_fn(|| anim.next_event()).count(), anim.take_dropped_events());
        let read = read - usize::from(dropped > 0); // The event that tells of them.
        assert_eq!((read, anim.take_dropped_events()), (events.min(302), 0));
        (read + dropped as usize, anim.checksum())
    });
    // Two starts, two tags in each of 100 passes, 99 loops and a completion.
    assert_eq!(outcomes, [(302, outcomes[1].1); 2]);
}

fn unread_events_stay_ahead_of_later_ones<S: Scalar>() {
    let (mut anim, []) = fixed::<S, 0>(Capacity::new().playbacks(1).steps(9).events(4));
    anim.play(Step::sequence(&[1, 2, 3, 4, 5].map(|tag| Step::cue(tag).delay(ms(10))))).unwrap();
    anim.advance(ms(25));
    assert_eq!(anim.next_event().unwrap().kind, EventKind::Started);
    anim.advance(ms(16));
    let kinds = std::iter::from_fn(|| anim.next_event()).map(|event| event.kind);
    assert!(kinds.eq([1, 2, 3, 4].map(|tag| EventKind::Cue { tag })));
}

fn a_snapshot_with_any_byte_damaged_or_cut_off_is_refused<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::with(Capacity::new());
    rig.start(to(x, 100.0, 100));
    let saved = rig.save();
    rig.run(30);
    for index in 0..saved.len() {
        let mut damaged = saved.clone();
        damaged[index] ^= 1 << (index % 8);
        rig.refuses(Error::DamagedSnapshot, |rig| rig.restore(&damaged));
        rig.refuses(Error::DamagedSnapshot, |rig| rig.restore(&saved[..index]));
    }
    let needed = saved.len();
    assert_eq!(rig.snapshot(&mut saved.clone()[1..]), Err(Error::BufferTooSmall { needed }));
}

fn a_resealed_snapshot_with_a_clock_too_fast_is_refused<S: Scalar>() {
    let (mut rig, []) = Rig::<S>::with(Capacity::new());
    let normal = rig.save();
    rig.set_clock_speed(Clock::MAIN, Q16::from_num(2)).unwrap();
    let mut forged = rig.save();
    let whole_speed = (4..forged.len()).find(|&index| forged[index] != normal[index]).unwrap();
    let mut change = |index: usize| {
        forged[index] ^= 4;
        let crc = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&forged[4..]);
        forged[..4].copy_from_slice(&crc.to_le_bytes());
        forged.clone()
    };
    let (faster, too_fast) = (change(whole_speed), change(whole_speed + 1));
    assert_eq!(rig.restore(&faster), Ok(()));
    rig.refuses(Error::DamagedSnapshot, |rig| rig.restore(&too_fast));
}

fn a_snapshot_needs_its_capacities_and_its_banks<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    let clip = line(&[(0, 0.0), (100, 100.0)], &[]);
    rig.start_clip(&clip, &[x], kept());
    rig.advance(ms(30));
    let saved = rig.save();
    assert_eq!(fixed::<S, 1>(Capacity::new()).0.restore(&saved), Err(Error::ForeignSnapshot));

    let (mut other, []) = Rig::<S>::new();
    other.refuses(Error::UnknownBank, |other| other.restore(&saved));
    other.add_bank(clip.bank().into()).and_then(|()| other.restore(&saved)).unwrap();
    assert_eq!(other.run(20), [EventKind::Started]);
    other.shows(x, 50.0);
}

#[test]
fn a_snapshot_of_the_other_scalar_is_refused() {
    let saved = Rig::<f32>::new::<1>().0.save();
    Rig::<Q16>::new::<1>().0.refuses(Error::ForeignSnapshot, |rig| rig.restore(&saved));
}

fn the_checksum_tells_apart_states_with_different_futures<S: Scalar>() {
    let tween = to::<S>(Channel::slot(0), 100.0, 100);
    let steps =
        [tween, tween.over(ms(99)), tween.curve(Curve::InQuad), tween.repeat(1), tween.delay(ms(1)), tween.tag(1)];
    let checksums = steps.map(|step| {
        let (mut rig, channels) = Rig::<S>::new::<1>();
        rig.start_with(step, kept().slots(&channels));
        rig.checksum()
    });
    assert_eq!(std::collections::BTreeSet::from(checksums).len(), steps.len());
}

both_scalars!(
    each_full_pool_has_its_own_error,
    a_buffer_that_is_too_small_or_a_capacity_past_its_limit_is_refused,
    a_replacement_needs_no_spare_playback,
    a_track_of_capacity_holds_any_clip_of_one_channel,
    the_documented_count_of_steps_is_enough,
    a_full_queue_counts_what_it_drops_and_changes_no_value,
    unread_events_stay_ahead_of_later_ones,
    a_snapshot_with_any_byte_damaged_or_cut_off_is_refused,
    a_resealed_snapshot_with_a_clock_too_fast_is_refused,
    a_snapshot_needs_its_capacities_and_its_banks,
    the_checksum_tells_apart_states_with_different_futures,
);
