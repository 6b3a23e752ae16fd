//! Timed tracks: values as pure functions of time.

mod batch;
mod key;
mod link;
mod segment;
mod track;

pub use key::{Shape, TimedKey, Values};
pub(crate) use link::KeyLink;
pub(crate) use segment::Segment;
pub use track::TimedTrack;
