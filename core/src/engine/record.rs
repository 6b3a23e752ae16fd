//! A playback's record. RAM forces its packing, which nothing outside this file knows.
//!
//! A record is a place on its timeline, and the *anchor*: what its own time read when it was there. Own time stands at 0
//! while it does not run. So the ticks that it has gone since are one subtraction, however it was paused or sped up.

use bytemuck::{Pod, Zeroable};

use super::clock::{ClockRecord, NORMAL_SPEED};
use super::cycle::{Cycle, Moment, Place};
use super::event::CancelReason;
use super::handle::Playback;
use crate::lanes::{HORIZON, Kind, Law};
use crate::math::{Segment, Ticks};
use crate::store::{Index, NONE};

/// The number of a playback's record.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Slot(pub usize);

impl Slot {
    #[inline]
    pub fn of_index(index: Index) -> Option<Self> {
        (index != NONE).then_some(Self(index as usize))
    }
}

/// How far through its life a record is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Phase(u8);

impl Phase {
    pub const FREE: Self = Self(0);
    /// A recipe or clip that is kept to be copied.
    pub const STORED: Self = Self(1 << 4);
    /// It has ended, and was kept.
    pub const COMPLETED: Self = Self(2 << 4);
    pub const CANCELLED: Self = Self(3 << 4);
    /// It owns no channels yet: it waits for others, or is about to be played.
    pub const WAITING: Self = Self(4 << 4);
    pub const PLAYING: Self = Self(5 << 4);
    /// A single that is inside a pass at its clock's pace. A sweep writes its value without waking it.
    pub const GLIDING: Self = Self(6 << 4);

    pub fn code(self) -> u8 {
        self.0
    }
}

const KIND: u8 = 0x0f;

#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Flags(pub u16);

impl Flags {
    pub const NONE: Self = Self(0);
    pub const PAUSED: Self = Self(1);
    /// Its start delay was not over at its anchor.
    pub const DELAYED: Self = Self(1 << 1);
    pub const STARTED: Self = Self(1 << 2);
    pub const YOYO: Self = Self(1 << 3);
    pub const ENDLESS: Self = Self(1 << 4);
    pub const REVERSED: Self = Self(1 << 5);
    pub const KEEP: Self = Self(1 << 6);
    /// A single's time runs down in the pass that it glides through.
    pub const FALLING: Self = Self(1 << 7);
    /// The same bit for any other kind: it may have values to show during its delay.
    pub const SHOWS_IN_DELAY: Self = Self::FALLING;
    /// What lies at the very place that it is at has yet to raise its events. For physics, its next step is to be
    /// taken by the stepper for every track.
    pub const FRESH: Self = Self(1 << 8);
    /// It has one pass, which an endless step keeps from ending.
    pub const OPEN: Self = Self(1 << 9);
    /// Others wait for it.
    pub const FOLLOWED: Self = Self(1 << 10);
    /// It has cues or tagged steps.
    pub const EMITS: Self = Self(1 << 11);
    /// It has locked a channel.
    pub const LOCKS: Self = Self(1 << 12);
    pub const RESTED: Self = Self(1 << 13);
    /// Its policy, if that is not to replace.
    pub const TAKES_OVER: Self = Self(1 << 14);
    pub const REJECTS: Self = Self(1 << 15);

    #[inline(always)]
    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub const fn only_if(self, is_set: bool) -> Self {
        if is_set { self } else { Self::NONE }
    }

    /// Whether any of `flags` is set.
    #[inline(always)]
    pub fn has(self, flags: Self) -> bool {
        self.0 & flags.0 != 0
    }

    #[inline(always)]
    pub fn set(&mut self, flags: Self, is_set: bool) {
        self.0 = if is_set { self.0 | flags.0 } else { self.0 & !flags.0 };
    }
}

/// What decides whether a newcomer may take a channel, and what becomes of the owner.
#[derive(Clone, Copy)]
pub struct Claim {
    pub flags: Flags,
    pub priority: i8,
}

/// What a recipe or a clip has in the place of a single's segment.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Pooled {
    /// Of one pass, where a segment has its own.
    pub length: u32,
    /// How far into its pass it was at its anchor, or what was left of its delay.
    offset: u32,
    /// The clock's time at which it next has an event to raise or something to decide.
    pub alarm: u32,
    /// Where its block is in the pool, and where a clip is in its bank.
    pub block: u32,
    pub clip: u32,
    /// The ticks that are left of its fade. It does not end before that does.
    pub fade_left: u32,
    /// How many channels and leaders its block lists.
    pub width: u16,
    pub leaders: u16,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Record {
    /// A [`Phase`] and a [`Kind`].
    state: u8,
    pub clock: u8,
    pub flags: Flags,
    /// A single's channel, or else a [count](Self::count). In a free record, a link to the next.
    link: Index,
    /// A single's variant, a clip's bank, or why it was cancelled.
    code: u8,
    pub priority: i8,
    #[cfg(not(any(target_os = "none", tweenlet_compact)))]
    padding: u16,
    /// In its own ticks. Physics is anchored to its clock's steps.
    pub anchor: u32,
    /// Counts playbacks as they are played. It orders events, and tells a handle from a stale one.
    pub order: u32,
    /// The pass that it was in at its anchor and, unless it is endless, in the high half the last pass. An open pass
    /// has the high half of its offset here, and physics the steps that it has taken.
    passes: u32,
    pub speed: u32,
    /// A single's. That of any other kind is a [`Pooled`].
    pub segment: Segment,
}

/// A single has no word for an offset: it is anchored to where it entered its pass. Its delay is counted in the place of
/// its pass, in units of 2 to this power, with the anchor set back to make that exact.
const DELAY_UNIT: u32 = 17;
const PASS: u32 = 0xffff;

/// A place, and what is left of the delay before it.
#[derive(Clone, Copy)]
pub struct Position {
    pub place: Place,
    pub delay: u64,
}

/// A single's ticks until it starts, or since it entered the pass of its anchor.
pub enum Progress {
    Delayed(u32),
    Travelled(u32),
}

impl Record {
    /// One that is about to be played.
    #[inline(always)]
    pub fn draft(kind: Kind, flags: Flags, repeat: u16) -> Self {
        let (state, passes) = (Phase::WAITING.0 | kind.0, u32::from(repeat) << 16);
        Self { state, flags, passes, speed: NORMAL_SPEED, ..Self::zeroed() }
    }

    #[inline(always)]
    pub fn in_order(&self, order: u32) -> Self {
        Self { order, ..*self }
    }

    #[inline(always)]
    pub fn kind(&self) -> Kind {
        Kind(self.state & KIND)
    }

    #[inline(always)]
    pub fn phase(&self) -> Phase {
        Phase(self.state & !KIND)
    }

    #[inline(always)]
    pub fn set_phase(&mut self, phase: Phase) {
        self.state = self.state & KIND | phase.0;
    }

    /// Equal for records in one phase, of one kind and on one clock.
    #[inline(always)]
    pub fn group(&self) -> u16 {
        u16::from_le_bytes([self.state, self.clock])
    }

    #[inline(always)]
    pub fn is_live(&self) -> bool {
        self.state >= Phase::WAITING.0
    }

    #[inline(always)]
    pub fn is_waiting(&self) -> bool {
        self.phase() == Phase::WAITING
    }

    /// Whether it moves when its clock does.
    #[inline]
    pub fn is_running(&self) -> bool {
        self.state >= Phase::PLAYING.0 && self.speed != 0 && !self.flags.has(Flags::PAUSED)
    }

    /// Whether it moves now.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn moves_with(&self, clock: &ClockRecord) -> bool {
        self.is_running() && clock.is_running()
    }

    #[inline(always)]
    pub fn claim(&self) -> Claim {
        Claim { flags: self.flags, priority: self.priority }
    }

    /// Whether losing one channel to a claim is its end.
    #[inline]
    pub fn is_ended_by_loss(&self, claim: Claim) -> bool {
        self.is_single() || self.count() == 1 || !(claim.flags.has(Flags::TAKES_OVER) || self.flags.has(Flags::LOCKS))
    }

    #[inline(always)]
    pub fn is_forward(&self) -> bool {
        !self.flags.has(Flags::REVERSED)
    }

    /// Whether it is one segment on one channel, and so needs nothing of the pool.
    #[inline(always)]
    pub fn is_single(&self) -> bool {
        self.kind().index() < Kind::SEGMENTS
    }

    /// Whether it moves by its clock's steps, and is no function of time.
    #[inline(always)]
    pub fn is_stepped(&self) -> bool {
        self.kind() == Kind::PHYSICS
    }

    /// Whether its clock must stop at each step for it.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn is_stepping(&self) -> bool {
        self.is_stepped() && self.is_running() && !self.flags.has(Flags::RESTED)
    }

    #[inline(always)]
    pub fn handle(&self, slot: Slot) -> Playback {
        Playback { index: slot.0 as u32, order: self.order }
    }

    #[inline(always)]
    pub fn free(&mut self, link: Index) {
        (self.state, self.link) = (Phase::FREE.0, link);
    }

    #[inline(always)]
    pub fn next_free(&self) -> Index {
        self.link
    }

    /// Leaves it where it is, as a record of how it ended.
    #[inline]
    pub fn keep(&mut self, reason: Option<CancelReason>, own_time: u32) {
        self.anchor = self.anchor.wrapping_sub(own_time);
        self.code = reason.map_or(0, |reason| reason as u8);
        self.set_phase(if reason.is_some() { Phase::CANCELLED } else { Phase::COMPLETED });
    }

    pub fn reason(&self) -> CancelReason {
        CancelReason::from_code(self.code)
    }
}

/// Singles.
impl Record {
    /// Makes it one that plays on a channel at normal speed.
    #[inline(always)]
    pub fn make_single(&mut self, kind: Kind, claim: Claim, channel: usize, repeat: u16) {
        (self.state, self.link) = (Phase::PLAYING.0 | kind.0, channel as Index);
        (self.flags, self.priority) = (claim.flags, claim.priority);
        (self.passes, self.speed) = (u32::from(repeat) << 16, NORMAL_SPEED);
    }

    /// It is past the last channel once that has been released.
    #[inline(always)]
    pub fn channel(&self) -> usize {
        self.link as usize
    }

    #[inline(always)]
    pub fn has_channel(&self) -> bool {
        self.link != NONE
    }

    #[inline(always)]
    pub fn drop_channel(&mut self) {
        self.link = NONE;
    }

    #[inline(always)]
    pub fn law(&self) -> Law {
        Law { kind: self.kind(), variant: self.code }
    }

    #[inline(always)]
    pub fn set_variant(&mut self, variant: u8) {
        self.code = variant;
    }

    /// Whether its channel has the value that it will keep for the rest of its pass.
    #[inline(always)]
    pub fn is_level(&self) -> bool {
        let is_gliding_curve = self.state == Phase::GLIDING.0 | Kind::CURVE.0;
        is_gliding_curve && self.segment.from == self.segment.to && self.flags.has(Flags::STARTED)
    }

    /// Whether it has glided forward out of the pass of its anchor and into the next, so that its lane can start over.
    #[inline(always)]
    pub fn has_lapped(&self, now: u32) -> bool {
        const DECIDING: Flags = Flags::STARTED.or(Flags::DELAYED).or(Flags::REVERSED);
        let (length, has_more) =
            (self.length(), self.flags.has(Flags::ENDLESS) | (self.passes & PASS != self.passes >> 16));
        let into_next = now.wrapping_sub(self.anchor).wrapping_sub(length);
        // A yoyo turns exactly on its goal, which no kernel gives.
        let is_on_turn = into_next == 0 && self.falls_next();
        self.phase() == Phase::GLIDING
            && self.flags.0 & DECIDING.0 == Flags::STARTED.0
            && has_more
            && into_next < length
            && length < HORIZON
            && !is_on_turn
    }

    /// Whether its time runs down in the pass after that of its anchor, if it goes forward.
    #[inline(always)]
    pub fn falls_next(&self) -> bool {
        self.flags.has(Flags::YOYO) & self.passes.is_multiple_of(2)
    }

    /// Anchors one that [has lapped](Self::has_lapped) to the pass that it is in.
    #[inline(always)]
    pub fn enter_next_pass(&mut self) {
        self.flags.set(Flags::FALLING, self.falls_next());
        (self.anchor, self.passes) = (self.anchor.wrapping_add(self.length()), self.passes.wrapping_add(1));
    }

    /// How far it has got when its own time reads `now`.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn progress(&self, now: u32) -> Progress {
        let behind = now.wrapping_sub(self.anchor);
        let units = if self.flags.has(Flags::DELAYED) { self.passes & PASS } else { 0 };
        let since = behind.wrapping_sub(units << DELAY_UNIT);
        if behind >> DELAY_UNIT < units { Progress::Delayed(since.wrapping_neg()) } else { Progress::Travelled(since) }
    }

    /// Has one that goes forward be past its delay. Its anchor is left to the caller.
    #[inline(always)]
    pub fn start(&mut self) {
        if self.flags.has(Flags::DELAYED) {
            self.passes &= !PASS;
        }
        self.flags.set(Flags::DELAYED, false);
        self.flags.set(Flags::STARTED, true);
    }

    /// Has it enter as many of `count` more passes as it has left, and counts those.
    #[inline(always)]
    pub fn enter_passes(&mut self, mut count: u32) -> u32 {
        if !self.flags.has(Flags::ENDLESS) {
            count = count.min((self.passes >> 16).wrapping_sub(self.passes & PASS));
        }
        self.passes = self.passes.wrapping_add(count);
        count
    }

    /// Whether its time runs down in the pass of its anchor.
    #[inline(always)]
    pub fn is_falling(&self) -> bool {
        (self.flags.has(Flags::YOYO) && self.passes % 2 == 1) == self.is_forward()
    }

    /// Whether that is the pass that it starts with.
    #[inline]
    pub fn is_in_first_pass(&self) -> bool {
        match (self.flags.has(Flags::ENDLESS), self.is_forward()) {
            (true, _) => self.passes == 0,
            (false, true) => self.passes & PASS == 0,
            (false, false) => self.passes & PASS == self.passes >> 16,
        }
    }
}

/// Recipes and clips.
impl Record {
    #[inline(always)]
    pub fn pooled(&self) -> &Pooled {
        bytemuck::must_cast_ref(&self.segment)
    }

    #[inline(always)]
    pub fn pooled_mut(&mut self) -> &mut Pooled {
        bytemuck::must_cast_mut(&mut self.segment)
    }

    /// The channels that it still owns or, while it waits, the leaders that have yet to end.
    #[inline(always)]
    pub fn count(&self) -> Index {
        self.link
    }

    #[inline(always)]
    pub fn set_count(&mut self, count: Index) {
        self.link = count;
    }

    /// Whether it refers to a bank, as a pose does too.
    #[inline(always)]
    pub fn is_clip(&self) -> bool {
        self.kind().index() >= Kind::TIMED.index()
    }

    /// The slot of a clip's bank.
    #[inline(always)]
    pub fn bank(&self) -> u8 {
        self.code
    }

    pub fn set_bank(&mut self, slot: u8) {
        self.code = slot;
    }

    /// The steps that physics had taken at its anchor.
    #[inline(always)]
    pub fn steps(&self) -> u32 {
        self.passes
    }

    #[inline(always)]
    pub fn set_steps(&mut self, steps: u32) {
        self.passes = steps;
    }

    /// The steps that physics has taken by now.
    pub fn steps_taken(&self, clock: &ClockRecord) -> u32 {
        let is_counting = self.is_running() && !self.flags.has(Flags::DELAYED);
        self.passes.wrapping_add(if is_counting { clock.steps_for(self.anchor).wrapping_sub(self.anchor) } else { 0 })
    }
}

/// The timeline.
impl Record {
    /// Of one pass.
    #[inline(always)]
    pub fn length(&self) -> u32 {
        self.segment.length
    }

    #[inline]
    pub fn repeats(&self) -> bool {
        self.flags.has(Flags::ENDLESS) || self.passes >> 16 != 0
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn own_time(&self, clock: &ClockRecord) -> u32 {
        if self.is_running() { clock.time_at(self.speed) } else { 0 }
    }

    /// Its own ticks since its anchor. It is woken before they wrap.
    #[inline(always)]
    pub fn behind(&self, clock: &ClockRecord) -> u32 {
        self.own_time(clock).wrapping_sub(self.anchor)
    }

    /// Changes whether or how fast it runs, from now on. It keeps its clock's count of moving physics clips right.
    #[inline(always)]
    pub fn change(&mut self, clock: &mut ClockRecord, change: impl FnOnce(&mut Self)) {
        let (behind, was_stepping) = (self.behind(clock), self.is_stepping());
        change(self);
        if self.is_stepped() {
            clock.stepping = clock.stepping.wrapping_add(self.is_stepping().into()).wrapping_sub(was_stepping.into());
        } else {
            self.anchor = self.own_time(clock).wrapping_sub(behind);
        }
    }

    /// Physics is an endless run of one-step passes.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn cycle(&self) -> Cycle {
        let (length, last_pass) = match self.flags {
            _ if self.is_stepped() => (Ticks::STEP.get().into(), None),
            flags if flags.has(Flags::ENDLESS) => (self.length().into(), None),
            flags if flags.has(Flags::OPEN) => (Cycle::OPEN, Some(0)),
            _ => (self.length().into(), Some(self.passes >> 16)),
        };
        Cycle { length, last_pass, yoyo: self.flags.has(Flags::YOYO), is_last_lap: false }
    }

    /// What was left of its start delay at its anchor. Physics counts it in steps.
    #[inline]
    pub fn delay(&self) -> u64 {
        match self.flags.has(Flags::DELAYED) {
            false => 0,
            true if self.is_single() => u64::from(self.passes & PASS) << DELAY_UNIT,
            true => self.pooled().offset.into(),
        }
    }

    /// Where it was at its anchor.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn anchored(&self, cycle: &Cycle) -> Position {
        let entry = cycle.entry(self.is_forward());
        let offset = if self.is_single() { entry.offset } else { self.pooled().offset.into() };
        let place = match self.flags {
            flags if flags.has(Flags::DELAYED) => entry,
            flags if flags.has(Flags::ENDLESS) => Place { pass: self.passes, offset },
            flags if flags.has(Flags::OPEN) => Place { pass: 0, offset: u64::from(self.passes) << 32 | offset },
            _ => Place { pass: self.passes & PASS, offset },
        };
        Position { place, delay: self.delay() }
    }

    /// Where it is now.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn position(&self, clock: &ClockRecord) -> Position {
        if self.is_stepped() {
            let place = Place { pass: self.steps_taken(clock), offset: 0 };
            return Position { place, delay: (self.delay() as u32).saturating_mul(Ticks::STEP.get()).into() };
        }
        let (cycle, forward, behind) = (self.cycle(), self.is_forward(), u64::from(self.behind(clock)));
        let Position { place, delay } = self.anchored(&cycle);
        let Some(distance) = behind.checked_sub(delay) else { return Position { place, delay: delay - behind } };
        // One that has been put on the far edge of a pass stays in that pass until it is woken.
        let cycle = Cycle { is_last_lap: distance <= cycle.room(place, forward), last_pass: None, ..cycle };
        let cycle = if cycle.is_last_lap { cycle } else { self.cycle() };
        Position { place: cycle.travel(place, forward, distance).place, delay: 0 }
    }

    /// Puts it at `place` when its own time reads `now`, with its delay behind it.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn set_place(&mut self, place: Place, now: u32) {
        self.flags.set(Flags::DELAYED, false);
        self.passes = match self.flags {
            flags if flags.has(Flags::ENDLESS) => place.pass,
            flags if flags.has(Flags::OPEN) => (place.offset >> 32) as u32,
            _ => self.passes & !PASS | place.pass & PASS,
        };
        let offset = place.offset as u32;
        self.anchor = match (self.is_single(), self.is_forward()) {
            (true, true) => now.wrapping_sub(offset),
            (true, false) => now.wrapping_sub(self.length().wrapping_sub(offset)),
            (false, _) => {
                self.pooled_mut().offset = offset;
                now
            }
        };
    }

    /// Where finishing it would leave it.
    pub fn last_moment(&self, clock: &ClockRecord) -> Moment {
        self.cycle().last_moment(self.position(clock).place, self.is_forward())
    }

    /// Has it wait this long from when its own time reads `now`.
    pub fn set_delay(&mut self, delay: u32, now: u32) {
        if self.is_single() {
            return self.set_single_delay(delay, now);
        }
        self.anchor = now;
        self.set_pooled_delay(delay);
    }

    /// Has a recipe or clip that has not started wait this long from its anchor.
    #[inline]
    pub fn set_pooled_delay(&mut self, delay: u32) {
        self.flags.set(Flags::DELAYED, delay > 0);
        self.pooled_mut().offset = delay;
    }

    /// Has a single that has not started wait this long from when its own time reads `now`.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn set_single_delay(&mut self, delay: u32, now: u32) {
        let units = (delay >> DELAY_UNIT) + 1;
        self.flags.set(Flags::DELAYED, true);
        self.passes = self.passes & !PASS | units;
        self.anchor = now.wrapping_add(delay).wrapping_sub(units << DELAY_UNIT);
    }

    /// Has a recipe or clip that is played once, or for ever, be the other from its present pass on.
    pub fn set_endless(&mut self, is_endless: bool) {
        self.flags.set(Flags::ENDLESS, is_endless);
        self.passes = 0;
    }

    /// Has a new playback played once if it turns out to take no time.
    #[inline(always)]
    pub fn limit_passes(&mut self) {
        if self.length() == 0 {
            self.passes &= PASS;
            self.flags.set(Flags::ENDLESS, false);
        }
    }

    /// Puts a new playback at its entry, now that the length of a pass is known.
    #[inline]
    pub fn enter(&mut self) {
        self.limit_passes();
        if self.flags.has(Flags::REVERSED) && !self.flags.has(Flags::DELAYED) {
            self.passes |= self.passes >> 16;
            if !self.is_single() {
                self.pooled_mut().offset = self.length();
            }
        }
    }
}
