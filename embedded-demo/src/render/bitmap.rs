//! Pixel art, enlarged by a whole number.

use super::{Area, Ink, Strip};

const SIDE: usize = 16;

/// 16 × 16 pixels of a palette, in which 0 is clear.
pub struct Bitmap {
    palette: &'static [(u8, u16)],
    /// Four bits a pixel, the left one low.
    rows: [[u8; SIDE / 2]; SIDE],
}

impl Bitmap {
    pub const SIDE: i32 = SIDE as i32;

    /// Packs a drawing in characters, each of which the palette pairs with an RGB565 colour. The first is clear.
    pub const fn new(palette: &'static [(u8, u16)], drawing: [&[u8; SIDE]; SIDE]) -> Self {
        let (mut rows, mut pixel) = ([[0; SIDE / 2]; SIDE], 0);
        while pixel < SIDE * SIDE {
            let (x, y, mut index) = (pixel % SIDE, pixel / SIDE, 0);
            while palette[index].0 != drawing[y][x] {
                index += 1;
            }
            rows[y][x / 2] |= (index as u8) << (x % 2 * 4);
            pixel += 1;
        }
        Self { palette, rows }
    }
}

/// A bitmap on the screen.
#[derive(Clone, Copy)]
pub struct Sprite {
    pub bitmap: &'static Bitmap,
    pub left: i16,
    pub top: i16,
    pub zoom: u8,
    pub is_mirrored: bool,
    /// What is laid over each of its colours.
    pub wash: Ink,
}

impl Sprite {
    pub(super) fn bounds(&self) -> Area {
        let (left, top, side) = (i32::from(self.left), i32::from(self.top), Bitmap::SIDE * i32::from(self.zoom));
        Area::new(left..left + side, top..top + side)
    }

    pub(super) fn paint(&self, opacity: u8, clip: Area, strip: &mut Strip) {
        let (zoom, columns) = (i32::from(self.zoom), clip.columns());
        for y in clip.rows() {
            let Some(row) = ((y - i32::from(self.top)) as usize).checked_div(zoom as usize) else { return };
            let index = |x: usize| {
                let x = if self.is_mirrored { SIDE - 1 - x } else { x } % SIDE;
                (self.bitmap.rows[row % SIDE][x / 2] >> (x % 2 * 4)) & 15
            };
            let edge = |x: usize| (i32::from(self.left) + x as i32 * zoom).max(columns.start).min(columns.end);
            let mut start = 0;
            while start < SIDE {
                let run = index(start);
                let end = (start + 1..SIDE).find(|&x| index(x) != run).unwrap_or(SIDE);
                if let Some(&(_, color)) = self.bitmap.palette.get(usize::from(run)).filter(|_| run > 0) {
                    Ink { color: self.wash.over(color, 64), opacity }.fill(strip.run(edge(start)..edge(end), y));
                }
                start = end;
            }
        }
    }
}
