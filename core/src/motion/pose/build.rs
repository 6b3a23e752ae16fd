//! Making and removing layers, and checking and building what is to play on one.

use bytemuck::Zeroable;

use super::source::duration_of;
use super::state::{Layer, MASKED, NO_LAYER, Plan, Point, ROOT_MOTION, WHOLE_MASK, layer_at, layer_mut, layers_from};
use crate::clip::{BankId, Clip, ClipKind, Rig};
use crate::engine::{
    Channel, EngineMut, Error, Flags, Misfit, Options, Outline, Playback, Record, Resource, require, slot_of,
};
use crate::lanes::Kind;
use crate::math::joint::WIDE_BITS;
use crate::math::{Scalar, Ticks};
use crate::motion::timed;

/// The most clips in a blend.
pub const MAX_BLEND_CLIPS: usize = 16;

/// A layer that is about to be made.
pub struct Draft<'a, S> {
    pub layer: Layer,
    /// The slot of the rig's bank, and where in that it is.
    pub rig: (u8, u32),
    pub mask: &'a [S],
}

impl<'a, S: Scalar> Draft<'a, S> {
    /// The base of a new pose.
    pub fn base(engine: &EngineMut, rig: &Rig<S>, traits: u16, root: usize) -> Result<Self, Error> {
        let id = BankId::of(rig.bank().as_bytes());
        let slot = slot_of(engine.banks, id).ok_or(Error::UnknownBank)?;
        require(root < rig.joint_count(), Error::UnknownJoint)?;
        let (joints, morphs) = (rig.joint_count() as u16, rig.morph_count() as u16);
        let mut layer = Layer { bank: id.0[0], joints, morphs, traits, root: root as u16, ..Layer::zeroed() };
        (layer.base, layer.fade.presence) = (NO_LAYER, S::ONE.to_word());
        Ok(Self { layer, rig: (slot, rig.offset()), mask: &[] })
    }

    /// A layer on top of the pose that has the layer in `slot`.
    pub fn above(engine: &EngineMut, slot: u32, traits: u16, weight: Channel, mask: &'a [S]) -> Result<Self, Error> {
        let Layer { bank, joints, morphs, base, .. } = *layer_at(engine, slot).ok_or(Error::StalePose)?.layer;
        let layer = Layer { bank, joints, morphs, traits, base, weight, ..Layer::zeroed() };
        require(weight == Channel::default() || engine.find_channel(weight).is_ok(), Error::StaleChannel)?;
        require(!layer.has(MASKED) || mask.len() == usize::from(joints), Misfit::MaskLength)?;
        require(mask.iter().all(|&weight| S::ZERO <= weight && weight <= S::ONE), Misfit::MaskWeight)?;
        let record = engine.playbacks.get(slot as usize).ok_or(Error::StalePose)?;
        Ok(Self { layer, rig: (record.bank(), record.pooled().clip), mask })
    }

    /// Makes it, given that there is room for that, for a record and for a channel.
    pub fn add(&self, engine: &mut EngineMut) -> Result<Playback, Error> {
        let (tag, slot): (_, u32) = (engine.tag(), engine.head.roots.free_playback as _);
        let channel =
            engine.channels.add(&mut engine.head.roots.free_channel, 0, tag).ok_or(Error::Full(Resource::Channels))?;
        engine.pull_channel(channel.index());
        let mut record = Record::draft(Kind::POSE, Flags::NONE, 0);
        record.set_bank(self.rig.0);
        record.pooled_mut().clip = self.rig.1;
        let base = if self.layer.base == NO_LAYER { slot } else { self.layer.base };
        engine.build(&mut record, &Options::new(), &|out, _, _| {
            out.put(Layer { base, next: NO_LAYER, ..self.layer })?;
            let tail = out.reserve(self.layer.tail_words())?;
            let mask = tail.get_mut(Layer::frozen_words(self.layer.joints.into(), self.layer.morphs.into())..);
            let mask: &mut [[u16; 2]] = bytemuck::must_cast_slice_mut(mask.unwrap_or_default());
            for (place, weight) in mask.as_flattened_mut().iter_mut().zip(self.mask) {
                *place = (weight.to_wide() >> (WIDE_BITS - WHOLE_MASK.ilog2())) as u16;
            }
            out.put(channel.index() as u32)?;
            Ok(Outline { width: 1, ..Outline::default() })
        })?;
        let top = layers_from(engine, base).last().map_or(NO_LAYER, |(top, _)| top);
        layer_mut(engine, top).into_iter().for_each(|top| top.layer.next = slot);
        engine.store(record)
    }
}

/// Takes a layer out of its pose's list.
pub fn unlink(engine: &mut EngineMut, slot: u32) -> Option<()> {
    let Layer { base, next, .. } = *layer_at(engine, slot)?.layer;
    let (below, _) = layers_from(engine, base).find(|(_, below)| below.layer.next == slot)?;
    layer_mut(engine, below).map(|below| below.layer.next = next)
}

/// What plays on a pose: one clip, or with a parameter a blend of several.
#[derive(Clone, Copy)]
pub struct Clips<'a, S> {
    pub points: &'a [(S, Clip<'a, S>)],
    pub parameter: Option<Channel>,
}

/// Builds a block at the pool's top, and returns the draft that goes with it.
#[inline(never)]
pub fn build<S: Scalar>(
    engine: &mut EngineMut,
    clips: Clips<S>,
    slot: u32,
    options: &Options,
) -> Result<Record, Error> {
    let own = layer_at(engine, slot).ok_or(Error::StalePose)?;
    let takes_steps = own.layer.has(ROOT_MOTION) || clips.parameter.is_some();
    let channel = engine.channels.handle(own.channel, engine.tag()).ok_or(Error::StalePose)?;
    let [(_, first), ..] = clips.points else { return Err(Misfit::BlendCount.into()) };
    let (bank, mut length, mut emits, mut previous) = (BankId::of(first.bank().as_bytes()), 0, false, None);
    require(clips.points.len() <= MAX_BLEND_CLIPS, Misfit::BlendCount)?;
    require(options.slots.is_empty(), Misfit::ClipSlots)?;
    for (position, clip) in clips.points {
        let position = position.admit()?;
        require(matches!(clip.kind(), ClipKind::Timed { .. }), Misfit::PosePhysics)?;
        require(BankId::of(clip.bank().as_bytes()) == bank, Misfit::BlendBanks)?;
        require(previous.replace(position).is_none_or(|previous| previous < position), Misfit::BlendOrder)?;
        (length, emits) = (length.max(duration_of(clip)), emits || clip.cue_marks().len() > 0);
    }
    clips.parameter.map(|parameter| engine.find_channel(parameter)).transpose()?;

    let mut timing = options.timing;
    timing.is_endless |= first.loops() && length > 0 && !options.has_repeat;
    let mut draft = engine.draft(Kind::POSE_CLIP, options, timing, first.starts_paused())?;
    draft.set_bank(slot_of(engine.banks, bank).ok_or(Error::UnknownBank)?);
    draft.pooled_mut().clip = first.offset();
    timed::draft(&mut draft, Ticks::new(length), timing, options)?;
    draft.set_pooled_delay((draft.delay() as u32).checked_add(first.delay()).ok_or(Error::TooLong)?);

    let outline = Outline { length: draft.length(), width: 1, is_open: false, emits };
    let (parameter, curve) = (clips.parameter.unwrap_or_default(), options.fade_curve.code().into());
    engine.build(&mut draft, options, &|out, _, _| {
        let (takes_steps, is_in_phase) = (takes_steps.into(), options.is_in_phase.into());
        out.put(Plan { layer: slot, parameter, length, curve, takes_steps, is_in_phase, ..Plan::zeroed() })?;
        for (position, clip) in clips.points.iter().filter(|_| clips.parameter.is_some()) {
            out.put(Point { position: position.flushed().to_word(), clip: clip.offset() })?;
        }
        out.put(channel.index() as u32)?;
        Ok(outline)
    })?;
    Ok(draft)
}
