//! Where the pictures that string tracks name lie in their sheets. A bank holds no pixels.

use bytemuck::{Pod, Zeroable};

use super::Flaw;
use super::bytes::{Reader, Sink, Tag};
use super::error::require;

pub(super) const IMAGES: Tag = Tag::from_le_bytes(*b"imgs");

/// The place and size of a picture, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[must_use]
pub struct Image {
    /// Its name, as an index into the bank's strings.
    pub name: u16,
    /// The name of the file that holds it, likewise.
    pub sheet: Option<u16>,
    /// Its x, y, width and height in that file.
    pub frame: [u16; 4],
    /// Where the frame lies in the picture as it was before its empty edges were trimmed.
    pub offset: [i16; 2],
    /// The width and height before that.
    pub size: [u16; 2],
}

impl Image {
    /// An untrimmed picture.
    pub const fn new(name: u16, frame: [u16; 4]) -> Self {
        Self { name, sheet: None, frame, offset: [0; 2], size: [frame[2], frame[3]] }
    }

    /// Names the file that holds it.
    pub const fn sheet(self, sheet: u16) -> Self {
        Self { sheet: Some(sheet), ..self }
    }

    /// Says that the frame was cut from a picture of this `size`, at `offset`.
    pub const fn trimmed(self, offset: [i16; 2], size: [u16; 2]) -> Self {
        Self { offset, size, ..self }
    }

    pub(super) fn write(&self, sink: &mut Sink) -> Result<(), Flaw> {
        let Self { name, sheet, frame, offset, size } = *self;
        require(sheet != Some(NO_SHEET), Flaw::Discrete)?;
        sink.put(Row { name, sheet: sheet.unwrap_or(NO_SHEET), frame, offset, size });
        Ok(())
    }

    fn read(row: &RowBytes) -> Self {
        let Row { name, sheet, frame, offset, size } = bytemuck::cast(*row);
        Self { name, sheet: (sheet != NO_SHEET).then_some(sheet), frame, offset, size }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Row {
    name: u16,
    sheet: u16,
    frame: [u16; 4],
    offset: [i16; 2],
    size: [u16; 2],
}

type RowBytes = [u8; size_of::<Row>()];

const NO_SHEET: u16 = u16::MAX;

/// The body of an images chunk: rows in the order of their names' indices.
#[derive(Clone, Copy)]
pub(super) struct Images<'a>(pub &'a [u8]);

impl<'a> Images<'a> {
    pub fn iter(self) -> impl ExactSizeIterator<Item = Image> + Clone + use<'a> {
        self.0.as_chunks().0.iter().map(Image::read)
    }

    pub fn find(self, name: u16) -> Option<Image> {
        let rows = self.0.as_chunks().0;
        rows.get(rows.partition_point(|row| Image::read(row).name < name))
            .map(Image::read)
            .filter(|image| image.name == name)
    }

    pub fn check(self, strings: usize) -> Result<(), Flaw> {
        require(self.0.len().is_multiple_of(size_of::<Row>()), Flaw::Layout)?;
        let (mut rows, mut previous, mut is_sorted) = (Reader::new(self.0), None, true);
        while !rows.rest.is_empty() {
            let mut row = Reader::new(rows.bytes(size_of::<Row>()));
            let (name, sheet) = (row.half(), row.half());
            require(
                usize::from(name) < strings && (sheet == NO_SHEET || usize::from(sheet) < strings),
                Flaw::Discrete,
            )?;
            is_sorted &= previous.replace(name) < Some(name);
        }
        require(is_sorted, Flaw::ImageOrder)
    }
}
