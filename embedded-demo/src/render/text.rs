//! Lower-case text, in the fonts that the build script rasterises.

use super::{Area, Ink, Strip};

include!(concat!(env!("OUT_DIR"), "/fonts.rs"));

pub struct Font {
    x_height: u8,
    spacing: u8,
    /// From `a` to `~`. Anything else is a space.
    glyphs: [Glyph; 30],
    /// In 64ths.
    coverage: &'static [u8],
}

struct Glyph {
    start: u16,
    width: u8,
    height: u8,
    /// From the top of an `x`.
    top: i8,
}

impl Font {
    fn glyph(&self, letter: u8) -> Option<&Glyph> {
        self.glyphs.get(usize::from(letter.wrapping_sub(b'a')))
    }

    fn advance(&self, letter: u8) -> i32 {
        i32::from(self.glyph(letter).map_or(self.x_height / 2, |glyph| glyph.width) + self.spacing)
    }

    pub fn width(&self, text: &str) -> i32 {
        text.bytes().map(|letter| self.advance(letter)).sum::<i32>() - i32::from(self.spacing)
    }
}

/// One line.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    font: &'static Font,
    letters: &'a str,
    left: i16,
    /// The top of an `x`.
    top: i16,
}

impl<'a> Text<'a> {
    /// `middle` is the row halfway up an `x`.
    pub fn new(font: &'static Font, letters: &'a str, left: i32, middle: i32) -> Self {
        Self { font, letters, left: left as i16, top: (middle - i32::from(font.x_height / 2)) as i16 }
    }

    pub(super) fn bounds(&self) -> Area {
        let (left, top, x_height) = (i32::from(self.left), i32::from(self.top), i32::from(self.font.x_height));
        Area::new(left..left + self.font.width(self.letters), top - x_height / 2..top + x_height * 3 / 2)
    }

    #[inline(never)]
    pub(super) fn paint(&self, ink: Ink, clip: Area, strip: &mut Strip) {
        let mut left = i32::from(self.left);
        for letter in self.letters.bytes() {
            if let Some(glyph) = self.font.glyph(letter) {
                let top = i32::from(self.top) + i32::from(glyph.top);
                let area = Area::new(left..left + i32::from(glyph.width), top..top + i32::from(glyph.height));
                if let Some(visible) = area.intersection(&clip) {
                    let stride = usize::from(glyph.width);
                    let mut first = usize::from(glyph.start)
                        + (visible.rows().start - top) as usize * stride
                        + (visible.columns().start - left) as usize;
                    for y in visible.rows() {
                        stencil(
                            ink,
                            strip.run(visible.columns(), y),
                            self.font.coverage.get(first..).unwrap_or_default(),
                        );
                        first += stride;
                    }
                }
            }
            left += self.font.advance(letter);
        }
    }
}

#[inline(never)]
fn stencil(ink: Ink, pixels: &mut [u16], coverage: &[u8]) {
    for (pixel, &coverage) in pixels.iter_mut().zip(coverage) {
        if coverage > 0 {
            ink.blend(pixel, coverage.into());
        }
    }
}
