//! Motion at an even speed along a chain of cubic Béziers in the plane.
//!
//! Points are pairs of scalar words: 3n + 1 of them for n segments. A table holds the length of the path up to the
//! end of each sixteenth of each segment. Within one such piece, the length is taken as a cubic of the curve's
//! parameter. That is exact for straight lines, even where the speed falls to zero at a handle of no length.

#[cfg(test)]
mod tests;

use core::f32::consts::TAU;

use super::Scalar;
use super::q30::Q30;
use super::real::{Real, polar};

/// The words of table that each segment takes.
pub(crate) const TABLE_WORDS: usize = 1 << PIECE_BITS;
const PIECE_BITS: u32 = 4;

/// How much of a segment's parameter one piece covers.
const PIECE: Q30 = Q30(Q30::ONE.0 >> PIECE_BITS);

/// Fills `table`, which has [`TABLE_WORDS`] for each segment.
pub(crate) fn measure<S: Scalar>(points: &[[u32; 2]], table: &mut [u32]) {
    const HALF_PIECE: Q30 = Q30(PIECE.0 / 2);
    let mut length = S::Real::ZERO;
    for (index, words) in table.chunks_exact_mut(TABLE_WORDS).enumerate() {
        let Some(segment) = Segment::<S>::new(points, index) else { return };
        // Summing each segment apart keeps rounding from building up over a long path.
        let (start, mut sum) = (length, S::Real::ZERO);
        let (mut at, mut pace) = (Q30::ZERO, segment.pace(Q30::ZERO));
        for word in words {
            // Simpson's rule.
            let (middle, end) = (segment.pace(at + HALF_PIECE), segment.pace(at + PIECE));
            sum = sum + (pace + middle * 4.0 + end) * 0.5;
            length = start + sum;
            (*word, at, pace) = (length.pack(), at + PIECE, end);
        }
    }
}

/// x, y and the heading at `share` of the path's length. Beyond 0 and 1 the path goes straight on.
///
/// The heading is atan2(dy, dx), above -π and at most π. A path of no length has the heading 0.
pub(crate) fn locate<S: Scalar>(points: &[[u32; 2]], table: &[u32], share: S) -> [S; 3] {
    let (zero, one) = (S::Real::ZERO, S::Real::ONE);
    // A third, without the division that a Cortex-M0 lacks.
    let segments = ((u32::from(points.len() as u16) * 0xaaab) >> 17) as usize;
    let table = table.get(..segments * TABLE_WORDS).unwrap_or(table);
    let total = S::Real::unpack(table.last().copied().unwrap_or(0));
    let inside = share.widen().at_least(zero).at_most(one);
    let distance = total * inside;

    // Pieces of no length are never chosen, since they have no heading.
    let sought = distance.pack().max(1);
    let piece = table.partition_point(|&length| length < sought);
    let (Some(segment), Some(&end)) = (Segment::<S>::new(points, piece / TABLE_WORDS), table.get(piece)) else {
        let [x, y] = points.first().copied().unwrap_or_default();
        return [S::from_word(x), S::from_word(y), S::ZERO];
    };

    let (at, origin) = if share <= S::ZERO {
        (Q30::ZERO, points.first())
    } else if share >= S::ONE {
        (Q30::ONE, points.last())
    } else {
        let start = S::Real::unpack(table.get(piece.wrapping_sub(1)).copied().unwrap_or(0));
        (segment.parameter(piece % TABLE_WORDS, distance - start, S::Real::unpack(end) - start), None)
    };
    let heading = segment.heading(at);
    let ([x, y], [dx, dy]) = match origin {
        Some(&end_point) => {
            let (beyond, (sin, cos)) = ((share.widen() - inside) * total, heading.sin_cos());
            (end_point, [cos * beyond, sin * beyond])
        }
        None => (segment.start, segment.offset(at)),
    };
    [S::from_word(x).offset_by(dx), S::from_word(y).offset_by(dy), S::narrow(heading * TAU)]
}

/// One cubic.
struct Segment<S: Scalar> {
    start: [u32; 2],
    /// The three legs of its control polygon, along each axis.
    legs: [[S::Real; 3]; 2],
}

impl<S: Scalar> Segment<S> {
    fn new(points: &[[u32; 2]], index: usize) -> Option<Self> {
        let corners: &[[u32; 2]; 4] = points.get(index * 3..)?.first_chunk()?;
        let mut legs = [[S::Real::ZERO; 3]; 2];
        for (axis, legs) in legs.iter_mut().enumerate() {
            for (index, leg) in legs.iter_mut().enumerate() {
                *leg = S::from_word(corners[index + 1][axis]).offset_from(S::from_word(corners[index][axis]));
            }
        }
        Some(Self { start: corners[0], legs })
    }

    /// The sum of the legs, each times its weight.
    fn blend(&self, weights: [S::Real; 3]) -> [S::Real; 2] {
        let mut sums = [S::Real::ZERO; 2];
        for (sum, legs) in sums.iter_mut().zip(&self.legs) {
            for (&leg, &weight) in legs.iter().zip(&weights) {
                *sum = *sum + leg * weight;
            }
        }
        sums
    }

    /// The point at a parameter, from the start.
    fn offset(&self, at: Q30) -> [S::Real; 2] {
        let (t, u) = (S::Real::from_q30(at), S::Real::from_q30(Q30::ONE - at));
        let square = t * t;
        self.blend([t * u * 3.0 + square * t, square * (t + u * 3.0), square * t])
    }

    /// A third of the derivative.
    fn tangent(&self, at: Q30) -> [S::Real; 2] {
        let (t, u) = (S::Real::from_q30(at), S::Real::from_q30(Q30::ONE - at));
        self.blend([u * u, (t + t) * u, t * t])
    }

    /// A third of the length that a piece would have at this speed.
    fn pace(&self, at: Q30) -> S::Real {
        let [x, y] = self.tangent(at);
        x.hypot(y) * const { 1.0 / TABLE_WORDS as f32 }
    }

    /// In turns, above -½ and at most ½.
    fn heading(&self, at: Q30) -> S::Real {
        const NUDGE: Q30 = Q30(1 << 8);
        let (zero, half) = (S::Real::ZERO, S::Real::from(0.5));
        let mut tangent = self.tangent(at);
        if tangent == [zero; 2] {
            // The curve stands still here, but has a direction right beside it.
            tangent = self.tangent(if at < Q30::ONE { at + NUDGE } else { at - NUDGE });
        }
        let (radius, angle) = polar(tangent[0], tangent[1]);
        let angle = S::Real::from_fraction(angle);
        if radius >= zero {
            return angle;
        }
        let opposite = angle + half;
        if opposite > half { opposite - S::Real::ONE } else { opposite }
    }

    /// The parameter at `distance` into a piece of that `length`.
    fn parameter(&self, piece: usize, distance: S::Real, length: S::Real) -> Q30 {
        let start = Q30(PIECE.0 * piece as i32);
        let scale = S::Real::ONE / length;
        let share = |part: S::Real| (part * scale).to_q30().0.clamp(0, Q30::ONE.0);
        let handles = [share(self.pace(start)), Q30::ONE.0 - share(self.pace(start + PIECE))];
        start + Q30(invert_cubic(handles, share(distance)) >> PIECE_BITS)
    }
}

/// Where the Bézier function from 0 to 1 with those handles reaches `target`, all in Q2.30.
///
/// Halving the curve takes only sums and shifts, and unlike Newton's method is untroubled by a flat end.
fn invert_cubic([first, second]: [i32; 2], target: i32) -> i32 {
    const HALVINGS: u32 = 20;
    let mean = |a: i32, b: i32| ((a as u32 + b as u32) >> 1) as i32;
    let (mut curve, mut at) = ([0, first, second, Q30::ONE.0], 0);
    for _ in 0..HALVINGS {
        let [a, b, c, d] = curve;
        let (ab, bc, cd) = (mean(a, b), mean(b, c), mean(c, d));
        let (abc, bcd) = (mean(ab, bc), mean(bc, cd));
        let middle = mean(abc, bcd);
        (curve, at) = if middle < target { ([middle, bcd, cd, d], 2 * at + 1) } else { ([a, ab, abc, middle], 2 * at) };
    }
    (2 * at + 1) << (29 - HALVINGS)
}
