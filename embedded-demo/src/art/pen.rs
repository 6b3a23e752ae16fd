//! From a node's own space to shapes on the screen, in 32-bit integers.

use tweenlet::math::Q16;
use tweenlet::stage::View;

use super::colors::rgb565;
use super::drawings::Drawing;
use crate::render::text::{Font, Text};
use crate::render::{Area, Bitmap, Blob, FINE, FINE_BITS, Form, Frame, Ink, Plot, Sprite};

/// The fraction bits of an axis. With fine positions, that leaves room for 8,000 pixels.
const AXIS_BITS: u32 = 14;

/// Draws in one node's rectangle. Its measures are fine.
pub struct Pen<'f, 'a> {
    frame: &'f mut Frame<'a>,
    x_axis: [i32; 2],
    y_axis: [i32; 2],
    origin: [i32; 2],
    corner: [i32; 2],
    size: [i32; 2],
    clip: Area,
    ink: Ink,
}

impl<'f, 'a> Pen<'f, 'a> {
    /// There is none for a node that need not be painted.
    pub fn new(view: &View<Q16>, frame: &'f mut Frame<'a>) -> Option<Self> {
        let clip = Some(super::area(&view.bounds?)).filter(|clip| frame.needs(clip))?;
        let (rect, transform) = (view.rect?, &view.transform);
        let pair = |[x, y]: [Q16; 2], bits| [rounded(x.to_bits(), 16 - bits), rounded(y.to_bits(), 16 - bits)];
        let ([left, top], [right, bottom]) = (pair(rect.min, FINE_BITS), pair(rect.max, FINE_BITS));
        Some(Self {
            frame,
            x_axis: pair(transform.x_axis, AXIS_BITS),
            y_axis: pair(transform.y_axis, AXIS_BITS),
            origin: pair(transform.origin, FINE_BITS),
            corner: [left, top],
            size: [right - left, bottom - top],
            clip,
            ink: Ink {
                color: rgb565(view.tint),
                opacity: rounded(view.opacity.to_bits() * i32::from(Ink::OPAQUE), 16) as u8,
            },
        })
    }

    pub fn height(&self) -> i32 {
        self.size[1]
    }

    pub fn rectangle(&mut self, radius: i32) {
        let half = [self.size[0] / 2, self.size[1] / 2];
        self.blob(half, half, radius, self.ink.color);
    }

    pub fn drawing(&mut self, drawing: &Drawing) {
        let stretch = |axis: usize| (self.size[axis] << 8) / i32::from(drawing.size[axis]).max(1);
        let [across, down] = [stretch(0), stretch(1)];
        let scaled = |[x, y]: [u8; 2], bits| [rounded(i32::from(x) * across, bits), rounded(i32::from(y) * down, bits)];
        for part in drawing.parts {
            self.blob(scaled(part.centre, 8), scaled(part.size, 9), (i32::from(part.radius) * down) >> 8, part.color);
        }
    }

    /// It stays upright and of its own size. It starts at the origin if the rectangle does, or else is centred there.
    pub fn text(&mut self, font: &'static Font, text: &'a str) {
        let [x, y] = [rounded(self.origin[0], FINE_BITS), rounded(self.origin[1], FINE_BITS)];
        let left = if self.corner[0] == 0 { x } else { x - font.width(text) / 2 };
        self.add(Form::Text(Text::new(font, text, left, y)), self.ink.color);
    }

    /// It stays upright, with each of its pixels a whole number of the screen's.
    pub fn bitmap(&mut self, bitmap: &'static Bitmap) {
        let [x, y] = self.place([self.size[0] / 2, self.size[1] / 2]);
        let zoom = (self.turn([0, self.size[1]])[1] + Bitmap::SIDE * FINE / 2) / (Bitmap::SIDE * FINE);
        let edge = |middle| (rounded(middle, FINE_BITS) - zoom * Bitmap::SIDE / 2) as i16;
        let (left, top, is_mirrored) = (edge(x), edge(y), self.x_axis[0] < 0);
        self.add(Form::Sprite(Sprite { bitmap, left, top, zoom: zoom as u8, is_mirrored }), 0);
    }

    /// It starts at the origin, and takes only the vertical scale.
    pub fn plot(&mut self, heights: &'a [i16]) {
        let plot = Plot {
            heights,
            left: rounded(self.origin[0], FINE_BITS) as i16,
            baseline: self.origin[1] as i16,
            half_thickness: (FINE / 2 + self.size[0] / 160) as u8,
            stretch: (self.y_axis[1] >> (AXIS_BITS - 8)) as i16,
        };
        self.add(Form::Plot(plot), self.ink.color);
    }

    /// A box that is turned or skewed is taken for an ellipse.
    fn blob(&mut self, centre: [i32; 2], half: [i32; 2], radius: i32, color: u16) {
        let ([ux, uy], [vx, vy]) = (self.turn([half[0], 0]), self.turn([0, half[1]]));
        let blob = if uy == 0 && vx == 0 {
            let [width, height] = self.turn([radius.min(half[0]), radius.min(half[1])]);
            Blob::new(self.place(centre), [ux.abs(), vy.abs()], [width.abs(), height.abs()], 0)
        } else {
            // Any ellipse is an upright one of the same height and area, with its rows shifted.
            let squared = (uy * uy + vy * vy).max(1);
            let height = square_root(squared);
            let half = [(ux * vy - uy * vx).abs() / height.max(1), height];
            Blob::new(self.place(centre), half, half, ((ux * uy + vx * vy) << 8) / squared)
        };
        self.add(Form::Blob(blob), color);
    }

    fn add(&mut self, form: Form<'a>, color: u16) {
        self.frame.add(form, Ink { color, ..self.ink }, &self.clip);
    }

    fn turn(&self, [x, y]: [i32; 2]) -> [i32; 2] {
        let along = |axis: usize| rounded(x * self.x_axis[axis] + y * self.y_axis[axis], AXIS_BITS);
        [along(0), along(1)]
    }

    /// From the rectangle's top left corner.
    fn place(&self, [x, y]: [i32; 2]) -> [i32; 2] {
        let [x, y] = self.turn([x + self.corner[0], y + self.corner[1]]);
        [x + self.origin[0], y + self.origin[1]]
    }
}

fn rounded(value: i32, bits: u32) -> i32 {
    (value + (1 << bits >> 1)) >> bits
}

/// `isqrt` would bring a table of 512 bytes.
fn square_root(square: i32) -> i32 {
    (0..15)
        .rev()
        .fold(0, |root, bit| if (root | 1 << bit) * (root | 1 << bit) <= square { root | 1 << bit } else { root })
}
