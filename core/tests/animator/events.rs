//! The queue of events: what it holds by default, what gives way when it is full, and that it grows on the heap.

use fastrand::Rng;
use tweenlet::math::{Scalar, Ticks};
use tweenlet::play::{Animator, Capacity, Event, EventKind, Host, Memory, SliceAnimator, Step, VecAnimator};

use crate::random::scripts::{CHANNELS, CLOCKS, World, for_all_scripts, same};
use crate::support::{Rig, ms, to};

const ROOM: Capacity = Capacity::new().channels(CHANNELS).playbacks(40).clocks(CLOCKS as u8).flags(2).steps(150);

fn fixed<S: Scalar>(capacity: Capacity) -> SliceAnimator<'static, 'static, S> {
    SliceAnimator::new(capacity, vec![0; capacity.words()].leak(), vec![&[][..]].leak()).unwrap()
}

/// The count of a `Dropped`, which may only come first, and the other events.
fn read<S: Scalar>(anim: &mut Animator<S, impl Memory<S>, impl Host<S>>) -> (usize, Vec<Event>) {
    let mut events: Vec<_> = std::iter::from_fn(|| anim.next_event()).collect();
    let Some(EventKind::Dropped { count }) = events.first().map(|event| event.kind) else { return (0, events) };
    (count as usize, events.split_off(1))
}

fn is_ending(event: &&Event) -> bool {
    matches!(event.kind, EventKind::Completed | EventKind::Cancelled(_))
}

fn the_default_queue_holds_an_ending_for_every_playback<S: Scalar>() {
    for count in [1, 15, 16, 17, 32, 1000] {
        for reads_the_starts in [true, false] {
            let mut anim = fixed::<S>(Capacity::new().playbacks(count).channels(count));
            for _ in 0..count {
                let x = anim.add_channel(S::ZERO).unwrap();
                anim.play(to(x, 1.0, 10)).unwrap();
            }
            anim.advance(ms(5));
            let starts = if reads_the_starts { read(&mut anim).1.len() } else { 0 };
            anim.advance(ms(5));
            let (dropped, events) = read(&mut anim);
            assert_eq!(events.iter().filter(is_ending).count(), count);
            // Each starts and ends, and the clock goes idle.
            assert_eq!(starts + dropped + events.len(), 2 * count + 1);
            assert!(!reads_the_starts || dropped == 0, "{count}");
        }
    }
}

fn a_set_number_of_events_is_kept_in_whatever_order_it_is_set<S: Scalar>() {
    let [early, late] = [Capacity::new().events(3).playbacks(50).clocks(9), Capacity::new().playbacks(50).clocks(9)];
    assert_eq!(early.words(), late.events(3).words());
    assert_eq!(late.words(), late.events(59).words());
    assert!(fixed::<S>(late).restore(fixed::<S>(late.events(59)).snapshot(&mut [0; 8192]).unwrap()).is_ok());
}

/// An animator that grows from one event is the model of all that happened. Both are read only now and then.
fn a_short_queue_keeps_the_endings_and_the_order_and_counts_the_rest<S: Scalar>() {
    for_all_scripts::<S>(150, |bank, script| {
        let mut rng = Rng::with_seed(script.len() as u64);
        let room = [0, 1, 3, 8, 70][rng.usize(..5)];
        let mut short = World::around(fixed(ROOM.events(room)), bank);
        let mut growing = World::around(VecAnimator::with_capacity(ROOM.events(1)).unwrap(), bank);
        for call in script {
            same(short.dispatch(call), growing.dispatch(call))?;
            if rng.u8(..4) > 0 {
                continue;
            }
            let ((dropped, kept), (never, all)) = (read(&mut short.anim), read(&mut growing.anim));
            same((never, dropped + kept.len()), (0, all.len()))?;
            same(short.anim.take_dropped_events() as usize, dropped)?;
            same(kept.iter().filter(is_ending).count(), all.iter().filter(is_ending).count().min(room))?;
            // A clock goes idle at the time of its last ending, which may have been dropped.
            let mut rest = all.iter();
            let mut timed = kept.iter().filter(|event| !matches!(event.kind, EventKind::Idle(_)));
            same(timed.find(|&event| !rest.any(|other| other == event)), None)?;
        }
        same(short.view(), growing.view())
    });
}

fn a_queue_that_has_grown_is_saved_copied_and_read_in_order<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::with(Capacity::new().events(2));
    rig.start(Step::sequence(&[0, 1, 2].map(|tag| Step::cue(tag).delay(Ticks::new(1)))).forever());
    rig.advance(Ticks::new(3000));
    assert_eq!(rig.next_event().unwrap().kind, EventKind::Started);
    let (saved, mut copy) = (rig.save(), rig.clone());
    let (mut other, []) = Rig::<S>::new();
    other.restore(&saved).unwrap();
    // These make the tables grow, and with them the queue's own.
    (0..2000).for_each(|_| _ = copy.start(to(x, 1.0, 10)));
    rig.advance(Ticks::new(50));
    rig.restore(&saved).unwrap();

    let expected: Vec<_> = (0..3000).map(|nth| (nth % 3).to_string()).collect();
    for rig in [&mut rig, &mut copy, &mut other] {
        assert_eq!((rig.unread_names(), rig.take_dropped_events()), (expected.clone(), 0));
    }
}

fn an_animator_on_the_heap_keeps_no_events_if_told_so<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::with(Capacity::new().events(0));
    rig.start(to(x, 1.0, 10));
    assert_eq!(rig.run(10), [EventKind::Dropped { count: 3 }]);
}

both_scalars!(
    the_default_queue_holds_an_ending_for_every_playback,
    a_set_number_of_events_is_kept_in_whatever_order_it_is_set,
    a_short_queue_keeps_the_endings_and_the_order_and_counts_the_rest,
    a_queue_that_has_grown_is_saved_copied_and_read_in_order,
    an_animator_on_the_heap_keeps_no_events_if_told_so,
);
