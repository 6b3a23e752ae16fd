//! Links the whole API in `f32`.

#![no_std]
#![no_main]

mod calls;
mod unknown;

board::entry!(main);

fn main() -> Result<(), board::Exit> {
    calls::call_conversions();
    calls::call_authoring::<f32>();
    calls::call_playing::<f32>();
    Ok(())
}
