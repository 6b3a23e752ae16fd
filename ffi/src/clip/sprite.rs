//! Where pictures lie in their sheets, and the clips that show them in turn.

use tweenlet::clip::{BankWriter, Direction, Image, SpriteDraft};
use tweenlet::math::{Scalar, Ticks};
use twl_direction::*;

use super::bank::twl_bank;
use super::view::AnyView;
use super::writer::twl_writer;
use crate::math::time::twl_ticks;
use crate::pointers::{self, recast};
use crate::sized::{Extensible, zeroed};
use crate::status::Outcome;
use crate::status::twl_status::*;

/// The `sheet` of an image that names no file.
pub const TWL_NO_SHEET: u16 = 0xffff;

/// The place and size of a picture, in pixels. A bank holds no pixels.
#[repr(C)]
pub struct twl_image {
    /// Its name, as an index into the bank's strings.
    name: u16,
    /// The name of the file that holds it, likewise, or `TWL_NO_SHEET`.
    sheet: u16,
    /// Its x, y, width and height in that file.
    frame: [u16; 4],
    /// Where the frame lies in the picture as it was before its empty edges were trimmed.
    offset: [i16; 2],
    /// The width and height before that.
    size: [u16; 2],
}

impl twl_image {
    fn to_core(&self) -> Image {
        let image = Image::new(self.name, self.frame).trimmed(self.offset, self.size);
        if self.sheet == TWL_NO_SHEET { image } else { image.sheet(self.sheet) }
    }
}

impl From<Image> for twl_image {
    fn from(Image { name, sheet, frame, offset, size, .. }: Image) -> Self {
        Self { name, sheet: sheet.unwrap_or(TWL_NO_SHEET), frame, offset, size }
    }
}

input_enum! {
    /// The order in which a sprite clip shows its frames.
    enum twl_direction {
        TWL_DIRECTION_FORWARD = 0,
        TWL_DIRECTION_REVERSE = 1,
        /// 0 1 2 3 2 1, and then 0 if it does not loop.
        TWL_DIRECTION_PING_PONG = 2,
        /// 3 2 1 0 1 2, and then 3 if it does not loop.
        TWL_DIRECTION_PING_PONG_REVERSE = 3,
    }
}

/// A sprite clip to write. Start from `twl_sprite_frames`.
#[repr(C)]
pub struct twl_sprite_draft<S> {
    size: u32,
    /// A `twl_direction`.
    direction: u32,
    /// Indices into the bank's strings.
    images: *const S,
    image_count: usize,
    /// One for each image, or one for all.
    frame_times: *const twl_ticks,
    frame_time_count: usize,
    /// Its rank in a sprite's queue.
    priority: i16,
    /// If 0, it holds its last picture.
    loops: u8,
}

// SAFETY: it is such a struct.
unsafe impl<S: Scalar> Extensible for twl_sprite_draft<S> {
    fn defaults() -> Self {
        Self { loops: 1, ..zeroed() }
    }
}

impl<S: Scalar> twl_sprite_draft<S> {
    fn to_core<'a>(&'a self, name: &'a str) -> Outcome<SpriteDraft<'a, S>> {
        // SAFETY: the caller's contract; and `Ticks` holds nothing but its number.
        let (images, frame_times) = unsafe {
            let frame_times = pointers::slice(self.frame_times, self.frame_time_count)?;
            (pointers::slice(self.images, self.image_count)?, recast::<_, Ticks>(frame_times))
        };
        let direction = match self.direction.try_into()? {
            TWL_DIRECTION_FORWARD => Direction::Forward,
            TWL_DIRECTION_REVERSE => Direction::Reverse,
            TWL_DIRECTION_PING_PONG => Direction::PingPong,
            TWL_DIRECTION_PING_PONG_REVERSE => Direction::PingPongReverse,
        };
        Ok(SpriteDraft::new(name, images, frame_times)
            .direction(direction)
            .loops(self.loops != 0)
            .priority(self.priority))
    }
}

export!(
    /// The image at `index`, in the order of their names among the strings.
    fn twl_bank_image(bank: &twl_bank, index: usize, image: Out<twl_image>) -> Outcome {
        image.put(bank.view()?.untyped().images().nth(index).ok_or(TWL_NOT_FOUND)?.into())
    }

    /// The image that the string at `name` names: the whole number in a string track's channel, or a view's `image`.
    fn twl_bank_find_image(bank: &twl_bank, name: u16, image: Out<twl_image>) -> Outcome {
        image.put(bank.view()?.untyped().image_named(name).ok_or(TWL_NOT_FOUND)?.into())
    }

    /// Says where pictures lie, in the order of their names among the strings. It must follow those.
    fn twl_writer_set_images(writer: &mut twl_writer, images: &[twl_image; count], count: usize) -> Outcome {
        writer.attempt(|any| Ok(either!(any, |writer| writer.set_images(images.iter().map(twl_image::to_core)))?))
    }

    /// Adds a timed clip with one string track, "image".
    fn twl_writer_add_sprite_clip<S>(
        writer: &mut twl_writer,
        name: &str,
        sprite: Given<twl_sprite_draft<S>>,
    ) -> Outcome {
        writer.attempt(|any| Ok(any.get_mut::<BankWriter<S>>()?.add_sprite_clip(sprite.to_core(name)?)?))
    }
);
