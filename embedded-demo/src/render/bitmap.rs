//! Pixel art, enlarged by a whole number.

use core::ops::Range;

use super::{Area, Ink, Strip};

const SIDE: usize = 16;

/// 16 × 16 pixels of a palette, in which 0 is clear.
pub struct Bitmap {
    palette: &'static [(u8, u16)],
    /// Four bits a pixel, the left one low.
    rows: [u64; SIDE],
}

impl Bitmap {
    pub const SIDE: i32 = SIDE as i32;

    /// Packs a drawing in characters, each of which the palette pairs with an RGB565 colour. The first is clear.
    pub const fn new(palette: &'static [(u8, u16)], drawing: [&[u8; SIDE]; SIDE]) -> Self {
        let (mut rows, mut pixel) = ([0; SIDE], 0);
        while pixel < SIDE * SIDE {
            let (x, y, mut index) = (pixel % SIDE, pixel / SIDE, 0);
            while palette[index].0 != drawing[y][x] {
                index += 1;
            }
            rows[y] |= (index as u64) << (4 * x);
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
}

impl Sprite {
    pub(super) fn bounds(&self) -> Area {
        let (left, top, side) = (i32::from(self.left), i32::from(self.top), Bitmap::SIDE * i32::from(self.zoom));
        Area::new(left..left + side, top..top + side)
    }

    #[inline(never)]
    pub(super) fn paint(&self, opacity: u8, clip: Area, strip: &mut Strip) {
        let edge = |origin: i16, cell: usize, within: Range<i32>| {
            (i32::from(origin) + cell as i32 * i32::from(self.zoom)).max(within.start).min(within.end)
        };
        for (y, &row) in self.bitmap.rows.iter().enumerate() {
            let rows = edge(self.top, y, clip.rows())..edge(self.top, y + 1, clip.rows());
            if rows.is_empty() {
                continue;
            }
            let (mut rest, mut start) = (row, 0);
            while rest != 0 {
                let (index, mut end) = (rest as u8 & 15, start);
                while rest as u8 & 15 == index {
                    (rest, end) = (rest >> 4, end + 1);
                }
                if let Some(&(_, color)) = self.bitmap.palette.get(usize::from(index)).filter(|_| index > 0) {
                    let (left, right) = if self.is_mirrored { (SIDE - end, SIDE - start) } else { (start, end) };
                    let columns = edge(self.left, left, clip.columns())..edge(self.left, right, clip.columns());
                    strip.fill(Ink { color, opacity }, columns, rows.clone());
                }
                start = end;
            }
        }
    }
}
