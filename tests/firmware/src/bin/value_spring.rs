//! Has a needle follow two readings on a spring, with no animator.

#![no_std]
#![no_main]

use core::hint::black_box;

use board::Exit;
use tweenlet::math::{Q16, Spring, SpringValue, Ticks};

board::entry!(main);

fn main() -> Result<(), Exit> {
    let spring = Spring::new(Q16::const_from_int(180), Q16::const_from_int(12), Q16::ONE).or(Err(Exit::Failed))?;
    // As in a device's own state, of which the optimiser knows nothing.
    let mut needle = black_box(SpringValue::at_rest(Q16::ZERO));
    for (reading, frames) in black_box([(Q16::const_from_int(90), 5), (Q16::const_from_int(40), 300)]) {
        needle.aim(reading, &spring).or(Err(Exit::Failed))?;
        for _ in 0..frames {
            black_box(needle.advance(black_box(Ticks::from_millis(16))));
        }
    }
    (needle.is_resting() && needle.value() == Q16::const_from_int(40)).then_some(()).ok_or(Exit::Failed)
}
