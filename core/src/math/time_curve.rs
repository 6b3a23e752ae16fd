//! Finds the parameter at which a Bézier from 0 to 1, with handles in that range, reaches a given height.

use super::Q16;
use super::elementary::float::{at_least, at_most, rough_sqrt};
use super::interpolate::WHOLE;

/// Newton's method in every lane, then bisection in those where a flat stretch kept it from settling.
#[inline(always)]
pub(super) fn solve_floats<const N: usize>(x1: &[f32; N], x2: &[f32; N], x: &[f32; N]) -> [f32; N] {
    let mut roots = [0.0; N];
    let mut unsettled = false;
    for lane in 0..N {
        let cubic = Cubic::new(x1[lane], x2[lane], x[lane]);
        let root = cubic.newton();
        unsettled |= root == UNSETTLED;
        roots[lane] = root;
    }
    if unsettled {
        bisect_unsettled(x1, x2, x, &mut roots);
    }
    for lane in 0..N {
        roots[lane] = if x[lane] > 0.5 { 1.0 - roots[lane] } else { roots[lane] };
    }
    roots
}

#[inline(never)]
fn bisect_unsettled<const N: usize>(x1: &[f32; N], x2: &[f32; N], x: &[f32; N], roots: &mut [f32; N]) {
    let mut middles = [0.5; N];
    let mut step = 0.5;
    for _ in 0..f32::MANTISSA_DIGITS {
        step *= 0.5;
        for lane in 0..N {
            let excess = Cubic::new(x1[lane], x2[lane], x[lane]).excess(middles[lane]);
            // An exact hit stays put: on a flat stretch, rounding errors would lead it far astray.
            middles[lane] -= if excess == 0.0 { 0.0 } else { f32::copysign(step, excess) };
        }
    }
    for (root, middle) in roots.iter_mut().zip(middles) {
        *root = if *root == UNSETTLED { middle } else { *root };
    }
}

/// Stands in for a root that Newton's method did not reach.
const UNSETTLED: f32 = -1.0;

/// The equation at³ + bt² + ct = x.
struct Cubic {
    a: f32,
    b: f32,
    c: f32,
    x: f32,
}

impl Cubic {
    /// Floats are finest near zero, so the upper half of a curve is solved from its far end.
    #[inline(always)]
    fn new(x1: f32, x2: f32, x: f32) -> Self {
        let (x1, x2) = if x > 0.5 { (1.0 - x2, 1.0 - x1) } else { (x1, x2) };
        let (c, three_x2) = (3.0 * x1, 3.0 * x2);
        Self { a: 1.0 + (c - three_x2), b: three_x2 - (c + c), c, x: at_least(at_most(x, 1.0 - x), 0.0) }
    }

    #[inline(always)]
    fn excess(&self, t: f32) -> f32 {
        ((self.a * t + self.b) * t + self.c) * t - self.x
    }

    #[inline(always)]
    fn newton(&self) -> f32 {
        // Keeps 0/0 away from x = 0 on a curve that starts flat.
        let c = self.c + 1e-20;
        // Start from the parabola with the same ends and first slope.
        let mut t = 2.0 * self.x / (c + rough_sqrt(self.c * self.c + 4.0 * (1.0 - c) * self.x));
        let mut step = 0.0;
        for _ in 0..4 {
            step = self.excess(t) / ((3.0 * self.a * t + 2.0 * self.b) * t + c);
            t -= step;
        }
        // What a step leaves over is its square times half the curvature: after one this short, a rounding error.
        if step.abs() <= 2e-4 * t && t <= 1.0 { t } else { UNSETTLED }
    }
}

/// Bisection by shifts and additions alone, one bit of the result at a time.
pub(super) fn solve_fixed(x1: Q16, x2: Q16, x: u32) -> u32 {
    if x == 0 || x >= WHOLE {
        return x;
    }
    // Over the interval still in question, as s goes from -1 to 1, the curve less `x` is proportional to
    // `excess + slope·s + bend·s² + twist·s³`. They have 27 fraction bits, and double as the interval halves.
    let three_eighths = |handle: Q16| handle.to_bits().clamp(0, 1 << 16) * (3 << 8);
    let (first, second, eighth) = (three_eighths(x1), three_eighths(x2), 1 << 24);
    let mut excess = first + second + eighth - (x << 3) as i32;
    let mut slope = 3 * eighth + second - first;
    let mut bend = 3 * eighth - first - second;
    let mut twist = eighth + first - second;

    let mut t = WHOLE / 2;
    let mut step = WHOLE / 4;
    while step != 0 && excess != 0 {
        (bend, twist) = (bend >> 1, twist >> 2);
        let (odd, even) = (slope + twist, slope + 3 * twist);
        if excess < 0 {
            (excess, slope, bend) = (2 * excess + bend + odd, even + 2 * bend, bend + 3 * twist);
            t += step;
        } else {
            (excess, slope, bend) = (2 * excess + bend - odd, even - 2 * bend, bend - 3 * twist);
            t -= step;
        }
        // Rounding can leave the root just outside the interval, and the excess would then double without end.
        excess = excess.clamp(-1 << 29, 1 << 29);
        step >>= 1;
    }
    t
}
