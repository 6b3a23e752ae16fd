//! The transform of a rig's joint, and the arithmetic of mixing and chaining such transforms.

mod fixed;
mod float;

use core::array::from_fn;

use crate::math::elementary::lanes;

use super::{Interpolate, Scalar};

/// Where a joint is in its parent's space: scaled, then rotated, then translated.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct JointTransform<S> {
    /// x, y and z.
    pub translation: [S; 3],
    /// A unit quaternion: x, y, z, w.
    pub rotation: [S; 4],
    /// Along x, y and z.
    pub scale: [S; 3],
}

/// The top three rows of a 4 × 4 matrix for column vectors. The last column is the translation.
pub type JointMatrix<S> = [[S; 4]; 3];

impl<S: Scalar> JointTransform<S> {
    /// The transform that changes nothing.
    pub const IDENTITY: Self =
        Self { translation: [S::ZERO; 3], rotation: [S::ZERO, S::ZERO, S::ZERO, S::ONE], scale: [S::ONE; 3] };

    #[inline(always)]
    pub(crate) fn from_numbers([x, y, z, i, j, k, w, width, height, depth]: [S; 10]) -> Self {
        Self { translation: [x, y, z], rotation: [i, j, k, w], scale: [width, height, depth] }
    }
}

impl<S: Scalar> Default for JointTransform<S> {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// The fraction bits of a [wide](Articulate::to_wide) number. Every value of either scalar fits, and so does the
/// difference of two.
pub(crate) const WIDE_BITS: u32 = 21;

/// What the four fields of a compact key stand for.
#[derive(Clone, Copy)]
pub struct Packing<'a> {
    /// What each field is added to. These have the binary places of the first field.
    pub least: [i32; 4],
    /// The binary places of each, which has not been shifted down.
    pub places: &'a [u8; 4],
}

impl Packing<'_> {
    #[inline(always)]
    pub(crate) fn fraction_bits(self) -> u8 {
        self.places[0]
    }

    /// The numbers, times 2 to the power of the fraction bits.
    #[inline]
    pub(crate) fn key(self, fields: [i32; 4]) -> [i32; 4] {
        lanes!(|n| self.least[n].wrapping_add(fields[n] >> (self.places[n].wrapping_sub(self.fraction_bits()) % 8)))
    }
}

/// What rigs need of a scalar. Every result is in range, whatever is given.
pub trait Articulate: Interpolate {
    /// The value between the fields of two keys. It has yet to be flushed, but its square is not subnormal.
    fn between_keys(from: [i32; 4], to: [i32; 4], packing: Packing, progress: Self::Progress) -> [Self; 4];

    /// The nearest whole multiple of 2 to the power of minus `fraction_bits`, unless it is too large.
    fn to_key(self, fraction_bits: u8) -> Option<i32>;

    /// Gives a quaternion unit length. It is quickest for one that nearly has it.
    fn renormalize(rotation: &mut [Self; 4]);

    #[inline(always)]
    fn renormalized(mut rotation: [Self; 4]) -> [Self; 4] {
        Self::renormalize(&mut rotation);
        rotation
    }

    /// [`nlerp`] in place.
    fn turn_towards(rotation: &mut [Self; 4], to: [Self; 4], share: Self);

    /// The dot product of two quaternions of about unit length.
    fn dot(a: [Self; 4], b: [Self; 4]) -> Self;

    /// `self / divisor`, or 1 if that is zero.
    fn ratio_to(self, divisor: Self) -> Self;

    fn to_wide(self) -> i64;
    fn from_wide(wide: i64) -> Self;

    /// How many more fraction bits the first three columns of matrices can have while a chain of them is worked out,
    /// given a way to find the largest scale in it. In fixed point, a rig that is scaled down needs them.
    fn spare_bits(largest_scale: impl FnOnce() -> Self) -> u32;

    /// The matrix of a joint, from its parent's. Both have that many spare bits. With no parent it is the joint's own.
    fn chained(parent: Option<&JointMatrix<Self>>, local: &JointTransform<Self>, spare_bits: u32) -> JointMatrix<Self>;

    fn without_spare_bits(matrix: &mut JointMatrix<Self>, spare_bits: u32);

    /// `inner` followed by `outer`.
    fn matrix_product(outer: &JointMatrix<Self>, inner: &JointMatrix<Self>) -> JointMatrix<Self>;
}

/// `array::from_fn` for two, as a plain loop, which is always inlined and so vectorises.
#[inline(always)]
pub(crate) fn pairwise<S: Copy, const N: usize>(mut a: [S; N], b: [S; N], each: impl Fn(S, S) -> S) -> [S; N] {
    for (a, b) in a.iter_mut().zip(b) {
        *a = each(*a, b);
    }
    a
}

/// The rotation `share` of the way along the shorter chord, at unit length.
#[inline(always)]
pub(crate) fn nlerp<S: Scalar>(mut from: [S; 4], to: [S; 4], share: S) -> [S; 4] {
    S::turn_towards(&mut from, to, share);
    from
}

/// The rotation `inner` followed by `outer`, both of unit length.
#[cfg_attr(target_os = "none", inline(never))]
pub(crate) fn hamilton<S: Scalar>(outer: [S; 4], inner: [S; 4]) -> [S; 4] {
    let ([x, y, z, w], [nx, ny, nz, _]) = (outer, conjugate(outer));
    let rows = [[w, nz, y, x], [z, w, nx, y], [ny, x, w, z], [nx, ny, nz, w]];
    from_fn(|axis| S::dot(rows[axis], inner))
}

#[inline]
pub(crate) fn conjugate<S: Scalar>([x, y, z, w]: [S; 4]) -> [S; 4] {
    [x.negated(), y.negated(), z.negated(), w]
}

#[inline]
pub(crate) fn magnitude<S: Scalar>(value: S) -> S {
    if value < S::ZERO { value.negated() } else { value }
}
