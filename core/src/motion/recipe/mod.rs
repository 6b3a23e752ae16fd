//! Recipes: trees of steps, and the flat programs that they become when they are played.
//!
//! A playback owns its channels from the start, so every start value and length is settled then. From there on a
//! program is a pure function of time.

mod compile;
mod goal;
mod handover;
mod joints;
mod leaf;
mod op;
mod program;
mod reach;
mod retrace;
mod schedule;
mod tree;

pub use self::compile::MAX_STEPS_AND_GOALS;
pub use self::goal::{Goal, GoalList};
pub use self::joints::{locate, paths};
use self::leaf::Context;
pub use self::op::MAX_DEPTH;
use self::program::Program;
use self::reach::are_moves_near_enough;
pub use self::retrace::retraced;
pub use self::tree::{Body, Pace, Play, Step, StepList, Style};
use crate::engine::{
    BlockMut, Driver, EngineMut, Error, Flags, Handover, Moment, Options, Output, Playback, Query, Reading, Record,
    Rotations, Slot, Time, Timed, View, Way, Write, read_on_timeline, require, wake_on_timeline,
};
use crate::lanes::Kind;
use crate::math::{Scalar, Segment};

#[inline(always)]
pub const fn driver<S: Scalar>() -> &'static Driver {
    &const { driver_with::<S>(None) }
}

#[inline(always)]
pub const fn driver_with_rotations<S: Scalar>() -> &'static Driver {
    &const { driver_with::<S>(Some(joints::rotations::<S>())) }
}

const fn driver_with<S: Scalar>(rotations: Option<&'static Rotations>) -> Driver {
    let timed = Timed {
        wake: wake_on_timeline,
        evaluate: |engine, slot| engine.output(slot, None, evaluate::<S>),
        values: values::<S>,
        emit: |_, payload, _, span, emitter| Program(payload).emit(span, emitter),
        jumped: |_, _| {},
        unseen: Some(unseen::<S>),
        rotations,
    };
    Driver {
        kind: Kind::RECIPE,
        tier: rotations.is_some() as u8,
        inherit: handover::inherit::<S>,
        begin: begin::<S>,
        read: read::<S>,
        digest: |view, slot, digest| digest(view.block(view.record(slot)).payload),
        time: Time::Timed(timed),
    }
}

pub fn play<S: Scalar>(engine: &mut EngineMut, step: &Step<S>, options: &Options) -> Result<Playback, Error> {
    let draft = build(engine, step, options)?;
    if let Some(moves) = engine.head.drivers.kernels.of(Kind::MOVE).and_then(|kernel| kernel.moves) {
        let values = (!options.has_leaders()).then_some(&*engine.channels.values);
        require(are_moves_near_enough::<S>(Program(engine.block(&draft).payload), moves, values), Error::TooLong)?;
    }
    engine.play_built(&draft)
}

/// Builds a block at the pool's top, and returns the draft that goes with it.
#[inline]
pub fn build<S: Scalar>(engine: &mut EngineMut, step: &Step<S>, options: &Options) -> Result<Record, Error> {
    let (inner, outer) = step.split_timing(options)?;
    let mut draft = engine.draft(Kind::RECIPE, options, outer, false)?;
    engine.head.drivers.bring(driver::<S>());
    engine.build(&mut draft, options, &|out, find, drivers| {
        compile::compile(step, inner, options, (out, find, drivers))
    })?;
    Ok(draft)
}

fn begin<S: Scalar>(engine: &mut EngineMut, slot: Slot) {
    let Some(record) = engine.playbacks.get_mut(slot.0) else { return };
    let payload = BlockMut::of(engine.pool.body_mut(record.pooled().block), record.pooled()).payload;
    let context = Context { drivers: &engine.head.drivers, host: engine.host };
    let shorten = |channel: usize, law, segment: &mut Segment, rounding| {
        if let Some(limiter) = engine.head.drivers.limiter() {
            (limiter.shorten)(engine.head, engine.extras, channel, law, segment, rounding);
        }
    };
    let outline = schedule::resolve::<S>(payload, engine.channels.values, record.delay() == 0, context, &shorten);
    record.flags.set(Flags::OPEN, outline.is_open);
    record.flags.set(Flags::SHOWS_IN_DELAY, true);
    record.pooled_mut().length = outline.length;
    record.enter();
}

fn evaluate<S: Scalar>(output: &mut Output, block: BlockMut, moment: Moment) {
    let context = Context { drivers: output.drivers, host: output.host };
    let until = Program(block.payload).walk(0, Some(moment), &mut |leaf, moment| {
        if output.is_delayed && !leaf.op.holds_start() {
            return;
        }
        let moving = moment.and_then(|moment| Some((moment.time as u32, moment.rising?)));
        if let Some((elapsed, rising)) = moving.filter(|_| leaf.has_lanes()) {
            for (nth, part) in leaf.parts.iter().enumerate() {
                if output.owns(part.channel as usize) {
                    output.follow(part.channel as usize, &leaf.segment(nth, context), elapsed, Way::of(rising));
                }
            }
        } else {
            leaf.values::<S>(moment, 0, context, &mut |channel, value| {
                if output.owns(channel) {
                    output.hold(channel, value, if moving.is_some() { 1 } else { u64::MAX });
                }
            });
        }
    });
    output.wake_within(until);
    output.rearm();
}

fn values<S: Scalar>(view: &View, record: &Record, moment: Moment, write: Write) {
    let context = Context { drivers: &view.head.drivers, host: view.host };
    let program = Program(view.block(record).payload);
    program.walk(0, Some(moment), &mut |leaf, moment| leaf.values::<S>(moment, 0, context, write));
}

/// The value that a channel is held at during the playback's delay, if it is.
pub fn held_start<S: Scalar>(view: &View, record: &Record, channel: usize, moment: Moment) -> Option<u32> {
    let (context, mut held) = (Context { drivers: &view.head.drivers, host: view.host }, None);
    Program(view.block(record).payload).walk(0, Some(moment), &mut |leaf, moment| {
        if leaf.op.holds_start() {
            leaf.values::<S>(moment, 0, context, &mut |own, value| {
                held = if own == channel { Some(value) } else { held }
            });
        }
    });
    held
}

fn unseen<S: Scalar>(view: &View, slot: Slot, moment: Moment) -> u64 {
    let (context, mut least) = (Context { drivers: &view.head.drivers, host: view.host }, u32::MAX);
    let until = Program(view.block(view.record(slot)).payload).walk(0, Some(moment), &mut |leaf, moment| {
        let Some(Moment { time, rising: Some(rising), .. }) = moment else { return };
        for (nth, part) in leaf.parts.iter().enumerate() {
            let channel = part.channel as usize;
            if least > 0 && view.channels.is_owned_by(channel, slot) {
                let (limits, shown) = (view.limits(channel), view.channels.value(channel));
                least = least.min(leaf.unseen::<S>(nth, (time as u32, rising), &limits, shown, context));
            }
        }
    });
    until.min(least.into())
}

fn read<S: Scalar>(view: &View, record: &Record, query: Query) -> Option<Handover> {
    let (context, shown) =
        (Context { drivers: &view.head.drivers, host: view.host }, view.channels.value(query.channel));
    read_on_timeline(view, record, query, &|_, _, moment| {
        let mut reading = None;
        Program(view.block(record).payload).walk(0, Some(moment), &mut |leaf, moment| {
            if let Some(Moment { time, rising: Some(rising), .. }) = moment
                && let Some(nth) = leaf.parts.iter().position(|part| part.channel as usize == query.channel)
            {
                let mut handover = leaf.handover::<S>(nth, time as u32, shown, context);
                handover.velocity =
                    S::velocity_to_words(query.scale::<S>(S::velocity_from_words(handover.velocity), rising));
                reading = Some(Reading { handover, is_setting_off: time == 0 && rising && !leaf.op.is_thrown() });
            }
        });
        reading
    })
}
