//! Having poses, and what plays on them, go on with a new edition of their bank.

use super::follow::change;
use super::refit::Rigs;
use super::source::duration_of;
use super::state::{Mix, Plan, Point, Source, layer_at, layer_mut, layer_of, plan_of};
use crate::clip::{Bank, Clip, ClipKind};
use crate::engine::{BlockMut, EngineMut, Error, Flags, Slot, View};
use crate::math::Scalar;
use crate::motion::reload::Editions;
use crate::motion::timed;
use crate::store::{record_mut, words_for};

/// Counts each root's travel so far, while its old clips can still be read.
pub fn mark_roots<S: Scalar>(engine: &mut EngineMut) {
    engine.slots().for_each(|slot| change::<S>(engine, slot.0 as u32, &|_| {}));
}

/// The words of the pool that the layers take whose rigs have other joints now, unless one would lose its root.
pub fn room_for_layers<S: Scalar>(view: &View, old: Bank<S>, new: Bank<S>) -> Result<usize, Error> {
    let changed = |slot| Rigs::of(view, slot, old, new).filter(|(rigs, _)| !rigs.have_same_joints());
    view.slots()
        .filter_map(changed)
        .try_fold(0, |words, (rigs, layer)| Ok(words + rigs.refitted(&layer).ok_or(Error::UnknownJoint)?.block_words()))
}

/// Moves each layer over. One whose rig has gone is left as if its bank had been removed.
pub fn carry_layers_over<S: Scalar>(engine: &mut EngineMut, old: Bank<S>, new: Bank<S>) {
    let renew = |source: &mut Source| {
        if source.bank == old.crc() {
            source.bank = new.crc();
            source.mix = match source.mix.clips.map(|clip| successor(clip, old, new).map_or(0, |clip| clip.offset())) {
                [only, 0] | [0, only] => Mix { clips: [only, 0], weight: 0 },
                clips => Mix { clips, ..source.mix },
            };
        }
    };
    for slot in engine.slots() {
        let rigs = Rigs::of(&engine.view(), slot, old, new);
        let Some(layer) = layer_mut(engine, slot.0 as u32).map(|own| own.layer) else { continue };
        [&mut layer.to, &mut layer.from].into_iter().for_each(renew);
        if let Some((rigs, _)) = rigs {
            layer.bank = new.crc();
            engine.update(slot, |record| record.pooled_mut().clip = rigs.new.offset());
            if !rigs.have_same_joints() {
                rigs.rebuild(engine, slot);
            }
        }
    }
}

/// Moves a playback over, after its layer. It cannot go on without its rig and all its clips.
pub fn carry_over<S: Scalar>(engine: &mut EngineMut, slot: Slot, editions: &Editions<S>) -> Option<()> {
    let (record, old, new) = (*engine.record(slot), editions.old.bank(), editions.new.bank());
    let (&plan, points) = plan_of(engine, &record)?;
    let is_blend = !points.is_empty();
    // A blend takes the length of its mix at its next step.
    let length = if is_blend { plan.length } else { duration_of(&editions.new) };
    if length == 0 && record.flags.has(Flags::ENDLESS) {
        return None;
    }
    let has_cues = points.iter().try_fold(editions.new.cue_marks().len() > 0, |has_cues, point| {
        Some(has_cues | (successor(point.clip, old, new)?.cue_marks().len() > 0))
    })?;
    let first = points
        .first()
        .and_then(|first| Some(Editions { old: old.clip_at(first.clip)?, new: successor(first.clip, old, new)? }));
    layer_at(engine, plan.layer).filter(|own| own.layer.bank != old.crc())?;

    let payload = BlockMut::of(engine.pool.body_mut(record.pooled().block), record.pooled()).payload;
    for at in (words_for::<Plan>(1)..payload.len()).step_by(words_for::<Point>(1)) {
        let point: &mut Point = record_mut(payload, at)?;
        point.clip = successor(point.clip, old, new)?.offset();
    }
    record_mut::<Plan>(payload, 0)?.length = length;
    engine.update(slot, |record| record.pooled_mut().clip = editions.new.offset());
    engine.note_reload(slot, has_cues);
    if !is_blend {
        layer_of(engine, slot).into_iter().for_each(|at| change::<S>(engine, at, &|layer| layer.to.length = length));
        timed::retime(engine, slot, editions, length, false);
    } else if let Some(first) = first.filter(|first| first.old.loops() != first.new.loops()) {
        timed::retime(engine, slot, &first, length, false);
    }
    Some(())
}

/// The timed clip that has the name of the old bank's at that offset.
fn successor<'a, S: Scalar>(offset: u32, old: Bank<S>, new: Bank<'a, S>) -> Option<Clip<'a, S>> {
    let before = old.clip_at(offset).filter(|_| offset != 0)?;
    new.find_clip(before.name_bytes(), None).filter(|clip| matches!(clip.kind(), ClipKind::Timed { .. }))
}
