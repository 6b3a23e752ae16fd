//! Plays both scenes, in the scalar of the bank that has been flashed into `PARTITION`.

#![no_std]
#![no_main]

use core::hint::black_box;

use board::{Exit, measure_stack, report};
use scenes::{bank_scene, motion_scene, quarters_f32, quarters_q16};
use tweenlet::math::{Q16, ScalarKind};

board::entry!(main);

/// A label padded with NULs, and then a bank. The test finds it by its filling and writes over that, so one build
/// serves every bank.
static PARTITION: [u8; 16384] = [0xa5; 16384];
/// Odd, so that the bank is misaligned.
const LABEL_SIZE: usize = 31;

fn main() -> Result<(), Exit> {
    let (label, bank) = black_box(&PARTITION).split_first_chunk::<LABEL_SIZE>().ok_or(Exit::Failed)?;
    let label = label.split(|&byte| byte == 0).next().and_then(|text| str::from_utf8(text).ok()).ok_or(Exit::Failed)?;
    match ScalarKind::of_bank(bank).or(Err(Exit::Failed))? {
        ScalarKind::F32 => {
            play("bank", || bank_scene::<f32>(bank, label))?;
            play("motion", || motion_scene(quarters_f32))
        }
        ScalarKind::Q16 => {
            play("bank", || bank_scene::<Q16>(bank, label))?;
            play("motion", || motion_scene(quarters_q16))
        }
    }
}

/// The stack probe refuses an overflow, and gives each scene a frame of its own: two would not fit the Cortex-M0.
fn play(name: &str, scene: impl Fn() -> Option<u32>) -> Result<(), Exit> {
    let mut checksum = None;
    measure_stack(|| checksum = scene())?;
    report(name, checksum.ok_or(Exit::Failed)?);
    Ok(())
}
