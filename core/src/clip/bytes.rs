//! Reading and writing the pieces that a bank is made of: numbers, texts and chunks.

use bytemuck::Pod;

use super::{Flaw, WriteError};

#[cfg(target_endian = "big")]
compile_error!("banks are little-endian and are read in place");

/// Four bytes at any alignment.
pub(crate) type Word = [u8; 4];

/// The four letters that name a chunk. One that starts in lower case is optional: readers skip it if they do not
/// know it.
pub(crate) type Tag = [u8; 4];

/// Takes pieces off the front of some bytes. Each method gives `None` if too few are left.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    #[inline]
    pub fn at(bytes: &'a [u8], offset: u32) -> Option<Self> {
        bytes.get(offset as usize..).map(Self)
    }

    #[inline]
    pub fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        let (taken, rest) = self.0.split_at_checked(count)?;
        self.0 = rest;
        Some(taken)
    }

    #[inline]
    pub fn read<T: Pod>(&mut self) -> Option<T> {
        bytemuck::try_pod_read_unaligned(self.bytes(size_of::<T>())?).ok()
    }

    #[inline]
    pub fn words(&mut self, count: usize) -> Option<&'a [Word]> {
        let words = self.0.as_chunks().0.get(..count)?;
        self.bytes(size_of_val(words))?;
        Some(words)
    }

    /// A length of two bytes, and that many bytes of text.
    #[inline]
    pub fn text(&mut self) -> Option<&'a [u8]> {
        let length = self.read::<u16>()?;
        self.bytes(length.into())
    }

    /// A length of four bytes, and a body that long.
    #[inline]
    pub fn sized(&mut self) -> Option<Self> {
        let length = self.read::<u32>()?;
        self.bytes(length as usize).map(Self)
    }

    /// A tag, and a [`sized`](Self::sized) body.
    #[inline]
    pub fn chunk(&mut self) -> Option<(Tag, Self)> {
        Some((self.read()?, self.sized()?))
    }

    /// The body of each chunk that is left and has this tag.
    pub fn chunks(mut self, wanted: Tag) -> impl Iterator<Item = Self> + Clone {
        core::iter::from_fn(move || self.chunk()).filter(move |(tag, _)| *tag == wanted).map(|(_, body)| body)
    }
}

/// Where `part` starts in `whole`, which holds it.
#[inline]
pub(crate) fn offset_in(whole: &[u8], part: &[u8]) -> u32 {
    part.as_ptr().addr().wrapping_sub(whole.as_ptr().addr()) as u32
}

/// Text that was checked when its bank was.
pub(crate) fn as_text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap_or_default()
}

pub(crate) fn check_text(bytes: &[u8]) -> Result<(), Flaw> {
    str::from_utf8(bytes).map(drop).map_err(|_| Flaw::Text)
}

/// Appends to a caller's buffer. It counts on past the end, so that one check after many writes will do.
#[derive(Debug)]
pub(crate) struct Sink<'a> {
    pub buffer: &'a mut [u8],
    pub length: usize,
}

impl Sink<'_> {
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.overwrite(self.length, bytes);
        self.length = self.length.saturating_add(bytes.len());
    }

    pub fn put<T: Pod>(&mut self, value: T) {
        self.bytes(bytemuck::bytes_of(&value));
    }

    pub fn text(&mut self, text: &[u8]) -> Result<(), Flaw> {
        self.put(u16::try_from(text.len()).map_err(|_| Flaw::TooLarge)?);
        self.bytes(text);
        Ok(())
    }

    pub fn patch<T: Pod>(&mut self, offset: usize, value: T) {
        self.overwrite(offset, bytemuck::bytes_of(&value));
    }

    /// Starts a chunk, and returns where its body starts.
    pub fn open_chunk(&mut self, tag: Tag) -> usize {
        self.put(tag);
        self.put(0u32);
        self.length
    }

    /// Makes the chunk whose body starts at `body` end here.
    pub fn close_chunk(&mut self, body: usize) {
        self.patch(body - size_of::<u32>(), (self.length - body) as u32);
    }

    /// What has been written from `start` on, if it all fitted.
    pub fn written(&self, start: usize) -> Result<Reader<'_>, WriteError> {
        if u32::try_from(self.length).is_err() {
            return Err(Flaw::TooLarge.into());
        }
        self.buffer.get(start..self.length).map(Reader).ok_or(WriteError::BufferTooSmall { needed: self.length })
    }

    fn overwrite(&mut self, offset: usize, bytes: &[u8]) {
        if let Some(place) = self.buffer.get_mut(offset..).and_then(|rest| rest.get_mut(..bytes.len())) {
            place.copy_from_slice(bytes);
        }
    }
}
