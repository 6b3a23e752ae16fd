//! The public face of the engine. Each method checks its handles, lends the tables, and calls in.

use core::marker::PhantomData;

use super::{Animate, Capacity, Event, EventMask, Host, Memory, PackedEvent, Wake};
use crate::engine::{
    self, CHANGES, Channels, Counters, Drivers, EVEN, Engine, EngineMut, Head, HostOf, Lent, Push, Queue, Sizes, Spill,
    View,
};
use crate::lanes::Instructions;
use crate::math::{FineTicks, Scalar, Ticks};
use crate::store::{Access, Exclusive, Shared};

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
    pub(super) head: Head,
    pub(super) counters: Counters,
    pub(super) memory: M,
    host: HostOf<S, H>,
}

impl<S: Scalar, M: Memory<S>> Animator<S, M> {
    /// `memory` is zeroes, and large enough.
    #[inline(always)]
    pub(super) const fn in_memory(memory: M, capacity: Capacity) -> Self {
        let mut drivers = Drivers::new(&EVEN);
        if capacity.has_changes() {
            drivers.mirrors = Some(&CHANGES);
        }
        let head = Head { roots: bytemuck::zeroed(), capacity, drivers };
        Self { counters: bytemuck::zeroed(), head, memory, host: HostOf((), PhantomData) }
    }

    /// The same, on the widest instructions that the processor has.
    #[inline(always)]
    pub(super) fn detecting(memory: M, capacity: Capacity) -> Self {
        let mut animator = Self::in_memory(memory, capacity);
        animator.allow_avx2(true);
        animator
    }

    /// The same animator, with variables to [bind](Self::bind) and easing functions to call.
    #[inline(always)]
    pub fn with_host<H: Host<S>>(self, host: H) -> Animator<S, M, H> {
        Animator { counters: self.counters, head: self.head, memory: self.memory, host: HostOf(host, PhantomData) }
    }
}

impl<S: Scalar, M: Memory<S>, H: Host<S>> Animator<S, M, H> {
    /// Moves every clock on by its share of `time`, and brings all values up to date.
    ///
    /// Two advances give the values and events of one as long as both, unless a clock caps them or the queue fills.
    #[inline]
    pub fn advance(&mut self, time: Ticks) {
        if !engine::pass_if_idle(&self.head, self.memory.lend_mut().0, time.get()) {
            self.engine_mut().advance(time.get());
            self.push(Push::Changed);
        }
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
        self.head.roots.remainder.carry(step)
    }

    /// Takes the oldest event off the queue. Anything may be played or cancelled between calls.
    ///
    /// If the queue has been too short, [`Dropped`](super::EventKind::Dropped) comes first.
    #[inline]
    pub fn next_event(&mut self) -> Option<Event> {
        self.next_packed_event().map(Event::from)
    }

    #[doc(hidden)]
    #[inline]
    pub fn next_packed_event(&mut self) -> Option<PackedEvent> {
        if self.counters.untold != 0 {
            return Some(PackedEvent::of_loss(core::mem::take(&mut self.counters.untold) as _));
        }
        if self.counters.is_empty() {
            return None;
        }
        let (mut words, _, spill) = self.memory.lend_mut();
        let records = Exclusive::take(&mut words, Sizes::of(&self.head.capacity).events);
        let mut queue = Queue::<Exclusive> { records, counters: &mut self.counters, spill: Spill::new(spill) };
        queue.pop().map(|record| PackedEvent::of_record(record, self.head.capacity.handle_tag()))
    }

    /// Sets the kinds of event that are raised from now on. By default all are.
    ///
    /// The others take no room in the queue, and a loop that raises nothing is quicker. Nothing else changes: not a
    /// value, the checksum, or what a stage does. A snapshot holds the mask.
    pub fn set_event_mask(&mut self, mask: EventMask) {
        self.engine_mut().set_event_mask(mask);
    }

    /// Sets whether to use AVX2 if the processor has it, and says whether that is now in use. The bits are the same.
    ///
    /// An animator on the heap or in slices does from the start. An [`ArrayAnimator`](super::ArrayAnimator) does only
    /// after this call, since a `const fn` cannot ask the processor. The choice is no part of a snapshot.
    #[inline(always)]
    pub fn allow_avx2(&mut self, is_allowed: bool) -> bool {
        self.head.drivers.instructions = if is_allowed { Instructions::detect() } else { Instructions::BUILT_FOR };
        self.head.drivers.instructions.has_avx2()
    }

    /// How many events have been dropped because the queue was full, since this was last called.
    ///
    /// It is the sum of the [`Dropped`](super::EventKind::Dropped) events, read or not, and saturates as they do.
    pub fn take_dropped_events(&mut self) -> u32 {
        core::mem::take(&mut self.counters.dropped) as _
    }

    /// When to advance next. It takes time in proportion to the playbacks.
    ///
    /// With [`Capacity::changes`], a value that has been written since the latest advance also asks for a frame, so
    /// that [`changed`](Self::changed) can report it.
    pub fn next_wake(&self) -> Wake {
        engine::quiet_time(&self.head, self.memory.lend().0).into()
    }

    /// Sets what random shifts and labels are drawn from. It starts as 0.
    pub fn set_seed(&mut self, seed: u32) {
        self.head.roots.seed = seed;
    }

    /// How much it can hold.
    pub fn capacity(&self) -> Capacity {
        self.head.capacity
    }

    /// The host.
    pub fn host(&self) -> &H {
        &self.host.0
    }

    /// The host. A bound variable that is written through this is noticed like any other write.
    pub fn host_mut(&mut self) -> &mut H {
        &mut self.host.0
    }

    /// Names the first of the engine's invariants that is broken. It is for Tweenlet's own tests.
    #[doc(hidden)]
    pub fn validate(&self) -> Result<(), &'static str> {
        self.engine().validate::<S>()
    }

    /// The tables that reading a channel needs.
    #[inline]
    pub(super) fn channels(&self) -> Channels<Shared<'_>> {
        let (sizes, words) = (Sizes::of(&self.head.capacity), &mut self.memory.lend().0);
        Shared::take::<u32>(words, sizes.before_values());
        Channels { values: Shared::take(words, sizes.values), records: Shared::take(words, sizes.channels) }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn engine(&self) -> View<'_> {
        let (words, banks) = self.memory.lend();
        Engine::new(Lent {
            head: &self.head,
            counters: &self.counters,
            words,
            spill: Spill::NONE,
            banks,
            host: &self.host,
        })
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn engine_mut(&mut self) -> EngineMut<'_> {
        let (words, banks, spill) = self.memory.lend_mut();
        let (head, counters, host) = (&mut self.head, &mut self.counters, &self.host);
        Engine::new(Lent { head, counters, words, spill: Spill::new(spill), banks, host })
    }

    /// Makes a change that may end playbacks, and so concern their followers.
    #[inline(always)]
    pub(super) fn edit<T>(&mut self, edit: impl FnOnce(&mut EngineMut) -> T) -> T {
        self.engine_mut().edit(edit)
    }

    /// Writes the host's variables, if channels are bound to any.
    #[inline]
    pub(super) fn push(&mut self, push: Push) {
        if let Some(mirrors) = self.head.drivers.mirrors {
            (mirrors.push)(self.memory.lend_mut().0, &self.head.capacity, &mut self.host, push);
        }
    }
}

impl<S: Scalar, M: Memory<S>, H: Host<S>> Animate for Animator<S, M, H> {
    fn advance(&mut self, time: Ticks) {
        self.advance(time);
    }

    fn advance_between_frames(&mut self, time: Ticks) {
        let mut engine = self.engine_mut();
        engine.is_between_frames = true;
        engine.advance(time.get());
        self.push(Push::Changed);
    }

    fn next_wake(&self) -> Wake {
        self.next_wake()
    }
}

impl<S, M, H> core::fmt::Debug for Animator<S, M, H> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Animator").field("capacity", &self.head.capacity).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::{ArrayAnimator, Step};

    #[test]
    fn damage_is_named() {
        const ROOM: Capacity = Capacity::new().channels(2).playbacks(2);
        type Damage = fn(&mut EngineMut);
        let damages: [(Damage, _); 5] = [
            (|engine| engine.clocks[0].live += 1, "a clock counts its playbacks"),
            (|engine| engine.clocks[0].set_speed(1), "a clock's pacing has been brought"),
            (|engine| engine.head.roots.free_playback = 0, "each free playback is listed"),
            (|engine| engine.channels.set_locked(1, true), "only an owner sets a lane or a lock"),
            (|engine| engine.channels.write(0, f32::NAN.to_bits()), "a value is finite, and no subnormal"),
        ];
        for (damage, invariant) in damages {
            let mut anim = ArrayAnimator::<f32, { ROOM.words() }>::new(ROOM).unwrap();
            let x = anim.add_channel(0.0).unwrap();
            anim.play(Step::to(x, 1.0)).unwrap();
            anim.advance(Ticks::STEP);
            assert_eq!(anim.validate(), Ok(()));
            damage(&mut anim.engine_mut());
            assert_eq!(anim.validate(), Err(invariant));
        }
    }
}
