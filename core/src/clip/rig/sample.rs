//! A clip's values for a rig's joints, at any time and with no state.

use super::{Group, KEYS, Rig, morphs_of, rest_of};
use crate::clip::bytes::{Reader, is_same};
use crate::clip::clips::TRACK;
use crate::clip::rows::Rows;
use crate::clip::{Clip, Shapes, TimedTrack, ValueKind};
use crate::math::{JointTransform, Scalar, Ticks};

/// What a track moves of its joint.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Translation,
    Rotation,
    Scale,
    Weights,
}

impl Part {
    pub const ALL: [Self; 4] = [Self::Translation, Self::Rotation, Self::Scale, Self::Weights];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Translation => "translation",
            Self::Rotation => "rotation",
            Self::Scale => "scale",
            Self::Weights => "weights",
        }
    }

    /// The joint's name and the part that a track's name stands for.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn of(track: &[u8]) -> Option<(&[u8], Self)> {
        let dot = track.iter().rposition(|&letter| letter == b'.')?;
        let (joint, [_, part @ ..]) = track.split_at_checked(dot)? else { return None };
        Some((joint, Self::ALL.into_iter().find(|known| is_same(known.name().as_bytes(), part))?))
    }
}

impl<S: Scalar> Rig<'_, S> {
    /// Writes each joint's local transform at a time of a timed clip, as far as `out` goes.
    ///
    /// What the clip does not key is at rest, and its tracks that name no joint are passed over.
    pub fn sample(&self, clip: &Clip<S>, time: Ticks, out: &mut [JointTransform<S>]) {
        let count = self.joint_count().min(out.len());
        self.sample_joints(Some(clip), time.get(), 0, out.get_mut(..count).unwrap_or_default());
    }

    /// The same for the joints from `first` on. With no clip they are at rest.
    #[inline(never)]
    pub(crate) fn sample_joints(&self, clip: Option<&Clip<S>>, time: u32, first: usize, out: &mut [JointTransform<S>]) {
        for (out, row) in out.iter_mut().zip(self.rows().get(first..).unwrap_or_default()) {
            *out = rest_of(row);
        }
        let Some(clip) = clip.filter(|clip| clip.is_timed()) else { return };
        let mut chunks = Reader::new(clip.chunks());
        while !chunks.rest.is_empty() {
            match (chunks.word(), chunks.sized()) {
                (KEYS, body) => Group::read(body).sample(clip.bank().as_bytes(), self, time, first, out),
                (TRACK, body) => self.sample_track(Rows::read(body), time, first, out),
                _ => {}
            }
        }
    }

    /// The same for the morph weights.
    #[inline(never)]
    pub(crate) fn sample_morphs(&self, clip: Option<&Clip<S>>, time: u32, first: usize, out: &mut [S]) {
        let tables = self.body.tables();
        for (out, &word) in out.iter_mut().zip(tables.morph_weights.get(first..).unwrap_or_default()) {
            *out = bytemuck::must_cast(word);
        }
        let Some(clip) = clip.filter(|clip| clip.is_timed()) else { return };
        for rows in clip.track_bodies().map(Rows::read) {
            if let Some((joint, Part::Weights)) = Part::of(rows.name())
                && let Some(joint) = tables.find(joint)
                && matches!(rows.kind(), ValueKind::Number | ValueKind::Vector)
            {
                let interval = TimedTrack::new(rows, Shapes::ALL).interval_at(time);
                for (component, morph) in morphs_of(self.rows(), joint).take(rows.width()).enumerate() {
                    if let Some(out) = out.get_mut(morph.wrapping_sub(first)) {
                        *out = interval.component(time, component);
                    }
                }
            }
        }
    }

    #[inline(never)]
    fn sample_track(&self, rows: Rows, time: u32, first: usize, out: &mut [JointTransform<S>]) {
        let Some((joint, part)) = Part::of(rows.name()) else { return };
        let Some(out) = self.body.tables().find(joint).and_then(|joint| out.get_mut(joint.wrapping_sub(first))) else {
            return;
        };
        let out: &mut [S] = match (part, rows.kind(), rows.width()) {
            (Part::Translation, ValueKind::Vector, 3) => &mut out.translation,
            (Part::Rotation, ValueKind::Rotation, 4) => &mut out.rotation,
            (Part::Scale, ValueKind::Vector, 3) => &mut out.scale,
            _ => return,
        };
        TimedTrack::new(rows, Shapes::ALL).interval_at(time).write(time, out);
    }
}
