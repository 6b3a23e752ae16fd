//! Sprites, and their queues of clips.

use tweenlet::math::Ticks;
use tweenlet::play::Channel;
use tweenlet::stage::{Request, RequestOutcome, Sprite};
use twl_request_outcome::*;

use super::home::twl_home;
use super::memory::twl_stage;
use crate::clip::clips::twl_clip;
use crate::math::time::twl_ticks;
use crate::play::options::{TWL_AS_AUTHORED, TWL_FOREVER};
use crate::pointers::offer;
use crate::sized::{Extensible, zeroed};
use crate::status::Outcome;
use crate::status::twl_status::*;

/// How many names a list of fallbacks may have.
pub const TWL_MAX_FALLBACKS: usize = 16;

fn with_names<'a, T>(names: impl Iterator<Item = &'a str>, call: impl FnOnce(&[&str]) -> Outcome<T>) -> Outcome<T> {
    let (mut room, mut count) = ([""; TWL_MAX_FALLBACKS], 0);
    for name in names {
        *room.get_mut(count).ok_or(TWL_OUT_OF_RANGE)? = name;
        count += 1;
    }
    call(room.get(..count).unwrap_or_default())
}

/// How a clip joins a sprite's queue. Start from `twl_request_defaults`.
#[repr(C)]
pub struct twl_request {
    size: u32,
    /// How long it stays there, seen or not: up to 8.2 hours, `TWL_FOREVER`, or by default `TWL_AS_AUTHORED`, one pass.
    lifetime: twl_ticks,
    /// If `has_priority`, this counts in place of the clip's.
    priority: i16,
    has_priority: u8,
}

// SAFETY: it is such a struct.
unsafe impl Extensible for twl_request {
    fn defaults() -> Self {
        Self { lifetime: TWL_AS_AUTHORED, ..zeroed() }
    }
}

impl twl_request {
    fn apply_to<'a>(&self, request: Request<'a>) -> Outcome<Request<'a>> {
        let request = match self.lifetime {
            TWL_AS_AUTHORED => request,
            TWL_FOREVER => request.forever(),
            lifetime => request.lifetime(Ticks::new(lifetime)),
        };
        Ok(if self.has_priority == 0 { request } else { request.priority(self.priority) })
    }
}

/// What became of a request.
#[repr(u32)]
pub enum twl_request_outcome {
    /// The clip has joined the queue, at its first frame.
    TWL_REQUEST_QUEUED = 0,
    /// It was in the queue. It goes on, for the longer of the two lifetimes.
    TWL_REQUEST_EXTENDED = 1,
    /// Another clip has that priority and stays, or the lifetime was zero.
    TWL_REQUEST_IGNORED = 2,
}

/// What a sprite is showing.
#[repr(C)]
pub struct twl_sprite_info {
    clip: twl_clip,
    /// How far into a pass it is.
    time: twl_ticks,
    /// Whether it does not loop, and has reached its last picture.
    is_finished: bool,
}

export!(
    /// Makes a sprite that drives a channel, and shows `idle` while its queue is empty. Its clips are those in the
    /// same folder of the same bank: if this one is "hero/idle", "run" means "hero/run".
    fn twl_add_sprite(
        stage: &mut twl_stage,
        home: twl_home,
        channel: Channel,
        idle: &twl_clip,
        sprite: Out<Sprite>,
    ) -> Outcome {
        sprite.put(either!(stage.stage_mut()?, |stage| stage.add_sprite(
            home.to_core()?,
            channel,
            idle.view()?.get()?
        ))?)
    }

    /// Removes a sprite. Its channel keeps the picture that it has.
    fn twl_remove_sprite(stage: &mut twl_stage, sprite: Sprite) -> Outcome {
        Ok(either!(stage.stage_mut()?, |stage| stage.remove_sprite(sprite))?)
    }

    /// Queues the first of these clips that the sprite has. The highest priority shows; a clip that it interrupts goes
    /// on from where it was afterwards. `request` and `outcome` may be NULL.
    fn twl_request_clip(
        stage: &mut twl_stage,
        sprite: Sprite,
        names: &[&str; count],
        count: usize,
        request: Option<Given<twl_request>>,
        outcome: Option<Out<twl_request_outcome>>,
    ) -> Outcome {
        let result = with_names(names, |names| {
            let request = request.map_or(Ok(Request::new(names)), |request| request.apply_to(Request::new(names)))?;
            Ok(either!(stage.stage_mut()?, |stage| stage.request_clip(sprite, request))?)
        });
        let result = match result? {
            RequestOutcome::Queued => TWL_REQUEST_QUEUED,
            RequestOutcome::Extended => TWL_REQUEST_EXTENDED,
            _ => TWL_REQUEST_IGNORED,
        };
        offer(outcome, result)
    }

    /// Shows another clip in place of the current one, as far through its pass and with its place in the queue.
    fn twl_switch_clip(stage: &mut twl_stage, sprite: Sprite, names: &[&str; count], count: usize) -> Outcome {
        with_names(names, |names| Ok(either!(stage.stage_mut()?, |stage| stage.switch_clip(sprite, names))?))
    }

    /// Sets what shows while the queue is empty. With no names, whatever showed last goes on.
    fn twl_set_idle_clip(stage: &mut twl_stage, sprite: Sprite, names: &[&str; count], count: usize) -> Outcome {
        with_names(names, |names| Ok(either!(stage.stage_mut()?, |stage| stage.set_idle_clip(sprite, names))?))
    }

    /// Sets whether a sprite neither advances nor ages while its node, or one above that, is not visible.
    fn twl_set_frozen_while_hidden(stage: &mut twl_stage, sprite: Sprite, is_frozen: bool) -> Outcome {
        Ok(either!(stage.stage_mut()?, |stage| stage.set_frozen_while_hidden(sprite, is_frozen))?)
    }

    /// Takes a clip out of the queue, if it is there.
    fn twl_dequeue_clip(stage: &mut twl_stage, sprite: Sprite, name: &str) -> Outcome {
        Ok(either!(stage.stage_mut()?, |stage| stage.dequeue_clip(sprite, name))?)
    }

    /// Takes whatever has this priority out of the queue.
    fn twl_dequeue_priority(stage: &mut twl_stage, sprite: Sprite, priority: i16) -> Outcome {
        Ok(either!(stage.stage_mut()?, |stage| stage.dequeue_priority(sprite, priority))?)
    }

    /// Empties the queue.
    fn twl_dequeue_all(stage: &mut twl_stage, sprite: Sprite) -> Outcome {
        Ok(either!(stage.stage_mut()?, |stage| stage.dequeue_all(sprite))?)
    }

    /// Whether a clip is in the queue.
    fn twl_is_queued(stage: &twl_stage, sprite: Sprite, name: &str, is_queued: Out<bool>) -> Outcome {
        is_queued.put(either!(stage.stage()?, |stage| stage.is_queued(sprite, name))?)
    }

    /// What a sprite is showing.
    fn twl_sprite_status(stage: &twl_stage, sprite: Sprite, info: Out<twl_sprite_info>) -> Outcome {
        info.put(either!(stage.stage()?, |stage| {
            let status = stage.sprite_status(sprite)?;
            twl_sprite_info {
                clip: twl_clip::lent(status.clip)?,
                time: status.time.get(),
                is_finished: status.is_finished,
            }
        }))
    }
);
