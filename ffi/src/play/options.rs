//! The choices that come with playing something.

use tweenlet::math::Ticks;
use tweenlet::play::{Channel, Clock, Options, Playback, Policy};
use twl_policy::*;
use twl_start::*;

use crate::math::curve::curve_of;
use crate::math::time::twl_ticks;
use crate::pointers;
use crate::scalar::q16;
use crate::sized::{Extensible, zeroed};
use crate::status::twl_status::*;
use crate::status::{Outcome, require};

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
    /// Unless 0, it shows its first values during its delay. For a recipe, that is each step's `hold_start`.
    hold_start: u8,
    /// Unless 0, a timed clip starts as far through its pass as the timed clip that it replaces has got, with no delay.
    in_phase: u8,
}

// SAFETY: it is such a struct.
unsafe impl Extensible for twl_options {
    fn defaults() -> Self {
        Self { repeat: TWL_AS_AUTHORED, speed: q16::ONE, ..zeroed() }
    }
}

impl twl_options {
    /// None stands for the defaults.
    pub fn to_core(options: Option<&Self>) -> Outcome<Options<'_>> {
        let Some(own) = options else { return Ok(Options::new()) };
        let mut options = own.without_leaders()?;
        if own.after_count > 0 {
            // SAFETY: the caller's contract.
            options = options.after(unsafe { pointers::slice(own.after, own.after_count) }?);
        }
        Ok(if own.with == Playback::default() { options } else { options.with(own.with) })
    }

    /// The same, but it refuses leaders, and so links nothing for followers.
    pub fn to_core_alone(options: Option<&Self>) -> Outcome<Options<'_>> {
        let Some(own) = options else { return Ok(Options::new()) };
        let options = own.without_leaders()?;
        require(own.after_count == 0 && own.with == Playback::default(), TWL_UNSUPPORTED).map(|()| options)
    }

    #[inline(never)]
    fn without_leaders(&self) -> Outcome<Options<'_>> {
        let mut options = claiming(self.clock, self.policy, self.start, self.priority, self.keep)?
            .delay(Ticks::new(self.delay))
            .fade(Ticks::new(self.fade), curve_of(self.fade_curve)?)
            // SAFETY: the caller's contract.
            .slots(unsafe { pointers::slice(self.slots, self.slot_count) }?);
        if self.repeat != TWL_AS_AUTHORED {
            options = repeats(self.repeat)?.map_or(options.forever(), |repeat| options.repeat(repeat));
        }
        if self.speed != q16::ONE {
            options = options.speed(self.speed);
        }
        if self.yoyo != 0 {
            options = options.yoyo();
        }
        if self.hold_start != 0 {
            options = options.hold_start();
        }
        if self.in_phase != 0 {
            options = options.in_phase();
        }
        Ok(if self.reversed == 0 { options } else { options.reversed() })
    }
}

/// The options that every playback takes at no cost in code, from the fields of those names.
#[inline(always)]
pub fn claiming(clock: Clock, policy: u32, start: u32, priority: i8, keep: u8) -> Outcome<Options<'static>> {
    let mut options = Options::new().priority(priority);
    // Zeroes are the defaults, which leave the choice to a stage.
    if clock != Clock::MAIN {
        options = options.clock(clock);
    }
    options = match policy.try_into()? {
        TWL_POLICY_REPLACE => options,
        TWL_POLICY_TAKE_OVER => options.policy(Policy::TakeOver),
        TWL_POLICY_REJECT => options.policy(Policy::Reject),
    };
    options = match start.try_into()? {
        TWL_START_AS_AUTHORED => options,
        TWL_START_PLAYING => options.paused(false),
        TWL_START_PAUSED => options.paused(true),
    };
    Ok(if keep == 0 { options } else { options.keep() })
}
