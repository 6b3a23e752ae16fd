//! Texts that have a length, and messages written to a caller's buffer.

use core::ffi::c_char;
use core::fmt::{self, Display, Write};

use crate::pointers;
use crate::status::Outcome;
use crate::status::twl_status::*;

/// UTF-8 that need not end in a NUL, as a bank holds it. Print it with "%.*s", and make one with `TWL_TEXT`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct twl_text {
    start: *const c_char,
    length: usize,
}

// Arrays that hold these are lent to the core as if they held `&str`.
// SAFETY: if the pointer and the length were the other way round, this would not compile.
const _: () = assert!(unsafe { core::mem::transmute::<&str, twl_text>("abc") }.length == 3);

impl twl_text {
    pub const NONE: Self = Self { start: core::ptr::null(), length: 0 };

    pub fn is_none(&self) -> bool {
        self.start.is_null() && self.length == 0
    }

    /// No text at all is the empty one.
    pub fn get<'a>(&self) -> Outcome<&'a str> {
        // SAFETY: the caller's contract.
        str::from_utf8(unsafe { pointers::slice(self.start.cast(), self.length) }?).or(Err(TWL_NOT_UTF8))
    }

    /// Refuses what is no `&str` as it stands.
    pub fn check(&self) -> Outcome {
        pointers::checked(self.start).and(self.get()).map(drop)
    }
}

impl From<&str> for twl_text {
    fn from(text: &str) -> Self {
        Self { start: text.as_ptr().cast(), length: text.len() }
    }
}

/// Writes as much of an error as fits, and a NUL.
pub fn explain(error: Option<impl Display>, message: &mut [c_char]) -> Outcome {
    message.fill(0);
    let (_, room) = message.split_last_mut().ok_or(TWL_BUFFER_TOO_SMALL)?;
    if let Some(error) = error {
        _ = write!(Truncating(room.iter_mut()), "{error}");
    }
    Ok(())
}

struct Truncating<'a>(core::slice::IterMut<'a, c_char>);

impl Write for Truncating<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.bytes().zip(&mut self.0).for_each(|(byte, place)| *place = byte as c_char);
        Ok(())
    }
}
