//! Plays 32 looping tweens and nothing else: the flash that the least animator takes.

#![no_std]
#![no_main]

use core::hint::black_box;

use board::Exit;
use tweenlet::math::{Curve, Q16, Ticks};
use tweenlet::play::{ArrayAnimator, Capacity, Step};

board::entry!(main);

const COUNT: usize = 32;
const ROOM: Capacity = Capacity::new().channels(COUNT).playbacks(COUNT).named_curves_only();

fn main() -> Result<(), Exit> {
    let mut anim = ArrayAnimator::<Q16, { ROOM.words() }, 0>::new(ROOM).or(Err(Exit::Failed))?;
    for index in 0..COUNT as i32 {
        let (from, to, millis) = black_box((Q16::from_bits(index << 16), Q16::from_bits(1000 << 16), 800));
        let channel = anim.add_channel(from).or(Err(Exit::Failed))?;
        let tween = Step::from_to(channel, from, to).over(Ticks::from_millis(millis)).curve(Curve::InOutCubic);
        anim.play(tween.forever()).or(Err(Exit::Failed))?;
    }
    // One and a half passes.
    for _ in 0..72 {
        anim.advance(black_box(Ticks::STEP));
        while let Some(event) = anim.next_event() {
            black_box(event);
        }
    }
    (black_box(anim.values()).first() == Some(&Q16::from_bits(500 << 16))).then_some(()).ok_or(Exit::Failed)
}
