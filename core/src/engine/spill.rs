//! Where the events of an animator on the heap go when its queue is full.
//!
//! The tables are borrowed for the whole of a call, so the queue cannot grow in place as they do between calls.

#[cfg(feature = "alloc")]
pub use heap::Spill;
#[cfg(feature = "alloc")]
pub use heap::SpillWords;
#[cfg(not(feature = "alloc"))]
pub use no_heap::Spill;
#[cfg(not(feature = "alloc"))]
pub use no_heap::SpillWords;

#[cfg(feature = "alloc")]
mod heap {
    use alloc::vec::Vec;

    use crate::engine::capacity::Capacity;
    use crate::engine::queue::EventRecord;
    use crate::store::{Access, Exclusive, words_for};

    /// Nested repeats can raise billions of events in one advance, so growth has to stop somewhere.
    const MAX_EXTRA_EVENTS: usize = 1 << 22;

    pub type SpillWords = Vec<u32>;

    /// It is empty, or else holds the whole queue.
    pub struct Spill<A: Access>(Option<A::Of<SpillWords>>);

    impl<A: Access> Spill<A> {
        pub const NONE: Self = Self(None);

        /// How long a queue with `room` of its own can get. One with none is for a program that reads no events.
        #[inline]
        pub fn limit(&self, room: usize) -> usize {
            if self.0.is_some() && room > 0 { (room + MAX_EXTRA_EVENTS).min(Capacity::MAX_COUNT) } else { room }
        }

        #[inline]
        pub fn is_in_use(&self) -> bool {
            self.0.as_ref().is_some_and(|words| !words.is_empty())
        }
    }

    impl<'a> Spill<Exclusive<'a>> {
        #[inline(always)]
        pub fn new(words: Option<&'a mut SpillWords>) -> Self {
            Self(words)
        }

        #[cold]
        pub fn events(&mut self) -> &mut [EventRecord] {
            self.0.as_mut().and_then(|words| bytemuck::try_cast_slice_mut(words).ok()).unwrap_or_default()
        }

        /// Adds a place to a queue that fills its own `records`, or has outgrown them.
        #[cold]
        pub fn grow(&mut self, records: &[EventRecord]) -> Option<&mut EventRecord> {
            let words = self.0.as_mut()?;
            if words.is_empty() {
                words.extend_from_slice(bytemuck::cast_slice(records));
            }
            words.extend_from_slice(&[0; words_for::<EventRecord>(1)]);
            self.events().last_mut()
        }

        /// Shortens the queue, and moves it back to its own `records` if it then fits.
        #[inline]
        pub fn truncate(&mut self, records: &mut [EventRecord], length: usize) {
            if let Some(words) = self.0.as_mut().filter(|words| !words.is_empty()) {
                words.truncate(words_for::<EventRecord>(length));
                if length <= records.len() {
                    let words = core::mem::take(*words);
                    records.iter_mut().zip(bytemuck::cast_slice(&words)).for_each(|(place, event)| *place = *event);
                }
            }
        }
    }
}

/// The same calls, on something that takes no space.
#[cfg(not(feature = "alloc"))]
mod no_heap {
    use core::marker::PhantomData;

    use crate::engine::queue::EventRecord;
    use crate::store::Access;

    pub type SpillWords = ();

    pub struct Spill<A>(PhantomData<A>);

    impl<A: Access> Spill<A> {
        pub const NONE: Self = Self(PhantomData);

        pub fn new(_: Option<&mut SpillWords>) -> Self {
            Self::NONE
        }

        pub fn limit(&self, room: usize) -> usize {
            room
        }

        pub fn is_in_use(&self) -> bool {
            false
        }

        pub fn events(&mut self) -> &mut [EventRecord] {
            &mut []
        }

        pub fn grow(&mut self, _: &[EventRecord]) -> Option<&mut EventRecord> {
            None
        }

        pub fn truncate(&mut self, _: &mut [EventRecord], _: usize) {}
    }
}
