//! States that play on a pose.

use bytemuck::Zeroable;

use super::Definition;
use crate::clip::Clip;
use crate::math::Scalar;
use crate::play::{Channel, Clips, Host, Memory, Options, Pose};
use crate::stage::base::{Machine, Part, Stage, StageError, StateName};

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// [`define_state`](Self::define_state) for a clip [on a pose](crate::play::Animator::play_on_pose).
    pub fn define_pose_state(
        &mut self,
        machine: Machine,
        state: impl Into<StateName>,
        clip: &Clip<S>,
        pose: Pose,
        options: Options,
    ) -> Result<(), StageError> {
        self.define_clips(machine, state.into(), Clips { points: &[(S::ZERO, *clip)], parameter: None }, pose, options)
    }

    /// [`define_state`](Self::define_state) for a [blend](crate::play::Animator::play_blend).
    pub fn define_blend_state(
        &mut self,
        machine: Machine,
        state: impl Into<StateName>,
        clips: &[(S, Clip<S>)],
        parameter: Channel,
        pose: Pose,
        options: Options,
    ) -> Result<(), StageError> {
        self.define_clips(machine, state.into(), Clips { points: clips, parameter: Some(parameter) }, pose, options)
    }

    fn define_clips(
        &mut self,
        machine: Machine,
        name: StateName,
        clips: Clips<S>,
        pose: Pose,
        options: Options,
    ) -> Result<(), StageError> {
        let (at, StateName { state, check }, options) = self.prepare_state(machine, name, options)?;
        self.reserve(Part::States, self.definition(at, state).is_none().into())?;
        let stored = self.anim.store_clips(clips, pose, &options)?;
        self.define(at, Definition { stored, state, check, ..Definition::zeroed() })
    }
}
