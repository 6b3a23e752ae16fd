//! Running the core's writer until it has room enough.

use pyo3::prelude::*;
use tweenlet::clip::WriteError;

use crate::convert::{error, within};

pub enum Failure {
    NeedsRoom(usize),
    Raised(PyErr),
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self::Raised(error)
    }
}

impl From<WriteError> for Failure {
    fn from(refusal: WriteError) -> Self {
        match refusal {
            WriteError::BufferTooSmall { needed } => Self::NeedsRoom(needed),
            _ => Self::Raised(error(refusal)),
        }
    }
}

impl Failure {
    pub fn within(self, place: &str) -> Self {
        match self {
            Self::Raised(cause) => Self::Raised(within(place, &cause)),
            Self::NeedsRoom(_) => self,
        }
    }
}

/// Gives `write` a buffer for about so many keys, and larger ones until it has enough.
pub fn with_room<T>(keys: usize, write: impl Fn(&mut [u8]) -> Result<T, Failure>) -> PyResult<T> {
    let mut size = 4096 + 32 * keys;
    loop {
        match write(&mut vec![0; size]) {
            Ok(written) => return Ok(written),
            Err(Failure::NeedsRoom(needed)) => size = 2 * needed.max(size),
            Err(Failure::Raised(error)) => return Err(error),
        }
    }
}
