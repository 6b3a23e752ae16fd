//! How the keys of either kind of track are stored: rows of one size, and extras for the keys that need more.

use bytemuck::{Pod, Zeroable};

use super::bytes::{Reader, Sink, Word, offset_in, tail, word_at};
use super::error::{Fault, require};
use super::{Flaw, ValueKind};
use crate::math::Scalar;

const MAX_KEYS: u32 = 1 << 23;

/// A stored number must be one that the engine would hold unchanged.
pub(super) fn check_number<S: Scalar>(number: S) -> Result<(), Flaw> {
    require(number.admit().is_ok_and(|held| held.to_word() == number.to_word()), Flaw::Value)
}

pub(super) fn put_number<S: Scalar>(sink: &mut Sink, number: S) -> Result<(), Flaw> {
    sink.put(number.admit().map_err(|_| Flaw::Value)?);
    Ok(())
}

/// The start of a track chunk's body. The rows follow, then the name, then the extras.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Heading {
    pub kind: u8,
    pub width: u8,
    /// The code that all keys share, or [`Heading::CODE_PER_KEY`].
    pub code: u8,
    pub reserved: u8,
    pub key_count: u32,
}

impl Heading {
    /// Says that each row ends in a word that holds a code, and above that where the key's extras start.
    pub const CODE_PER_KEY: u8 = 0xff;

    /// Words in a row: a time, the values, and perhaps a code.
    #[inline]
    pub fn stride(&self) -> usize {
        1 + usize::from(self.width) + usize::from(self.code == Self::CODE_PER_KEY)
    }
}

/// The keys of a track of either kind. One that is not there reads as zeroes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rows<'a> {
    pub heading: Heading,
    pub words: &'a [Word],
    /// The name and the extras.
    tail: &'a [u8],
}

impl<'a> Rows<'a> {
    /// There are no keys unless all their rows are there, so a loop over them is no longer than the bank.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn read(body: &'a [u8]) -> Self {
        let mut body = Reader::new(body);
        let mut heading: Heading = bytemuck::cast([body.word(), body.word()]);
        // The bound keeps the product within 32 bits.
        let count = Some(heading.key_count).filter(|&count| count <= MAX_KEYS);
        let words = count.and_then(|count| body.rest.as_chunks().0.get(..count as usize * heading.stride()));
        if words.is_none() {
            heading.key_count = 0;
        }
        let words = words.unwrap_or_default();
        Self { heading, words, tail: tail(body.rest, size_of_val(words)) }
    }

    #[inline]
    pub fn len(&self) -> u32 {
        self.heading.key_count
    }

    #[inline]
    pub fn width(&self) -> usize {
        self.heading.width.into()
    }

    #[inline]
    pub fn kind(&self) -> ValueKind {
        ValueKind::from_code(self.heading.kind).unwrap_or(ValueKind::Vector)
    }

    pub fn name(&self) -> &'a [u8] {
        Reader::new(self.tail).text()
    }

    #[inline]
    pub fn time(&self, key: u32) -> u32 {
        self.cell(key, 0)
    }

    /// The time of the last key.
    pub fn end(&self) -> u32 {
        self.time(self.len().wrapping_sub(1))
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn values(&self, key: u32) -> &'a [Word] {
        let first = (key as usize).wrapping_mul(self.heading.stride()).wrapping_add(1);
        self.words.get(first..first.wrapping_add(self.width())).unwrap_or_default()
    }

    #[inline]
    pub fn code(&self, key: u32) -> u8 {
        self.code_and_offset(key) as u8
    }

    /// The extras of a key, and of those after it.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn extras(&self, key: u32) -> &'a [u8] {
        tail(self.all_extras().rest, (self.code_and_offset(key) >> 8) as usize)
    }

    /// Where a row is in the bank.
    #[inline]
    pub fn offset(&self, bank: &[u8], key: u32) -> u32 {
        offset_in(bank, self.words.as_flattened()).wrapping_add(key.wrapping_mul(4 * self.heading.stride() as u32))
    }

    /// How many keys have a time of at most `time`.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn count_up_to(&self, time: u32) -> u32 {
        let (mut low, mut high) = (0, self.len());
        while low < high {
            let middle = low + (high - low) / 2;
            if self.time(middle) <= time { low = middle + 1 } else { high = middle }
        }
        low
    }

    /// Has `check` look at each key and take its extras, which must follow one another with no gap.
    pub fn check_each(&self, mut check: impl FnMut(u32, &mut Reader<'a>) -> Result<(), Flaw>) -> Result<(), Fault> {
        let mut extras = self.all_extras();
        let all = extras.rest;
        extras.check()?;
        for key in 0..self.len() {
            require(self.code_and_offset(key) >> 8 == offset_in(all, extras.rest), Flaw::Layout)
                .and_then(|()| check(key, &mut extras))
                .map_err(|flaw| flaw.at_key(key))?;
        }
        Ok(require(extras.rest.is_empty(), Flaw::Layout)?)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn cell(&self, key: u32, column: usize) -> u32 {
        word_at(self.words, (key as usize).wrapping_mul(self.heading.stride()).wrapping_add(column))
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn code_and_offset(&self, key: u32) -> u32 {
        match self.heading.code {
            Heading::CODE_PER_KEY => self.cell(key, 1 + self.width()),
            shared => shared.into(),
        }
    }

    #[inline]
    fn all_extras(&self) -> Reader<'a> {
        let mut tail = Reader::new(self.tail);
        tail.text();
        tail
    }
}

/// A key of either kind, as the writer sees it.
pub(super) trait Storable {
    fn width(&self) -> usize;
    fn code(&self) -> u8;
    fn has_extras(&self) -> bool;
    fn write_time_and_values(&self, sink: &mut Sink) -> Result<(), Flaw>;
    fn write_extras(&self, sink: &mut Sink) -> Result<(), Flaw>;
}

/// Writes the body of a track chunk.
pub(super) fn write_track<K: Storable>(
    sink: &mut Sink,
    name: &str,
    kind: ValueKind,
    keys: impl Iterator<Item = K> + Clone,
) -> Result<(), Fault> {
    let first = keys.clone().next().ok_or(Flaw::NoKeys)?;
    let key_count = keys.clone().count();
    require(key_count <= MAX_KEYS as usize, Flaw::TooLarge)?;
    let is_uniform = keys.clone().all(|key| key.code() == first.code() && !key.has_extras());
    let heading = Heading {
        kind: kind as u8,
        width: u8::try_from(first.width()).map_err(|_| Flaw::Width)?,
        code: if is_uniform { first.code() } else { Heading::CODE_PER_KEY },
        reserved: 0,
        key_count: key_count as u32,
    };
    sink.put(heading);

    let mut extras = Sink::new(&mut [], 0);
    for (index, key) in (0..).zip(keys.clone()) {
        let mut write_row = || {
            require(key.width() == first.width(), Flaw::Width)?;
            require(extras.length < 1 << 24, Flaw::TooLarge)?;
            key.write_time_and_values(sink)?;
            if !is_uniform {
                sink.put((extras.length as u32) << 8 | u32::from(key.code()));
            }
            key.write_extras(&mut extras)
        };
        write_row().map_err(|flaw| flaw.at_key(index))?;
    }
    sink.text(name.as_bytes())?;
    Ok({ keys }.try_for_each(|key| key.write_extras(sink))?)
}
