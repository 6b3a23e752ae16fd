//! The two things that a pose has many of, joints' transforms and morph weights, and how each is mixed.

use core::array::from_fn;

use bytemuck::must_cast_ref;

use super::state::FROZEN_WORDS;
use crate::clip::{Clip, Rig};
use crate::math::joint::{WIDE_BITS, conjugate, hamilton, magnitude, nlerp, pairwise};
use crate::math::{JointTransform, Scalar};
use crate::store::{IS_COMPACT, record, record_mut};

/// How many are mixed at a time, on the stack.
pub const CHUNK: usize = if IS_COMPACT { 4 } else { 64 };

/// Where a fade has got to with one element.
pub struct Fading<'a, S, T> {
    /// What the outgoing source has now, unless the fade is from the frozen value alone.
    pub outgoing: Option<&'a T>,
    /// What it was frozen against.
    pub origin: T,
    pub share: S,
}

pub trait Element<S: Scalar>: Copy {
    /// The difference that changes nothing.
    const NEUTRAL: Self;

    fn count(rig: &Rig<S>) -> usize;
    fn joint_of(rig: &Rig<S>, index: usize) -> usize;

    /// Something near the usual values of the one at `index`.
    fn origin(rig: &Rig<S>, index: usize) -> Self;

    fn sample(rig: &Rig<S>, clip: Option<&Clip<S>>, time: u32, first: usize, out: &mut [Self]);
    fn mix(&mut self, other: &Self, weight: S);
    fn relative_to(&self, reference: &Self) -> Self;
    fn added(&self, difference: &Self, weight: S) -> Self;

    /// Where the one at `index` is among a layer's frozen words.
    fn place(joints: usize, index: usize) -> usize;

    /// Writes it to the start of `frozen`, for a fade to something that is now at `goal`.
    fn freeze(&self, goal: &Self, origin: &Self, frozen: &mut [u32]);

    /// The value on the way to `self`.
    fn faded(&self, frozen: &[u32], fading: Fading<S, Self>) -> Self;
}

impl<S: Scalar> Element<S> for S {
    const NEUTRAL: S = S::ZERO;

    fn count(rig: &Rig<S>) -> usize {
        rig.morph_count()
    }

    fn joint_of(rig: &Rig<S>, index: usize) -> usize {
        rig.joint_of_morph(index)
    }

    fn origin(_: &Rig<S>, _: usize) -> S {
        S::ZERO
    }

    fn sample(rig: &Rig<S>, clip: Option<&Clip<S>>, time: u32, first: usize, out: &mut [S]) {
        rig.sample_morphs(clip, time, first, out);
    }

    fn mix(&mut self, other: &S, weight: S) {
        *self = S::lerp(*self, *other, weight);
    }

    fn relative_to(&self, reference: &S) -> S {
        self.minus(*reference)
    }

    fn added(&self, difference: &S, weight: S) -> S {
        self.plus(difference.times(weight))
    }

    fn place(joints: usize, index: usize) -> usize {
        joints * FROZEN_WORDS + index
    }

    fn freeze(&self, _: &S, _: &S, frozen: &mut [u32]) {
        frozen.first_mut().into_iter().for_each(|word| *word = self.to_word());
    }

    fn faded(&self, frozen: &[u32], Fading { outgoing, share, .. }: Fading<S, S>) -> S {
        S::lerp(outgoing.copied().unwrap_or(S::from_word(frozen.first().copied().unwrap_or(0))), *self, share)
    }
}

/// The turn from the goal's rotation, and the offsets of the translation and the scale from the origin's.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Frozen {
    turn: [i16; 4],
    translation: [i16; 3],
    scale: [i16; 3],
}

const _: () = assert!(size_of::<Frozen>() == FROZEN_WORDS * size_of::<u32>());

impl<S: Scalar> Element<S> for JointTransform<S> {
    const NEUTRAL: Self = Self::IDENTITY;

    #[inline]
    fn count(rig: &Rig<S>) -> usize {
        rig.joint_count()
    }

    #[inline]
    fn joint_of(_: &Rig<S>, index: usize) -> usize {
        index
    }

    #[inline]
    fn origin(rig: &Rig<S>, index: usize) -> Self {
        rig.rest(index)
    }

    #[inline]
    fn sample(rig: &Rig<S>, clip: Option<&Clip<S>>, time: u32, first: usize, out: &mut [Self]) {
        rig.sample_joints(clip, time, first, out);
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn mix(&mut self, other: &Self, weight: S) {
        move_towards(&mut self.translation, &other.translation, weight);
        move_towards(&mut self.scale, &other.scale, weight);
        S::turn_towards(&mut self.rotation, other.rotation, weight);
    }

    fn relative_to(&self, reference: &Self) -> Self {
        Self {
            translation: pairwise(self.translation, reference.translation, S::minus),
            rotation: hamilton(conjugate(reference.rotation), self.rotation),
            scale: pairwise(self.scale, reference.scale, S::ratio_to),
        }
    }

    fn added(&self, difference: &Self, weight: S) -> Self {
        let mut share = Self::IDENTITY;
        share.mix(difference, weight);
        Self {
            translation: pairwise(self.translation, share.translation, S::plus),
            rotation: S::renormalized(hamilton(self.rotation, share.rotation)),
            scale: pairwise(self.scale, share.scale, S::times),
        }
    }

    #[inline]
    fn place(_: usize, index: usize) -> usize {
        index * FROZEN_WORDS
    }

    fn freeze(&self, goal: &Self, origin: &Self, frozen: &mut [u32]) {
        let narrow =
            |part: S| (part.to_wide().saturating_add(1 << (TURN_SHIFT - 1)) >> TURN_SHIFT).clamp(-0x7fff, 0x7fff);
        record_mut(frozen, 0).into_iter().for_each(|place| {
            *place = Frozen {
                turn: hamilton(self.rotation, conjugate(goal.rotation)).map(|part| narrow(part) as i16),
                translation: pack(self.translation, origin.translation),
                scale: pack(self.scale, origin.scale),
            }
        });
    }

    fn faded(&self, frozen: &[u32], Fading { outgoing, origin, share }: Fading<S, Self>) -> Self {
        let Some(frozen) = record::<Frozen>(frozen, 0) else { return *self };
        // The clip's own rotation with an extra turn that shrinks can never flip, wherever the clip goes.
        let turn = frozen.turn.map(|part| S::from_wide(i64::from(part) << TURN_SHIFT));
        let steady = S::renormalized(hamilton(nlerp(turn, Self::IDENTITY.rotation, share), self.rotation));
        let Some(outgoing) = outgoing else {
            return Self {
                translation: lerp(unpack(frozen.translation, origin.translation), self.translation, share),
                rotation: steady,
                scale: lerp(unpack(frozen.scale, origin.scale), self.scale, share),
            };
        };
        // A blend would flip where two rotations pass half a turn apart. So from a third of a turn on, it gives way.
        let nearness = |a, b| magnitude(S::dot(a, b)).times(S::from_index(2)).within_unit();
        let mut mixed = *outgoing;
        mixed.mix(self, share);
        let trust = nearness(outgoing.rotation, self.rotation).times(nearness(mixed.rotation, steady));
        if trust < S::ONE { Self { rotation: nlerp(steady, mixed.rotation, trust), ..mixed } } else { mixed }
    }
}

/// From a wide number to one with 15 fraction bits.
const TURN_SHIFT: u32 = WIDE_BITS - 15;

#[inline(always)]
fn lerp<S: Scalar>(from: [S; 3], to: [S; 3], share: S) -> [S; 3] {
    pairwise(from, to, |from, to| S::lerp(from, to, share))
}

/// Most joints only turn, so it first looks whether there is any way to go.
#[inline(always)]
fn move_towards<S: Scalar>(values: &mut [S; 3], to: &[S; 3], share: S) {
    if must_cast_ref::<_, [u8; 12]>(values) != must_cast_ref::<_, [u8; 12]>(to) {
        *values = lerp(*values, *to, share);
    }
}

/// Offsets of 14 bits with one exponent, of which each holds two bits. They are within 1/8,192 of the largest.
fn pack<S: Scalar>(values: [S; 3], origin: [S; 3]) -> [i16; 3] {
    let offsets: [i64; 3] = from_fn(|axis| values[axis].to_wide().wrapping_sub(origin[axis].to_wide()));
    let largest = offsets.iter().fold(0, |bits, offset| bits | offset.unsigned_abs());
    let exponent = (u64::BITS - largest.leading_zeros()).saturating_sub(13);
    from_fn(|axis| {
        let nearest = offsets[axis].saturating_add(1 << exponent >> 1) >> exponent;
        (nearest.clamp(-0x2000, 0x1fff) as i16) << 2 | (exponent >> (2 * axis) & 3) as i16
    })
}

fn unpack<S: Scalar>(packed: [i16; 3], origin: [S; 3]) -> [S; 3] {
    let exponent = packed.iter().rfold(0, |exponent, &part| exponent << 2 | part as u32 & 3);
    from_fn(|axis| origin[axis].plus(S::from_wide(i64::from(packed[axis] >> 2).wrapping_shl(exponent))))
}
