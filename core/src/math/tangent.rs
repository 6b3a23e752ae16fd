//! Rotations as offsets from a goal, in the flat space that touches the sphere of unit quaternions there.
//!
//! An offset's length is the arc to the goal. So a spring on each of its components is a spring on the angle.

use core::f32::consts::TAU;

use super::real::{Real, polar};
use super::{Scalar, rotation};

/// Four components, and how fast each is changing.
#[derive(Clone, Copy)]
pub(crate) struct Moving<S: Scalar> {
    pub values: [S; 4],
    pub velocities: [S::Velocity; 4],
}

impl<S: Scalar> Moving<S> {
    /// The same rotation, with the sign that is nearer to `goal`.
    pub fn nearest(self, goal: [S; 4]) -> Self {
        if !S::opposed(self.values, goal) {
            return self;
        }
        let reversed = |velocity| S::narrow_velocity(-S::widen_velocity(velocity));
        Self { values: self.values.map(S::negated), velocities: self.velocities.map(reversed) }
    }

    /// This rotation as an offset from `goal`.
    pub fn offset_from(self, goal: [S; 4]) -> Self {
        let (goal, apart) = (rotation::normalize(goal), rotation::normalize(self.values));
        // From the difference, so that a rotation at its goal has no offset at all.
        let apart = pairwise(apart, goal, S::offset_from);
        let (goal, velocity) = (goal.map(S::widen), self.velocities.map(S::widen_velocity));
        let sag = dot(apart, goal);
        let ((direction, sin), cos) = (direction(sum([(apart, S::Real::ONE), (goal, -sag)])), S::Real::ONE + sag);
        let (radius, turns) = polar(cos, sin);
        let turns = S::Real::from_fraction(turns);
        let arc = if radius < S::Real::ZERO { turns + S::Real::from(0.5) } else { turns } * TAU;

        let (outward, onward) = (dot(velocity, goal), dot(velocity, direction));
        let across = sum([(velocity, S::Real::ONE), (goal, -outward), (direction, -onward)]);
        let rate = sum([(direction, onward * cos - outward * sin), (across, ratio(arc, sin))]);
        Self::narrowed(sum([(direction, arc)]), rate)
    }

    /// The rotation that lies at this offset from `goal`.
    pub fn added_to(self, goal: [S; 4]) -> Self {
        let (goal, rate) = (rotation::normalize(goal).map(S::widen), self.velocities.map(S::widen_velocity));
        let (direction, arc) = direction(self.values.map(S::widen));
        let (sin, cos) = (arc * const { 1.0 / TAU }).sin_cos();

        let onward = dot(rate, direction);
        let across = sum([(rate, S::Real::ONE), (direction, -onward)]);
        let velocity = sum([(direction, onward * cos), (goal, -onward * sin), (across, ratio(sin, arc))]);
        let turned = Self::narrowed(sum([(goal, cos), (direction, sin)]), velocity);
        Self { values: rotation::normalize(turned.values), ..turned }
    }

    fn narrowed(values: [S::Real; 4], velocities: [S::Real; 4]) -> Self {
        Self { values: values.map(S::narrow), velocities: velocities.map(S::narrow_velocity) }
    }
}

fn dot<R: Real>(a: [R; 4], b: [R; 4]) -> R {
    a.into_iter().zip(b).fold(R::ZERO, |sum, (a, b)| sum + a * b)
}

fn sum<R: Real, const N: usize>(terms: [([R; 4], R); N]) -> [R; 4] {
    terms.iter().fold([R::ZERO; 4], |total, &(vector, weight)| pairwise(total, vector, |sum, part| sum + part * weight))
}

/// With no running index, whose bounds check a build for size might keep.
fn pairwise<T: Copy, U>(a: [T; 4], b: [T; 4], join: impl Fn(T, T) -> U) -> [U; 4] {
    [join(a[0], b[0]), join(a[1], b[1]), join(a[2], b[2]), join(a[3], b[3])]
}

/// A vector's direction, or zeroes, and its length.
fn direction<R: Real>([x, y, z, w]: [R; 4]) -> ([R; 4], R) {
    let length = x.hypot(y).hypot(z.hypot(w));
    ([x, y, z, w].map(|part| if length > R::ZERO { part / length } else { R::ZERO }), length)
}

/// Of an arc and its sine, either way up. Where they are too small to divide well, they are equal.
fn ratio<R: Real>(above: R, below: R) -> R {
    if below.abs() > R::from(1e-3) { above / below } else { R::ONE }
}
