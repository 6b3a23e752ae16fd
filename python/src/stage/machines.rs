//! Animation states and their rules.

use bytemuck::{cast, cast_slice};
use pyo3::prelude::*;
use tweenlet::stage::{Order, Rule, State};

use super::Home;
use crate::bank::{Bank, clip_at};
use crate::convert::{OrRaise, choose, either, number};
use crate::engine::{Engine, call, with_bank};
use crate::host::TRANSITIONS;
use crate::options::{PlayOptions, Stop};
use crate::recipe::Recipe;

/// The name of a transition, or the host's number for a function to ask.
#[derive(FromPyObject)]
enum RuleSource {
    Always(String),
    Ask(u32),
}

#[pymethods]
impl Engine {
    #[staticmethod]
    fn state_number(name: &str) -> u32 {
        State::named(name).to_bits()
    }

    fn add_machine(&mut self, home: Home) -> PyResult<u64> {
        call!(&mut self.0, add_machine(home)).map(cast)
    }

    fn define_state(
        &mut self,
        machine: u64,
        state: &str,
        options: PlayOptions,
        step: &Bound<PyAny>,
        functions: &Bound<PyAny>,
    ) -> PyResult<()> {
        call!(&mut self.0, define_state(cast(machine), state, Recipe::new(step, functions)?.as_step(), options.all()?))
    }

    fn define_clip_state(
        &mut self,
        bank: &Bank,
        clip: usize,
        machine: u64,
        state: &str,
        channels: Vec<u64>,
        options: PlayOptions,
    ) -> PyResult<()> {
        with_bank!(&mut self.0, &bank.0, stage, bank => {
            let (clip, channels) = (clip_at(bank, clip)?, cast_slice(&channels));
            stage.define_clip_state(cast(machine), state, &clip, channels, options.all()?).or_raise()
        })
    }

    fn check_clip_state(
        &self,
        bank: &Bank,
        clip: usize,
        machine: u64,
        state: &str,
        options: PlayOptions,
    ) -> PyResult<()> {
        with_bank!(&self.0, &bank.0, stage, bank => {
            stage.check_clip_state(cast(machine), state, &clip_at(bank, clip)?, options.all()?).or_raise()
        })
    }

    fn set_state_held(&mut self, machine: u64, state: &str, is_held: bool) -> PyResult<()> {
        call!(&mut self.0, set_state_held(cast(machine), state, is_held))
    }

    fn set_rest(&mut self, machine: u64, channel: u64, value: f64) -> PyResult<()> {
        call!(&mut self.0, set_rest(cast(machine), cast(channel), number(value)?))
    }

    fn set_rule(&mut self, machine: u64, active: &str, new: &str, rule: RuleSource) -> PyResult<()> {
        let rule = match rule {
            RuleSource::Always(name) => Rule::Always(choose("a rule", &name, &TRANSITIONS)?),
            RuleSource::Ask(function) => Rule::Ask(function),
        };
        call!(&mut self.0, set_rule(cast(machine), active, new, rule))
    }

    fn transition(&self, machine: u64, active: u32, new: u32) -> PyResult<Option<&'static str>> {
        let transition = call!(&self.0, transition(cast(machine), State::from_bits(active), State::from_bits(new)))?;
        Ok(TRANSITIONS.iter().find(|(_, known)| *known == transition).map(|&(name, _)| name))
    }

    fn apply_states(&mut self, machine: u64, states: Vec<u32>, is_together: bool) -> PyResult<usize> {
        let order = if is_together { Order::Together } else { Order::InTurn };
        call!(&mut self.0, apply_states(cast(machine), cast_slice(&states), order))
    }

    fn stop_state(&mut self, machine: u64, state: &str, at: Stop) -> PyResult<()> {
        either!(&mut self.0, stage => at.lend(|at| stage.stop_state(cast(machine), state, at).or_raise()))
    }

    fn clear_states(&mut self, machine: u64) -> PyResult<()> {
        call!(&mut self.0, clear_states(cast(machine)))
    }

    fn active_states(&self, machine: u64) -> PyResult<Vec<u32>> {
        call!(&self.0, active_states(cast(machine)).map(|states| states.map(State::to_bits).collect()))
    }

    fn state_playback(&self, machine: u64, state: &str) -> PyResult<Option<u64>> {
        Ok(call!(&self.0, state_playback(cast(machine), state))?.map(cast))
    }
}
