//! Whatever happens, drawing only what changed leaves the screen as drawing everything would.

use embedded_demo::{Button, Buttons, Demo, FRAME_MICROS, Layout, Memory, TOUR_MILLIS};
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

const LAYOUTS: [&Layout; 2] = [&Layout::SQUARE, &Layout::WIDE];
const SECOND: u32 = 1_000_000;

#[derive(Debug)]
struct BusError;

/// A display that refuses to draw outside itself, and can be made to fail.
struct Screen {
    size: Size,
    pixels: Vec<Rgb565>,
    /// After this many more strips it garbles itself and fails.
    strips_left: Option<u32>,
}

impl Screen {
    fn new(layout: &Layout) -> Self {
        let size = layout.size();
        Self { size, pixels: vec![Rgb565::MAGENTA; (size.width * size.height) as usize], strips_left: None }
    }
}

impl OriginDimensions for Screen {
    fn size(&self) -> Size {
        self.size
    }
}

impl DrawTarget for Screen {
    type Color = Rgb565;
    type Error = BusError;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(&mut self, _: I) -> Result<(), BusError> {
        panic!("single pixels are slow on any bus");
    }

    fn fill_contiguous<I: IntoIterator<Item = Rgb565>>(&mut self, area: &Rectangle, colors: I) -> Result<(), BusError> {
        assert_eq!(area.intersection(&self.bounding_box()), *area);
        if self.strips_left.take_if(|left| *left == 0).is_some() {
            self.pixels.fill(Rgb565::MAGENTA);
            return Err(BusError);
        }
        self.strips_left = self.strips_left.map(|left| left - 1);
        let mut colors = colors.into_iter();
        for y in area.rows() {
            let row = &mut self.pixels[(y * self.size.width as i32 + area.top_left.x) as usize..];
            row[..area.size.width as usize].fill_with(|| colors.next().unwrap());
        }
        Ok(())
    }
}

/// The demo on a board whose time the test keeps.
struct Device {
    layout: &'static Layout,
    demo: Demo<'static>,
    screen: Screen,
    now: u32,
}

impl Device {
    fn new(layout: &'static Layout, now: u32) -> Self {
        let demo = Demo::new(layout, Box::leak(Box::new(Memory::new()))).unwrap();
        let mut device = Self { layout, demo, screen: Screen::new(layout), now };
        device.step(0, Buttons::NONE);
        device
    }

    /// Returns the pixels that were sent.
    fn step(&mut self, micros: u32, held: Buttons) -> usize {
        self.now = self.now.wrapping_add(micros);
        self.demo.update(self.now, held).unwrap();
        self.demo.draw(&mut self.screen).unwrap()
    }

    /// Wakes only when it is asked to.
    fn wait(&mut self, mut micros: u32) {
        while micros > 0 {
            let sleep = self.demo.next_wake().min(micros);
            self.step(sleep, Buttons::NONE);
            micros -= sleep;
        }
    }

    fn press(&mut self, button: Button) {
        self.step(FRAME_MICROS, button.into());
        self.step(FRAME_MICROS, Buttons::NONE);
    }

    #[track_caller]
    fn assert_up_to_date(&mut self) {
        let mut whole = Screen::new(self.layout);
        self.demo.invalidate();
        self.demo.draw(&mut whole).unwrap();
        assert!(self.screen.pixels == whole.pixels, "the screen is stale at {} us", self.now);
    }
}

fn settled_menu(layout: &'static Layout) -> Vec<Rgb565> {
    let mut device = Device::new(layout, 0);
    device.press(Button::Back);
    device.wait(5 * SECOND);
    device.screen.pixels
}

#[test]
fn partial_redraws_equal_full_ones_throughout_the_tour() {
    for layout in LAYOUTS {
        let mut device = Device::new(layout, 0);
        while device.now < TOUR_MILLIS * 1000 + SECOND {
            device.step(device.demo.next_wake(), Buttons::NONE);
            device.assert_up_to_date();
        }
    }
}

#[test]
fn a_still_screen_sends_nothing_and_sleeps() {
    let mut device = Device::new(&Layout::SQUARE, 0);
    device.press(Button::Next);
    device.wait(5 * SECOND);
    assert!(device.demo.next_wake() > 10 * SECOND);
    assert!((0..100).all(|_| device.step(FRAME_MICROS, Buttons::NONE) == 0));
}

#[test]
fn nothing_changes_before_the_next_wake() {
    let mut device = Device::new(&Layout::SQUARE, 0);
    let mut sleeps = 0;
    while device.now < TOUR_MILLIS * 1000 {
        let early = device.demo.next_wake() - FRAME_MICROS;
        if early > 0 {
            assert_eq!(device.step(early, Buttons::NONE), 0, "at {} us", device.now);
            sleeps += 1;
        }
        device.step(FRAME_MICROS, Buttons::NONE);
    }
    assert!(sleeps > 0);
}

#[test]
fn the_screen_is_repaired_after_a_display_error() {
    let mut device = Device::new(&Layout::SQUARE, 0);
    device.press(Button::Next);
    device.wait(5 * SECOND);
    for strips in [0, 1, 40] {
        device.screen.strips_left = Some(strips);
        device.demo.invalidate();
        assert!(device.demo.draw(&mut device.screen).is_err());
        assert_eq!(device.demo.next_wake(), FRAME_MICROS);
        device.wait(FRAME_MICROS);
        device.assert_up_to_date();
    }
}

#[test]
fn the_counter_may_wrap() {
    let (mut plain, mut wrapping) = (Device::new(&Layout::WIDE, 0), Device::new(&Layout::WIDE, u32::MAX - 3 * SECOND));
    while plain.now < 6 * SECOND {
        let sleep = plain.demo.next_wake();
        assert_eq!(wrapping.demo.next_wake(), sleep);
        assert_eq!(plain.step(sleep, Buttons::NONE), wrapping.step(sleep, Buttons::NONE));
        assert!(plain.screen.pixels == wrapping.screen.pixels);
    }
}

#[test]
fn the_tour_survives_a_stall_at_any_moment() {
    let mut random = fastrand::Rng::with_seed(3);
    let (mut device, menu) = (Device::new(&Layout::WIDE, 0), settled_menu(&Layout::WIDE));
    for _ in 0..200 {
        device.wait(random.u32(..SECOND));
        device.step(SECOND / 2, Buttons::NONE);
        device.assert_up_to_date();
    }
    let is_home = (0..2 * TOUR_MILLIS * 1000 / FRAME_MICROS).any(|_| {
        device.step(FRAME_MICROS, Buttons::NONE);
        device.screen.pixels == menu
    });
    assert!(is_home);
}

#[test]
fn mashed_buttons_leave_it_running_and_the_tour_finds_its_way_home() {
    let (mut random, menu) = (fastrand::Rng::with_seed(4), settled_menu(&Layout::WIDE));
    for _ in 0..30 {
        let mut device = Device::new(&Layout::WIDE, 0);
        let rarity = random.u8(2..12);
        for _ in 0..random.u32(50..600) {
            let micros = if random.u8(..50) == 0 { SECOND / 2 } else { FRAME_MICROS };
            device.step(micros, Buttons::from_fn(|_| random.u8(..rarity) == 0));
            device.assert_up_to_date();
        }
        device.step(FRAME_MICROS, Buttons::NONE);
        device.press(Button::Next);
        // Twenty seconds of patience, and all but the end of the tour's first wait.
        device.wait(22 * SECOND - SECOND / 5);
        assert!(device.screen.pixels == menu);
    }
}
