//! Held states, which stay in force until they are stopped.
//!
//! Each channel that one keys notes whose look it has. Whenever a run begins or ends, that is compared with the highest
//! state in force that keys it, and the channels that differ are sent on their way.

use super::rests::{Look, Rest};
use super::runs::{Hold, Run};
use super::{Definition, MachineRecord};
use crate::math::Scalar;
use crate::play::{Activity, Channel, Error, Host, Memory, Options, Playback, Policy, Room};
use crate::stage::base::{At, Hooks, Machine, Part, Signal, Stage, StageError, State, StateName};

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// Sets whether a state is *held*, from the next time that it is applied until it is defined again.
    ///
    /// A held state stays in force after its motion has ended, until it is [stopped](Self::stop_state). Of those in force
    /// that key a channel, the one of the highest [priority](Options::priority) has it, or of equals the latest. When
    /// that stops, the next plays again on the channel. If there is none, the channel goes back to its
    /// [rest value](Self::set_rest), at the pace of the step that moved it or over a clip's fade.
    ///
    /// ```
    /// use tweenlet::math::Ticks;
    /// use tweenlet::play::{Clock, Options, Step, StopAt};
    /// use tweenlet::stage::VecStage;
    ///
    /// let mut stage = VecStage::<f32>::new();
    /// let (scale, button) = (stage.add_channel(1.0)?, stage.add_machine(Clock::MAIN)?);
    /// stage.define_state(button, "hover", Step::to(scale, 1.5), Options::new())?;
    /// stage.set_state_held(button, "hover", true)?;
    ///
    /// stage.apply_state(button, "hover")?;
    /// stage.advance(Ticks::from_millis(1000));
    /// stage.stop_state(button, "hover", StopAt::Current)?;
    /// stage.advance(Ticks::from_millis(150));
    /// assert_eq!(stage.value(scale)?, 1.25);
    /// # Ok::<(), tweenlet::stage::StageError>(())
    /// ```
    ///
    /// # Errors
    /// If the handle is stale, the state is not defined, plays on a pose or has lost a channel, or there is no room for
    /// a field for each of its channels.
    pub fn set_state_held(
        &mut self,
        machine: Machine,
        state: impl Into<StateName>,
        is_held: bool,
    ) -> Result<(), StageError> {
        let at = self.find(machine)?;
        let (place, definition) = self.definition(at, self.known(at, state.into())?).ok_or(StageError::UnknownState)?;
        if is_held {
            self.anim.stored_size(definition.stored)?;
            if self.anim.is_on_pose(definition.stored) {
                return Err(Error::Unsupported.into());
            }
            let new = self.keyed(definition.stored).filter(|&channel| !self.rest_of(at, channel).is_some()).count();
            self.reserve(Part::Fields, new)?;
            let mut nth = 0;
            while let Some(index) = self.anim.stored_channel(definition.stored, nth) {
                if let Some(channel) = self.anim.channel_at(index) {
                    let rest = self.ensure_rest(at, channel)?;
                    self.update(rest, |rest| rest.is_held = 1);
                }
                nth += 1;
            }
            self.bring_held_states();
        }
        self.update(place, |definition| definition.is_held = is_held.into());
        Ok(())
    }

    pub(crate) fn bring_held_states(&mut self) {
        *self.hooks_mut(Part::Machines) = Some(|| Hooks {
            signal: |stage, signal| match signal {
                Signal::StatesChanged(at) => stage.review(at.cast()),
                _ => stage.signal_machines(signal),
            },
            ..Self::machine_hooks()
        });
    }

    /// Gives each channel to the held state that should have it. Returns whether that started or changed anything.
    fn review(&mut self, at: At<MachineRecord>) -> bool {
        let mut is_due = self.list(self.runs(at)).any(|(_, run)| run.hold == Hold::BEGINNING);
        self.for_each_held_rest(at, &mut |stage, _, rest, channel| {
            stage.catch_up_channel(channel.index());
            is_due |= rest.look != stage.look_of(at, stage.holder(at, channel));
        });
        let mut has_changed = false;
        if is_due {
            self.catch_up_all();
            self.for_each_run(at, |stage, run_at, run| {
                if run.is_in_force() {
                    has_changed |= stage.enforce(at, run_at, run);
                }
            });
        }
        self.for_each_held_rest(at, &mut |stage, place, rest, channel| {
            let is_wanted = stage.holder(at, channel).is_some();
            match stage.borrower(at, channel) {
                Some(State::EXIT | State::DISAPPEAR) if !is_wanted => stage.set_look(place, Look::REST),
                Some(_) if is_wanted || rest.look == Look::BORROWED => stage.set_look(place, Look::BORROWED),
                // The state that has replaced a held one keeps what it takes from that.
                Some(_) => stage.set_look(place, Look::REST),
                None if is_wanted || rest.look == Look::REST => {}
                None => {
                    stage.send_to_rest(at, place, rest, channel);
                    has_changed = true;
                }
            }
        });
        has_changed
    }

    /// Plays a held state on those of its channels that do not have its look. With no room, it tries at the next review.
    /// Returns whether its run has changed.
    fn enforce(&mut self, at: At<MachineRecord>, run_at: At<Run>, run: Run) -> bool {
        let Some((_, Definition { stored, .. })) = self.definition(at, run.state) else { return false };
        let (look, begins) = (self.look_of(at, run_at), run.hold == Hold::BEGINNING);
        let lacks = |stage: &Self, channel| {
            // A state that was defined again while in force may key channels that keep no look.
            let has_look =
                stage.get(stage.rest_of(at, channel)).is_none_or(|rest| rest.is_held == 0 || rest.look == look);
            stage.holder(at, channel) == run_at && (begins || (!has_look && stage.borrower(at, channel).is_none()))
        };
        if !begins && !self.keyed(stored).any(|channel| lacks(self, channel)) {
            return false;
        }
        let takes =
            |stage: &Self, channel| lacks(stage, channel) || stage.anim.owner(channel) == Ok(Some(run.playback));
        let played = self.play_in_part(at, stored, &takes);
        if played.is_ok() {
            self.for_each_held_rest(at, &mut |stage, place, _, channel| {
                if lacks(stage, channel) {
                    stage.set_look(place, look);
                }
            });
        }
        if let Ok(Some(playback)) = played {
            // Its priority ranks it among held states, and is not to keep any other state out.
            self.anim.give_way(playback);
            self.silence(run.playback);
            self.update(run_at, |run| run.playback = playback);
        }
        if begins {
            let hold = if matches!(played, Ok(Some(_))) { Hold::ARRIVING } else { Hold::SETTLED };
            self.update(run_at, |run| run.hold = hold);
        }
        begins || matches!(played, Ok(Some(_)))
    }

    fn play_in_part(
        &mut self,
        at: At<MachineRecord>,
        stored: Playback,
        takes: &dyn Fn(&Self, Channel) -> bool,
    ) -> Result<Option<Playback>, Error> {
        let clock = self.get(at).ok_or(Error::StaleClock)?.owner.clock;
        self.anim.reserve(Room { playbacks: 1, pool: self.anim.stored_size(stored)?, channels: 0 })?;
        let (draft, mut nth) = (self.anim.draft_stored(stored, clock)?, 0);
        while let Some(index) = self.anim.stored_channel(stored, nth) {
            if !self.anim.channel_at(index).is_some_and(|channel| takes(self, channel)) {
                self.anim.leave_out(&draft, nth);
            }
            nth += 1;
        }
        self.anim.play_draft_in_part(&draft)
    }

    /// With no room for the way back, it jumps. A playback of a higher priority keeps the channel.
    fn send_to_rest(&mut self, at: At<MachineRecord>, place: At<Rest>, rest: Rest, channel: Channel) {
        self.set_look(place, Look::REST);
        let (Some(&machine), value) = (self.get(at), S::from_word(rest.value)) else { return };
        let keys = |own: &Definition| own.is_held != 0 && self.keyed(own.stored).any(|keyed| keyed == channel);
        let former = self.list(machine.definitions).find(|&(own, _)| self.look_at(own) == rest.look);
        let Some(&pacer) = self.get(former.map_or_else(|| self.search(machine.definitions, keys), |(own, _)| own))
        else {
            return;
        };
        let back = match pacer.is_clip {
            0 => self.anim.retraced(pacer.stored, channel, value),
            _ => rest.fade(channel, &pacer),
        };
        match self.anim.play_with(back, Options::new().clock(machine.owner.clock).policy(Policy::TakeOver)) {
            Ok(playback) => {
                self.anim.give_way(playback);
                self.update(place, |rest| rest.playback = playback);
            }
            Err(Error::Busy) => {}
            Err(_) => {
                let owner = self.anim.owner(channel).ok().flatten();
                owner.into_iter().for_each(|owner| _ = self.anim.release(owner, channel));
                _ = self.anim.set_value(channel, value);
            }
        }
    }

    /// The held state that should have a channel.
    fn holder(&self, at: At<MachineRecord>, channel: Channel) -> At<Run> {
        let ranked = self.list(self.runs(at)).filter(|(_, run)| run.is_in_force()).filter_map(|(run_at, run)| {
            let stored = self.definition(at, run.state)?.1.stored;
            self.keyed(stored).any(|keyed| keyed == channel).then(|| (run_at, self.anim.priority_of(stored)))
        });
        ranked.max_by_key(|&(_, priority)| priority).map_or(At::NONE, |(run_at, _)| run_at)
    }

    /// The state that is playing on a channel, if it is not held.
    fn borrower(&self, at: At<MachineRecord>, channel: Channel) -> Option<State> {
        let owner = self.anim.owner(channel).ok()?.filter(|&owner| self.anim.activity(owner) != Activity::Ended)?;
        let run = self.get(self.search(self.runs(at), |run| run.playback == owner))?;
        (run.hold == Hold::NONE && !run.is_leaving()).then_some(run.state)
    }

    fn look_of(&self, at: At<MachineRecord>, run: At<Run>) -> Look {
        let definition = self.get(run).and_then(|run| self.definition(at, run.state));
        definition.map_or(Look::REST, |(place, _)| self.look_at(place))
    }

    /// New definitions join the front of their list, so a count to its end stays the same.
    fn look_at(&self, definition: At<Definition>) -> Look {
        Look(self.list(definition).count() as u16)
    }

    fn set_look(&mut self, rest: At<Rest>, look: Look) {
        self.update(rest, |rest| rest.look = look);
    }

    fn keyed(&self, stored: Playback) -> impl Iterator<Item = Channel> {
        (0..)
            .map_while(move |nth| self.anim.stored_channel(stored, nth))
            .filter_map(|index| self.anim.channel_at(index))
    }

    fn for_each_held_rest(&mut self, at: At<MachineRecord>, visit: VisitRest<Self>) {
        self.visit(self.walk(self.rests(at)), |stage, place, rest| {
            if let Some(channel) = stage.resolve(rest.channel).filter(|_| rest.is_held != 0) {
                visit(stage, place, rest, channel);
            }
        });
    }
}

type VisitRest<'v, T> = &'v mut dyn FnMut(&mut T, At<Rest>, Rest, Channel);
