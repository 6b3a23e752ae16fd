//! Seeded recipes, banks and scripts of calls, for the property tests.

pub mod banks;
pub mod recipes;
pub mod scripts;

use fastrand::Rng;
use tweenlet::math::{CubicBezier, Curve, Easing, Jump, Scalar, Steps, Stop, Stops};

use crate::support::{leak, num};

/// Random lengths are multiples of this many ticks, so that edges often coincide.
pub const GRAIN: u32 = 600;

/// The seeds of a property test: a tenth of `count`, times `TWEENLET_EFFORT`. `tests/run all` sets that to 10.
pub fn seeds(count: u64) -> std::ops::Range<u64> {
    0..(count * std::env::var("TWEENLET_EFFORT").map_or(1, |effort| effort.parse().unwrap())).div_ceil(10)
}

pub fn one_in(rng: &mut Rng, count: u32) -> bool {
    rng.u32(..count) == 0
}

pub fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

pub fn length(rng: &mut Rng) -> u32 {
    GRAIN * rng.u32(..8)
}

pub fn length_or_none(rng: &mut Rng) -> u32 {
    if one_in(rng, 4) { length(rng) } else { 0 }
}

pub fn value<S: Scalar>(rng: &mut Rng) -> S {
    num(f64::from(rng.i32(-4..=4)) * 12.25)
}

pub fn quaternion<S: Scalar>(rng: &mut Rng) -> [S; 4] {
    let parts = [(); 4].map(|()| rng.f64() - 0.5);
    let norm = parts.iter().map(|part| part * part).sum::<f64>().sqrt();
    parts.map(|part| num(part / norm))
}

pub fn easing<S: Scalar>(rng: &mut Rng) -> Easing<'static, S> {
    match rng.u32(..8) {
        0 => CubicBezier::new(num(0.3), num(-0.5), num(0.6), num(1.5)).unwrap().into(),
        1 => Steps::new(rng.u16(2..6), pick(rng, &[Jump::Start, Jump::End, Jump::None, Jump::Both])).unwrap().into(),
        2 => {
            let stops = [(0.0, 0.0), (0.25, 0.75), (1.0, 1.0)].map(|(x, y)| Stop::new(num(x), num(y)));
            Stops::new(leak(stops.to_vec())).unwrap().into()
        }
        3 | 4 => Easing::LINEAR,
        _ => pick(rng, Curve::ALL).into(),
    }
}
