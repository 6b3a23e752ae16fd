//! Progress and interpolation against `f64`. A `Scalar` bound reaches these, though their traits have no public name.

use std::array::from_fn;

use fastrand::Rng;
use tweenlet::math::{Curve, Q16, Scalar};

fn scalar<S: Scalar>(value: f64) -> S {
    S::from_f64(value).unwrap()
}

fn linear<S: Scalar>(from: S, to: S, elapsed: u32, duration: u32) -> f64 {
    S::lerp_linear(from, to, S::progress(elapsed, S::rate(duration))).to_f64()
}

fn shared<S: Scalar>(from: S, to: S, share: S) -> S {
    S::lerp(from, to, share)
}

/// Every short duration, and long ones of every size.
fn durations() -> impl Iterator<Item = u32> {
    let mut random = Rng::with_seed(1);
    let long = (0..500_000).map(move |_| random.u32(1 << 30..1 << 31) >> random.u32(..14));
    (1..200_000).chain(long).chain([(1 << 31) - 1])
}

#[test]
fn progress_is_good_to_24_bits() {
    let mut random = Rng::with_seed(2);
    for duration in durations() {
        for elapsed in [0, random.u32(..duration), duration - 1] {
            let exact = f64::from(elapsed) / f64::from(duration);
            let fixed = linear(Q16::ZERO, scalar(256.0), elapsed, duration) / 256.0;
            // Past 2²⁴ ticks, an `f32` rounds both counts as well as their quotient.
            let roundings = if duration <= 1 << 24 { 1.0 } else { 3.0 };
            for (ours, places) in [(fixed, 1.0), (linear(0.0f32, 1.0, elapsed, duration), roundings)] {
                assert!((ours - exact).abs() <= places / 16_777_216.0 && ours <= 1.0, "{elapsed}/{duration} is {ours}");
            }
        }
    }
}

#[test]
fn halves_and_quarters_are_exact() {
    for quarter in durations().map(|duration| duration / 4).filter(|&quarter| quarter > 0) {
        let values = [1, 2, 3].map(|n| linear(scalar::<Q16>(30_000.0), scalar(-30_000.0), n * quarter, 4 * quarter));
        assert_eq!(values, [15_000.0, 0.0, -15_000.0], "{quarter}");
        assert_eq!(linear(0.0f32, 100.0, quarter, 2 * quarter), 50.0);
    }
}

#[test]
fn fixed_lerp_rounds_to_nearest_and_saturates() {
    let mut random = Rng::with_seed(3);
    for _ in 0..500_000 {
        let [from, to, share] = from_fn(|_| match random.u32(..40) {
            shift @ ..32 => random.i32(..) >> shift,
            _ => random.choice([i32::MIN, i32::MAX, 0, 1 << 16]).unwrap(),
        });
        let exact = (i128::from(from) << 16) + (i128::from(to) - i128::from(from)) * i128::from(share);
        let nearest = ((exact + (1 << 15)) >> 16).clamp(i32::MIN.into(), i32::MAX.into());
        let ours = shared(Q16::from_bits(from), Q16::from_bits(to), Q16::from_bits(share));
        assert_eq!(i128::from(ours.to_bits()), nearest, "{from} {to} {share}");
    }
}

#[test]
fn fixed_linear_lerp_rounds_to_nearest() {
    fn at<S: Scalar>(from: S, to: S, elapsed: u32) -> S {
        S::lerp_linear(from, to, S::progress(elapsed, S::rate(1 << 24)))
    }
    let mut random = Rng::with_seed(6);
    for _ in 0..500_000 {
        let [from, to] = from_fn(|_| match random.u32(..40) {
            shift @ ..32 => random.i32(..) >> shift,
            _ => random.choice([i32::MIN, i32::MAX]).unwrap(),
        });
        let elapsed = random.u32(..1 << 24);
        let nearest = i64::from(from) + (((i64::from(to) - i64::from(from)) * i64::from(elapsed) + (1 << 23)) >> 24);
        let ours = at(Q16::from_bits(from), Q16::from_bits(to), elapsed);
        assert_eq!(i64::from(ours.to_bits()), nearest, "{from} {to} {elapsed}");
    }
}

#[test]
fn float_lerp_overshoots_and_flushes() {
    assert_eq!([0.0, 1.25, -0.5].map(|share| shared(0.1f32, 100.1, share)), [0.1, 125.1, -49.9]);
    assert_eq!(shared(0.0f32, -1e-10, 1e-10).to_bits(), 0);
}

fn assert_cubics_follow_formulas<S: Scalar>(size: f64, bound: f64) {
    let mut random = Rng::with_seed(4);
    for _ in 0..50_000 {
        let values: [S; 4] = from_fn(|_| scalar((2.0 * random.f64() - 1.0) * size));
        let position: S = scalar(random.f64());
        let ([a, b, c, d], t) = (values.map(S::to_f64), position.to_f64());
        let hermite = (2.0 * t.powi(3) - 3.0 * t * t + 1.0) * a
            + (-2.0 * t.powi(3) + 3.0 * t * t) * b
            + (t.powi(3) - 2.0 * t * t + t) * c
            + (t.powi(3) - t * t) * d;
        let s = 1.0 - t;
        let bezier = s.powi(3) * a + 3.0 * s * s * t * b + 3.0 * s * t * t * c + t.powi(3) * d;

        let ([a, b, c, d], t) = (values, position.to_progress());
        for (ours, exact) in [(S::hermite(a, b, c, d, t), hermite), (S::bezier(a, b, c, d, t), bezier)] {
            let error = (ours.to_f64() - exact.clamp(-32768.0, 32768.0)).abs();
            assert!(error <= bound, "{values:?} at {position} is off by {error:e}");
        }
        let start = S::ZERO.to_progress();
        assert_eq!([S::hermite(a, b, c, d, start), S::bezier(a, b, c, d, start)], [a; 2]);
    }
}

#[test]
fn cubics_follow_their_formulas() {
    assert_cubics_follow_formulas::<f32>(1.0, 1e-6);
    // One last place, and then 1e-7 of the range.
    assert_cubics_follow_formulas::<Q16>(100.0, 1.0 / 65536.0);
    assert_cubics_follow_formulas::<Q16>(32767.0, 65536.0 * 1e-7);
}

/// Every other lane holds any bits at all, which must neither panic nor disturb its neighbours.
fn assert_lanes_are_independent<S: Scalar>() {
    let mut random = Rng::with_seed(5);
    for _ in 0..5000 {
        let mut column = || -> [S; 8] {
            from_fn(|lane| match (lane % 2, random.u32(..4)) {
                (0, 0) => scalar(random.u8(..2).into()),
                (0, _) => scalar(random.f64()),
                (_, 0) => S::from_word(random.choice([0, 1 << 31, u32::MAX >> 1, u32::MAX]).unwrap()),
                _ => S::from_word(random.u32(..)),
            })
        };
        let [x1, x2, x, rates] = from_fn(|_| column());
        let progress: [_; 8] = from_fn(|lane| match lane % 2 {
            0 => x[lane].to_progress(),
            _ => S::progress(x[lane].to_word(), rates[lane].to_word()),
        });
        let curve = *random.choice(Curve::ALL).unwrap();
        let (eased, parameters) = (S::ease_block(curve, &progress), S::bezier_parameters(&x1, &x2, &progress));
        for lane in 0..8 {
            let (a, b, p) = (x1[lane], x2[lane], progress[lane]);
            std::hint::black_box((S::rate(a.to_word()), S::lerp(a, b, x[lane]), S::lerp_linear(a, b, p)));
            std::hint::black_box((S::hermite(a, b, b, a, p), S::bezier(a, b, b, a, p), S::from_progress(p)));
            if lane % 2 == 0 {
                let [alone] = S::bezier_parameters(&[a], &[b], &[p]);
                assert_eq!(S::from_progress(alone).to_word(), S::from_progress(parameters[lane]).to_word());
                assert_eq!(S::ease_block(curve, &[p])[0].to_word(), eased[lane].to_word());
            }
        }
    }
}

#[test]
fn garbage_in_a_lane_harms_no_other() {
    assert_lanes_are_independent::<f32>();
    assert_lanes_are_independent::<Q16>();
}
