//! Moving a physics playback over to a new edition of its clip.

use super::state::{Cursor, Shared};
use super::step::{lane_of, motion_of};
use crate::clip::{ClipKind, Motion, Track, ValueKind};
use crate::engine::{EngineMut, Flags, NO_CHANNEL, Slot};
use crate::lanes::Tag;
use crate::math::Scalar;
use crate::motion::reload::Editions;
use crate::store::{Builder, words_for};

pub const fn payload_words(width: usize) -> usize {
    words_for::<Cursor>(width) + words_for::<Shared>(1)
}

/// Each track keeps its value, its inertia and its clock. A new one joins at the time of the first.
pub fn carry_over<S: Scalar>(engine: &mut EngineMut, slot: Slot, editions: &Editions<S>) {
    let has_begun = engine.record(slot).is_live() && !engine.record(slot).is_waiting();
    if has_begun {
        engine.count_steps(slot);
    }
    let (record, payload) = (*engine.record(slot), payload_words(editions.new.width()));
    let ClipKind::Physics { smoothing } = editions.new.kind() else { return };
    let Some((first, jump)) =
        engine.block(&record).cursors::<Cursor, Shared>().map(|(all, own)| (all.first().copied(), own.jump()))
    else {
        return;
    };
    let (taken, mut is_moving) = (record.steps(), false);
    for (nth, (new, old)) in editions.tracks().enumerate() {
        let channel = engine.pool.spare().get(payload + nth).copied().unwrap_or(NO_CHANNEL) as usize;
        let mut cursor = Cursor { track: new.offset(), lead: 0, is_resting: 0 };
        if let Some(track) = new.physics().filter(|_| has_begun && channel != NO_CHANNEL as usize) {
            let carried = old.and_then(|old| carried(engine, slot, &old, &new, channel));
            let motion = carried.unwrap_or_else(|| {
                let mut motion = track.start(|_| 0);
                if taken > 0 {
                    track.jump(&mut motion, first.map_or(0, |first| first.lead).wrapping_add(taken));
                }
                motion
            });
            (cursor.lead, cursor.is_resting) = ((motion.time as u32).wrapping_sub(taken), motion.is_resting.into());
            is_moving |= !motion.is_resting;
            if let Some(target) = track.target(motion.key) {
                let bank = (record.bank(), engine.bank(record.bank()));
                engine.channels.write(channel, motion.value().to_word());
                engine.lanes.set(
                    channel,
                    Tag::PARKED,
                    &lane_of(&track, &motion, &target, bank).lane(record.clock, 0).1,
                );
            }
        }
        _ = Builder::new(engine.pool.spare().get_mut(words_for::<Cursor>(nth)..).unwrap_or_default()).put(cursor);
    }
    let shared = engine.pool.spare().get_mut(words_for::<Cursor>(editions.new.width())..).unwrap_or_default();
    _ = Builder::new(shared).put(Shared::new(smoothing));
    editions.install(engine, slot, payload);
    super::state::replace_jump(engine, slot, jump);
    if has_begun {
        if is_moving {
            engine.set_flags(slot, Flags::RESTED, false);
        }
        engine.refresh(slot);
    }
}

/// The motion of a track that was in the old clip too. It is aimed afresh only if the key that it heads for has changed.
fn carried<S: Scalar>(
    engine: &EngineMut,
    slot: Slot,
    old: &Track<S>,
    new: &Track<S>,
    channel: usize,
) -> Option<Motion<S>> {
    let (record, before, after) = (engine.record(slot), old.physics()?, new.physics()?);
    let cursor = engine.block(record).cursors::<Cursor, Shared>()?.0.get(old.channels().start).copied()?;
    let time = cursor.lead.wrapping_add(record.steps());
    let mut motion = motion_of(&before, engine.channels.value(channel), &engine.lanes.get(channel), time);
    if new.kind() == ValueKind::String && motion.value().to_index().is_none() {
        motion.body.value = after.start(|_| 0).value();
    }
    let (goal, mut aimed) = (before.target(motion.key)?, motion);
    let is_goal = |key| {
        after.target(key).is_some_and(|own| (own.time, own.value, own.mode) == (goal.time, goal.value, goal.mode))
    };
    if !is_goal(motion.key) {
        after.jump(&mut aimed, motion.time.max(0) as u32);
    }
    let is_same = is_goal(aimed.key);
    // A track that rests past its last key has to be brought to a new one, which it would never reach.
    let is_past = after.target(aimed.key).filter(|own| own.time < motion.time && !is_same);
    is_past.into_iter().for_each(|key| after.jump(&mut aimed, key.time as u32));
    Some(if is_same { Motion { key: aimed.key, is_resting: cursor.is_resting != 0, ..motion } } else { aimed })
}
