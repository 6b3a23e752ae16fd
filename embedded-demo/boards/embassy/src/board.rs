//! What a chip's embassy HAL would supply, for QEMU's mps2-an386. The button is any byte on the serial port.

use cortex_m::interrupt::InterruptNumber;
use cortex_m::peripheral::NVIC;
use cortex_m_rt::exception;
use embassy_executor::{InterruptExecutor, SendSpawner};
use embassy_sync::blocking_mutex::raw::CriticalSectionRawMutex;
use embassy_sync::signal::Signal;
use embassy_time::driver_cmsdk::{self, regs::Registers};

const CLOCK_HZ: u32 = 25_000_000;
const TIMERS: [usize; 2] = [0x4000_0000, 0x4000_1000];
const UART_DATA: *mut u32 = 0x4000_4000 as _;
const UART_CONTROL: *mut u32 = 0x4000_4008 as _;
const UART_CLEAR: *mut u32 = 0x4000_400c as _;

const RECEIVED: Irq = Irq(0);
const CLOCK: Irq = Irq(8);
const ALARM: Irq = Irq(9);
/// No device that is switched on raises this one.
const TASKS: Irq = Irq(31);

// The usual executor waits by `wfe`, on which QEMU spins. This one leaves `main` free to wait by `wfi`.
static EXECUTOR: InterruptExecutor = InterruptExecutor::new();
static PRESS: Signal<CriticalSectionRawMutex, ()> = Signal::new();

#[derive(Clone, Copy, PartialEq, Eq)]
struct Irq(u16);

// SAFETY: each of the constants is a distinct interrupt of this board.
unsafe impl InterruptNumber for Irq {
    fn number(self) -> u16 {
        self.0
    }
}

pub fn start() -> SendSpawner {
    let mut nvic = defmt::unwrap!(cortex_m::Peripherals::take()).NVIC;
    let receive_with_interrupt = 0b1010;
    // SAFETY: the addresses are the board's, `take` lets this run only once, and no lock relies on masks or priorities.
    unsafe {
        let [clock, alarm] = TIMERS.map(|address| Registers::new_mmio_at(address));
        driver_cmsdk::init_cortex_m(CLOCK_HZ, CLOCK, clock, ALARM, alarm);
        UART_CONTROL.write_volatile(receive_with_interrupt);
        NVIC::unmask(RECEIVED);
        // The lowest, so that the clock can count its overflow while a task runs.
        nvic.set_priority(TASKS, u8::MAX);
    }
    EXECUTOR.start(TASKS)
}

/// Waits for a press. One that came since the last wait counts.
pub async fn press() {
    PRESS.wait().await;
}

/// Stands in for a PWM.
pub fn set_lamp(millis: u64, level: u8) {
    defmt::info!("lamp {=u8} at {=u64} ms", level, millis);
}

#[exception]
unsafe fn DefaultHandler(number: i16) {
    // SAFETY: each handler is called from its own interrupt, which is unmasked only once it has been set up.
    unsafe {
        match Irq(number as u16) {
            RECEIVED => {
                UART_CLEAR.write_volatile(0b10);
                UART_DATA.read_volatile();
                PRESS.signal(());
            }
            CLOCK => driver_cmsdk::on_interrupt_timekeeping(),
            ALARM => driver_cmsdk::on_interrupt_alarm(),
            TASKS => EXECUTOR.on_interrupt(),
            _ => defmt::panic!("exception {=i16}", number),
        }
    }
}
