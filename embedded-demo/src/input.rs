//! The three buttons.

/// One of the device's buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Button {
    /// Opens, confirms or acts.
    Select,
    /// Moves to the next choice.
    Next,
    /// Leaves or pauses.
    Back,
}

impl Button {
    /// Every button.
    pub const ALL: [Self; 3] = [Self::Select, Self::Next, Self::Back];

    const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// The buttons that are held down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Buttons(u8);

impl Buttons {
    /// No button.
    pub const NONE: Self = Self(0);

    /// Those for which `is_held`.
    pub fn from_fn(mut is_held: impl FnMut(Button) -> bool) -> Self {
        Self(Button::ALL.into_iter().filter(|&button| is_held(button)).map(Button::bit).sum())
    }

    /// A bit for each, in the order of [`Button::ALL`].
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// Those that were not held `before`.
    pub(crate) fn pressed_since(self, before: Self) -> impl Iterator<Item = Button> {
        Button::ALL.into_iter().filter(move |button| self.0 & !before.0 & button.bit() != 0)
    }
}

impl From<Button> for Buttons {
    fn from(button: Button) -> Self {
        Self(button.bit())
    }
}
