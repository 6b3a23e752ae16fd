//! Damped springs.

use core::f32::consts::{LOG2_E, TAU};
use core::marker::PhantomData;

use super::error::within;
use super::{Flight, FlightError, FlightKind, SECONDS_PER_TICK, overdamped, rest, underdamped};
use crate::math::real::{Constant, Real};
use crate::math::{Scalar, Ticks};

/// A spring with |1 - ratio²| below this swings with that value instead, so slowly that it rests before it could
/// cross over. That moves it by under 3e-6 of its displacement, and critical damping needs no kernel of its own.
const NEARLY_CRITICAL: f32 = 1.0 / (1 << 18) as f32;

/// A damped spring. It is exact at any step, and comes to rest on its target.
///
/// It rests once it stays within about 1/32768 of its largest displacement.
///
/// ```
/// use tweenlet::math::{Spring, Ticks};
///
/// let wobbly = Spring::new(180.0, 12.0, 1.0)?;
/// let snappy = Spring::with_duration(Ticks::from_millis(500), 0.15)?;
/// # let _: [Spring<f32>; 2] = [wobbly, snappy];
/// # Ok::<(), tweenlet::math::FlightError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spring<S> {
    /// The fields of [`Rates`], with the spread negated if over-damped, and then the reach: about how far a unit
    /// of velocity carries the spring from its target.
    words: [u32; 4],
    scalar: PhantomData<S>,
}

/// The roots of a spring's equation.
pub(super) struct Rates<R> {
    /// The slowest rate of decay.
    pub(super) decay: R,
    /// The turns in a tick or, if it is over-damped, how many more halvings the second decay has.
    pub(super) spread: R,
    /// One over the angular frequency, or over how much faster the second decay is.
    pub(super) inverse_spread: R,
}

impl<S: Scalar> Spring<S> {
    /// The spring with `mass` · x″ + `damping` · x′ + `stiffness` · x = 0, in seconds.
    ///
    /// # Errors
    /// Unless all three are positive, √(stiffness / mass) is from 0.01 to 10,000, the damping is from 0.002 to 1000
    /// times the critical one, and the motion decays by at least 0.1% a second.
    pub const fn new(stiffness: S, damping: S, mass: S) -> Result<Self, FlightError> {
        let stiffness = within!(Stiffness, Constant::of(stiffness));
        let damping = within!(Damping, Constant::of(damping));
        let mass = within!(Mass, Constant::of(mass));
        // The limits leave room for rounding.
        let frequency = within!(Frequency, stiffness.over(mass).sqrt(), 0.009_999, 10_001.0);
        let critical = mass.times(frequency).times(Constant::literal(2.0));
        let ratio = within!(DampingRatio, damping.over(critical), 0.001_99, 1000.1);
        Self::with_ratio(frequency.times(Constant::literal(SECONDS_PER_TICK)), ratio)
    }

    /// The spring that would swing once in `duration` if undamped, as in SwiftUI.
    ///
    /// A `bounce` of 0 is critically damped. The damping ratio is 1 - bounce above that, and 1 / (1 + bounce) below.
    ///
    /// # Errors
    /// Unless `duration` is from 1 ms to 10 minutes, `bounce` is from -0.998 to 0.998, and the motion decays by at
    /// least 0.1% a second.
    pub const fn with_duration(duration: Ticks, bounce: S) -> Result<Self, FlightError> {
        if duration.get() < Ticks::from_millis(1).get() || duration.get() > Ticks::from_millis(600_000).get() {
            return Err(FlightError::Duration);
        }
        let (bounce, one) = (within!(Bounce, Constant::of(bounce), -0.998_01, 0.998_01), Constant::literal(1.0));
        let is_overdamped = bounce.is_below(Constant::literal(0.0));
        let ratio = if is_overdamped { one.over(one.plus(bounce)) } else { one.plus(bounce.negated()) };
        Self::with_ratio(Constant::literal(TAU).over(Constant::count(duration.get())), ratio)
    }

    const fn with_ratio(frequency: Constant<S>, ratio: Constant<S>) -> Result<Self, FlightError> {
        let (one, nearly_critical) = (Constant::literal(1.0), Constant::literal(NEARLY_CRITICAL));
        let excess = ratio.plus(one.negated()).times(ratio.plus(one));
        let is_overdamped = nearly_critical.is_below(excess);
        let size = if is_overdamped { excess } else { excess.negated() };
        let root = if nearly_critical.is_below(size) { size } else { nearly_critical }.sqrt();
        let swing = frequency.times(root);
        let (decay, spread, unit) = if is_overdamped {
            (frequency.over(ratio.plus(root)), swing.plus(swing), Constant::literal(-LOG2_E))
        } else {
            (frequency.times(ratio), swing, Constant::literal(const { 1.0 / TAU }))
        };
        if decay.is_below(Constant::literal(const { 0.000_999 * SECONDS_PER_TICK })) {
            return Err(FlightError::TooSlow);
        }
        let reach = one.over(frequency.times(one.plus(ratio).plus(ratio)));
        Ok(Self::from_words([decay.0, spread.times(unit).0, one.over(spread).0, reach.0]))
    }

    pub(crate) const fn to_words(self) -> [u32; 4] {
        self.words
    }

    pub(crate) const fn from_words(words: [u32; 4]) -> Self {
        Self { words, scalar: PhantomData }
    }

    #[inline(always)]
    pub(crate) fn launch(&self, from: S, to: S, velocity: S::Velocity) -> Flight<S> {
        let [decay, spread, inverse_spread, reach] = self.words.map(S::Real::unpack);
        let rates = Rates { decay, spread: spread.abs(), inverse_spread };
        let (offset, velocity) = (from.offset_from(to), S::widen_velocity(velocity));
        let threshold = rest::threshold(to, offset.abs().at_least(velocity.abs() * reach));
        let drift = velocity + offset * decay;
        let (kind, (parameters, length)) = if spread < S::Real::ZERO {
            (FlightKind::Overdamped, overdamped::launch(offset, drift, &rates, threshold))
        } else {
            (FlightKind::Underdamped, underdamped::launch(offset, drift, &rates, threshold))
        };
        Flight { kind, to, parameters, length }
    }
}
