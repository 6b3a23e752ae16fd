//! A stretch of one value's motion that a lane can follow.

use super::{DUE, FROM, Kind, Lane, ORIGIN, PARAMETERS, TO, Tag, timed};
use crate::built;
use crate::clip::{Interval, KeyLink, Shape, ValueKind};
use crate::math::flight::{self, Flight};
use crate::math::{CubicBezier, Curve, Easing, Scalar, slope_at};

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
    #[inline(always)]
    pub fn along_curve(from: S, to: S, length: u32, curve: Curve) -> Self {
        Self::timed(Kind::curve(curve), from, to, length, [S::ZERO; 4])
    }

    #[inline(always)]
    pub fn along_bezier(from: S, to: S, length: u32, bezier: &CubicBezier<S>) -> Self {
        Self::timed(Kind::EASED_BEZIER, from, to, length, bezier.points())
    }

    /// `None` if no kernel follows that easing.
    #[inline(always)]
    pub fn eased(from: S, to: S, length: u32, easing: &Easing<S>) -> Option<Self> {
        match easing {
            Easing::Curve(curve) => Some(Self::along_curve(from, to, length, *curve)),
            Easing::Bezier(bezier) if built::SPLINES => Some(Self::along_bezier(from, to, length, bezier)),
            _ => None,
        }
    }

    /// One component of a segment between two keys. `None` if it must be sampled instead.
    #[inline(always)]
    pub fn of_segment(segment: &Interval<S>, component: usize) -> Option<Self> {
        let (from, to) = (segment.from.get(component), segment.to.get(component));
        let length = segment.end?.wrapping_sub(segment.start);
        match (segment.kind, &segment.shape()) {
            (ValueKind::Rotation, _) | (_, Shape::Hold) => None,
            (_, Shape::Eased(easing @ Easing::Curve(Curve::Linear))) => Self::eased(from, to, length, easing),
            // It may overshoot, and no kernel clamps.
            (ValueKind::Color, _) => None,
            (_, Shape::Eased(easing)) => Self::eased(from, to, length, easing),
            _ if !built::SPLINES => None,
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
        let Flight { kind, to, parameters: [a, b, c, d], length } = flight;
        let parameters = [a, b, c, d, 0];
        Self { kind: Kind(Kind::FIRST_FLIGHT + kind.code()), length, from, to, parameters }
    }

    /// The course whose words `lane` holds.
    #[inline]
    pub fn of_lane(kind: Kind, length: u32, lane: &Lane) -> Self {
        let parameters = core::array::from_fn(|index| lane[PARAMETERS + index]);
        Self { kind, length, from: S::from_word(lane[FROM]), to: S::from_word(lane[TO]), parameters }
    }

    /// The lane that has `elapsed` behind it when its clock reads `now`.
    #[inline(always)]
    pub fn lane(&self, tag: Tag, now: u32, elapsed: u32, due: u32) -> Lane {
        let [a, b, c, d, e] = self.parameters;
        let mut lane = [0, 0, self.from.to_word(), self.to.to_word(), a, b, c, d, e];
        (lane[DUE], lane[ORIGIN]) = (due, tag.time(now).wrapping_sub(elapsed));
        lane
    }

    /// Lets the lane of a named curve go on from key to key by itself, until `alarm`. `link` is to the key at its end.
    #[inline]
    pub fn link(&mut self, link: KeyLink, slot: u8, alarm: u32) {
        let place = u32::from_le_bytes([slot, link.stride, link.column, 0]);
        self.parameters = [self.parameters[0], link.row, link.keys_left, place, alarm];
    }

    /// What a lane would give, and exactly `to` from the end on.
    #[inline]
    pub fn value(&self, elapsed: u32) -> S {
        if elapsed >= self.length {
            return self.to;
        }
        let columns = self.lane(Tag::NONE, 0, 0, 0);
        timed::evaluate_one(self.kind, columns.as_chunks().0, elapsed).unwrap_or(self.from)
    }

    pub fn is_flight(&self) -> bool {
        self.kind.as_flight().is_some()
    }

    pub fn velocity(&self, elapsed: u32) -> S::Velocity {
        match self.kind.as_flight() {
            _ if elapsed >= self.length => Default::default(),
            Some(kind) => flight::velocity::<S>(kind, &core::array::from_fn(|index| self.parameters[index]), elapsed),
            None if self.kind == Kind::curve(Curve::Linear) => S::slope(self.from, self.to, self.length),
            None => slope_at(elapsed, self.length, &|elapsed| self.value(elapsed)),
        }
    }

    #[inline(always)]
    fn timed(kind: Kind, from: S, to: S, length: u32, shape: [S; 4]) -> Self {
        let [a, b, c, d] = shape;
        Self {
            kind,
            length,
            from,
            to,
            parameters: [S::rate(length), a.to_word(), b.to_word(), c.to_word(), d.to_word()],
        }
    }
}
