//! Springs, flings and bounces in an animator, and the velocity that they take over.

use tweenlet::math::{Bounce, Curve, Fling, Q16, Scalar, Spring};
use tweenlet::play::{Channel, Goal, PlaybackState, Policy, Step};

use crate::support::{Rig, assert_near, by_scalar, kept, line, ms, num, spring, to};

/// The displacement of a spring of mass 1 and stiffness 100.
fn closed_form(damping: f64, start: f64, velocity: f64, time: f64) -> f64 {
    let decay = damping / 2.0;
    let (square, push) = (100.0 - decay * decay, velocity + decay * start);
    let rate = square.abs().sqrt();
    let swing = match square {
        0.0 => start + push * time,
        0.0.. => start * (rate * time).cos() + push * (rate * time).sin() / rate,
        _ => start * (rate * time).cosh() + push * (rate * time).sinh() / rate,
    };
    swing * (-decay * time).exp()
}

fn bound<S: Scalar>(size: f64) -> f64 {
    size * by_scalar::<S>(1e-4, 1e-3)
}

fn home<S: Scalar>(channel: Channel) -> Step<'static, S> {
    Step::to(channel, S::ZERO).spring(spring())
}

/// Checks that a spring that has just been played sets off from this value and velocity.
#[track_caller]
fn assert_springs_from<S: Scalar>(rig: &mut Rig<S>, channel: Channel, start: f64, velocity: f64) {
    rig.run(100);
    assert_near(rig.at(channel), closed_form(10.0, start, velocity, 0.1), bound::<S>(100.0));
}

fn every_damping_follows_the_closed_form_and_rests_exactly<S: Scalar>() {
    for damping in [3.0, 19.9, 20.0, 20.1, 60.0] {
        let (mut rig, [x]) = Rig::<S>::new();
        let run = rig.start(Step::to(x, num(77.7)).spring(Spring::new(num(100.0), num(damping), S::ONE).unwrap()));
        for frame in 1..=600 {
            rig.run(16);
            let expected = 77.7 + closed_form(damping, -77.7, 0.0, 0.016 * f64::from(frame));
            assert_near(rig.at(x), expected, bound::<S>(77.7));
        }
        assert_eq!((rig.value(x), rig.state(run)), (Ok(num(77.7)), PlaybackState::Completed));
    }
}

fn a_spring_keeps_the_velocity_of_a_tween<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    rig.start(to(x, 100.0, 200).curve(Curve::InQuad));
    rig.run(100);
    rig.start(home(x));
    assert_springs_from(&mut rig, x, 25.0, 500.0);
}

fn a_spring_keeps_the_velocity_of_a_fast_reversed_clip<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    rig.start_clip(&line(&[(0, 0.0), (500, 100.0)], &[]), &[x], kept().reversed().speed(Q16::from_num(2)));
    rig.run(100);
    rig.start(home(x));
    assert_springs_from(&mut rig, x, 60.0, -400.0);
}

fn a_spring_on_a_vector_keeps_each_velocity<S: Scalar>() {
    for policy in [Policy::Replace, Policy::TakeOver] {
        let (mut rig, [x, y]) = Rig::<S>::new();
        rig.start(Step::all(&[Goal::to(x, num(100.0)), Goal::to(y, num(-50.0))]).over(ms(200)));
        rig.run(100);
        rig.start_with(Step::all(&[x, y].map(|axis| Goal::to(axis, S::ZERO))).spring(spring()), kept().policy(policy));
        assert_springs_from(&mut rig.clone(), x, 50.0, 500.0);
        assert_springs_from(&mut rig, y, -25.0, -250.0);
    }
}

fn a_released_follower_keeps_the_velocity_of_that_instant<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    rig.start(to(x, 100.0, 200).curve(Curve::InQuad));
    let timer = rig.start(Step::wait(ms(100)));
    rig.start_with(home(x), kept().after(&[timer]));
    rig.run(200);
    assert_near(rig.at(x), closed_form(10.0, 25.0, 500.0, 0.1), bound::<S>(100.0));
}

fn a_delayed_or_later_spring_starts_from_rest<S: Scalar>() {
    let (mut delayed, [x]) = Rig::<S>::new();
    delayed.start(to(x, 100.0, 200));
    delayed.run(100);
    let mut later = delayed.clone();
    delayed.start(home(x).delay(ms(30)));
    later.start(Step::sequence(&[Step::wait(ms(30)), home(x)]));
    for mut rig in [delayed, later] {
        rig.run(30);
        assert_springs_from(&mut rig, x, 50.0, 0.0);
    }
}

fn a_paused_tween_has_no_velocity<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    let run = rig.start(to(x, 100.0, 200));
    rig.run(100);
    rig.pause(run).unwrap();
    assert_eq!(rig.velocity(x), Ok(S::ZERO));
}

fn a_fling_decays_and_the_next_step_starts_where_it_stops<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    let fling = Step::one(Goal::by(x, S::ZERO).velocity(num(400.0))).fling(Fling::new(num(4.0)).unwrap());
    rig.start(Step::sequence(&[fling, Step::by(x, num(5.0))]));
    assert_near(rig.final_value(x).unwrap().to_f64(), 105.0, bound::<S>(100.0));
    rig.run(250);
    assert_near(rig.at(x), 100.0 * (1.0 - (-1.0f64).exp()), bound::<S>(100.0));
    rig.run(10_000);
    assert_near(rig.at(x), 105.0, bound::<S>(100.0));
}

fn a_bounce_falls_rebounds_and_rests_on_its_level<S: Scalar>() {
    let (mut rig, [x]) = Rig::<S>::new();
    let run = rig.start(Step::to(x, num(100.0)).bounce(Bounce::new(num(800.0), num(0.5)).unwrap()));
    for expected in [25.0, 100.0, 75.0, 100.0] {
        rig.run(250);
        assert_near(rig.at(x), expected, bound::<S>(100.0));
    }
    rig.run(1000);
    assert_eq!((rig.at(x), rig.state(run)), (100.0, PlaybackState::Completed));
}

fn a_spring_with_nowhere_to_go_completes_at_once<S: Scalar>() {
    let (mut rig, [x, y]) = Rig::<S>::new();
    let runs = [rig.start(home(x).forever()), rig.start(home(y).tag(1).forever())];
    rig.run(0);
    assert_eq!(runs.map(|run| rig.state(run)), [PlaybackState::Completed; 2]);
}

both_scalars!(
    every_damping_follows_the_closed_form_and_rests_exactly,
    a_spring_keeps_the_velocity_of_a_tween,
    a_spring_keeps_the_velocity_of_a_fast_reversed_clip,
    a_spring_on_a_vector_keeps_each_velocity,
    a_released_follower_keeps_the_velocity_of_that_instant,
    a_delayed_or_later_spring_starts_from_rest,
    a_paused_tween_has_no_velocity,
    a_fling_decays_and_the_next_step_starts_where_it_stops,
    a_bounce_falls_rebounds_and_rests_on_its_level,
    a_spring_with_nowhere_to_go_completes_at_once,
);

#[test]
fn a_constant_spring_has_the_bits_of_one_that_is_made_at_run_time() {
    use std::hint::black_box;
    use tweenlet::math::{FlightError, Q16, Spring};

    const NUMBERS: [Q16; 3] = [Q16::lit("180"), Q16::lit("12"), Q16::ONE];
    const FIXED: Result<Spring<Q16>, FlightError> = Spring::new(NUMBERS[0], NUMBERS[1], NUMBERS[2]);
    const FLOAT: Result<Spring<f32>, FlightError> = Spring::new(180.0, 40.0, 1.0);
    assert_eq!(FIXED.unwrap(), Spring::new(black_box(NUMBERS[0]), black_box(NUMBERS[1]), NUMBERS[2]).unwrap());
    assert_eq!(FLOAT.unwrap(), Spring::new(black_box(180.0), black_box(40.0), 1.0).unwrap());
}
