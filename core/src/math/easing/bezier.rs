//! CSS `cubic-bezier()`.

use core::fmt;

use super::EasingError;
use super::shortest::Shortest;
use crate::math::Scalar;

/// The CSS keywords, in the order of [`KEYWORD_HUNDREDTHS`].
pub(super) const KEYWORD_NAMES: [&str; 4] = ["ease", "ease-in", "ease-out", "ease-in-out"];

pub(super) const KEYWORD_HUNDREDTHS: [[u8; 4]; 4] =
    [[25, 10, 25, 100], [42, 0, 100, 100], [0, 0, 58, 100], [42, 0, 58, 100]];

/// A cubic Bézier from (0, 0) to (1, 1), as in CSS `cubic-bezier()`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CubicBezier<S>([S; 4]);

impl<S: Scalar> CubicBezier<S> {
    /// CSS `ease`.
    pub const EASE: Self = Self(S::KEYWORDS[0]);
    /// CSS `ease-in`.
    pub const EASE_IN: Self = Self(S::KEYWORDS[1]);
    /// CSS `ease-out`.
    pub const EASE_OUT: Self = Self(S::KEYWORDS[2]);
    /// CSS `ease-in-out`.
    pub const EASE_IN_OUT: Self = Self(S::KEYWORDS[3]);

    /// The curve with handles (`x1`, `y1`) and (`x2`, `y2`).
    ///
    /// # Errors
    /// If `x1` or `x2` is not from 0 to 1, or a number is outside the scalar's range.
    pub fn new(x1: S, y1: S, x2: S, y2: S) -> Result<Self, EasingError> {
        let (x1, y1, x2, y2) = (x1.admit()?, y1.admit()?, x2.admit()?, y2.admit()?);
        let unit = S::ZERO..=S::ONE;
        if unit.contains(&x1) && unit.contains(&x2) {
            Ok(Self([x1, y1, x2, y2]))
        } else {
            Err(EasingError::BezierHandle)
        }
    }

    /// `[x1, y1, x2, y2]`.
    pub const fn points(&self) -> [S; 4] {
        self.0
    }

    #[inline(always)]
    pub(super) fn ease_block<const N: usize>(&self, x: &[S::Progress; N]) -> [S; N] {
        let [x1, y1, x2, y2] = self.0;
        let mut shares = [S::ZERO; N];
        for (share, t) in shares.iter_mut().zip(&S::bezier_parameters(&[x1; N], &[x2; N], x)) {
            *share = S::bezier_share(y1, y2, *t);
        }
        shares
    }
}

impl<S: Scalar> fmt::Display for CubicBezier<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x1, y1, x2, y2] = self.0.map(Shortest);
        match KEYWORD_NAMES.iter().zip(S::KEYWORDS).find(|(_, points)| *points == self.0) {
            Some((name, _)) => f.write_str(name),
            None => write!(f, "cubic-bezier({x1}, {y1}, {x2}, {y2})"),
        }
    }
}
