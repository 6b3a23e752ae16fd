//! Flights against textbook solutions in `f64`, and what holds for every kind.

mod bounce;
mod fling;
mod spring;

use core::array::from_fn;

use fastrand::Rng;

use super::*;
use crate::math::{Q16, ScalarKind};

fn number<S: Scalar>(value: f64) -> S {
    S::from_f64(value).unwrap()
}

/// A log-uniform draw.
fn between(random: &mut Rng, least: f64, most: f64) -> f64 {
    least * (most / least).powf(random.f64())
}

/// Zero, or a size of either sign from tiny to nearly `most`.
fn any_size<S: Scalar>(random: &mut Rng, most: f64) -> S {
    let least = if S::KIND == ScalarKind::F32 { 1e-9 } else { 1e-4 };
    number(between(random, least, most) * [0.0, 1.0, 1.0, -1.0, -1.0][random.usize(..5)])
}

/// The greatest size that sweeps use.
fn huge<S: Scalar>() -> f64 {
    if S::KIND == ScalarKind::F32 { 1e11 } else { 32767.0 }
}

/// The error allowed, as a share of the largest displacement.
fn bound<S: Scalar>() -> f64 {
    if S::KIND == ScalarKind::F32 { 1e-4 } else { 1e-3 }
}

fn last_place<S: Scalar>(value: f64) -> f64 {
    match S::KIND {
        ScalarKind::F32 => (value.abs() * f64::from(f32::EPSILON)).max(0.5f64.powi(40)),
        ScalarKind::Q16 => Q16::DELTA.to_num(),
    }
}

fn saturated<S: Scalar>(value: f64) -> f64 {
    let limit = if S::KIND == ScalarKind::F32 { 2f64.powi(40) } else { 32768.0 };
    value.clamp(-limit, limit - if S::KIND == ScalarKind::F32 { 0.0 } else { last_place::<S>(limit) })
}

/// In units a second, without saturating.
fn speed_of<S: Scalar>(velocity: S::Velocity) -> f64 {
    let [low, high] = S::velocity_to_words(velocity);
    60.0 * match S::KIND {
        ScalarKind::F32 => f32::from_bits(low).into(),
        ScalarKind::Q16 => (i64::from(high) << 32 | i64::from(low)) as f64 / 2f64.powi(43),
    }
}

fn per_second<S: Scalar>(speed: f64) -> S::Velocity {
    S::slope(S::ZERO, number(speed), Ticks::PER_SECOND)
}

fn seconds(ticks: u32) -> f64 {
    Ticks::new(ticks).to_seconds()
}

/// A flight as its player sees it.
#[derive(Debug)]
struct Played<S> {
    from: S,
    flight: Flight<S>,
}

impl<S: Scalar> Played<S> {
    fn value(&self, elapsed: u32) -> S {
        let Flight { kind, to, parameters, length } = self.flight;
        let [value] = value_block(kind, &[self.from.to_word()], &[to.to_word()], &parameters.map(|p| [p]), &[elapsed]);
        if elapsed < length { value } else { to }
    }

    fn velocity(&self, elapsed: u32) -> S::Velocity {
        match self.flight.kind {
            FlightKind::Bounce => bounce_velocity::<S>(&self.flight.parameters, elapsed),
            kind => spring_velocity::<S>(kind, &self.flight.parameters, elapsed),
        }
    }

    /// Ticks on every scale, up to twice the length.
    fn instants(&self, random: &mut Rng) -> std::vec::Vec<u32> {
        let length = self.flight.length.max(1);
        let mut instants = std::vec![0, 1, length - 1, length];
        instants.extend((0..150).map(|_| between(random, 1.0, f64::from(length)) as u32));
        instants.extend((0..150).map(|_| random.u32(..2 * length)));
        instants
    }

    /// Compares values with `offset`, a function of seconds, before and after the flight rests.
    fn assert_follows(&self, instants: &[u32], offset: impl Fn(f64) -> f64, largest: f64) {
        let to = self.flight.to.to_f64();
        for &tick in instants {
            let exact = saturated::<S>(to + offset(seconds(tick)));
            let error = (self.value(tick).to_f64() - exact).abs() - last_place::<S>(exact);
            // The snap to the target is held to the finer bound in both scalars.
            let bound = if tick < self.flight.length { bound::<S>() } else { 1e-4 };
            assert!(error <= bound * largest, "{self:?} is {} of {largest} off at tick {tick}", error / largest);
        }
        assert!(self.flight.length == 0 || self.value(0).to_word() == self.from.to_word());
    }
}

/// Random bits, often at an extreme.
fn garbage(random: &mut Rng) -> u32 {
    let edges = [0, 1, u32::MAX, 1 << 31, i32::MAX as u32, 0x7f80_0000, 0x0080_0000, random.u32(..) >> 12];
    edges.get(random.usize(..20)).copied().unwrap_or_else(|| random.u32(..))
}

fn check_garbage<S: Scalar>() {
    let random = &mut Rng::with_seed(5);
    for _ in 0..30_000 {
        let [from, to, third] = from_fn(|_| S::from_word(garbage(random)));
        let (words, parameters) = (from_fn(|_| garbage(random)), from_fn(|_| garbage(random)));
        let thrown = S::velocity_from_words(from_fn(|_| garbage(random)));
        let _ = (Spring::new(from, to, third), Spring::with_duration(Ticks::new(words[0]), to));
        let _ = (Fling::new(from), Bounce::new(from, to));
        for flight in [
            Spring::from_words(words).launch(from, to, thrown),
            Fling::from_words(words).launch(from, thrown),
            Bounce::from_words(words).launch(from, to, thrown),
        ] {
            assert!(flight.length < 1 << 31);
            for parameters in [flight.parameters, parameters] {
                let played = Played { from, flight: Flight { parameters, length: u32::MAX, ..flight } };
                let elapsed = garbage(random).clamp(1, u32::MAX - 1);
                assert!(played.value(elapsed).admit().is_ok());
                played.velocity(elapsed);
            }
        }
    }
}

#[test]
fn any_bits_give_a_value_without_panicking() {
    check_garbage::<f32>();
    check_garbage::<Q16>();
}

fn check_blocks<S: Scalar, const N: usize>() {
    let random = &mut Rng::with_seed(6);
    for kind in [FlightKind::Underdamped, FlightKind::Overdamped, FlightKind::Bounce].into_iter().cycle().take(600) {
        let lanes: [Played<S>; N] = from_fn(|_| {
            let (from, to, thrown) =
                (any_size(random, 1e3), any_size(random, 1e3), any_size::<S>(random, 1e2).per_step());
            let mut flight = match kind {
                FlightKind::Underdamped => {
                    Spring::new(number(170.0), number(9.0), S::ONE).unwrap().launch(from, to, thrown)
                }
                FlightKind::Overdamped => {
                    Spring::new(number(70.0), number(40.0), S::ONE).unwrap().launch(from, to, thrown)
                }
                FlightKind::Bounce => Bounce::new(number(900.0), number(0.7)).unwrap().launch(from, to, thrown),
            };
            assert_eq!(flight.kind, kind);
            if random.u8(..4) == 0 {
                flight.parameters = from_fn(|_| garbage(random));
            }
            Played { from, flight: Flight { length: flight.length.max(1), ..flight } }
        });
        let elapsed = from_fn(|lane| random.u32(..lanes[lane].flight.length));
        let block: [S; N] = value_block(
            kind,
            &from_fn(|lane| lanes[lane].from.to_word()),
            &from_fn(|lane| lanes[lane].flight.to.to_word()),
            &from_fn(|word| from_fn(|lane| lanes[lane].flight.parameters[word])),
            &elapsed,
        );
        assert_eq!(block.map(S::to_word), from_fn(|lane| lanes[lane].value(elapsed[lane]).to_word()));
    }
}

#[test]
fn a_lane_has_the_same_bits_in_any_block() {
    check_blocks::<f32, 8>();
    check_blocks::<f32, 16>();
    check_blocks::<Q16, 8>();
}

#[test]
fn parameters_survive_storage() {
    let (spring, fling, bounce) =
        (Spring::new(9.0, 2.0, 1.0).unwrap(), Fling::new(3.0).unwrap(), Bounce::new(9.8, 0.5).unwrap());
    assert_eq!(Spring::from_words(spring.to_words()), spring);
    assert_eq!(Fling::from_words(fling.to_words()), fling);
    assert_eq!(Bounce::from_words(bounce.to_words()), bounce);
}
