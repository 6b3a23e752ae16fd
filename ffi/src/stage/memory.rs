//! Making a stage in its caller's buffer.

use core::ffi::c_void;

use tweenlet::math::Scalar;
use tweenlet::play::{Animate, Wake};
use tweenlet::stage::{SliceStage, StageCapacity};

use crate::play::head::{AnyStage, Body, Overrides, TypedStage, twl_animator};
use crate::play::memory::{Parts, Plan, twl_capacity};
use crate::pointers::place;
use crate::sized::Extensible;
use crate::status::twl_status::*;
use crate::status::{Outcome, require};

/// An animator with nodes, scenes, states, sprites and gauges. Every call for an animator takes one, and advances,
/// saves or restores all of it.
pub type twl_stage = twl_animator;

/// How much a stage can hold, on top of its animator's `twl_capacity`, which must allow for what is said here. Start
/// from `twl_stage_capacity_defaults`.
#[repr(C)]
pub struct twl_stage_capacity {
    size: u32,
    /// The roots of scenes and faders included. Each animated property takes a channel.
    nodes: u32,
    /// One for each channel of a node's clip that is no property, each `twl_delay`, and each channel that a machine's
    /// clips or held states key.
    fields: u32,
    /// Scenes, modals and faders. Each takes a clock and a node. A modal's fade takes a channel and a playback, and
    /// the built-in fader those and three steps.
    scenes: u32,
    /// The depth of the scene stack; if 0, as many as `scenes`.
    stack: u32,
    machines: u32,
    /// Those that are defined. Each takes a playback and its steps or tracks, and as much again while it plays.
    states: u32,
    /// The states that are active or waiting their turn; if 0, as many as `states`.
    runs: u32,
    rules: u32,
    /// Each takes a playback and a track, and all of them one more track.
    sprites: u32,
    /// The entries in all sprites' queues. An idle clip is one.
    requests: u32,
    /// Each takes a channel, and a playback while it moves.
    gauges: u32,
}

// SAFETY: it is such a struct.
unsafe impl Extensible for twl_stage_capacity {}

impl twl_stage_capacity {
    fn plan(&self, animator: &twl_capacity) -> Outcome<(Plan, StageCapacity)> {
        const { assert!(align_of::<AnyStage>() <= align_of::<twl_animator>()) };
        let mut plan = Plan::new(animator)?;
        let or = |count: u32, otherwise: u32| (if count == 0 { otherwise } else { count }) as usize;
        let capacity = StageCapacity::new(plan.capacity)
            .nodes(self.nodes as usize)
            .fields(self.fields as usize)
            .scenes(self.scenes as usize)
            .stack(or(self.stack, self.scenes))
            .machines(self.machines as usize)
            .states(self.states as usize)
            .runs(or(self.runs, self.states))
            .rules(self.rules as usize)
            .sprites(self.sprites as usize)
            .requests(self.requests as usize)
            .gauges(self.gauges as usize);
        (plan.stage, plan.words) = (size_of::<AnyStage>(), capacity.words());
        require(plan.words > 0, TWL_CAPACITY_TOO_LARGE).map(|()| (plan, capacity))
    }
}

const fn overrides<S: Scalar>() -> &'static Overrides {
    &const {
        Overrides {
            advance: |any, time| _ = any.get_mut().map(|stage: &mut TypedStage<S>| stage.advance(time)),
            advance_between_frames: |any, time| {
                _ = any.get_mut().map(|stage: &mut TypedStage<S>| stage.advance_between_frames(time));
            },
            next_wake: |any| any.get().map_or(Wake::Idle, TypedStage::<S>::next_wake),
            snapshot_size: |any| any.get().map_or(0, TypedStage::<S>::snapshot_size),
            snapshot: |any, buffer| Ok(any.get::<TypedStage<S>>()?.snapshot(buffer).map(drop)?),
            checksum: |any| any.get().map_or(0, TypedStage::<S>::checksum),
            remove_clock: |any, clock| Ok(any.get_mut::<TypedStage<S>>()?.remove_clock(clock)?),
        }
    }
}

export!(
    /// The bytes of memory that a stage takes, with its animator.
    fn twl_stage_size(animator: Given<twl_capacity>, capacity: Given<twl_stage_capacity>, size: Out<usize>) -> Outcome {
        size.put(capacity.plan(animator)?.0.bytes()?)
    }

    /// Makes a stage in `memory`, as `twl_animator_init` makes an animator.
    fn twl_stage_init<S>(
        animator: Given<twl_capacity>,
        capacity: Given<twl_stage_capacity>,
        memory: *mut c_void,
        size: usize,
        stage: Out<*mut twl_stage>,
    ) -> Outcome {
        let (plan, capacity) = capacity.plan(animator)?;
        let assemble = |Parts { stage, banks, host, words }: Parts| {
            let typed = SliceStage::<S>::new(capacity, words, banks)?.with_host(host);
            Ok(Body::Staged(place(stage, typed.into())?, overrides::<S>()))
        };
        // SAFETY: the caller's contract.
        stage.put(unsafe { plan.build::<S>(memory, size, assemble) }?)
    }
);
