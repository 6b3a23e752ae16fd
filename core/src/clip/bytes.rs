//! Reading and writing the pieces that a bank is made of: numbers, texts and chunks.
//!
//! No read fails: past the end there are zeroes and empty texts. On bare metal each is a call, since an unaligned word
//! takes a Cortex-M0 ten instructions.

use bytemuck::Pod;

use super::bank::Version;
use super::error::require;
use super::{Flaw, WriteError};

#[cfg(target_endian = "big")]
compile_error!("banks are little-endian and are read in place");

/// Four bytes at any alignment.
pub(crate) type Word = [u8; 4];

/// The four letters that name a chunk. One that starts in lower case is optional: readers skip it if they do not
/// know it.
pub(crate) type Tag = u32;

/// The word at `index`, or 0.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub(super) fn word_at(words: &[Word], index: usize) -> u32 {
    words.get(index).map_or(0, |&word| u32::from_le_bytes(word))
}

/// The bytes from `offset` on.
#[inline]
pub(super) fn tail(bytes: &[u8], offset: usize) -> &[u8] {
    bytes.get(offset..).unwrap_or_default()
}

/// The body of the chunk whose length lies at `offset`.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub(super) fn body_at(bank: &[u8], offset: u32) -> Option<&[u8]> {
    let mut reader = Reader::new(tail(bank, offset as usize));
    let body = reader.sized();
    reader.is_whole.then_some(body)
}

/// The inverse of [`body_at`].
#[inline]
pub(super) fn offset_of_body(bank: &[u8], body: &[u8]) -> u32 {
    offset_in(bank, body).wrapping_sub(size_of::<u32>() as u32)
}

/// Takes pieces off the front of some bytes. It notes an overrun, so that one check after many reads will do.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reader<'a> {
    pub rest: &'a [u8],
    /// Whether every piece so far was there.
    pub is_whole: bool,
}

impl<'a> Reader<'a> {
    #[inline]
    pub fn new(rest: &'a [u8]) -> Self {
        Self { rest, is_whole: true }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn bytes(&mut self, count: usize) -> &'a [u8] {
        let Some((taken, rest)) = self.rest.split_at_checked(count) else {
            *self = Self { rest: &[], is_whole: false };
            return &[];
        };
        self.rest = rest;
        taken
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn byte(&mut self) -> u8 {
        self.bytes(1).first().copied().unwrap_or(0)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn half(&mut self) -> u16 {
        self.bytes(2).first_chunk().map_or(0, |&half| u16::from_le_bytes(half))
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn word(&mut self) -> u32 {
        word_at(self.words(1), 0)
    }

    /// The count must be below 2³⁰.
    #[inline]
    pub fn words(&mut self, count: usize) -> &'a [Word] {
        self.bytes(count * size_of::<Word>()).as_chunks().0
    }

    /// A length of two bytes, and that many bytes of text.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn text(&mut self) -> &'a [u8] {
        let length = self.half();
        self.bytes(length.into())
    }

    /// A length of four bytes, and a body that long.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn sized(&mut self) -> &'a [u8] {
        let length = self.word();
        self.bytes(length as usize)
    }

    #[inline]
    pub fn check(&self) -> Result<(), Flaw> {
        require(self.is_whole, Flaw::Layout)
    }
}

/// The body of each chunk that has one tag.
#[derive(Clone)]
pub(super) struct Chunks<'a> {
    reader: Reader<'a>,
    wanted: Tag,
}

impl<'a> Chunks<'a> {
    #[inline]
    pub fn new(chunks: &'a [u8], wanted: Tag) -> Self {
        Self { reader: Reader::new(chunks), wanted }
    }
}

impl<'a> Iterator for Chunks<'a> {
    type Item = &'a [u8];

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn next(&mut self) -> Option<&'a [u8]> {
        while !self.reader.rest.is_empty() {
            let (tag, body) = (self.reader.word(), self.reader.sized());
            if tag == self.wanted {
                return Some(body);
            }
        }
        None
    }
}

/// `==`, with no call of the library's.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub(super) fn is_same(name: &[u8], other: &[u8]) -> bool {
    name.len() == other.len() && name.iter().zip(other).all(|(own, other)| own == other)
}

/// Where `part` starts in `whole`, which holds it.
#[inline]
pub(crate) fn offset_in(whole: &[u8], part: &[u8]) -> u32 {
    part.as_ptr().addr().wrapping_sub(whole.as_ptr().addr()) as u32
}

/// Empty if it is not UTF-8, which only an unchecked bank can hold.
#[cfg_attr(target_os = "none", inline(never))]
pub(crate) fn as_text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap_or_default()
}

#[cfg_attr(target_os = "none", inline(never))]
pub(crate) fn check_text(bytes: &[u8]) -> Result<(), Flaw> {
    str::from_utf8(bytes).map(drop).map_err(|_| Flaw::Text)
}

/// Appends to a caller's buffer. It counts on past the end, so that one check after many writes will do.
#[derive(Debug)]
pub(crate) struct Sink<'a> {
    pub buffer: &'a mut [u8],
    pub length: usize,
    /// Whatever writes something that version 1 lacks sets this.
    pub version: Version,
}

impl<'a> Sink<'a> {
    pub fn new(buffer: &'a mut [u8], length: usize) -> Self {
        Self { buffer, length, version: Version::V1 }
    }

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
    pub fn written(&self, start: usize) -> Result<&[u8], WriteError> {
        if u32::try_from(self.length).is_err() {
            return Err(Flaw::TooLarge.into());
        }
        self.buffer.get(start..self.length).ok_or(WriteError::BufferTooSmall { needed: self.length })
    }

    fn overwrite(&mut self, offset: usize, bytes: &[u8]) {
        if let Some(place) = self.buffer.get_mut(offset..).and_then(|rest| rest.get_mut(..bytes.len())) {
            place.copy_from_slice(bytes);
        }
    }
}
