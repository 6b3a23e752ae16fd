//! As much of the LM3S6965 as QEMU needs to be told about. A real one would also need its clocks and pins set up.

use core::sync::atomic::{AtomicU32, Ordering};

use cortex_m::peripheral::SYST;
use cortex_m::peripheral::syst::SystClkSource;
use cortex_m_rt::exception;
use embedded_demo::{Button, Buttons};

const CYCLES_PER_MILLI: u32 = 12_500;

static MILLIS: AtomicU32 = AtomicU32::new(0);

/// A peripheral's register. The address of a port's data selects the pins that it reaches.
#[derive(Clone, Copy)]
#[repr(usize)]
enum Register {
    DisplayIsData = 0x4000_6000 + (1 << 7 << 2),
    PortCDirection = 0x4000_6400,
    DisplaySelect = 0x4000_7000 + (1 << 2),
    PortDDirection = 0x4000_7400,
    SsiFormat = 0x4000_8000,
    SsiControl = 0x4000_8004,
    SsiData = 0x4000_8008,
    SsiStatus = 0x4000_800c,
    SsiPrescale = 0x4000_8010,
    ArrowKeys = 0x4002_4000 + (0xf << 2),
    PortEDirection = 0x4002_4400,
}

impl Register {
    fn read(self) -> u32 {
        // SAFETY: each variant is the address of a register.
        unsafe { (self as usize as *const u32).read_volatile() }
    }

    fn write(self, value: u32) {
        // SAFETY: likewise, and none of them can reach memory.
        unsafe { (self as usize as *mut u32).write_volatile(value) }
    }
}

pub fn init(mut systick: SYST) {
    systick.set_clock_source(SystClkSource::Core);
    systick.set_reload(CYCLES_PER_MILLI - 1);
    systick.clear_current();
    systick.enable_interrupt();
    systick.enable_counter();

    let (eight_bits, enabled) = (7, 2);
    Register::SsiFormat.write(eight_bits);
    Register::SsiPrescale.write(2);
    Register::SsiControl.write(enabled);
    Register::PortCDirection.write(1 << 7);
    Register::PortDDirection.write(1);
    // QEMU notices only a change.
    Register::DisplaySelect.write(0);
    Register::DisplaySelect.write(1);

    // A key reads low while it is down, and in QEMU also until it is first touched, unless its pin was left high.
    Register::PortEDirection.write(0xf);
    Register::ArrowKeys.write(0xf);
    Register::PortEDirection.write(0);
}

#[exception]
fn SysTick() {
    MILLIS.store(MILLIS.load(Ordering::Relaxed).wrapping_add(1), Ordering::Relaxed);
}

/// It counts in steps of a millisecond, and wraps.
pub fn micros() -> u32 {
    MILLIS.load(Ordering::Relaxed).wrapping_mul(1000)
}

pub fn buttons() -> Buttons {
    let (levels, [down, left, right]) = (Register::ArrowKeys.read(), [1 << 1, 1 << 2, 1 << 3]);
    Buttons::from_fn(|button| match button {
        Button::Select => levels & right == 0,
        Button::Next => levels & down == 0,
        Button::Back => levels & left == 0,
    })
}

/// Sends commands or data to the display.
pub fn send(is_data: bool, bytes: impl IntoIterator<Item = u8>) {
    let has_received = 1 << 2;
    Register::DisplayIsData.write(u32::from(is_data) << 7);
    for byte in bytes {
        Register::SsiData.write(byte.into());
        while Register::SsiStatus.read() & has_received == 0 {}
        Register::SsiData.read();
    }
}
