//! Fitting a layer to a new edition of its rig, whose joints are matched by name.

use bytemuck::{must_cast_slice, must_cast_slice_mut};

use super::element::Element;
use super::state::{ADDITIVE, FROZEN_WORDS, Layer, MASKED, ROOT_MOTION, layer_at};
use crate::clip::{Bank, Rig};
use crate::engine::{EngineMut, Slot, View};
use crate::math::{JointTransform, Scalar};
use crate::store::{record_mut, words_for};

/// A layer's rig before and after.
pub struct Rigs<'a, S> {
    old: Rig<'a, S>,
    pub new: Rig<'a, S>,
}

impl<'a, S: Scalar> Rigs<'a, S> {
    /// Those of the layer in a slot, with that, if both banks have its rig.
    pub fn of(view: &View, slot: Slot, old: Bank<'a, S>, new: Bank<'a, S>) -> Option<(Self, Layer)> {
        let layer = *layer_at(view, slot.0 as u32).filter(|own| own.layer.bank == old.crc())?.layer;
        let old = old.rig_at(view.record(slot).pooled().clip)?;
        Some((Self { old, new: new.rig(old.name())? }, layer))
    }

    pub fn have_same_joints(&self) -> bool {
        let is_same = |joint| self.former(joint) == Some(joint) && self.old.morphs(joint) == self.new.morphs(joint);
        self.old.joint_count() == self.new.joint_count() && (0..self.new.joint_count()).all(is_same)
    }

    /// The old joint that has a new one's name.
    fn former(&self, joint: usize) -> Option<usize> {
        self.old.find_joint(self.new.joint_at(joint)?.name)
    }

    /// The layer for the new rig, unless that lacks the joint whose motion it takes out.
    pub fn refitted(&self, layer: &Layer) -> Option<Layer> {
        let root = match layer.has(ROOT_MOTION) {
            true => self.new.find_joint(self.old.joint_at(layer.root.into())?.name)?,
            false => 0,
        };
        Some(Layer {
            joints: self.new.joint_count() as u16,
            morphs: self.new.morph_count() as u16,
            root: root as u16,
            ..*layer
        })
    }

    /// Gives a layer a block for the new joints. A joint that is new fades from rest, and is masked as its parent is.
    pub fn rebuild(&self, engine: &mut EngineMut, slot: Slot) -> Option<()> {
        let (before, channel) = layer_at(engine, slot.0 as u32).map(|own| (*own.layer, own.channel))?;
        let (layer, block, top) = (self.refitted(&before)?, engine.record(slot).pooled().block, engine.pool.top());
        let (old, new) = engine.pool.words_from_mut(block).split_at_mut_checked(top.checked_sub(block)? as usize)?;
        let (old_frozen, old_tail) = old.get(words_for::<Layer>(1)..)?.split_at_checked(before.frozen_end())?;
        let (head, rest) = new.split_at_mut_checked(words_for::<Layer>(1))?;
        let (last, rest) = rest.get_mut(..=layer.tail_words())?.split_last_mut()?;
        rest.iter_mut().for_each(|word| *word = 0);
        let (frozen, tail) = rest.split_at_mut_checked(layer.frozen_end())?;
        (*record_mut(head, 0)?, *last) = (layer, channel as u32);
        self.move_frozen(&layer, old_frozen, frozen)?;
        match layer.has(MASKED) {
            true => self.move_mask(old_tail, tail)?,
            false => copy(old_tail, tail),
        }
        engine.pool.seal((words_for::<Layer>(1) + layer.tail_words() + 1) as u32);
        engine.pool.commit(slot.0);
        engine.pool.free(block);
        engine.update(slot, |record| record.pooled_mut().block = top);
        Some(())
    }

    fn move_frozen(&self, layer: &Layer, old: &[u32], new: &mut [u32]) -> Option<()> {
        let old_morphs = old.get(S::place(self.old.joint_count(), 0)..)?;
        let (joints, morphs) = new.split_at_mut_checked(S::place(layer.joints.into(), 0))?;
        if !layer.has(ADDITIVE) {
            S::sample(&self.new, None, 0, 0, bytemuck::try_cast_slice_mut(morphs).ok()?);
        }
        for (joint, place) in joints.as_chunks_mut::<FROZEN_WORDS>().0.iter_mut().enumerate() {
            let Some(former) = self.former(joint) else {
                let still = JointTransform::<S>::IDENTITY;
                still.freeze(&still, &still, place);
                continue;
            };
            copy(old.get(former * FROZEN_WORDS..)?, place);
            copy(old_morphs.get(self.old.morphs(former))?, morphs.get_mut(self.new.morphs(joint))?);
        }
        Some(())
    }

    fn move_mask(&self, old: &[u32], new: &mut [u32]) -> Option<()> {
        let old = must_cast_slice::<_, [u16; 2]>(old).as_flattened();
        let new = must_cast_slice_mut::<_, [u16; 2]>(new).as_flattened_mut();
        for joint in 0..self.new.joint_count() {
            let own = self.former(joint).and_then(|former| old.get(former));
            let weight = own.or_else(|| new.get(self.new.parent(joint)?)).copied().unwrap_or(0);
            *new.get_mut(joint)? = weight;
        }
        Some(())
    }
}

/// As many words as the shorter has.
fn copy(from: &[u32], to: &mut [u32]) {
    to.iter_mut().zip(from).for_each(|(to, from)| *to = *from);
}
