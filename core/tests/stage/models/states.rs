//! A state machine whose states are linear tweens of one or two channels.

use std::collections::HashMap;

use fastrand::Rng;
use tweenlet::play::{Clock, Options, Step, StopAt};
use tweenlet::stage::{Machine, Order, StageEvent, State, Transition};

use crate::random::{one_in, pick, seeds};
use crate::rig::{Rig, steps};
use crate::states::recorded_transitions;

const NAMES: [&str; 9] = ["appear", "enter", "normal", "update", "state", "exit", "disappear", "hover", "select"];

#[derive(Clone)]
struct Tween {
    channels: Vec<usize>,
    target: f32,
    frames: u32,
}

struct Run {
    state: State,
    batch: u32,
    tween: Tween,
    /// The values that it began from, once it has.
    from: Option<[f32; 3]>,
    elapsed: u32,
}

struct Model {
    machine: Machine,
    tweens: HashMap<State, Tween>,
    built_in: HashMap<(State, State), Transition>,
    rules: HashMap<(State, State), Transition>,
    runs: Vec<Run>,
    values: [f32; 3],
    events: Vec<StageEvent<f32>>,
}

impl Model {
    fn transition(&self, active: State, new: State) -> Transition {
        let pairs = [(active, new), (active, State::ANY), (State::ANY, new), (State::ANY, State::ANY)];
        *pairs.iter().find_map(|pair| self.rules.get(pair)).unwrap_or(&self.built_in[&(active, new)])
    }

    fn apply(&mut self, states: &[State], order: Order, batch: u32) -> usize {
        let is_free = |new: &State| self.runs.iter().all(|run| self.transition(run.state, *new) != Transition::Block);
        let accepted: Vec<_> = states.iter().copied().filter(is_free).collect();
        self.end(false, |model, run| {
            accepted.iter().any(|&new| model.transition(run.state, new) == Transition::Replace)
        });
        for &state in &accepted {
            self.runs.push(Run { state, batch, tween: self.tweens[&state].clone(), from: None, elapsed: 0 });
            if order == Order::Together {
                self.start(self.runs.len() - 1);
            }
        }
        self.settle();
        accepted.len()
    }

    fn start(&mut self, index: usize) {
        let taken = self.runs[index].tween.channels.clone();
        for run in self.runs.iter_mut().filter(|run| run.from.is_some() && run.elapsed < run.tween.frames) {
            run.tween.channels.retain(|channel| !taken.contains(channel));
        }
        self.runs[index].from = Some(self.values);
    }

    fn end(&mut self, has_ended: bool, is_over: impl Fn(&Self, &Run) -> bool) {
        while let Some(index) = self.runs.iter().position(|run| is_over(self, run)) {
            self.remove(index, has_ended);
        }
    }

    fn remove(&mut self, index: usize, has_ended: bool) {
        let (machine, Run { state, batch, .. }) = (self.machine, self.runs.remove(index));
        let is_last = self.runs.iter().all(|run| run.batch != batch);
        self.events.push(match has_ended {
            true => StageEvent::StateEnded { machine, state, is_last },
            false => StageEvent::StateCancelled { machine, state },
        });
    }

    /// Goes through the runs, oldest first, until none ends or begins.
    fn settle(&mut self) {
        let (mut index, mut has_started) = (0, false);
        while let Some(run) = self.runs.get(index) {
            if run.elapsed == run.tween.frames || run.tween.channels.is_empty() {
                self.remove(index, run.elapsed == run.tween.frames);
                continue;
            }
            if run.from.is_none() && self.runs[..index].iter().all(|earlier| earlier.batch != run.batch) {
                self.start(index);
                has_started = true;
            }
            index += 1;
        }
        if has_started {
            self.settle();
        }
    }

    fn frame(&mut self) {
        for run in &mut self.runs {
            let Some(from) = run.from else { continue };
            run.elapsed += 1;
            let progress = run.elapsed as f32 / run.tween.frames as f32;
            for &channel in &run.tween.channels {
                self.values[channel] = from[channel] + (run.tween.target - from[channel]) * progress;
            }
        }
        self.settle();
    }
}

#[test]
fn a_machine_agrees_with_a_list_of_tweens() {
    let built_in: HashMap<_, _> =
        recorded_transitions().into_iter().map(|(from, to, rule)| ((from, to), rule)).collect();
    let states = NAMES.map(State::named);
    for seed in seeds(30) {
        let (rng, mut rig) = (&mut Rng::with_seed(seed), Rig::new());
        let (machine, channels) = (rig.add_machine(Clock::MAIN).unwrap(), rig.channels::<3>());
        let tweens = HashMap::from(states.map(|state| {
            let (first, target, frames) = (rng.usize(..3), rng.i16(-99..99).into(), rng.u32(1..9));
            let tween = Tween { channels: (0..rng.usize(1..3)).map(|nth| (first + nth) % 3).collect(), target, frames };
            let parts: Vec<_> =
                tween.channels.iter().map(|&nth| Step::to(channels[nth], target).over(steps(frames))).collect();
            rig.define_state(machine, state, Step::parallel(&parts.as_slice()), Options::new()).unwrap();
            (state, tween)
        }));
        let (built_in, rules) = (built_in.clone(), HashMap::new());
        let mut model = Model { machine, tweens, built_in, rules, runs: vec![], values: [0.0; 3], events: vec![] };
        for turn in 0..120 {
            match rng.u32(..32) {
                0..14 => {
                    let new: Vec<_> = (0..pick(rng, &[1, 1, 2, 3])).map(|_| pick(rng, &states)).collect();
                    let order = pick(rng, &[Order::InTurn, Order::Together]);
                    assert_eq!(rig.apply_states(machine, &new, order), Ok(model.apply(&new, order, turn)));
                }
                14..17 => {
                    let state = model.runs.last().map_or(State::EXIT, |run| run.state);
                    rig.stop_state(machine, state, StopAt::Current).unwrap();
                    model.end(true, |_, run| run.state == state);
                    model.settle();
                }
                17 => {
                    rig.clear_states(machine).unwrap();
                    model.runs.clear();
                }
                18 => {
                    let [active, new] = [(); 2].map(|()| if one_in(rng, 3) { State::ANY } else { pick(rng, &states) });
                    let rule =
                        pick(rng, &[Transition::Block, Transition::Coexist, Transition::Coexist, Transition::Replace]);
                    rig.set_rule(machine, active, new, rule).unwrap();
                    model.rules.insert((active, new), rule);
                }
                _ => {
                    let count = rng.u32(1..5);
                    rig.stumble(rng, count);
                    (0..count).for_each(|_| model.frame());
                }
            }
            assert_eq!(rig.news(), std::mem::take(&mut model.events), "seed {seed}, turn {turn}");
            assert!(rig.active_states(machine).unwrap().eq(model.runs.iter().map(|run| run.state)));
            channels.into_iter().zip(model.values).for_each(|(channel, value)| rig.shows(channel, value.into()));
        }
    }
}
