//! Three buttons, each between a pin and ground.

use embedded_demo::{Button, Buttons};
use embedded_hal::digital::InputPin;
use rp2040_hal::gpio::{DynPinId, FunctionSioInput, Interrupt, Pin, PullUp};

type Key = Pin<DynPinId, FunctionSioInput, PullUp>;

const EDGES: [Interrupt; 2] = [Interrupt::EdgeLow, Interrupt::EdgeHigh];

pub struct Keys([Key; 3]);

impl Keys {
    /// The pins are in the order of [`Button::ALL`]. A change of any raises an interrupt.
    pub fn new(pins: [Key; 3]) -> Self {
        pins.iter().for_each(|pin| EDGES.iter().for_each(|&edge| pin.set_interrupt_enabled(edge, true)));
        Self(pins)
    }

    /// Lowers the interrupt.
    pub fn acknowledge(&mut self) {
        self.0.iter_mut().for_each(|pin| EDGES.iter().for_each(|&edge| pin.clear_interrupt(edge)));
    }

    /// Lowers the interrupt first, so that no later change is missed.
    pub fn held(&mut self) -> Buttons {
        self.acknowledge();
        Buttons::from_fn(|button: Button| self.0[button as usize].is_low() == Ok(true))
    }
}
