//! Root motion: what a joint's travel over the ground is taken out of the pose as.
//!
//! The travel is summed in whole numbers in both scalars, so it is as exact after an hour as after a second. The weights
//! of a blend or a fade count as they were at the latest mark, which makes the sum the same for any size of step.

use core::array::from_fn;

use super::source::Sampler;
use super::state::{Layer, ROOT_HEIGHT, ROOT_TURN, Source, StrideWords, Travel};
use crate::clip::{Clip, Rig};
use crate::engine::BankTable;
use crate::math::elementary::fixed;
use crate::math::joint::{WIDE_BITS, conjugate, hamilton, pairwise};
use crate::math::q30::Q30;
use crate::math::{JointMatrix, JointTransform, Q16, Rotate, Scalar, rotation};

/// How far a character has moved, in its own space as that was before.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct RootMotion<S> {
    /// Along x, y and z, of which y is up.
    pub translation: [S; 3],
    /// About y, in radians from -π to π. A positive turn takes z towards x.
    pub turn: S,
}

/// A move, and then a turn about y. Both wrap.
#[derive(Clone, Copy, Default)]
struct Stride {
    by: [i64; 3],
    turn: u32,
}

/// `value` times a factor that has this many fraction bits.
#[inline(never)]
fn scaled(value: i64, factor: i32, bits: u32) -> i64 {
    let (high, low) = (value >> bits, value & ((1 << bits) - 1));
    high.wrapping_mul(factor.into()).wrapping_add((low * i64::from(factor) + (1 << bits >> 1)) >> bits)
}

fn turned([x, y, z]: [i64; 3], angle: u32) -> [i64; 3] {
    let (Q30(sin), Q30(cos)) = (fixed::sin(angle), fixed::cos(angle));
    [scaled(x, cos, 30).wrapping_add(scaled(z, sin, 30)), y, scaled(z, cos, 30).wrapping_sub(scaled(x, sin, 30))]
}

impl Stride {
    fn from_words([words @ .., turn]: StrideWords) -> Self {
        Self { by: bytemuck::must_cast(words), turn }
    }

    fn to_words(self) -> StrideWords {
        let [a, b, c, d, e, f]: [u32; 6] = bytemuck::must_cast(self.by);
        [a, b, c, d, e, f, self.turn]
    }

    fn then(self, next: Self) -> Self {
        let by = pairwise(self.by, turned(next.by, self.turn), i64::wrapping_add);
        Self { by, turn: self.turn.wrapping_add(next.turn) }
    }

    /// What leads from here to `other`.
    fn towards(self, other: Self) -> Self {
        let by = turned(pairwise(other.by, self.by, i64::wrapping_sub), self.turn.wrapping_neg());
        Self { by, turn: other.turn.wrapping_sub(self.turn) }
    }

    fn repeated(mut self, mut count: u32) -> Self {
        let mut sum = Self::default();
        while count > 0 {
            (sum, self, count) = (if count % 2 == 1 { sum.then(self) } else { sum }, self.then(self), count / 2);
        }
        sum
    }

    fn mixed<S: Scalar>(self, other: Self, weight: S) -> Self {
        let lerp = |a: i64, b: i64| a.wrapping_add(scaled(b.wrapping_sub(a), weight.to_wide() as i32, WIDE_BITS));
        Self {
            by: pairwise(self.by, other.by, lerp),
            turn: lerp((self.turn as i32).into(), (other.turn as i32).into()) as u32,
        }
    }
}

/// The joint that carries a pose's travel. Those above it count as being at rest.
pub struct Root<'a, 'r, S> {
    banks: &'a dyn BankTable,
    rig: &'r Rig<'a, S>,
    layer: &'r Layer,
    rest: JointTransform<S>,
    /// From its parent's space to the scene's, and the scene's y in that space.
    parent: JointMatrix<S>,
    up: [S; 4],
}

impl<'a, 'r, S: Scalar> Root<'a, 'r, S> {
    #[inline(never)]
    pub fn new(banks: &'a dyn BankTable, rig: &'r Rig<'a, S>, layer: &'r Layer) -> Self {
        let (joint, matrix) = (usize::from(layer.root), |local| S::chained(None, &local, 0));
        let parent = core::iter::successors(rig.parent(joint), |&below| rig.parent(below))
            .fold(matrix(JointTransform::IDENTITY), |inner, above| S::matrix_product(&matrix(rig.rest(above)), &inner));
        let [x, y, z, _] = parent[1];
        Self { banks, rig, layer, rest: rig.rest(joint), parent, up: rotation::normalize([x, y, z, S::ZERO]) }
    }

    /// Leaves the joint with only what is not taken out.
    #[inline(never)]
    pub fn pin(&self, local: &mut JointTransform<S>) {
        let height = if self.layer.has(ROOT_HEIGHT) { S::ZERO } else { S::dot(self.up, self.offset(local)) };
        local.translation = from_fn(|axis| self.rest.translation[axis].plus(self.up[axis].times(height)));
        if self.layer.has(ROOT_TURN) {
            let [sine, cosine] = self.twist(local);
            let twist = rotation::normalize(from_fn(|axis| if axis < 3 { self.up[axis].times(sine) } else { cosine }));
            local.rotation = S::renormalized(hamilton(conjugate(twist), local.rotation));
        }
    }

    /// Adds the way since the mark to the total. The caller then sets a new mark.
    pub fn commit(&self, travel: &mut Travel) {
        travel.total = self.total(travel).to_words();
    }

    pub fn take(&self, travel: &mut Travel) -> RootMotion<S> {
        const TURN: i32 = (core::f64::consts::TAU * (1 << (WIDE_BITS - 1)) as f64) as i32;
        let total = self.total(travel);
        let step = Stride::from_words(core::mem::replace(&mut travel.taken, total.to_words())).towards(total);
        // The joint turns about where it rests, and a character about its own origin.
        let [x, y, z] = self.rest.translation;
        let pivot = self.parent.map(|row| S::dot(row, [x, y, z, S::ONE]).to_wide());
        let shift = pairwise(pivot, turned(pivot, step.turn), i64::wrapping_sub);
        RootMotion {
            translation: pairwise(step.by, shift, i64::wrapping_add).map(S::from_wide),
            turn: S::from_wide(scaled((step.turn as i32).into(), TURN, 31)),
        }
    }

    #[inline(never)]
    fn total(&self, travel: &Travel) -> Stride {
        let Layer { to, from, coast, fade, .. } = self.layer;
        let mut stride = self.of_source(to, travel.time, travel.laps, to.time);
        if travel.fade_left > 0 {
            let [start, end] =
                [travel.fade_left, fade.left].map(|left| coast.after(from, fade.length.wrapping_sub(left)));
            let outgoing = self.of_source(from, start.time, end.laps.wrapping_sub(start.laps), end.time);
            stride = outgoing.mixed(stride, fade.share::<S>(travel.fade_left));
        }
        Stride::from_words(travel.total).then(stride)
    }

    #[inline(never)]
    fn of_source(&self, source: &Source, start: u32, laps: i32, end: u32) -> Stride {
        if (start, laps) == (end, 0) {
            return Stride::default();
        }
        let sampler = Sampler::new(self.banks, self.rig, source);
        let of_clip = |clip: &Option<Clip<S>>| {
            let at = |time| self.stride_at(clip.as_ref(), sampler.time_in(clip.as_ref(), time));
            let mut last = at(end);
            if laps != 0 {
                let [entry, exit] = if laps > 0 { [0, source.length] } else { [source.length, 0] }.map(at);
                last = exit.then(entry.towards(Stride::default())).repeated(laps.unsigned_abs()).then(last);
            }
            at(start).towards(last)
        };
        match &sampler.clips {
            [only, None] => of_clip(only),
            [first, second] => of_clip(first).mixed(of_clip(second), sampler.weight),
        }
    }

    /// How far the joint is from where it rests.
    #[inline(never)]
    fn stride_at(&self, clip: Option<&Clip<S>>, time: u32) -> Stride {
        let mut local = self.rest;
        self.rig.sample_joints(clip, time, self.layer.root.into(), core::slice::from_mut(&mut local));
        let [x, y, z] = self.parent.map(|row| S::dot(row, self.offset(&local)).to_wide());
        let turn = if self.layer.has(ROOT_TURN) { angle_of(self.twist(&local)) } else { 0 };
        Stride { by: [x, if self.layer.has(ROOT_HEIGHT) { y } else { 0 }, z], turn }
    }

    fn offset(&self, local: &JointTransform<S>) -> [S; 4] {
        let [x, y, z] = pairwise(local.translation, self.rest.translation, S::minus);
        [x, y, z, S::ZERO]
    }

    /// In proportion to the sine and cosine of half of its turn about y, from rest.
    fn twist(&self, local: &JointTransform<S>) -> [S; 2] {
        let turn = hamilton(local.rotation, conjugate(self.rest.rotation));
        [S::dot(self.up, turn), turn[3]]
    }
}

fn angle_of<S: Scalar>(twist: [S; 2]) -> u32 {
    let [sine, cosine] = twist.map(|part| Q30((part.to_wide() as i32).wrapping_shl(8)));
    let [sine, _, _, cosine] = Q16::unit([sine, Q30::ZERO, Q30::ZERO, cosine]);
    let (sine, cosine) = if cosine < Q30::ZERO { (-sine, -cosine) } else { (sine, cosine) };
    // The arcsine holds for up to an eighth of a turn. Its whole turn is 2³⁰, and this is half the angle.
    let doubled = |half: Q30| (fixed::asin(half).0 as u32) << 3;
    match sine {
        _ if sine > cosine => (1u32 << 31).wrapping_sub(doubled(cosine)),
        _ if -sine > cosine => (1u32 << 31).wrapping_add(doubled(cosine)),
        _ => doubled(sine),
    }
}
