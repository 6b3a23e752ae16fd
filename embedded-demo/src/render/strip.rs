//! The pixel buffer, and the two things done to it: filling and blending.

use core::ops::Range;

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::pixelcolor::raw::RawU16;
use embedded_graphics::primitives::Rectangle;

use super::Area;

/// A colour and an opacity.
#[derive(Clone, Copy)]
pub struct Ink {
    /// RGB565.
    pub color: u16,
    /// From 0 to [`OPAQUE`](Self::OPAQUE).
    pub opacity: u8,
}

/// RGB565 with green moved to the upper half, which leaves room to multiply all three components at once.
const SPREAD: u32 = 0x07e0_f81f;
/// Rounds each of them, once they are multiplied by 32.
const HALVES: u32 = 0x0200_8010;

impl Ink {
    pub const OPAQUE: u8 = 32;

    /// This ink on a pixel of which it covers `coverage` 64ths.
    #[inline(always)]
    pub(super) fn blend(self, pixel: &mut u16, coverage: u32) {
        let spread = |color: u16| (u32::from(color) * 0x1_0001) & SPREAD;
        let share = (coverage * u32::from(self.opacity) + 32) >> 6;
        let mixed = ((spread(self.color) * share + spread(u16::from_be(*pixel)) * (32 - share) + HALVES) >> 5) & SPREAD;
        *pixel = ((mixed | mixed >> 16) as u16).to_be();
    }

    /// This ink on a run of whole pixels. It is the hot loop, so it works on aligned words.
    pub(super) fn fill(self, pixels: &mut [u16]) {
        if self.opacity < Self::OPAQUE {
            return self.glaze(pixels);
        }
        let pixel = self.color.to_be();
        let pair = u32::from(pixel) * 0x1_0001;
        // The ends may be halves of words.
        let [first, ..] = pixels else { return };
        *first = pixel;
        let [.., last] = pixels else { return };
        *last = pixel;
        let (blocks, rest) = bytemuck::pod_align_to_mut::<u16, u32>(pixels).1.as_chunks_mut();
        for [a, b, c, d] in blocks {
            (*a, *b, *c, *d) = (pair, pair, pair, pair);
        }
        rest.fill(pair);
    }

    /// The artwork is flat, so a pair of pixels usually blends to what the pair before it did.
    #[inline(never)]
    fn glaze(self, pixels: &mut [u16]) {
        let (head, pairs, tail) = bytemuck::pod_align_to_mut::<u16, u32>(pixels);
        head.iter_mut().chain(tail).for_each(|pixel| self.blend(pixel, 64));
        let Some(&(mut before)) = pairs.first() else { return };
        let mut after = self.over_pair(before);
        let (blocks, rest) = pairs.as_chunks_mut();
        for [a, b] in blocks {
            if (*a ^ before) | (*b ^ before) == 0 {
                (*a, *b) = (after, after);
            } else {
                (before, *a) = (*b, self.over_pair(*a));
                after = self.over_pair(before);
                *b = after;
            }
        }
        rest.iter_mut().for_each(|pair| *pair = self.over_pair(*pair));
    }

    #[inline(never)]
    fn over_pair(self, pair: u32) -> u32 {
        let [mut first, mut second]: [u16; 2] = bytemuck::cast(pair);
        let are_equal = first == second;
        self.blend(&mut first, 64);
        if are_equal {
            second = first
        } else {
            self.blend(&mut second, 64)
        }
        bytemuck::cast([first, second])
    }
}

/// Up to this many pixels are quicker to set one by one than to align.
const SHORT_RUN: usize = 12;

/// A small rectangle of finished pixels, on its way to the display.
#[repr(C, align(4))]
pub struct Strip {
    area: Area,
    /// Big-endian, as displays take them.
    pixels: [u16; Self::PIXELS],
}

impl Strip {
    /// Three rows of the Pico's screen. Narrower rectangles get more rows.
    pub(crate) const PIXELS: usize = 3 * 240;

    /// An empty strip.
    pub const fn new() -> Self {
        Self { area: Area::EMPTY, pixels: [0; Self::PIXELS] }
    }

    /// Where it goes on the screen. Its x and its width are even.
    pub fn area(&self) -> Rectangle {
        self.area.into()
    }

    /// Its pixels row by row, in big-endian RGB565.
    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(self.pixels.get(..self.area.pixels()).unwrap_or_default())
    }

    /// Its pixels row by row.
    pub fn colors(&self) -> impl Iterator<Item = Rgb565> {
        self.pixels.iter().take(self.area.pixels()).map(|&pixel| RawU16::new(u16::from_be(pixel)).into())
    }

    /// Its pixels are left as they were.
    pub(super) fn move_to(&mut self, area: Area) {
        self.area = area;
    }

    pub(super) fn clear(&mut self, color: u16) {
        Ink { color, opacity: Ink::OPAQUE }.fill(self.pixels.get_mut(..self.area.pixels()).unwrap_or_default());
    }

    /// In the screen's coordinates. It must lie in the strip.
    #[inline(never)]
    pub(super) fn fill(&mut self, ink: Ink, columns: Range<i32>, rows: Range<i32>) {
        if columns.len() > SHORT_RUN || ink.opacity < Ink::OPAQUE {
            return rows.for_each(|y| ink.fill(self.run(columns.clone(), y)));
        }
        rows.for_each(|y| self.run(columns.clone(), y).fill(ink.color.to_be()));
    }

    /// Part of a row, in the screen's coordinates. It must lie in the strip.
    #[inline(always)]
    pub(super) fn run(&mut self, columns: Range<i32>, y: i32) -> &mut [u16] {
        let own = self.area.columns();
        let origin = (y - self.area.rows().start) * (own.end - own.start) - own.start;
        self.pixels.get_mut((origin + columns.start) as usize..(origin + columns.end) as usize).unwrap_or_default()
    }
}

impl Default for Strip {
    fn default() -> Self {
        Self::new()
    }
}
