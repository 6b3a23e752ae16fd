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
    /// An action of this node's clip named a node, a clip, a label, a prefab or a scene that is not there.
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
    /// An action made this copy of a prefab.
    Spawned(Node),
    /// There was no room for what an action of this node's clip was to make, so it did nothing.
    NoRoom(Node),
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

/// Which [`StageEvent`] a notice is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Code(u8);

impl Code {
    pub const NODE_REMOVED: Self = Self(0);
    pub const ACTION_FAILED: Self = Self(1);
    pub const COVERED: Self = Self(2);
    pub const REVEALED: Self = Self(3);
    pub const SCENE_SHOWN: Self = Self(4);
    pub const SCENE_HIDDEN: Self = Self(5);
    pub const MODAL_SHOWN: Self = Self(6);
    pub const MODAL_HIDDEN: Self = Self(7);
    pub const STATE_ENDED: Self = Self(8);
    pub const LAST_STATE_ENDED: Self = Self(9);
    pub const STATE_CANCELLED: Self = Self(10);
    pub const GAUGE_SET_BY_USER: Self = Self(11);
    pub const GAUGE_SET_BY_PROGRAM: Self = Self(12);
    pub const GAUGE_COMMITTED: Self = Self(13);
    pub const SPAWNED: Self = Self(14);
    pub const NO_ROOM: Self = Self(15);

    pub fn about(self, subject: impl bytemuck::Pod, data: u32) -> Notice {
        let is_ending = matches!(self, Self::STATE_ENDED | Self::LAST_STATE_ENDED | Self::STATE_CANCELLED);
        Notice { code: self.0, is_ending, subject: bytemuck::cast(subject), data }
    }
}

impl<S: Scalar> From<Notice> for StageEvent<S> {
    fn from(Notice { code, subject, data, .. }: Notice) -> Self {
        use bytemuck::cast;
        let (machine, gauge, state, value) = (cast(subject), cast(subject), State::from_bits(data), S::from_word(data));
        match Code(code) {
            Code::NODE_REMOVED => Self::NodeRemoved(cast(subject)),
            Code::COVERED => Self::Covered(cast(subject)),
            Code::REVEALED => Self::Revealed(cast(subject)),
            Code::SCENE_SHOWN => Self::SceneShown(cast(subject)),
            Code::SCENE_HIDDEN => Self::SceneHidden(cast(subject)),
            Code::MODAL_SHOWN => Self::ModalShown(cast(subject)),
            Code::MODAL_HIDDEN => Self::ModalHidden(cast(subject)),
            Code::STATE_ENDED => Self::StateEnded { machine, state, is_last: false },
            Code::LAST_STATE_ENDED => Self::StateEnded { machine, state, is_last: true },
            Code::STATE_CANCELLED => Self::StateCancelled { machine, state },
            Code::GAUGE_SET_BY_USER => Self::GaugeChanged { gauge, value, source: GaugeSource::User },
            Code::GAUGE_SET_BY_PROGRAM => Self::GaugeChanged { gauge, value, source: GaugeSource::Program },
            Code::GAUGE_COMMITTED => Self::GaugeCommitted { gauge, value },
            Code::SPAWNED => Self::Spawned(cast(subject)),
            Code::NO_ROOM => Self::NoRoom(cast(subject)),
            _ => Self::ActionFailed(cast(subject)),
        }
    }
}
