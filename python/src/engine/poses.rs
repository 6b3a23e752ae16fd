//! The animator's calls on poses.

use bytemuck::cast;
use numpy::PyArray1;
use pyo3::prelude::*;
use tweenlet::clip::{Clip, Rig, SharedBank};
use tweenlet::math::{JointTransform, Scalar};
use tweenlet::play::{LayerOptions, PoseOptions};

use super::{Engine, call, with_bank};
use crate::bank::{Bank, clip_at};
use crate::convert::{OrRaise, either, number, numbers, time_ahead};
use crate::host::Stage;
use crate::options::PlayOptions;
use crate::transforms::{matrices_array, rig_at, transforms_array};

/// One clip's index, or a blend's parameter with the position and the index of each of its clips.
#[derive(FromPyObject)]
enum Clips {
    One(usize),
    Blend(u64, Vec<(f64, usize)>),
}

fn points<'b, S: Scalar>(bank: &'b SharedBank<S>, points: &[(f64, usize)]) -> PyResult<Vec<(S, Clip<'b, S>)>> {
    points.iter().map(|&(position, clip)| Ok((number(position)?, clip_at(bank, clip)?))).collect()
}

fn local<S: Scalar>(stage: &Stage<S>, rig: &Rig<S>, pose: u64, ahead: Option<f64>) -> PyResult<Vec<JointTransform<S>>> {
    let mut all = vec![JointTransform::IDENTITY; rig.joint_count()];
    match time_ahead(ahead)? {
        None => stage.local_transforms(cast(pose), &mut all),
        Some(time) => stage.local_transforms_ahead(cast(pose), time, &mut all),
    }
    .or_raise()
    .map(|()| all)
}

#[pymethods]
impl Engine {
    fn add_pose(&mut self, bank: &Bank, rig: usize, root: Option<usize>, turns: bool, rises: bool) -> PyResult<u64> {
        let mut options = root.map_or(PoseOptions::new(), |joint| PoseOptions::new().root_motion(joint));
        options = if turns { options.root_turn() } else { options };
        options = if rises { options.root_height() } else { options };
        with_bank!(&mut self.0, &bank.0, stage, bank => stage.add_pose(&rig_at(bank, rig)?, options).or_raise())
            .map(cast)
    }

    fn add_layer(
        &mut self,
        pose: u64,
        weight: Option<u64>,
        mask: Option<Vec<f64>>,
        is_additive: bool,
    ) -> PyResult<u64> {
        either!(&mut self.0, stage => {
            let mask = mask.as_deref().map(numbers).transpose()?;
            let mut options = LayerOptions::new().weight(cast(weight.unwrap_or(0)));
            options = mask.as_deref().map_or(options, |mask| options.mask(mask));
            stage.add_layer(cast(pose), if is_additive { options.additive() } else { options }).or_raise().map(cast)
        })
    }

    fn remove_pose(&mut self, pose: u64) -> PyResult<()> {
        call!(&mut self.0, remove_pose(cast(pose)))
    }

    fn all_poses(&self) -> Vec<u64> {
        either!(&self.0, stage => stage.all_poses().map(cast).collect())
    }

    fn pose_playback(&self, pose: u64) -> PyResult<Option<u64>> {
        Ok(call!(&self.0, pose_playback(cast(pose)))?.map(cast))
    }

    fn play_on_pose(&mut self, bank: &Bank, clips: Clips, pose: u64, options: PlayOptions) -> PyResult<u64> {
        let (pose, options) = (cast(pose), options.all()?);
        with_bank!(&mut self.0, &bank.0, stage, bank => match &clips {
            Clips::One(clip) => stage.play_on_pose(&clip_at(bank, *clip)?, pose, options),
            Clips::Blend(parameter, all) => stage.play_blend(&points(bank, all)?, cast(*parameter), pose, options),
        }.or_raise())
        .map(cast)
    }

    fn define_pose_state(
        &mut self,
        bank: &Bank,
        clips: Clips,
        pose: u64,
        options: PlayOptions,
        machine: u64,
        state: &str,
    ) -> PyResult<()> {
        let (machine, pose, options) = (cast(machine), cast(pose), options.all()?);
        with_bank!(&mut self.0, &bank.0, stage, bank => match &clips {
            Clips::One(clip) => stage.define_pose_state(machine, state, &clip_at(bank, *clip)?, pose, options),
            Clips::Blend(parameter, all) => {
                stage.define_blend_state(machine, state, &points(bank, all)?, cast(*parameter), pose, options)
            }
        }.or_raise())
    }

    fn local_transforms<'py>(
        &self,
        py: Python<'py>,
        bank: &Bank,
        rig: usize,
        pose: u64,
        ahead: Option<f64>,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        with_bank!(&self.0, &bank.0, stage, bank => Ok(transforms_array(py, &local(stage, &rig_at(bank, rig)?, pose, ahead)?)))
    }

    /// The world matrices, or else those of a skin.
    fn pose_matrices<'py>(
        &self,
        py: Python<'py>,
        bank: &Bank,
        rig: usize,
        pose: u64,
        skin: Option<usize>,
        ahead: Option<f64>,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        with_bank!(&self.0, &bank.0, stage, bank => {
            let rig = rig_at(bank, rig)?;
            matrices_array(py, &rig, &local(stage, &rig, pose, ahead)?, skin)
        })
    }

    fn morph_weights<'py>(
        &self,
        py: Python<'py>,
        pose: u64,
        count: usize,
        ahead: Option<f64>,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        either!(&self.0, stage => {
            let mut weights = vec![Scalar::ZERO; count];
            match time_ahead(ahead)? {
                None => stage.morph_weights(cast(pose), &mut weights),
                Some(time) => stage.morph_weights_ahead(cast(pose), time, &mut weights),
            }.or_raise()?;
            Ok(PyArray1::from_iter(py, weights.into_iter().map(Scalar::to_f64)))
        })
    }

    fn take_root_motion(&mut self, pose: u64) -> PyResult<([f64; 3], f64)> {
        call!(
            &mut self.0,
            take_root_motion(cast(pose)).map(|motion| (motion.translation.map(Scalar::to_f64), motion.turn.to_f64()))
        )
    }
}
