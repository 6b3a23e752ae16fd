//! The demo on a Raspberry Pi Pico with a 240×240 ST7789. `docs/embedded.md` gives the wiring.

#![no_std]
#![no_main]

mod display;
mod keys;
mod sleep;

use defmt_rtt as _;
use display::{Bus, Display};
use embedded_demo::{Demo, FRAME_MICROS, Layout, Memory};
use embedded_hal::digital::OutputPin;
use embedded_hal::spi::MODE_3;
use keys::Keys;
use rp2040_hal::dma::DMAExt;
use rp2040_hal::fugit::RateExtU32;
use rp2040_hal::gpio::{PinState, Pins};
use rp2040_hal::{Clock, Sio, Spi, Timer, Watchdog, clocks, pac};
use sleep::Sleeper;

#[unsafe(link_section = ".boot2")]
#[used]
static BOOT2: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

const CRYSTAL_HZ: u32 = 12_000_000;
/// The most that the ST7789 takes. Lower it for long wires.
const SPI_HZ: u32 = 62_500_000;

#[rp2040_hal::entry]
fn main() -> ! {
    // `entry` turns this into a `&'static mut`.
    static mut MEMORY: Memory = Memory::new();
    run(MEMORY);
    defmt::panic!("could not start");
}

/// Returns only if something could not be set up.
fn run(memory: &mut Memory) -> Option<()> {
    let mut chip = pac::Peripherals::take()?;
    let (resets, watchdog) = (&mut chip.RESETS, &mut Watchdog::new(chip.WATCHDOG));
    let clocks =
        clocks::init_clocks_and_plls(CRYSTAL_HZ, chip.XOSC, chip.CLOCKS, chip.PLL_SYS, chip.PLL_USB, resets, watchdog)
            .ok()?;
    let mut timer = Timer::new(chip.TIMER, resets, &clocks);
    let pins = Pins::new(chip.IO_BANK0, chip.PADS_BANK0, Sio::new(chip.SIO).gpio_bank0, resets);

    let spi = Spi::new(chip.SPI1, (pins.gpio11.into_function(), pins.gpio10.into_function()));
    let bus = Bus {
        spi: spi.init(resets, clocks.peripheral_clock.freq(), SPI_HZ.Hz(), MODE_3),
        data_command: pins.gpio8.into_push_pull_output(),
        chip_select: pins.gpio9.into_push_pull_output_in_state(PinState::High),
    };
    let mut display = Display::new(bus, pins.gpio12.into_push_pull_output(), chip.DMA.split(resets).ch0, &mut timer)?;
    let mut backlight = pins.gpio13.into_push_pull_output();
    let mut busy_led = pins.gpio25.into_push_pull_output();
    let mut keys = Keys::new([
        pins.gpio15.into_pull_up_input().into_dyn_pin(),
        pins.gpio17.into_pull_up_input().into_dyn_pin(),
        pins.gpio19.into_pull_up_input().into_dyn_pin(),
    ]);
    let mut sleeper = Sleeper::new(timer)?;

    // Moving it out of the result would keep two copies on the stack.
    let mut made = Demo::new(&Layout::SQUARE, memory);
    let demo = made.as_mut().inspect_err(|error| defmt::error!("{}", error)).ok()?;
    loop {
        let (now, held) = (sleeper.now(), keys.held());
        busy_led.set_high();
        defmt::info!("update at {=u32} us, buttons {=u8:#05b}", now, held.bits());
        if let Err(error) = demo.update(now, held) {
            defmt::error!("{}", error);
        }
        let pixels;
        (display, pixels) = display.show(demo);
        backlight.set_high();
        defmt::info!("drew {=usize} pixels in {=u32} us", pixels, sleeper.now().wrapping_sub(now));
        busy_led.set_low();

        sleeper.sleep(now, FRAME_MICROS, || {
            keys.acknowledge();
            false
        });
        sleeper.sleep(now, demo.next_wake(), || keys.held() != held);
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    defmt::error!("panicked");
    cortex_m::asm::udf()
}
