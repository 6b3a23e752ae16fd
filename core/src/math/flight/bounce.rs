//! Bounces: a fall, and then arcs that each last `restitution` times as long as the one before.
//!
//! The fall is the end of a first arc. All the arcs together last a finite span, of which each takes the share
//! `loss` = 1 - `restitution` of what is left.

use core::array::from_fn;
use core::marker::PhantomData;

use super::error::within;
use super::{Flight, FlightError, FlightKind, SECONDS_PER_TICK, rest};
use crate::math::Scalar;
use crate::math::real::{Constant, Real};
use crate::math::scalar::F32_MAX;

/// Arcs are skipped in groups of 1, 2, 4 and so on, of this many sizes.
const GROUP_SIZES: usize = 12;
const MOST_ARCS: f32 = ((1 << GROUP_SIZES) - 1) as f32;

/// Gravity is raised where an arc would last for months, which keeps every product in range.
const LEAST_GRAVITY_PER_SPEED: f32 = 1.0 / (1u64 << 37) as f32;

/// A fall onto the target, which acts as a floor from either side, and the rebounds from it.
///
/// It rests once they stay within 1/32768 of its greatest height, or after 4095 of them, or after 8 hours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounce<S> {
    gravity: u32,
    restitution: u32,
    scalar: PhantomData<S>,
}

impl<S: Scalar> Bounce<S> {
    /// The bounce under `gravity`, in units a second squared, that keeps the share `restitution` of its speed at
    /// each contact.
    ///
    /// # Errors
    /// Unless `gravity` is at least 1/65536, and `restitution` is at least 0 and below 1.
    pub const fn new(gravity: S, restitution: S) -> Result<Self, FlightError> {
        let gravity = within!(Gravity, Constant::of(gravity), 1.0 / 65536.0, F32_MAX);
        let gravity = gravity.times(Constant::literal(const { SECONDS_PER_TICK * SECONDS_PER_TICK }));
        // One that is too small to hold is 0.
        let restitution = within!(Restitution, Constant::of(restitution), -0.5 / F32_MAX, 1f32.next_down());
        let is_held = restitution.is_within(const { 1.0 / F32_MAX }, 1.0);
        Ok(Self::from_words([gravity.0, if is_held { restitution.0 } else { 0 }, 0, 0]))
    }

    pub(crate) const fn to_words(self) -> [u32; 4] {
        [self.gravity, self.restitution, 0, 0]
    }

    pub(crate) const fn from_words([gravity, restitution, ..]: [u32; 4]) -> Self {
        Self { gravity, restitution, scalar: PhantomData }
    }

    pub(crate) fn launch(&self, from: S, to: S, velocity: S::Velocity) -> Flight<S> {
        let (zero, one) = (S::Real::ZERO, S::Real::ONE);
        let (offset, velocity) = (from.offset_from(to), S::widen_velocity(velocity));
        // From the floor itself, the way it is thrown is up.
        let below = (if offset == zero { velocity } else { offset }) < zero;
        let (height, speed, rising) = (offset.abs(), velocity.abs(), (velocity < zero) == below);
        let gravity = S::Real::unpack(self.gravity).at_least(speed * LEAST_GRAVITY_PER_SPEED);
        let restitution = S::Real::unpack(self.restitution);

        let impact_speed = (speed * speed + gravity * height * 2.0).sqrt();
        let first_arc = impact_speed * 2.0 / gravity;
        let first_peak = impact_speed * first_arc * 0.25;
        let largest = if rising { first_peak } else { height.at_least(first_peak * restitution * restitution) };
        let threshold = rest::threshold(to, largest);
        if largest <= threshold {
            return Flight { kind: FlightKind::Bounce, to, parameters: [0; 4], length: 0 };
        }

        // Of the two forms of this root, each takes the one that does not cancel.
        let contact = if rising { (impact_speed + speed) / gravity } else { height * 2.0 / (impact_speed + speed) };
        let loss = one - restitution;
        let span = first_arc / loss;
        // Heights shrink as the square of the time that is left.
        let unseen = (threshold / first_peak).sqrt();
        let rebounds = if unseen < restitution { span * restitution * (one - unseen) } else { zero };
        let length = rest::length(contact + rebounds.at_most(first_arc * MOST_ARCS));
        let half_gravity = (if below { -gravity } else { gravity }) * 0.5;
        let parameters = [half_gravity.pack(), contact.pack(), span.pack(), loss.pack()];
        Flight { kind: FlightKind::Bounce, to, parameters, length }
    }
}

/// The values of a block of lanes.
#[inline]
pub(super) fn values<S: Scalar, const N: usize>(
    to: &[u32; N],
    parameters: &[[u32; N]; 4],
    elapsed: &[u32; N],
) -> [S; N] {
    let [since, until] = arcs::<S::Real, N>(parameters, elapsed);
    let mut values = [S::ZERO; N];
    for (lane, value) in values.iter_mut().enumerate() {
        *value = S::from_word(to[lane]).offset_by(S::Real::unpack(parameters[0][lane]) * since[lane] * until[lane]);
    }
    values
}

pub(super) fn velocity<R: Real>(&[half_gravity, contact, span, loss]: &[u32; 4], elapsed: u32) -> R {
    let [[since], [until]] = arcs::<R, 1>(&[[half_gravity], [contact], [span], [loss]], &[elapsed]);
    R::unpack(half_gravity) * (until - since)
}

/// The ticks since each lane's present arc left the floor, and the ticks until it lands.
///
/// Every innermost loop is over the lanes, so that it vectorises.
#[inline(never)]
fn arcs<R: Real, const N: usize>(parameters: &[[u32; N]; 4], elapsed: &[u32; N]) -> [[R; N]; 2] {
    let [_, contact, span, loss] = parameters;
    let until_contact: [R; N] = from_fn(|lane| R::unpack(contact[lane]) - R::from_count(elapsed[lane]));
    // Shares of the span: what has gone since the first contact, and what was left then.
    let mut spent = from_fn(|lane| (-until_contact[lane] / R::unpack(span[lane])).to_fraction());
    let mut left = from_fn(|lane| (R::ONE - R::unpack(loss[lane])).to_fraction());
    skip_arcs::<R, N>(&mut spent, &mut left, from_fn(|lane| R::unpack(loss[lane]).to_fraction()));

    let [mut since, mut until] = [[R::ZERO; N]; 2];
    for lane in 0..N {
        let (span, until_contact) = (R::unpack(span[lane]), until_contact[lane]);
        let (spent, left) = (R::from_fraction(spent[lane]) * span, R::from_fraction(left[lane]));
        // Counting the fall back from its end keeps it precise when it is a sliver of its arc.
        let falling = until_contact > R::ZERO;
        let length = span * R::unpack(loss[lane]) * if falling { R::ONE } else { left };
        let known = if falling { until_contact } else { spent };
        let other = (length - known).at_least(R::ZERO);
        (since[lane], until[lane]) = if falling { (other, known) } else { (known, other) };
    }
    [since, until]
}

/// Takes as many whole arcs as `spent` holds from both it and `left`.
#[inline(always)]
fn skip_arcs<R: Real, const N: usize>(
    spent: &mut [R::Fraction; N],
    left: &mut [R::Fraction; N],
    loss: [R::Fraction; N],
) {
    // The share of what is left that each size of group takes.
    let (mut groups, mut shares) = ([loss; GROUP_SIZES], loss);
    for group in groups.iter_mut().skip(1) {
        for share in &mut shares {
            *share = *share + (*share - *share * *share);
        }
        *group = shares;
    }
    for shares in groups.iter().rev() {
        for lane in 0..N {
            let group = left[lane] * shares[lane];
            let taken = if group < spent[lane] { group } else { R::Fraction::default() };
            (spent[lane], left[lane]) = (spent[lane] - taken, left[lane] - taken);
        }
    }
}
