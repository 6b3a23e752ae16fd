//! An animator in its caller's buffer: making it, advancing it, and saving it.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use tweenlet::math::{Scalar, Ticks};
use tweenlet::play::{Capacity, SliceAnimator, Wake};
use twl_wake_kind::*;

use crate::clip::bank::twl_bank;
use crate::math::time::twl_ticks;
use crate::play::host::{CHost, Function, Variable};
use crate::pointers::{self, carve};
use crate::scalar::{Either, q16};
use crate::status::twl_status::*;
use crate::status::{Outcome, require, require_size};

/// It says `'static` for as long as the caller keeps its buffer and its banks.
pub type Typed<S> = SliceAnimator<'static, 'static, S, CHost<S>>;
pub type AnyAnimator = Either<Typed<f32>, Typed<q16>>;

into_either!(AnyAnimator, Typed<f32>, Typed<q16>);

const MAX_BANKS: u32 = 256;
const MAX_FUNCTIONS: u32 = 1 << 16;
const STAMP: u32 = u32::from_le_bytes(*b"twlA");

/// Plays clips and recipes on channels. It lives in its caller's buffer, and needs no destroying.
pub struct twl_animator {
    stamp: u32,
    any: AnyAnimator,
}

impl twl_animator {
    pub fn any(&self) -> Outcome<&AnyAnimator> {
        require(self.stamp == STAMP, TWL_UNINITIALIZED).map(|()| &self.any)
    }

    pub fn any_mut(&mut self) -> Outcome<&mut AnyAnimator> {
        require(self.stamp == STAMP, TWL_UNINITIALIZED).map(|()| &mut self.any)
    }

    pub fn typed<S: Scalar>(&self) -> Outcome<&Typed<S>> {
        self.any()?.get()
    }

    pub fn typed_mut<S: Scalar>(&mut self) -> Outcome<&mut Typed<S>> {
        self.any_mut()?.get_mut()
    }
}

/// How much an animator can hold. Start from `twl_capacity_defaults`.
#[repr(C)]
pub struct twl_capacity {
    size: u32,
    channels: u32,
    /// Waiting and kept ones included.
    playbacks: u32,
    /// How many can wait to be read; 16 by default. More are dropped, and counted.
    events: u32,
    /// The channels that clips drive between them. A new playback is built before the one that it replaces is
    /// freed, so allow for both, here and in `steps`.
    tracks: u32,
    /// The steps of the recipes being played. A single tween or spring needs none. Count one more for each goal after
    /// a step's first, two for each segment of a path, and one for each 16 stops or playbacks waited for.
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
    /// Unless 0, a microcontroller saves 16 bytes a channel, and plays only single tweens along named curves.
    named_curves_only: u8,
}

/// The lengths of the arrays that follow a `twl_animator` in its buffer, in that order. None is more strictly aligned
/// than the one before, so there are no gaps.
struct Plan {
    banks: usize,
    functions: usize,
    variables: usize,
    capacity: Capacity,
}

impl Plan {
    fn new(wanted: &twl_capacity) -> Outcome<Self> {
        require_size::<twl_capacity>(wanted.size)?;
        let byte = |count: u32| u8::try_from(count).or(Err(TWL_CAPACITY_TOO_LARGE));
        let mut capacity = Capacity::new()
            .channels(wanted.channels as usize)
            .playbacks(wanted.playbacks as usize)
            .events(wanted.events as usize)
            .tracks(wanted.tracks as usize)
            .steps(wanted.steps as usize)
            .clocks(byte(wanted.clocks)?)
            .flags(byte(wanted.flags)?);
        if wanted.bindings != 0 {
            capacity = capacity.bindings();
        }
        if wanted.changes != 0 {
            capacity = capacity.changes();
        }
        if wanted.named_curves_only != 0 {
            capacity = capacity.named_curves_only();
        }
        // A capacity that is past a limit takes no words.
        let fits = capacity.words() > 0 && wanted.banks <= MAX_BANKS && wanted.functions <= MAX_FUNCTIONS;
        require(fits, TWL_CAPACITY_TOO_LARGE)?;
        let variables = if wanted.bindings == 0 { 0 } else { wanted.channels as usize };
        Ok(Self { banks: wanted.banks as usize, functions: wanted.functions as usize, variables, capacity })
    }

    /// The same for both scalars.
    fn bytes(&self) -> Outcome<usize> {
        let head = size_of::<twl_animator>()
            + self.banks * size_of::<&[u8]>()
            + self.functions * size_of::<Function<f32>>()
            + self.variables * size_of::<Variable<f32>>();
        let words = self.capacity.words().checked_mul(size_of::<u32>());
        words.and_then(|words| words.checked_add(head)).ok_or(TWL_CAPACITY_TOO_LARGE)
    }

    fn build<S: Scalar>(&self, mut memory: &'static mut [MaybeUninit<u8>]) -> Outcome<Typed<S>> {
        let banks = carve(&mut memory, self.banks, [].as_slice())?;
        let functions = carve(&mut memory, self.functions, None)?;
        let variables = carve(&mut memory, self.variables, None)?;
        let words = carve(&mut memory, self.capacity.words(), 0)?;
        Ok(SliceAnimator::new(self.capacity, words, banks)?.with_host(CHost::new(variables, functions)))
    }
}

/// What an animator needs next.
#[repr(u32)]
pub enum twl_wake_kind {
    /// Something is moving.
    TWL_WAKE_NEXT_FRAME = 0,
    /// No value changes and no event comes for a while.
    TWL_WAKE_AFTER = 1,
    /// Nothing happens until the next call.
    TWL_WAKE_IDLE = 2,
}

/// When an animator next needs to be advanced.
#[repr(C)]
pub struct twl_wake {
    kind: twl_wake_kind,
    /// How long it may sleep: 0 for the next frame, and `UINT32_MAX` when idle.
    after: twl_ticks,
}

export!(
    /// Room for the main clock, one bank and 16 events, and for nothing else yet.
    fn twl_capacity_defaults() -> twl_capacity {
        twl_capacity {
            size: size_of::<twl_capacity>() as u32,
            channels: 0,
            playbacks: 0,
            events: 16,
            tracks: 0,
            steps: 0,
            banks: 1,
            functions: 0,
            clocks: 1,
            flags: 0,
            bindings: 0,
            changes: 0,
            named_curves_only: 0,
        }
    }

    /// The bytes of memory that an animator takes. It differs between targets and releases.
    fn twl_animator_size(capacity: &twl_capacity, size: Out<usize>) -> Outcome {
        size.put(Plan::new(capacity)?.bytes()?)
    }

    /// Makes an animator in `memory`, which is aligned as an array of `uint64_t` is. That must then not be moved or
    /// written for as long as the animator is used.
    fn twl_animator_init<S>(
        capacity: &twl_capacity,
        memory: *mut c_void,
        size: usize,
        animator: Out<*mut twl_animator>,
    ) -> Outcome {
        let (plan, head) = (Plan::new(capacity)?, pointers::checked(memory.cast::<twl_animator>())?);
        let needed = plan.bytes()?;
        require(size >= needed, TWL_BUFFER_TOO_SMALL)?;
        // SAFETY: the caller has lent us `size` bytes, which hold the head and then these.
        let rest = unsafe { pointers::slice_mut(head.add(1).cast().as_ptr(), needed - size_of::<twl_animator>()) }?;
        let any = plan.build::<S>(rest)?.into();
        // SAFETY: the head is aligned, and within those bytes.
        unsafe { head.write(twl_animator { stamp: STAMP, any }) };
        animator.put(head.as_ptr())
    }

    /// Moves every clock on by its share of `time`, and brings all values up to date. Two advances give the values
    /// and events of one as long as both, unless a clock caps them or the queue fills.
    fn twl_advance(animator: &mut twl_animator, time: twl_ticks) -> Outcome {
        either!(animator.any_mut()?, |animator| animator.advance(Ticks::new(time)));
        Ok(())
    }

    /// When to advance next, so that a device can sleep through delays, holds and idleness.
    fn twl_next_wake(animator: &twl_animator, wake: Out<twl_wake>) -> Outcome {
        wake.put(match either!(animator.any()?, |animator| animator.next_wake()) {
            Wake::NextFrame => twl_wake { kind: TWL_WAKE_NEXT_FRAME, after: 0 },
            Wake::After(time) => twl_wake { kind: TWL_WAKE_AFTER, after: time.get() },
            Wake::Idle => twl_wake { kind: TWL_WAKE_IDLE, after: u32::MAX },
        })
    }

    /// Sets what random shifts and labels are drawn from. It starts as 0.
    fn twl_set_seed(animator: &mut twl_animator, seed: u32) -> Outcome {
        either!(animator.any_mut()?, |animator| animator.set_seed(seed));
        Ok(())
    }

    /// Lets a bank's clips be played. Adding one again does nothing.
    fn twl_add_bank(animator: &mut twl_animator, bank: &twl_bank) -> Outcome {
        Ok(either!(animator.any_mut()?, |animator| animator.add_bank(*bank.view()?.get()?))?)
    }

    /// Cancels the playbacks of a bank's clips, and lets go of its bytes. Read its cues and actions first.
    fn twl_remove_bank(animator: &mut twl_animator, bank: &twl_bank) -> Outcome {
        Ok(either!(animator.any_mut()?, |animator| animator.remove_bank(*bank.view()?.get()?))?)
    }

    /// The bytes that a snapshot takes.
    fn twl_snapshot_size(animator: &twl_animator, size: Out<usize>) -> Outcome {
        size.put(either!(animator.any()?, |animator| animator.snapshot_size()))
    }

    /// Copies all state, unread events included, to a buffer of any alignment. It is for the same build on the same
    /// kind of target, and is no file format.
    fn twl_snapshot(animator: &twl_animator, buffer: &mut [u8; size], size: usize) -> Outcome {
        Ok(either!(animator.any()?, |animator| animator.snapshot(buffer).map(drop))?)
    }

    /// Goes back to a snapshot, and rewrites the bound variables. The same calls then give the same bits again.
    /// A snapshot holds no pointers: banks, variables and functions are those that the animator has now.
    fn twl_restore(animator: &mut twl_animator, snapshot: &[u8; size], size: usize) -> Outcome {
        Ok(either!(animator.any_mut()?, |animator| animator.restore(snapshot))?)
    }

    /// A CRC of the logical state, which is equal on every target and in every language after the same calls.
    fn twl_checksum(animator: &twl_animator, checksum: Out<u32>) -> Outcome {
        checksum.put(either!(animator.any()?, |animator| animator.checksum()))
    }
);
