//! The engine's methods for the parts of its stage.

mod gauges;
mod machines;
mod nodes;
mod scenes;
mod sprites;
mod views;

use bytemuck::cast;
use pyo3::prelude::*;
use tweenlet::clip::{Prefab, SharedBank};
use tweenlet::math::Scalar;
use tweenlet::play;
use tweenlet::stage::{self, GaugeSide, Part, StageError};

use crate::convert::{OrRaise, duration, either, error};
use crate::engine::{Engine, call};

/// What kind of thing it is, its handle, and perhaps another clock.
#[derive(FromPyObject)]
struct Home(String, u64, Option<u32>);

impl From<Home> for stage::Home {
    fn from(Home(kind, handle, clock): Home) -> Self {
        match (kind.as_str(), clock.map(cast)) {
            ("node", None) => Self::Node(cast(handle)),
            ("node", Some(clock)) => Self::NodeOn(cast(handle), clock),
            ("scene", None) => Self::Scene(cast(handle)),
            ("scene", Some(clock)) => Self::SceneOn(cast(handle), clock),
            _ => Self::Clock(cast(handle as u32)),
        }
    }
}

#[pymethods]
impl Engine {
    fn has_part(&self, kind: &str, part: u64) -> bool {
        either!(&self.0, stage => match kind {
            "node" => stage.parent(cast(part)).is_ok(),
            "scene" => stage.scene_state(cast(part)).is_ok(),
            "machine" => stage.active_states(cast(part)).is_ok(),
            "sprite" => !matches!(stage.sprite_status(cast(part)), Err(StageError::Stale(_))),
            _ => stage.gauge_value(cast(part), GaugeSide::Logical).is_ok(),
        })
    }

    fn all_parts(&self) -> Vec<(&'static str, u64)> {
        let kind = |part| match part {
            Part::Nodes => "node",
            Part::Scenes => "scene",
            Part::Machines => "machine",
            Part::Sprites => "sprite",
            _ => "gauge",
        };
        either!(&self.0, stage => stage.all_parts().map(|(part, handle)| (kind(part), cast(handle))).collect())
    }

    fn remove_part(&mut self, kind: &str, part: u64) -> PyResult<()> {
        match kind {
            "node" => call!(&mut self.0, remove_node(cast(part))),
            "scene" => call!(&mut self.0, remove_scene(cast(part))),
            "machine" => call!(&mut self.0, remove_machine(cast(part))),
            "sprite" => call!(&mut self.0, remove_sprite(cast(part))),
            "gauge" => call!(&mut self.0, remove_gauge(cast(part))),
            _ => Err(error(play::Error::Unsupported)),
        }
    }

    fn home_clock(&self, home: Home) -> PyResult<u32> {
        call!(&self.0, clock(home)).map(cast)
    }

    fn delay(&mut self, home: Home, seconds: f64, tag: u32) -> PyResult<u64> {
        call!(&mut self.0, delay(home, duration(seconds, "a delay")?, tag)).map(cast)
    }
}

fn prefab_at<S: Scalar>(bank: &SharedBank<S>, index: usize) -> PyResult<Prefab<'_, S>> {
    bank.as_bank().prefabs().nth(index).ok_or(StageError::UnknownPrefab).or_raise()
}
