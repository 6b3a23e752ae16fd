//! The choices that come with playing something.

use core::ptr::null;

use tweenlet::math::Ticks;
use tweenlet::play::{Channel, Clock, Options, Playback, Policy};
use twl_policy::*;
use twl_start::*;

use crate::math::curve::curve_of;
use crate::math::time::twl_ticks;
use crate::pointers;
use crate::scalar::q16;
use crate::status::twl_status::*;
use crate::status::{Outcome, require_size};

/// The `repeat` of something endless.
pub const TWL_FOREVER: u32 = 0xffff_ffff;
/// Leaves a setting to the clip, step or effect. As a `repeat`, it is for ever if the clip loops, and otherwise none.
pub const TWL_AS_AUTHORED: u32 = 0xffff_fffe;

/// The extra passes, or `None` for ever.
pub fn repeats(repeat: u32) -> Outcome<Option<u16>> {
    (repeat != TWL_FOREVER).then(|| repeat.try_into().or(Err(TWL_OUT_OF_RANGE))).transpose()
}

input_enum! {
    /// What a new playback does about a channel that another owns. Whatever the policy, it is refused if the other
    /// has a higher priority or has locked the channel.
    enum twl_policy {
        /// Cancels the other whole. For a state it is `TWL_POLICY_TAKE_OVER`.
        TWL_POLICY_REPLACE = 0,
        /// Takes that channel only. The other goes on, unless it is left with none.
        TWL_POLICY_TAKE_OVER = 1,
        /// Is refused.
        TWL_POLICY_REJECT = 2,
    }
}

input_enum! {
    /// Whether a playback starts paused.
    enum twl_start {
        /// Only if it is a clip that says so.
        TWL_START_AS_AUTHORED = 0,
        TWL_START_PLAYING = 1,
        TWL_START_PAUSED = 2,
    }
}

/// How to play a recipe or a clip. Start from `twl_options_defaults`.
#[repr(C)]
pub struct twl_options {
    size: u32,
    /// Waited once, on top of a clip's own delay.
    delay: twl_ticks,
    /// Extra passes: up to 65535, `TWL_FOREVER`, or by default `TWL_AS_AUTHORED`.
    repeat: u32,
    /// A multiple of its clock's speed, from 0 to 100; 1 by default.
    speed: q16,
    /// All zeroes leaves it to the call: the main clock, or on a stage, the home's.
    clock: Clock,
    /// A `twl_policy`.
    policy: u32,
    /// A `twl_start`.
    start: u32,
    /// For a timed clip: how long it takes to fade in from the channels' values.
    fade: twl_ticks,
    /// The `twl_curve` of that fade.
    fade_curve: u32,
    /// Keeps playbacks of a lower priority from taking its channels.
    priority: i8,
    /// Unless 0, time is mirrored on every second pass.
    yoyo: u8,
    /// Unless 0, it plays from the end to the start.
    reversed: u8,
    /// Unless 0, the handle stays good after the end, until `twl_forget`.
    keep: u8,
    /// A playback to start together with, unless all zeroes.
    with: Playback,
    /// Playbacks that must complete first. It claims its channels only then, and is cancelled if one of them is.
    after: *const Playback,
    after_count: usize,
    /// The channels that a recipe's `twl_slot`s stand for.
    slots: *const Channel,
    slot_count: usize,
}

impl twl_options {
    /// None stands for the defaults.
    pub fn to_core(options: Option<&Self>) -> Outcome<Options<'_>> {
        options.map_or(Ok(Options::new()), Self::convert)
    }

    fn convert(&self) -> Outcome<Options<'_>> {
        require_size::<Self>(self.size)?;
        // SAFETY: the caller's contract.
        let (after, slots) =
            unsafe { (pointers::slice(self.after, self.after_count)?, pointers::slice(self.slots, self.slot_count)?) };
        let policy = match self.policy.try_into()? {
            TWL_POLICY_REPLACE => Policy::Replace,
            TWL_POLICY_TAKE_OVER => Policy::TakeOver,
            TWL_POLICY_REJECT => Policy::Reject,
        };
        let mut options = Options::new()
            .delay(Ticks::new(self.delay))
            .speed(self.speed)
            .priority(self.priority)
            .fade(Ticks::new(self.fade), curve_of(self.fade_curve)?)
            .after(after)
            .slots(slots);
        // Zeroes are the defaults, which leave the choice to a stage.
        if self.clock != Clock::MAIN {
            options = options.clock(self.clock);
        }
        if policy != Policy::Replace {
            options = options.policy(policy);
        }
        if self.repeat != TWL_AS_AUTHORED {
            options = repeats(self.repeat)?.map_or(options.forever(), |repeat| options.repeat(repeat));
        }
        options = match self.start.try_into()? {
            TWL_START_AS_AUTHORED => options,
            TWL_START_PLAYING => options.paused(false),
            TWL_START_PAUSED => options.paused(true),
        };
        if self.yoyo != 0 {
            options = options.yoyo();
        }
        if self.reversed != 0 {
            options = options.reversed();
        }
        if self.keep != 0 {
            options = options.keep();
        }
        Ok(if self.with == Playback::default() { options } else { options.with(self.with) })
    }
}

export!(
    /// As authored, at once, at normal speed on the main clock, replacing whatever is in the way.
    fn twl_options_defaults() -> twl_options {
        twl_options {
            size: size_of::<twl_options>() as u32,
            delay: 0,
            repeat: TWL_AS_AUTHORED,
            speed: q16::ONE,
            clock: Clock::MAIN,
            policy: TWL_POLICY_REPLACE as u32,
            start: TWL_START_AS_AUTHORED as u32,
            fade: 0,
            fade_curve: 0,
            priority: 0,
            yoyo: 0,
            reversed: 0,
            keep: 0,
            with: Playback::default(),
            after: null(),
            after_count: 0,
            slots: null(),
            slot_count: 0,
        }
    }
);
