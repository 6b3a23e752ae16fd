//! A short cut from one key of a plain track to the next.

use crate::clip::bytes::tail;

/// Where one component of a key lies in its bank, in a track whose keys all have the same named curve.
///
/// A lane keeps one, so that it can move on to the next interval with no look at its playback or its track.
#[derive(Clone, Copy)]
pub(crate) struct KeyLink {
    /// The offset of the key's row.
    pub row: u32,
    /// How many keys follow it.
    pub keys_left: u32,
    /// The words in a row, and which of them is the component.
    pub stride: u8,
    pub column: u8,
}

impl KeyLink {
    /// Moves on to the next key, and returns the ticks to it and its value's word.
    #[inline(always)]
    pub fn follow(&mut self, bank: &[u8]) -> Option<(u32, u32)> {
        self.keys_left = self.keys_left.checked_sub(1)?;
        let stride = usize::from(self.stride);
        let rows = tail(bank, self.row as usize).as_chunks::<4>().0;
        let (time, next_time, value) = (rows.first()?, rows.get(stride)?, rows.get(stride + usize::from(self.column))?);
        self.row = self.row.wrapping_add(4 * stride as u32);
        Some((u32::from_le_bytes(*next_time).wrapping_sub(u32::from_le_bytes(*time)), bytemuck::cast(*value)))
    }
}
