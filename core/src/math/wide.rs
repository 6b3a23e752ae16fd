//! Long multiplication and division that are quick and small on a Cortex-M0.

/// Whether the core only multiplies 32 by 32 bits into 32, so that a 64-bit product would be a library call.
/// ARMv6-M is the Arm profile without compare-and-swap.
const SHORT_MULTIPLIER: bool = cfg!(all(target_arch = "arm", not(target_has_atomic = "32")));

/// The exact product.
#[inline(always)]
pub(crate) fn multiply(a: u32, b: u32) -> u64 {
    if SHORT_MULTIPLIER { multiply_by_halves(a, b) } else { u64::from(a) * u64::from(b) }
}

#[inline(always)]
fn multiply_by_halves(a: u32, b: u32) -> u64 {
    let (a_high, a_low, b_high, b_low) = (a >> 16, a & 0xffff, b >> 16, b & 0xffff);
    // No sum overflows: 0xffff² + 2 · 0xffff is u32::MAX.
    let low = a_low * b_low;
    let middle = a_high * b_low + (low >> 16);
    let cross = a_low * b_high + (middle & 0xffff);
    let high = a_high * b_high + (middle >> 16) + (cross >> 16);
    u64::from(high) << 32 | u64::from(cross << 16 | low & 0xffff)
}

/// (`to` - `from`) · `by`, exactly.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub(crate) fn multiply_span(from: i32, to: i32, by: i32) -> i64 {
    if SHORT_MULTIPLIER {
        multiply_span_by_halves(from, to, by)
    } else {
        (i64::from(to) - i64::from(from)) * i64::from(by)
    }
}

#[inline(always)]
fn multiply_span_by_halves(from: i32, to: i32, by: i32) -> i64 {
    // Read as unsigned, a negative factor is 2³² more than it is.
    let span = to.wrapping_sub(from);
    let excess = (if to < from { by } else { 0 }).wrapping_add(span & by >> 31);
    (multiply_by_halves(span as u32, by as u32) as i64).wrapping_sub(i64::from(excess) << 32)
}

/// The low word of (`to` - `from`) · `share` / 2²⁴, rounded to nearest, for a share of at most 2²⁴.
#[inline(always)]
pub(crate) fn share_of_span(from: i32, to: i32, share: u32) -> i32 {
    if SHORT_MULTIPLIER {
        share_of_span_by_halves(from, to, share)
    } else {
        ((i64::from(to) - i64::from(from)).wrapping_mul(share.into()).wrapping_add(1 << 23) >> 24) as i32
    }
}

/// The high 17 and low 16 bits of `to` - `from`.
#[inline(always)]
pub(super) fn halves_of_span(from: i32, to: i32) -> (i32, i32) {
    let span = to.wrapping_sub(from);
    ((span as u32 >> 16) as i32 - (i32::from(to < from) << 16), span & 0xffff)
}

/// From the halves of the span, and the high 16 and low 8 bits of the share. This form also vectorises.
#[inline(always)]
pub(super) fn share_of_span_by_halves(from: i32, to: i32, share: u32) -> i32 {
    let (high, low) = halves_of_span(from, to);
    let (low, coarse, fine) = (low as u32, share >> 8, share & 0xff);
    let below = low.wrapping_mul(coarse).wrapping_add((low * fine) >> 8) >> 8;
    high.wrapping_mul(coarse as i32).wrapping_add((high * fine as i32 + below as i32 + 128) >> 8)
}

/// The high word of the product, or up to 2 less. Leaving out the low halves' product saves a third of the work.
#[inline(always)]
pub(crate) const fn multiply_high(a: u32, b: u32) -> u32 {
    let (a_high, a_low, b_high, b_low) = (a >> 16, a & 0xffff, b >> 16, b & 0xffff);
    ((a_high * b_low) >> 16) + ((a_low * b_high) >> 16) + a_high * b_high
}

/// `value` shifted left until its top bit is set, and by how much. Zero counts as 1.
#[inline(always)]
pub(crate) fn normalize(value: u32) -> (u32, u32) {
    let value = value.max(1);
    if SHORT_MULTIPLIER { normalize_by_steps(value) } else { (value << value.leading_zeros(), value.leading_zeros()) }
}

/// That core cannot count leading zeroes either, and the library takes longer over it. `value` is not zero.
#[inline(always)]
fn normalize_by_steps(mut value: u32) -> (u32, u32) {
    let mut shift = 0;
    while value >> 27 == 0 {
        (value, shift) = (value << 5, shift + 5);
    }
    while value >> 31 == 0 {
        (value, shift) = (value << 1, shift + 1);
    }
    (value, shift)
}

/// The quotient rounded down, or `u32::MAX` if it is more than that or `divisor` is zero.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub(crate) fn divide(dividend: u64, divisor: u32) -> u32 {
    if (dividend >> 32) as u32 >= divisor {
        u32::MAX
    } else if cfg!(target_pointer_width = "64") {
        (dividend / u64::from(divisor)) as u32
    } else {
        divide_by_bits(dividend, divisor)
    }
}

/// [`divide`] for a quotient that is seldom above 1.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub(crate) fn divide_small(dividend: u32, divisor: u32) -> u32 {
    if dividend / 2 < divisor { u32::from(dividend >= divisor) } else { divide(dividend.into(), divisor) }
}

/// The quotient of any two, unless `divisor` is zero.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub(crate) fn divide_long(dividend: u64, divisor: u64) -> Option<u64> {
    if cfg!(target_os = "none") { divide_long_by_bits(dividend, divisor) } else { dividend.checked_div(divisor) }
}

/// Quick for the small quotients that are usual, and a tenth of the size of the library's.
fn divide_long_by_bits(mut remainder: u64, divisor: u64) -> Option<u64> {
    let (mut multiple, mut quotient) = (Some(divisor).filter(|&divisor| divisor != 0)?, 0);
    while multiple <= remainder >> 1 {
        multiple <<= 1;
    }
    loop {
        let fits = multiple <= remainder;
        (remainder, quotient) = (if fits { remainder - multiple } else { remainder }, quotient << 1 | u64::from(fits));
        if multiple == divisor {
            return Some(quotient);
        }
        multiple >>= 1;
    }
}

/// A few dozen bytes, where the library's 64-bit division takes several hundred. The quotient must fit.
fn divide_by_bits(dividend: u64, divisor: u32) -> u32 {
    // The quotient's bits enter `low` as the dividend's leave it.
    let (mut remainder, mut low) = ((dividend >> 32) as u32, dividend as u32);
    for _ in 0..32 {
        let carry = remainder >> 31 != 0;
        (remainder, low) = (remainder << 1 | low >> 31, low << 1);
        if carry || remainder >= divisor {
            (remainder, low) = (remainder.wrapping_sub(divisor), low | 1);
        }
    }
    low
}

/// 2⁶² / `divisor`, a few last places low, for a divisor with its top bit set: Newton's method, in short multiplies.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub(crate) const fn reciprocal(divisor: u32) -> u32 {
    let (high, low) = (divisor >> 16, divisor & 0xffff);
    // 2³¹ / `high`: first the line 48/17 - 32x/17, then 8 good bits, then 14.
    #[inline(always)]
    const fn refined(estimate: u32, high: u32) -> u32 {
        let shortfall = (1u32 << 31).wrapping_sub(estimate.wrapping_mul(high)) as i32;
        estimate.wrapping_add_signed((shortfall >> 13).wrapping_mul(estimate as i32) >> 18)
    }
    let estimate = refined(refined(92_521 - ((high * 61_681) >> 16), high), high);
    // The product with the whole divisor is so near 2⁴⁷ that its low bits are the excess.
    let excess = (estimate.wrapping_mul(high) << 12).wrapping_add(estimate.wrapping_mul(low) >> 4) as i32;
    (estimate << 15).wrapping_sub(((excess >> 15).wrapping_mul(estimate as i32) >> 13) as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_forms_agree_with_64_bit_arithmetic() {
        let mut random = fastrand::Rng::with_seed(1);
        let edges = [0, 1, 0xffff, 0x1_0000, 1 << 31, u32::MAX];
        let factors: std::vec::Vec<u32> = edges.into_iter().chain((0..100).map(|_| random.u32(..))).collect();
        for &a in &factors {
            for &b in &factors {
                let product = u64::from(a) * u64::from(b);
                assert_eq!(multiply_by_halves(a, b), product);
                assert!((product >> 32) as u32 - multiply_high(a, b) <= 2);
                for [from, to, by] in [[a, b, random.u32(..)], [random.u32(..), a, b], [a, !a, b]] {
                    let (from, to, by) = (from as i32, to as i32, by as i32);
                    assert_eq!(multiply_span_by_halves(from, to, by), multiply_span(from, to, by));
                    for share in [by as u32 >> 8, 1 << 24] {
                        assert_eq!(share_of_span_by_halves(from, to, share), share_of_span(from, to, share));
                    }
                }
                if b != 0 {
                    assert_eq!([0, b - 1].map(|rest| divide_by_bits(product + u64::from(rest), b)), [a; 2]);
                }
            }
        }
    }

    #[test]
    fn normalising_by_steps_counts_the_leading_zeroes() {
        for value in (0..32).flat_map(|bit| [1 << bit, (1 << bit) - 1, (1 << bit) + 1]) {
            assert_eq!(normalize_by_steps(value.max(1)), normalize(value), "{value}");
        }
    }

    #[test]
    fn long_division_by_bits_agrees_with_the_library() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut number = || (if random.bool() { u64::MAX } else { random.u64(..) }) >> random.u32(..64);
        for (dividend, divisor) in core::iter::repeat_with(|| (number(), number())).take(100_000) {
            assert_eq!(divide_long_by_bits(dividend, divisor), dividend.checked_div(divisor), "{dividend}/{divisor}");
        }
    }
}
