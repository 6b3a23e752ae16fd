//! Writes a number so that it reads back as the same bits. The `Display` of `fixed` is at times one place off.

use core::fmt;

use crate::math::{Scalar, ScalarKind};

/// Displays with the fewest digits that do so.
pub(super) struct Shortest<S>(pub S);

impl<S: Scalar> fmt::Display for Shortest<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if S::KIND == ScalarKind::F32 {
            return write!(f, "{}", self.0);
        }
        let bits = self.0.to_word().cast_signed();
        let (whole, fraction) = (bits.unsigned_abs() >> 16, u64::from(bits.unsigned_abs() as u16));
        write!(f, "{}{whole}", if bits < 0 { "-" } else { "" })?;
        // Five places are finer than a bit, and so always do.
        let nearest = (1..=5).find_map(|places| {
            let scale = 10_u64.pow(places);
            let digits = (fraction * scale + (1 << 15)) >> 16;
            (2 * (digits << 16).abs_diff(fraction * scale) < scale).then_some((digits, places as usize))
        });
        match nearest {
            Some((digits @ 1.., places)) => write!(f, ".{digits:0places$}"),
            _ => Ok(()),
        }
    }
}
