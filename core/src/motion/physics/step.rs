//! One step of a physics clip. Lanes take the steps that only move a value or reach a plain key; here are the others.

use super::actions::{Occasion, Order, decide};
use super::state::{Cursor, Shared, replace_jump};
use crate::clip::{Action, Motion, PhysicsTrack, Target};
use crate::engine::{
    ActionId, BlockMut, ClockRecord, Code, Emission, EngineMut, EventRecord, Flags, NORMAL_SPEED, Slot,
};
use crate::lanes::stepped::{self, Stepped};
use crate::lanes::{DUE, HORIZON, Lane, Tag, has_come};
use crate::math::{Body, Scalar, random};

/// Puts every track at its first key, before its first step.
pub fn restart<S: Scalar>(engine: &mut EngineMut, slot: Slot) {
    replace_jump(engine, slot, None);
    engine.update(slot, |record| record.set_steps(0));
    rewind::<S>(engine, slot, usize::MAX);
}

/// Puts every track back at its first key. The clocks of those from `ahead` on gain a step: the one that is under way.
#[inline(never)]
pub fn rewind<S: Scalar>(engine: &mut EngineMut, slot: Slot, ahead: usize) {
    engine.set_flags(slot, Flags::RESTED, false);
    let Some(record) = engine.playbacks.get_mut(slot.0) else { return };
    record.flags.set(Flags::FRESH, true);
    let bank = engine.banks.bank(record.bank()).unwrap_or_default();
    // These shifts are drawn apart from those of any step.
    let (taken, bits) = (record.steps(), random([engine.head.roots.seed, record.order, !record.steps()]));
    let block = BlockMut::of(engine.pool.body_mut(record.pooled().block), record.pooled());
    let channels = block.channels;
    let Some((cursors, shared)) = block.cursors::<Cursor, Shared>() else { return };
    for (nth, (cursor, &channel)) in cursors.iter_mut().zip(channels).enumerate() {
        let Some(track) = PhysicsTrack::<S>::at(bank, cursor.track, shared.smoothing()) else { return };
        let (motion, channel) = (track.start(|shift| shift.draw(bits)), channel as usize);
        let lead = (motion.time as u32).wrapping_sub(taken).wrapping_add((nth >= ahead).into());
        *cursor = Cursor { track: cursor.track, lead, is_resting: 0 };
        if let Some(target) = track.target(0).filter(|_| engine.channels.is_owned_by(channel, slot)) {
            let (_, lane) = lane_of(&track, &motion, &target, (record.bank(), bank)).lane(record.clock, 0);
            engine.channels.write(channel, motion.value().to_word());
            engine.lanes.set(channel, Tag::PARKED, &lane);
        }
    }
}

/// Takes the step of each clock that has just completed one.
#[inline(never)]
pub fn step_all<S: Scalar>(engine: &mut EngineMut) {
    engine.step_lanes::<S>();
    // Whatever drives a flag goes first, so that conditions read the same in whatever order the rest go.
    for flag in 0..engine.head.capacity.flag_count() {
        let channel = engine.extras().flags.get(flag).and_then(|flag| engine.find_channel(flag.channel).ok());
        match channel.and_then(|channel| engine.channels.owner(channel)) {
            Some(owner) if !engine.record(owner).is_stepped() => engine.catch_up(owner),
            Some(owner) if engine.due.contains(owner.0) => wake::<S>(engine, owner),
            _ => {}
        }
    }
    engine.for_each_due(wake::<S>);
}

#[inline]
fn wake<S: Scalar>(engine: &mut EngineMut, slot: Slot) {
    for _ in 0..reach_step(engine, slot) {
        step::<S>(engine, slot, Emission::AtOnce);
        if engine.record(slot).speed == NORMAL_SPEED || !engine.record(slot).is_stepping() {
            return;
        }
        // Lanes keep their clock's pace.
        engine.refresh(slot);
    }
}

/// Moves a playback's anchor to the step that its clock has just completed, and counts the steps that it is to take.
#[inline(always)]
fn reach_step(engine: &mut EngineMut, slot: Slot) -> u32 {
    let Some((record, clock)) = engine.record_mut(slot) else { return 0 };
    if !record.is_stepping() || !clock.has_stepped() || record.anchor == clock.steps {
        return 0;
    }
    let skipped = clock.steps.wrapping_sub(core::mem::replace(&mut record.anchor, clock.steps)).wrapping_sub(1);
    let count = ClockRecord::part_step(clock.steps.wrapping_sub(1), record.speed).wrapping_add(record.speed) >> 16;
    let delay = record.delay() as u32;
    if delay > 0 {
        record.set_pooled_delay(delay.saturating_sub(count));
        return count.saturating_sub(delay);
    }
    record.set_steps(record.steps().wrapping_add(skipped));
    count
}

/// Steps the tracks that are due, or all of them if the playback is fresh. Its anchor is now.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub fn step<S: Scalar>(engine: &mut EngineMut, slot: Slot, emission: Emission) {
    let mut turn = Turn::new(engine, slot, emission);
    while turn.next_action::<S>(engine).is_some() {}
    turn.settle(engine);
}

/// A step that one playback is in the middle of.
pub struct Turn {
    slot: Slot,
    emission: Emission,
    /// Whether every track is to be stepped, due or not.
    is_fresh: bool,
    jump: Option<u32>,
    next_track: usize,
    is_moving: bool,
    /// Whether an action has stopped it or sent it to a label.
    has_obeyed: bool,
    /// Whether a stage is giving it its turn, and so decides the conditions that are paths.
    is_directed: bool,
    /// Whether an action has put every track back, after which all are to be stepped afresh.
    has_reset: bool,
    /// How many more a fast playback takes in this step of its clock.
    steps_left: u8,
}

impl Turn {
    /// Starts the step that a stage holds pending for a clip. If the clip is not moving, the step passes it by.
    pub fn pending(engine: &mut EngineMut, slot: Slot) -> Option<Self> {
        let (record, clock) = engine.record_mut(slot).filter(|(record, _)| record.is_live() && record.is_stepped())?;
        if clock.steps_for(record.anchor) == clock.steps {
            return None;
        }
        if !record.is_stepping() {
            let is_counting = record.is_running() && !record.flags.has(Flags::DELAYED);
            record.set_steps(record.steps_taken(clock).wrapping_add(is_counting.into()));
            record.anchor = clock.steps;
            return None;
        }
        engine.refresh(slot);
        let steps_left = reach_step(engine, slot).checked_sub(1)? as u8;
        Some(Self { steps_left, is_directed: true, ..Self::new(engine, slot, Emission::AtOnce) })
    }

    /// Ends such a step, and keeps the lanes from taking it too. Says whether another has begun.
    pub fn end(&mut self, engine: &mut EngineMut) -> bool {
        self.settle(engine);
        if engine.record(self.slot).is_live() {
            engine.refresh(self.slot);
        }
        let goes_on = self.steps_left > 0 && engine.record(self.slot).is_stepping();
        if goes_on {
            *self = Self {
                steps_left: self.steps_left - 1,
                is_directed: true,
                ..Self::new(engine, self.slot, Emission::AtOnce)
            };
        }
        goes_on
    }

    #[inline(always)]
    fn new(engine: &mut EngineMut, slot: Slot, emission: Emission) -> Self {
        let flags = engine.record(slot).flags;
        let starts = !flags.has(Flags::STARTED) && emission != Emission::Silent;
        engine.update(slot, |record| {
            record.set_steps(record.steps().wrapping_add(1));
            record.flags = flags.or(Flags::STARTED.only_if(starts));
            record.flags.set(Flags::FRESH, false);
        });
        if starts {
            engine.emit(slot, Code::STARTED, engine.elapsed, 0);
        }
        engine.due.set(slot.0, false);
        let (is_fresh, jump) = (flags.has(Flags::FRESH), replace_jump(engine, slot, None));
        Self {
            slot,
            emission,
            is_fresh,
            jump,
            next_track: 0,
            is_moving: false,
            has_obeyed: false,
            is_directed: false,
            has_reset: false,
            steps_left: 0,
        }
    }

    /// Steps tracks until one has run an action, which it returns.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn next_action<S: Scalar>(&mut self, engine: &mut EngineMut) -> Option<ActionId> {
        let (action, channel, value) = self.step_tracks::<S>(engine)?;
        Some(self.act(engine, &action, (channel, value)))
    }

    /// Goes on through the tracks, and stops at one whose key has an action. That is to run before the track's
    /// channel is given its new value.
    #[inline(always)]
    fn step_tracks<'a, S: Scalar>(&mut self, engine: &mut EngineMut<'a>) -> Option<(Action<'a, S>, usize, S)> {
        let record = engine.playbacks.get(self.slot.0).filter(|record| record.is_live() && record.is_stepped())?;
        let (bank, seed) = (engine.banks.bank(record.bank())?, engine.head.roots.seed);
        let (now, taken) = (record.anchor, record.steps().wrapping_sub(1));
        let block = BlockMut::of(engine.pool.body_mut(record.pooled().block), record.pooled());
        let channels = block.channels.get(self.next_track..)?;
        let (cursors, shared) = block.cursors::<Cursor, Shared>()?;
        for (cursor, &channel) in cursors.get_mut(self.next_track..)?.iter_mut().zip(channels) {
            self.next_track += 1;
            let channel = channel as usize;
            if !engine.channels.is_owned_by(channel, self.slot) || (cursor.is_resting != 0 && self.jump.is_none()) {
                continue;
            }
            let lane = engine.lanes.get(channel);
            if !self.is_fresh && !has_come(lane[DUE], now) {
                self.is_moving = true;
                continue;
            }
            let track = PhysicsTrack::<S>::at(bank, cursor.track, shared.smoothing())?;
            let mut motion = motion_of(&track, engine.channels.value(channel), &lane, cursor.lead.wrapping_add(taken));
            if let Some(time) = self.jump {
                track.jump(&mut motion, time);
            }
            let (target, action) =
                track.step_to_target(&mut motion, |shift| shift.draw(random([seed, record.order, taken])))?;

            let due = now.wrapping_add(target.quiet_steps(motion.time).min(HORIZON) + 1);
            let lead = (motion.time as u32).wrapping_sub(taken).wrapping_sub(1);
            *cursor = Cursor { track: cursor.track, lead, is_resting: motion.is_resting.into() };
            let (tag, lane) = lane_of(&track, &motion, &target, (record.bank(), bank)).lane(record.clock, due);
            engine.lanes.set(channel, if motion.is_resting { Tag::PARKED } else { tag }, &lane);
            self.is_moving |= !motion.is_resting;
            if let Some(action) = action {
                return Some((action, channel, motion.value()));
            }
            engine.channels.write(channel, motion.value().to_word());
        }
        None
    }

    /// Raises an action's event, does what it asks of the playback itself, and gives its track's channel its value.
    #[inline(never)]
    fn act<S: Scalar>(&mut self, engine: &mut EngineMut, action: &Action<S>, (channel, value): (usize, S)) -> ActionId {
        let (slot, record) = (self.slot, engine.record(self.slot));
        let id = ActionId { bank: record.bank(), offset: action.offset_in(engine.bank(record.bank())) };
        let event = EventRecord::new(Code::ACTION, record.handle(slot), engine.elapsed, id.bank, id.offset);
        let method = action.name_bytes().strip_prefix(b"this.");
        let method = method.filter(|_| !self.is_directed || action.path_condition().is_none());
        let now = Occasion { step: record.steps().wrapping_sub(1), otherwise: false, tracks: self.next_track };
        let order = method.and_then(|method| decide(&engine.view(), record, action, method, now));
        engine.channels.write(channel, value.to_word());
        if self.emission != Emission::Silent {
            engine.raise(Code::ACTION, |_| event);
        }
        match order {
            None | Some(Order::Nothing) => return id,
            Some(Order::Reset) => {
                rewind::<S>(engine, slot, self.next_track.wrapping_sub(1));
                (self.is_fresh, self.jump, self.has_reset) = (true, None, true);
                return id;
            }
            Some(Order::Goto(time)) => _ = replace_jump(engine, slot, Some(time)),
            Some(Order::Stop | Order::Play) => {}
        }
        engine.set_flags(slot, Flags::PAUSED, matches!(order, Some(Order::Stop)));
        self.has_obeyed = true;
        id
    }

    /// Deals with a pause, a pending jump, or all tracks having come to rest.
    #[inline]
    fn settle(&self, engine: &mut EngineMut) {
        let (slot, record) = (self.slot, engine.record(self.slot));
        if (self.is_moving && !self.has_obeyed && !self.has_reset) || !record.is_live() {
            return;
        }
        let is_jumping = self.has_reset
            || engine.block(record).cursors::<Cursor, Shared>().is_some_and(|(_, own)| own.jump().is_some());
        if is_jumping || !record.is_running() {
            engine.refresh(slot);
        }
        if !is_jumping && !self.is_moving {
            engine.set_flags(slot, Flags::RESTED, true);
            if self.emission != Emission::Silent {
                engine.emit(slot, Code::RESTED, engine.elapsed, 0);
            }
            engine.head.drivers.followers.into_iter().for_each(|followers| (followers.strike)(engine, slot, true));
        }
    }
}

/// That of a track that is not at rest.
#[inline(always)]
pub(super) fn motion_of<S: Scalar>(track: &PhysicsTrack<S>, value: u32, lane: &Lane, time: u32) -> Motion<S> {
    let body = Body { value: S::from_word(value), velocity: S::velocity_from_words(stepped::velocity(lane)) };
    Motion { body, time: time as i32, key: track.key_before(stepped::keys_left(lane)), is_resting: false }
}

#[inline(always)]
pub(super) fn lane_of<S: Scalar>(
    track: &PhysicsTrack<S>,
    motion: &Motion<S>,
    target: &Target<S>,
    (slot, bank): (u8, &[u8]),
) -> Stepped<S> {
    Stepped {
        body: motion.body,
        target: target.value,
        mode: target.mode,
        smoothing: track.smoothing,
        link: track.link(bank, motion.key),
        slot,
        // A condition sees the clip's later booleans as they were before the step, so those wait their turn. A key
        // that a reset has left behind never arrives: its lane is due only to test for rest.
        is_linked: !track.is_bool() && motion.time <= target.time,
    }
}
