//! Playbacks that start after others, or together with one.

use tweenlet::math::{Q16, Scalar};
use tweenlet::play::PlaybackState::{Cancelled, Completed};
use tweenlet::play::{CancelReason, Error, Options, Step};

use crate::support::{Rig, kept, ms, num, to};

fn a_follower_gets_the_leftover_time_and_the_end_value_of_its_leader<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    let leader = rig.start(to(x, 100.0, 100));
    rig.run(40);
    let follower = rig.start_with(to(x, 0.0, 100), kept().after(&[leader]).delay(ms(10)));
    assert_eq!((rig.owner(x), rig.status(follower).unwrap().is_waiting), (Ok(Some(leader)), true));
    rig.run(100);
    rig.shows(x, 70.0);
}

fn a_follower_waits_for_the_last_of_its_leaders_on_any_clock<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    let slow = rig.add_clock().unwrap();
    rig.set_clock_speed(slow, Q16::from_num(0.25)).unwrap();
    let leaders = [rig.start(Step::wait(ms(100))), rig.start_with(Step::wait(ms(50)), kept().clock(slow))];
    rig.start_with(to(x, 100.0, 100), kept().after(&leaders));
    rig.run(230);
    rig.shows(x, 30.0);
}

fn a_follower_waits_out_a_pause_and_starts_on_a_finish<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    let leader = rig.start_with(Step::wait(ms(10)), kept().paused(true));
    let follower = rig.start_with(to(x, 100.0, 100), kept().after(&[leader]));
    rig.run(500);
    rig.refuses(Error::Waiting, |rig| rig.seek(follower, 0u64));
    rig.refuses(Error::Waiting, |rig| rig.finish(follower));
    rig.finish(leader).unwrap();
    rig.run(20);
    rig.shows(x, 20.0);
}

fn a_leader_that_has_completed_is_not_waited_for<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    let [done, cancelled] = [10, 90].map(|time| rig.start(Step::wait(ms(time))));
    rig.run(50);
    rig.cancel(cancelled).unwrap();
    rig.refuses(Error::StalePlayback, |rig| rig.play_with(to(x, 100.0, 100), kept().after(&[cancelled])));
    rig.start_with(to(x, 100.0, 100), kept().after(&[done]));
    rig.run(20);
    rig.shows(x, 20.0);
}

fn a_long_chain_runs_or_is_cancelled_in_one_call<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    let first = rig.start(Step::wait(ms(1)));
    let link = |last, nth: u32| rig.start_with(Step::by(x, S::ONE).over(ms(nth % 2)), Options::new().after(&[last]));
    let last = (0..200).fold(first, link);
    let last = rig.start_with(Step::cue(0), kept().after(&[last]));
    let mut cancelled = rig.clone();
    rig.run(101);
    cancelled.cancel(first).unwrap();
    assert_eq!((rig.at(x), rig.state(last)), (200.0, Completed));
    assert_eq!((cancelled.at(x), cancelled.state(last)), (0.0, Cancelled(CancelReason::LeaderCancelled)));
}

fn a_follower_that_cannot_have_its_channel_is_cancelled<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    let leader = rig.start(Step::wait(ms(10)));
    let follower = rig.start_with(to(x, -100.0, 100), kept().after(&[leader]));
    rig.start_with(to(x, 100.0, 100), kept().priority(1));
    rig.run(50);
    assert_eq!(rig.state(follower), Cancelled(CancelReason::Refused));
    rig.shows(x, 50.0);
}

fn a_companion_shares_the_leaders_and_the_rest_of_the_delay<S: Scalar>() {
    let (mut rig, [x, y, z]) = Rig::<S>::new();
    let leader = rig.start(Step::wait(ms(100)));
    let first = rig.start_with(to(x, 100.0, 100), kept().after(&[leader]).delay(ms(50)));
    rig.start_with(to(y, 100.0, 100), kept().with(first));
    rig.run(120);
    rig.start_with(to(z, 100.0, 100), kept().with(first));
    rig.run(60);
    [x, y, z].into_iter().for_each(|channel| rig.shows(channel, 30.0));
}

fn a_companion_starts_together_whatever_the_speeds<S: Scalar>() {
    let (mut rig, [x, y]) = Rig::<S>::new();
    let first = rig.start_with(to(x, 100.0, 100), kept().delay(ms(100)).speed(num(2.0)));
    rig.start_with(to(y, 100.0, 100), kept().with(first));
    rig.run(60);
    rig.shows(x, 20.0);
    rig.shows(y, 10.0);
}

both_scalars!(
    a_follower_gets_the_leftover_time_and_the_end_value_of_its_leader,
    a_follower_waits_for_the_last_of_its_leaders_on_any_clock,
    a_follower_waits_out_a_pause_and_starts_on_a_finish,
    a_leader_that_has_completed_is_not_waited_for,
    a_long_chain_runs_or_is_cancelled_in_one_call,
    a_follower_that_cannot_have_its_channel_is_cancelled,
    a_companion_shares_the_leaders_and_the_rest_of_the_delay,
    a_companion_starts_together_whatever_the_speeds,
);
