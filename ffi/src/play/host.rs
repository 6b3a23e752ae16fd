//! The caller's variables and easing functions, which sit beside an animator's state.

use core::ffi::c_void;
use core::mem::transmute;
use core::ptr::NonNull;

use tweenlet::math::Scalar;
use tweenlet::play::{Channel, Host};

use super::spring_cache::SpringCache;
use crate::scalar::{from_bits, to_bits};
use crate::stage::question::twl_question;

/// An easing function of the animator's scalar, and its data.
pub type Function = Option<(NonNull<()>, *mut c_void)>;
/// A number of that scalar.
pub type Variable = Option<NonNull<u32>>;

pub type Referee = Option<(unsafe extern "C" fn(*const twl_question, *mut c_void) -> u32, *mut c_void)>;

/// A variable's number is the index of its channel.
pub struct CHost {
    variables: &'static mut [Variable],
    pub functions: &'static mut [Function],
    call: unsafe fn(NonNull<()>, u32, *mut c_void) -> u32,
    pub referee: Referee,
    pub latest_spring: SpringCache,
}

impl CHost {
    pub fn new<S: Scalar>(variables: &'static mut [Variable], functions: &'static mut [Function]) -> Self {
        Self { variables, functions, call: call::<S>, referee: None, latest_spring: SpringCache::EMPTY }
    }

    pub fn function(&self, number: u32) -> Function {
        *self.functions.get(number as usize)?
    }

    /// Returns the variable that the channel had. Once that is gone from here, not even a restore can write to it.
    pub fn replace_variable(&mut self, channel: Channel, variable: Variable) -> Variable {
        core::mem::replace(self.variables.get_mut(channel.index())?, variable)
    }

    fn variable(&self, number: u32) -> Variable {
        *self.variables.get(number as usize)?
    }
}

/// # Safety
/// `function` must be a `twl_easing_function` of this scalar, which takes that data.
unsafe fn call<S: Scalar>(function: NonNull<()>, x: u32, user_data: *mut c_void) -> u32 {
    // SAFETY: promised by the caller.
    to_bits(unsafe {
        transmute::<NonNull<()>, unsafe extern "C" fn(S, *mut c_void) -> S>(function)(from_bits(x), user_data)
    })
}

/// It only passes bits through, so `S` need not be the animator's scalar.
impl<S: Scalar> Host<S> for CHost {
    fn read(&self, variable: u32) -> Option<S> {
        // SAFETY: the caller of `twl_bind` keeps the variable valid for as long as it is here.
        self.variable(variable).map(|place| from_bits(unsafe { place.read() }))
    }

    fn write(&mut self, variable: u32, value: S) {
        if let Some(place) = self.variable(variable) {
            // SAFETY: as in `read`.
            unsafe { place.write(to_bits(value)) };
        }
    }

    fn ease(&self, function: u32, x: S) -> S {
        // SAFETY: the caller of `twl_set_function` vouches for the function and its data.
        let call = |(function, user_data)| unsafe { (self.call)(function, to_bits(x), user_data) };
        self.function(function).map(call).map_or(x, from_bits)
    }
}
