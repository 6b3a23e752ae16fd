//! Rotations, as quaternions in xyzw order.

use core::array::from_fn;
use core::ops::{Add, Mul, Neg, Sub};

use super::Q16;
use super::elementary::{fixed, float};
use super::q30::Q30;
use super::scalar::flush;

/// The quaternion of unit length in the same direction. Zero gives the identity.
pub(crate) fn normalize<S: Rotate>(rotation: [S; 4]) -> [S; 4] {
    S::unit(rotation.map(S::to_part)).map(S::from_part)
}

/// The rotation `share` of the way from `from` to `to`, at a steady rate along the shorter path.
///
/// The share may overshoot. The result has unit length, whatever the lengths of the keys.
pub(crate) fn slerp<S: Rotate>(from: [S; 4], to: [S; 4], share: S) -> [S; 4] {
    let start = S::unit(from.map(S::to_part));
    let end = S::unit(to.map(S::to_part));
    let end = if S::opposed(from, to) { end.map(Neg::neg) } else { end };

    // The keys' sum and difference are at right angles, and span the arc. Turning from its middle needs no division
    // by the sine of the angle, so keys that are nearly equal are no special case.
    let middle = S::unit(from_fn(|axis| end[axis] * S::HALF + start[axis] * S::HALF));
    let half_chord = from_fn(|axis| end[axis] * S::HALF - start[axis] * S::HALF);
    let along = S::unit(half_chord);
    let (cos, sin) = S::swing(dot(half_chord, along), share);
    S::unit(from_fn(|axis| middle[axis] * cos + along[axis] * sin)).map(S::from_part)
}

#[inline]
fn dot<T: Add<Output = T> + Mul<Output = T>>([ax, ay, az, aw]: [T; 4], [bx, by, bz, bw]: [T; 4]) -> T {
    (ax * bx + ay * by) + (az * bz + aw * bw)
}

/// What rotations need of a scalar.
pub trait Rotate: Copy {
    /// A component of a unit quaternion, at working precision.
    type Part: Copy
        + Add<Output = Self::Part>
        + Sub<Output = Self::Part>
        + Mul<Output = Self::Part>
        + Neg<Output = Self::Part>;

    /// One half.
    const HALF: Self::Part;

    /// The value times some fixed scale, which [`unit`](Self::unit) removes.
    fn to_part(self) -> Self::Part;

    /// The nearest value.
    fn from_part(part: Self::Part) -> Self;

    /// The direction of `parts`, or the identity if they have none.
    fn unit(parts: [Self::Part; 4]) -> [Self::Part; 4];

    /// Whether the dot product is negative.
    fn opposed(a: [Self; 4], b: [Self; 4]) -> bool;

    /// The cosine and sine of (2·`share` - 1)·asin(`half_chord`): the angle from the middle of the arc.
    fn swing(half_chord: Self::Part, share: Self) -> (Self::Part, Self::Part);
}

impl Rotate for f32 {
    type Part = f32;

    const HALF: f32 = 0.5;

    #[inline(always)]
    fn to_part(self) -> f32 {
        self
    }

    #[inline(always)]
    fn from_part(part: f32) -> f32 {
        part
    }

    #[inline]
    fn unit(parts: [f32; 4]) -> [f32; 4] {
        let parts = parts.map(flush);
        let length = float::sqrt(dot(parts, parts));
        if length > 0.0 { parts.map(|part| flush(part / length)) } else { [0.0, 0.0, 0.0, 1.0] }
    }

    #[inline]
    fn opposed(a: [f32; 4], b: [f32; 4]) -> bool {
        dot(a, b) < 0.0
    }

    #[inline]
    fn swing(half_chord: f32, share: f32) -> (f32, f32) {
        // The limit keeps the angle in the range of the sine, and is as far as a Q16.16 share goes.
        let turns = (2.0 * share.clamp(-32768.0, 32768.0) - 1.0) * float::asin(half_chord);
        (float::cos(turns), float::sin(turns))
    }
}

impl Rotate for Q16 {
    type Part = Q30;

    const HALF: Q30 = Q30::constant(0.5);

    #[inline(always)]
    fn to_part(self) -> Q30 {
        Q30(self.to_bits())
    }

    #[inline(always)]
    fn from_part(part: Q30) -> Q16 {
        part.round()
    }

    fn unit(parts: [Q30; 4]) -> [Q30; 4] {
        let magnitudes = parts.iter().fold(0, |bits, part| bits | part.0.unsigned_abs());
        if magnitudes == 0 {
            return [Q30::ZERO, Q30::ZERO, Q30::ZERO, Q30::ONE];
        }
        // Bring the largest part to between ¼ and ½, and then the length to between ½ and 1.
        let spare = magnitudes.leading_zeros();
        let mut parts = parts.map(|part| Q30(part.0 << spare.saturating_sub(3) >> 3u32.saturating_sub(spare)));
        let mut square = dot(parts, parts);
        if square < const { Q30::constant(0.25) } {
            (parts, square) = (parts.map(|part| part + part), Q30(square.0 << 2));
        }
        let half_inverse = fixed::half_inverse_sqrt(square);
        parts.map(|part| Q30((part * half_inverse).0 << 1))
    }

    fn opposed(a: [Q16; 4], b: [Q16; 4]) -> bool {
        // Exact, so that keys half a turn apart go the way they were written.
        a.iter().zip(b).map(|(a, b)| i128::from(i64::from(a.to_bits()) * i64::from(b.to_bits()))).sum::<i128>() < 0
    }

    fn swing(half_chord: Q30, share: Q16) -> (Q30, Q30) {
        let from_middle = i64::from(share.to_bits()) - (1 << 15);
        let angle = ((from_middle * i64::from(fixed::asin(half_chord).0)) >> 13) as u32;
        (fixed::cos(angle), fixed::sin(angle))
    }
}
