//! Time, and stopping the processor until the alarm or a button wakes it.

use cortex_m::peripheral::NVIC;
use rp2040_hal::Timer;
use rp2040_hal::fugit::ExtU32;
use rp2040_hal::pac::{Interrupt, interrupt};
use rp2040_hal::timer::{Alarm, Alarm0};

pub struct Sleeper {
    timer: Timer,
    alarm: Alarm0,
}

impl Sleeper {
    pub fn new(mut timer: Timer) -> Option<Self> {
        let mut alarm = timer.alarm_0()?;
        alarm.enable_interrupt();
        Some(Self { timer, alarm })
    }

    /// In microseconds. It wraps every 72 minutes.
    pub fn now(&self) -> u32 {
        self.timer.get_counter_low()
    }

    /// Sleeps until `micros` have passed since `start`, or `is_needed`. That must lower the pins' interrupt.
    pub fn sleep(&mut self, start: u32, micros: u32, mut is_needed: impl FnMut() -> bool) {
        while let Some(left @ 1..) = micros.checked_sub(self.now().wrapping_sub(start)) {
            self.alarm.clear_interrupt();
            if is_needed() || self.alarm.schedule(left.micros()).is_err() {
                return;
            }
            for source in [Interrupt::TIMER_IRQ_0, Interrupt::IO_IRQ_BANK0] {
                // SAFETY: no critical section relies on these masks, and the handlers share no data.
                unsafe { NVIC::unmask(source) };
            }
            // An interrupt that came just before this has left an event, so it cannot be slept through.
            cortex_m::asm::wfe();
        }
    }
}

// Waking the processor is all that the interrupts are for.

#[interrupt]
fn TIMER_IRQ_0() {
    NVIC::mask(Interrupt::TIMER_IRQ_0);
}

#[interrupt]
fn IO_IRQ_BANK0() {
    NVIC::mask(Interrupt::IO_IRQ_BANK0);
}
