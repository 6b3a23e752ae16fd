//! Poses: making them, playing clips on them, and reading their transforms.

use bytemuck::{Pod, Zeroable};

use super::{Animator, Channel, Error, Host, Memory, Misfit, Options, Playback, Room, RootMotion};
use crate::clip::{Clip, Rig};
use crate::engine::{Engine, EngineMut, Record, Slot, WORDS_PER_TRACK};
use crate::lanes::Kind;
use crate::math::{JointTransform, Scalar, Ticks};
use crate::motion::pose::{self, Clips, Draft, layer_at, layers_from};
use crate::store::Access;

/// The state of a rig's joints, or one of its [layers](Animator::add_layer). It has at most one playback, and outlives it.
///
/// In C it is two `uint32_t`s. The default, all zeroes, is no pose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(transparent)]
pub struct Pose(Playback);

/// How to [make](Animator::add_pose) a pose.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct PoseOptions {
    root: Option<usize>,
    traits: u16,
}

impl PoseOptions {
    /// The clips move every joint as they are keyed.
    pub const fn new() -> Self {
        Self { root: None, traits: 0 }
    }

    /// Takes this joint's travel over the ground out of the pose, for [`take_root_motion`](Animator::take_root_motion).
    pub const fn root_motion(self, joint: usize) -> Self {
        Self { root: Some(joint), ..self }
    }

    /// Takes out its turning about y as well.
    pub const fn root_turn(self) -> Self {
        Self { traits: self.traits | pose::ROOT_TURN, ..self }
    }

    /// Takes out its rising and falling as well.
    pub const fn root_height(self) -> Self {
        Self { traits: self.traits | pose::ROOT_HEIGHT, ..self }
    }
}

/// How to [make](Animator::add_layer) a layer.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct LayerOptions<'a, S> {
    weight: Channel,
    mask: &'a [S],
    traits: u16,
}

impl<'a, S: Scalar> LayerOptions<'a, S> {
    /// It overrides every joint in full.
    pub const fn new() -> Self {
        Self { weight: bytemuck::zeroed(), mask: &[], traits: 0 }
    }

    /// Has it count as much as this channel says, from 0 to 1. If the channel is removed, it counts for nothing.
    pub const fn weight(self, weight: Channel) -> Self {
        Self { weight, ..self }
    }

    /// Gives each joint, with its morph weights, a weight of its own from 0 to 1. [`Rig::branch`] fills such a list.
    pub const fn mask(self, mask: &'a [S]) -> Self {
        Self { mask, traits: self.traits | pose::MASKED, ..self }
    }

    /// Has it add how far its clip is from its own first frame.
    pub const fn additive(self) -> Self {
        Self { traits: self.traits | pose::ADDITIVE, ..self }
    }
}

impl<S: Scalar> Default for LayerOptions<'_, S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Copy> Rig<'_, S> {
    /// How many of a capacity's [`tracks`](super::Capacity::tracks) a pose or a layer takes, with a clip playing on it.
    pub fn pose_tracks(&self) -> usize {
        pose::pool_words(self.joint_count(), self.morph_count()).div_ceil(WORDS_PER_TRACK)
    }
}

/// Each of these fails if its handle is stale.
impl<S: Scalar, M: Memory<S>, H: Host<S>> Animator<S, M, H> {
    /// Makes a pose at rest, of a rig whose bank has been [added](Self::add_bank).
    ///
    /// It takes a channel, a playback and [`Rig::pose_tracks`] of the capacity.
    ///
    /// # Errors
    /// If the bank has not been added, the options name no joint of the rig, or there is no room.
    pub fn add_pose(&mut self, rig: &Rig<S>, options: PoseOptions) -> Result<Pose, Error> {
        let PoseOptions { root, traits } = options;
        let traits = match root {
            None if traits != 0 => return Err(Misfit::NoRootMotion.into()),
            None => 0,
            Some(_) => traits | pose::ROOT_MOTION,
        };
        let draft = Draft::base(&self.engine_mut(), rig, traits, root.unwrap_or(0))?;
        self.add_drafted(&draft)
    }

    /// Puts a layer on top of a pose. Clips play on it as on a pose, and it has no effect until one has.
    ///
    /// Reading a layer reads the whole pose. It takes as much of the capacity as a pose does.
    ///
    /// # Errors
    /// If the mask does not have a weight from 0 to 1 for each joint, or there is no room.
    pub fn add_layer(&mut self, pose: Pose, options: LayerOptions<S>) -> Result<Pose, Error> {
        let (LayerOptions { weight, mask, traits }, engine) = (options, self.engine_mut());
        let draft = Draft::above(&engine, find(&engine, pose)?, traits, weight, mask)?;
        self.add_drafted(&draft)
    }

    /// Removes a layer, or a pose with its layers, and cancels the playbacks that have them or are waiting to.
    pub fn remove_pose(&mut self, pose: Pose) -> Result<(), Error> {
        let engine = self.engine();
        let slot = find(&engine, pose)?;
        let is_base = layer_at(&engine, slot).is_some_and(|own| own.layer.base == slot);
        for _ in 0..if is_base { layers_from(&engine, slot).count() } else { 1 } {
            let top = layers_from(&self.engine(), slot).last().filter(|_| is_base).map_or(slot, |(top, _)| top);
            let channel = layer_at(&self.engine(), top).and_then(|own| self.channel_at(own.channel));
            channel.map(|channel| self.remove_channel(channel));
            let mut engine = self.engine_mut();
            pose::unlink(&mut engine, top);
            engine.drop_stored(Slot(top as usize));
        }
        Ok(())
    }

    /// Plays a timed clip on a pose, by the names of its tracks. What it does not key is at rest.
    ///
    /// With a [fade](Options::fade), the clip that it replaces goes on while it fades out.
    ///
    /// # Errors
    /// If it is a physics clip, or as [`play_clip`](Self::play_clip).
    pub fn play_on_pose(&mut self, clip: &Clip<S>, pose: Pose, options: Options) -> Result<Playback, Error> {
        self.play_clips(Clips { points: &[(S::ZERO, *clip)], parameter: None }, pose, &options)
    }

    /// Plays clips on a pose in step, and shows the two whose positions a channel's value lies between.
    ///
    /// A pass lasts as long as their durations, mixed likewise. The cues and labels are those of the clip with the more
    /// weight, and the delay and looping those of the first.
    ///
    /// # Errors
    /// Unless there are 1 to 16 clips of one bank, at rising positions; or as [`play_on_pose`](Self::play_on_pose).
    pub fn play_blend(
        &mut self,
        clips: &[(S, Clip<S>)],
        parameter: Channel,
        pose: Pose,
        options: Options,
    ) -> Result<Playback, Error> {
        self.play_clips(Clips { points: clips, parameter: Some(parameter) }, pose, &options)
    }

    /// The playback that a pose or a layer has, if any.
    pub fn pose_playback(&self, pose: Pose) -> Result<Option<Playback>, Error> {
        let engine = self.engine();
        let own = layer_at(&engine, find(&engine, pose)?).ok_or(Error::StalePose)?;
        Ok(engine.channels.owner(own.channel).map(|owner| engine.handle(owner)))
    }

    /// Works out each joint's transform in its parent's space. [`Rig::world_matrices`] goes on from those.
    ///
    /// # Errors
    /// If `out` is shorter than [`Rig::joint_count`], or the rig's bank has been removed.
    pub fn local_transforms(&self, pose: Pose, out: &mut [JointTransform<S>]) -> Result<(), Error> {
        let engine = self.engine();
        pose::local_transforms(&engine, find(&engine, pose)?, None, out)
    }

    /// Works out the weights of the joints' morph targets, joint by joint.
    ///
    /// # Errors
    /// If `out` is shorter than [`Rig::morph_count`], or the rig's bank has been removed.
    pub fn morph_weights(&self, pose: Pose, out: &mut [S]) -> Result<(), Error> {
        let engine = self.engine();
        pose::morph_weights(&engine, find(&engine, pose)?, None, out)
    }

    /// [`local_transforms`](Self::local_transforms) up to a second [ahead](Self::value_ahead).
    pub fn local_transforms_ahead(&self, pose: Pose, time: Ticks, out: &mut [JointTransform<S>]) -> Result<(), Error> {
        let engine = self.check_ahead(time).map(|()| self.engine())?;
        pose::local_transforms(&engine, find(&engine, pose)?, Some(time.get()), out)
    }

    /// [`morph_weights`](Self::morph_weights) likewise.
    pub fn morph_weights_ahead(&self, pose: Pose, time: Ticks, out: &mut [S]) -> Result<(), Error> {
        let engine = self.check_ahead(time).map(|()| self.engine())?;
        pose::morph_weights(&engine, find(&engine, pose)?, Some(time.get()), out)
    }

    /// How far the pose's root has travelled since this was last called. A seek or a change of clip is no travel.
    ///
    /// # Errors
    /// If the pose was made without [root motion](PoseOptions::root_motion), or the rig's bank has been removed.
    pub fn take_root_motion(&mut self, pose: Pose) -> Result<RootMotion<S>, Error> {
        let mut engine = self.engine_mut();
        find(&engine, pose).and_then(|slot| pose::take_root_motion(&mut engine, slot))
    }

    /// Every pose and layer, for a binding that has an object for each.
    #[doc(hidden)]
    pub fn all_poses(&self) -> impl Iterator<Item = Pose> {
        let engine = self.engine();
        engine.slots().filter_map(move |slot| layer_at(&engine, slot.0 as u32).map(|_| Pose(engine.handle(slot))))
    }

    /// Keeps a clip or a blend for a machine's state.
    pub(crate) fn store_clips(&mut self, clips: Clips<S>, pose: Pose, options: &Options) -> Result<Playback, Error> {
        self.store_built(&|engine| build(engine, clips, pose, options))
    }

    fn add_drafted(&mut self, draft: &Draft<S>) -> Result<Pose, Error> {
        self.reserve(Room { channels: 1, playbacks: 1, pool: draft.layer.block_words() })?;
        pose::bring::<S>(&mut self.head.drivers);
        draft.add(&mut self.engine_mut()).map(Pose)
    }

    fn play_clips(&mut self, clips: Clips<S>, pose: Pose, options: &Options) -> Result<Playback, Error> {
        self.keep_pool_roomy();
        self.growing(|animator| {
            animator.edit(|engine| build(engine, clips, pose, options).and_then(|draft| engine.play_built(&draft)))
        })
    }
}

/// The slot of a pose's record.
#[inline]
fn find<A: Access>(engine: &Engine<A>, pose: Pose) -> Result<u32, Error> {
    let slot = engine.find(pose.0).ok().filter(|&slot| engine.record(slot).kind() == Kind::POSE);
    slot.map(|slot| slot.0 as u32).ok_or(Error::StalePose)
}

fn build<S: Scalar>(engine: &mut EngineMut, clips: Clips<S>, pose: Pose, options: &Options) -> Result<Record, Error> {
    let slot = find(engine, pose)?;
    pose::build(engine, clips, slot, options)
}
