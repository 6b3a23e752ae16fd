//! Sampling a timed track at an array of times.

use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;
use tweenlet::clip::Track;
use tweenlet::math::{Scalar, Ticks};

use crate::convert::error;

/// Times that are converted, sampled and converted back while they are in the nearest cache.
const CHUNK: usize = 512;

pub fn sample_time(seconds: f64) -> PyResult<Ticks> {
    let mut ticks = [Ticks::ZERO];
    to_ticks(&[seconds], &mut ticks).map(|()| ticks[0])
}

/// The components of the track at each time, row after row.
pub fn sample<'py, S: Scalar>(
    track: &Track<S>,
    seconds: &PyReadonlyArray1<'py, f64>,
) -> PyResult<Bound<'py, PyArray1<f64>>> {
    let (py, seconds) = (seconds.py(), seconds.as_slice()?);
    // Not `PyArray1::zeros`: that clears what is about to be written, and panics if memory is short.
    let values = py.import("numpy")?.call_method1("empty", (seconds.len() * track.width(),))?;
    let values = values.cast_into::<PyArray1<f64>>()?;
    let mut writable = values.readwrite();
    let out = writable.as_slice_mut()?;
    py.detach(|| sample_into(track, seconds, out))?;
    Ok(values)
}

fn sample_into<S: Scalar>(track: &Track<S>, seconds: &[f64], out: &mut [f64]) -> PyResult<()> {
    let timed = track.timed().ok_or_else(|| error("a physics track is no function of time: play its clip instead"))?;
    let (mut ticks, mut values) = ([Ticks::ZERO; CHUNK], vec![S::ZERO; CHUNK.min(seconds.len()) * track.width()]);
    for (seconds, out) in seconds.chunks(CHUNK).zip(out.chunks_mut(CHUNK * track.width())) {
        let ticks = &mut ticks[..seconds.len()];
        to_ticks(seconds, ticks)?;
        timed.sample_each(ticks, &mut values);
        out.iter_mut().zip(&values).for_each(|(out, value)| *out = value.to_f64());
    }
    Ok(())
}

/// Rounds as [`Ticks::from_seconds`] does, in a form that vectorises. A track holds its ends, so a time outside the
/// range of ticks is as good as the nearest within it.
fn to_ticks(seconds: &[f64], ticks: &mut [Ticks]) -> PyResult<()> {
    /// Adding this rounds to a whole number, which is left in the low bits.
    const ROUNDER: f64 = (1u64 << 52) as f64;
    const LAST: f64 = Ticks::MAX.get() as f64;

    let mut nans = 0;
    for (ticks, &seconds) in ticks.iter_mut().zip(seconds) {
        nans |= u64::from(seconds.is_nan());
        let exact = seconds * f64::from(Ticks::PER_SECOND) + 0.5;
        let exact = if exact > 0.0 { exact } else { 0.0 };
        let exact = if exact < LAST { exact } else { LAST };
        let nearest = exact + ROUNDER;
        *ticks = Ticks::new((nearest.to_bits() - u64::from(nearest - ROUNDER > exact)) as u32);
    }
    if nans == 0 { Ok(()) } else { Err(error("a time must not be NaN")) }
}
