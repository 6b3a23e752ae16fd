//! What the pipeline asks the core about a bank without playing it.

use std::collections::{HashMap, HashSet};

use pyo3::prelude::*;
use tweenlet::clip::{self, Action, PhysicsTrack};
use tweenlet::math::Scalar;
use tweenlet::play::Capacity;
use tweenlet::stage::{self, Branch, Part, StageCapacity, StageError};

use crate::bake::{ArgumentSource, argument};

/// A key's index, and the fewest and the most steps until it arrives, if it does.
pub type Leg = (usize, Option<(u32, u32)>);

#[derive(IntoPyObject)]
pub struct Needs {
    nodes: usize,
    fields: usize,
    channels: usize,
    playbacks: usize,
    events: usize,
}

impl From<stage::Needs> for Needs {
    fn from(stage::Needs { nodes, fields, channels, playbacks, events, .. }: stage::Needs) -> Self {
        Self { nodes, fields, channels, playbacks, events }
    }
}

#[derive(IntoPyObject)]
pub enum Verdict {
    Takes(Needs),
    Refused(String),
}

/// The first `most` legs of a track's route, or those before one would come a second time.
pub fn route<S: Scalar>(track: &PhysicsTrack<S>, from: Option<u32>, most: usize) -> Vec<Leg> {
    let mut seen = HashSet::new();
    let legs = track.route(from).take(most).take_while(|leg| seen.insert(leg.key));
    legs.map(|leg| (leg.key, leg.steps.map(|steps| steps.into_inner()))).collect()
}

/// All that an action may do to its own clip, each with the label that it goes to.
#[pyfunction]
pub fn branches(name: &str, arguments: Vec<ArgumentSource>) -> PyResult<Vec<(&'static str, Option<String>)>> {
    let arguments = arguments.iter().map(argument::<f32>).collect::<PyResult<Vec<_>>>()?;
    let named = |branch| match branch {
        Branch::Stop => ("stop", None),
        Branch::Play => ("play", None),
        Branch::Goto(label) => ("goto", Some(label.to_owned())),
        Branch::Remove => ("remove", None),
        _ => ("continue", None),
    };
    Ok(Action::new(name, &arguments).branches().map(named).collect())
}

/// What a copy of each prefab takes, or why a stage refuses it. `None` if the copies have more than `most_nodes` in all.
pub fn prefab_needs<S: Scalar>(bank: &clip::Bank<S>, mut most_nodes: usize) -> Option<Vec<Verdict>> {
    let mut known = HashMap::new();
    let verdicts = bank.prefabs().map(|prefab| {
        let mut latest = "";
        let found = stage::Needs::of_prefab(&prefab, &mut most_nodes, |clip| {
            latest = clip.name();
            *known.entry(latest).or_insert_with(|| stage::Needs::of_clip(clip))
        });
        match found {
            Ok(needs) => Some(Verdict::Takes(needs.into())),
            Err(StageError::Full(Part::Nodes)) => None,
            Err(cause @ StageError::Animator(_)) => Some(Verdict::Refused(format!("clip {latest:?}: {cause}"))),
            Err(cause) => Some(Verdict::Refused(cause.to_string())),
        }
    });
    verdicts.collect()
}

/// The RAM of an animator with this room, or of a stage if there are nodes.
#[pyfunction]
#[pyo3(signature = (*, channels, playbacks, tracks, events, flags, nodes=0, fields=0))]
pub fn microcontroller_bytes(
    channels: usize,
    playbacks: usize,
    tracks: usize,
    events: usize,
    flags: usize,
    nodes: usize,
    fields: usize,
) -> Option<usize> {
    let animator = Capacity::new().channels(channels).playbacks(playbacks).tracks(tracks).events(events);
    StageCapacity::new(animator.flags(flags.try_into().ok()?)).nodes(nodes).fields(fields).microcontroller_bytes()
}
