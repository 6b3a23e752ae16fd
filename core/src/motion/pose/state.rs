//! What a pose is made from. It holds no transforms, but for those that a fade starts from.
//!
//! A pose is a list of layers, of which the first is its base. Each is a stored record with a block, and has a channel
//! whose only use is to be owned. So claims, priorities, followers and states treat a pose like anything else.

use bytemuck::{Pod, Zeroable};

use crate::clip::{Bank, BankId, Rig};
use crate::engine::{BankTable, Block, BlockMut, Channel, Engine, EngineMut, Phase, Record, Slot};
use crate::lanes::Kind;
use crate::math::{Curve, Scalar};
use crate::store::{Access, Arena, Shared, record, record_mut, records, words_for};

/// The words of a frozen joint.
pub const FROZEN_WORDS: usize = 5;
/// The end of the list of layers.
pub const NO_LAYER: u32 = u32::MAX;

/// One clip, or two in step, at a time.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Source {
    /// The CRC of the clips' bank, which may since have been removed.
    pub bank: u32,
    pub mix: Mix,
    /// Of a pass that lasts `length`, into which each clip is fitted. It stays at its end from there on.
    pub time: u32,
    pub length: u32,
}

#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Mix {
    /// Where they are in their bank, or 0 for none.
    pub clips: [u32; 2],
    /// The second's share.
    pub weight: u32,
}

/// How the source that is being faded from goes on, now that it has no playback.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Coast {
    /// Its ticks for each of the fade's, in Q16.16.
    pub rate: u32,
    /// The most that this holds is for ever.
    pub passes_left: u16,
    pub yoyo: u8,
    pub is_falling: u8,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Fade {
    pub length: u32,
    pub left: u32,
    /// How far the layer had faded in when this began. It is 0 until something has played on it.
    pub presence: u32,
    pub curve: u16,
    /// Whether it starts from the frozen transforms alone. The outgoing source then gives only root motion.
    pub is_frozen: u16,
}

impl Fade {
    /// A curve that overshoots is cut off, or it would take a number past the clip's.
    pub fn share<S: Scalar>(&self, left: u32) -> S {
        let (curve, elapsed) =
            (Curve::from_code(self.curve as u8).unwrap_or(Curve::Linear), self.length.wrapping_sub(left));
        if left == 0 {
            S::ONE
        } else {
            S::ease_block(curve, &[S::progress(elapsed, S::rate(self.length.max(1)))])[0].within_unit()
        }
    }
}

/// The start of a layer's block. The frozen joints and morph weights follow, and then its mask or its root's travel.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Layer {
    /// The CRC of the rig's bank.
    pub bank: u32,
    pub joints: u16,
    pub morphs: u16,
    pub traits: u16,
    pub root: u16,
    /// The slots of the pose's first layer, and of the one after this.
    pub base: u32,
    pub next: u32,
    pub weight: Channel,
    pub to: Source,
    pub from: Source,
    pub coast: Coast,
    pub fade: Fade,
}

pub const ADDITIVE: u16 = 1;
pub const MASKED: u16 = 2;
pub const ROOT_MOTION: u16 = 4;
pub const ROOT_TURN: u16 = 8;
pub const ROOT_HEIGHT: u16 = 16;

/// A mask's weight of 1.
pub const WHOLE_MASK: u32 = 1 << 15;

impl Layer {
    #[inline(always)]
    pub fn has(&self, traits: u16) -> bool {
        self.traits & traits != 0
    }

    #[inline]
    pub const fn frozen_words(joints: usize, morphs: usize) -> usize {
        joints * FROZEN_WORDS + morphs
    }

    /// The words that follow it.
    pub fn tail_words(&self) -> usize {
        let joints = usize::from(self.joints);
        let mask = if self.has(MASKED) { words_for::<u16>(joints) } else { 0 };
        let travel = if self.has(ROOT_MOTION) { words_for::<Travel>(1) } else { 0 };
        Self::frozen_words(joints, self.morphs.into()) + mask + travel
    }

    /// Of the pool, with the block's head and the layer's channel.
    pub fn block_words(&self) -> usize {
        Arena::<Shared>::BLOCK_WORDS + words_for::<Self>(1) + self.tail_words() + 1
    }

    #[inline]
    pub fn frozen_end(&self) -> usize {
        Self::frozen_words(self.joints.into(), self.morphs.into())
    }
}

/// The most of the pool that a layer of any kind takes, with a clip that plays on it.
pub const fn pool_words(joints: usize, morphs: usize) -> usize {
    let (mask, travel) = (words_for::<u16>(joints), words_for::<Travel>(1));
    let layer = words_for::<Layer>(1) + Layer::frozen_words(joints, morphs) + if mask > travel { mask } else { travel };
    // Each block ends in the layer's channel.
    layer + words_for::<Plan>(1) + 2 * (Arena::<Shared>::BLOCK_WORDS + 1)
}

/// Three wide numbers, and an angle of which 2³² are a turn.
pub type StrideWords = [u32; 7];

/// How far a root has gone. The *mark* is the latest step, jump or change of clip.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Travel {
    /// Up to the mark.
    pub total: StrideWords,
    /// The source's time and what was left of the fade at the mark, and the loops forwards since.
    pub time: u32,
    pub fade_left: u32,
    pub laps: i32,
    /// What the caller has had. It depends on the size of steps, and so is no part of the logical state.
    pub taken: StrideWords,
}

/// The start of a playback's block. A blend's [`Point`]s follow.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Plan {
    /// The slot of its layer.
    pub layer: u32,
    pub parameter: Channel,
    /// Of a pass. The record's own may be longer, to wait for a fade.
    pub length: u32,
    pub curve: u16,
    /// Whether its clock must stop at each step for it.
    pub takes_steps: u8,
    /// Whether it starts at the phase of the playback that it replaces.
    pub is_in_phase: u8,
    /// Of the playback that it replaces.
    pub coast: Coast,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Point {
    pub position: u32,
    pub clip: u32,
}

pub struct LayerRef<'a> {
    pub layer: &'a Layer,
    pub frozen: &'a [u32],
    pub tail: &'a [u32],
    pub channel: usize,
}

pub struct LayerMut<'a> {
    pub layer: &'a mut Layer,
    pub frozen: &'a mut [u32],
    pub travel: Option<&'a mut Travel>,
}

#[inline]
fn is_layer(record: &Record) -> bool {
    record.kind() == Kind::POSE && record.phase() == Phase::STORED
}

#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn layer_at<'e, A: Access>(engine: &'e Engine<A>, slot: u32) -> Option<LayerRef<'e>> {
    let Block { payload, channels, .. } =
        engine.block(engine.playbacks.get(slot as usize).filter(|own| is_layer(own))?);
    let layer: &Layer = record(payload, 0)?;
    let (frozen, tail) = payload.get(words_for::<Layer>(1)..)?.split_at_checked(layer.frozen_end())?;
    Some(LayerRef { layer, frozen, tail, channel: *channels.first()? as usize })
}

#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn layer_mut<'e>(engine: &'e mut EngineMut, slot: u32) -> Option<LayerMut<'e>> {
    let pooled = engine.playbacks.get(slot as usize).filter(|own| is_layer(own))?.pooled();
    let payload = BlockMut::of(engine.pool.body_mut(pooled.block), pooled).payload;
    let (head, rest) = payload.split_at_mut_checked(words_for::<Layer>(1))?;
    let layer: &mut Layer = record_mut(head, 0)?;
    let (frozen, tail) = rest.split_at_mut_checked(layer.frozen_end())?;
    let travel = if layer.has(ROOT_MOTION) { record_mut(tail, 0) } else { None };
    Some(LayerMut { layer, frozen, travel })
}

/// A pose's layers from one on, with their slots. No list that calls have made is longer than the table.
pub fn layers_from<'e, A: Access>(engine: &'e Engine<A>, slot: u32) -> impl Iterator<Item = (u32, LayerRef<'e>)> {
    let at = |slot| Some((slot, layer_at(engine, slot)?));
    core::iter::successors(at(slot), move |(_, own)| at(own.layer.next)).take(engine.playbacks.len())
}

#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn plan_of<'e, A: Access>(engine: &'e Engine<A>, record: &Record) -> Option<(&'e Plan, &'e [Point])> {
    let payload = engine.block(record).payload;
    let (plan, points) = payload.split_at_checked(words_for::<Plan>(1)).filter(|_| record.kind() == Kind::POSE_CLIP)?;
    Some((crate::store::record(plan, 0)?, records(points, 0, points.len() / words_for::<Point>(1))?))
}

pub fn plan_mut<'e>(engine: &'e mut EngineMut, record: &Record) -> Option<&'e mut Plan> {
    record_mut(engine.pool.body_mut(record.pooled().block), 0)
}

/// The slot of the layer that a playback has, unless it waits for that or has released it.
#[inline]
pub fn layer_of<A: Access>(engine: &Engine<A>, slot: Slot) -> Option<u32> {
    let Block { payload, channels, .. } = engine.block(engine.record(slot));
    let plan: &Plan = record(payload, 0)?;
    engine.channels.is_owned_by(*channels.first()? as usize, slot).then_some(plan.layer)
}

/// The bank of that CRC. It looks in the slot `hint` first.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub fn bank_with<S: Scalar>(banks: &dyn BankTable, crc: u32, hint: u8) -> Option<Bank<'_, S>> {
    let is_it = |bytes: &&[u8]| BankId::of(bytes).0[0] == crc && !bytes.is_empty();
    let search = || (0..=u8::MAX).map_while(|slot| banks.bank(slot)).find(is_it);
    banks.bank(hint).filter(is_it).or_else(search).map(Bank::from_checked)
}

/// The rig of the layer in a slot, while its bank is there.
#[inline]
pub fn rig_of<'a, S: Scalar, A: Access>(engine: &Engine<'a, A>, slot: u32, layer: &Layer) -> Option<Rig<'a, S>> {
    let record = engine.record(Slot(slot as usize));
    bank_with(engine.banks, layer.bank, record.bank())?.rig_at(record.pooled().clip)
}
