//! Timing that stays fair on a busy machine.

use std::hint::black_box;

use cpu_time::ThreadTime;

use crate::{Contender, Entrant};

const ROUNDS: usize = 6;
const BATCHES_PER_TURN: usize = 7;
/// One whole period of the springs' targets, so that even the fastest batch pays for a change of target.
const FRAMES_PER_BATCH: u32 = workloads::FRAMES_PER_TARGET;
/// With more values than this a batch is a tenth as long, or it would seldom get through undisturbed.
const MANY_VALUES: usize = 10_000;

/// The nanoseconds that each entrant takes per value and frame.
///
/// Entrants take turns, so that a noisy spell hits them all. Noise only ever adds time, so the best batch counts.
pub fn time_in_turn(entrants: &[Entrant]) -> Vec<f64> {
    let mut contenders: Vec<_> = entrants.iter().map(Entrant::warmed_up).collect();
    let mut best = vec![f64::INFINITY; contenders.len()];
    for _ in 0..ROUNDS {
        for (contender, best) in contenders.iter_mut().zip(&mut best) {
            let count = contender.values().len();
            *best = (0..BATCHES_PER_TURN).map(|_| time_batch(&mut **contender, count)).fold(*best, f64::min);
        }
    }
    best
}

/// By the thread's own clock. On a busy machine a wall clock would add the waits for a core, and only to slow entrants.
fn time_batch(contender: &mut dyn Contender, count: usize) -> f64 {
    let frames = if count > MANY_VALUES { FRAMES_PER_BATCH / 10 } else { FRAMES_PER_BATCH };
    let start = ThreadTime::now();
    for _ in 0..frames {
        black_box(&mut *contender).step();
    }
    start.elapsed().as_secs_f64() * 1e9 / f64::from(frames) / count as f64
}
