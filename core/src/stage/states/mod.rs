//! Animation states: recipes and clips under names, for one target.

mod effect;
mod rules;
mod runs;

use core::mem::offset_of;
use core::ops::Range;

use bytemuck::{Pod, Zeroable};
pub use effect::Effect;
pub(super) use rules::RuleRecord;
pub use rules::{Question, Rule, State, StateName, Transition};
pub use runs::Order;
pub(super) use runs::Run;

use super::error::require;
use super::home::{Field, Seat};
use super::tables::{At, PAST_PLAYBACK_NUMBER, Record};
use super::{Home, Machine, Part, Stage, StageError};
use crate::clip::Clip;
use crate::math::{Curve, Scalar, Ticks};
use crate::play::{Channel, Error, Host, Link, Memory, Options, Playback, Step};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct MachineRecord {
    pub seat: Seat,
    /// Counts the calls that have applied states.
    batches: u32,
    pub definitions: At<Definition>,
    /// In the order that they were applied.
    pub runs: At<Run>,
    pub rules: At<RuleRecord>,
    pub rests: At<Field>,
}

impl Record for MachineRecord {
    const PART: Part = Part::Machines;
    const LOGICAL: Range<usize> = 0..offset_of!(Self, definitions);
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Definition {
    stored: Playback,
    state: State,
    fade: u32,
    fade_curve: u16,
    is_clip: u16,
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
        let seat = self.seat(home.into())?;
        self.settle_in(seat, MachineRecord { seat, ..MachineRecord::zeroed() }).map(|at| self.handle(at))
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
        self.reserve(Part::Fields, channels.iter().filter(|&&channel| self.rest_of(at, channel).is_none()).count())?;
        let stored = self.anim.store_clip(clip, channels, &options)?;
        let kinds = clip.tracks().flat_map(|track| core::iter::repeat_n(track.kind(), track.width()));
        for (&channel, kind) in channels.iter().zip(kinds) {
            let rest = self.ensure_rest(at, channel)?;
            self.update(rest, |rest| rest.key[1] = kind.is_discrete().into());
        }
        let (fade, fade_curve) = (options.fade.get(), options.fade_curve.code().into());
        self.define(at, Definition { stored, state, fade, fade_curve, is_clip: 1, check })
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

    /// Sets the value that a channel goes back to when a clip's state starts that does not key it. It fails if the
    /// value is out of range, or there is no room.
    pub fn set_rest(&mut self, machine: Machine, channel: Channel, value: S) -> Result<(), StageError> {
        let (at, value) = (self.find(machine)?, value.admit()?);
        let rest = self.ensure_rest(at, channel)?;
        self.update(rest, |rest| rest.key[0] = value.to_word());
        Ok(())
    }
}

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    pub(super) fn destroy_machine(&mut self, at: At<MachineRecord>) {
        self.clear_runs(at);
        if let Some(&MachineRecord { definitions, rules, rests, .. }) = self.get(at) {
            self.drain(definitions, |stage, definition| stage.anim.drop_stored(definition.stored));
            self.drain(rules, |_, _| {});
            self.drain(rests, |_, _| {});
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
        Ok((at, StateName { check, ..name }, options.for_state(record.seat.clock)?))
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
        if let Some((at, old)) = self.definition(machine, definition.state) {
            self.anim.drop_stored(old.stored);
            self.update(at, |place| *place = definition);
        } else {
            let head =
                self.push_front(self.get(machine).map_or(At::NONE, |machine| machine.definitions), definition)?;
            self.update(machine, |machine| machine.definitions = head);
        }
        Ok(())
    }

    fn rest_of(&self, machine: At<MachineRecord>, channel: Channel) -> Option<At<Field>> {
        self.list(self.get(machine)?.rests).find(|(_, rest)| rest.channel == Link::from(channel)).map(|(at, _)| at)
    }

    fn ensure_rest(&mut self, machine: At<MachineRecord>, channel: Channel) -> Result<At<Field>, StageError> {
        let rest = Field { channel: channel.into(), key: [self.anim.value(channel)?.to_word(), 0], ..Field::zeroed() };
        if let Some(known) = self.rest_of(machine, channel) {
            return Ok(known);
        }
        let head = self.push_front(self.get(machine).map_or(At::NONE, |machine| machine.rests), rest)?;
        self.update(machine, |machine| machine.rests = head);
        Ok(head)
    }

    /// As a clip's state starts, sends the channels that nothing plays on back to their rest values. With no room to
    /// fade, they jump.
    fn fade_to_rest(&mut self, at: At<MachineRecord>, state: State) {
        let definition = self.definition(at, state).filter(|(_, definition)| definition.is_clip != 0);
        let Some((&machine, (_, definition))) = self.get(at).zip(definition) else { return };
        let curve = Curve::from_code(definition.fade_curve as u8).unwrap_or(Curve::Linear);
        self.visit(self.walk(machine.rests), |stage, at, Field { channel, key: [rest, is_discrete], .. }| {
            let rest = S::from_word(rest);
            let is_astray =
                |&channel: &Channel| stage.anim.owner(channel) == Ok(None) && stage.anim.value(channel) != Ok(rest);
            let Some(channel) = stage.anim.linked(channel).filter(is_astray) else { return };
            let time = Ticks::new(if is_discrete != 0 { 0 } else { definition.fade });
            let fade = Step::to(channel, rest).over(time).curve(curve);
            match stage.anim.play_with(fade, Options::new().clock(machine.seat.clock).priority(i8::MIN)) {
                Ok(playback) => _ = stage.update(at, |rest| rest.playback = playback),
                Err(_) => _ = stage.anim.set_value(channel, rest),
            }
        });
    }
}
