//! The screens that the scenes have been laid out for.

use embedded_graphics::prelude::Size;
use tweenlet::clip::Contents;

use crate::art::Fonts;
use crate::render::text::{LARGE, MEDIUM, SMALL};
use crate::render::{Area, Strip};

/// A screen's size, with the bank and the fonts for it. An image holds only the layout that it uses.
pub struct Layout {
    size: Size,
    pub(crate) bank: &'static [u8],
    pub(crate) fonts: Fonts,
}

impl Layout {
    /// What the banks hold, so that an image links no more.
    pub(crate) const CONTENTS: Contents = Contents::new().timed_clips(true).physics_clips(true);

    /// 240 × 240, in colour.
    pub const SQUARE: Self = Self {
        size: drawable(240, 240),
        bank: include_bytes!("../assets/square.twl"),
        fonts: &[("medium:", &MEDIUM), ("large:", &LARGE)],
    };
    /// 128 × 64, in greys.
    pub const WIDE: Self = Self {
        size: drawable(128, 64),
        bank: include_bytes!("../assets/wide.twl"),
        fonts: &[("small:", &SMALL), ("medium:", &MEDIUM)],
    };

    /// In pixels.
    pub const fn size(&self) -> Size {
        self.size
    }

    pub(crate) const fn screen(&self) -> Area {
        Area::new(0..self.size.width as i32, 0..self.size.height as i32)
    }
}

const fn drawable(width: u32, height: u32) -> Size {
    assert!(width.is_multiple_of(2) && width <= Strip::PIXELS as u32, "the width must be even, and fit in a strip");
    Size::new(width, height)
}
