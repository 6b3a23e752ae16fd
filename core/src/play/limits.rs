//! A channel's limits and resolution.

use super::{Animator, Channel, Error, Host, Memory, Resource};
use crate::engine::{Limits, Push, require};
use crate::math::Scalar;
use crate::motion::visible;

impl<S: Scalar, M: Memory<S>, H: Host<S>> Animator<S, M, H> {
    /// Keeps what is read of a channel, and the variable that is bound to it, from `least` to `most`.
    ///
    /// The motion behind goes on beyond them, and the next one starts from where that is.
    ///
    /// ```
    /// use tweenlet::math::{Curve, Ticks};
    /// use tweenlet::play::{Step, VecAnimator};
    ///
    /// let mut anim = VecAnimator::<f32>::new();
    /// let servo = anim.add_channel(0.0)?;
    /// anim.set_limits(servo, 0.0, 180.0)?;
    /// anim.play(Step::to(servo, 180.0).over(Ticks::from_millis(100)).curve(Curve::OutBack))?;
    /// anim.advance(Ticks::from_millis(60));
    /// assert_eq!(anim.value(servo)?, 180.0);
    /// # Ok::<(), tweenlet::play::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the handle is stale, `least` is not below `most`, either is out of range, or there is no room.
    pub fn set_limits(&mut self, channel: Channel, least: S, most: S) -> Result<(), Error> {
        let (least, most) = (least.admit()?, most.admit()?);
        require(least < most, Error::Limits)?;
        self.change_limits(channel, &|limits| (limits.least, limits.most) = (least.to_word(), most.to_word()))
    }

    /// Says how fine a change of a channel matters: one of value / `resolution`, rounded with halves going up.
    ///
    /// [`changed`](Self::changed) reports no other, and [`next_wake`](Self::next_wake) sleeps until the next one. A spring or
    /// a fling that is played from now on ends with its last. The value itself is not rounded.
    ///
    /// # Errors
    /// If the handle is stale, the resolution is not above 0 or is out of range, or there is no room.
    pub fn set_resolution(&mut self, channel: Channel, resolution: S) -> Result<(), Error> {
        let resolution = resolution.admit()?;
        require(resolution > S::ZERO, Error::Resolution)?;
        self.change_limits(channel, &|limits| limits.resolution = resolution.to_word())
    }

    /// Makes a channel with either, or makes none. It is for a binding that does so in one call.
    #[doc(hidden)]
    pub fn add_limited_channel(
        &mut self,
        value: S,
        limits: Option<(S, S)>,
        resolution: Option<S>,
    ) -> Result<Channel, Error> {
        require(limits.is_none_or(|(least, most)| least < most), Error::Limits)?;
        require(resolution.is_none_or(|resolution| resolution > S::ZERO), Error::Resolution)?;
        let channel = self.add_channel(value)?;
        limits.map_or(Ok(()), |(least, most)| self.set_limits(channel, least, most))?;
        resolution.map_or(Ok(()), |resolution| self.set_resolution(channel, resolution)).map(|()| channel)
    }

    /// What is read of a channel that holds this word.
    #[inline]
    pub(crate) fn limited(&self, channel: usize, value: u32) -> S {
        let mirrors = self.head.drivers.mirrors;
        S::from_word(mirrors.map_or(value, |mirrors| (mirrors.read)(&self.head, self.memory.lend().0, channel, value)))
    }

    fn change_limits(&mut self, channel: Channel, change: &dyn Fn(&mut Limits)) -> Result<(), Error> {
        let index = self.find_channel(channel)?;
        self.growing(|animator| require(animator.head.capacity.has_limits(), Error::Full(Resource::Limits)))?;
        let push = if self.head.drivers.limiter().is_some() { Push::IfChanged(index) } else { Push::Changed };
        self.head.drivers.mirrors = Some(visible::mirrors::<S>());
        self.engine_mut().extras_mut().limits.get_mut(index).map(change);
        self.push(push);
        Ok(())
    }
}
