//! A small device's user interface: a menu, an easing gallery and two games, for any display and three buttons.
//!
//! It uses no heap, no floats and no frame buffer. A board calls [`Demo::update`] and [`Demo::draw`], and sleeps until
//! [`Demo::next_wake`] or a button. `docs/embedded.md` is the guide.

#![no_std]

mod app;
mod art;
mod error;
mod input;
mod layout;
mod render;
mod scenes;
mod stage;
mod tour;

use app::App;
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::DrawTarget;
pub use error::Error;
pub use input::{Button, Buttons};
pub use layout::Layout;
use render::Damage;
pub use render::{Frame, Strip};
pub use stage::Memory;
use tour::{Cue, Tour};
use tweenlet::math::Ticks;
use tweenlet::play::{Ticker, Wake};

/// The shortest time between updates. Reading the buttons no more often than this also debounces them.
pub const FRAME_MICROS: u32 = 16_667;

/// How long the tour takes before it repeats.
pub const TOUR_MILLIS: u32 = Tour::MILLIS;

/// The whole demo.
pub struct Demo<'m> {
    app: App<'m>,
    damage: Damage,
    tour: Tour,
    /// Time starts with the first update.
    ticker: Option<Ticker>,
    held: Buttons,
}

impl<'m> Demo<'m> {
    /// Opens the menu.
    #[inline(never)]
    pub fn new(layout: &'static Layout, memory: &'m mut Memory) -> Result<Self, Error> {
        let (app, mut damage) = (App::new(layout, memory)?, Damage::new(layout.screen()));
        damage.add_all();
        Ok(Self { app, damage, tour: Tour::START, ticker: None, held: Buttons::NONE })
    }

    /// Moves on to `now`, a wrapping count of microseconds, and acts on the buttons that have gone down.
    #[inline(never)]
    pub fn update(&mut self, now: u32, held: Buttons) -> Result<(), Error> {
        let time = self.ticker.get_or_insert(Ticker::micros(now)).step(now).unwrap_or_default();
        let result = self.act(time, held);
        self.app.settle(&mut self.damage);
        result
    }

    fn act(&mut self, time: Ticks, held: Buttons) -> Result<(), Error> {
        // Time goes first, or what a button starts would be given all the time that was slept.
        self.app.advance(time)?;
        let mut cue = self.tour.advance(time);
        for button in held.pressed_since(core::mem::replace(&mut self.held, held)) {
            (self.tour, cue) = (Tour::INTERRUPTED, None);
            self.app.press(button)?;
        }
        match cue {
            Some(Cue::Home) => self.app.go_home(),
            Some(Cue::Press(button)) => self.app.press(button),
            None => Ok(()),
        }
    }

    /// Draws what has changed, and counts the pixels. If the display fails, the next call draws everything.
    pub fn draw<D: DrawTarget<Color: From<Rgb565>>>(&mut self, display: &mut D) -> Result<usize, D::Error> {
        let (mut frame, mut strip, mut pixels) = (self.frame(), Strip::new(), 0);
        while frame.paint_next(&mut strip) {
            if let Err(error) = display.fill_contiguous(&strip.area(), strip.colors().map(Into::into)) {
                drop(frame);
                self.invalidate();
                return Err(error);
            }
            pixels += strip.bytes().len() / 2;
        }
        Ok(pixels)
    }

    /// What [`draw`](Self::draw) paints from, for a board that sends the strips itself.
    pub fn frame(&mut self) -> Frame<'_> {
        self.app.frame(&mut self.damage)
    }

    /// Has the whole screen drawn again.
    pub fn invalidate(&mut self) {
        self.damage.add_all();
    }

    /// The microseconds from the last update to the next, unless a button changes before.
    pub fn next_wake(&self) -> u32 {
        let wait = match self.app.next_wake() {
            _ if !self.damage.is_empty() => Ticks::ZERO,
            Wake::NextFrame => Ticks::ZERO,
            Wake::After(time) => time.min(self.tour.wait()),
            Wake::Idle => self.tour.wait(),
        };
        (wait.get() * 125).div_ceil(Ticks::PER_SECOND * 125 / 1_000_000).max(FRAME_MICROS)
    }
}
