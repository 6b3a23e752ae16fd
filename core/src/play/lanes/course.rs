//! A stretch of one value's motion that a lane can follow.

use super::{DUE, FROM, Kind, Lane, ORIGIN, PARAMETERS, TO, Tag, kernel};
use crate::clip::{Segment, Shape, ValueKind};
use crate::math::flight::{self, Flight};
use crate::math::{Curve, Easing, Scalar, slope_at};

/// A value as a function of the ticks elapsed, from 0 to `length`.
#[derive(Clone, Copy)]
pub(in crate::play) struct Course<S> {
    pub kind: Kind,
    pub length: u32,
    pub from: S,
    pub to: S,
    pub parameters: [u32; 5],
}

impl<S: Scalar> Course<S> {
    /// `None` if no kernel follows that easing.
    #[inline]
    pub fn eased(from: S, to: S, length: u32, easing: &Easing<S>) -> Option<Self> {
        match easing {
            Easing::Curve(curve) => Some(Self::timed(Kind::curve(*curve), from, to, length, [S::ZERO; 4])),
            Easing::Bezier(bezier) => Some(Self::timed(Kind::EASED_BEZIER, from, to, length, bezier.points())),
            _ => None,
        }
    }

    /// One component of a segment between two keys. `None` if it must be sampled instead.
    #[inline(always)]
    pub fn of_segment(segment: &Segment<S>, component: usize) -> Option<Self> {
        let (from, to) = (segment.from.get(component), segment.to.get(component));
        let length = segment.end?.wrapping_sub(segment.start);
        match (segment.kind, &segment.shape) {
            (ValueKind::Rotation, _) | (_, Shape::Hold) => None,
            (_, Shape::Eased(easing @ Easing::Curve(Curve::Linear))) => Self::eased(from, to, length, easing),
            // It may overshoot, and no kernel clamps.
            (ValueKind::Color, _) => None,
            (_, Shape::Eased(easing)) => Self::eased(from, to, length, easing),
            (_, Shape::Hermite { leave, arrive }) => {
                let tangents = [leave.get(component), arrive.get(component), S::ZERO, S::ZERO];
                Some(Self::timed(Kind::HERMITE, from, to, length, tangents))
            }
            (_, Shape::Bezier { handles }) => {
                Some(Self::timed(Kind::VALUE_BEZIER, from, to, length, handles.four(component)))
            }
        }
    }

    #[inline]
    pub fn of_flight(from: S, flight: Flight<S>) -> Self {
        let Flight { kind, to, parameters, length } = flight;
        Self { kind: Kind(Kind::FIRST_FLIGHT + kind.code()), length, from, to, parameters }
    }

    /// The course whose words `lane` holds.
    #[inline]
    pub fn of_lane(kind: Kind, length: u32, lane: &Lane) -> Self {
        let parameters = core::array::from_fn(|index| lane[PARAMETERS + index]);
        Self { kind, length, from: S::from_word(lane[FROM]), to: S::from_word(lane[TO]), parameters }
    }

    /// The lane that has `elapsed` behind it when its clock reads `now`.
    #[inline]
    pub fn lane(&self, tag: Tag, now: u32, elapsed: u32, due: u32) -> Lane {
        let [a, b, c, d, e] = self.parameters;
        let mut lane = [0, 0, self.from.to_word(), self.to.to_word(), a, b, c, d, e];
        (lane[DUE], lane[ORIGIN]) = (due, tag.time(now).wrapping_sub(elapsed));
        lane
    }

    /// Whether the value stays put, so that a device can sleep through it.
    #[inline]
    pub fn is_level(&self) -> bool {
        self.from == self.to && self.kind.is_narrow()
    }

    /// What a lane would give, and exactly `to` from the end on.
    pub fn value(&self, elapsed: u32) -> S {
        if elapsed >= self.length {
            return self.to;
        }
        let columns = self.lane(Tag::NONE, 0, 0, 0).map(|word| [word]);
        kernel::evaluate(self.kind, &columns, elapsed).map_or(self.from, |[value]| value)
    }

    pub fn velocity(&self, elapsed: u32) -> S::Velocity {
        match self.kind.as_flight() {
            _ if elapsed >= self.length => Default::default(),
            Some(kind) => flight::velocity(kind, self.from, self.to, &self.parameters, elapsed),
            None if self.kind == Kind::curve(Curve::Linear) => S::slope(self.from, self.to, self.length),
            None => slope_at(elapsed, self.length, &|elapsed| self.value(elapsed)),
        }
    }

    #[inline]
    fn timed(kind: Kind, from: S, to: S, length: u32, shape: [S; 4]) -> Self {
        let [a, b, c, d] = shape.map(S::to_word);
        Self { kind, length, from, to, parameters: [S::rate(length), a, b, c, d] }
    }
}
