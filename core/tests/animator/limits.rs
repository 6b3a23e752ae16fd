//! Limits, resolutions, and sleeping between the changes that can be seen.

use fastrand::Rng;
use tweenlet::math::{CubicBezier, Curve, Fling, Jump, Q16, Scalar, Spring, Steps, Ticks};
use tweenlet::play::{ArrayAnimator, Capacity, Channel, Error, Goal, Options, Resource, Step, Wake};

use crate::random::scripts::{World, for_all_scripts, same};
use crate::random::{GRAIN, seeds};
use crate::support::{Rig, assert_near, kept, line, ms, num, own, to};

type Play<'a, S> = &'a dyn Fn(&mut Rig<S>, Channel);

fn level(value: f64, resolution: f64) -> f64 {
    (value / resolution + 0.5).floor()
}

fn fine<S: Scalar>(resolution: f64) -> (Rig<S>, Channel) {
    let (mut rig, [x]) = Rig::<S>::new();
    rig.set_resolution(x, num(resolution)).unwrap();
    (rig, x)
}

/// Sleeps as it is told until all is idle. Gives the number of wakes, and the value after each that was a change.
fn sleep_through<S: Scalar>(rig: &mut Rig<S>, x: Channel) -> (usize, Vec<f64>) {
    rig.advance(Ticks::ZERO);
    let mut seen = vec![];
    for wakes in 0.. {
        match rig.next_wake() {
            Wake::NextFrame => rig.advance(Ticks::STEP),
            Wake::After(time) => rig.advance(time),
            Wake::Idle => return (wakes, seen),
        }
        seen.extend(rig.changed().map(|_| rig.at(x)));
    }
    unreachable!()
}

fn every_read_is_within_the_limits_and_the_motion_goes_on_behind<S: Scalar>() {
    let (mut rig, [x, free]) = Rig::<S>::new();
    rig.bind(x, 0).unwrap();
    rig.set_limits(x, num(10.0), num(90.0)).unwrap();
    assert_eq!((rig.at(x), rig.host().values[0]), (10.0, Some(num(10.0))));
    for channel in [x, free] {
        rig.start(Step::to(channel, num(100.0)).over(ms(1000)).curve(Curve::InOutElastic));
    }
    assert!(rig.final_value(x) == Ok(num(90.0)));
    for _ in 0..100 {
        rig.run(10);
        let expected = rig.at(free).clamp(10.0, 90.0);
        let reads = [rig.value(x).unwrap(), rig.values()[x.index()], rig.host().values[0].unwrap()];
        assert_eq!(reads.map(S::to_f64), [expected; 3]);
        assert!(rig.velocity(x) == if expected == rig.at(free) { rig.velocity(free) } else { Ok(S::ZERO) });
    }
    rig.set_value(x, num(-5.0)).unwrap();
    assert_eq!((rig.at(x), rig.values()[x.index()].to_f64()), (10.0, 10.0));
    rig.remove_channel(x).unwrap();
    let again = rig.add_channel(num(500.0)).unwrap();
    assert_eq!((again.index(), rig.at(again), rig.values()[x.index()].to_f64()), (x.index(), 500.0, 500.0));
}

fn a_limit_that_moves_the_value_is_a_change<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    rig.set_limits(x, num(5.0), num(6.0)).unwrap();
    assert_eq!(rig.next_wake(), Wake::NextFrame);
    assert_eq!(sleep_through(&mut rig, x), (0, vec![]));
    assert_eq!(rig.changed().collect::<Vec<_>>(), [x]);
}

fn faulty_settings_are_refused<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    rig.refuses(Error::Limits, |rig| rig.set_limits(x, S::ONE, S::ZERO));
    rig.refuses(Error::Resolution, |rig| rig.set_resolution(x, S::ZERO));
    rig.refuses(Error::StaleChannel, |rig| rig.set_resolution(Channel::slot(3), S::ONE));
    const ROOM: Capacity = Capacity::new().channels(1);
    let mut anim = ArrayAnimator::<S, { ROOM.words() }>::new(ROOM).unwrap();
    let x = anim.add_channel(S::ZERO).unwrap();
    assert_eq!(anim.set_limits(x, S::ZERO, S::ONE), Err(Error::Full(Resource::Limits)));
}

fn a_snapshot_and_the_checksum_hold_them<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    let (free, checksum) = (rig.save(), rig.checksum());
    rig.set_limits(x, num(5.0), num(6.0)).unwrap();
    assert_ne!(rig.checksum(), checksum);
    let (mut other, []) = Rig::<S>::new();
    other.restore(&rig.save()).unwrap();
    rig.restore(&free).unwrap();
    assert_eq!([&rig, &other].map(|each| each.values()[x.index()].to_f64()), [0.0, 5.0]);
}

fn a_slow_motion_wakes_once_for_each_change<S: Scalar>() {
    let clip = line::<S>(&[(0, 0.0), (45_000, 37.0)], &[]);
    let ways: [Play<S>; 7] = [
        &|rig, x| _ = rig.start(to(x, 37.0, 45_000)),
        &|rig, x| _ = rig.start(to(x, 37.0, 45_000).curve(Curve::InOutSine)),
        &|rig, x| {
            _ = rig
                .start(to(x, 37.0, 45_000).ease(CubicBezier::new(num(0.4), S::ZERO, num(0.6), S::ONE).unwrap().into()))
        },
        &|rig, x| _ = rig.start_with(to(x, 37.0, 4_500), kept().speed(Q16::from_num(0.1))),
        &|rig, x| _ = rig.start(Step::sequence(&[to(x, 20.0, 20_000), to(x, 37.0, 25_000)])),
        &|rig, x| _ = rig.start(Step::to(x, num(37.0)).spring(Spring::with_duration(ms(40_000), S::ZERO).unwrap())),
        &|rig, x| _ = rig.start_clip(&clip, &[x], Options::new()),
    ];
    for (nth, play) in ways.iter().enumerate() {
        let (mut rig, x) = fine::<S>(1.0);
        play(&mut rig, x);
        let (wakes, seen) = sleep_through(&mut rig, x);
        assert!(seen.iter().map(|&value| level(value, 1.0)).eq((1..=37).map(f64::from)), "{nth}: {seen:?}");
        assert!(wakes <= 40, "{nth}: {wakes}");
    }
}

fn rounded_and_stepped_motions_sleep_with_no_resolution<S: Scalar>() {
    for is_rounded in [true, false] {
        let (mut rig, [x]) = Rig::<S>::new();
        let step = to(x, 37.0, 45_000);
        rig.start(if is_rounded { step.rounded() } else { step.ease(Steps::new(37, Jump::End).unwrap().into()) });
        let (wakes, seen) = sleep_through(&mut rig, x);
        assert!(seen.len() == 37 && wakes <= 38, "{wakes}: {seen:?}");
    }
}

fn what_a_limit_hides_is_slept_through<S: Scalar>() {
    let (mut rig, x) = fine::<S>(1.0);
    rig.set_limits(x, S::ZERO, num(5.0)).unwrap();
    rig.start(to(x, 100.0, 100_000));
    let (wakes, seen) = sleep_through(&mut rig, x);
    assert_eq!((wakes, seen.len()), (6, 5));
}

fn a_spring_ends_with_its_last_visible_change<S: Scalar>() {
    for seed in seeds(100) {
        let rng = &mut Rng::with_seed(seed);
        let (goal, resolution) = (f64::from(rng.i32(-400..400)) / 4.0, [0.25, 1.0, 8.0][rng.usize(..3)]);
        let spring = Spring::with_duration(ms(rng.u32(100..400)), num(rng.f64() * 1.2 - 0.4)).unwrap();
        let (velocity, is_fling, is_rounded) = (num(rng.f64() * 2000.0 - 1000.0), rng.u8(..4) == 0, rng.bool());
        let (mut rig, [x, free]) = Rig::<S>::new();
        rig.set_resolution(x, num(resolution)).unwrap();
        let [short, long] = [x, free].map(|channel| {
            let step = Step::one(Goal::to(channel, num(goal)).velocity(velocity));
            let step = if is_fling { step.fling(Fling::new(num(20.0)).unwrap()) } else { step.spring(spring) };
            let playback = rig.start(if is_rounded { step.rounded() } else { step });
            rig.status(playback).unwrap().duration.unwrap()
        });
        let (mut last_change, mut before) = (0, 0.0);
        for time in (0..long + 64).step_by(64) {
            let now = level(rig.at(free), resolution);
            assert_eq!(level(rig.at(x), resolution), now, "seed {seed} at {time} of {short}");
            (last_change, before) = (if now == before { last_change } else { time }, now);
            rig.advance(Ticks::new(64));
        }
        let shortest = own(if last_change == 0 { 500 } else { 100 });
        assert_near(short as f64, last_change.max(shortest).min(long) as f64, 65.0);
        assert_eq!(rig.at(x), rig.at(free));
    }
}

fn a_spring_that_follows_a_goal_keeps_its_lag<S: Scalar>() {
    let slow = Spring::new(num(10.0), num(6.0), S::ONE).unwrap();
    for (millis, stride) in [(16, 1.0 / 30.0), (200, 0.2), (400, 60.0)] {
        let (mut rig, [x, free]) = Rig::<S>::new();
        rig.set_resolution(x, S::ONE).unwrap();
        for channel in [x, free] {
            rig.set_limits(channel, num(-1.0), num(30.0)).unwrap();
        }
        for nth in (0..60).chain([0; 10]) {
            for channel in [x, free] {
                rig.play(Step::to(channel, num(f64::from(nth) * stride)).spring(slow)).unwrap();
            }
            rig.run(millis);
            // One that ends between two aims jumps to its goal, which looks the same and so is within a step.
            assert_near(rig.at(x), rig.at(free), if millis == 16 { 0.0 } else { 1.0 });
        }
    }
}

fn limited_reads_agree_and_no_sleep_passes_a_visible_change<S: Scalar>() {
    const RESOLUTION: f64 = 16.0;
    for_all_scripts::<S>(600, |bank, script| {
        let mut world = World::new(bank);
        let levels = |values: &[S]| values.iter().map(|value| level(value.to_f64(), RESOLUTION)).collect::<Vec<_>>();
        for call in script {
            for &channel in &world.channels {
                _ = world
                    .anim
                    .set_limits(channel, num(-30.0), num(42.0))
                    .and(world.anim.set_resolution(channel, num(RESOLUTION)));
            }
            _ = world.call(call);
            for (channel, value) in world.channels.iter().filter_map(|&own| Some((own, world.anim.value(own).ok()?))) {
                same(world.anim.values()[channel.index()], value)?;
            }
            let Wake::After(time) = world.anim.next_wake() else { continue };
            let mut sleeper = world.clone();
            sleeper.heard();
            let (mut left, part) = (time.get() - 1, (time.get() / 40).max(GRAIN / 20));
            while left > 0 {
                sleeper.advance(part.min(left));
                left -= part.min(left);
                same(
                    (left, sleeper.heard(), levels(sleeper.anim.values())),
                    (left, vec![], levels(world.anim.values())),
                )?;
            }
        }
        Ok(())
    });
}

both_scalars!(
    every_read_is_within_the_limits_and_the_motion_goes_on_behind,
    a_limit_that_moves_the_value_is_a_change,
    faulty_settings_are_refused,
    a_snapshot_and_the_checksum_hold_them,
    a_slow_motion_wakes_once_for_each_change,
    rounded_and_stepped_motions_sleep_with_no_resolution,
    what_a_limit_hides_is_slept_through,
    a_spring_ends_with_its_last_visible_change,
    a_spring_that_follows_a_goal_keeps_its_lag,
    limited_reads_agree_and_no_sleep_passes_a_visible_change,
);
