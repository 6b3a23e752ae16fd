//! Building a block in an arena's spare room.

use bytemuck::Pod;

use super::record_mut;

/// What is being built does not fit.
pub struct NoRoom;

pub struct Builder<'a> {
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
    pub fn reserve(&mut self, count: usize) -> Result<&mut [u32], NoRoom> {
        let room = self.words.get_mut(self.length..).and_then(|rest| rest.get_mut(..count));
        let room = room.ok_or(NoRoom)?;
        room.fill(0);
        self.length += count;
        Ok(room)
    }

    pub fn put<T: Pod>(&mut self, record: T) -> Result<(), NoRoom> {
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
