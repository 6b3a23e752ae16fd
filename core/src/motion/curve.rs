//! Tweens along the named curves. A variant is a curve's code, and the first parameter the rate of the length.

use bytemuck::must_cast_ref;

use crate::lanes::{Column, Kernel, Kind, OnDesktops, Segments, Timed, specialised};
use crate::math::elementary::lanes;
use crate::math::{Curve, Scalar, ScalarKind, curve_at};

#[inline(always)]
pub const fn kernel<S: Scalar>() -> &'static Kernel {
    &const {
        Kernel {
            kind: Kind::CURVE,
            tier: 0,
            launch: |segment, curve, _| {
                segment.parameters[0] = S::rate(segment.length);
                curve
            },
            value: curve_at::<S>,
            velocity: None,
            moves: None,
            sweep: OnDesktops::new(sweep::<S>),
            follow: OnDesktops::new(|lanes| lanes.follow::<S>()),
        }
    }
}

/// Q16.16 would gain little from a loop for each curve, for their size.
fn sweep<S: Scalar>(lanes: Timed, curve: u8) {
    match S::KIND {
        ScalarKind::F32 => specialised!(
            curve,
            sweep_along(lanes),
            0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30
        ),
        ScalarKind::Q16 => lanes.evaluate(
            #[inline(always)]
            move |block| values::<S>(block, curve),
        ),
    }
}

#[inline(never)]
fn sweep_along<S: Scalar, const CURVE: u8>(lanes: Timed) {
    // The closure captures nothing, so the curve is still a constant in the copy for AVX2.
    lanes.evaluate(
        #[inline(always)]
        |block| values::<S>(block, CURVE),
    );
}

#[inline(always)]
fn values<S: Scalar>(Segments { elapsed, from, to, parameters: [rate, ..], .. }: &Segments, curve: u8) -> Column<S> {
    let progress = lanes!(|lane| S::progress(elapsed[lane], rate[lane]));
    S::tween_block(
        Curve::from_code(curve).unwrap_or(Curve::Linear),
        must_cast_ref(*from),
        must_cast_ref(*to),
        &progress,
    )
}
