//! Falls that bounce on their goal.

use crate::lanes::{Kernel, Kind, Law, OnDesktops, Timed};
use crate::math::flight::{self, FlightKind};
use crate::math::{Bounce, Scalar, bounce_at};

/// What is launched, with its words as the parameters.
pub const BOUNCE: Law = Law { kind: Kind::BOUNCE, variant: 0 };

#[inline(always)]
pub const fn kernel<S: Scalar>() -> &'static Kernel {
    &const {
        Kernel {
            kind: Kind::BOUNCE,
            tier: 0,
            launch: |segment, _, velocity| {
                let (from, to) = (S::from_word(segment.from), S::from_word(segment.to));
                Bounce::from_words(segment.parameters).launch(from, to, S::velocity_from_words(*velocity)).fill(segment)
            },
            value: bounce_at::<S>,
            velocity: Some(|segment, elapsed, _| {
                S::velocity_to_words(flight::bounce_velocity::<S>(&segment.parameters, elapsed))
            }),
            moves: None,
            sweep: OnDesktops::new(sweep::<S>),
            follow: OnDesktops::NONE,
        }
    }
}

fn sweep<S: Scalar>(lanes: Timed, _: u8) {
    lanes.evaluate(
        #[inline(always)]
        |block| block.flights::<S>(FlightKind::Bounce),
    );
}
