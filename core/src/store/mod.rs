//! Containers that lie in a buffer of words. They know nothing of animation.
//!
//! All zeroes are an empty container, and nothing here can panic, whatever the words hold.

mod access;
mod arena;
mod bits;
mod builder;
mod deadlines;
mod slab;

pub use access::{Access, Exclusive, Shared, record, record_mut, records, records_mut, words_for};
pub use arena::Arena;
pub use bits::Bits;
pub use builder::{Builder, NoRoom};
pub use deadlines::{Deadline, Deadlines};
pub use slab::{Slab, Walk};

/// Whether this is the layout for microcontrollers.
pub const IS_COMPACT: bool = cfg!(any(target_os = "none", tweenlet_compact));

/// The number of a record. Microcontrollers have no memory for more than 16 bits' worth.
#[cfg(any(target_os = "none", tweenlet_compact))]
pub type Index = u16;
#[cfg(not(any(target_os = "none", tweenlet_compact)))]
pub type Index = u32;

/// No record.
pub const NONE: Index = Index::MAX;

/// Turns the number of the next free record into the link that the free record at `index` holds, and back.
///
/// A link of 0 leads to the record after, so zeroed records are a free list, which ends past the last of them. Which
/// record is taken next therefore never depends on the capacity.
#[inline(always)]
pub fn free_link(index: usize, next_or_link: Index) -> Index {
    next_or_link ^ (index as Index).wrapping_add(1)
}
