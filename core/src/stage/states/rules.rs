//! The names of states, and the rules for what a new one does to each that is active.

use bytemuck::{Pod, Zeroable};

use super::MachineRecord;
use crate::clip::{CRC, Name};
use crate::math::Scalar;
use crate::play::{Host, Memory};
use crate::stage::error::require;
use crate::stage::tables::{At, Record};
use crate::stage::{Machine, Part, Referee, Stage, StageError};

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
    pub(super) state: State,
    /// A second hash, or 0 if the text is not known.
    pub(super) check: u32,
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

/// How a machine decides a transition. A [`Transition`] converts to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Rule {
    /// Always this way.
    Always(Transition),
    /// As the stage's [referee](Stage::set_referee) says, which is given this number.
    Ask(u32),
}

impl From<Transition> for Rule {
    fn from(transition: Transition) -> Self {
        Self::Always(transition)
    }
}

/// What a [referee](Stage::set_referee) is asked.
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

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(in crate::stage) struct RuleRecord {
    pair: [State; 2],
    /// A [`Transition`], or past those, to ask.
    kind: u32,
    function: u32,
}

impl Record for RuleRecord {
    const PART: Part = Part::Rules;
}

const TRANSITIONS: [Transition; 3] = [Transition::Block, Transition::Coexist, Transition::Replace];

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// Sets what `applied` does about `active`, either of which may be [`State::ANY`] or not yet defined.
    ///
    /// The first rule counts of (active, applied), (active, any), (any, applied) and (any, any). Each outranks all of
    /// the [built-in ones](Transition::built_in).
    ///
    /// # Errors
    /// If the handle is stale, the rule is to ask and there is no referee, or there is no room.
    pub fn set_rule(
        &mut self,
        machine: Machine,
        active: impl Into<State>,
        applied: impl Into<State>,
        rule: impl Into<Rule>,
    ) -> Result<(), StageError> {
        let ((at, MachineRecord { rules, .. }), pair) = (self.fetch(machine)?, [active.into(), applied.into()]);
        let record = match rule.into() {
            Rule::Always(transition) => RuleRecord { pair, kind: transition as u32, function: 0 },
            Rule::Ask(function) => {
                require(self.referee.is_some(), StageError::NoReferee)?;
                RuleRecord { pair, kind: TRANSITIONS.len() as u32, function }
            }
        };
        if let Some((same, _)) = self.rule_for(rules, pair) {
            self.update(same, |place| *place = record);
        } else {
            let rules = self.push_front(rules, record)?;
            self.update(at, |machine| machine.rules = rules);
        }
        Ok(())
    }

    /// Sets the function that decides for the rules that ask. It is no part of a snapshot.
    pub fn set_referee(&mut self, referee: Referee<S, M, H>) {
        self.referee = Some(referee);
    }

    /// What `applied` would do about `active`.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn transition(&self, machine: Machine, active: State, applied: State) -> Result<Transition, StageError> {
        let rules = self.fetch(machine)?.1.rules;
        let pairs = [[active, applied], [active, State::ANY], [State::ANY, applied], [State::ANY; 2]];
        let own = pairs.into_iter().find_map(|pair| self.rule_for(rules, pair)).and_then(|(_, rule)| {
            let ask = || Some(self.referee?(self, Question { function: rule.function, machine, active, applied }));
            TRANSITIONS.get(rule.kind as usize).copied().or_else(ask)
        });
        Ok(own.unwrap_or(Transition::built_in(active, applied)))
    }

    fn rule_for(&self, rules: At<RuleRecord>, pair: [State; 2]) -> Option<(At<RuleRecord>, &RuleRecord)> {
        self.list(rules).find(|(_, rule)| rule.pair == pair)
    }
}
