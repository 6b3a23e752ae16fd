//! The named curves in `f32`, with no branch inside a block.
//!
//! Each family is its `In` curve, written in terms of both `x` and `rest`, which is 1 - `x`. Whichever of the two is
//! small is exact, so a curve that is steep at one end loses nothing there.

use super::bezier::KEYWORD_HUNDREDTHS;
use super::curve::{Family, Side};
use super::{BACK_PULL, BACK_PULL_IN_OUT, Curve, ELASTIC_TURNS, ELASTIC_TURNS_IN_OUT, Ease};
use crate::math::elementary::float::{at_most, cos, decay, quarter_sine, sqrt};
use crate::math::elementary::lanes;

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
        let (x, rest): ([f32; N], [f32; N]) = match side {
            Side::In => (*p, lanes!(|n| 1.0 - p[n])),
            Side::Out => (lanes!(|n| 1.0 - p[n]), *p),
            Side::InOut => (lanes!(|n| 2.0 * at_most(p[n], 1.0 - p[n])), lanes!(|n| (1.0 - 2.0 * p[n]).abs())),
        };
        let (pull, turns) = match side {
            Side::InOut => (BACK_PULL_IN_OUT as f32, ELASTIC_TURNS_IN_OUT as f32),
            Side::In | Side::Out => (BACK_PULL as f32, ELASTIC_TURNS as f32),
        };
        let y: [f32; N] = match family {
            Family::Linear => return x,
            Family::Quad => lanes!(|n| x[n] * x[n]),
            Family::Cubic => lanes!(|n| x[n] * x[n] * x[n]),
            Family::Quart => lanes!(|n| (x[n] * x[n]) * (x[n] * x[n])),
            Family::Quint => lanes!(|n| (x[n] * x[n]) * (x[n] * x[n]) * x[n]),
            Family::Sine => lanes!(|n| 1.0 - quarter_sine(rest[n])),
            Family::Expo => lanes!(|n| expo(x[n], rest[n])),
            Family::Circ => lanes!(|n| 1.0 - sqrt(rest[n] * (1.0 + x[n]))),
            Family::Back => lanes!(|n| x[n] * x[n] * (x[n] - pull * rest[n])),
            Family::Elastic => lanes!(|n| expo(x[n], rest[n]) * cos(turns * rest[n])),
            Family::Bounce => lanes!(|n| bounce(rest[n])),
        };
        match side {
            Side::In => y,
            Side::Out => lanes!(|n| 1.0 - y[n]),
            // Choosing between constants vectorises better than between results.
            Side::InOut => lanes!(|n| {
                let (start, scale) = if p[n] < 0.5 { (0.0, 0.5) } else { (1.0, -0.5) };
                start + scale * y[n]
            }),
        }
    }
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
