//! The values that channels go back to when a clip's state starts that does not key them, or a held state stops.

use core::mem::offset_of;
use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::{Definition, MachineRecord};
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
    pub value: u32,
    pub is_discrete: u8,
    /// Whether a held state keys it.
    pub is_held: u8,
    pub look: Look,
    pub channel: ChannelRef,
}

/// Which held state a channel is showing, or is on its way to: that definition's place from the end of its list.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Look(pub u16);

impl Look {
    pub const REST: Self = Self(0);
    /// A state that is not held has taken the channel from one that is.
    pub const BORROWED: Self = Self(u16::MAX);
}

impl Rest {
    /// The way back over a clip's fade.
    pub fn fade<S: Scalar>(&self, channel: Channel, clip: &Definition) -> Step<'static, S> {
        let time = Ticks::new(if self.is_discrete != 0 { 0 } else { clip.fade });
        let curve = Curve::from_code(clip.fade_curve as u8).unwrap_or(Curve::Linear);
        Step::to(channel, S::from_word(self.value)).over(time).curve(curve)
    }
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
    /// Sets the value that a channel goes back to when a clip's state starts that does not key it, or the last held
    /// state that does stops. It fails if the handle is stale, the value is out of range, or there is no room.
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
        let definition =
            self.definition(at, state).filter(|(_, definition)| definition.is_clip != 0 && definition.is_held == 0);
        let Some((&machine, (_, definition))) = self.get(at).zip(definition) else { return };
        self.visit(self.walk(machine.rests), |stage, at, record @ Rest { channel, value: rest, look, .. }| {
            stage.catch_up_channel(channel.index() as usize);
            let rest = S::from_word(rest);
            let is_astray =
                |&channel: &Channel| stage.anim.owner(channel) == Ok(None) && stage.anim.value(channel) != Ok(rest);
            let Some(channel) = stage.resolve(channel).filter(is_astray).filter(|_| look == Look::REST) else { return };
            let (fade, clock) = (record.fade(channel, &definition), machine.owner.clock);
            match stage.start(clock, &|anim| anim.play_with(fade, Options::new().clock(clock).priority(i8::MIN))) {
                Ok(playback) => stage.update(at, |rest| rest.playback = playback),
                Err(_) => _ = stage.anim.set_value(channel, rest),
            }
        });
    }
}
