//! Starting a clip as far through its pass as the one that it replaces has got.

use super::state::{Cursor, Fade};
use crate::clip::{Clip, ClipKind};
use crate::engine::{BlockMut, EngineMut, Place, Record, Slot};
use crate::lanes::Kind;
use crate::math::{Q16, wide};

/// Notes where a newcomer is to start, while the old clip still has its channels.
pub fn note(engine: &mut EngineMut, heir: &Record) {
    let mut owners = engine.block(heir).channels.iter().filter_map(|&channel| engine.channels.owner(channel as usize));
    let is_in_phase = engine.block(heir).cursors::<Cursor, Fade>().is_some_and(|(_, fade)| fade.is_in_phase != 0);
    let old = is_in_phase.then(|| owners.find(|&owner| engine.record(owner).kind() == Kind::TIMED)).flatten();
    let Some(old) = old.map(|old| engine.record(old)) else { return };
    let (time, whole) = (old.cycle().time(old.position(engine.clock(old.clock)).place) as u32, duration(engine, old));
    let start = wide::divide(wide::multiply(time.min(whole), duration(engine, heir)), whole.max(1));
    if let Some(fade) = fade_of(engine, heir) {
        fade.length = start.saturating_add(1);
    }
}

/// Puts a playback that has just begun there.
pub fn enter(engine: &mut EngineMut, slot: Slot) {
    let record = *engine.record(slot);
    if let Some(time) = fade_of(engine, &record).and_then(|fade| core::mem::take(&mut fade.length).checked_sub(1)) {
        start_at(engine, slot, time);
    }
}

/// Puts a playback at a time of its first pass, with no delay.
pub fn start_at(engine: &mut EngineMut, slot: Slot, time: u32) {
    let (cycle, forward) = (engine.record(slot).cycle(), engine.record(slot).is_forward());
    let place = Place { offset: time.into(), ..cycle.entry(forward) };
    // Mirroring is its own inverse.
    engine.put(slot, Place { offset: cycle.time(place), ..place });
}

#[inline(never)]
fn fade_of<'a>(engine: &'a mut EngineMut, record: &Record) -> Option<&'a mut Fade> {
    BlockMut::of(engine.pool.body_mut(record.pooled().block), record.pooled())
        .cursors::<Cursor, Fade>()
        .map(|both| both.1)
}

#[inline(never)]
fn duration(engine: &EngineMut, record: &Record) -> u32 {
    match Clip::<Q16>::at(engine.bank(record.bank()), record.pooled().clip).map(|clip| clip.kind()) {
        Some(ClipKind::Timed { duration }) => duration.get(),
        _ => 0,
    }
}
