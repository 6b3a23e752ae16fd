//! Finds the parameter at which a Bézier from 0 to 1, with handles in that range, reaches a given height.

use super::Q16;
use super::elementary::float::{at_least, at_most, rough_sqrt};
use super::elementary::lanes;
use super::interpolate::WHOLE;

/// Newton's method in every lane, then bisection in those where a flat stretch kept it from settling.
#[inline(always)]
pub(super) fn solve_floats<const N: usize>(x1: &[f32; N], x2: &[f32; N], x: &[f32; N]) -> [f32; N] {
    let cubics = Cubics::new(x1, x2, x);
    let mut roots: [f32; N] = lanes!(|n| cubics.first_guess(n));
    // Each step runs across all lanes, so that their divisions overlap.
    let mut previous = roots;
    for _ in 0..4 {
        previous = roots;
        roots = lanes!(|n| previous[n] - cubics.excess(n, previous[n]) / cubics.slope(n, previous[n]));
    }

    // What a step leaves over is its square times half the curvature: after one this short, a rounding error.
    let settled = |n: usize, root: f32| ((root - previous[n]).abs() <= 2e-4 * root) & (root <= 1.0);
    if !(0..N).fold(true, |all, n| all & settled(n, roots[n])) {
        let bisected = bisect(x1, x2, x);
        roots = lanes!(|n| if settled(n, roots[n]) { roots[n] } else { bisected[n] });
    }
    lanes!(|n| if x[n] > 0.5 { 1.0 - roots[n] } else { roots[n] })
}

#[cold]
#[inline(never)]
fn bisect<const N: usize>(x1: &[f32; N], x2: &[f32; N], x: &[f32; N]) -> [f32; N] {
    let cubics = Cubics::new(x1, x2, x);
    let (mut middles, mut step) = ([0.5; N], 0.5);
    for _ in 0..f32::MANTISSA_DIGITS {
        step *= 0.5;
        middles = lanes!(|n| {
            let excess = cubics.excess(n, middles[n]);
            // An exact hit stays put: on a flat stretch, rounding errors would lead it far astray.
            middles[n] - if excess == 0.0 { 0.0 } else { f32::copysign(step, excess) }
        });
    }
    middles
}

/// In each lane, the equation at³ + bt² + ct = x.
struct Cubics<const N: usize> {
    a: [f32; N],
    b: [f32; N],
    c: [f32; N],
    x: [f32; N],
}

impl<const N: usize> Cubics<N> {
    /// Floats are finest near zero, so the upper half of a curve is solved from its far end.
    #[inline(always)]
    fn new(x1: &[f32; N], x2: &[f32; N], x: &[f32; N]) -> Self {
        let near: [f32; N] = lanes!(|n| 3.0 * if x[n] > 0.5 { 1.0 - x2[n] } else { x1[n] });
        let far: [f32; N] = lanes!(|n| 3.0 * if x[n] > 0.5 { 1.0 - x1[n] } else { x2[n] });
        Self {
            a: lanes!(|n| 1.0 + (near[n] - far[n])),
            b: lanes!(|n| far[n] - 2.0 * near[n]),
            // Never quite flat at the start, where x = 0 would give 0/0.
            c: lanes!(|n| at_least(near[n], 1e-15)),
            x: lanes!(|n| at_least(at_most(x[n], 1.0 - x[n]), 0.0)),
        }
    }

    /// The root for the parabola with the same ends and first slope.
    #[inline(always)]
    fn first_guess(&self, n: usize) -> f32 {
        let half_c = 0.5 * self.c[n];
        self.x[n] / (half_c + rough_sqrt(half_c * half_c + (1.0 - self.c[n]) * self.x[n]))
    }

    #[inline(always)]
    fn excess(&self, n: usize, t: f32) -> f32 {
        (self.a[n] * t + self.b[n]) * (t * t) + (self.c[n] * t - self.x[n])
    }

    #[inline(always)]
    fn slope(&self, n: usize, t: f32) -> f32 {
        (3.0 * self.a[n] * t + 2.0 * self.b[n]) * t + self.c[n]
    }
}

/// Bisection by shifts and additions alone, one bit of the result at a time.
#[cfg_attr(target_os = "none", inline(never))]
pub(super) fn solve_fixed(x1: Q16, x2: Q16, x: u32) -> u32 {
    /// After this many halvings the curve is within 2e-7 of its chord.
    const CURVED_BITS: u32 = 11;
    const STRAIGHT_BITS: u32 = WHOLE.ilog2() - CURVED_BITS;
    if x == 0 || x >= WHOLE {
        return x;
    }
    // Over the interval still in question the curve climbs by `rise`, and `x` lies `height` above its start. Its
    // halves climb by (`rise` ∓ `bend`) / 2, and their own bends are (`bend` ∓ `twist`) / 4. All have 28 fraction
    // bits, and double as the interval halves.
    let three_quarters = |handle: Q16| (handle.to_bits() as u32).min(1 << 16) as i32 * (3 << 10);
    let (first, second, one) = (three_quarters(x1), three_quarters(x2), 1 << 28);
    let (mut height, mut rise) = ((x << 4) as i32, one);
    let (mut bend, mut twist) = (one / 4 * 3 - first - second, one / 8 * 3 + 3 * ((first - second) >> 1));

    // The leading 1 counts the bits.
    let mut t = 1u32;
    while t >> CURVED_BITS == 0 {
        (height, rise, t) = (height << 1, rise - bend, t << 1);
        if height >= rise {
            (height, rise, bend, t) = (height - rise, rise + 2 * bend, bend + twist, t + 1);
        } else {
            bend -= twist;
        }
        (bend, twist) = (bend >> 1, twist >> 2);
    }
    // What is left is long division. The quotient's bits enter `height` from below, in places cleared for them.
    const QUOTIENT: u32 = (1 << STRAIGHT_BITS) - 1;
    let (mut height, divisor) = (height as u32 & !QUOTIENT, rise as u32 | QUOTIENT);
    for _ in 0..STRAIGHT_BITS {
        height <<= 1;
        if height > divisor {
            height -= divisor;
        }
    }
    (t << STRAIGHT_BITS | height & QUOTIENT) - WHOLE
}
