//! Affine maps of the plane, and upright rectangles.

use super::Scalar;
use super::plane::Roomy;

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
        narrow(Affine::of(self).apply(widen(point)))
    }

    /// This map followed by `outer`.
    #[must_use]
    pub fn then(&self, outer: &Self) -> Self {
        Affine::of(self).then(&Affine::of(outer)).narrowed()
    }

    /// The least upright rectangle that holds what becomes of `rect`.
    pub fn bounds(&self, Rect { min, max }: Rect<S>) -> Rect<S> {
        Affine::of(self).bounds(widen(min), widen(max))
    }

    /// Whether `point` lies in what becomes of `rect`. The edges at its `max` are not in it.
    pub fn covers(&self, Rect { min, max }: Rect<S>, point: [S; 2]) -> bool {
        let (map, min, zero) = (Affine::of(self), widen(min), S::ZERO.roomy());
        let [width, height] = difference(widen(max), min);
        let (point, u, v) =
            (difference(widen(point), map.apply(min)), map.turn([width, zero]), map.turn([zero, height]));
        let [u, v] = if Roomy::cross(u, v) < Default::default() { [v, u] } else { [u, v] };
        let whole = Default::default()..Roomy::cross(u, v);
        whole.contains(&Roomy::cross(point, v)) && whole.contains(&Roomy::cross(u, point))
    }

    /// Whether any of it may have been cut off at the edge of the scalar's range.
    pub(crate) fn is_saturated(&self) -> bool {
        [self.x_axis, self.y_axis, self.origin].as_flattened().iter().any(|number| number.is_at_limit())
    }
}

/// A [`Transform`] with room to spare, so that nothing saturates on the way to a result that fits.
#[derive(Clone, Copy)]
pub(crate) struct Affine<S: Scalar> {
    x_axis: [S::Roomy; 2],
    y_axis: [S::Roomy; 2],
    origin: [S::Roomy; 2],
}

/// Where a node is in its parent. Its rotation and scale are each given in two parts.
pub(crate) struct Placement<S> {
    pub position: [S; 2],
    pub rotation: [S; 2],
    pub scales: [[S; 2]; 2],
    pub skew: [S; 2],
    pub pivot: [S; 2],
}

impl<S: Scalar> Affine<S> {
    pub fn of(&Transform { x_axis, y_axis, origin }: &Transform<S>) -> Self {
        Self { x_axis: widen(x_axis), y_axis: widen(y_axis), origin: widen(origin) }
    }

    /// Scales, skews and turns about the pivot, and puts that at the position, as PixiJS does.
    pub fn placing(Placement { position, rotation: [own, extra], scales, skew, pivot }: Placement<S>) -> Self {
        let sin_cos = |lean: S| {
            let angles = [own, extra, lean];
            widen(if angles == [S::ZERO; 3] { [S::ZERO, S::ONE] } else { S::sin_cos_of_sum(angles) })
        };
        let [x_sin, x_cos] = sin_cos(skew[1]);
        let [y_sin, y_cos] = if skew == [S::ZERO; 2] { [x_sin, x_cos] } else { sin_cos(skew[0].negated()) };
        let [x_scale, y_scale] = products(scales[0], scales[1]);
        let turned = Self {
            x_axis: [x_cos.product(x_scale), x_sin.product(x_scale)],
            y_axis: [y_sin.opposite().product(y_scale), y_cos.product(y_scale)],
            origin: widen(position),
        };
        Self { origin: turned.apply(widen(pivot).map(Roomy::opposite)), ..turned }
    }

    pub fn then(&self, outer: &Self) -> Self {
        Self { x_axis: outer.turn(self.x_axis), y_axis: outer.turn(self.y_axis), origin: outer.apply(self.origin) }
    }

    /// The map that, followed by `outer`, is this one. There is none if `outer` flattens the plane.
    pub fn relative_to(&self, outer: &Self) -> Option<Self> {
        let share = |area| Roomy::quotient(area, Roomy::cross(outer.x_axis, outer.y_axis));
        let undo = |way| Some([share(Roomy::cross(way, outer.y_axis))?, share(Roomy::cross(outer.x_axis, way))?]);
        let origin = undo(difference(self.origin, outer.origin))?;
        Some(Self { x_axis: undo(self.x_axis)?, y_axis: undo(self.y_axis)?, origin })
    }

    /// Where this far along x leads from the origin.
    pub fn along_x(&self, length: S) -> [S; 2] {
        narrow(self.turn(widen([length, S::ZERO])))
    }

    pub fn shifted(self, [x, y]: [S; 2]) -> Self {
        Self { origin: [self.origin[0].sum(x.roomy()), self.origin[1].sum(y.roomy())], ..self }
    }

    pub fn narrowed(&self) -> Transform<S> {
        Transform { x_axis: narrow(self.x_axis), y_axis: narrow(self.y_axis), origin: narrow(self.origin) }
    }

    /// Writes it to the start of `words`, which have room for it in either scalar.
    pub fn store(&self, words: &mut [u32; 14]) {
        let numbers = [self.x_axis, self.y_axis, self.origin];
        let own: &[u32] = bytemuck::try_cast_slice(&numbers).unwrap_or_default();
        words.iter_mut().zip(own).for_each(|(place, word)| *place = *word);
    }

    /// The inverse of [`store`](Self::store).
    pub fn load(words: &[u32; 14]) -> Self {
        let mut numbers: [[S::Roomy; 2]; 3] = bytemuck::zeroed();
        let own: &mut [u32] = bytemuck::try_cast_slice_mut(&mut numbers).unwrap_or_default();
        own.iter_mut().zip(words).for_each(|(place, word)| *place = *word);
        Self { x_axis: numbers[0], y_axis: numbers[1], origin: numbers[2] }
    }

    /// The rectangle of that size with its origin at `anchor`, and its bounds after the map.
    pub fn frame(&self, size: [S; 2], anchor: [S; 2]) -> [Rect<S>; 2] {
        let min = products(size, anchor).map(Roomy::opposite);
        let max = [min[0].sum(size[0].roomy()), min[1].sum(size[1].roomy())];
        let rect = Rect { min: narrow(min), max: narrow(max) };
        [rect, if size.contains(&S::ZERO) { rect } else { self.bounds(min, max) }]
    }

    fn bounds(&self, min: [S::Roomy; 2], max: [S::Roomy; 2]) -> Rect<S> {
        let first = narrow(self.apply(min));
        let corners = [[max[0], min[1]], [min[0], max[1]], max].into_iter();
        corners.fold(Rect { min: first, max: first }, |bounds, corner| bounds.including(narrow(self.apply(corner))))
    }

    fn apply(&self, point: [S::Roomy; 2]) -> [S::Roomy; 2] {
        let [x, y] = self.turn(point);
        [x.sum(self.origin[0]), y.sum(self.origin[1])]
    }

    fn turn(&self, [x, y]: [S::Roomy; 2]) -> [S::Roomy; 2] {
        let along = |x_part, y_part| x.product(x_part).sum(y.product(y_part));
        [along(self.x_axis[0], self.y_axis[0]), along(self.x_axis[1], self.y_axis[1])]
    }
}

fn widen<S: Scalar>([x, y]: [S; 2]) -> [S::Roomy; 2] {
    [x.roomy(), y.roomy()]
}

fn narrow<S: Scalar>([x, y]: [S::Roomy; 2]) -> [S; 2] {
    [S::from_roomy(x), S::from_roomy(y)]
}

fn products<S: Scalar>(a: [S; 2], b: [S; 2]) -> [S::Roomy; 2] {
    [a[0].roomy().product(b[0].roomy()), a[1].roomy().product(b[1].roomy())]
}

fn difference<R: Roomy>(a: [R; 2], b: [R; 2]) -> [R; 2] {
    [a[0].sum(b[0].opposite()), a[1].sum(b[1].opposite())]
}
