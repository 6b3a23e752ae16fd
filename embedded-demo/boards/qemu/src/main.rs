//! The demo on QEMU's lm3s6965evb, whose 128×64 OLED has 16 greys. It shows the plain way to port it: a `DrawTarget`,
//! a counter and three buttons.

#![no_std]
#![no_main]

mod board;
mod oled;

use defmt_semihosting as _;
use embedded_demo::{Demo, FRAME_MICROS, Layout, Memory};
use oled::Oled;

#[cortex_m_rt::entry]
fn main() -> ! {
    // `entry` turns this into a `&'static mut`.
    static mut MEMORY: Memory = Memory::new();

    board::init(defmt::unwrap!(cortex_m::Peripherals::take()).SYST);
    let mut oled = Oled::new();
    let mut demo = defmt::unwrap!(Demo::new(&Layout::WIDE, MEMORY));
    loop {
        let (now, held) = (board::micros(), board::buttons());
        let elapsed = || board::micros().wrapping_sub(now);
        defmt::info!("update at {=u32} us, buttons {=u8:#05b}", now, held.bits());
        if let Err(error) = demo.update(now, held) {
            defmt::error!("{}", error);
        }
        match demo.draw(&mut oled) {
            Ok(pixels) => defmt::info!("drew {=usize} pixels in {=u32} us", pixels, elapsed()),
            Err(error) => defmt::warn!("{}", error),
        }

        let wake = demo.next_wake();
        while elapsed() < if board::buttons() == held { wake } else { FRAME_MICROS } {
            cortex_m::asm::wfi();
        }
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    defmt::error!("panicked");
    cortex_m::asm::udf()
}
