//! The guarantees, over seeded random calls on poses, their layers, their parameters and their states.

use std::cell::Cell;

use fastrand::Rng;
use tweenlet::clip::{Bank, Clip};
use tweenlet::math::{Curve, JointTransform, Q16, Scalar, Spring, Ticks};
use tweenlet::play::{
    Capacity, Channel, Clock, EventKind, EventMask, LayerOptions, Options, Playback, Pose, PoseOptions, Step, StopAt,
};
use tweenlet::stage::{Machine, Order, StageCapacity, StageError, State, VecStage};

use crate::model::{Local, widened};
use crate::support::*;

/// Lengths are mostly multiples of this many ticks, half a step, so that edges often coincide.
const GRAIN: u32 = 600;
const STATES: [&str; 3] = ["a", "b", "c"];

/// An event: its time since the world began, its playback's id, and its kind.
type Heard = (u64, u32, EventKind);

#[derive(Clone)]
struct World<S: Scalar> {
    stage: VecStage<S>,
    clips: Vec<Clip<'static, S>>,
    /// A pose with root motion, its two layers, and a plain pose.
    poses: [Pose; 4],
    channels: [Channel; 2],
    clock: Clock,
    machine: Option<Machine>,
    playbacks: Vec<Playback>,
    now: u64,
    heard: Vec<Heard>,
}

impl<S: Scalar> World<S> {
    /// With no machine, the stage leaves the advance to the animator.
    fn new(bank: Bank<'static, S>, capacity: Capacity, has_machine: bool) -> Self {
        let (mut stage, rig) =
            (VecStage::with_capacity(StageCapacity::new(capacity)).unwrap(), bank.rig("figure").unwrap());
        stage.add_bank(bank.into()).unwrap();
        let (channels, clock) =
            ([S::ONE; 2].map(|value| stage.add_channel(value).unwrap()), stage.add_clock().unwrap());
        stage.set_clock_speed(clock, Q16::from_num(1.37)).unwrap();
        let moving = stage.add_pose(&rig, PoseOptions::new().root_motion(HIP).root_turn()).unwrap();
        let over = stage.add_layer(moving, LayerOptions::new().weight(channels[1]).mask(&[num(0.5); TIP + 1])).unwrap();
        let adding = stage.add_layer(moving, LayerOptions::new().additive()).unwrap();
        let poses = [moving, over, adding, stage.add_pose(&rig, PoseOptions::new()).unwrap()];
        let machine = has_machine.then(|| stage.add_machine(Clock::MAIN).unwrap());
        let clips = bank.clips().collect();
        Self { stage, clips, poses, channels, clock, machine, playbacks: Vec::new(), now: 0, heard: Vec::new() }
    }

    fn options(&self, rng: &mut Rng) -> Options<'static> {
        (0..rng.u32(..5)).fold(Options::new(), |options, _| match rng.u32(..14) {
            0 => options.delay(length(rng)),
            1 => options.repeat(rng.u16(..3)),
            2..5 => options.forever(),
            5 => options.yoyo(),
            6 | 7 => options.speed(speed(rng)),
            8 => options.reversed(),
            9 => options.clock(self.clock),
            _ => options.fade(length(rng), Curve::InOutQuad),
        })
    }

    /// Makes the call that a seed stands for.
    fn call(&mut self, seed: u64) -> Result<(), StageError> {
        let rng = &mut Rng::with_seed(seed);
        let (pose, channel) = (self.poses[[0, 0, 0, 1, 2, 3][rng.usize(..6)]], self.channels[rng.usize(..3) / 2]);
        let blend = [0.0, 1.0, 2.0].map(|position| (num::<S>(position), self.clips[rng.usize(..self.clips.len())]));
        let recent = self.playbacks.iter().rev().nth(rng.usize(..3)).copied().unwrap_or_default();
        let (goal, leaders, state) = (Step::to(channel, num(2.0 * rng.f64())), [recent], STATES[rng.usize(..3)]);
        let options = if rng.u32(..5) == 0 { self.options(rng).after(&leaders) } else { self.options(rng) };
        let (stage, played) = (&mut self.stage, &mut self.playbacks);
        match (rng.u32(..24), self.machine) {
            (0..4, _) => played.push(stage.play_on_pose(&blend[0].1, pose, options)?),
            (4..8, _) => played.push(stage.play_blend(&blend, channel, pose, options)?),
            (8, _) => played.push(stage.play(goal.over(length(rng)).curve(Curve::OutQuad))?),
            (9, _) => played.push(stage.play(goal.spring(Spring::new(num(100.0), num(10.0), S::ONE).unwrap()))?),
            (10, _) => played
                .push(stage.play_with(Step::sequence(&[Step::wait(length(rng)), goal.over(length(rng))]), options)?),
            (11, _) => stage.set_value(channel, num(2.0 * rng.f64()))?,
            (12, _) if rng.bool() => stage.pause(recent)?,
            (12, _) => stage.resume(recent)?,
            (13, _) => stage.reverse(recent)?,
            (14, _) => stage.seek(recent, length(rng))?,
            (15, _) => stage.advance_to(recent, length(rng))?,
            (16, _) => stage.goto(recent, "half")?,
            (17, _) => stage.set_speed(recent, speed(rng))?,
            (18, _) if rng.bool() => stage.finish(recent)?,
            (18, _) => stage.stop(recent, [StopAt::Current, StopAt::Start, StopAt::End][rng.usize(..3)])?,
            (19, Some(machine)) => stage.define_pose_state(machine, state, &blend[0].1, pose, options)?,
            (20, Some(machine)) => stage.define_blend_state(machine, state, &blend, channel, pose, options)?,
            (21.., Some(machine)) => {
                stage.apply_states(machine, &[state, STATES[rng.usize(..3)]].map(State::named), Order::InTurn)?;
            }
            _ => stage.set_clock_speed(self.clock, speed(rng))?,
        }
        Ok(())
    }

    fn advance(&mut self, time: u32) {
        self.listen();
        self.stage.advance(Ticks::new(time));
        self.listen();
        self.now += u64::from(time);
    }

    fn listen(&mut self) {
        self.stage.validate().unwrap();
        while let Some(event) = self.stage.next_event() {
            if !matches!(event.kind, EventKind::Looped { .. }) {
                self.heard.push((self.now + u64::from(event.time.get()), event.playback.id(), event.kind));
            }
        }
    }

    /// All that can be read of it.
    fn view(&mut self) -> (Vec<Heard>, String, [Vec<Local>; 2], u32) {
        let motion = format!("{:?}", self.stage.take_root_motion(self.poses[0]));
        let locals = [0, 3].map(|pose| locals(&self.stage, self.poses[pose]));
        (std::mem::take(&mut self.heard), motion, locals, self.stage.checksum())
    }
}

fn length(rng: &mut Rng) -> Ticks {
    Ticks::new(GRAIN * rng.u32(..60) + [0, 0, 77][rng.usize(..3)])
}

fn speed(rng: &mut Rng) -> Q16 {
    Q16::from_num([0.0, 0.37, 1.0, 1.7, 9.3][rng.usize(..5)])
}

/// Runs random calls on two worlds, and has `pass` move the second on by as long as the first. They must stay alike.
fn assert_alike<S: Scalar>(capacity: Capacity, pass: impl Fn(&mut World<S>, u32, &mut Rng)) {
    let bank = bank::<S>();
    for seed in seeds() {
        let rng = &mut Rng::with_seed(seed);
        let mut first = World::new(bank, Capacity::new().events(1024), seed % 2 == 0);
        let mut second = World::new(bank, capacity, seed % 2 == 0);
        for round in 0..30 {
            for call in [rng.u64(..), rng.u64(..)] {
                assert_eq!(first.call(call), second.call(call));
            }
            let time = length(rng).get().max(1);
            first.advance(time);
            pass(&mut second, time, rng);
            let (ours, theirs) = (first.view(), second.view());
            assert_eq!((&ours.0, &ours.1), (&theirs.0, &theirs.1), "seed {seed}, round {round}");
            assert!(ours.2 == theirs.2, "seed {seed}, round {round}: the poses differ");
            assert_eq!(ours.3, theirs.3, "seed {seed}, round {round}");
        }
    }
}

/// The same for a second world that `meddle` is given before each advance. Only the poses must stay alike.
fn assert_same_poses<S: Scalar>(meddle: impl Fn(&mut World<S>, &mut Rng)) {
    let bank = bank::<S>();
    for seed in seeds() {
        let rng = &mut Rng::with_seed(seed);
        let [mut first, mut second] = [(); 2].map(|()| World::new(bank, Capacity::new().events(1024), seed % 2 == 0));
        for round in 0..30 {
            for call in [rng.u64(..), rng.u64(..)] {
                assert_eq!(first.call(call), second.call(call));
            }
            meddle(&mut second, rng);
            let time = length(rng).get();
            [&mut first, &mut second].into_iter().for_each(|world| world.advance(time));
            assert!(first.view().2 == second.view().2, "seed {seed}, round {round}: the poses differ");
        }
    }
}

fn seeds() -> std::ops::Range<u64> {
    0..8 * std::env::var("TWEENLET_EFFORT").map_or(1, |effort| effort.parse().unwrap())
}

fn any_split_of_time_gives_the_same_poses_travel_and_events<S: Scalar>() {
    assert_alike::<S>(Capacity::new().events(1024), |world, mut left, rng| {
        while left > 0 {
            let part = [0, 1, GRAIN - 1, GRAIN, 2 * GRAIN, rng.u32(..=left)][rng.usize(..6)].min(left);
            world.advance(part);
            left -= part;
        }
    });
}

fn a_restored_snapshot_of_another_capacity_replays_the_same_bits<S: Scalar>() {
    assert_alike::<S>(Capacity::new().channels(50).playbacks(99).tracks(900).events(1024), |world, time, rng| {
        let mut buffer = vec![0; world.stage.snapshot_size()];
        let mut strayed = world.clone();
        (0..3).for_each(|_| _ = strayed.call(rng.u64(..)));
        strayed.advance(length(rng).get());
        strayed.stage.restore(world.stage.snapshot(&mut buffer).unwrap()).unwrap();
        world.stage = strayed.stage;
        world.advance(time);
    });
}

fn a_refused_call_changes_nothing<S: Scalar>() {
    assert_alike::<S>(Capacity::new().events(1024), |world, time, rng| {
        for call in std::iter::repeat_with(|| rng.u64(..)).take(3) {
            if world.clone().call(call).is_err() {
                world.call(call).unwrap_err();
            }
        }
        world.advance(time);
    });
}

fn neither_a_mask_nor_a_reload_there_and_back_changes_a_pose<S: Scalar>() {
    let editions = [bank::<S>(), reordered(), with_more_joints(), bank()];
    assert_same_poses::<S>(|world, _| {
        world.stage.set_event_mask(EventMask::NONE);
        editions.windows(2).for_each(|pair| world.stage.replace_bank(pair[0], pair[1].into()).unwrap());
    });
}

fn a_pose_ahead_is_what_an_advance_gives_unless_another_playback_starts<S: Scalar>() {
    let compared = Cell::new(0);
    assert_same_poses::<S>(|world, rng| {
        // A blend changes its pace at a step, so neither clock is to reach one.
        let (mut now, step) = (world.stage.clone(), Ticks::STEP.get());
        now.pause_clock(world.clock).unwrap();
        let (mut later, time) = (now.clone(), Ticks::new(rng.u32(..step - world.now as u32 % step)));
        later.advance(time);
        let [before, after] = [&now, &later]
            .map(|stage| (world.poses.map(|own| stage.pose_playback(own)), world.channels.map(|own| stage.owner(own))));
        for pose in [0, 3].map(|nth| world.poses[nth]).into_iter().filter(|_| before == after) {
            let mut ahead = [JointTransform::IDENTITY; TIP + 1];
            now.local_transforms_ahead(pose, time, &mut ahead).unwrap();
            assert!(ahead.each_ref().map(widened)[..] == locals(&later, pose), "at {}", world.now);
            compared.set(compared.get() + 1);
        }
    });
    assert!(compared.get() > 200, "{compared:?}");
}

both_scalars!(
    neither_a_mask_nor_a_reload_there_and_back_changes_a_pose,
    a_pose_ahead_is_what_an_advance_gives_unless_another_playback_starts,
    any_split_of_time_gives_the_same_poses_travel_and_events,
    a_restored_snapshot_of_another_capacity_replays_the_same_bits,
    a_refused_call_changes_nothing,
);
