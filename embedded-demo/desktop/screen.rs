//! A display in memory.

use std::convert::Infallible;

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;

pub const SIDE: usize = 240;

/// Rows of 0xRRGGBB.
pub struct Screen(pub Vec<u32>);

impl Screen {
    pub fn new() -> Self {
        Self(vec![0; SIDE * SIDE])
    }
}

impl OriginDimensions for Screen {
    fn size(&self) -> Size {
        Size::new_equal(SIDE as u32)
    }
}

impl DrawTarget for Screen {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        let bounds = self.bounding_box();
        for Pixel(point, color) in pixels.into_iter().filter(|pixel| bounds.contains(pixel.0)) {
            self.0[point.y as usize * SIDE + point.x as usize] = color.into_storage();
        }
        Ok(())
    }
}
