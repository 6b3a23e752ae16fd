//! What a node keeps of the latest layout.

use bytemuck::{Pod, Zeroable, must_cast};

use crate::math::{Rect, Scalar, Transform};

/// A rectangle's words. One that has no area, as zeroes have not, is none.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct MaybeRect([[u32; 2]; 2]);

impl MaybeRect {
    pub fn of<S: Scalar>(Rect { min, max }: Rect<S>) -> Self {
        must_cast([min, max])
    }

    pub fn get<S: Scalar>(self) -> Option<Rect<S>> {
        let Self([min, max]) = self;
        (min[0] != max[0] && min[1] != max[1]).then(|| Rect { min: must_cast(min), max: must_cast(max) })
    }

    /// The part of it that lies in `other`.
    pub fn within<S: Scalar>(self, other: Self) -> Self {
        let ([mut min, mut max], [least, most]): ([[S; 2]; 2], [[S; 2]; 2]) = (must_cast(self), must_cast(other));
        for axis in 0..2 {
            min[axis] = if least[axis] > min[axis] { least[axis] } else { min[axis] };
            max[axis] = if most[axis] < max[axis] { most[axis] } else { max[axis] };
        }
        if min[0] < max[0] && min[1] < max[1] { must_cast([min, max]) } else { Self::zeroed() }
    }

    pub fn include<S: Scalar>(&mut self, other: Self) {
        if let Some(other) = other.get::<S>() {
            *self = Self::of(self.get().map_or(other, |own| other.union(own)));
        }
    }
}

/// Where a node is in the world.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Frame {
    pub transform: [[u32; 2]; 3],
    pub rect: MaybeRect,
    pub bounds: MaybeRect,
}

impl Frame {
    /// Its words, as room for a transform that is out of the scalar's range.
    pub fn words(&mut self) -> &mut [u32; 14] {
        bytemuck::must_cast_mut(self)
    }
}

/// What a node keeps of its [`View`](super::View).
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Look {
    pub frame: Frame,
    /// It may be above 1, and so make up for a child's.
    pub opacity: u32,
    pub tint: [u8; 3],
    pub flags: u8,
}

/// A [`Picture`](super::Picture): none, a solid one, or else an index that is this less 2.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct StoredPicture(pub u16);

impl StoredPicture {
    pub const NONE: Self = Self(0);
    pub const SOLID: Self = Self(1);
}

impl Look {
    /// Those below it may show.
    pub const OPEN: u8 = 1;
    pub const SHOWN: u8 = 1 << 1;
    pub const CLIPS: u8 = 1 << 2;
    /// It, or a node above it, clips its children.
    pub const BOUNDS_CHILDREN: u8 = 1 << 3;

    pub fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    pub fn transform<S: Scalar>(&self) -> Transform<S> {
        let [x_axis, y_axis, origin]: [[S; 2]; 3] = must_cast(self.frame.transform);
        Transform { x_axis, y_axis, origin }
    }

    pub fn shown_bounds(&self) -> MaybeRect {
        if self.has(Self::SHOWN) { self.frame.bounds } else { MaybeRect::zeroed() }
    }
}
