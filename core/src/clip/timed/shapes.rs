//! The ways of sampling that not every bank needs, behind a table so that the linker can drop them.

use super::{Interval, Shape};
use crate::clip::Contents;
use crate::math::{Scalar, rotation};

/// What a track can be sampled with, beyond holds and named curves.
///
/// Without `spline`, a key that needs it is a hold. Without `rotation`, a quaternion is four numbers.
#[derive(Debug)]
pub(crate) struct Shapes<S> {
    pub(super) spline: Option<SampleComponent<S>>,
    pub(super) rotation: Option<SampleValue<S>>,
}

type SampleComponent<S> = fn(&Interval<S>, time: u32, component: usize) -> S;
type SampleValue<S> = fn(&Interval<S>, time: u32, out: &mut [S]);

impl<S: Scalar> Shapes<S> {
    pub const PLAIN: &'static Self = &Self { spline: None, rotation: None };
    pub const SPLINES: &'static Self = &Self { spline: Some(spline), rotation: None };
    pub const ALL: &'static Self = &Self { spline: Some(spline), rotation: Some(quaternion) };

    /// The least that serves. For constant contents, this links no other.
    #[inline(always)]
    pub const fn of(contents: Contents) -> &'static Self {
        match (contents.has_rotations(), contents.has_splines()) {
            (true, _) => Self::ALL,
            (false, true) => Self::SPLINES,
            (false, false) => Self::PLAIN,
        }
    }
}

fn spline<S: Scalar>(interval: &Interval<S>, time: u32, component: usize) -> S {
    along(&interval.shape(), interval, time, component)
}

/// A component, along the interval's own `shape`.
#[inline(always)]
pub(super) fn along<S: Scalar>(shape: &Shape<S>, interval: &Interval<S>, time: u32, component: usize) -> S {
    let (from, to) = (interval.from.get(component), interval.to.get(component));
    let (elapsed, length) = interval.elapsed_and_length(time);
    let progress = || S::progress(elapsed, S::rate(length));
    match shape {
        Shape::Hold => from,
        Shape::Eased(easing) => S::lerp(from, to, easing.at_ticks(elapsed, length)),
        Shape::Hermite { leave, arrive } => {
            S::hermite(from, to, leave.get(component), arrive.get(component), progress())
        }
        Shape::Bezier { handles } => {
            let [x1, first, x2, second] = handles.four(component);
            let [parameter] = S::bezier_parameters(&[x1], &[x2], &[progress()]);
            S::bezier(from, first, second, to, parameter)
        }
    }
}

fn quaternion<S: Scalar>(interval: &Interval<S>, time: u32, out: &mut [S]) {
    let quaternion = match interval.shape() {
        Shape::Eased(easing) => {
            let (elapsed, length) = interval.elapsed_and_length(time);
            rotation::slerp(interval.from.four(0), interval.to.four(0), easing.at_ticks(elapsed, length))
        }
        _ => rotation::normalize(core::array::from_fn(|component| interval.component(time, component))),
    };
    match out.first_chunk_mut() {
        Some(all) => *all = quaternion,
        None => out.iter_mut().zip(quaternion).for_each(|(out, component)| *out = component),
    }
}
