//! Steps a baked physics clip until it rests, with no animator.

#![no_std]
#![no_main]

mod ball;

use core::hint::black_box;

use board::Exit;
use tweenlet::math::Q16;

board::entry!(main);

fn main() -> Result<(), Exit> {
    // So that the optimiser cannot read the bank for us.
    let bank = black_box(ball::load().or(Err(Exit::Failed))?);
    let clip = bank.clip(black_box(ball::clip::DROP)).ok_or(Exit::Failed)?;
    let track = clip.tracks().next().and_then(|track| track.physics()).ok_or(Exit::Failed)?;
    let mut motion = track.start(|shift| shift.draw(black_box(0)));
    while !motion.is_resting() {
        black_box(track.step(&mut motion, |shift| shift.draw(black_box(0))));
        let has_glided = motion.time() != 6 || motion.value() == Q16::const_from_int(25);
        if !has_glided || motion.value() > Q16::const_from_int(100) {
            return Err(Exit::Failed);
        }
    }
    (motion.time() > 60 && motion.value() == Q16::const_from_int(20)).then_some(()).ok_or(Exit::Failed)
}
