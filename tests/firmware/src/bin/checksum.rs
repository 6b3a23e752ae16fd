//! Plays a scene, in the scalar of the bank that has been flashed into `PARTITION`.

#![no_std]
#![no_main]

use core::hint::black_box;

use board::{Exit, measure_stack, report};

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
    Ok(())
}
