//! A hopping character, played from a bank in flash and drawn to any display. It uses no heap and no floats.
//!
//! The motion is authored in `assets/hopper.p.json`. After editing that, bake it again in `assets`:
//! `tweenlet bake hopper.p.json -o hopper.twl --scalar q16`.

#![no_std]

mod picture;

use core::fmt;

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use picture::Pose;
use tweenlet::clip::{Bank, BankError};
use tweenlet::math::{Q16, Ticks};
use tweenlet::play::{self, ArrayAnimator, Capacity, Channel, Options, Playback};

/// The size of the picture, in pixels.
pub const SCREEN: Size = Size::new(160, 120);

static BANK: &[u8] = include_bytes!("../assets/hopper.twl");

const CLIPS: usize = 7;
const TRACKS: usize = 12;
const ROOM: Capacity = Capacity::new().channels(TRACKS).playbacks(CLIPS).tracks(TRACKS);

/// Why the demo could not go on.
#[derive(Clone, Copy, Debug)]
pub enum Error {
    /// The bank did not load.
    Bank(BankError),
    /// The animator refused a call.
    Play(play::Error),
    /// The bank does not have the clips and tracks that the picture is drawn from.
    Contents,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bank(error) => error.fmt(f),
            Self::Play(error) => error.fmt(f),
            Self::Contents => f.write_str("the bank's tracks are not those of the picture"),
        }
    }
}

impl core::error::Error for Error {}

impl From<play::Error> for Error {
    fn from(error: play::Error) -> Self {
        Self::Play(error)
    }
}

/// The whole state of the demo.
pub struct Demo {
    bank: Bank<'static, Q16>,
    animator: ArrayAnimator<'static, Q16, { ROOM.words() }>,
    playbacks: [Playback; CLIPS],
    channels: [Channel; TRACKS],
}

impl Demo {
    /// Starts every clip of the bank.
    pub fn new() -> Result<Self, Error> {
        let bank = Bank::parse(BANK).map_err(Error::Bank)?;
        let mut animator = ArrayAnimator::new(ROOM)?;
        animator.add_bank(bank)?;

        let (mut playbacks, mut channels) = ([Playback::default(); CLIPS], [Channel::default(); TRACKS]);
        let mut unused = &mut channels[..];
        for (clip, playback) in bank.clips().zip(&mut playbacks) {
            let own = unused.split_off_mut(..clip.width()).ok_or(Error::Contents)?;
            animator.add_channels(&clip, own)?;
            *playback = animator.play_clip(&clip, own, Options::new())?;
        }
        if unused.is_empty() { Ok(Self { bank, animator, playbacks, channels }) } else { Err(Error::Contents) }
    }

    /// Sends every clip that has the label `cheer` there. Each value carries on from where it is.
    pub fn cheer(&mut self) -> Result<(), Error> {
        Ok(self.playbacks.iter().try_for_each(|&playback| self.animator.goto_recursive(playback, "cheer"))?)
    }

    /// Moves time on, and gives `on_action` the name of each action that a key calls meanwhile.
    pub fn advance(&mut self, time: Ticks, mut on_action: impl FnMut(&str)) {
        self.animator.advance(time);
        while let Some(event) = self.animator.next_event() {
            if let play::EventKind::Action(id) = event.kind
                && let Some(action) = self.animator.action(id)
            {
                on_action(action.name());
            }
        }
    }

    /// Draws the whole picture.
    pub fn draw<D: DrawTarget<Color = Rgb565>>(&self, display: &mut D) -> Result<(), D::Error> {
        self.pose().draw(display)
    }

    fn pose(&self) -> Pose {
        // In the order of the prefab's fields.
        let [sun, cloud, balloon_x, balloon_y, ground, y, squash, arms, mood, eyes_open, sparks, sparks_visible] =
            self.channels.map(|channel| self.animator.value(channel).unwrap_or_default());
        let pixels = |value: Q16| value.saturating_round().to_num();
        Pose {
            sun_size: pixels(sun),
            cloud_x: pixels(cloud),
            balloon: Point::new(pixels(balloon_x), pixels(balloon_y)),
            ground_x: pixels(ground),
            feet_y: pixels(y),
            squash: pixels(squash),
            arm_lift: pixels(arms),
            is_glad: self.bank.string(mood) == Some("glad"),
            are_eyes_open: eyes_open != 0,
            spark_radius: (sparks_visible != 0).then(|| pixels(sparks)),
        }
    }
}
