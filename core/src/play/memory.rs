//! The three owners of an animator's memory: arrays, a caller's slices, and vectors.

use super::{Animator, Capacity, Error};
use crate::clip::Bank;
use crate::engine::{BankTable, SpillWords};
use crate::math::Scalar;

/// Owns an animator's words, and refers to its banks. It is [`Arrays`], [`Slices`] or `Vectors`.
pub trait Memory<S>: Lend {
    /// What [`Animator::add_bank`] takes.
    type Bank;

    #[doc(hidden)]
    fn to_slot(bank: Self::Bank) -> Self::Slot;
}

/// What an animator needs of its memory. It cannot be named outside the crate, which seals [`Memory`].
pub trait Lend {
    /// The bytes of a bank, or none.
    type Slot: AsRef<[u8]> + Clone + Default;

    const GROWS: bool = false;

    fn lend(&self) -> (&[u32], &dyn BankTable);
    fn lend_mut(&mut self) -> (&mut [u32], &dyn BankTable, Option<&mut SpillWords>);
    fn slots(&mut self) -> &mut [Self::Slot];

    /// Replaces the words by `count` new ones, which `fill` is given as zeroes beside the old.
    fn resize(&mut self, _count: usize, _fill: &mut dyn FnMut(&[u32], &mut [u32])) {}

    fn add_slot(&mut self) {}

    /// The words of the event queue, if that has outgrown its table.
    fn spilled(&self) -> &[u32] {
        &[]
    }
}

fn bank_in(slots: &[impl AsRef<[u8]>], slot: u8) -> Option<&[u8]> {
    slots.get(usize::from(slot)).map(AsRef::as_ref)
}

/// An animator that holds its [`Capacity::words`] and `BANKS` references to banks in itself.
pub type ArrayAnimator<'a, S, const WORDS: usize, const BANKS: usize = 1, H = ()> =
    Animator<S, Arrays<'a, WORDS, BANKS>, H>;

/// The memory of an [`ArrayAnimator`].
#[derive(Clone)]
#[repr(C)]
pub struct Arrays<'a, const WORDS: usize, const BANKS: usize> {
    words: [u32; WORDS],
    banks: [&'a [u8]; BANKS],
}

impl<'a, S: Scalar, const WORDS: usize, const BANKS: usize> ArrayAnimator<'a, S, WORDS, BANKS> {
    /// An animator with no channels.
    ///
    /// # Errors
    /// If `WORDS` is less than the capacity takes.
    #[inline(always)]
    pub const fn new(capacity: Capacity) -> Result<Self, Error> {
        match capacity.check(WORDS) {
            Ok(()) => Ok(Self::in_memory(Arrays { words: [0; WORDS], banks: [&[]; BANKS] }, capacity)),
            Err(error) => Err(error),
        }
    }
}

impl<'a, const WORDS: usize, const BANKS: usize> Lend for Arrays<'a, WORDS, BANKS> {
    type Slot = &'a [u8];

    #[inline(always)]
    fn lend(&self) -> (&[u32], &dyn BankTable) {
        (&self.words, &self.banks)
    }

    #[inline(always)]
    fn lend_mut(&mut self) -> (&mut [u32], &dyn BankTable, Option<&mut SpillWords>) {
        (&mut self.words, &self.banks, None)
    }

    fn slots(&mut self) -> &mut [&'a [u8]] {
        &mut self.banks
    }
}

impl<'a, S: Scalar, const WORDS: usize, const BANKS: usize> Memory<S> for Arrays<'a, WORDS, BANKS> {
    type Bank = Bank<'a, S>;

    fn to_slot(bank: Bank<'a, S>) -> &'a [u8] {
        bank.as_bytes()
    }
}

/// An animator in its caller's buffers.
pub type SliceAnimator<'m, 'a, S, H = ()> = Animator<S, Slices<'m, 'a>, H>;

/// The memory of a [`SliceAnimator`].
pub struct Slices<'m, 'a> {
    words: &'m mut [u32],
    banks: &'m mut [&'a [u8]],
}

impl<'m, 'a, S: Scalar> SliceAnimator<'m, 'a, S> {
    /// An animator with no channels, and room for as many banks as `banks` has slots, up to 256. Whatever the
    /// buffers hold is overwritten.
    ///
    /// # Errors
    /// If there are fewer words than the capacity takes. The buffers are then left alone.
    #[inline(always)]
    pub fn new(capacity: Capacity, words: &'m mut [u32], banks: &'m mut [&'a [u8]]) -> Result<Self, Error> {
        capacity.check(words.len())?;
        words.iter_mut().take(capacity.words()).for_each(|word| *word = 0);
        banks.fill(&[]);
        Ok(Self::detecting(Slices { words, banks }, capacity))
    }
}

impl BankTable for &mut [&[u8]] {
    fn bank(&self, slot: u8) -> Option<&[u8]> {
        bank_in(self, slot)
    }
}

impl<'a> Lend for Slices<'_, 'a> {
    type Slot = &'a [u8];

    #[inline(always)]
    fn lend(&self) -> (&[u32], &dyn BankTable) {
        (self.words, &self.banks)
    }

    #[inline(always)]
    fn lend_mut(&mut self) -> (&mut [u32], &dyn BankTable, Option<&mut SpillWords>) {
        (self.words, &self.banks, None)
    }

    fn slots(&mut self) -> &mut [&'a [u8]] {
        self.banks
    }
}

impl<'a, S: Scalar> Memory<S> for Slices<'_, 'a> {
    type Bank = Bank<'a, S>;

    fn to_slot(bank: Bank<'a, S>) -> &'a [u8] {
        bank.as_bytes()
    }
}

#[cfg(feature = "alloc")]
pub use vectors::{VecAnimator, Vectors};

#[cfg(feature = "alloc")]
mod vectors {
    use alloc::sync::Arc;
    use alloc::vec::Vec;

    use super::{Animator, BankTable, Capacity, Error, Lend, Memory, Scalar, SpillWords, bank_in};
    use crate::clip::SharedBank;
    use crate::play::Host;

    /// An animator on the heap, whose capacities grow as they are needed.
    ///
    /// Its queue grows too, by up to four million events, and that is all that an advance may allocate for. So read
    /// the events, or else turn them off with [`Capacity::events`]`(0)`.
    pub type VecAnimator<S, H = ()> = Animator<S, Vectors, H>;

    /// The memory of a [`VecAnimator`].
    #[derive(Clone)]
    pub struct Vectors {
        words: Vec<u32>,
        banks: Vec<Arc<[u8]>>,
        spill: SpillWords,
    }

    impl Vectors {
        fn zeroed(capacity: Capacity) -> Self {
            Self { words: alloc::vec![0; capacity.words()], banks: Vec::new(), spill: Vec::new() }
        }
    }

    impl<S: Scalar> VecAnimator<S> {
        /// An animator with no channels.
        pub fn new() -> Self {
            const START: Capacity = Capacity::new().events(1024);
            Self::detecting(Vectors::zeroed(START), START)
        }

        /// An animator that starts with this capacity.
        ///
        /// # Errors
        /// If that is past a limit.
        pub fn with_capacity(capacity: Capacity) -> Result<Self, Error> {
            capacity.check(usize::MAX)?;
            Ok(Self::detecting(Vectors::zeroed(capacity), capacity))
        }
    }

    impl<S: Scalar, H: Host<S>> VecAnimator<S, H> {
        /// The banks that have been added, which a snapshot needs beside it.
        pub fn banks(&self) -> impl Iterator<Item = SharedBank<S>> {
            self.memory.banks.iter().filter(|bytes| !bytes.is_empty()).cloned().map(SharedBank::from_checked)
        }
    }

    impl<S: Scalar> Default for VecAnimator<S> {
        fn default() -> Self {
            Self::new()
        }
    }

    impl BankTable for Vec<Arc<[u8]>> {
        fn bank(&self, slot: u8) -> Option<&[u8]> {
            bank_in(self, slot)
        }
    }

    impl Lend for Vectors {
        type Slot = Arc<[u8]>;

        const GROWS: bool = true;

        #[inline(always)]
        fn lend(&self) -> (&[u32], &dyn BankTable) {
            (&self.words, &self.banks)
        }

        #[inline(always)]
        fn lend_mut(&mut self) -> (&mut [u32], &dyn BankTable, Option<&mut SpillWords>) {
            (&mut self.words, &self.banks, Some(&mut self.spill))
        }

        fn spilled(&self) -> &[u32] {
            &self.spill
        }

        fn slots(&mut self) -> &mut [Arc<[u8]>] {
            &mut self.banks
        }

        fn resize(&mut self, count: usize, fill: &mut dyn FnMut(&[u32], &mut [u32])) {
            let old = core::mem::replace(&mut self.words, alloc::vec![0; count]);
            fill(&old, &mut self.words);
        }

        fn add_slot(&mut self) {
            self.banks.push(Arc::default());
        }
    }

    impl<S: Scalar> Memory<S> for Vectors {
        type Bank = SharedBank<S>;

        fn to_slot(bank: SharedBank<S>) -> Arc<[u8]> {
            bank.bytes
        }
    }
}
