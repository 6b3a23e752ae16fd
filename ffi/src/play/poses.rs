//! Poses: making them, playing clips on them, and reading their transforms.

use tweenlet::clip::Clip;
use tweenlet::math::Scalar;
use tweenlet::play::{Channel, LayerOptions, MAX_BLEND_CLIPS, Playback, Pose, PoseOptions, RootMotion};

use super::head::twl_animator;
use super::options::twl_options;
use crate::clip::clips::twl_clip;
use crate::clip::rig::{TWL_NO_JOINT, as_transforms, twl_joint_transform, twl_rig};
use crate::math::time::twl_ticks;
use crate::pointers::{self, offer};
use crate::sized::{Extensible, zeroed};
use crate::status::Outcome;
use crate::status::twl_status::*;
use tweenlet::math::Ticks;

/// How to make a pose. Start from `twl_pose_options_defaults`.
#[repr(C)]
pub struct twl_pose_options {
    size: u32,
    /// The joint whose travel over the ground is taken out of the pose for `twl_take_root_motion`, or `TWL_NO_JOINT`.
    root_motion: u32,
    /// Unless 0, its turning about y is taken out as well.
    root_turn: u8,
    /// Unless 0, so is its rising and falling.
    root_height: u8,
}

// SAFETY: it is such a struct.
unsafe impl Extensible for twl_pose_options {
    fn defaults() -> Self {
        Self { root_motion: TWL_NO_JOINT, ..zeroed() }
    }
}

impl twl_pose_options {
    fn to_core(&self) -> Outcome<PoseOptions> {
        let mut options = PoseOptions::new();
        if self.root_motion != TWL_NO_JOINT {
            options = options.root_motion(self.root_motion as usize);
        }
        if self.root_turn != 0 {
            options = options.root_turn();
        }
        Ok(if self.root_height == 0 { options } else { options.root_height() })
    }
}

/// How to make a layer. Start from `twl_layer_options_defaults`.
#[repr(C)]
pub struct twl_layer_options<S> {
    size: u32,
    /// Unless all zeroes, the channel that says how much it counts, from 0 to 1.
    weight: Channel,
    /// Unless NULL, a weight from 0 to 1 for each joint, which is copied. `twl_rig_branch` fills such a list.
    mask: *const S,
    mask_count: usize,
    /// Unless 0, it adds how far its clip is from its own first frame. Otherwise it overrides.
    additive: u8,
}

// SAFETY: it is such a struct.
unsafe impl<S: Scalar> Extensible for twl_layer_options<S> {}

impl<S: Scalar> twl_layer_options<S> {
    fn to_core(&self) -> Outcome<LayerOptions<'_, S>> {
        let mut options = LayerOptions::new().weight(self.weight);
        if !self.mask.is_null() || self.mask_count > 0 {
            // SAFETY: the caller's contract.
            options = options.mask(unsafe { pointers::slice(self.mask, self.mask_count) }?);
        }
        Ok(if self.additive == 0 { options } else { options.additive() })
    }
}

/// One of the clips of a blend.
#[repr(C)]
pub struct twl_blend_clip<S> {
    /// The value of the parameter at which it is shown alone.
    position: S,
    clip: *const twl_clip,
}

impl<S: Scalar> twl_blend_clip<S> {
    /// Gives `call` a blend's clips as the core takes them.
    pub fn lend<T>(clips: &[Self], call: impl FnOnce(&[(S, Clip<'static, S>)]) -> Outcome<T>) -> Outcome<T> {
        let mut room = [clips.first().ok_or(TWL_MISFIT_BLEND_COUNT)?.to_core()?; MAX_BLEND_CLIPS];
        let points = room.get_mut(..clips.len()).ok_or(TWL_MISFIT_BLEND_COUNT)?;
        for (point, own) in points.iter_mut().zip(clips) {
            *point = own.to_core()?;
        }
        call(points)
    }

    fn to_core(&self) -> Outcome<(S, Clip<'static, S>)> {
        // SAFETY: the caller's contract.
        Ok((self.position, *unsafe { pointers::shared(self.clip) }?.view()?.get()?))
    }
}

/// How far a character has moved, in its own space as that was before.
#[repr(C)]
pub struct twl_root_motion<S> {
    /// Along x, y and z, of which y is up.
    translation: [S; 3],
    /// About y, in radians from -pi to pi. A positive turn takes z towards x.
    turn: S,
}

export!(
    /// Makes a pose at rest, of a rig whose bank has been added. It takes a channel, a playback and the rig's
    /// `pose_tracks` of the capacity. `options` may be NULL.
    fn twl_add_pose<S>(
        animator: &mut twl_animator,
        rig: &twl_rig,
        options: Option<Given<twl_pose_options>>,
        pose: Out<Pose>,
    ) -> Outcome {
        let options = options.map_or(Ok(PoseOptions::new()), twl_pose_options::to_core)?;
        pose.put(animator.typed_mut::<S>()?.add_pose(rig.typed()?, options)?)
    }

    /// Puts a layer on top of a pose, which takes as much of the capacity as that does. Clips play on it as on a pose,
    /// and it has no effect until one has. Reading a layer reads the whole pose.
    fn twl_add_layer<S>(
        animator: &mut twl_animator,
        pose: Pose,
        options: Given<twl_layer_options<S>>,
        layer: Out<Pose>,
    ) -> Outcome {
        layer.put(animator.typed_mut()?.add_layer(pose, options.to_core()?)?)
    }

    /// Removes a layer, or a pose with its layers, and cancels their playbacks.
    fn twl_remove_pose(animator: &mut twl_animator, pose: Pose) -> Outcome {
        Ok(animator.untyped_mut()?.remove_pose(pose)?)
    }

    /// Plays a timed clip on a pose, by the names of its tracks. What it does not key is at rest. With a fade, the clip
    /// that it replaces goes on while it fades out. `options` and `playback` may be NULL.
    fn twl_play_on_pose<S>(
        animator: &mut twl_animator,
        clip: &twl_clip,
        pose: Pose,
        options: Option<Given<twl_options>>,
        playback: Option<Out<Playback>>,
    ) -> Outcome {
        let (clip, options) = (clip.view()?.get()?, twl_options::to_core(options)?);
        offer(playback, animator.typed_mut::<S>()?.play_on_pose(clip, pose, options)?)
    }

    /// Plays 1 to 16 clips of one bank on a pose in step, and shows the two whose positions `parameter` lies between.
    /// A pass lasts as long as their durations, mixed likewise. `options` and `playback` may be NULL.
    fn twl_play_blend<S>(
        animator: &mut twl_animator,
        clips: &[twl_blend_clip<S>; count],
        count: usize,
        parameter: Channel,
        pose: Pose,
        options: Option<Given<twl_options>>,
        playback: Option<Out<Playback>>,
    ) -> Outcome {
        let (animator, options) = (animator.typed_mut()?, twl_options::to_core(options)?);
        offer(playback, twl_blend_clip::lend(clips, |clips| Ok(animator.play_blend(clips, parameter, pose, options)?))?)
    }

    /// The playback that a pose or a layer has. Its `id` is 0 if there is none.
    fn twl_pose_playback(animator: &twl_animator, pose: Pose, playback: Out<Playback>) -> Outcome {
        playback.put(animator.untyped()?.pose_playback(pose)?.unwrap_or_default())
    }

    /// Works out each joint's transform in its parent's space. `twl_rig_world_matrices` goes on from those.
    fn twl_local_transforms<S>(
        animator: &twl_animator,
        pose: Pose,
        local: &mut [twl_joint_transform<S>; room],
        room: usize,
    ) -> Outcome {
        Ok(animator.typed()?.local_transforms(pose, as_transforms(local))?)
    }

    /// Works out the weights of the joints' morph targets, joint by joint.
    fn twl_morph_weights<S>(animator: &twl_animator, pose: Pose, weights: &mut [S; room], room: usize) -> Outcome {
        Ok(animator.typed()?.morph_weights(pose, weights)?)
    }

    /// `twl_local_transforms` up to a second ahead, as `twl_value_ahead` reads.
    fn twl_local_transforms_ahead<S>(
        animator: &twl_animator,
        pose: Pose,
        time: twl_ticks,
        local: &mut [twl_joint_transform<S>; room],
        room: usize,
    ) -> Outcome {
        Ok(animator.typed()?.local_transforms_ahead(pose, Ticks::new(time), as_transforms(local))?)
    }

    /// `twl_morph_weights` likewise.
    fn twl_morph_weights_ahead<S>(
        animator: &twl_animator,
        pose: Pose,
        time: twl_ticks,
        weights: &mut [S; room],
        room: usize,
    ) -> Outcome {
        Ok(animator.typed()?.morph_weights_ahead(pose, Ticks::new(time), weights)?)
    }

    /// How far the pose's root has travelled since this was last called. A seek or a change of clip is no travel.
    fn twl_take_root_motion<S>(animator: &mut twl_animator, pose: Pose, motion: Out<twl_root_motion<S>>) -> Outcome {
        let RootMotion { translation, turn, .. } = animator.typed_mut()?.take_root_motion(pose)?;
        motion.put(twl_root_motion { translation, turn })
    }
);
