//! How long an animator can be left alone.

use super::clock::ClockRecord;
use super::driver::Pacing;
use super::record::{Flags, Progress, Record, Slot};
use super::spill::Spill;
use super::status::Quiet;
use super::tables::Sizes;
use super::{Head, Lent, View};
use crate::lanes::{DUE, TimedLane, has_come, stepped};
use crate::math::{Ticks, wide};
use crate::store::{Access, Shared};

#[inline(never)]
pub fn quiet_time(head: &Head, mut words: &[u32]) -> Quiet {
    let Head { capacity, drivers, .. } = head;
    if drivers.mirrors.is_some_and(|mirrors| (mirrors.has_news)(capacity, words)) {
        return Quiet::NOT_AT_ALL;
    }
    let mut least = drivers.pool.map_or(Quiet::FOR_EVER, |pool| (pool.quiet_time)(head, words));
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
    let counters = &bytemuck::zeroed();
    let view = View::new(Lent { head, counters, words, spill: Spill::NONE, banks: &[], host: &() });
    let mut least = Quiet::FOR_EVER;
    for slot in view.slots() {
        let (record, clock) = (view.record(slot), view.clock(view.record(slot).clock));
        if least != Quiet::NOT_AT_ALL && !record.is_single() && record.moves_with(clock) {
            least = least.min(quiet_ticks(&view, slot).map_or(Quiet::FOR_EVER, |ticks| clock.quiet_time(ticks)));
        }
    }
    least
}

/// The ticks of its clock for which a running recipe or clip does nothing, unless that is for ever.
fn quiet_ticks(view: &View, slot: Slot) -> Option<u64> {
    let (record, clock) = (view.record(slot), view.clock(view.record(slot).clock));
    let until = |due: u32, now: u32| if has_come(due, now) { 0 } else { due.wrapping_sub(now) };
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
        (true, true) if record.delay() > 0 => (record.delay() as u32).saturating_add(1),
        (true, true) => 0,
        (false, true) => until(record.pooled().alarm, clock.now),
        (_, false) => view.owned_channels(slot).filter_map(of_lane).min()?,
    };
    Some(match count.checked_sub(1).filter(|_| record.is_stepped()) {
        Some(steps) => wide::multiply(steps, Ticks::STEP.get()) + u64::from(clock.ticks_to_next_step()),
        None => count.into(),
    })
}
