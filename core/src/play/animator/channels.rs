//! Channels: making, reading and writing them, and tying them to names and to the host's variables.

use bytemuck::Zeroable;

use super::Animator;
use crate::clip::{Clip, Name};
use crate::math::{Scalar, Ticks};
use crate::play::error::require;
use crate::play::state::{Binding, Flag, Flags};
use crate::play::{CancelReason, Channel, Error, Feature, Host, Memory, Playback, Resource};

impl<S: Scalar, M: Memory<S>, H: Host<S>> Animator<S, M, H> {
    /// Makes a channel.
    ///
    /// # Errors
    /// If the value is out of range, or there is no room.
    pub fn add_channel(&mut self, value: S) -> Result<Channel, Error> {
        let value = value.admit()?;
        self.growing(|animator| {
            let mut engine = animator.engine_mut();
            engine.state.channels.add(&mut engine.roots.free_channel, value).ok_or(Error::Full(Resource::Channels))
        })
    }

    /// Makes the channels to play a clip on, each at its track's first value, and writes them to `out`.
    ///
    /// # Errors
    /// If `out` is not of the clip's [width](Clip::width), or there is no room for them all.
    pub fn add_channels(&mut self, clip: &Clip<S>, out: &mut [Channel]) -> Result<(), Error> {
        require(out.len() == clip.width(), Error::Width { expected: clip.width(), found: out.len() })?;
        self.growing(|animator| {
            let engine = animator.engine();
            require(
                engine.state.channels.has_free(engine.roots.free_channel, out.len()),
                Error::Full(Resource::Channels),
            )
        })?;
        for (channel, value) in out.iter_mut().zip(clip.values(Ticks::ZERO)) {
            *channel = self.add_channel(value)?;
        }
        Ok(())
    }

    /// Removes a channel, and cancels the playbacks that own it or are waiting to.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn remove_channel(&mut self, channel: Channel) -> Result<(), Error> {
        self.edit(|engine| {
            let index = engine.state.channels.find(channel)?;
            if engine.state.pool.waiting() > 0 {
                engine.cancel_each(CancelReason::ChannelRemoved, |engine, record| {
                    let mut channels = (0..).map_while(|nth| engine.channel_of(record, nth));
                    record.flags.has(Flags::WAITING) && channels.any(|own| own == index)
                });
            }
            engine.overwrite(index, S::ZERO, CancelReason::ChannelRemoved);
            engine.state.bindings.get_mut(index).into_iter().for_each(|binding| *binding = Binding::zeroed());
            engine.state.channels.remove(&mut engine.roots.free_channel, index);
            Ok(())
        })
    }

    /// A channel's value.
    ///
    /// # Errors
    /// If the handle is stale.
    #[inline]
    pub fn value(&self, channel: Channel) -> Result<S, Error> {
        let channels = self.channels();
        Ok(channels.value(channels.find(channel)?))
    }

    /// Every channel's value, at its [index](Channel::index). Places that no channel has hold 0.
    #[inline]
    pub fn values(&self) -> &[S] {
        self.channels().values
    }

    /// Writes a channel. The host wins: the channel's owner is cancelled.
    ///
    /// # Errors
    /// If the handle is stale, or the value is out of range.
    pub fn set_value(&mut self, channel: Channel, value: S) -> Result<(), Error> {
        let (index, value) = (self.channels().find(channel)?, value.admit()?);
        self.edit(|engine| engine.overwrite(index, value, CancelReason::Overwritten));
        self.push(index, true);
        Ok(())
    }

    /// [`set_value`](Self::set_value) for each channel in turn, or for none.
    ///
    /// # Errors
    /// If the counts differ, a handle is stale, or a value is NaN or out of range.
    pub fn set_values(&mut self, channels: &[Channel], values: &[S]) -> Result<(), Error> {
        require(channels.len() == values.len(), Error::Width { expected: channels.len(), found: values.len() })?;
        for (&channel, value) in channels.iter().zip(values) {
            self.channels().find(channel)?;
            value.admit()?;
        }
        channels.iter().zip(values).try_for_each(|(&channel, &value)| self.set_value(channel, value))
    }

    /// How fast a channel is changing, in units per second of its owner's clock. It comes from the curve, not from
    /// earlier frames, and saturates.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn velocity(&self, channel: Channel) -> Result<S, Error> {
        let engine = self.engine();
        Ok(S::per_second(engine.velocity(engine.state.channels.find(channel)?)))
    }

    /// Where [finishing](Self::finish) its owner would leave a channel, or its value if it has none.
    ///
    /// # Errors
    /// If the handle is stale, or the owner is a physics clip.
    pub fn final_value(&self, channel: Channel) -> Result<S, Error> {
        let engine = self.engine();
        engine.final_value(engine.state.channels.find(channel)?)
    }

    /// The playback that owns a channel, if any does.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn owner(&self, channel: Channel) -> Result<Option<Playback>, Error> {
        let engine = self.engine();
        let owner = engine.state.channels.owner(engine.state.channels.find(channel)?);
        Ok(owner.and_then(|owner| engine.handle(owner)))
    }

    /// The channels whose values after the latest advance differed from those after the one before.
    ///
    /// Unless the capacity has [`changes`](crate::play::Capacity::changes), any may have, and this gives them all.
    pub fn changed(&self) -> impl Iterator<Item = Channel> {
        let state = self.engine().state;
        let mut next = 0;
        core::iter::from_fn(move || {
            let any = Some(next).filter(|&index| index < state.channels.values.len());
            let index = if self.capacity.has_changes() { state.changed.next(next) } else { any }?;
            next = index + 1;
            Some(state.channels.handle(index))
        })
        .flatten()
    }

    /// Every channel, for a binding that has objects for them.
    #[doc(hidden)]
    pub fn all_channels(&self) -> impl Iterator<Item = Channel> {
        let channels = self.channels();
        (0..channels.values.len()).filter_map(move |index| channels.handle(index))
    }

    /// Gives a channel the name by which a conditional goto reads it: as true unless it is 0. A name that no channel
    /// has reads as false.
    ///
    /// # Errors
    /// If the handle is stale, or there is no room.
    pub fn set_flag(&mut self, name: &str, channel: Channel) -> Result<(), Error> {
        let flag = Flag { name: Name::of(name.as_bytes()), channel };
        self.growing(|animator| {
            let state = animator.engine_mut().state;
            state.channels.find(channel)?;
            let same = state.flags.iter().position(|old| old.name == flag.name);
            let free = || state.flags.iter().position(|old| state.channels.find(old.channel).is_err());
            let place = same.or_else(free).and_then(|index| state.flags.get_mut(index));
            place.map(|place| *place = flag).ok_or(Error::Full(Resource::Flags))
        })
    }

    /// Ties a channel to one of the [host](Host)'s variables, whose value it takes.
    ///
    /// The variable is then written whenever the channel changes. If anyone else writes it, that value wins: the
    /// channel's owner is cancelled at the next advance, or when a call to play or control something first looks,
    /// even if that call is then refused.
    ///
    /// # Errors
    /// If the handle is stale, the host has no such variable or its value is out of range, or there is no room.
    pub fn bind(&mut self, channel: Channel, variable: u32) -> Result<(), Error> {
        Feature::Bindings.needed()?;
        let index = self.channels().find(channel)?;
        let found = self.host.read(variable).ok_or(Error::UnknownVariable)?;
        let value = found.admit()?;
        self.growing(|animator| require(animator.capacity.has_bindings(), Error::Full(Resource::Bindings)))?;
        self.edit(|engine| {
            let binding = Binding { is_bound: 1, variable, written: value.to_word(), read_back: found.to_word() };
            engine.state.bindings.get_mut(index).into_iter().for_each(|place| *place = binding);
            if value != engine.state.channels.value(index) {
                engine.overwrite(index, value, CancelReason::Overwritten);
            }
        });
        Ok(())
    }

    /// Unties a channel from its variable, if it has one.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn unbind(&mut self, channel: Channel) -> Result<(), Error> {
        let state = self.engine_mut().state;
        let binding = state.bindings.get_mut(state.channels.find(channel)?);
        binding.into_iter().for_each(|binding| *binding = Binding::zeroed());
        Ok(())
    }

    /// Notices what the host has written to its variables.
    #[inline]
    pub(super) fn pull_all(&mut self) {
        if self.capacity.has_bindings() {
            self.edit(|engine| (0..engine.state.bindings.len()).for_each(|channel| engine.pull(channel)));
        }
    }

    /// Writes the variables whose channels have changed.
    #[inline]
    pub(super) fn push_all(&mut self) {
        if self.capacity.has_bindings() {
            (0..self.capacity.channel_count()).for_each(|channel| self.push(channel, false));
        }
    }

    /// Writes a channel's variable if the channel has changed, or `even_if_same`.
    #[inline]
    pub(super) fn push(&mut self, channel: usize, even_if_same: bool) {
        if !self.capacity.has_bindings() {
            return;
        }
        let state = self.engine().state;
        let (binding, value) = (state.bindings.get(channel).copied(), state.channels.value(channel));
        if let Some(binding) = binding.filter(|binding| binding.is_bound != 0)
            && (even_if_same || binding.written != value.to_word())
        {
            self.host.write(binding.variable, value);
            let read_back = self.host.read(binding.variable).map_or(binding.read_back, S::to_word);
            let binding = Binding { written: value.to_word(), read_back, ..binding };
            self.engine_mut().state.bindings.get_mut(channel).into_iter().for_each(|place| *place = binding);
        }
    }
}
