//! Which state may interrupt which.

use core::ffi::c_void;

use tweenlet::math::Scalar;
use tweenlet::stage::{Machine, Question, Rule, State, Transition};
use twl_transition::*;

use super::memory::twl_stage;
use super::question::{twl_question, twl_state};
use crate::play::head::TypedStage;
use crate::status::Outcome;

input_enum! {
    /// What a new state does about one that is active.
    enum twl_transition {
        /// The new one is refused, and nothing stops.
        TWL_TRANSITION_BLOCK = 0,
        /// Both play. The new one takes the channels that they share.
        TWL_TRANSITION_COEXIST = 1,
        /// The active one stops where it is.
        TWL_TRANSITION_REPLACE = 2,
    }
}

fn transition_of(code: u32) -> Outcome<Transition> {
    Ok(match code.try_into()? {
        TWL_TRANSITION_BLOCK => Transition::Block,
        TWL_TRANSITION_COEXIST => Transition::Coexist,
        TWL_TRANSITION_REPLACE => Transition::Replace,
    })
}

/// Returns a `twl_transition`; any other number blocks. It must return, and must not call its stage.
pub type twl_referee = Option<unsafe extern "C" fn(question: *const twl_question, user_data: *mut c_void) -> u32>;

fn ask<S: Scalar>(stage: &TypedStage<S>, Question { function, machine, active, applied, .. }: Question) -> Transition {
    let question = twl_question { function, machine, active: active.to_bits(), applied: applied.to_bits() };
    let Some((referee, user_data)) = stage.host().referee else { return Transition::built_in(active, applied) };
    // SAFETY: the caller of `twl_set_referee` vouches for the function and its data.
    transition_of(unsafe { referee(&question, user_data) }).unwrap_or(Transition::Block)
}

fn set_rule(stage: &mut twl_stage, machine: Machine, pair: [twl_state; 2], rule: Rule) -> Outcome {
    let [active, applied] = pair.map(State::from_bits);
    Ok(either!(stage.stage_mut()?, |stage| stage.set_rule(machine, active, applied, rule))?)
}

export!(
    /// Sets the `twl_transition` from `active` to `applied`, either of which may be "*". The first rule counts of
    /// (active, applied), (active, any), (any, applied) and (any, any), and each outranks the built-in ones.
    fn twl_set_rule(
        stage: &mut twl_stage,
        machine: Machine,
        active: twl_state,
        applied: twl_state,
        transition: u32,
    ) -> Outcome {
        set_rule(stage, machine, [active, applied], transition_of(transition)?.into())
    }

    /// As `twl_set_rule`, for a rule that asks the referee, and gives it the number `function`.
    fn twl_set_asking_rule(
        stage: &mut twl_stage,
        machine: Machine,
        active: twl_state,
        applied: twl_state,
        function: u32,
    ) -> Outcome {
        set_rule(stage, machine, [active, applied], Rule::Ask(function))
    }

    /// Sets the function that decides for the rules that ask. With NULL they go back to the built-in rules.
    fn twl_set_referee(stage: &mut twl_stage, referee: twl_referee, user_data: *mut c_void) -> Outcome {
        either!(stage.stage_mut()?, |stage| {
            stage.host_mut().referee = referee.map(|referee| (referee, user_data));
            stage.set_referee(ask);
        });
        Ok(())
    }

    /// What applying `applied` would do about `active`.
    fn twl_machine_transition(
        stage: &twl_stage,
        machine: Machine,
        active: twl_state,
        applied: twl_state,
        transition: Out<twl_transition>,
    ) -> Outcome {
        let [active, applied] = [active, applied].map(State::from_bits);
        transition.put(match either!(stage.stage()?, |stage| stage.transition(machine, active, applied))? {
            Transition::Block => TWL_TRANSITION_BLOCK,
            Transition::Coexist => TWL_TRANSITION_COEXIST,
            Transition::Replace => TWL_TRANSITION_REPLACE,
        })
    }
);
