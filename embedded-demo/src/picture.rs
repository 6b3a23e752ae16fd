//! The picture, as a function of the animated values.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Ellipse, Line, Polyline, PrimitiveStyle, Rectangle, StyledDrawable};

use crate::SCREEN;

const HORIZON: i32 = 94;
const FLOOR: i32 = 100;
const CENTRE: i32 = 80;
const TUFT_SPACING: usize = 40;

const SKY: Rgb565 = rgb(0xa8dcf0);
const SUN: Rgb565 = rgb(0xffe070);
const HILL: Rgb565 = rgb(0x90d0b8);
const GRASS: Rgb565 = rgb(0x70c068);
const SHADE: Rgb565 = rgb(0x489850);
const BALLOON: Rgb565 = rgb(0xf05868);
const FUR: Rgb565 = rgb(0xf89848);
const PAW: Rgb565 = rgb(0xd06830);
const BELLY: Rgb565 = rgb(0xffe0b8);
const INK: Rgb565 = rgb(0x382838);

/// Eight directions, in sixteenths.
const SPARKS: [(i32, i32); 8] = [(15, 6), (6, 15), (-6, 15), (-15, 6), (-15, -6), (-6, -15), (6, -15), (15, -6)];

const fn rgb(hex: u32) -> Rgb565 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Rgb565::new(red >> 3, green >> 2, blue >> 3)
}

/// Everything that moves, in pixels.
pub struct Pose {
    pub sun_size: i32,
    pub cloud_x: i32,
    pub balloon: Point,
    pub ground_x: i32,
    pub feet_y: i32,
    pub squash: i32,
    pub arm_lift: i32,
    pub is_glad: bool,
    pub are_eyes_open: bool,
    pub spark_radius: Option<i32>,
}

impl Pose {
    pub fn draw<D: DrawTarget<Color = Rgb565>>(&self, display: &mut D) -> Result<(), D::Error> {
        self.draw_sky(display)?;
        self.draw_ground(display)?;
        self.draw_hopper(display)
    }

    fn draw_sky<D: DrawTarget<Color = Rgb565>>(&self, display: &mut D) -> Result<(), D::Error> {
        display.clear(SKY)?;
        oval(display, Point::new(134, 24), self.sun_size, self.sun_size, SUN)?;
        for (x, y, width, height) in [(-11, 37, 20, 11), (0, 33, 22, 17), (12, 37, 20, 11)] {
            oval(display, Point::new(self.cloud_x + x, y), width, height, Rgb565::WHITE)?;
        }
        line(display, self.balloon, self.balloon + Point::new(-2, 20), 1, Rgb565::WHITE)?;
        oval(display, self.balloon, 13, 16, BALLOON)?;
        oval(display, self.balloon - Point::new(3, 3), 3, 4, Rgb565::WHITE)
    }

    fn draw_ground<D: DrawTarget<Color = Rgb565>>(&self, display: &mut D) -> Result<(), D::Error> {
        oval(display, Point::new(26, HORIZON + 4), 110, 56, HILL)?;
        oval(display, Point::new(136, HORIZON + 4), 96, 38, HILL)?;
        display.fill_solid(&Rectangle::new(Point::new(0, HORIZON), SCREEN), GRASS)?;
        for x in (self.ground_x..SCREEN.width as i32 + 8).step_by(TUFT_SPACING) {
            for root in [Point::new(x + 6, 106), Point::new(x + 25, 115)] {
                let blades = [root + Point::new(-2, -3), root, root + Point::new(2, -4)];
                Polyline::new(&blades).draw_styled(&PrimitiveStyle::with_stroke(SHADE, 1), display)?;
            }
        }
        oval(display, Point::new(CENTRE, FLOOR), 30 - (FLOOR - self.feet_y) / 3, 6, SHADE)
    }

    fn draw_hopper<D: DrawTarget<Color = Rgb565>>(&self, display: &mut D) -> Result<(), D::Error> {
        // Odd widths keep it symmetrical.
        let (width, height) = ((29 + self.squash) | 1, 28 - self.squash);
        let middle = Point::new(CENTRE, self.feet_y - height / 2 - 1);
        let at = |x, y| middle + Point::new(x, y);

        if let Some(radius) = self.spark_radius {
            for (&(x, y), color) in SPARKS.iter().zip([BALLOON, SUN].into_iter().cycle()) {
                oval(display, Point::new(CENTRE, 40) + Point::new(x, y) * radius / 16, 5, 5, color)?;
            }
        }
        for side in [-1, 1] {
            oval(display, at(side * 7, -height / 2 - 2), 7, 15 - self.squash, FUR)?;
            oval(display, at(side * 7, -height / 2 - 2), 3, 9 - self.squash, PAW)?;
            line(display, at(side * (width / 2 - 2), 2), at(side * (width / 2 + 5), 2 - self.arm_lift), 3, PAW)?;
        }
        oval(display, middle, width, height, FUR)?;
        oval(display, at(0, height / 4), width - 14, height / 2 - 1, BELLY)?;
        for side in [-1, 1] {
            oval(display, Point::new(CENTRE + side * 8, self.feet_y - 2), 9, 5, PAW)?;
            oval(display, at(side * 6, -4), 3, if self.are_eyes_open { 5 } else { 1 }, INK)?;
        }
        if self.is_glad {
            oval(display, at(0, 2), 7, 7, INK)?;
            oval(display, at(0, 4), 5, 3, BALLOON)
        } else {
            let smile = [at(-2, 1), at(-1, 2), at(1, 2), at(2, 1)];
            Polyline::new(&smile).draw_styled(&PrimitiveStyle::with_stroke(INK, 1), display)
        }
    }
}

fn oval<D: DrawTarget>(
    display: &mut D,
    centre: Point,
    width: i32,
    height: i32,
    color: D::Color,
) -> Result<(), D::Error> {
    let size = Size::new(width.max(0) as u32, height.max(0) as u32);
    Ellipse::with_center(centre, size).draw_styled(&PrimitiveStyle::with_fill(color), display)
}

fn line<D: DrawTarget>(display: &mut D, from: Point, to: Point, width: u32, color: D::Color) -> Result<(), D::Error> {
    Line::new(from, to).draw_styled(&PrimitiveStyle::with_stroke(color, width), display)
}
