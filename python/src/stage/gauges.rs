//! Gauges.

use bytemuck::cast;
use pyo3::prelude::*;
use tweenlet::math::Scalar;
use tweenlet::stage::{GaugeInput, GaugeOptions, GaugeSide};

use super::Home;
use crate::convert::{choose, curve, duration, number};
use crate::engine::{Engine, call};
use crate::recipe::Recipe;

/// The least and greatest values, the step, the trail's seconds and curve, and whether it is read-only.
type Settings = (f64, f64, f64, f64, String, bool);

#[pymethods]
impl Engine {
    fn add_gauge(&mut self, home: Home, settings: Settings, value: f64) -> PyResult<u64> {
        call!(&mut self.0, add_gauge(home, options(settings)?, number(value)?)).map(cast)
    }

    fn set_gauge_options(&mut self, gauge: u64, settings: Settings) -> PyResult<()> {
        call!(&mut self.0, set_gauge_options(cast(gauge), options(settings)?))
    }

    fn gauge_value(&self, gauge: u64, side: &str) -> PyResult<f64> {
        call!(&self.0, gauge_value(cast(gauge), gauge_side(side)?).map(Scalar::to_f64))
    }

    fn set_gauge(&mut self, gauge: u64, side: &str, value: f64) -> PyResult<()> {
        call!(&mut self.0, set_gauge(cast(gauge), gauge_side(side)?, number(value)?))
    }

    fn play_gauge(&mut self, gauge: u64, side: &str, step: &Bound<PyAny>, functions: &Bound<PyAny>) -> PyResult<u64> {
        call!(&mut self.0, play_gauge(cast(gauge), gauge_side(side)?, Recipe::new(step, functions)?.as_step()))
            .map(cast)
    }

    fn press_gauge(&mut self, gauge: u64) -> PyResult<()> {
        call!(&mut self.0, input_gauge(cast(gauge), GaugeInput::Press))
    }

    fn move_gauge(&mut self, gauge: u64, value: f64) -> PyResult<()> {
        call!(&mut self.0, input_gauge(cast(gauge), GaugeInput::Move(number(value)?)))
    }

    fn release_gauge(&mut self, gauge: u64) -> PyResult<()> {
        call!(&mut self.0, input_gauge(cast(gauge), GaugeInput::Release))
    }
}

fn options<S: Scalar>((min, max, step, trail, ease, is_read_only): Settings) -> PyResult<GaugeOptions<S>> {
    Ok(GaugeOptions::new(number(min)?, number(max)?)
        .step(number(step)?)
        .trail(duration(trail, "trail")?, curve(&ease, "a trail")?)
        .read_only(is_read_only))
}

fn gauge_side(name: &str) -> PyResult<GaugeSide> {
    choose("side", name, &[("logical", GaugeSide::Logical), ("displayed", GaugeSide::Displayed)])
}
