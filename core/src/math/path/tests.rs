//! Paths against dense polylines.

use core::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};
use std::vec::Vec;

use fastrand::Rng;

use super::{TABLE_WORDS, locate, measure};
use crate::math::{Q16, Scalar};

type Point = [f64; 2];

fn distance([ax, ay]: Point, [bx, by]: Point) -> f64 {
    (bx - ax).hypot(by - ay)
}

/// The path as a function from a share to a point and a heading.
fn measured<S: Scalar>(points: &[Point]) -> impl Fn(f64) -> (Point, f64) + use<S> {
    let words: Vec<_> = points.iter().map(|point| point.map(|x| S::from_f64(x).unwrap().to_word())).collect();
    let mut table = std::vec![0; points.len() / 3 * TABLE_WORDS];
    measure::<S>(&words, &mut table);
    move |share| {
        let [x, y, heading] = locate(&words, &table, S::from_f64(share).unwrap()).map(S::to_f64);
        ([x, y], heading)
    }
}

/// Points along the path, each with the length up to it.
fn polyline(points: &[Point]) -> Vec<(f64, Point)> {
    let mut line = std::vec![(0.0, points[0])];
    for p in points.windows(4).step_by(3) {
        for t in (1..=8000).map(|step| f64::from(step) / 8000.0) {
            let weights = [(1.0 - t).powi(3), 3.0 * (1.0 - t).powi(2) * t, 3.0 * (1.0 - t) * t * t, t.powi(3)];
            let point = [0, 1].map(|axis| p.iter().zip(weights).map(|(corner, weight)| corner[axis] * weight).sum());
            let (length, last) = line[line.len() - 1];
            line.push((length + distance(last, point), point));
        }
    }
    line
}

fn assert_follows<S: Scalar>(points: &[Point]) {
    let (path, line) = (measured::<S>(points), polyline(points));
    let total = line[line.len() - 1].0;
    let exact = |share: f64| {
        let index = line.partition_point(|&(length, _)| length < share * total).clamp(1, line.len() - 1);
        let ((start, a), (end, b)) = (line[index - 1], line[index]);
        let along = (share * total - start) / (end - start).max(1e-300);
        ([0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * along), (b[1] - a[1]).atan2(b[0] - a[0]))
    };
    assert_eq!([path(0.0).0, path(1.0).0], [points[0], points[points.len() - 1]]);
    for step in 0..1024 {
        let [share, next] = [step, step + 1].map(|step| f64::from(step) / 1024.0);
        let ((point, heading), (expected, direction)) = (path(share), exact(share));
        assert!(distance(point, expected) < 1e-3 * total, "{points:?} is at {point:?} at {share}");
        let speed = distance(point, path(next).0) / distance(expected, exact(next).0);
        assert!((speed - 1.0).abs() < 0.01, "{points:?} has speed {speed} at {share}");
        // On a corner between segments, either heading will do.
        let turn_from = |direction: f64| ((heading - direction + PI).rem_euclid(TAU) - PI).abs();
        let turn = turn_from(exact(share - 1e-6).1).min(turn_from(exact(share + 1e-6).1));
        assert!(step == 0 || turn < 0.01, "{points:?} heads {heading} at {share}, not {direction}");
    }
}

fn assert_both_follow(points: &[Point]) {
    assert_follows::<f32>(points);
    assert_follows::<Q16>(points);
}

#[test]
fn common_shapes_are_followed_at_an_even_speed() {
    let [a, b] = [[10.0, 20.0], [-290.0, 420.0]];
    assert_both_follow(&[a, a, b, b]);
    assert_both_follow(&[a, a, a, b]);
    assert_both_follow(&[a, b, b, b]);
    assert_both_follow(&[a, a, [200.0, 300.0], b]);
    assert_both_follow(&[[100.0, 0.0], [100.0, 55.0], [55.0, 100.0], [0.0, 100.0]]);
    assert_both_follow(&[[0.0, 0.0], [300.0, 0.0], [0.0, 200.0], [300.0, 200.0]]);
    assert_both_follow(&[[0.0, 0.0], [400.0, 300.0], [-200.0, 300.0], [200.0, 0.0]]);
    assert_both_follow(&[[0.0, 0.0], [300.0, 0.0], [300.0, 100.0], [0.0, 100.0]]);
    assert_both_follow(&[[-32768.0, -32768.0], [32767.0, -32768.0], [-32768.0, 32767.0], [32767.0, 32767.0]]);
}

#[test]
fn random_chains_are_followed_at_an_even_speed() {
    let mut random = Rng::with_seed(1);
    for segments in (1..=4).cycle().take(60).chain([256]) {
        let (mut points, mut direction) = (std::vec![[0.0; 2]], random.f64() * TAU);
        for _ in 0..3 * segments {
            let ([x, y], leg) = (points[points.len() - 1], 30.0 + 120.0 * random.f64());
            direction += (random.f64() - 0.5) * PI;
            points.push([(x + leg * direction.cos()).round(), (y + leg * direction.sin()).round()]);
        }
        assert_both_follow(&points);
    }
}

fn check_ends<S: Scalar>() {
    let [a, b, c] = [[0.0, 0.0], [0.0, 100.0], [-100.0, 100.0]];
    // Segments of no length lie at both ends and at the corner.
    let path = measured::<S>(&[a, a, a, a, a, b, b, b, b, b, b, c, c, c, c, c]);
    for (share, expected, direction) in [
        (-0.25, [0.0, -50.0], FRAC_PI_2),
        (0.0, a, FRAC_PI_2),
        (0.25, [0.0, 50.0], FRAC_PI_2),
        (0.75, [-50.0, 100.0], PI),
        (1.0, c, PI),
        (1.5, [-200.0, 100.0], PI),
    ] {
        let (point, heading) = path(share);
        assert!(distance(point, expected) < 1e-3 && (heading - direction).abs() < 2e-5, "{point:?} {heading}");
    }
    for share in [-1.0, 0.0, 0.5, 1.0, 2.0] {
        assert_eq!(measured::<S>(&[c; 7])(share), (c, 0.0));
        let (_, heading) = measured::<S>(&[b, b, b, c.map(|x| x.min(0.0))])(share);
        assert!((heading + 3.0 * FRAC_PI_4).abs() < 2e-5, "{heading} at {share}");
    }
}

#[test]
fn ends_and_empty_segments_keep_their_heading() {
    check_ends::<f32>();
    check_ends::<Q16>();
}

fn check_garbage<S: Scalar>() {
    let mut random = Rng::with_seed(2);
    let mut word = move || [0, 1 << 31, u32::MAX >> 1, random.u32(..), random.u32(..)][random.usize(..5)];
    for round in 0..5000 {
        let points: Vec<_> = (0..round % 11).map(|_| [word(), word()]).collect();
        let mut table: Vec<_> = (0..round % 53).map(|_| word()).collect();
        for _ in 0..2 {
            for share in [S::from_word(word()), S::from_f64(0.4).unwrap()] {
                locate(&points, &table, share);
            }
            measure::<S>(&points, &mut table);
        }
    }
}

#[test]
fn any_bits_are_located_without_panicking() {
    check_garbage::<f32>();
    check_garbage::<Q16>();
}
