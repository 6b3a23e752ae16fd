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
use tweenlet::play::{Animate, Counter, MainLoop, Wake};

/// The shortest time between updates. Reading the buttons no more often than this also debounces them.
pub const FRAME_MICROS: u32 = 16_667;

/// How long the tour takes before it repeats.
pub const TOUR_MILLIS: u32 = Tour::MILLIS;

/// The whole demo.
pub struct Demo<'m> {
    main: MainLoop<Toured<'m>>,
    damage: Damage,
    updated_at: u32,
    held: Buttons,
}

/// The app, and the tour that presses its buttons.
struct Toured<'m> {
    app: App<'m>,
    tour: Tour,
    cue: Option<Cue>,
}

impl Animate for Toured<'_> {
    fn advance(&mut self, time: Ticks) {
        self.app.advance(time);
        self.cue = self.tour.advance(time);
    }

    // The stage finds what to redraw by itself, so it makes no difference to it where frames fall.
    fn advance_between_frames(&mut self, time: Ticks) {
        self.advance(time);
    }

    fn next_wake(&self) -> Wake {
        self.app.next_wake().min(Wake::After(self.tour.wait()))
    }
}

impl Toured<'_> {
    fn act(&mut self, pressed: impl Iterator<Item = Button>) -> Result<(), Error> {
        self.app.react()?;
        for button in pressed {
            (self.tour, self.cue) = (Tour::INTERRUPTED, None);
            self.app.press(button)?;
        }
        match self.cue.take() {
            Some(Cue::Home) => self.app.go_home(),
            Some(Cue::Press(button)) => self.app.press(button),
            None => Ok(()),
        }
    }
}

impl<'m> Demo<'m> {
    /// Opens the menu.
    #[inline(never)]
    pub fn new(layout: &'static Layout, memory: &'m mut Memory) -> Result<Self, Error> {
        let (app, mut damage) = (App::new(layout, memory)?, Damage::new(layout.screen()));
        damage.add_all();
        let main = MainLoop::new(Toured { app, tour: Tour::START, cue: None }, Counter::MICROS);
        Ok(Self { main, damage, updated_at: 0, held: Buttons::NONE })
    }

    /// Moves on to `now`, a wrapping count of microseconds, and acts on the buttons that have gone down.
    #[inline(never)]
    pub fn update(&mut self, now: u32, held: Buttons) -> Result<(), Error> {
        self.updated_at = now;
        let toured = self.main.frame(now);
        let result = toured.act(held.pressed_since(core::mem::replace(&mut self.held, held)));
        toured.app.settle(&mut self.damage);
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
        self.main.app.frame(&mut self.damage)
    }

    /// Has the whole screen drawn again.
    pub fn invalidate(&mut self) {
        self.damage.add_all();
    }

    /// The microseconds from the last update to the next, unless a button changes before.
    pub fn next_wake(&self) -> u32 {
        self.main.sleep_time(self.updated_at).filter(|_| self.damage.is_empty()).unwrap_or(0).max(FRAME_MICROS)
    }
}
