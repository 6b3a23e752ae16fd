//! The choices that come with playing something, as the engine reads them. `play` has their builders.

use super::driver::{Drivers, Followers, Pacing};
use super::handle::{Channel, Clock, Playback};
use super::record::{Claim, Flags};
use crate::math::{Curve, Q16, Ticks};

/// What a new playback does about a channel that another owns.
///
/// Whatever the policy, it is refused if the other has a higher priority or has locked the channel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Policy {
    /// Cancels the other whole. One that has locked other channels is taken over from instead.
    #[default]
    Replace,
    /// Takes that channel only. The other goes on, unless it is left with none.
    TakeOver,
    /// Is refused.
    Reject,
}

/// A start delay, and how often something is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Timing {
    pub delay: Ticks,
    pub repeat: u16,
    pub is_endless: bool,
    pub yoyo: bool,
}

impl Timing {
    pub const ONCE: Self = Self { delay: Ticks::ZERO, repeat: 0, is_endless: false, yoyo: false };

    #[inline]
    pub fn loops(&self) -> bool {
        self.repeat > 0 || self.is_endless
    }
}

/// How to play a recipe or a clip.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Options<'a> {
    pub(crate) timing: Timing,
    /// Whether the number of passes was given, and so overrides a looping clip.
    pub(crate) has_repeat: bool,
    pub(crate) speed: Q16,
    pub(crate) clock: Clock,
    /// Whether the clock was given, and so overrides a stage's choice.
    pub(crate) has_clock: bool,
    pub(crate) policy: Option<Policy>,
    pub(crate) priority: i8,
    pub(crate) is_reversed: bool,
    pub(crate) is_paused: Option<bool>,
    pub(crate) is_kept: bool,
    pub(crate) holds_start: bool,
    pub(crate) is_in_phase: bool,
    pub(crate) fade: Ticks,
    pub(crate) fade_curve: Curve,
    pub(crate) slots: &'a [Channel],
    pub(crate) after: &'a [Playback],
    pub(crate) with: Option<Playback>,
    /// The code that these choices need.
    pub(crate) pacing: Option<&'static Pacing>,
    pub(crate) followers: Option<&'static Followers>,
}

impl Options<'_> {
    #[inline(always)]
    pub(crate) fn has_leaders(&self) -> bool {
        !self.after.is_empty() || self.with.is_some()
    }

    #[inline(always)]
    pub(crate) fn bring(&self, drivers: &mut Drivers) {
        if let Some(pacing) = self.pacing {
            drivers.pacing = pacing;
        }
        if self.followers.is_some() {
            drivers.followers = self.followers;
        }
    }

    /// The flags and the priority that the options and a timing decide.
    #[inline(always)]
    pub(crate) fn claim(&self, timing: Timing, is_paused: bool) -> Claim {
        let flags = Flags::YOYO
            .only_if(timing.yoyo)
            .or(Flags::ENDLESS.only_if(timing.is_endless))
            .or(Flags::PAUSED.only_if(self.is_paused.unwrap_or(is_paused)))
            .or(Flags::REVERSED.only_if(self.is_reversed))
            .or(Flags::KEEP.only_if(self.is_kept))
            .or(Flags::TAKES_OVER.only_if(self.policy == Some(Policy::TakeOver)))
            .or(Flags::REJECTS.only_if(self.policy == Some(Policy::Reject)));
        Claim { flags, priority: self.priority }
    }
}
