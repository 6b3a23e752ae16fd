//! The core's pure functions.

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use tweenlet::math::{self, Curve, Scalar, Smoothing};

use crate::convert::{duration, easing, error, in_scalar, number, whole};
use crate::describe;

/// A duration in ticks. `what` names it if it is refused.
#[pyfunction]
pub fn ticks(seconds: f64, what: &str) -> PyResult<u32> {
    Ok(duration(seconds, what)?.get())
}

#[pyfunction]
pub fn curves() -> Vec<&'static str> {
    Curve::ALL.iter().map(|curve| curve.name()).collect()
}

#[pyfunction]
pub fn presets() -> Vec<(&'static str, (f64, f64))> {
    Smoothing::PRESETS.iter().map(|(name, preset)| (*name, describe::smoothing(*preset))).collect()
}

#[pyfunction]
pub fn ease<'py>(text: &str, xs: PyReadonlyArray1<'py, f64>, scalar: &str) -> PyResult<Bound<'py, PyArray1<f64>>> {
    fn ease_each<S: Scalar>(text: &str, xs: &[f64]) -> PyResult<Vec<f64>> {
        let easing = easing::<S>(text)?;
        let share = |x: &f64| S::from_f64(x.clamp(0.0, 1.0)).map_err(|_| error("an easing's input must not be NaN"));
        let xs = xs.iter().map(share).collect::<PyResult<Vec<_>>>()?;
        let mut eased = vec![S::ZERO; xs.len()];
        easing.as_easing().at_each(&xs, &mut eased);
        Ok(eased.into_iter().map(S::to_f64).collect())
    }
    let (py, xs) = (xs.py(), xs.as_slice()?);
    Ok(PyArray1::from_vec(py, py.detach(|| in_scalar!(scalar, ease_each(text, xs)))?))
}

fn color<S: Scalar>([red, green, blue]: [f64; 3]) -> PyResult<[S; 3]> {
    Ok([number(red)?, number(green)?, number(blue)?])
}

#[pyfunction]
pub fn parse_color(text: &str) -> PyResult<(f64, f64, f64, f64)> {
    let color = math::parse_color::<f32>(text).map_err(|cause| error(format!("{text:?} is no colour: {cause}")))?;
    Ok(color.map(f64::from).into())
}

#[pyfunction]
pub fn rgb565(rgb: [f64; 3], scalar: &str) -> PyResult<u16> {
    fn pack<S: Scalar>(rgb: [f64; 3]) -> PyResult<u16> {
        color::<S>(rgb).map(math::rgb565)
    }
    in_scalar!(scalar, pack(rgb))
}

#[pyfunction]
pub fn rgb888(rgb: [f64; 3], scalar: &str) -> PyResult<(u8, u8, u8)> {
    fn pack<S: Scalar>(rgb: [f64; 3]) -> PyResult<(u8, u8, u8)> {
        color::<S>(rgb).map(|rgb| math::rgb888(rgb).into())
    }
    in_scalar!(scalar, pack(rgb))
}

#[pyfunction]
pub fn hsv(parts: [f64; 3], scalar: &str) -> PyResult<(f64, f64, f64)> {
    fn convert<S: Scalar>(parts: [f64; 3]) -> PyResult<(f64, f64, f64)> {
        color::<S>(parts).map(|parts| math::hsv(parts).map(S::to_f64).into())
    }
    in_scalar!(scalar, convert(parts))
}

#[pyfunction]
pub fn luminance(lightness: f64, scalar: &str) -> PyResult<f64> {
    fn convert<S: Scalar>(lightness: f64) -> PyResult<f64> {
        Ok(math::luminance(number::<S>(lightness)?).to_f64())
    }
    in_scalar!(scalar, convert(lightness))
}

#[pyfunction]
pub fn pwm(share: f64, top: f64, scalar: &str) -> PyResult<u16> {
    fn convert<S: Scalar>(share: f64, top: u16) -> PyResult<u16> {
        Ok(math::pwm(number::<S>(share)?, top))
    }
    let top = whole(top, "the top count (0 to 65535)")?;
    in_scalar!(scalar, convert(share, top))
}

#[pyfunction]
pub fn wholes(value: f64, scalar: &str) -> PyResult<(u8, u16, i16)> {
    fn convert<S: Scalar>(value: f64) -> PyResult<(u8, u16, i16)> {
        number::<S>(value).map(|value| (math::to_u8(value), math::to_u16(value), math::to_i16(value)))
    }
    in_scalar!(scalar, convert(value))
}
