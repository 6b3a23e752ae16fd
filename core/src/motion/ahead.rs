//! What a channel's value will be a little later, worked out without changing anything.

use super::{physics, recipe, timed};
use crate::engine::{Cycle, Flags, Moment, Position, Record, View};
use crate::lanes::Kind;
use crate::math::Scalar;

/// A channel's value after `time` more of the host's ticks, by the playback that owns it now.
pub fn value_ahead<S: Scalar>(view: &View, channel: usize, time: u32) -> u32 {
    let shown = view.channels.value(channel);
    let Some(record) = view.channels.owner(channel).map(|owner| view.record(owner)) else { return shown };
    if record.is_stepped() && record.is_running() {
        return physics::ahead::<S>(view, record, channel, view.clock(record.clock).ticks_in(time)).unwrap_or(shown);
    }
    let Some((moment, distance)) = moment_ahead(view, record, time) else {
        return held_start::<S>(view, record, channel).unwrap_or(shown);
    };
    if record.kind() == Kind::TIMED {
        return timed::ahead::<S>(view, record, channel, moment, distance).unwrap_or(shown);
    }
    let mut value = shown;
    view.values_at(record, moment, &mut |written, own| value = if written == channel { own } else { value });
    value
}

/// Where a timed playback will be after `time`, and how many of its ticks away that is, unless it will not have moved.
pub fn moment_ahead(view: &View, record: &Record, time: u32) -> Option<(Moment, u64)> {
    let clock = Some(view.clock(record.clock)).filter(|clock| clock.is_running() && record.is_running())?;
    let (cycle, forward, Position { place, delay }) = (record.cycle(), record.is_forward(), record.position(clock));
    let distance = clock.pace_at(record.speed).inner(clock.ticks_in(time)).checked_sub(delay)?;
    let trip = cycle.travel(place, forward, distance);
    let moment = if trip.end_at.is_some() { Cycle::last_moment } else { Cycle::moment };
    Some((moment(&cycle, trip.place, forward), distance))
}

/// What a playback that has been played since the latest advance will show during its delay.
fn held_start<S: Scalar>(view: &View, record: &Record, channel: usize) -> Option<u32> {
    let clock = view.clock(record.clock);
    let Position { place, delay } = record.position(clock);
    if delay == 0
        || !record.is_running()
        || !clock.is_running()
        || record.is_single()
        || !record.flags.has(Flags::SHOWS_IN_DELAY)
    {
        return None;
    }
    let moment = Moment { rising: None, ..record.cycle().moment(place, record.is_forward()) };
    match record.kind() {
        Kind::TIMED => timed::ahead::<S>(view, record, channel, Moment { rising: Some(true), ..moment }, 0),
        Kind::RECIPE => recipe::held_start::<S>(view, record, channel, moment),
        _ => None,
    }
}
