//! Saving and restoring a stage with its animator.

use bytemuck::{Pod, Zeroable};

use super::base::{PARTS, Roots, Tables, require};
use super::capacity::NO_TABLES;
use super::{Stage, StageError};
use crate::clip::CRC;
use crate::math::Scalar;
use crate::play::{Error, Host, Memory};

/// The tables follow, and then the animator's snapshot.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Preamble {
    /// Of everything after it, up to and including the animator's own CRC.
    crc: u32,
    counts: [u32; PARTS],
    free: [u32; PARTS],
    roots: Roots,
}

const WORD: usize = size_of::<u32>();

/// The bytes before the animator's snapshot.
fn own_size(tables: &Tables) -> usize {
    size_of::<Preamble>() + tables.words() * WORD
}

fn crc(snapshot: &[u8], tables: &Tables) -> Option<u32> {
    snapshot.get(WORD..own_size(tables) + WORD).map(|guarded| CRC.checksum(guarded))
}

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// The bytes that a [snapshot](Self::snapshot) takes.
    pub fn snapshot_size(&self) -> usize {
        own_size(&self.tables) + self.anim.snapshot_size()
    }

    /// Copies all state, the animator's included, to the start of `buffer`, and returns that part.
    ///
    /// # Errors
    /// If the buffer is too small.
    pub fn snapshot<'b>(&self, buffer: &'b mut [u8]) -> Result<&'b [u8], StageError> {
        let (needed, words) = (self.snapshot_size(), self.anim.words());
        let too_small = Error::BufferTooSmall { needed };
        let snapshot = buffer.get_mut(..needed).ok_or(too_small)?;
        let (own, rest) = snapshot.split_at_mut_checked(own_size(&self.tables)).ok_or(too_small)?;
        self.anim.snapshot(rest)?;
        let free = self.tables.0.map(|slab| slab.free as _);
        let preamble = [Preamble { crc: 0, counts: self.tables.counts(), free, roots: self.roots }];
        let preamble: &[u32] = bytemuck::try_cast_slice(&preamble).unwrap_or_default();
        let own_words = words.get(words.len().wrapping_sub(self.tables.words())..).unwrap_or_default();
        for (place, word) in own.as_chunks_mut().0.iter_mut().zip(preamble.iter().chain(own_words)) {
            *place = word.to_le_bytes();
        }
        if let (Some(crc), Some(place)) = (crc(snapshot, &self.tables), snapshot.first_chunk_mut()) {
            *place = crc.to_le_bytes();
        }
        Ok(snapshot)
    }

    /// Goes back to a snapshot of a stage. What was last [laid out](Self::layout) goes back too, so draw all afresh.
    ///
    /// A program that calls this links every part, since the snapshot may hold any.
    ///
    /// # Errors
    /// As [`Animator::restore`](crate::play::Animator::restore).
    pub fn restore(&mut self, snapshot: &[u8]) -> Result<(), StageError> {
        let open = || {
            let preamble: Preamble = bytemuck::try_pod_read_unaligned(snapshot.get(..size_of::<Preamble>())?).ok()?;
            let tables =
                NO_TABLES.resized(preamble.counts).filter(|tables| crc(snapshot, tables) == Some(preamble.crc))?;
            let (own, animator) = snapshot.split_at_checked(own_size(&tables))?;
            Some((preamble, tables, own.get(size_of::<Preamble>()..)?, animator))
        };
        let (preamble, tables, own_words, animator) = open().ok_or(Error::DamagedSnapshot)?;
        require(M::GROWS || preamble.counts == self.tables.counts(), Error::ForeignSnapshot)?;
        self.anim.restore(animator)?;
        if M::GROWS && self.anim.words().len() != self.anim.capacity().words() + tables.words() {
            self.anim.resize_annex(tables.words(), &mut |_, _| {});
        }
        (self.tables, self.roots) = (tables, preamble.roots);
        self.tables.0.iter_mut().zip(preamble.free).for_each(|(slab, free)| slab.free = free as _);
        self.bring_all();
        for (place, word) in self.anim.words_mut().iter_mut().rev().zip(own_words.as_chunks().0.iter().rev()) {
            *place = u32::from_le_bytes(*word);
        }
        Ok(())
    }

    pub(super) fn bring_all(&mut self) {
        self.bring_scene_actions();
        self.bring_held_states();
        self.bring_hidden_sprites();
        self.bring_gauges();
    }
}
