//! The names of animation states, and what a new one can do to one that is active.

use bytemuck::{Pod, Zeroable};

use super::Machine;
use crate::clip::{CRC, Name};

/// The name of an animation state. A `&str` converts to one, which keeps its CRC-32.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(transparent)]
pub struct State(u32);

impl State {
    /// `*`: any state, in a rule.
    pub const ANY: Self = Self::named("*");
    /// `appear`: first coming into being.
    pub const APPEAR: Self = Self::named("appear");
    /// `enter`: joining what is there.
    pub const ENTER: Self = Self::named("enter");
    /// `normal`: what plays while nothing happens.
    pub const NORMAL: Self = Self::named("normal");
    /// `update`: following new data.
    pub const UPDATE: Self = Self::named("update");
    /// `state`: following a change of style.
    pub const STATE: Self = Self::named("state");
    /// `highlight`.
    pub const HIGHLIGHT: Self = Self::named("highlight");
    /// `unhighlight`.
    pub const UNHIGHLIGHT: Self = Self::named("unhighlight");
    /// `exit`: leaving what stays.
    pub const EXIT: Self = Self::named("exit");
    /// `disappear`: ceasing to be.
    pub const DISAPPEAR: Self = Self::named("disappear");

    /// The state of that name.
    pub const fn named(name: &str) -> Self {
        Self(CRC.checksum(name.as_bytes()))
    }

    /// The state as a number, to be passed through another language.
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// The inverse of [`to_bits`](Self::to_bits).
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }
}

impl From<&str> for State {
    fn from(name: &str) -> Self {
        Self::named(name)
    }
}

/// A [`State`] or a `&str`. By the text, a machine tells a state from another that has the same CRC-32.
#[derive(Clone, Copy, Debug)]
pub struct StateName {
    pub(crate) state: State,
    /// A second hash, or 0 if the text is not known.
    pub(crate) check: u32,
}

impl From<State> for StateName {
    fn from(state: State) -> Self {
        Self { state, check: 0 }
    }
}

impl From<&str> for StateName {
    fn from(name: &str) -> Self {
        let Name([crc, check]) = Name::of(name.as_bytes());
        Self { state: State(crc), check }
    }
}

/// What a new state does about one that is active.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Transition {
    /// The new one is refused, and nothing stops.
    Block,
    /// Both play. The new one takes the channels that they share.
    Coexist,
    /// The active one stops where it is.
    Replace,
}

impl Transition {
    /// What happens if the machine has no rule of its own.
    ///
    /// | Active | Itself | `disappear` | `exit` | `appear` | `enter` | Any other |
    /// |---|---|---|---|---|---|---|
    /// | `appear`, `enter`, `normal` | Block | Replace | Replace | Coexist | Coexist | Coexist |
    /// | `update`, `state` | Coexist | Replace | Replace | Coexist | Coexist | Coexist |
    /// | `exit` | Block | Replace | | Block | Replace | Block |
    /// | `disappear` | Block | | Block | Replace | Block | Block |
    /// | Any other | Replace | Replace | Replace | Replace | Replace | Replace |
    pub fn built_in(active: State, applied: State) -> Self {
        match (active, applied) {
            (State::EXIT, State::DISAPPEAR | State::ENTER) | (State::DISAPPEAR, State::APPEAR) => Self::Replace,
            (State::EXIT | State::DISAPPEAR, _) => Self::Block,
            (_, State::EXIT | State::DISAPPEAR) => Self::Replace,
            (State::APPEAR | State::ENTER | State::NORMAL, _) if applied == active => Self::Block,
            (State::APPEAR | State::ENTER | State::NORMAL | State::UPDATE | State::STATE, _) => Self::Coexist,
            _ => Self::Replace,
        }
    }
}

/// What a [referee](super::Stage::set_referee) is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Question {
    /// The number in the rule.
    pub function: u32,
    /// The machine.
    pub machine: Machine,
    /// The state that is active.
    pub active: State,
    /// The state that is being applied.
    pub applied: State,
}
