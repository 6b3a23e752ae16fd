//! Writing rigs and compact tracks.

use super::{
    CompactKeys, CompactTrack, Group, Joint, KEYS, MAX_JOINTS, NO_PARENT, Rig, SKELETON, SkinJoint, by_length,
};
use crate::clip::bank::Version;
use crate::clip::bytes::{Reader, Sink, tail};
use crate::clip::error::require;
use crate::clip::marks::Texts;
use crate::clip::rows::put_number;
use crate::clip::{Bank, BankWriter, ClipKind, Flaw, WriteError};
use crate::math::{JointTransform, Scalar};

impl<S: Scalar> BankWriter<'_, S> {
    /// Adds a rig, and ends the clip being written.
    ///
    /// # Errors
    /// If there are no joints or more than 4,096, one does not follow its parent, two have one name, a skin names no
    /// joint, a value is out of range, or the buffer is full.
    pub fn add_rig<'j>(
        &mut self,
        name: &str,
        joints: impl IntoIterator<Item = Joint<'j, S>, IntoIter: Clone>,
        skins: impl IntoIterator<Item = &'j [SkinJoint<S>]>,
    ) -> Result<(), WriteError> {
        self.attempt(|sink| {
            let body = sink.open_chunk(SKELETON);
            sink.version = Version::V2;
            write_joints(sink, joints.into_iter())?;
            sink.text(name.as_bytes())?;
            skins.into_iter().try_for_each(|skin| write_skin(sink, skin))?;
            sink.close_chunk(body);
            Ok(Rig::<S>::check(sink.written(body)?)?)
        })?;
        self.clip = None;
        Ok(())
    }

    /// Adds tracks for the joints of a rig that has been written, to the timed clip being written.
    ///
    /// They take far fewer bytes than [other tracks](Self::add_timed_track) and are far quicker, but play only on a
    /// pose. The clip's [width](crate::clip::Clip::width) and [tracks](crate::clip::Clip::tracks) leave them out.
    ///
    /// # Errors
    /// If no timed clip is being written, the rig or a joint is unknown, the times are out of order, a track's numbers
    /// are too few, too many or take too many bits, or the buffer is full.
    pub fn add_compact_tracks<'t>(
        &mut self,
        keys: CompactKeys,
        tracks: impl IntoIterator<Item = CompactTrack<'t, S>, IntoIter: Clone>,
    ) -> Result<(), WriteError> {
        let is_timed = matches!(self.clip_kind(), Some(ClipKind::Timed { .. }));
        let (clip, mut settings) = self.clip.filter(|_| is_timed).ok_or(WriteError::OutOfOrder)?;
        self.attempt(|sink| {
            let rig = Bank::<S>::unsampled(sink.written(0)?).rig(keys.rig).ok_or(Flaw::UnknownJoint)?.offset();
            let body = sink.open_chunk(KEYS);
            Group::write(sink, rig, &keys, tracks.into_iter())?;
            sink.close_chunk(body);
            let group = Group::read(sink.written(body)?);
            settings.last_until(group.end());
            Ok(group.check(sink.written(0)?, u32::MAX)?)
        })?;
        self.extend_clip(clip, settings);
        Ok(())
    }
}

fn write_joints<'j, S: Scalar>(
    sink: &mut Sink,
    joints: impl Iterator<Item = Joint<'j, S>> + Clone,
) -> Result<(), Flaw> {
    let (count, mut morphs) = (joints.clone().count(), 0u16);
    require(count <= MAX_JOINTS, Flaw::TooLarge)?;
    sink.put(count as u16);
    for Joint { parent, rest: JointTransform { translation, rotation, scale }, morph_weights, .. } in joints.clone() {
        translation.into_iter().chain(rotation).chain(scale).try_for_each(|number| put_number(sink, number))?;
        require(parent != Some(NO_PARENT), Flaw::Joints)?;
        morphs =
            u16::try_from(morph_weights.len()).ok().and_then(|own| morphs.checked_add(own)).ok_or(Flaw::TooLarge)?;
        sink.put([parent.unwrap_or(NO_PARENT), morphs]);
    }
    joints.clone().flat_map(|joint| joint.morph_weights.iter()).try_for_each(|weight| put_number(sink, weight))?;
    let names = sink.length;
    Texts::write(sink, joints.map(|joint| joint.name))?;
    let sorted = sink.length;
    (0..count as u16).for_each(|joint| sink.put(joint));
    if let Some((before, entries)) = sink.buffer.get_mut(..sink.length).and_then(|all| all.split_at_mut_checked(sorted))
    {
        sort(entries.as_chunks_mut().0, Texts::read(&mut Reader::new(tail(before, names))));
    }
    Ok(())
}

/// By insertion, as the library's sorts can panic.
fn sort(joints: &mut [[u8; 2]], names: Texts) {
    let name = |joint: [u8; 2]| names.get(u16::from_le_bytes(joint).into()).unwrap_or_default();
    for count in 1..=joints.len() {
        let Some([earlier @ .., last]) = joints.get_mut(..count) else { return };
        let place = earlier.partition_point(|&joint| by_length(name(joint), name(*last)).is_lt());
        earlier.iter_mut().skip(place).for_each(|joint| core::mem::swap(joint, last));
    }
}

fn write_skin<S: Scalar>(sink: &mut Sink, skin: &[SkinJoint<S>]) -> Result<(), Flaw> {
    sink.put(size_of_val(skin) as u32);
    for SkinJoint { joint, inverse_bind } in skin {
        sink.put(*joint);
        inverse_bind.as_flattened().iter().try_for_each(|&number| put_number(sink, number))?;
    }
    Ok(())
}
