//! The kinds of motion. Each has its own state, and a driver by which the engine reaches it.
//!
//! No kind names another: a recipe or a clip reaches the kernels of its segments through those that have been brought.

pub mod bounce;
pub mod curve;
pub mod moves;
pub mod physics;
pub mod pose;
pub mod recipe;
pub mod spline;
pub mod spring;
pub mod timed;

pub mod ahead;
pub mod clips;
pub mod reload;
pub mod visible;

use crate::clip::Contents;
use crate::engine::{Capacity, Drivers, FOLLOWERS, TIMELINE, bindings};
use crate::math::Scalar;

/// Brings what the clips of a bank need.
#[inline(always)]
pub fn bring_for_bank<S: Scalar>(drivers: &mut Drivers, contents: Contents) {
    if contents.has_timed_clips() {
        drivers.kernels.bring(curve::kernel::<S>());
        drivers.bring(timed::driver::<S>(contents));
        if contents.has_splines() {
            drivers.kernels.bring(spline::kernel_of_keys::<S>());
        }
    }
    if contents.has_physics_clips() {
        drivers.bring(physics::driver::<S>());
    }
}

/// Brings everything, for state that came from elsewhere.
pub fn bring_all<S: Scalar>(drivers: &mut Drivers, capacity: &Capacity) {
    bring_for_bank::<S>(drivers, Contents::ALL);
    drivers.kernels.bring(spring::kernel_with_flings::<S>());
    drivers.kernels.bring(bounce::kernel::<S>());
    drivers.kernels.bring(moves::kernel::<S, true>());
    drivers.bring(recipe::driver_with_rotations::<S>());
    pose::bring::<S>(drivers);
    drivers.paths = Some(recipe::locate::<S>);
    (drivers.pacing, drivers.followers) = (&TIMELINE, Some(&FOLLOWERS));
    drivers.mirrors = match capacity.has_limits() {
        true => Some(visible::mirrors::<S>()),
        false => (capacity.has_bindings() || capacity.has_changes()).then_some(bindings::<S>()),
    };
}
