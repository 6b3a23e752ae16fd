//! The arithmetic of the lanes that are functions of time, on a block of `N` lanes held as columns.

use core::array::from_fn;

use super::{DUE, Kind, ORIGIN, PARAMETERS, WORDS, has_come};
use crate::built;
use crate::clip::KeyLink;
use crate::math::{Curve, Scalar, flight};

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
        Kind::HERMITE if built::SPLINES => {
            let progress = progress();
            from_fn(|lane| S::hermite(at(from, lane), at(to, lane), at(a, lane), at(b, lane), progress[lane]))
        }
        Kind::VALUE_BEZIER | Kind::EASED_BEZIER if built::SPLINES => {
            let t = S::bezier_parameters(&a.map(S::from_word), &c.map(S::from_word), &progress());
            if kind == Kind::VALUE_BEZIER {
                from_fn(|lane| S::bezier(at(from, lane), at(b, lane), at(d, lane), at(to, lane), t[lane]))
            } else {
                lerp(from_fn(|lane| S::bezier(S::ZERO, at(b, lane), at(d, lane), S::ONE, t[lane])))
            }
        }
        _ => flight::value_block(kind.as_flight()?, from, to, parameters.first_chunk()?, &elapsed),
    })
}

/// [`evaluate`] for one lane. There is one copy of this, for all that is not a hot loop.
#[inline(never)]
pub(super) fn evaluate_one<S: Scalar>(kind: Kind, lane: &[[u32; 1]], time: u32) -> Option<S> {
    evaluate(kind, lane, time).map(|[value]| value)
}

/// Starts a lane that is due over, if its next lap is under way.
#[inline(always)]
pub(super) fn lap<const N: usize>(columns: &mut [[u32; N]], lane: usize, now: u32) -> Option<()> {
    let (due, origin) = (columns.get(DUE)?[lane % N], columns.get(ORIGIN)?[lane % N]);
    let end = Some(due.wrapping_add(due.wrapping_sub(origin))).filter(|&end| !has_come(end, now))?;
    (columns.get_mut(ORIGIN)?[lane % N], columns.get_mut(DUE)?[lane % N]) = (due, end);
    Some(())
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
    let [due, origin, from, to, rate, row, keys_left, place, alarm] = columns;
    let at = lane % N;
    let (due, origin, from, to, rate) = (&mut due[at], &mut origin[at], &mut from[at], &mut to[at], &mut rate[at]);
    let (row, keys_left, place, alarm) = (&mut row[at], &mut keys_left[at], &place[at], &alarm[at]);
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
