//! The named curves in Q16.16 for a block of lanes, with no branch inside it.
//!
//! The bits are those of the [forms for one value](super::fixed), whose branches are quicker with no vector unit.

use super::Curve;
use super::curve::{Family, Side};
use super::fixed::{back, circ, halvings, power, sine, swing};
use crate::math::elementary::fixed::quick_decays;
use crate::math::elementary::lanes;
use crate::math::interpolate::WHOLE;
use crate::math::q30::Q30;
use crate::math::wide::{halves_of_span, share_of_span_by_halves};
use crate::math::{Interpolate, Q16};

const ONE: i32 = Q16::ONE.to_bits();

#[inline(always)]
pub(super) fn ease<const N: usize>(curve: Curve, p: &[u32; N]) -> [Q16; N] {
    let (side, family) = curve.parts();
    let is_early = |n: usize| (p[n] as i32) < WHOLE as i32 / 2;
    let folded: [u32; N] = match side {
        Side::In => *p,
        Side::Out => lanes!(|n| WHOLE.wrapping_sub(p[n])),
        Side::InOut => lanes!(|n| (if is_early(n) { p[n] } else { WHOLE.wrapping_sub(p[n]) }) << 1),
    };
    let coarse = |n: usize| Q16::from_progress(folded[n]).to_bits();
    let x = |n: usize| Q30((folded[n] << 6) as i32);
    let (rest, is_in_out) = (|n: usize| Q30::ONE - x(n), side == Side::InOut);
    let y: [Q16; N] = match family {
        Family::Linear => lanes!(|n| Q16::from_bits(coarse(n))),
        Family::Quad => lanes!(|n| power(coarse(n), 2)),
        Family::Cubic => lanes!(|n| power(coarse(n), 3)),
        Family::Quart => lanes!(|n| power(coarse(n), 4)),
        Family::Quint => lanes!(|n| power(coarse(n), 5)),
        Family::Sine => lanes!(|n| sine(rest(n)).round()),
        Family::Expo => {
            let heights: [Q30; N] = expo(&lanes!(|n| rest(n)));
            lanes!(|n| heights[n].round())
        }
        Family::Circ => lanes!(|n| circ(x(n), rest(n)).round()),
        Family::Back => lanes!(|n| back(x(n), rest(n), is_in_out).round()),
        Family::Elastic => {
            let heights: [Q30; N] = expo(&lanes!(|n| rest(n)));
            lanes!(|n| (heights[n] * swing(rest(n), is_in_out)).round())
        }
        Family::Bounce => lanes!(|n| bounce(rest(n)).round()),
    };
    match side {
        Side::In => y,
        Side::Out => lanes!(|n| Q16::ONE.wrapping_sub(y[n])),
        Side::InOut => lanes!(|n| {
            let half = y[n].to_bits() >> 1;
            Q16::from_bits(if is_early(n) { half } else { ONE - half })
        }),
    }
}

#[inline(always)]
pub(super) fn tween<const N: usize>(curve: Curve, from: &[Q16; N], to: &[Q16; N], p: &[u32; N]) -> [Q16; N] {
    let (from, to) = (|n: usize| from[n].to_bits(), |n: usize| to[n].to_bits());
    if curve == Curve::Linear {
        return lanes!(|n| Q16::from_bits(from(n).wrapping_add(share_of_span_by_halves(from(n), to(n), p[n]))));
    }
    let shares = ease(curve, p);
    match curve.parts().1 {
        Family::Back | Family::Elastic => lanes!(|n| lerp_near(from(n), to(n), shares[n].to_bits())),
        _ => lanes!(|n| lerp_between(from(n), to(n), shares[n].to_bits())),
    }
}

/// [`Interpolate::lerp`] for a share from 0 to 1.
#[inline(always)]
fn lerp_between(from: i32, to: i32, share: i32) -> Q16 {
    let (high, low) = halves_of_span(from, to);
    let moved =
        high.wrapping_mul(share).wrapping_add_unsigned(low.wrapping_mul(share).wrapping_add(ONE / 2) as u32 >> 16);
    Q16::from_bits(from.wrapping_add(moved))
}

/// The same for a share between -½ and 1½. Measured from the nearer end, any overshoot fits a word.
#[inline(always)]
fn lerp_near(from: i32, to: i32, share: i32) -> Q16 {
    let (high, low) = halves_of_span(from, to);
    let (end, beyond) = (if share < ONE / 2 { from } else { to }, i32::from(share as i16));
    let moved = high.wrapping_mul(beyond).wrapping_add((low * beyond + ONE / 2) >> 16);
    // Only half of the widest span does not fit, and that lies between the ends.
    Q16::from_bits(if share == ONE / 2 { end.wrapping_add(moved) } else { end.saturating_add(moved) })
}

#[inline(always)]
fn expo<const N: usize>(rest: &[Q30; N]) -> [Q30; N] {
    let decays: [Q30; N] = quick_decays(&lanes!(|n| halvings(rest[n])));
    lanes!(|n| if rest[n] == Q30::ONE { Q30::ZERO } else { decays[n] })
}

/// Four parabolas, each half as wide as the last.
#[inline(always)]
fn bounce(rest: Q30) -> Q30 {
    let (mut time, mut width) = ((rest.0 as u32 >> 2).wrapping_mul(11).wrapping_add(1 << 30), 1 << 31);
    for _ in 0..3 {
        (time, width) = if time > width { (time - width, width >> 1) } else { (time, width) };
    }
    Q30(time as i32) * Q30(width.wrapping_sub(time) as i32)
}

#[cfg(test)]
mod tests {
    use core::array::from_fn;

    use super::*;
    use crate::math::Ease;

    const EDGES: [i32; 8] = [i32::MIN, i32::MIN + 1, -ONE, -1, 0, 0xffff, i32::MAX - 1, i32::MAX];

    #[test]
    fn a_block_has_the_bits_of_single_values() {
        let mut random = fastrand::Rng::with_seed(1);
        // Runs of 16 all along, and around each end, the middle, and each landing of a bounce.
        let elevenths = (0..=22).map(|part| (WHOLE * part / 22).saturating_sub(8).min(WHOLE - 15));
        for first in (0..WHOLE - 15).step_by(16_411).chain(elevenths) {
            let p: [u32; 16] = from_fn(|n| first + n as u32);
            let mut end = |_| Q16::from_bits(EDGES.get(random.usize(..16)).copied().unwrap_or(random.i32(..)));
            let (from, to) = (from_fn(&mut end), from_fn(&mut end));
            for &curve in Curve::ALL {
                assert_eq!(ease(curve, &p), p.map(|p| Q16::ease_inline(curve, p)), "{curve} from {first}");
                let singles = from_fn(|n| Q16::tween(curve.code(), from[n], to[n], p[n]));
                assert_eq!(tween(curve, &from, &to, &p), singles, "{curve} from {first}");
            }
        }
    }

    #[test]
    fn lerps_round_and_saturate_as_64_bit_arithmetic_does() {
        for (from, to) in EDGES.into_iter().flat_map(|from| EDGES.map(|to| (from, to))) {
            let turning = [0, ONE / 2, ONE].into_iter().flat_map(|share| share - 2..=share + 2);
            for share in (1 - ONE / 2..3 * ONE / 2).step_by(85).chain(turning).chain([3 * ONE / 2 - 1]) {
                let exact = i64::from(from) + (((i64::from(to) - i64::from(from)) * i64::from(share) + 0x8000) >> 16);
                let expected = Q16::from_bits(exact.clamp(i32::MIN.into(), i32::MAX.into()) as i32);
                assert!(lerp_near(from, to, share) == expected, "{share} of {from} to {to}");
                assert!(!(0..=ONE).contains(&share) || lerp_between(from, to, share) == expected);
            }
        }
    }

    #[test]
    fn any_bits_give_a_block_without_panicking() {
        let mut random = fastrand::Rng::with_seed(2);
        for &curve in Curve::ALL.iter().cycle().take(5000) {
            let words: [u32; 16] = from_fn(|n| EDGES.get(n).map_or(random.u32(..), |&edge| edge as u32));
            let ends = words.map(|_| Q16::from_bits(random.i32(..)));
            core::hint::black_box(tween(curve, &ends, &bytemuck::cast(words), &words));
        }
    }
}
