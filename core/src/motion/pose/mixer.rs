//! Working out a pose's values from its layers, when they are asked for.

use bytemuck::must_cast_slice;

use super::blend;
use super::element::{CHUNK, Element, Fading};
use super::source::Sampler;
use super::state::{ADDITIVE, Layer, LayerRef, Source, WHOLE_MASK, layers_from};
use crate::clip::Rig;
use crate::engine::{BankTable, Channel, View};
use crate::math::Scalar;

/// One layer by itself, at one instant.
pub struct Mixer<'a, 'r, S> {
    banks: &'a dyn BankTable,
    rig: &'r Rig<'a, S>,
    layer: &'r Layer,
    to: Sampler<'a, S>,
}

impl<'a, 'r, S: Scalar> Mixer<'a, 'r, S> {
    /// `to` is the layer's own source, or that with a later mix.
    #[inline]
    pub fn new(banks: &'a dyn BankTable, rig: &'r Rig<'a, S>, layer: &'r Layer, to: &Source) -> Self {
        Self { banks, rig, layer, to: Sampler::new(banks, rig, to) }
    }

    /// How far it has faded in over the layers below. With no clip, or one that has gone, it has no effect on them.
    pub fn presence(&self) -> S {
        let fade = &self.layer.fade;
        match self.to.clips[0] {
            None => S::ZERO,
            _ if fade.left == 0 => S::ONE,
            _ => S::lerp(S::from_word(fade.presence), S::ONE, fade.share(fade.left)),
        }
    }

    /// Writes its values from `first` on. An additive layer's are differences, and take at most a chunk.
    #[inline]
    pub fn write<T: Element<S>>(&self, frozen: &[u32], first: usize, out: &mut [T]) {
        self.sample(&self.to, self.layer.to.time, first, out);
        if self.layer.fade.left > 0 && self.layer.fade.presence != 0 {
            self.fade(frozen, first, out);
        }
    }

    /// Replaces the frozen values by its present ones, for a fade to `goal`.
    #[inline(never)]
    pub fn freeze<T: Element<S>>(&self, goal: &Source, frozen: &mut [u32]) {
        let (count, sampler) = (T::count(self.rig), Sampler::new(self.banks, self.rig, goal));
        let [mut values, mut goals] = [[T::NEUTRAL; CHUNK]; 2];
        for first in (0..count).step_by(CHUNK) {
            let size = CHUNK.min(count - first);
            let (Some(values), Some(goals)) = (values.get_mut(..size), goals.get_mut(..size)) else { return };
            self.write(frozen, first, values);
            self.sample(&sampler, goal.time, first, goals);
            for (index, (value, goal)) in (first..count).zip(values.iter().zip(goals)) {
                let place = frozen.get_mut(T::place(self.layer.joints.into(), index)..).unwrap_or_default();
                value.freeze(goal, &self.origin(index), place);
            }
        }
    }

    #[inline]
    fn sample<T: Element<S>>(&self, sampler: &Sampler<S>, time: u32, first: usize, out: &mut [T]) {
        match self.layer.has(ADDITIVE) {
            true => sampler.sample_differences(self.rig, time, first, out),
            false => sampler.sample(self.rig, time, first, out),
        }
    }

    fn origin<T: Element<S>>(&self, index: usize) -> T {
        if self.layer.has(ADDITIVE) { T::NEUTRAL } else { T::origin(self.rig, index) }
    }

    #[inline(never)]
    fn fade<T: Element<S>>(&self, frozen: &[u32], first: usize, out: &mut [T]) {
        let Layer { from, coast, fade, joints, .. } = self.layer;
        let (share, time) = (fade.share(fade.left), coast.after(from, fade.length.wrapping_sub(fade.left)).time);
        let sampler = (fade.is_frozen == 0).then(|| Sampler::new(self.banks, self.rig, from));
        let mut scratch = [T::NEUTRAL; CHUNK];
        for (nth, out) in out.chunks_mut(CHUNK).enumerate() {
            let (first, outgoing) = (first + nth * CHUNK, scratch.get_mut(..out.len()).unwrap_or_default());
            sampler.iter().for_each(|sampler| self.sample(sampler, time, first, outgoing));
            for (nth, (value, outgoing)) in out.iter_mut().zip(&*outgoing).enumerate() {
                let place = frozen.get(T::place((*joints).into(), first + nth)..).unwrap_or_default();
                let outgoing = sampler.is_some().then_some(outgoing);
                *value = value.faded(place, Fading { outgoing, origin: self.origin(first + nth), share });
            }
        }
    }
}

/// Writes all the values of a pose, whose first layer is `base`.
#[inline]
pub fn write<S: Scalar, T: Element<S>>(view: &View, rig: &Rig<S>, base: &LayerRef, out: &mut [T]) {
    Mixer::new(view.banks, rig, base.layer, &blend::shown::<S>(view, base)).write(base.frozen, 0, out);
    for (_, above) in layers_from(view, base.layer.next) {
        let weight = weight_of(above.layer, |channel| blend::read::<S>(view, channel));
        apply(view, rig, &above, (&blend::shown::<S>(view, &above), weight), out);
    }
}

#[inline]
pub fn weight_of<S: Scalar>(layer: &Layer, read: impl Fn(Channel) -> Option<S>) -> S {
    if layer.weight == Channel::default() { S::ONE } else { read(layer.weight).map_or(S::ZERO, S::within_unit) }
}

/// Puts a layer, which has this source and this weight, over the values of those below.
#[inline(never)]
pub fn apply<S: Scalar, T: Element<S>>(
    view: &View,
    rig: &Rig<S>,
    own: &LayerRef,
    (to, weight): (&Source, S),
    out: &mut [T],
) {
    let mixer = Mixer::new(view.banks, rig, own.layer, to);
    let weight = weight.times(mixer.presence());
    if weight == S::ZERO {
        return;
    }
    let (mask, mut scratch): (&[[u16; 2]], _) = (must_cast_slice(own.tail), [T::NEUTRAL; CHUNK]);
    for (nth, out) in out.chunks_mut(CHUNK).enumerate() {
        let values = scratch.get_mut(..out.len()).unwrap_or_default();
        mixer.write(own.frozen, nth * CHUNK, values);
        for (index, (below, value)) in out.iter_mut().zip(&*values).enumerate() {
            let share = mask.as_flattened().get(T::joint_of(rig, nth * CHUNK + index));
            match share.map_or(weight, |&share| S::ratio(WHOLE_MASK.min(share.into()), WHOLE_MASK).times(weight)) {
                none if none == S::ZERO => {}
                weight if own.layer.has(ADDITIVE) => *below = below.added(value, weight),
                whole if whole == S::ONE => *below = *value,
                weight => below.mix(value, weight),
            }
        }
    }
}
