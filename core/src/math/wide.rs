//! Long multiplication that is quick on a Cortex-M0.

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halves_give_the_exact_product() {
        let mut random = fastrand::Rng::with_seed(1);
        let edges = [0, 1, 0xffff, 0x1_0000, 1 << 31, u32::MAX];
        let factors: std::vec::Vec<u32> = edges.into_iter().chain((0..100).map(|_| random.u32(..))).collect();
        for &a in &factors {
            for &b in &factors {
                assert_eq!(multiply_by_halves(a, b), u64::from(a) * u64::from(b));
            }
        }
    }
}
