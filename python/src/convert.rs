//! Numbers, times, names and errors, as they cross from Python.

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use tweenlet::clip::ValueKind;
use tweenlet::math::{Curve, Easing, EasingBuf, FineTicks, Q16, Scalar, ScalarKind, Ticks};

pyo3::create_exception!(tweenlet, Error, PyValueError, "Bad input, or a call that was refused and changed nothing.");

pub const VALUE_KINDS: [(&str, ValueKind); 6] = [
    ("number", ValueKind::Number),
    ("vector", ValueKind::Vector),
    ("color", ValueKind::Color),
    ("rotation", ValueKind::Rotation),
    ("bool", ValueKind::Bool),
    ("string", ValueKind::String),
];

/// One of two types, by scalar.
pub enum ByScalar<F, Q> {
    F32(F),
    Q16(Q),
}

impl<F, Q> ByScalar<F, Q> {
    pub fn f32(&self) -> Option<&F> {
        if let Self::F32(inner) = self { Some(inner) } else { None }
    }

    pub fn q16(&self) -> Option<&Q> {
        if let Self::Q16(inner) = self { Some(inner) } else { None }
    }
}

/// Compiles `$body` for each variant of a [`ByScalar`].
macro_rules! either {
    ($value:expr, $inner:ident => $body:expr) => {
        match $value {
            $crate::convert::ByScalar::F32($inner) => $body,
            $crate::convert::ByScalar::Q16($inner) => $body,
        }
    };
}

/// Calls a generic function with the scalar of that name.
macro_rules! in_scalar {
    ($name:expr, $function:ident($($argument:expr),*)) => {
        match $crate::convert::scalar_kind($name)? {
            tweenlet::math::ScalarKind::F32 => $function::<f32>($($argument),*),
            tweenlet::math::ScalarKind::Q16 => $function::<tweenlet::math::Q16>($($argument),*),
        }
    };
}

pub(crate) use {either, in_scalar};

pub fn error(message: impl Display) -> PyErr {
    // A name from a file must not break the line.
    let shown = |each: char| if each.is_control() { each.escape_debug().to_string() } else { each.into() };
    Error::new_err(message.to_string().chars().map(shown).collect::<String>())
}

/// Says where an error arose.
pub fn within(place: &str, cause: &PyErr) -> PyErr {
    Python::attach(|py| error(format!("{place}: {}", cause.value(py))))
}

/// Turns the core's errors into [`Error`].
pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T, E: std::error::Error> OrRaise<T> for Result<T, E> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(error)
    }
}

/// The choice that `name` stands for.
pub fn choose<T: Copy>(what: &str, name: &str, choices: &[(&str, T)]) -> PyResult<T> {
    choices.iter().find(|(known, _)| *known == name).map(|&(_, choice)| choice).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|(known, _)| format!("'{known}'")).collect();
        error(format!("{what} must be one of {}, got '{name}'", names.join(", ")))
    })
}

pub fn scalar_kind(name: &str) -> PyResult<ScalarKind> {
    choose("scalar", name, &[("f32", ScalarKind::F32), ("q16", ScalarKind::Q16)])
}

pub fn number<S: Scalar>(value: f64) -> PyResult<S> {
    S::from_f64(value).map_err(|range| error(format!("{range}, got {value:?}")))
}

pub fn numbers<S: Scalar>(values: &[f64]) -> PyResult<Vec<S>> {
    values.iter().copied().map(number).collect()
}

pub fn pair<S: Scalar>([x, y]: [f64; 2]) -> PyResult<[S; 2]> {
    Ok([number(x)?, number(y)?])
}

/// The shortest decimal that bakes to the same bits, which is most often what the author wrote.
pub fn tidy<S: Scalar>(value: S) -> f64 {
    let shortest = value.to_string().parse().ok();
    shortest.filter(|&short| S::from_f64(short).is_ok_and(|baked| baked == value)).unwrap_or(value.to_f64())
}

pub fn speed(factor: f64) -> PyResult<Q16> {
    Q16::from_f64(factor).or(Err(tweenlet::play::Error::Speed)).or_raise()
}

pub fn easing<S: Scalar>(text: &str) -> PyResult<EasingBuf<S>> {
    text.parse().map_err(|cause| {
        let shown = text.char_indices().nth(60).map_or(text.into(), |(end, _)| format!("{}...", &text[..end]));
        error(format!("easing '{shown}': {cause}"))
    })
}

pub fn curve(text: &str, what: &str) -> PyResult<Curve> {
    match easing::<f32>(text)?.as_easing() {
        Easing::Curve(curve) => Ok(curve),
        _ => Err(error(format!("{what} takes a named curve such as 'out_cubic', got '{text}'"))),
    }
}

pub fn duration(seconds: f64, what: &str) -> PyResult<Ticks> {
    let longest = Ticks::MAX.to_seconds().floor();
    Ticks::from_seconds(seconds)
        .ok_or_else(|| error(format!("{what} must be from 0 to {longest} seconds, got {seconds:?}")))
}

pub fn fine_duration(seconds: f64, what: &str) -> PyResult<FineTicks> {
    duration(seconds, what).map(|_| FineTicks::from_seconds(seconds).unwrap_or_default())
}

/// The ticks to an instant, which may lie further off than any duration.
pub fn instant(seconds: f64) -> PyResult<u64> {
    if seconds.is_finite() && seconds >= 0.0 {
        Ok((seconds * f64::from(Ticks::PER_SECOND)).round() as u64)
    } else {
        Err(error(format!("a time must be finite and not negative, got {seconds:?}")))
    }
}

pub fn seconds(ticks: u64) -> f64 {
    ticks as f64 / f64::from(Ticks::PER_SECOND)
}

/// A whole number that must fit `T`, refused with [`Error`] rather than `OverflowError`.
pub fn whole<T: TryFrom<i64>>(value: f64, what: &str) -> PyResult<T> {
    let fitted = (value.fract() == 0.0).then(|| T::try_from(value as i64).ok()).flatten();
    fitted.ok_or_else(|| error(format!("{what} is out of range or not a whole number: {value}")))
}

pub fn time_ahead(seconds: Option<f64>) -> PyResult<Option<Ticks>> {
    seconds.map(|seconds| duration(seconds, "the time ahead")).transpose()
}
