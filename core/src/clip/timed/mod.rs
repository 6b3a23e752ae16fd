//! Timed tracks: values as pure functions of time.

mod batch;
mod interval;
mod key;
mod link;
mod search;
mod shapes;
mod track;

pub(crate) use interval::Interval;
pub use key::{Shape, TimedKey, Values};
pub(super) use key::{check_keys, numbers_in};
pub(crate) use link::KeyLink;
pub(crate) use shapes::Shapes;
pub use track::TimedTrack;
