//! Seeing words as records, through a shared or an exclusive borrow.

use core::marker::PhantomData;
use core::ops::Deref;

use bytemuck::Pod;

/// `&` or `&mut`, so that code which only reads the tables is written once.
pub(in crate::play) trait Access {
    type Of<T: ?Sized + 'static>: Deref<Target = T>;

    /// Takes `count` words off the front of `words`, as a table.
    fn take<T: Pod>(words: &mut Self::Of<[u32]>, count: usize) -> Option<Self::Of<[T]>>;

    fn empty<T: Pod>() -> Self::Of<[T]>;
}

pub(in crate::play) struct Shared<'a>(PhantomData<&'a ()>);

pub(in crate::play) struct Exclusive<'a>(PhantomData<&'a mut ()>);

impl<'a> Access for Shared<'a> {
    type Of<T: ?Sized + 'static> = &'a T;

    #[inline(always)]
    fn take<T: Pod>(words: &mut &'a [u32], count: usize) -> Option<&'a [T]> {
        let table;
        (table, *words) = words.split_at_checked(count)?;
        bytemuck::try_cast_slice(table).ok()
    }

    #[inline(always)]
    fn empty<T: Pod>() -> &'a [T] {
        &[]
    }
}

impl<'a> Access for Exclusive<'a> {
    type Of<T: ?Sized + 'static> = &'a mut T;

    #[inline(always)]
    fn take<T: Pod>(words: &mut &'a mut [u32], count: usize) -> Option<&'a mut [T]> {
        let table;
        (table, *words) = core::mem::take(words).split_at_mut_checked(count)?;
        bytemuck::try_cast_slice_mut(table).ok()
    }

    #[inline(always)]
    fn empty<T: Pod>() -> &'a mut [T] {
        &mut []
    }
}

/// The words that `count` records take.
#[inline(always)]
pub(in crate::play) const fn words_for<T>(count: usize) -> usize {
    if size_of::<T>().is_multiple_of(4) {
        count.wrapping_mul(size_of::<T>() / 4)
    } else {
        (count * size_of::<T>() + 3) >> 2
    }
}

/// `count` records, from the word `at` on.
#[inline(always)]
pub(in crate::play) fn records<T: Pod>(words: &[u32], at: usize, count: usize) -> Option<&[T]> {
    bytemuck::try_cast_slice(words.get(at..)?.get(..words_for::<T>(count))?).ok()
}

#[inline(always)]
pub(in crate::play) fn records_mut<T: Pod>(words: &mut [u32], at: usize, count: usize) -> Option<&mut [T]> {
    bytemuck::try_cast_slice_mut(words.get_mut(at..)?.get_mut(..words_for::<T>(count))?).ok()
}

#[inline(always)]
pub(in crate::play) fn record<T: Pod>(words: &[u32], at: usize) -> Option<&T> {
    records(words, at, 1)?.first()
}

#[inline(always)]
pub(in crate::play) fn record_mut<T: Pod>(words: &mut [u32], at: usize) -> Option<&mut T> {
    records_mut(words, at, 1)?.first_mut()
}
