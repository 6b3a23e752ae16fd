//! Other libraries, each used in the fastest way that it offers: one object per value, in a plain vector.

pub mod animato;
pub mod bevy;
pub mod keyframe;
pub mod spanda;
pub mod tween;

use crate::{Contender, Step};

/// A contender that calls `update` with each object and the step in seconds.
fn each<T, U: Fn(&mut T, f32) -> f32>(objects: impl Iterator<Item = T>, update: U) -> Each<T, U> {
    let objects: Vec<_> = objects.collect();
    Each { values: vec![0.0; objects.len()], objects, update }
}

struct Each<T, U> {
    objects: Vec<T>,
    values: Vec<f32>,
    update: U,
}

impl<T, U: Fn(&mut T, f32) -> f32> Contender for Each<T, U> {
    fn advance(&mut self, step: Step) {
        let dt = step.seconds() as f32;
        for (object, value) in self.objects.iter_mut().zip(&mut self.values) {
            *value = (self.update)(object, dt);
        }
    }

    fn values(&self) -> Vec<f32> {
        self.values.clone()
    }
}

/// Like [`each`], but first calls `retarget` on every spring whenever the target changes.
fn each_spring<T, U: Fn(&mut T, f32) -> f32, R: Fn(&mut T, f32)>(
    springs: impl Iterator<Item = T>,
    retarget: R,
    update: U,
) -> EachSpring<T, U, R> {
    EachSpring { springs: each(springs, update), retarget, frame: 0 }
}

struct EachSpring<T, U, R> {
    springs: Each<T, U>,
    retarget: R,
    frame: u32,
}

impl<T, U: Fn(&mut T, f32) -> f32, R: Fn(&mut T, f32)> Contender for EachSpring<T, U, R> {
    fn advance(&mut self, step: Step) {
        if self.frame.is_multiple_of(workloads::FRAMES_PER_TARGET) {
            let target = workloads::spring_target(self.frame) as f32;
            self.springs.objects.iter_mut().for_each(|spring| (self.retarget)(spring, target));
        }
        self.frame += 1;
        self.springs.advance(step);
    }

    fn values(&self) -> Vec<f32> {
        self.springs.values()
    }
}

/// The time after `dt` on a clock that loops, for libraries that leave it to the caller. Much faster than `%`.
fn looped(time: f32, dt: f32, period: f32) -> f32 {
    let time = time + dt;
    if time < period { time } else { time - period }
}

fn seconds(millis: u32) -> f32 {
    millis as f32 / 1000.0
}

/// Hidden from the compiler, as a curve loaded from a file would be.
fn bezier_points() -> [f32; 4] {
    std::hint::black_box(workloads::BEZIER_PERCENT.map(|percent| f32::from(percent) / 100.0))
}
