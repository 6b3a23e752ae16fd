//! Building a block in the pool's spare room.

use bytemuck::Pod;

use super::record_mut;
use crate::play::{Error, Resource};

pub(in crate::play) struct Builder<'a> {
    words: &'a mut [u32],
    length: usize,
}

impl<'a> Builder<'a> {
    pub fn new(words: &'a mut [u32]) -> Self {
        Self { words, length: 0 }
    }

    pub fn len(&self) -> u32 {
        self.length as u32
    }

    pub fn written(&self) -> &[u32] {
        self.words.get(..self.length).unwrap_or_default()
    }

    pub fn written_mut(&mut self) -> &mut [u32] {
        self.words.get_mut(..self.length).unwrap_or_default()
    }

    /// Appends `count` zeroes.
    pub fn reserve(&mut self, count: usize) -> Result<&mut [u32], Error> {
        let room = self.words.get_mut(self.length..).and_then(|rest| rest.get_mut(..count));
        let room = room.ok_or(Error::Full(Resource::Pool))?;
        room.fill(0);
        self.length += count;
        Ok(room)
    }

    pub fn put<T: Pod>(&mut self, record: T) -> Result<(), Error> {
        let at = self.len();
        self.reserve(size_of::<T>() / 4)?;
        self.patch(at, record);
        Ok(())
    }

    pub fn patch<T: Pod>(&mut self, at: u32, record: T) {
        if let Some(place) = record_mut(self.words, at as usize) {
            *place = record;
        }
    }
}

/// The lowest and highest channel so far. Channels mostly come in order, so this spares most searches for a repeat.
#[derive(Clone, Copy)]
pub(in crate::play) struct Span(u32, u32);

impl Span {
    pub const EMPTY: Self = Self(u32::MAX, 0);

    /// Takes in `channel`, and says whether it lay outside, and so is new.
    pub fn extend(&mut self, channel: u32) -> bool {
        let is_outside = channel < self.0 || channel > self.1;
        *self = Self(self.0.min(channel), self.1.max(channel));
        is_outside
    }
}
