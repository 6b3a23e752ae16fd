//! What the topics share: an animator with short ways to drive it, a host, and small banks.

use std::cell::Cell;
use std::ops::{Deref, DerefMut};

use tweenlet::clip::{Bank, BankWriter, Clip, ClipDraft, Mark, TimedKey, ValueKind};
use tweenlet::math::{Scalar, Spring, Ticks};
use tweenlet::play::{
    Capacity, Channel, Error, Event, EventKind, Host, Options, Playback, PlaybackState, Step, VecAnimator,
};

include!("both_scalars.rs");

pub fn num<S: Scalar>(value: f64) -> S {
    S::from_f64(value).unwrap()
}

pub fn ms(millis: u32) -> Ticks {
    Ticks::from_millis(millis)
}

/// Milliseconds as a playback's own time.
pub fn own(millis: u32) -> u64 {
    ms(millis).get().into()
}

/// A linear tween.
pub fn to<S: Scalar>(channel: Channel, value: f64, millis: u32) -> Step<'static, S> {
    Step::to(channel, num(value)).over(ms(millis))
}

/// Mass 1, stiffness 100 and damping 10.
pub fn spring<S: Scalar>() -> Spring<S> {
    Spring::new(num(100.0), num(10.0), S::ONE).unwrap()
}

pub fn kept() -> Options<'static> {
    Options::new().keep()
}

pub fn by_scalar<S: Scalar>(float: f64, fixed: f64) -> f64 {
    if S::KIND == f32::KIND { float } else { fixed }
}

/// The error allowed to a tween over this span.
pub fn tween_bound<S: Scalar>(span: f64) -> f64 {
    span * by_scalar::<S>(1e-5, 4e-4) + 1e-4
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, bound: f64) {
    assert!((found - expected).abs() <= bound, "{found} is not within {bound} of {expected}");
}

/// Variables that can go missing or round what they are given, and one easing function, x², that counts its calls.
#[derive(Clone)]
pub struct Variables<S> {
    pub values: [Option<S>; 4],
    pub rounds: bool,
    pub writes: u32,
    pub easings: Cell<u32>,
}

impl<S: Scalar> Variables<S> {
    pub fn new() -> Self {
        Self { values: [Some(S::ZERO); 4], rounds: false, writes: 0, easings: Cell::new(0) }
    }
}

impl<S: Scalar> Host<S> for Variables<S> {
    fn read(&self, variable: u32) -> Option<S> {
        *self.values.get(variable as usize)?
    }

    fn write(&mut self, variable: u32, value: S) {
        self.writes += 1;
        if let Some(place) = &mut self.values[variable as usize] {
            *place = if self.rounds { num(value.to_f64().round()) } else { value };
        }
    }

    fn ease(&self, _function: u32, x: S) -> S {
        self.easings.set(self.easings.get() + 1);
        num(x.to_f64().powi(2))
    }
}

#[derive(Clone)]
pub struct Rig<S>(VecAnimator<S, Variables<S>>);

impl<S: Scalar> Rig<S> {
    /// An animator, and some channels at 0.
    pub fn new<const N: usize>() -> (Self, [Channel; N]) {
        Self::with(Capacity::new().events(1024).changes())
    }

    pub fn with<const N: usize>(capacity: Capacity) -> (Self, [Channel; N]) {
        let mut anim = VecAnimator::with_capacity(capacity).unwrap().with_host(Variables::new());
        let channels = [(); N].map(|()| anim.add_channel(S::ZERO).unwrap());
        (Self(anim), channels)
    }

    #[track_caller]
    pub fn start(&mut self, step: Step<S>) -> Playback {
        self.start_with(step, kept())
    }

    #[track_caller]
    pub fn start_with(&mut self, step: Step<S>, options: Options) -> Playback {
        self.play_with(step, options).unwrap()
    }

    #[track_caller]
    pub fn start_clip(&mut self, clip: &Clip<S>, channels: &[Channel], options: Options) -> Playback {
        self.add_bank(clip.bank().into()).unwrap();
        self.play_clip(clip, channels, options).unwrap()
    }

    /// Advances, and returns all unread events.
    pub fn run(&mut self, millis: u32) -> Vec<EventKind> {
        self.advance(ms(millis));
        self.kinds()
    }

    pub fn events(&mut self) -> Vec<Event> {
        self.validate().unwrap();
        std::iter::from_fn(|| self.next_event()).collect()
    }

    pub fn kinds(&mut self) -> Vec<EventKind> {
        self.events().iter().map(|event| event.kind).collect()
    }

    /// The names of the clip cues and actions among `events`, and the tags of the recipe cues.
    pub fn names(&self, events: &[EventKind]) -> Vec<String> {
        let name = |kind: &EventKind| match *kind {
            EventKind::Cue { tag } => Some(tag.to_string()),
            EventKind::ClipCue(cue) => Some(self.cue_name(cue).unwrap().to_owned()),
            EventKind::Action(action) => Some(self.action(action).unwrap().name().to_owned()),
            _ => None,
        };
        events.iter().filter_map(name).collect()
    }

    pub fn unread_names(&mut self) -> Vec<String> {
        let events = self.kinds();
        self.names(&events)
    }

    #[track_caller]
    pub fn at(&self, channel: Channel) -> f64 {
        self.value(channel).unwrap().to_f64()
    }

    #[track_caller]
    pub fn state(&self, playback: Playback) -> PlaybackState {
        self.status(playback).unwrap().state
    }

    /// Checks the value of a tween that spans about 100.
    #[track_caller]
    pub fn shows(&self, channel: Channel, expected: f64) {
        assert_near(self.at(channel), expected, tween_bound::<S>(100.0));
    }

    /// Checks that a call fails in this way, and changes nothing.
    #[track_caller]
    pub fn refuses<T>(&mut self, error: Error, call: impl FnOnce(&mut Self) -> Result<T, Error>) {
        self.events();
        let before = self.checksum();
        assert_eq!(call(self).err(), Some(error));
        assert_eq!((self.checksum(), self.kinds()), (before, vec![]));
    }

    pub fn save(&self) -> Vec<u8> {
        self.snapshot(&mut vec![0; self.snapshot_size()]).unwrap().to_vec()
    }
}

impl<S> Deref for Rig<S> {
    type Target = VecAnimator<S, Variables<S>>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<S> DerefMut for Rig<S> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

pub fn leak<T>(items: Vec<T>) -> &'static [T] {
    items.leak()
}

/// A bank that lasts as long as the tests.
pub fn bank<S: Scalar>(write: impl FnOnce(&mut BankWriter<S>)) -> Bank<'static, S> {
    let mut buffer = vec![0; 1 << 15];
    let mut writer = BankWriter::new(&mut buffer).unwrap();
    write(&mut writer);
    Bank::parse(leak(writer.finish().as_bytes().to_vec())).unwrap()
}

pub fn clip<S: Scalar>(draft: ClipDraft, write: impl FnOnce(&mut BankWriter<S>)) -> Clip<'static, S> {
    let bank = bank(|writer| {
        writer.begin_clip(draft).unwrap();
        write(writer);
    });
    bank.clips().next().unwrap()
}

/// A clip of one linear track, "x". Its marks are both cues and labels. Times are in milliseconds.
pub fn line<S: Scalar>(keys: &[(u32, f64)], marks: &[(&str, u32)]) -> Clip<'static, S> {
    let marks: Vec<_> = marks.iter().map(|&(name, time)| Mark::new(name, ms(time).get())).collect();
    let keys: Vec<_> = keys.iter().map(|&(time, value)| TimedKey::new(ms(time), leak(vec![num::<S>(value)]))).collect();
    clip(ClipDraft::timed("line").cues(&marks).labels(&marks), |writer| {
        writer.add_timed_track("x", ValueKind::Number, keys).unwrap();
    })
}

pub fn laps(events: &[EventKind]) -> u32 {
    events.iter().map(|event| if let EventKind::Looped { count } = event { *count } else { 0 }).sum()
}
