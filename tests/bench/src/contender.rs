//! What a library implements in order to be timed.

/// A length of time, in ticks so that both a frame and a millisecond are exact.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// The length, in units of which a second has [`Self::TICKS_PER_SECOND`].
    pub ticks: u32,
}

impl Step {
    /// The same rate as Tweenlet's.
    pub const TICKS_PER_SECOND: u32 = 72_000;
    /// A sixtieth of a second.
    pub const FRAME: Self = Self { ticks: Self::TICKS_PER_SECOND / 60 };

    /// A whole number of milliseconds.
    pub const fn from_millis(millis: u32) -> Self {
        Self { ticks: millis * (Self::TICKS_PER_SECOND / 1000) }
    }

    /// The length in seconds.
    pub fn seconds(self) -> f64 {
        f64::from(self.ticks) / f64::from(Self::TICKS_PER_SECOND)
    }
}

/// One library, set up to animate one value for each input of a workload.
pub trait Contender {
    /// Moves on by `step`, and leaves every value in a slice.
    fn advance(&mut self, step: Step);

    /// A copy of that slice. This is not timed.
    fn values(&self) -> Vec<f32>;

    /// Moves on by one frame. This is what is timed.
    fn step(&mut self) {
        // A real frame's length is not known to the compiler.
        self.advance(std::hint::black_box(Step::FRAME));
    }

    /// The index of the input whose value is at `position`, for contenders that reorder them.
    fn input_at(&self, position: usize) -> usize {
        position
    }
}
