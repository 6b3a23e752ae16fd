//! Saving and restoring an animator.

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use tweenlet::clip::SharedBank;
use tweenlet::math::Scalar;
use tweenlet::play;
use tweenlet::stage::StageError;

use super::banks::remove_banks;
use super::{Engine, call};
use crate::bank::Bank;
use crate::convert::{ByScalar, OrRaise, either};
use crate::host::Stage;

#[pymethods]
impl Engine {
    fn snapshot<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let size = either!(&self.0, animator => animator.snapshot_size());
        PyBytes::new_with(py, size, |buffer| call!(&self.0, snapshot(buffer).map(drop)))
    }

    /// `banks` are those that were there at the snapshot. Some may have made way for others since.
    fn restore(&mut self, snapshot: &[u8], banks: Option<Vec<PyRef<Bank>>>) -> PyResult<()> {
        let Some(banks) = banks else { return call!(&mut self.0, restore(snapshot)) };
        match &mut self.0 {
            ByScalar::F32(stage) => {
                restore_with(stage, snapshot, banks.iter().filter_map(|bank| bank.0.f32()).collect())
            }
            ByScalar::Q16(stage) => {
                restore_with(stage, snapshot, banks.iter().filter_map(|bank| bank.0.q16()).collect())
            }
        }
        .or_raise()
    }
}

fn restore_with<S: Scalar>(
    stage: &mut Stage<S>,
    snapshot: &[u8],
    banks: Vec<&SharedBank<S>>,
) -> Result<(), StageError> {
    match stage.restore(snapshot) {
        // All else has been checked by then, so this cannot fail half way.
        Err(StageError::Animator(play::Error::UnknownBank)) => {
            remove_banks(stage, |_, _| true)?;
            banks.into_iter().try_for_each(|bank| stage.add_bank(bank.clone()))?;
            stage.restore(snapshot)
        }
        restored => restored,
    }
}
