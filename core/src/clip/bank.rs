//! The bank: its envelope, and the one check that lets everything else read it in place.

use core::marker::PhantomData;

use bytemuck::{Pod, Zeroable};

use super::bytes::{Reader, Tag, as_text, offset_in};
use super::error::require;
use super::image::{IMAGES, Images};
use super::marks::Texts;
use super::prefab::PREFAB;
use super::{BankError, CRC, Clip, Flaw, Image, Prefab};
use crate::math::{Scalar, ScalarKind};

const MAGIC: [u8; 4] = *b"TWLB";
const FORMAT_VERSION: u16 = 1;
pub(super) const STRINGS: Tag = *b"STRS";
pub(super) const CLIP: Tag = *b"CLIP";
/// Q16.16 can hold no higher index.
const MAX_STRINGS: usize = 1 << 15;

/// The same in every format version.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Header {
    magic: [u8; 4],
    /// Of everything after this field.
    crc: u32,
    length: u32,
    version: u16,
    scalar: u16,
}

impl Header {
    pub const CRC_OFFSET: usize = core::mem::offset_of!(Self, crc);
    pub const GUARDED_FROM: usize = core::mem::offset_of!(Self, length);

    pub fn new(scalar: ScalarKind, length: u32) -> Self {
        Self { magic: MAGIC, crc: 0, length, version: FORMAT_VERSION, scalar: scalar as u16 }
    }

    /// Checks the envelope, and returns the scalar and the bytes that belong to the bank.
    fn open(bytes: &[u8]) -> Result<(ScalarKind, &[u8]), BankError> {
        if !bytes.iter().zip(&MAGIC).all(|(found, expected)| found == expected) {
            return Err(BankError::NotABank);
        }
        let truncated = |expected| BankError::Truncated { expected, found: bytes.len() };
        let header: Self = Reader(bytes).read().ok_or(truncated(size_of::<Self>()))?;
        let bank = bytes.get(..header.length as usize).ok_or(truncated(header.length as usize))?;
        let guarded = bank.get(Self::GUARDED_FROM..).unwrap_or_default();
        if bank.len() < size_of::<Self>() || CRC.checksum(guarded) != header.crc {
            return Err(BankError::Damaged);
        }
        if header.version > FORMAT_VERSION {
            return Err(BankError::NewerFormat { found: header.version, supported: FORMAT_VERSION });
        }
        match (header.version, header.scalar) {
            (1, 0) => Ok((ScalarKind::F32, bank)),
            (1, 1) => Ok((ScalarKind::Q16, bank)),
            _ => Err(BankError::Malformed { offset: 0, flaw: Flaw::Unknown }),
        }
    }
}

/// A bank's CRC and length, which tell it from others. No bank has the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct BankId(pub [u32; 2]);

impl BankId {
    #[inline]
    pub fn of(bank: &[u8]) -> Self {
        Reader(bank).read().map_or_else(Self::default, |header: Header| Self([header.crc, header.length]))
    }
}

impl ScalarKind {
    /// The scalar that a bank was baked for.
    ///
    /// # Errors
    /// If `bytes` are not a bank, or are truncated, damaged or in a newer format.
    pub fn of_bank(bytes: &[u8]) -> Result<Self, BankError> {
        Header::open(bytes).map(|(scalar, _)| scalar)
    }
}

/// Clips in the `.twl` format, checked once and then read where they lie, at any alignment.
#[derive(Clone, Copy)]
pub struct Bank<'a, S> {
    bytes: &'a [u8],
    scalar: PhantomData<S>,
}

impl<'a, S: Scalar> Bank<'a, S> {
    /// Checks the bank at the start of `bytes`, in time proportional to its size. Whatever follows it is ignored.
    ///
    /// # Errors
    /// If it is not a bank, or is truncated, damaged, in a newer format, for the other scalar, or malformed.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, BankError> {
        let (found, bytes) = Header::open(bytes)?;
        if found != S::KIND {
            return Err(BankError::WrongScalar { found, expected: S::KIND });
        }
        let bank = Self::from_checked(bytes);
        bank.check().map_err(|(part, flaw)| BankError::Malformed { offset: offset_in(bytes, part), flaw })?;
        Ok(bank)
    }

    /// The bank's bytes.
    pub fn as_bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// The clips, in the order they were written.
    pub fn clips(&self) -> impl Iterator<Item = Clip<'a, S>> + Clone + use<'a, S> {
        let bank = self.bytes;
        self.body().chunks(CLIP).filter_map(move |body| Clip::read(bank, body))
    }

    /// The first clip of that name.
    pub fn clip(&self, name: &str) -> Option<Clip<'a, S>> {
        self.clips().find(|clip| clip.name_bytes() == name.as_bytes())
    }

    /// The prefabs, in the order they were written.
    pub fn prefabs(&self) -> impl Iterator<Item = Prefab<'a, S>> + Clone + use<'a, S> {
        let bank = self.bytes;
        self.body().chunks(PREFAB).filter_map(move |body| Prefab::read(bank, body))
    }

    /// The first prefab of that name.
    pub fn prefab(&self, name: &str) -> Option<Prefab<'a, S>> {
        self.find_prefab(name.as_bytes())
    }

    /// The pictures whose places are known, in the order of their names among the strings.
    pub fn images(&self) -> impl ExactSizeIterator<Item = Image> + Clone + use<'a, S> {
        self.image_rows().iter()
    }

    /// The picture that a string track means by `value`, if its place is known.
    pub fn image(&self, value: S) -> Option<Image> {
        self.image_rows().find(value.to_index()?)
    }

    /// The texts that string tracks index.
    pub fn strings(&self) -> impl ExactSizeIterator<Item = &'a str> + Clone + use<'a, S> {
        self.texts().iter()
    }

    /// The text that a string track means by `value`.
    pub fn string(&self, value: S) -> Option<&'a str> {
        self.string_bytes(value).map(as_text)
    }

    pub(crate) fn string_bytes(&self, value: S) -> Option<&'a [u8]> {
        self.texts().get(value.to_index()?.into())
    }

    pub(crate) fn find_prefab(&self, name: &[u8]) -> Option<Prefab<'a, S>> {
        self.prefabs().find(|prefab| prefab.name == name)
    }

    /// A clip of that name, looking from `near` on first. Names that are asked for in order are found at once.
    pub(crate) fn find_clip(&self, name: &[u8], near: Option<&Clip<S>>) -> Option<Clip<'a, S>> {
        let rest = near.and_then(|near| Reader::at(self.bytes, near.offset().wrapping_sub(size_of::<Tag>() as u32)));
        [rest.unwrap_or_default(), self.body()].into_iter().find_map(|chunks| {
            chunks.chunks(CLIP).filter_map(|body| Clip::read(self.bytes, body)).find(|clip| clip.name_bytes() == name)
        })
    }

    /// What a stage knows it by.
    pub(crate) fn crc(&self) -> u32 {
        BankId::of(self.bytes).0[0]
    }

    pub(crate) fn from_checked(bytes: &'a [u8]) -> Self {
        Self { bytes, scalar: PhantomData }
    }

    fn body(&self) -> Reader<'a> {
        Reader::at(self.bytes, size_of::<Header>() as u32).unwrap_or_default()
    }

    fn texts(&self) -> Texts<'a> {
        let first = self.body().chunk().filter(|(tag, _)| *tag == STRINGS);
        first.and_then(|(_, mut body)| Texts::read(&mut body)).unwrap_or_default()
    }

    fn image_rows(&self) -> Images<'a> {
        let mut body = self.body();
        let second = body.chunk().and_then(|_| body.chunk());
        second.filter(|(tag, _)| *tag == IMAGES).map(|(_, rows)| Images(rows)).unwrap_or_default()
    }

    /// On failure, gives the part at fault.
    fn check(&self) -> Result<(), (&'a [u8], Flaw)> {
        let (mut strings, mut chunks) = (0, 0u32);
        check_chunks(self.body(), |tag, body| {
            let here = |flaw| (body.0, flaw);
            chunks += 1;
            match (tag, chunks) {
                (STRINGS, 1) => strings = check_strings(body).map_err(here)?,
                (IMAGES, 2) => Images(body).check(strings).map_err(here)?,
                (PREFAB, _) => Prefab::<S>::read(self.bytes, body).ok_or(here(Flaw::Layout))?.check(strings)?,
                (CLIP, _) => Clip::<S>::read(self.bytes, body).ok_or(here(Flaw::Layout))?.check(strings)?,
                _ => check_optional(tag).map_err(here)?,
            }
            Ok(())
        })
    }
}

impl<S: Scalar> core::fmt::Debug for Bank<'_, S> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_list().entries(self.clips()).finish()
    }
}

/// Returns how many strings there are.
pub(super) fn check_strings(mut body: Reader) -> Result<usize, Flaw> {
    let texts = Texts::read(&mut body).filter(|_| body.0.is_empty()).ok_or(Flaw::Layout)?;
    require(texts.len() <= MAX_STRINGS, Flaw::TooLarge)?;
    texts.check().map(|()| texts.len())
}

/// Checks that `chunks` is whole chunks and nothing else, and has `check` look at each.
pub(super) fn check_chunks<'a>(
    mut chunks: Reader<'a>,
    mut check: impl FnMut(Tag, Reader<'a>) -> Result<(), (&'a [u8], Flaw)>,
) -> Result<(), (&'a [u8], Flaw)> {
    while let rest @ [_, ..] = chunks.0 {
        let (tag, body) = chunks.chunk().ok_or((rest, Flaw::Layout))?;
        check(tag, body)?;
    }
    Ok(())
}

pub(super) fn check_optional([initial, ..]: Tag) -> Result<(), Flaw> {
    require(initial.is_ascii_lowercase(), Flaw::Unknown)
}

/// A bank that owns its bytes, and shares them with its clones.
#[cfg(feature = "alloc")]
#[derive(Clone)]
pub struct SharedBank<S> {
    pub(crate) bytes: alloc::sync::Arc<[u8]>,
    scalar: PhantomData<S>,
}

#[cfg(feature = "alloc")]
impl<S: Scalar> SharedBank<S> {
    pub(crate) fn from_checked(bytes: alloc::sync::Arc<[u8]>) -> Self {
        Self { bytes, scalar: PhantomData }
    }

    /// The bank, without checking it again.
    pub fn as_bank(&self) -> Bank<'_, S> {
        Bank::from_checked(&self.bytes)
    }
}

#[cfg(feature = "alloc")]
impl<S: Scalar> From<Bank<'_, S>> for SharedBank<S> {
    /// Copies the bytes.
    fn from(bank: Bank<'_, S>) -> Self {
        Self { bytes: bank.bytes.into(), scalar: PhantomData }
    }
}

#[cfg(feature = "alloc")]
impl<S: Scalar> core::fmt::Debug for SharedBank<S> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.as_bank().fmt(f)
    }
}
