//! The `f32` kernels of springs and flings. They have no branches, so that lanes vectorise. Each factor is
//! worked out for all the lanes before the next, so that the processor has several short chains to overlap.
//!
//! Near critical damping a large amplitude meets a small sine or rise. The forms here keep their relative error
//! there, and are shorter than the general ones.

use bytemuck::{must_cast, must_cast_ref};

use super::Fly;
use crate::math::elementary::float::{self, at_most};
use crate::math::elementary::lanes;
use crate::math::real::{Real, Widen};

/// Adding this rounds a number to a whole one, which is left in the low bits of the sum.
const TO_WHOLES: f32 = (3 << 22) as f32;
/// The same for halves.
const TO_HALVES: f32 = (3 << 21) as f32;

/// After this many halvings nothing is left of 1.
const VANISHED: f32 = 32.0;

/// 2⁻ˣ as a power of two, and the share by which the result differs from that. The share is within 2e-5 of itself.
#[inline(always)]
fn split_decay(halvings: f32) -> (f32, f32) {
    let rounded = TO_WHOLES - halvings;
    let x = halvings + (rounded - TO_WHOLES);
    let power = f32::from_bits((rounded.to_bits() << 23).wrapping_add(1f32.to_bits()));
    (power, x * (-0.6931369 + x * (0.24023253 + x * (-0.05583729 + x * 0.009618111))))
}

/// The sine, within 1e-6 of itself.
#[inline(always)]
fn sin(turns: f32) -> f32 {
    let rounded = turns + TO_HALVES;
    let x = turns - (rounded - TO_HALVES);
    let square = x * x;
    let sine = x * (6.2831793 + square * (-41.338943 + square * (81.395355 + square * -71.47469)));
    // Each half turn flips the sign.
    f32::from_bits(sine.to_bits() ^ rounded.to_bits() << 31)
}

#[inline(always)]
fn decay(halvings: f32) -> f32 {
    let (power, share) = split_decay(halvings);
    power * (1.0 + share)
}

/// 1 - 2⁻ˣ.
#[inline(always)]
fn rise(halvings: f32) -> f32 {
    let (power, share) = split_decay(at_most(halvings, VANISHED));
    (1.0 - power) - power * share
}

impl Fly for f32 {
    #[inline(always)]
    fn underdamped_at(to: f32, parameters: [u32; 4], elapsed: u32) -> f32 {
        Self::underdamped_block(&[to.to_bits()], &must_cast(parameters), &[elapsed])[0]
    }

    #[inline(always)]
    fn overdamped_at(to: f32, parameters: [u32; 4], elapsed: u32) -> f32 {
        Self::overdamped_block(&[to.to_bits()], &must_cast(parameters), &[elapsed])[0]
    }

    #[inline(always)]
    fn underdamped_block<const N: usize>(to: &[u32; N], parameters: &[[u32; N]; 4], elapsed: &[u32; N]) -> [f32; N] {
        let [amplitude, halvings, turns, phase]: &[[f32; N]; 4] = must_cast_ref(parameters);
        let time: [f32; N] = lanes!(|n| f32::from_count(elapsed[n]));
        let angles: [f32; N] = lanes!(|n| turns[n] * time[n] + phase[n]);
        let sines: [f32; N] = lanes!(|n| sin(angles[n]));
        let decays: [f32; N] = lanes!(|n| decay(halvings[n] * time[n]));
        let offsets: [f32; N] = lanes!(|n| amplitude[n] * sines[n] * decays[n]);
        lanes!(|n| f32::from_bits(to[n]).offset_by(offsets[n]))
    }

    #[inline(always)]
    fn overdamped_block<const N: usize>(to: &[u32; N], parameters: &[[u32; N]; 4], elapsed: &[u32; N]) -> [f32; N] {
        let [size, slow, extra, lesser]: &[[f32; N]; 4] = must_cast_ref(parameters);
        let time: [f32; N] = lanes!(|n| f32::from_count(elapsed[n]));
        let rises: [f32; N] = lanes!(|n| rise(extra[n].abs() * time[n]));
        let decays: [f32; N] = lanes!(|n| decay(slow[n] * time[n]));
        let offsets: [f32; N] = lanes!(|n| {
            let (start, shift) = super::overdamped::shares(extra[n], lesser[n]);
            size[n] * (start + shift * rises[n]) * decays[n]
        });
        lanes!(|n| f32::from_bits(to[n]).offset_by(offsets[n]))
    }

    #[inline]
    fn decay_after(rate: u32, elapsed: u32) -> f32 {
        // Deep enough to vanish, and shallow enough that no product with it is subnormal.
        float::decay(at_most(f32::from_bits(rate).abs() * f32::from_count(elapsed), 40.0))
    }

    #[inline]
    fn sin_cos_after(rate: u32, phase: u32, elapsed: u32) -> (f32, f32) {
        Real::sin_cos(f32::from_bits(rate) * f32::from_count(elapsed) + f32::from_bits(phase))
    }
}
