//! Channels that are bound to the host's variables.

use tweenlet::math::Scalar;
use tweenlet::play::PlaybackState::{Cancelled, Completed, Playing};
use tweenlet::play::{CancelReason, Channel, Error, Playback, Step};

use crate::support::{Rig, kept, ms, num, own, to};

/// A tween of variable 0 that is 30% of the way to 100.
fn bound<S: Scalar>() -> (Rig<S>, Channel, Playback) {
    let (mut rig, [x]) = Rig::new();
    rig.bind(x, 0).unwrap();
    let run = rig.start(to(x, 100.0, 100));
    rig.run(30);
    (rig, x, run)
}

fn variable<S: Scalar>(rig: &Rig<S>) -> f64 {
    rig.host().values[0].unwrap().to_f64()
}

fn a_channel_takes_the_value_of_its_variable<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    rig.host_mut().values[2] = Some(num(7.0));
    rig.refuses(Error::UnknownVariable, |rig| rig.bind(x, 9));
    rig.bind(x, 2).unwrap();
    assert_eq!(rig.at(x), 7.0);
}

fn every_call_that_moves_a_channel_writes_its_variable<S: Scalar>() {
    let (mut rig, x, run) = bound::<S>();
    assert_eq!(variable(&rig).round(), 30.0);
    rig.seek(run, own(80)).unwrap();
    assert_eq!(variable(&rig).round(), 80.0);
    rig.finish(run).unwrap();
    assert_eq!(variable(&rig), 100.0);
    rig.set_value(x, num(7.0)).unwrap();
    assert_eq!(variable(&rig), 7.0);
}

fn a_value_that_stays_is_not_written_again<S: Scalar>() {
    let (mut rig, _, run) = bound::<S>();
    rig.pause(run).unwrap();
    rig.run(30);
    assert_eq!(rig.host().writes, 1);
}

fn an_outside_write_wins_at_an_advance_or_a_finish<S: Scalar>() {
    let (mut advanced, x, run) = bound::<S>();
    advanced.host_mut().values[0] = Some(num(7.0));
    let mut finished = advanced.clone();
    advanced.run(10);
    finished.finish(run).unwrap();
    for rig in [advanced, finished] {
        assert_eq!((variable(&rig), rig.at(x), rig.state(run)), (7.0, 7.0, Cancelled(CancelReason::Overwritten)));
    }
}

fn a_new_playback_starts_from_an_outside_write<S: Scalar>() {
    let (mut single, x, _) = bound::<S>();
    single.host_mut().values[0] = Some(num(80.0));
    let mut sequence = single.clone();
    single.start(to(x, 0.0, 80));
    sequence.start(Step::sequence(&[to(x, 0.0, 80)]));
    for mut rig in [single, sequence] {
        rig.run(10);
        rig.shows(x, 70.0);
    }
}

fn a_playback_can_follow_one_that_an_outside_write_has_doomed<S: Scalar>() {
    let (mut rig, x, run) = bound::<S>();
    rig.host_mut().values[0] = Some(num(80.0));
    let follower = rig.start_with(to(x, 0.0, 80), kept().after(&[run]));
    rig.run(500);
    assert_eq!((rig.state(follower), variable(&rig)), (Cancelled(CancelReason::LeaderCancelled), 80.0));
}

fn a_host_that_rounds_is_not_taken_for_another_writer<S: Scalar>() {
    let (mut rig, _, run) = bound::<S>();
    rig.host_mut().rounds = true;
    (0..720).for_each(|_| rig.advance(tweenlet::math::Ticks::new(7)));
    assert_eq!((variable(&rig), rig.state(run)), (100.0, Completed));
}

fn a_variable_that_is_gone_cancels_the_owner<S: Scalar>() {
    let (mut rig, x, run) = bound::<S>();
    rig.host_mut().values[0] = None;
    rig.run(10);
    assert_eq!(rig.state(run), Cancelled(CancelReason::Unavailable));
    rig.shows(x, 30.0);
}

fn an_unbound_variable_is_left_alone<S: Scalar>() {
    let (mut rig, x, run) = bound::<S>();
    rig.unbind(x).unwrap();
    rig.host_mut().values[0] = Some(num(7.0));
    rig.run(10);
    assert_eq!((variable(&rig), rig.state(run)), (7.0, Playing));
}

fn a_restore_rewrites_the_variables<S: Scalar>() {
    let (mut rig, _, run) = bound::<S>();
    let saved = rig.save();
    rig.host_mut().values[0] = Some(num(7.0));
    rig.restore(&saved).unwrap();
    assert_eq!(variable(&rig).round(), 30.0);
    rig.advance(ms(10));
    assert_eq!(rig.state(run), Playing);
}

#[test]
fn a_nan_in_a_variable_cancels_the_owner_and_never_reaches_the_channel() {
    let (mut rig, x, run) = bound::<f32>();
    rig.host_mut().values[0] = Some(f32::NAN);
    rig.run(10);
    assert!(variable(&rig).is_nan());
    assert_eq!(rig.state(run), Cancelled(CancelReason::Overwritten));
    rig.shows(x, 30.0);
}

both_scalars!(
    a_channel_takes_the_value_of_its_variable,
    every_call_that_moves_a_channel_writes_its_variable,
    a_value_that_stays_is_not_written_again,
    an_outside_write_wins_at_an_advance_or_a_finish,
    a_new_playback_starts_from_an_outside_write,
    a_playback_can_follow_one_that_an_outside_write_has_doomed,
    a_host_that_rounds_is_not_taken_for_another_writer,
    a_variable_that_is_gone_cancels_the_owner,
    an_unbound_variable_is_left_alone,
    a_restore_rewrites_the_variables,
);
