//! The stretch of a timed track between two keys.

use super::{Shape, Values};
use crate::clip::ValueKind;
use crate::math::{Curve, Easing, Scalar, rotation, slope_at};

/// A track from one key until the next. Before the first key and after the last, it is a hold.
#[derive(Clone, Copy)]
pub(crate) struct Segment<'a, S: Scalar> {
    pub start: u32,
    /// `None` after the last key.
    pub end: Option<u32>,
    pub from: Values<'a, S>,
    pub to: Values<'a, S>,
    pub shape: Shape<'a, S>,
    pub kind: ValueKind,
}

impl<S: Scalar> Segment<'_, S> {
    /// One component of the value at `time`, which lies in the segment. See [`is_separable`](Self::is_separable).
    pub fn component(&self, time: u32, component: usize) -> S {
        let (from, to) = (self.from.get(component), self.to.get(component));
        let (elapsed, length) = self.elapsed_and_length(time);
        let progress = || S::progress(elapsed, S::rate(length));
        let value = match self.shape {
            Shape::Hold => from,
            Shape::Eased(Easing::Curve(Curve::Linear)) => S::lerp_linear(from, to, progress()),
            Shape::Eased(easing) => S::lerp(from, to, easing.at_ticks(elapsed, length)),
            Shape::Hermite { leave, arrive } => {
                S::hermite(from, to, leave.get(component), arrive.get(component), progress())
            }
            Shape::Bezier { handles } => {
                let [x1, first, x2, second] = handles.four(component);
                let [parameter] = S::bezier_parameters(&[x1], &[x2], &[progress()]);
                S::bezier(from, first, second, to, parameter)
            }
        };
        if self.kind == ValueKind::Color { value.within_unit() } else { value }
    }

    /// The quaternion at `time`, which lies in the segment.
    pub fn rotation(&self, time: u32) -> [S; 4] {
        match self.shape {
            Shape::Eased(easing) => {
                let (elapsed, length) = self.elapsed_and_length(time);
                rotation::slerp(self.from.four(0), self.to.four(0), easing.at_ticks(elapsed, length))
            }
            _ => rotation::normalize(core::array::from_fn(|component| self.component(time, component))),
        }
    }

    /// The velocity of a component as time rises.
    pub fn velocity(&self, time: u32, component: usize) -> S::Velocity {
        match self.shape {
            _ if !self.is_separable() => self.slope_of(time, &|time| self.rotation(time)[component % 4]),
            Shape::Eased(Easing::Curve(Curve::Linear)) => {
                S::slope(self.from.get(component), self.to.get(component), self.elapsed_and_length(time).1)
            }
            _ => self.slope_of(time, &|time| self.component(time, component)),
        }
    }

    /// The velocity of something that follows the segment's value. A hold and `steps()` have none.
    pub fn slope_of(&self, time: u32, value: &dyn Fn(u32) -> S) -> S::Velocity {
        let (elapsed, length) = self.elapsed_and_length(time);
        match self.shape {
            Shape::Hold | Shape::Eased(Easing::Steps(_)) => Default::default(),
            _ => slope_at(elapsed, length.wrapping_sub(1), &|elapsed| value(self.start.wrapping_add(elapsed))),
        }
    }

    /// Whether each [`component`](Self::component) stands alone. Otherwise the value is a [`rotation`](Self::rotation).
    #[inline]
    pub fn is_separable(&self) -> bool {
        self.kind != ValueKind::Rotation
    }

    pub(super) fn elapsed_and_length(&self, time: u32) -> (u32, u32) {
        (time.wrapping_sub(self.start), self.end.unwrap_or(u32::MAX).wrapping_sub(self.start))
    }
}
