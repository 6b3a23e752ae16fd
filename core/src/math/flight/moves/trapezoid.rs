//! Moves whose acceleration is either none or the most, in closed form.

use super::{Profile, State, beyond, distance, signed};
use crate::math::real::Real;
use crate::math::{Scalar, Segment};

/// `limits` has the top speed as its cruising velocity.
pub(super) fn launch<S: Scalar>(segment: &mut Segment, limits: Profile<S::Real>) {
    let beyond = beyond::<S>(segment, &limits, braking(limits.start));
    let way = if beyond == S::Real::ZERO { limits.start } else { beyond };
    // From here on the goal is ahead.
    let (start, beyond) = (signed(limits.start, way), beyond.abs());
    let forward = start.at_least(S::Real::ZERO);
    let cruise = (beyond + forward * forward).sqrt().at_most(limits.cruise);
    let mut time = (cruise - start).abs() + cruise;
    if cruise == limits.cruise {
        let kept = forward.at_most(cruise);
        time = time + (beyond - (cruise - kept) * (cruise + kept)) / cruise;
    }
    Profile { cruise: signed(cruise, way), rest: time.pack(), ..limits }.store(segment, time);
}

pub(super) fn stretch<S: Scalar>(segment: &mut Segment, length: u32) {
    let (profile, time) = (Profile::<S::Real>::of(segment), S::Real::from_count(length));
    let (start, way) = (signed(profile.start, profile.cruise), profile.cruise);
    let beyond = signed(distance::<S>(segment, &profile) - braking(profile.start), way).at_least(S::Real::ZERO);
    let cruise = if beyond < start * (time - start) {
        beyond / (time - start)
    } else {
        // The lesser root of v² - bv + c, in the form that does not cancel.
        let forward = start.at_least(S::Real::ZERO);
        let (b, c) = (time + start, beyond + forward * forward);
        if c > S::Real::ZERO { c * 2.0 / (b + (b * b - c * 4.0).at_least(S::Real::ZERO).sqrt()) } else { c }
    };
    Profile { cruise: signed(cruise.at_most(way.abs()), way), rest: time.pack(), ..profile }.store(segment, time);
    segment.length = length;
}

#[inline(always)]
pub(super) fn state<R: Real>(&Profile { start, cruise, rest, .. }: &Profile<R>, time: R) -> State<R> {
    let (left, change) = (R::unpack(rest) - time, cruise - start);
    if left < cruise.abs() {
        let velocity = signed(left.at_least(R::ZERO), cruise);
        State { is_from_goal: true, distance: -braking(velocity), velocity, acceleration: signed(-R::ONE, cruise) }
    } else if time < change.abs() {
        let gain = signed(time, change);
        let distance = time * (start + gain * 0.5);
        State { is_from_goal: false, distance, velocity: start + gain, acceleration: signed(R::ONE, change) }
    } else {
        State {
            is_from_goal: false,
            distance: cruise * time - braking(change),
            velocity: cruise,
            acceleration: R::ZERO,
        }
    }
}

/// How far something goes while it loses a velocity.
#[inline(never)]
pub(super) fn braking<R: Real>(velocity: R) -> R {
    velocity * velocity.abs() * 0.5
}
