//! The right value of each kind of input at a given time: textbook formulas in `f64`, shared with no contender.

use std::f64::consts::{PI, TAU};

use workloads::{Easing, Mode, PhysicsTrack, Spring, Track, Tween};

const FRAMES_PER_SECOND: f64 = 60.0;

/// Robert Penner's easings, for `t` in `0..1`.
pub fn ease(easing: Easing, t: f64) -> f64 {
    const BACK: f64 = 1.70158;
    match easing {
        Easing::Linear => t,
        Easing::OutQuad => 1.0 - (1.0 - t).powi(2),
        Easing::InOutCubic if t < 0.5 => 4.0 * t.powi(3),
        Easing::InOutCubic => 1.0 - 4.0 * (1.0 - t).powi(3),
        Easing::InOutSine => (1.0 - (PI * t).cos()) / 2.0,
        Easing::OutExpo => 1.0 - (-10.0 * t).exp2(),
        Easing::OutBack => 1.0 + (BACK + 1.0) * (t - 1.0).powi(3) + BACK * (t - 1.0).powi(2),
        Easing::OutElastic => 1.0 + (-10.0 * t).exp2() * ((10.0 * t - 0.75) * TAU / 3.0).sin(),
        Easing::OutBounce => match 2.75 * t {
            x @ ..1.0 => x.powi(2),
            x @ ..2.0 => (x - 1.5).powi(2) + 0.75,
            x @ ..2.5 => (x - 2.25).powi(2) + 0.9375,
            x => (x - 2.625).powi(2) + 0.984375,
        },
    }
}

/// W1 and W1m.
pub fn tween(tween: &Tween, seconds: f64) -> f64 {
    let progress = (seconds * 1e3 / f64::from(tween.millis)).fract();
    lerp(tween.from, tween.to, ease(tween.easing, progress))
}

/// W1m, there and back.
pub fn yoyo(tween: &Tween, seconds: f64) -> f64 {
    let passes = seconds * 1e3 / f64::from(tween.millis);
    lerp(tween.from, tween.to, ease(tween.easing, 1.0 - (passes % 2.0 - 1.0).abs()))
}

/// W1m, played again after each frame in which it has ended.
pub fn one_shot(tween: &Tween, seconds: f64) -> f64 {
    let length = f64::from(tween.millis) * FRAMES_PER_SECOND / 1e3;
    let frames = ((seconds * FRAMES_PER_SECOND).round() - 1.0) % length.ceil() + 1.0;
    lerp(tween.from, tween.to, if frames < length { ease(tween.easing, frames / length) } else { 1.0 })
}

/// W2.
pub fn track(track: &Track, seconds: f64) -> f64 {
    let [.., last] = track;
    let millis = (seconds * 1e3) % f64::from(last.millis);
    let next = track.partition_point(|key| f64::from(key.millis) <= millis);
    let (from, to) = (track[next - 1], track[next]);
    lerp(from.value, to.value, (millis - f64::from(from.millis)) / f64::from(to.millis - from.millis))
}

/// W3: the closed form, started anew at each change of target.
pub fn spring(spring: &Spring, seconds: f64) -> f64 {
    let stiffness = f64::from(spring.stiffness);
    let decay = f64::from(spring.damping) / 2.0;
    let frequency = (stiffness - decay * decay).sqrt();
    let seconds_per_target = f64::from(workloads::FRAMES_PER_TARGET) / FRAMES_PER_SECOND;

    let (mut position, mut velocity, mut frame, mut left) = (0.0, 0.0, 0, seconds);
    while left > 0.0 {
        let t = left.min(seconds_per_target);
        let target = f64::from(workloads::spring_target(frame));
        let offset = position - target;
        let envelope = (-decay * t).exp();
        let (sin, cos) = (frequency * t).sin_cos();
        position = target + envelope * (offset * cos + (velocity + decay * offset) / frequency * sin);
        velocity = envelope * (velocity * cos - (decay * velocity + stiffness * offset) / frequency * sin);
        frame += workloads::FRAMES_PER_TARGET;
        left -= t;
    }
    position
}

/// W4: the curve's height at `x`, by 60 bisections.
pub fn bezier(x: f32) -> f64 {
    let [x1, y1, x2, y2] = workloads::BEZIER_PERCENT.map(percent);
    let axis = |p1: f64, p2: f64, t: f64| 3.0 * (1.0 - t) * t * ((1.0 - t) * p1 + t * p2) + t * t * t;
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..60 {
        let middle = f64::midpoint(low, high);
        if axis(x1, x2, middle) < f64::from(x) {
            low = middle;
        } else {
            high = middle;
        }
    }
    axis(y1, y2, low)
}

/// W7: Thing-Editor's rules, replayed from the start. The first frame is the arrival at the first key.
pub fn physics(keys: &PhysicsTrack, seconds: f64) -> f64 {
    let (mut value, mut speed, mut clock, mut next) = (f64::from(keys[0].value), 0.0, 0, 0);
    for _ in 0..(seconds * FRAMES_PER_SECOND).round() as u32 {
        let key = keys[next];
        let (target, arrived) = (f64::from(key.value), clock == key.step);
        match (key.mode, arrived) {
            (Mode::Smooth, _) => {
                speed += (target - value) * percent(workloads::POWER_PERCENT);
                value += speed;
                speed *= percent(workloads::DAMP_PERCENT);
            }
            (Mode::Linear, false) => value += speed,
            (Mode::Linear | Mode::Discrete, true) => value = target,
            (Mode::Bounce, false) => {
                speed += f64::from(workloads::GRAVITY);
                value += speed;
                if value >= target {
                    value = target;
                    speed *= percent(workloads::REBOUND_PERCENT);
                }
            }
            (Mode::Discrete, false) | (Mode::Bounce, true) => {}
        }
        if arrived {
            // The jump lands on the first key's time, but that key does not arrive again.
            (clock, next) = if next + 1 == keys.len() { (0, 1) } else { (clock, next + 1) };
            if keys[next].mode == Mode::Linear {
                speed = (f64::from(keys[next].value) - value) / f64::from(keys[next].step - clock);
            }
        }
        clock += 1;
    }
    value
}

fn lerp(from: i32, to: i32, weight: f64) -> f64 {
    f64::from(from) + f64::from(to - from) * weight
}

fn percent(hundredths: impl Into<f64>) -> f64 {
    hundredths.into() / 100.0
}
