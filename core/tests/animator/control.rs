//! Controlling a playback, and asking how far it has got.

use tweenlet::math::{Curve, Q16, Scalar};
use tweenlet::play::EventKind::{Cancelled, Completed, Idle, Started};
use tweenlet::play::{CancelReason, Channel, Clock, Error, Options, Playback, PlaybackState, Step, StopAt};

use crate::support::{Rig, assert_near, kept, line, ms, num, own, to};

/// Checks a single tween, a sequence and a clip, each of which goes from 0 to 100 in 100 ms.
fn for_each_source<S: Scalar>(options: Options, check: impl Fn(&mut Rig<S>, Channel, Playback)) {
    for source in 0..3 {
        let (mut rig, [x]) = Rig::new();
        let run = match source {
            0 => rig.start_with(to(x, 100.0, 100), options),
            1 => rig.start_with(Step::sequence(&[to(x, 40.0, 40), to(x, 100.0, 60)]), options),
            _ => rig.start_clip(&line(&[(0, 0.0), (40, 40.0), (100, 100.0)], &[]), &[x], options),
        };
        check(&mut rig, x, run);
    }
}

fn a_pause_holds_the_value_and_the_channel<S: Scalar>() {
    for_each_source::<S>(kept(), |rig, x, run| {
        rig.run(30);
        rig.pause(run).unwrap();
        assert_eq!((rig.run(500), rig.state(run), rig.owner(x)), (vec![], PlaybackState::Paused, Ok(Some(run))));
        rig.shows(x, 30.0);
        rig.resume(run).unwrap();
        rig.run(30);
        rig.shows(x, 60.0);
    });
}

fn a_pause_holds_a_delay_too<S: Scalar>() {
    for_each_source::<S>(kept().delay(ms(50)), |rig, x, run| {
        rig.run(20);
        rig.pause(run).unwrap();
        rig.run(500);
        assert_eq!(rig.status(run).unwrap().delay, ms(30));
        rig.resume(run).unwrap();
        rig.run(40);
        rig.shows(x, 10.0);
    });
}

fn a_cancel_keeps_the_value_and_never_completes<S: Scalar>() {
    for_each_source::<S>(kept(), |rig, x, run| {
        rig.run(30);
        rig.cancel(run).and_then(|()| rig.cancel(run)).and_then(|()| rig.finish(run)).unwrap();
        assert_eq!(rig.run(500), [Cancelled(CancelReason::Cancelled), Idle(Clock::MAIN)]);
        assert_eq!((rig.owner(x), rig.status(run).unwrap().elapsed), (Ok(None), own(30)));
        rig.shows(x, 30.0);
    });
}

fn a_stop_leaves_the_start_the_end_or_given_values<S: Scalar>() {
    for_each_source::<S>(kept(), |rig, x, run| {
        rig.run(60);
        let given = [(x, num(7.0))];
        let stops = [StopAt::Current, StopAt::Start, StopAt::End, StopAt::Values(&given)];
        for (at, expected) in stops.into_iter().zip([60.0, 0.0, 100.0, 7.0]) {
            let mut rig = rig.clone();
            rig.stop(run, at).unwrap();
            assert_eq!(rig.run(10), [Cancelled(CancelReason::Stopped), Idle(Clock::MAIN)]);
            rig.shows(x, expected);
        }
    });
}

fn finish_works_while_paused_or_delayed<S: Scalar>() {
    for options in [kept().paused(true), kept().delay(ms(500))] {
        for_each_source::<S>(options, |rig, x, run| {
            rig.run(10);
            rig.finish(run).unwrap();
            assert_eq!((rig.at(x), rig.run(10)), (100.0, vec![Completed, Idle(Clock::MAIN)]));
            assert_eq!(rig.status(run).unwrap().progress, S::ONE);
        });
    }
}

fn a_speed_applies_from_when_it_is_set<S: Scalar>() {
    for_each_source::<S>(kept().speed(Q16::from_num(0.5)), |rig, x, run| {
        for (speed, expected) in [(3, 10.0), (0, 70.0), (1, 70.0), (1, 90.0)] {
            rig.run(20);
            rig.shows(x, expected);
            rig.set_speed(run, Q16::from_num(speed)).unwrap();
        }
    });
}

fn a_reversed_playback_completes_at_its_start<S: Scalar>() {
    for_each_source::<S>(kept().repeat(1), |rig, x, run| {
        rig.run(130);
        rig.reverse(run).unwrap();
        assert_eq!(rig.final_value(x), Ok(S::ZERO));
        rig.run(50);
        rig.shows(x, 80.0);
        assert!(rig.status(run).unwrap().is_reversed);
        assert_eq!((rig.run(79), rig.run(1), rig.at(x)), (vec![], vec![Completed, Idle(Clock::MAIN)], 0.0));
    });
}

fn a_seek_drops_the_delay_and_shows_its_values_while_paused<S: Scalar>() {
    for_each_source::<S>(kept().delay(ms(500)).paused(true).repeat(1).yoyo(), |rig, x, run| {
        rig.seek(run, own(130)).unwrap();
        rig.shows(x, 70.0);
        rig.resume(run).unwrap();
        assert_eq!(rig.run(10), [Started]);
        rig.shows(x, 60.0);
    });
}

fn a_seek_past_the_end_completes_at_the_next_advance<S: Scalar>() {
    for_each_source::<S>(kept(), |rig, x, run| {
        rig.run(10);
        rig.seek(run, u64::MAX).unwrap();
        assert_eq!((rig.at(x), rig.kinds()), (100.0, vec![]));
        assert_eq!(rig.run(0), [Completed, Idle(Clock::MAIN)]);
    });
}

fn advance_to_completes_only_at_the_end<S: Scalar>() {
    for_each_source::<S>(kept(), |rig, x, run| {
        for time in [70, 0] {
            rig.advance_to(run, own(time)).unwrap();
            rig.shows(x, time.into());
        }
        assert_eq!(rig.kinds(), [Started]);
        rig.advance_to(run, own(100)).unwrap();
        assert_eq!(rig.kinds(), [Completed, Idle(Clock::MAIN)]);
    });
}

fn the_status_counts_own_time_over_all_passes<S: Scalar>() {
    for_each_source::<S>(kept().delay(ms(50)).repeat(3), |rig, _, run| {
        rig.run(300);
        let status = rig.status(run).unwrap();
        assert_eq!((status.elapsed, status.duration, status.pass), (own(250), Some(own(400)), 2));
        assert_near(status.progress.to_f64(), 0.625, 1e-4);
    });
    for_each_source::<S>(kept().forever(), |rig, _, run| {
        rig.run(730);
        let status = rig.status(run).unwrap();
        assert_eq!((status.elapsed, status.duration, status.pass), (own(730), None, 7));
        assert_near(status.progress.to_f64(), 0.3, 1e-4);
    });
}

fn an_endless_playback_run_backwards_can_seek_to_its_own_elapsed_time<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    let run = rig.start_with(to(x, 100.0, 1000), kept().forever().reversed());
    rig.run(1300);
    rig.shows(x, 70.0);
    let elapsed = rig.status(run).unwrap().elapsed;
    rig.seek(run, elapsed).unwrap();
    rig.shows(x, 70.0);
}

fn advancing_back_to_the_start_of_a_pass_lands_where_a_seek_does<S: Scalar>() {
    for (options, time) in [(kept().forever(), 0), (kept().forever(), 100), (kept().repeat(2), 100)] {
        for_each_source::<S>(options, |rig, x, run| {
            rig.run(time + 30);
            rig.advance_to(run, own(time)).unwrap();
            assert_eq!((rig.at(x), rig.status(run).unwrap().elapsed), (0.0, own(time)));
            assert_eq!(rig.run(10), []);
        });
    }
}

fn the_final_value_of_an_odd_yoyo_is_its_start<S: Scalar>() {
    for (repeat, expected) in [(1, 0.0), (2, 100.0)] {
        for_each_source::<S>(kept().repeat(repeat).yoyo(), |rig, x, _| {
            rig.run(30);
            assert_eq!(rig.final_value(x), Ok(num(expected)));
        });
    }
}

fn a_released_channel_stays_while_the_playback_goes_on<S: Scalar>() {
    for_each_source::<S>(kept(), |rig, x, run| {
        rig.run(30);
        rig.release(run, x).unwrap();
        assert_eq!((rig.run(69), rig.run(1)), (vec![], vec![Completed, Idle(Clock::MAIN)]));
        rig.shows(x, 30.0);
    });
}

fn a_playback_leaves_a_released_channel_to_its_next_owner<S: Scalar>() {
    for_each_source::<S>(kept(), |rig, x, run| {
        rig.release(run, x).unwrap();
        rig.start(to(x, -100.0, 100).curve(Curve::InQuad));
        rig.run(30);
        rig.finish(run).unwrap();
        rig.shows(x, -9.0);
        rig.run(20);
        rig.shows(x, -25.0);
    });
}

fn a_handle_goes_stale_at_the_end_unless_it_is_kept<S: Scalar>() {
    for_each_source::<S>(Options::new(), |rig, _, run| {
        rig.run(100);
        rig.refuses(Error::StalePlayback, |rig| rig.status(run));
    });
    for_each_source::<S>(kept(), |rig, _, run| {
        rig.run(100);
        assert_eq!(rig.state(run), PlaybackState::Completed);
        rig.forget(run).unwrap();
        rig.refuses(Error::StalePlayback, |rig| rig.forget(run));
    });
}

both_scalars!(
    a_pause_holds_the_value_and_the_channel,
    a_pause_holds_a_delay_too,
    a_cancel_keeps_the_value_and_never_completes,
    a_stop_leaves_the_start_the_end_or_given_values,
    finish_works_while_paused_or_delayed,
    a_speed_applies_from_when_it_is_set,
    a_reversed_playback_completes_at_its_start,
    a_seek_drops_the_delay_and_shows_its_values_while_paused,
    a_seek_past_the_end_completes_at_the_next_advance,
    advance_to_completes_only_at_the_end,
    the_status_counts_own_time_over_all_passes,
    an_endless_playback_run_backwards_can_seek_to_its_own_elapsed_time,
    advancing_back_to_the_start_of_a_pass_lands_where_a_seek_does,
    the_final_value_of_an_odd_yoyo_is_its_start,
    a_released_channel_stays_while_the_playback_goes_on,
    a_playback_leaves_a_released_channel_to_its_next_owner,
    a_handle_goes_stale_at_the_end_unless_it_is_kept,
);
