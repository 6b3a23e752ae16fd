//! Clocks that run inside others.

use tweenlet::math::{Q16, Scalar};
use tweenlet::play::{Channel, Clock, Error, Wake};

use crate::support::{Rig, kept, ms, to};

/// The world's clock and the hero's inside it, each with a channel that counts its milliseconds.
fn nested<S: Scalar>() -> (Rig<S>, [Clock; 2], [Channel; 2]) {
    let (mut rig, channels) = Rig::new();
    let clocks = [(); 2].map(|()| rig.add_clock().unwrap());
    rig.set_clock_parent(clocks[1], Some(clocks[0])).unwrap();
    for (clock, channel) in clocks.into_iter().zip(channels) {
        rig.start_with(to(channel, 100.0, 100), kept().clock(clock));
    }
    (rig, clocks, channels)
}

fn speeds_multiply_and_each_clock_reports_its_own<S: Scalar>() {
    let (mut rig, [world, hero], [x, y]) = nested::<S>();
    rig.set_clock_speed(hero, Q16::from_num(3)).unwrap();
    rig.set_clock_speed(world, Q16::from_num(0.5)).unwrap();
    rig.run(40);
    rig.shows(x, 20.0);
    rig.shows(y, 60.0);
    let status = rig.clock_status(hero).unwrap();
    assert_eq!((status.parent, status.speed), (Some(world), Q16::from_num(3)));

    rig.set_clock_parent(hero, None).unwrap();
    rig.run(10);
    rig.shows(y, 90.0);
}

fn a_pause_reaches_inwards_only<S: Scalar>() {
    let (mut rig, [world, hero], [x, y]) = nested::<S>();
    rig.pause_clock(hero).unwrap();
    rig.run(10);
    rig.pause_clock(world).unwrap();
    rig.resume_clock(hero).unwrap();
    rig.run(10);
    let status = rig.clock_status(hero).unwrap();
    assert_eq!((status.is_paused, status.is_suspended, rig.next_wake()), (false, true, Wake::Idle));
    rig.resume_clock(world).unwrap();
    rig.run(10);
    rig.shows(x, 20.0);
    rig.shows(y, 10.0);
}

fn a_cap_reaches_inwards<S: Scalar>() {
    let (mut rig, [world, _], [_, y]) = nested::<S>();
    rig.set_clock_cap(world, Some(ms(25))).unwrap();
    rig.run(80);
    rig.shows(y, 25.0);
}

fn removing_a_clock_moves_those_inside_it_out<S: Scalar>() {
    let (mut rig, [world, hero], [_, y]) = nested::<S>();
    rig.set_clock_parent(world, Some(Clock::MAIN)).unwrap();
    rig.set_clock_speed(Clock::MAIN, Q16::from_num(2)).unwrap();
    rig.pause_clock(world).unwrap();
    rig.remove_clock(world).unwrap();
    rig.run(10);
    rig.shows(y, 20.0);
    assert_eq!(rig.clock_status(hero).unwrap().parent, Some(Clock::MAIN));
    let next = rig.add_clock().unwrap();
    assert_eq!(rig.clock_status(next).unwrap().parent, None);
}

fn a_circle_is_refused<S: Scalar>() {
    let (mut rig, [world, hero], _) = nested::<S>();
    for (clock, parent) in [(world, hero), (hero, hero), (Clock::MAIN, world)] {
        rig.refuses(Error::ClockParent, |rig| rig.set_clock_parent(clock, Some(parent)));
    }
}

both_scalars!(
    speeds_multiply_and_each_clock_reports_its_own,
    a_pause_reaches_inwards_only,
    a_cap_reaches_inwards,
    removing_a_clock_moves_those_inside_it_out,
    a_circle_is_refused,
);
