//! A pose's values a little later, worked out without changing anything.

use super::blend::mix_at;
use super::element::Element;
use super::mixer::{Mixer, apply, weight_of};
use super::state::{Layer, LayerRef, layers_from, plan_of};
use crate::clip::Rig;
use crate::engine::{Channel, View};
use crate::math::Scalar;
use crate::motion::ahead::{moment_ahead, value_ahead};

/// Writes all the values of a pose after `time` more of the host's ticks. A blend keeps its present pace.
pub fn write<S: Scalar, T: Element<S>>(view: &View, rig: &Rig<S>, base: &LayerRef, time: u32, out: &mut [T]) {
    let layer = later::<S>(view, base, time);
    Mixer::new(view.banks, rig, &layer, &layer.to).write(base.frozen, 0, out);
    for (_, above) in layers_from(view, base.layer.next) {
        let layer = later::<S>(view, &above, time);
        let weight = weight_of(&layer, |channel| read::<S>(view, channel, time));
        apply(view, rig, &LayerRef { layer: &layer, ..above }, (&layer.to, weight), out);
    }
}

#[inline(never)]
fn later<S: Scalar>(view: &View, own: &LayerRef, time: u32) -> Layer {
    let mut layer = *own.layer;
    let Some(record) = view.channels.owner(own.channel).map(|owner| view.record(owner)) else { return layer };
    if let Some((moment, distance)) = moment_ahead(view, record, time) {
        let left = u64::from(record.pooled().fade_left).saturating_sub(distance) as u32;
        (layer.to.time, layer.fade.left) = (moment.time as u32, left);
    }
    let mix = plan_of(view, record).and_then(|(plan, points)| mix_at(points, read::<S>(view, plan.parameter, time)?));
    layer.to.mix = mix.unwrap_or(layer.to.mix);
    layer
}

fn read<S: Scalar>(view: &View, channel: Channel, time: u32) -> Option<S> {
    let index = view.find_channel(channel).ok()?;
    Some(S::from_word(view.limits(index).clamp::<S>(value_ahead::<S>(view, index, time))))
}
