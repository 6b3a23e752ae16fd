//! Integer time.

/// A duration, in 72,000ths of a second.
///
/// That is exact for milliseconds and for 24, 25, 30, 50, 60, 90, 120 and 144 Hz. The longest is 16.5 hours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(transparent)]
pub struct Ticks(u32);

const PER_MILLI: u32 = Ticks::PER_SECOND / 1000;

impl Ticks {
    /// Ticks in one second.
    pub const PER_SECOND: u32 = 72_000;
    /// No time.
    pub const ZERO: Self = Self(0);
    /// A sixtieth of a second: one step of a physics clip.
    pub const STEP: Self = Self(Self::PER_SECOND / 60);
    /// The longest duration.
    pub const MAX: Self = Self(u32::MAX);

    /// A duration of `ticks` ticks.
    pub const fn new(ticks: u32) -> Self {
        Self(ticks)
    }

    /// A duration in milliseconds, or [`MAX`](Self::MAX) if it is longer than that. No step, wait or delay takes `MAX`.
    pub const fn from_millis(millis: u32) -> Self {
        // A saturating product is a library call on a Cortex-M0.
        if millis <= u32::MAX / PER_MILLI { Self(millis * PER_MILLI) } else { Self::MAX }
    }

    /// The nearest duration to `seconds`, unless that is NaN, negative or longer than [`MAX`](Self::MAX).
    pub const fn from_seconds(seconds: f64) -> Option<Self> {
        let rounded = seconds * Self::PER_SECOND as f64 + 0.5;
        if seconds >= 0.0 && rounded < u32::MAX as f64 + 1.0 { Some(Self(rounded as u32)) } else { None }
    }

    /// The number of ticks.
    pub const fn get(self) -> u32 {
        self.0
    }

    /// The duration in milliseconds, rounded up so that a sleep of that long is long enough.
    pub const fn to_millis(self) -> u32 {
        self.0.div_ceil(PER_MILLI)
    }

    /// The duration in seconds.
    pub const fn to_seconds(self) -> f64 {
        self.0 as f64 / Self::PER_SECOND as f64
    }
}

impl From<Ticks> for u64 {
    fn from(time: Ticks) -> Self {
        time.0.into()
    }
}

/// A duration that need not be a whole number of [`Ticks`], for [`Animator::carry`](crate::play::Animator::carry).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct FineTicks(u64);

impl FineTicks {
    /// `whole` ticks, and `fraction` / 2³² of one more.
    pub const fn new(whole: Ticks, fraction: u32) -> Self {
        Self((whole.0 as u64) << 32 | fraction as u64)
    }

    /// The duration of `seconds`, unless that is NaN, negative or longer than [`Ticks::MAX`].
    pub const fn from_seconds(seconds: f64) -> Option<Self> {
        match Ticks::from_seconds(seconds) {
            Some(_) => Some(Self((seconds * Ticks::PER_SECOND as f64 * (1u64 << 32) as f64 + 0.5) as u64)),
            None => None,
        }
    }
}

/// What rounding to whole ticks has left over, in 2⁻³² ticks: at most a half either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(transparent)]
pub(crate) struct Remainder(i32);

impl Remainder {
    pub const NONE: Self = Self(0);

    pub fn carry(&mut self, step: FineTicks) -> Ticks {
        const HALF: u32 = 1 << 31;
        let total = step.0.saturating_add((self.0 as u32 ^ HALF).into());
        self.0 = (total as u32 ^ HALF) as i32;
        Ticks((total >> 32) as u32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn common_frame_rates_are_exact() {
        for hertz in [24, 25, 30, 50, 60, 90, 120, 144, 1000] {
            let frame = Ticks::from_seconds(1.0 / f64::from(hertz)).unwrap();
            assert_eq!(frame.get() * hertz, Ticks::PER_SECOND);
        }
    }

    #[test]
    fn milliseconds_round_up() {
        assert_eq!([0, 1, 72, 73, u32::MAX].map(|ticks| Ticks::new(ticks).to_millis()), [0, 1, 1, 2, 59_652_324]);
    }

    #[test]
    fn impossible_durations_are_refused() {
        assert_eq!([f64::NAN, f64::INFINITY, -1e-9, 59_653.0].map(Ticks::from_seconds), [None; 4]);
        assert_eq!(Ticks::from_seconds(Ticks::MAX.to_seconds()), Some(Ticks::MAX));
    }
}
