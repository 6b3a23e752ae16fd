//! Springs, flings, bounces and moves in closed form: a value is a pure function of the ticks since its launch.
//!
//! Launches and velocities are written once, in working numbers. Only what runs on every frame of a spring or a
//! fling has a kernel for each scalar. Rates are per tick throughout.

mod bounce;
mod error;
mod fixed;
mod fling;
mod float;
pub(crate) mod moves;
mod overdamped;
mod rest;
mod spring;
mod spring_value;
#[cfg(test)]
mod tests;
mod underdamped;

use core::hint::select_unpredictable;

pub use bounce::Bounce;
pub use error::FlightError;
pub use fling::Fling;
pub use moves::Move;
pub use spring::Spring;
pub use spring_value::SpringValue;

use super::elementary::lanes;
use super::real::{Real, Widen};
use super::scalar::Number;
use super::{Scalar, Segment, Ticks};

const SECONDS_PER_TICK: f32 = 1.0 / Ticks::PER_SECOND as f32;

type Fraction<S> = <<S as Widen>::Real as Real>::Fraction;

/// Which kernel a flight runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum FlightKind {
    /// A decaying sine: under-damped and critically damped springs.
    Underdamped,
    /// Two decays: over-damped springs, and flings.
    Overdamped,
    /// Ever shorter parabolas.
    Bounce,
}

impl FlightKind {
    pub(crate) const fn code(self) -> u8 {
        self as u8
    }
}

/// A launched motion.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flight<S> {
    pub(crate) kind: FlightKind,
    /// Where it comes to rest.
    pub(crate) to: S,
    pub(crate) parameters: [u32; 4],
    /// The ticks until it rests: 0 if there is no motion to see, and below 2³¹.
    pub(crate) length: u32,
}

/// The kernels that each scalar has of its own. Nothing panics, whatever the bits.
pub trait Fly: Widen + Number {
    fn underdamped_at(to: Self, parameters: [u32; 4], elapsed: u32) -> Self;
    fn overdamped_at(to: Self, parameters: [u32; 4], elapsed: u32) -> Self;

    /// [`underdamped_at`](Self::underdamped_at) for a block of lanes, with the same bits.
    #[inline(always)]
    fn underdamped_block<const N: usize>(to: &[u32; N], [a, b, c, d]: &[[u32; N]; 4], elapsed: &[u32; N]) -> [Self; N] {
        lanes!(|n| Self::underdamped_at(Self::from_word(to[n]), [a[n], b[n], c[n], d[n]], elapsed[n]))
    }

    /// [`overdamped_at`](Self::overdamped_at) likewise.
    #[inline(always)]
    fn overdamped_block<const N: usize>(to: &[u32; N], [a, b, c, d]: &[[u32; N]; 4], elapsed: &[u32; N]) -> [Self; N] {
        lanes!(|n| Self::overdamped_at(Self::from_word(to[n]), [a[n], b[n], c[n], d[n]], elapsed[n]))
    }

    /// 2^(-|`rate`| · `elapsed`), for a packed rate.
    fn decay_after(rate: u32, elapsed: u32) -> Fraction<Self>;

    /// The same for a positive rate, within 3e-6 of itself: enough where no error is magnified.
    #[inline(always)]
    fn envelope(rate: u32, elapsed: u32) -> Fraction<Self> {
        Self::decay_after(rate, elapsed)
    }

    /// The sine and cosine of `rate` · `elapsed` + `phase` turns, for a packed rate and a packed fraction.
    fn sin_cos_after(rate: u32, phase: u32, elapsed: u32) -> (Fraction<Self>, Fraction<Self>);
}

/// The values of `N` flights of one kind, each `elapsed` ticks after its launch and short of its length.
#[inline(always)]
pub(crate) fn value_block<S: Scalar, const N: usize>(
    kind: FlightKind,
    from: &[u32; N],
    to: &[u32; N],
    parameters: &[[u32; N]; 4],
    elapsed: &[u32; N],
) -> [S; N] {
    let values = match kind {
        FlightKind::Underdamped => S::underdamped_block(to, parameters, elapsed),
        FlightKind::Overdamped => S::overdamped_block(to, parameters, elapsed),
        FlightKind::Bounce => bounce::values(to, parameters, elapsed),
    };
    lanes!(|n| S::from_word(select_unpredictable(elapsed[n] == 0, from[n], values[n].to_word())))
}

/// The velocity of a spring or a fling, `elapsed` ticks after its launch and short of its length.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub(crate) fn spring_velocity<S: Scalar>(kind: FlightKind, parameters: &[u32; 4], elapsed: u32) -> S::Velocity {
    S::narrow_velocity(if kind == FlightKind::Overdamped {
        overdamped::velocity::<S>(parameters, elapsed)
    } else {
        underdamped::velocity::<S>(parameters, elapsed)
    })
}

/// Ticks in which a spring or a fling turns round at most once.
pub(crate) fn quarter_swing<S: Scalar>(kind: FlightKind, segment: &Segment) -> u32 {
    let turns = S::Real::unpack(segment.parameters[2]);
    if kind == FlightKind::Underdamped { (S::Real::from(0.25) / turns).to_count() } else { u32::MAX }
}

/// Values that a swinging spring stays between from then on.
pub(crate) fn reach<S: Scalar>(kind: FlightKind, segment: &Segment, elapsed: u32) -> Option<[S; 2]> {
    let [amplitude, halvings, ..] = segment.parameters;
    // With room for rounding.
    let size = (S::Real::unpack(amplitude) * 1.01).times(S::envelope(halvings, elapsed));
    (kind == FlightKind::Underdamped).then(|| [size, -size].map(|offset| S::from_word(segment.to).offset_by(offset)))
}

/// [`spring_velocity`] for a bounce.
pub(crate) fn bounce_velocity<S: Scalar>(parameters: &[u32; 4], elapsed: u32) -> S::Velocity {
    S::narrow_velocity(bounce::velocity(parameters, elapsed))
}

/// One lane of [`value_block`] for a bounce, after its launch.
#[inline]
pub(super) fn bounce_value<S: Scalar>(to: S, &[a, b, c, d]: &[u32; 4], elapsed: u32) -> S {
    let [value] = bounce::values(&[to.to_word()], &[[a], [b], [c], [d]], &[elapsed]);
    value
}
