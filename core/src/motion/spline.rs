//! Tweens along a CSS Bézier, and the stretches between spline keys. The parameters are a variant's handles or tangents.

use core::array::from_fn;

use crate::lanes::{Column, Kernel, Kind, Law, OnDesktops, Segments, Timed, specialised};
use crate::math::{Scalar, Segment, bezier_at};

/// Eased by the Bézier with the handles x1, y1, x2 and y2.
pub const EASED: Law = Law { kind: Kind::SPLINE, variant: 0 };
/// Along the Bézier whose handles have those times and values.
pub const BEZIER: Law = Law { kind: Kind::SPLINE, variant: 1 };
/// Along the cubic with two tangents.
pub const HERMITE: Law = Law { kind: Kind::SPLINE, variant: 2 };

#[inline(always)]
pub const fn kernel<S: Scalar>() -> &'static Kernel {
    &const {
        let sweep: fn(Timed, u8) = |lanes, variant| specialised!(variant, sweep(lanes), 0 1 2);
        Kernel {
            kind: Kind::SPLINE,
            tier: 0,
            launch: |_, variant, _| variant,
            value: bezier_at::<S>,
            velocity: None,
            moves: None,
            sweep: OnDesktops::new(sweep),
            follow: OnDesktops::NONE,
        }
    }
}

/// The same with the variants that only keys have.
#[inline(always)]
pub const fn kernel_of_keys<S: Scalar>() -> &'static Kernel {
    &const { Kernel { tier: 1, value: value::<S>, ..*kernel::<S>() } }
}

fn value<S: Scalar>(segment: &Segment, elapsed: u32, variant: u8) -> u32 {
    if variant == EASED.variant {
        return bezier_at::<S>(segment, elapsed, variant);
    }
    let (from, to, [a, b, c, d]) = (S::from_word(segment.from), S::from_word(segment.to), segment.parameters);
    let (a, b, progress) = (S::from_word(a), S::from_word(b), S::progress(elapsed, S::rate(segment.length)));
    if variant == HERMITE.variant {
        return S::hermite(from, to, a, b, progress).to_word();
    }
    let [t] = S::bezier_parameters(&[a], &[S::from_word(c)], &[progress]);
    S::bezier(from, b, S::from_word(d), to, t).to_word()
}

#[inline(never)]
fn sweep<S: Scalar, const VARIANT: u8>(lanes: Timed) {
    lanes.evaluate(
        #[inline(always)]
        |Segments { elapsed, length, from, to, parameters }| {
            let progress = from_fn(|lane| S::progress(elapsed[lane], S::rate(length[lane])));
            let numbers = |column: &Column| column.map(S::from_word);
            let (from, to, [a, b, c, d]) = (numbers(from), numbers(to), parameters.each_ref().map(numbers));
            if VARIANT == HERMITE.variant {
                return from_fn(|lane| S::hermite(from[lane], to[lane], a[lane], b[lane], progress[lane]));
            }
            let t = S::bezier_parameters(&a, &c, &progress);
            if VARIANT == BEZIER.variant {
                return from_fn(|lane| S::bezier(from[lane], b[lane], d[lane], to[lane], t[lane]));
            }
            from_fn(|lane| S::lerp(from[lane], to[lane], S::bezier(S::ZERO, b[lane], d[lane], S::ONE, t[lane])))
        },
    );
}
