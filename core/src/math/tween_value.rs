//! A tween that needs no animator.

use super::easing::Kernel;
use super::{Curve, RangeError, Scalar, Ticks};

/// A number on its way along a named curve, in five words that you keep. It has the bits that an animator would give it.
///
/// A program links only the curves that it names.
///
/// ```
/// use tweenlet::math::{Curve, Ticks, TweenValue};
///
/// const SLIDE: TweenValue<f32> = TweenValue::new(0.0, 80.0, Ticks::from_millis(200)).curve(Curve::OutCubic);
///
/// let mut x = SLIDE;
/// assert_eq!(x.advance(Ticks::from_millis(100)), 70.0);
/// assert_eq!(x.advance(Ticks::from_millis(500)), 80.0);
/// assert!(x.is_resting());
/// ```
#[derive(Clone, Copy, Debug)]
pub struct TweenValue<S: Scalar> {
    from: S,
    to: S,
    duration: u32,
    /// It stops at the duration.
    elapsed: u32,
    /// `None` is linear, which is finer than a curve's share.
    kernel: Option<Kernel<S>>,
}

impl<S: Scalar> TweenValue<S> {
    /// A linear tween at its start. So that it can be a constant, its numbers are not checked: a NaN gives NaN.
    pub const fn new(from: S, to: S, duration: Ticks) -> Self {
        Self { from, to, duration: duration.get(), elapsed: 0, kernel: None }
    }

    /// The same along another curve.
    #[must_use]
    #[inline(always)]
    pub const fn curve(self, curve: Curve) -> Self {
        Self { kernel: if matches!(curve, Curve::Linear) { None } else { Some(curve.kernel::<S>()) }, ..self }
    }

    /// The value at any time since its start. From its duration on, that is exactly its goal.
    #[inline]
    pub fn at(&self, time: Ticks) -> S {
        if time.get() >= self.duration {
            return self.to.flushed();
        }
        // A progress takes times below 2³¹.
        let halving = self.duration >> 31;
        let progress = S::progress(time.get() >> halving, S::rate(self.duration >> halving));
        let (from, to) = (self.from.flushed(), self.to.flushed());
        match self.kernel {
            Some(kernel) => S::lerp(from, to, kernel(progress)),
            None => S::lerp_linear(from, to, progress),
        }
    }

    /// The value now.
    #[inline]
    pub fn value(&self) -> S {
        self.at(Ticks::new(self.elapsed))
    }

    /// Moves on by `step`, and returns the new value.
    #[inline]
    pub fn advance(&mut self, step: Ticks) -> S {
        self.elapsed = self.elapsed.saturating_add(step.get()).min(self.duration);
        self.value()
    }

    /// Starts again from where it is, towards `to`.
    ///
    /// # Errors
    /// If `to` is NaN or outside the scalar's range.
    #[inline]
    pub fn aim(&mut self, to: S) -> Result<(), RangeError> {
        *self = Self { from: self.value(), to: to.admit()?, elapsed: 0, ..*self };
        Ok(())
    }

    /// Whether it has reached its goal.
    pub const fn is_resting(&self) -> bool {
        self.elapsed >= self.duration
    }
}
