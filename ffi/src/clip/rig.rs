//! Rigs: reading and writing them, and working out their matrices.

use core::mem::MaybeUninit;
use core::ptr::null;

use tweenlet::clip::{BankWriter, CompactKeys, CompactTrack, Joint, Rig, SkinJoint};
use tweenlet::math::{JointMatrix, JointTransform, Scalar, Ticks};

use super::bank::twl_bank;
use super::clips::twl_clip;
use super::view::{AnyRig, AnyView};
use super::writer::{converted, twl_writer};
use crate::math::time::twl_ticks;
use crate::pointers::{self, Stowed, list, recast, recast_mut};
use crate::status::twl_status::*;
use crate::status::{Outcome, require};
use crate::text::twl_text;

/// In the place of a joint's index, where there is none.
pub const TWL_NO_JOINT: u32 = 0xffff_ffff;

/// A view of joints, each after its parent, with their rest pose and the skins that are bound to them.
#[repr(C)]
pub struct twl_rig {
    name: twl_text,
    joint_count: u32,
    /// How many morph weights its joints have between them.
    morph_count: u32,
    skin_count: u32,
    /// How many of a capacity's `tracks` a pose or a layer takes, with a clip playing on it.
    pose_tracks: u32,
    opaque: [MaybeUninit<u64>; 8],
}

impl twl_rig {
    #[inline(never)]
    fn new(any: AnyRig) -> Self {
        let rig = any.untyped();
        Self {
            name: rig.name().into(),
            joint_count: rig.joint_count() as u32,
            morph_count: rig.morph_count() as u32,
            skin_count: rig.skin_count() as u32,
            pose_tracks: rig.pose_tracks() as u32,
            opaque: any.stow(),
        }
    }

    pub fn typed<S: Scalar>(&self) -> Outcome<&Rig<'static, S>> {
        AnyRig::unstow(&self.opaque)?.get()
    }

    /// The rig, unless an array of that length is too short for its joints.
    fn fitting<S: Scalar>(&self, room: usize) -> Outcome<&Rig<'static, S>> {
        let rig = self.typed()?;
        require(room >= rig.joint_count(), TWL_BUFFER_TOO_SMALL).map(|()| rig)
    }
}

/// Where a joint is in its parent's space: scaled, then rotated, then translated.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct twl_joint_transform<S> {
    translation: [S; 3],
    /// A unit quaternion: x, y, z, w.
    rotation: [S; 4],
    scale: [S; 3],
}

pub fn as_transforms<S>(transforms: &mut [twl_joint_transform<S>]) -> &mut [JointTransform<S>] {
    // SAFETY: both are `repr(C)`, with the same fields.
    unsafe { recast_mut(transforms) }
}

/// The top three rows of a 4 x 4 matrix for column vectors. The last column is the translation.
#[repr(C)]
pub struct twl_joint_matrix<S> {
    rows: [[S; 4]; 3],
}

fn as_matrices<S>(matrices: &mut [twl_joint_matrix<S>]) -> &mut [JointMatrix<S>] {
    // SAFETY: the one is `repr(C)`, and holds only the other.
    unsafe { recast_mut(matrices) }
}

/// One of a rig's joints.
#[repr(C)]
pub struct twl_joint<S> {
    /// A clip's tracks NAME.translation, NAME.rotation, NAME.scale and NAME.weights move it.
    name: twl_text,
    /// The index of an earlier joint, or `TWL_NO_JOINT`.
    parent: u32,
    /// Where it is when no track moves it.
    rest: twl_joint_transform<S>,
    /// The weight of each of its morph targets when no track moves them. It has 255 at most.
    morph_weights: *const S,
    morph_count: usize,
}

impl<S: Scalar> twl_joint<S> {
    fn new(joint: Joint<S>, room: &mut [S]) -> Outcome<Self> {
        let JointTransform { translation, rotation, scale } = joint.rest;
        let is_wanted = !room.is_empty();
        if is_wanted {
            list(|| Ok(joint.morph_weights.iter()), room)?;
        }
        Ok(Self {
            name: joint.name.into(),
            parent: joint.parent.map_or(TWL_NO_JOINT, u32::from),
            rest: twl_joint_transform { translation, rotation, scale },
            morph_weights: if is_wanted { room.as_ptr() } else { null() },
            morph_count: joint.morph_weights.iter().count(),
        })
    }

    fn to_core(&self) -> Outcome<Joint<'_, S>> {
        let twl_joint_transform { translation, rotation, scale } = self.rest;
        let parent = (self.parent != TWL_NO_JOINT).then(|| self.parent.try_into().or(Err(TWL_UNKNOWN_JOINT)));
        let joint = Joint::new(self.name.get()?, parent.transpose()?, JointTransform { translation, rotation, scale });
        // SAFETY: the caller's contract.
        Ok(joint.morph_weights(unsafe { pointers::slice(self.morph_weights, self.morph_count) }?))
    }
}

/// One of the joints that a skin's vertices refer to.
#[repr(C)]
pub struct twl_skin_joint<S> {
    /// Its index in the rig.
    joint: u32,
    /// From the mesh's space to the joint's.
    inverse_bind: twl_joint_matrix<S>,
}

impl<S> From<SkinJoint<S>> for twl_skin_joint<S> {
    fn from(SkinJoint { joint, inverse_bind }: SkinJoint<S>) -> Self {
        Self { joint, inverse_bind: twl_joint_matrix { rows: inverse_bind } }
    }
}

/// The joints that a mesh's vertices refer to, in the order that they number them.
#[repr(C)]
pub struct twl_skin<S> {
    joints: *const twl_skin_joint<S>,
    joint_count: usize,
}

impl<S> twl_skin<S> {
    fn to_core(&self) -> Outcome<&[SkinJoint<S>]> {
        // SAFETY: the caller's contract; and both kinds of joint are `repr(C)`, with the same fields.
        Ok(unsafe { recast(pointers::slice(self.joints, self.joint_count)?) })
    }
}

/// What the tracks of one `twl_writer_add_compact_tracks` have in common.
#[repr(C)]
pub struct twl_compact_keys {
    /// The name of a rig that has been written.
    rig: twl_text,
    /// Two keys at one time make a jump.
    times: *const twl_ticks,
    count: usize,
    /// Unless 0, each key holds until the next. Otherwise they are linear.
    holds: u8,
}

impl twl_compact_keys {
    fn to_core(&self) -> Outcome<CompactKeys<'_>> {
        // SAFETY: the caller's contract; and `Ticks` is a transparent `u32`.
        let times: &[Ticks] = unsafe { recast(pointers::slice(self.times, self.count)?) };
        Ok(CompactKeys::new(self.rig.get()?, times).holds(self.holds != 0))
    }
}

/// A track to be stored compactly.
#[repr(C)]
pub struct twl_compact_track<S> {
    /// JOINT.translation, JOINT.rotation or JOINT.scale.
    name: twl_text,
    /// The binary places that its numbers are rounded to, 24 at most. The range of one number may then take 24 bits,
    /// and those of a key 64.
    fraction_bits: u8,
    /// The numbers of each key in turn.
    values: *const S,
    value_count: usize,
}

impl<S: Scalar> twl_compact_track<S> {
    fn to_core(&self) -> Outcome<CompactTrack<'_, S>> {
        // SAFETY: the caller's contract.
        let values = unsafe { pointers::slice(self.values, self.value_count) }?;
        Ok(CompactTrack::new(self.name.get()?, self.fraction_bits, values))
    }
}

export!(
    /// The rig at `index`.
    fn twl_bank_rig(bank: &twl_bank, index: usize, rig: Out<twl_rig>) -> Outcome {
        rig.put(twl_rig::new(bank.view()?.part(|bank| bank.rigs().nth(index))?))
    }

    /// The first rig of that name.
    fn twl_bank_find_rig(bank: &twl_bank, name: &str, rig: Out<twl_rig>) -> Outcome {
        rig.put(twl_rig::new(bank.view()?.part(|bank| bank.rig(name))?))
    }

    /// The index of the joint of that name.
    fn twl_rig_find_joint(rig: &twl_rig, name: &str, index: Out<u32>) -> Outcome {
        index.put(AnyRig::unstow(&rig.opaque)?.untyped().find_joint(name).ok_or(TWL_UNKNOWN_JOINT)? as u32)
    }

    /// The joint at `index`. It points into `morph_weights`, unless `room` is 0: then those are only counted.
    fn twl_rig_joint<S>(
        rig: &twl_rig,
        index: usize,
        morph_weights: &mut [S; room],
        room: usize,
        joint: Out<twl_joint<S>>,
    ) -> Outcome {
        joint.put(twl_joint::new(rig.typed()?.joint_at(index).ok_or(TWL_UNKNOWN_JOINT)?, morph_weights)?)
    }

    /// The skin at `index`. It points into `joints`, unless `room` is 0: then those are only counted.
    fn twl_rig_skin<S>(
        rig: &twl_rig,
        index: usize,
        joints: &mut [twl_skin_joint<S>; room],
        room: usize,
        skin: Out<twl_skin<S>>,
    ) -> Outcome {
        let own = rig.typed::<S>()?.skin_at(index).ok_or(TWL_NOT_FOUND)?;
        if room > 0 {
            list(|| Ok(own.clone()), joints)?;
        }
        skin.put(twl_skin { joints: if room > 0 { joints.as_ptr() } else { null() }, joint_count: own.len() })
    }

    /// Writes `weight` to the places of a joint and of all below it, in a layer's mask.
    fn twl_rig_branch<S>(rig: &twl_rig, joint: usize, weight: S, mask: &mut [S; room], room: usize) -> Outcome {
        let rig = rig.fitting(room)?;
        require(joint < rig.joint_count(), TWL_UNKNOWN_JOINT).map(|()| rig.branch(joint, weight, mask))
    }

    /// Each joint's local transform at a time of a timed clip, with no animator. What it does not key is at rest.
    fn twl_rig_sample<S>(
        rig: &twl_rig,
        clip: &twl_clip,
        time: twl_ticks,
        local: &mut [twl_joint_transform<S>; room],
        room: usize,
    ) -> Outcome {
        rig.fitting(room)?.sample(clip.view()?.get()?, Ticks::new(time), as_transforms(local));
        Ok(())
    }

    /// Each joint's matrix in the scene's space, from their local transforms.
    fn twl_rig_world_matrices<S>(
        rig: &twl_rig,
        local: &[twl_joint_transform<S>; count],
        world: &mut [twl_joint_matrix<S>; count],
        count: usize,
    ) -> Outcome {
        // SAFETY: as in `as_transforms`.
        rig.fitting::<S>(count)?.world_matrices(unsafe { recast(local) }, as_matrices(world));
        Ok(())
    }

    /// For each joint of a skin, the matrix that moves its vertices from the mesh's space to the scene's.
    fn twl_rig_skinning_matrices<S>(
        rig: &twl_rig,
        skin: usize,
        world: &[twl_joint_matrix<S>; count],
        count: usize,
        skinning: &mut [twl_joint_matrix<S>; room],
        room: usize,
    ) -> Outcome {
        let rig = rig.fitting::<S>(count)?;
        require(rig.skin_at(skin).ok_or(TWL_NOT_FOUND)?.len() <= room, TWL_BUFFER_TOO_SMALL)?;
        // SAFETY: as in `as_matrices`.
        rig.skinning_matrices(skin, unsafe { recast(world) }, as_matrices(skinning));
        Ok(())
    }

    /// Adds a rig of 1 to 4096 joints, each after its parent, and ends the clip being written.
    fn twl_writer_add_rig<S>(
        writer: &mut twl_writer,
        name: &str,
        joints: &[twl_joint<S>; joint_count],
        joint_count: usize,
        skins: &[twl_skin<S>; skin_count],
        skin_count: usize,
    ) -> Outcome {
        writer.attempt(|any| {
            let (joints, skins) = (converted(joints, twl_joint::to_core)?, converted(skins, twl_skin::to_core)?);
            Ok(any.get_mut::<BankWriter<S>>()?.add_rig(name, joints, skins)?)
        })
    }

    /// Adds tracks to the timed clip being written that take far fewer bytes than others and are far quicker, but play
    /// only on a pose. The clip's `width` and `track_count` leave them out.
    fn twl_writer_add_compact_tracks<S>(
        writer: &mut twl_writer,
        keys: &twl_compact_keys,
        tracks: &[twl_compact_track<S>; count],
        count: usize,
    ) -> Outcome {
        writer.attempt(|any| {
            let (keys, tracks) = (keys.to_core()?, converted(tracks, twl_compact_track::to_core)?);
            Ok(any.get_mut::<BankWriter<S>>()?.add_compact_tracks(keys, tracks)?)
        })
    }
);
