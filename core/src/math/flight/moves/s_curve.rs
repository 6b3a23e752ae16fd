//! Moves whose acceleration takes time to build up and to die away.
//!
//! Where a move can begin with any velocity and acceleration, its cruising velocity has no closed form. It is found by
//! halving, once, at the launch.

use super::{Profile, S_CRUISE, S_CURVE, SLOWEST, State, beyond, distance, signed};
use crate::math::real::Real;
use crate::math::{Scalar, Segment};

/// The ticks in which the acceleration builds up, and the share of it that the move starts with, in one word: 4 bits of
/// exponent and 14 of significand for the first, and 14 bits for the second.
#[derive(Clone, Copy)]
pub(super) struct Shape(u32);

impl Shape {
    const BITS: u32 = 14;
    const MASK: u32 = (1 << Self::BITS) - 1;
    /// A share of 1. Shares are stored with this added.
    const WHOLE: u32 = Self::MASK / 2;

    /// The ramp is rounded up, so the jerk is within its limit, and at most one part in 8,000 or one tick short of it.
    fn new<R: Real>(ramp: R, share: R) -> Self {
        let (mut ticks, mut exponent) = ((ramp * (1.0 - 8.0 * f32::EPSILON)).to_count() + 1, 0);
        while ticks > Self::MASK {
            (ticks, exponent) = (ticks.div_ceil(2), exponent + 1);
        }
        Self((exponent << Self::BITS | ticks) << Self::BITS).with_share(share)
    }

    fn with_share<R: Real>(self, share: R) -> Self {
        let size = (share.abs().at_most(R::ONE) * (2 * Self::WHOLE) as f32).to_count().div_ceil(2).min(Self::WHOLE);
        Self(self.0 & !Self::MASK | if share < R::ZERO { Self::WHOLE - size } else { Self::WHOLE + size })
    }

    fn ramp<R: Real>(self) -> R {
        R::from_count((self.0 >> Self::BITS & Self::MASK).max(1) << (self.0 >> (2 * Self::BITS)))
    }

    fn share<R: Real>(self) -> R {
        let stored = self.0 & Self::MASK;
        let size = R::from_count(stored.abs_diff(Self::WHOLE)) * (1.0 / Self::WHOLE as f32);
        if stored < Self::WHOLE { -size } else { size }
    }
}

/// How a move starts.
#[derive(Clone, Copy)]
struct Outset<R> {
    velocity: R,
    share: R,
    ramp: R,
}

impl<R: Real> Outset<R> {
    #[inline(never)]
    fn of(profile: &Profile<R>) -> Self {
        Self { velocity: profile.start, share: Shape(profile.rest).share(), ramp: Shape(profile.rest).ramp() }
    }

    fn signed(self, way: R) -> Self {
        Self { velocity: signed(self.velocity, way), share: signed(self.share, way), ..self }
    }

    /// The velocity that it has once its acceleration has died away.
    fn coasting(&self) -> R {
        self.velocity + self.share * self.share.abs() * self.ramp * 0.5
    }

    /// The change from rest to `cruise`, which backwards is the stop.
    fn stop(&self, cruise: R) -> Change<R> {
        Change::new(&Self { velocity: R::ZERO, share: R::ZERO, ..*self }, cruise)
    }

    /// The distance and the time that it takes to reach `cruise` and to stop again at once.
    #[inline(never)]
    fn by_way_of(&self, cruise: R) -> (R, R) {
        let (first, last) = (Change::new(self, cruise), self.stop(cruise));
        (first.distance() + last.distance(), first.time() + last.time())
    }
}

/// The quickest change to a velocity that ends with no acceleration.
///
/// It is taken as part of a whole one, which also starts with none and so is symmetric. Velocities count in its direction.
struct Change<R> {
    way: R,
    ramp: R,
    from: R,
    to: R,
    /// Of the whole: its length, the ticks of rising acceleration in it, and when this part starts, which may be before 0.
    length: R,
    rise: R,
    entry: R,
}

impl<R: Real> Change<R> {
    #[inline(never)]
    fn new(outset: &Outset<R>, to: R) -> Self {
        let way = to - outset.coasting();
        let (Outset { velocity, share, ramp }, to) = (outset.signed(way), signed(to, way));
        let entry = share * ramp;
        let from = velocity - share * entry * 0.5;
        let gain = (to - from).at_least(R::ZERO);
        let rise = if gain < ramp { (gain * ramp).sqrt() } else { ramp };
        Self { way, ramp, from, to, length: rise + gain.at_least(rise), rise, entry }
    }

    fn time(&self) -> R {
        (self.length - self.entry).at_least(R::ZERO)
    }

    fn distance(&self) -> R {
        signed(self.whole_distance() - self.before_entry(), self.way)
    }

    #[inline(never)]
    fn at(&self, time: R) -> State<R> {
        let (time, ramp) = (time + self.entry, self.ramp);
        let left = self.length - time;
        let (distance, velocity, acceleration) = if time < self.rise {
            let share = time / ramp;
            (time * (self.from + time * share * (1.0 / 6.0)), self.from + time * share * 0.5, share)
        } else if left < self.rise || self.rise < ramp {
            let share = left / ramp;
            let to_go = left * (self.to - left * share * (1.0 / 6.0));
            (self.whole_distance() - to_go, self.to - left * share * 0.5, share)
        } else {
            let gain = time - ramp * 0.5;
            (self.from * time + gain * gain * 0.5 + ramp * ramp * (1.0 / 24.0), self.from + gain, R::ONE)
        };
        State {
            is_from_goal: false,
            distance: signed(distance - self.before_entry(), self.way),
            velocity: signed(velocity, self.way),
            acceleration: signed(acceleration, self.way),
        }
    }

    fn whole_distance(&self) -> R {
        (self.from + self.to) * self.length * 0.5
    }

    fn before_entry(&self) -> R {
        let entry = self.entry;
        if entry == R::ZERO { entry } else { entry * (self.from + entry * entry / self.ramp * (1.0 / 6.0)) }
    }
}

/// `limits` has the top speed as its cruising velocity, and `share` is that of the acceleration to start with.
pub(super) fn launch<S: Scalar>(segment: &mut Segment, limits: Profile<S::Real>, ramp: S::Real, share: S::Real) -> u8 {
    let (zero, limits) = (S::Real::ZERO, Profile { rest: Shape::new(ramp, share).0, ..limits });
    let way = beyond::<S>(segment, &limits, Change::new(&Outset::of(&limits), zero).distance());
    // From here on the goal is ahead.
    let (outset, goal) = (Outset::of(&limits).signed(way), signed(distance::<S>(segment, &limits), way));
    let fits = |cruise| outset.by_way_of(cruise).0 <= goal;
    let (is_at_top_speed, cruise) = match outset.coasting().at_least(zero).at_most(limits.cruise) {
        _ if way == zero => (false, zero),
        _ if fits(limits.cruise) => (true, limits.cruise),
        // Slowing down twice goes further than stopping once, so lower velocities need not fit where this one does.
        coasting if coasting > zero && fits(coasting) => (false, last_where(coasting, limits.cruise, &fits)),
        coasting => (false, last_where(zero, if coasting > zero { coasting } else { limits.cruise }, &fits)),
    };
    let (covered, time) = outset.by_way_of(cruise);
    // A short cruise makes up what the search has left. One that would be long could make up only rounding.
    let cruises = cruise > zero && (is_at_top_speed || goal - covered < cruise * time * (1.0 / 64.0));
    let time = if cruises { time + (goal - covered) / cruise } else { time };
    Profile { cruise: signed(cruise, way), ..limits }.store(segment, time);
    if cruises { S_CRUISE } else { S_CURVE }
}

pub(super) fn stretch<S: Scalar>(segment: &mut Segment, variant: u8, length: u32) -> u8 {
    let (profile, time) = (Profile::<S::Real>::of(segment), S::Real::from_count(length));
    let (way, least) = (profile.cruise, S::Real::from(SLOWEST));
    let (outset, goal) = (Outset::of(&profile).signed(way), signed(distance::<S>(segment, &profile), way));
    let is_slow_enough = |cruise| {
        let (covered, changing) = outset.by_way_of(cruise);
        goal - covered >= (cruise * (time - changing)).at_least(S::Real::ZERO)
    };
    // It has only to stop.
    if !is_slow_enough(least) {
        return variant;
    }
    let cruise = match outset.coasting().at_least(least).at_most(way.abs()) {
        coasting if is_slow_enough(coasting) => last_where(coasting, way.abs(), &is_slow_enough),
        coasting => last_where(least, coasting, &is_slow_enough),
    };
    Profile { cruise: signed(cruise, way), ..profile }.store(segment, outset.by_way_of(cruise).1);
    segment.length = segment.length.max(length);
    S_CRUISE
}

pub(super) fn state<S: Scalar>(segment: &Segment, variant: u8, time: S::Real) -> State<S::Real> {
    let profile = Profile::<S::Real>::of(segment);
    let (outset, cruise) = (Outset::of(&profile), profile.cruise);
    let first = Change::new(&outset, cruise);
    let cruised = time - first.time();
    if cruised < S::Real::ZERO {
        return first.at(time);
    }
    let (last, mut left) = (outset.stop(cruise), -cruised);
    if variant == S_CRUISE {
        left = left + (distance::<S>(segment, &profile) - first.distance() - last.distance()) / cruise;
    }
    if left > S::Real::ZERO {
        let distance = first.distance() + cruise * cruised;
        return State { is_from_goal: false, distance, velocity: cruise, acceleration: S::Real::ZERO };
    }
    let State { distance, velocity, acceleration, .. } = last.at((left + last.time()).at_least(S::Real::ZERO));
    State { is_from_goal: true, distance: -distance, velocity, acceleration: -acceleration }
}

/// Whether it is still losing an acceleration that it began with, and that led the wrong way.
pub(super) fn is_easing_off<R: Real>(profile: &Profile<R>, time: R) -> bool {
    time < -Change::new(&Outset::of(profile), profile.cruise).entry
}

/// The [`Shape`] of a scaled copy of a move, if that starts with the acceleration that `own` does.
pub(super) fn scaled<R: Real>(leader: u32, scale: R, own: u32) -> Option<u32> {
    let (leader, share) = (Shape(leader), Shape(leader).share::<R>());
    let is_alike = (Shape(own).share::<R>() - share * scale).abs() <= R::from(2.0 / Shape::WHOLE as f32);
    is_alike.then(|| leader.with_share(signed(share, scale)).0)
}

/// The last velocity up to `end` of which something is true, given that it is of `start`. Neither is negative.
#[inline(never)]
fn last_where<R: Real>(start: R, end: R, is_true: &dyn Fn(R) -> bool) -> R {
    // Halving their words finds a small one as precisely as a large one.
    let (mut low, mut high) = (start.at_least(SLOWEST.into()).pack(), end.pack());
    if !is_true(R::unpack(low)) {
        return start;
    }
    while high.saturating_sub(low) > 1 {
        let middle = low.midpoint(high);
        *if is_true(R::unpack(middle)) { &mut low } else { &mut high } = middle;
    }
    R::unpack(low).at_most(end)
}
