//! A physics key, and how it is stored.

use super::action::StoredAction;
use super::{Action, MAX_STEPS};
use crate::clip::Flaw;
use crate::clip::bytes::{Reader, Sink};
use crate::clip::error::{Fault, require};
use crate::clip::rows::{Rows, Storable, check_number, put_number};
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

/// A lane counts them in 20 bits.
const MAX_KEYS: u32 = 1 << 20;

impl Mode {
    /// The mode of a code, unless it has extras or is unknown.
    #[inline(always)]
    pub(super) fn plain(code: u8) -> Option<Self> {
        match code & MODE {
            0 => Some(Self::Smooth),
            1 => Some(Self::Linear),
            2 => Some(Self::Discrete),
            _ => None,
        }
    }

    /// Takes a bounce's coefficients from `extras`, where they come first.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub(super) fn read(code: u8, extras: &mut Reader) -> Self {
        Self::plain(code).unwrap_or_else(|| {
            let (gravity, rebound) = (Factor::from_bits(extras.word() as i32), Factor::from_bits(extras.word() as i32));
            if code & MODE == 3 {
                Self::BounceBottom { gravity, rebound }
            } else {
                Self::BounceTop { gravity, rebound }
            }
        })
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

    pub(super) fn read(rows: &Rows<'a>, key: u32) -> Self {
        let Extras { mode, jump, speed, shift, action } = Extras::of(rows, key);
        let (time, value) = (rows.time(key), S::from_word(rows.cell(key, 1)));
        Self { time, value, mode, jump, speed: speed.map(S::from_word), shift, action: action.map(Action::from) }
    }
}

/// Whether a key with this code does nothing on leaving.
#[inline]
pub(super) fn is_plain(code: u8) -> bool {
    code & !MODE == 0
}

/// All of a key but its time and value, in either scalar.
pub(super) struct Extras<'a> {
    mode: Mode,
    pub jump: Option<i32>,
    pub speed: Option<u32>,
    pub shift: Option<i32>,
    pub action: Option<StoredAction<'a>>,
}

impl<'a> Extras<'a> {
    #[inline(always)]
    pub fn of(rows: &Rows<'a>, key: u32) -> Self {
        Self::read(rows.code(key), &mut Reader::new(rows.extras(key)))
    }

    /// Inlined, so that its fields stay in registers and not on the stepper's stack.
    #[inline(always)]
    fn read(code: u8, extras: &mut Reader<'a>) -> Self {
        let has = |flag| code & flag != 0;
        Self {
            mode: Mode::read(code, extras),
            jump: has(JUMP).then(|| extras.word() as i32),
            speed: has(SPEED).then(|| extras.word()),
            shift: has(SHIFT).then(|| extras.word() as i32),
            action: has(ACTION).then(|| StoredAction::read(extras)),
        }
    }
}

pub(in crate::clip) fn check_keys<S: Scalar>(rows: &Rows, strings: usize) -> Result<(), Fault> {
    require(rows.len() <= MAX_KEYS, Flaw::TooLarge)?;
    let mut previous = None;
    rows.check_each(|key, extras| {
        let (time, code, kind) = (rows.time(key), rows.code(key), rows.kind());
        let Extras { mode, jump, speed, shift, action } = Extras::read(code, extras);
        require(extras.is_whole && mode.code() == code & MODE, Flaw::Layout)?;
        require(code < ACTION << 1, Flaw::Unknown)?;
        require(previous.replace(time) < Some(time), Flaw::Order)?;
        require(!kind.is_discrete() || matches!(mode, Mode::Discrete), Flaw::Discrete)?;
        kind.check_value(S::from_word(rows.cell(key, 1)), strings)?;
        let size = |steps: Option<i32>| steps.map_or(0, i32::unsigned_abs);
        require(time.max(size(jump)).max(size(shift)) <= MAX_STEPS, Flaw::Time)?;
        require(mode.bounce().is_none_or(|[gravity, _]| gravity.to_bits() >= 0), Flaw::Gravity)?;
        speed.map_or(Ok(()), |speed| check_number(S::from_word(speed)))?;
        action.map_or(Ok(()), StoredAction::check::<S>)
    })
}

/// How many arguments a key's action has.
pub(in crate::clip) fn arguments_in(rows: &Rows, key: u32) -> usize {
    Extras::of(rows, key).action.map_or(0, StoredAction::argument_count)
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
        self.mode.bounce().is_some() || !is_plain(self.code())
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
