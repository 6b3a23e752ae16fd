//! How the keys of either kind of track are stored: rows of one size, and extras for the keys that need more.

use bytemuck::{Pod, Zeroable};

use super::bytes::{Reader, Sink, Word, offset_in};
use super::error::{Fault, require};
use super::{Flaw, ValueKind};
use crate::math::Scalar;

const MAX_KEYS: usize = 1 << 23;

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

/// A key as it is stored.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub time: u32,
    pub values: &'a [Word],
    pub code: u8,
    pub extras_offset: u32,
}

/// The keys of a track of either kind.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rows<'a> {
    pub heading: Heading,
    pub words: &'a [Word],
    tail: Reader<'a>,
}

impl<'a> Rows<'a> {
    #[inline]
    pub fn read(mut body: Reader<'a>) -> Option<Self> {
        let heading: Heading = body.read()?;
        // The bound keeps the product within 32 bits.
        let count = Some(heading.key_count as usize).filter(|&count| count <= MAX_KEYS)?;
        Some(Self { heading, words: body.words(count * heading.stride())?, tail: body })
    }

    /// The rows of the track whose [`offset`](super::Track::offset) this is.
    #[inline]
    pub fn at(bank: &'a [u8], offset: u32) -> Option<Self> {
        Self::read(Reader::at(bank, offset)?.sized()?)
    }

    #[inline]
    pub fn len(&self) -> u32 {
        self.heading.key_count
    }

    #[inline]
    pub fn kind(&self) -> Option<ValueKind> {
        ValueKind::from_code(self.heading.kind)
    }

    pub fn name(&self) -> &'a [u8] {
        { self.tail }.text().unwrap_or_default()
    }

    #[inline]
    pub fn time(&self, index: u32) -> Option<u32> {
        self.words.get((index as usize).wrapping_mul(self.heading.stride())).copied().map(u32::from_le_bytes)
    }

    #[inline(always)]
    pub fn get(&self, index: u32) -> Option<Row<'a>> {
        let (time, rest) = self.words.get((index as usize).wrapping_mul(self.heading.stride())..)?.split_first()?;
        let (values, rest) = rest.split_at_checked(self.heading.width.into())?;
        let last = match self.heading.code {
            Heading::CODE_PER_KEY => u32::from_le_bytes(*rest.first()?),
            shared => shared.into(),
        };
        Some(Row { time: u32::from_le_bytes(*time), values, code: last as u8, extras_offset: last >> 8 })
    }

    /// Where a row is in the bank.
    #[inline]
    pub fn offset(&self, bank: &[u8], index: u32) -> u32 {
        offset_in(bank, self.words.as_flattened()).wrapping_add(index.wrapping_mul(4 * self.heading.stride() as u32))
    }

    /// The extras of all keys, from `offset` on.
    #[inline]
    pub fn extras(&self, offset: u32) -> Option<Reader<'a>> {
        let mut tail = self.tail;
        tail.text()?;
        Reader::at(tail.0, offset)
    }

    /// How many keys have a time of at most `time`.
    pub fn count_up_to(&self, time: u32) -> u32 {
        let (mut low, mut high) = (0, self.len());
        while low < high {
            let middle = low + (high - low) / 2;
            if self.time(middle).is_some_and(|key| key <= time) { low = middle + 1 } else { high = middle }
        }
        low
    }

    /// Has `check` look at each row and take its extras, which must follow one another with no gap.
    pub fn check_each(&self, mut check: impl FnMut(Row<'a>, &mut Reader<'a>) -> Result<(), Flaw>) -> Result<(), Fault> {
        let all = self.extras(0).ok_or(Flaw::Layout)?;
        let mut extras = all;
        for index in 0..self.len() {
            let row = self.get(index).filter(|row| row.extras_offset == offset_in(all.0, extras.0));
            row.ok_or(Flaw::Layout).and_then(|row| check(row, &mut extras)).map_err(|flaw| flaw.at_key(index))?;
        }
        Ok(require(extras.0.is_empty(), Flaw::Layout)?)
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
    require(key_count <= MAX_KEYS, Flaw::TooLarge)?;
    let is_uniform = keys.clone().all(|key| key.code() == first.code() && !key.has_extras());
    let heading = Heading {
        kind: kind as u8,
        width: u8::try_from(first.width()).map_err(|_| Flaw::Width)?,
        code: if is_uniform { first.code() } else { Heading::CODE_PER_KEY },
        reserved: 0,
        key_count: key_count as u32,
    };
    sink.put(heading);

    let mut extras = Sink { buffer: &mut [], length: 0 };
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
