//! Why a stage refused a call.

use core::fmt;

use super::{Code, Part};
use crate::math::{FlightError, RangeError};
use crate::play::{Error, Misfit};

/// Why a stage refused a call. A refused call changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum StageError {
    /// The animator refused.
    Animator(Error),
    /// There is no room for more of this.
    Full(Part),
    /// The node, scene, machine, sprite or gauge has been removed, or was never this stage's.
    Stale(Part),
    /// No node has the name, or lies where an action's path leads.
    UnknownNode,
    /// The stage has no such action.
    UnknownAction,
    /// The bank has no clip of that name, or of any of those names.
    UnknownClip,
    /// The bank has no prefab of a name that a prefab refers to.
    UnknownPrefab,
    /// The bank has no string of that name.
    UnknownImage,
    /// The machine has no such state.
    UnknownState,
    /// The node is playing no clip.
    NoClip,
    /// A sprite's clip must be timed, last some time, and have one channel.
    NotASpriteClip,
    /// Prefabs refer to each other in a circle.
    CircularPrefab,
    /// References to prefabs are nested more than 8 deep.
    PrefabTooDeep,
    /// A node cannot move below itself, or to another clock.
    InvalidParent,
    /// It is the root or the clock of a scene, modal or fader, and goes only with that.
    SceneRoot,
    /// The scene is in use: on the stack, shown, a modal or a fader.
    SceneInUse,
    /// The last scene on the stack cannot be closed.
    LastScene,
    /// There is no such modal to hide.
    NoModal,
    /// A rule is to ask the referee, and there is none.
    NoReferee,
    /// A gauge's least value is above its greatest, or its step is negative.
    InvalidRange,
    /// The gauge is read-only, or its node takes no input.
    NoInput,
    /// The sprite is at home on a clock, and so has no node to be hidden with.
    NoNode,
    /// A home's clock does not run inside that of its node or scene.
    OutsideClock,
    /// A layout is given more than 65,535 offsets.
    TooManyOffsets,
}

impl StageError {
    /// The event that tells of it, when it is a key's action that has been refused.
    pub(crate) fn of_action(self) -> Code {
        match self {
            Self::Full(_) | Self::Animator(Error::Full(_)) => Code::NO_ROOM,
            _ => Code::ACTION_FAILED,
        }
    }
}

impl fmt::Display for StageError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Animator(error) => return error.fmt(f),
            Self::Full(part) => return write!(f, "no room for another {}", part.noun()),
            Self::Stale(part) => return write!(f, "the {} has been removed, or was never this stage's", part.noun()),
            Self::UnknownNode => "there is no such node",
            Self::UnknownAction => "the stage has no such action",
            Self::UnknownClip => "the bank has no such clip",
            Self::UnknownPrefab => "the bank has no prefab of a name that is referred to",
            Self::UnknownImage => "the bank has no such image",
            Self::UnknownState => "the machine has no such state",
            Self::NoClip => "the node is playing no clip",
            Self::NotASpriteClip => "a sprite's clip must be timed, last some time, and have one channel",
            Self::CircularPrefab => "prefabs refer to each other in a circle",
            Self::PrefabTooDeep => "references to prefabs are nested more than 8 deep",
            Self::InvalidParent => "a node cannot move below itself, or to another clock",
            Self::SceneRoot => "the root or the clock of a scene, modal or fader goes only with that",
            Self::SceneInUse => "the scene is in use",
            Self::LastScene => "the last scene on the stack cannot be closed",
            Self::NoModal => "there is no such modal to hide",
            Self::NoReferee => "a rule is to ask the referee, and the stage has none",
            Self::InvalidRange => "a gauge's range must not fall, nor its step be negative",
            Self::NoInput => "the gauge is read-only, or its node takes no input",
            Self::OutsideClock => "the clock must run inside that of the node or scene: make that its parent",
            Self::TooManyOffsets => "a layout takes at most 65,535 offsets",
            Self::NoNode => "the sprite is at home on a clock, and has no node to be hidden with",
        })
    }
}

impl core::error::Error for StageError {}

impl From<Error> for StageError {
    fn from(error: Error) -> Self {
        Self::Animator(error)
    }
}

impl From<Misfit> for StageError {
    fn from(misfit: Misfit) -> Self {
        Self::Animator(misfit.into())
    }
}

impl From<FlightError> for StageError {
    fn from(error: FlightError) -> Self {
        Self::Animator(error.into())
    }
}

impl From<RangeError> for StageError {
    fn from(error: RangeError) -> Self {
        Self::Animator(error.into())
    }
}

pub(crate) fn require(holds: bool, otherwise: impl Into<StageError>) -> Result<(), StageError> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}
