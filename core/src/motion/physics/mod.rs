//! Physics clips, which move by the steps of their clock.

mod actions;
mod ahead;
mod reload;
mod state;
mod step;

use bytemuck::Zeroable;

pub use self::actions::obey;
pub use self::ahead::ahead;
pub use self::reload::{carry_over, payload_words};
use self::state::{Cursor, Shared, replace_jump};
pub use self::step::Turn;
use crate::clip::{Clip, MAX_STEPS};
use crate::engine::{
    Digest, Driver, Error, Handover, Misfit, Options, Query, Record, Slot, Stepped, Time, Timing, View, require,
};
use crate::lanes::{Kind, stepped};
use crate::math::{Q16, Scalar, Smoothing, Ticks, wide};
use crate::store::{Builder, NoRoom};

#[inline(always)]
pub const fn driver<S: Scalar>() -> &'static Driver {
    &const {
        Driver {
            kind: Kind::PHYSICS,
            tier: 0,
            inherit: |_, _| {},
            begin: step::restart::<S>,
            read: read::<S>,
            digest,
            time: Time::Stepped(Stepped {
                step_all: step::step_all::<S>,
                step: step::step::<S>,
                jump: |engine, slot, time| _ = replace_jump(engine, slot, Some(time)),
                rewind: step::rewind::<S>,
            }),
        }
    }
}

/// Refuses what a physics clip cannot do, and turns a draft's delay into steps.
pub fn draft(draft: &mut Record, timing: Timing, options: &Options) -> Result<(), Error> {
    require(!timing.loops() && !timing.yoyo, Misfit::PhysicsRepeat)?;
    require(!options.is_reversed, Misfit::PhysicsReverse)?;
    require(options.fade == Ticks::ZERO, Misfit::PhysicsFade)?;
    require(!options.is_in_phase, Misfit::Phase)?;
    let steps = wide::divide(draft.delay() + u64::from(Ticks::STEP.get() / 2), Ticks::STEP.get());
    draft.set_pooled_delay(steps.min(MAX_STEPS));
    Ok(())
}

#[inline(always)]
pub fn write(out: &mut Builder, clip: &Clip<Q16>, smoothing: Smoothing) -> Result<(), NoRoom> {
    clip.tracks().try_for_each(|track| out.put(Cursor { track: track.offset(), ..Cursor::zeroed() }))?;
    out.put(Shared::new(smoothing))
}

/// The own clock of a track.
pub fn track_time(view: &View, slot: Slot, track: usize) -> Result<i32, Error> {
    let record = view.record(slot);
    require(record.is_live() && record.is_stepped(), Error::Unsupported)?;
    let cursor = view.block(record).cursors::<Cursor, Shared>().and_then(|(cursors, _)| cursors.get(track));
    Ok(cursor.ok_or(Error::UnknownTrack)?.lead.wrapping_add(record.steps_taken(view.clock(record.clock))) as i32)
}

/// A velocity that is only kept for a later key moves nothing.
fn read<S: Scalar>(view: &View, record: &Record, query @ Query { channel, .. }: Query) -> Option<Handover> {
    let (block, lane) = (view.block(record), view.lanes.get(channel));
    let nth = block.place_of(channel)?;
    let moves = block.cursors::<Cursor, Shared>()?.0.get(nth)?.is_resting == 0 && !stepped::is_still(&lane);
    moves.then(|| Handover::plain::<S>(query.scale::<S>(S::velocity_from_words(stepped::velocity(&lane)), true)))
}

fn digest(view: &View, slot: Slot, digest: Digest) {
    let block = view.block(view.record(slot));
    let Some((cursors, shared)) = block.cursors::<Cursor, Shared>() else { return };
    digest(bytemuck::must_cast_ref::<_, [u32; 3]>(shared));
    for (cursor, &channel) in cursors.iter().zip(block.channels) {
        if view.channels.is_owned_by(channel as usize, slot) {
            let lane = view.lanes.get(channel as usize);
            digest(&[stepped::keys_left(&lane), cursor.lead, cursor.is_resting]);
            digest(&stepped::velocity(&lane));
        }
    }
}
