//! The one shape that nearly all the artwork is made of.

use core::ops::Range;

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

impl Blob {
    /// The corners are cut down to fit.
    pub fn new(centre: [i32; 2], half_size: [i32; 2], corner: [i32; 2], lean: i32) -> Self {
        let corner = [corner[0].min(half_size[0]), corner[1].min(half_size[1])];
        let narrow = |[x, y]: [i32; 2]| [x as i16, y as i16];
        let arc_step = (256u32 << 16).checked_div(corner[1] as u32).unwrap_or(0);
        Self {
            centre: narrow(centre),
            half_size: narrow(half_size),
            corner: narrow(corner),
            lean: lean as i16,
            arc_step,
        }
    }

    pub(super) fn bounds(&self) -> Area {
        let ([x, y], [width, height]) = (self.centre.map(i32::from), self.half_size.map(i32::from));
        let width = width + ((height * i32::from(self.lean).abs()) >> 8) + i32::from(self.lean != 0);
        Area::new(floor(x - width)..ceil(x + width), floor(y - height)..ceil(y + height))
    }

    /// The columns that it fills in all of these rows. It is convex, so their top and bottom decide.
    #[inline(never)]
    pub(super) fn solid_columns(&self, rows: Range<i32>) -> Range<i32> {
        let [top, bottom] = [rows.start, rows.end].map(|y| y * FINE - i32::from(self.centre[1]));
        if top.abs().max(bottom.abs()) > i32::from(self.half_size[1]) {
            return 0..0;
        }
        let (top, bottom) = (self.span(top), self.span(bottom));
        ceil(top[0].max(bottom[0]))..floor(top[1].min(bottom[1]))
    }

    #[inline(never)]
    pub(super) fn paint(&self, ink: Ink, clip: Area, strip: &mut Strip) {
        let ([x, y], [width, height]) = (self.centre.map(i32::from), self.half_size.map(i32::from));
        let straight = height - i32::from(self.corner[1]);
        let is_straight =
            self.lean == 0 && clip.rows().start * FINE >= y - straight && clip.rows().end * FINE <= y + straight;
        if is_straight && ((x - width) | (x + width)) % FINE == 0 {
            strip.fill(ink, clip.columns(), clip.rows());
        } else {
            self.paint_rows(ink, clip, strip);
        }
    }

    /// Within one row of pixels, each side is taken to be straight.
    #[inline(never)]
    fn paint_rows(&self, ink: Ink, clip: Area, strip: &mut Strip) {
        let (middle, height) = (i32::from(self.centre[1]), i32::from(self.half_size[1]));
        let origin = clip.columns().start * FINE;
        let mut top = (clip.rows().start * FINE - middle).max(-height);
        let mut upper = self.span(top);
        for y in clip.rows() {
            let bottom = (y * FINE + FINE - middle).min(height);
            let lower = self.span(bottom);
            let ink = Ink { opacity: ((i32::from(ink.opacity) * (bottom - top)) >> FINE_BITS) as u8, ..ink };
            let sides =
                [Side::new(upper[0] - origin, lower[0] - origin), Side::new(origin - upper[1], origin - lower[1])];
            paint_row(ink, strip.run(clip.columns(), y), &sides);
            (top, upper) = (bottom, lower);
        }
    }

    /// Its left and right edges at that far below the centre.
    #[inline(always)]
    fn span(&self, y: i32) -> [i32; 2] {
        let (mut reach, [corner_width, corner_height]) = (i32::from(self.half_size[0]), self.corner.map(i32::from));
        // Just inside the very top or bottom, where a straight side would cut off much of the cap.
        let into_corner = (y.abs() - i32::from(self.half_size[1])).min(-1) + corner_height;
        if into_corner > 0 {
            let arc = ARC.get(((into_corner as u32 * self.arc_step) >> 16) as usize).map_or(0, |&arc| i32::from(arc));
            reach += ((corner_width * arc) >> 15) - corner_width;
        }
        let middle = i32::from(self.centre[0]) + ((y * i32::from(self.lean)) >> 8);
        [middle - reach, middle + reach]
    }
}

/// The stretch of a row over which coverage rises from none to all. A right side is a left one in a mirror.
struct Side {
    start: i32,
    end: i32,
    /// 64ths of coverage for each fine unit, in 256ths.
    slope: i32,
}

/// A Cortex-M0 cannot divide, so the common slopes are looked up, and the rest are kept out of line.
static SLOPES: [u16; 64] = {
    let (mut slopes, mut index) = ([0; 64], 0);
    while index < 64 {
        slopes[index] = slope_over(FINE + index as i32) as u16;
        index += 1;
    }
    slopes
};

#[inline(never)]
const fn slope_over(width: i32) -> i32 {
    ((64 << 8) / width as u32) as i32
}

impl Side {
    #[inline(always)]
    fn new(upper: i32, lower: i32) -> Self {
        let width = (upper - lower).abs().max(FINE);
        let slope = SLOPES.get((width - FINE) as usize).map_or_else(|| slope_over(width), |&slope| slope.into());
        let start = (upper + lower - width) >> 1;
        Self { start, end: start + width, slope }
    }

    #[inline(always)]
    fn coverage(&self, x: i32) -> i32 {
        (((x - self.start) * self.slope) >> 8).min(64)
    }
}

#[inline(never)]
fn paint_row(ink: Ink, pixels: &mut [u16], [left, right]: &[Side; 2]) {
    // The first column whose centre lies past a place.
    let column = |fine: i32| (floor(fine + FINE / 2).max(0) as usize).min(pixels.len());
    let (mut x, end) = (column(left.start), column(-right.start - 1));
    let solid = column(left.end)..column(-right.end);
    while x < end {
        if x == solid.start && x < solid.end {
            ink.fill(pixels.get_mut(solid.clone()).unwrap_or_default());
            x = solid.end;
            continue;
        }
        let centre = x as i32 * FINE + FINE / 2;
        if let (Some(pixel), coverage @ 1..) = (pixels.get_mut(x), left.coverage(centre) + right.coverage(-centre) - 64)
        {
            ink.blend(pixel, coverage as u32);
        }
        x += 1;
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
            strip.move_to(Area::new(0..26, 0..26));
            blob.paint(Ink { color: 0xffff, opacity: Ink::OPAQUE }, blob.bounds(), &mut strip);

            let painted: f64 = strip.colors().map(|color| f64::from(color.g()) / 63.0).sum();
            let product = |[x, y]: [i32; 2]| f64::from(x * y) / f64::from(FINE * FINE);
            let exact = 4.0 * product(half_size) - (4.0 - PI) * product(corner);
            assert!((painted / exact - 1.0).abs() < 0.02, "{painted} for {exact}");
        }
    }
}
