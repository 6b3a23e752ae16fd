//! Poses: clips on a rig's joints, with fades, blends, layers and root motion.
//!
//! An advance only moves times on. The transforms are worked out when they are asked for, in the caller's memory.

mod ahead;
mod blend;
mod build;
mod element;
mod follow;
mod mixer;
mod refit;
mod reload;
mod root;
mod source;
mod state;

use self::blend::Cues;
pub use self::build::{Clips, Draft, MAX_BLEND_CLIPS, build, unlink};
use self::element::Element;
pub use self::follow::set_fade;
pub use self::reload::{carry_layers_over, carry_over, mark_roots, room_for_layers};
use self::root::Root;
pub use self::root::RootMotion;
pub use self::state::{ADDITIVE, MASKED, ROOT_HEIGHT, ROOT_MOTION, ROOT_TURN, layer_at, layers_from, pool_words};
use self::state::{LayerRef, Plan, Travel, layer_mut, plan_of, rig_of};
use crate::clip::{BankId, Rig};
use crate::engine::{
    Digest, Driver, Drivers, EngineMut, Error, Misfit, POOL, Pool, Poses, Slot, Time, Timed, View, require,
};
use crate::lanes::Kind;
use crate::math::{JointTransform, Scalar};
use crate::store::record;

/// The pool's table leads to this kind's, so that an animator needs no place for it.
#[inline]
pub fn bring<S: Scalar>(drivers: &mut Drivers) {
    drivers.pool = Some(&const { Pool { poses: Some(&const { poses::<S>() }), dismantle: dismantle::<S>, ..POOL } });
}

const fn poses<S: Scalar>() -> Poses {
    let timed = Timed {
        wake: follow::wake,
        evaluate: follow::evaluate::<S>,
        values: |_, _, _, _| {},
        emit: |own, payload, bank, span, emitter| {
            let cues = record(payload, 0).and_then(|plan: &Plan| Cues::of(bank, own, plan.length));
            cues.into_iter().for_each(|cues| cues.emit(bank, own.bank(), span, emitter));
        },
        jumped: |engine, slot| _ = follow::jumped::<S>(engine, slot),
        unseen: None,
        rotations: None,
    };
    Poses {
        driver: Driver {
            kind: Kind::POSE_CLIP,
            tier: 0,
            inherit: follow::inherit::<S>,
            begin: |engine, slot| _ = follow::begin::<S>(engine, slot),
            read: |_, _, _| None,
            digest,
            time: Time::Timed(timed),
        },
        settle: follow::settle::<S>,
        time_to_next_step,
        step_all: step_all::<S>,
        time_of_label: |view, record, time| {
            let cues =
                plan_of(view, record).and_then(|(plan, _)| Cues::of(view.bank(record.bank()), record, plan.length));
            cues.map_or(time, |cues| cues.reached(time))
        },
        uses_bank,
    }
}

/// A playback that ends by itself may do so before the advance has reached the parameter's value at that instant. One that
/// a reload has left behind names clips of the old bank.
fn dismantle<S: Scalar>(engine: &mut EngineMut, slot: Slot) {
    let record = engine.record(slot);
    if record.kind() == Kind::POSE_CLIP && !record.is_outdated() && !engine.is_advancing {
        follow::keep_mix::<S>(engine, slot);
    }
    (POOL.dismantle)(engine, slot);
}

#[inline]
fn takes_steps(engine: &EngineMut, slot: Slot) -> bool {
    let record = engine.record(slot);
    record.kind() == Kind::POSE_CLIP && plan_of(engine, record).is_some_and(|(plan, _)| plan.takes_steps != 0)
}

/// A playback on a pose is due for as long as it runs, so only those that are due are looked at.
fn time_to_next_step(engine: &EngineMut, mut time: u32) -> u32 {
    for (index, clock) in engine.clocks.iter().enumerate().filter(|(_, clock)| clock.live > 0) {
        let Some(until) = clock.time_until(clock.ticks_to_next_step().into(), engine.elapsed) else { continue };
        let mut due = core::iter::successors(engine.due.next(0), |&slot| engine.due.next(slot + 1)).map(Slot);
        if until < time && due.any(|slot| usize::from(engine.record(slot).clock) == index && takes_steps(engine, slot))
        {
            time = until.max(1);
        }
    }
    time
}

fn step_all<S: Scalar>(engine: &mut EngineMut) {
    let mut next = engine.due.next(0).filter(|_| engine.clocks.iter().any(|clock| clock.is_on_step(engine.elapsed)));
    while let Some(slot) = next.map(Slot) {
        if takes_steps(engine, slot) && engine.clock(engine.record(slot).clock).is_on_step(engine.elapsed) {
            follow::step::<S>(engine, slot);
        }
        next = engine.due.next(slot.0 + 1);
    }
}

/// Whether a pose needs the bank in a slot, for its rig or for a clip that it shows.
fn uses_bank(view: &View, slot: u8) -> bool {
    let crc = BankId::of(view.bank(slot)).0[0];
    let mut layers = view.slots().filter_map(|slot| layer_at(view, slot.0 as u32)).map(|own| own.layer);
    layers.any(|layer| layer.bank == crc || layer.to.bank == crc || (layer.fade.left > 0 && layer.from.bank == crc))
}

/// Slots and generations differ between targets, so a layer is known by its channel's index.
fn digest(view: &View, slot: Slot, digest: Digest) {
    let channel_of = |slot| layer_at(view, slot).map_or(u32::MAX, |own| own.channel as u32);
    let index = |channel| view.find_channel(channel).map_or(u32::MAX, |index| index as u32);
    if let Some((plan, points)) = plan_of(view, view.record(slot)) {
        digest(&[index(plan.parameter), plan.length, plan.curve.into()]);
        digest(bytemuck::must_cast_slice(points));
    } else if let Some(LayerRef { layer, frozen, tail, .. }) = layer_at(view, slot.0 as u32) {
        digest(&[index(layer.weight), channel_of(layer.next), layer.traits.into(), layer.root.into()]);
        digest(bytemuck::must_cast_slice(&[layer.to, layer.from]));
        digest(bytemuck::must_cast_slice(&[layer.coast]));
        digest(bytemuck::must_cast_slice(&[layer.fade]));
        digest(frozen);
        let logical = if layer.has(ROOT_MOTION) { tail.get(..core::mem::offset_of!(Travel, taken) / 4) } else { None };
        digest(logical.unwrap_or(tail));
    }
}

/// The first layer of the pose that has the one in `slot`, and its rig.
#[cfg_attr(not(target_os = "none"), inline(always))]
fn base_of<'e, S: Scalar>(view: &'e View, slot: u32) -> Result<(LayerRef<'e>, Rig<'e, S>), Error> {
    let mut own = layer_at(view, slot).ok_or(Error::StalePose)?;
    let base = own.layer.base;
    if base != slot {
        own = layer_at(view, base).ok_or(Error::StalePose)?;
    }
    let rig = rig_of(view, base, own.layer).ok_or(Error::UnknownBank)?;
    Ok((own, rig))
}

#[inline]
fn room_for<'o, S: Scalar, T: Element<S>>(rig: &Rig<S>, out: &'o mut [T]) -> Result<&'o mut [T], Error> {
    let needed = T::count(rig);
    out.get_mut(..needed).ok_or(Error::BufferTooSmall { needed })
}

/// With a time, they are that many of the host's ticks ahead.
#[inline(always)]
pub fn local_transforms<S: Scalar>(
    view: &View,
    slot: u32,
    ahead: Option<u32>,
    out: &mut [JointTransform<S>],
) -> Result<(), Error> {
    let (base, rig) = base_of(view, slot)?;
    let out = room_for(&rig, out)?;
    write(view, &rig, &base, ahead, out);
    if let Some(local) = out.get_mut(usize::from(base.layer.root)).filter(|_| base.layer.has(ROOT_MOTION)) {
        Root::new(view.banks, &rig, base.layer).pin(local);
    }
    Ok(())
}

#[inline(always)]
pub fn morph_weights<S: Scalar>(view: &View, slot: u32, ahead: Option<u32>, out: &mut [S]) -> Result<(), Error> {
    let (base, rig) = base_of::<S>(view, slot)?;
    room_for(&rig, out).map(|out| write(view, &rig, &base, ahead, out))
}

#[inline(always)]
fn write<S: Scalar, T: Element<S>>(view: &View, rig: &Rig<S>, base: &LayerRef, ahead: Option<u32>, out: &mut [T]) {
    match ahead {
        None => mixer::write(view, rig, base, out),
        Some(time) => ahead::write(view, rig, base, time, out),
    }
}

pub fn take_root_motion<S: Scalar>(engine: &mut EngineMut, slot: u32) -> Result<RootMotion<S>, Error> {
    let slot = layer_at(engine, slot).ok_or(Error::StalePose)?.layer.base;
    let (layer, banks) = (*layer_at(engine, slot).ok_or(Error::StalePose)?.layer, engine.banks);
    require(layer.has(ROOT_MOTION), Misfit::NoRootMotion)?;
    let rig = rig_of(engine, slot, &layer).ok_or(Error::UnknownBank)?;
    let travel = layer_mut(engine, slot).and_then(|own| own.travel).ok_or(Error::StalePose)?;
    Ok(Root::new(banks, &rig, &layer).take(travel))
}
