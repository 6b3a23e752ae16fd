//! One sixtieth of a second of a physics track's motion, in each scalar.
//!
//! Nothing here branches in `f32`, so that lanes vectorise, and nothing panics whatever the bits.

use super::elementary::float::{at_least, at_most};
use super::scalar::{F32_MAX, Number, flush};
use super::wide::{divide, divide_long, multiply};
use super::{Factor, Q16, Ticks};

/// A value and its velocity, in units per step.
#[derive(Clone, Copy, Debug)]
pub struct Body<S: Dynamics> {
    pub value: S,
    pub velocity: S::Velocity,
}

impl<S: Dynamics + Number> Body<S> {
    /// `first` if `is_first`, with no branch: a choice between floats would be compiled to one.
    #[inline(always)]
    pub fn choose(is_first: bool, first: Self, second: Self) -> Self {
        let choose = |first: u32, second: u32| second ^ (first ^ second) & u32::from(is_first).wrapping_neg();
        let ([a, b], [c, d]) = (S::velocity_to_words(first.velocity), S::velocity_to_words(second.velocity));
        let value = S::from_word(choose(first.value.to_word(), second.value.to_word()));
        Self { value, velocity: S::velocity_from_words([choose(a, c), choose(b, d)]) }
    }
}

/// The arithmetic of stepped physics. Coefficients are words made by [`coefficient`](Self::coefficient).
pub trait Dynamics: Copy {
    type Velocity: Copy + Default + Send + Sync + core::fmt::Debug;

    /// Whether a step costs less than the mispredicted branch that skipping it would risk.
    const IS_CHEAP: bool = false;

    /// How many of a velocity's two words are used.
    const VELOCITY_WORDS: usize;

    fn velocity_to_words(velocity: Self::Velocity) -> [u32; 2];
    fn velocity_from_words(words: [u32; 2]) -> Self::Velocity;

    /// The velocity of `self` units per step.
    fn per_step(self) -> Self::Velocity;

    /// The velocity of `self` units per second.
    fn per_second_to_velocity(self) -> Self::Velocity;

    /// Units per second.
    fn per_second(velocity: Self::Velocity) -> Self;

    /// The velocity that changes a value from `from` to `to` in `ticks`, which is not 0.
    fn slope(from: Self, to: Self, ticks: u32) -> Self::Velocity;

    fn add_velocities(a: Self::Velocity, b: Self::Velocity) -> Self::Velocity;

    /// A velocity when time runs at `speed`, a Q16.16 factor of at most 128 either way.
    fn at_speed(velocity: Self::Velocity, speed: i32) -> Self::Velocity;

    fn coefficient(factor: Factor) -> u32;

    /// The velocity that gets from `from` to `to` in `steps` steps.
    fn aim(from: Self, to: Self, steps: core::num::NonZeroU32) -> Self::Velocity;

    /// Moves at a steady velocity.
    fn glide(body: Body<Self>) -> Body<Self>;

    /// Springs towards `target`.
    fn pull(body: Body<Self>, target: Self, power: u32, damp: u32) -> Body<Self>;

    /// [`pull`](Self::pull) if it `pulls`, or else [`glide`](Self::glide) if it `moves`. One that pulls also moves.
    #[inline(always)]
    fn pull_or_glide(body: Body<Self>, target: Self, power: u32, damp: u32, pulls: bool, moves: bool) -> Body<Self> {
        match (pulls, moves) {
            (true, _) => Self::pull(body, target, power, damp),
            (false, true) => Self::glide(body),
            (false, false) => body,
        }
    }

    /// Falls towards higher values, or lower ones if `UP`, and bounces off `level`.
    fn fall<const UP: bool>(body: Body<Self>, level: Self, gravity: u32, rebound: u32) -> Body<Self>;

    /// Whether two velocities differ too little to ever show in a value near `level`.
    fn same_pace(a: Self::Velocity, b: Self::Velocity, level: Self) -> bool;

    /// Whether a pulled body has no swing left but what rounding keeps up, or has been stalled by rounding.
    fn has_settled(body: Body<Self>, target: Self, power: u32, damp: u32) -> bool;
}

/// The velocity along any curve, from its values a little to each side: near enough that the curve's bend hardly
/// shows, far enough that rounding hardly does.
pub(crate) fn slope_at<S: Dynamics>(elapsed: u32, length: u32, value: &dyn Fn(u32) -> S) -> S::Velocity {
    let reach = (length / 128).max(1);
    let (before, after) = (elapsed.saturating_sub(reach), elapsed.saturating_add(reach).min(length));
    if before < after { S::slope(value(before), value(after), after - before) } else { Default::default() }
}

/// Keeps a runaway finite and a decay out of the subnormals.
#[inline(always)]
pub(super) fn confine(value: f32) -> f32 {
    flush(at_least(at_most(value, F32_MAX), -F32_MAX))
}

/// `first` if `is_first`, with no branch.
#[inline(always)]
fn choose(is_first: bool, first: f32, second: f32) -> f32 {
    let mask = u32::from(is_first).wrapping_neg();
    f32::from_bits(first.to_bits() & mask | second.to_bits() & !mask)
}

/// One or two last places of `value`, but no finer than those of 16.
fn grain(value: f32) -> f32 {
    at_least(value.abs(), 16.0) * f32::EPSILON
}

impl Dynamics for f32 {
    type Velocity = f32;

    const IS_CHEAP: bool = cfg!(not(target_os = "none"));
    const VELOCITY_WORDS: usize = 1;

    #[inline(always)]
    fn velocity_to_words(velocity: f32) -> [u32; 2] {
        [velocity.to_bits(), 0]
    }

    #[inline(always)]
    fn velocity_from_words([bits, _]: [u32; 2]) -> f32 {
        f32::from_bits(bits)
    }

    #[inline]
    fn per_step(self) -> f32 {
        self
    }

    #[inline]
    fn per_second_to_velocity(self) -> f32 {
        flush(self / 60.0)
    }

    #[inline]
    fn per_second(velocity: f32) -> f32 {
        confine(velocity * 60.0)
    }

    #[inline]
    fn slope(from: f32, to: f32, ticks: u32) -> f32 {
        confine((to - from) * Ticks::STEP.get() as f32 / ticks as f32)
    }

    fn add_velocities(a: f32, b: f32) -> f32 {
        confine(a + b)
    }

    #[inline]
    fn at_speed(velocity: f32, speed: i32) -> f32 {
        if speed == 1 << 16 {
            return velocity;
        }
        confine(velocity * (speed as f32 / 65536.0))
    }

    #[inline]
    fn coefficient(factor: Factor) -> u32 {
        (factor.to_bits() as f32 / (1u32 << Factor::FRACTION_BITS) as f32).to_bits()
    }

    #[inline]
    fn aim(from: f32, to: f32, steps: core::num::NonZeroU32) -> f32 {
        flush((to - from) / steps.get() as f32)
    }

    #[inline(always)]
    fn glide(Body { value, velocity }: Body<f32>) -> Body<f32> {
        Body { value: confine(value + velocity), velocity }
    }

    #[inline(always)]
    fn pull(Body { value, velocity }: Body<f32>, target: f32, power: u32, damp: u32) -> Body<f32> {
        let velocity = velocity + (target - value) * f32::from_bits(power);
        Body { value: confine(value + velocity), velocity: flush(velocity * f32::from_bits(damp)) }
    }

    /// Adding zero and damping by one give the very bits of a glide, or of standing still. Choosing between a new
    /// velocity and the old would become a masked store, which some processors take a long time over.
    #[inline(always)]
    fn pull_or_glide(body: Body<f32>, target: f32, power: u32, damp: u32, pulls: bool, moves: bool) -> Body<f32> {
        let velocity = body.velocity + (target - body.value) * choose(pulls, f32::from_bits(power), 0.0);
        let value = confine(body.value + choose(moves, velocity, 0.0));
        Body { value, velocity: flush(velocity * choose(pulls, f32::from_bits(damp), 1.0)) }
    }

    #[inline(always)]
    fn fall<const UP: bool>(Body { value, velocity }: Body<f32>, level: f32, gravity: u32, rebound: u32) -> Body<f32> {
        let gravity = f32::from_bits(gravity);
        let velocity = if UP { velocity - gravity } else { velocity + gravity };
        let value = value + velocity;
        let contact = if UP { value <= level } else { value >= level };
        Body {
            value: if contact { level } else { confine(value) },
            velocity: confine(if contact { velocity * f32::from_bits(rebound) } else { velocity }),
        }
    }

    fn same_pace(a: f32, b: f32, level: f32) -> bool {
        (a - b).abs() <= grain(level)
    }

    fn has_settled(Body { value, velocity }: Body<f32>, target: f32, power: u32, damp: u32) -> bool {
        let (power, loss) = (f32::from_bits(power), 1.0 - f32::from_bits(damp));
        let (gap, last_place) = ((target - value).abs(), flush(target.abs() * f32::EPSILON));
        let reach = at_least(last_place / at_least(loss, 1.0 / 128.0), 8.0 * grain(target));
        let is_slow = Self::same_pace(velocity, 0.0, target) || velocity * velocity <= reach * reach * power;
        is_slow && (gap <= reach || gap * power <= last_place * loss)
    }
}

/// A Q16.16 velocity has this many more fraction bits than a value, so that a distance times a [`Factor`] is one.
const EXTRA_BITS: u32 = Factor::FRACTION_BITS;

/// The whole range in one step. Sixteen times this still fits.
const FASTEST: i64 = (u32::MAX as i64) << EXTRA_BITS;

/// The exact product of a signed 33-bit number, given as its sign and low word, and an unsigned word.
#[inline(always)]
fn signed_product(negative: bool, low: u32, by: u32) -> i64 {
    multiply(low, by).wrapping_sub(if negative { u64::from(by) << 32 } else { 0 }) as i64
}

/// `velocity` times `share` / 2³², short by under a thousandth of a value's last place.
#[inline(always)]
fn share_of(velocity: i64, share: u32) -> i64 {
    let low = (velocity as u32 >> 16) * (share >> 16);
    signed_product(velocity < 0, (velocity >> 32) as u32, share).wrapping_add(low.into())
}

/// `value` one step on, rounded but not yet saturated.
#[inline(always)]
fn moved(value: Q16, velocity: i64) -> i64 {
    i64::from(value.to_bits()) + (velocity.wrapping_add(1 << (EXTRA_BITS - 1)) >> EXTRA_BITS)
}

#[inline(always)]
fn saturate(bits: i64) -> Q16 {
    Q16::from_bits(i32::try_from(bits).unwrap_or(if bits < 0 { i32::MIN } else { i32::MAX }))
}

/// Out of line: contacts are rare, and the falling path should not pay for the registers.
#[inline(never)]
fn rebounded(velocity: i64, rebound: i32) -> i64 {
    let product = share_of(velocity.clamp(-FASTEST, FASTEST), rebound.unsigned_abs()) << (32 - EXTRA_BITS);
    (if rebound < 0 { product.wrapping_neg() } else { product }).clamp(-FASTEST, FASTEST)
}

impl Dynamics for Q16 {
    type Velocity = i64;

    const VELOCITY_WORDS: usize = 2;

    #[inline(always)]
    fn velocity_to_words(velocity: i64) -> [u32; 2] {
        [velocity as u32, (velocity >> 32) as u32]
    }

    #[inline(always)]
    fn velocity_from_words([low, high]: [u32; 2]) -> i64 {
        i64::from(high) << 32 | i64::from(low)
    }

    #[inline]
    fn per_step(self) -> i64 {
        i64::from(self.to_bits()) << EXTRA_BITS
    }

    #[inline]
    fn per_second_to_velocity(self) -> i64 {
        const SIXTIETH: u32 = ((1u64 << 32) / 60) as u32;
        share_of(self.per_step(), SIXTIETH)
    }

    #[inline]
    fn per_second(velocity: i64) -> Q16 {
        saturate(((velocity >> 6) * 60 + (1 << (EXTRA_BITS - 7))) >> (EXTRA_BITS - 6))
    }

    fn slope(from: Q16, to: Q16, ticks: u32) -> i64 {
        const LIMIT: u64 = FASTEST as u64 / Ticks::STEP.get() as u64;
        // A word at a time, so that a Cortex-M0 links no long division or multiplication for it.
        let distance = u64::from(to.to_bits().abs_diff(from.to_bits())) << EXTRA_BITS;
        let high = divide(distance >> 32, ticks);
        let low = divide(distance.wrapping_sub(u64::from(high.wrapping_mul(ticks)) << 32), ticks);
        let per_tick = if ticks == 0 { 0 } else { (u64::from(high) << 32 | u64::from(low)).min(LIMIT) };
        let high = u64::from((per_tick >> 32) as u32 * Ticks::STEP.get()) << 32;
        let pace = (high + multiply(per_tick as u32, Ticks::STEP.get())) as i64;
        if to < from { -pace } else { pace }
    }

    fn add_velocities(a: i64, b: i64) -> i64 {
        a.saturating_add(b).clamp(-FASTEST, FASTEST)
    }

    fn at_speed(velocity: i64, speed: i32) -> i64 {
        if speed == 1 << 16 {
            return velocity;
        }
        let magnitude = share_of(velocity, speed.unsigned_abs() << 8).clamp(-FASTEST >> 8, FASTEST >> 8) << 8;
        if speed < 0 { -magnitude } else { magnitude }
    }

    #[inline]
    fn coefficient(factor: Factor) -> u32 {
        factor.to_bits() as u32
    }

    #[inline]
    fn aim(from: Q16, to: Q16, steps: core::num::NonZeroU32) -> i64 {
        let distance = u64::from(to.to_bits().abs_diff(from.to_bits())) << EXTRA_BITS;
        // A word at a time, which takes a Cortex-M0 a third as long.
        let high = divide_long(distance >> 32, steps.get().into()).unwrap_or(0) as u32;
        let low = divide(distance - (u64::from(high * steps.get()) << 32), steps.get());
        let pace = i64::from(high) << 32 | i64::from(low);
        if to < from { -pace } else { pace }
    }

    #[inline(always)]
    fn glide(Body { value, velocity }: Body<Q16>) -> Body<Q16> {
        Body { value: saturate(moved(value, velocity)), velocity }
    }

    #[inline(always)]
    fn pull(Body { value, velocity }: Body<Q16>, target: Q16, power: u32, damp: u32) -> Body<Q16> {
        let distance = target.to_bits().wrapping_sub(value.to_bits()) as u32;
        let velocity = velocity.wrapping_add(signed_product(target < value, distance, power));
        // A damp of 1 becomes the largest share below it.
        let kept = (damp << (32 - EXTRA_BITS)).wrapping_sub(damp >> EXTRA_BITS);
        Body { value: saturate(moved(value, velocity)), velocity: share_of(velocity, kept) }
    }

    #[inline(always)]
    fn fall<const UP: bool>(Body { value, velocity }: Body<Q16>, level: Q16, gravity: u32, rebound: u32) -> Body<Q16> {
        let gravity = i64::from(gravity as i32) << Q16::FRAC_NBITS;
        let velocity = if UP { velocity.wrapping_sub(gravity) } else { velocity.wrapping_add(gravity) };
        let value = saturate(moved(value, velocity));
        if (UP && value <= level) || (!UP && value >= level) {
            Body { value: level, velocity: rebounded(velocity, rebound as i32) }
        } else {
            Body { value, velocity }
        }
    }

    fn same_pace(a: i64, b: i64, _level: Q16) -> bool {
        a.abs_diff(b) <= 2 << EXTRA_BITS
    }

    fn has_settled(Body { value, velocity }: Body<Q16>, target: Q16, power: u32, damp: u32) -> bool {
        /// In last places: a thousandth.
        const REACH: u32 = 64;
        let (gap, pace) = (
            target.to_bits().abs_diff(value.to_bits()),
            (velocity.unsigned_abs() >> EXTRA_BITS).min(REACH.into()) as u32,
        );
        let is_slow = Self::same_pace(velocity, 0, target) || pace * pace < power >> (EXTRA_BITS - 2 * REACH.ilog2());
        is_slow && (gap <= REACH || multiply(gap, power) <= u64::from((1u32 << EXTRA_BITS).wrapping_sub(damp)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_float_that_glides_or_waits_keeps_the_bits_that_it_should() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut number = || confine((random.f32() - 0.5) * 2f32.powi(random.i32(-45..45)));
        let bits = |body: Body<f32>| [body.value, body.velocity].map(f32::to_bits);
        for _ in 0..10_000 {
            let (body, level) = (Body { value: number(), velocity: number() }, number());
            let [a, b] = [0.02f32, 0.85].map(f32::to_bits);
            assert_eq!(bits(f32::pull_or_glide(body, level, a, b, true, true)), bits(f32::pull(body, level, a, b)));
            assert_eq!(bits(f32::pull_or_glide(body, level, a, b, false, true)), bits(f32::glide(body)));
            assert_eq!(bits(f32::pull_or_glide(body, level, a, b, false, false)), bits(body));
        }
    }
}
