//! Seeing words as records, through a shared or an exclusive borrow.

use core::marker::PhantomData;
use core::ops::Deref;

use bytemuck::Pod;

/// `&` or `&mut`, so that code which only reads the tables is written once.
pub trait Access {
    type Of<T: ?Sized + 'static>: Deref<Target = T>;

    /// Takes `count` words off the front of `words`, as a table. The capacity that a buffer was made for says how many.
    fn take<T: Pod>(words: &mut Self::Of<[u32]>, count: usize) -> Self::Of<[T]>;
}

pub struct Shared<'a>(PhantomData<&'a ()>);

pub struct Exclusive<'a>(PhantomData<&'a mut ()>);

impl<'a> Access for Shared<'a> {
    type Of<T: ?Sized + 'static> = &'a T;

    #[inline(always)]
    fn take<T: Pod>(words: &mut &'a [u32], count: usize) -> &'a [T] {
        let table;
        (table, *words) = words.split_at_checked(count).unwrap_or_else(|| outgrown());
        bytemuck::try_cast_slice(table).unwrap_or_else(|_| outgrown())
    }
}

impl<'a> Access for Exclusive<'a> {
    type Of<T: ?Sized + 'static> = &'a mut T;

    #[inline(always)]
    fn take<T: Pod>(words: &mut &'a mut [u32], count: usize) -> &'a mut [T] {
        let table;
        (table, *words) = core::mem::take(words).split_at_mut_checked(count).unwrap_or_else(|| outgrown());
        bytemuck::try_cast_slice_mut(table).unwrap_or_else(|_| outgrown())
    }
}

/// No input leads here: a buffer is checked against its capacity when it is made, grown or restored. A way to go on
/// with empty tables would make splitting them twice as large and as slow.
#[cold]
#[inline(never)]
fn outgrown() -> ! {
    debug_assert!(false, "a buffer is smaller than its capacity");
    loop {
        core::hint::spin_loop();
    }
}

/// The words that `count` records take.
#[inline(always)]
pub const fn words_for<T>(count: usize) -> usize {
    if size_of::<T>().is_multiple_of(4) {
        count.wrapping_mul(size_of::<T>() / 4)
    } else {
        (count * size_of::<T>() + 3) >> 2
    }
}

/// `count` records, from the word `at` on.
#[inline(always)]
pub fn records<T: Pod>(words: &[u32], at: usize, count: usize) -> Option<&[T]> {
    bytemuck::try_cast_slice(words.get(at..)?.get(..words_for::<T>(count))?).ok()
}

#[inline(always)]
pub fn records_mut<T: Pod>(words: &mut [u32], at: usize, count: usize) -> Option<&mut [T]> {
    bytemuck::try_cast_slice_mut(words.get_mut(at..)?.get_mut(..words_for::<T>(count))?).ok()
}

#[inline(always)]
pub fn record<T: Pod>(words: &[u32], at: usize) -> Option<&T> {
    records(words, at, 1)?.first()
}

#[inline(always)]
pub fn record_mut<T: Pod>(words: &mut [u32], at: usize) -> Option<&mut T> {
    records_mut(words, at, 1)?.first_mut()
}
