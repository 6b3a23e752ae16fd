//! The values that channels go back to when a clip's state starts that does not key them.

use core::mem::offset_of;
use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::MachineRecord;
use crate::math::{Curve, Scalar, Ticks};
use crate::play::{Channel, Host, Memory, Options, Playback, Step};
use crate::stage::base::{
    At, ChannelRef, Digest, Machine, PAST_PLAYBACK_NUMBER, Part, Record, Stage, StageError, State,
};
use crate::stage::nodes::Field;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Rest {
    /// The fade back to the value.
    pub playback: Playback,
    value: u32,
    pub is_discrete: u32,
    channel: ChannelRef,
}

const _: () = assert!(size_of::<Rest>() == size_of::<Field>(), "they share a table");

impl Record for Rest {
    const PART: Part = Part::Fields;
    const LOGICAL: Range<usize> = PAST_PLAYBACK_NUMBER..offset_of!(Self, channel);

    fn digest_channels(&self, digest: Digest) {
        digest(&[self.channel.index()]);
    }
}

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// Sets the value that a channel goes back to when a clip's state starts that does not key it. It fails if the
    /// handle is stale, the value is out of range, or there is no room.
    pub fn set_rest(&mut self, machine: Machine, channel: Channel, value: S) -> Result<(), StageError> {
        let (at, value) = (self.find(machine)?, value.admit()?);
        let rest = self.ensure_rest(at, channel)?;
        self.update(rest, |rest| rest.value = value.to_word());
        Ok(())
    }

    pub(super) fn rest_of(&self, machine: At<MachineRecord>, channel: Channel) -> At<Rest> {
        self.search(self.rests(machine), |rest| rest.channel == ChannelRef::from(channel))
    }

    pub(super) fn rests(&self, machine: At<MachineRecord>) -> At<Rest> {
        self.get(machine).map_or(At::NONE, |machine| machine.rests)
    }

    pub(super) fn ensure_rest(&mut self, machine: At<MachineRecord>, channel: Channel) -> Result<At<Rest>, StageError> {
        let rest = Rest { channel: channel.into(), value: self.anim.value(channel)?.to_word(), ..Rest::zeroed() };
        let known = self.rest_of(machine, channel).some();
        known.map_or_else(|| self.put((machine, |machine| &mut machine.rests), At::NONE, rest), Ok)
    }

    /// As a clip's state starts, sends the channels that nothing plays on back to their rest values. With no room to
    /// fade, they jump.
    pub(super) fn fade_to_rest(&mut self, at: At<MachineRecord>, state: State) {
        let definition = self.definition(at, state).filter(|(_, definition)| definition.is_clip != 0);
        let Some((&machine, (_, definition))) = self.get(at).zip(definition) else { return };
        let curve = Curve::from_code(definition.fade_curve as u8).unwrap_or(Curve::Linear);
        self.visit(self.walk(machine.rests), |stage, at, Rest { channel, value: rest, is_discrete, .. }| {
            stage.catch_up_channel(channel.index() as usize);
            let rest = S::from_word(rest);
            let is_astray =
                |&channel: &Channel| stage.anim.owner(channel) == Ok(None) && stage.anim.value(channel) != Ok(rest);
            let Some(channel) = stage.resolve(channel).filter(is_astray) else { return };
            let time = Ticks::new(if is_discrete != 0 { 0 } else { definition.fade });
            let fade = Step::to(channel, rest).over(time).curve(curve);
            let clock = machine.owner.clock;
            match stage.start(clock, &|anim| anim.play_with(fade, Options::new().clock(clock).priority(i8::MIN))) {
                Ok(playback) => stage.update(at, |rest| rest.playback = playback),
                Err(_) => _ = stage.anim.set_value(channel, rest),
            }
        });
    }
}
