//! Reading values for an instant between two advances.

use super::{Animator, Channel, Clock, Error, Host, Memory};
use crate::engine::require;
use crate::math::{Scalar, Ticks, wide};
use crate::motion::ahead::value_ahead;

/// Physics is stepped there, so the cost grows with the time.
const FURTHEST: Ticks = Ticks::from_millis(1000);

impl<S: Scalar, M: Memory<S>, H: Host<S>> Animator<S, M, H> {
    /// A channel's value `time` from now, to draw between two frames of a simulation. It changes nothing, and raises no event.
    ///
    /// It follows the playback that owns the channel now, and knows nothing of what will start meanwhile. A physics clip is
    /// read on the straight line between two of its steps. A program that calls this links every kind of clip and key.
    ///
    /// # Errors
    /// If the handle is stale, or the time is over a second.
    pub fn value_ahead(&self, channel: Channel, time: Ticks) -> Result<S, Error> {
        let index = self.find_channel(channel)?;
        self.check_ahead(time).map(|()| self.read_ahead(index, time))
    }

    pub(crate) fn check_ahead(&self, time: Ticks) -> Result<(), Error> {
        require(time <= FURTHEST, Error::TooFarAhead)
    }

    /// How many steps a clock will be past its latest whole one after `time`.
    pub(crate) fn steps_ahead(&self, clock: Clock, time: Ticks) -> S {
        let (view, step) = (self.engine(), Ticks::STEP.get());
        let Ok(clock) = view.find_clock(clock).map(|index| view.clock(index)) else { return S::ZERO };
        let ticks = clock.ticks_in(time.get()).saturating_add(clock.phase.into());
        let whole = wide::divide(ticks.into(), step);
        S::from_index(whole as u16).plus(S::ratio(ticks - whole * step, step))
    }

    pub(crate) fn read_ahead(&self, channel: usize, time: Ticks) -> S {
        self.limited(channel, value_ahead::<S>(&self.engine(), channel, time.get()))
    }
}
