//! Keeping an animator in step with its caller's counter.

use core::mem::MaybeUninit;
use core::ptr::NonNull;

use tweenlet::play::{Animate, Counter, Schedule};

use super::head::{Body, CatchUp, CatchUpFunction, twl_animator};
use crate::pointers::{self, Stowed};
use crate::status::twl_status::*;
use crate::status::{Outcome, require};

/// Reads a counter that goes up and wraps to 0, such as `HAL_GetTick` or `lv_tick_get`. It must not call the animator.
pub type twl_counter = Option<unsafe extern "C" fn() -> u32>;

/// The sleep time of a main loop in which nothing is left to happen.
pub const TWL_IDLE: u32 = 0xffff_ffff;

/// Keeps an animator in step with a counter, and says how long to sleep. It must not be copied or moved.
#[repr(C)]
pub struct twl_main_loop {
    opaque: [MaybeUninit<u64>; 9],
}

#[repr(C)]
struct MainLoop {
    catch_up: CatchUpFunction,
    read: unsafe extern "C" fn() -> u32,
    animator: *mut twl_animator,
    schedule: Schedule,
}

// SAFETY: the stamp is this type's alone.
unsafe impl Stowed for MainLoop {
    const STAMP: u32 = u32::from_le_bytes(*b"twlL");
}

impl MainLoop {
    /// # Safety
    /// `main_loop` must be as the caller's contract says.
    #[inline(never)]
    unsafe fn find(main_loop: *const twl_main_loop) -> Outcome<NonNull<Self>> {
        // SAFETY: promised by the caller.
        let own = MainLoop::unstow(&unsafe { pointers::shared(main_loop) }?.opaque)?;
        // The animator keeps this, so it must come from the caller's pointer and not from a reference.
        pointers::checked(main_loop.with_addr(core::ptr::from_ref(own).addr()).cast())
    }

    /// A loop and its animator, unless that has been given another since.
    ///
    /// # Safety
    /// The same.
    #[inline(never)]
    unsafe fn open<'a>(main_loop: *const twl_main_loop) -> Outcome<(&'a mut Self, &'a mut twl_animator)> {
        // SAFETY: promised by the caller, who also keeps the animator for as long as the loop is used.
        let (mut own, animator) = unsafe {
            let own = Self::find(main_loop)?;
            (own, pointers::exclusive(own.as_ref().animator)?)
        };
        require(animator.main_loop == Some(CatchUp(own.cast())), TWL_UNINITIALIZED)?;
        // SAFETY: as above.
        Ok((unsafe { own.as_mut() }, animator))
    }

    fn now(&self) -> u32 {
        // SAFETY: the caller of `twl_main_loop_init` vouches for the function.
        unsafe { (self.read)() }
    }
}

/// # Safety
/// `main_loop` must be that of the animator whose body this is.
unsafe fn catch_up(body: &mut Body, main_loop: CatchUp) {
    // SAFETY: promised by the caller; the function is its first field.
    let own = unsafe { main_loop.0.cast::<MainLoop>().as_mut() };
    own.schedule.catch_up(body, own.now());
}

export!(
    /// Has an animator or a stage follow a counter of `per_second` counts a second, which wraps at 2 to the power of
    /// `bits`. The loop must stay where it is until `twl_main_loop_end`, or for as long as the animator is used.
    ///
    /// From now on, each call that plays or changes something first catches up with the counter. So a motion that is
    /// started after a sleep, or after slow work, begins at its beginning. Time starts with the first such call or frame.
    fn twl_main_loop_init(
        main_loop: *mut twl_main_loop,
        animator: *mut twl_animator,
        counter: twl_counter,
        per_second: u32,
        bits: u32,
    ) -> Outcome {
        let (read, schedule) = (counter.ok_or(TWL_NULL)?, Schedule::new(Counter::new(per_second, bits)?));
        // SAFETY: the caller's contract.
        unsafe {
            let (place, head) = (pointers::out(main_loop)?, pointers::exclusive(animator)?);
            head.body()?;
            place.put(twl_main_loop { opaque: MainLoop { catch_up, read, animator, schedule }.stow() })?;
            head.main_loop = Some(CatchUp(MainLoop::find(main_loop)?.cast()));
        }
        Ok(())
    }

    /// Sets how many frames a second it asks for while something moves: 60 at first. At 0 it never sleeps then.
    fn twl_main_loop_set_frame_rate(main_loop: *mut twl_main_loop, per_second: u32) -> Outcome {
        // SAFETY: the caller's contract.
        unsafe { MainLoop::open(main_loop) }?.0.schedule.set_frame_rate(per_second);
        Ok(())
    }

    /// Advances to the counter, in the place of `twl_advance`. Read the events and draw after it.
    fn twl_main_loop_frame(main_loop: *mut twl_main_loop) -> Outcome {
        // SAFETY: the caller's contract.
        let (own, animator) = unsafe { MainLoop::open(main_loop) }?;
        animator.body_mut()?.advance(own.schedule.frame(own.now()));
        Ok(())
    }

    /// The counts from now until the next frame is due, or `TWL_IDLE`. Otherwise it is at most half of the counter's
    /// period, so that no wrap is missed.
    fn twl_main_loop_sleep_time(main_loop: *mut twl_main_loop, counts: Out<u32>) -> Outcome {
        // SAFETY: the caller's contract.
        let (own, animator) = unsafe { MainLoop::open(main_loop) }?;
        counts.put(own.schedule.sleep_time(animator.body()?.next_wake(), own.now()).unwrap_or(TWL_IDLE))
    }

    /// Lets the animator go on without the loop, whose memory is then free.
    fn twl_main_loop_end(main_loop: *mut twl_main_loop) -> Outcome {
        // SAFETY: the caller's contract.
        unsafe { MainLoop::open(main_loop) }?.1.main_loop = None;
        Ok(())
    }
);
