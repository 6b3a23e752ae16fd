//! Animation states: recipes and clips under names, for one target.

mod effect;
mod held;
mod poses;
mod reload;
mod rests;
mod rules;
mod runs;

use core::mem::offset_of;
use core::ops::Range;

use bytemuck::{Pod, Zeroable};
pub use effect::Effect;
pub use rules::Rule;
pub(super) use rules::RuleRecord;
pub use runs::Order;
pub(super) use runs::Run;

use self::rests::Rest;
use super::base::{
    At, Digest, Handle, Hooks, Machine, PAST_PLAYBACK_NUMBER, Part, Record, Signal, Stage, StageError, State,
    StateName, require,
};
use super::nodes::{Home, Owner};
use crate::clip::Clip;
use crate::math::Scalar;
use crate::play::{Channel, Clock, Error, Host, Memory, Options, Playback, Step};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct MachineRecord {
    owner: Owner,
    /// Counts the calls that have applied states.
    batches: u32,
    definitions: At<Definition>,
    /// In the order that they were applied.
    runs: At<Run>,
    rules: At<RuleRecord>,
    rests: At<Rest>,
}

impl Record for MachineRecord {
    const PART: Part = Part::Machines;
    const LOGICAL: Range<usize> = 0..offset_of!(Self, definitions);
}

impl Handle for Machine {
    type Record = MachineRecord;
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Definition {
    stored: Playback,
    state: State,
    fade: u32,
    fade_curve: u16,
    is_clip: u8,
    is_held: u8,
    /// That of its [`StateName`]. Whether a language gives one must not change the checksum.
    check: u32,
}

impl Record for Definition {
    const PART: Part = Part::States;
    const LOGICAL: Range<usize> = PAST_PLAYBACK_NUMBER..offset_of!(Self, check);
}

/// Each of these fails if its handle is stale.
impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// Makes a machine with no states. It fails if there is no room.
    ///
    /// ```
    /// use tweenlet::math::Ticks;
    /// use tweenlet::play::{Clock, Options};
    /// use tweenlet::stage::{Effect, State, VecStage};
    ///
    /// let mut stage = VecStage::<f32>::new();
    /// let alpha = stage.add_channel(1.0)?;
    /// let button = stage.add_machine(Clock::MAIN)?;
    /// stage.define_state(button, State::EXIT, Effect::fade_out(alpha).recipe(), Options::new())?;
    /// stage.define_state(button, "hover", Effect::fade_in(alpha).recipe(), Options::new())?;
    ///
    /// assert!(stage.apply_state(button, State::EXIT)?);
    /// assert!(!stage.apply_state(button, "hover")?);
    /// stage.advance(Ticks::from_millis(150));
    /// assert_eq!(stage.value(alpha)?, 0.5);
    /// # Ok::<(), tweenlet::stage::StageError>(())
    /// ```
    pub fn add_machine(&mut self, home: impl Into<Home>) -> Result<Machine, StageError> {
        let owner = self.owner_of(home.into())?;
        self.bring(Part::Machines, Self::machine_hooks);
        self.move_in(owner, MachineRecord { owner, ..MachineRecord::zeroed() })
    }

    /// Removes a machine, and stops its states silently.
    pub fn remove_machine(&mut self, machine: Machine) -> Result<(), StageError> {
        self.find(machine).map(|at| self.destroy_machine(at))
    }

    /// Keeps a copy of a recipe under a name, in place of any that it had.
    ///
    /// It will play on the machine's clock, and by default [take over](crate::play::Policy::TakeOver) its channels. It
    /// fails as [`play_with`](crate::play::Animator::play_with) does; if the options name another clock, wait for
    /// others or keep it; or if another of the machine's states has a name with the same CRC-32.
    pub fn define_state(
        &mut self,
        machine: Machine,
        state: impl Into<StateName>,
        recipe: Step<S>,
        options: Options,
    ) -> Result<(), StageError> {
        let (at, StateName { state, check }, options) = self.prepare_state(machine, state.into(), options)?;
        self.reserve(Part::States, self.definition(at, state).is_none().into())?;
        let stored = self.anim.store(&recipe, &options)?;
        self.define(at, Definition { stored, state, check, ..Definition::zeroed() })
    }

    /// [`define_state`](Self::define_state) for a clip, on one channel for each component of each track.
    ///
    /// When it starts, each channel that another of the machine's clips keys and nothing is playing on goes back to
    /// its rest value, over the options' [fade](Options::fade). That is the value that it has when it is first keyed
    /// here, unless [`set_rest`](Self::set_rest) says otherwise. A physics clip's state ends when it comes to rest.
    pub fn define_clip_state(
        &mut self,
        machine: Machine,
        state: impl Into<StateName>,
        clip: &Clip<S>,
        channels: &[Channel],
        options: Options,
    ) -> Result<(), StageError> {
        let (at, StateName { state, check }, options) = self.prepare_state(machine, state.into(), options)?;
        self.reserve(Part::States, self.definition(at, state).is_none().into())?;
        self.reserve(Part::Fields, channels.iter().filter(|&&channel| !self.rest_of(at, channel).is_some()).count())?;
        let stored = self.anim.store_clip(clip, channels, &options)?;
        let kinds = clip.tracks().flat_map(|track| core::iter::repeat_n(track.kind(), track.width()));
        for (&channel, kind) in channels.iter().zip(kinds) {
            let rest = self.ensure_rest(at, channel)?;
            self.update(rest, |rest| rest.is_discrete = kind.is_discrete().into());
        }
        let (fade, fade_curve) = (options.fade.get(), options.fade_curve.code().into());
        self.define(at, Definition { stored, state, fade, fade_curve, is_clip: 1, is_held: 0, check })
    }

    /// Checks that no other of a machine's states has a name with the same CRC-32, and notes the name if its state has
    /// been defined. It is for callers that pass a [`State`] as a number, before and after they define it.
    pub fn name_state(&mut self, machine: Machine, name: &str) -> Result<(), StageError> {
        let (at, name, _) = self.prepare_state(machine, name.into(), Options::new())?;
        if let Some((at, _)) = self.definition(at, name.state) {
            self.update(at, |definition| definition.check = name.check);
        }
        Ok(())
    }

    /// Why [`define_clip_state`](Self::define_clip_state) would refuse these, for a binding that is about to make the
    /// channels.
    #[doc(hidden)]
    pub fn check_clip_state(
        &self,
        machine: Machine,
        name: &str,
        clip: &Clip<S>,
        options: Options,
    ) -> Result<(), StageError> {
        Ok(self.anim.check_clip(clip, self.prepare_state(machine, name.into(), options)?.2)?)
    }

    fn machine_hooks() -> Hooks<S, M, H> {
        Hooks {
            deadlines: |stage, at, wait| stage.deadlines_of_machine(at.cast(), wait),
            update: Some(|stage, at| stage.update_machine(at.cast(), false)),
            signal: Self::signal_machines,
        }
    }

    pub(super) fn move_machines_out(&mut self, clock: Clock, heir: Clock) {
        self.update_each(|machine: &mut MachineRecord| machine.owner.move_out(clock, heir));
    }

    pub(super) fn digest_machines(&self, digest: Digest) {
        self.digest_table(digest, |machine: &MachineRecord, digest| {
            self.digest_list(machine.definitions, digest);
            self.digest_list(machine.runs, digest);
            self.digest_list(machine.rules, digest);
            self.digest_list(machine.rests, digest);
        });
    }

    /// Returns how many fields they have.
    pub(super) fn validate_machines(&self) -> Result<usize, &'static str> {
        self.validate_table(Part::Machines, None)?;
        self.validate_table(Part::States, Some(self.count_listed(|machine: &MachineRecord| machine.definitions)))?;
        self.validate_table(Part::Runs, Some(self.count_listed(|machine: &MachineRecord| machine.runs)))?;
        self.validate_table(Part::Rules, Some(self.count_listed(|machine: &MachineRecord| machine.rules)))?;
        self.records::<MachineRecord>().try_for_each(|machine| self.validate_owner(machine.owner))?;
        Ok(self.count_listed(|machine: &MachineRecord| machine.rests))
    }

    fn signal_machines(&mut self, signal: Signal) -> bool {
        if matches!(signal, Signal::HomesRemoved(_) | Signal::ClockCleared(_)) {
            self.visit(self.scan(), |stage, at, MachineRecord { owner, .. }| match signal {
                Signal::HomesRemoved(clock) if stage.is_homeless(owner, clock) => stage.destroy_machine(at),
                Signal::ClockCleared(clock) if owner.clock == clock => stage.clear_runs(at),
                _ => {}
            });
        }
        false
    }

    fn destroy_machine(&mut self, at: At<MachineRecord>) {
        self.clear_runs(at);
        if let Some(&MachineRecord { definitions, rules, rests, .. }) = self.get(at) {
            self.drain(definitions, |stage, definition| stage.anim.drop_stored(definition.stored));
            self.drain(rules, |_, _| {});
            self.drain(rests, |stage, rest| _ = stage.anim.cancel(rest.playback));
            self.free(at);
        }
    }

    fn prepare_state<'o>(
        &self,
        machine: Machine,
        name: StateName,
        options: Options<'o>,
    ) -> Result<(At<MachineRecord>, StateName, Options<'o>), StageError> {
        let (at, record) = self.fetch(machine)?;
        require(self.known(at, name).is_ok(), Error::SameCrc)?;
        let check =
            self.definition(at, name.state).filter(|_| name.check == 0).map_or(name.check, |(_, old)| old.check);
        Ok((at, StateName { check, ..name }, options.for_state(record.owner.clock)?))
    }

    /// The state of that name, unless its number stands for another name in this machine.
    fn known(&self, machine: At<MachineRecord>, name: StateName) -> Result<State, StageError> {
        let check = self.definition(machine, name.state).map_or(0, |(_, definition)| definition.check);
        require(check == 0 || name.check == 0 || check == name.check, StageError::UnknownState).map(|()| name.state)
    }

    fn definition(&self, machine: At<MachineRecord>, state: State) -> Option<(At<Definition>, Definition)> {
        let found = self.list(self.get(machine)?.definitions).find(|(_, definition)| definition.state == state);
        found.map(|(at, definition)| (at, *definition))
    }

    fn define(&mut self, machine: At<MachineRecord>, definition: Definition) -> Result<(), StageError> {
        let old = self.definition(machine, definition.state).inspect(|(_, old)| self.anim.drop_stored(old.stored));
        self.put((machine, |machine| &mut machine.definitions), old.map_or(At::NONE, |(at, _)| at), definition)
            .map(drop)
    }
}
