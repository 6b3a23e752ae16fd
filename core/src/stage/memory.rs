//! A stage in each of the animator's three kinds of memory.

use super::base::Tables;
use super::capacity::NO_TABLES;
use super::{Stage, StageCapacity, StageError};
use crate::math::Scalar;
use crate::play::{ArrayAnimator, Arrays, Error, Host, Memory, SliceAnimator, Slices};

/// A stage that holds its [`StageCapacity::words`] and `BANKS` references to banks in itself.
pub type ArrayStage<'a, S, const WORDS: usize, const BANKS: usize = 1, H = ()> = Stage<S, Arrays<'a, WORDS, BANKS>, H>;

/// A stage in its caller's buffers.
pub type SliceStage<'m, 'a, S, H = ()> = Stage<S, Slices<'m, 'a>, H>;

/// A stage on the heap, whose capacities grow as they are needed.
#[cfg(feature = "alloc")]
pub type VecStage<S, H = ()> = Stage<S, crate::play::Vectors, H>;

impl StageCapacity {
    const fn tables(&self, words: usize) -> Result<Tables, StageError> {
        match (NO_TABLES.resized(self.counts), self.words()) {
            (None, _) | (_, 0) => Err(StageError::Animator(Error::CapacityTooLarge)),
            (_, needed) if needed > words => Err(StageError::Animator(Error::BufferTooSmall { needed })),
            (Some(tables), _) => Ok(tables),
        }
    }
}

impl<S: Scalar, M: Memory<S>> Stage<S, M> {
    /// The same stage, with variables to [bind](crate::play::Animator::bind) and easing functions to call.
    ///
    /// Call it first. A referee must be set again, and a program that may have made parts by then links them all.
    #[inline(always)]
    pub fn with_host<H: Host<S>>(self, host: H) -> Stage<S, M, H> {
        let has_hooks = self.has_hooks();
        let mut stage = Stage::around(self.anim.with_host(host), self.tables, self.roots);
        if has_hooks {
            stage.bring_all();
        }
        stage
    }
}

impl<S: Scalar, const WORDS: usize, const BANKS: usize> ArrayStage<'_, S, WORDS, BANKS> {
    /// An empty stage. It can be made in a constant, which keeps it off the stack.
    ///
    /// # Errors
    /// If `WORDS` is less than the capacity takes.
    #[inline(always)]
    pub const fn new(capacity: StageCapacity) -> Result<Self, StageError> {
        match (capacity.tables(WORDS), ArrayAnimator::new(capacity.animator)) {
            (Ok(tables), Ok(anim)) => Ok(Self::around(anim, tables, bytemuck::zeroed())),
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
    #[inline(always)]
    pub fn new(capacity: StageCapacity, words: &'m mut [u32], banks: &'m mut [&'a [u8]]) -> Result<Self, StageError> {
        let tables = capacity.tables(words.len())?;
        words.iter_mut().rev().take(tables.words()).for_each(|word| *word = 0);
        Ok(Self::around(SliceAnimator::new(capacity.animator, words, banks)?, tables, bytemuck::zeroed()))
    }
}

#[cfg(feature = "alloc")]
impl<S: Scalar> VecStage<S> {
    /// An empty stage around a new `VecAnimator`.
    pub fn new() -> Self {
        Self::around(crate::play::VecAnimator::new(), NO_TABLES, bytemuck::zeroed())
    }

    /// A stage that starts with this capacity.
    ///
    /// # Errors
    /// If that is past a limit.
    pub fn with_capacity(capacity: StageCapacity) -> Result<Self, StageError> {
        let tables = capacity.tables(usize::MAX)?;
        let mut anim = crate::play::VecAnimator::with_capacity(capacity.animator)?;
        anim.resize_annex(tables.words(), &mut |_, _| {});
        Ok(Self::around(anim, tables, bytemuck::zeroed()))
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
        StageCapacity { animator: self.anim.capacity(), counts: self.tables.counts() }
    }
}
