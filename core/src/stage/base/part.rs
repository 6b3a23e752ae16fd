//! The tables that a stage has.

pub(crate) const PARTS: usize = 11;

/// Something that a stage has a limited number of. [`StageCapacity`](crate::stage::StageCapacity) has a method for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Part {
    /// Nodes.
    Nodes,
    /// Extra tracks, delays and rest values.
    Fields,
    /// Scenes, modals and faders.
    Scenes,
    /// Places on the scene stack.
    Stack,
    /// State machines.
    Machines,
    /// The states that are defined.
    States,
    /// The states that are active.
    Runs,
    /// Transition rules.
    Rules,
    /// Sprites.
    Sprites,
    /// Entries in sprites' queues.
    Requests,
    /// Gauges.
    Gauges,
}

impl Part {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Nodes => "node",
            Self::Fields => "field",
            Self::Scenes => "scene",
            Self::Stack => "scene on the stack",
            Self::Machines => "state machine",
            Self::States => "state",
            Self::Runs => "active state",
            Self::Rules => "transition rule",
            Self::Sprites => "sprite",
            Self::Requests => "sprite request",
            Self::Gauges => "gauge",
        }
    }
}
