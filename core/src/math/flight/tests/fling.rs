use super::*;

fn check_sweep<S: Scalar>() {
    let random = &mut Rng::with_seed(3);
    for _ in 0..2000 {
        let friction: S = number(between(random, 0.0011, 1e4));
        let (from, thrown): (S, _) = (any_size(random, huge::<S>()), any_size::<S>(random, huge::<S>()).per_step());
        let played = Played { from, flight: Fling::new(friction).unwrap().launch(from, thrown) };
        let (friction, to) = (friction.to_f64(), played.flight.to.to_f64());

        let travel = speed_of::<S>(thrown) / friction;
        let end = saturated::<S>(from.to_f64() + travel);
        assert!((to - end).abs() <= 1e-6 * travel.abs() + last_place::<S>(end), "{played:?} should end at {end}");

        let offset = from.to_f64() - to;
        let instants = played.instants(random);
        played.assert_follows(&instants, |t| offset * (-friction * t).exp(), offset.abs());
        for &tick in instants.iter().filter(|&&tick| tick < played.flight.length) {
            let exact = -offset * friction * (-friction * seconds(tick)).exp();
            let error = (speed_of::<S>(played.velocity(tick)) - exact).abs() - 1e-10;
            assert!(error <= 1e-5 * (offset * friction).abs(), "{played:?} at {tick}");
        }
        assert!(seconds(played.flight.length.saturating_sub(1)) * friction < 10.5, "{played:?} rests late");
    }
}

#[test]
fn flings_decay_exponentially() {
    check_sweep::<f32>();
    check_sweep::<Q16>();
}

#[test]
fn a_fling_without_velocity_stays_put() {
    let flight = Fling::new(Q16::ONE).unwrap().launch(Q16::MAX, 0);
    assert_eq!((flight.to, flight.length), (Q16::MAX, 0));
}

#[test]
fn impossible_frictions_are_refused() {
    assert_eq!([0.0, -1.0, 1e5, f32::NAN].map(Fling::new), [Err(FlightError::Friction); 4]);
    assert_eq!([Q16::ZERO, Q16::MAX].map(Fling::new), [Err(FlightError::Friction); 2]);
    assert!(Fling::new(0.001).is_ok() && Fling::new(Q16::from_num(0.001)).is_ok());
}
