//! The animator's calls on clocks.

use bytemuck::cast;
use pyo3::prelude::*;
use tweenlet::math::Ticks;
use tweenlet::play;

use super::{Engine, call};
use crate::convert::{duration, either, error, speed};
use crate::report::ClockStatus;

#[pymethods]
impl Engine {
    fn all_clocks(&self) -> Vec<u32> {
        either!(&self.0, animator => animator.all_clocks().map(cast).collect())
    }

    fn add_clock(&mut self, is_presentation: bool) -> PyResult<u32> {
        if is_presentation { call!(&mut self.0, add_presentation_clock()) } else { call!(&mut self.0, add_clock()) }
            .map(cast)
    }

    fn control_clock(&mut self, clock: u32, verb: &str) -> PyResult<()> {
        let clock = cast(clock);
        match verb {
            "pause" => call!(&mut self.0, pause_clock(clock)),
            "resume" => call!(&mut self.0, resume_clock(clock)),
            "clear" => call!(&mut self.0, clear_clock(clock)),
            "remove" => call!(&mut self.0, remove_clock(clock)),
            _ => Err(error(play::Error::Unsupported)),
        }
    }

    fn set_clock_speed(&mut self, clock: u32, factor: f64) -> PyResult<()> {
        call!(&mut self.0, set_clock_speed(cast(clock), speed(factor)?))
    }

    fn set_clock_cap(&mut self, clock: u32, seconds: Option<f64>) -> PyResult<()> {
        let cap: Option<Ticks> = seconds.map(|seconds| duration(seconds, "cap")).transpose()?;
        call!(&mut self.0, set_clock_cap(cast(clock), cap))
    }

    fn set_clock_parent(&mut self, clock: u32, parent: Option<u32>) -> PyResult<()> {
        call!(&mut self.0, set_clock_parent(cast(clock), parent.map(cast)))
    }

    fn clock_status(&self, clock: u32) -> PyResult<ClockStatus> {
        call!(&self.0, clock_status(cast(clock)).map(ClockStatus::from))
    }
}
