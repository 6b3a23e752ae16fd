//! States that play on a pose.

use tweenlet::play::{Channel, Pose};
use tweenlet::stage::{Machine, State};

use super::memory::twl_stage;
use super::question::twl_state;
use crate::clip::clips::twl_clip;
use crate::play::options::twl_options;
use crate::play::poses::twl_blend_clip;

export!(
    /// `twl_define_state` for what `twl_play_on_pose` plays.
    fn twl_define_pose_state<S>(
        stage: &mut twl_stage,
        machine: Machine,
        state: twl_state,
        clip: &twl_clip,
        pose: Pose,
        options: Option<Given<twl_options>>,
    ) -> Outcome {
        let (state, clip, options) = (State::from_bits(state), clip.view()?.get()?, twl_options::to_core(options)?);
        Ok(stage.typed_stage_mut::<S>()?.define_pose_state(machine, state, clip, pose, options)?)
    }

    /// `twl_define_state` for what `twl_play_blend` plays.
    fn twl_define_blend_state<S>(
        stage: &mut twl_stage,
        machine: Machine,
        state: twl_state,
        clips: &[twl_blend_clip<S>; count],
        count: usize,
        parameter: Channel,
        pose: Pose,
        options: Option<Given<twl_options>>,
    ) -> Outcome {
        let (stage, state, options) =
            (stage.typed_stage_mut()?, State::from_bits(state), twl_options::to_core(options)?);
        twl_blend_clip::lend(clips, |clips| {
            Ok(stage.define_blend_state(machine, state, clips, parameter, pose, options)?)
        })
    }
);
