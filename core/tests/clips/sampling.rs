//! Tracks with no animator, against closed forms.

use tweenlet::clip::{Bank, ClipDraft, Mode, PhysicsKey, Shape, TimedKey, ValueKind};
use tweenlet::math::{Curve, Factor, Q16, Scalar, Smoothing, Ticks};

use crate::support::{numbers, written};

fn key<S: Scalar>(time: u32, values: &[S]) -> TimedKey<'_, S> {
    TimedKey::new(Ticks::new(time), values)
}

#[track_caller]
fn samples<S: Scalar, const N: usize>(kind: ValueKind, keys: &[TimedKey<S>], expected: &[(u32, [f64; N])]) {
    let bytes = written(|writer| {
        writer.begin_clip(ClipDraft::timed("c")).unwrap();
        writer.add_timed_track("t", kind, keys.iter().copied()).unwrap();
    });
    let track = Bank::<S>::parse(&bytes).unwrap().clip("c").unwrap().track("t").unwrap().timed().unwrap();
    for &(time, expected) in expected {
        let mut found = [S::ZERO; N];
        track.sample(Ticks::new(time), &mut found);
        assert!(
            found.iter().zip(expected).all(|(found, expected)| (found.to_f64() - expected).abs() < 1e-4),
            "{found:?} at {time}"
        );
    }
}

fn check_shapes<S: Scalar>() {
    let [zero, two, eight] = numbers::<S, 3>([0.0, 2.0, 8.0]).map(|number| [number]);
    let jumping = [key(100, &two), key(200, &eight), key(200, &zero).shape(Shape::Hold), key(300, &two)];
    let expected = [(0, [2.0]), (150, [5.0]), (199, [7.94]), (200, [0.0]), (299, [0.0]), (u32::MAX, [2.0])];
    samples(ValueKind::Number, &jumping, &expected);

    // Each of these is 8t³.
    let handles = numbers::<S, 4>([1.0 / 3.0, 0.0, 2.0 / 3.0, 0.0]);
    let arrive = numbers::<S, 1>([24.0]);
    let hermite = Shape::Hermite { leave: (&zero).into(), arrive: (&arrive).into() };
    for shape in [Curve::InCubic.into(), hermite, Shape::Bezier { handles: (&handles).into() }] {
        samples(
            ValueKind::Number,
            &[key(0, &zero).shape(shape), key(400, &eight)],
            &[(100, [0.125]), (200, [1.0]), (400, [8.0])],
        );
    }
}

fn check_kinds<S: Scalar>() {
    let (black, blue) = (numbers::<S, 3>([0.0; 3]), numbers::<S, 3>([0.0, 0.5, 1.0]));
    let overshooting = [key(0, &black).shape(Curve::OutBack), key(100, &blue)];
    let share = 1.0 - 0.25 * (2.70158 * 0.5 - 1.70158);
    samples(ValueKind::Vector, &overshooting, &[(50, [0.0, 0.5 * share, share])]);
    samples(ValueKind::Color, &overshooting, &[(50, [0.0, 0.5 * share, 1.0])]);

    let about_z = |degrees: f64| [0.0, 0.0, (degrees / 2.0).to_radians().sin(), (degrees / 2.0).to_radians().cos()];
    let (start, end) = (numbers::<S, 4>(about_z(0.0)), numbers::<S, 4>(about_z(270.0)));
    samples(ValueKind::Rotation, &[key(0, &start), key(90, &end)], &[(30, about_z(-30.0))]);
}

#[test]
fn timed_tracks_follow_their_shapes_and_kinds() {
    check_shapes::<f32>();
    check_shapes::<Q16>();
    check_kinds::<f32>();
    check_kinds::<Q16>();
}

/// The value after the last key's track has come to rest, if it does within ten minutes.
fn resting_value<S: Scalar>(smoothing: Smoothing, mode: Mode, [from, to]: [f64; 2]) -> Option<f64> {
    let [from, to] = numbers::<S, 2>([from, to]);
    let bytes = written(|writer| {
        writer.begin_clip(ClipDraft::physics("c", smoothing)).unwrap();
        writer
            .add_physics_track("t", ValueKind::Number, [PhysicsKey::new(0, from), PhysicsKey::new(3, to).mode(mode)])
            .unwrap();
    });
    let track = Bank::<S>::parse(&bytes).unwrap().clip("c").unwrap().track("t").unwrap().physics().unwrap();
    let mut motion = track.start(|_| 0);
    (0..36_000).find_map(|_| {
        track.step(&mut motion, |_| 0);
        motion.is_resting().then(|| motion.value().to_f64())
    })
}

#[test]
fn past_its_last_key_a_physics_track_comes_to_rest_on_it() {
    let (mut random, factor) = (fastrand::Rng::with_seed(1), |value| Factor::new(value).unwrap());
    let drawn: Vec<_> = (0..200)
        .map(|_| Smoothing::new(factor(0.001f64.powf(random.f64())), factor(0.99 * random.f64())).unwrap())
        .collect();
    for smoothing in Smoothing::PRESETS.iter().map(|&(_, preset)| preset).chain(drawn) {
        let bounce = Mode::BounceBottom { gravity: factor(1.0), rebound: factor(-0.95 * random.f64()) };
        for (mode, ends) in [(Mode::Smooth, [1.0, 0.0]), (Mode::Smooth, [-30_000.0, 1000.25]), (bounce, [0.0, 300.0])] {
            assert_eq!(resting_value::<f32>(smoothing, mode, ends), Some(ends[1]), "{smoothing:?} {mode:?}");
            assert_eq!(resting_value::<Q16>(smoothing, mode, ends), Some(ends[1]), "{smoothing:?} {mode:?}");
        }
    }
}
