//! Moving a timed playback over to a new edition of its clip.

use bytemuck::Zeroable;

use super::state::{Cursor, Fade};
use crate::clip::ClipKind;
use crate::engine::{EngineMut, Flags, Place, Position, Slot};
use crate::math::{Scalar, wide};
use crate::motion::reload::Editions;
use crate::store::{Builder, words_for};

pub const fn payload_words(width: usize) -> usize {
    words_for::<Cursor>(width) + words_for::<Fade>(1)
}

pub fn carry_over<S: Scalar>(engine: &mut EngineMut, slot: Slot, editions: &Editions<S>) {
    let Some((_, &fade)) = engine.block(engine.record(slot)).cursors::<Cursor, Fade>() else { return };
    let mut out = Builder::new(engine.pool.spare());
    for track in editions.new.tracks() {
        for component in 0..track.width() as u32 {
            _ = out.put(Cursor { track: track.offset(), component, ..Cursor::zeroed() });
        }
    }
    _ = out.put(fade);
    editions.install(engine, slot, payload_words(editions.new.width()));
    retime(engine, slot, editions);
}

/// A playback keeps its time. If that is now past the end, a clip that repeats wraps, and any other ends.
pub fn retime<S: Scalar>(engine: &mut EngineMut, slot: Slot, Editions { old, new }: &Editions<S>) {
    let (record, ClipKind::Timed { duration }) = (*engine.record(slot), new.kind()) else { return };
    let Position { mut place, delay } = record.position(engine.clock(record.clock));
    let is_as_authored = record.flags.has(Flags::ENDLESS) == old.loops() && record.repeats() == old.loops();
    let has_begun = record.is_live() && !record.is_waiting();
    engine.update(slot, |record| {
        if is_as_authored && old.loops() != new.loops() && duration.get() > 0 {
            record.set_endless(new.loops());
            place.pass = 0;
        }
        let waits_for_fade = !record.repeats() && !has_begun;
        record.pooled_mut().length = duration.get().max(if waits_for_fade { record.pooled().fade_left } else { 0 });
        if record.is_waiting() {
            record.enter();
        }
    });
    if !has_begun {
        return;
    }
    let (offset, length) = (place.offset as u32, duration.get());
    if delay == 0 {
        let wraps = offset > length && length > 0 && engine.record(slot).repeats();
        let offset = if wraps { offset - wide::divide(offset.into(), length) * length } else { offset.min(length) };
        engine.put(slot, Place { offset: offset.into(), ..place });
    }
    engine.note_jump(slot);
    if record.flags.has(Flags::STARTED) || !record.flags.has(Flags::FRESH) {
        engine.evaluate(slot);
    }
    engine.refresh(slot);
}
