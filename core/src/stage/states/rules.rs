//! The rules for what a new state does to each that is active.

use bytemuck::{Pod, Zeroable};

use super::MachineRecord;
use crate::math::Scalar;
use crate::play::{Host, Memory};
use crate::stage::base::{Machine, Part, Question, Record, Referee, Stage, StageError, State, Transition, require};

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

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct RuleRecord {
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
        self.put((at, |machine| &mut machine.rules), self.search(rules, |rule| rule.pair == pair), record).map(drop)
    }

    /// Sets the function that decides for the rules that ask. It is no part of a snapshot.
    pub fn set_referee(&mut self, referee: Referee<S, M, H>) {
        self.referee = Some(referee);
    }

    /// What `applied` would do about `active`.
    ///
    /// Unless a rule says otherwise, a [held](Self::set_state_held) state blocks itself, is blocked and replaced by `exit`
    /// and `disappear`, and coexists with all others.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn transition(&self, machine: Machine, active: State, applied: State) -> Result<Transition, StageError> {
        let (at, MachineRecord { rules, .. }) = self.fetch(machine)?;
        let pairs = [[active, applied], [active, State::ANY], [State::ANY, applied], [State::ANY; 2]];
        let own = pairs.into_iter().find_map(|pair| self.get(self.search(rules, |rule| rule.pair == pair))).and_then(
            |rule| {
                let ask = || Some(self.referee?(self, Question { function: rule.function, machine, active, applied }));
                TRANSITIONS.get(rule.kind as usize).copied().or_else(ask)
            },
        );
        let is_held = |state| self.definition(at, state).is_some_and(|(_, definition)| definition.is_held != 0);
        let leaves = |state| matches!(state, State::EXIT | State::DISAPPEAR);
        Ok(own.unwrap_or(match (is_held(active), is_held(applied)) {
            (false, false) => Transition::built_in(active, applied),
            (true, true) if active == applied => Transition::Block,
            (false, true) if leaves(active) => Transition::Block,
            (true, false) if leaves(applied) => Transition::Replace,
            _ => Transition::Coexist,
        }))
    }
}
