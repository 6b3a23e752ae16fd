//! Keeping a layer in line with the playback that has it: as that starts, moves, jumps and ends.

use bytemuck::Zeroable;

use super::blend;
use super::mixer::Mixer;
use super::root::Root;
use super::source::fitted;
use super::state::{
    Coast, Fade, Layer, LayerMut, Mix, ROOT_MOTION, Source, layer_at, layer_mut, layer_of, plan_mut, plan_of, rig_of,
};
use crate::clip::BankId;
use crate::engine::{Emission, EngineMut, Flags, Moment, Position, Record, Slot, wake_on_timeline};
use crate::lanes::HORIZON;
use crate::math::{Curve, JointTransform, Scalar};
use crate::motion::timed;

/// Notes how the playback that a newcomer replaces would have gone on.
pub fn inherit<S: Scalar>(engine: &mut EngineMut, newcomer: &Record) {
    let owner = engine.channel_of(newcomer, 0).and_then(|channel| engine.channels.owner(channel));
    let coast = owner.map_or(Coast::zeroed(), |owner| {
        let old = engine.record(owner);
        Coast::of((old, engine.clock(old.clock)), (newcomer, engine.clock(newcomer.clock)))
    });
    plan_mut(engine, newcomer).into_iter().for_each(|plan| {
        (plan.coast, plan.is_in_phase) = (coast, plan.is_in_phase & u8::from(owner.is_some()));
    });
    owner.into_iter().for_each(|owner| keep_mix::<S>(engine, owner));
}

/// Has the layer of a blend hold the mix of this instant, as it will no longer follow the parameter.
pub fn keep_mix<S: Scalar>(engine: &mut EngineMut, slot: Slot) {
    if let Some(mix) = blend::mix_now::<S>(&engine.view(), engine.record(slot))
        && let Some(layer) = layer_of(engine, slot)
    {
        change::<S>(engine, layer, &|layer| layer.to.mix = mix);
    }
}

pub fn begin<S: Scalar>(engine: &mut EngineMut, slot: Slot) -> Option<()> {
    engine.update(slot, Record::enter);
    let blended = blend::mix_now::<S>(&engine.view(), engine.record(slot));
    blended.and_then(|mix| blend::retime::<S>(engine, slot, mix));
    let plan = *plan_of(engine, engine.record(slot))?.0;
    if plan.is_in_phase != 0 {
        let old = layer_at(engine, plan.layer)?.layer.to;
        timed::start_at(engine, slot, fitted(old.time, old.length, plan.length));
    }
    let record = engine.record(slot);
    let to = Source {
        bank: BankId::of(engine.bank(record.bank())).0[0],
        mix: blended.unwrap_or(Mix { clips: [record.pooled().clip, 0], weight: 0 }),
        time: time_of(engine, record),
        length: plan.length,
    };
    fade_to::<S>(engine, slot, to, plan.curve, plan.coast)
}

/// A playback has been put elsewhere on its timeline. A fade goes on from how the layer looks.
pub fn jumped<S: Scalar>(engine: &mut EngineMut, slot: Slot) -> Option<()> {
    keep_mix::<S>(engine, slot);
    let layer = layer_at(engine, layer_of(engine, slot)?)?.layer;
    let to = Source { time: time_of(engine, engine.record(slot)), ..layer.to };
    fade_to::<S>(engine, slot, to, plan_of(engine, engine.record(slot))?.0.curve, Coast::zeroed())
}

/// Gives a playback a fade in the place of any that it has. It starts at the next jump.
pub fn set_fade(engine: &mut EngineMut, slot: Slot, length: u32, curve: Curve) {
    engine.update(slot, |record| record.pooled_mut().fade_left = length);
    plan_mut(engine, &{ *engine.record(slot) }).into_iter().for_each(|plan| plan.curve = curve.code().into());
}

/// Gives a playback's layer a new source. `coast` is how the present one goes on.
#[inline(never)]
fn fade_to<S: Scalar>(engine: &mut EngineMut, slot: Slot, to: Source, curve: u16, coast: Coast) -> Option<()> {
    let (at, record, banks) = (layer_of(engine, slot)?, engine.record(slot), engine.banks);
    // A delay holds the layer as a fade does that has yet to start.
    let waits_unseen = record.flags.has(Flags::DELAYED) && !record.flags.has(Flags::SHOWS_IN_DELAY);
    let length = record.pooled().fade_left.max(waits_unseen.into());
    let old = *layer_at(engine, at)?.layer;
    let mut presence = S::ONE;
    if let Some(rig) = rig_of::<S, _>(engine, at, &old).filter(|_| length > 0) {
        let (mixer, frozen) = (Mixer::new(banks, &rig, &old, &old.to), layer_mut(engine, at)?.frozen);
        mixer.freeze::<JointTransform<S>>(&to, frozen);
        mixer.freeze::<S>(&to, frozen);
        presence = if at == old.base { S::ONE } else { mixer.presence() };
    }
    // There is room for one outgoing source. So a fade that is interrupted is frozen, and the root goes on with
    // whichever of its two had the more weight.
    let (is_frozen, share) = (old.fade.left > 0 && old.fade.presence != 0, old.fade.share::<S>(old.fade.left));
    let (from, coast) = if is_frozen && share.plus(share) < S::ONE {
        let reached = old.coast.after(&old.from, old.fade.length.wrapping_sub(old.fade.left));
        (Source { time: reached.time, ..old.from }, reached.coast)
    } else {
        (old.to, coast)
    };
    let fade = Fade { length, left: length, presence: presence.to_word(), curve, is_frozen: is_frozen.into() };
    change::<S>(engine, at, &|layer| *layer = Layer { to, from, coast, fade, ..*layer });
    Some(())
}

pub fn wake(engine: &mut EngineMut, slot: Slot, emission: Emission) {
    let stepped = plan_of(engine, engine.record(slot)).filter(|(plan, _)| plan.takes_steps != 0);
    if stepped.and_then(|(plan, _)| layer_at(engine, plan.layer)).is_some_and(|own| own.layer.has(ROOT_MOTION)) {
        count_travel(engine, slot);
    }
    wake_on_timeline(engine, slot, emission);
}

/// Moves a layer to where its playback is about to go, so that its root takes that for travel and not for a jump.
#[inline(never)]
fn count_travel(engine: &mut EngineMut, slot: Slot) -> Option<()> {
    let record = *engine.record(slot);
    let (cycle, forward) = (record.cycle(), record.is_forward());
    let Position { place, delay } = record.anchored(&cycle);
    let distance = record.behind(engine.clock(record.clock)).checked_sub(delay as u32)?;
    let LayerMut { layer, travel, .. } = layer_mut(engine, layer_of(engine, slot)?)?;
    let (travel, traversal) = (travel?, cycle.travel(place, forward, distance.into()));
    let laps = if cycle.yoyo { 0 } else { traversal.laps as i32 };
    travel.laps = if forward { travel.laps.wrapping_add(laps) } else { travel.laps.wrapping_sub(laps) };
    (layer.to.time, layer.fade.left) =
        (cycle.time(traversal.place) as u32, record.pooled().fade_left.saturating_sub(distance));
    Some(())
}

/// It has no lanes, so it stays due, and is woken by every advance.
pub fn evaluate<S: Scalar>(engine: &mut EngineMut, slot: Slot) {
    let Some((record, clock)) = engine.record_mut(slot) else { return };
    let (cycle, fade_left) = (record.cycle(), record.pooled().fade_left);
    let Position { place, delay } = record.anchored(&cycle);
    record.pooled_mut().alarm = clock.now.wrapping_add(clock.pace_at(record.speed).outer(delay).min(HORIZON));
    let is_running = record.is_running();
    engine.due.set(slot.0, is_running);
    if delay == 0 {
        move_to::<S>(engine, slot, cycle.time(place) as u32, fade_left);
    }
}

pub fn settle<S: Scalar>(engine: &mut EngineMut, slot: Slot, moment: Moment) {
    move_to::<S>(engine, slot, moment.time as u32, 0);
}

#[cfg_attr(not(target_os = "none"), inline(always))]
fn move_to<S: Scalar>(engine: &mut EngineMut, slot: Slot, time: u32, fade_left: u32) -> Option<()> {
    let at = layer_of(engine, slot)?;
    let layer = layer_mut(engine, at)?.layer;
    if !layer.has(ROOT_MOTION) {
        (layer.to.time, layer.fade.left) = (time, fade_left);
    } else if (layer.to.time, layer.fade.left) != (time, fade_left) {
        change::<S>(engine, at, &|layer| (layer.to.time, layer.fade.left) = (time, fade_left));
    }
    Some(())
}

/// A playback's clock has just completed a step.
pub fn step<S: Scalar>(engine: &mut EngineMut, slot: Slot) -> Option<()> {
    if blend::is_steady::<S>(&engine.view(), slot) {
        return None;
    }
    engine.wake(slot, Emission::AsItHappened);
    let at = layer_of(engine, slot).filter(|_| engine.record(slot).is_live())?;
    let mut to = layer_at(engine, at)?.layer.to;
    if let Some(mix) = blend::mix_now::<S>(&engine.view(), engine.record(slot)) {
        blend::retime::<S>(engine, slot, mix);
        let record = engine.record(slot);
        to = Source { mix, time: time_of(engine, record), length: plan_of(engine, record)?.0.length, ..to };
    }
    change::<S>(engine, at, &|layer| layer.to = to);
    Some(())
}

/// Changes a layer in a way that is no travel of its root, and so sets a new mark.
#[inline(never)]
pub fn change<S: Scalar>(engine: &mut EngineMut, slot: u32, change: &dyn Fn(&mut Layer)) {
    let moving = layer_at(engine, slot).filter(|own| own.layer.has(ROOT_MOTION));
    let (rig, banks) = (moving.and_then(|own| rig_of::<S, _>(engine, slot, own.layer)), engine.banks);
    let Some(LayerMut { layer, travel, .. }) = layer_mut(engine, slot) else { return };
    let Some(travel) = travel else { return change(layer) };
    rig.iter().for_each(|rig| Root::new(banks, rig, layer).commit(travel));
    change(layer);
    (travel.time, travel.fade_left, travel.laps) = (layer.to.time, layer.fade.left, 0);
}

fn time_of(engine: &EngineMut, record: &Record) -> u32 {
    record.cycle().time(record.position(engine.clock(record.clock)).place) as u32
}
