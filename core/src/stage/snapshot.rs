//! Saving and restoring a stage with its animator, and their checksum.

use bytemuck::{Pod, Zeroable};

use super::error::require;
use super::gauge::GaugeRecord;
use super::nodes::NodeRecord;
use super::scenes::Layer;
use super::sprite::SpriteRecord;
use super::states::MachineRecord;
use super::tables::{At, Layout, PARTS, Record};
use super::{Header, Stage, StageError};
use crate::clip::CRC;
use crate::math::Scalar;
use crate::play::{Error, Host, Memory, crc_of};

/// The tables follow, and then the animator's snapshot.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Preamble {
    /// Of everything after it, up to and including the animator's own CRC.
    crc: u32,
    counts: [u32; PARTS],
    header: Header,
}

const WORD: usize = size_of::<u32>();

/// The bytes before the animator's snapshot.
fn own_size(layout: &Layout) -> usize {
    size_of::<Preamble>() + layout.words() * WORD
}

fn crc(snapshot: &[u8], layout: &Layout) -> Option<u32> {
    snapshot.get(WORD..own_size(layout) + WORD).map(|guarded| CRC.checksum(guarded))
}

type Digest<'a> = &'a mut dyn FnMut(&[u32]);

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// The bytes that a [snapshot](Self::snapshot) takes.
    pub fn snapshot_size(&self) -> usize {
        own_size(&self.layout) + self.anim.snapshot_size()
    }

    /// Copies all state, the animator's included, to the start of `buffer`, and returns that part.
    ///
    /// # Errors
    /// If the buffer is too small.
    pub fn snapshot<'b>(&self, buffer: &'b mut [u8]) -> Result<&'b [u8], StageError> {
        let (needed, words) = (self.snapshot_size(), self.anim.words());
        let too_small = Error::BufferTooSmall { needed };
        let snapshot = buffer.get_mut(..needed).ok_or(too_small)?;
        let (own, rest) = snapshot.split_at_mut_checked(own_size(&self.layout)).ok_or(too_small)?;
        self.anim.snapshot(rest)?;
        let preamble = [Preamble { crc: 0, counts: self.layout.counts, header: self.header }];
        let preamble: &[u32] = bytemuck::try_cast_slice(&preamble).unwrap_or_default();
        let tables = words.get(words.len().wrapping_sub(self.layout.words())..).unwrap_or_default();
        for (place, word) in own.as_chunks_mut().0.iter_mut().zip(preamble.iter().chain(tables)) {
            *place = word.to_le_bytes();
        }
        if let (Some(crc), Some(place)) = (crc(snapshot, &self.layout), snapshot.first_chunk_mut()) {
            *place = crc.to_le_bytes();
        }
        Ok(snapshot)
    }

    /// Goes back to a snapshot of a stage. What was last [laid out](Self::layout) goes back too, so draw all afresh.
    ///
    /// # Errors
    /// As [`Animator::restore`](crate::play::Animator::restore).
    pub fn restore(&mut self, snapshot: &[u8]) -> Result<(), StageError> {
        let open = || {
            let preamble: Preamble = bytemuck::try_pod_read_unaligned(snapshot.get(..size_of::<Preamble>())?).ok()?;
            let layout = Layout::of(preamble.counts).filter(|layout| crc(snapshot, layout) == Some(preamble.crc))?;
            let (own, animator) = snapshot.split_at_checked(own_size(&layout))?;
            Some((preamble.header, layout, own.get(size_of::<Preamble>()..)?, animator))
        };
        let (header, layout, tables, animator) = open().ok_or(Error::DamagedSnapshot)?;
        require(M::GROWS || layout.counts == self.layout.counts, Error::ForeignSnapshot)?;
        self.anim.restore(animator)?;
        if M::GROWS && self.anim.words().len() != self.anim.capacity().words() + layout.words() {
            self.anim.resize_annex(layout.words(), &mut |_, _| {});
        }
        (self.layout, self.header) = (layout, header);
        for (place, word) in self.anim.words_mut().iter_mut().rev().zip(tables.as_chunks().0.iter().rev()) {
            *place = u32::from_le_bytes(*word);
        }
        Ok(())
    }

    /// A CRC of the logical state, with the same properties as [the animator's](crate::play::Animator::checksum).
    /// While the stage itself is empty, it is the animator's.
    pub fn checksum(&self) -> u32 {
        let (mut words, animator) = (0, self.anim.checksum());
        let own = crc_of(|digest| {
            self.digest(&mut |part| {
                words |= part.iter().fold(0, |any, word| any | word);
                digest(part);
            });
        });
        if words == 0 { animator } else { crc_of(|digest| digest(&[animator, own])) }
    }

    fn digest(&self, digest: Digest) {
        digest(&[self.header.forest.first_root.0]);
        self.header.scenes.digest(digest);
        self.digest_list(self.header.scenes.stack, digest);
        self.digest_table(digest, |node: &NodeRecord, digest| self.digest_list(node.fields, digest));
        self.digest_table(digest, |_: &Layer, _| {});
        self.digest_table(digest, |machine: &MachineRecord, digest| {
            self.digest_list(machine.definitions, digest);
            self.digest_list(machine.runs, digest);
            self.digest_list(machine.rules, digest);
            self.digest_list(machine.rests, digest);
        });
        self.digest_table(digest, |sprite: &SpriteRecord, digest| self.digest_list(sprite.entries, digest));
        self.digest_table(digest, |_: &GaugeRecord, _| {});
    }

    fn digest_table<R: Record>(&self, digest: Digest, digest_lists: impl Fn(&R, Digest)) {
        for (at, record) in self.each(self.scan()) {
            digest(&[at.0]);
            digest_record(record, digest);
            digest_lists(record, digest);
        }
        digest(&[0]);
    }

    fn digest_list<R: Record>(&self, head: At<R>, digest: Digest) {
        self.list(head).for_each(|(_, record)| digest_record(record, digest));
        digest(&[0]);
    }
}

fn digest_record<R: Record>(record: &R, digest: Digest) {
    let words = bytemuck::try_cast_slice(core::slice::from_ref(record)).unwrap_or_default();
    digest(words.get(R::LOGICAL.start / WORD..R::LOGICAL.end / WORD).unwrap_or_default());
    record.digest_links(digest);
}
