//! An easing that owns its stops.

use core::fmt;
use core::str::FromStr;

use super::parse::{Parsed, read_stops};
use super::{Easing, EasingError, Stop, Stops};
use crate::math::Scalar;

#[cfg(feature = "alloc")]
type StopList<S> = alloc::vec::Vec<Stop<S>>;
#[cfg(not(feature = "alloc"))]
type StopList<S> = heapless::Vec<Stop<S>, 128>;

/// An easing read from text.
///
/// | Text | Examples |
/// |---|---|
/// | A named [`Curve`](super::Curve) | `out_cubic`, `cubicOut`, `easeOutCubic`, `ease-out-cubic` |
/// | A CSS keyword | `linear`, `ease`, `ease-in` or `easeIn`, `ease-out`, `ease-in-out`, `step-start`, `step-end` |
/// | A CSS function | `cubic-bezier(.4, 0, .2, 1)`, `steps(4, jump-none)`, `linear(0, 0.5 25% 75%, 1)` |
///
/// Case does not matter. A `linear()` may have 16,384 stops, which go on the heap. Without the `alloc` feature this
/// has room for 128, and [`Easing::parse`] takes more.
///
/// ```
/// use tweenlet::math::EasingBuf;
///
/// let parsed: EasingBuf<f32> = "linear(0, 0.8 25%, 1)".parse()?;
/// assert_eq!(parsed.as_easing().at(0.125), 0.4);
/// # Ok::<(), tweenlet::math::EasingError>(())
/// ```
#[derive(Clone, Debug)]
pub struct EasingBuf<S: Scalar> {
    /// What it is when there are no stops.
    plain: Easing<'static, S>,
    stops: StopList<S>,
}

impl<S: Scalar> EasingBuf<S> {
    /// The easing.
    pub fn as_easing(&self) -> Easing<'_, S> {
        if self.stops.is_empty() { self.plain } else { Stops(&self.stops).into() }
    }
}

impl<'a, S: Scalar> From<&'a EasingBuf<S>> for Easing<'a, S> {
    fn from(parsed: &'a EasingBuf<S>) -> Self {
        parsed.as_easing()
    }
}

impl<S: Scalar> fmt::Display for EasingBuf<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.as_easing(), f)
    }
}

impl<S: Scalar> FromStr for EasingBuf<S> {
    type Err = EasingError;

    fn from_str(text: &str) -> Result<Self, EasingError> {
        let mut stops = StopList::new();
        match Parsed::of(text)? {
            Parsed::Plain(plain) => Ok(Self { plain, stops }),
            Parsed::Stops { arguments, count } => {
                #[cfg(feature = "alloc")]
                stops.resize(count, Stop::default());
                #[cfg(not(feature = "alloc"))]
                stops.resize_default(count).or(Err(EasingError::NoRoom { needed: count }))?;
                read_stops(arguments, &mut stops).map(|_| Self { plain: Easing::LINEAR, stops })
            }
        }
    }
}
