//! Links the whole API in Q16.16, but for floats, the bank writer and the easing parser.

#![no_std]
#![no_main]

mod calls;
mod unknown;

board::entry!(main);

fn main() -> Result<(), board::Exit> {
    calls::call_playing::<tweenlet::math::Q16>();
    Ok(())
}
