//! What a stage tells its caller.

use tweenlet::math::Scalar;
use tweenlet::stage::{Gauge, GaugeSource, Machine, Node, Scene, StageEvent};
use twl_gauge_source::*;
use twl_stage_event_kind::*;

use super::memory::twl_stage;
use super::question::twl_state;
use crate::play::events::twl_event;
use crate::status::Outcome;
use crate::status::twl_status::*;

/// What a stage's event tells of.
#[repr(u32)]
pub enum twl_stage_event_kind {
    /// An action removed the `node`, and those below it.
    TWL_STAGE_NODE_REMOVED = 0,
    /// An action of the `node`'s clip named a node, a clip, a label, a prefab or a scene that is not there.
    TWL_STAGE_ACTION_FAILED = 1,
    /// The fader in `scene` has covered the screen.
    TWL_STAGE_COVERED = 2,
    /// The fader in `scene` has ended, and is gone.
    TWL_STAGE_REVEALED = 3,
    TWL_STAGE_SCENE_SHOWN = 4,
    TWL_STAGE_SCENE_HIDDEN = 5,
    TWL_STAGE_MODAL_SHOWN = 6,
    /// The modal in `scene` has been hidden, or removed by a change of scene.
    TWL_STAGE_MODAL_HIDDEN = 7,
    /// The `machine`'s `state` has played to its end, or was stopped by name.
    TWL_STAGE_STATE_ENDED = 8,
    /// The `machine`'s `state` was replaced, lost its channels, or could not start when its turn came.
    TWL_STAGE_STATE_CANCELLED = 9,
    /// The `gauge` has a new logical `value`, from this `source`. A tween reports sixty times a second, and at its end.
    TWL_STAGE_GAUGE_CHANGED = 10,
    /// The user has let go of the `gauge`, at this `value`.
    TWL_STAGE_GAUGE_COMMITTED = 11,
    /// An action made the `node`, a copy of a prefab.
    TWL_STAGE_SPAWNED = 12,
    /// There was no room for what an action of the `node`'s clip was to make, so it did nothing.
    TWL_STAGE_NO_ROOM = 13,
}

/// Where a change of a gauge came from.
#[repr(u32)]
pub enum twl_gauge_source {
    /// A write, a tween, or a change of range.
    TWL_SOURCE_PROGRAM = 0,
    /// `twl_input_gauge`.
    TWL_SOURCE_USER = 1,
}

/// Something that happened on a stage. The fields that its kind has no use for are 0, and a handle may be stale by now.
#[repr(C)]
pub struct twl_stage_event<S> {
    kind: twl_stage_event_kind,
    node: Node,
    scene: Scene,
    machine: Machine,
    gauge: Gauge,
    state: twl_state,
    value: S,
    source: twl_gauge_source,
    /// Whether no other state is left of those that were applied with the one that ended.
    is_last: bool,
}

impl<S: Scalar> twl_stage_event<S> {
    fn new(event: StageEvent<S>) -> Outcome<Self> {
        let plain = |kind| {
            let (node, scene, machine, gauge) = Default::default();
            Self {
                kind,
                node,
                scene,
                machine,
                gauge,
                state: 0,
                value: S::ZERO,
                source: TWL_SOURCE_PROGRAM,
                is_last: false,
            }
        };
        Ok(match event {
            StageEvent::NodeRemoved(node) => Self { node, ..plain(TWL_STAGE_NODE_REMOVED) },
            StageEvent::ActionFailed(node) => Self { node, ..plain(TWL_STAGE_ACTION_FAILED) },
            StageEvent::Covered(scene) => Self { scene, ..plain(TWL_STAGE_COVERED) },
            StageEvent::Revealed(scene) => Self { scene, ..plain(TWL_STAGE_REVEALED) },
            StageEvent::SceneShown(scene) => Self { scene, ..plain(TWL_STAGE_SCENE_SHOWN) },
            StageEvent::SceneHidden(scene) => Self { scene, ..plain(TWL_STAGE_SCENE_HIDDEN) },
            StageEvent::ModalShown(scene) => Self { scene, ..plain(TWL_STAGE_MODAL_SHOWN) },
            StageEvent::ModalHidden(scene) => Self { scene, ..plain(TWL_STAGE_MODAL_HIDDEN) },
            StageEvent::StateEnded { machine, state, is_last } => {
                Self { machine, state: state.to_bits(), is_last, ..plain(TWL_STAGE_STATE_ENDED) }
            }
            StageEvent::StateCancelled { machine, state } => {
                Self { machine, state: state.to_bits(), ..plain(TWL_STAGE_STATE_CANCELLED) }
            }
            StageEvent::GaugeChanged { gauge, value, source } => {
                let source = if source == GaugeSource::User { TWL_SOURCE_USER } else { TWL_SOURCE_PROGRAM };
                Self { gauge, value, source, ..plain(TWL_STAGE_GAUGE_CHANGED) }
            }
            StageEvent::GaugeCommitted { gauge, value } => Self { gauge, value, ..plain(TWL_STAGE_GAUGE_COMMITTED) },
            StageEvent::Spawned(node) => Self { node, ..plain(TWL_STAGE_SPAWNED) },
            StageEvent::NoRoom(node) => Self { node, ..plain(TWL_STAGE_NO_ROOM) },
            _ => return Err(TWL_UNSUPPORTED),
        })
    }
}

export!(
    /// What a `TWL_EVENT_STAGE` tells.
    fn twl_event_stage<S>(stage: &twl_stage, event: &twl_event, told: Out<twl_stage_event<S>>) -> Outcome {
        stage.typed_stage::<S>()?;
        told.put(twl_stage_event::new(event.notice()?.into())?)
    }
);
