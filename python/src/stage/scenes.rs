//! Scenes, modals and faders.

use bytemuck::cast;
use pyo3::prelude::*;
use tweenlet::math::Scalar;
use tweenlet::play;
use tweenlet::stage::{Exit, Fader, SceneState};

use super::prefab_at;
use crate::bank::{Bank, clip_at};
use crate::convert::{OrRaise, choose, either, error, pair};
use crate::engine::{Engine, call, with_bank};
use crate::host::Stage;

#[derive(IntoPyObject)]
struct Programme {
    stack: Vec<u64>,
    modals: Vec<u64>,
    shown: Option<u64>,
    active: Option<u64>,
    covering: Option<u64>,
    covered: bool,
}

#[pymethods]
impl Engine {
    fn add_scene(&mut self) -> PyResult<u64> {
        call!(&mut self.0, add_scene()).map(cast)
    }

    fn add_scene_from(&mut self, bank: &Bank, prefab: usize) -> PyResult<u64> {
        with_bank!(&mut self.0, &bank.0, stage, bank => stage.add_scene_from(&prefab_at(bank, prefab)?).or_raise())
            .map(cast)
    }

    fn set_scene_kept(&mut self, scene: u64, is_kept: bool) -> PyResult<()> {
        call!(&mut self.0, set_scene_kept(cast(scene), is_kept))
    }

    fn scene_root(&self, scene: u64) -> PyResult<u64> {
        call!(&self.0, scene_root(cast(scene))).map(cast)
    }

    fn scene_state(&self, scene: u64) -> PyResult<&'static str> {
        Ok(match call!(&self.0, scene_state(cast(scene)))? {
            SceneState::Shown => "shown",
            SceneState::Modal => "modal",
            SceneState::Fading => "fading",
            SceneState::Covering => "covering",
            SceneState::Revealing => "revealing",
            _ => "hidden",
        })
    }

    fn programme(&self) -> Programme {
        either!(&self.0, stage => Programme {
            stack: stage.scene_stack().map(cast).collect(),
            modals: stage.modals().map(cast).collect(),
            shown: stage.shown_scene().map(cast),
            active: stage.active_scene().map(cast),
            covering: stage.covering_fader().map(cast),
            covered: stage.is_covered(),
        })
    }

    /// Makes any of the calls that take a fader.
    fn use_fader(&mut self, name: &str, verb: &str, scene: u64) -> PyResult<()> {
        either!(&mut self.0, stage => use_fader(stage, verb, scene, named_fader(name)?))
    }

    /// The same, with a bank's clip or prefab.
    fn use_fader_in(&mut self, bank: &Bank, index: usize, is_clip: bool, verb: &str, scene: u64) -> PyResult<()> {
        with_bank!(&mut self.0, &bank.0, stage, bank => {
            let fader = if is_clip { Fader::Clip(clip_at(bank, index)?) } else { Fader::Prefab(prefab_at(bank, index)?) };
            use_fader(stage, verb, scene, fader)
        })
    }

    fn show_modal(&mut self, scene: u64) -> PyResult<()> {
        call!(&mut self.0, show_modal(cast(scene)))
    }

    fn hide_modal(&mut self, modal: Option<u64>, fades: bool) -> PyResult<()> {
        call!(&mut self.0, hide_modal(modal.map(cast), if fades { Exit::Fade } else { Exit::AtOnce }))
    }

    fn set_screen_size(&mut self, size: [f64; 2]) -> PyResult<()> {
        call!(&mut self.0, set_screen_size(pair(size)?))
    }

    fn set_loading(&mut self, is_loading: bool) {
        either!(&mut self.0, stage => stage.set_loading(is_loading));
    }

    fn skip_faders(&mut self) {
        either!(&mut self.0, stage => stage.skip_faders());
    }
}

fn named_fader<S: Scalar>(name: &str) -> PyResult<Fader<'static, S>> {
    choose("a fader's name", name, &[("default", Fader::Default), ("none", Fader::None), ("built_in", Fader::BuiltIn)])
}

fn use_fader<S: Scalar>(stage: &mut Stage<S>, verb: &str, scene: u64, fader: Fader<S>) -> PyResult<()> {
    match verb {
        "show" => stage.show_scene(cast(scene), fader),
        "replace" => stage.replace_scene(cast(scene), fader),
        "close" => stage.close_scene(fader),
        "close_all" => stage.close_all_scenes(fader),
        "set" => stage.set_scene_fader(cast(scene), fader),
        "set_default" => {
            stage.set_default_fader(fader);
            Ok(())
        }
        _ => return Err(error(play::Error::Unsupported)),
    }
    .or_raise()
}
