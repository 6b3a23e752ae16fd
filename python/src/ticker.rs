//! The tickers, in seconds, and what a main loop keeps of time.

use pyo3::prelude::*;
use tweenlet::math::Ticks;
use tweenlet::play::{self, Counter};

use crate::convert::{self, OrRaise, choose, either, error, fine_duration, instant, whole};
use crate::engine::Engine;

/// Turns a counter of milliseconds or microseconds into steps, and loses no time to rounding.
///
/// The counter is taken modulo 2**32, so it may wrap. With `max_rate`, there are at most that many steps a second.
#[pyclass(module = "tweenlet")]
pub struct Ticker(play::Ticker);

#[pymethods]
impl Ticker {
    #[new]
    #[pyo3(signature = (now, *, unit = "ms", max_rate = None))]
    fn new(now: i64, unit: &str, max_rate: Option<f64>) -> PyResult<Self> {
        let now = now as u32;
        let ticker = choose("unit", unit, &[("ms", play::Ticker::millis(now)), ("us", play::Ticker::micros(now))])?;
        Ok(Self(ticker.max_rate(whole(max_rate.unwrap_or(0.0), "max_rate")?)))
    }

    /// The seconds since the last step, or None if it is too soon for the rate.
    fn step(&mut self, now: i64) -> Option<f64> {
        self.0.step(now as u32).map(Ticks::to_seconds)
    }
}

/// Keeps a time for tests and offline rendering. Its steps add up exactly, at any frame rate.
#[pyclass(module = "tweenlet")]
pub struct ManualTicker(play::ManualTicker);

#[pymethods]
impl ManualTicker {
    #[new]
    fn new() -> Self {
        Self(play::ManualTicker::new())
    }

    /// The time, in seconds.
    #[getter]
    fn now(&self) -> f64 {
        convert::seconds(self.0.now())
    }

    /// Moves on by `seconds`, and returns the step.
    fn step_by(&mut self, seconds: f64) -> PyResult<f64> {
        let step = self.0.carry(fine_duration(seconds, "a step")?);
        Ok(self.0.step_by(step).to_seconds())
    }

    /// Moves on to the time `seconds`, and returns the step.
    fn step_to(&mut self, seconds: f64) -> PyResult<f64> {
        let step = self.0.step_to(instant(seconds)?);
        step.map(Ticks::to_seconds).ok_or_else(|| error(format!("{seconds} s is in the past, or over 16.5 hours away")))
    }

    fn __repr__(&self) -> String {
        format!("<ManualTicker at {} s>", self.now())
    }
}

#[pyclass(module = "tweenlet._native")]
pub struct Schedule(play::Schedule);

#[pymethods]
impl Schedule {
    #[new]
    fn new(per_second: f64, bits: f64, frame_rate: f64) -> PyResult<Self> {
        let counter = Counter::new(whole(per_second, "per_second")?, whole(bits, "bits")?).or_raise()?;
        let mut schedule = play::Schedule::new(counter);
        schedule.set_frame_rate(whole(frame_rate, "frame_rate")?);
        Ok(Self(schedule))
    }

    fn catch_up(&mut self, engine: &mut Engine, now: u32) {
        either!(&mut engine.0, stage => self.0.catch_up(stage, now));
    }

    /// Returns the seconds that it has advanced by.
    fn frame(&mut self, py: Python, engine: &mut Engine, now: u32) -> f64 {
        let time = self.0.frame(now);
        engine.advance_by(py, time);
        time.to_seconds()
    }

    fn sleep_time(&self, engine: &Engine, now: u32, has_news: bool) -> Option<u32> {
        let wake = if has_news { play::Wake::NextFrame } else { either!(&engine.0, stage => stage.next_wake()) };
        self.0.sleep_time(wake, now)
    }
}
