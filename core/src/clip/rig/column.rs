//! How the keys of one compact track are packed.
//!
//! Each number is a field of bits. A column says where each lies as a word and a mask, and what its lowest bit is worth,
//! so that `f32` reads all four at once with no shift.

use bytemuck::{Pod, Zeroable};

use super::sample::Part;
use crate::clip::Flaw;
use crate::clip::bytes::{Sink, Word};
use crate::clip::error::require;
use crate::math::joint::{Packing, pairwise};

pub const MAX_FRACTION_BITS: u8 = 24;
/// Of one number, and of a key.
const MAX_WIDTH: u32 = 24;
const MAX_KEY_BITS: u32 = 64;

/// The bytes from the start of a key, as far as any of its words can reach.
pub type Window = [u8; 12];

/// It may lie at any address.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Column {
    joint: [u8; 2],
    part: u8,
    /// The bytes of a key.
    size: u8,
    /// The byte of the key at which each number's word starts.
    offsets: [u8; 4],
    places: [u8; 4],
    masks: [Word; 4],
    least: [Word; 4],
}

impl Column {
    /// For numbers that exceed the least by so many bits.
    pub fn new(joint: u16, part: Part, fraction_bits: u8, widths: [u32; 4], least: [i32; 4]) -> Result<Self, Flaw> {
        let fits = widths.iter().all(|&width| width <= MAX_WIDTH) && widths.iter().sum::<u32>() <= MAX_KEY_BITS;
        require(fits && fraction_bits <= MAX_FRACTION_BITS, Flaw::Precision)?;
        let (mut column, mut start) = (Self { joint: joint.to_le_bytes(), part: part as u8, ..Self::zeroed() }, 0);
        for (n, width) in widths.into_iter().enumerate() {
            column.offsets[n] = (start / 8) as u8;
            column.places[n] = fraction_bits + (start % 8) as u8;
            column.masks[n] = (!u32::MAX.wrapping_shl(width) << (start % 8)).to_le_bytes();
            start += width;
        }
        Ok(Self { size: start.div_ceil(8) as u8, least: least.map(i32::to_le_bytes), ..column })
    }

    #[inline(always)]
    pub fn joint(&self) -> usize {
        u16::from_le_bytes(self.joint).into()
    }

    #[inline(always)]
    pub fn part(&self) -> Part {
        match self.part {
            0 => Part::Translation,
            1 => Part::Rotation,
            _ => Part::Scale,
        }
    }

    #[inline(always)]
    pub fn size(&self) -> usize {
        self.size.into()
    }

    #[inline(always)]
    pub fn packing(&self) -> Packing<'_> {
        Packing { least: bytemuck::must_cast(self.least), places: &self.places }
    }

    /// A key's fields, each where it lies in its word.
    #[inline(always)]
    pub fn fields(&self, key: &Window) -> [i32; 4] {
        let word = |offset: u8| key[usize::from(offset % 8)..].first_chunk().copied().map_or(0, i32::from_le_bytes);
        let words = [word(0), word(self.offsets[1]), word(self.offsets[2]), word(self.offsets[3])];
        pairwise(words, bytemuck::must_cast(self.masks), |word, mask| word & mask)
    }

    pub fn pack(&self, key: [i32; 4], sink: &mut Sink) {
        let numbers = key.iter().zip(self.packing().least).zip(self.widths());
        let (packed, _) = numbers.fold((0u64, 0), |(packed, used), ((&number, least), width)| {
            (packed | u64::from(number.abs_diff(least)).unbounded_shl(used), used + width)
        });
        sink.bytes(packed.to_le_bytes().get(..self.size()).unwrap_or_default());
    }

    pub fn check(&self) -> Result<(), Flaw> {
        require(self.part < Part::Weights as u8, Flaw::Unknown)?;
        let packing = self.packing();
        let proper =
            Self::new(self.joint() as u16, self.part(), packing.fraction_bits(), self.widths(), packing.least)?;
        require(*self == proper, Flaw::Layout)
    }

    fn widths(&self) -> [u32; 4] {
        self.masks.map(|mask| u32::from_le_bytes(mask).count_ones())
    }
}
