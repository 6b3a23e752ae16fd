//! When a motion can next be seen to change, and when it last can.
//!
//! Both searches halve a *run*: a stretch in which the motion goes only one way. Where no run is known, a change is
//! taken to be due at once, so an answer may be early but is never late.

use super::spline;
use crate::engine::{Course, Extras, Head, Limiter, Limits, Mirrors, Rounding, limited};
use crate::lanes::{Kernels, Kind, Law};
use crate::math::flight::{self, FlightKind};
use crate::math::{Curve, Scalar, Segment, Ticks};

/// How many runs one search looks through. A spring has two or three to each swing.
const MOST_RUNS: usize = 12;

/// A spring that is cut short jumps to its goal. If one that is aimed again and again got to do so, it would lose its lag.
const SHORTEST: Ticks = Ticks::from_millis(100);
const SHORTEST_IF_UNSEEN: Ticks = Ticks::from_millis(500);

pub const fn mirrors<S: Scalar>() -> &'static Mirrors {
    &const { limited::<S>(limiter::<S>()) }
}

const fn limiter<S: Scalar>() -> &'static Limiter {
    &const {
        Limiter {
            values: |head, words| Extras::among(words, &head.capacity).limited,
            level: Limits::level::<S>,
            unseen: unseen::<S>,
            shorten: shorten::<S>,
        }
    }
}

/// The first of some ticks, up to `limit`, at which a motion may not look as it does now. `run` gives the length of a run
/// that starts at a tick, or 0 if none is known.
#[inline(never)]
pub fn first_change(limit: u32, looks_same: &dyn Fn(u32) -> bool, run: &dyn Fn(u32) -> u32) -> u32 {
    let (mut known, last) = (0, limit.saturating_sub(1));
    for _ in 0..if looks_same(0) { MOST_RUNS } else { 0 } {
        let end = run(known).saturating_add(known).min(last);
        let same_until = last_where(known, end, looks_same);
        if same_until < end || end == last {
            return limit.min(same_until + 1);
        }
        if core::mem::replace(&mut known, end) == end {
            break;
        }
    }
    known
}

/// The length of the run that a course is in after some ticks, or 0 if none is known.
#[inline(never)]
pub fn run_after<S: Scalar>(kernels: &Kernels, course: Course, ticks: u32) -> u32 {
    let (Course { law, segment, rising, .. }, start) = (course, course.after(ticks));
    let number = S::from_word;
    let are_between = |first: S, last: S| {
        let is_between = |handle: S| (first <= handle && handle <= last) || (last <= handle && handle <= first);
        is_between(number(segment.parameters[1])) && is_between(number(segment.parameters[3]))
    };
    let is_monotonic = match law.kind {
        Kind::CURVE => Curve::from_code(law.variant).is_some_and(Curve::is_monotonic),
        _ if law == spline::EASED => are_between(S::ZERO, S::ONE),
        _ if law == spline::BEZIER => are_between(number(segment.from), number(segment.to)),
        _ => false,
    };
    // A flight's last tick takes it to its goal, whichever way it was going.
    let last = segment.length.saturating_sub(1);
    if is_monotonic || (rising && start >= last) {
        return u32::MAX;
    }
    let Some(kernel) = kernels.of(law.kind).filter(|_| start <= last) else { return start.saturating_sub(last) };
    let (from_start, room) = (Course { elapsed: start, ..course }, if rising { last - start } else { start });
    let run = |room: u32, leg: &dyn Fn(u32) -> u8| {
        let first = leg(from_start.after(1.min(room)));
        last_where(0, room, &|ticks| leg(from_start.after(ticks)) == first).max(1)
    };
    match (kernel.moves, kernel.velocity) {
        (Some(moves), _) => run(room, &|elapsed| (moves.leg)(segment, elapsed, law.variant)),
        (_, Some(velocity)) if law.kind == Kind::SPRING => {
            run(room.min(flight::quarter_swing::<S>(kind_of(law), segment)), &|elapsed| {
                (S::per_second(S::velocity_from_words(velocity(segment, elapsed, law.variant))) < S::ZERO).into()
            })
        }
        _ => 0,
    }
}

fn unseen<S: Scalar>(kernels: &Kernels, limits: &Limits, course: Course, shown: u32) -> u32 {
    if limits.resolution == 0 {
        return 0;
    }
    let (Course { law, segment, elapsed, rising }, level) = (course, limits.level::<S>(shown));
    first_change(
        if rising { segment.length.saturating_sub(elapsed) } else { elapsed },
        &|ticks| limits.level::<S>(kernels.at(law, segment, course.after(ticks))) == level,
        &|ticks| run_after::<S>(kernels, course, ticks),
    )
}

fn shorten<S: Scalar>(
    head: &Head,
    extras: &[u32],
    channel: usize,
    law: Law,
    segment: &mut Segment,
    rounding: Rounding,
) {
    let limits = Limits::of(extras, &head.capacity, channel);
    if law.kind != Kind::SPRING || limits.resolution == 0 || segment.length <= SHORTEST.get() {
        return;
    }
    // The limits are left out: beyond one, the jump to the goal could be of any size, and the next motion would show it.
    let level =
        |value: S| limits.resolve::<S>(if rounding == Rounding::None { value } else { value.rounded() }.to_word());
    let at_rest = level(S::from_word(segment.to));
    // A spring with little damping has many swings to skip.
    let may_show =
        |elapsed| flight::reach::<S>(kind_of(law), segment, elapsed).is_none_or(|ends| ends.map(level) != [at_rest; 2]);
    let elapsed = last_where(0, segment.length - 1, &may_show) + 1;
    let (kernels, back) = (&head.drivers.kernels, Course { law, segment, elapsed, rising: false });
    let unseen = first_change(
        elapsed + 1,
        &|ticks| level(S::from_word(kernels.at(law, segment, back.after(ticks)))) == at_rest,
        &|ticks| run_after::<S>(kernels, back, ticks),
    );
    let length = elapsed.checked_sub(unseen).map_or(SHORTEST_IF_UNSEEN.get(), |last| SHORTEST.get().max(last + 1));
    segment.length = segment.length.min(length);
}

/// The last number up to `end` of which something is true, given that it is of `start`, and is never again once it is not.
#[inline(never)]
fn last_where(mut start: u32, mut end: u32, is_true: &dyn Fn(u32) -> bool) -> u32 {
    if is_true(end) {
        return end;
    }
    while end.saturating_sub(start) > 1 {
        let middle = start.midpoint(end);
        *if is_true(middle) { &mut start } else { &mut end } = middle;
    }
    start
}

fn kind_of(law: Law) -> FlightKind {
    super::spring::kind_of(law.variant)
}
