//! Events and statuses, as Python objects.

use bytemuck::cast;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use tweenlet::math::{Scalar, Ticks};
use tweenlet::play::{self, CancelReason, EventKind, EventMask, PlaybackState};
use tweenlet::stage::{GaugeSource, StageEvent};

use crate::convert::seconds;
use crate::describe;
use crate::host::Stage;

/// The kind, the playback or 0, the time, and the fields that only this kind has.
pub type Event<'py> = (&'static str, u64, f64, Bound<'py, PyDict>);

pub fn event_mask(kind: &str) -> EventMask {
    match kind {
        "started" => EventMask::STARTED,
        "step_ended" => EventMask::STEP_ENDED,
        "looped" => EventMask::LOOPED,
        "cue" => EventMask::CUE | EventMask::CLIP_CUE,
        "action" => EventMask::ACTION,
        "rested" => EventMask::RESTED,
        "idle" => EventMask::IDLE,
        _ => EventMask::NONE,
    }
}

pub fn event<'py, S: Scalar>(py: Python<'py>, animator: &Stage<S>, event: play::Event) -> PyResult<Event<'py>> {
    let fields = PyDict::new(py);
    let kind = match event.kind {
        EventKind::Started => "started",
        EventKind::StepEnded { tag } => fields.set_item("name", tag).map(|()| "step_ended")?,
        EventKind::Looped { count } => fields.set_item("count", count).map(|()| "looped")?,
        EventKind::Cue { tag } => fields.set_item("name", tag).map(|()| "cue")?,
        EventKind::ClipCue(cue) => fields.set_item("name", animator.cue_name(cue)).map(|()| "cue")?,
        EventKind::Action(action) => {
            if let Some(action) = animator.action(action) {
                fields.set_item("name", action.name())?;
                fields.set_item("arguments", describe::arguments(py, &action)?)?;
            }
            "action"
        }
        EventKind::Dropped { count } => fields.set_item("count", count).map(|()| "dropped")?,
        EventKind::Rested => "rested",
        EventKind::Completed => "completed",
        EventKind::Cancelled(reason) => fields.set_item("reason", reason_name(reason)).map(|()| "cancelled")?,
        EventKind::Idle(clock) => fields.set_item("clock", cast::<_, u32>(clock)).map(|()| "idle")?,
        EventKind::Stage(notice) => stage_event::<S>(notice.into(), &fields)?,
        _ => "unknown",
    };
    Ok((kind, cast(event.playback), event.time.to_seconds(), fields))
}

fn stage_event<S: Scalar>(event: StageEvent<S>, fields: &Bound<PyDict>) -> PyResult<&'static str> {
    let (kind, field, subject): (_, _, u64) = match event {
        StageEvent::NodeRemoved(node) => ("node_removed", "node", cast(node)),
        StageEvent::ActionFailed(node) => ("action_failed", "node", cast(node)),
        StageEvent::Spawned(node) => ("spawned", "node", cast(node)),
        StageEvent::NoRoom(node) => ("no_room", "node", cast(node)),
        StageEvent::Covered(fader) => ("covered", "scene", cast(fader)),
        StageEvent::Revealed(fader) => ("revealed", "scene", cast(fader)),
        StageEvent::SceneShown(scene) => ("scene_shown", "scene", cast(scene)),
        StageEvent::SceneHidden(scene) => ("scene_hidden", "scene", cast(scene)),
        StageEvent::ModalShown(modal) => ("modal_shown", "scene", cast(modal)),
        StageEvent::ModalHidden(modal) => ("modal_hidden", "scene", cast(modal)),
        StageEvent::StateEnded { machine, state, is_last } => {
            fields.set_item("name", state.to_bits())?;
            fields.set_item("last", is_last)?;
            ("state_ended", "machine", cast(machine))
        }
        StageEvent::StateCancelled { machine, state } => {
            fields.set_item("name", state.to_bits())?;
            ("state_cancelled", "machine", cast(machine))
        }
        StageEvent::GaugeChanged { gauge, value, source } => {
            fields.set_item("value", value.to_f64())?;
            fields.set_item("source", if source == GaugeSource::User { "user" } else { "program" })?;
            ("gauge_changed", "gauge", cast(gauge))
        }
        StageEvent::GaugeCommitted { gauge, value } => {
            fields.set_item("value", value.to_f64())?;
            ("gauge_committed", "gauge", cast(gauge))
        }
        _ => return Ok("unknown"),
    };
    fields.set_item(field, subject).map(|()| kind)
}

fn reason_name(reason: CancelReason) -> &'static str {
    match reason {
        CancelReason::Stopped => "stopped",
        CancelReason::Replaced => "replaced",
        CancelReason::Overwritten => "overwritten",
        CancelReason::Unavailable => "unavailable",
        CancelReason::ChannelRemoved => "channel_removed",
        CancelReason::ClockCleared => "clock_cleared",
        CancelReason::BankRemoved => "bank_removed",
        CancelReason::ClipRemoved => "clip_removed",
        CancelReason::Refused => "refused",
        CancelReason::LeaderCancelled => "leader_cancelled",
        _ => "cancelled",
    }
}

#[derive(IntoPyObject)]
pub struct Status {
    state: &'static str,
    reason: Option<&'static str>,
    waiting: bool,
    resting: bool,
    reversed: bool,
    delay: f64,
    elapsed: f64,
    duration: f64,
    pass_index: u32,
    progress: f64,
    speed: f64,
    clock: u32,
}

impl<S: Scalar> From<play::Status<S>> for Status {
    fn from(status: play::Status<S>) -> Self {
        let (state, reason) = match status.state {
            PlaybackState::Paused => ("paused", None),
            PlaybackState::Completed => ("completed", None),
            PlaybackState::Cancelled(reason) => ("cancelled", Some(reason_name(reason))),
            _ => ("playing", None),
        };
        Self {
            state,
            reason,
            waiting: status.is_waiting,
            resting: status.is_resting,
            reversed: status.is_reversed,
            delay: status.delay.to_seconds(),
            elapsed: seconds(status.elapsed),
            duration: status.duration.map_or(f64::INFINITY, seconds),
            pass_index: status.pass,
            progress: status.progress.to_f64(),
            speed: status.speed.to_f64(),
            clock: cast(status.clock),
        }
    }
}

#[derive(IntoPyObject)]
pub struct ClockStatus {
    parent: Option<u32>,
    speed: f64,
    cap: Option<f64>,
    paused: bool,
    suspended: bool,
    playbacks: usize,
    remaining: f64,
}

impl From<play::ClockStatus> for ClockStatus {
    fn from(status: play::ClockStatus) -> Self {
        Self {
            parent: status.parent.map(cast),
            speed: status.speed.to_f64(),
            cap: status.cap.map(Ticks::to_seconds),
            paused: status.is_paused,
            suspended: status.is_suspended,
            playbacks: status.playbacks,
            remaining: status.remaining.map_or(f64::INFINITY, seconds),
        }
    }
}
