//! Scripts of calls, the world that they run in, and the search for a short one that breaks a property.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use tweenlet::clip::Bank;
use tweenlet::math::{Curve, Q16, Scalar, Ticks};
use tweenlet::play::{
    Animator, Capacity, Channel, Clock, Error, EventKind, Memory, Options, Playback, Policy, StopAt, VecAnimator,
    Vectors,
};

use super::banks::{CLIPS, FLAGS, LABELS, MAX_WIDTH, random_bank};
use super::recipes::{Node, Range};
use super::{GRAIN, length, one_in, pick, seeds, value};
use crate::support::Variables;

pub const CHANNELS: usize = 10;
pub const CLOCKS: usize = 3;
pub const EVENTS: usize = 4096;

/// Playbacks are named by how many were started since, so that most calls find a live one.
#[derive(Clone, Copy, Debug)]
pub enum Setting {
    Delay(u32),
    Repeat(u16),
    Forever,
    Yoyo,
    Speed(Q16),
    Reversed,
    Paused,
    Keep,
    Clock(usize),
    Policy(Policy),
    Priority(i8),
    Fade(u32),
    HoldStart,
    InPhase,
    After(usize),
    With(usize),
}

#[derive(Clone, Copy, Debug)]
pub enum Control {
    Pause,
    Resume,
    Speed(Q16),
    Reverse,
    Cancel,
    StopAtStart,
    StopAtEnd,
    Finish,
    AdvanceToEnd,
    Seek(u64),
    AdvanceTo(u64),
    Goto(&'static str),
    GotoRecursive(&'static str),
    GotoFading(&'static str, u32),
    Release(usize),
    Lock(usize),
    Forget,
}

#[derive(Clone, Debug)]
pub enum Call<S: Scalar> {
    Advance(u32),
    Play(Node<S>, Vec<Setting>),
    /// A clip, and the first of its channels.
    PlayClip(usize, usize, Vec<Setting>),
    Control(usize, Control),
    Set(usize, S),
    Renew(usize),
    Flag(&'static str, usize),
    ClockSpeed(usize, Q16),
    PauseClock(usize, bool),
    ClearClock(usize),
    Nest(usize, Option<usize>),
    /// The seed of the new bank.
    Reload(u64),
}

fn speed(rng: &mut Rng) -> Q16 {
    Q16::from_num(pick(rng, &[0.0, 0.013, 0.37, 0.5, 1.0, 1.0, 1.0001, 1.7, 2.0, 9.3]))
}

fn settings(rng: &mut Rng, is_timed_clip: bool) -> Vec<Setting> {
    let setting = |rng: &mut Rng| match rng.u32(..if is_timed_clip { 25 } else { 20 }) {
        0 => Setting::Delay(length(rng)),
        1 => Setting::Repeat(rng.u16(..4)),
        2 => Setting::Forever,
        3 => Setting::Yoyo,
        4 => Setting::Speed(speed(rng)),
        5 => Setting::Reversed,
        6 if one_in(rng, 3) => Setting::Paused,
        6..9 => Setting::Keep,
        9..12 => Setting::Clock(rng.usize(..CLOCKS)),
        12 | 13 => Setting::Policy(pick(rng, &[Policy::TakeOver, Policy::TakeOver, Policy::Reject])),
        14 => Setting::Priority(rng.i8(-1..=1)),
        15..18 => Setting::After(rng.usize(..3)),
        18 => Setting::With(rng.usize(..2)),
        19 => Setting::HoldStart,
        20 | 21 => Setting::InPhase,
        _ => Setting::Fade(2 * length(rng)),
    };
    (0..rng.u32(..5)).map(|_| setting(rng)).collect()
}

fn control(rng: &mut Rng) -> Control {
    use Control::*;
    let (time, channel) = (u64::from(2 * length(rng) + pick(rng, &[0, 0, 77])), rng.usize(..CHANNELS));
    let (speed, label) = (speed(rng), pick(rng, &LABELS));
    match rng.u32(..4) {
        0 => pick(rng, &[Cancel, StopAtStart, StopAtEnd, Finish, AdvanceToEnd, Forget]),
        1 if one_in(rng, 5) => GotoFading(label, time as u32),
        1 => pick(rng, &[Release(channel), Release(channel), Lock(channel), Goto(label), GotoRecursive(label)]),
        _ => pick(rng, &[Pause, Resume, Resume, Speed(speed), Reverse, Reverse, Seek(time), AdvanceTo(time)]),
    }
}

impl<S: Scalar> Call<S> {
    fn random(rng: &mut Rng) -> Self {
        let (channel, clock) = (rng.usize(..CHANNELS), rng.usize(..CLOCKS));
        match rng.u32(..34) {
            0..4 => Self::Advance(length(rng)),
            4..7 => Self::Advance(rng.u32(..8 * GRAIN)),
            7 => Self::Advance(rng.u32(..60 * GRAIN)),
            8..14 => {
                let slots: Vec<_> = (0..rng.usize(1..6)).map(|nth| ((channel + nth) % CHANNELS) as u16).collect();
                let depth = rng.u32(..4);
                Self::Play(Node::random(rng, &slots, depth, Range::Everything), settings(rng, false))
            }
            14..19 => {
                let clip = rng.usize(..CLIPS);
                Self::PlayClip(clip, channel, settings(rng, clip < CLIPS / 2))
            }
            19..28 => Self::Control(pick(rng, &[0, 0, 0, 1, 1, 2, 3]), control(rng)),
            28 => Self::Flag(pick(rng, &FLAGS), channel),
            29 => Self::ClockSpeed(clock, speed(rng)),
            30 => Self::Nest(clock, Some(rng.usize(..=CLOCKS)).filter(|&parent| parent < CLOCKS)),
            31 => Self::Reload(rng.u64(..3)),
            _ => match rng.u32(..6) {
                0 => Self::Set(channel, value(rng)),
                1 => Self::Renew(channel),
                2 => Self::ClearClock(clock),
                3 => Self::ClockSpeed(clock, speed(rng)),
                _ => Self::PauseClock(clock, one_in(rng, 3)),
            },
        }
    }
}

/// An event: its time since the world began, its playback's id, and its kind.
pub type Heard = (u64, u32, EventKind);

/// All that can be read from an animator, but for its events.
#[derive(Debug, PartialEq)]
pub struct View {
    pub values: Vec<f64>,
    velocities: Vec<f64>,
    statuses: Vec<String>,
    checksum: u32,
}

#[derive(Clone)]
pub struct World<S: Scalar, M = Vectors> {
    pub anim: Animator<S, M, Variables<S>>,
    pub bank: Bank<'static, S>,
    pub channels: [Channel; CHANNELS],
    pub clocks: [Clock; CLOCKS],
    pub playbacks: Vec<Playback>,
    now: u64,
    heard: Vec<Heard>,
}

impl<S: Scalar> World<S> {
    pub fn new(bank: Bank<'static, S>) -> Self {
        Self::around(VecAnimator::with_capacity(Capacity::new().events(EVENTS)).unwrap(), bank)
    }
}

impl<S: Scalar, M: Memory<S, Bank: From<Bank<'static, S>>>> World<S, M> {
    pub fn around(anim: Animator<S, M>, bank: Bank<'static, S>) -> Self {
        let mut anim = anim.with_host(Variables::new());
        anim.add_bank(bank.into()).unwrap();
        // So that the main clock's 32 bits wrap early in each script.
        anim.advance(Ticks::new((u32::MAX / Ticks::STEP.get() - 15) * Ticks::STEP.get()));
        let channels = [(); CHANNELS].map(|()| anim.add_channel(S::ZERO).unwrap());
        let clocks = [Clock::MAIN, anim.add_clock().unwrap(), anim.add_clock().unwrap()];
        anim.set_clock_speed(clocks[2], Q16::from_num(1.37)).unwrap();
        anim.set_flag(FLAGS[0], channels[0]).unwrap();
        Self { anim, bank, channels, clocks, playbacks: Vec::new(), now: 0, heard: Vec::new() }
    }

    pub fn call(&mut self, call: &Call<S>) -> Result<(), Error> {
        let result = self.dispatch(call);
        self.anim.validate().unwrap();
        while let Some(event) = self.anim.next_event() {
            self.heard.push((self.now + u64::from(event.time.get()), event.playback.id(), event.kind));
        }
        if let Call::Advance(time) = call {
            self.now += u64::from(*time);
        }
        result
    }

    pub fn advance(&mut self, time: u32) {
        self.call(&Call::Advance(time)).unwrap();
    }

    /// The events since this was last called.
    pub fn heard(&mut self) -> Vec<Heard> {
        std::mem::take(&mut self.heard)
    }

    pub fn view(&self) -> View {
        let recent = self.playbacks.iter().rev().take(4);
        View {
            values: self.channels.map(|channel| self.anim.value(channel).unwrap().to_f64()).into(),
            velocities: self.channels.map(|channel| self.anim.velocity(channel).unwrap().to_f64()).into(),
            statuses: recent
                .filter_map(|&playback| self.anim.status(playback).ok())
                .map(|status| format!("{:?} at {} after {:?}", status.state, status.elapsed, status.delay))
                .collect(),
            checksum: self.anim.checksum(),
        }
    }

    /// Makes a call, and leaves its events unread.
    pub fn dispatch(&mut self, call: &Call<S>) -> Result<(), Error> {
        let (channels, clocks) = (self.channels, self.clocks);
        match *call {
            Call::Advance(time) => self.anim.advance(Ticks::new(time)),
            Call::Play(ref node, ref settings) => {
                let leaders = self.leaders(settings);
                let options = self.options(settings).after(&leaders).slots(&channels);
                self.playbacks.push(self.anim.play_with(node.step(), options)?);
            }
            Call::PlayClip(clip, first, ref settings) => {
                let (clip, leaders) = (self.bank.clips().nth(clip).unwrap(), self.leaders(settings));
                let own: [_; MAX_WIDTH] = std::array::from_fn(|nth| channels[(first + nth) % CHANNELS]);
                let options = self.options(settings).after(&leaders);
                self.playbacks.push(self.anim.play_clip(&clip, &own[..clip.width()], options)?);
            }
            Call::Control(age, control) => self.control(self.playback(age), control)?,
            Call::Set(channel, value) => self.anim.set_value(channels[channel], value)?,
            Call::Renew(channel) => {
                self.anim.remove_channel(channels[channel]).unwrap();
                self.channels[channel] = self.anim.add_channel(S::ONE).unwrap();
            }
            Call::Flag(name, channel) => self.anim.set_flag(name, channels[channel])?,
            Call::ClockSpeed(clock, speed) => self.anim.set_clock_speed(clocks[clock], speed)?,
            Call::PauseClock(clock, true) => self.anim.pause_clock(clocks[clock])?,
            Call::PauseClock(clock, false) => self.anim.resume_clock(clocks[clock])?,
            Call::ClearClock(clock) => self.anim.clear_clock(clocks[clock])?,
            Call::Nest(clock, parent) => self.anim.set_clock_parent(clocks[clock], parent.map(|own| clocks[own]))?,
            Call::Reload(seed) => self.reload(random_bank(&mut Rng::with_seed(seed)))?,
        }
        Ok(())
    }

    pub fn reload(&mut self, bank: Bank<'static, S>) -> Result<(), Error> {
        self.anim.replace_bank(self.bank, bank.into()).map(|()| self.bank = bank)
    }

    fn control(&mut self, playback: Playback, control: Control) -> Result<(), Error> {
        let anim = &mut self.anim;
        match control {
            Control::Pause => anim.pause(playback),
            Control::Resume => anim.resume(playback),
            Control::Speed(speed) => anim.set_speed(playback, speed),
            Control::Reverse => anim.reverse(playback),
            Control::Cancel => anim.cancel(playback),
            Control::StopAtStart => anim.stop(playback, StopAt::Start),
            Control::StopAtEnd => anim.stop(playback, StopAt::End),
            Control::Finish => anim.finish(playback),
            Control::AdvanceToEnd => anim.advance_to_end(playback),
            Control::Seek(time) => anim.seek(playback, time),
            Control::AdvanceTo(time) => anim.advance_to(playback, time),
            Control::Goto(label) => anim.goto(playback, label),
            Control::GotoRecursive(label) => anim.goto_recursive(playback, label),
            Control::GotoFading(label, time) => anim.goto_fading(playback, label, Ticks::new(time), Curve::OutQuad),
            Control::Release(channel) => anim.release(playback, self.channels[channel]),
            Control::Lock(channel) => anim.set_locked(playback, self.channels[channel], true),
            Control::Forget => anim.forget(playback),
        }
    }

    fn playback(&self, age: usize) -> Playback {
        self.playbacks.iter().rev().nth(age).copied().unwrap_or_default()
    }

    fn leaders(&self, settings: &[Setting]) -> Vec<Playback> {
        let leader =
            |setting: &Setting| if let Setting::After(age) = setting { Some(self.playback(*age)) } else { None };
        settings.iter().filter_map(leader).collect()
    }

    fn options(&self, settings: &[Setting]) -> Options<'static> {
        settings.iter().fold(Options::new(), |options, setting| match *setting {
            Setting::Delay(delay) => options.delay(Ticks::new(delay)),
            Setting::Repeat(repeat) => options.repeat(repeat),
            Setting::Forever => options.forever(),
            Setting::Yoyo => options.yoyo(),
            Setting::Speed(speed) => options.speed(speed),
            Setting::Reversed => options.reversed(),
            Setting::Paused => options.paused(true),
            Setting::Keep => options.keep(),
            Setting::Clock(clock) => options.clock(self.clocks[clock]),
            Setting::Policy(policy) => options.policy(policy),
            Setting::Priority(priority) => options.priority(priority),
            Setting::Fade(length) => options.fade(Ticks::new(length), Curve::InOutQuad),
            Setting::HoldStart => options.hold_start(),
            Setting::InPhase => options.in_phase(),
            Setting::After(_) => options,
            Setting::With(age) => options.with(self.playback(age)),
        })
    }
}

/// Holds, or says how it was broken.
pub type Verdict = Result<(), String>;

pub fn same<T: PartialEq + std::fmt::Debug>(left: T, right: T) -> Verdict {
    if left == right { Ok(()) } else { Err(format!("  left: {left:?}\n right: {right:?}")) }
}

/// Tries a property on random scripts. One that breaks it or panics is shown without the calls that it does not need.
pub fn for_all_scripts<S: Scalar>(count: u64, property: impl Fn(Bank<'static, S>, &[Call<S>]) -> Verdict) {
    for seed in seeds(count) {
        let mut rng = Rng::with_seed(seed);
        let bank = random_bank(&mut rng);
        let mut script: Vec<_> = (0..40).map(|_| Call::random(&mut rng)).collect();
        let fault = |script: &[Call<S>]| {
            catch_unwind(AssertUnwindSafe(|| property(bank, script))).unwrap_or(Err("it panics".into())).err()
        };
        let Some(mut report) = fault(&script) else { continue };
        for _ in 0..3 {
            for index in (0..script.len()).rev() {
                let shorter = [&script[..index], &script[index + 1..]].concat();
                if let Some(fault) = fault(&shorter) {
                    (script, report) = (shorter, fault);
                }
            }
        }
        let calls: String = script.iter().map(|call| format!("{call:?}\n")).collect();
        panic!("seed {seed}:\n{calls}{report}");
    }
}
