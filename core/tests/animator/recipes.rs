//! What each kind of step does, and the events that a recipe raises.

use std::f64::consts::FRAC_PI_2;

use tweenlet::math::{Jump, Scalar, Steps, Ticks};
use tweenlet::play::EventKind::{Completed, Cue, Dropped, Idle, Looped, Started, StepEnded};
use tweenlet::play::{Capacity, Channel, Clock, Goal, Options, PlaybackState, Step};

use crate::support::{Rig, assert_near, kept, laps, ms, num, own, to};

fn play_writes_nothing_and_a_delay_holds_back_an_explicit_start<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    rig.start(Step::from(x, num(80.0)).over(ms(100)).delay(ms(50)));
    assert_eq!((rig.at(x), rig.run(49), rig.at(x)), (0.0, vec![], 0.0));
    assert_eq!((rig.run(1), rig.at(x)), (vec![Started], 80.0));
}

fn a_step_lasts_300_ms_unless_told<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    rig.start(Step::by(x, num(90.0)));
    rig.run(100);
    rig.shows(x, 30.0);
}

fn one_recipe_serves_many_targets_through_slots<S: Scalar>() {
    let (mut rig, [x, y]) = Rig::<S>::new();
    let steps = [to(Channel::slot(0), 100.0, 100), to(Channel::slot(0), 0.0, 100)];
    for channel in [x, y] {
        rig.start_with(Step::sequence(&steps), kept().slots(&[channel]));
        rig.run(60);
    }
    rig.shows(x, 80.0);
    rig.shows(y, 60.0);
}

fn events_come_in_order_of_time_and_then_of_play<S: Scalar>() {
    let (mut rig, [x, y]) = Rig::<S>::new();
    let first = rig.start(Step::sequence(&[to(x, 1.0, 30).tag(1), Step::cue(2), Step::wait(ms(20))]));
    let second = rig.start(to(y, 1.0, 20).delay(ms(10)).repeat(1));
    rig.advance(ms(100));
    let events: Vec<_> = rig.events().iter().map(|event| (event.time, event.playback, event.kind)).collect();
    let expected = [
        (0, first, Started),
        (10, second, Started),
        (30, first, StepEnded { tag: 1 }),
        (30, first, Cue { tag: 2 }),
        (30, second, Looped { count: 1 }),
        (50, first, Completed),
        (50, second, Completed),
        (50, Default::default(), Idle(Clock::MAIN)),
    ];
    assert_eq!(events, expected.map(|(time, playback, kind)| (ms(time), playback, kind)));
}

fn repeats_of_a_step_and_of_the_whole_multiply<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    let run = rig.start_with(to(x, 100.0, 100).delay(ms(50)).repeat(1).yoyo(), kept().repeat(2));
    assert_eq!(rig.status(run).unwrap().duration, Some(own(750)));
    assert_eq!(laps(&rig.run(250 + 50 + 120)), 1);
    rig.shows(x, 80.0);
}

fn an_endless_tail_loops_and_finishes_with_its_pass<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    let run = rig.start(Step::sequence(&[to(x, 20.0, 50), to(x, 120.0, 100).forever().yoyo()]));
    assert_eq!(rig.status(run).unwrap().duration, None);
    // A day is more ticks than 32 bits hold.
    (0..24).for_each(|_| rig.advance(ms(3_600_000)));
    rig.run(50 + 130);
    rig.shows(x, 90.0);
    rig.finish(run).unwrap();
    assert_eq!((rig.at(x), rig.state(run)), (20.0, PlaybackState::Completed));
}

fn an_angle_goes_the_short_way_on_request<S: Scalar>() {
    let (mut rig, [short, long]) = Rig::<S>::new();
    let turn = |channel| Step::from_to(channel, num(350.0), num(30.0)).over(ms(100));
    rig.start(turn(short).angle(num(360.0)));
    rig.start(turn(long));
    rig.run(50);
    rig.shows(short, 10.0);
    rig.shows(long, 190.0);
    rig.run(50);
    assert_eq!(rig.at(short), 30.0);
}

fn a_path_is_followed_at_even_speed_with_its_heading<S: Scalar>() {
    // Two straight sides of a square, with handles that would make the speed uneven.
    let corners = [[0, 0], [5, 0], [10, 0], [100, 0], [100, 40], [100, 90], [100, 100]];
    let points = corners.map(|point| point.map(|part| num::<S>(part.into())));
    let (mut rig, [x, y, heading]) = Rig::new();
    rig.start(Step::path(x, y, &points).heading(heading).over(ms(200)));
    for (step, expected) in [(30, [30.0, 0.0, 0.0]), (40, [70.0, 0.0, 0.0]), (80, [100.0, 50.0, FRAC_PI_2])] {
        rig.run(step);
        assert_near(rig.at(x), expected[0], 0.5);
        assert_near(rig.at(y), expected[1], 0.5);
        assert_near(rig.at(heading), expected[2], 1e-3);
    }
    rig.run(50);
    assert_eq!([rig.at(x), rig.at(y)], [100.0; 2]);
}

fn a_staircase_jumps_on_the_very_tick<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    rig.start(Step::to(x, num(90.0)).over(Ticks::new(300)).ease(Steps::new(3, Jump::End).unwrap().into()));
    rig.advance(Ticks::new(99));
    rig.shows(x, 0.0);
    rig.advance(Ticks::new(1));
    rig.shows(x, 30.0);
}

fn the_host_eases_a_vector<S: Scalar>() {
    let (mut rig, [x, y]) = Rig::<S>::new();
    rig.start(Step::all(&[Goal::to(x, num(100.0)), Goal::by(y, num(-40.0))]).over(ms(100)).ease_by_host(0));
    rig.run(50);
    rig.shows(x, 25.0);
    rig.shows(y, -10.0);
}

fn a_long_step_costs_no_more_than_a_short_one<S: Scalar>() {
    let work = |millis| {
        let (mut rig, [x]) = Rig::<S>::new();
        let steps = [to(x, 1.0, 4).ease_by_host(0).repeat(2), to(x, 0.0, 4).ease_by_host(0)];
        rig.start_with(Step::sequence(&steps), Options::new().forever());
        let events = rig.run(millis);
        (rig.host().easings.get(), events.len())
    };
    assert_eq!(work(16 * 100_000 + 1), work(16 + 1));
    assert!(work(17).0 > 0);
}

fn the_longest_step_over_the_shortest_loops_counts_what_it_drops<S: Scalar>() {
    let (mut rig, []) = Rig::<S>::with(Capacity::new().events(0));
    let inner = [Step::wait(Ticks::new(1)).tag(1).repeat(u16::MAX)];
    rig.start(Step::sequence(&inner).forever());
    rig.advance(Ticks::new(1 << 31));
    // Started, a tag on each tick, and a loop every 65,536.
    let count = if cfg!(tweenlet_compact) { u16::MAX.into() } else { 1 + (1 << 31) + (1 << 15) };
    assert_eq!((rig.take_dropped_events(), rig.kinds()), (count, vec![Dropped { count }]));
}

both_scalars!(
    play_writes_nothing_and_a_delay_holds_back_an_explicit_start,
    a_step_lasts_300_ms_unless_told,
    one_recipe_serves_many_targets_through_slots,
    events_come_in_order_of_time_and_then_of_play,
    repeats_of_a_step_and_of_the_whole_multiply,
    an_endless_tail_loops_and_finishes_with_its_pass,
    an_angle_goes_the_short_way_on_request,
    a_path_is_followed_at_even_speed_with_its_heading,
    a_staircase_jumps_on_the_very_tick,
    the_host_eases_a_vector,
    a_long_step_costs_no_more_than_a_short_one,
    the_longest_step_over_the_shortest_loops_counts_what_it_drops,
);
