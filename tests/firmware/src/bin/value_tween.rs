//! Fades a light up with a tween, and no animator.

#![no_std]
#![no_main]

use core::hint::black_box;

use board::Exit;
use tweenlet::math::{Curve, Q16, Ticks, TweenValue};

board::entry!(main);

const FADE: TweenValue<Q16> = TweenValue::new(Q16::ZERO, Q16::ZERO, Ticks::from_millis(320)).curve(Curve::OutQuad);

fn main() -> Result<(), Exit> {
    // As in a device's own state, of which the optimiser knows nothing.
    let mut light = black_box(FADE);
    light.aim(black_box(Q16::const_from_int(200))).or(Err(Exit::Failed))?;
    let mut frames = 0;
    while !light.is_resting() {
        let value = light.advance(black_box(Ticks::from_millis(16)));
        frames += 1;
        if frames == 10 && value != Q16::const_from_int(150) {
            return Err(Exit::Failed);
        }
    }
    (frames == 20).then_some(()).ok_or(Exit::Failed)
}
