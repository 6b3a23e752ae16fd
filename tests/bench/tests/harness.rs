//! The contenders compute the right values, and the harness would notice if they did not.

use bench::{Contender, Mismatch, RACES, Step, Workload, figures, models};
use workloads::Tween;

/// The model itself, as a contender that can be given a fault.
struct Replay {
    tweens: Vec<Tween>,
    seconds: f64,
    offset: f32,
    values: Vec<f32>,
}

fn exact(tweens: &[Tween]) -> Replay {
    Replay { tweens: tweens.to_vec(), seconds: 0.0, offset: 0.0, values: Vec::new() }
}

impl Contender for Replay {
    fn advance(&mut self, step: Step) {
        self.seconds += step.seconds();
        self.values = self.tweens.iter().map(|tween| models::tween(tween, self.seconds) as f32 + self.offset).collect();
    }

    fn values(&self) -> Vec<f32> {
        self.values.clone()
    }
}

fn check(build: fn(&[Tween]) -> Replay) -> Result<(), Mismatch> {
    Workload::mixed_tweens(100).ours(build).check()
}

#[test]
fn every_entrant_follows_its_model() {
    for race in RACES {
        for entrant in (race.entrants)(500) {
            entrant.check().unwrap_or_else(|mismatch| panic!("{}.{}: {mismatch:?}", race.name, entrant.name));
        }
    }
}

#[test]
fn the_check_passes_only_the_right_values() {
    assert!(check(exact).is_ok());
    assert!(matches!(check(|tweens| exact(&tweens[1..])), Err(Mismatch::Count { expected: 100, found: 99 })));
    assert!(matches!(check(|tweens| Replay { offset: 0.1, ..exact(tweens) }), Err(Mismatch::Value { .. })));
    assert!(matches!(check(|tweens| Replay { offset: f32::NAN, ..exact(tweens) }), Err(Mismatch::Value { .. })));
    assert!(matches!(check(|tweens| Replay { seconds: 0.001, ..exact(tweens) }), Err(Mismatch::Value { .. })));
}

#[test]
fn ratios_are_to_the_fastest_peer_and_to_the_limit() {
    let work = Workload::tweens(1);
    let entrants = [work.peer("slow", exact), work.peer("fast", exact), work.limit("limit", exact), work.ours(exact)];
    let figures = figures(&entrants, &[20.0, 12.0, 2.0, 3.0]);
    assert_eq!(figures[3..], [("tweenlet.ns".into(), 3.0), ("speedup".into(), 4.0), ("over_limit".into(), 1.5)]);
}
