//! The limit for W1m: columns sorted by easing, and no feature that the workload does not use.
//!
//! Each easing is free of calls and branches, so that its loop is vectorised. It runs on AVX2 whenever Tweenlet does.

use std::f32::consts::{LN_2, TAU};

use workloads::{Easing, Tween};

use crate::{Contender, Setup, Step};

pub struct SortedColumns {
    groups: [Group; Easing::ALL.len()],
    input_at: Vec<usize>,
    values: Vec<f32>,
}

/// The tweens of one easing. Times are signed ticks, as SSE2 converts and compares only signed integers.
#[derive(Default)]
struct Group {
    elapsed: Vec<i32>,
    duration: Vec<i32>,
    from: Vec<f32>,
    delta: Vec<f32>,
}

impl SortedColumns {
    pub fn new(tweens: &[Tween]) -> Self {
        let mut groups = Easing::ALL.map(|_| Group::default());
        for tween in tweens {
            let group = &mut groups[tween.easing as usize];
            group.elapsed.push(0);
            group.duration.push(Step::from_millis(tween.millis).ticks as i32);
            group.from.push(tween.from as f32);
            group.delta.push((tween.to - tween.from) as f32);
        }
        let mut input_at: Vec<_> = (0..tweens.len()).collect();
        input_at.sort_by_key(|&index| tweens[index].easing as usize);
        Self { groups, input_at, values: vec![0.0; tweens.len()] }
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn sweep_with_avx2(&mut self, step: Step) {
        self.sweep(step);
    }

    #[inline(always)]
    fn sweep(&mut self, step: Step) {
        let mut rest = &mut self.values[..];
        for (group, easing) in self.groups.iter_mut().zip(Easing::ALL) {
            let values;
            (values, rest) = rest.split_at_mut(group.elapsed.len());
            match easing {
                Easing::Linear => group.advance(step, values, |t| t),
                Easing::OutQuad => group.advance(step, values, |t| t * (2.0 - t)),
                Easing::InOutCubic => group.advance(step, values, in_out_cubic),
                Easing::InOutSine => group.advance(step, values, |t| 0.5 + 0.5 * sin_turns(0.5 * t - 0.25)),
                Easing::OutExpo => group.advance(step, values, |t| 1.0 - exp2(-10.0 * t)),
                Easing::OutBack => group.advance(step, values, out_back),
                Easing::OutElastic => group.advance(step, values, out_elastic),
                Easing::OutBounce => group.advance(step, values, out_bounce),
            }
        }
    }
}

impl Contender for SortedColumns {
    fn advance(&mut self, step: Step) {
        #[cfg(target_arch = "x86_64")]
        if !Setup::chosen().no_avx2 && is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has it.
            return unsafe { self.sweep_with_avx2(step) };
        }
        self.sweep(step);
    }

    fn values(&self) -> Vec<f32> {
        self.values.clone()
    }

    fn input_at(&self, position: usize) -> usize {
        self.input_at[position]
    }
}

impl Group {
    /// `step` must be no longer than the shortest tween.
    #[inline(always)]
    fn advance(&mut self, step: Step, values: &mut [f32], ease: impl Fn(f32) -> f32) {
        let clocks = self.elapsed.iter_mut().zip(&self.duration);
        let spans = self.from.iter().zip(&self.delta);
        for ((value, (elapsed, &duration)), (from, delta)) in values.iter_mut().zip(clocks).zip(spans) {
            let now = *elapsed + step.ticks as i32;
            *elapsed = if now < duration { now } else { now - duration };
            *value = from + delta * ease(*elapsed as f32 / duration as f32);
        }
    }
}

fn in_out_cubic(t: f32) -> f32 {
    let u = lesser(t, 1.0 - t);
    let from_end = 4.0 * u * u * u;
    if t < 0.5 { from_end } else { 1.0 - from_end }
}

fn out_back(t: f32) -> f32 {
    let u = t - 1.0;
    1.0 + u * u * (2.70158 * u + 1.70158)
}

fn out_elastic(t: f32) -> f32 {
    // The cosine has a period of 0.3; folding its phase into a triangle wave turns it into a sine's central half.
    let turns = t * (1.0 / 0.3);
    let phase = turns - ((turns + ROUNDER) - ROUNDER);
    1.0 + exp2(-10.0 * t) * sin_turns(phase.abs() - 0.25)
}

/// The lowest of four parabolas.
fn out_bounce(t: f32) -> f32 {
    let arc = |centre: f32, low: f32| (2.75 * t - centre) * (2.75 * t - centre) + low;
    lesser(lesser(arc(0.0, 0.0), arc(1.5, 0.75)), lesser(arc(2.25, 0.9375), arc(2.625, 0.984375)))
}

/// One instruction, where `f32::min` needs more to mind NaN.
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// Adding this leaves the nearest integer in the low bits. SSE2 has no rounding instruction.
const ROUNDER: f32 = (3 << 22) as f32;

/// Within a quarter of a turn from 0.
fn sin_turns(turns: f32) -> f32 {
    let x = TAU * turns;
    x * polynomial(x * x, [1.0, -1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0, 1.0 / 362_880.0, -1.0 / 39_916_800.0])
}

fn exp2(x: f32) -> f32 {
    let rounded = x + ROUNDER;
    let whole_power = f32::from_bits((rounded.to_bits() + 127) << 23);
    let rest = LN_2 * (x - (rounded - ROUNDER));
    whole_power * polynomial(rest, [1.0, 1.0, 1.0 / 2.0, 1.0 / 6.0, 1.0 / 24.0, 1.0 / 120.0, 1.0 / 720.0])
}

fn polynomial<const N: usize>(x: f32, coefficients: [f32; N]) -> f32 {
    coefficients[..N - 1].iter().rfold(coefficients[N - 1], |sum, coefficient| sum * x + coefficient)
}
