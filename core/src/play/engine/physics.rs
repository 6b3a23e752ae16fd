//! Playing a physics clip. Lanes take the steps that only move a value or reach a plain key; the stepper
//! takes all the others.

use bytemuck::{Pod, Zeroable};

use super::{Editor, Engine, Telling, timed_clip};
use crate::clip::{Action, CRC, Clip, Command, Motion, PhysicsTrack, Target};
use crate::math::{Body, Factor, Scalar, Smoothing, pick, random};
use crate::play::Error;
use crate::play::lanes::{DUE, HORIZON, Stepped, Tag, has_come};
use crate::play::state::{
    Access, Block, Builder, EventRecord, Flags, PlaybackRecord, Source, record, record_mut, records, records_mut,
    words_for,
};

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

fn parts<'a>(block: &Block<'a>) -> Option<(&'a Head, &'a [Cursor])> {
    Some((record(block.payload, 0)?, records(block.payload, words_for::<Head>(1), block.channels.len())?))
}

#[inline(always)]
fn parts_mut(payload: &mut [u32], channels: usize) -> Option<(&mut Head, &mut [Cursor])> {
    let (head, cursors) = payload.split_at_mut_checked(words_for::<Head>(1))?;
    Some((record_mut(head, 0)?, records_mut(cursors, 0, channels)?))
}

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
        (record.passes.wrapping_add(clock.map_or(0, |clock| clock.steps.wrapping_sub(record.anchor))), record.delay())
    }

    pub fn track_time(&self, index: usize, track: usize) -> Result<i32, Error> {
        let record =
            self.playback(index).filter(|record| record.kind() == Source::Physics).ok_or(Error::Unsupported)?;
        let cursor = self.state.pool.block(record.source).and_then(|block| parts(&block)?.1.get(track));
        Ok(cursor.ok_or(Error::UnknownTrack)?.lead.wrapping_add(self.steps_taken(record).0) as i32)
    }

    /// A velocity that is only kept for a later key moves nothing.
    pub(super) fn physics_velocity(&self, record: &PlaybackRecord, channel: usize) -> Option<S::Velocity> {
        let block = self.state.pool.block(record.source)?;
        let cursor = parts(&block)?.1.get(block.channels.iter().position(|&own| own as usize == channel)?)?;
        let lane = self.state.channels.lanes.get(channel);
        (cursor.is_resting == 0 && !Stepped::<S>::is_still(&lane)).then(|| Stepped::<S>::velocity(&lane))
    }

    /// Gives `digest` the words that are logical state.
    pub(super) fn digest_physics(&self, index: usize, block: &Block, digest: &mut dyn FnMut(&[u32])) -> Option<()> {
        let (head, cursors) = parts(block)?;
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

    /// Whether the clip's own track of that name, or else the flag, is not 0.
    fn condition(&self, clip: &Clip<S>, channels: &[u32], name: &[u8]) -> bool {
        let own = clip.tracks().zip(channels).find(|(track, _)| track.name_bytes() == name);
        let channel = own.map(|(_, &channel)| channel as usize).or_else(|| {
            let flag = self.state.flags.iter().find(|flag| flag.name == CRC.checksum(name))?;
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

impl<'a, S: Scalar> Editor<'a, S> {
    /// Puts every track at its first key, before its first step.
    pub(super) fn restart_physics(&mut self, index: usize) -> Option<()> {
        let record = self.change(index, |record| {
            record.passes = 0;
            record.flags.set(Flags::RESTED, false);
            record.flags.set(Flags::FRESH, true);
        })?;
        let (bank, bits) = (self.bank(record.code), random([self.roots.seed, record.order, BEFORE_FIRST_STEP]));
        let block = self.state.pool.block_mut(record.source)?;
        let (head, cursors) = parts_mut(block.payload, block.channels.len())?;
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
        let record = self.state.playbacks.get_mut(index).filter(|record| record.is_stepping())?;
        let clock = self.state.clocks.get(usize::from(record.clock)).filter(|clock| clock.has_stepped())?;
        let behind = clock.steps.wrapping_sub(core::mem::replace(&mut record.anchor, clock.steps));
        if behind == 0 {
        } else if record.flags.has(Flags::DELAYED) {
            record.offset = record.offset.saturating_sub(1);
            record.flags.set(Flags::DELAYED, record.offset > 0);
        } else {
            record.passes = record.passes.wrapping_add(behind - 1);
            self.take_step(index, Telling::AtOnce);
        }
        Some(())
    }

    /// Steps the tracks that are due, or all of them if the playback is fresh. Its anchor is now.
    #[inline]
    pub(super) fn take_step(&mut self, index: usize, telling: Telling) -> Option<()> {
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
        let mut sweep = Sweep { label: core::mem::replace(&mut head.label, NO_LABEL), next: 0, is_moving: false };
        let mut was_told = false;
        while let Some(action) = self.step_tracks(index, &before, &mut sweep) {
            was_told |= self.act(index, &before, action, telling).is_some();
        }
        if was_told || !sweep.is_moving { self.settle_after_step(index, sweep.is_moving, telling) } else { Some(()) }
    }

    /// Goes on through the tracks, and stops after one whose key has an action.
    #[inline(always)]
    fn step_tracks(&mut self, index: usize, before: &PlaybackRecord, sweep: &mut Sweep) -> Option<Action<'a, S>> {
        let (bank, seed, now, taken) = (self.bank(before.code), self.roots.seed, before.anchor, before.passes);
        let (block, channels) = (self.state.pool.block_mut(before.source)?, &mut self.state.channels);
        let (head, cursors) = parts_mut(block.payload, block.channels.len())?;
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
            channels.write(channel, motion.value());
            sweep.is_moving |= !motion.is_resting;
            if action.is_some() {
                return action;
            }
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
        let draw = |count| pick(random([self.roots.seed, !before.order, before.passes]), count);
        let (label, is_paused) = match action.command(draw)? {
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
        let is_jumping = parts(&self.state.pool.block(record.source)?)?.0.label != NO_LABEL;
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
