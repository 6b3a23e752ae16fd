//! The animator of either scalar, with integers for handles. The methods of its stage are in [`crate::stage`].

use bytemuck::{cast, cast_slice, cast_slice_mut};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use tweenlet::clip::SharedBank;
use tweenlet::math::{Q16, Scalar, ScalarKind, Ticks};
use tweenlet::play::{self, Capacity, Channel, EventMask, Playback, Resource, Wake};
use tweenlet::stage::{StageCapacity, StageError, VecStage};

use crate::bank::{Bank, clip_at};
use crate::convert::{
    ByScalar, OrRaise, curve, duration, either, error, fine_duration, instant, number, numbers, scalar_kind, speed,
    whole,
};
use crate::host::{PythonHost, Stage};
use crate::options::{PlayOptions, Stop};
use crate::recipe::Recipe;
use crate::report::{self, ClockStatus, Event, Status};

/// An advance is long from this step, or this much state. Taking the GIL back can cost more than a shorter one.
const LONG_STEP: Ticks = Ticks::from_millis(1000);
const LARGE_STATE_BYTES: usize = 1 << 20;

#[pyclass(module = "tweenlet._native")]
pub struct Engine(pub ByScalar<Stage<f32>, Stage<Q16>>);

/// Calls a method of the animator, and raises its error.
macro_rules! call {
    ($animator:expr, $($call:tt)*) => {
        $crate::convert::either!($animator, animator => $crate::convert::OrRaise::or_raise(animator.$($call)*))
    };
}

/// Runs `$body` with an animator and a bank of one scalar.
macro_rules! with_bank {
    ($animators:expr, $banks:expr, $animator:ident, $bank:ident => $body:expr) => {
        match ($animators, $banks) {
            ($crate::convert::ByScalar::F32($animator), $crate::convert::ByScalar::F32($bank)) => $body,
            ($crate::convert::ByScalar::Q16($animator), $crate::convert::ByScalar::Q16($bank)) => $body,
            _ => Err($crate::convert::error("the bank was baked for the other scalar")),
        }
    };
}

pub(crate) use {call, with_bank};

#[pymethods]
impl Engine {
    #[new]
    fn new(scalar: &str, events: f64, host: Py<PyAny>) -> PyResult<Self> {
        let capacity = StageCapacity::new(Capacity::new().events(whole::<usize>(events, "events")?.max(1)).changes());
        Ok(Self(match scalar_kind(scalar)? {
            ScalarKind::F32 => ByScalar::F32(new_stage(capacity, host)?),
            ScalarKind::Q16 => ByScalar::Q16(new_stage(capacity, host)?),
        }))
    }

    /// Returns the seconds.
    fn advance(&mut self, py: Python, seconds: f64) -> PyResult<f64> {
        let step = fine_duration(seconds, "a step")?;
        let step = either!(&mut self.0, stage => stage.carry(step));
        self.advance_by(py, step);
        Ok(seconds)
    }

    fn take_events<'py>(&mut self, py: Python<'py>) -> PyResult<Vec<Event<'py>>> {
        either!(&mut self.0, animator => {
            let mut events = Vec::new();
            while let Some(event) = animator.next_event() {
                events.push(report::event(py, animator, event)?);
            }
            Ok(events)
        })
    }

    /// The package asks for endings and for a stage's events whatever its caller wants, as its objects follow them.
    fn set_event_mask(&mut self, kinds: Vec<String>) {
        let needed = EventMask::COMPLETED | EventMask::CANCELLED | EventMask::STAGE;
        let mask = kinds.iter().fold(needed, |mask, kind| mask | report::event_mask(kind));
        either!(&mut self.0, animator => animator.set_event_mask(mask));
    }

    fn next_wake(&self) -> f64 {
        match either!(&self.0, animator => animator.next_wake()) {
            Wake::NextFrame => 0.0,
            Wake::After(time) => time.to_seconds(),
            Wake::Idle => f64::INFINITY,
        }
    }

    fn set_seed(&mut self, seed: f64) -> PyResult<()> {
        let seed = whole(seed, "the seed (0 to 2**32 - 1)")?;
        either!(&mut self.0, animator => animator.set_seed(seed));
        Ok(())
    }

    fn checksum(&self) -> u32 {
        either!(&self.0, animator => animator.checksum())
    }

    fn snapshot<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let size = either!(&self.0, animator => animator.snapshot_size());
        PyBytes::new_with(py, size, |buffer| call!(&self.0, snapshot(buffer).map(drop)))
    }

    /// `banks` are those that were there at the snapshot. Some may have made way for others since.
    fn restore(&mut self, snapshot: &[u8], banks: Option<Vec<PyRef<Bank>>>) -> PyResult<()> {
        let Some(banks) = banks else { return call!(&mut self.0, restore(snapshot)) };
        match &mut self.0 {
            ByScalar::F32(stage) => {
                restore_with(stage, snapshot, banks.iter().filter_map(|bank| bank.0.f32()).collect())
            }
            ByScalar::Q16(stage) => {
                restore_with(stage, snapshot, banks.iter().filter_map(|bank| bank.0.q16()).collect())
            }
        }
        .or_raise()
    }

    fn all_channels(&self) -> Vec<u64> {
        either!(&self.0, animator => animator.all_channels().map(cast).collect())
    }

    fn all_clocks(&self) -> Vec<u32> {
        either!(&self.0, animator => animator.all_clocks().map(cast).collect())
    }

    fn all_playbacks(&self) -> Vec<u64> {
        either!(&self.0, animator => animator.all_playbacks().map(cast).collect())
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

    #[staticmethod]
    fn playback_id(playback: u64) -> u32 {
        cast::<_, Playback>(playback).id()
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

    fn play(&mut self, options: PlayOptions, step: &Bound<PyAny>, functions: &Bound<PyAny>) -> PyResult<u64> {
        call!(&mut self.0, play_with(Recipe::new(step, functions)?.as_step(), options.all()?)).map(cast)
    }

    /// Plays on `channels`, or else on new ones. Returns the playback and its channels.
    fn play_clip(
        &mut self,
        bank: &Bank,
        clip: usize,
        channels: Option<Vec<u64>>,
        options: PlayOptions,
    ) -> PyResult<(u64, Vec<u64>)> {
        with_bank!(&mut self.0, &bank.0, animator, bank => {
            let channels = channels.map_or_else(|| channels_for(animator, bank, clip, &options), Ok)?;
            let playback = animator.play_clip(&clip_at(bank, clip)?, cast_slice(&channels), options.all()?);
            Ok((cast(playback.or_raise()?), channels))
        })
    }

    /// Returns whether the bank is new. If there is no slot for it, those that nothing uses make way.
    fn add_bank(&mut self, bank: &Bank) -> PyResult<bool> {
        with_bank!(&mut self.0, &bank.0, stage, bank => add_bank(stage, bank).or_raise())
    }

    fn banks(&self) -> Vec<Bank> {
        match &self.0 {
            ByScalar::F32(stage) => stage.banks().map(|bank| Bank(ByScalar::F32(bank))).collect(),
            ByScalar::Q16(stage) => stage.banks().map(|bank| Bank(ByScalar::Q16(bank))).collect(),
        }
    }

    fn remove_bank(&mut self, bank: &Bank) -> PyResult<()> {
        with_bank!(&mut self.0, &bank.0, animator, bank => animator.remove_bank(bank.as_bank()).or_raise())
    }

    fn replace_bank(&mut self, old: &Bank, new: &Bank) -> PyResult<()> {
        match (&mut self.0, &old.0, &new.0) {
            (ByScalar::F32(stage), ByScalar::F32(old), ByScalar::F32(new)) => replace_bank(stage, old, new),
            (ByScalar::Q16(stage), ByScalar::Q16(old), ByScalar::Q16(new)) => replace_bank(stage, old, new),
            _ => Err(error("the bank was baked for the other scalar")),
        }
    }

    fn control(&mut self, playback: u64, verb: &str) -> PyResult<()> {
        let playback = cast(playback);
        match verb {
            "pause" => call!(&mut self.0, pause(playback)),
            "resume" => call!(&mut self.0, resume(playback)),
            "reverse" => call!(&mut self.0, reverse(playback)),
            "cancel" => call!(&mut self.0, cancel(playback)),
            "finish" => call!(&mut self.0, finish(playback)),
            "advance_to_end" => call!(&mut self.0, advance_to_end(playback)),
            "forget" => call!(&mut self.0, forget(playback)),
            _ => Err(error(play::Error::Unsupported)),
        }
    }

    fn stop(&mut self, playback: u64, at: Stop) -> PyResult<()> {
        either!(&mut self.0, animator => at.lend(|at| animator.stop(cast(playback), at).or_raise()))
    }

    fn set_speed(&mut self, playback: u64, factor: f64) -> PyResult<()> {
        call!(&mut self.0, set_speed(cast(playback), speed(factor)?))
    }

    fn seek(&mut self, py: Python, playback: u64, seconds: f64) -> PyResult<()> {
        py.detach(|| call!(&mut self.0, seek(cast(playback), instant(seconds)?)))
    }

    fn advance_to(&mut self, py: Python, playback: u64, seconds: f64) -> PyResult<()> {
        py.detach(|| call!(&mut self.0, advance_to(cast(playback), instant(seconds)?)))
    }

    fn goto(&mut self, playback: u64, label: &str, is_recursive: bool) -> PyResult<()> {
        if is_recursive {
            call!(&mut self.0, goto_recursive(cast(playback), label))
        } else {
            call!(&mut self.0, goto(cast(playback), label))
        }
    }

    fn goto_fading(&mut self, playback: u64, label: &str, seconds: f64, ease: &str) -> PyResult<()> {
        call!(&mut self.0, goto_fading(cast(playback), label, duration(seconds, "fade")?, curve(ease, "a fade")?))
    }

    fn release(&mut self, playback: u64, channel: u64) -> PyResult<()> {
        call!(&mut self.0, release(cast(playback), cast(channel)))
    }

    fn set_locked(&mut self, playback: u64, channel: u64, is_locked: bool) -> PyResult<()> {
        call!(&mut self.0, set_locked(cast(playback), cast(channel), is_locked))
    }

    /// `None` if the playback has ended and was not kept.
    fn status(&self, playback: u64) -> Option<Status> {
        either!(&self.0, animator => animator.status(cast(playback)).ok().map(Status::from))
    }

    fn track_time(&self, playback: u64, track: usize) -> PyResult<i32> {
        call!(&self.0, track_time(cast(playback), track))
    }
}

impl Engine {
    pub fn advance_by(&mut self, py: Python, step: Ticks) {
        let is_long = step >= LONG_STEP || either!(&self.0, stage => stage.snapshot_size()) >= LARGE_STATE_BYTES;
        let mut advance = || either!(&mut self.0, stage => stage.advance(step));
        if is_long { py.detach(advance) } else { advance() }
    }
}

fn new_stage<S: Scalar>(capacity: StageCapacity, host: Py<PyAny>) -> PyResult<Stage<S>> {
    let mut stage = VecStage::with_capacity(capacity).or_raise()?.with_host(PythonHost(host));
    stage.set_referee(crate::stage::referee);
    Ok(stage)
}

fn add_bank<S: Scalar>(stage: &mut Stage<S>, bank: &SharedBank<S>) -> Result<bool, play::Error> {
    let before = stage.banks().count();
    match stage.add_bank(bank.clone()) {
        Err(play::Error::Full(Resource::Banks)) => {
            remove_banks(stage, |stage, own| !stage.uses_bank(own.as_bank()))?;
            stage.add_bank(bank.clone()).map(|()| true)
        }
        added => added.map(|()| stage.banks().count() > before),
    }
}

/// Banks are added as they are first used, so the old may not be there, and the new may be there but unused.
fn replace_bank<S: Scalar>(stage: &mut Stage<S>, old: &SharedBank<S>, new: &SharedBank<S>) -> PyResult<()> {
    let is = |own: &SharedBank<S>, bank: &SharedBank<S>| own.as_bank().as_bytes() == bank.as_bank().as_bytes();
    if is(old, new) || !stage.banks().any(|own| is(&own, old)) {
        return Ok(());
    }
    if stage.banks().any(|own| is(&own, new)) && stage.uses_bank(new.as_bank()) {
        return Err(error("the new bank is in use already: replace the old one before playing from it"));
    }
    remove_banks(stage, |_, own| is(own, new)).or_raise()?;
    stage.replace_bank(old.as_bank(), new.clone()).or_raise()
}

fn remove_banks<S: Scalar>(
    stage: &mut Stage<S>,
    goes: impl Fn(&Stage<S>, &SharedBank<S>) -> bool,
) -> Result<(), play::Error> {
    let going: Vec<_> = stage.banks().filter(|bank| goes(stage, bank)).collect();
    going.iter().try_for_each(|bank| stage.remove_bank(bank.as_bank()))
}

fn restore_with<S: Scalar>(
    stage: &mut Stage<S>,
    snapshot: &[u8],
    banks: Vec<&SharedBank<S>>,
) -> Result<(), StageError> {
    match stage.restore(snapshot) {
        // All else has been checked by then, so this cannot fail half way.
        Err(StageError::Animator(play::Error::UnknownBank)) => {
            remove_banks(stage, |_, _| true)?;
            banks.into_iter().try_for_each(|bank| stage.add_bank(bank.clone()))?;
            stage.restore(snapshot)
        }
        restored => restored,
    }
}

/// Makes a clip's channels, unless it will be refused and leave them behind.
fn channels_for<S: Scalar>(
    animator: &mut Stage<S>,
    bank: &SharedBank<S>,
    index: usize,
    options: &PlayOptions,
) -> PyResult<Vec<u64>> {
    let clip = clip_at(bank, index)?;
    let mut handles = vec![0; clip.width()];
    animator.check_clip(&clip, options.all()?).or_raise()?;
    animator.add_channels(&clip, cast_slice_mut(&mut handles)).or_raise()?;
    Ok(handles)
}
