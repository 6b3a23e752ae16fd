//! The buttons that the demo presses by itself when it is left alone.

use crate::Button::{self, Back, Next, Select};

/// How long after somebody's last press the tour starts again.
const PATIENCE_MILLIS: u16 = 20_000;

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
    /// When the wait for it began, in microseconds. The first wait begins with the first update.
    since: Option<u32>,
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

    pub const START: Self = Self { line: Some(0), since: None };

    /// Somebody has pressed a button.
    pub fn interrupt(&mut self, now: u32) {
        *self = Self { line: None, since: Some(now) };
    }

    /// The microseconds until the next cue.
    pub fn wait(&self, now: u32) -> u32 {
        let millis = self.next().map_or(PATIENCE_MILLIS, |(millis, _)| millis);
        (1000 * u32::from(millis)).saturating_sub(now.wrapping_sub(self.since.unwrap_or(now)))
    }

    /// Takes the cue that is due. After a stall the tour carries on late, so that no press lands in the wrong scene.
    pub fn cue(&mut self, now: u32) -> Option<Cue> {
        self.since.get_or_insert(now);
        if self.wait(now) > 0 {
            return None;
        }
        let cue = self.next().map_or(Cue::Home, |(_, button)| Cue::Press(button));
        *self = Self { line: Some(self.line.map_or(0, |line| (line + 1) % SCRIPT.len())), since: Some(now) };
        Some(cue)
    }

    fn next(&self) -> Option<(u16, Button)> {
        SCRIPT.get(self.line?).copied()
    }
}
