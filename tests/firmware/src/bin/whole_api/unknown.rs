//! Arguments that could be anything, and results that are all used.

use core::hint::black_box;

/// Any value of its type, for all that the optimiser can tell.
pub fn unknown<T>() -> T {
    // SAFETY: the images that call this are never run.
    unsafe { black_box(core::ptr::dangling::<T>()).read() }
}

/// A function of any number of parameters.
pub trait Call<Parameters, R> {
    fn call_with_unknowns(self) -> R;
}

macro_rules! for_each_count {
    ($($first:ident $($rest:ident)*)?) => {
        impl<Function: FnOnce($($first, $($rest),*)?) -> R, R, $($first, $($rest),*)?> Call<($($first, $($rest),*)?), R>
            for Function
        {
            fn call_with_unknowns(self) -> R {
                self($(unknown::<$first>(), $(unknown::<$rest>()),*)?)
            }
        }
        $(for_each_count!($($rest)*);)?
    };
}

for_each_count!(A B C D E F G);

/// `(&mut result).exhaust()` runs an iterator to its end, as its code is linked only then.
pub trait Exhaust {
    fn exhaust(&mut self);
}

impl<I: Iterator> Exhaust for I {
    fn exhaust(&mut self) {
        self.for_each(|item| drop(black_box(item)));
    }
}

/// The same for an iterator that may have been refused.
pub trait ExhaustIfOk {
    fn exhaust(&mut self);
}

impl<I: Iterator, E> ExhaustIfOk for Result<I, E> {
    fn exhaust(&mut self) {
        self.iter_mut().for_each(Exhaust::exhaust);
    }
}

/// The same for all else. It takes one more reference, and so is looked at last.
pub trait Keep {
    fn exhaust(&self) {
        black_box(self);
    }
}

impl<T> Keep for &mut T {}
