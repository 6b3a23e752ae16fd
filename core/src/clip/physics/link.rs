//! A short cut through the arrival of a key that does nothing on leaving, which is most of them.

use super::Mode;
use super::key::is_plain;
use super::track::{aimed, landed};
use crate::clip::bytes::{Word, tail};
use crate::math::{Body, Scalar};

/// Where the key that a track is heading for lies in its bank.
///
/// A lane keeps one, so that it can go on to the next key with no look at its playback or its track.
#[derive(Clone, Copy)]
pub(crate) struct PhysicsLink {
    /// The offset of the key's row.
    pub row: u32,
    /// How many keys follow it.
    pub keys_left: u32,
    /// Whether rows have no code, because all keys have one mode and nothing else.
    pub is_uniform: bool,
}

/// What a track does next.
pub(crate) struct Onward<S: Scalar> {
    pub body: Body<S>,
    pub target: S,
    pub mode: Mode,
    /// Until the key arrives.
    pub steps: u32,
}

impl PhysicsLink {
    /// Takes the step on which the key arrives, if it is plain, is not the last, and is followed by no bounce.
    /// `pull` takes a smooth step.
    #[inline(always)]
    pub fn follow<S: Scalar>(
        &mut self,
        bank: &[u8],
        body: Body<S>,
        mode: Mode,
        pull: impl FnOnce(Body<S>) -> Body<S>,
    ) -> Option<Onward<S>> {
        let keys_left = self.keys_left.checked_sub(1)?;
        let rows = tail(bank, self.row as usize).as_chunks::<4>().0;
        let (time, value, next_time, target, next_mode) = if self.is_uniform {
            let [time, value, next_time, target] = rows.first_chunk()?;
            (time, value, next_time, target, mode)
        } else {
            let [time, value, [code, ..], next_time, target, [next_code, ..]] = rows.first_chunk()?;
            (time, value, next_time, target, Mode::plain(*next_code).filter(|_| is_plain(*code))?)
        };
        let word = |word: &Word| u32::from_le_bytes(*word);
        let (time, value, next_time, target) = (word(time), word(value), word(next_time), word(target));
        *self = Self { row: self.row.wrapping_add(if self.is_uniform { 8 } else { 12 }), keys_left, ..*self };
        let (target, steps) = (S::from_word(target), next_time.wrapping_sub(time));
        let body = aimed(landed(body, mode, S::from_word(value), pull), next_mode, target, steps);
        Some(Onward { body, target, mode: next_mode, steps })
    }
}
