//! The caller's variables and easing functions, which sit beside an animator's state.

use core::ffi::c_void;
use core::mem::transmute;
use core::ptr::NonNull;

use tweenlet::math::Scalar;
use tweenlet::play::{Channel, Host};

use crate::math::easing::SpringCache;
use crate::play::head::twl_animator;
use crate::pointers;
use crate::scalar::{from_bits, to_bits};
use crate::stage::rules::twl_question;
use crate::status::twl_status::*;

/// Maps a share of the time, between 0 and 1, to a share of the way. It must be pure, must return, and must not call
/// its animator.
pub type twl_easing_function<S> = Option<unsafe extern "C" fn(x: S, user_data: *mut c_void) -> S>;

/// An easing function of the animator's scalar, and its data.
pub type Function = Option<(NonNull<()>, *mut c_void)>;
/// A number of that scalar.
pub type Variable = Option<NonNull<u32>>;

pub type Referee = Option<(unsafe extern "C" fn(*const twl_question, *mut c_void) -> u32, *mut c_void)>;

/// A variable's number is the index of its channel.
pub struct CHost {
    variables: &'static mut [Variable],
    functions: &'static mut [Function],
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

export!(
    /// Ties a channel to a variable, whose value it takes. That must stay valid until the channel is unbound, bound
    /// elsewhere or removed.
    ///
    /// The variable is then written whenever the channel changes. If anyone else writes it, that value wins, and the
    /// channel's owner is cancelled. It needs `bindings` in the capacity.
    fn twl_bind<S>(animator: &mut twl_animator, channel: Channel, variable: *mut S) -> Outcome {
        let (animator, variable) = (animator.typed_mut::<S>()?, pointers::checked(variable)?.cast());
        let previous = animator.host_mut().replace_variable(channel, Some(variable));
        let result = animator.bind(channel, channel.index() as u32);
        if result.is_err() {
            animator.host_mut().replace_variable(channel, previous);
        }
        Ok(result?)
    }

    /// Unties a channel from its variable, if it has one.
    fn twl_unbind(animator: &mut twl_animator, channel: Channel) -> Outcome {
        let animator = animator.untyped_mut()?;
        animator.unbind(channel)?;
        animator.host_mut().replace_variable(channel, None);
        Ok(())
    }

    /// Gives an easing function a number below the capacity's `functions`, for `twl_function` to name. NULL removes
    /// it, and steps that are using it go on linearly.
    fn twl_set_function<S>(
        animator: &mut twl_animator,
        number: u32,
        function: twl_easing_function<S>,
        user_data: *mut c_void,
    ) -> Outcome {
        let functions = &mut animator.typed_mut::<S>()?.host_mut().functions;
        let function = function.and_then(|function| NonNull::new(function as *mut ()));
        *functions.get_mut(number as usize).ok_or(TWL_UNKNOWN_FUNCTION)? =
            function.map(|function| (function, user_data));
        Ok(())
    }
);
