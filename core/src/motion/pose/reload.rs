//! Having poses, and what plays on them, go on with a new edition of their bank.

use super::follow::change;
use super::source::duration_of;
use super::state::{Plan, Point, Source, layer_at, layer_mut, layer_of, plan_of};
use crate::clip::{Bank, Clip, ClipKind, Rig};
use crate::engine::{BlockMut, EngineMut, Slot};
use crate::math::Scalar;
use crate::motion::reload::Editions;
use crate::motion::timed;
use crate::store::{record_mut, words_for};

/// Counts each root's travel so far, while its old clips can still be read.
pub fn mark_roots<S: Scalar>(engine: &mut EngineMut) {
    engine.slots().for_each(|slot| change::<S>(engine, slot.0 as u32, &|_| {}));
}

/// Moves each layer over. One whose rig has gone, or has other joints, is left as if its bank had been removed.
pub fn carry_layers_over<S: Scalar>(engine: &mut EngineMut, old: Bank<S>, new: Bank<S>) {
    let renew = |source: &mut Source| {
        if source.bank == old.crc() {
            source.mix.clips = source.mix.clips.map(|clip| successor(clip, old, new).map_or(0, |clip| clip.offset()));
            source.bank = new.crc();
        }
    };
    for slot in engine.slots() {
        let offset = engine.record(slot).pooled().clip;
        let Some(layer) = layer_mut(engine, slot.0 as u32).map(|own| own.layer) else { continue };
        [&mut layer.to, &mut layer.from].into_iter().for_each(renew);
        let before = old.rig_at(offset).filter(|_| layer.bank == old.crc());
        if let Some(rig) = before.and_then(|before| new.rig(before.name()).filter(|rig| has_same_joints(&before, rig)))
        {
            layer.bank = new.crc();
            engine.update(slot, |record| record.pooled_mut().clip = rig.offset());
        }
    }
}

/// Moves a playback over, after its layer. It cannot go on without its rig and all its clips.
pub fn carry_over<S: Scalar>(engine: &mut EngineMut, slot: Slot, editions: &Editions<S>) -> Option<()> {
    let (record, old, new) = (*engine.record(slot), editions.old.bank(), editions.new.bank());
    let (&plan, points) = plan_of(engine, &record)?;
    let is_blend = !points.is_empty();
    let has_cues = points.iter().try_fold(editions.new.cue_marks().len() > 0, |has_cues, point| {
        Some(has_cues | (successor(point.clip, old, new)?.cue_marks().len() > 0))
    })?;
    layer_at(engine, plan.layer).filter(|own| own.layer.bank != old.crc())?;

    let payload = BlockMut::of(engine.pool.body_mut(record.pooled().block), record.pooled()).payload;
    for at in (words_for::<Plan>(1)..payload.len()).step_by(words_for::<Point>(1)) {
        let point: &mut Point = record_mut(payload, at)?;
        point.clip = successor(point.clip, old, new)?.offset();
    }
    // A blend takes the length of its mix at its next step.
    let length = if is_blend { plan.length } else { duration_of(&editions.new) };
    record_mut::<Plan>(payload, 0)?.length = length;
    engine.update(slot, |record| record.pooled_mut().clip = editions.new.offset());
    engine.note_reload(slot, has_cues);
    if !is_blend {
        layer_of(engine, slot).into_iter().for_each(|at| change::<S>(engine, at, &|layer| layer.to.length = length));
        timed::retime(engine, slot, editions, false);
    }
    Some(())
}

/// The timed clip that has the name of the old bank's at that offset.
fn successor<'a, S: Scalar>(offset: u32, old: Bank<S>, new: Bank<'a, S>) -> Option<Clip<'a, S>> {
    let before = old.clip_at(offset).filter(|_| offset != 0)?;
    new.find_clip(before.name_bytes(), None).filter(|clip| matches!(clip.kind(), ClipKind::Timed { .. }))
}

fn has_same_joints<S: Scalar>(old: &Rig<S>, new: &Rig<S>) -> bool {
    let is_same = |index| old.joint_at(index).map(|joint| joint.name) == new.joint_at(index).map(|joint| joint.name);
    (old.joint_count(), old.morph_count()) == (new.joint_count(), new.morph_count())
        && (0..old.joint_count()).all(is_same)
}
