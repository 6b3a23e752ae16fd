//! The node tree, properties, clips and actions.

use std::ptr;

use bytemuck::{cast, cast_slice_mut};
use pyo3::prelude::*;
use tweenlet::clip::{Action, Property};
use tweenlet::math::Scalar;
use tweenlet::play;
use tweenlet::stage::{Node, StageError, for_each_node};

use super::{Home, prefab_at};
use crate::bake::{ArgumentSource, argument};
use crate::bank::{Bank, clip_at};
use crate::convert::{OrRaise, either, error, number};
use crate::engine::{Engine, call, with_bank};
use crate::host::Stage;
use crate::options::PlayOptions;

/// A property's name, and its value.
type Setting = (String, f64);

#[pymethods]
impl Engine {
    fn add_node(&mut self, home: Home, name: &str, settings: Vec<Setting>) -> PyResult<u64> {
        either!(&mut self.0, stage => {
            let settings = checked(&settings)?;
            let node = stage.add_node(home, name).or_raise()?;
            write(stage, node, &settings).map(|()| cast(node))
        })
    }

    fn instantiate(&mut self, bank: &Bank, prefab: usize, home: Home) -> PyResult<u64> {
        with_bank!(&mut self.0, &bank.0, stage, bank => stage.instantiate(home, &prefab_at(bank, prefab)?).or_raise())
            .map(cast)
    }

    /// The name and the clip's name of each node of a copy, in drawing order.
    fn prefab_nodes(&self, bank: &Bank, prefab: usize) -> PyResult<Vec<(String, Option<String>)>> {
        let mut nodes = Vec::new();
        either!(&bank.0, bank => for_each_node(&prefab_at(bank, prefab)?, |name, clip| {
            nodes.push((name.to_owned(), clip.map(|clip| clip.name().to_owned())));
        }))
        .or_raise()?;
        Ok(nodes)
    }

    fn parent(&self, node: u64) -> PyResult<Option<u64>> {
        Ok(call!(&self.0, parent(cast(node)))?.map(cast))
    }

    fn set_parent(&mut self, node: u64, parent: Home) -> PyResult<()> {
        call!(&mut self.0, set_parent(cast(node), parent))
    }

    fn children(&self, node: u64) -> PyResult<Vec<u64>> {
        call!(&self.0, children(cast(node)).map(|children| children.map(cast).collect()))
    }

    fn find_node(&self, within: Home, name: &str) -> PyResult<Option<u64>> {
        match either!(&self.0, stage => stage.find_node(within, name)) {
            Err(StageError::UnknownNode) => Ok(None),
            found => found.map(|node| Some(cast(node))).or_raise(),
        }
    }

    fn node_property(&self, node: u64, name: &str) -> PyResult<f64> {
        call!(&self.0, property(cast(node), property(name)?).map(Scalar::to_f64))
    }

    /// Writes all of the properties, or none if one is refused.
    fn set_node_properties(&mut self, node: u64, settings: Vec<Setting>) -> PyResult<()> {
        either!(&mut self.0, stage => write(stage, cast(node), &checked(&settings)?))
    }

    fn node_channel(&mut self, node: u64, name: &str) -> PyResult<u64> {
        call!(&mut self.0, channel(cast(node), property(name)?)).map(cast)
    }

    /// The strings of the bank that names a node's pictures.
    fn node_strings(&self, node: u64) -> PyResult<Vec<&str>> {
        call!(&self.0, node_bank(cast(node)).map(|bank| bank.iter().flat_map(|bank| bank.strings()).collect()))
    }

    fn set_image(&mut self, bank: &Bank, node: u64, name: &str) -> PyResult<()> {
        with_bank!(&mut self.0, &bank.0, stage, bank => stage.set_image(cast(node), bank.as_bank(), name).or_raise())
    }

    fn play_clip_on(&mut self, bank: &Bank, clip: usize, node: u64, options: PlayOptions) -> PyResult<u64> {
        with_bank!(&mut self.0, &bank.0, stage, bank => {
            stage.play_clip_on(cast(node), &clip_at(bank, clip)?, options.all()?).or_raise()
        })
        .map(cast)
    }

    fn clip_channels(&mut self, bank: &Bank, clip: usize, node: u64) -> PyResult<Vec<u64>> {
        with_bank!(&mut self.0, &bank.0, stage, bank => {
            let clip = clip_at(bank, clip)?;
            let mut channels = vec![0; clip.width()];
            stage.clip_channels(cast(node), &clip, cast_slice_mut(&mut channels)).or_raise()?;
            Ok(channels)
        })
    }

    fn node_playback(&self, node: u64) -> PyResult<Option<u64>> {
        Ok(call!(&self.0, node_playback(cast(node)))?.map(cast))
    }

    fn run_action(&mut self, node: u64, name: &str, arguments: Vec<ArgumentSource>) -> PyResult<()> {
        either!(&mut self.0, stage => {
            let arguments = arguments.iter().map(argument).collect::<PyResult<Vec<_>>>()?;
            let done = stage.run_action(cast(node), &Action::new(name, &arguments));
            done.map_err(|cause| error(format!("action '{name}': {cause}")))
        })
    }

    fn set_action_bank(&mut self, bank: &Bank) -> PyResult<()> {
        with_bank!(&mut self.0, &bank.0, stage, bank => stage.set_action_bank(Some(bank.as_bank())).or_raise())
    }

    fn clear_action_bank(&mut self) -> PyResult<()> {
        call!(&mut self.0, set_action_bank(None))
    }

    /// The name of a node that the core has made by itself, and that of its clip if that is the action bank's.
    fn node_labels(&self, node: u64) -> (&str, Option<&str>) {
        either!(&self.0, stage => {
            let clip = stage.node_playback(cast(node)).ok().flatten().and_then(|playback| play::Animator::clip(stage, playback).ok());
            let clip = clip.filter(|clip| stage.action_bank().is_some_and(|own| ptr::eq(own.as_bytes(), clip.bank().as_bytes())));
            (stage.node_name(cast(node)).unwrap_or_default(), clip.map(|clip| clip.name()))
        })
    }

    fn goto_tree(&mut self, top: Home, label: &str) -> PyResult<()> {
        call!(&mut self.0, goto_tree(top, label))
    }

    fn control_tree(&mut self, top: Home, verb: &str) -> PyResult<()> {
        match verb {
            "pause" => call!(&mut self.0, pause_tree(top)),
            "resume" => call!(&mut self.0, resume_tree(top)),
            _ => Err(error(play::Error::Unsupported)),
        }
    }
}

fn property(name: &str) -> PyResult<Property> {
    Property::from_name(name).ok_or_else(|| {
        let names: Vec<_> = Property::ALL.iter().map(|property| property.name()).collect();
        error(format!("a node has no property '{name}'; there are: {}", names.join(", ")))
    })
}

fn checked<S: Scalar>(settings: &[Setting]) -> PyResult<Vec<(Property, S)>> {
    settings.iter().map(|(name, value)| Ok((property(name)?, number(*value)?))).collect()
}

fn write<S: Scalar>(stage: &mut Stage<S>, node: Node, settings: &[(Property, S)]) -> PyResult<()> {
    settings.iter().try_for_each(|&(property, value)| stage.set_property(node, property, value)).or_raise()
}
