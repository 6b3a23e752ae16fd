//! Sampling a timed track at an array of times.

use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;
use tweenlet::clip::Track;
use tweenlet::math::{Scalar, Ticks};

use crate::convert::error;

/// Times that are converted, sampled and converted back while they are in the cache. Each chunk pays for its own
/// guide to the keys.
const CHUNK: usize = 8192;

/// A track holds its ends, so a time outside the range of ticks is as good as the nearest within it.
pub fn sample_time(seconds: f64) -> PyResult<Ticks> {
    Ticks::from_seconds(seconds.clamp(0.0, Ticks::MAX.to_seconds())).ok_or_else(|| error("a time must not be NaN"))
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
    let chunk = CHUNK.min(seconds.len());
    let (mut ticks, mut values) = (vec![Ticks::ZERO; chunk], vec![S::ZERO; chunk * track.width()]);
    for (seconds, out) in seconds.chunks(CHUNK).zip(out.chunks_mut(CHUNK * track.width())) {
        let ticks = &mut ticks[..seconds.len()];
        in_widest_vectors(
            #[inline(always)]
            || to_ticks(seconds, ticks),
        )?;
        timed.sample_each(ticks, &mut values);
        in_widest_vectors(
            #[inline(always)]
            || out.iter_mut().zip(&values).for_each(|(out, value)| *out = value.to_f64()),
        );
    }
    Ok(())
}

/// Compiles `work` for AVX2 as well, and runs that copy where it can.
#[inline(always)]
fn in_widest_vectors<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        use std::sync::LazyLock;

        use tweenlet_x86::Avx2;

        static AVX2: LazyLock<Option<Avx2>> = LazyLock::new(Avx2::detect);
        if let Some(avx2) = *AVX2 {
            return avx2.run(work);
        }
    }
    work()
}

/// [`sample_time`] of each. Where all lie in the first 8 hours, it takes a way that vectorises.
#[inline(always)]
fn to_ticks(seconds: &[f64], ticks: &mut [Ticks]) -> PyResult<()> {
    let mut misfits = 0;
    for (ticks, &seconds) in ticks.iter_mut().zip(seconds) {
        let rounded = (if seconds < 0.0 { 0.0 } else { seconds }) * f64::from(Ticks::PER_SECOND) + 0.5;
        let fits = rounded < f64::from(i32::MAX);
        misfits |= if fits { 0 } else { u64::MAX };
        // SAFETY: what fits is neither NaN nor negative, and is less than `i32::MAX`.
        *ticks = Ticks::new(unsafe { (if fits { rounded } else { 0.0 }).to_int_unchecked::<i32>() } as u32);
    }
    if misfits != 0 {
        for (ticks, &seconds) in ticks.iter_mut().zip(seconds) {
            *ticks = sample_time(seconds)?;
        }
    }
    Ok(())
}
