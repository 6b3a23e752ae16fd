//! Where C's pointers become references.
//!
//! Each function refuses a null or misaligned pointer. It is unsafe because of what it cannot check: that the pointer
//! is valid for its type and count during `'a`, and that nothing else writes there meanwhile, or reads what is lent
//! mutably.

use core::ffi::{CStr, c_char};
use core::mem::MaybeUninit;
use core::ptr::NonNull;

use crate::status::twl_status::*;
use crate::status::{Outcome, require, twl_status};

#[inline(always)]
pub fn checked<T>(pointer: *const T) -> Outcome<NonNull<T>> {
    match NonNull::new(pointer.cast_mut()) {
        Some(pointer) if pointer.is_aligned() => Ok(pointer),
        _ => Err(fault_of(pointer.addr())),
    }
}

#[cold]
#[inline(never)]
fn fault_of(address: usize) -> twl_status {
    if address == 0 { TWL_NULL } else { TWL_MISALIGNED }
}

fn checked_array<T>(pointer: *const T, count: usize) -> Outcome<NonNull<[T]>> {
    require(count <= isize::MAX as usize / size_of::<T>(), TWL_OUT_OF_RANGE)?;
    let start = if count == 0 { NonNull::dangling() } else { checked(pointer)? };
    Ok(NonNull::slice_from_raw_parts(start, count))
}

pub unsafe fn shared<'a, T>(pointer: *const T) -> Outcome<&'a T> {
    // SAFETY: checked here, or promised by the caller.
    Ok(unsafe { checked(pointer)?.as_ref() })
}

pub unsafe fn optional<'a, T>(pointer: *const T) -> Outcome<Option<&'a T>> {
    // SAFETY: promised by the caller.
    (!pointer.is_null()).then(|| unsafe { shared(pointer) }).transpose()
}

pub unsafe fn exclusive<'a, T>(pointer: *mut T) -> Outcome<&'a mut T> {
    // SAFETY: checked here, or promised by the caller.
    Ok(unsafe { checked(pointer)?.as_mut() })
}

pub unsafe fn slice<'a, T>(pointer: *const T, count: usize) -> Outcome<&'a [T]> {
    // SAFETY: checked here, or promised by the caller.
    Ok(unsafe { checked_array(pointer, count)?.as_ref() })
}

pub unsafe fn slice_mut<'a, T>(pointer: *mut T, count: usize) -> Outcome<&'a mut [T]> {
    // SAFETY: checked here, or promised by the caller.
    Ok(unsafe { checked_array(pointer, count)?.as_mut() })
}

pub unsafe fn text<'a>(pointer: *const c_char) -> Outcome<&'a str> {
    // SAFETY: checked here, or promised by the caller, as is the NUL.
    unsafe { CStr::from_ptr(checked(pointer)?.as_ptr()) }.to_str().or(Err(TWL_NOT_UTF8))
}

pub unsafe fn texts<'a>(pointer: *const *const c_char, count: usize) -> Outcome<impl Iterator<Item = &'a str> + Clone> {
    // SAFETY: promised by the caller, of the array and of each string.
    let texts = unsafe { slice(pointer, count)?.iter().map(|&pointer| text(pointer)) };
    texts.clone().try_for_each(|text| text.map(drop))?;
    Ok(texts.flatten())
}

/// Lends the core an array of C's as one of its own type.
///
/// # Safety
/// The types must have their fields in the same places, and each element must be valid as a `Core`.
pub unsafe fn recast<C, Core>(array: &[C]) -> &[Core] {
    const { assert!(size_of::<C>() == size_of::<Core>() && align_of::<C>() >= align_of::<Core>()) };
    // SAFETY: the sizes agree, and the caller promises the rest.
    unsafe { core::slice::from_raw_parts(array.as_ptr().cast(), array.len()) }
}

/// [`recast`] for an array that the core writes.
///
/// # Safety
/// The same, both ways round.
pub unsafe fn recast_mut<C, Core>(array: &mut [C]) -> &mut [Core] {
    const { assert!(size_of::<C>() == size_of::<Core>() && align_of::<C>() >= align_of::<Core>()) };
    // SAFETY: the sizes agree, and the caller promises the rest.
    unsafe { core::slice::from_raw_parts_mut(array.as_mut_ptr().cast(), array.len()) }
}

/// Where a result goes. It is no reference, since the place may be uninitialised, or be one of the inputs.
pub struct Out<T>(NonNull<T>);

impl<T> Out<T> {
    /// Writes the result, which is the last thing that a call does.
    pub fn put(self, value: T) -> Outcome {
        // SAFETY: `out` checked the pointer, and was promised the rest.
        unsafe { self.0.write(value) };
        Ok(())
    }
}

/// Writes a result that the caller may have declined.
pub fn offer<T>(out: Option<Out<T>>, value: T) -> Outcome {
    out.map_or(Ok(()), |out| out.put(value))
}

pub unsafe fn out<T>(pointer: *mut T) -> Outcome<Out<T>> {
    checked(pointer).map(Out)
}

pub unsafe fn optional_out<T>(pointer: *mut T) -> Outcome<Option<Out<T>>> {
    (!pointer.is_null()).then(|| checked(pointer).map(Out)).transpose()
}

/// Copies all of some items to the front of `room` and counts them, or copies none.
pub fn list<T, I: Iterator<Item: Into<T>>>(items: impl Fn() -> Outcome<I>, room: &mut [T]) -> Outcome<usize> {
    let places = room.get_mut(..items()?.count()).ok_or(TWL_BUFFER_TOO_SMALL)?;
    places.iter_mut().zip(items()?).for_each(|(place, item)| *place = item.into());
    Ok(places.len())
}

/// Takes room for `count` of `T` off the front of `memory`, and fills it.
pub fn carve<'a, T: Copy>(memory: &mut &'a mut [MaybeUninit<u8>], count: usize, fill: T) -> Outcome<&'a mut [T]> {
    let room = memory.split_off_mut(..count.saturating_mul(size_of::<T>())).ok_or(TWL_BUFFER_TOO_SMALL)?;
    // SAFETY: `room` is that large and is borrowed for `'a`, and any bytes are a `MaybeUninit`.
    let places = unsafe { slice_mut(room.as_mut_ptr().cast::<MaybeUninit<T>>(), count) }?;
    places.fill(MaybeUninit::new(fill));
    // SAFETY: every place has just been filled.
    Ok(unsafe { &mut *(core::ptr::from_mut(places) as *mut [T]) })
}

/// Moves a value to the front of `room`.
pub fn place<T>(room: &mut [MaybeUninit<u8>], value: T) -> Outcome<&mut T> {
    require(room.len() >= size_of::<T>(), TWL_BUFFER_TOO_SMALL)?;
    // SAFETY: `room` is that large and is borrowed for as long, and any bytes are a `MaybeUninit`.
    Ok(unsafe { exclusive(room.as_mut_ptr().cast::<MaybeUninit<T>>()) }?.write(value))
}

/// A value that C holds for us in a field named `opaque`.
///
/// # Safety
/// No two types may have the same stamp.
pub unsafe trait Stowed: Sized {
    /// Tells a field that holds this type from one that was never filled in.
    const STAMP: u32;

    fn stow<const WORDS: usize>(self) -> [MaybeUninit<u64>; WORDS] {
        const { assert!(Stamped::<Self>::fits_in(WORDS)) };
        let mut opaque = [MaybeUninit::new(0); WORDS];
        // SAFETY: it fits.
        unsafe { opaque.as_mut_ptr().cast::<Stamped<Self>>().write(Stamped { stamp: Self::STAMP, value: self }) };
        opaque
    }

    /// `opaque` is a field of a struct that came from C.
    fn unstow<const WORDS: usize>(opaque: &[MaybeUninit<u64>; WORDS]) -> Outcome<&Self> {
        const { assert!(Stamped::<Self>::fits_in(WORDS)) };
        // SAFETY: it fits, and the stamp comes first.
        require(unsafe { opaque.as_ptr().cast::<u32>().read() } == Self::STAMP, TWL_UNINITIALIZED)?;
        // SAFETY: by the caller's contract, only `stow` writes a stamp.
        Ok(unsafe { &(*opaque.as_ptr().cast::<Stamped<Self>>()).value })
    }

    fn unstow_mut<const WORDS: usize>(opaque: &mut [MaybeUninit<u64>; WORDS]) -> Outcome<&mut Self> {
        Self::unstow(opaque)?;
        // SAFETY: as in `unstow`, which has checked the stamp.
        Ok(unsafe { &mut (*opaque.as_mut_ptr().cast::<Stamped<Self>>()).value })
    }

    /// Moves the value out, and leaves the field as if it had never been filled in.
    fn take<const WORDS: usize>(opaque: &mut [MaybeUninit<u64>; WORDS]) -> Outcome<Self> {
        // SAFETY: the original loses its stamp, and so is never used again.
        let value = unsafe { core::ptr::read(Self::unstow(opaque)?) };
        opaque.fill(MaybeUninit::new(0));
        Ok(value)
    }
}

#[repr(C)]
struct Stamped<T> {
    stamp: u32,
    value: T,
}

impl<T> Stamped<T> {
    const fn fits_in(words: usize) -> bool {
        size_of::<Self>() <= words * size_of::<u64>() && align_of::<Self>() <= align_of::<u64>()
    }
}
