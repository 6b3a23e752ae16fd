//! Moves, against closed forms and against their limits.

use fastrand::Rng;
use tweenlet::math::{FlightError, Move, Scalar, Ticks};
use tweenlet::play::{Capacity, Channel, Error, Goal, Playback, PlaybackState, Step, Wake};

use crate::random::{one_in, pick, seeds};
use crate::support::{Rig, assert_near, ms, num};

#[derive(Clone, Copy, Debug)]
struct Limits {
    speed: f64,
    acceleration: f64,
    jerk: Option<f64>,
}

const SERVO: Limits = Limits { speed: 120.0, acceleration: 400.0, jerk: None };
const SMOOTH: Limits = Limits { jerk: Some(2000.0), ..SERVO };

impl Limits {
    fn any(rng: &mut Rng) -> Self {
        let jerk = pick(rng, &[None, None, Some(500.0), Some(4000.0), Some(30_000.0)]);
        Self { speed: pick(rng, &[40.0, 120.0, 300.0]), acceleration: pick(rng, &[150.0, 400.0, 2000.0]), jerk }
    }

    fn aim<S: Scalar>(self, anim: &mut Rig<S>, channels: &[Channel], goals: &[f64]) -> Playback {
        let goals: Vec<_> = channels.iter().zip(goals).map(|(&channel, &goal)| Goal::to(channel, num(goal))).collect();
        self.play(anim, if let [goal] = goals[..] { Step::one(goal) } else { Step::all(&goals) })
    }

    fn play<S: Scalar>(self, anim: &mut Rig<S>, step: Step<S>) -> Playback {
        let limits = Move::new(num(self.speed), num(self.acceleration)).unwrap();
        anim.start(step.moving(self.jerk.map_or(limits, |jerk| limits.jerk(num(jerk)).unwrap())))
    }
}

fn seconds<S: Scalar>(anim: &Rig<S>, playback: Playback) -> f64 {
    anim.status(playback).unwrap().duration.unwrap() as f64 / 72_000.0
}

fn velocity<S: Scalar>(anim: &Rig<S>, channel: Channel) -> f64 {
    anim.velocity(channel).unwrap().to_f64()
}

/// A stretch of time: its seconds, its acceleration at first, and its jerk.
type Phase = (f64, f64, f64);

/// Checks a move from 0 against the integral of its phases.
#[track_caller]
fn follows<S: Scalar>(limits: Limits, start: f64, goal: f64, phases: &[Phase]) {
    let (mut anim, [x]) = Rig::<S>::new();
    let playback = limits.play(&mut anim, Step::one(Goal::to(x, num(goal)).velocity(num(start))));
    let length: f64 = phases.iter().map(|phase| phase.0).sum();
    assert_near(seconds(&anim, playback), length, 3e-5);
    for millis in 0..(length * 1000.0) as u32 {
        let (mut left, mut place, mut speed) = (f64::from(millis) / 1000.0, 0.0, start);
        for &(length, acceleration, jerk) in phases {
            let t = left.min(length);
            place += speed * t + acceleration * t * t / 2.0 + jerk * t * t * t / 6.0;
            (speed, left) = (speed + acceleration * t + jerk * t * t / 2.0, left - t);
        }
        assert_near(anim.at(x), place, 2e-4);
        assert_near(velocity(&anim, x), speed, 2e-3);
        anim.advance(ms(1));
    }
    anim.advance(ms(2));
    assert_eq!((anim.value(x), anim.state(playback)), (Ok(num(goal)), PlaybackState::Completed));
}

fn a_trapezoid_follows_its_closed_form<S: Scalar>() {
    let (up, down, level) = (|t| (t, 400.0, 0.0), |t| (t, -400.0, 0.0), |t| (t, 0.0, 0.0));
    follows::<S>(SERVO, 0.0, 90.0, &[up(0.3), level(0.45), down(0.3)]);
    follows::<S>(SERVO, 0.0, -16.0, &[down(0.2), up(0.2)]);
    // Too fast: it brakes to its top speed over 32, and to a stop over 18.
    follows::<S>(SERVO, 200.0, 110.0, &[down(0.2), level(0.5), down(0.3)]);
    // It cannot stop before 18, and comes back by 16.
    follows::<S>(SERVO, 120.0, 2.0, &[down(0.5), up(0.2)]);
    follows::<S>(SERVO, -40.0, 14.0, &[up(0.3), down(0.2)]);
}

fn an_s_curve_follows_its_closed_form<S: Scalar>() {
    let change = |sign: f64, rise: f64, hold: f64| {
        let peak = sign * 2000.0 * rise;
        [(rise, 0.0, sign * 2000.0), (hold, peak, 0.0), (rise, peak, -sign * 2000.0)]
    };
    let there =
        |rise, hold, cruise| [&change(1.0, rise, hold)[..], &[(cruise, 0.0, 0.0)], &change(-1.0, rise, hold)].concat();
    follows::<S>(SMOOTH, 0.0, 90.0, &there(0.2, 0.1, 0.25));
    follows::<S>(SMOOTH, 0.0, 45.0, &there(0.2, 0.05, 0.0));
    follows::<S>(SMOOTH, 0.0, 4.0, &there(0.1, 0.0, 0.0));
    let too_fast = [&change(-1.0, 0.2, 0.0)[..], &[(0.5, 0.0, 0.0)], &change(-1.0, 0.2, 0.1)].concat();
    follows::<S>(SMOOTH, 200.0, 64.0 + 60.0 + 30.0, &too_fast);
}

/// Watches a channel every millisecond.
struct Watch {
    limits: Limits,
    place: f64,
    velocities: Vec<f64>,
}

impl Watch {
    #[track_caller]
    fn look<S: Scalar>(&mut self, anim: &Rig<S>, channel: Channel, seed: u64) {
        let (place, now, Limits { speed, acceleration, jerk }) =
            (anim.at(channel), velocity(anim, channel), self.limits);
        let before = self.velocities.last().copied().unwrap_or(0.0);
        let context = format!("seed {seed} at {} ms, {:?}", self.velocities.len(), self.limits);
        assert!(now.abs() <= speed * 1.001, "speed {now}: {context}");
        assert!((now - before).abs() * 1000.0 <= acceleration * 1.001 + 20.0, "{before} to {now}: {context}");
        let jump = place - self.place - (now + before) / 2000.0;
        assert!(jump.abs() <= 1e-3, "a jump of {jump}: {context}");
        if let (Some(jerk), [.., first, _, _, _, _, _, _, _, _, _, middle, _, _, _, _, _, _, _, _, _]) =
            (jerk, &self.velocities[..])
        {
            let found = (now - 2.0 * middle + first).abs() * 1e4;
            assert!(found <= jerk * 1.01 + 200.0, "jerk {found}: {context}");
        }
        self.place = place;
        self.velocities.push(now);
    }
}

fn aimed_at_any_moment_it_keeps_to_its_limits_and_arrives<S: Scalar>() {
    for seed in seeds(300) {
        let rng = &mut Rng::with_seed(seed);
        let ((mut anim, all), limits) = (Rig::<S>::new::<3>(), Limits::any(rng));
        let channels = &all[..rng.usize(1..=3)];
        let mut watches = all.map(|_| Watch { limits, place: 0.0, velocities: vec![] });
        let (mut goals, mut playback) = ([0.0; 3], Playback::default());
        let mut run = |anim: &mut Rig<S>| {
            anim.advance(ms(1));
            channels.iter().zip(&mut watches).for_each(|(&channel, watch)| watch.look(anim, channel, seed));
        };
        for _ in 0..6 {
            goals = goals.map(|old| if one_in(rng, 4) { old } else { f64::from(rng.i32(-400..400)) / 8.0 });
            playback = limits.aim(&mut anim, channels, &goals);
            (0..pick(rng, &[0, 1, 16, 90, 250, 400])).for_each(|_| run(&mut anim));
        }
        while anim.state(playback) == PlaybackState::Playing {
            run(&mut anim);
        }
        channels.iter().zip(goals).for_each(|(&channel, goal)| assert_eq!(anim.at(channel), goal));
    }
}

fn aiming_at_the_same_goal_on_every_frame_changes_nothing_that_shows<S: Scalar>() {
    for (limits, count) in [(SERVO, 1), (SERVO, 2), (SMOOTH, 1), (SMOOTH, 2)] {
        let ((mut once, channels), (mut often, _)) = (Rig::<S>::new::<2>(), Rig::<S>::new::<2>());
        let playback = limits.aim(&mut once, &channels[..count], &[90.0, -25.0]);
        while once.state(playback) == PlaybackState::Playing {
            limits.aim(&mut often, &channels[..count], &[90.0, -25.0]);
            [&mut once, &mut often].into_iter().for_each(|anim| anim.advance(Ticks::STEP));
            channels.iter().for_each(|&channel| assert_near(often.at(channel), once.at(channel), 0.01));
        }
        often.advance(ms(30));
        assert_eq!(often.next_wake(), Wake::Idle, "{limits:?}");
    }
}

fn from_rest_axes_keep_to_a_straight_line<S: Scalar>() {
    for (limits, length) in [(SERVO, 1.05), (SMOOTH, 1.25)] {
        let (mut anim, channels @ [x, y, z]) = Rig::<S>::new();
        let playback = limits.aim(&mut anim, &channels, &[-9.0, 90.0, 0.0]);
        assert_near(seconds(&anim, playback), length, 3e-5);
        for _ in 0..80 {
            anim.advance(Ticks::STEP);
            assert_near(anim.at(x), anim.at(y) / -10.0, 1e-4);
            assert_eq!(anim.at(z), 0.0);
        }
    }
}

fn moving_axes_arrive_together<S: Scalar>() {
    for seed in seeds(1000) {
        let rng = &mut Rng::with_seed(seed);
        let ((mut anim, channels), limits) = (Rig::<S>::new::<3>(), Limits::any(rng));
        let goals = channels.map(|channel| {
            let velocity = num((rng.f64() * 2.0 - 1.0) * limits.speed);
            Goal::to(channel, num(rng.f64() * 100.0 - 50.0)).velocity(velocity)
        });
        let playback = limits.play(&mut anim, Step::all(&goals));
        let length = anim.status(playback).unwrap().duration.unwrap() as u32;
        anim.advance(Ticks::new(length - ms(10).get()));
        for channel in channels {
            assert!(velocity(&anim, channel) != 0.0, "seed {seed}: {limits:?}");
        }
    }
}

fn it_wakes_for_each_visible_change_and_never_late<S: Scalar>() {
    for jerk in [None, Some(0.25)] {
        let (mut anim, [x]) = Rig::<S>::with(Capacity::new().changes().limits());
        anim.set_resolution(x, S::ONE).unwrap();
        Limits { speed: 2.0, acceleration: 0.5, jerk }
            .play(&mut anim, Step::one(Goal::to(x, num(20.0)).velocity(num(-2.0))));
        let (mut wakes, mut changes) = (0, 0);
        anim.advance(Ticks::ZERO);
        while let Wake::After(time) = anim.next_wake() {
            let before = (anim.at(x) + 0.5).floor();
            anim.advance(time);
            assert!(((anim.at(x) + 0.5).floor() - before).abs() <= 1.0);
            (wakes, changes) = (wakes + 1, changes + anim.changed().count());
        }
        // It goes back by 4, or with the jerk by 6, before it turns.
        assert_eq!((anim.next_wake(), anim.at(x), changes), (Wake::Idle, 20.0, if jerk.is_some() { 32 } else { 28 }));
        assert!(wakes <= changes + 2, "{wakes}");
    }
}

fn a_move_arrives_within_five_hours_or_is_refused<S: Scalar>() {
    // Five hours cover 70.3.
    let crawl = Move::new(num(1.0 / 256.0), num(400.0)).unwrap();
    for limits in [crawl, crawl.jerk(num(2000.0)).unwrap()] {
        let (mut anim, [x, y]) = Rig::<S>::new();
        let to = |goal| Step::to(x, num(goal)).moving(limits);
        let playback = anim.start(to(70.0));
        assert_near(seconds(&anim, playback), 70.0 * 256.0, 0.1);

        let (both, by) = ([Goal::to(y, S::ONE), Goal::to(x, num(-71.0))], Step::by(y, num(71.0)).moving(limits));
        let (there_and_back, before) = ([to(40.0), to(-40.0)], anim.checksum());
        for step in [to(71.0), by, to(71.0).rounded(), Step::all(&both).moving(limits), Step::sequence(&there_and_back)]
        {
            assert_eq!((anim.play(step), anim.checksum()), (Err(Error::TooLong), before));
        }
        anim.start(Step::sequence(&[to(60.0), to(120.0)]));
        assert_eq!(anim.final_value(x), Ok(num(120.0)));
        anim.start(to(350.0).angle(num(360.0)));
    }

    // It would brake over 5,000, and crawl back for days.
    let (mut anim, [x]) = Rig::<S>::new();
    anim.start(Step::to(x, num(100.0)).over(ms(1000)));
    anim.advance(ms(10));
    let back = Step::to(x, S::ZERO).moving(Move::new(num(1.0 / 256.0), S::ONE).unwrap());
    assert_eq!(anim.play(back), Err(Error::TooLong));
}

fn limits_that_allow_no_motion_are_refused<S: Scalar>() {
    assert_eq!(Move::new(S::ZERO, S::ONE), Err(FlightError::Speed));
    assert_eq!(Move::new(S::ONE, num(-1.0)), Err(FlightError::Acceleration));
    for jerk in [0.0, -1.0, 1.0] {
        assert_eq!(Move::new(S::ONE, num(601.0)).unwrap().jerk(num(jerk)), Err(FlightError::Jerk));
    }
}

both_scalars!(
    a_trapezoid_follows_its_closed_form,
    an_s_curve_follows_its_closed_form,
    aimed_at_any_moment_it_keeps_to_its_limits_and_arrives,
    aiming_at_the_same_goal_on_every_frame_changes_nothing_that_shows,
    from_rest_axes_keep_to_a_straight_line,
    moving_axes_arrive_together,
    it_wakes_for_each_visible_change_and_never_late,
    a_move_arrives_within_five_hours_or_is_refused,
    limits_that_allow_no_motion_are_refused,
);
