//! The fade into a timed clip.
//!
//! A number is a blend of where it started and the clip's value, and so stays between them. A blend of rotations
//! would flip when the clip passed the far side, so a rotation is the clip's own, with an extra turn that shrinks.

use core::array::from_fn;

use super::{Cursor, Head, Parts};
use crate::built;
use crate::clip::{Interval, Shapes, TimedTrack};
use crate::math::{Curve, Easing, Scalar, rotation, slope_at};
use crate::play::engine::EngineMut;
use crate::play::engine::output::Output;
use crate::play::state::{BlockMut, PlaybackRecord, Source, record_mut};
use crate::play::timeline::Place;

impl<S: Scalar> EngineMut<'_, S> {
    /// Starts what is left of a fade afresh, for a playback that has jumped to `place`.
    pub(in crate::play::engine) fn restart_fade(&mut self, index: usize, place: Place) -> Option<()> {
        let record = *self.playback(index).filter(|record| built::FADES && record.kind() == Source::Timed)?;
        let bank = self.bank(record.code);
        let block = self.state.pool.block_mut(record.source)?;
        let head = record_mut::<Head>(block.payload, 0).filter(|head| head.fade_left > 0)?;
        head.fade_length = head.fade_left;
        begin_fade(block, bank, &record, place, self.state.channels.values)
    }
}

/// Starts the fade from the channels' `values`, with the clip at `place`.
pub(in crate::play::engine) fn begin_fade<S: Scalar>(
    block: BlockMut,
    bank: &[u8],
    record: &PlaybackRecord,
    place: Place,
    values: &[S],
) -> Option<()> {
    let cycle = record.cycle(block.head.length);
    let (time, rising) = (cycle.time(place) as u32, record.is_forward() != cycle.is_mirrored(place));
    let (_, mut cursors) = Parts::of_mut(block.payload, block.channels.len()).filter(|(head, _)| head.fade_left > 0)?;
    let mut channels = block.channels;
    while let Some(first) = cursors.first() {
        let track = TimedTrack::<S>::at(bank, first.track, Shapes::ALL)?;
        let (own_cursors, own_channels) =
            (cursors.split_off_mut(..track.width().max(1))?, channels.split_off(..track.width())?);
        let current = |nth: usize| {
            own_channels.get(nth).and_then(|&channel| values.get(channel as usize)).copied().unwrap_or(S::ZERO)
        };
        let segment = track.interval_shown(time, rising);
        let turn = (!segment.is_separable()).then(|| {
            let [x, y, z, w] = segment.rotation(time);
            let turn = rotation::product(from_fn(current), [x.negated(), y.negated(), z.negated(), w]);
            if turn[3] < S::ZERO { turn.map(S::negated) } else { turn }
        });
        for (nth, cursor) in own_cursors.iter_mut().enumerate() {
            cursor.start = turn.map_or(current(nth), |turn| turn[nth % 4]).to_word();
        }
    }
    Some(())
}

/// Returns the ticks that were left of it.
pub(in crate::play::engine) fn spend_fade(block: BlockMut, ticks: u64) -> u64 {
    let Some(head) = record_mut::<Head>(block.payload, 0) else { return 0 };
    let left = u64::from(head.fade_left);
    head.fade_left = left.saturating_sub(ticks) as u32;
    left
}

#[inline(never)]
pub(super) fn show<S: Scalar>(
    head: &Head,
    mut cursors: &[Cursor],
    mut channels: &[u32],
    bank: &[u8],
    (time, rising): (u32, bool),
    output: &mut Output<S>,
) -> Option<()> {
    let share = head.share(head.fade_elapsed());
    while let Some(first) = cursors.first() {
        let track = TimedTrack::<S>::at(bank, first.track, Shapes::ALL)?;
        let (own_cursors, own_channels) =
            (cursors.split_off(..track.width().max(1))?, channels.split_off(..track.width())?);
        for (value, &channel) in blend(&track.interval_shown(time, rising), own_cursors, time, share).zip(own_channels)
        {
            if output.owns(channel as usize) {
                output.hold(channel as usize, value, 1);
            }
        }
    }
    Some(())
}

/// What the clip's time and the fade's each add to a component's velocity. `cursors` start with its track's.
pub(super) fn velocity<S: Scalar>(
    head: &Head,
    segment: &Interval<S>,
    cursors: &[Cursor],
    component: usize,
    time: u32,
) -> [S::Velocity; 2] {
    let value = |time, elapsed| blend(segment, cursors, time, head.share(elapsed)).nth(component).unwrap_or(S::ZERO);
    let (elapsed, last) = (head.fade_elapsed(), head.fade_length.wrapping_sub(1));
    [segment.slope_of(time, &|time| value(time, elapsed)), slope_at(elapsed, last, &|elapsed| value(time, elapsed))]
}

/// A track's components when `share` of the fade is done.
fn blend<S: Scalar>(segment: &Interval<S>, cursors: &[Cursor], time: u32, share: S) -> impl Iterator<Item = S> {
    let start = |nth: usize| cursors.get(nth).map_or(S::ZERO, |cursor| S::from_word(cursor.start));
    let turned = (!segment.is_separable()).then(|| {
        let turn = rotation::slerp(from_fn(start), [S::ZERO, S::ZERO, S::ZERO, S::ONE], share);
        rotation::product(turn, segment.rotation(time))
    });
    (0..cursors.len()).map(move |nth| match turned {
        Some(turned) => turned[nth % 4],
        None if segment.kind.is_discrete() => segment.component(time, nth),
        None => S::lerp(start(nth), segment.component(time, nth), share),
    })
}

impl Head {
    fn fade_elapsed(&self) -> u32 {
        self.fade_length.wrapping_sub(self.fade_left)
    }

    /// A curve that overshoots is cut off, or it would take a number past the clip's.
    fn share<S: Scalar>(&self, elapsed: u32) -> S {
        let curve = Curve::from_code(self.fade_curve as u8).unwrap_or(Curve::Linear);
        Easing::<S>::Curve(curve).at_ticks(elapsed, self.fade_length).within_unit()
    }
}
