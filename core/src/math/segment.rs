//! One value's motion between two instants, and the kernels that evaluate it.
//!
//! Every kernel is a `fn(&Segment, elapsed: u32, code: u8) -> u32`, so that a program links only those whose address
//! it takes. Each gives a scalar's word for `elapsed < length`, with the bits that a block of lanes would have.

use bytemuck::{Pod, Zeroable};

use super::Scalar;
use super::flight::{self, FlightKind};

/// What a kernel reads. `from` and `to` are a scalar's words.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Segment {
    pub length: u32,
    pub from: u32,
    pub to: u32,
    pub parameters: [u32; 4],
}

/// A named curve, by its [code](super::Curve::code). The first parameter is the rate of the length.
pub(crate) fn curve_at<S: Scalar>(segment: &Segment, elapsed: u32, code: u8) -> u32 {
    let progress = S::progress(elapsed, segment.parameters[0]);
    S::tween(code, S::from_word(segment.from), S::from_word(segment.to), progress).to_word()
}

/// CSS `cubic-bezier()`. The parameters are x1, y1, x2 and y2.
pub(crate) fn bezier_at<S: Scalar>(segment: &Segment, elapsed: u32, _code: u8) -> u32 {
    let [x1, y1, x2, y2] = &segment.parameters;
    let progress = S::progress(elapsed, S::rate(segment.length));
    let [t] = S::bezier_parameters(&[S::from_word(*x1)], &[S::from_word(*x2)], &[progress]);
    let share = S::bezier_share(S::from_word(*y1), S::from_word(*y2), t);
    S::lerp(S::from_word(segment.from), S::from_word(segment.to), share).to_word()
}

/// A spring or a fling, by the [code](FlightKind::code) of its kind.
pub(crate) fn spring_at<S: Scalar>(segment: &Segment, elapsed: u32, code: u8) -> u32 {
    let to = S::from_word(segment.to);
    match elapsed {
        0 => segment.from,
        _ if code == FlightKind::Overdamped.code() => S::overdamped_at(to, segment.parameters, elapsed).to_word(),
        _ => S::underdamped_at(to, segment.parameters, elapsed).to_word(),
    }
}

/// A bounce.
pub(crate) fn bounce_at<S: Scalar>(segment: &Segment, elapsed: u32, _code: u8) -> u32 {
    match elapsed {
        0 => segment.from,
        _ => flight::bounce_value(S::from_word(segment.to), &segment.parameters, elapsed).to_word(),
    }
}

#[cfg(test)]
mod tests {
    use core::array::from_fn;

    use fastrand::Rng;

    use super::*;
    use crate::math::{Bounce, Curve, Fling, Q16, Spring};

    const LANES: usize = 8;

    fn number<S: Scalar>(value: f64) -> S {
        S::from_f64(value).unwrap()
    }

    /// Some are so far apart that a Q16.16 span does not fit a word.
    fn any_ends<S: Scalar>(random: &mut Rng) -> [S; 2] {
        let size = random.choice([1.0, 500.0, 65_535.0]).unwrap();
        from_fn(|_| number((random.f64() - 0.5) * size))
    }

    /// The start, the middle, the last tick and some others.
    fn instants(random: &mut Rng, length: u32) -> [u32; LANES] {
        from_fn(|lane| [0, length / 2, length - 1].get(lane).copied().unwrap_or_else(|| random.u32(..length)))
    }

    fn check_tweens<S: Scalar>() {
        let random = &mut Rng::with_seed(1);
        for &curve in Curve::ALL.iter().cycle().take(30_000) {
            let ([from, to], length) = (any_ends::<S>(random), (random.u32(..1 << 31) >> random.u32(..31)).max(1));
            let elapsed = instants(random, length);
            let progress = elapsed.map(|elapsed| S::progress(elapsed, S::rate(length)));
            let segment = |parameters| Segment { length, from: from.to_word(), to: to.to_word(), parameters };

            let expected = match curve {
                Curve::Linear => progress.map(|progress| S::lerp_linear(from, to, progress)),
                _ => S::ease_block(curve, &progress).map(|share| S::lerp(from, to, share)),
            };
            let named = segment([S::rate(length), 0, 0, 0]);
            assert_eq!(elapsed.map(|at| curve_at::<S>(&named, at, curve.code())), expected.map(S::to_word), "{curve}");

            let handles @ [x1, y1, x2, y2] =
                [0.0, 3.0, 0.0, 3.0].map(|more| number(random.f64() * (1.0 + more) - more / 2.0));
            let parameters = S::bezier_parameters(&[x1; LANES], &[x2; LANES], &progress);
            let expected = parameters.map(|t| S::lerp(from, to, S::bezier(S::ZERO, y1, y2, S::ONE, t)).to_word());
            assert_eq!(elapsed.map(|at| bezier_at::<S>(&segment(handles.map(S::to_word)), at, 0)), expected);
        }
    }

    #[test]
    fn a_tween_has_the_bits_of_a_block() {
        check_tweens::<f32>();
        check_tweens::<Q16>();
    }

    fn check_flights<S: Scalar>() {
        let random = &mut Rng::with_seed(2);
        for _ in 0..1000 {
            let ([from, to], thrown) = (any_ends::<S>(random), number::<S>(random.f64() * 20.0 - 10.0).per_step());
            let spring = Spring::new(number(100.0), number(random.f64() * 40.0 + 1.0), S::ONE).unwrap();
            for flight in [
                spring.launch(from, to, thrown),
                Fling::new(number(4.0)).unwrap().launch(from, thrown),
                Bounce::new(number(900.0), number(0.7)).unwrap().launch(from, to, thrown),
            ] {
                let flight::Flight { kind, to, parameters, length } = flight;
                let segment = Segment { length, from: from.to_word(), to: to.to_word(), parameters };
                let (elapsed, columns) = (instants(random, length.max(1)), parameters.map(|word| [word; LANES]));
                let block = flight::value_block(kind, &[segment.from; LANES], &[segment.to; LANES], &columns, &elapsed);
                let kernel = if kind == FlightKind::Bounce { bounce_at::<S> } else { spring_at::<S> };
                assert_eq!(elapsed.map(|at| kernel(&segment, at, kind.code())), block.map(S::to_word), "{kind:?}");
            }
        }
    }

    #[test]
    fn a_flight_has_the_bits_of_a_block() {
        check_flights::<f32>();
        check_flights::<Q16>();
    }

    fn check_garbage<S: Scalar>() {
        let random = &mut Rng::with_seed(3);
        for code in (0..=u8::MAX).cycle().take(50_000) {
            let mut word = || [0, 1 << 31, u32::MAX].get(random.usize(..12)).copied().unwrap_or_else(|| random.u32(..));
            let segment: Segment = bytemuck::cast::<[u32; 7], _>(from_fn(|_| word()));
            for kernel in [curve_at::<S>, bezier_at::<S>, spring_at::<S>, bounce_at::<S>] {
                core::hint::black_box(kernel(&segment, word(), code));
            }
        }
    }

    #[test]
    fn any_bits_give_a_word_without_panicking() {
        check_garbage::<f32>();
        check_garbage::<Q16>();
    }
}
