//! Tracks with no animator, against closed forms.

use tweenlet::clip::{Bank, ClipDraft, Mode, PhysicsKey, Shape, TimedKey, ValueKind};
use tweenlet::math::{CubicBezier, Curve, Factor, Q16, Scalar, Smoothing, Ticks};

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

fn check_batches<S: Scalar>(seed: u64) {
    let mut random = fastrand::Rng::with_seed(seed);
    let kinds = [(ValueKind::Number, 1), (ValueKind::Vector, 3), (ValueKind::Color, 3), (ValueKind::Rotation, 4)];
    let (kind, width) = random.choice(kinds).unwrap();
    let shapes = [Shape::LINEAR, Shape::Hold, Curve::OutBack.into(), Shape::Eased(CubicBezier::EASE.into())];
    let shapes = &shapes[..random.choice([1, 1, 3, 4]).unwrap()];
    let values: Vec<[S; 4]> = (0..random.usize(1..40)).map(|_| numbers([(); 4].map(|()| random.f64()))).collect();
    let (mut time, gaps) = (0, random.choice([[0, 1, 7, 300], [40, 64, 65, 128]]).unwrap());
    let keys: Vec<_> = values
        .iter()
        .map(|value| {
            time += random.choice(gaps).unwrap();
            key(time, &value[..width]).shape(shapes[random.usize(..shapes.len())])
        })
        .collect();
    let bytes = written(|writer| {
        writer.begin_clip(ClipDraft::timed("c")).unwrap();
        writer.add_timed_track("t", kind, keys.iter().copied()).unwrap();
    });
    let track = Bank::<S>::parse(&bytes).unwrap().clip("c").unwrap().track("t").unwrap().timed().unwrap();

    let mut times: Vec<_> = (0..time + 200).chain([u32::MAX; 70]).map(Ticks::new).collect();
    if random.bool() {
        random.shuffle(&mut times);
    }
    // A little too short or too long.
    let room = times.len() * width + 3 - random.usize(..6);
    let (mut batch, mut single) = (vec![S::ONE; room], vec![S::ONE; room]);
    track.sample_each(&times, &mut batch);
    times.iter().zip(single.chunks_exact_mut(width)).for_each(|(&time, row)| track.sample(time, row));
    assert!(batch == single, "seed {seed}");
}

#[test]
fn a_batch_has_the_bits_of_single_samples() {
    (0..300).for_each(check_batches::<f32>);
    (0..300).for_each(check_batches::<Q16>);
}
