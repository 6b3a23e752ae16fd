use super::*;

/// A ball above a floor at 0.
#[derive(Clone, Copy, Debug)]
struct Ball {
    height: f64,
    speed: f64,
    gravity: f64,
    restitution: f64,
}

impl Ball {
    /// The ball some seconds on, followed from contact to contact.
    fn after(mut self, mut time: f64) -> Self {
        loop {
            let impact = (self.speed * self.speed + 2.0 * self.gravity * self.height).sqrt();
            let contact = (self.speed + impact) / self.gravity;
            if time <= contact {
                let height = self.height + self.speed * time - self.gravity * time * time / 2.0;
                return Self { height, speed: self.speed - self.gravity * time, ..self };
            }
            (self.height, self.speed, time) = (0.0, impact * self.restitution, time - contact);
            if self.speed / self.gravity < 1e-9 {
                return Self { speed: 0.0, ..self };
            }
        }
    }

    /// The greatest height from now on.
    fn peak(self) -> f64 {
        let top = self.height + self.speed * self.speed / (2.0 * self.gravity);
        if self.speed > 0.0 { top } else { self.height.max(top * self.restitution * self.restitution) }
    }
}

fn check_sweep<S: Scalar>() {
    let random = &mut Rng::with_seed(4);
    for _ in 0..1500 {
        let gravity: S = number(between(random, 1.0, huge::<S>()));
        let restitution: S = number([0.0, 0.99, random.f64() * 0.99, random.f64() * 0.99][random.usize(..4)]);
        let reach = (gravity.to_f64() * 100.0).min(huge::<S>());
        let (from, to): (S, S) = (any_size(random, reach), any_size(random, reach));
        let thrown = any_size::<S>(random, reach / 600.0).per_step();
        let played = Played { from, flight: Bounce::new(gravity, restitution).unwrap().launch(from, to, thrown) };

        let (offset, speed) = (from.to_f64() - to.to_f64(), speed_of::<S>(thrown));
        let side = if offset == 0.0 { speed.signum() } else { offset.signum() };
        let (gravity, restitution) = (gravity.to_f64(), restitution.to_f64());
        let ball = Ball { height: offset.abs(), speed: speed * side, gravity, restitution };
        let instants = played.instants(random);
        played.assert_follows(&instants, |t| side * ball.after(t).height, ball.peak());

        let fastest = (speed * speed + 2.0 * gravity * ball.height).sqrt();
        for &tick in instants.iter().filter(|&&tick| tick < played.flight.length) {
            assert!((played.value(tick).to_f64() - to.to_f64()) * side >= 0.0, "{played:?} is through the floor");
            // At a contact, either velocity will do.
            let found = side * speed_of::<S>(played.velocity(tick));
            let near = |nudge: f64| (ball.after(seconds(tick) * nudge).speed - found).abs() <= 1e-3 * fastest + 1e-10;
            assert!([1.0, 0.999_999, 1.000_001].into_iter().any(near), "{played:?} has speed {found} at {tick}");
        }

        if played.flight.length > 100 {
            let late = ball.after(seconds(played.flight.length) * 0.98);
            assert!(late.peak() > 2e-5 * ball.peak(), "{played:?} rests late");
        }
    }
}

#[test]
fn bounces_follow_a_ball_from_contact_to_contact() {
    check_sweep::<f32>();
    check_sweep::<Q16>();
}

fn check_extremes<S: Scalar>() {
    let lively = Bounce::<S>::new(number(2000.0), number(0.9999)).unwrap();
    let played = Played { from: number(10.0), flight: lively.launch(number(10.0), S::ZERO, Default::default()) };
    // Each arc lasts 0.2 s at first.
    assert!((played.value(Ticks::from_millis(1000).get()).to_f64() - 9.99).abs() < 0.01);
    assert_eq!(lively.launch(S::ONE, S::ONE, Default::default()).length, 0);

    // Gravity hardly matters to a hard throw at the floor.
    let dead = Bounce::<S>::new(number(0.001), S::ZERO).unwrap();
    let played = Played { from: number(100.0), flight: dead.launch(number(100.0), S::ZERO, per_second::<S>(-1e4)) };
    assert!((played.value(360).to_f64() - 50.0).abs() < 1e-3 && played.flight.length.abs_diff(720) <= 1);
}

#[test]
fn extreme_bounces_stay_precise() {
    check_extremes::<f32>();
    check_extremes::<Q16>();
}

#[test]
fn impossible_bounces_are_refused() {
    assert_eq!([0.0, -9.8, 1e-6, f32::NAN].map(|gravity| Bounce::new(gravity, 0.5)), [Err(FlightError::Gravity); 4]);
    assert_eq!([1.0, -0.1, f32::NAN].map(|share| Bounce::new(9.8, share)), [Err(FlightError::Restitution); 3]);
    assert_eq!(Bounce::new(Q16::MAX, Q16::ONE), Err(FlightError::Restitution));
    assert!(Bounce::new(Q16::DELTA, Q16::ONE - Q16::DELTA).is_ok());
}
