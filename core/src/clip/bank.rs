//! The bank: its envelope, its chunks, and the check of all that they hold.

use bytemuck::{Pod, Zeroable};

use super::bytes::{Chunks, Reader, Tag, as_text, body_at, is_same, tail, word_at};
use super::clips::Body;
use super::error::{BadPart, require};
use super::image::{IMAGES, Images};
use super::marks::Texts;
use super::prefab::PREFAB;
use super::rig::SKELETON;
use super::{BankError, CRC, Clip, Contents, Flaw, Image, Prefab, Rig, Shapes};
use crate::math::{Scalar, ScalarKind};

const MAGIC: [u8; 4] = *b"TWLB";
pub(super) const STRINGS: Tag = Tag::from_le_bytes(*b"STRS");
pub(super) const CLIP: Tag = Tag::from_le_bytes(*b"CLIP");
/// Q16.16 can hold no higher index.
const MAX_STRINGS: usize = 1 << 15;

/// A bank is written in the oldest version that can hold it, so that older readers open all that they can play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u16)]
pub(crate) enum Version {
    V1 = 1,
    V2 = 2,
}

const NEWEST: u16 = Version::V2 as u16;

/// The same in every format version.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Header {
    magic: u32,
    /// Of everything after this field.
    crc: u32,
    length: u32,
    version: u16,
    scalar: u16,
}

impl Header {
    pub const CRC_OFFSET: usize = core::mem::offset_of!(Self, crc);
    pub const GUARDED_FROM: usize = core::mem::offset_of!(Self, length);

    pub fn new(version: Version, scalar: ScalarKind, length: u32) -> Self {
        Self { magic: u32::from_le_bytes(MAGIC), crc: 0, length, version: version as u16, scalar: scalar as u16 }
    }

    #[inline]
    fn read(bank: &[u8]) -> Self {
        let words = bank.as_chunks().0;
        bytemuck::cast([word_at(words, 0), word_at(words, 1), word_at(words, 2), word_at(words, 3)])
    }

    /// Checks the envelope, and returns the scalar and the bytes that belong to the bank.
    fn open(bytes: &[u8]) -> Result<(ScalarKind, &[u8]), BankError> {
        if !bytes.iter().zip(&MAGIC).all(|(found, expected)| found == expected) {
            return Err(BankError::NotABank);
        }
        let header = Self::read(bytes);
        let expected = if bytes.len() < size_of::<Self>() { size_of::<Self>() } else { header.length as usize };
        let bank = bytes.get(..expected).ok_or(BankError::Truncated { expected, found: bytes.len() })?;
        if bank.len() < size_of::<Self>() || CRC.checksum(tail(bank, Self::GUARDED_FROM)) != header.crc {
            return Err(BankError::Damaged);
        }
        if header.version > NEWEST {
            return Err(BankError::NewerFormat { found: header.version, supported: NEWEST });
        }
        match (header.version, header.scalar) {
            (1.., 0) => Ok((ScalarKind::F32, bank)),
            (1.., 1) => Ok((ScalarKind::Q16, bank)),
            _ => Err(BankError::Malformed { offset: 0, flaw: Flaw::Unknown }),
        }
    }

    #[inline(never)]
    fn open_as(bytes: &[u8], expected: ScalarKind) -> Result<&[u8], BankError> {
        let (found, bank) = Self::open(bytes)?;
        if found == expected { Ok(bank) } else { Err(BankError::WrongScalar { found, expected }) }
    }
}

/// A bank's CRC and length, which tell it from others. No bank has the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct BankId(pub [u32; 2]);

impl BankId {
    #[inline]
    pub fn of(bank: &[u8]) -> Self {
        let Header { crc, length, .. } = Header::read(bank);
        Self([crc, length])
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
// C reads this and the other views through one type, whatever their scalar.
#[repr(C)]
pub struct Bank<'a, S> {
    bytes: &'a [u8],
    pub(crate) shapes: &'a Shapes<S>,
}

impl<'a, S: Scalar> Bank<'a, S> {
    /// Checks the bank at the start of `bytes`, in time proportional to its size. Whatever follows it is ignored.
    ///
    /// # Errors
    /// If it is not a bank, or is truncated, damaged, in a newer format, for the other scalar, or malformed.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, BankError> {
        let bank = Self::from_checked(Header::open_as(bytes, S::KIND)?);
        let Err(BadPart { address, flaw }) = bank.check() else { return Ok(bank) };
        Err(BankError::Malformed { offset: address.wrapping_sub(bytes.as_ptr().addr()) as u32, flaw })
    }

    /// Opens a bank that `tweenlet bake` wrote, and links only what constant `contents` need. The `load` of a generated
    /// module calls this.
    ///
    /// It checks the envelope and the CRC, and trusts the rest. A bank that is malformed, or holds more than `contents`
    /// say, gives wrong values, but is never read out of bounds. For bytes from elsewhere, use [`parse`](Self::parse).
    ///
    /// # Errors
    /// If it is not a bank, or is truncated, damaged, in a newer format or for the other scalar.
    #[inline(always)]
    pub fn baked(bytes: &'a [u8], contents: Contents) -> Result<Self, BankError> {
        Ok(Self::with_shapes(Header::open_as(bytes, S::KIND)?, Shapes::of(contents)))
    }

    /// The picture that a string track means by `value`, if its place is known.
    pub fn image(&self, value: S) -> Option<Image> {
        self.image_named(value.to_index()?)
    }

    /// The text that a string track means by `value`.
    pub fn string(&self, value: S) -> Option<&'a str> {
        self.string_bytes(value).map(as_text)
    }

    /// The value by which this bank names the text that `value` names in `other`, or else -1. A value that names no text
    /// stays as it is.
    pub(crate) fn renamed(&self, value: S, other: Bank<S>) -> S {
        let Some(text) = other.string_bytes(value) else { return value };
        let index = self.strings().position(|own| own.as_bytes() == text);
        index.map_or(S::ONE.negated(), |index| S::from_index(index as u16))
    }

    pub(crate) fn string_bytes(&self, value: S) -> Option<&'a [u8]> {
        texts(self.bytes).get(value.to_index()?.into())
    }

    /// It links every shape, unless it is inlined into a caller that never samples it.
    #[inline(always)]
    pub(crate) fn from_checked(bytes: &'a [u8]) -> Self {
        Self::with_shapes(bytes, Shapes::ALL)
    }

    /// For a caller that only reads names and settings, and so must link no shape.
    #[inline(always)]
    pub(crate) fn unsampled(bytes: &'a [u8]) -> Self {
        Self::with_shapes(bytes, Shapes::PLAIN)
    }

    fn check(&self) -> Result<(), BadPart> {
        let (mut strings, mut chunks) = (0, 0u32);
        check_chunks(chunks_of(self.bytes), |tag, body| {
            let here = |flaw: Flaw| flaw.in_part(body);
            chunks += 1;
            match (tag, chunks) {
                (STRINGS, 1) => strings = check_strings(body).map_err(here)?,
                (IMAGES, 2) => Images(body).check(strings).map_err(here)?,
                (PREFAB, _) => Prefab::check(*self, body, strings)?,
                (SKELETON, _) => Rig::<S>::check(body).map_err(here)?,
                (CLIP, _) => Clip::new(*self, body).check(strings)?,
                _ => check_optional(tag).map_err(here)?,
            }
            Ok(())
        })
    }
}

impl<'a, S: Copy> Bank<'a, S> {
    /// The bank's bytes.
    pub fn as_bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// The clips, in the order they were written.
    pub fn clips(&self) -> impl Iterator<Item = Clip<'a, S>> + Clone + use<'a, S> {
        let bank = *self;
        Chunks::new(chunks_of(self.bytes), CLIP).map(move |body| Clip::new(bank, body))
    }

    /// The first clip of that name.
    pub fn clip(&self, name: &str) -> Option<Clip<'a, S>> {
        clip_named(chunks_of(self.bytes), name.as_bytes()).map(|body| Clip::new(*self, body))
    }

    /// The prefabs, in the order they were written.
    pub fn prefabs(&self) -> impl Iterator<Item = Prefab<'a, S>> + Clone + use<'a, S> {
        let bank = *self;
        Chunks::new(chunks_of(self.bytes), PREFAB).map(move |body| Prefab::read(bank, &mut Reader::new(body)))
    }

    /// The first prefab of that name.
    pub fn prefab(&self, name: &str) -> Option<Prefab<'a, S>> {
        self.find_prefab(name.as_bytes())
    }

    /// The pictures whose places are known, in the order of their names among the strings.
    pub fn images(&self) -> impl ExactSizeIterator<Item = Image> + Clone + use<'a, S> {
        images(self.bytes).iter()
    }

    /// The texts that string tracks index.
    pub fn strings(&self) -> impl ExactSizeIterator<Item = &'a str> + Clone + use<'a, S> {
        texts(self.bytes).iter()
    }

    /// [`image`](Self::image) for the C ABI, which has no scalar here.
    #[doc(hidden)]
    pub fn image_named(&self, name: u16) -> Option<Image> {
        images(self.bytes).find(name)
    }

    #[inline(always)]
    pub(crate) fn with_shapes(bytes: &'a [u8], shapes: &'a Shapes<S>) -> Self {
        Self { bytes, shapes }
    }

    /// The clip whose [`offset`](Clip::offset) this is.
    #[inline(always)]
    pub(crate) fn clip_at(&self, offset: u32) -> Option<Clip<'a, S>> {
        Some(Clip::new(*self, body_at(self.bytes, offset)?))
    }

    pub(crate) fn find_prefab(&self, name: &[u8]) -> Option<Prefab<'a, S>> {
        self.prefabs().find(|prefab| is_same(prefab.name, name))
    }

    /// A clip of that name, looking from `near` on first. Names that are asked for in order are found at once.
    pub(crate) fn find_clip(&self, name: &[u8], near: Option<&Clip<S>>) -> Option<Clip<'a, S>> {
        let rest = near.map(|near| tail(self.bytes, (near.offset() as usize).wrapping_sub(size_of::<Tag>())));
        let body = clip_named(rest.unwrap_or_default(), name).or_else(|| clip_named(chunks_of(self.bytes), name))?;
        Some(Clip::new(*self, body))
    }

    /// What a stage knows it by.
    pub(crate) fn crc(&self) -> u32 {
        BankId::of(self.bytes).0[0]
    }
}

#[inline]
pub(super) fn chunks_of(bank: &[u8]) -> &[u8] {
    tail(bank, size_of::<Header>())
}

#[cfg_attr(target_os = "none", inline(never))]
fn clip_named<'a>(chunks: &'a [u8], name: &[u8]) -> Option<&'a [u8]> {
    Chunks::new(chunks, CLIP).find(|body| is_same(Body(body).name(), name))
}

#[cfg_attr(target_os = "none", inline(never))]
fn texts(bank: &[u8]) -> Texts<'_> {
    let mut chunks = Reader::new(chunks_of(bank));
    Texts::read(&mut Reader::new(if chunks.word() == STRINGS { chunks.sized() } else { &[] }))
}

#[cfg_attr(target_os = "none", inline(never))]
fn images(bank: &[u8]) -> Images<'_> {
    let mut chunks = Reader::new(chunks_of(bank));
    let _strings = (chunks.word(), chunks.sized());
    Images(if chunks.word() == IMAGES { chunks.sized() } else { &[] })
}

impl<S: Scalar> core::fmt::Debug for Bank<'_, S> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_list().entries(self.clips()).finish()
    }
}

/// Returns how many strings there are.
pub(super) fn check_strings(body: &[u8]) -> Result<usize, Flaw> {
    let mut body = Reader::new(body);
    let texts = Texts::read(&mut body);
    require(body.is_whole && body.rest.is_empty(), Flaw::Layout)?;
    require(texts.len() <= MAX_STRINGS, Flaw::TooLarge)?;
    texts.check().map(|()| texts.len())
}

/// Checks that `chunks` is whole chunks and nothing else, and has `check` look at each.
pub(super) fn check_chunks<'a>(
    chunks: &'a [u8],
    mut check: impl FnMut(Tag, &'a [u8]) -> Result<(), BadPart>,
) -> Result<(), BadPart> {
    let mut chunks = Reader::new(chunks);
    while let rest @ [_, ..] = chunks.rest {
        let (tag, body) = (chunks.word(), chunks.sized());
        chunks.check().map_err(|flaw| flaw.in_part(rest))?;
        check(tag, body)?;
    }
    Ok(())
}

pub(super) fn check_optional(tag: Tag) -> Result<(), Flaw> {
    require((tag as u8).is_ascii_lowercase(), Flaw::Unknown)
}
