//! A stage in each of the animator's three kinds of memory.

use super::tables::{Layout, MAX_RECORDS};
use super::{Part, Stage, StageCapacity, StageError};
use crate::math::Scalar;
use crate::play::{Animator, ArrayAnimator, Arrays, Error, Host, Memory, SliceAnimator, Slices};

/// A stage that holds its [`StageCapacity::words`] and `BANKS` references to banks in itself.
pub type ArrayStage<'a, S, const WORDS: usize, const BANKS: usize = 1, H = ()> = Stage<S, Arrays<'a, WORDS, BANKS>, H>;

/// A stage in its caller's buffers.
pub type SliceStage<'m, 'a, S, H = ()> = Stage<S, Slices<'m, 'a>, H>;

/// A stage on the heap, whose capacities grow as they are needed.
#[cfg(feature = "alloc")]
pub type VecStage<S, H = ()> = Stage<S, crate::play::Vectors, H>;

impl StageCapacity {
    const fn layout(&self, words: usize) -> Result<Layout, StageError> {
        match (Layout::of(self.counts), self.words()) {
            (None, _) | (_, 0) => Err(StageError::Animator(Error::CapacityTooLarge)),
            (_, needed) if needed > words => Err(StageError::Animator(Error::BufferTooSmall { needed })),
            (Some(layout), _) => Ok(layout),
        }
    }
}

impl<S: Scalar, M: Memory<S>> Stage<S, M> {
    #[inline(always)]
    const fn around(anim: Animator<S, M>, layout: Layout) -> Self {
        Self { layout, header: bytemuck::zeroed(), referee: None, anim }
    }
}

impl<S: Scalar, const WORDS: usize, const BANKS: usize> ArrayStage<'_, S, WORDS, BANKS> {
    /// An empty stage. It can be made in a constant, which keeps it off the stack.
    ///
    /// # Errors
    /// If `WORDS` is less than the capacity takes.
    #[inline(always)]
    pub const fn new(capacity: StageCapacity) -> Result<Self, StageError> {
        match (capacity.layout(WORDS), ArrayAnimator::new(capacity.animator)) {
            (Ok(layout), Ok(anim)) => Ok(Self::around(anim, layout)),
            (Err(error), _) => Err(error),
            (_, Err(error)) => Err(StageError::Animator(error)),
        }
    }
}

impl<'m, 'a, S: Scalar> SliceStage<'m, 'a, S> {
    /// An empty stage, with room for as many banks as `banks` has slots. Whatever the buffers hold is overwritten.
    ///
    /// # Errors
    /// If there are fewer words than the capacity takes. The buffers are then left alone.
    pub fn new(capacity: StageCapacity, words: &'m mut [u32], banks: &'m mut [&'a [u8]]) -> Result<Self, StageError> {
        let layout = capacity.layout(words.len())?;
        words.iter_mut().rev().take(layout.words()).for_each(|word| *word = 0);
        Ok(Self::around(SliceAnimator::new(capacity.animator, words, banks)?, layout))
    }
}

#[cfg(feature = "alloc")]
impl<S: Scalar> VecStage<S> {
    /// An empty stage around a new `VecAnimator`.
    pub fn new() -> Self {
        const EMPTY: Layout = Layout::of([0; super::PARTS]).unwrap();
        Self::around(crate::play::VecAnimator::new(), EMPTY)
    }

    /// A stage that starts with this capacity.
    ///
    /// # Errors
    /// If that is past a limit.
    pub fn with_capacity(capacity: StageCapacity) -> Result<Self, StageError> {
        let layout = capacity.layout(usize::MAX)?;
        let mut anim = crate::play::VecAnimator::with_capacity(capacity.animator)?;
        anim.resize_annex(layout.words(), &mut |_, _| {});
        Ok(Self::around(anim, layout))
    }
}

#[cfg(feature = "alloc")]
impl<S: Scalar> Default for VecStage<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// How much it can hold.
    pub fn capacity(&self) -> StageCapacity {
        StageCapacity { animator: self.anim.capacity(), counts: self.layout.counts }
    }

    /// Doubles a table, if memory grows and the table is below its limit.
    #[cold]
    pub(super) fn grow(&mut self, part: Part) -> Option<()> {
        let (old, mut counts) = (self.layout, self.layout.counts);
        counts[part as usize] = (self.count(part) * 2).clamp(4, MAX_RECORDS);
        let new = Layout::of(counts).filter(|_| M::GROWS && self.count(part) < MAX_RECORDS)?;
        self.anim.resize_annex(new.words(), &mut |from, to| {
            for part in 0..counts.len() {
                let from = old.table(part, from.len()).and_then(|table| from.get(table)).unwrap_or_default();
                let to = new.table(part, to.len()).and_then(|table| to.get_mut(table)).unwrap_or_default();
                to.iter_mut().zip(from).for_each(|(to, from)| *to = *from);
            }
        });
        self.layout = new;
        Some(())
    }
}
