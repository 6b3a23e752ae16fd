//! What a stage tells its caller, through the animator's queue.

use super::{Gauge, Machine, Node, Scene, State};
use crate::math::Scalar;
use crate::play::Notice;

/// Something that happened on a stage. Convert it from the [`Notice`] in an [`Event`](crate::play::Event).
///
/// At one instant these follow the events of playbacks. A handle in one may have gone stale since.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum StageEvent<S> {
    /// An action removed this node, and those below it.
    NodeRemoved(Node),
    /// An action of this node's clip named a node, a clip or a label that is not there.
    ActionFailed(Node),
    /// This fader has covered the screen.
    Covered(Scene),
    /// This fader has ended, and is gone.
    Revealed(Scene),
    /// The scene has been swapped in.
    SceneShown(Scene),
    /// The scene has been swapped out.
    SceneHidden(Scene),
    /// The modal has been shown.
    ModalShown(Scene),
    /// The modal has been hidden, or removed by a change of scene.
    ModalHidden(Scene),
    /// A state has played to its end, or was stopped by name.
    StateEnded {
        /// Its machine.
        machine: Machine,
        /// The state.
        state: State,
        /// Whether no other is left of those that were applied with it.
        is_last: bool,
    },
    /// A state was replaced, lost its channels, or could not start when its turn came.
    StateCancelled {
        /// Its machine.
        machine: Machine,
        /// The state.
        state: State,
    },
    /// A gauge's logical value has changed. A tween reports sixty times a second, and at its end.
    GaugeChanged {
        /// The gauge.
        gauge: Gauge,
        /// The new value.
        value: S,
        /// Where the change came from.
        source: GaugeSource,
    },
    /// The user has let go of a gauge.
    GaugeCommitted {
        /// The gauge.
        gauge: Gauge,
        /// Its value.
        value: S,
    },
}

/// Where a change of a gauge came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum GaugeSource {
    /// [`Stage::input_gauge`](super::Stage::input_gauge).
    User,
    /// A write, a tween, or a change of range.
    Program,
}

#[derive(Clone, Copy)]
pub(crate) enum Code {
    NodeRemoved,
    ActionFailed,
    Covered,
    Revealed,
    SceneShown,
    SceneHidden,
    ModalShown,
    ModalHidden,
    StateEnded,
    LastStateEnded,
    StateCancelled,
    GaugeSetByUser,
    GaugeSetByProgram,
    GaugeCommitted,
}

impl Code {
    const ALL: [Self; 14] = [
        Self::NodeRemoved,
        Self::ActionFailed,
        Self::Covered,
        Self::Revealed,
        Self::SceneShown,
        Self::SceneHidden,
        Self::ModalShown,
        Self::ModalHidden,
        Self::StateEnded,
        Self::LastStateEnded,
        Self::StateCancelled,
        Self::GaugeSetByUser,
        Self::GaugeSetByProgram,
        Self::GaugeCommitted,
    ];

    pub fn about(self, subject: impl bytemuck::Pod, data: u32) -> Notice {
        let is_ending = matches!(self, Self::StateEnded | Self::LastStateEnded | Self::StateCancelled);
        Notice { code: self as u8, is_ending, subject: bytemuck::cast(subject), data }
    }
}

impl<S: Scalar> From<Notice> for StageEvent<S> {
    fn from(Notice { code, subject, data, .. }: Notice) -> Self {
        use bytemuck::cast;
        let (machine, gauge, state, value) = (cast(subject), cast(subject), State::from_bits(data), S::from_word(data));
        match Code::ALL.get(usize::from(code)).unwrap_or(&Code::ActionFailed) {
            Code::NodeRemoved => Self::NodeRemoved(cast(subject)),
            Code::ActionFailed => Self::ActionFailed(cast(subject)),
            Code::Covered => Self::Covered(cast(subject)),
            Code::Revealed => Self::Revealed(cast(subject)),
            Code::SceneShown => Self::SceneShown(cast(subject)),
            Code::SceneHidden => Self::SceneHidden(cast(subject)),
            Code::ModalShown => Self::ModalShown(cast(subject)),
            Code::ModalHidden => Self::ModalHidden(cast(subject)),
            Code::StateEnded => Self::StateEnded { machine, state, is_last: false },
            Code::LastStateEnded => Self::StateEnded { machine, state, is_last: true },
            Code::StateCancelled => Self::StateCancelled { machine, state },
            Code::GaugeSetByUser => Self::GaugeChanged { gauge, value, source: GaugeSource::User },
            Code::GaugeSetByProgram => Self::GaugeChanged { gauge, value, source: GaugeSource::Program },
            Code::GaugeCommitted => Self::GaugeCommitted { gauge, value },
        }
    }
}
