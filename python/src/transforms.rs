//! A rig's transforms and matrices as arrays, and sampling them with no animator.

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use tweenlet::clip::{Rig, SharedBank};
use tweenlet::math::{JointMatrix, JointTransform, Scalar, Ticks};

use crate::bank::{Bank, clip_at};
use crate::convert::{either, error};
use crate::rig::{row_of, transform};

pub fn transforms_array<'py, S: Scalar>(py: Python<'py>, all: &[JointTransform<S>]) -> Bound<'py, PyArray1<f64>> {
    PyArray1::from_iter(py, all.iter().flat_map(row_of).map(S::to_f64))
}

/// The world matrices, or else those of a skin, row after row.
pub fn matrices_array<'py, S: Scalar>(
    py: Python<'py>,
    rig: &Rig<S>,
    local: &[JointTransform<S>],
    skin: Option<usize>,
) -> PyResult<Bound<'py, PyArray1<f64>>> {
    let zeroes = |count| -> Vec<JointMatrix<S>> { vec![[[S::ZERO; 4]; 3]; count] };
    let mut matrices = zeroes(rig.joint_count());
    rig.world_matrices(local, &mut matrices);
    if let Some(skin) = skin {
        let size = rig.skin_at(skin).ok_or_else(|| error("the rig has no such skin"))?.len();
        let world = std::mem::replace(&mut matrices, zeroes(size));
        rig.skinning_matrices(skin, &world, &mut matrices);
    }
    Ok(PyArray1::from_iter(py, matrices.as_flattened().as_flattened().iter().map(|number| number.to_f64())))
}

pub fn rig_at<S: Scalar>(bank: &SharedBank<S>, index: usize) -> PyResult<Rig<'_, S>> {
    bank.as_bank().rigs().nth(index).ok_or_else(|| error("the bank has no such rig"))
}

#[pymethods]
impl Bank {
    /// The local transforms at each of some ticks, joint after joint.
    fn sample_rig<'py>(
        &self,
        rig: usize,
        clip: usize,
        ticks: PyReadonlyArray1<'py, u32>,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        either!(&self.0, bank => {
            let (rig, clip) = (rig_at(bank, rig)?, clip_at(bank, clip)?);
            let mut all = vec![JointTransform::IDENTITY; ticks.as_slice()?.len() * rig.joint_count()];
            for (out, &time) in all.chunks_mut(rig.joint_count()).zip(ticks.as_slice()?) {
                rig.sample(&clip, Ticks::new(time), out);
            }
            Ok(transforms_array(ticks.py(), &all))
        })
    }

    fn world_matrices<'py>(
        &self,
        py: Python<'py>,
        rig: usize,
        local: Vec<[f64; 10]>,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        either!(&self.0, bank => {
            matrices_array(py, &rig_at(bank, rig)?, &local.iter().map(transform).collect::<PyResult<Vec<_>>>()?, None)
        })
    }
}
