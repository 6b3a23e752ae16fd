//! Easings: how much of the way a value has gone, given how much of the time.

mod bezier;
mod buffer;
mod curve;
mod decimal;
mod error;
mod fixed;
mod fixed_block;
mod float;
mod names;
mod parse;
mod shortest;
mod steps;
mod stops;

use core::fmt;

pub use bezier::CubicBezier;
pub use buffer::EasingBuf;
pub use curve::Curve;
pub(crate) use curve::Kernel;
pub use error::EasingError;
pub use steps::{Jump, Steps};
pub use stops::{Stop, Stops};

use super::elementary::lanes;
use super::{Interpolate, Scalar};

/// Makes a back curve overshoot by a tenth.
const BACK_PULL: f64 = 1.70158;
const BACK_PULL_IN_OUT: f64 = BACK_PULL * 1.525;

/// How many times an elastic curve swings, in the whole of it or in each half.
const ELASTIC_TURNS: f64 = 10.0 / 3.0;
const ELASTIC_TURNS_IN_OUT: f64 = 10.0 / 4.5;

/// Lanes that [`Easing::at_each`] works on together. With fewer, a desktop waits for its divisions.
const BLOCK: usize = if cfg!(target_os = "none") { 16 } else { 32 };

/// What easings need of a scalar.
pub trait Ease: Interpolate + bytemuck::Zeroable {
    /// The handles of CSS `ease`, `ease-in`, `ease-out` and `ease-in-out`.
    const KEYWORDS: [[Self; 4]; 4];

    /// The curve at each progress, with the same bits whatever `N` is. 0 gives exactly 0, and 1 exactly 1.
    ///
    /// A result may be subnormal, which is too small to change any value that it is a share of.
    fn ease_block<const N: usize>(curve: Curve, progress: &[Self::Progress; N]) -> [Self; N];

    /// The same for one progress, laid out in the caller so that a constant curve leaves only its own code.
    #[inline(always)]
    fn ease_inline(curve: Curve, progress: Self::Progress) -> Self {
        Self::ease_block(curve, &[progress])[0]
    }

    /// The value between `from` and `to` along the curve with that [code](Curve::code): `lerp_linear` if it is
    /// linear, and otherwise the `lerp` of its share.
    #[inline(always)]
    fn tween(code: u8, from: Self, to: Self, progress: Self::Progress) -> Self {
        match Curve::from_code(code) {
            None | Some(Curve::Linear) => Self::lerp_linear(from, to, progress),
            Some(curve) => Self::lerp(from, to, Self::ease_block(curve, &[progress])[0]),
        }
    }

    /// [`tween`](Self::tween) for a block of lanes, with the same bits.
    #[inline(always)]
    fn tween_block<const N: usize>(
        curve: Curve,
        from: &[Self; N],
        to: &[Self; N],
        progress: &[Self::Progress; N],
    ) -> [Self; N] {
        if curve == Curve::Linear {
            return lanes!(|n| Self::lerp_linear(from[n], to[n], progress[n]));
        }
        let shares = Self::ease_block(curve, progress);
        lanes!(|n| Self::lerp(from[n], to[n], shares[n]))
    }
}

/// Maps a share of the time, from 0 to 1, to a share of the way, which may overshoot.
///
/// To read one from text, parse an [`EasingBuf`]. Displaying one gives text that parses back, unless it is custom.
///
/// ```
/// use tweenlet::math::{Curve, Easing};
///
/// assert_eq!(Easing::from(Curve::OutCubic).at(0.5), 0.875);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Easing<'a, S: Scalar> {
    /// A named curve.
    Curve(Curve),
    /// CSS `cubic-bezier()`.
    Bezier(CubicBezier<S>),
    /// CSS `steps()`.
    Steps(Steps),
    /// CSS `linear()`.
    Stops(Stops<'a, S>),
    /// Your own function. It is not called at 0, and where it gives a number that the scalar does not admit,
    /// such as NaN, its input is used instead.
    Custom(fn(S) -> S),
}

impl<S: Scalar> Easing<'_, S> {
    /// A steady rate.
    pub const LINEAR: Self = Self::Curve(Curve::Linear);

    /// The eased value at `x`, which is clamped to 0..=1. NaN counts as 0.
    pub fn at(&self, x: S) -> S {
        self.at_progress(x.to_progress()).flushed()
    }

    /// Writes [`at`](Self::at) of each of `xs` to `out`, as far as the shorter of them goes. The bits are the same,
    /// and named curves, and Béziers in `f32`, are several times faster.
    pub fn at_each(&self, xs: &[S], out: &mut [S]) {
        match *self {
            Self::Curve(curve) => self.in_blocks(xs, out, |block| S::ease_block(curve, block).map(S::flushed)),
            Self::Bezier(bezier) => self.in_blocks(xs, out, |block| bezier.ease_block(block)),
            _ => self.one_by_one(xs, out),
        }
    }

    /// The eased value `elapsed` ticks into `duration`, for `elapsed < duration < 2³¹`.
    pub(crate) fn at_ticks(&self, elapsed: u32, duration: u32) -> S {
        let progress = || S::progress(elapsed, S::rate(duration));
        match self {
            Self::Curve(curve) => S::ease_block(*curve, &[progress()])[0],
            Self::Steps(steps) => steps.at_ticks(elapsed, duration),
            _ => self.at_progress(progress()),
        }
    }

    fn at_progress(&self, progress: S::Progress) -> S {
        let x = S::from_progress(progress);
        match *self {
            Self::Curve(curve) => S::ease_block(curve, &[progress])[0],
            Self::Bezier(bezier) => bezier.ease_block(&[progress])[0],
            Self::Steps(steps) => steps.at(x),
            Self::Stops(stops) => stops.at(x),
            Self::Custom(_) if x == S::ZERO => x,
            Self::Custom(function) => function(x).admit().unwrap_or(x),
        }
    }

    #[inline(always)]
    fn in_blocks(&self, xs: &[S], out: &mut [S], ease: impl Fn(&[S::Progress; BLOCK]) -> [S; BLOCK]) {
        let count = xs.len().min(out.len());
        let (Some(xs), Some(out)) = (xs.get(..count), out.get_mut(..count)) else { return };
        let ((blocks, last_xs), (eased_blocks, last_out)) = (xs.as_chunks::<BLOCK>(), out.as_chunks_mut());
        for (eased, block) in eased_blocks.iter_mut().zip(blocks) {
            *eased = ease(&lanes!(|n| block[n].to_progress()));
        }
        self.one_by_one(last_xs, last_out);
    }

    fn one_by_one(&self, xs: &[S], out: &mut [S]) {
        for (eased, &x) in out.iter_mut().zip(xs) {
            *eased = self.at(x);
        }
    }
}

impl<S: Scalar> Default for Easing<'_, S> {
    fn default() -> Self {
        Self::LINEAR
    }
}

impl<S: Scalar> From<Curve> for Easing<'_, S> {
    fn from(curve: Curve) -> Self {
        Self::Curve(curve)
    }
}

impl<S: Scalar> From<CubicBezier<S>> for Easing<'_, S> {
    fn from(bezier: CubicBezier<S>) -> Self {
        Self::Bezier(bezier)
    }
}

impl<S: Scalar> From<Steps> for Easing<'_, S> {
    fn from(steps: Steps) -> Self {
        Self::Steps(steps)
    }
}

impl<'a, S: Scalar> From<Stops<'a, S>> for Easing<'a, S> {
    fn from(stops: Stops<'a, S>) -> Self {
        Self::Stops(stops)
    }
}

impl<S: Scalar> From<fn(S) -> S> for Easing<'_, S> {
    fn from(function: fn(S) -> S) -> Self {
        Self::Custom(function)
    }
}

impl<S: Scalar> fmt::Display for Easing<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Curve(curve) => curve.fmt(f),
            Self::Bezier(bezier) => bezier.fmt(f),
            Self::Steps(steps) => steps.fmt(f),
            Self::Stops(stops) => stops.fmt(f),
            Self::Custom(_) => f.write_str("custom"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Q16;

    #[test]
    fn steps_jump_on_the_exact_tick() {
        let easing = Easing::<Q16>::from(Steps::new(5, Jump::End).unwrap());
        for step in [1, 7200, 400_000_001] {
            let around_edge = [step - 1, step].map(|elapsed| easing.at_ticks(elapsed, 5 * step));
            assert_eq!(around_edge, [Q16::ZERO, Q16::from_num(0.2)]);
        }
    }

    #[test]
    fn ticks_are_finer_than_a_fixed_input() {
        for duration in [7, 21_600, 72_000, 720_001] {
            for elapsed in (0..duration).take(200).chain((0..duration).rev().take(200)) {
                let x = f64::from(elapsed) / f64::from(duration);
                let ours = Easing::<Q16>::from(Curve::InCirc).at_ticks(elapsed, duration).to_f64();
                assert!((ours - (1.0 - (1.0 - x * x).sqrt())).abs() <= 1e-4, "{elapsed}/{duration}");
            }
        }
    }

    #[test]
    fn stops_are_read_in_place_at_any_alignment() {
        let stops = [Stop::new(0.0, 1.0), Stop::new(1.0, 0.5f32)];
        let stops = Stops::new(&stops).unwrap();
        let mut bank = [0; 17];
        bank[1..].copy_from_slice(stops.as_bytes());
        assert_eq!(bank[5..9], 1f32.to_le_bytes());
        assert_eq!(Stops::from_bytes(&bank[1..]), Ok(stops));
        assert_eq!(Stops::from_checked_bytes(&bank[1..]), stops);

        assert_eq!(Stops::<f32>::from_bytes(&bank), Err(EasingError::StopBytes));
        assert_eq!(Easing::from(Stops::from_checked_bytes(&bank)).at(0.5), 0.5);
        // A subnormal.
        bank[1] = 1;
        assert_eq!(Stops::<f32>::from_bytes(&bank[1..]), Err(EasingError::StopBytes));
    }
}
