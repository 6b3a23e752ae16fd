//! Asking for only some events.

use tweenlet::math::{Curve, Scalar, Ticks};
use tweenlet::play::{Capacity, EventKind, EventMask, Options, Step, VecAnimator};

use crate::random::scripts::{World, for_all_scripts, same};
use crate::support::{ms, num, to};

fn is_in(mask: EventMask, kind: EventKind) -> bool {
    let own = match kind {
        EventKind::Started => EventMask::STARTED,
        EventKind::StepEnded { .. } => EventMask::STEP_ENDED,
        EventKind::Looped { .. } => EventMask::LOOPED,
        EventKind::Cue { .. } => EventMask::CUE,
        EventKind::ClipCue(_) => EventMask::CLIP_CUE,
        EventKind::Action(_) => EventMask::ACTION,
        EventKind::Rested => EventMask::RESTED,
        EventKind::Completed => EventMask::COMPLETED | EventMask::IDLE,
        EventKind::Cancelled(_) => EventMask::CANCELLED | EventMask::IDLE,
        EventKind::Idle(_) => EventMask::IDLE,
        other => panic!("{other:?}"),
    };
    mask - own != mask
}

fn a_mask_takes_events_away_and_changes_nothing_else<S: Scalar>() {
    let masks = [
        EventMask::NONE,
        EventMask::COMPLETED | EventMask::CUE | EventMask::RESTED,
        EventMask::ALL,
        EventMask::ALL - EventMask::LOOPED,
        EventMask::IDLE | EventMask::STEP_ENDED,
        EventMask::LOOPED | EventMask::CANCELLED | EventMask::ACTION,
        EventMask::STARTED | EventMask::CLIP_CUE,
    ];
    for_all_scripts::<S>(300, |bank, script| {
        let (mut plain, mut masked) = (World::new(bank), World::new(bank));
        script.iter().zip(masks.iter().cycle()).try_for_each(|(call, &mask)| {
            masked.anim.set_event_mask(mask);
            same(plain.call(call), masked.call(call))?;
            let wanted: Vec<_> = plain.heard().into_iter().filter(|&(.., kind)| is_in(mask, kind)).collect();
            same((wanted, plain.view()), (masked.heard(), masked.view()))
        })
    });
}

/// The model is a second animator, which gets to each frame in one step, and so through no lap of a lane.
fn laps_in_lanes_give_the_bits_of_one_long_step<S: Scalar>() {
    let crowd = |mask| {
        let mut anim = VecAnimator::<S>::new();
        anim.set_event_mask(mask);
        for nth in 0..72 {
            let channel = anim.add_channel(num(0.1)).unwrap();
            let options = [Options::new().forever(), Options::new().repeat(4), Options::new().repeat(1)][nth % 3];
            // A third of the passes end exactly on frames.
            let step =
                to(channel, 77.7, [50, 61, 133][nth / 3 % 3]).curve([Curve::InOutSine, Curve::OutBack][nth / 9 % 2]);
            anim.play_with(step, if nth / 18 % 2 == 0 { options.yoyo() } else { options }).unwrap();
        }
        anim
    };
    for mask in [EventMask::NONE, EventMask::ALL] {
        let mut framed = crowd(mask);
        for frame in 1..=60 {
            let mut leaping = crowd(EventMask::ALL);
            leaping.advance(Ticks::new(frame * Ticks::STEP.get()));
            for step in [Ticks::STEP, Ticks::ZERO] {
                framed.advance(step);
                assert_eq!(framed.validate(), Ok(()));
                assert_eq!((framed.values(), framed.checksum()), (leaping.values(), leaping.checksum()), "{frame}");
            }
        }
    }
}

fn unwanted_events_take_no_room_and_no_time<S: Scalar>() {
    let mut anim = VecAnimator::<S>::with_capacity(Capacity::new().events(1)).unwrap();
    anim.set_event_mask(EventMask::COMPLETED);
    let tick = [Step::wait(Ticks::new(1)).tag(1).repeat(u16::MAX)];
    anim.play_with(Step::sequence(&tick), Options::new().repeat(60_000)).unwrap();
    // Four billion steps end in it.
    anim.advance(Ticks::new(u32::MAX - 1));
    assert_eq!(anim.next_event().map(|event| event.kind), Some(EventKind::Completed));
    assert_eq!((anim.next_event(), anim.take_dropped_events()), (None, 0));
}

fn a_snapshot_holds_the_mask<S: Scalar>() {
    let (mut first, mut second) = (VecAnimator::<S>::new(), VecAnimator::<S>::new());
    first.set_event_mask(EventMask::COMPLETED);
    second.restore(first.snapshot(&mut vec![0; first.snapshot_size()]).unwrap()).unwrap();
    second.play(Step::wait(ms(1))).unwrap();
    second.advance(ms(1));
    assert!(std::iter::from_fn(|| second.next_event()).map(|event| event.kind).eq([EventKind::Completed]));
}

both_scalars!(
    a_mask_takes_events_away_and_changes_nothing_else,
    laps_in_lanes_give_the_bits_of_one_long_step,
    unwanted_events_take_no_room_and_no_time,
    a_snapshot_holds_the_mask,
);
