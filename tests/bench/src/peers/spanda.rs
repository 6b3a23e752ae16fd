//! The `spanda` crate.

use spanda::{Easing, KeyframeTrack, Loop, Spring, SpringConfig, Tween, Update};

use super::{bezier_points, each, each_spring, seconds};
use crate::Contender;

pub fn tweens(inputs: &[workloads::Tween]) -> impl Contender + use<> {
    let tween = |input: &workloads::Tween| {
        Tween::new(input.from as f32, input.to as f32)
            .duration(seconds(input.millis))
            .easing(easing(input.easing))
            .looping(Loop::Forever)
            .build()
    };
    each(inputs.iter().map(tween), |tween, dt| {
        tween.update(dt);
        tween.value()
    })
}

pub fn tracks(inputs: &[workloads::Track]) -> impl Contender + use<> {
    let track = |keys: &workloads::Track| {
        let empty = KeyframeTrack::new().looping(Loop::Forever);
        keys.iter().fold(empty, |track, key| track.push(seconds(key.millis), key.value as f32))
    };
    each(inputs.iter().map(track), |track, dt| {
        track.update(dt);
        track.value().expect("a track has keys")
    })
}

pub fn springs(inputs: &[workloads::Spring]) -> impl Contender + use<> {
    let spring = |input: &workloads::Spring| {
        let (stiffness, damping) = (input.stiffness as f32, input.damping as f32);
        Spring::new(SpringConfig { stiffness, damping, mass: 1.0, ..SpringConfig::default() })
    };
    each_spring(inputs.iter().map(spring), Spring::set_target, |spring, dt| {
        spring.update(dt);
        spring.position()
    })
}

pub fn bezier(inputs: &[f32]) -> impl Contender + use<> {
    let [x1, y1, x2, y2] = bezier_points();
    each(inputs.iter().copied(), move |&mut x, _| Easing::CubicBezier(x1, y1, x2, y2).apply(x))
}

fn easing(easing: workloads::Easing) -> Easing {
    match easing {
        workloads::Easing::Linear => Easing::Linear,
        workloads::Easing::OutQuad => Easing::EaseOutQuad,
        workloads::Easing::InOutCubic => Easing::EaseInOutCubic,
        workloads::Easing::InOutSine => Easing::EaseInOutSine,
        workloads::Easing::OutExpo => Easing::EaseOutExpo,
        workloads::Easing::OutBack => Easing::EaseOutBack,
        workloads::Easing::OutElastic => Easing::EaseOutElastic,
        workloads::Easing::OutBounce => Easing::EaseOutBounce,
    }
}
