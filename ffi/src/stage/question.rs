//! The names of states, and what a referee is asked about two.

use tweenlet::stage::Machine;

/// The name of an animation state, from `twl_state_named`.
pub type twl_state = u32;

/// What a referee is asked.
#[repr(C)]
pub struct twl_question {
    /// The number in the rule.
    pub function: u32,
    pub machine: Machine,
    pub active: twl_state,
    pub applied: twl_state,
}
