//! The ST7789. `mipidsi` sets it up; then DMA sends each strip while the next is painted.
//!
//! The simpler way is to hand `mipidsi`'s display to [`Demo::draw`], but then the processor feeds the bus byte by byte.

use core::convert::Infallible;
use core::{iter, mem};

use embedded_demo::{Demo, Strip};
use embedded_graphics::primitives::Rectangle;
use embedded_hal::digital::OutputPin;
use embedded_hal::spi::SpiBus;
use embedded_hal_nb::spi::FullDuplex;
use mipidsi::dcs::{InterfaceExt, SetColumnAddress, SetPageAddress, WriteMemoryStart};
use mipidsi::interface::{Interface, InterfaceKind};
use mipidsi::models::ST7789;
use mipidsi::options::{ColorInversion, Orientation, Rotation};
use rp2040_hal::dma::{CH0, Channel, ReadTarget, single_buffer};
use rp2040_hal::gpio::bank0::{Gpio8, Gpio9, Gpio10, Gpio11};
use rp2040_hal::gpio::{FunctionSioOutput, FunctionSpi, PullDown};
use rp2040_hal::pac::SPI1;
use rp2040_hal::spi::Enabled;
use rp2040_hal::{Spi, Timer};

const SIDE: u16 = 240;
/// Upright on the Pico-LCD-1.3, with its buttons on the right.
const ROTATION: Rotation = Rotation::Deg90;
/// The glass shows the first 240 of 320 rows, so a turn that counts them from the far end starts at 80.
const ORIGIN: (u16, u16) = match ROTATION {
    Rotation::Deg0 | Rotation::Deg90 => (0, 0),
    Rotation::Deg180 => (0, 80),
    Rotation::Deg270 => (80, 0),
};

type Pin<Id, Function> = rp2040_hal::gpio::Pin<Id, Function, PullDown>;
type DataAndClock = (Pin<Gpio11, FunctionSpi>, Pin<Gpio10, FunctionSpi>);

/// The wires to the display.
pub struct Bus {
    pub spi: Spi<Enabled, SPI1, DataAndClock>,
    pub data_command: Pin<Gpio8, FunctionSioOutput>,
    pub chip_select: Pin<Gpio9, FunctionSioOutput>,
}

impl Bus {
    /// Has the bytes that follow fill this area, and the rows below it.
    fn open(&mut self, area: Rectangle) -> Result<(), Infallible> {
        let (columns, (x, y)) = (area.columns(), ORIGIN);
        self.write_command(SetColumnAddress::new(x + columns.start as u16, x + columns.end as u16 - 1))?;
        self.write_command(SetPageAddress::new(y + area.top_left.y as u16, y + SIDE - 1))?;
        self.write_command(WriteMemoryStart)
    }
}

impl Interface for Bus {
    type Word = u8;
    type Error = Infallible;

    const KIND: InterfaceKind = InterfaceKind::Serial4Line;

    fn send_command(&mut self, command: u8, arguments: &[u8]) -> Result<(), Infallible> {
        // DMA ends with its last bytes still going out, and leaves what it received, which `write` would mistake for
        // its own.
        self.spi.flush()?;
        // The pulse puts a display that has miscounted its bits back in step.
        self.chip_select.set_high()?;
        while FullDuplex::read(&mut self.spi).is_ok() {}
        self.data_command.set_low()?;
        self.chip_select.set_low()?;
        SpiBus::write(&mut self.spi, &[command])?;
        self.data_command.set_high()?;
        SpiBus::write(&mut self.spi, arguments)
    }

    fn send_pixels<const N: usize>(&mut self, pixels: impl IntoIterator<Item = [u8; N]>) -> Result<(), Infallible> {
        pixels.into_iter().try_for_each(|pixel| SpiBus::write(&mut self.spi, &pixel))
    }

    fn send_repeated_pixel<const N: usize>(&mut self, pixel: [u8; N], count: u32) -> Result<(), Infallible> {
        self.send_pixels(iter::repeat_n(pixel, count as usize))
    }
}

/// A strip that DMA can read.
struct Source<'a>(&'a mut Strip);

// SAFETY: nothing else can reach the bytes while a transfer owns the `Source`, and `show` waits for each to end.
unsafe impl ReadTarget for Source<'_> {
    type ReceivedWord = u8;

    fn rx_treq() -> Option<u8> {
        None
    }

    fn rx_address_count(&self) -> (u32, u32) {
        (self.0.bytes().as_ptr() as u32, self.0.bytes().len() as u32)
    }

    fn rx_increment(&self) -> bool {
        true
    }
}

pub struct Display {
    bus: Bus,
    channel: Channel<CH0>,
}

impl Display {
    pub fn new(bus: Bus, reset: impl OutputPin, channel: Channel<CH0>, timer: &mut Timer) -> Option<Self> {
        let builder = mipidsi::Builder::new(ST7789, bus).display_size(SIDE, SIDE).reset_pin(reset);
        let builder = builder.orientation(Orientation::new().rotate(ROTATION)).invert_colors(ColorInversion::Inverted);
        let (bus, ..) = builder.init(timer).ok()?.release();
        Some(Self { bus, channel })
    }

    /// Brings the screen up to date, and counts the pixels that that took. A transfer owns its parts, hence `self`.
    // Not inlined, so that the strips share their stack with what updating needs.
    #[inline(never)]
    pub fn show(mut self, demo: &mut Demo) -> (Self, usize) {
        let (mut frame, mut pixels) = (demo.frame(), 0);
        let (first, second) = (&mut Strip::new(), &mut Strip::new());
        let (mut sending, mut painting) = (Source(first), Source(second));
        let (mut has_strip, mut window) = (frame.paint_next(painting.0), None);
        while has_strip {
            mem::swap(&mut sending, &mut painting);
            pixels += sending.0.bytes().len() / 2;
            // Most strips lie right below the one before, and need no commands.
            let area = sending.0.area();
            if window.replace((area.columns(), area.rows().end)) != Some((area.columns(), area.rows().start)) {
                self.bus.open(area);
            }
            let transfer = single_buffer::Config::new(self.channel, sending, self.bus.spi).start();
            has_strip = frame.paint_next(painting.0);
            (self.channel, sending, self.bus.spi) = transfer.wait();
        }
        (self, pixels)
    }
}
