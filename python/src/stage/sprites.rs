//! Sprite queues.

use bytemuck::cast;
use pyo3::prelude::*;
use tweenlet::stage::{Request, RequestOutcome, StageError};

use super::Home;
use crate::bank::{Bank, clip_at};
use crate::convert::{OrRaise, duration, either, error, whole};
use crate::engine::{Engine, call, with_bank};

const PRIORITY: &str = "priority (-32768 to 32767)";

#[pymethods]
impl Engine {
    fn check_sprite(&self, bank: &Bank, idle: usize, home: Home) -> PyResult<()> {
        with_bank!(&self.0, &bank.0, stage, bank => stage.check_sprite(home, &clip_at(bank, idle)?).or_raise())
    }

    fn add_sprite(&mut self, bank: &Bank, idle: usize, home: Home, channel: u64) -> PyResult<u64> {
        with_bank!(&mut self.0, &bank.0, stage, bank => {
            stage.add_sprite(home, cast(channel), &clip_at(bank, idle)?).or_raise()
        })
        .map(cast)
    }

    fn request_clip(
        &mut self,
        sprite: u64,
        names: Vec<String>,
        lifetime: Option<f64>,
        priority: Option<f64>,
    ) -> PyResult<&'static str> {
        let names = borrowed(&names);
        let mut request = match lifetime {
            None => Request::new(&names),
            Some(f64::INFINITY) => Request::new(&names).forever(),
            Some(seconds) => Request::new(&names).lifetime(duration(seconds, "lifetime")?),
        };
        if let Some(priority) = priority {
            request = request.priority(whole(priority, PRIORITY)?);
        }
        Ok(match naming(&names, either!(&mut self.0, stage => stage.request_clip(cast(sprite), request)))? {
            RequestOutcome::Queued => "queued",
            RequestOutcome::Extended => "extended",
            _ => "ignored",
        })
    }

    fn switch_clip(&mut self, sprite: u64, names: Vec<String>) -> PyResult<()> {
        let names = borrowed(&names);
        naming(&names, either!(&mut self.0, stage => stage.switch_clip(cast(sprite), &names)))
    }

    fn set_idle_clip(&mut self, sprite: u64, names: Vec<String>) -> PyResult<()> {
        let names = borrowed(&names);
        naming(&names, either!(&mut self.0, stage => stage.set_idle_clip(cast(sprite), &names)))
    }

    fn set_frozen_while_hidden(&mut self, sprite: u64, is_frozen: bool) -> PyResult<()> {
        call!(&mut self.0, set_frozen_while_hidden(cast(sprite), is_frozen))
    }

    fn dequeue_clip(&mut self, sprite: u64, name: &str) -> PyResult<()> {
        naming(&[name], either!(&mut self.0, stage => stage.dequeue_clip(cast(sprite), name)))
    }

    fn dequeue_priority(&mut self, sprite: u64, priority: f64) -> PyResult<()> {
        call!(&mut self.0, dequeue_priority(cast(sprite), whole(priority, PRIORITY)?))
    }

    fn dequeue_all(&mut self, sprite: u64) -> PyResult<()> {
        call!(&mut self.0, dequeue_all(cast(sprite)))
    }

    fn is_queued(&self, sprite: u64, name: &str) -> PyResult<bool> {
        naming(&[name], either!(&self.0, stage => stage.is_queued(cast(sprite), name)))
    }

    /// The clip's name, the time, and whether it has finished.
    fn sprite_status(&self, sprite: u64) -> PyResult<(&str, f64, bool)> {
        either!(&self.0, stage => {
            let status = stage.sprite_status(cast(sprite)).or_raise()?;
            Ok((status.clip.name(), status.time.to_seconds(), status.is_finished))
        })
    }
}

fn borrowed(names: &[String]) -> Vec<&str> {
    names.iter().map(String::as_str).collect()
}

/// Says which clips were asked for, if none was there.
fn naming<T>(names: &[&str], result: Result<T, StageError>) -> PyResult<T> {
    match result {
        Err(StageError::UnknownClip) => {
            Err(error(format!("the sprite's folder has no clip '{}'", names.join("' or '"))))
        }
        result => result.or_raise(),
    }
}
