//! A timed key as a plain struct, for reading and writing alike.

use core::ptr::null;

use tweenlet::clip::{Shape, TimedKey, Values};
use tweenlet::math::{Easing, Scalar, Ticks};
use twl_shape::*;

use crate::math::easing::{twl_easing, twl_point};
use crate::math::time::twl_ticks;
use crate::pointers;
use crate::status::Outcome;
use crate::status::twl_status::*;

input_enum! {
    /// How a value moves from a timed key to the next, and so which of the key's fields are read.
    enum twl_shape {
        /// In a straight line, or for a rotation along the shorter arc, at the pace of the `easing`.
        TWL_SHAPE_EASED = 0,
        /// It stays until the next key.
        TWL_SHAPE_HOLD = 1,
        /// Along a cubic. `controls` has each component's tangent at this key, and then each one's at the next. A
        /// tangent is the slope times the time between the keys.
        TWL_SHAPE_HERMITE = 2,
        /// Along a cubic Bezier. `controls` has four numbers for each component: the time and value of the first
        /// handle, then of the second. The times are shares of the time between the keys.
        TWL_SHAPE_BEZIER = 3,
    }
}

/// A key of a timed track. With only a time and values, it is linear.
#[repr(C)]
pub struct twl_timed_key<S> {
    time: twl_ticks,
    /// A `twl_shape`.
    shape: u32,
    /// As many as the track is wide.
    values: *const S,
    controls: *const S,
    easing: twl_easing<S>,
}

impl<S: Scalar> twl_timed_key<S> {
    /// How many numbers `new` takes for a key.
    fn numbers_in(key: &TimedKey<S>) -> usize {
        let width = key.values.iter().len();
        width
            + match key.shape {
                Shape::Hermite { .. } => 2 * width,
                Shape::Bezier { .. } => 4 * width,
                Shape::Eased(Easing::Stops(stops)) => 2 * stops.as_slice().len(),
                _ => 0,
            }
    }

    /// Describes `key`, with its numbers copied to room that is taken off the front of `room`.
    pub fn new(key: &TimedKey<S>, room: &mut &mut [S]) -> Outcome<Self> {
        let numbers = room.split_off_mut(..Self::numbers_in(key)).ok_or(TWL_BUFFER_TOO_SMALL)?;
        let (values, rest) = numbers.split_at_mut_checked(key.values.iter().len()).ok_or(TWL_BUFFER_TOO_SMALL)?;
        let (values, mut controls, mut easing) = (fill(values, key.values.iter()), null(), twl_easing::LINEAR);
        let shape = match key.shape {
            Shape::Hold => TWL_SHAPE_HOLD,
            Shape::Hermite { leave, arrive } => {
                controls = fill(rest, leave.iter().chain(arrive.iter()));
                TWL_SHAPE_HERMITE
            }
            Shape::Bezier { handles } => {
                controls = fill(rest, handles.iter());
                TWL_SHAPE_BEZIER
            }
            Shape::Eased(eased) => {
                // SAFETY: a point is laid out as a pair.
                let stops = unsafe { pointers::slice_mut(rest.as_mut_ptr().cast::<twl_point<S>>(), rest.len() / 2) }?;
                easing = twl_easing::describe(eased, stops)?;
                TWL_SHAPE_EASED
            }
            _ => return Err(TWL_UNSUPPORTED),
        };
        Ok(Self { time: key.time.get(), shape: shape as u32, values, controls, easing })
    }

    pub fn to_core(&self, width: u8) -> Outcome<TimedKey<'_, S>> {
        // SAFETY: the caller's contract.
        let numbers = |start, each: usize| unsafe { pointers::slice::<S>(start, each * usize::from(width)) };
        let shape = match self.shape.try_into()? {
            TWL_SHAPE_EASED => Shape::Eased(self.easing.to_curve()?),
            TWL_SHAPE_HOLD => Shape::Hold,
            TWL_SHAPE_HERMITE => {
                let (leave, arrive) = numbers(self.controls, 2)?.split_at(width.into());
                Shape::Hermite { leave: leave.into(), arrive: arrive.into() }
            }
            TWL_SHAPE_BEZIER => Shape::Bezier { handles: Values::from(numbers(self.controls, 4)?) },
        };
        Ok(TimedKey::new(Ticks::new(self.time), numbers(self.values, 1)?).shape(shape))
    }
}

fn fill<S>(places: &mut [S], numbers: impl Iterator<Item = S>) -> *const S {
    places.iter_mut().zip(numbers).for_each(|(place, number)| *place = number);
    places.as_ptr()
}
