//! Ticks, and the tickers that make them from a counter.

use core::mem::MaybeUninit;

use tweenlet::math::Ticks;
use tweenlet::play::{ManualTicker, Ticker};

use crate::pointers::Stowed;
use crate::status::twl_status::*;

/// A duration, in 72,000ths of a second. That is exact for milliseconds and the usual frame rates.
pub type twl_ticks = u32;

/// Ticks in one second.
pub const TWL_TICKS_PER_SECOND: u32 = 72_000;
/// A sixtieth of a second: one step of a physics clip.
pub const TWL_TICKS_PER_STEP: u32 = 1200;

// `TWL_MS` has it too.
const _: () = assert!(TWL_TICKS_PER_SECOND == Ticks::PER_SECOND && TWL_TICKS_PER_STEP == Ticks::STEP.get());

/// Turns a wrapping 32-bit counter into steps, and loses no time to rounding.
#[repr(C)]
pub struct twl_ticker {
    opaque: [MaybeUninit<u64>; 4],
}

/// Keeps a time for tests and offline rendering.
#[repr(C)]
pub struct twl_manual_ticker {
    /// The time, in ticks. It is only to be read.
    now: u64,
    opaque: [MaybeUninit<u64>; 3],
}

// SAFETY: the stamp is this type's alone.
unsafe impl Stowed for Ticker {
    const STAMP: u32 = u32::from_le_bytes(*b"twlK");
}

// SAFETY: the stamp is this type's alone.
unsafe impl Stowed for ManualTicker {
    const STAMP: u32 = u32::from_le_bytes(*b"twlM");
}

impl From<ManualTicker> for twl_manual_ticker {
    fn from(ticker: ManualTicker) -> Self {
        Self { now: ticker.now(), opaque: ticker.stow() }
    }
}

export!(
    /// The nearest duration to `seconds`, unless that is NaN, negative or over 16.5 hours.
    fn twl_ticks_from_seconds(seconds: f64, ticks: Out<twl_ticks>) -> Outcome {
        ticks.put(Ticks::from_seconds(seconds).ok_or(TWL_OUT_OF_RANGE)?.get())
    }

    /// A ticker for a counter of milliseconds that reads `now`. It gives at most `max_rate` steps a second on
    /// average; 0 is no limit.
    fn twl_ticker_millis(now: u32, max_rate: u32) -> twl_ticker {
        twl_ticker { opaque: Ticker::millis(now).max_rate(max_rate).stow() }
    }

    /// As `twl_ticker_millis`, for a counter of microseconds.
    fn twl_ticker_micros(now: u32, max_rate: u32) -> twl_ticker {
        twl_ticker { opaque: Ticker::micros(now).max_rate(max_rate).stow() }
    }

    /// The time since the last step, or `TWL_NOTHING` if that is too soon for the rate. Call it at least once each
    /// time the counter wraps.
    fn twl_ticker_step(ticker: &mut twl_ticker, now: u32, step: Out<twl_ticks>) -> Outcome {
        step.put(Ticker::unstow_mut(&mut ticker.opaque)?.step(now).ok_or(TWL_NOTHING)?.get())
    }

    /// A manual ticker at time 0.
    fn twl_ticker_manual() -> twl_manual_ticker {
        ManualTicker::new().into()
    }

    /// Moves a manual ticker on by `step`.
    fn twl_ticker_step_by(ticker: &mut twl_manual_ticker, step: twl_ticks) -> Outcome {
        let mut moved = *ManualTicker::unstow(&ticker.opaque)?;
        moved.step_by(Ticks::new(step));
        *ticker = moved.into();
        Ok(())
    }

    /// Moves a manual ticker on to `time` and gives the step, unless that is past or over 16.5 hours away.
    fn twl_ticker_step_to(ticker: &mut twl_manual_ticker, time: u64, step: Out<twl_ticks>) -> Outcome {
        let mut moved = *ManualTicker::unstow(&ticker.opaque)?;
        let ticks = moved.step_to(time).ok_or(TWL_OUT_OF_RANGE)?;
        *ticker = moved.into();
        step.put(ticks.get())
    }
);
