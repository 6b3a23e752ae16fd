//! The animator's calls on channels.

use bytemuck::{cast, cast_slice};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use tweenlet::math::Scalar;
use tweenlet::play::Channel;

use super::{Engine, call};
use crate::convert::{OrRaise, duration, either, error, number, numbers, whole};

#[pymethods]
impl Engine {
    fn all_channels(&self) -> Vec<u64> {
        either!(&self.0, animator => animator.all_channels().map(cast).collect())
    }

    /// Makes no channel if its limits or its resolution are refused.
    fn add_channel(&mut self, value: f64, limits: Option<Vec<f64>>, resolution: Option<f64>) -> PyResult<u64> {
        let limits = limits
            .map(<[f64; 2]>::try_from)
            .transpose()
            .map_err(|_| error("limits are two numbers: the least and the most"))?;
        either!(&mut self.0, animator => {
            let limits = limits.map(|[least, most]| PyResult::Ok((number(least)?, number(most)?))).transpose()?;
            animator.add_limited_channel(number(value)?, limits, resolution.map(number).transpose()?).map(cast).or_raise()
        })
    }

    /// Makes all of the channels, or none if a value is out of range.
    fn add_channels(&mut self, values: Vec<f64>) -> PyResult<Vec<u64>> {
        either!(&mut self.0, animator => {
            let values = numbers(&values)?;
            values.into_iter().map(|value| animator.add_channel(value).map(cast).or_raise()).collect()
        })
    }

    fn remove_channel(&mut self, channel: u64) -> PyResult<()> {
        call!(&mut self.0, remove_channel(cast(channel)))
    }

    fn set_limits(&mut self, channel: u64, least: f64, most: f64) -> PyResult<()> {
        call!(&mut self.0, set_limits(cast(channel), number(least)?, number(most)?))
    }

    fn set_resolution(&mut self, channel: u64, resolution: f64) -> PyResult<()> {
        call!(&mut self.0, set_resolution(cast(channel), number(resolution)?))
    }

    fn value(&self, channel: u64) -> PyResult<f64> {
        call!(&self.0, value(cast(channel)).map(Scalar::to_f64))
    }

    fn value_ahead(&self, channel: u64, seconds: f64) -> PyResult<f64> {
        call!(&self.0, value_ahead(cast(channel), duration(seconds, "the time ahead")?).map(Scalar::to_f64))
    }

    fn values<'py>(&self, py: Python<'py>, channels: Vec<u64>) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let values = channels.into_iter().map(|channel| self.value(channel)).collect::<PyResult<_>>()?;
        Ok(PyArray1::from_vec(py, values))
    }

    /// Writes all of the channels, or none if one is refused.
    fn set_values(&mut self, channels: Vec<u64>, values: PyReadonlyArray1<f64>) -> PyResult<()> {
        call!(&mut self.0, set_values(cast_slice(&channels), &numbers(values.as_slice()?)?))
    }

    fn set_value(&mut self, channel: u64, value: f64) -> PyResult<()> {
        call!(&mut self.0, set_value(cast(channel), number(value)?))
    }

    fn velocity(&self, channel: u64) -> PyResult<f64> {
        call!(&self.0, velocity(cast(channel)).map(Scalar::to_f64))
    }

    fn final_value(&self, channel: u64) -> PyResult<f64> {
        call!(&self.0, final_value(cast(channel)).map(Scalar::to_f64))
    }

    fn owner(&self, channel: u64) -> PyResult<Option<u64>> {
        Ok(call!(&self.0, owner(cast(channel)))?.map(cast))
    }

    fn changed(&self) -> Vec<u64> {
        either!(&self.0, animator => animator.changed().map(cast).collect())
    }

    fn set_flag(&mut self, name: &str, channel: u64) -> PyResult<()> {
        call!(&mut self.0, set_flag(name, cast(channel)))
    }

    fn bind(&mut self, channel: u64, variable: u32) -> PyResult<()> {
        call!(&mut self.0, bind(cast(channel), variable))
    }

    fn unbind(&mut self, channel: u64) -> PyResult<()> {
        call!(&mut self.0, unbind(cast(channel)))
    }

    #[staticmethod]
    fn slot(index: f64) -> PyResult<u64> {
        Ok(cast(Channel::slot(whole(index, "a slot's index (0 to 65535)")?)))
    }

    #[staticmethod]
    fn channel_index(channel: u64) -> usize {
        cast::<_, Channel>(channel).index()
    }
}
