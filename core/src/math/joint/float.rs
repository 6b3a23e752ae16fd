//! Joints in `f32`. Each product is of numbers that have been flushed, so none is subnormal.

use super::{Articulate, JointMatrix, JointTransform, Packing, WIDE_BITS};
use crate::math::dynamics::confine;
use crate::math::elementary::lanes;
use crate::math::rotation;
use crate::math::scalar::flush;

const IDENTITY: JointMatrix<f32> = [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0]];

#[inline(always)]
fn power_of_two(exponent: i32) -> f32 {
    f32::from_bits(((127 + exponent) as u32) << 23)
}

impl Articulate for f32 {
    #[inline(always)]
    fn between_keys(from: [i32; 4], to: [i32; 4], Packing { least, places }: Packing, progress: f32) -> [f32; 4] {
        let units: [f32; 4] = lanes!(|n| power_of_two(-i32::from(places[n])));
        let fields: [f32; 4] = lanes!(|n| from[n] as f32 + to[n].wrapping_sub(from[n]) as f32 * progress);
        lanes!(|n| least[n] as f32 * units[0] + fields[n] * units[n])
    }

    fn to_key(self, fraction_bits: u8) -> Option<i32> {
        let count = libm::roundf(self * power_of_two(fraction_bits.into()));
        (count.abs() < power_of_two(31)).then_some(count as i32)
    }

    #[inline(always)]
    fn renormalize(rotation: &mut [f32; 4]) {
        let square = dot(*rotation, *rotation);
        if (square - 1.0).abs() < 0.03 {
            // Two steps of Newton's method from 1 leave less than 2e-7.
            let inverse = 1.5 - 0.5 * square;
            let inverse = inverse * (1.5 - 0.5 * square * inverse * inverse);
            *rotation = lanes!(|n| flush(rotation[n] * inverse));
        } else {
            far_from_unit(rotation);
        }
    }

    #[inline(always)]
    fn turn_towards(rotation: &mut [f32; 4], to: [f32; 4], share: f32) {
        let (from, signed) = (*rotation, if dot(*rotation, to) < 0.0 { -share } else { share });
        *rotation = lanes!(|n| flush(from[n] * (1.0 - share) + to[n] * signed));
        Self::renormalize(rotation);
    }

    #[inline(always)]
    fn dot(a: [f32; 4], b: [f32; 4]) -> f32 {
        flush(dot(a, b))
    }

    fn ratio_to(self, divisor: f32) -> f32 {
        if divisor == 0.0 { 1.0 } else { confine(self / divisor) }
    }

    fn to_wide(self) -> i64 {
        (confine(self) * power_of_two(WIDE_BITS as i32)) as i64
    }

    fn from_wide(wide: i64) -> f32 {
        confine(wide as f32 * power_of_two(-(WIDE_BITS as i32)))
    }

    #[inline(always)]
    fn spare_bits(_: impl FnOnce() -> f32) -> u32 {
        0
    }

    #[inline]
    fn chained(parent: Option<&JointMatrix<f32>>, local: &JointTransform<f32>, _: u32) -> JointMatrix<f32> {
        let ([x, y, z, w], [tx, ty, tz], [sx, sy, sz]) = (local.rotation, local.translation, local.scale);
        let (x2, y2, z2) = (x + x, y + y, z + z);
        let rows = [
            [1.0 - (y * y2 + z * z2), x * y2 - w * z2, x * z2 + w * y2, tx],
            [x * y2 + w * z2, 1.0 - (x * x2 + z * z2), y * z2 - w * x2, ty],
            [x * z2 - w * y2, y * z2 + w * x2, 1.0 - (x * x2 + y * y2), tz],
        ];
        let scaled = |row: [f32; 4]| lanes!(|n| flush(flush(row[n]) * [sx, sy, sz, 1.0][n]));
        Self::matrix_product(parent.unwrap_or(&IDENTITY), &[scaled(rows[0]), scaled(rows[1]), scaled(rows[2])])
    }

    #[inline(always)]
    fn without_spare_bits(_: &mut JointMatrix<f32>, _: u32) {}

    #[inline(always)]
    fn matrix_product(outer: &JointMatrix<f32>, inner: &JointMatrix<f32>) -> JointMatrix<f32> {
        let row = |[a, b, c, offset]: [f32; 4]| {
            lanes!(|n| confine((a * inner[0][n] + b * inner[1][n]) + (c * inner[2][n] + [0.0, 0.0, 0.0, offset][n])))
        };
        [row(outer[0]), row(outer[1]), row(outer[2])]
    }
}

#[inline(always)]
fn dot(a: [f32; 4], b: [f32; 4]) -> f32 {
    let [x, y, z, w] = lanes!(|n| a[n] * b[n]);
    (x + z) + (y + w)
}

#[cold]
#[inline(never)]
fn far_from_unit(rotation: &mut [f32; 4]) {
    *rotation = rotation::normalize(*rotation);
}
