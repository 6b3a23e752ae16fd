//! W5: the cost of replacing one tween among many.

use std::time::Instant;

use tweenlet::math::Ticks;
use workloads::{ours, replaced_tween, tween};

use crate::ours::{animator, drain};

const ROUNDS: u32 = 2000;
/// Between two frames, which are not timed.
const TURNS_PER_ROUND: u32 = 100;
/// Rounds are judged in groups, since one is too short to time well.
const ROUNDS_PER_GROUP: usize = 50;

/// The nanoseconds that one cancel and one start take with `live` W1 tweens playing, their events read.
pub fn churn_nanos(live: u32) -> f64 {
    let (mut anim, channels) = animator(live as usize, 0);
    let start = |anim: &mut tweenlet::play::VecAnimator<f32>, index: u32| {
        anim.play(ours::tween(channels[index as usize], &tween(index))).unwrap()
    };
    let mut playbacks: Vec<_> = (0..live).map(|index| start(&mut anim, index)).collect();
    let mut round_times = Vec::new();
    for round in 0..ROUNDS {
        anim.advance(Ticks::STEP);
        drain(&mut anim);
        let began = Instant::now();
        for turn in round * TURNS_PER_ROUND..(round + 1) * TURNS_PER_ROUND {
            let index = replaced_tween(turn, live);
            anim.cancel(playbacks[index as usize]).unwrap();
            playbacks[index as usize] = start(&mut anim, index);
        }
        drain(&mut anim);
        round_times.push(began.elapsed().as_secs_f64());
    }
    let means = round_times.chunks(ROUNDS_PER_GROUP).map(|group| group.iter().sum::<f64>() / group.len() as f64);
    means.fold(f64::INFINITY, f64::min) * 1e9 / f64::from(TURNS_PER_ROUND)
}
