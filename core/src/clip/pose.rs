//! Sampling all the tracks of a timed clip at once, alone or mixed with another's.

use super::rows::Rows;
use super::{Clip, Interval, TimedTrack, Track, ValueKind};
use crate::math::{Scalar, Ticks, rotation};

impl<'a, S: Scalar> Clip<'a, S> {
    /// Writes each track's value at `time` to its [channels](Track::channels) of `out`, as far as that goes.
    ///
    /// Physics tracks are no function of time, and give their first keys.
    pub fn sample(&self, time: Ticks, out: &mut [S]) {
        self.sample_if_begun(time, true, out);
    }

    /// A clip that is waiting shows the keys that it will start from, even if an easing leaves them at once.
    pub(super) fn sample_if_begun(&self, time: Ticks, has_begun: bool, mut out: &mut [S]) {
        for body in self.track_bodies() {
            let rows = Rows::read(body);
            let own = out.split_off_mut(..rows.width().min(out.len())).unwrap_or_default();
            let interval = self.interval_at(rows, time);
            if has_begun { interval } else { interval.held() }.write(time.get(), own);
        }
    }

    /// The values of the keys that its tracks start from. They take no arithmetic.
    pub(crate) fn first_values(&self) -> impl Iterator<Item = S> {
        let (mut bodies, mut rows, mut component) = (self.track_bodies(), Rows::read(&[]), 0);
        core::iter::from_fn(move || {
            while component >= rows.width() {
                (rows, component) = (Rows::read(bodies.next()?), 0);
            }
            component += 1;
            let key = if self.is_timed() { rows.count_up_to(0).saturating_sub(1) } else { 0 };
            rows.values(key).get(component - 1).map(|&word| bytemuck::cast(word))
        })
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
                let theirs = other.interval_at(partner.rows(), other_time).components(other_time.get());
                mix(out, theirs, weight, track.kind());
            }
        }
    }

    #[inline(always)]
    fn interval_at(&self, rows: Rows<'a>, time: Ticks) -> Interval<'a, S> {
        let keys_passed = if self.is_timed() { rows.count_up_to(time.get()) } else { 0 };
        TimedTrack::new(rows, self.bank().shapes).interval(keys_passed)
    }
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
