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
use tweenlet::play::{Counter, MainLoop};

/// The shortest time between updates. Reading the buttons no more often than this also debounces them.
pub const FRAME_MICROS: u32 = 16_667;

/// How long the tour takes before it repeats.
pub const TOUR_MILLIS: u32 = Tour::MILLIS;

/// The whole demo.
pub struct Demo<'m> {
    main: MainLoop<App<'m>>,
    tour: Tour,
    damage: Damage,
    updated_at: u32,
    held: Buttons,
}

impl<'m> Demo<'m> {
    /// Opens the menu.
    #[inline(never)]
    pub fn new(layout: &'static Layout, memory: &'m mut Memory) -> Result<Self, Error> {
        let (app, mut damage) = (App::new(layout, memory)?, Damage::new(layout.screen()));
        damage.add_all();
        let main = MainLoop::new(app, Counter::MICROS);
        Ok(Self { main, tour: Tour::START, damage, updated_at: 0, held: Buttons::NONE })
    }

    /// Moves on to `now`, a wrapping count of microseconds, and acts on the buttons that have gone down.
    #[inline(never)]
    pub fn update(&mut self, now: u32, held: Buttons) -> Result<(), Error> {
        let pressed = held.pressed_since(self.held);
        (self.updated_at, self.held) = (now, held);
        let app = self.main.frame(now);
        let result = act(app, &mut self.tour, pressed, now);
        app.settle(&mut self.damage);
        result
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
        self.main.picture(&mut self.damage)
    }

    /// Has the whole screen drawn again.
    pub fn invalidate(&mut self) {
        self.damage.add_all();
    }

    /// The microseconds from the last update to the next, unless a button changes before.
    pub fn next_wake(&self) -> u32 {
        let still = if self.damage.is_empty() { self.main.sleep_time(self.updated_at) } else { Some(0) };
        still.unwrap_or(u32::MAX).min(self.tour.wait(self.updated_at)).max(FRAME_MICROS)
    }
}

/// Has the app answer the latest advance, and then somebody's presses or else the tour's.
fn act(app: &mut App, tour: &mut Tour, pressed: impl Iterator<Item = Button>, now: u32) -> Result<(), Error> {
    app.react()?;
    for button in pressed {
        tour.interrupt(now);
        app.press(button)?;
    }
    match tour.cue(now) {
        Some(Cue::Home) => app.go_home(),
        Some(Cue::Press(button)) => app.press(button),
        None => Ok(()),
    }
}
