//! Rectangles of whole pixels.

use core::ops::Range;

use embedded_graphics::prelude::{Point, Size};
use embedded_graphics::primitives::Rectangle;

/// The right and bottom edges lie just outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(4))]
pub struct Area {
    left: i16,
    top: i16,
    right: i16,
    bottom: i16,
}

impl Area {
    pub const EMPTY: Self = Self::new(0..0, 0..0);

    pub const fn new(columns: Range<i32>, rows: Range<i32>) -> Self {
        Self { left: columns.start as i16, top: rows.start as i16, right: columns.end as i16, bottom: rows.end as i16 }
    }

    pub fn columns(&self) -> Range<i32> {
        self.left.into()..self.right.into()
    }

    pub fn rows(&self) -> Range<i32> {
        self.top.into()..self.bottom.into()
    }

    pub fn pixels(&self) -> usize {
        self.columns().len() * self.rows().len()
    }

    #[inline(always)]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.top < other.bottom && other.top < self.bottom && self.left < other.right && other.left < self.right
    }

    /// What both cover, if anything.
    #[inline(always)]
    pub fn intersection(&self, other: &Self) -> Option<Self> {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let (right, bottom) = (self.right.min(other.right), self.bottom.min(other.bottom));
        (left < right && top < bottom).then_some(Self { left, top, right, bottom })
    }

    /// The smallest area that covers both.
    pub fn union(&self, other: &Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self { left, top, right: self.right.max(other.right), bottom: self.bottom.max(other.bottom) }
    }
}

impl From<Area> for Rectangle {
    fn from(area: Area) -> Self {
        let size = Size::new(area.columns().len() as u32, area.rows().len() as u32);
        Self::new(Point::new(area.left.into(), area.top.into()), size)
    }
}
