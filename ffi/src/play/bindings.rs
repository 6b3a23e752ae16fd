//! Giving an animator the caller's variables and easing functions.

use core::ffi::c_void;
use core::ptr::NonNull;

use tweenlet::play::Channel;

use super::head::twl_animator;
use crate::pointers;
use crate::status::twl_status::*;

/// Maps a share of the time, between 0 and 1, to a share of the way. It must be pure, must return, and must not call
/// its animator.
pub type twl_easing_function<S> = Option<unsafe extern "C" fn(x: S, user_data: *mut c_void) -> S>;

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
