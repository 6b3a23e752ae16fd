//! What a clip or a prefab will take of a stage, for tools that size one in advance.

use super::clips::{check, fields};
use super::prefabs::{Expanded, expand};
use crate::clip::{Clip, Prefab};
use crate::math::Scalar;
use crate::stage::base::{Part, StageError};

/// Every playback starts, and then loops or rests, and ends.
const PLAYBACK_EVENTS: usize = 3;

/// The room that playing a clip, or making a copy of a prefab, takes of an animator and a stage.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Needs {
    /// Nodes, with those of each reference.
    pub nodes: usize,
    /// The channels that, on a node, drive none of its properties.
    pub fields: usize,
    /// Channels, with those of the fields.
    pub channels: usize,
    /// Playbacks.
    pub playbacks: usize,
    /// Room in the queue for each event to come once between reads.
    pub events: usize,
}

impl Needs {
    /// What one playback of a clip takes.
    pub fn of_clip<S: Scalar>(clip: &Clip<S>) -> Self {
        let keys = clip.tracks().filter_map(|track| track.physics()).flat_map(|track| track.keys());
        let events = PLAYBACK_EVENTS + clip.cues().count() + keys.filter(|key| key.action.is_some()).count();
        Self { nodes: 0, fields: fields(clip), channels: clip.width(), playbacks: 1, events }
    }

    /// What [`instantiate`](crate::stage::Stage::instantiate) takes. `of_clip` is [`Needs::of_clip`], or a cache of it.
    ///
    /// References can multiply a few bytes into more nodes than could ever be counted, so each that is looked at is
    /// taken from `nodes_left`.
    ///
    /// # Errors
    /// Why a stage with room for that many nodes, and for all else, would refuse the prefab.
    pub fn of_prefab<'a, S: Scalar>(
        prefab: &Prefab<'a, S>,
        nodes_left: &mut usize,
        mut of_clip: impl FnMut(&Clip<'a, S>) -> Self,
    ) -> Result<Self, StageError> {
        let mut sum = Self::default();
        expand(prefab, &mut |Expanded { clip, .. }| {
            *nodes_left = nodes_left.checked_sub(1).ok_or(StageError::Full(Part::Nodes))?;
            let own = clip.map(&mut of_clip).unwrap_or_default();
            sum = Self {
                nodes: sum.nodes + 1,
                fields: sum.fields.saturating_add(own.fields),
                channels: sum.channels.saturating_add(own.channels),
                playbacks: sum.playbacks.saturating_add(own.playbacks),
                events: sum.events.saturating_add(own.events),
            };
            clip.map_or(Ok(()), check)
        })?;
        Ok(sum)
    }
}
