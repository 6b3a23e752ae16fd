//! Clocks, tickers, and what firmware asks between advances.

use tweenlet::math::{Q16, Scalar, Ticks};
use tweenlet::play::EventKind::{Cancelled, Completed, Idle, Started};
use tweenlet::play::{CancelReason, Capacity, Clock, Error, ManualTicker, Step, Ticker, Wake};

use crate::support::{Rig, kept, ms, num, own, to};

fn the_presentation_clock_runs_on_in_capped_steps_while_the_game_is_paused<S: Scalar>() {
    let (mut rig, [game, menu]) = Rig::<S>::new();
    let clock = rig.add_presentation_clock().unwrap();
    rig.start(to(game, 100.0, 100));
    rig.start_with(to(menu, 100.0, 100), kept().clock(clock));
    rig.pause_clock(Clock::MAIN).unwrap();
    rig.run(60_000);
    rig.shows(game, 0.0);
    rig.shows(menu, 50.0);
    rig.resume_clock(Clock::MAIN).unwrap();
    rig.run(10);
    rig.shows(game, 10.0);
    rig.shows(menu, 60.0);
}

fn a_cap_applies_before_the_speed_and_events_have_host_times<S: Scalar>() {
    let (mut rig, [x, y]) = Rig::<S>::new();
    rig.set_clock_cap(Clock::MAIN, Some(ms(20))).and_then(|()| rig.set_clock_speed(Clock::MAIN, num(2.0))).unwrap();
    rig.start(to(x, 100.0, 100));
    rig.start(to(y, 100.0, 30));
    rig.advance(ms(500));
    rig.shows(x, 40.0);
    assert_eq!(rig.events().last().map(|event| (event.kind, event.time)), Some((Completed, ms(15))));
}

fn a_slow_clock_carries_parts_of_a_tick<S: Scalar>() {
    let (mut rig, []) = Rig::<S>::new();
    rig.set_clock_speed(Clock::MAIN, Q16::from_num(0.375)).unwrap();
    let run = rig.start(Step::wait(ms(100)));
    (0..800).for_each(|_| rig.advance(Ticks::new(1)));
    assert_eq!(rig.status(run).unwrap().elapsed, 300);
}

fn a_clock_counts_its_playbacks_and_the_time_to_the_last_end<S: Scalar>() {
    let (mut rig, [x, y, z]) = Rig::<S>::new();
    let summary = |rig: &Rig<S>| rig.clock_status(Clock::MAIN).map(|status| (status.playbacks, status.remaining));
    assert_eq!(summary(&rig), Ok((0, Some(0))));
    let first = rig.start(to(x, 1.0, 100).repeat(2).delay(ms(50)));
    rig.start_with(to(y, 1.0, 100), kept().after(&[first]).speed(num(0.5)));
    rig.run(30);
    assert_eq!(summary(&rig), Ok((2, Some(own(520)))));
    rig.start(to(z, 1.0, 100).forever());
    assert_eq!(summary(&rig), Ok((3, None)));
}

fn the_time_to_the_last_end_follows_a_leader_that_is_moved<S: Scalar>() {
    let (mut rig, [x, y]) = Rig::<S>::new();
    let leader = rig.start(to(x, 1.0, 100));
    rig.start_with(to(y, 1.0, 100), kept().after(&[leader]));
    rig.pause(leader).unwrap();
    rig.run(500);
    assert_eq!(rig.clock_status(Clock::MAIN).unwrap().remaining, Some(own(200)));
}

fn a_clock_goes_idle_once_and_not_when_its_playback_is_replaced<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    let clock = rig.add_clock().unwrap();
    (0..2).for_each(|_| _ = rig.start_with(to(x, 1.0, 10), kept().clock(clock)));
    assert_eq!(rig.run(20), [Cancelled(CancelReason::Replaced), Started, Completed, Idle(clock)]);
    assert_eq!(rig.run(20), []);
}

fn clearing_or_removing_a_clock_cancels_only_its_playbacks<S: Scalar>() {
    let (mut rig, [x, y]) = Rig::<S>::new();
    let clock = rig.add_clock().unwrap();
    let spared = rig.start(to(x, 1.0, 10));
    for call in [|rig: &mut Rig<S>, clock| rig.clear_clock(clock), |rig: &mut Rig<S>, clock| rig.remove_clock(clock)] {
        rig.start_with(to(y, 1.0, 10), kept().clock(clock));
        call(&mut rig, clock).unwrap();
        assert_eq!(rig.kinds(), [Cancelled(CancelReason::ClockCleared), Idle(clock)]);
    }
    assert_eq!(rig.owner(x), Ok(Some(spared)));
    rig.add_clock().unwrap();
    rig.refuses(Error::StaleClock, |rig| rig.pause_clock(clock));
    rig.refuses(Error::StaleClock, |rig| rig.play_with(to(y, 1.0, 10), kept().clock(clock)));
    rig.refuses(Error::MainClock, |rig| rig.remove_clock(Clock::MAIN));
}

fn next_wake_sleeps_through_delays_waits_and_idleness<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    assert_eq!(rig.next_wake(), Wake::Idle);
    rig.start(Step::sequence(&[to(x, 1.0, 100), Step::wait(ms(400)), to(x, 0.0, 100)]).delay(ms(200)));
    let (after, now) = (|time| Wake::After(ms(time)), Wake::NextFrame);
    for (step, expected) in [(50, after(150)), (150, now), (150, after(350)), (350, now), (100, Wake::Idle)] {
        rig.run(step);
        assert_eq!(rig.next_wake(), expected);
    }
}

fn next_wake_is_in_host_time_and_ignores_what_is_paused<S: Scalar>() {
    let (mut rig, [x, y]) = Rig::<S>::new();
    rig.set_clock_speed(Clock::MAIN, num(2.0)).unwrap();
    rig.start(to(x, 1.0, 100).delay(ms(200)));
    rig.start_with(to(y, 1.0, 100), kept().paused(true));
    rig.run(0);
    assert_eq!(rig.next_wake(), Wake::After(ms(100)));
    rig.pause_clock(Clock::MAIN).unwrap();
    assert_eq!(rig.next_wake(), Wake::Idle);
}

fn changed_lists_the_channels_that_moved_or_were_written<S: Scalar>() {
    let (mut rig, [moving, delayed, written, _]) = Rig::<S>::new();
    rig.start(to(moving, 100.0, 20));
    rig.start(to(delayed, 100.0, 10).delay(ms(20)));
    rig.set_value(written, S::ONE).unwrap();
    for expected in [&[moving, written][..], &[moving], &[delayed], &[]] {
        rig.run(10);
        assert_eq!(rig.changed().collect::<Vec<_>>(), expected);
    }
}

fn a_write_asks_for_the_frame_that_reports_it<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    let run = rig.start(to(x, 100.0, 20));
    rig.finish(run).unwrap();
    assert_eq!(rig.next_wake(), Wake::NextFrame);
    rig.run(0);
    assert_eq!((rig.changed().collect(), rig.next_wake()), (vec![x], Wake::Idle));
}

fn with_no_room_for_changes_every_channel_may_have_changed<S: Scalar>() {
    let (mut rig, [x, removed, y]) = Rig::<S>::with(Capacity::new());
    rig.remove_channel(removed).unwrap();
    assert_eq!(rig.changed().collect::<Vec<_>>(), [x, y]);
}

#[test]
fn a_microsecond_ticker_loses_no_time_across_a_wrap() {
    let start = u32::MAX - 400_000;
    let mut ticker = Ticker::micros(start);
    let steps = (1..=10_000).map(|read| ticker.step(start.wrapping_add(101 * read)).unwrap().get());
    assert_eq!(steps.sum::<u32>(), ms(1010).get());
}

#[test]
fn a_rate_cap_holds_on_average_and_carries_the_time_forward() {
    let mut ticker = Ticker::millis(0).max_rate(60);
    let steps: Vec<_> = (1..=1000).filter_map(|now| ticker.step(now)).map(Ticks::get).collect();
    assert_eq!((steps.len(), steps.iter().sum()), (60, Ticks::PER_SECOND));
    assert_eq!([2000, 2001].map(|now| ticker.step(now)), [Some(ms(1000)), None]);
}

#[test]
fn a_manual_ticker_steps_by_or_to_a_time_but_not_back() {
    let mut ticker = ManualTicker::new();
    assert_eq!((ticker.step_by(ms(10)), ticker.step_to(own(25))), (ms(10), Some(ms(15))));
    assert_eq!((ticker.step_to(own(24)), ticker.step_to(1 << 40), ticker.now()), (None, None, own(25)));
}

both_scalars!(
    the_presentation_clock_runs_on_in_capped_steps_while_the_game_is_paused,
    a_cap_applies_before_the_speed_and_events_have_host_times,
    a_slow_clock_carries_parts_of_a_tick,
    a_clock_counts_its_playbacks_and_the_time_to_the_last_end,
    the_time_to_the_last_end_follows_a_leader_that_is_moved,
    a_clock_goes_idle_once_and_not_when_its_playback_is_replaced,
    clearing_or_removing_a_clock_cancels_only_its_playbacks,
    next_wake_sleeps_through_delays_waits_and_idleness,
    next_wake_is_in_host_time_and_ignores_what_is_paused,
    changed_lists_the_channels_that_moved_or_were_written,
    a_write_asks_for_the_frame_that_reports_it,
    with_no_room_for_changes_every_channel_may_have_changed,
);
