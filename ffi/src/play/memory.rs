//! Making an animator in its caller's buffer.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use tweenlet::math::Scalar;
use tweenlet::play::{Capacity, SliceAnimator};

use super::head::{Body, twl_animator};
use super::host::{CHost, Function, Variable};
use crate::pointers::{self, carve};
use crate::sized::{Extensible, zeroed};
use crate::status::twl_status::*;
use crate::status::{Outcome, require};

/// Room for an event for each playback and each clock, and for at least 16, so that all can end in one advance.
pub const TWL_DEFAULT_EVENT_COUNT: u32 = 0xffff_ffff;

const MAX_BANKS: u32 = 256;
const MAX_FUNCTIONS: u32 = 1 << 16;

/// How much an animator can hold. Start from `twl_capacity_defaults`.
#[repr(C)]
pub struct twl_capacity {
    size: u32,
    channels: u32,
    /// Waiting and kept ones included.
    playbacks: u32,
    /// How many can wait to be read. When the queue is full, other events give way to endings, and
    /// `TWL_EVENT_DROPPED` says so. It is `TWL_DEFAULT_EVENT_COUNT` by default.
    events: u32,
    /// The channels that clips drive between them. A new playback is built before the one that it replaces is
    /// freed, so allow for both, here and in `steps`.
    tracks: u32,
    /// The steps of the recipes being played. A single tween or spring needs none, unless it is rounded, tagged, a
    /// follower or an animation state. Count one more for each goal after a step's first, two for each segment of a
    /// path, and one for each 16 stops or playbacks waited for.
    steps: u32,
    /// Up to 256; 1 by default.
    banks: u32,
    /// Easing functions, up to 65536.
    functions: u32,
    /// Up to 255, the main one included; 1 by default.
    clocks: u32,
    /// Names for `twl_set_flag`, up to 255.
    flags: u32,
    /// Unless 0, channels can be bound to variables.
    bindings: u8,
    /// Unless 0, each advance notes which channels changed.
    changes: u8,
    /// Marks every handle that it gives out, so that animators with different tags refuse each other's.
    tag: u8,
    /// Unless 0, channels can have limits and a resolution.
    limits: u8,
}

// SAFETY: it is such a struct.
unsafe impl Extensible for twl_capacity {
    fn defaults() -> Self {
        Self { events: TWL_DEFAULT_EVENT_COUNT, banks: 1, clocks: 1, ..zeroed() }
    }
}

type Bytes = &'static mut [MaybeUninit<u8>];

/// What follows a `twl_animator` in its buffer, in that order. None is more strictly aligned than the one before, so
/// there are no gaps.
pub struct Plan {
    /// The bytes of a stage, if there is one.
    pub stage: usize,
    banks: usize,
    functions: usize,
    variables: usize,
    pub words: usize,
    pub capacity: Capacity,
}

/// A plan's parts, in the buffer.
pub struct Parts {
    pub stage: Bytes,
    pub banks: &'static mut [&'static [u8]],
    pub host: CHost,
    pub words: &'static mut [u32],
}

impl Plan {
    pub fn new(wanted: &twl_capacity) -> Outcome<Self> {
        let byte = |count: u32| u8::try_from(count).or(Err(TWL_CAPACITY_TOO_LARGE));
        let mut capacity = Capacity::new()
            .channels(wanted.channels as usize)
            .playbacks(wanted.playbacks as usize)
            .tracks(wanted.tracks as usize)
            .steps(wanted.steps as usize)
            .clocks(byte(wanted.clocks)?)
            .flags(byte(wanted.flags)?)
            .tag(wanted.tag);
        if wanted.events != TWL_DEFAULT_EVENT_COUNT {
            capacity = capacity.events(wanted.events as usize);
        }
        if wanted.bindings != 0 {
            capacity = capacity.bindings();
        }
        if wanted.limits != 0 {
            capacity = capacity.limits();
        }
        if wanted.changes != 0 {
            capacity = capacity.changes();
        }
        // A capacity that is past a limit takes no words.
        let fits = capacity.words() > 0 && wanted.banks <= MAX_BANKS && wanted.functions <= MAX_FUNCTIONS;
        require(fits, TWL_CAPACITY_TOO_LARGE)?;
        let variables = if wanted.bindings == 0 { 0 } else { wanted.channels as usize };
        let (banks, functions) = (wanted.banks as usize, wanted.functions as usize);
        Ok(Self { stage: 0, banks, functions, variables, words: capacity.words(), capacity })
    }

    /// The same for both scalars.
    pub fn bytes(&self) -> Outcome<usize> {
        let head = size_of::<twl_animator>()
            + self.stage
            + self.banks * size_of::<&[u8]>()
            + self.functions * size_of::<Function>()
            + self.variables * size_of::<Variable>();
        let words = self.words.checked_mul(size_of::<u32>());
        words.and_then(|words| words.checked_add(head)).ok_or(TWL_CAPACITY_TOO_LARGE)
    }

    /// # Safety
    /// `memory` must be `size` bytes that are lent for as long as the result is used.
    #[inline(always)]
    pub unsafe fn build<S: Scalar>(
        &self,
        memory: *mut c_void,
        size: usize,
        assemble: impl FnOnce(Parts) -> Outcome<Body>,
    ) -> Outcome<*mut twl_animator> {
        let (head, needed) = (pointers::checked(memory.cast::<twl_animator>())?, self.bytes()?);
        require(size >= needed, TWL_BUFFER_TOO_SMALL)?;
        // SAFETY: the memory holds the head and then these.
        let mut rest: Bytes =
            unsafe { pointers::slice_mut(head.add(1).cast().as_ptr(), needed - size_of::<twl_animator>()) }?;
        let stage = rest.split_off_mut(..self.stage).ok_or(TWL_BUFFER_TOO_SMALL)?;
        let banks = carve(&mut rest, self.banks, [].as_slice())?;
        let functions = carve(&mut rest, self.functions, None)?;
        let host = CHost::new::<S>(carve(&mut rest, self.variables, None)?, functions);
        let body = assemble(Parts { stage, banks, host, words: carve(&mut rest, self.words, 0)? })?;
        // SAFETY: the head is aligned, and within the memory.
        unsafe { head.write(twl_animator::new(S::KIND, body)) };
        Ok(head.as_ptr())
    }
}

/// # Safety
/// As [`Plan::build`].
#[inline(always)]
unsafe fn init<S: Scalar>(
    plan: &Plan,
    memory: *mut c_void,
    size: usize,
    has_changes: bool,
) -> Outcome<*mut twl_animator> {
    let capacity = plan.capacity.with_changes(has_changes);
    // SAFETY: promised by the caller.
    unsafe {
        plan.build::<S>(
            memory,
            size,
            #[inline(always)]
            |Parts { banks, host, words, .. }| {
                Ok(Body::alone(SliceAnimator::<S>::new(capacity, words, banks)?.with_host(host)))
            },
        )
    }
}

export!(
    /// The bytes of memory that an animator takes. It differs between targets and releases.
    fn twl_animator_size(capacity: Given<twl_capacity>, size: Out<usize>) -> Outcome {
        size.put(Plan::new(capacity)?.bytes()?)
    }

    /// Makes an animator in `memory`, which is aligned as an array of `uint64_t` is. That must then not be moved or
    /// written for as long as the animator is used.
    fn twl_animator_init<S>(
        capacity: Given<twl_capacity>,
        memory: *mut c_void,
        size: usize,
        animator: Out<*mut twl_animator>,
    ) -> Outcome {
        // SAFETY: the caller's contract.
        animator.put(unsafe { init::<S>(&Plan::new(capacity)?, memory, size, capacity.changes != 0) }?)
    }

    /// The same for a capacity with no `changes`. It links nothing for those.
    fn twl_animator_init_unwatched<S>(
        capacity: Given<twl_capacity>,
        memory: *mut c_void,
        size: usize,
        animator: Out<*mut twl_animator>,
    ) -> Outcome {
        let plan = Plan::new(capacity)?;
        require(capacity.changes == 0, TWL_UNSUPPORTED)?;
        // SAFETY: the caller's contract.
        animator.put(unsafe { init::<S>(&plan, memory, size, false) }?)
    }
);
