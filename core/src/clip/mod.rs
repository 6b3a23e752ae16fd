//! Clips as immutable data: a [`BankWriter`] packs them into bytes, and a [`Bank`] reads those in place.
//!
//! With no animator, a [`ClipCursor`] plays a timed clip and a [`Motion`] follows a physics track.

mod bank;
mod bytes;
mod clips;
mod contents;
mod crc;
mod cursor;
mod error;
mod image;
mod marks;
mod name;
mod physics;
mod pose;
mod prefab;
mod property;
mod rig;
mod rows;
#[cfg(feature = "alloc")]
mod shared;
mod sprite;
mod timed;
mod track;
mod writer;

pub use bank::Bank;
pub use clips::{Clip, ClipDraft, ClipKind};
pub use contents::Contents;
pub use cursor::ClipCursor;
pub use error::{BankError, Flaw, WriteError};
pub use image::Image;
pub use marks::Mark;
pub(crate) use name::Name;
#[doc(hidden)]
pub use physics::Leg;
pub use physics::{Action, Argument, Mode, Motion, PhysicsKey, PhysicsTrack, Shift};
pub use prefab::{Prefab, PrefabNode, SceneSettings};
pub use property::Property;
#[doc(hidden)]
pub use rig::StoredCompactTrack;
pub use rig::{CompactKeys, CompactTrack, Joint, Rig, SkinJoint};
#[cfg(feature = "alloc")]
pub use shared::SharedBank;
pub use sprite::{Direction, SpriteDraft};
pub use timed::{Shape, TimedKey, TimedTrack, Values};
pub use track::{Track, ValueKind};
pub use writer::BankWriter;

pub(crate) use self::crc::CRC;
pub(crate) use bank::BankId;
pub(crate) use marks::{Marks, text_at};
pub(crate) use physics::{Command, MAX_STEPS, PhysicsLink, Target};
pub(crate) use timed::{Interval, KeyLink, Shapes};
