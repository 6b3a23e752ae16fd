//! The graph of a function, as a line of even thickness.

use super::{Area, FINE, FINE_BITS, Ink, Strip};

#[derive(Clone, Copy)]
pub struct Plot<'a> {
    /// The fine height above the baseline at each edge between columns.
    pub heights: &'a [i16],
    pub left: i16,
    /// Fine.
    pub baseline: i16,
    /// Fine.
    pub half_thickness: u8,
    /// What the heights are multiplied by, in 256ths.
    pub stretch: i16,
}

/// The cosine of a slope's angle in 256ths, for each quarter that it rises in one pixel.
static COSINES: [u8; 64] = {
    let (mut cosines, mut rise) = ([0; 64], 0);
    while rise < 64 {
        cosines[rise] = (255 * 255 * 16 / (16 + rise * rise)).isqrt() as u8;
        rise += 1;
    }
    cosines
};

impl Plot<'_> {
    pub(super) fn bounds(&self) -> Area {
        let left = i32::from(self.left);
        Area::new(left..left + self.heights.len() as i32 - 1, 0..i16::MAX.into())
    }

    #[inline(never)]
    pub(super) fn paint(&self, ink: Ink, clip: Area, strip: &mut Strip) {
        // Most columns are far above or below a strip, so finding the others is the hot loop.
        let stretch = i32::from(self.stretch).max(1);
        let (top, bottom) = (self.height_of(clip.rows().start), self.height_of(clip.rows().end - 1));
        let (highest, lowest) =
            (((top + self.reach()) << 8) / stretch + 1, ((bottom - self.reach()) << 8) / stretch - 1);
        let mut column = 0;
        while let Some(rest @ [first, ..]) = self.heights.get(column..) {
            let far = match i32::from(*first) {
                height if height > highest => rest.iter().take_while(|&&height| i32::from(height) > highest).count(),
                _ => rest.iter().take_while(|&&height| i32::from(height) < lowest).count(),
            };
            // A column's ink depends on the edges from one before it to two after.
            self.paint_column(column, ink, &clip, strip);
            column += far.saturating_sub(2).max(1);
        }
    }

    #[inline(never)]
    fn paint_column(&self, column: usize, ink: Ink, clip: &Area, strip: &mut Strip) -> Option<()> {
        let x = Some(i32::from(self.left) + column as i32).filter(|x| clip.columns().contains(x))?;
        let height_at =
            |edge| self.heights.get(edge).map(|&height: &i16| (i32::from(height) * i32::from(self.stretch)) >> 8);
        let (start, end) = (height_at(column)?, height_at(column + 1)?);
        // A steep line spills into the columns beside it, but not past a cusp.
        let (before, after) =
            (height_at(column.wrapping_sub(1)).unwrap_or(start), height_at(column + 2).unwrap_or(end));
        let (low, high) = (before.min(start).min(end).min(after), before.max(start).max(end).max(after));
        let cosine = i32::from(COSINES[((end - start).unsigned_abs() as usize / 4).min(COSINES.len() - 1)]);

        let (reach, row_of) = (self.reach(), |height: i32| (i32::from(self.baseline) - height) >> FINE_BITS);
        for y in row_of(high + reach).max(clip.rows().start)..(row_of(low - reach) + 1).min(clip.rows().end) {
            let height = self.height_of(y);
            let across = ((height - (start + end) / 2).abs() * cosine) >> 8;
            let inside = reach - across.max(height - high).max(low - height);
            if let ([pixel], 1..) = (strip.run(x..x + 1, y), inside) {
                ink.blend(pixel, 4 * inside.min(FINE) as u32);
            }
        }
        Some(())
    }

    /// How far from the line a pixel's centre can be, and still get some ink.
    fn reach(&self) -> i32 {
        i32::from(self.half_thickness) + FINE / 2
    }

    /// That of the centre of a row.
    fn height_of(&self, y: i32) -> i32 {
        i32::from(self.baseline) - y * FINE - FINE / 2
    }
}
