//! Springs and flings. Once launched, a variant is the code of a [`FlightKind`].

use crate::lanes::{Kernel, Kind, Law, OnDesktops, Timed, Velocity};
use crate::math::flight::{self, FlightKind};
use crate::math::{Fling, Scalar, Segment, Spring, spring_at};

/// What is launched, with its words as the parameters.
pub const SPRING: Law = Law { kind: Kind::SPRING, variant: 0 };
pub const FLING: Law = Law { kind: Kind::SPRING, variant: 1 };

#[inline(always)]
pub const fn kernel<S: Scalar>() -> &'static Kernel {
    &const {
        Kernel {
            kind: Kind::SPRING,
            tier: 0,
            launch: launch::<S>,
            value: spring_at::<S>,
            velocity: Some(|segment, elapsed, variant| {
                S::velocity_to_words(flight::spring_velocity::<S>(kind_of(variant), &segment.parameters, elapsed))
            }),
            moves: None,
            sweep: OnDesktops::new(sweep::<S>),
            follow: OnDesktops::NONE,
        }
    }
}

#[inline(always)]
pub const fn kernel_with_flings<S: Scalar>() -> &'static Kernel {
    &const { Kernel { tier: 1, launch: launch_or_fling::<S>, ..*kernel::<S>() } }
}

fn launch<S: Scalar>(segment: &mut Segment, _: u8, velocity: &Velocity) -> u8 {
    let (from, to) = (S::from_word(segment.from), S::from_word(segment.to));
    Spring::from_words(segment.parameters).launch(from, to, S::velocity_from_words(*velocity)).fill(segment)
}

fn launch_or_fling<S: Scalar>(segment: &mut Segment, variant: u8, velocity: &Velocity) -> u8 {
    if variant == SPRING.variant {
        return launch::<S>(segment, variant, velocity);
    }
    Fling::from_words(segment.parameters)
        .launch(S::from_word(segment.from), S::velocity_from_words(*velocity))
        .fill(segment)
}

#[inline(always)]
pub fn kind_of(variant: u8) -> FlightKind {
    if variant == FlightKind::Overdamped.code() { FlightKind::Overdamped } else { FlightKind::Underdamped }
}

fn sweep<S: Scalar>(lanes: Timed, variant: u8) {
    match kind_of(variant) {
        FlightKind::Overdamped => lanes.evaluate(
            #[inline(always)]
            |block| block.flights::<S>(FlightKind::Overdamped),
        ),
        _ => lanes.evaluate(
            #[inline(always)]
            |block| block.flights::<S>(FlightKind::Underdamped),
        ),
    }
}
