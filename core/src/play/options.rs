//! Making the choices that come with playing something. Each brings the code that it needs.

use crate::engine::{Channel, Clock, FOLLOWERS, Misfit, Options, Playback, Policy, TIMELINE, Timing};
use crate::math::{Curve, Q16, Ticks};

impl<'a> Options<'a> {
    /// Once, at once, at normal speed on the main clock, replacing whatever is in the way.
    pub const fn new() -> Self {
        Self {
            timing: Timing::ONCE,
            has_repeat: false,
            speed: Q16::ONE,
            clock: Clock::MAIN,
            has_clock: false,
            policy: None,
            priority: 0,
            is_reversed: false,
            is_paused: None,
            is_kept: false,
            holds_start: false,
            is_in_phase: false,
            fade: Ticks::ZERO,
            fade_curve: Curve::Linear,
            slots: &[],
            after: &[],
            with: None,
            pacing: None,
            followers: None,
        }
    }

    /// Waits this long first, once, on top of a clip's own delay. Physics rounds it to whole steps.
    pub const fn delay(self, delay: Ticks) -> Self {
        Self { timing: Timing { delay, ..self.timing }, ..self }
    }

    /// Shows its first values during its delay, in the place of whatever its channels have. For a recipe, it is
    /// [`Step::hold_start`](super::Step::hold_start) on every step.
    pub const fn hold_start(self) -> Self {
        Self { holds_start: true, ..self }
    }

    /// Starts a timed clip as far through its pass as the timed clip that it replaces has got, as from a walk to a run.
    /// It then has no delay. If it replaces none, it starts as usual.
    pub const fn in_phase(self) -> Self {
        Self { is_in_phase: true, ..self }
    }

    /// Plays this many *extra* passes, even of a clip that [loops](crate::clip::Clip::loops).
    pub const fn repeat(self, repeat: u16) -> Self {
        Self { timing: Timing { repeat, is_endless: false, ..self.timing }, has_repeat: true, ..self }
    }

    /// Repeats for ever.
    pub const fn forever(self) -> Self {
        Self { timing: Timing { repeat: 0, is_endless: true, ..self.timing }, ..self }
    }

    /// Mirrors time on every second pass, so that each curve is retraced.
    pub const fn yoyo(self) -> Self {
        Self { timing: Timing { yoyo: true, ..self.timing }, ..self }
    }

    /// Plays at this multiple of its clock's speed, from 0 to 100.
    pub const fn speed(self, speed: Q16) -> Self {
        Self { speed, pacing: Some(&TIMELINE), ..self }
    }

    /// Plays from the end to the start.
    pub const fn reversed(self) -> Self {
        Self { is_reversed: true, pacing: Some(&TIMELINE), ..self }
    }

    /// Starts paused or not, whatever a clip says.
    pub const fn paused(self, is_paused: bool) -> Self {
        Self { is_paused: Some(is_paused), ..self }
    }

    /// Keeps the handle good after the end, until it is [forgotten](super::Animator::forget).
    pub const fn keep(self) -> Self {
        Self { is_kept: true, ..self }
    }

    /// Plays on this clock.
    pub const fn clock(self, clock: Clock) -> Self {
        Self { clock, has_clock: true, ..self }
    }

    /// Sets what to do about channels that others own.
    pub const fn policy(self, policy: Policy) -> Self {
        Self { policy: Some(policy), ..self }
    }

    /// Keeps playbacks of a lower priority from taking its channels. The default is 0.
    pub const fn priority(self, priority: i8) -> Self {
        Self { priority, ..self }
    }

    /// Fades into a timed clip from the channels' values, over `duration`.
    pub const fn fade(self, duration: Ticks, curve: Curve) -> Self {
        Self { fade: duration, fade_curve: curve, ..self }
    }

    /// Gives the channels that a recipe's [slots](Channel::slot) stand for.
    pub const fn slots(self, slots: &'a [Channel]) -> Self {
        Self { slots, ..self }
    }

    /// Waits until all of these have completed, or for physics clips come to rest, and claims its channels only
    /// then. If one of them is cancelled, so is this. One that has already completed must have been kept.
    pub const fn after(self, leaders: &'a [Playback]) -> Self {
        Self { after: leaders, followers: Some(&FOLLOWERS), ..self }
    }

    /// Starts together with this playback: waits for whatever that still waits for, and out what is left of its delay.
    pub const fn with(self, leader: Playback) -> Self {
        Self { with: Some(leader), followers: Some(&FOLLOWERS), ..self }
    }

    /// The options, on `clock` unless they name another.
    pub(crate) const fn or_clock(self, clock: Clock) -> Self {
        if self.has_clock { self } else { self.clock(clock) }
    }

    /// The options on `clock`, unless they name another.
    pub(crate) fn only_on(self, clock: Clock) -> Option<Self> {
        Some(self.or_clock(clock)).filter(|options| options.clock == clock)
    }

    /// Whether `playback` is one of the leaders.
    pub(crate) fn follows(&self, playback: Playback) -> bool {
        self.after.contains(&playback) || self.with == Some(playback)
    }

    /// The options for a state of a machine that plays on `clock`.
    pub(crate) fn for_state(self, clock: Clock) -> Result<Self, Misfit> {
        match self.only_on(clock).ok_or(Misfit::StateClock)? {
            _ if self.is_kept => Err(Misfit::StateKeep),
            _ if !self.after.is_empty() || self.with.is_some() => Err(Misfit::StateLeaders),
            options => Ok(options.policy(self.policy.unwrap_or(Policy::TakeOver)).keep()),
        }
    }
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self::new()
    }
}
