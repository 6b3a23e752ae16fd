//! A physics key, and how it is stored.

use super::{Action, MAX_STEPS};
use crate::clip::Flaw;
use crate::clip::bytes::{Reader, Sink};
use crate::clip::error::require;
use crate::clip::rows::{Row, Storable, check_number, put_number};
use crate::math::{Factor, Scalar};

/// How a value moves *towards* a key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Mode {
    /// Pulled by the clip's [`Smoothing`](crate::math::Smoothing). It need not get there in time.
    #[default]
    Smooth,
    /// At the steady velocity that gets there in time.
    Linear,
    /// Not at all, until the key arrives. The velocity is kept for later.
    Discrete,
    /// Falling towards higher values (down the screen), and bouncing off the key's value.
    BounceBottom {
        /// Added to the velocity on each step.
        gravity: Factor,
        /// What the velocity is multiplied by on contact. It is negative for a bounce.
        rebound: Factor,
    },
    /// Falling towards lower values (up the screen), and bouncing off the key's value.
    BounceTop {
        /// Taken from the velocity on each step.
        gravity: Factor,
        /// What the velocity is multiplied by on contact. It is negative for a bounce.
        rebound: Factor,
    },
}

/// The bits of a key's code. Each flag says that its field is among the extras, in this order.
const MODE: u8 = 0b111;
const JUMP: u8 = 1 << 3;
const SPEED: u8 = 1 << 4;
const SHIFT: u8 = 1 << 5;
const ACTION: u8 = 1 << 6;

impl Mode {
    /// Takes a bounce's coefficients from `extras`, where they come first.
    #[inline(always)]
    pub(super) fn read(code: u8, extras: impl FnOnce() -> Option<[i32; 2]>) -> Option<Self> {
        let factors = || extras().map(|pair| pair.map(Factor::from_bits));
        match code & MODE {
            0 => Some(Self::Smooth),
            1 => Some(Self::Linear),
            2 => Some(Self::Discrete),
            3 => factors().map(|[gravity, rebound]| Self::BounceBottom { gravity, rebound }),
            4 => factors().map(|[gravity, rebound]| Self::BounceTop { gravity, rebound }),
            _ => None,
        }
    }

    fn code(self) -> u8 {
        match self {
            Self::Smooth => 0,
            Self::Linear => 1,
            Self::Discrete => 2,
            Self::BounceBottom { .. } => 3,
            Self::BounceTop { .. } => 4,
        }
    }

    fn bounce(self) -> Option<[Factor; 2]> {
        match self {
            Self::BounceBottom { gravity, rebound } | Self::BounceTop { gravity, rebound } => Some([gravity, rebound]),
            Self::Smooth | Self::Linear | Self::Discrete => None,
        }
    }
}

/// A key of a physics track. Times are in steps, 60 to the second.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PhysicsKey<'a, S: Scalar> {
    /// When the key arrives, by its track's clock.
    pub time: u32,
    /// The value to move towards.
    pub value: S,
    /// How to move towards it.
    pub mode: Mode,
    /// What the track's clock is set to on leaving, to loop or skip. It may be negative.
    pub jump: Option<i32>,
    /// The velocity on leaving, in units per step.
    pub speed: Option<S>,
    /// The clock is shifted on leaving by a random number of steps between 0 and this. A negative shift delays the
    /// next key; a positive one hastens it.
    pub shift: Option<i32>,
    /// The call to make on leaving.
    pub action: Option<Action<'a, S>>,
}

impl<'a, S: Scalar> PhysicsKey<'a, S> {
    /// A smooth key, with nothing else set.
    pub const fn new(time: u32, value: S) -> Self {
        Self { time, value, mode: Mode::Smooth, jump: None, speed: None, shift: None, action: None }
    }

    /// Sets [`mode`](#structfield.mode).
    #[must_use]
    pub const fn mode(self, mode: Mode) -> Self {
        Self { mode, ..self }
    }

    /// Sets [`jump`](#structfield.jump).
    #[must_use]
    pub const fn jump(self, time: i32) -> Self {
        Self { jump: Some(time), ..self }
    }

    /// Sets [`speed`](#structfield.speed).
    #[must_use]
    pub const fn speed(self, speed: S) -> Self {
        Self { speed: Some(speed), ..self }
    }

    /// Sets [`shift`](#structfield.shift).
    #[must_use]
    pub const fn shift(self, steps: i32) -> Self {
        Self { shift: Some(steps), ..self }
    }

    /// Sets [`action`](#structfield.action).
    #[must_use]
    pub const fn action(self, action: Action<'a, S>) -> Self {
        Self { action: Some(action), ..self }
    }

    /// Whether a key with this code does anything on leaving.
    #[inline]
    pub(super) fn is_plain(code: u8) -> bool {
        code & !MODE == 0
    }

    pub(super) fn read(row: Row<'a>, extras: &mut Reader<'a>) -> Option<Self> {
        let has = |flag| row.code & flag != 0;
        Some(Self {
            time: row.time,
            value: bytemuck::cast(*row.values.first()?),
            mode: Mode::read(row.code, || extras.read())?,
            jump: if has(JUMP) { Some(extras.read()?) } else { None },
            speed: if has(SPEED) { Some(extras.read()?) } else { None },
            shift: if has(SHIFT) { Some(extras.read()?) } else { None },
            action: if has(ACTION) { Some(Action::read(extras)?) } else { None },
        })
    }

    pub(super) fn check(&self) -> Result<(), Flaw> {
        let offsets = [self.jump, self.shift].map(|steps| steps.map_or(0, i32::unsigned_abs));
        require(self.time <= MAX_STEPS && offsets.iter().all(|&steps| steps <= MAX_STEPS), Flaw::Time)?;
        require(self.mode.bounce().is_none_or(|[gravity, _]| gravity.to_bits() >= 0), Flaw::Gravity)?;
        self.speed.map_or(Ok(()), check_number)?;
        self.action.map_or(Ok(()), |action| action.check())
    }
}

impl<S: Scalar> Storable for PhysicsKey<'_, S> {
    fn width(&self) -> usize {
        1
    }

    fn code(&self) -> u8 {
        let flag = |is_set: bool, flag: u8| if is_set { flag } else { 0 };
        self.mode.code()
            | flag(self.jump.is_some(), JUMP)
            | flag(self.speed.is_some(), SPEED)
            | flag(self.shift.is_some(), SHIFT)
            | flag(self.action.is_some(), ACTION)
    }

    fn has_extras(&self) -> bool {
        self.mode.bounce().is_some() || !Self::is_plain(self.code())
    }

    fn write_time_and_values(&self, sink: &mut Sink) -> Result<(), Flaw> {
        sink.put(self.time);
        put_number(sink, self.value)
    }

    fn write_extras(&self, sink: &mut Sink) -> Result<(), Flaw> {
        if let Some(factors) = self.mode.bounce() {
            sink.put(factors.map(Factor::to_bits));
        }
        if let Some(jump) = self.jump {
            sink.put(jump);
        }
        if let Some(speed) = self.speed {
            put_number(sink, speed)?;
        }
        if let Some(shift) = self.shift {
            sink.put(shift);
        }
        self.action.map_or(Ok(()), |action| action.write(sink))
    }
}
