//! Faults that other animation libraries have had.

use std::f64::consts::FRAC_1_SQRT_2;

use tweenlet::clip::{ClipDraft, Shape, TimedKey, ValueKind};
use tweenlet::math::{Curve, Easing, Q16, Scalar, Stop, Stops, Ticks, rgb888};
use tweenlet::play::{Channel, Error, EventKind, Goal, Options, PlaybackState, Step, Ticker};

use crate::support::{Rig, assert_near, by_scalar, clip, kept, laps, line, ms, num, own, spring, to, tween_bound};

#[test]
fn a_long_wide_tween_keeps_its_precision() {
    let (mut rig, [x]) = Rig::<f32>::new();
    rig.start(to(x, 3e6, 3_000_000));
    rig.run(1);
    assert_near(rig.at(x), 1.0, 1e-6);
    rig.run(2_499_999);
    assert_near(rig.at(x), 2.5e6, 0.5);
    assert!(Q16::from_f64(3e6).is_err());
}

fn a_falling_value_never_wraps<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    rig.start(Step::from_to(x, num(1000.0), S::ZERO).over(ms(2000)).rounded());
    for time in 1..=2000 {
        rig.run(1);
        assert!((0.0..=1000.0).contains(&rig.at(x)));
        assert!(time != 500 || rig.at(x) == 750.0);
    }
    assert_eq!(rig.at(x), 0.0);
}

fn a_tween_runs_on_across_a_wrap_of_the_tick_source<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    let (mut ticker, run) = (Ticker::millis(4_294_967_196), rig.start(to(x, 100.0, 200)));
    for (now, expected) in [(0, 50.0), (50, 75.0), (100, 100.0)] {
        rig.advance(ticker.step(now).unwrap());
        rig.shows(x, expected);
    }
    assert_eq!(rig.state(run), PlaybackState::Completed);
}

fn a_loop_loses_no_time_at_its_end<S: Scalar>() {
    let (mut framed, [x]) = Rig::<S>::new();
    framed.start(to(x, 360.0, 1000).forever());
    let mut leaped = framed.clone();
    (0..3637).for_each(|_| _ = framed.run(33));
    leaped.run(120_021);
    assert_near(framed.at(x), 7.56, tween_bound::<S>(360.0));
    assert_eq!(framed.at(x), leaped.at(x));
}

fn a_tween_started_after_a_long_sleep_begins_at_its_start<S: Scalar>() {
    let ((mut rig, [x]), mut ticker) = (Rig::<S>::new(), Ticker::millis(0));
    rig.advance(ticker.step(3_600_000).unwrap());
    rig.start(to(x, 100.0, 200));
    rig.advance(ticker.step(3_600_050).unwrap());
    rig.shows(x, 25.0);
}

fn a_zero_duration_completes_once_at_the_next_advance<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    rig.start(to(x, 100.0, 0));
    assert_eq!(rig.at(x), 0.0);
    let events = [rig.run(0), rig.run(0), rig.run(16)];
    assert_eq!(events[0][..2], [EventKind::Started, EventKind::Completed]);
    assert_eq!((rig.at(x), events[1].len(), events[2].len()), (100.0, 0, 0));
}

fn an_endless_loop_of_zero_length_is_refused<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    rig.refuses(Error::EndlessZeroLength, |rig| rig.play(to(x, 1.0, 0).forever()));
}

fn a_restarted_pulse_rests_exactly_at_zero<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    for _ in 0..1000 {
        rig.start_with(Step::sequence(&[to(x, 0.8, 200), to(x, 0.0, 200)]), Options::new());
        rig.run(390);
    }
    assert!(rig.at(x) > 0.0);
    rig.run(10);
    assert_eq!(rig.at(x), 0.0);
}

fn jumping_to_the_first_key_lands_on_it<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    let run = rig.start_clip(&line(&[(0, 0.0), (100, 100.0), (200, 200.0)], &[]), &[x], kept());
    rig.run(150);
    rig.seek(run, 0u64).unwrap();
    assert_eq!(rig.at(x), 0.0);
}

fn a_later_step_does_not_apply_its_start_early<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    let run = rig.start(Step::sequence(&[to(x, 100.0, 2000), Step::from_to(x, num(100.0), num(40.0)).over(ms(2000))]));
    for (time, expected) in [(3000, 70.0), (0, 0.0), (1000, 50.0), (3000, 70.0), (1000, 50.0), (0, 0.0)] {
        rig.seek(run, own(time)).unwrap();
        rig.shows(x, expected);
    }
}

fn finishing_an_endless_yoyo_ends_its_leg<S: Scalar>() {
    for (time, expected) in [(2100, 0.7), (2600, 1.0)] {
        let (mut rig, [x]) = Rig::<S>::new();
        let run = rig.start(Step::from_to(x, S::ONE, num(0.7)).over(ms(500)).forever().yoyo());
        rig.run(time);
        rig.finish(run).unwrap();
        assert_eq!((rig.value(x), rig.state(run)), (Ok(num(expected)), PlaybackState::Completed));
    }
}

fn reversing_retraces_the_curve<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    rig.start_with(to(x, 100.0, 1000).curve(Curve::InQuad), kept().reversed());
    rig.run(250);
    rig.shows(x, 56.25);
}

fn a_frame_longer_than_the_clip_keeps_its_position_and_events<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    rig.start_clip(&line(&[(0, 0.0), (100, 100.0)], &[("hit", 50)]), &[x], kept().forever());
    rig.advance(ms(350));
    let events = rig.events();
    let cues = events.iter().filter(|event| matches!(event.kind, EventKind::ClipCue(_)));
    assert_eq!(cues.map(|event| event.time).collect::<Vec<_>>(), [50, 150, 250, 350].map(ms));
    assert_eq!(laps(&events.iter().map(|event| event.kind).collect::<Vec<_>>()), 3);
    rig.shows(x, 50.0);
}

fn a_step_of_whole_loops_reports_them_all<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    rig.start(to(x, 100.0, 1000).forever());
    assert_eq!((laps(&rig.run(17_000)), rig.at(x)), (17, 0.0));
}

fn fast_reverse_play_fires_each_clip_cue_in_turn<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    let clip = line(&[(0, 0.0), (400, 1.0)], &[("A", 100), ("B", 200), ("C", 300)]);
    rig.start_clip(&clip, &[x], kept().reversed());
    rig.advance(ms(400));
    assert_eq!(rig.unread_names(), ["C", "B", "A"]);
}

fn advancing_to_an_earlier_time_fires_each_recipe_cue_in_turn<S: Scalar>() {
    let (mut rig, []) = Rig::<S>::new();
    let [a, b, c] = [1, 2, 3].map(|tag| Step::cue(tag).delay(ms(100)));
    let run = rig.start(Step::sequence(&[a, b, c, Step::wait(ms(200))]));
    rig.run(400);
    rig.advance_to(run, 0u64).unwrap();
    assert_eq!(rig.unread_names(), ["3", "2", "1"]);
}

fn cues_on_the_boundaries_fire_once_in_either_direction<S: Scalar>() {
    let clip = line::<S>(&[(0, 0.0), (1000, 1.0)], &[("first", 0), ("last", 1000)]);
    for step in [1, 16, 5000] {
        let (mut rig, [x]) = Rig::new();
        for options in [kept(), kept().reversed()] {
            rig.start_clip(&clip, &[x], options);
            (0..1100u32.div_ceil(step)).for_each(|_| rig.advance(ms(step)));
        }
        assert_eq!(rig.unread_names(), ["first", "last", "last", "first"]);
    }
}

fn seek_is_silent_and_advance_to_is_not<S: Scalar>() {
    let (mut silent, [x]) = Rig::<S>::new();
    let run = silent.start_clip(&line(&[(0, 0.0), (5000, 100.0)], &[("hit", 1000)]), &[x], kept());
    let mut loud = silent.clone();
    silent.seek(run, own(4000)).unwrap();
    loud.advance_to(run, own(4000)).unwrap();
    assert_eq!((silent.kinds(), loud.unread_names()), (vec![], vec!["hit".to_owned()]));
    silent.shows(x, 80.0);
    loud.shows(x, 80.0);
}

fn skipping_to_the_end_fires_the_cues_on_request<S: Scalar>() {
    let (mut loud, []) = Rig::<S>::new();
    let wait = Step::wait(ms(100));
    let run = loud.start(Step::sequence(&[wait, Step::cue(100), wait, Step::cue(200), wait]));
    loud.run(50);
    let mut silent = loud.clone();
    loud.advance_to_end(run).unwrap();
    silent.finish(run).unwrap();
    assert_eq!(loud.kinds()[..3], [EventKind::Cue { tag: 100 }, EventKind::Cue { tag: 200 }, EventKind::Completed]);
    assert_eq!(silent.kinds()[0], EventKind::Completed);
}

fn cancelling_and_playing_from_an_event_is_safe<S: Scalar>() {
    let (mut rig, [w, x, y, z]) = Rig::<S>::new();
    let [a, b, _] = [to(w, 1.0, 100), to(x, 100.0, 200), to(y, 100.0, 200)].map(|step| rig.play(step).unwrap());
    rig.advance(ms(100));
    let mut started = None;
    while let Some(event) = rig.next_event() {
        if (event.playback, event.kind) == (a, EventKind::Completed) {
            started = rig.play(to(z, 100.0, 200)).ok();
            assert_eq!((rig.cancel(a), rig.cancel(b)), (Err(Error::StalePlayback), Ok(())));
        }
    }
    rig.shows(y, 50.0);
    let status = rig.status(started.unwrap()).unwrap();
    assert_eq!((rig.at(z), status.elapsed, status.state), (0.0, 0, PlaybackState::Playing));
}

/// For a displacement of this size. The expected values have three decimals.
fn spring_bound<S: Scalar>(size: f64) -> f64 {
    size * by_scalar::<S>(1e-4, 1e-3) + 5e-4
}

fn a_long_frame_does_not_throw_a_spring<S: Scalar>() {
    for (time, expected) in [(100, 34.030), (500, 107.459), (2000, 100.002)] {
        let (mut leaped, [x]) = Rig::<S>::new();
        leaped.start(Step::to(x, num(100.0)).spring(spring()));
        let mut framed = leaped.clone();
        leaped.run(time);
        (0..time).for_each(|_| _ = framed.run(1));
        assert_near(leaped.at(x), expected, spring_bound::<S>(100.0));
        assert_eq!(leaped.at(x), framed.at(x));
    }
}

fn a_new_target_keeps_the_velocity<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    rig.start(Step::to(x, num(100.0)).spring(spring()));
    rig.run(100);
    assert_near(rig.velocity(x).unwrap().to_f64(), 533.507, spring_bound::<S>(533.0));
    rig.start(Step::to(x, S::ZERO).spring(spring()));
    assert_near(rig.velocity(x).unwrap().to_f64(), 533.507, spring_bound::<S>(533.0));
    rig.run(100);
    assert_near(rig.at(x), 50.913, spring_bound::<S>(100.0));
}

fn a_spring_on_its_target_answers_a_push<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    let run = rig.start(Step::one(Goal::to(x, S::ZERO).velocity(num(100.0))).spring(spring()));
    rig.run(100);
    assert_near(rig.at(x), 5.335, spring_bound::<S>(5.5));
    rig.run(10_000);
    assert_eq!((rig.at(x), rig.state(run)), (0.0, PlaybackState::Completed));
}

fn overshoot_clamps_a_colour_but_not_a_position<S: Scalar>() {
    let (mut rig, [blue, x]) = Rig::<S>::new();
    let stops = [(0.0, 0.0), (0.5, 1.1), (1.0, 1.0)].map(|(x, y)| Stop::new(num(x), num(y)));
    let easing = Easing::from(Stops::new(&stops).unwrap());
    rig.start(Step::from_to(blue, num(127.0 / 255.0), S::ONE).over(ms(100)).ease(easing).color());
    rig.start(to(x, 100.0, 100).ease(easing));
    rig.run(50);
    assert_eq!((rig.at(blue), rgb888([S::ZERO, S::ZERO, rig.value(blue).unwrap()])), (1.0, [0, 0, 255]));
    rig.shows(x, 110.0);
}

#[track_caller]
fn assert_rotation<S: Scalar>(rig: &Rig<S>, channels: [Channel; 4], expected: [f64; 4]) {
    let sign = (rig.at(channels[3]) * expected[3]).signum();
    channels.iter().zip(expected).for_each(|(&channel, part)| assert_near(sign * rig.at(channel), part, 1e-4));
}

fn a_rotation_takes_the_short_way<S: Scalar>() {
    let (mut rig, q) = Rig::<S>::new::<4>();
    let (from, to) = ([0.0, 0.0, FRAC_1_SQRT_2, -FRAC_1_SQRT_2], [0.0, 0.0, 0.0, 1.0]);
    let goals = [0, 1, 2, 3].map(|nth| Goal::from_to(q[nth], num(from[nth]), num(to[nth])));
    rig.start(Step::all(&goals).rotation().over(ms(100)));
    rig.run(50);
    assert_rotation(&rig, q, [0.0, 0.0, 0.38268, -0.92388]);
}

fn cubic_rotation_keys_give_unit_length<S: Scalar>() {
    let [still, from, to] =
        [[0.0; 4], [0.0, 0.0, 0.0, 1.0], [0.0, 0.0, FRAC_1_SQRT_2, FRAC_1_SQRT_2]].map(|q| q.map(num::<S>));
    let shape = Shape::Hermite { leave: (&still).into(), arrive: (&still).into() };
    let keys = [TimedKey::new(Ticks::ZERO, &from).shape(shape), TimedKey::new(ms(100), &to)];
    let turn = clip(ClipDraft::timed("turn"), |writer| writer.add_timed_track("q", ValueKind::Rotation, keys).unwrap());
    let (mut rig, q) = Rig::new::<4>();
    rig.start_clip(&turn, &q, kept());
    rig.run(50);
    assert_rotation(&rig, q, [0.0, 0.0, 0.38268, 0.92388]);
}

fn fade_to<S: Scalar>(rig: &mut Rig<S>, channel: Channel, value: f64) {
    rig.start_clip(&line(&[(0, value)], &[]), &[channel], Options::new().fade(ms(1000), Curve::Linear));
}

fn quick_changes_of_state_do_not_break_the_blend<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    fade_to(&mut rig, x, 100.0);
    rig.run(300);
    rig.shows(x, 30.0);
    fade_to(&mut rig, x, 0.0);
    rig.run(0);
    rig.shows(x, 30.0);
    rig.run(1000);
    assert_eq!(rig.at(x), 0.0);

    let capacity = rig.capacity();
    for switch in 0..1000 {
        fade_to(&mut rig, x, f64::from(switch % 2) * 100.0);
        rig.run(7);
    }
    assert_eq!(rig.capacity(), capacity);
}

fn a_blend_can_be_rolled_back_and_replayed<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    rig.add_bank(line(&[(0, 0.0)], &[]).bank().into()).unwrap();
    fade_to(&mut rig, x, 100.0);
    rig.run(200);
    let saved = rig.save();
    let play_on = |rig: &mut Rig<S>| {
        rig.advance(ms(100));
        fade_to(rig, x, 0.0);
        rig.advance(ms(30));
        (rig.save(), rig.events())
    };
    let first = play_on(&mut rig);
    rig.restore(&saved).unwrap();
    rig.shows(x, 20.0);
    assert_eq!(play_on(&mut rig), first);
}

fn a_rounded_value_is_reported_only_when_it_changes<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    rig.start(to(x, 10.0, 10_000).rounded());
    let has_changed = |_: &u32| {
        rig.run(20);
        rig.changed().eq([x])
    };
    let changes: Vec<_> = (1..=500).map(|poll| 20 * poll).filter(has_changed).collect();
    assert_eq!((changes.len(), changes[0]), (10, 500));
}

both_scalars!(
    a_falling_value_never_wraps,
    a_tween_runs_on_across_a_wrap_of_the_tick_source,
    a_loop_loses_no_time_at_its_end,
    a_tween_started_after_a_long_sleep_begins_at_its_start,
    a_zero_duration_completes_once_at_the_next_advance,
    an_endless_loop_of_zero_length_is_refused,
    a_restarted_pulse_rests_exactly_at_zero,
    jumping_to_the_first_key_lands_on_it,
    a_later_step_does_not_apply_its_start_early,
    finishing_an_endless_yoyo_ends_its_leg,
    reversing_retraces_the_curve,
    a_frame_longer_than_the_clip_keeps_its_position_and_events,
    a_step_of_whole_loops_reports_them_all,
    fast_reverse_play_fires_each_clip_cue_in_turn,
    advancing_to_an_earlier_time_fires_each_recipe_cue_in_turn,
    cues_on_the_boundaries_fire_once_in_either_direction,
    seek_is_silent_and_advance_to_is_not,
    skipping_to_the_end_fires_the_cues_on_request,
    cancelling_and_playing_from_an_event_is_safe,
    a_long_frame_does_not_throw_a_spring,
    a_new_target_keeps_the_velocity,
    a_spring_on_its_target_answers_a_push,
    overshoot_clamps_a_colour_but_not_a_position,
    a_rotation_takes_the_short_way,
    cubic_rotation_keys_give_unit_length,
    quick_changes_of_state_do_not_break_the_blend,
    a_blend_can_be_rolled_back_and_replayed,
    a_rounded_value_is_reported_only_when_it_changes,
);
