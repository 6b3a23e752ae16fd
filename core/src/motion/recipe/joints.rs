//! The code of the steps whose parts are worked out together: paths and rotations.

use core::array::from_fn;

use bytemuck::must_cast;

use super::tree::Paths;
use crate::engine::{Rotations, Spin};
use crate::math::tangent::Moving;
use crate::math::{Scalar, path, rotation};

#[inline(always)]
pub const fn paths<S: Scalar>() -> &'static Paths {
    &const { Paths { measure: path::measure::<S>, locate: locate::<S> } }
}

pub fn locate<S: Scalar>(points: &[[u32; 2]], table: &[u32], share: u32) -> [u32; 3] {
    must_cast(path::locate(points, table, S::from_word(share)))
}

#[inline(always)]
pub const fn rotations<S: Scalar>() -> &'static Rotations {
    &const {
        Rotations {
            slerp: |from, to, share| must_cast(rotation::slerp(must_cast(*from), must_cast(*to), S::from_word(share))),
            offset: |start, goal, keeps_course| {
                let (start, goal) = (moving::<S>(start), must_cast(*goal));
                spin(&if keeps_course { start } else { start.nearest(goal) }.offset_from(goal))
            },
            add: |offset, goal| spin(&moving::<S>(offset).added_to(must_cast(*goal))),
        }
    }
}

fn moving<S: Scalar>((values, velocities): &Spin) -> Moving<S> {
    Moving { values: must_cast(*values), velocities: from_fn(|axis| S::velocity_from_words(velocities[axis % 4])) }
}

fn spin<S: Scalar>(moving: &Moving<S>) -> Spin {
    (must_cast(moving.values), from_fn(|axis| S::velocity_to_words(moving.velocities[axis % 4])))
}
