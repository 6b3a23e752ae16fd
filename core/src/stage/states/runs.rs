//! The states that are active: applying them, stopping them, and starting each when its turn comes.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::MachineRecord;
use crate::math::Scalar;
use crate::play::{Activity, Host, Memory, Playback, PlaybackState, Room, StopAt, Until};
use crate::stage::base::{
    At, Code, Machine, PAST_PLAYBACK_NUMBER, Part, Record, Signal, Stage, StageError, State, StateName, Transition,
    Wait, require,
};

/// How states that are applied in one call play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Order {
    /// Each starts at the instant that the one before ends.
    #[default]
    InTurn,
    /// All start at once.
    Together,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Run {
    /// None while it waits for those before it in its batch, or is held and has nothing to move.
    pub(super) playback: Playback,
    pub(super) state: State,
    batch: u32,
    fate: Fate,
    pub(super) hold: Hold,
}

impl Record for Run {
    const PART: Part = Part::Runs;
    const LOGICAL: Range<usize> = PAST_PLAYBACK_NUMBER..size_of::<Self>();
}

impl Run {
    fn is_waiting(&self) -> bool {
        !self.has_playback() && self.hold == Hold::NONE
    }

    fn has_playback(&self) -> bool {
        self.playback != Playback::default()
    }

    pub(super) fn is_leaving(&self) -> bool {
        self.fate == Fate::LEAVING
    }

    pub(super) fn is_in_force(&self) -> bool {
        self.hold != Hold::NONE && !self.is_leaving()
    }
}

/// How far a held state has got.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Hold(u16);

impl Hold {
    /// It is not held, or its turn has not come.
    pub const NONE: Self = Self(0);
    /// Within a call: it has yet to take its channels.
    pub const BEGINNING: Self = Self(1);
    pub const ARRIVING: Self = Self(2);
    /// Its first motion is over, so it no longer keeps its batch waiting.
    pub const SETTLED: Self = Self(3);
}

/// What is becoming of a run, within a call that applies states.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
struct Fate(u16);

impl Fate {
    const STAYS: Self = Self(0);
    /// The state being judged would replace it.
    const THREATENED: Self = Self(1);
    /// It has been replaced or stopped, and keeps its channels only until others have taken over from it.
    const LEAVING: Self = Self(2);
    /// What it does not key has yet to be sent to rest.
    const STARTED: Self = Self(3);
}

#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Ended,
    Cancelled,
}

/// Each of these fails if its handle is stale.
impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// Applies one state, and returns whether it was accepted. It fails as [`apply_states`](Self::apply_states) does.
    pub fn apply_state(&mut self, machine: Machine, state: impl Into<StateName>) -> Result<bool, StageError> {
        let state = self.known(self.find(machine)?, state.into())?;
        self.apply_states(machine, &[state], Order::InTurn).map(|accepted| accepted > 0)
    }

    /// Applies states, and returns how many were accepted.
    ///
    /// Each is [judged](Self::transition) against every state that was active before the call. If one blocks it, it is
    /// dropped; otherwise those that it replaces stop now. It fails if a state is not defined or has lost a channel, or
    /// there is no room to play the new ones before the old have stopped.
    pub fn apply_states(&mut self, machine: Machine, states: &[State], order: Order) -> Result<usize, StageError> {
        let (at, record) = self.fetch(machine)?;
        self.anim.now(record.owner.clock)?;
        let mut room = Room::default();
        for &state in states {
            let pool = self.anim.stored_size(self.definition(at, state).ok_or(StageError::UnknownState)?.1.stored)?;
            room = match order {
                Order::InTurn => Room { playbacks: 1, pool: room.pool.max(pool), ..room },
                Order::Together => Room { playbacks: room.playbacks + 1, pool: room.pool + pool, ..room },
            };
        }
        self.reserve(Part::Runs, states.len())?;
        self.anim.reserve(room)?;

        let (batch, mut accepted) = (record.batches.wrapping_add(1), 0);
        for &state in states {
            if self.judge(machine, batch, state)? {
                let last = self.list(self.runs(at)).last().map_or(At::NONE, |(last, _)| last);
                let run = self.insert(Run { state, batch, ..Run::zeroed() })?;
                self.set_next(last, run);
                self.update(at, |machine| {
                    (machine.runs, machine.batches) = (machine.runs.some().unwrap_or(run), batch)
                });
                accepted += 1;
            }
        }
        if accepted > 0 {
            self.start_batch(at, batch, order);
        }
        Ok(accepted)
    }

    /// Stops a state, if it is active, and leaves its channels at its start, its end or given values. It counts as
    /// having ended, so the next in turn starts. The channels of a [held](Self::set_state_held) one go on from there to
    /// the state beneath, or to rest. It fails if the state is not defined, or as
    /// [`stop`](crate::play::Animator::stop) does.
    pub fn stop_state(
        &mut self,
        machine: Machine,
        state: impl Into<StateName>,
        at: StopAt<S>,
    ) -> Result<(), StageError> {
        let machine = self.find(machine)?;
        let state = self.known(machine, state.into())?;
        require(self.definition(machine, state).is_some(), StageError::UnknownState)?;
        // The latest run has the channels, and so is the one that can refuse or leave values.
        if let Some(playback) = self.latest_playback(machine, state) {
            // What takes over from a held state carries on at its velocity.
            let is_held = self.list(self.runs(machine)).any(|(_, run)| run.playback == playback && run.is_in_force());
            if !(is_held && matches!(at, StopAt::Current)) {
                self.anim.stop(playback, at)?;
            }
        }
        self.for_each_run(machine, |stage, run_at, run| {
            if run.state == state && run.is_in_force() {
                stage.update(run_at, |run| run.fate = Fate::LEAVING);
                stage.signal(Signal::StatesChanged(machine.cast()));
            }
            if run.state == state {
                stage.end_run(machine, run_at, Ending::Ended);
            }
        });
        self.settle_machine(machine);
        Ok(())
    }

    /// Stops all of a machine's states where they are, with no events of the stage's. What held ones keyed goes back to rest.
    pub fn clear_states(&mut self, machine: Machine) -> Result<(), StageError> {
        let at = self.find(machine)?;
        self.clear_runs(at);
        self.signal(Signal::StatesChanged(at.cast()));
        Ok(())
    }

    /// The states that are playing, held or waiting their turn, in the order that they were applied.
    pub fn active_states(&self, machine: Machine) -> Result<impl Iterator<Item = State>, StageError> {
        let runs = self.list(self.fetch(machine)?.1.runs);
        Ok(runs.filter(|(_, run)| self.ending(run).is_none()).map(|(_, run)| run.state))
    }

    /// The playback of a state, while that is playing.
    pub fn state_playback(
        &self,
        machine: Machine,
        state: impl Into<StateName>,
    ) -> Result<Option<Playback>, StageError> {
        let at = self.find(machine)?;
        Ok(self.known(at, state.into()).ok().and_then(|state| self.latest_playback(at, state)))
    }

    pub(super) fn deadlines_of_machine(&self, at: At<MachineRecord>, wait: Wait) {
        self.list(self.runs(at))
            .filter(|(_, run)| run.has_playback())
            .for_each(|(_, run)| wait(Until::End(run.playback)));
    }

    pub(super) fn clear_runs(&mut self, at: At<MachineRecord>) {
        self.drain(self.runs(at), |stage, run| stage.silence(run.playback));
        self.update(at, |machine| machine.runs = At::NONE);
        self.visit(self.walk(self.rests(at)), |stage, _, rest| {
            if rest.is_held == 0 {
                _ = stage.anim.cancel(rest.playback);
            }
        });
    }

    /// Asks about each state from before the batch once. Unless one blocks `new`, marks those that it replaces.
    fn judge(&mut self, machine: Machine, batch: u32, new: State) -> Result<bool, StageError> {
        let (at, mut is_blocked) = (self.find(machine)?, false);
        self.for_each_run(at, |stage, run_at, run| {
            if run.batch != batch && !is_blocked && stage.ending(&run).is_none() {
                let transition = stage.transition(machine, run.state, new);
                is_blocked = transition == Ok(Transition::Block);
                if transition == Ok(Transition::Replace) && run.fate == Fate::STAYS {
                    stage.update(run_at, |run| run.fate = Fate::THREATENED);
                }
            }
        });
        self.for_each_run(at, |stage, run_at, run| {
            if run.fate == Fate::THREATENED {
                stage.update(run_at, |run| run.fate = if is_blocked { Fate::STAYS } else { Fate::LEAVING });
            }
        });
        Ok(!is_blocked)
    }

    /// The new states start before those that they replace stop, and so carry on at their velocities.
    fn start_batch(&mut self, at: At<MachineRecord>, batch: u32, order: Order) {
        self.for_each_run(at, |stage, _, run| {
            if run.is_leaving() {
                stage.anim.give_way(run.playback);
            }
        });
        self.for_each_run(at, |stage, run_at, run| {
            let stays = |&other: &At<Run>| stage.get(other).is_some_and(|other| !other.is_leaving());
            let starts = match order {
                Order::Together => run.batch == batch,
                Order::InTurn => run.is_waiting() && stage.batch(at, run.batch).find(stays) == Some(run_at),
            };
            if starts && stage.play_run(at, run_at) {
                stage.update(run_at, |run| run.fate = Fate::STARTED);
            }
        });
        self.signal(Signal::StatesChanged(at.cast()));
        self.for_each_run(at, |stage, run_at, run| {
            if run.is_leaving() {
                stage.end_run(at, run_at, Ending::Cancelled);
            }
        });
        self.for_each_run(at, |stage, run_at, run| {
            if run.fate == Fate::STARTED {
                stage.update(run_at, |run| run.fate = Fate::STAYS);
                stage.fade_to_rest(at, run.state);
            }
        });
        self.settle_machine(at);
    }

    /// A run that starts may take the last channel of one that has been looked at already.
    fn settle_machine(&mut self, at: At<MachineRecord>) {
        while self.update_machine(at, true) {}
    }

    /// Lets go of the runs that are over, and starts those whose turn that makes it. Returns whether any started.
    ///
    /// Held states are reviewed only after a change, and so at instants that do not depend on the size of steps.
    pub(super) fn update_machine(&mut self, at: At<MachineRecord>, mut has_changed: bool) -> bool {
        let mut has_started = false;
        self.for_each_run(at, |stage, run_at, run| {
            stage.catch_up(run.playback);
            if let Some(ending) = stage.ending(&run) {
                stage.end_run(at, run_at, ending);
                has_changed = true;
            } else if run.is_in_force() {
                stage.settle_held(run_at, run);
            } else if run.is_waiting() && stage.batch(at, run.batch).next() == Some(run_at) {
                has_started = true;
                if stage.play_run(at, run_at) {
                    stage.fade_to_rest(at, run.state);
                }
            }
        });
        has_started | ((has_changed || has_started) && self.signal(Signal::StatesChanged(at.cast())))
    }

    /// Lets go of a held state's motion, if that is over.
    fn settle_held(&mut self, at: At<Run>, run: Run) {
        if run.has_playback() && matches!(self.anim.activity(run.playback), Activity::Ended | Activity::Resting) {
            self.silence(run.playback);
            self.update(at, |run| (run.playback, run.hold) = (Playback::default(), Hold::SETTLED));
        }
    }

    /// Starts a run or else cancels it, and returns whether it started.
    fn play_run(&mut self, at: At<MachineRecord>, run: At<Run>) -> bool {
        let definition = self.get(run).and_then(|run| self.definition(at, run.state));
        if definition.is_some_and(|(_, definition)| definition.is_held != 0) {
            self.update(run, |run| run.hold = Hold::BEGINNING);
            return true;
        }
        let played =
            self.get(at).map(|machine| machine.owner.clock).zip(definition).and_then(|(clock, (_, definition))| {
                self.catch_up_claims(at, definition.stored);
                self.start(clock, &|anim| anim.play_stored(definition.stored, clock)).ok()
            });
        match played {
            Some(playback) => self.update(run, |run| run.playback = playback),
            None => self.end_run(at, run, Ending::Cancelled),
        }
        played.is_some()
    }

    /// Catches up the channels that a state is about to take. Another record may be waiting for a playback that has one.
    fn catch_up_claims(&mut self, at: At<MachineRecord>, stored: Playback) {
        let mut nth = 0;
        while let Some(channel) = self.is_behind().then(|| self.anim.stored_channel(stored, nth)).flatten() {
            if let Some(owner) = self.catch_up_channel(channel)
                && !self.search(self.runs(at), |run| run.playback == owner).is_some()
                && !self.search(self.rests(at), |rest| rest.playback == owner).is_some()
            {
                self.catch_up_all();
            }
            nth += 1;
        }
    }

    fn end_run(&mut self, at: At<MachineRecord>, run_at: At<Run>, ending: Ending) {
        let Some(&run) = self.get(run_at) else { return };
        self.silence(run.playback);
        let runs = self.unlist(self.runs(at), run_at);
        self.update(at, |machine| machine.runs = runs);
        let code = match ending {
            Ending::Cancelled => Code::STATE_CANCELLED,
            Ending::Ended if self.batch(at, run.batch).next().is_some() => Code::STATE_ENDED,
            Ending::Ended => Code::LAST_STATE_ENDED,
        };
        self.anim.emit(code.about(self.handle::<Machine>(at), run.state.to_bits()));
    }

    pub(super) fn silence(&mut self, playback: Playback) {
        _ = self.anim.forget(playback).and(self.anim.cancel(playback));
    }

    /// How a run has ended, if it has.
    fn ending(&self, run: &Run) -> Option<Ending> {
        match self.anim.activity(run.playback) {
            _ if run.hold != Hold::NONE => None,
            Activity::Resting => Some(Ending::Ended),
            Activity::Ended if !run.is_waiting() => {
                let has_completed =
                    self.anim.status(run.playback).is_ok_and(|status| status.state == PlaybackState::Completed);
                Some(if has_completed { Ending::Ended } else { Ending::Cancelled })
            }
            _ => None,
        }
    }

    fn latest_playback(&self, at: At<MachineRecord>, state: State) -> Option<Playback> {
        let playbacks = self.list(self.runs(at)).filter(|(_, run)| run.state == state).map(|(_, run)| run.playback);
        playbacks.filter(|&playback| self.anim.activity(playback) != Activity::Ended).last()
    }

    pub(super) fn runs(&self, at: At<MachineRecord>) -> At<Run> {
        self.get(at).map_or(At::NONE, |machine| machine.runs)
    }

    fn batch(&self, at: At<MachineRecord>, batch: u32) -> impl Iterator<Item = At<Run>> {
        self.list(self.runs(at))
            .filter(move |(_, run)| run.batch == batch && run.hold != Hold::SETTLED)
            .map(|(at, _)| at)
    }

    pub(super) fn for_each_run(&mut self, at: At<MachineRecord>, visit: impl FnMut(&mut Self, At<Run>, Run)) {
        self.visit(self.walk(self.runs(at)), visit);
    }
}
