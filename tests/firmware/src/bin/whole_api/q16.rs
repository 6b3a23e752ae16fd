//! Links the whole API in Q16.16, but for its conversions to and from floats.

#![no_std]
#![no_main]

mod calls;
mod unknown;

board::entry!(main);

fn main() -> Result<(), board::Exit> {
    calls::call_authoring::<tweenlet::math::Q16>();
    calls::call_playing::<tweenlet::math::Q16>();
    Ok(())
}
