//! Structs that start with their size, so that a later release can add fields to their ends.
//!
//! A program that was built with an earlier header passes them shorter, and the fields that it lacks have their defaults.
//! A microcontroller has no shared library, so there the size must be the whole, and nothing is copied.

use core::ops::Deref;

use crate::pointers::checked;
use crate::status::twl_status::*;
use crate::status::{Outcome, require};

/// # Safety
/// It is `repr(C)`, starts with a `u32` for its size, and is valid with any bits.
pub unsafe trait Extensible: Sized {
    /// What the header's function gives, but for its size and its arguments.
    #[cfg_attr(target_os = "none", allow(dead_code))]
    fn defaults() -> Self {
        zeroed()
    }
}

pub fn zeroed<T: Extensible>() -> T {
    // SAFETY: any bits are valid.
    unsafe { core::mem::zeroed() }
}

/// A struct as its caller gave it, made whole.
#[cfg(not(target_os = "none"))]
pub struct Given<'a, T>(T, core::marker::PhantomData<&'a T>);
#[cfg(target_os = "none")]
pub struct Given<'a, T>(&'a T);

impl<T> Deref for Given<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        #[cfg(target_os = "none")]
        return self.0;
        #[cfg(not(target_os = "none"))]
        &self.0
    }
}

impl<T> Given<'_, T> {
    #[inline(always)]
    pub fn whole(&self) -> &T {
        self
    }
}

/// # Safety
/// `pointer` must be valid for as many bytes as its first field says.
#[cfg_attr(target_os = "none", inline(never))]
pub unsafe fn size_at<T: Extensible>(pointer: *const T) -> Outcome<usize> {
    // SAFETY: checked here, or promised by the caller.
    let size = unsafe { checked(pointer)?.cast::<u32>().read() } as usize;
    if cfg!(target_os = "none") {
        return require(size == size_of::<T>(), TWL_UNINITIALIZED).map(|()| size);
    }
    require(size >= size_of::<u32>(), TWL_UNINITIALIZED)?;
    require(size <= size_of::<T>(), TWL_STRUCT_TOO_LARGE).map(|()| size)
}

/// # Safety
/// The same.
#[inline(always)]
pub unsafe fn given<'a, T: Extensible>(pointer: *const T) -> Outcome<Given<'a, T>> {
    // SAFETY: promised by the caller. No more is read than the size, which is at most that of a `T`.
    unsafe {
        let _size = size_at(pointer)?;
        #[cfg(target_os = "none")]
        return Ok(Given(&*pointer));
        #[cfg(not(target_os = "none"))]
        {
            let mut whole = T::defaults();
            (&raw mut whole).cast::<u8>().copy_from_nonoverlapping(pointer.cast(), _size);
            Ok(Given(whole, core::marker::PhantomData))
        }
    }
}

/// # Safety
/// The same, unless it is null.
#[inline(always)]
pub unsafe fn optional_given<'a, T: Extensible>(pointer: *const T) -> Outcome<Option<Given<'a, T>>> {
    // SAFETY: promised by the caller.
    (!pointer.is_null()).then(|| unsafe { given(pointer) }).transpose()
}
