//! Rigs and compact tracks, on their way into a bank and out of it.

use pyo3::prelude::*;
use tweenlet::clip::{BankWriter, Clip, CompactKeys, CompactTrack, Joint, Rig, SkinJoint};
use tweenlet::math::{JointTransform, Scalar};

use crate::convert::{duration, numbers, tidy, whole, within};
use crate::writing::Failure;

/// A name, a parent's index, the ten numbers of its rest transform, and its morph weights.
type JointRow = (String, Option<u16>, [f64; 10], Vec<f64>);
/// A joint's index, and its inverse bind matrix row by row.
type SkinRow = (u32, [f64; 12]);

#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub struct RigFields {
    name: String,
    joints: Vec<JointRow>,
    skins: Vec<Vec<SkinRow>>,
}

/// Compact tracks that share their times. Each is a name, its fraction bits, and the numbers of each key in turn.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct CompactGroup {
    rig: String,
    times: Vec<f64>,
    holds: bool,
    tracks: Vec<(String, f64, Vec<f64>)>,
}

/// A name, a rig's name, the fraction bits, whether it holds, and each key's time and value.
pub type CompactRow = (String, String, u8, bool, Vec<(f64, Vec<f64>)>);

pub fn transform<S: Scalar>(row: &[f64; 10]) -> PyResult<JointTransform<S>> {
    let all = numbers::<S>(row)?;
    let from = |start: usize| std::array::from_fn(|n| all[start + n]);
    Ok(JointTransform { translation: from(0), rotation: std::array::from_fn(|n| all[3 + n]), scale: from(7) })
}

pub fn row_of<S: Scalar>(transform: &JointTransform<S>) -> impl Iterator<Item = S> + use<S> {
    transform.translation.into_iter().chain(transform.rotation).chain(transform.scale)
}

impl RigFields {
    pub fn of<S: Scalar>(rig: Rig<S>) -> Self {
        let joint = |joint: Joint<S>| {
            let mut rest = row_of(&joint.rest).map(tidy);
            let weights = joint.morph_weights.iter().map(tidy).collect();
            (joint.name.into(), joint.parent, std::array::from_fn(|_| rest.next().unwrap_or(0.0)), weights)
        };
        let bound = |own: SkinJoint<S>| (own.joint, std::array::from_fn(|n| tidy(own.inverse_bind.as_flattened()[n])));
        Self {
            name: rig.name().into(),
            joints: (0..).map_while(|index| rig.joint_at(index)).map(joint).collect(),
            skins: (0..).map_while(|index| rig.skin_at(index)).map(|skin| skin.map(bound).collect()).collect(),
        }
    }

    pub fn write<S: Scalar>(&self, writer: &mut BankWriter<S>) -> Result<(), Failure> {
        let of_joint = |name: &str, cause: PyErr| within(&format!("joint {name:?}"), &cause);
        let converted = |(name, _, rest, weights): &JointRow| {
            transform::<S>(rest)
                .and_then(|rest| Ok((rest, numbers::<S>(weights)?)))
                .map_err(|cause| of_joint(name, cause))
        };
        let bound = |(joint, matrix): &SkinRow| {
            let all = numbers::<S>(matrix).map_err(|cause| within("an inverse bind matrix", &cause))?;
            Ok(SkinJoint {
                joint: *joint,
                inverse_bind: std::array::from_fn(|row| std::array::from_fn(|n| all[4 * row + n])),
            })
        };
        let rests: Vec<_> = self.joints.iter().map(converted).collect::<PyResult<_>>()?;
        let skins: Vec<Vec<_>> =
            self.skins.iter().map(|skin| skin.iter().map(bound).collect()).collect::<PyResult<_>>()?;
        let joints = self.joints.iter().zip(&rests);
        let joints =
            joints.map(|((name, parent, ..), (rest, weights))| Joint::new(name, *parent, *rest).morph_weights(weights));
        Ok(writer.add_rig(&self.name, joints, skins.iter().map(Vec::as_slice))?)
    }
}

impl CompactGroup {
    pub fn write<S: Scalar>(&self, writer: &mut BankWriter<S>) -> Result<(), Failure> {
        let times: Vec<_> = self.times.iter().map(|&time| duration(time, "the time")).collect::<PyResult<_>>()?;
        let keys = CompactKeys::new(&self.rig, &times).holds(self.holds);
        let mut converted = Vec::new();
        for (name, bits, values) in &self.tracks {
            let own = whole(*bits, "fraction_bits").and_then(|bits| Ok((name, bits, numbers::<S>(values)?)));
            converted.push(own.map_err(|cause| within(&format!("track {name:?}"), &cause))?);
        }
        let tracks = converted.iter().map(|(name, bits, values)| CompactTrack::new(name, *bits, values));
        let Err(refusal) = writer.add_compact_tracks(keys, tracks.clone()) else { return Ok(()) };
        // The writer refuses a group as a whole, so each track is tried alone to find the one at fault.
        for (track, (name, ..)) in tracks.zip(&converted) {
            writer
                .add_compact_tracks(keys, [track])
                .map_err(|own| Failure::from(own).within(&format!("track {name:?}")))?;
        }
        Err(refusal.into())
    }
}

pub fn compact_rows<S: Scalar>(clip: &Clip<S>) -> Vec<CompactRow> {
    let row = |track: tweenlet::clip::StoredCompactTrack| {
        let (width, unit) = (if track.part == "rotation" { 4 } else { 3 }, 0.5f64.powi(track.fraction_bits.into()));
        let value = |key: [i32; 4]| key[..width].iter().map(|&count| f64::from(count) * unit).collect();
        let keys = track.keys().map(|(time, key)| (time.to_seconds(), value(key))).collect();
        (format!("{}.{}", track.joint, track.part), track.rig.into(), track.fraction_bits, track.holds, keys)
    };
    clip.compact_tracks().map(row).collect()
}
