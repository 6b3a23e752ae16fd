//! What a timed clip that is being played has in the pool.

use bytemuck::{Pod, Zeroable};

use crate::clip::{Shapes, TimedTrack};
use crate::math::Scalar;

/// The tiers: the most that the keys of a driver's clips may be.
pub const PLAIN: u8 = 0;
pub const SPLINES: u8 = 1;
pub const ROTATIONS: u8 = 2;

/// One for each channel.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Cursor {
    pub track: u32,
    pub component: u32,
    /// These two only save work, and fall behind while a lane follows its link.
    pub keys_passed: u32,
    pub due: u32,
    /// Where the fade began: the channel's value, or for a rotation, the turn from the clip's to the channels'.
    pub start: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Fade {
    /// Until a clip that is in phase begins: one more than the time that it is to start at, or 0.
    pub length: u32,
    pub curve: u16,
    pub holds_start: u8,
    pub is_in_phase: u8,
}

#[inline]
pub fn track<'b, S: Scalar, const TIER: u8>(bank: &'b [u8], cursor: &Cursor) -> Option<TimedTrack<'b, S>> {
    let shapes = match TIER {
        PLAIN => Shapes::PLAIN,
        SPLINES => Shapes::SPLINES,
        _ => Shapes::ALL,
    };
    TimedTrack::at(bank, cursor.track, shapes)
}
