//! The `tween` crate.

use tween::{BackOut, BounceOut, CubicInOut, ElasticOut, ExpoOut, Linear, Looper, QuadOut, SineInOut, Tween, Tweener};
use workloads::Easing;

use super::{each, looped, seconds};
use crate::Contender;

/// The easing is fixed at compile time, and the caller loops the clock.
pub fn cubic_tweens(inputs: &[workloads::Tween]) -> impl Contender + use<> {
    each(inputs.iter().map(|input| tweener(input, CubicInOut)), move_looped)
}

/// The crate's own way to loop. Which of the two is faster depends on the instruction set.
pub fn cubic_loopers(inputs: &[workloads::Tween]) -> impl Contender + use<> {
    each(inputs.iter().map(|input| tweener(input, Looper::new(CubicInOut))), Tweener::move_by)
}

pub fn mixed_tweens(inputs: &[workloads::Tween]) -> impl Contender + use<> {
    each(inputs.iter().map(|input| tweener(input, AnyEasing(input.easing))), move_looped)
}

fn tweener<T: Tween<f32>>(input: &workloads::Tween, easing: T) -> Tweener<f32, f32, T> {
    Tweener::new(input.from as f32, input.to as f32, seconds(input.millis), easing)
}

fn move_looped<T: Tween<f32>>(tweener: &mut Tweener<f32, f32, T>, dt: f32) -> f32 {
    tweener.move_to(looped(tweener.current_time, dt, tweener.duration))
}

/// Chooses at run time, without the allocation and the indirect call of a `Box<dyn Tween>`.
struct AnyEasing(Easing);

impl Tween<f32> for AnyEasing {
    fn tween(&mut self, delta: f32, progress: f32) -> f32 {
        match self.0 {
            Easing::Linear => Linear.tween(delta, progress),
            Easing::OutQuad => QuadOut.tween(delta, progress),
            Easing::InOutCubic => CubicInOut.tween(delta, progress),
            Easing::InOutSine => SineInOut.tween(delta, progress),
            Easing::OutExpo => ExpoOut.tween(delta, progress),
            Easing::OutBack => BackOut.tween(delta, progress),
            Easing::OutElastic => ElasticOut.tween(delta, progress),
            Easing::OutBounce => BounceOut.tween(delta, progress),
        }
    }
}
