use core::f64::consts::TAU;

use super::*;

/// The textbook solution: the offset from the target after some seconds.
fn solution(frequency: f64, ratio: f64, offset: f64, speed: f64) -> impl Fn(f64) -> f64 + Copy {
    move |t| {
        let (decay, root) = (frequency * ratio, frequency * (ratio * ratio - 1.0).abs().sqrt());
        if root < 1e-6 * frequency {
            (offset + (speed + decay * offset) * t) * (-decay * t).exp()
        } else if ratio < 1.0 {
            (offset * (root * t).cos() + (speed + decay * offset) / root * (root * t).sin()) * (-decay * t).exp()
        } else {
            let (slow, fast) = (decay - root, decay + root);
            ((speed + fast * offset) * (-slow * t).exp() - (speed + slow * offset) * (-fast * t).exp()) / (2.0 * root)
        }
    }
}

fn any_ratio(random: &mut Rng) -> f64 {
    match random.u8(..6) {
        0 => 1.0,
        1 => 1.0 - between(random, 1e-7, 1e-2),
        2 => 1.0 + between(random, 1e-7, 1e-2),
        3 => between(random, 0.1, 3.0),
        _ => between(random, 0.002, 1000.0),
    }
}

/// Launches `spring` at random and compares it with the solution.
fn check_launch<S: Scalar>(random: &mut Rng, spring: Spring<S>, frequency: f64, ratio: f64) {
    let (from, to): (S, S) = (any_size(random, huge::<S>()), any_size(random, huge::<S>()));
    let offset = from.to_f64() - to.to_f64();
    let thrown = if random.bool() {
        any_size::<S>(random, huge::<S>()).per_step()
    } else {
        // Towards the target, at speeds that cancel terms.
        let fast = frequency * (ratio + (ratio * ratio - 1.0).max(0.0).sqrt());
        let speed = -offset * fast * if random.bool() { 1.0 } else { between(random, 0.2, 8.0) };
        number::<S>((speed / 60.0).clamp(-huge::<S>(), huge::<S>())).per_step()
    };
    let exact = solution(frequency, ratio, offset, speed_of::<S>(thrown));
    let played = Played { from, flight: spring.launch(from, to, thrown) };
    let instants = played.instants(random);

    let early = (0..400).map(|step| 1e-5 * 1.035f64.powi(step) / frequency);
    let largest = early.map(|t| exact(t).abs()).fold(offset.abs(), f64::max);
    played.assert_follows(&instants, exact, largest);

    let h = 1e-4 / (frequency * ratio.max(1.0));
    let slope = |t: f64| (exact(t + h) - exact(t - h)) / (2.0 * h);
    let fastest = slope(0.0).abs().max(largest * frequency / (1.0 + ratio));
    for &tick in instants.iter().filter(|&&tick| tick < played.flight.length && fastest < 60.0 * huge::<S>()) {
        let error = (speed_of::<S>(played.velocity(tick)) - slope(seconds(tick))).abs() - 1e-10;
        assert!(error <= bound::<S>() * fastest, "{played:?} is {} too fast or slow at {tick}", error / fastest);
    }

    // Something must still move in the last third of the flight. Where a throw cancels the slower decay exactly,
    // rounding brings back far less than this.
    let length = seconds(played.flight.length);
    let late = (0..200).map(|step| exact(length * (0.66 + f64::from(step) / 600.0)).abs()).fold(0.0, f64::max);
    let visible = largest > 1000.0 * last_place::<S>(to.to_f64()) && played.flight.length > 10;
    assert!(!visible || late > 1e-5 * largest, "{played:?} rests late: {} at ratio {ratio}", late / largest);
}

fn check_sweep<S: Scalar>() {
    let random = &mut Rng::with_seed(1);
    let mut checked = 0;
    while checked < 6000 {
        let (frequency, ratio, mass) = (between(random, 0.01, 1e4), any_ratio(random), between(random, 1e-3, 1e2));
        let wanted = [mass * frequency * frequency, 2.0 * mass * frequency * ratio, mass];
        let [Ok(stiffness), Ok(damping), Ok(mass)] = wanted.map(S::from_f64) else { continue };
        let Ok(spring) = Spring::new(stiffness, damping, mass) else { continue };
        let frequency = (stiffness.to_f64() / mass.to_f64()).sqrt();
        check_launch(random, spring, frequency, damping.to_f64() / (2.0 * mass.to_f64() * frequency));
        checked += 1;
    }
}

#[test]
fn springs_follow_the_textbook_in_every_regime() {
    check_sweep::<f32>();
    check_sweep::<Q16>();
}

fn check_durations<S: Scalar>() {
    let random = &mut Rng::with_seed(2);
    for _ in 0..3000 {
        let duration = Ticks::new(between(random, 72.0, 360_000.0) as u32);
        let wanted = any_ratio(random).min(500.0);
        let bounce: S = number(if wanted < 1.0 { 1.0 - wanted } else { 1.0 / wanted - 1.0 });
        let ratio = if bounce < S::ZERO { 1.0 / (1.0 + bounce.to_f64()) } else { 1.0 - bounce.to_f64() };
        check_launch(random, Spring::with_duration(duration, bounce).unwrap(), TAU / duration.to_seconds(), ratio);
    }
}

#[test]
fn duration_and_bounce_mean_what_they_do_in_swiftui() {
    check_durations::<f32>();
    check_durations::<Q16>();
}

fn check_known_faults<S: Scalar>() {
    let spring = Spring::<S>::new(number(100.0), number(10.0), S::ONE).unwrap();
    let play = |from, to, velocity| Played { from, flight: spring.launch(from, number(to), velocity) };
    let millis = |millis| Ticks::from_millis(millis).get();
    let assert_near = |found: S, expected: f64| assert!((found.to_f64() - expected).abs() < 1e-3, "{found}");

    let rise = play(S::ZERO, 100.0, Default::default());
    for (time, expected) in [(100, 34.030), (500, 107.459), (2000, 100.002)] {
        assert_near(rise.value(millis(time)), expected);
    }

    let back = play(rise.value(millis(100)), 0.0, rise.velocity(millis(100)));
    assert_near(S::per_second(rise.velocity(millis(100))), 533.507);
    assert_near(S::per_second(back.velocity(0)), 533.507);
    assert_near(back.value(millis(100)), 50.913);

    assert_near(play(S::ZERO, 0.0, per_second::<S>(100.0)).value(millis(100)), 5.335);
    assert_eq!(play(S::ONE, 1.0, Default::default()).flight.length, 0);
}

#[test]
fn long_frames_new_targets_and_pushes_behave() {
    check_known_faults::<f32>();
    check_known_faults::<Q16>();
}

fn check_refusals<S: Scalar>() {
    for (parameters, expected) in [
        ([0.0, 1.0, 1.0], Some(FlightError::Stiffness)),
        ([1.0, 0.0, 1.0], Some(FlightError::Damping)),
        ([1.0, 1.0, -1.0], Some(FlightError::Mass)),
        ([0.01, 1.0, 200.0], Some(FlightError::Frequency)),
        ([30_000.0, 1.0, 0.0001], Some(FlightError::Frequency)),
        ([100.0, 0.03, 1.0], Some(FlightError::DampingRatio)),
        ([100.0, 21_000.0, 1.0], Some(FlightError::DampingRatio)),
        ([0.01, 100.0, 1.0], Some(FlightError::TooSlow)),
        ([100.0, 0.04, 1.0], None),
        ([100.0, 20_000.0, 1.0], None),
        ([1.0, 200.0, 10_000.0], None),
    ] {
        let [stiffness, damping, mass] = parameters.map(number::<S>);
        assert_eq!(Spring::new(stiffness, damping, mass).err(), expected, "{parameters:?}");
    }
    for (millis, bounce, expected) in [
        (0, 0.0, Some(FlightError::Duration)),
        (600_001, 0.0, Some(FlightError::Duration)),
        (500, 1.0, Some(FlightError::Bounce)),
        (500, -1.0, Some(FlightError::Bounce)),
        (600_000, 0.99, Some(FlightError::TooSlow)),
        (600_000, 0.0, None),
        (1, 0.998, None),
        (1, -0.998, None),
    ] {
        assert_eq!(Spring::with_duration(Ticks::from_millis(millis), number::<S>(bounce)).err(), expected);
    }
}

#[test]
fn impossible_springs_are_refused() {
    check_refusals::<f32>();
    check_refusals::<Q16>();
    assert_eq!(Spring::new(f32::NAN, 1.0, 1.0), Err(FlightError::Stiffness));
    assert_eq!(Spring::new(1.0, f32::INFINITY, 1.0), Err(FlightError::Damping));
    assert_eq!(Spring::with_duration(Ticks::STEP, f32::NAN), Err(FlightError::Bounce));
}
