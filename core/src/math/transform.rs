//! Affine maps of the plane, and upright rectangles.

use super::dynamics::confine;
use super::elementary::{fixed, float};
use super::{Arithmetic, Q16, Scalar};

/// What geometry needs of a scalar.
pub trait Plane: Copy {
    /// The product, rounded to nearest and kept in range.
    fn times(self, other: Self) -> Self;

    /// The sine and cosine of an angle in radians.
    fn sin_cos(self) -> [Self; 2];

    /// Whether `point` is `s * u + t * v` for some `s` and `t` that are at least 0 and less than 1.
    fn is_spanned(point: [Self; 2], u: [Self; 2], v: [Self; 2]) -> bool;

    /// The value without its fraction, kept within a byte.
    fn to_byte(self) -> u8;
}

fn is_spanned<T: Copy, Area: PartialOrd + Default>(
    point: [T; 2],
    [u, v]: [[T; 2]; 2],
    cross: impl Fn([T; 2], [T; 2]) -> Area,
) -> bool {
    let [u, v] = if cross(u, v) < Area::default() { [v, u] } else { [u, v] };
    let whole = Area::default()..cross(u, v);
    whole.contains(&cross(point, v)) && whole.contains(&cross(u, point))
}

impl Plane for f32 {
    #[inline]
    fn times(self, other: f32) -> f32 {
        confine(self * other)
    }

    fn sin_cos(self) -> [f32; 2] {
        let turns = self * (1.0 / core::f32::consts::TAU);
        let turns = turns - turns.rounded();
        [float::sin(turns).flushed(), float::cos(turns).flushed()]
    }

    fn is_spanned(point: [f32; 2], u: [f32; 2], v: [f32; 2]) -> bool {
        is_spanned(point, [u, v], |a, b| a[0] * b[1] - a[1] * b[0])
    }

    fn to_byte(self) -> u8 {
        self as u8
    }
}

impl Plane for Q16 {
    fn times(self, other: Q16) -> Q16 {
        // Most factors of most transforms are these, and a long product is a library call on a Cortex-M0.
        const ONE: i32 = Q16::ONE.to_bits();
        match (self.to_bits(), other.to_bits()) {
            (0, _) | (_, 0) => return Q16::ZERO,
            (ONE, factor) | (factor, ONE) => return Q16::from_bits(factor),
            _ => {}
        }
        let product = (i64::from(self.to_bits()) * i64::from(other.to_bits()) + (1 << 15)) >> 16;
        Q16::from_bits(product.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
    }

    fn sin_cos(self) -> [Q16; 2] {
        const TURNS_PER_RADIAN: i64 = ((1u64 << 32) as f64 / core::f64::consts::TAU + 0.5) as i64;
        let angle = ((i64::from(self.to_bits()) * TURNS_PER_RADIAN) >> 16) as u32;
        [fixed::sin(angle).round(), fixed::cos(angle).round()]
    }

    fn is_spanned(point: [Q16; 2], u: [Q16; 2], v: [Q16; 2]) -> bool {
        let product = |a: Q16, b: Q16| i64::from(a.to_bits()) * i64::from(b.to_bits());
        is_spanned(point, [u, v], |a, b| product(a[0], b[1]).saturating_sub(product(a[1], b[0])))
    }

    fn to_byte(self) -> u8 {
        (self.to_bits() >> 16).clamp(0, 255) as u8
    }
}

/// An upright rectangle, with y pointing down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect<S> {
    /// The least x and y.
    pub min: [S; 2],
    /// The greatest x and y.
    pub max: [S; 2],
}

impl<S: Scalar> Rect<S> {
    /// The least rectangle that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        self.including(other.min).including(other.max)
    }

    fn including(mut self, point: [S; 2]) -> Self {
        for ((min, max), at) in self.min.iter_mut().zip(&mut self.max).zip(point) {
            (*min, *max) = (if at < *min { at } else { *min }, if at > *max { at } else { *max });
        }
        self
    }
}

/// An affine map: the point (x, y) goes to `origin + x * x_axis + y * y_axis`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform<S> {
    /// Where one unit along x leads.
    pub x_axis: [S; 2],
    /// Where one unit along y leads.
    pub y_axis: [S; 2],
    /// Where (0, 0) goes.
    pub origin: [S; 2],
}

impl<S: Scalar> Transform<S> {
    /// The map that moves nothing.
    pub const IDENTITY: Self = Self { x_axis: [S::ONE, S::ZERO], y_axis: [S::ZERO, S::ONE], origin: [S::ZERO; 2] };

    /// Where a point goes.
    pub fn apply(&self, point: [S; 2]) -> [S; 2] {
        let [x, y] = self.turn(point);
        [x.plus(self.origin[0]), y.plus(self.origin[1])]
    }

    /// This map followed by `outer`.
    #[must_use]
    pub fn then(&self, outer: &Self) -> Self {
        Self { x_axis: outer.turn(self.x_axis), y_axis: outer.turn(self.y_axis), origin: outer.apply(self.origin) }
    }

    /// The least upright rectangle that holds what becomes of `rect`.
    pub fn bounds(&self, Rect { min, max }: Rect<S>) -> Rect<S> {
        let first = self.apply(min);
        let corners = [[max[0], min[1]], [min[0], max[1]], max].into_iter();
        corners.fold(Rect { min: first, max: first }, |bounds, corner| bounds.including(self.apply(corner)))
    }

    /// Whether `point` lies in what becomes of `rect`. The edges at its `max` are not in it.
    pub fn covers(&self, Rect { min, max }: Rect<S>, point: [S; 2]) -> bool {
        let corner = self.apply(min);
        let across = self.turn([max[0].minus(min[0]), S::ZERO]);
        let down = self.turn([S::ZERO, max[1].minus(min[1])]);
        S::is_spanned([point[0].minus(corner[0]), point[1].minus(corner[1])], across, down)
    }

    /// Scales, skews and turns about `pivot`, and puts that at `position`, as PixiJS does.
    pub(crate) fn placing(position: [S; 2], rotation: S, scale: [S; 2], skew: [S; 2], pivot: [S; 2]) -> Self {
        let sin_cos = |angle: S| if angle == S::ZERO { [S::ZERO, S::ONE] } else { angle.sin_cos() };
        let [x_sin, x_cos] = sin_cos(rotation.plus(skew[1]));
        let [y_sin, y_cos] = if skew == [S::ZERO; 2] { [x_sin, x_cos] } else { sin_cos(rotation.minus(skew[0])) };
        let turned = Self {
            x_axis: [x_cos.times(scale[0]), x_sin.times(scale[0])],
            y_axis: [y_sin.negated().times(scale[1]), y_cos.times(scale[1])],
            origin: position,
        };
        Self { origin: turned.apply([pivot[0].negated(), pivot[1].negated()]), ..turned }
    }

    fn turn(&self, [x, y]: [S; 2]) -> [S; 2] {
        let along = |x_part: S, y_part: S| x.times(x_part).plus(y.times(y_part));
        [along(self.x_axis[0], self.y_axis[0]), along(self.x_axis[1], self.y_axis[1])]
    }
}
