//! A baked clip as Python data: the inverse of baking.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use tweenlet::clip::{Action, Argument, Clip, ClipKind, Mark, Mode, PhysicsKey, Shape, TimedKey, Track, Values};
use tweenlet::math::{Factor, Scalar, Smoothing};

use crate::convert::{VALUE_KINDS, error, seconds, tidy};
use crate::rig::compact_rows;

/// The fields of a key, and its value as numbers.
type Key<'py> = (Bound<'py, PyDict>, Vec<f64>);

fn unknown() -> PyErr {
    error("the bank holds something that the Python package does not know")
}

pub fn smoothing(smoothing: Smoothing) -> (f64, f64) {
    (tidy_factor(smoothing.power()), tidy_factor(smoothing.damp()))
}

fn tidy_factor(factor: Factor) -> f64 {
    let mut rounded = (0..10).filter_map(|digits| format!("{:.digits$}", factor.to_f64()).parse().ok());
    rounded.find(|&short| Factor::new(short) == Some(factor)).unwrap_or(factor.to_f64())
}

pub fn clip<'py, S: Scalar>(py: Python<'py>, clip: &Clip<S>) -> PyResult<Bound<'py, PyDict>> {
    let fields = PyDict::new(py);
    let timed = |mark: Mark| (mark.name().to_owned(), seconds(mark.time().into()));
    fields.set_item("name", clip.name())?;
    fields.set_item("paused", clip.starts_paused())?;
    fields.set_item("priority", clip.priority())?;
    fields.set_item("tracks", clip.tracks().map(|each| track(py, &each)).collect::<PyResult<Vec<_>>>()?)?;
    fields.set_item("compact", compact_rows(clip))?;
    match clip.kind() {
        ClipKind::Timed { duration } => {
            fields.set_item("duration", duration.to_seconds())?;
            fields.set_item("delay", seconds(clip.delay().into()))?;
            fields.set_item("labels", clip.labels().map(timed).collect::<Vec<_>>())?;
            fields.set_item("loops", clip.loops())?;
            fields.set_item("cues", clip.cues().map(timed).collect::<Vec<_>>())?;
        }
        ClipKind::Physics { smoothing } => {
            fields.set_item("smoothing", self::smoothing(smoothing))?;
            fields.set_item("delay", clip.delay())?;
            fields.set_item("labels", clip.labels().map(|mark| (mark.name(), mark.time())).collect::<Vec<_>>())?;
        }
        _ => return Err(unknown()),
    }
    Ok(fields)
}

pub fn arguments<'py, S: Scalar>(py: Python<'py>, action: &Action<S>) -> PyResult<Bound<'py, PyTuple>> {
    let arguments = action.arguments().map(|argument| match argument {
        Argument::Number(number) => tidy(number).into_bound_py_any(py),
        Argument::Bool(truth) => truth.into_bound_py_any(py),
        Argument::Text(text) => text.into_bound_py_any(py),
        _ => Err(unknown()),
    });
    PyTuple::new(py, arguments.collect::<PyResult<Vec<_>>>()?)
}

fn track<'a, 'py, S: Scalar>(
    py: Python<'py>,
    track: &Track<'a, S>,
) -> PyResult<(&'a str, &'static str, Vec<Key<'py>>)> {
    let (kind, _) = VALUE_KINDS.iter().find(|(_, kind)| *kind == track.kind()).ok_or_else(unknown)?;
    let timed = track.timed().into_iter().flat_map(|track| track.keys()).map(|key| timed_key(py, &key));
    let physics = track.physics().into_iter().flat_map(|track| track.keys()).map(|key| physics_key(py, &key));
    Ok((track.name(), kind, timed.chain(physics).collect::<PyResult<_>>()?))
}

fn floats<S: Scalar>(values: Values<S>) -> Vec<f64> {
    values.iter().map(tidy).collect()
}

fn timed_key<'py, S: Scalar>(py: Python<'py>, key: &TimedKey<S>) -> PyResult<Key<'py>> {
    let fields = PyDict::new(py);
    fields.set_item("time", key.time.to_seconds())?;
    match key.shape {
        Shape::Hold => fields.set_item("ease", "hold"),
        Shape::Eased(easing) => fields.set_item("ease", easing.to_string()),
        Shape::Hermite { leave, arrive } => fields.set_item("tangents", (floats(leave), floats(arrive))),
        Shape::Bezier { handles } => fields.set_item("handles", floats(handles).as_chunks::<4>().0),
        _ => Err(unknown()),
    }?;
    Ok((fields, floats(key.values)))
}

fn physics_key<'py, S: Scalar>(py: Python<'py>, key: &PhysicsKey<S>) -> PyResult<Key<'py>> {
    let (mode, bounce) = match key.mode {
        Mode::Smooth => ("smooth", None),
        Mode::Linear => ("linear", None),
        Mode::Discrete => ("discrete", None),
        Mode::BounceBottom { gravity, rebound } => ("bounce_bottom", Some((gravity, rebound))),
        Mode::BounceTop { gravity, rebound } => ("bounce_top", Some((gravity, rebound))),
        _ => return Err(unknown()),
    };
    let fields = PyDict::new(py);
    fields.set_item("time", key.time)?;
    fields.set_item("mode", mode)?;
    fields.set_item("gravity", bounce.map(|(gravity, _)| tidy_factor(gravity)))?;
    fields.set_item("rebound", bounce.map(|(_, rebound)| tidy_factor(rebound)))?;
    fields.set_item("jump", key.jump)?;
    fields.set_item("speed", key.speed.map(tidy))?;
    fields.set_item("shift", key.shift)?;
    if let Some(action) = key.action {
        fields.set_item("action", (action.name(), arguments(py, &action)?))?;
    }
    Ok((fields, vec![tidy(key.value)]))
}
