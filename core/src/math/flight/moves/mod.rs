//! Moves: the quickest way to a goal within a top speed, an acceleration and perhaps a jerk.
//!
//! Each changes its velocity to a cruising one, holds that, and brakes to a stop. Everything here is divided by the
//! acceleration, so a velocity is the ticks that it takes to lose, and a distance is in ticks squared.

mod s_curve;
mod trapezoid;

use core::marker::PhantomData;

use super::error::within;
use super::{FlightError, SECONDS_PER_TICK};
use crate::math::real::{Constant, Real};
use crate::math::scalar::F32_MAX;
use crate::math::{Scalar, Segment, Ticks};

/// Half an hour. It bounds every change of velocity, and so keeps a move's length within 31 bits.
const FASTEST: f32 = (1 << 27) as f32;
/// A velocity that is lost in less than this is none.
const SLOWEST: f32 = 1.0 / (1 << 20) as f32;
const HOUR: f32 = 3600.0 * Ticks::PER_SECOND as f32;
const LONGEST_CRUISE: f32 = 5.0 * HOUR;
/// What 31 bits leave room for. The margin is for an S-curve, which brakes further than [`is_near_enough`] reckons.
const LAST_RESORT: f32 = 5.75 * HOUR;
const LONGEST_RAMP: f32 = 600.0 * Ticks::PER_SECOND as f32;

/// A move that keeps within a top speed and an acceleration, as a servo or a stepper must, and takes as long as that does.
///
/// One that would cruise for over five hours is refused.
///
/// ```
/// use tweenlet::math::{Move, Ticks};
/// use tweenlet::play::{Step, VecAnimator};
///
/// let mut anim = VecAnimator::<f32>::new();
/// let angle = anim.add_channel(0.0)?;
/// anim.play(Step::to(angle, 90.0).moving(Move::new(120.0, 400.0)?))?;
/// anim.advance(Ticks::from_millis(500));
/// assert_eq!(anim.velocity(angle)?.round(), 120.0);
/// # Ok::<(), tweenlet::play::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move<S> {
    speed: u32,
    acceleration: u32,
    /// The ticks in which the acceleration builds up, or 0.
    ramp: u32,
    has_jerk: bool,
    scalar: PhantomData<S>,
}

impl<S: Scalar> Move<S> {
    /// A move of at most `speed`, in units a second, and `acceleration`, in units a second squared.
    ///
    /// # Errors
    /// Unless both are at least 1/65536.
    #[inline]
    pub const fn new(speed: S, acceleration: S) -> Result<Self, FlightError> {
        let speed = within!(Speed, Constant::of(speed), 1.0 / 65536.0, F32_MAX);
        let acceleration = within!(Acceleration, Constant::of(acceleration), 1.0 / 65536.0, F32_MAX);
        let per_tick = Constant::literal(SECONDS_PER_TICK);
        let acceleration = acceleration.times(per_tick).times(per_tick);
        let speed = speed.times(per_tick).over(acceleration);
        Ok(Self { speed: speed.0, acceleration: acceleration.0, ramp: 0, has_jerk: false, scalar: PhantomData })
    }

    /// The same as an S-curve, whose acceleration changes by at most `jerk` each second.
    ///
    /// # Errors
    /// Unless that gets to the full acceleration within ten minutes.
    #[inline]
    pub const fn jerk(self, jerk: S) -> Result<Self, FlightError> {
        let per_tick = Constant::<S>::literal(SECONDS_PER_TICK);
        let jerk = within!(Jerk, Constant::of(jerk)).times(per_tick).times(per_tick).times(per_tick);
        let ramp = within!(Jerk, Constant::from_word(self.acceleration).over(jerk), 0.0, LONGEST_RAMP);
        Ok(Self { ramp: ramp.0, has_jerk: true, ..self })
    }

    pub(crate) const fn has_jerk(&self) -> bool {
        self.has_jerk
    }

    pub(crate) const fn to_words(self) -> [u32; 4] {
        [self.speed, self.acceleration, self.ramp, 0]
    }
}

/// How a move is going, as it is handed to a launch: its velocity and its acceleration, each per tick and packed.
pub(crate) type Impetus = [u32; 2];

/// A launched move's variant.
pub(crate) const TRAPEZOID: u8 = 0;
/// An S-curve that starts to brake as soon as it has reached its cruising velocity, and one that holds that.
pub(crate) const S_CURVE: u8 = 1;
const S_CRUISE: u8 = 2;

/// What a launched move has as its parameters.
#[derive(Clone, Copy)]
struct Profile<R> {
    start: R,
    cruise: R,
    /// In units per tick squared.
    acceleration: R,
    /// A trapezoid's exact length, or an S-curve's [`Shape`](s_curve::Shape).
    rest: u32,
}

impl<R: Real> Profile<R> {
    /// That of a move whose parameters are still its [words](Move::to_words). It cruises at its top speed.
    #[inline(never)]
    fn at_launch(segment: &Segment, &[velocity, _]: &Impetus) -> Self {
        let [speed, acceleration, ..] = segment.parameters.map(R::unpack);
        let (fastest, start) = (R::from(FASTEST), R::unpack(velocity) / acceleration);
        let start = if start.abs() < SLOWEST.into() { R::ZERO } else { start.at_most(fastest).at_least(-fastest) };
        Self { start, cruise: speed.at_most(fastest), acceleration, rest: 0 }
    }

    #[inline(always)]
    fn of(segment: &Segment) -> Self {
        let [start, cruise, acceleration, rest] = segment.parameters;
        Self { start: R::unpack(start), cruise: R::unpack(cruise), acceleration: R::unpack(acceleration), rest }
    }

    #[inline(always)]
    fn store(self, segment: &mut Segment, time: R) {
        segment.parameters = [self.start.pack(), self.cruise.pack(), self.acceleration.pack(), self.rest];
        // Rounding must not add a tick to a length that is whole.
        segment.length = super::rest::length(time * (1.0 - 2.0 * f32::EPSILON));
    }
}

/// Where a move is: a distance from its start, or in its last part from its goal.
struct State<R> {
    is_from_goal: bool,
    distance: R,
    velocity: R,
    /// As a share of the most.
    acceleration: R,
}

/// The operations on moves. Without `JERK` they know only trapezoids, and link nothing of S-curves.
pub(crate) struct Mover<S, const JERK: bool>(PhantomData<S>);

impl<S: Scalar, const JERK: bool> Mover<S, JERK> {
    pub(crate) fn launch(segment: &mut Segment, variant: u8, impetus: &Impetus) -> u8 {
        let profile = Profile::<S::Real>::at_launch(segment, impetus);
        if JERK && variant != TRAPEZOID {
            let [ramp, pull] = [segment.parameters[2], impetus[1]].map(S::Real::unpack);
            return s_curve::launch::<S>(segment, profile, ramp, pull / profile.acceleration);
        }
        trapezoid::launch::<S>(segment, profile);
        TRAPEZOID
    }

    pub(crate) fn value(segment: &Segment, elapsed: u32, variant: u8) -> u32 {
        let State { is_from_goal, distance, .. } = Self::state(segment, elapsed, variant);
        let origin = S::from_word(if is_from_goal { segment.to } else { segment.from });
        if elapsed == 0 { segment.from } else { origin.offset_by(Self::in_units(segment, distance)).to_word() }
    }

    pub(crate) fn velocity(segment: &Segment, elapsed: u32, variant: u8) -> S::Velocity {
        S::narrow_velocity(Self::in_units(segment, Self::state(segment, elapsed, variant).velocity))
    }

    /// Packed, as an [`Impetus`] has it.
    pub(crate) fn acceleration(segment: &Segment, elapsed: u32, variant: u8) -> u32 {
        Self::in_units(segment, Self::state(segment, elapsed, variant).acceleration).pack()
    }

    /// A number that stays the same for as long as the move goes one way, and never comes back.
    pub(crate) fn leg(segment: &Segment, elapsed: u32, variant: u8) -> u8 {
        let State { is_from_goal, velocity, .. } = Self::state(segment, elapsed, variant);
        let profile = Profile::<S::Real>::of(segment);
        let is_early = JERK && variant != TRAPEZOID && s_curve::is_easing_off(&profile, S::Real::from_count(elapsed));
        let is_last_leg = is_from_goal && profile.cruise != S::Real::ZERO;
        2 * u8::from(is_early) + u8::from((if is_last_leg { profile.cruise } else { velocity }) < S::Real::ZERO)
    }

    /// Makes a move a smaller copy of a longer one, if it starts as such a copy would. The two then keep to a straight line.
    pub(crate) fn mimic(segment: &mut Segment, variant: u8, leader: &Segment, leaders: u8) -> u8 {
        let span = |segment: &Segment| S::from_word(segment.to).offset_from(S::from_word(segment.from));
        let (own, mut copy) = (Profile::<S::Real>::of(segment), Profile::<S::Real>::of(leader));
        if span(segment).abs() > span(leader).abs() || span(segment).abs() <= span(leader).abs() * SLOWEST {
            return variant;
        }
        let scale = span(segment) / span(leader);
        let mut is_alike =
            (own.start - copy.start * scale).abs() <= copy.cruise.abs().at_least(copy.start.abs()) * (1.0 / 16384.0);
        if JERK && variant != TRAPEZOID {
            (is_alike, copy.rest) =
                s_curve::scaled(copy.rest, scale, own.rest).map_or((false, 0), |rest| (is_alike, rest));
        }
        if !is_alike {
            return variant;
        }
        let (start, cruise) = (signed(copy.start, scale), signed(copy.cruise, scale));
        Profile { start, cruise, acceleration: copy.acceleration * scale.abs(), ..copy }.store(segment, S::Real::ZERO);
        segment.length = leader.length;
        leaders
    }

    /// Has a move cruise more slowly, so as to take this long. An S-curve that cannot takes a little longer.
    pub(crate) fn stretch(segment: &mut Segment, variant: u8, length: u32) -> u8 {
        if JERK && variant != TRAPEZOID {
            return s_curve::stretch::<S>(segment, variant, length);
        }
        trapezoid::stretch::<S>(segment, length);
        TRAPEZOID
    }

    #[inline(never)]
    fn state(segment: &Segment, elapsed: u32, variant: u8) -> State<S::Real> {
        let time = S::Real::from_count(elapsed);
        match JERK && variant != TRAPEZOID {
            true => s_curve::state::<S>(segment, variant, time),
            false => trapezoid::state(&Profile::of(segment), time),
        }
    }

    #[inline(always)]
    fn in_units(segment: &Segment, amount: S::Real) -> S::Real {
        Profile::<S::Real>::of(segment).acceleration * amount
    }
}

/// Whether a move that has yet to be launched would cruise for no longer than is allowed.
pub(crate) fn is_near_enough<S: Scalar>(segment: &Segment, impetus: &Impetus) -> bool {
    let profile = Profile::<S::Real>::at_launch(segment, impetus);
    (distance::<S>(segment, &profile) - trapezoid::braking(profile.start)).abs() <= profile.cruise * LONGEST_CRUISE
}

/// `number`, turned round if `way` is negative.
#[inline(always)]
fn signed<R: Real>(number: R, way: R) -> R {
    if way < R::ZERO { -number } else { number }
}

/// How far the goal is.
#[inline(never)]
fn distance<S: Scalar>(segment: &Segment, profile: &Profile<S::Real>) -> S::Real {
    S::from_word(segment.to).offset_from(S::from_word(segment.from)) / profile.acceleration
}

/// How far the goal lies beyond where braking at once would end. A goal that is too far is brought nearer.
fn beyond<S: Scalar>(segment: &mut Segment, profile: &Profile<S::Real>, braking: S::Real) -> S::Real {
    let (beyond, reach) = (distance::<S>(segment, profile) - braking, profile.cruise * LAST_RESORT);
    if beyond.abs() > reach {
        let way = (braking + signed(reach, beyond)) * profile.acceleration;
        segment.to = S::from_word(segment.from).offset_by(way).to_word();
        return distance::<S>(segment, profile) - braking;
    }
    beyond
}
