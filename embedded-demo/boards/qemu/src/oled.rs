//! The SSD0323, with no frame buffer.

use core::iter;

use embedded_graphics::pixelcolor::Gray4;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use crate::board;

const SET_COLUMNS: u8 = 0x15;
const SET_ROWS: u8 = 0x75;
const SET_REMAP: u8 = 0xa0;
const LEFT_PIXEL_HIGH: u8 = 0x52;
const DISPLAY_ON: u8 = 0xaf;

/// Two pixels share a byte that cannot be read back, so only areas of whole bytes on the screen can be drawn.
#[derive(defmt::Format)]
pub struct UnalignedArea;

pub struct Oled(());

impl Oled {
    pub fn new() -> Self {
        board::send(false, [SET_REMAP, LEFT_PIXEL_HIGH, DISPLAY_ON]);
        Self(())
    }
}

impl OriginDimensions for Oled {
    fn size(&self) -> Size {
        Size::new(128, 64)
    }
}

impl DrawTarget for Oled {
    type Color = Gray4;
    type Error = UnalignedArea;

    fn draw_iter<I: IntoIterator<Item = Pixel<Gray4>>>(&mut self, _: I) -> Result<(), UnalignedArea> {
        Err(UnalignedArea)
    }

    fn fill_contiguous<I>(&mut self, area: &Rectangle, colors: I) -> Result<(), UnalignedArea>
    where
        I: IntoIterator<Item = Gray4>,
    {
        let (columns, rows) = (area.columns(), area.rows());
        if columns.start % 2 != 0 || columns.end % 2 != 0 || area.intersection(&self.bounding_box()) != *area {
            return Err(UnalignedArea);
        }
        let [left, right, top, bottom] =
            [columns.start / 2, columns.end / 2 - 1, rows.start, rows.end - 1].map(|edge| edge as u8);
        board::send(false, [SET_COLUMNS, left, right, SET_ROWS, top, bottom]);
        let mut greys = colors.into_iter().map(|color| color.luma());
        board::send(true, iter::from_fn(|| Some(greys.next()? << 4 | greys.next()?)));
        Ok(())
    }
}
