//! What a channel's value will be a little later, worked out without changing anything.

use super::{physics, timed};
use crate::engine::{Position, View};
use crate::lanes::Kind;
use crate::math::Scalar;

/// A channel's value after `time` more of the host's ticks, by the playback that owns it now.
pub fn value_ahead<S: Scalar>(view: &View, channel: usize, time: u32) -> u32 {
    let shown = view.channels.value(channel);
    let Some(record) = view.channels.owner(channel).map(|owner| view.record(owner)) else { return shown };
    let clock = view.clock(record.clock);
    if !record.is_running() {
        return shown;
    }
    let ticks = clock.ticks_in(time);
    if record.is_stepped() {
        return physics::ahead::<S>(view, record, channel, ticks).unwrap_or(shown);
    }
    let (cycle, forward, Position { place, delay }) = (record.cycle(), record.is_forward(), record.position(clock));
    let distance = clock.pace_at(record.speed).inner(ticks).checked_sub(delay).filter(|_| clock.is_running());
    let Some(distance) = distance else { return shown };
    let trip = cycle.travel(place, forward, distance);
    let moment =
        if trip.end_at.is_some() { cycle.last_moment(trip.place, forward) } else { cycle.moment(trip.place, forward) };
    if record.kind() == Kind::TIMED {
        return timed::ahead::<S>(view, record, channel, moment, distance).unwrap_or(shown);
    }
    let mut value = shown;
    view.values_at(record, moment, &mut |written, own| value = if written == channel { own } else { value });
    value
}
