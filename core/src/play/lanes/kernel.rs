//! The arithmetic of each kind of lane, on a block of `N` lanes held as columns.

use core::array::from_fn;

use super::{DUE, FROM, Kind, Lane, ORIGIN, PARAMETERS, TO, WORDS, has_come};
use crate::clip::{KeyLink, Mode};
use crate::math::{Body, Curve, Factor, Scalar, ScalarKind, Smoothing, flight};
use crate::play::state::IS_COMPACT;

/// The values of timed lanes at `time`. Those that are due give garbage.
#[inline(always)]
pub(super) fn evaluate<S: Scalar, const N: usize>(kind: Kind, columns: &[[u32; N]], time: u32) -> Option<[S; N]> {
    let [_, origin, from, to, rate] = columns.first_chunk()?;
    let elapsed: [u32; N] = from_fn(|lane| time.wrapping_sub(origin[lane]));
    let progress = || -> [S::Progress; N] { from_fn(|lane| S::progress(elapsed[lane], rate[lane])) };
    let at = |column: &[u32; N], lane: usize| S::from_word(column[lane]);
    let lerp = |shares: [S; N]| from_fn(|lane| S::lerp(at(from, lane), at(to, lane), shares[lane]));

    if let Some(curve) = kind.as_curve() {
        let progress = progress();
        return Some(match curve {
            Curve::Linear => from_fn(|lane| S::lerp_linear(at(from, lane), at(to, lane), progress[lane])),
            _ => lerp(S::ease_block(curve, &progress)),
        });
    }
    let parameters @ [_, a, b, c, d] = columns.get(PARAMETERS..)?.first_chunk()?;
    Some(match kind {
        Kind::HERMITE => {
            let progress = progress();
            from_fn(|lane| S::hermite(at(from, lane), at(to, lane), at(a, lane), at(b, lane), progress[lane]))
        }
        Kind::VALUE_BEZIER | Kind::EASED_BEZIER => {
            let t = S::bezier_parameters(&a.map(S::from_word), &c.map(S::from_word), &progress());
            if kind == Kind::VALUE_BEZIER {
                from_fn(|lane| S::bezier(at(from, lane), at(b, lane), at(d, lane), at(to, lane), t[lane]))
            } else {
                lerp(from_fn(|lane| S::bezier(S::ZERO, at(b, lane), at(d, lane), S::ONE, t[lane])))
            }
        }
        _ => flight::value_block(kind.as_flight()?, from, to, parameters, &elapsed),
    })
}

/// [`evaluate`] for one lane. There is one copy of this, for all that is not a hot loop.
#[inline(never)]
pub(super) fn evaluate_one<S: Scalar>(kind: Kind, lane: &[[u32; 1]], time: u32) -> Option<S> {
    evaluate(kind, lane, time).map(|[value]| value)
}

/// Moves a lane that is due on to its track's next segment, if it is [linked](super::Course::link) and that one is
/// under way. `bank` gives the bytes in a slot.
#[inline(always)]
pub(super) fn follow_link<'b, S: Scalar, const N: usize>(
    columns: &mut [[u32; N]; WORDS],
    lane: usize,
    now: u32,
    bank: &mut impl FnMut(u8) -> &'b [u8],
) -> Option<()> {
    let [due, origin, from, to, rate, row, keys_left, place, alarm] =
        columns.each_mut().map(|column| &mut column[lane % N]);
    let [slot, stride, column, _] = place.to_le_bytes();
    let mut link = KeyLink { row: *row, keys_left: *keys_left, stride, column };
    (link.keys_left > 0 && !has_come(*alarm, now)).then_some(())?;
    let (length, value) = link.follow::<S>(bank(slot))?;
    let end = due.wrapping_add(length.min(alarm.wrapping_sub(*due)));
    (!has_come(end, now)).then_some(())?;
    (*origin, *due, *from, *to, *rate) = (*due, end, *to, value.to_word(), S::rate(length));
    (*row, *keys_left) = (link.row, link.keys_left);
    Some(())
}

/// The words of a physics lane.
const VALUE: usize = FROM;
const TARGET: usize = TO;
const VELOCITY: [usize; 2] = [ORIGIN, PARAMETERS];
const COEFFICIENTS: [usize; 2] = [PARAMETERS + 1, PARAMETERS + 2];

/// The lane that moves `body` towards `target` until the step `due`.
#[inline(always)]
pub(in crate::play) fn physics_lane<S: Scalar>(
    body: Body<S>,
    target: S,
    mode: Mode,
    smoothing: Smoothing,
    due: u32,
) -> (Kind, Lane) {
    const NO_PULL: [Factor; 2] = [Factor::from_bits(0), Factor::from_bits(1 << Factor::FRACTION_BITS)];
    let pull = [smoothing.power(), smoothing.damp()];
    let (kind, factors) = match mode {
        Mode::Smooth => (Kind::PULL, pull),
        // The same bits in `f32`, and most keys then leave their lane in the run where it is.
        Mode::Linear if S::KIND == ScalarKind::F32 && !IS_COMPACT => (Kind::PULL, NO_PULL),
        Mode::Linear => (Kind::GLIDE, pull),
        Mode::Discrete => (Kind::STILL, pull),
        Mode::BounceBottom { gravity, rebound } => (Kind::FALL_DOWN, [gravity, rebound]),
        Mode::BounceTop { gravity, rebound } => (Kind::FALL_UP, [gravity, rebound]),
    };
    let mut lane = [0; WORDS];
    (lane[DUE], lane[VALUE], lane[TARGET]) = (due, body.value.to_word(), target.to_word());
    [lane[VELOCITY[0]], lane[VELOCITY[1]]] = S::velocity_to_words(body.velocity);
    [lane[COEFFICIENTS[0]], lane[COEFFICIENTS[1]]] = [S::coefficient(factors[0]), S::coefficient(factors[1])];
    (kind, lane)
}

#[inline(always)]
pub(in crate::play) fn velocity_in<S: Scalar>(lane: &Lane) -> S::Velocity {
    S::velocity_from_words([lane[VELOCITY[0]], lane[VELOCITY[1]]])
}

/// Moves the physics lanes that are `chosen` and not due by one step, and returns the values.
#[inline(always)]
pub(super) fn step<S: Scalar, const N: usize>(
    kind: Kind,
    columns: &mut [[u32; N]],
    now: u32,
    chosen: impl Fn(usize) -> bool,
) -> Option<&[u32; N]> {
    let columns = columns.first_chunk_mut()?;
    match kind {
        Kind::PULL => step_with(columns, now, chosen, S::pull),
        Kind::GLIDE => step_with(columns, now, chosen, |body, _, _, _| S::glide(body)),
        Kind::FALL_DOWN => step_with(columns, now, chosen, S::fall::<false>),
        Kind::FALL_UP => step_with(columns, now, chosen, S::fall::<true>),
        _ => return None,
    }
    Some(&columns[VALUE])
}

#[inline(always)]
fn step_with<S: Scalar, const N: usize>(
    columns: &mut [[u32; N]; WORDS],
    now: u32,
    chosen: impl Fn(usize) -> bool,
    law: impl Fn(Body<S>, S, u32, u32) -> Body<S>,
) {
    for (lane, due) in columns[DUE].into_iter().enumerate() {
        let moves = chosen(lane) & !has_come(due, now);
        // A lone lane can branch. A block computes all and then selects, which vectorises.
        if N == 1 && !moves {
            return;
        }
        let word = |column: usize| columns[column][lane];
        let velocity = S::velocity_from_words([word(VELOCITY[0]), word(VELOCITY[1])]);
        let body = Body { value: S::from_word(word(VALUE)), velocity };
        let moved = law(body, S::from_word(word(TARGET)), word(COEFFICIENTS[0]), word(COEFFICIENTS[1]));
        let [low, high] = S::velocity_to_words(moved.velocity);
        let mut update = |column: usize, word: u32| {
            let old = columns[column][lane];
            columns[column][lane] = old ^ (old ^ word) & u32::from(moves).wrapping_neg();
        };
        update(VALUE, moved.value.to_word());
        update(VELOCITY[0], low);
        if S::VELOCITY_WORDS == 2 {
            update(VELOCITY[1], high);
        }
    }
}
