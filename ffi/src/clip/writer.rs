//! The bank writer.

use core::ffi::c_char;
use core::fmt;
use core::mem::MaybeUninit;

use tweenlet::clip::{BankWriter, ClipDraft, ClipKind, WriteError};
use tweenlet::math::{Smoothing, Ticks};

use super::clips::twl_clip_kind::*;
use super::clips::twl_mark;
use super::physics_key::twl_physics_key;
use super::timed_key::twl_timed_key;
use super::track::twl_value_kind;
use crate::math::factor::twl_smoothing;
use crate::math::time::twl_ticks;
use crate::pointers::{self, Stowed};
use crate::scalar::{Either, q16};
use crate::sized::{Extensible, zeroed};
use crate::status::Outcome;
use crate::status::twl_status::{self, *};
use crate::text::explain;

/// It says `'static` for as long as the caller keeps its buffer.
type AnyWriter = Either<BankWriter<'static, f32>, BankWriter<'static, q16>>;

into_either!(AnyWriter, BankWriter<'static, f32>, BankWriter<'static, q16>);

#[derive(Clone, Copy)]
pub enum Refusal {
    Core(WriteError),
    Call(twl_status),
    /// Of the key or node at this index.
    Item(usize, twl_status),
}

impl From<WriteError> for Refusal {
    fn from(error: WriteError) -> Self {
        Self::Core(error)
    }
}

impl From<twl_status> for Refusal {
    fn from(status: twl_status) -> Self {
        Self::Call(status)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Core(error) => error.fmt(f),
            Self::Call(status) => status.fmt(f),
            Self::Item(index, status) => write!(f, "element {index}: {status}"),
        }
    }
}

/// Converts an array for the core, which cannot be told of a fault half way: so all of it is checked first.
pub fn converted<'a, C, Core>(
    items: &'a [C],
    to_core: impl Fn(&'a C) -> Outcome<Core> + Clone,
) -> Result<impl Iterator<Item = Core> + Clone, Refusal> {
    for (index, item) in items.iter().enumerate() {
        to_core(item).map_err(|status| Refusal::Item(index, status))?;
    }
    Ok(items.iter().filter_map(move |item| to_core(item).ok()))
}

struct Writing {
    any: AnyWriter,
    refusal: Option<Refusal>,
}

// SAFETY: the stamp is this type's alone.
unsafe impl Stowed for Writing {
    const STAMP: u32 = u32::from_le_bytes(*b"twlW");
}

/// Writes a bank into its caller's buffer. Use no more than one copy of it.
#[repr(C)]
pub struct twl_writer {
    /// After `TWL_BUFFER_TOO_SMALL`, the size that would have held the bank up to and including that call.
    needed: usize,
    opaque: [MaybeUninit<u64>; 16],
}

impl twl_writer {
    /// Remembers a refusal, for `twl_writer_explain`.
    pub fn attempt(&mut self, write: impl FnOnce(&mut AnyWriter) -> Result<(), Refusal>) -> Outcome {
        let writing = Writing::unstow_mut(&mut self.opaque)?;
        writing.refusal = write(&mut writing.any).err();
        if let Some(Refusal::Core(WriteError::BufferTooSmall { needed })) = writing.refusal {
            self.needed = needed;
        }
        match writing.refusal {
            None => Ok(()),
            Some(Refusal::Core(error)) => Err(error.into()),
            Some(Refusal::Call(status) | Refusal::Item(_, status)) => Err(status),
        }
    }
}

/// Everything about a clip but its tracks. Start from `twl_clip_draft_defaults`.
#[repr(C)]
pub struct twl_clip_draft {
    size: u32,
    /// A `twl_clip_kind`, which sets the unit of the delay and of the marks' times.
    kind: u32,
    /// A timed clip is made longer than this if a key, label or cue lies past it.
    duration: twl_ticks,
    delay: u32,
    /// For a physics clip.
    smoothing: twl_smoothing,
    /// Its rank in a sprite's queue.
    priority: i16,
    /// Unless 0, playbacks start paused.
    starts_paused: u8,
    /// Unless 0, playbacks of a timed clip are endless by default.
    loops: u8,
    labels: *const twl_mark,
    label_count: usize,
    /// For a timed clip, in order of time.
    cues: *const twl_mark,
    cue_count: usize,
}

// SAFETY: it is such a struct.
unsafe impl Extensible for twl_clip_draft {
    fn defaults() -> Self {
        Self { smoothing: Smoothing::default().into(), ..zeroed() }
    }
}

impl twl_clip_draft {
    fn to_core<'a>(&'a self, name: &'a str) -> Outcome<ClipDraft<'a>> {
        let kind = match self.kind.try_into()? {
            TWL_CLIP_TIMED => ClipKind::Timed { duration: Ticks::new(self.duration) },
            TWL_CLIP_PHYSICS => ClipKind::Physics { smoothing: self.smoothing.to_core()? },
        };
        // SAFETY: the caller's contract.
        let marks = |start, count| twl_mark::to_core(unsafe { pointers::slice(start, count) }?);
        Ok(ClipDraft::new(name, kind)
            .delay(self.delay)
            .starts_paused(self.starts_paused != 0)
            .loops(self.loops != 0)
            .priority(self.priority)
            .labels(marks(self.labels, self.label_count)?)
            .cues(marks(self.cues, self.cue_count)?))
    }
}

export!(
    /// Starts an empty bank in a buffer of any alignment. Write any strings and images first, and then prefabs, and
    /// clips each followed by its tracks. A refused call leaves the bank as it was, and the writer can say why.
    fn twl_writer_init<S>(buffer: &mut [u8; size], size: usize, writer: Out<twl_writer>) -> Outcome {
        let writing = Writing { any: BankWriter::<S>::new(buffer)?.into(), refusal: None };
        writer.put(twl_writer { needed: 0, opaque: writing.stow() })
    }

    /// Sets the texts that string tracks index.
    fn twl_writer_set_strings(writer: &mut twl_writer, strings: &[&str; count], count: usize) -> Outcome {
        writer.attempt(|any| Ok(either!(any, |writer| writer.set_strings(strings))?))
    }

    /// Starts a clip, which takes the tracks that are added from now on. `draft` may be NULL.
    fn twl_writer_begin_clip(writer: &mut twl_writer, name: &str, draft: Option<Given<twl_clip_draft>>) -> Outcome {
        writer.attempt(|any| {
            let draft = draft.map_or(Ok(ClipDraft::timed(name)), |draft| draft.to_core(name))?;
            Ok(either!(any, |writer| writer.begin_clip(draft))?)
        })
    }

    /// Adds a track of a `twl_value_kind` to the timed clip being written. Two keys at one time make a jump.
    fn twl_writer_add_timed_track<S>(
        writer: &mut twl_writer,
        name: &str,
        kind: u32,
        width: usize,
        keys: &[twl_timed_key<S>; count],
        count: usize,
    ) -> Outcome {
        writer.attempt(|any| {
            let (kind, width) = (twl_value_kind::try_from(kind)?, u8::try_from(width).or(Err(TWL_WRONG_WIDTH))?);
            let keys = converted(keys, |key| key.to_core(width))?;
            Ok(any.get_mut::<BankWriter<S>>()?.add_timed_track(name, kind.into(), keys)?)
        })
    }

    /// Adds a track of numbers, booleans or strings to the physics clip being written.
    fn twl_writer_add_physics_track<S>(
        writer: &mut twl_writer,
        name: &str,
        kind: u32,
        keys: &[twl_physics_key<S>; count],
        count: usize,
    ) -> Outcome {
        writer.attempt(|any| {
            let (kind, keys) = (twl_value_kind::try_from(kind)?, converted(keys, twl_physics_key::to_core)?);
            Ok(any.get_mut::<BankWriter<S>>()?.add_physics_track(name, kind.into(), keys)?)
        })
    }

    /// Seals the bank, which then takes the first `size` bytes of the buffer. The writer cannot be used again.
    fn twl_writer_finish(writer: &mut twl_writer, size: Out<usize>) -> Outcome {
        size.put(either!(Writing::take(&mut writer.opaque)?.any, |writer| writer.finish().as_bytes().len()))
    }

    /// Writes why the latest call's data was refused, with the key at fault, or "" if it was not.
    fn twl_writer_explain(writer: &twl_writer, message: &mut [c_char; room], room: usize) -> Outcome {
        explain(Writing::unstow(&writer.opaque)?.refusal, message)
    }
);
