//! CSS `steps()`.

use core::fmt;

use super::EasingError;
use crate::math::{Scalar, wide};

/// At which ends a staircase jumps, besides between its steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(u8)]
pub enum Jump {
    /// As it starts, so it never shows 0.
    Start = 0,
    /// As it ends, so it shows 1 only then.
    #[default]
    End = 1,
    /// At neither: 0 and 1 each have a step.
    None = 2,
    /// At both.
    Both = 3,
}

impl Jump {
    /// The number that stands for this in banks and in C. It never changes.
    pub const fn code(self) -> u8 {
        self as u8
    }

    /// The jump with this [`code`](Self::code), if there is one.
    pub const fn from_code(code: u8) -> Option<Self> {
        match code {
            0 => Some(Self::Start),
            1 => Some(Self::End),
            2 => Some(Self::None),
            3 => Some(Self::Both),
            _ => None,
        }
    }
}

/// A staircase of equal steps, as in CSS `steps()`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Steps {
    count: u16,
    jump: Jump,
}

impl Steps {
    /// A staircase of `count` steps.
    ///
    /// # Errors
    /// If `count` is 0, or is 1 with [`Jump::None`].
    pub const fn new(count: u16, jump: Jump) -> Result<Self, EasingError> {
        match (count, jump) {
            (0, _) | (1, Jump::None) => Err(EasingError::StepCount),
            _ => Ok(Self { count, jump }),
        }
    }

    /// The number of steps.
    pub const fn count(self) -> u16 {
        self.count
    }

    /// Where it jumps.
    pub const fn jump(self) -> Jump {
        self.jump
    }

    pub(super) fn at<S: Scalar>(self, x: S) -> S {
        self.height(x.whole_parts(self.count))
    }

    pub(crate) fn at_ticks<S: Scalar>(self, elapsed: u32, duration: u32) -> S {
        self.height(wide::divide(wide::multiply(elapsed, self.count.into()), duration))
    }

    fn height<S: Scalar>(self, steps_done: u32) -> S {
        let count = u32::from(self.count);
        let (jumps_at_start, jumps) = match self.jump {
            Jump::Start => (1, count),
            Jump::End => (0, count),
            Jump::None => (0, count - 1),
            Jump::Both => (1, count + 1),
        };
        S::ratio(steps_done.saturating_add(jumps_at_start).min(jumps), jumps)
    }
}

impl fmt::Display for Steps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let jump = match self.jump {
            Jump::Start => ", jump-start",
            Jump::End => "",
            Jump::None => ", jump-none",
            Jump::Both => ", jump-both",
        };
        write!(f, "steps({}{jump})", self.count)
    }
}
