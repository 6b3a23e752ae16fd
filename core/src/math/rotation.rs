//! Rotations, as quaternions in xyzw order.

use core::array::from_fn;
use core::ops::{Add, Mul, Neg, Sub};

use super::elementary::{fixed, float};
use super::q30::Q30;
use super::scalar::flush;
use super::{Arithmetic, Q16};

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

/// The rotation `inner` followed by `outer`, at unit length.
pub(crate) fn product<S: Rotate + Arithmetic>(outer: [S; 4], inner: [S; 4]) -> [S; 4] {
    let ([x, y, z, w], inner) = (S::unit(outer.map(S::to_part)), S::unit(inner.map(S::to_part)));
    [[w, -z, y, x], [z, w, -x, y], [-y, x, w, z], [-x, -y, -z, w]].map(|row| S::from_part(dot(row, inner)).flushed())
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

#[cfg(test)]
mod tests {
    use core::f64::consts::FRAC_1_SQRT_2;

    use super::*;
    use crate::math::Scalar;

    const IDENTITY: [f64; 4] = [0.0, 0.0, 0.0, 1.0];

    fn scalars<S: Scalar>(values: [f64; 4]) -> [S; 4] {
        values.map(|value| S::from_f64(value).unwrap())
    }

    fn unit(q: [f64; 4]) -> [f64; 4] {
        q.map(|part| part / dot(q, q).sqrt())
    }

    fn textbook(from: [f64; 4], to: [f64; 4], share: f64) -> [f64; 4] {
        let sign = if dot(from, to) < 0.0 { -1.0 } else { 1.0 };
        let (from, to) = (unit(from), unit(to));
        let angle = dot(from, to).abs().min(1.0).acos().max(1e-9);
        from_fn(|n| (from[n] * ((1.0 - share) * angle).sin() + sign * to[n] * (share * angle).sin()) / angle.sin())
    }

    fn assert_near<S: Scalar>(ours: [S; 4], exact: [f64; 4], bound: f64) {
        assert!(ours.iter().zip(exact).all(|(a, b)| (a.to_f64() - b).abs() <= bound), "{ours:?} is not {exact:?}");
    }

    fn assert_follows_textbook<S: Scalar>(bound: f64) {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..50_000 {
            let from = unit(from_fn(|_| random.f64() - 0.5));
            let (apart, length) = ((-f64::from(random.i32(-3..24))).exp2(), random.choice([-1.0, 1.0, 1.02]).unwrap());
            let to = unit(from.map(|part| part + apart * (random.f64() - 0.5))).map(|part| part * length);
            let (from, to, share) = (scalars::<S>(from), scalars(to), S::from_f64(random.f64() * 3.0 - 1.0).unwrap());
            assert_near(
                slerp(from, to, share),
                textbook(from.map(S::to_f64), to.map(S::to_f64), share.to_f64()),
                bound,
            );
        }
    }

    #[test]
    fn slerp_follows_the_textbook_however_near_the_keys() {
        assert_follows_textbook::<f32>(1e-6);
        assert_follows_textbook::<Q16>(1e-5);
    }

    fn assert_known_cases<S: Scalar>(bound: f64) {
        let (half, middle) = (S::from_f64(0.5).unwrap(), S::from_f64(0.5).unwrap().to_progress());
        // From 270° about z to 0° passes through 315°, not 135°.
        let blended = slerp(scalars([0.0, 0.0, FRAC_1_SQRT_2, -FRAC_1_SQRT_2]), scalars(IDENTITY), half);
        assert_near(blended, [0.0, 0.0, 0.38268, -0.92388], bound);
        // Keys half a turn apart are not flipped.
        let (from, to) = ([0.1, 0.7, 0.1, 0.7], [0.7, -0.1, -0.7, 0.1]);
        assert_near(slerp(scalars(from), scalars(to), S::ONE), to, bound);
        // Halfway between cubic keys, the raw value is only 0.92 long.
        let (from, to) = (scalars::<S>(IDENTITY), scalars::<S>([0.0, 0.0, FRAC_1_SQRT_2, FRAC_1_SQRT_2]));
        let cubic = from_fn(|n| S::hermite(from[n], to[n], S::ZERO, S::ZERO, middle));
        assert_near(normalize(cubic), [0.0, 0.0, 0.38268, 0.92388], bound);
    }

    #[test]
    fn blends_take_the_short_way_and_have_unit_length() {
        assert_known_cases::<f32>(1e-5);
        assert_known_cases::<Q16>(1e-4);
    }

    fn assert_extremes_give_unit_length<S: Scalar>(values: [S; 5]) {
        assert_near(normalize([S::ZERO; 4]), IDENTITY, 0.0);
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..20_000 {
            let [from, to, shares]: [[S; 4]; 3] = from_fn(|_| from_fn(|_| random.choice(values).unwrap()));
            for q in [normalize(from), slerp(from, to, shares[0])].map(|q| q.map(S::to_f64)) {
                assert!((dot(q, q).sqrt() - 1.0).abs() < 2e-5, "{from:?} {to:?} {shares:?}");
            }
        }
    }

    #[test]
    fn extreme_keys_and_shares_give_unit_length() {
        assert_extremes_give_unit_length([0.0, 1e-12, 1.0, 1e12, -1e12f32]);
        assert_extremes_give_unit_length([Q16::ZERO, -Q16::DELTA, Q16::ONE, Q16::MAX, Q16::MIN]);
    }
}
