//! Moving a timed playback over to a new edition of its clip.

use bytemuck::Zeroable;

use super::state::{Cursor, Fade};
use crate::clip::ClipKind;
use crate::engine::{EngineMut, Flags, Place, Position, Slot};
use crate::math::{Scalar, wide};
use crate::motion::reload::Editions;
use crate::store::{record_mut, words_for};

pub const fn payload_words(width: usize) -> usize {
    words_for::<Cursor>(width) + words_for::<Fade>(1)
}

pub fn carry_over<S: Scalar>(engine: &mut EngineMut, slot: Slot, editions: &Editions<S>) {
    let Some((_, &fade)) = engine.block(engine.record(slot)).cursors::<Cursor, Fade>() else { return };
    let (mut at, mut has_new_track) = (0, false);
    for (new, old) in editions.tracks() {
        has_new_track |= old.is_none();
        for component in 0..new.width() {
            let cursors = engine.block(engine.record(slot)).cursors::<Cursor, Fade>().map(|both| both.0);
            let start = old.and_then(|old| cursors?.get(old.channels().start + component)).map_or(0, |own| own.start);
            let cursor = Cursor { track: new.offset(), component: component as u32, start, ..Cursor::zeroed() };
            record_mut(engine.pool.spare(), at).into_iter().for_each(|place| *place = cursor);
            at += words_for::<Cursor>(1);
        }
    }
    record_mut(engine.pool.spare(), at).into_iter().for_each(|place| *place = fade);
    editions.install(engine, slot, payload_words(editions.new.width()));
    if let ClipKind::Timed { duration } = editions.new.kind() {
        retime(engine, slot, editions, duration.get(), has_new_track);
    }
}

/// A playback keeps its time. If that is now past `length`, a clip that repeats wraps, and any other ends. A fade starts
/// afresh if the clip's length has changed, or if `restarts_fade`.
pub fn retime<S: Scalar>(
    engine: &mut EngineMut,
    slot: Slot,
    Editions { old, new }: &Editions<S>,
    length: u32,
    restarts_fade: bool,
) {
    if old.kind() == new.kind() && old.loops() == new.loops() && !restarts_fade {
        return show(engine, slot);
    }
    let record = *engine.record(slot);
    let Position { mut place, delay } = record.position(engine.clock(record.clock));
    let is_as_authored = record.flags.has(Flags::ENDLESS) == old.loops() && record.repeats() == old.loops();
    let has_begun = record.is_live() && !record.is_waiting();
    engine.update(slot, |record| {
        if is_as_authored && old.loops() != new.loops() && length > 0 {
            record.set_endless(new.loops());
            place.pass = 0;
        }
        let waits_for_fade = !record.repeats() && !has_begun;
        record.pooled_mut().length = length.max(if waits_for_fade { record.pooled().fade_left } else { 0 });
        if record.is_waiting() {
            record.enter();
        }
    });
    if !has_begun {
        return;
    }
    let offset = place.offset as u32;
    if delay == 0 {
        let wraps = offset > length && length > 0 && engine.record(slot).repeats();
        let offset = if wraps { offset - wide::divide(offset.into(), length) * length } else { offset.min(length) };
        engine.put(slot, Place { offset: offset.into(), ..place });
    }
    engine.note_jump(slot);
    show(engine, slot);
}

/// Writes the new clip's values, unless the playback has yet to write any.
fn show(engine: &mut EngineMut, slot: Slot) {
    let record = engine.record(slot);
    if !record.is_live() || record.is_waiting() {
        return;
    }
    if record.flags.has(Flags::STARTED) || !record.flags.has(Flags::FRESH) {
        engine.evaluate(slot);
    }
    engine.refresh(slot);
}
