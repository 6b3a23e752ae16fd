//! A baked bank of either scalar, and sampling from it.

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};
use tweenlet::clip::{self, Clip, PhysicsTrack, SharedBank, Track};
use tweenlet::math::{Q16, Scalar, ScalarKind};
use tweenlet::{play, stage};

use crate::bake::{BankSource, bake};
use crate::convert::{ByScalar, OrRaise, either, error, number, scalar_kind};
use crate::prefab::{ImageRow, PrefabFields, image_row};
use crate::rig::RigFields;
use crate::sampling::{sample, sample_time};
use crate::survey::{Leg, Needs, Verdict};
use crate::{describe, survey, trace};

#[pyclass(frozen, module = "tweenlet._native")]
pub struct Bank(pub ByScalar<SharedBank<f32>, SharedBank<Q16>>);

#[pymethods]
impl Bank {
    #[staticmethod]
    fn parse(bytes: &[u8]) -> PyResult<Self> {
        Ok(Self(match ScalarKind::of_bank(bytes).or_raise()? {
            ScalarKind::F32 => ByScalar::F32(clip::Bank::parse(bytes).or_raise()?.into()),
            ScalarKind::Q16 => ByScalar::Q16(clip::Bank::parse(bytes).or_raise()?.into()),
        }))
    }

    #[staticmethod]
    fn bake(source: BankSource, scalar: &str) -> PyResult<Self> {
        Ok(Self(match scalar_kind(scalar)? {
            ScalarKind::F32 => ByScalar::F32(bake(&source)?),
            ScalarKind::Q16 => ByScalar::Q16(bake(&source)?),
        }))
    }

    fn scalar(&self) -> String {
        if matches!(self.0, ByScalar::F32(_)) { ScalarKind::F32 } else { ScalarKind::Q16 }.to_string()
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        either!(&self.0, bank => PyBytes::new(py, bank.as_bank().as_bytes()))
    }

    fn strings(&self) -> Vec<&str> {
        either!(&self.0, bank => bank.as_bank().strings().collect())
    }

    fn images(&self) -> Vec<ImageRow> {
        either!(&self.0, bank => bank.as_bank().images().map(image_row).collect())
    }

    fn prefabs(&self) -> Vec<PrefabFields> {
        either!(&self.0, bank => bank.as_bank().prefabs().map(PrefabFields::of).collect())
    }

    fn rigs(&self) -> Vec<RigFields> {
        either!(&self.0, bank => bank.as_bank().rigs().map(RigFields::of).collect())
    }

    /// How many of a capacity's tracks a pose of each rig takes.
    fn pose_tracks(&self) -> Vec<usize> {
        either!(&self.0, bank => bank.as_bank().rigs().map(|rig| rig.pose_tracks()).collect())
    }

    fn clips<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyDict>>> {
        either!(&self.0, bank => bank.as_bank().clips().map(|clip| describe::clip(py, &clip)).collect())
    }

    /// The components of a timed track at each time, row after row.
    fn sample<'py>(
        &self,
        clip: usize,
        track: usize,
        times: PyReadonlyArray1<'py, f64>,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        either!(&self.0, bank => sample(&track_at(bank, clip, track)?, &times))
    }

    /// The components of all of a clip's tracks at one time, mixed with another clip's.
    fn sample_mixed(&self, own: (usize, f64), bank: &Self, other: (usize, f64), weight: f64) -> PyResult<Vec<f64>> {
        match (&self.0, &bank.0) {
            (ByScalar::F32(bank), ByScalar::F32(other_bank)) => sample_mixed(bank, own, other_bank, other, weight),
            (ByScalar::Q16(bank), ByScalar::Q16(other_bank)) => sample_mixed(bank, own, other_bank, other, weight),
            _ => Err(error("the clips were baked for different scalars")),
        }
    }

    fn clip_needs(&self) -> Vec<Needs> {
        either!(&self.0, bank => bank.as_bank().clips().map(|clip| stage::Needs::of_clip(&clip).into()).collect())
    }

    fn prefab_needs(&self, most_nodes: usize) -> Option<Vec<Verdict>> {
        either!(&self.0, bank => survey::prefab_needs(&bank.as_bank(), most_nodes))
    }

    fn route(&self, clip: usize, track: usize, start: Option<u32>, most: usize) -> PyResult<Vec<Leg>> {
        either!(&self.0, bank => Ok(survey::route(&physics_track_at(bank, clip, track)?, start, most)))
    }

    fn trace<'py>(
        &self,
        py: Python<'py>,
        clip: usize,
        track: usize,
        labels: Vec<u32>,
    ) -> PyResult<Vec<(i32, Bound<'py, PyArray1<f64>>)>> {
        let runs = either!(&self.0, bank => trace::trace(&physics_track_at(bank, clip, track)?, &labels));
        Ok(runs.into_iter().map(|(start, values)| (start, PyArray1::from_vec(py, values))).collect())
    }

    fn interruptions<'py>(
        &self,
        py: Python<'py>,
        place: (usize, usize),
        labels: Vec<u32>,
        times: (i32, i32),
        to: u32,
        steps: usize,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let values = either!(&self.0, bank => {
            trace::interruptions(&physics_track_at(bank, place.0, place.1)?, &labels, times.0..times.1, to, steps)
        });
        Ok(PyArray1::from_vec(py, values))
    }

    /// The largest magnitude that a physics track reaches in its first `steps`, left to itself.
    fn reach(&self, clip: usize, track: usize, steps: u32) -> PyResult<f64> {
        either!(&self.0, bank => {
            let track = physics_track_at(bank, clip, track)?;
            let mut motion = track.start(|_| 0);
            Ok((0..steps).fold(0.0, |peak, _| {
                track.step(&mut motion, |_| 0);
                motion.value().to_f64().abs().max(peak)
            }))
        })
    }
}

pub fn clip_at<S: Scalar>(bank: &SharedBank<S>, index: usize) -> PyResult<Clip<'_, S>> {
    bank.as_bank().clips().nth(index).ok_or_else(|| error("the bank has no such clip"))
}

fn track_at<S: Scalar>(bank: &SharedBank<S>, clip: usize, index: usize) -> PyResult<Track<'_, S>> {
    clip_at(bank, clip)?.tracks().nth(index).ok_or(play::Error::UnknownTrack).or_raise()
}

fn physics_track_at<S: Scalar>(bank: &SharedBank<S>, clip: usize, index: usize) -> PyResult<PhysicsTrack<'_, S>> {
    track_at(bank, clip, index)?.physics().ok_or(play::Error::Unsupported).or_raise()
}

fn sample_mixed<S: Scalar>(
    bank: &SharedBank<S>,
    (clip, time): (usize, f64),
    other_bank: &SharedBank<S>,
    (other, other_time): (usize, f64),
    weight: f64,
) -> PyResult<Vec<f64>> {
    let (clip, other) = (clip_at(bank, clip)?, clip_at(other_bank, other)?);
    let mut values = vec![S::ZERO; clip.width()];
    clip.sample_mixed(sample_time(time)?, &other, sample_time(other_time)?, number(weight)?, &mut values);
    Ok(values.into_iter().map(S::to_f64).collect())
}
