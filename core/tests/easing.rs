//! Easings against their textbook formulas, and against bisection in `f64`.

use std::f64::consts::PI;

use tweenlet::math::{CubicBezier, Curve, Easing, EasingBuf, EasingError, Jump, Q16, Scalar, Steps, Stop, Stops};

fn scalar<S: Scalar>(value: f64) -> S {
    S::from_f64(value).unwrap()
}

fn bounce_out(x: f64) -> f64 {
    let (centre, floor) = match x * 2.75 {
        ..1.0 => (0.0, 0.0),
        ..2.0 => (1.5, 0.75),
        ..2.5 => (2.25, 0.9375),
        _ => (2.625, 0.984375),
    };
    7.5625 * (x - centre / 2.75).powi(2) + floor
}

fn ease_in(family: &str, in_out: bool, x: f64) -> f64 {
    let pull = if in_out { 1.70158 * 1.525 } else { 1.70158 };
    match family {
        _ if x == 0.0 => 0.0,
        "quad" => x.powi(2),
        "cubic" => x.powi(3),
        "quart" => x.powi(4),
        "quint" => x.powi(5),
        "sine" => 1.0 - (x * PI / 2.0).cos(),
        "expo" => (10.0 * x - 10.0).exp2(),
        "circ" => 1.0 - (1.0 - x * x).sqrt(),
        "back" => (pull + 1.0) * x.powi(3) - pull * x * x,
        "elastic" if in_out => -(10.0 * x - 10.0).exp2() * ((10.0 * x - 11.125) * 2.0 * PI / 4.5).sin(),
        "elastic" => -(10.0 * x - 10.0).exp2() * ((10.0 * x - 10.75) * 2.0 * PI / 3.0).sin(),
        "bounce" => 1.0 - bounce_out(1.0 - x),
        _ => panic!("no formula for {family}"),
    }
}

fn textbook(curve: Curve, x: f64) -> f64 {
    match curve.name().rsplit_once('_') {
        None => x,
        Some(("in", family)) => ease_in(family, false, x),
        Some(("out", family)) => 1.0 - ease_in(family, false, 1.0 - x),
        Some((_, family)) if x < 0.5 => ease_in(family, true, 2.0 * x) / 2.0,
        Some((_, family)) => 1.0 - ease_in(family, true, 2.0 - 2.0 * x) / 2.0,
    }
}

/// Evenly spaced inputs, and more crowding towards 0, ½ and 1.
fn sweep<S: Scalar>(intervals: u32) -> Vec<S> {
    let even = (0..=intervals).map(|step| f64::from(step) / f64::from(intervals));
    let gaps = (8..330).map(|step| (-f64::from(step) / 8.0).exp2());
    even.chain(gaps.flat_map(|gap| [gap, 0.5 - gap, 0.5 + gap, 1.0 - gap])).map(scalar).collect()
}

/// Pairs of input and output, having checked that a batch gives the same bits as single calls.
fn sample<S: Scalar>(easing: Easing<S>, xs: &[S]) -> Vec<(f64, f64)> {
    let mut ys = vec![S::ZERO; xs.len()];
    easing.at_each(xs, &mut ys);
    for (&x, y) in xs.iter().zip(&ys) {
        assert_eq!(easing.at(x).to_f64().to_bits(), y.to_f64().to_bits(), "{easing} at {x}");
    }
    xs.iter().zip(ys).map(|(x, y)| (x.to_f64(), y.to_f64())).collect()
}

fn assert_curves_follow_formulas<S: Scalar>(intervals: u32, bound: f64) {
    let xs = sweep::<S>(intervals);
    let mut worst = 0.0f64;
    for &curve in Curve::ALL {
        for (x, y) in sample(curve.into(), &xs) {
            let error = (y - textbook(curve, x)).abs();
            assert!(error <= bound, "{curve} is off by {error:e} at {x}");
            worst = worst.max(error);
        }
        let ends = [S::ZERO, S::ONE].map(|x| Easing::from(curve).at(x).to_f64().to_bits());
        assert_eq!(ends, [0.0, 1.0].map(f64::to_bits), "{curve}");
    }
    println!("named curves in {}: {worst:.1e}", S::KIND);
}

#[test]
fn named_curves_follow_their_formulas() {
    assert_curves_follow_formulas::<Q16>(65_536, 1e-4);
    assert_curves_follow_formulas::<f32>(200_003, 1e-6);
}

#[test]
fn codes_are_fixed() {
    let families = ["quad", "cubic", "quart", "quint", "sine", "expo", "circ", "back", "elastic", "bounce"];
    let names = families.iter().flat_map(|family| ["in", "out", "in_out"].map(|side| format!("{side}_{family}")));
    for (code, name) in (0..).zip(["linear".to_owned()].into_iter().chain(names)) {
        let curve = Curve::from_code(code).unwrap();
        assert_eq!((curve.name(), curve.code(), Curve::ALL[usize::from(code)]), (name.as_str(), code, curve));
    }
    assert_eq!((Curve::ALL.len(), Curve::from_code(31)), (31, None));
    let jumps = [Some(Jump::Start), Some(Jump::End), Some(Jump::None), Some(Jump::Both), None];
    assert_eq!([0, 1, 2, 3, 4].map(Jump::from_code), jumps);
}

fn bernstein(first: f64, second: f64, t: f64) -> f64 {
    3.0 * (1.0 - t) * (1.0 - t) * t * first + 3.0 * (1.0 - t) * t * t * second + t * t * t
}

fn parameter(x1: f64, x2: f64, x: f64) -> f64 {
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..45 {
        let middle = (low + high) / 2.0;
        *(if bernstein(x1, x2, middle) < x { &mut low } else { &mut high }) = middle;
    }
    low
}

/// The output must be within `bound` of the exact curve at some input within `bound` of its own.
fn assert_beziers_follow_bisection<S: Scalar>(bound: f64) {
    let mut random = fastrand::Rng::with_seed(7);
    let edges = [0.0, 1e-4, 1.0 / 3.0, 0.5, 0.9999, 1.0];
    let mut curves = vec![[0.5, -3.0, 0.5, 4.0], [0.68, -0.6, 0.32, 1.6]];
    curves.extend(edges.iter().flat_map(|&x1| edges.map(|x2| [x1, 1.0 - x1, x2, 1.0 - x2])));
    curves.extend((0..200).map(|_| [random.f64(), random.f64() * 3.0 - 1.0, random.f64(), random.f64() * 3.0 - 1.0]));
    let xs = sweep::<S>(500);
    let mut worst = 0.0f64;
    for points in curves {
        let [x1, y1, x2, y2] = points.map(scalar::<S>);
        let easing = Easing::from(CubicBezier::new(x1, y1, x2, y2).unwrap());
        let [x1, y1, x2, y2] = [x1, y1, x2, y2].map(S::to_f64);
        for (x, y) in sample(easing, &xs) {
            let (early, late) = (parameter(x1, x2, x - bound), parameter(x1, x2, x + bound));
            let near = (0..=16).map(|step| bernstein(y1, y2, early + (late - early) * f64::from(step) / 16.0));
            let (low, high) = near.fold((f64::MAX, f64::MIN), |(low, high), y| (low.min(y), high.max(y)));
            let error = (low - y).max(y - high);
            assert!(error <= bound, "{easing} is off by {error:e} at {x}");
            worst = worst.max(error);
        }
        assert_eq!([easing.at(S::ZERO), easing.at(S::ONE)], [S::ZERO, S::ONE], "{easing}");
    }
    println!("Béziers in {}: {worst:.1e}", S::KIND);
}

#[test]
fn beziers_follow_bisection_even_at_vertical_tangents() {
    assert_beziers_follow_bisection::<f32>(1e-6);
    assert_beziers_follow_bisection::<Q16>(1e-4);
}

fn assert_keywords_are_accurate<S: Scalar>(bound: f64) {
    let mut worst = 0.0f64;
    for (bezier, [x1, y1, x2, y2]) in [
        (CubicBezier::<S>::EASE, [0.25, 0.1, 0.25, 1.0]),
        (CubicBezier::EASE_IN, [0.42, 0.0, 1.0, 1.0]),
        (CubicBezier::EASE_OUT, [0.0, 0.0, 0.58, 1.0]),
        (CubicBezier::EASE_IN_OUT, [0.42, 0.0, 0.58, 1.0]),
    ] {
        assert_eq!(bezier.points(), [x1, y1, x2, y2].map(scalar));
        for (x, y) in sample(bezier.into(), &sweep(65_536)) {
            let error = (y - bernstein(y1, y2, parameter(x1, x2, x))).abs();
            assert!(error <= bound, "{bezier} is off by {error:e} at {x}");
            worst = worst.max(error);
        }
    }
    println!("CSS keywords in {}: {worst:.1e}", S::KIND);
}

#[test]
fn css_keywords_are_accurate_at_the_same_input() {
    assert_keywords_are_accurate::<f32>(1e-6);
    assert_keywords_are_accurate::<Q16>(1e-4);
}

fn assert_vectors_match<S: Scalar>(bound: f64) {
    let named = include_str!("../../tests/vectors/easing.json");
    let css = include_str!("../../tests/vectors/css-easing.json");
    let (mut checked, mut worst) = (0, 0.0f64);
    for (file, key) in [(named, "name"), (css, "easing")] {
        let file: serde_json::Value = serde_json::from_str(file).unwrap();
        for curve in file["curves"].as_array().unwrap().iter().filter(|curve| curve["standard"] != "none") {
            let text = curve[key].as_str().unwrap();
            let parsed: EasingBuf<S> = text.parse().unwrap();
            for (step, y) in (0..).zip(curve.get("y_standard").unwrap_or(&curve["y"]).as_array().unwrap()) {
                let ours = parsed.as_easing().at(scalar(f64::from(step) / 100.0));
                let error = (ours.to_f64() - y.as_f64().unwrap()).abs();
                assert!(error <= bound, "{text} in {} is off by {error:e} at {step}%", S::KIND);
                worst = worst.max(error);
            }
            checked += 1;
        }
        for text in file["rejected"].as_array().into_iter().flatten().map(|text| text.as_str().unwrap()) {
            assert_eq!(text.parse::<EasingBuf<S>>().is_ok(), text == "easeIn", "{text}");
        }
    }
    assert_eq!(checked, 34 + 36);
    println!("vectors in {}: {worst:.1e}", S::KIND);
}

#[test]
fn recorded_curves_match() {
    assert_vectors_match::<f32>(2e-6);
    assert_vectors_match::<Q16>(3e-4);
}

#[test]
fn inputs_are_clamped() {
    let xs = [f32::NAN, f32::NEG_INFINITY, -1.0, -0.0, 1e-40, 1.5, f32::INFINITY].repeat(5);
    for easing in Curve::ALL.iter().map(|&curve| curve.into()).chain([CubicBezier::EASE.into()]) {
        for (x, y) in sample(easing, &xs) {
            assert_eq!(y.to_bits(), f64::from(x > 1.0).to_bits(), "{easing} at {x}");
        }
    }
    assert_eq!([Q16::MIN, Q16::MAX].map(|x| Easing::from(Curve::OutBack).at(x)), [Q16::ZERO, Q16::ONE]);
}

#[test]
fn a_batch_stops_at_the_shorter_slice() {
    let mut out = [7.0; 40];
    Easing::LINEAR.at_each(&[0.5; 19], &mut out);
    Easing::LINEAR.at_each(&[0.25; 40], &mut out[..17]);
    assert_eq!(out[..], [&[0.25; 17][..], &[0.5; 2], &[7.0; 21]].concat());
}

#[test]
fn a_custom_function_cannot_spoil_the_start_or_return_nan() {
    let easing = Easing::<f32>::Custom(|x| if x < 0.5 { f32::NAN } else { 3.0 });
    assert_eq!([0.0, 0.25, 0.75, 1.0].map(|x| easing.at(x)), [0.0, 0.25, 3.0, 3.0]);
}

#[test]
fn steep_stops_saturate() {
    let stops = [Stop::new(Q16::ZERO, Q16::MAX), Stop::new(Q16::DELTA, Q16::MIN)];
    assert_eq!(Easing::from(Stops::new(&stops).unwrap()).at(Q16::ONE), Q16::MIN);
    let stops = [Stop::new(Q16::MIN, Q16::MIN), Stop::new(Q16::MAX, Q16::MAX)];
    assert_eq!(Easing::from(Stops::new(&stops).unwrap()).at(scalar(0.3)), scalar::<Q16>(0.3));
    let stops = [Stop::new(0.0, -1e12), Stop::new(1e-12, 1e12)];
    assert_eq!(Easing::from(Stops::new(&stops).unwrap()).at(1.0), 40f32.exp2());
}

#[test]
fn the_most_steps_stay_in_range() {
    let easing = Easing::<Q16>::from(Steps::new(u16::MAX, Jump::Both).unwrap());
    assert_eq!([easing.at(Q16::ZERO), easing.at(Q16::ONE)], [Q16::DELTA, Q16::ONE]);
}

#[test]
fn impossible_easings_are_refused() {
    assert_eq!(CubicBezier::new(1.5, 0.0, 1.0, 1.0), Err(EasingError::BezierHandle));
    assert!(matches!(CubicBezier::new(0.0, f32::NAN, 1.0, 1.0), Err(EasingError::Range(_))));
    assert_eq!([Steps::new(0, Jump::End), Steps::new(1, Jump::None)], [Err(EasingError::StepCount); 2]);
    let (start, end) = (Stop::new(0.0, 0.0), Stop::new(1.0, 1.0));
    assert_eq!(Stops::new(&[start]), Err(EasingError::TooFewStops));
    assert_eq!(Stops::new(&[end, start]), Err(EasingError::StopOrder));
    assert!(matches!(Stops::new(&[start, Stop::new(1.0, f32::INFINITY)]), Err(EasingError::Range(_))));
}
