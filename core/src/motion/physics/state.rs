//! What a physics clip that is being played has in the pool. A value is its channel's; a velocity and a key its lane's.

use bytemuck::{Pod, Zeroable};

use crate::engine::{BlockMut, EngineMut, Slot};
use crate::math::{Factor, Smoothing};

/// One for each track.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Cursor {
    pub track: u32,
    /// The track's clock, less the steps that the playback has taken.
    pub lead: u32,
    pub is_resting: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Shared {
    /// The time to jump to on the next step, or [`NO_JUMP`].
    jump: u32,
    power: i32,
    damp: i32,
}

const NO_JUMP: u32 = u32::MAX;

impl Shared {
    pub fn new(smoothing: Smoothing) -> Self {
        Self { jump: NO_JUMP, power: smoothing.power().to_bits(), damp: smoothing.damp().to_bits() }
    }

    #[inline]
    pub fn smoothing(&self) -> Smoothing {
        Smoothing::new(Factor::from_bits(self.power), Factor::from_bits(self.damp)).unwrap_or_default()
    }

    #[inline]
    pub fn jump(&self) -> Option<u32> {
        Some(self.jump).filter(|&time| time != NO_JUMP)
    }
}

/// Sets the time that a playback's next step starts with a jump to, and returns the one that it had.
#[inline]
pub fn replace_jump(engine: &mut EngineMut, slot: Slot, time: Option<u32>) -> Option<u32> {
    let pooled = engine.playbacks.get(slot.0)?.pooled();
    let (_, shared) = BlockMut::of(engine.pool.body_mut(pooled.block), pooled).cursors::<Cursor, Shared>()?;
    let old = shared.jump();
    shared.jump = time.unwrap_or(NO_JUMP);
    old
}
