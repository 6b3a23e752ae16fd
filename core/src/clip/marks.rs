//! Lists of texts, and lists of named instants: labels and cues.

use super::Flaw;
use super::bytes::{Reader, Sink, Word, as_text, check_text, is_same, offset_in, tail, word_at};
use super::error::require;

/// A named instant: a label to jump to, or a cue that is announced as it passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
// C lends arrays of these.
#[repr(C)]
pub struct Mark<'a> {
    name: &'a str,
    time: u32,
}

impl<'a> Mark<'a> {
    /// A mark at `time`: in ticks for a timed clip, in steps for a physics clip.
    pub const fn new(name: &'a str, time: u32) -> Self {
        Self { name, time }
    }

    /// The name.
    pub const fn name(&self) -> &'a str {
        self.name
    }

    /// The time: in ticks for a timed clip, in steps for a physics clip.
    pub const fn time(&self) -> u32 {
        self.time
    }
}

/// A count, where each text ends, and the texts back to back, each after its length.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Texts<'a> {
    ends: &'a [Word],
    bytes: &'a [u8],
}

impl<'a> Texts<'a> {
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn read(reader: &mut Reader<'a>) -> Self {
        let count = usize::from(reader.half());
        let ends = reader.words(count);
        Self { ends, bytes: reader.bytes(word_at(ends, count.wrapping_sub(1)) as usize) }
    }

    pub fn write<'t>(sink: &mut Sink, texts: impl Iterator<Item = &'t str> + Clone) -> Result<(), Flaw> {
        sink.put(u16::try_from(texts.clone().count()).map_err(|_| Flaw::TooLarge)?);
        let mut end = 0u32;
        for text in texts.clone() {
            end = end.wrapping_add((size_of::<u16>() + text.len()) as u32);
            sink.put(end);
        }
        { texts }.try_for_each(|text| sink.text(text.as_bytes()))
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub fn check(&self) -> Result<(), Flaw> {
        (0..self.len()).try_for_each(|index| check_text(self.get(index).ok_or(Flaw::Layout)?))
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub fn get(&self, index: usize) -> Option<&'a [u8]> {
        let (start, end) = (word_at(self.ends, index.wrapping_sub(1)), word_at(self.ends, index));
        let mut entry = Reader::new(self.bytes.get(start as usize..end as usize)?);
        Some(entry.text()).filter(|_| entry.is_whole && entry.rest.is_empty())
    }

    pub fn iter(self) -> impl ExactSizeIterator<Item = &'a str> + Clone {
        (0..self.len()).map(move |index| as_text(self.get(index).unwrap_or_default()))
    }
}

pub(crate) fn text_at(bank: &[u8], offset: u32) -> Option<&str> {
    let mut reader = Reader::new(tail(bank, offset as usize));
    str::from_utf8(reader.text()).ok().filter(|_| reader.is_whole)
}

/// The names, and then a time for each.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Marks<'a> {
    pub names: Texts<'a>,
    times: &'a [Word],
}

impl<'a> Marks<'a> {
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn read(reader: &mut Reader<'a>) -> Self {
        let names = Texts::read(reader);
        Self { names, times: reader.words(names.len()) }
    }

    pub fn write(sink: &mut Sink, marks: &[Mark]) -> Result<(), Flaw> {
        Texts::write(sink, marks.iter().map(Mark::name))?;
        marks.iter().for_each(|mark| sink.put(mark.time));
        Ok(())
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub fn check(&self, latest: u32) -> Result<(), Flaw> {
        self.names.check()?;
        require(self.times().all(|time| time <= latest), Flaw::Time)
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.times.len()
    }

    #[inline]
    pub fn time(&self, index: usize) -> Option<u32> {
        (index < self.len()).then(|| word_at(self.times, index))
    }

    pub fn times(&self) -> impl ExactSizeIterator<Item = u32> + Clone + use<'a> {
        let times = self.times;
        (0..times.len()).map(move |index| word_at(times, index))
    }

    /// How many marks lie before `time`, if they are in order.
    pub fn count_before(&self, time: u64) -> usize {
        self.times.partition_point(|&mark| u64::from(u32::from_le_bytes(mark)) < time)
    }

    /// Where the name of a mark is in its bank, for [`text_at`].
    pub fn name_offset(&self, bank: &[u8], index: usize) -> Option<u32> {
        Some(offset_in(bank, self.names.get(index)?).wrapping_sub(size_of::<u16>() as u32))
    }

    /// The time of the first mark of that name.
    pub fn find(&self, name: &[u8]) -> Option<u32> {
        self.time((0..self.len()).find(|&index| self.names.get(index).is_some_and(|own| is_same(own, name)))?)
    }

    pub fn iter(self) -> impl ExactSizeIterator<Item = Mark<'a>> + Clone {
        self.names.iter().zip(self.times()).map(|(name, time)| Mark { name, time })
    }
}
