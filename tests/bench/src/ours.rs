//! Tweenlet, through its public API. Each step leaves every value in a slice and drains the events.

use std::hint::black_box;

use tweenlet::clip::{BankWriter, SharedBank, WriteError};
use tweenlet::math::{CubicBezier, Easing, Ticks};
use tweenlet::play::{Capacity, Channel, Options, Step as Recipe, VecAnimator};
use workloads::{FRAMES_PER_TARGET, ours, spring_target};

use crate::{Contender, Step};

/// An animator, and what its caller does before each step.
struct Played<F> {
    anim: VecAnimator<f32>,
    before_step: F,
}

impl<F: FnMut(&mut VecAnimator<f32>)> Contender for Played<F> {
    fn advance(&mut self, step: Step) {
        (self.before_step)(&mut self.anim);
        self.anim.advance(Ticks::new(step.ticks));
        drain(&mut self.anim);
    }

    fn values(&self) -> &[f32] {
        self.anim.values()
    }
}

pub fn drain(anim: &mut VecAnimator<f32>) {
    while let Some(event) = anim.next_event() {
        black_box(event);
    }
    assert_eq!(anim.take_dropped_events(), 0);
}

/// An animator with `count` channels, and room for each to be played on.
pub fn animator(count: usize, tracks: usize) -> (VecAnimator<f32>, Vec<Channel>) {
    let capacity = Capacity::new().channels(count).playbacks(count).events(2 * count).tracks(tracks);
    let mut anim = VecAnimator::with_capacity(capacity).unwrap();
    let channels = (0..count).map(|_| anim.add_channel(0.0).unwrap()).collect();
    (anim, channels)
}

pub fn tweens(inputs: &[workloads::Tween]) -> impl Contender + use<> {
    let (mut anim, channels) = animator(inputs.len(), 0);
    for (&channel, input) in channels.iter().zip(inputs) {
        anim.play(ours::tween(channel, input)).unwrap();
    }
    Played { anim, before_step: |_: &mut _| {} }
}

pub fn tracks(inputs: &[workloads::Track]) -> impl Contender + use<> {
    clips(inputs, ours::write_track, Options::new().forever())
}

pub fn physics(inputs: &[workloads::PhysicsTrack]) -> impl Contender + use<> {
    clips(inputs, ours::write_physics_track, Options::new())
}

fn clips<I>(
    inputs: &[I],
    write: fn(&mut BankWriter<f32>, &I) -> Result<(), WriteError>,
    options: Options,
) -> impl Contender + use<I> {
    let mut buffer = vec![0; 512 * inputs.len()];
    let mut writer = BankWriter::new(&mut buffer).unwrap();
    inputs.iter().for_each(|input| write(&mut writer, input).unwrap());
    let bank = writer.finish();

    let (mut anim, channels) = animator(inputs.len(), inputs.len());
    anim.add_bank(SharedBank::from(bank)).unwrap();
    for (clip, channel) in bank.clips().zip(channels) {
        anim.play_clip(&clip, &[channel], options).unwrap();
    }
    Played { anim, before_step: |_: &mut _| {} }
}

pub fn springs(inputs: &[workloads::Spring]) -> impl Contender + use<> {
    let (anim, channels) = animator(inputs.len(), 0);
    let springs: Vec<_> = inputs.iter().map(|input| ours::spring(input).unwrap()).collect();
    let mut frame = 0u32;
    let retarget = move |anim: &mut VecAnimator<f32>| {
        if frame.is_multiple_of(FRAMES_PER_TARGET) {
            for (&channel, &spring) in channels.iter().zip(&springs) {
                anim.play(Recipe::to(channel, spring_target(frame) as f32).spring(spring)).unwrap();
            }
        }
        frame += 1;
    };
    Played { anim, before_step: retarget }
}

struct Batch {
    easing: Easing<'static, f32>,
    inputs: Vec<f32>,
    values: Vec<f32>,
}

impl Contender for Batch {
    fn advance(&mut self, _: Step) {
        black_box(&self.easing).at_each(&self.inputs, &mut self.values);
    }

    fn values(&self) -> &[f32] {
        &self.values
    }
}

pub fn bezier(inputs: &[f32]) -> impl Contender + use<> {
    let [x1, y1, x2, y2] = workloads::BEZIER_PERCENT.map(|percent| f32::from(percent) / 100.0);
    let easing = CubicBezier::new(x1, y1, x2, y2).unwrap().into();
    Batch { easing, inputs: inputs.into(), values: vec![0.0; inputs.len()] }
}
