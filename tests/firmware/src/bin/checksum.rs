//! Plays a scene, in the scalar of the bank that has been flashed into `PARTITION`.

#![no_std]
#![no_main]

use core::hint::black_box;

use board::{Exit, measure_stack, report};
use scenes::{Editions, Show};
use tweenlet::clip::Bank;
use tweenlet::math::Q16;

board::entry!(main);

/// A label padded with NULs, and then a bank. The test finds it by its filling and writes over that, so one build
/// serves every bank.
static PARTITION: [u8; 16384] = [0xa5; 16384];
/// Odd, so that the bank is misaligned.
const LABEL_SIZE: usize = 31;

fn main() -> Result<(), Exit> {
    let (label, bank) = black_box(&PARTITION).split_first_chunk::<LABEL_SIZE>().ok_or(Exit::Failed)?;
    let label = label.split(|&byte| byte == 0).next().and_then(|text| str::from_utf8(text).ok()).ok_or(Exit::Failed)?;
    let mut checksum = None;
    // The stack probe refuses an overflow.
    measure_stack(|| checksum = scenes::checksum(bank, label))?;
    report("checksum", checksum.ok_or(Exit::Failed)?);
    if let (Ok(bank), "") = (Bank::parse(bank), label) {
        report("stack", stack_of_show(bank)?);
    }
    Ok(())
}

/// The deepest that the show goes, not counting its stage.
#[inline(never)]
fn stack_of_show(bank: Bank<Q16>) -> Result<u32, Exit> {
    let mut room = Editions::EMPTY;
    let mut room = Some(&mut room);
    let (mut stage, mut is_played) = (scenes::stage_for(bank), false);
    let stage = stage.as_mut().ok_or(Exit::Failed)?;
    let stack = measure_stack(|| is_played = room.take().and_then(|room| play_show(stage, bank, room)).is_some())?;
    if is_played { Ok(stack) } else { Err(Exit::Failed) }
}

#[inline(never)]
fn play_show<'a>(stage: &mut scenes::Stage<'a, Q16>, bank: Bank<'a, Q16>, room: &'a mut Editions) -> Option<()> {
    let mut show = Show::begin(stage, bank, room)?;
    (0..scenes::FRAMES).try_for_each(|_| show.play_frame(stage).map(drop))
}
