//! The buttons that the demo presses by itself when it is left alone.

use tweenlet::math::Ticks;

use crate::Button::{self, Back, Next, Select};

/// How long after somebody's last press the tour starts again.
const PATIENCE: Ticks = Ticks::from_millis(20_000);

/// Milliseconds to wait, and then a button. It starts and ends on the menu's first row.
const SCRIPT: &[(u16, Button)] = &[
    (1900, Select),
    // The easings.
    (1900, Next),
    (1500, Next),
    (1600, Back),
    (1100, Next),
    (500, Select),
    // The hopper.
    (1500, Next),
    (1200, Select),
    (1500, Next),
    (800, Back),
    (1100, Next),
    (500, Select),
    // The robot, which is paused with the ball in the air and its health draining.
    (1300, Select),
    (1200, Select),
    (540, Back),
    (1300, Select),
    (1000, Next),
    (900, Back),
    (500, Next),
    (500, Select),
    (1100, Next),
];

pub enum Cue {
    /// Go back to the menu's first row.
    Home,
    Press(Button),
}

pub struct Tour {
    /// The line of the script that comes next, unless somebody has taken over.
    line: Option<usize>,
    wait: Ticks,
}

impl Tour {
    /// How long it takes before it repeats.
    pub const MILLIS: u32 = {
        let (mut total, mut line) = (0, 0);
        while line < SCRIPT.len() {
            (total, line) = (total + SCRIPT[line].0 as u32, line + 1);
        }
        total
    };

    pub const START: Self = Self::before(0);
    pub const INTERRUPTED: Self = Self { line: None, wait: PATIENCE };

    const fn before(line: usize) -> Self {
        let line = if line < SCRIPT.len() { line } else { 0 };
        Self { line: Some(line), wait: Ticks::from_millis(SCRIPT[line].0 as u32) }
    }

    /// The time until the next cue.
    pub fn wait(&self) -> Ticks {
        self.wait
    }

    /// After a stall the tour carries on late, so that no press lands in the wrong scene.
    pub fn advance(&mut self, time: Ticks) -> Option<Cue> {
        self.wait = Ticks::new(self.wait.get().saturating_sub(time.get()));
        if self.wait > Ticks::ZERO {
            return None;
        }
        let cue = self.line.and_then(|line| SCRIPT.get(line)).map_or(Cue::Home, |&(_, button)| Cue::Press(button));
        *self = Self::before(self.line.map_or(0, |line| line + 1));
        Some(cue)
    }
}
