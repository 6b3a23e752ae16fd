//! Who is timed against whom.

use tweenlet::math::Q16;
use workloads::Easing;

use crate::bare_loop::SortedColumns;
use crate::peers::{animato, bevy, keyframe, spanda, tween};
use crate::{Entrant, Workload, ours, through_c};

/// Entrants that are timed in turn, and compared.
pub struct Race {
    /// The first part of its figures' ids.
    pub name: &'static str,
    /// The number of values that it is timed with.
    pub count: u32,
    /// Its entrants, for a given number of values.
    pub entrants: fn(u32) -> Vec<Entrant>,
}

/// Every race.
pub const RACES: &[Race] = &[
    Race { name: "tween", count: 10_000, entrants: tweens },
    Race { name: "mixed", count: 10_000, entrants: mixed_tweens },
    Race { name: "yoyo", count: 10_000, entrants: yoyos },
    Race { name: "repeat", count: 10_000, entrants: repeats },
    Race { name: "oneshot", count: 10_000, entrants: one_shots },
    Race { name: "q16", count: 10_000, entrants: q16_against_f32 },
    Race { name: "track", count: 10_000, entrants: tracks },
    Race { name: "spring", count: 10_000, entrants: springs },
    Race { name: "bezier", count: 100_000, entrants: bezier },
    Race { name: "physics", count: 10_000, entrants: physics },
    Race { name: "c", count: 10_000, entrants: c_against_rust },
];

fn tweens(count: u32) -> Vec<Entrant> {
    let w1 = Workload::tweens(count);
    vec![
        w1.ours(ours::tweens::<f32>),
        w1.peer("tween", tween::cubic_tweens),
        w1.peer("tween_looper", tween::cubic_loopers),
        w1.peer("bevy", bevy::tweens),
        w1.peer("animato", animato::tweens),
        w1.peer("spanda", spanda::tweens),
        w1.peer("keyframe", keyframe::cubic_tweens),
    ]
}

fn mixed_tweens(count: u32) -> Vec<Entrant> {
    let w1m = Workload::mixed_tweens(count);
    // Bevy stretches its exponential to end at 1, and has a bounce of its own.
    let w1m_bevy = w1m.within(|tween| match tween.easing {
        Easing::OutExpo => 1.0,
        Easing::OutBounce => 100.0,
        _ => 0.01,
    });
    vec![
        w1m.ours(ours::tweens::<f32>),
        w1m.limit("limit", SortedColumns::new),
        w1m.peer("tween", tween::mixed_tweens),
        w1m_bevy.peer("bevy", bevy::tweens),
        w1m.peer("animato", animato::tweens),
        w1m.peer("spanda", spanda::tweens),
    ]
}

fn yoyos(count: u32) -> Vec<Entrant> {
    vec![Workload::yoyos(count).ours(ours::yoyos), endless("endless", count)]
}

fn repeats(count: u32) -> Vec<Entrant> {
    vec![Workload::mixed_tweens(count).ours(ours::repeats), endless("endless", count)]
}

fn one_shots(count: u32) -> Vec<Entrant> {
    vec![Workload::one_shots(count).ours(ours::one_shots), endless("endless", count)]
}

fn q16_against_f32(count: u32) -> Vec<Entrant> {
    // A curve in Q16.16 is within 1e-4, and a tween spans 1000.
    vec![Workload::mixed_tweens(count).within(|_| 0.1).ours(ours::tweens::<Q16>), endless("f32", count)]
}

/// W1m as it is, for the races of Tweenlet against itself.
fn endless(name: &'static str, count: u32) -> Entrant {
    Workload::mixed_tweens(count).limit(name, ours::tweens::<f32>)
}

fn c_against_rust(count: u32) -> Vec<Entrant> {
    vec![Workload::mixed_tweens(count).ours(through_c::tweens), endless("rust", count)]
}

fn tracks(count: u32) -> Vec<Entrant> {
    let w2 = Workload::tracks(count);
    vec![
        w2.ours(ours::tracks),
        w2.peer("keyframe", keyframe::tracks),
        w2.peer("bevy", bevy::tracks),
        w2.peer("animato", animato::tracks),
        w2.peer("spanda", spanda::tracks),
    ]
}

fn springs(count: u32) -> Vec<Entrant> {
    [Workload::springs(count).ours(ours::springs)].into_iter().chain(euler_springs(count)).collect()
}

/// No peer plays physics tracks. Their nearest work is a spring, so W7 is raced against W3.
fn physics(count: u32) -> Vec<Entrant> {
    [Workload::physics_tracks(count).ours(ours::physics)].into_iter().chain(euler_springs(count)).collect()
}

fn euler_springs(count: u32) -> [Entrant; 2] {
    // Euler steps stray from the closed form: animato takes one a frame, and spanda two.
    let w3 = Workload::springs(count);
    [w3.within(|_| 16.0).peer("animato", animato::springs), w3.within(|_| 8.0).peer("spanda", spanda::springs)]
}

fn bezier(count: u32) -> Vec<Entrant> {
    let w4 = Workload::bezier(count);
    vec![
        w4.ours(ours::bezier),
        w4.within(|_| 3e-6).peer("keyframe", keyframe::bezier),
        w4.within(|_| 3e-5).peer("bevy", bevy::bezier),
        w4.within(|_| 3e-6).peer("animato", animato::bezier),
        w4.peer("spanda", spanda::bezier),
    ]
}
