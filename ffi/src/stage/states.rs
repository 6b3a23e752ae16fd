//! Machines, and defining and applying their states.

use core::ffi::c_char;

use tweenlet::play::{Channel, Playback, StopAt};
use tweenlet::stage::{Machine, Order, State};
use twl_order::*;

use super::home::twl_home;
use super::memory::twl_stage;
use super::question::twl_state;
use crate::clip::clips::twl_clip;
use crate::play::options::twl_options;
use crate::play::playbacks::{as_pairs, twl_setting, twl_stop_at};
use crate::play::recipe::twl_step;
use crate::pointers::{self, list, offer, recast};

input_enum! {
    /// How states that are applied in one call play.
    enum twl_order {
        /// Each starts at the instant that the one before ends.
        TWL_ORDER_IN_TURN = 0,
        TWL_ORDER_TOGETHER = 1,
    }
}

export!(
    /// The state of that name, which is its CRC-32; NULL or bad UTF-8 counts as "". The built-in rules know "appear",
    /// "enter", "normal", "update", "state", "exit" and "disappear". In a rule, "*" is any state.
    fn twl_state_named(name: *const c_char) -> twl_state {
        // SAFETY: the caller's contract.
        State::named(unsafe { pointers::text(name) }.unwrap_or_default()).to_bits()
    }

    /// Checks that no other of a machine's states has a name with the same CRC-32, and notes the name if its state has
    /// been defined. Call it before and after defining a state whose name comes from data.
    fn twl_name_state(stage: &mut twl_stage, machine: Machine, name: &str) -> Outcome {
        Ok(either!(stage.stage_mut()?, |stage| stage.name_state(machine, name))?)
    }

    /// Makes a machine with no states.
    fn twl_add_machine(stage: &mut twl_stage, home: twl_home, machine: Out<Machine>) -> Outcome {
        machine.put(either!(stage.stage_mut()?, |stage| stage.add_machine(home.to_core()?))?)
    }

    /// Removes a machine, and stops its states silently.
    fn twl_remove_machine(stage: &mut twl_stage, machine: Machine) -> Outcome {
        Ok(either!(stage.stage_mut()?, |stage| stage.remove_machine(machine))?)
    }

    /// Keeps a copy of a recipe as a state. It will play on the machine's clock, and take over its channels. `options`
    /// may be NULL.
    fn twl_define_state<S>(
        stage: &mut twl_stage,
        machine: Machine,
        state: twl_state,
        recipe: GivenStep<S>,
        options: Option<Given<twl_options>>,
    ) -> Outcome {
        let stage = stage.typed_stage_mut()?;
        let recipe = recipe.checked(stage.host())?;
        Ok(stage.define_state(machine, State::from_bits(state), recipe, twl_options::to_core(options)?)?)
    }

    /// `twl_define_state` for a clip. When it starts, the channels that only the machine's other clips key go back to
    /// their rest values, over the options' fade.
    fn twl_define_clip_state(
        stage: &mut twl_stage,
        machine: Machine,
        state: twl_state,
        clip: &twl_clip,
        channels: &[Channel; width],
        width: usize,
        options: Option<Given<twl_options>>,
    ) -> Outcome {
        let (state, clip, options) = (State::from_bits(state), clip.view()?, twl_options::to_core(options)?);
        Ok(either!(stage.stage_mut()?, |stage| stage.define_clip_state(
            machine,
            state,
            clip.get()?,
            channels,
            options
        ))?)
    }

    /// Sets whether a state that has been defined is held. A held state stays in force until it is stopped. Of those that
    /// key a channel, the one of the highest priority has it; when that stops, the channel goes to the next, or to rest.
    fn twl_set_state_held(stage: &mut twl_stage, machine: Machine, state: twl_state, is_held: bool) -> Outcome {
        Ok(either!(stage.stage_mut()?, |stage| stage.set_state_held(machine, State::from_bits(state), is_held))?)
    }

    /// Sets a channel's rest value, which is otherwise the one that it had when a clip or a held state first keyed it.
    fn twl_set_rest<S>(stage: &mut twl_stage, machine: Machine, channel: Channel, value: S) -> Outcome {
        Ok(stage.typed_stage_mut()?.set_rest(machine, channel, value)?)
    }

    /// Applies a state, unless an active one blocks it. `is_accepted` may be NULL.
    fn twl_apply_state(
        stage: &mut twl_stage,
        machine: Machine,
        state: twl_state,
        is_accepted: Option<Out<bool>>,
    ) -> Outcome {
        offer(is_accepted, either!(stage.stage_mut()?, |stage| stage.apply_state(machine, State::from_bits(state)))?)
    }

    /// Applies states in a `twl_order`, each judged against those that were active before. `accepted` may be NULL.
    fn twl_apply_states(
        stage: &mut twl_stage,
        machine: Machine,
        states: &[twl_state; count],
        count: usize,
        order: u32,
        accepted: Option<Out<usize>>,
    ) -> Outcome {
        let order = match order.try_into()? {
            TWL_ORDER_IN_TURN => Order::InTurn,
            TWL_ORDER_TOGETHER => Order::Together,
        };
        // SAFETY: a `State` is a transparent `u32`.
        let states = unsafe { recast(states) };
        offer(accepted, either!(stage.stage_mut()?, |stage| stage.apply_states(machine, states, order))?)
    }

    /// Stops a state, if it is active, at a `twl_stop_at`. It counts as having ended, so the next in turn starts.
    fn twl_stop_state(stage: &mut twl_stage, machine: Machine, state: twl_state, at: u32) -> Outcome {
        let state = State::from_bits(state);
        Ok(either!(stage.stage_mut()?, |stage| stage.stop_state(machine, state, twl_stop_at::to_core(at)?))?)
    }

    /// `twl_stop_state`, with these of its channels left at these values.
    fn twl_stop_state_at_values<S>(
        stage: &mut twl_stage,
        machine: Machine,
        state: twl_state,
        settings: &[twl_setting<S>; count],
        count: usize,
    ) -> Outcome {
        Ok(stage.typed_stage_mut()?.stop_state(machine, State::from_bits(state), StopAt::Values(as_pairs(settings)))?)
    }

    /// Stops all of a machine's states where they are, with no events of the stage's. What held ones keyed goes back to
    /// rest.
    fn twl_clear_states(stage: &mut twl_stage, machine: Machine) -> Outcome {
        Ok(either!(stage.stage_mut()?, |stage| stage.clear_states(machine))?)
    }

    /// The states that are playing, held or waiting their turn, in the order that they were applied, and how many.
    fn twl_active_states(
        stage: &twl_stage,
        machine: Machine,
        states: &mut [twl_state; room],
        room: usize,
        count: Out<usize>,
    ) -> Outcome {
        let any = stage.stage()?;
        count.put(either!(any, |stage| list(|| Ok(stage.active_states(machine)?.map(State::to_bits)), states))?)
    }

    /// The playback of a state. Its `id` is 0 unless that is playing.
    fn twl_state_playback(stage: &twl_stage, machine: Machine, state: twl_state, playback: Out<Playback>) -> Outcome {
        let state = State::from_bits(state);
        playback.put(either!(stage.stage()?, |stage| stage.state_playback(machine, state))?.unwrap_or_default())
    }
);
