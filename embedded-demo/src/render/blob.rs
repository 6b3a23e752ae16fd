//! The one shape that nearly all the artwork is made of.

use super::{Area, FINE, FINE_BITS, Ink, Strip};

/// A box with elliptical corners, which may lean. That takes in pills, circles, and ellipses at any angle.
/// Its measures are fine.
#[derive(Clone, Copy)]
pub struct Blob {
    centre: [i16; 2],
    half_size: [i16; 2],
    corner: [i16; 2],
    /// How far a row is shifted for each unit that it lies below the centre, in 256ths.
    lean: i16,
    /// Entries of [`ARC`] for each unit of the corner's height, in 65,536ths.
    arc_step: u32,
}

/// The width of a quarter circle at each 256th of its height, in 32,768ths.
static ARC: [u16; 256] = {
    let (mut widths, mut row) = ([0; 256], 0);
    while row < 256 {
        let height = 128 * row as u32 + 64;
        widths[row] = ((1 << 30) - height * height).isqrt() as u16;
        row += 1;
    }
    widths
};

/// Where each row of pixels is sampled.
const SAMPLES: [i32; 4] = [2, 6, 10, 14];

impl Blob {
    /// The corners are cut down to fit.
    pub fn new(centre: [i32; 2], half_size: [i32; 2], corner: [i32; 2], lean: i32) -> Self {
        let corner = [corner[0].min(half_size[0]), corner[1].min(half_size[1])];
        let narrow = |[x, y]: [i32; 2]| [x as i16, y as i16];
        let arc_step = (256u32 << 16).checked_div(corner[1] as u32).unwrap_or(0);
        Self { centre: narrow(centre), half_size: narrow(half_size), corner: narrow(corner), lean: lean as i16, arc_step }
    }

    pub(super) fn bounds(&self) -> Area {
        let ([x, y], [width, height]) = (self.centre.map(i32::from), self.half_size.map(i32::from));
        let width = width + ((height * i32::from(self.lean).abs()) >> 8) + i32::from(self.lean != 0);
        Area::new(floor(x - width)..ceil(x + width), floor(y - height)..ceil(y + height))
    }

    #[inline(never)]
    pub(super) fn paint(&self, ink: Ink, clip: Area, strip: &mut Strip) {
        let (left, right) = (clip.columns().start, clip.columns().end);
        let straight = if self.lean == 0 { i32::from(self.half_size[1] - self.corner[1]) } else { 0 };
        let (mut row, mut was_straight) = (Row::default(), false);
        for y in clip.rows() {
            let top = y * FINE - i32::from(self.centre[1]);
            let is_straight = top >= -straight && top + FINE <= straight;
            if !(is_straight && was_straight) {
                self.scan(top, &mut row);
            }
            was_straight = is_straight;

            let mut x = row.touched[0].max(left);
            let (solid_end, end) = (row.solid[1].min(right), row.touched[1].min(right));
            while x < end {
                if x >= row.solid[0] && x < solid_end {
                    Ink { opacity: ink.opacity * row.samples / 4, ..ink }.fill(strip.run(x..solid_end, y));
                    x = solid_end;
                } else {
                    if let [pixel] = strip.run(x..x + 1, y) {
                        ink.blend(pixel, row.coverage(x));
                    }
                    x += 1;
                }
            }
        }
    }

    /// Crosses the row of pixels whose top is that far below the centre.
    #[inline(never)]
    fn scan(&self, top: i32, row: &mut Row) {
        let ([width, height], [corner_width, corner_height]) = (self.half_size, self.corner);
        let (mut touched, mut solid) = ([i32::MAX - FINE, i32::MIN], [i32::MIN, i32::MAX]);
        row.samples = 0;
        for (span, sample) in row.spans.iter_mut().zip(&SAMPLES) {
            let y = top + sample;
            if y.abs() >= i32::from(height) {
                *span = [0, 0];
                continue;
            }
            let into_corner = y.abs() - i32::from(height - corner_height);
            let reach = if into_corner > 0 {
                let arc = ARC[usize::from(((into_corner as u32 * self.arc_step) >> 16) as u8)];
                i32::from(width - corner_width) + ((i32::from(corner_width) * i32::from(arc)) >> 15)
            } else {
                width.into()
            };
            let middle = i32::from(self.centre[0]) + ((y * i32::from(self.lean)) >> 8);
            *span = [middle - reach, middle + reach];
            touched = [touched[0].min(span[0]), touched[1].max(span[1])];
            solid = [solid[0].max(span[0]), solid[1].min(span[1])];
            row.samples += 1;
        }
        row.touched = [floor(touched[0]), ceil(touched[1])];
        row.solid = [ceil(solid[0]), floor(solid[1])];
    }
}

/// Where a blob crosses one row of pixels.
#[derive(Default)]
struct Row {
    /// Its fine edges at each sample.
    spans: [[i32; 2]; 4],
    /// How many samples it reaches.
    samples: u8,
    /// The columns that any of those touches, and that all of them cover.
    touched: [i32; 2],
    solid: [i32; 2],
}

impl Row {
    /// In 64ths.
    #[inline(always)]
    fn coverage(&self, x: i32) -> u32 {
        let (left, right) = (x * FINE, x * FINE + FINE);
        let covered = |[from, to]: [i32; 2]| (to.min(right) - from.max(left)).max(0) as u32;
        let [a, b, c, d] = self.spans;
        covered(a) + covered(b) + covered(c) + covered(d)
    }
}

fn floor(fine: i32) -> i32 {
    fine >> FINE_BITS
}

fn ceil(fine: i32) -> i32 {
    (fine + FINE - 1) >> FINE_BITS
}

#[cfg(test)]
mod tests {
    use core::f64::consts::PI;

    use embedded_graphics::prelude::RgbColor;

    use super::*;

    #[test]
    fn the_ink_laid_down_is_the_area_of_the_shape() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..500 {
            let mut pair = |range: core::ops::Range<i32>| [random.i32(range.clone()), random.i32(range)];
            let (centre, half_size, corner, [lean, _]) = (pair(190..220), pair(80..130), pair(0..80), pair(-100..100));
            let (blob, mut strip) = (Blob::new(centre, half_size, corner, lean), Strip::new());
            strip.clear(Area::new(0..26, 0..26), 0);
            blob.paint(Ink { color: 0xffff, opacity: Ink::OPAQUE }, blob.bounds(), &mut strip);

            let painted: f64 = strip.colors().map(|color| f64::from(color.g()) / 63.0).sum();
            let product = |[x, y]: [i32; 2]| f64::from(x * y) / f64::from(FINE * FINE);
            let exact = 4.0 * product(half_size) - (4.0 - PI) * product(corner);
            // Samples a quarter of a pixel apart can miss an eighth at the top and at the bottom of ten rows.
            assert!((painted / exact - 1.0).abs() < 0.035, "{painted} for {exact}");
        }
    }
}
