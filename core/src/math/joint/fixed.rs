//! Joints in Q16.16. Sums of products are kept in 64 bits, and rounded once.

use core::array::from_fn;

use crate::math::elementary::lanes;

use super::{Articulate, JointMatrix, JointTransform, Packing, WIDE_BITS};
use crate::math::{Interpolate, Q16, rotation, wide};

const FRACTION_BITS: u32 = 16;

impl Articulate for Q16 {
    #[inline]
    fn between_keys(from: [i32; 4], to: [i32; 4], packing: Packing, progress: u32) -> [Q16; 4] {
        let (from, to) = (packing.key(from), packing.key(to));
        let value = |key: i32| rounded(i64::from(key) << FRACTION_BITS, (packing.fraction_bits() % 32).into());
        lanes!(|n| Q16::lerp_linear(value(from[n]), value(to[n]), progress))
    }

    fn to_key(self, fraction_bits: u8) -> Option<i32> {
        let size = (i64::from(self.to_bits().unsigned_abs()) << (fraction_bits & 31)) + (1 << (FRACTION_BITS - 1));
        i32::try_from(size >> FRACTION_BITS).ok().map(|size| if self < 0 { -size } else { size })
    }

    fn renormalize(rotation: &mut [Q16; 4]) {
        *rotation = rotation::normalize(*rotation);
    }

    fn turn_towards(rotation: &mut [Q16; 4], to: [Q16; 4], share: Q16) {
        let to = if Self::dot(*rotation, to) < 0 { to.map(Q16::saturating_neg) } else { to };
        *rotation = rotation::normalize(from_fn(|n| Interpolate::lerp(rotation[n], to[n], share)));
    }

    fn dot(a: [Q16; 4], b: [Q16; 4]) -> Q16 {
        rounded(sum_of_products(&a, &b), FRACTION_BITS)
    }

    fn ratio_to(self, divisor: Q16) -> Q16 {
        let (size, by) = (self.to_bits().unsigned_abs(), divisor.to_bits().unsigned_abs());
        let ratio = i64::from(wide::divide((u64::from(size) << FRACTION_BITS) + u64::from(by / 2), by));
        if by == 0 { Q16::ONE } else { rounded(if (self < 0) == (divisor < 0) { ratio } else { -ratio }, 0) }
    }

    fn to_wide(self) -> i64 {
        i64::from(self.to_bits()) << (WIDE_BITS - FRACTION_BITS)
    }

    fn from_wide(wide: i64) -> Q16 {
        rounded(wide, WIDE_BITS - FRACTION_BITS)
    }

    #[inline]
    fn spare_bits(largest_scale: impl FnOnce() -> Q16) -> u32 {
        // One bit is the sign's, and one is for what rounding adds.
        largest_scale().max(Q16::ONE).to_bits().leading_zeros().saturating_sub(2)
    }

    fn chained(parent: Option<&JointMatrix<Q16>>, local: &JointTransform<Q16>, spare_bits: u32) -> JointMatrix<Q16> {
        let [x, y, z, w] = local.rotation;
        let twice = |a: [Q16; 2], b: [Q16; 2]| rounded(sum_of_products(&a, &b), FRACTION_BITS - 1);
        let diagonal = |a: Q16, b: Q16| Q16::ONE.saturating_sub(twice([a, b], [a, b]));
        let against = w.saturating_neg();
        let columns = [
            [diagonal(y, z), twice([x, w], [y, z]), twice([x, against], [z, y])],
            [twice([x, against], [y, z]), diagonal(x, z), twice([y, w], [z, x])],
            [twice([x, w], [z, y]), twice([y, against], [z, x]), diagonal(x, y)],
        ];
        let one = Q16::from_bits(Q16::ONE.to_bits().wrapping_shl(spare_bits));
        from_fn(|axis| {
            let row = parent.map_or(from_fn(|n| if n == axis { one } else { Q16::ZERO }), |parent| parent[axis]);
            // The scale comes last, so that a small one does not cost the rotation its precision.
            let turned = |n: usize| rounded(sum_of_products(&row, &columns[n]), FRACTION_BITS);
            let scaled = |n: usize| rounded(sum_of_products(&[turned(n)], &[local.scale[n]]), FRACTION_BITS);
            let moved = rounded(sum_of_products(&row, &local.translation), FRACTION_BITS + spare_bits);
            [scaled(0), scaled(1), scaled(2), moved.saturating_add(row[3])]
        })
    }

    fn without_spare_bits(matrix: &mut JointMatrix<Q16>, spare_bits: u32) {
        for number in matrix.iter_mut().flat_map(|row| &mut row[..3]) {
            *number = rounded(number.to_bits().into(), spare_bits);
        }
    }

    fn matrix_product(outer: &JointMatrix<Q16>, inner: &JointMatrix<Q16>) -> JointMatrix<Q16> {
        let column = |n: usize| [inner[0][n], inner[1][n], inner[2][n], if n == 3 { Q16::ONE } else { Q16::ZERO }];
        outer.map(|row| from_fn(|n| Self::dot(row, column(n))))
    }
}

/// As far as both go, with 32 fraction bits.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
fn sum_of_products(a: &[Q16], b: &[Q16]) -> i64 {
    a.iter().zip(b).fold(0, |sum, (a, b)| sum.saturating_add(wide::multiply_span(0, a.to_bits(), b.to_bits())))
}

/// The nearest value to one that has this many more fraction bits.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
fn rounded(bits: i64, excess: u32) -> Q16 {
    let nearest = bits.saturating_add(1i64.wrapping_shl(excess) >> 1).wrapping_shr(excess);
    Q16::from_bits(nearest.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
}
