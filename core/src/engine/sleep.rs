//! How long an animator can be left alone.

use super::clock::{ClockRecord, NORMAL_SPEED};
use super::driver::Pacing;
use super::limits::Course;
use super::record::{Flags, Position, Progress, Record, Slot};
use super::spill::Spill;
use super::status::Quiet;
use super::tables::Sizes;
use super::{Head, Lent, View};
use crate::lanes::{DUE, HORIZON, TimedLane, has_come, stepped};
use crate::math::{Ticks, wide};
use crate::store::{Access, Shared};

#[inline(never)]
pub fn quiet_time(head: &Head, mut words: &[u32]) -> Quiet {
    let Head { capacity, drivers, .. } = head;
    if let Some(quiet) = drivers.mirrors.and_then(|mirrors| (mirrors.quiet_time)(head, words)) {
        return quiet;
    }
    let mut least = drivers.pool.map_or(Quiet::FOR_EVER, |pool| (pool.quiet_time_of_all)(head, words));
    let sizes = Sizes::of(capacity);
    Shared::take::<u32>(&mut words, sizes.events);
    let clocks = Shared::take(&mut words, sizes.clocks);
    for record in Shared::take(&mut words, sizes.playbacks) {
        least = least.min(of_single(record, clocks, drivers.pacing));
        if least == Quiet::NOT_AT_ALL {
            break;
        }
    }
    least
}

#[cfg_attr(target_os = "none", inline(never))]
fn of_single(record: &Record, clocks: &[ClockRecord], pacing: &Pacing) -> Quiet {
    let Some(clock) = clocks.get(usize::from(record.clock)) else { return Quiet::FOR_EVER };
    if !record.is_single() || !record.moves_with(clock) {
        return Quiet::FOR_EVER;
    }
    let ticks = match record.progress((pacing.own_time)(record, clock)) {
        Progress::Delayed(left) => left,
        Progress::Travelled(travelled) if record.is_level() => record.length().wrapping_sub(travelled),
        Progress::Travelled(_) => 0,
    };
    (pacing.quiet_time)(clock, record, ticks)
}

pub fn of_pool(head: &Head, words: &[u32]) -> Quiet {
    least_of(head, words, &|view, slot| {
        if view.record(slot).is_single() { Quiet::FOR_EVER } else { of_pooled(view, slot) }
    })
}

/// [`quiet_time`] where channels may have a resolution.
pub fn quiet_time_when_limited(head: &Head, words: &[u32]) -> Quiet {
    least_of(head, words, &|view, slot| {
        let (record, pacing) = (view.record(slot), head.drivers.pacing);
        let quiet = match head.drivers.pool {
            Some(pool) if !record.is_single() => (pool.quiet_time)(view, slot),
            _ => of_single(record, view.clocks, pacing),
        };
        if quiet != Quiet::NOT_AT_ALL || !record.flags.has(Flags::STARTED) {
            return quiet;
        }
        let ticks = if record.is_single() { unseen_of_single(view, record) } else { unseen_of_lanes(view, slot) };
        (pacing.quiet_time)(view.clock(record.clock), record, ticks.unwrap_or(0)).beyond_a_frame()
    })
}

#[inline(never)]
fn least_of(head: &Head, words: &[u32], quiet_time: &dyn Fn(&View, Slot) -> Quiet) -> Quiet {
    let counters = &bytemuck::zeroed();
    let view = View::new(Lent { head, counters, words, spill: Spill::NONE, banks: &[], host: &() });
    let mut least = Quiet::FOR_EVER;
    for slot in view.slots() {
        if least != Quiet::NOT_AT_ALL && view.record(slot).moves_with(view.clock(view.record(slot).clock)) {
            least = least.min(quiet_time(&view, slot));
        }
    }
    least
}

fn unseen_of_single(view: &View, record: &Record) -> Option<u32> {
    let now = (view.head.drivers.pacing.own_time)(record, view.clock(record.clock));
    let Progress::Travelled(travelled) = record.progress(now) else { return None };
    let (rising, left) = (!record.is_falling(), record.length().checked_sub(travelled)?);
    let elapsed = if rising { travelled } else { left };
    unseen(view, record.channel(), Course { law: record.law(), segment: &record.segment, elapsed, rising })
}

fn unseen_of_lanes(view: &View, slot: Slot) -> Option<u32> {
    let record = view.record(slot);
    if record.is_stepped() || view.due.contains(slot.0) {
        return None;
    }
    let now = view.clock(record.clock).now;
    let of_lane = |channel: usize| {
        let (tag, lane): (_, TimedLane) = (view.lanes.tag(channel), bytemuck::must_cast(view.lanes.get(channel)));
        tag.swept_by().map(|_| match until(lane.due, now) {
            ticks if lane.is_level(tag) => ticks,
            ticks => {
                let (elapsed, rising) = lane.place(now);
                ticks.min(
                    unseen(view, channel, Course { law: tag.law, segment: &lane.segment, elapsed, rising })
                        .unwrap_or(0),
                )
            }
        })
    };
    view.owned_channels(slot).filter_map(of_lane).min()
}

fn unseen(view: &View, channel: usize, course: Course) -> Option<u32> {
    let (drivers, shown) = (&view.head.drivers, view.channels.value(channel));
    Some((drivers.limiter()?.unseen)(&drivers.kernels, &view.limits(channel), course, shown))
}

/// Of a running recipe or clip.
pub fn of_pooled(view: &View, slot: Slot) -> Quiet {
    let (record, clock) = (view.record(slot), view.clock(view.record(slot).clock));
    let quiet = quiet_ticks(view, slot).map_or(Quiet::FOR_EVER, |ticks| clock.quiet_time(ticks));
    if quiet == Quiet::NOT_AT_ALL
        && let Some(unseen) = view.head.drivers.timed(record.kind()).and_then(|timed| timed.unseen)
        && record.flags.has(Flags::STARTED)
        && !view.due.contains(slot.0)
        && let Position { place, delay: 0 } = record.position(clock)
    {
        let (cycle, forward) = (record.cycle(), record.is_forward());
        let ticks = unseen(view, slot, cycle.moment(place, forward)).min(cycle.room(place, forward));
        return clock.quiet_time(clock.pace_at(record.speed).outer(ticks.min(HORIZON.into())).into()).beyond_a_frame();
    }
    quiet
}

fn until(due: u32, now: u32) -> u32 {
    if has_come(due, now) { 0 } else { due.wrapping_sub(now) }
}

/// The ticks of its clock for which a running recipe or clip does nothing, unless that is for ever.
fn quiet_ticks(view: &View, slot: Slot) -> Option<u64> {
    let (record, clock) = (view.record(slot), view.clock(view.record(slot).clock));
    let of_lane = |channel: usize| {
        let (tag, lane) = (view.lanes.tag(channel), view.lanes.get(channel));
        tag.swept_by().map(|_| match record.is_stepped() {
            true if stepped::is_still(&lane) => until(lane[DUE], clock.steps).max(1),
            false if bytemuck::must_cast_ref::<_, TimedLane>(&lane).is_level(tag) => until(lane[DUE], clock.now),
            _ => 0,
        })
    };
    let count = match (record.is_stepped(), view.due.contains(slot.0)) {
        (true, _) if record.flags.has(Flags::RESTED) => return None,
        (true, true) if record.delay() > 0 && record.speed <= NORMAL_SPEED => (record.delay() as u32).saturating_add(1),
        (true, true) => 0,
        (false, true) => until(record.pooled().alarm, clock.now),
        (_, false) => view.owned_channels(slot).filter_map(of_lane).min()?,
    };
    Some(match count.checked_sub(1).filter(|_| record.is_stepped()) {
        Some(steps) => wide::multiply(steps, Ticks::STEP.get()) + u64::from(clock.ticks_to_next_step()),
        None => count.into(),
    })
}
