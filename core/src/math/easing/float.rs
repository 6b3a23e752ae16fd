//! The named curves in `f32`, with no branch inside a block.
//!
//! Each family is its `In` curve, written in terms of both `x` and `rest`, which is 1 - `x`. Whichever of the two is
//! small is exact, so a curve that is steep at one end loses nothing there.

use super::bezier::KEYWORD_HUNDREDTHS;
use super::curve::{Family, Side};
use super::{BACK_PULL, BACK_PULL_IN_OUT, Curve, ELASTIC_TURNS, ELASTIC_TURNS_IN_OUT, Ease};
use crate::math::elementary::float::{at_most, cos, decay, quarter_sine, sqrt};
use crate::math::scalar::flush;

impl Ease for f32 {
    const KEYWORDS: [[f32; 4]; 4] = {
        let mut points = [[0.0; 4]; 4];
        let mut n = 0;
        while n < 16 {
            points[n / 4][n % 4] = KEYWORD_HUNDREDTHS[n / 4][n % 4] as f32 / 100.0;
            n += 1;
        }
        points
    };

    #[inline(always)]
    fn ease_block<const N: usize>(curve: Curve, p: &[f32; N]) -> [f32; N] {
        let (side, family) = curve.parts();
        let (x, rest) = match side {
            Side::In => (*p, each(p, p, |p, _| 1.0 - p)),
            Side::Out => (each(p, p, |p, _| 1.0 - p), *p),
            Side::InOut => (each(p, p, |p, _| 2.0 * at_most(p, 1.0 - p)), each(p, p, |p, _| (1.0 - 2.0 * p).abs())),
        };
        let (pull, turns) = match side {
            Side::InOut => (BACK_PULL_IN_OUT as f32, ELASTIC_TURNS_IN_OUT as f32),
            Side::In | Side::Out => (BACK_PULL as f32, ELASTIC_TURNS as f32),
        };
        let y = match family {
            Family::Linear => return x,
            Family::Quad => each(&x, &rest, |x, _| x * x),
            Family::Cubic => each(&x, &rest, |x, _| x * x * x),
            Family::Quart => each(&x, &rest, |x, _| (x * x) * (x * x)),
            Family::Quint => each(&x, &rest, |x, _| (x * x) * (x * x) * x),
            Family::Sine => each(&x, &rest, |_, rest| 1.0 - quarter_sine(rest)),
            Family::Expo => each(&x, &rest, expo),
            Family::Circ => each(&x, &rest, |x, rest| 1.0 - sqrt(rest * (1.0 + x))),
            Family::Back => each(&x, &rest, |x, rest| x * x * (x - pull * rest)),
            Family::Elastic => each(&x, &rest, |x, rest| expo(x, rest) * cos(turns * rest)),
            Family::Bounce => each(&x, &rest, |_, rest| bounce(rest)),
        };
        match side {
            Side::In => each(&y, p, |y, _| flush(y)),
            Side::Out => each(&y, p, |y, _| 1.0 - y),
            Side::InOut => each(&y, p, |y, p| if p < 0.5 { flush(0.5 * y) } else { 1.0 - 0.5 * y }),
        }
    }
}

#[inline(always)]
fn each<const N: usize>(a: &[f32; N], b: &[f32; N], f: impl Fn(f32, f32) -> f32) -> [f32; N] {
    let mut results = [0.0; N];
    for lane in 0..N {
        results[lane] = f(a[lane], b[lane]);
    }
    results
}

#[inline(always)]
fn expo(x: f32, rest: f32) -> f32 {
    let y = decay(10.0 * rest);
    if x > 0.0 { y } else { 0.0 }
}

/// The highest of four parabolas.
#[inline(always)]
fn bounce(rest: f32) -> f32 {
    let time = 2.75 * rest;
    let drop = |peak_time: f32, peak_drop: f32| (time - peak_time) * (time - peak_time) + peak_drop;
    1.0 - at_most(at_most(time * time, drop(1.5, 0.75)), at_most(drop(2.25, 0.9375), drop(2.625, 0.984375)))
}
