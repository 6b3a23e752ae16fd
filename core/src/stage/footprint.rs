//! What a capacity takes on a microcontroller, for tools that run on a desktop, whose own records are larger.

use super::base::Part;
use super::capacity::StageCapacity;

/// Of an animator and of a stage, with one bank and without their tables.
const ANIMATOR_BYTES: usize = 96;
const STAGE_BYTES: usize = 340;

const MAX_COUNT: usize = u16::MAX as usize - 1;

impl StageCapacity {
    /// The bytes of an `ArrayStage` with this room, or of an `ArrayAnimator` if there are no nodes. It counts what clips
    /// and prefabs need: nodes and fields, and no other part, bindings, limits or changes. Past the limits it is `None`.
    #[doc(hidden)]
    pub const fn microcontroller_bytes(&self) -> Option<usize> {
        let room = &self.animator;
        let (channels, playbacks, pool) = (room.channel_count(), room.playback_count(), room.pool_words());
        let (nodes, fields) = (self.counts[Part::Nodes as usize] as usize, self.counts[Part::Fields as usize] as usize);
        let counts = [channels, playbacks, pool, room.event_count(), nodes, fields];
        if !matches!(counts, [..=MAX_COUNT, ..=MAX_COUNT, ..=MAX_COUNT, ..=MAX_COUNT, ..=MAX_COUNT, ..=MAX_COUNT]) {
            return None;
        }
        let singles = 4 * room.event_count() + 10 * room.clock_count() - 2 + 13 * playbacks + 2 * channels;
        let pooled = match pool {
            0 => 0,
            _ => pool + 3 + 10 * channels + 2 * playbacks + playbacks.div_ceil(2) + playbacks.div_ceil(32),
        };
        let words = singles + pooled + 4 * room.flag_count() + 72 * nodes + 7 * fields;
        Some(4 * words + if nodes > 0 { STAGE_BYTES } else { ANIMATOR_BYTES })
    }
}

/// A firmware build fails here if a record has changed its size.
#[cfg(all(target_os = "none", target_pointer_width = "32"))]
const _: () = {
    use super::ArrayStage;
    use crate::math::Q16;
    use crate::play::{ArrayAnimator, Capacity};

    assert!(size_of::<ArrayAnimator<Q16, 0>>() == ANIMATOR_BYTES && size_of::<ArrayStage<Q16, 0>>() == STAGE_BYTES);
    let mut nth = 0;
    while nth < 8 {
        let animator = Capacity::new().channels(nth * 7).playbacks(nth * nth).tracks(nth % 3).flags(nth as u8 % 5);
        let room = StageCapacity::new(animator).nodes(nth % 4 + 1).fields(nth / 2);
        assert!(matches!(room.microcontroller_bytes(), Some(bytes) if bytes == 4 * room.words() + STAGE_BYTES));
        nth += 1;
    }
};
