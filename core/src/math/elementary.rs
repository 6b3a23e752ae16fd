//! Sines, exponentials and roots from additions and multiplications alone, so that every target gives the same bits.
//!
//! Angles are in turns, which makes range reduction exact. The `f32` forms have no branches, and vectorise.

use super::q30::Q30;

/// `array::from_fn` as a loop in the caller's own body. However long the expression is, no call keeps it from being
/// vectorised.
macro_rules! lanes {
    (|$n:ident| $value:expr) => {{
        let mut values = $crate::math::elementary::zeroes();
        for ($n, lane) in values.iter_mut().enumerate() {
            *lane = $value;
        }
        values
    }};
}
pub(crate) use lanes;

#[inline(always)]
pub(crate) const fn zeroes<T: bytemuck::Zeroable, const N: usize>() -> [T; N] {
    bytemuck::zeroed()
}

/// Minimax coefficients in both precisions, lowest power first.
pub(super) struct Polynomial<const N: usize> {
    pub(super) float: [f32; N],
    pub(super) fixed: [Q30; N],
}

impl<const N: usize> Polynomial<N> {
    pub(super) const fn new(coefficients: [f64; N]) -> Self {
        let (mut float, mut fixed) = ([0.0; N], [Q30::ZERO; N]);
        let mut power = 0;
        while power < N {
            (float[power], fixed[power]) = (coefficients[power] as f32, Q30::constant(coefficients[power]));
            power += 1;
        }
        Self { float, fixed }
    }
}

/// sin(πx/2) = x + x(1 - x²)·P(x²) for |x| ≤ 1, within 4e-9. This form is exact at 0 and ±1.
const SINE: Polynomial<4> = Polynomial::new([0.570796286, -0.0751670115, 0.00452120982, -0.000150626845]);

/// 2⁻ˣ = 1 + x·P(x) for x from 0 to 1, within 6e-8.
const DECAY: Polynomial<5> =
    Polynomial::new([-0.693144423, 0.240186712, -0.0553166939, 0.00922837915, -0.000954034025]);

/// asin(x)/2π = x·P(x²) for x² ≤ ½, within 2e-8.
const ARCSINE: Polynomial<7> = Polynomial::new([
    0.15915496,
    0.0265226604,
    0.0120305007,
    0.00607311669,
    0.0100988171,
    -0.00947023305,
    0.0165370424,
]);

#[inline(always)]
fn horner<const N: usize>(coefficients: &[f32; N], x: f32) -> f32 {
    coefficients.iter().rev().copied().reduce(|sum, coefficient| sum * x + coefficient).unwrap_or(x)
}

/// In `f32`, each within about 2e-7.
pub(crate) mod float {
    use super::{ARCSINE, DECAY, SINE, horner};

    /// Adding this rounds a number below 2²² to a whole one, which is left in the low bits of the sum.
    const ROUNDER: f32 = (3 << 22) as f32;

    /// The lesser, or `limit` if `x` is NaN. One instruction on x86, where `f32::min` takes several.
    #[inline(always)]
    pub(crate) fn at_most(x: f32, limit: f32) -> f32 {
        if x < limit { x } else { limit }
    }

    /// The greater, or `limit` if `x` is NaN.
    #[inline(always)]
    pub(crate) fn at_least(x: f32, limit: f32) -> f32 {
        if x > limit { x } else { limit }
    }

    /// sin(πx/2), for |x| ≤ 1.
    #[inline(always)]
    pub(crate) fn quarter_sine(x: f32) -> f32 {
        let square = x * x;
        x + x * (1.0 - square) * horner(&SINE.float, square)
    }

    /// The same angle in quarter turns from -2 to 2.
    #[inline(always)]
    fn quarters(turns: f32) -> f32 {
        4.0 * (turns - ((turns + ROUNDER) - ROUNDER))
    }

    /// The sine of fewer than 2²² turns.
    #[inline(always)]
    pub(crate) fn sin(turns: f32) -> f32 {
        let x = quarters(turns);
        quarter_sine(at_least(at_most(x, 2.0 - x), -2.0 - x))
    }

    /// The cosine of fewer than 2²² turns.
    #[inline(always)]
    pub(crate) fn cos(turns: f32) -> f32 {
        quarter_sine(1.0 - quarters(turns).abs())
    }

    /// The angle in turns whose sine is `x`, for |x| ≤ √½.
    #[inline(always)]
    pub(crate) fn asin(x: f32) -> f32 {
        x * horner(&ARCSINE.float, x * x)
    }

    /// 2⁻ˣ, for x from 0 to 125.
    #[inline(always)]
    pub(crate) fn decay(x: f32) -> f32 {
        let rounded = (x - 0.5) + ROUNDER;
        let fraction = x - (rounded - ROUNDER);
        let within_octave = 1.0 + fraction * horner(&DECAY.float, fraction);
        f32::from_bits(within_octave.to_bits().wrapping_sub(rounded.to_bits() << 23))
    }

    /// √x within 4%, by halving the exponent.
    #[inline(always)]
    pub(crate) fn rough_sqrt(x: f32) -> f32 {
        f32::from_bits((x.to_bits() >> 1).wrapping_add(0x1fbb_4f2e))
    }

    /// √x, for x zero or from 2⁻¹⁰⁰ to 2¹⁰⁰. Stable `core` has no square root, and `libm`'s does not vectorise.
    #[inline(always)]
    pub(crate) const fn sqrt(x: f32) -> f32 {
        // Newton's method for 1/√x, from a guess within 4%; the last step refines the root itself.
        let mut inverse = f32::from_bits(0x5f37_5a86_u32.wrapping_sub(x.to_bits() >> 1));
        inverse *= 1.5 - 0.5 * x * inverse * inverse;
        inverse *= 1.5 - 0.5 * x * inverse * inverse;
        let root = x * inverse;
        root + 0.5 * inverse * (x - root * root)
    }
}

/// In [`Q30`], each within about 1e-7. An angle is a `u32` with 2³² to the turn, so it wraps by itself.
pub(crate) mod fixed {
    use super::{ARCSINE, DECAY, Q30, SINE};

    /// 2^(-n/16), with 30 fraction bits.
    const SIXTEENTHS: [u32; 16] = {
        const STEP: f64 = 0.957_603_280_698_573_7;
        let (mut table, mut power, mut n) = ([0; 16], 1.0, 0);
        while n < 16 {
            (table[n], power, n) = (Q30::constant(power).0 as u32, power * STEP, n + 1);
        }
        table
    };

    /// Horner's rule, for coefficients with the lowest power first.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub(crate) fn polynomial(coefficients: &[Q30], x: Q30) -> Q30 {
        let Some((&highest, lower)) = coefficients.split_last() else { return Q30::ZERO };
        lower.iter().rfold(highest, |sum, &coefficient| sum.times(x) + coefficient)
    }

    /// sin(πx/2), for |x| ≤ 1.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn quarter_sine(x: Q30) -> Q30 {
        let [constant, linear, quadratic, cubic] = SINE.fixed;
        let square = x * x;
        // The two highest terms are small enough for single multiplies. `high` has 23 fraction bits.
        let short = (square.0 as u32).wrapping_add(1 << 13) >> 14;
        let high = (quadratic.0 as u32 + 64).wrapping_sub(short.wrapping_mul(-cubic.0 as u32 >> 2) >> 14) >> 7;
        let sum = constant + square * (linear + Q30((high.wrapping_mul(short) >> 9) as i32));
        x + x * (Q30::ONE - square) * sum
    }

    /// The sine.
    #[inline]
    pub(crate) fn sin(angle: u32) -> Q30 {
        cos(angle.wrapping_sub(1 << 30))
    }

    /// The cosine.
    #[cfg_attr(target_os = "none", inline)]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn cos(angle: u32) -> Q30 {
        quarter_sine(Q30::ONE - Q30((angle as i32).wrapping_abs()))
    }

    /// The angle in turns whose sine is `x`, for |x| ≤ √½.
    pub(crate) fn asin(x: Q30) -> Q30 {
        x * polynomial(&ARCSINE.fixed, x * x)
    }

    /// 2⁻ˣ, where `x` has 24 fraction bits.
    pub(crate) fn decay(x: u32) -> Q30 {
        let fraction = Q30((x << 8 >> 2) as i32);
        let within_octave = Q30::ONE + fraction * polynomial(&DECAY.fixed, fraction);
        Q30(within_octave.0.unbounded_shr(x >> 24))
    }

    /// [`decay`] within 3e-6 of itself, in a quarter of the time.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub(crate) fn quick_decay(x: u32) -> Q30 {
        decay_from(sixteenth(x), x)
    }

    /// [`quick_decay`] for a block. The table is read apart from the arithmetic, which then vectorises.
    #[inline(always)]
    pub(crate) fn quick_decays<const N: usize>(x: &[u32; N]) -> [Q30; N] {
        let powers: [u32; N] = lanes!(|n| sixteenth(x[n]));
        lanes!(|n| decay_from(powers[n], x[n]))
    }

    #[inline(always)]
    fn sixteenth(x: u32) -> u32 {
        SIXTEENTHS[(x >> 20 & 15) as usize]
    }

    #[inline(always)]
    fn decay_from(power: u32, x: u32) -> Q30 {
        let rest = x >> 4 & 0xffff;
        // 1 - 2^(-rest/16) with 20 fraction bits. It is small enough for single multiplies.
        let slope = 45_422 - ((rest * 966) >> 16);
        let lost = (rest * slope) >> 16;
        Q30((power - (((power >> 14) * lost) >> 6)).unbounded_shr(x >> 24) as i32)
    }

    /// 1/(2√x), for x from ¼ to 1.
    pub(crate) fn half_inverse_sqrt(x: Q30) -> Q30 {
        // Newton's method, from a line within 9%.
        let mut y = const { Q30::constant(1.066) } - const { Q30::constant(0.609) } * x;
        for _ in 0..3 {
            let quarter = x * y * y;
            y = y + y * (const { Q30::constant(0.5) } - quarter - quarter);
        }
        y
    }

    /// √x rounded down to `bits` fraction bits, at most 30, for x from 0 to 1. Each turn of the loop finds one.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) const fn sqrt(x: Q30, bits: u32) -> Q30 {
        // With 31 fraction bits. `rest` is x - `root`², over twice the bit on trial; `half` is half that bit.
        let (mut rest, mut root, mut half) = (x.0 as u32, 0u32, 1 << 30);
        let mut left = bits + 1;
        while left > 0 {
            if rest >= root | half {
                (rest, root) = (rest - (root | half), root | half << 1);
            }
            (rest, half, left) = (rest << 1, half >> 1, left - 1);
        }
        Q30((root >> 1) as i32)
    }
}

#[cfg(test)]
mod tests {
    use core::f64::consts::TAU;

    use super::*;

    fn assert_follows(name: &str, end: f64, bound: f64, exact: fn(f64) -> f64, ours: impl Fn(f64) -> f64) {
        for step in 0..=1 << 16 {
            let x = end * f64::from(step) / 65536.0;
            assert!((ours(x) - exact(x)).abs() <= bound, "{name}({x}) is {}, not {}", ours(x), exact(x));
        }
    }

    #[test]
    fn float_forms_follow_the_standard_library() {
        let widened = |ours: fn(f32) -> f32| move |x| f64::from(ours(x as f32));
        assert_follows("sin", -3.0, 2e-7, |x| (x * TAU).sin(), widened(float::sin));
        assert_follows("cos", 3.0, 2e-7, |x| (x * TAU).cos(), widened(float::cos));
        assert_follows("asin", 0.703125, 5e-8, |x| x.asin() / TAU, widened(float::asin));
        assert_follows("decay", 125.0, 2e-7, |x| (-x).exp2(), widened(float::decay));
        assert_follows("sqrt", 4.0, 2e-7, f64::sqrt, widened(float::sqrt));
    }

    #[test]
    fn fixed_forms_follow_the_standard_library() {
        let real = |x: Q30| f64::from(x.0) / f64::from(Q30::ONE.0);
        let angle = |turns: f64| (turns * 32f64.exp2()) as u64 as u32;
        assert_follows("sin", 2.0, 1e-7, |x| (x * TAU).sin(), |x| real(fixed::sin(angle(x))));
        assert_follows("cos", 2.0, 1e-7, |x| (x * TAU).cos(), |x| real(fixed::cos(angle(x))));
        assert_follows("asin", 0.703125, 5e-8, |x| x.asin() / TAU, |x| real(fixed::asin(Q30::constant(x))));
        assert_follows("decay", 255.0, 1e-7, |x| (-x).exp2(), |x| real(fixed::decay((x * 24f64.exp2()) as u32)));
        let quick_decay = |x: f64| real(fixed::quick_decay((x * 24f64.exp2()) as u32));
        assert_follows("quick_decay", 16.0, 3e-6, |x| (-x).exp2(), quick_decay);
        assert_follows("sqrt", 1.0, 1e-7, f64::sqrt, |x| real(fixed::sqrt(Q30::constant(x), 24)));
        assert_eq!([0.0, 0.25, 1.0].map(|x| real(fixed::sqrt(Q30::constant(x), 17))), [0.0, 0.5, 1.0]);
    }
}
