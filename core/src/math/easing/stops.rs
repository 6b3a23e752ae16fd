//! CSS `linear()`.

use core::fmt::{self, Write};
use core::marker::PhantomData;

use super::EasingError;
use super::shortest::Shortest;
use crate::math::Scalar;

/// A corner of a [`Stops`] easing.
///
/// It is held as a bank holds it, in eight little-endian bytes at any alignment, so that stops are read in place.
#[derive(Clone, Copy, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Stop<S> {
    words: [[u8; 4]; 2],
    scalar: PhantomData<S>,
}

impl<S: Scalar> Stop<S> {
    /// The stop at which the easing of `input` is `output`.
    pub fn new(input: S, output: S) -> Self {
        // What cannot be admitted is kept, for `Stops::new` to refuse.
        let bytes = |value: S| value.admit().unwrap_or(value).to_word().to_le_bytes();
        Self { words: [bytes(input), bytes(output)], scalar: PhantomData }
    }

    /// Where the stop is: 0 at the start of the easing, and 1 at its end.
    pub fn input(&self) -> S {
        S::from_word(u32::from_le_bytes(self.words[0]))
    }

    /// The eased value there.
    pub fn output(&self) -> S {
        S::from_word(u32::from_le_bytes(self.words[1]))
    }
}

impl<S> Default for Stop<S> {
    fn default() -> Self {
        Self { words: [[0; 4]; 2], scalar: PhantomData }
    }
}

impl<S: Scalar> fmt::Debug for Stop<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stop").field("input", &self.input()).field("output", &self.output()).finish()
    }
}

/// Straight lines between stops, as in CSS `linear()`.
///
/// Where stops share an input the last one counts, and the outermost lines carry on past their stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stops<'a, S: Scalar>(pub(super) &'a [Stop<S>]);

impl<'a, S: Scalar> Stops<'a, S> {
    /// The easing through `stops`.
    ///
    /// # Errors
    /// If there are fewer than two, an input is less than the one before, or a number is outside the scalar's range.
    pub fn new(stops: &'a [Stop<S>]) -> Result<Self, EasingError> {
        if stops.len() < 2 {
            return Err(EasingError::TooFewStops);
        }
        for stop in stops {
            // Only bytes from a bank can hold a number that admitting would change, such as a subnormal.
            if Stop::new(stop.input().admit()?, stop.output().admit()?).words != stop.words {
                return Err(EasingError::StopBytes);
            }
        }
        if stops.is_sorted_by_key(Stop::input) { Ok(Self(stops)) } else { Err(EasingError::StopOrder) }
    }

    /// The stops, in order.
    pub const fn as_slice(&self) -> &'a [Stop<S>] {
        self.0
    }

    pub(crate) fn as_bytes(&self) -> &'a [u8] {
        bytemuck::try_cast_slice(self.0).unwrap_or_default()
    }

    pub(crate) fn from_bytes(bytes: &'a [u8]) -> Result<Self, EasingError> {
        Self::new(bytemuck::try_cast_slice(bytes).map_err(|_| EasingError::StopBytes)?)
    }

    /// For bytes that [`from_bytes`](Self::from_bytes) has accepted. Others give garbage, but no panic.
    pub(crate) fn from_checked_bytes(bytes: &'a [u8]) -> Self {
        Self(bytemuck::try_cast_slice(bytes).unwrap_or_default())
    }

    pub(crate) fn at(&self, x: S) -> S {
        let reached = self.0.partition_point(|stop| stop.input() <= x);
        let first = reached.saturating_sub(1).min(self.0.len().saturating_sub(2));
        let Some([a, b, ..]) = self.0.get(first..) else { return x };
        if a.input() < b.input() && x != b.input() {
            S::line([a.input(), a.output()], [b.input(), b.output()], x)
        } else if x < b.input() {
            a.output()
        } else {
            b.output()
        }
    }
}

impl<S: Scalar> fmt::Display for Stops<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "linear(";
        for stop in self.0 {
            write!(f, "{separator}{} ", Shortest(stop.output()))?;
            write_percentage(f, Shortest(stop.input()))?;
            separator = ", ";
        }
        f.write_char(')')
    }
}

/// Moves the decimal point in the text, since multiplying by 100 could round or overflow.
fn write_percentage(f: &mut fmt::Formatter<'_>, value: impl fmt::Display) -> fmt::Result {
    let mut text = heapless::String::<32>::new();
    write!(text, "{value}")?;
    let (sign, digits) = text.strip_prefix('-').map_or(("", text.as_str()), |digits| ("-", digits));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let (hundredths, rest) = fraction.split_at_checked(2).unwrap_or((fraction, ""));
    let mut percent = heapless::String::<32>::new();
    write!(percent, "{whole}{hundredths:0<2}")?;
    let point = if rest.is_empty() { "" } else { "." };
    write!(f, "{sign}{:0>1}{point}{rest}%", percent.trim_start_matches('0'))
}
