//! Moves within a top speed, an acceleration and perhaps a jerk.

use core::array::from_fn;

use crate::engine::{EngineMut, Single, Start, handover, inherit};
use crate::lanes::{Axes, Kernel, Kind, Law, Moves, OnDesktops, Segments, Timed, Velocity};
use crate::math::flight::moves::{Impetus, Mover, S_CURVE, TRAPEZOID, is_near_enough};
use crate::math::{Real, Scalar, Segment};

/// An S-curve that cannot take as long as the others takes longer, and then they must too.
const MOST_ROUNDS: usize = 4;

/// What is launched, with its words as the parameters.
#[inline(always)]
pub const fn law(has_jerk: bool) -> Law {
    Law { kind: Kind::MOVE, variant: if has_jerk { S_CURVE } else { TRAPEZOID } }
}

#[inline(always)]
pub const fn kernel<S: Scalar, const JERK: bool>() -> &'static Kernel {
    &const {
        Kernel {
            kind: Kind::MOVE,
            tier: JERK as u8,
            launch: Mover::<S, JERK>::launch,
            value: Mover::<S, JERK>::value,
            velocity: Some(|segment, elapsed, variant| {
                S::velocity_to_words(Mover::<S, JERK>::velocity(segment, elapsed, variant))
            }),
            moves: Some(&Moves {
                impetus: impetus::<S>,
                acceleration: Mover::<S, JERK>::acceleration,
                leg: Mover::<S, JERK>::leg,
                align: align::<S, JERK>,
                is_near_enough: is_near_enough::<S>,
            }),
            sweep: OnDesktops::new(sweep::<S, JERK>),
            follow: OnDesktops::NONE,
        }
    }
}

/// A single's [`inherit`], which leaves an [`Impetus`] in the place of the velocity.
pub fn inherit_impetus<S: Scalar, const JERK: bool>(engine: &EngineMut, single: &Single, start: &mut Start) {
    inherit::<S>(engine, single, start);
    let goes_on = JERK && single.delay.get() == 0 && single.throw.is_some_and(|throw| throw.velocity.is_none());
    let channel = single.channel.index();
    let acceleration = match engine.owner_at_pace(channel, single.speed, single.clock).filter(|_| goes_on) {
        Some(owner) if owner.is_single() => engine.acceleration_of_single(owner),
        Some(_) => handover::<S>(engine, channel, single.speed, single.clock).map_or(0, |old| old.acceleration()),
        None => 0,
    };
    start.velocity = impetus::<S>(&start.velocity, acceleration);
}

fn impetus<S: Scalar>(velocity: &Velocity, acceleration: u32) -> Impetus {
    [S::widen_velocity(S::velocity_from_words(*velocity)).pack(), acceleration]
}

/// Has the moves of one step arrive together, and returns when.
fn align<S: Scalar, const JERK: bool>(axes: Axes) -> u32 {
    let mut leader: (Segment, u8) = (bytemuck::zeroed(), 0);
    axes(&mut |segment, variant| leader = if segment.length > leader.0.length { (*segment, *variant) } else { leader });
    let mut length = leader.0.length;
    axes(&mut |segment, variant| {
        if segment.length < length {
            *variant = Mover::<S, JERK>::mimic(segment, *variant, &leader.0, leader.1);
        }
    });
    for _ in 0..MOST_ROUNDS {
        let wanted = length;
        axes(&mut |segment, variant| {
            if (1..wanted).contains(&segment.length) {
                *variant = Mover::<S, JERK>::stretch(segment, *variant, wanted);
                length = length.max(segment.length);
            }
        });
        if length == wanted {
            break;
        }
    }
    length
}

fn sweep<S: Scalar, const JERK: bool>(lanes: Timed, variant: u8) {
    lanes.evaluate(|Segments { elapsed, length, from, to, parameters }| {
        from_fn(|lane| {
            let parameters = from_fn(|word| parameters[word][lane]);
            let segment = Segment { length: length[lane], from: from[lane], to: to[lane], parameters };
            S::from_word(Mover::<S, JERK>::value(&segment, elapsed[lane], variant))
        })
    });
}
