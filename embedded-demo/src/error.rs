//! What can go wrong, all of it a fault in the assets or the capacities.

use core::fmt;

use tweenlet::clip::BankError;
use tweenlet::play;
use tweenlet::stage::StageError;

/// Why the demo could not do something.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Error {
    /// The bank did not load.
    Bank(BankError),
    /// The bank lacks a prefab or a clip.
    Missing,
    /// The easing scene's box has more columns than there is room for.
    WideGraph,
    /// The stage refused a call.
    Stage(StageError),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bank(error) => error.fmt(f),
            Self::Missing => f.write_str("the bank lacks a prefab or a clip"),
            Self::WideGraph => f.write_str("the easing scene's box is wider than `MAX_COLUMNS`"),
            Self::Stage(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for Error {}

impl From<StageError> for Error {
    fn from(error: StageError) -> Self {
        Self::Stage(error)
    }
}

impl From<play::Error> for Error {
    fn from(error: play::Error) -> Self {
        Self::Stage(error.into())
    }
}
