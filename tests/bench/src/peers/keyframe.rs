//! The `keyframe` crate.

use keyframe::functions::{BezierCurve, EaseInOutCubic, Linear};
use keyframe::{AnimationSequence, EasingFunction, Keyframe};
use workloads::{Track, Tween};

use super::{bezier_points, each, seconds};
use crate::Contender;

pub fn cubic_tweens(inputs: &[Tween]) -> impl Contender + use<> {
    let sequence = |input: &Tween| {
        let from = Keyframe::new(input.from as f32, 0.0, EaseInOutCubic);
        let to = Keyframe::new(input.to as f32, seconds(input.millis), Linear);
        vec![from, to].into()
    };
    each(inputs.iter().map(sequence), advance)
}

pub fn tracks(inputs: &[Track]) -> impl Contender + use<> {
    let sequence =
        |keys: &Track| Vec::from(keys.map(|key| Keyframe::new(key.value as f32, seconds(key.millis), Linear))).into();
    each(inputs.iter().map(sequence), advance)
}

pub fn bezier(inputs: &[f32]) -> impl Contender + use<> {
    let [x1, y1, x2, y2] = bezier_points();
    let curve = BezierCurve::from([x1, y1].into(), [x2, y2].into());
    each(inputs.iter().copied(), move |&mut x, _| curve.y(x.into()) as f32)
}

fn advance(sequence: &mut AnimationSequence<f32>, dt: f32) -> f32 {
    sequence.advance_and_maybe_wrap(dt.into());
    sequence.now()
}
