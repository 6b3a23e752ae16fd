//! The screens that the scenes have been laid out for.

use embedded_graphics::prelude::Size;
use tweenlet::clip::Contents;

use crate::render::Area;

/// A screen's size, and the bank of prefabs and clips for it. An image holds only the one that it uses.
pub struct Layout {
    size: Size,
    pub(crate) bank: &'static [u8],
}

impl Layout {
    /// What the banks hold, so that an image links no more.
    pub(crate) const CONTENTS: Contents = Contents::new().timed_clips(true).physics_clips(true);

    /// 240 × 240, in colour.
    pub const SQUARE: Self = Self { size: Size::new(240, 240), bank: include_bytes!("../assets/square.twl") };
    /// 128 × 64, in greys.
    pub const WIDE: Self = Self { size: Size::new(128, 64), bank: include_bytes!("../assets/wide.twl") };

    /// In pixels.
    pub const fn size(&self) -> Size {
        self.size
    }

    pub(crate) const fn screen(&self) -> Area {
        Area::new(0..self.size.width as i32, 0..self.size.height as i32)
    }
}
