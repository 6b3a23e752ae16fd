//! Plays a baked timed clip with a cursor, and no animator.

#![no_std]
#![no_main]

mod lamp;

use core::hint::black_box;

use board::Exit;
use tweenlet::clip::ClipCursor;
use tweenlet::math::{Q16, Ticks};

board::entry!(main);

fn main() -> Result<(), Exit> {
    // So that the optimiser cannot read the bank for us.
    let bank = black_box(lamp::load().or(Err(Exit::Failed))?);
    let clip = bank.clip(black_box(lamp::clip::GLOW)).ok_or(Exit::Failed)?;
    let (mut cursor, mut values, mut frames) = (ClipCursor::new(), [Q16::ZERO; lamp::width::GLOW], 0);
    while !cursor.is_resting(&clip) {
        cursor.advance(&clip, black_box(Ticks::from_millis(16)), &mut values);
        frames += 1;
        if frames == 10 && !are(values, [150, 20]) {
            return Err(Exit::Failed);
        }
    }
    (frames == 40 && are(values, [40, 50])).then_some(()).ok_or(Exit::Failed)
}

fn are(values: [Q16; 2], [level, hue]: [i32; 2]) -> bool {
    values[lamp::channel::GLOW_LEVEL].to_bits() == level << 16 && values[lamp::channel::GLOW_HUE].to_bits() == hue << 16
}
