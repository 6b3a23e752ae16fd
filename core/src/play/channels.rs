//! Channels: making, reading and writing them, and tying them to names and to the host's variables.

use bytemuck::Zeroable;

use super::{Animator, CancelReason, Channel, Error, Host, Memory, Playback, Resource};
use crate::clip::{Clip, Name};
use crate::engine::{Binding, Extras, Flag, Push, bindings, require, velocity};
use crate::math::Scalar;

impl<S: Scalar, M: Memory<S>, H: Host<S>> Animator<S, M, H> {
    /// Makes a channel.
    ///
    /// # Errors
    /// If the value is out of range, or there is no room.
    pub fn add_channel(&mut self, value: S) -> Result<Channel, Error> {
        let value = value.admit()?;
        self.growing(|animator| {
            let mut engine = animator.engine_mut();
            let tag = engine.tag();
            let channel = engine.channels.add(&mut engine.head.roots.free_channel, value.to_word(), tag);
            let channel = channel.ok_or(Error::Full(Resource::Channels))?;
            engine.pull_channel(channel.index());
            Ok(channel)
        })
    }

    /// Makes the channels to play a clip on, each at its track's first value, and writes them to `out`.
    ///
    /// # Errors
    /// If `out` is not of the clip's [width](Clip::width), or there is no room for them all.
    pub fn add_channels(&mut self, clip: &Clip<S>, out: &mut [Channel]) -> Result<(), Error> {
        require(out.len() == clip.width(), Error::Width { expected: clip.width(), found: out.len() })?;
        self.growing(|animator| {
            require(
                animator.channels().has_free(animator.head.roots.free_channel, out.len()),
                Error::Full(Resource::Channels),
            )
        })?;
        for (channel, value) in out.iter_mut().zip(clip.first_values()) {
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
            let index = engine.find_channel(channel)?;
            if engine.head.drivers.followers.is_some() && engine.waiting() > 0 {
                engine.cancel_each(CancelReason::ChannelRemoved, &|engine, record| {
                    record.is_waiting() && engine.block(record).channels.iter().any(|&own| own as usize == index)
                });
            }
            engine.overwrite(index, 0, CancelReason::ChannelRemoved);
            let Extras { bindings, limits, limited, .. } = engine.extras_mut();
            bindings.get_mut(index).into_iter().for_each(|binding| *binding = Binding::zeroed());
            limits
                .get_mut(index)
                .zip(limited.get_mut(index))
                .into_iter()
                .for_each(|own| (*own.0, *own.1) = Default::default());
            engine.channels.remove(&mut engine.head.roots.free_channel, index);
            Ok(())
        })
    }

    /// A channel's value, within its [limits](Self::set_limits).
    ///
    /// # Errors
    /// If the handle is stale.
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn value(&self, channel: Channel) -> Result<S, Error> {
        let channels = self.channels();
        let index = channels.find(channel, self.head.capacity.handle_tag()).ok_or(Error::StaleChannel)?;
        Ok(self.limited(index, channels.value(index)))
    }

    /// Every channel's value, at its [index](Channel::index). Places that no channel has hold 0.
    #[inline]
    pub fn values(&self) -> &[S] {
        bytemuck::must_cast_slice(match self.head.drivers.limiter() {
            Some(limiter) => (limiter.values)(&self.head, self.memory.lend().0),
            None => self.channels().values,
        })
    }

    /// Writes a channel. The host wins: the channel's owner is cancelled.
    ///
    /// # Errors
    /// If the handle is stale, or the value is out of range.
    pub fn set_value(&mut self, channel: Channel, value: S) -> Result<(), Error> {
        let (index, value) = (self.find_channel(channel)?, value.admit()?);
        self.edit(|engine| engine.overwrite(index, value.to_word(), CancelReason::Overwritten));
        self.push(Push::One(index));
        Ok(())
    }

    /// [`set_value`](Self::set_value) for each channel in turn, or for none.
    ///
    /// # Errors
    /// If the counts differ, a handle is stale, or a value is NaN or out of range.
    pub fn set_values(&mut self, channels: &[Channel], values: &[S]) -> Result<(), Error> {
        require(channels.len() == values.len(), Error::Width { expected: channels.len(), found: values.len() })?;
        for (&channel, value) in channels.iter().zip(values) {
            self.find_channel(channel)?;
            value.admit()?;
        }
        channels.iter().zip(values).try_for_each(|(&channel, &value)| self.set_value(channel, value))
    }

    /// How fast a channel is changing, in units per second of its owner's clock. It comes from the curve, not from
    /// earlier frames, and saturates. It is 0 while a limit holds the channel back.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn velocity(&self, channel: Channel) -> Result<S, Error> {
        let (engine, index) = (self.engine(), self.find_channel(channel)?);
        let is_at_limit = self.value(channel)?.to_word() != engine.channels.value(index);
        Ok(if is_at_limit { S::ZERO } else { S::per_second(velocity::<S>(&engine, index)) })
    }

    /// Where [finishing](Self::finish) its owner would leave a channel, or its value if it has none.
    ///
    /// # Errors
    /// If the handle is stale, or the owner is a physics clip.
    pub fn final_value(&self, channel: Channel) -> Result<S, Error> {
        let index = self.find_channel(channel)?;
        self.engine().final_value(index).map(|value| self.limited(index, value))
    }

    /// The playback that owns a channel, if any does.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn owner(&self, channel: Channel) -> Result<Option<Playback>, Error> {
        let engine = self.engine();
        Ok(engine.channels.owner(engine.find_channel(channel)?).map(|owner| engine.handle(owner)))
    }

    /// The channels whose values after the latest advance differed from those after the one before, as far as their
    /// limits and [resolutions](Self::set_resolution) show.
    ///
    /// Unless the capacity has [`changes`](crate::play::Capacity::changes), any may have, and this gives them all.
    pub fn changed(&self) -> impl Iterator<Item = Channel> {
        let (capacity, channels, mut next) = (&self.head.capacity, self.channels(), 0);
        let changed = Extras::among(self.memory.lend().0, capacity).changed;
        core::iter::from_fn(move || {
            let any = Some(next).filter(|&index| index < channels.values.len());
            let index = if capacity.has_changes() { changed.next(next) } else { any }?;
            next = index + 1;
            Some(channels.handle(index, capacity.handle_tag()))
        })
        .flatten()
    }

    /// Every channel, for a binding that has objects for them.
    #[doc(hidden)]
    pub fn all_channels(&self) -> impl Iterator<Item = Channel> {
        let channels = self.channels();
        (0..channels.values.len()).filter_map(move |index| channels.handle(index, self.head.capacity.handle_tag()))
    }

    /// Gives a channel the name by which a conditional goto reads it: as true unless it is 0. A name that no channel
    /// has reads as false.
    ///
    /// # Errors
    /// If the handle is stale, or there is no room.
    pub fn set_flag(&mut self, name: &str, channel: Channel) -> Result<(), Error> {
        let flag = Flag { name: Name::of(name.as_bytes()), channel };
        self.growing(|animator| {
            let mut engine = animator.engine_mut();
            engine.find_channel(channel)?;
            let flags = engine.extras().flags;
            let same = flags.iter().position(|old| old.name == flag.name);
            let place = same.or_else(|| flags.iter().position(|old| engine.find_channel(old.channel).is_err()));
            let place = place.and_then(|index| engine.extras_mut().flags.get_mut(index));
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
        let index = self.find_channel(channel)?;
        let found = self.host().read(variable).ok_or(Error::UnknownVariable)?;
        let value = found.admit()?.to_word();
        self.growing(|animator| require(animator.head.capacity.has_bindings(), Error::Full(Resource::Bindings)))?;
        if self.head.drivers.limiter().is_none() {
            self.head.drivers.mirrors = Some(bindings::<S>());
        }
        self.edit(|engine| {
            let binding = Binding { is_bound: 1, variable, written: value, read_back: found.to_word() };
            engine.extras_mut().bindings.get_mut(index).into_iter().for_each(|place| *place = binding);
            if value != engine.channels.value(index) {
                engine.overwrite(index, value, CancelReason::Overwritten);
            }
        });
        self.push(Push::IfChanged(index));
        Ok(())
    }

    /// Unties a channel from its variable, if it has one.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn unbind(&mut self, channel: Channel) -> Result<(), Error> {
        let (index, mut engine) = (self.find_channel(channel)?, self.engine_mut());
        engine.extras_mut().bindings.get_mut(index).into_iter().for_each(|binding| *binding = Binding::zeroed());
        Ok(())
    }

    pub(super) fn find_channel(&self, channel: Channel) -> Result<usize, Error> {
        self.channels().find(channel, self.head.capacity.handle_tag()).ok_or(Error::StaleChannel)
    }
}
