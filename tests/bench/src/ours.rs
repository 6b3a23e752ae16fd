//! Tweenlet, through its public API. Each step leaves every value in a slice and drains the events.

use std::hint::black_box;

use tweenlet::clip::{BankWriter, SharedBank, WriteError};
use tweenlet::math::{CubicBezier, Easing, Scalar, Ticks};
use tweenlet::play::{Capacity, Channel, EventKind, Options, Playback, Step as Recipe, VecAnimator};
use workloads::ours::{self, Whole};
use workloads::{FRAMES_PER_TARGET, Tween, spring_target};

use crate::{Contender, Setup, Step};

/// More passes than any run gets through.
const REPEATS: u16 = 60_000;

/// An animator, and what its caller does before each step.
struct Played<S, F> {
    anim: VecAnimator<S>,
    before_step: F,
}

impl<S: Scalar, F: FnMut(&mut VecAnimator<S>)> Contender for Played<S, F> {
    fn advance(&mut self, step: Step) {
        (self.before_step)(&mut self.anim);
        self.anim.advance(Ticks::new(step.ticks));
        drain(&mut self.anim);
    }

    fn values(&self) -> Vec<f32> {
        self.anim.values().iter().map(|value| value.to_f64() as f32).collect()
    }
}

pub fn drain<S: Scalar>(anim: &mut VecAnimator<S>) {
    while let Some(event) = anim.next_event() {
        black_box(event);
    }
    assert_eq!(anim.take_dropped_events(), 0);
}

/// An animator with `count` channels, and room for each to be played on.
pub fn animator<S: Scalar>(count: usize, tracks: usize) -> (VecAnimator<S>, Vec<Channel>) {
    let capacity = Capacity::new().channels(count).playbacks(count).events(2 * count).tracks(tracks);
    let mut anim = VecAnimator::with_capacity(capacity).unwrap();
    Setup::chosen().apply(&mut anim);
    let channels = (0..count).map(|_| anim.add_channel(S::ZERO).unwrap()).collect();
    (anim, channels)
}

pub fn tweens<S: Whole>(inputs: &[Tween]) -> impl Contender + use<S> {
    looping::<S>(inputs, Options::new().forever())
}

pub fn yoyos(inputs: &[Tween]) -> impl Contender + use<> {
    looping::<f32>(inputs, Options::new().forever().yoyo())
}

pub fn repeats(inputs: &[Tween]) -> impl Contender + use<> {
    looping::<f32>(inputs, Options::new().repeat(REPEATS))
}

fn looping<S: Whole>(inputs: &[Tween], options: Options) -> impl Contender + use<S> {
    let (mut anim, channels) = animator::<S>(inputs.len(), 0);
    for (&channel, input) in channels.iter().zip(inputs) {
        anim.play_with(ours::pass(channel, input), options).unwrap();
    }
    Played { anim, before_step: |_: &mut _| {} }
}

/// Plays each tween once, and again whenever an event says that it has completed.
struct OneShots {
    anim: VecAnimator<f32>,
    tweens: Vec<(Channel, Tween)>,
    /// Which tween each playback is, by the low bits of its id. Ids count up, and none is still playing four rounds on.
    by_id: Vec<u32>,
}

impl OneShots {
    fn play(&mut self, index: u32) {
        let (channel, tween) = &self.tweens[index as usize];
        let playback = self.anim.play(ours::pass(*channel, tween)).unwrap();
        *self.index_of(playback) = index;
    }

    fn index_of(&mut self, playback: Playback) -> &mut u32 {
        let mask = self.by_id.len() - 1;
        &mut self.by_id[playback.id() as usize & mask]
    }
}

impl Contender for OneShots {
    fn advance(&mut self, step: Step) {
        self.anim.advance(Ticks::new(step.ticks));
        while let Some(event) = self.anim.next_event() {
            if event.kind == EventKind::Completed {
                let index = *self.index_of(event.playback);
                self.play(index);
            }
        }
    }

    fn values(&self) -> Vec<f32> {
        self.anim.values().to_vec()
    }
}

pub fn one_shots(inputs: &[Tween]) -> impl Contender + use<> {
    let (anim, channels) = animator(inputs.len(), 0);
    let tweens = channels.into_iter().zip(inputs.iter().copied()).collect();
    let mut one_shots = OneShots { anim, tweens, by_id: vec![0; (4 * inputs.len()).next_power_of_two()] };
    (0..inputs.len() as u32).for_each(|index| one_shots.play(index));
    one_shots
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

    fn values(&self) -> Vec<f32> {
        self.values.clone()
    }
}

pub fn bezier(inputs: &[f32]) -> impl Contender + use<> {
    let [x1, y1, x2, y2] = workloads::BEZIER_PERCENT.map(|percent| f32::from(percent) / 100.0);
    let easing = CubicBezier::new(x1, y1, x2, y2).unwrap().into();
    Batch { easing, inputs: inputs.into(), values: vec![0.0; inputs.len()] }
}
