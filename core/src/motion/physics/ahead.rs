//! One of a physics clip's values, between two of its steps.

use super::state::{Cursor, Shared};
use super::step::motion_of;
use crate::clip::{Mode, PhysicsTrack};
use crate::engine::{ClockRecord, Record, View};
use crate::math::{Scalar, Ticks, random, wide};

/// The value of a channel after this many of its clock's ticks, on the straight line between the steps before and after.
pub fn ahead<S: Scalar>(view: &View, record: &Record, channel: usize, ticks: u32) -> Option<u32> {
    let (block, clock) = (view.block(record), view.clock(record.clock));
    let (cursors, shared) = block.cursors::<Cursor, Shared>()?;
    let cursor =
        cursors.get(block.place_of(channel)?).filter(|cursor| cursor.is_resting == 0 || shared.jump().is_some())?;
    let (track, taken) =
        (PhysicsTrack::<S>::at(view.bank(record.bank()), cursor.track, shared.smoothing())?, record.steps_taken(clock));
    let mut motion =
        motion_of(&track, view.channels.value(channel), &view.lanes.get(channel), cursor.lead.wrapping_add(taken));
    shared.jump().into_iter().for_each(|time| track.jump(&mut motion, time));

    let own_ticks = wide::multiply(ticks.saturating_add(clock.phase.into()), record.speed);
    let steps = wide::divide_long(own_ticks, Ticks::STEP.get().into())?
        + u64::from(ClockRecord::part_step(clock.steps, record.speed));
    let (whole, part) = ((steps >> 16).checked_sub(record.delay())? as u32, steps as u32 & 0xffff);
    let mut step = |nth: u32| {
        let (before, is_discrete) =
            (motion.value(), track.target(motion.key).is_none_or(|key| key.mode == Mode::Discrete));
        track.step(&mut motion, |shift| {
            shift.draw(random([view.head.roots.seed, record.order, taken.wrapping_add(nth)]))
        });
        (before, if is_discrete { before } else { motion.value() })
    };
    (0..whole).for_each(|nth| _ = step(nth));
    let (before, after) = step(whole);
    Some(S::lerp(before, after, S::from_progress(S::progress(part, S::rate(1 << 16)))).to_word())
}
