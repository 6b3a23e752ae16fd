//! The stretch of a timed track between two keys.

use super::key::{CSS_STEPS, HOLD};
use super::{Shape, Shapes, Values};
use crate::clip::ValueKind;
use crate::clip::bytes::Reader;
use crate::math::{Curve, Scalar, slope_at};

/// A track from one key until the next. Before the first key and after the last, it is a hold.
///
/// Each time that its methods take lies within it.
#[derive(Clone, Copy)]
pub(crate) struct Interval<'a, S> {
    pub start: u32,
    /// `None` after the last key.
    pub end: Option<u32>,
    pub from: Values<'a, S>,
    pub to: Values<'a, S>,
    pub kind: ValueKind,
    pub(super) code: u8,
    pub(super) extras: &'a [u8],
    pub(super) shapes: &'a Shapes<S>,
}

impl<'a, S: Scalar> Interval<'a, S> {
    /// This links the reading of every shape, which [`curve`](Self::curve) and [`is_held`](Self::is_held) do not.
    #[inline(always)]
    pub fn shape(&self) -> Shape<'a, S> {
        Shape::read(self.code, self.from.len(), &mut Reader::new(self.extras)).unwrap_or(Shape::Hold)
    }

    /// The shape, if it is a named curve.
    #[inline]
    pub fn curve(&self) -> Option<Curve> {
        Curve::from_code(self.code)
    }

    #[inline]
    pub fn is_held(&self) -> bool {
        self.code == HOLD
    }

    /// The same stretch, staying at its first key.
    #[inline]
    pub fn held(self) -> Self {
        Self { code: HOLD, ..self }
    }

    /// Whether each [`component`](Self::component) stands alone. Otherwise the value is a [`rotation`](Self::rotation).
    #[inline]
    pub fn is_separable(&self) -> bool {
        self.kind != ValueKind::Rotation
    }

    /// One component of a [separable](Self::is_separable) value.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn component(&self, time: u32, component: usize) -> S {
        let (from, to) = (self.from.get(component), self.to.get(component));
        let value = match (self.curve(), self.shapes.spline) {
            (Some(curve), _) => {
                let (elapsed, length) = self.elapsed_and_length(time);
                let progress = S::progress(elapsed, S::rate(length));
                match curve {
                    Curve::Linear => S::lerp_linear(from, to, progress),
                    _ => S::lerp(from, to, S::ease_block(curve, &[progress])[0]),
                }
            }
            (None, Some(spline)) if !self.is_held() => spline(self, time, component),
            (None, _) => from,
        };
        if self.kind == ValueKind::Color { value.within_unit() } else { value }
    }

    /// The value, which is a quaternion.
    #[inline]
    pub fn rotation(&self, time: u32) -> [S; 4] {
        let mut quaternion = [S::ZERO; 4];
        self.write(time, &mut quaternion);
        quaternion
    }

    /// One component of a value of any kind.
    pub fn value(&self, time: u32, component: usize) -> S {
        if self.is_separable() { self.component(time, component) } else { self.rotation(time)[component % 4] }
    }

    /// Fills `out`, which is no longer than a value.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn write(&self, time: u32, out: &mut [S]) {
        match self.shapes.rotation {
            Some(rotation) if !self.is_separable() => rotation(self, time, out),
            _ => (0..).zip(out).for_each(|(index, out)| *out = self.component(time, index)),
        }
    }

    pub fn components(self, time: u32) -> impl Iterator<Item = S> + use<'a, S> {
        let rotation = (!self.is_separable()).then(|| self.rotation(time));
        (0..self.from.len()).map_while(move |component| match rotation {
            Some(rotation) => rotation.get(component).copied(),
            None => Some(self.component(time, component)),
        })
    }

    /// The velocity of a component as time rises.
    pub fn velocity(&self, time: u32, component: usize) -> S::Velocity {
        if self.is_separable() && self.curve() == Some(Curve::Linear) {
            return S::slope(self.from.get(component), self.to.get(component), self.elapsed_and_length(time).1);
        }
        self.slope_of(time, &|time| self.value(time, component))
    }

    /// The velocity of something that follows the interval's value. A hold and `steps()` have none.
    pub fn slope_of(&self, time: u32, value: &dyn Fn(u32) -> S) -> S::Velocity {
        let (elapsed, length) = self.elapsed_and_length(time);
        match self.code {
            HOLD | CSS_STEPS => Default::default(),
            _ => slope_at(elapsed, length.wrapping_sub(1), &|elapsed| value(self.start.wrapping_add(elapsed))),
        }
    }

    pub(super) fn elapsed_and_length(&self, time: u32) -> (u32, u32) {
        (time.wrapping_sub(self.start), self.end.unwrap_or(u32::MAX).wrapping_sub(self.start))
    }
}
