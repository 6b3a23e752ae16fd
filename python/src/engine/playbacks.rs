//! The animator's calls on playbacks.

use bytemuck::{cast, cast_slice, cast_slice_mut};
use pyo3::prelude::*;
use tweenlet::clip::SharedBank;
use tweenlet::math::Scalar;
use tweenlet::play::{self, Playback};

use super::{Engine, call, with_bank};
use crate::bank::{Bank, clip_at};
use crate::convert::{OrRaise, curve, duration, either, error, instant, speed};
use crate::host::Stage;
use crate::options::{PlayOptions, Stop};
use crate::recipe::Recipe;
use crate::report::Status;

#[pymethods]
impl Engine {
    fn all_playbacks(&self) -> Vec<u64> {
        either!(&self.0, animator => animator.all_playbacks().map(cast).collect())
    }

    #[staticmethod]
    fn playback_id(playback: u64) -> u32 {
        cast::<_, Playback>(playback).id()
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
