//! Who gets a channel, and why the other playback ends.

use tweenlet::math::Scalar;
use tweenlet::play::PlaybackState::{Cancelled, Playing};
use tweenlet::play::{CancelReason, Channel, Error, Playback, Policy, Step};

use crate::support::{Rig, kept, line, ms, num, to};

/// One playback that is 30% of the way to 100 on both channels.
fn pair<S: Scalar>() -> (Rig<S>, [Channel; 2], Playback) {
    let (mut rig, [x, y]) = Rig::new();
    let run = rig.start(Step::parallel(&[to(x, 100.0, 100), to(y, 100.0, 100)]));
    rig.run(30);
    (rig, [x, y], run)
}

fn a_newcomer_replaces_the_whole_older_playback<S: Scalar>() {
    let (mut rig, [x, y], old) = pair::<S>();
    rig.start(to(x, 0.0, 30));
    rig.run(10);
    assert_eq!((rig.state(old), rig.owner(y)), (Cancelled(CancelReason::Replaced), Ok(None)));
    rig.shows(x, 20.0);
    rig.shows(y, 30.0);
}

fn a_take_over_leaves_the_rest_and_ends_a_playback_left_with_nothing<S: Scalar>() {
    let (mut rig, [x, y], old) = pair::<S>();
    rig.start_with(to(x, 0.0, 30), kept().policy(Policy::TakeOver));
    rig.run(40);
    assert_eq!((rig.state(old), rig.at(x)), (Playing, 0.0));
    rig.shows(y, 70.0);
    rig.start_with(to(y, 0.0, 30), kept().policy(Policy::TakeOver));
    assert_eq!(rig.state(old), Cancelled(CancelReason::Replaced));
}

fn a_rejecting_newcomer_is_refused<S: Scalar>() {
    let (mut rig, [x, _], _) = pair::<S>();
    rig.refuses(Error::Busy, |rig| rig.play_with(to(x, 0.0, 30), kept().policy(Policy::Reject).priority(9)));
}

fn a_higher_priority_is_never_robbed_and_an_equal_one_is<S: Scalar>() {
    let (mut rig, [x, y]) = Rig::<S>::new();
    rig.start(to(x, 1.0, 100));
    let high = rig.start_with(to(y, 1.0, 100), kept().priority(1));
    let both = [to(x, 0.0, 10), to(y, 0.0, 10)];
    for policy in [Policy::Replace, Policy::TakeOver] {
        rig.refuses(Error::Busy, |rig| rig.play_with(Step::parallel(&both), kept().policy(policy)));
    }
    rig.start_with(Step::parallel(&both), kept().priority(1));
    assert_eq!(rig.state(high), Cancelled(CancelReason::Replaced));
}

fn a_locked_channel_is_never_robbed<S: Scalar>() {
    let (mut rig, [x, y], old) = pair::<S>();
    rig.set_locked(old, x, true).unwrap();
    rig.refuses(Error::Busy, |rig| rig.play_with(to(x, 0.0, 30), kept().priority(i8::MAX)));
    rig.start(to(y, 0.0, 30));
    rig.run(10);
    rig.shows(x, 40.0);
    rig.refuses(Error::NotOwner, |rig| rig.set_locked(old, y, true));
    rig.set_locked(old, x, false).unwrap();
    rig.start(to(x, 0.0, 30));
}

fn a_lock_ends_with_its_playback<S: Scalar>() {
    let (mut rig, [x, _], old) = pair::<S>();
    rig.set_locked(old, x, true).and_then(|()| rig.finish(old)).unwrap();
    rig.start(to(x, 0.0, 30));
    assert!(rig.play(to(x, 1.0, 30)).is_ok());
}

fn the_channels_of_later_steps_are_claimed_at_play<S: Scalar>() {
    let (mut rig, [x, y]) = Rig::<S>::new();
    let run = rig.start(Step::sequence(&[to(x, 1.0, 100), to(y, 1.0, 100)]).delay(ms(100)));
    assert_eq!(rig.owner(y), Ok(Some(run)));
}

fn a_write_wins_and_cancels_the_owner_even_of_a_lock<S: Scalar>() {
    let (mut rig, [x, y], old) = pair::<S>();
    rig.set_locked(old, x, true).and_then(|()| rig.set_value(x, num(7.0))).unwrap();
    rig.run(10);
    assert_eq!((rig.state(old), rig.at(x)), (Cancelled(CancelReason::Overwritten), 7.0));
    rig.shows(y, 30.0);
}

fn removing_a_channel_cancels_its_owner_and_those_that_wait_for_it<S: Scalar>() {
    let (mut rig, [x, _], old) = pair::<S>();
    let timer = rig.start(Step::wait(ms(10)));
    let waiting = rig.start_with(to(x, 0.0, 30), kept().after(&[timer]));
    rig.remove_channel(x).unwrap();
    assert_eq!([old, waiting].map(|run| rig.state(run)), [Cancelled(CancelReason::ChannelRemoved); 2]);
    let reused = rig.add_channel(num(5.0)).unwrap();
    rig.run(100);
    assert_eq!((reused.index(), rig.at(reused)), (x.index(), 5.0));
    rig.refuses(Error::StaleChannel, |rig| rig.set_value(x, S::ONE));
}

fn removing_a_bank_cancels_only_its_clips<S: Scalar>() {
    let (mut rig, [x, y, z]) = Rig::<S>::new();
    let (gone, stays) = (line(&[(0, 0.0), (50, 1.0)], &[]), line(&[(0, 0.0), (100, 100.0)], &[]));
    let runs = [rig.start_clip(&gone, &[x], kept()), rig.start_clip(&stays, &[y], kept()), rig.start(to(z, 1.0, 99))];
    rig.remove_bank(gone.bank()).unwrap();
    rig.run(30);
    assert_eq!(runs.map(|run| rig.state(run)), [Cancelled(CancelReason::BankRemoved), Playing, Playing]);
    rig.shows(y, 30.0);
    rig.refuses(Error::UnknownBank, |rig| rig.play_clip(&gone, &[x], kept()));
    rig.refuses(Error::UnknownBank, |rig| rig.remove_bank(gone.bank()));
}

both_scalars!(
    a_newcomer_replaces_the_whole_older_playback,
    a_take_over_leaves_the_rest_and_ends_a_playback_left_with_nothing,
    a_rejecting_newcomer_is_refused,
    a_higher_priority_is_never_robbed_and_an_equal_one_is,
    a_locked_channel_is_never_robbed,
    a_lock_ends_with_its_playback,
    the_channels_of_later_steps_are_claimed_at_play,
    a_write_wins_and_cancels_the_owner_even_of_a_lock,
    removing_a_channel_cancels_its_owner_and_those_that_wait_for_it,
    removing_a_bank_cancels_only_its_clips,
);
