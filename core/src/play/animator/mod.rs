//! The public face of the engine. Each method checks its handles, lends the tables, and calls in.

mod backstage;
mod banks;
mod channels;
mod clocks;
mod growth;
mod playbacks;
mod snapshot;

use core::marker::PhantomData;

pub(crate) use backstage::{Activity, Advance, Link, Room};

use super::engine::{Engine, EngineMut};
use super::state::{Channels, Exclusive, Header, Shared, Spill, Tables};
use super::{Capacity, Event, Host, Memory, Wake};
use crate::math::{FineTicks, Scalar, Ticks};

/// Plays clips and recipes on channels, in memory of a fixed size and with time that its caller gives it.
///
/// Make one as an [`ArrayAnimator`](super::ArrayAnimator), a [`SliceAnimator`](super::SliceAnimator) or, with the
/// `alloc` feature, a `VecAnimator`.
///
/// ```
/// use tweenlet::math::{Curve, Q16, Ticks};
/// use tweenlet::play::{ArrayAnimator, Capacity, EventKind, Step};
///
/// const ROOM: Capacity = Capacity::new().channels(4).playbacks(4);
/// let mut anim = ArrayAnimator::<Q16, { ROOM.words() }>::new(ROOM)?;
/// let x = anim.add_channel(Q16::ZERO)?;
/// anim.play(Step::to(x, Q16::from_num(80)).over(Ticks::from_millis(200)).curve(Curve::OutCubic))?;
///
/// anim.advance(Ticks::from_millis(100));
/// assert_eq!(anim.value(x)?, 70);
/// assert_eq!(anim.next_event().map(|event| event.kind), Some(EventKind::Started));
/// # Ok::<(), tweenlet::play::Error>(())
/// ```
#[derive(Clone)]
// Small fields first: a Cortex-M0 reaches only 124 bytes into a struct with one instruction.
#[repr(C)]
pub struct Animator<S, M, H = ()> {
    header: Header,
    capacity: Capacity,
    memory: M,
    host: H,
    scalar: PhantomData<S>,
}

impl<S: Scalar, M: Memory<S>> Animator<S, M> {
    /// `memory` is zeroes, and large enough.
    #[inline(always)]
    pub(super) const fn in_memory(memory: M, capacity: Capacity) -> Self {
        Self { header: bytemuck::zeroed(), capacity, memory, host: (), scalar: PhantomData }
    }

    /// The same animator, with variables to [bind](Self::bind) and easing functions to call.
    pub fn with_host<H: Host<S>>(self, host: H) -> Animator<S, M, H> {
        Animator { header: self.header, capacity: self.capacity, memory: self.memory, host, scalar: PhantomData }
    }
}

impl<S: Scalar, M: Memory<S>, H: Host<S>> Animator<S, M, H> {
    /// Moves every clock on by its share of `time`, and brings all values up to date.
    ///
    /// Two advances give the values and events of one as long as both, unless a clock caps them or the queue fills.
    pub fn advance(&mut self, time: Ticks) {
        self.pull_all();
        self.with_engine_mut(|engine| engine.advance(time.get()));
        self.push_all();
    }

    /// The whole ticks to advance by for a step of any length. What that rounds off is carried into the next call, so
    /// that no frame rate makes time drift.
    ///
    /// ```
    /// use tweenlet::math::FineTicks;
    /// use tweenlet::play::VecAnimator;
    ///
    /// let (mut anim, frame) = (VecAnimator::<f32>::new(), FineTicks::from_seconds(1.0 / 165.0).unwrap());
    /// let second: u32 = (0..165).map(|_| anim.carry(frame).get()).sum();
    /// assert_eq!(second, 72_000);
    /// ```
    pub fn carry(&mut self, step: FineTicks) -> Ticks {
        self.header.roots.remainder.carry(step)
    }

    /// Takes the oldest event off the queue. Anything may be played or cancelled between calls.
    ///
    /// If the queue has been too short, [`Dropped`](super::EventKind::Dropped) comes first.
    #[inline]
    pub fn next_event(&mut self) -> Option<Event> {
        if self.header.queue.untold != 0 {
            return Some(Event::of_loss(core::mem::take(&mut self.header.queue.untold) as _));
        }
        let (words, _, spill) = self.memory.lend_mut();
        let mut queue = Tables::<S, Exclusive>::queue(words, &self.capacity, &mut self.header.queue)?;
        queue.spill = Spill::new(spill);
        queue.pop().map(|record| Event::of_record(record, self.capacity.handle_tag()))
    }

    /// How many events have been dropped because the queue was full, since this was last called.
    ///
    /// It is the sum of the [`Dropped`](super::EventKind::Dropped) events, read or not, and saturates as they do.
    pub fn take_dropped_events(&mut self) -> u32 {
        core::mem::take(&mut self.header.queue.dropped) as _
    }

    /// When to advance next. It takes time in proportion to the playbacks.
    ///
    /// With [`Capacity::changes`], a value that has been written since the latest advance also asks for a frame, so
    /// that [`changed`](Self::changed) can report it.
    pub fn next_wake(&self) -> Wake {
        self.engine().next_wake()
    }

    /// Sets what random shifts and labels are drawn from. It starts as 0.
    pub fn set_seed(&mut self, seed: u32) {
        self.header.roots.seed = seed;
    }

    /// How much it can hold.
    pub fn capacity(&self) -> Capacity {
        self.capacity
    }

    /// The host.
    pub fn host(&self) -> &H {
        &self.host
    }

    /// The host. A bound variable that is written through this is noticed like any other write.
    pub fn host_mut(&mut self) -> &mut H {
        &mut self.host
    }

    /// Names the first of the engine's invariants that is broken. It is for Tweenlet's own tests.
    #[doc(hidden)]
    pub fn validate(&self) -> Result<(), &'static str> {
        self.engine().validate()
    }

    #[cfg(feature = "alloc")]
    pub(super) fn memory(&self) -> &M {
        &self.memory
    }

    #[inline]
    fn channels(&self) -> Channels<S, Shared<'_>> {
        Tables::channels(self.memory.lend().0, &self.capacity)
    }

    #[inline(always)]
    fn engine(&self) -> Engine<'_, S, Shared<'_>> {
        let (words, bank_table) = self.memory.lend();
        let mut engine = Engine::empty(&self.header.roots, &self.header.queue, &self.capacity, bank_table, &self.host);
        engine.state.split_tables(words, &self.capacity);
        engine
    }

    #[inline(always)]
    pub(super) fn engine_mut(&mut self) -> EngineMut<'_, S> {
        let (mut engine, words) = self.without_tables();
        engine.state.split_tables(words, engine.capacity);
        engine
    }

    /// [`engine_mut`](Self::engine_mut), for a call that would have it copied if it were returned.
    #[inline(always)]
    fn with_engine_mut<T>(&mut self, call: impl FnOnce(&mut EngineMut<S>) -> T) -> T {
        let (mut engine, words) = self.without_tables();
        engine.state.split_tables(words, engine.capacity);
        call(&mut engine)
    }

    #[inline(always)]
    fn without_tables(&mut self) -> (EngineMut<'_, S>, &mut [u32]) {
        let (Header { roots, queue }, (words, bank_table, spill)) = (&mut self.header, self.memory.lend_mut());
        let mut engine = EngineMut::empty(roots, queue, &self.capacity, bank_table, &self.host);
        engine.state.queue.spill = Spill::new(spill);
        (engine, words)
    }

    /// Makes a change that may end playbacks, and so concern their followers.
    #[inline]
    fn edit<T>(&mut self, edit: impl FnOnce(&mut EngineMut<S>) -> T) -> T {
        self.with_engine_mut(|engine| {
            let result = edit(engine);
            engine.release_followers();
            result
        })
    }
}

impl<S, M, H> core::fmt::Debug for Animator<S, M, H> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Animator").field("capacity", &self.capacity).finish_non_exhaustive()
    }
}
