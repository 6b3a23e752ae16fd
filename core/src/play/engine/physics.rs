//! Playing a physics clip. Lanes take the steps that only move a value or reach a plain key; the stepper
//! takes all the others.

use bytemuck::{Pod, Zeroable};

use super::{Engine, EngineMut, Telling, timed_clip};
use crate::clip::{Action, Clip, Command, Motion, Name, PhysicsTrack, Target, Track, ValueKind};
use crate::math::{Body, Factor, Scalar, Smoothing, pick, random};
use crate::play::lanes::{DUE, HORIZON, Stepped, Tag, has_come};
use crate::play::state::{Access, Block, Builder, EventRecord, Flags, Payload, PlaybackRecord, Source, record_mut};
use crate::play::{ActionId, Error};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Head {
    clip: u32,
    /// The time of the label to jump to on the next step, or [`NO_LABEL`].
    label: u32,
    power: i32,
    damp: i32,
}

const NO_LABEL: u32 = u32::MAX;

/// The value is the channel's; the velocity and the key are its lane's.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Cursor {
    track: u32,
    /// The track's clock, less the steps that the playback has taken.
    lead: u32,
    is_resting: u32,
}

/// Stands for the step when random shifts are drawn before the first.
const BEFORE_FIRST_STEP: u32 = u32::MAX;

type Parts = Payload<Head, Cursor>;

pub(super) fn write<S: Scalar>(out: &mut Builder, clip: &Clip<S>, smoothing: Smoothing) -> Result<(), Error> {
    let (power, damp) = (smoothing.power().to_bits(), smoothing.damp().to_bits());
    out.put(Head { clip: clip.offset(), label: NO_LABEL, power, damp })?;
    clip.tracks().try_for_each(|track| out.put(Cursor { track: track.offset(), ..Cursor::zeroed() }))
}

impl Head {
    #[inline]
    fn smoothing(&self) -> Option<Smoothing> {
        Smoothing::new(Factor::from_bits(self.power), Factor::from_bits(self.damp))
    }
}

impl<S: Scalar, A: Access> Engine<'_, S, A> {
    /// The steps that a physics playback has taken, and those left of its delay.
    pub(super) fn steps_taken(&self, record: &PlaybackRecord) -> (u32, u32) {
        let clock = self.clock(record.clock).filter(|_| record.is_running() && !record.flags.has(Flags::DELAYED));
        let since_anchor = clock.map_or(0, |clock| clock.steps_for(record.anchor).wrapping_sub(record.anchor));
        (record.passes.wrapping_add(since_anchor), record.delay())
    }

    pub fn track_time(&self, index: usize, track: usize) -> Result<i32, Error> {
        let record =
            self.playback(index).filter(|record| record.kind() == Source::Physics).ok_or(Error::Unsupported)?;
        let cursor = self.state.pool.block(record.source).and_then(|block| Parts::of(&block)?.1.get(track));
        Ok(cursor.ok_or(Error::UnknownTrack)?.lead.wrapping_add(self.steps_taken(record).0) as i32)
    }

    /// A velocity that is only kept for a later key moves nothing.
    pub(super) fn physics_velocity(&self, record: &PlaybackRecord, channel: usize) -> Option<S::Velocity> {
        let block = self.state.pool.block(record.source)?;
        let cursor = Parts::of(&block)?.1.get(block.channels.iter().position(|&own| own as usize == channel)?)?;
        let lane = self.state.channels.lanes.get(channel);
        (cursor.is_resting == 0 && !Stepped::<S>::is_still(&lane)).then(|| Stepped::<S>::velocity(&lane))
    }

    /// Gives `digest` the words that are logical state.
    pub(super) fn digest_physics(&self, index: usize, block: &Block, digest: &mut dyn FnMut(&[u32])) -> Option<()> {
        let (head, cursors) = Parts::of(block)?;
        digest(&[head.clip, head.label]);
        for (cursor, &channel) in cursors.iter().zip(block.channels) {
            if self.state.channels.is_owned_by(channel as usize, index) {
                let lane = self.state.channels.lanes.get(channel as usize);
                digest(&[Stepped::<S>::keys_left(&lane), cursor.lead, cursor.is_resting]);
                digest(&S::velocity_to_words(Stepped::<S>::velocity(&lane)));
            }
        }
        Some(())
    }

    /// Which of `count` labels a random goto takes.
    pub(super) fn draw_label(&self, order: u32, step: u32, count: u32) -> u32 {
        pick(random([self.roots.seed, !order, step]), count)
    }

    /// Whether the clip's own boolean track of that name, or else the flag, is not 0.
    pub(super) fn condition(&self, clip: &Clip<S>, channels: &[u32], name: &[u8]) -> bool {
        let is_it = |track: &Track<S>| track.kind() == ValueKind::Bool && track.name_bytes() == name;
        let own = clip.tracks().find(is_it).and_then(|track| channels.get(track.channels().start));
        let channel = own.map(|&channel| channel as usize).or_else(|| {
            let flag = self.state.flags.iter().find(|flag| flag.name == Name::of(name))?;
            self.state.channels.find(flag.channel).ok()
        });
        channel.is_some_and(|channel| self.state.channels.value(channel) != S::ZERO)
    }
}

#[inline(always)]
fn stepped<S: Scalar>(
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
        // A condition sees the clip's later booleans as they were before the step, so those wait their turn.
        is_linked: !track.is_bool(),
    }
}

/// How far one step has got through a playback's tracks.
struct Sweep {
    label: u32,
    next: usize,
    is_moving: bool,
}

/// A step that one playback is in the middle of.
pub(crate) struct Turn {
    pub(super) index: usize,
    before: PlaybackRecord,
    sweep: Sweep,
    /// Whether an action has stopped it or sent it to a label.
    was_told: bool,
}

impl<'a, S: Scalar> EngineMut<'a, S> {
    /// Puts every track at its first key, before its first step.
    pub(super) fn restart_physics(&mut self, index: usize) -> Option<()> {
        let record = self.change(index, |record| {
            record.passes = 0;
            record.flags.set(Flags::RESTED, false);
            record.flags.set(Flags::FRESH, true);
        })?;
        let (bank, bits) = (self.bank(record.code), random([self.roots.seed, record.order, BEFORE_FIRST_STEP]));
        let block = self.state.pool.block_mut(record.source)?;
        let (head, cursors) = Parts::of_mut(block.payload, block.channels.len())?;
        head.label = NO_LABEL;
        for (cursor, &channel) in cursors.iter_mut().zip(block.channels) {
            let track = PhysicsTrack::<S>::at(bank, cursor.track, head.smoothing()?)?;
            let motion = track.start(|shift| shift.draw(bits));
            *cursor = Cursor { track: cursor.track, lead: motion.time as u32, is_resting: 0 };
            if self.state.channels.is_owned_by(channel as usize, index) {
                let (_, lane) = stepped(&track, &motion, &track.target(0)?, (record.code, bank)).lane(0);
                self.state.channels.write(channel as usize, motion.value());
                self.state.channels.lanes.set(channel as usize, Tag::PARKED, &lane);
            }
        }
        Some(())
    }

    /// Makes the next step start with a jump to `label`.
    pub(super) fn set_label(&mut self, block: u32, label: u32) -> Option<()> {
        record_mut::<Head>(self.state.pool.block_mut(block)?.payload, 0)?.label = label;
        Some(())
    }

    /// Takes the step that a playback's clock has just completed, if it has and the playback has not.
    #[inline]
    pub(super) fn wake_physics(&mut self, index: usize) -> Option<()> {
        self.reach_step(index)?;
        self.take_step(index, Telling::AtOnce)
    }

    /// Moves a playback's anchor to the step that its clock has just completed. Gives `Some` if it is to take it.
    #[inline(always)]
    pub(super) fn reach_step(&mut self, index: usize) -> Option<()> {
        let record = self.state.playbacks.get_mut(index).filter(|record| record.is_stepping())?;
        let clock = self.state.clocks.get(usize::from(record.clock)).filter(|clock| clock.has_stepped())?;
        let skipped = clock.steps.wrapping_sub(core::mem::replace(&mut record.anchor, clock.steps)).checked_sub(1)?;
        if record.flags.has(Flags::DELAYED) {
            record.set_delay(record.offset.saturating_sub(1));
            return None;
        }
        record.passes = record.passes.wrapping_add(skipped);
        Some(())
    }

    /// Steps the tracks that are due, or all of them if the playback is fresh. Its anchor is now.
    #[inline]
    pub(super) fn take_step(&mut self, index: usize, telling: Telling) -> Option<()> {
        let mut turn = self.begin_step(index, telling)?;
        while self.step_to_action(&mut turn, telling).is_some() {}
        self.end_step(&turn, telling)
    }

    #[inline(always)]
    pub(super) fn begin_step(&mut self, index: usize, telling: Telling) -> Option<Turn> {
        let before = *self.playback(index)?;
        let record = self.state.playbacks.get_mut(index)?;
        record.passes = record.passes.wrapping_add(1);
        record.flags.set(Flags::FRESH, false);
        if !before.flags.has(Flags::STARTED) && telling != Telling::Silent {
            record.flags.set(Flags::STARTED, true);
            self.state.queue.push(EventRecord::new(EventRecord::STARTED, before.handle(index), self.elapsed, 0, 0));
        }
        self.state.due.set(index, false);

        let head: &mut Head = record_mut(self.state.pool.block_mut(before.source)?.payload, 0)?;
        let sweep = Sweep { label: core::mem::replace(&mut head.label, NO_LABEL), next: 0, is_moving: false };
        Some(Turn { index, before, sweep, was_told: false })
    }

    /// Steps tracks until one has run an action, which it returns.
    #[inline(always)]
    pub fn step_to_action(&mut self, turn: &mut Turn, telling: Telling) -> Option<ActionId> {
        let (action, channel, value) = self.step_tracks(turn.index, &turn.before, &mut turn.sweep)?;
        turn.was_told |= self.act(turn.index, &turn.before, action, telling).is_some();
        self.state.channels.write(channel, value);
        Some(ActionId { bank: turn.before.code, offset: action.offset_in(self.bank(turn.before.code)) })
    }

    #[inline(always)]
    pub(super) fn end_step(&mut self, turn: &Turn, telling: Telling) -> Option<()> {
        let is_moving = turn.sweep.is_moving;
        if turn.was_told || !is_moving { self.settle_after_step(turn.index, is_moving, telling) } else { Some(()) }
    }

    /// Goes on through the tracks, and stops at one whose key has an action. That is to run before the track's
    /// channel is given its new value.
    #[inline(always)]
    fn step_tracks(
        &mut self,
        index: usize,
        before: &PlaybackRecord,
        sweep: &mut Sweep,
    ) -> Option<(Action<'a, S>, usize, S)> {
        let (bank, seed, now, taken) = (self.bank(before.code), self.roots.seed, before.anchor, before.passes);
        let (block, channels) = (self.state.pool.block_mut(before.source)?, &mut self.state.channels);
        let (head, cursors) = Parts::of_mut(block.payload, block.channels.len())?;
        let (smoothing, is_jumping) = (head.smoothing()?, sweep.label != NO_LABEL);
        for (cursor, &channel) in cursors.get_mut(sweep.next..)?.iter_mut().zip(block.channels.get(sweep.next..)?) {
            sweep.next += 1;
            let channel = channel as usize;
            if !channels.is_owned_by(channel, index) || (cursor.is_resting != 0 && !is_jumping) {
                continue;
            }
            let lane = channels.lanes.get(channel);
            if !before.flags.has(Flags::FRESH) && !has_come(lane[DUE], now) {
                sweep.is_moving = true;
                continue;
            }
            let track = PhysicsTrack::<S>::at(bank, cursor.track, smoothing)?;
            let mut motion = Motion {
                body: Body { value: channels.value(channel), velocity: Stepped::<S>::velocity(&lane) },
                time: cursor.lead.wrapping_add(taken) as i32,
                key: track.key_before(Stepped::<S>::keys_left(&lane)),
                is_resting: false,
            };
            if is_jumping {
                track.jump(&mut motion, sweep.label);
            }
            let (target, action) =
                track.step_to_target(&mut motion, |shift| shift.draw(random([seed, before.order, taken])))?;

            let due = now.wrapping_add(target.quiet_steps(motion.time).min(HORIZON) + 1);
            let lead = (motion.time as u32).wrapping_sub(taken).wrapping_sub(1);
            *cursor = Cursor { track: cursor.track, lead, is_resting: motion.is_resting.into() };
            let (kind, lane) = stepped(&track, &motion, &target, (before.code, bank)).lane(due);
            let tag = if motion.is_resting { Tag::PARKED } else { Tag::new(kind, before.clock, false) };
            channels.lanes.set(channel, tag, &lane);
            sweep.is_moving |= !motion.is_resting;
            if let Some(action) = action {
                return Some((action, channel, motion.value()));
            }
            channels.write(channel, motion.value());
        }
        None
    }

    /// Raises an action's event. If it tells the playback itself to do something, does that and returns `Some`.
    #[inline(never)]
    fn act(&mut self, index: usize, before: &PlaybackRecord, action: Action<S>, telling: Telling) -> Option<()> {
        let bank = self.bank(before.code);
        if telling != Telling::Silent {
            let (playback, offset) = (before.handle(index), action.offset_in(bank));
            self.state.queue.push(EventRecord::new(EventRecord::ACTION, playback, self.elapsed, before.code, offset));
        }
        let block = self.state.pool.block(before.source)?;
        let clip = timed_clip::clip::<S>(block.payload, bank)?;
        let (label, is_paused) = match action.command(|count| self.draw_label(before.order, before.passes, count))? {
            Command::Stay => return None,
            Command::Stop => (None, true),
            Command::Play => (None, false),
            Command::GotoIf { condition, invert, .. } if self.condition(&clip, block.channels, condition) == invert => {
                return None;
            }
            Command::Goto { label } | Command::GotoIf { label, .. } => (Some(clip.find_label(label)?), false),
        };
        if let Some(label) = label {
            self.set_label(before.source, label);
        }
        self.set_flags(index, Flags::PAUSED, is_paused);
        Some(())
    }

    /// Deals with a pause, a pending label, or all tracks having come to rest.
    #[inline(never)]
    fn settle_after_step(&mut self, index: usize, is_moving: bool, telling: Telling) -> Option<()> {
        let record = *self.playback(index)?;
        let is_jumping = Parts::of(&self.state.pool.block(record.source)?)?.0.label != NO_LABEL;
        if is_jumping || !record.is_running() {
            self.refresh(index);
        }
        if !is_jumping && !is_moving {
            self.set_flags(index, Flags::RESTED, true);
            if telling != Telling::Silent {
                self.state.queue.push(EventRecord::new(EventRecord::RESTED, record.handle(index), self.elapsed, 0, 0));
            }
            self.tell_followers(&record, true);
        }
        Some(())
    }
}
