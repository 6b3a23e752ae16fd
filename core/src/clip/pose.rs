//! Sampling all the tracks of a timed clip at once, alone or mixed with another's.

use super::{Clip, Track, ValueKind};
use crate::math::{Scalar, Ticks, rotation};

impl<S: Scalar> Clip<'_, S> {
    /// Writes each track's value at `time` to its [channels](Track::channels) of `out`, as far as that goes.
    ///
    /// Physics tracks are no function of time, and give their first keys.
    pub fn sample(&self, time: Ticks, out: &mut [S]) {
        out.iter_mut().zip(self.values(time)).for_each(|(place, value)| *place = value);
    }

    pub(crate) fn values(&self, time: Ticks) -> impl Iterator<Item = S> {
        self.tracks().flat_map(move |track| components(&track, time))
    }

    /// [`sample`](Self::sample), with each value `weight` of the way to that of `other` at `other_time`.
    ///
    /// Tracks pair up by name, kind and width, and one with no partner is left unmixed. Rotations take the shorter
    /// arc; booleans and strings switch at a half. The weight is clamped to 0..=1.
    pub fn sample_mixed(&self, time: Ticks, other: &Clip<S>, other_time: Ticks, weight: S, out: &mut [S]) {
        self.sample(time, out);
        let weight = S::from_progress(weight.to_progress());
        let mut in_step = other.tracks();
        for track in self.tracks() {
            let is_partner = |candidate: &Track<S>| {
                (candidate.name_bytes(), candidate.kind(), candidate.width())
                    == (track.name_bytes(), track.kind(), track.width())
            };
            // Clips that are mixed mostly list their tracks alike.
            let partner = in_step.next().filter(is_partner).or_else(|| other.tracks().find(is_partner));
            if let (Some(partner), Some(out)) = (partner, out.get_mut(track.channels())) {
                mix(out, components(&partner, other_time), weight, track.kind());
            }
        }
    }
}

fn components<'a, S: Scalar>(track: &Track<'a, S>, time: Ticks) -> impl Iterator<Item = S> + use<'a, S> {
    let mut sampled = track.timed().map(|timed| timed.components(time));
    track.first_values().map(move |first| sampled.as_mut().and_then(Iterator::next).unwrap_or(first))
}

fn mix<S: Scalar>(own: &mut [S], mut theirs: impl Iterator<Item = S>, weight: S, kind: ValueKind) {
    let is_blend = S::ZERO < weight && weight < S::ONE;
    if let (ValueKind::Rotation, Some(own), true) = (kind, own.first_chunk_mut(), is_blend) {
        *own = rotation::slerp(*own, core::array::from_fn(|_| theirs.next().unwrap_or(S::ZERO)), weight);
        return;
    }
    for (own, theirs) in own.iter_mut().zip(theirs) {
        if is_blend && !kind.is_discrete() {
            *own = S::lerp(*own, theirs, weight);
        } else if weight.plus(weight) >= S::ONE {
            *own = theirs;
        }
    }
}
