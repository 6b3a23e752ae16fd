//! Does nothing: the baseline for flash sizes.

#![no_std]
#![no_main]

board::entry!(main);

fn main() -> Result<(), board::Exit> {
    Ok(())
}
