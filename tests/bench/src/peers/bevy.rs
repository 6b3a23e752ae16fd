//! Bevy's curves. They have no clock, so each is paired with one.

use bevy_curve::{CubicSegment, Curve, EaseFunction, EasingCurve, UnevenSampleAutoCurve};
use workloads::{Easing, Track, Tween};

use super::{bezier_points, each, looped, seconds};
use crate::Contender;

pub fn tweens(inputs: &[Tween]) -> impl Contender + use<> {
    let curve = |input: &Tween| EasingCurve::new(input.from as f32, input.to as f32, function(input.easing));
    each(inputs.iter().map(|input| (curve(input), 0.0, seconds(input.millis))), |(curve, time, duration), dt| {
        *time = looped(*time, dt, *duration);
        curve.sample_unchecked(*time / *duration)
    })
}

pub fn tracks(inputs: &[Track]) -> impl Contender + use<> {
    let playback = |keys: &Track| {
        let samples = keys.map(|key| (seconds(key.millis), key.value as f32));
        let curve = UnevenSampleAutoCurve::new(samples).expect("a track has more than one key");
        let duration = curve.domain().end();
        (curve, 0.0, duration)
    };
    each(inputs.iter().map(playback), |(curve, time, duration), dt| {
        *time = looped(*time, dt, *duration);
        curve.sample_unchecked(*time)
    })
}

pub fn bezier(inputs: &[f32]) -> impl Contender + use<> {
    let [x1, y1, x2, y2] = bezier_points();
    let curve = CubicSegment::new_bezier_easing([x1, y1], [x2, y2]);
    each(inputs.iter().copied(), move |&mut x, _| curve.ease(x))
}

fn function(easing: Easing) -> EaseFunction {
    match easing {
        Easing::Linear => EaseFunction::Linear,
        Easing::OutQuad => EaseFunction::QuadraticOut,
        Easing::InOutCubic => EaseFunction::CubicInOut,
        Easing::InOutSine => EaseFunction::SineInOut,
        Easing::OutExpo => EaseFunction::ExponentialOut,
        Easing::OutBack => EaseFunction::BackOut,
        Easing::OutElastic => EaseFunction::ElasticOut,
        Easing::OutBounce => EaseFunction::BounceOut,
    }
}
