//! What a [stage](crate::stage) needs of an animator, beyond what any caller has.

use super::playbacks::goto;
use super::{ActionId, Animator, Channel, Clock, Error, Host, Memory, Notice, Playback, Resource, Wake};
use crate::clip::{Action, BankId};
use crate::engine::{Activity, Advance, Batch, Code, EngineMut, EventRecord, Push, SUSPENDED, Until, require};
use crate::math::{Scalar, random};
use crate::motion::physics::{self, Turn};
use crate::store::{Arena, Shared};

/// The most words of the pool that a clip of this many channels takes.
pub(crate) const fn clip_words(width: usize) -> usize {
    let (timed, physics) = (2 + 6 * width, 3 + 4 * width);
    Arena::<Shared>::BLOCK_WORDS + if timed > physics { timed } else { physics }
}

/// Room that several calls in a row will take.
#[derive(Clone, Copy, Default)]
pub(crate) struct Room {
    pub channels: usize,
    pub playbacks: usize,
    pub pool: usize,
}

/// Advancing.
impl<S: Scalar, M: Memory<S>, H: Host<S>> Animator<S, M, H> {
    pub(crate) fn begin_advance(&mut self, advance: &mut Advance) {
        let mut engine = self.engine_mut();
        engine.begin_advance();
        engine.serve_stepwise(advance);
        engine.queue.begin(Batch::Untimed);
    }

    pub(crate) fn end_advance(&mut self, advance: &mut Advance) {
        self.during(advance, &mut |engine, advance| engine.end_stepwise(advance));
        *advance = Advance::NONE;
        self.push(Push::Changed);
    }

    pub(crate) fn begin_turn(&mut self, playback: Playback) -> Option<Turn> {
        let mut engine = self.engine_mut();
        engine.find(playback).ok().and_then(|slot| Turn::pending(&mut engine, slot))
    }

    /// Steps on to the next action of a turn. When there is none, the turn is over.
    pub(crate) fn next_action(&mut self, turn: &mut Turn) -> Option<ActionId> {
        let mut engine = self.engine_mut();
        loop {
            let action = turn.next_action::<S>(&mut engine);
            if action.is_some() || !turn.end(&mut engine) {
                return action;
            }
        }
    }

    /// Has a clip do what it would for `this.METHOD` with the action's arguments. A condition that names neither a track
    /// nor a flag is `otherwise`.
    pub(crate) fn obey(
        &mut self,
        playback: Playback,
        action: &Action<S>,
        method: &[u8],
        otherwise: bool,
    ) -> Result<(), Error> {
        self.edit(|engine| {
            engine.find(playback).and_then(|slot| physics::obey(engine, slot, action, method, otherwise))
        })
    }

    /// Sends a clip to a label, and drops what is left of its delay.
    pub(crate) fn goto_at_once(&mut self, playback: Playback, label: &[u8]) -> Result<(), Error> {
        self.edit(|engine| engine.find(playback).and_then(|slot| goto(engine, slot, label, true)))
    }

    /// The host's ticks until an instant, if it will come by itself in an advance that has used `elapsed`.
    pub(crate) fn time_until(&self, until: Until, elapsed: u32) -> Option<u32> {
        let mut engine = self.engine();
        engine.elapsed = elapsed;
        engine.time_until(until)
    }

    /// When to come back for the same.
    pub(crate) fn wake_for(&self, until: Until) -> Wake {
        self.engine().wake_for(until)
    }

    /// Gives the events that calls have raised since the last one the advance's time, and then lends the engine.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(crate) fn during(&mut self, advance: &mut Advance, call: &mut dyn FnMut(&mut EngineMut, &mut Advance)) {
        let mut engine = self.engine_mut();
        (engine.is_advancing, engine.elapsed) = (true, advance.elapsed);
        engine.queue.retime(Batch::Untimed, advance.elapsed);
        call(&mut engine, advance);
        engine.queue.begin(Batch::Untimed);
        advance.elapsed = engine.elapsed;
    }
}

/// Clocks, channels and playbacks.
impl<S: Scalar, M: Memory<S>, H: Host<S>> Animator<S, M, H> {
    /// What a clock reads, in ticks. It wraps.
    pub(crate) fn now(&self, clock: Clock) -> Result<u32, Error> {
        let engine = self.engine();
        Ok(engine.clock(engine.find_clock(clock)?).now)
    }

    /// Whether the advance has stopped on one of the clock's steps.
    pub(crate) fn is_on_step(&self, clock: Clock) -> bool {
        let engine = self.engine();
        engine.find_clock(clock).is_ok_and(|index| engine.clock(index).has_stepped())
    }

    /// Whether a clock is `outer`, or runs inside that.
    pub(crate) fn runs_inside(&self, clock: Clock, outer: Clock) -> Result<bool, Error> {
        let view = self.engine();
        let (inner, outer) = (view.find_clock(clock)?, view.find_clock(outer)?);
        Ok(inner == outer || view.clocks_above(inner).any(|above| above == outer))
    }

    /// Stops a clock, apart from its own pause switch.
    pub(crate) fn suspend_clock(&mut self, clock: Clock, is_suspended: bool) {
        _ = self.change_clock(clock, |clock| clock.set_hold(SUSPENDED, is_suspended));
    }

    pub(crate) fn channel_at(&self, index: usize) -> Option<Channel> {
        self.channels().handle(index, self.head.capacity.handle_tag())
    }

    /// Undoes the latest `add_channel`, so that the next gives the same handle.
    pub(crate) fn take_back_channel(&mut self, channel: Channel) {
        let mut engine = self.engine_mut();
        engine.channels.take_back(&mut engine.head.roots.free_channel, channel.index());
    }

    /// Writes a channel without cancelling its owner.
    pub(crate) fn nudge(&mut self, channel: Channel, value: S) {
        self.engine_mut().channels.write(channel.index(), value.to_word());
        self.push(Push::IfChanged(channel.index()));
    }

    pub(crate) fn activity(&self, playback: Playback) -> Activity {
        self.engine().activity(playback)
    }

    /// Lets any other playback take a playback's channels.
    pub(crate) fn give_way(&mut self, playback: Playback) {
        let mut engine = self.engine_mut();
        engine.find(playback).into_iter().for_each(|slot| engine.give_way(slot));
    }

    /// The slot of the bank that a clip plays from, and where the clip is in that.
    pub(crate) fn clip_place(&self, playback: Playback) -> Option<(u8, u32)> {
        let engine = self.engine();
        let record = Some(engine.record(engine.find(playback).ok()?)).filter(|record| record.is_live())?;
        record.is_clip().then(|| (record.bank(), record.pooled().clip))
    }

    /// 32 random bits that depend on the seed and on these.
    pub(crate) fn draw(&self, [first, second]: [u32; 2]) -> u32 {
        random([self.head.roots.seed, first, second])
    }

    /// Makes sure that this many clocks can be added.
    pub(crate) fn reserve_clocks(&mut self, count: usize) -> Result<(), Error> {
        self.growing(|animator| {
            let engine = animator.engine();
            let free = engine.clocks.iter().enumerate().filter(|(index, clock)| !clock.is_in_use(*index));
            require(free.count() >= count, Error::Full(Resource::Clocks))
        })
    }

    pub(crate) fn emit(&mut self, notice: Notice) {
        let subject =
            Playback { index: notice.subject[0], order: notice.subject[1] }.tagged(self.head.capacity.handle_tag());
        let kind = if notice.is_ending { Code::STAGE_ENDING } else { Code::STAGE };
        self.engine_mut().raise(kind, |_| EventRecord::new(kind, subject, 0, notice.code, notice.data));
    }
}

/// Memory and banks.
impl<S: Scalar, M: Memory<S>, H: Host<S>> Animator<S, M, H> {
    /// Makes sure that there is this much room.
    pub(crate) fn reserve(&mut self, room: Room) -> Result<(), Error> {
        self.keep_pool_roomy();
        self.growing(|animator| {
            let mut engine = animator.engine_mut();
            let has_channels = engine.channels.has_free(engine.head.roots.free_channel, room.channels);
            require(has_channels, Error::Full(Resource::Channels))?;
            require(engine.view().has_free_records(room.playbacks), Error::Full(Resource::Playbacks))?;
            require(engine.make_room_in_pool(room.pool), Error::Full(Resource::Pool))
        })
    }

    /// The bytes of the bank that has this CRC.
    pub(crate) fn bytes_of(&self, crc: u32) -> Option<&[u8]> {
        self.memory.lend().1.bank(self.slot_with(crc)?)
    }

    /// The same, to be held while the animator changes.
    pub(crate) fn hold_bank(&mut self, crc: u32) -> Option<M::Slot> {
        self.hold_slot(self.slot_with(crc)?)
    }

    /// All the words. Those past the capacity's are the stage's, and stay at the end when memory grows.
    pub(crate) fn words(&self) -> &[u32] {
        self.memory.lend().0
    }

    pub(crate) fn words_mut(&mut self) -> &mut [u32] {
        self.memory.lend_mut().0
    }

    /// Gives memory that grows `count` words past the capacity's, which `fill` is given as zeroes beside the old.
    pub(crate) fn resize_annex(&mut self, count: usize, fill: &mut dyn FnMut(&[u32], &mut [u32])) {
        let own = self.head.capacity.words();
        self.memory.resize(own + count, &mut |from, to| {
            if let (Some(from), Some(to)) = (from.split_at_checked(own), to.split_at_mut_checked(own)) {
                to.0.copy_from_slice(from.0);
                fill(from.1, to.1);
            }
        });
    }

    pub(super) fn slot_with(&self, crc: u32) -> Option<u8> {
        let slot = self.bank_ids().position(|id| id.0[0] == crc && id != BankId::default())?;
        Some(slot as u8)
    }

    pub(crate) fn hold_slot(&mut self, slot: u8) -> Option<M::Slot> {
        self.memory.slots().get(usize::from(slot)).cloned()
    }
}
