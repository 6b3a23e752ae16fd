//! The fade into a timed clip.
//!
//! A number is a blend of where it started and the clip's value, and so stays between them. A blend of rotations
//! would flip when the clip passed the far side, so a rotation is the clip's own, with an extra turn that shrinks.

use core::array::from_fn;

use super::state::{Cursor, Fade, ROTATIONS, track};
use crate::clip::Interval;
use crate::engine::{BlockMut, EngineMut, Moment, Output, Record, Slot};
use crate::math::{Curve, Scalar, rotation, slope_at};

/// Gives a playback a fade in the place of any that it has. It starts at the next jump.
pub fn set_fade(engine: &mut EngineMut, slot: Slot, length: u32, curve: Curve) {
    let Some(pooled) = engine.playbacks.get_mut(slot.0).map(Record::pooled_mut) else { return };
    if let Some((_, fade)) = BlockMut::of(engine.pool.body_mut(pooled.block), pooled).cursors::<Cursor, Fade>() {
        (pooled.fade_left, fade.curve) = (length, curve.code().into());
    }
}

/// Starts what is left of a fade afresh, from the channels' values to where the clip now is.
pub fn start<S: Scalar, const TIER: u8>(engine: &mut EngineMut, slot: Slot) {
    let record = *engine.record(slot);
    if record.pooled().fade_left == 0 {
        return;
    }
    let moment = record.cycle().moment(record.position(engine.clock(record.clock)).place, record.is_forward());
    let (time, bank) = (moment.time as u32, engine.bank(record.bank()));
    let block = BlockMut::of(engine.pool.body_mut(record.pooled().block), record.pooled());
    let channels = block.channels;
    let Some((cursors, fade)) = block.cursors::<Cursor, Fade>() else { return };
    fade.length = record.pooled().fade_left;
    let current =
        |nth: usize| S::from_word(channels.get(nth).map_or(0, |&channel| engine.channels.value(channel as usize)));
    for (nth, cursor) in cursors.iter_mut().enumerate() {
        let track = track::<S, TIER>(bank, cursor).filter(|_| TIER >= ROTATIONS);
        let interval = track.map(|track| track.interval_shown(time, moment.is_rising()));
        let start = interval.filter(|interval| !interval.is_separable()).map_or(current(nth), |interval| {
            let ([x, y, z, w], first) = (interval.rotation(time), nth.wrapping_sub(cursor.component as usize));
            let now = from_fn(|axis| current(first.wrapping_add(axis)));
            let turn = rotation::product(now, [x.negated(), y.negated(), z.negated(), w]);
            let component = turn[cursor.component as usize % 4];
            if turn[3] < S::ZERO { component.negated() } else { component }
        });
        cursor.start = start.to_word();
    }
}

#[inline(never)]
pub fn evaluate<S: Scalar, const TIER: u8>(output: &mut Output, block: BlockMut, moment: Moment) {
    let (time, mut channels) = (moment.time as u32, block.channels);
    let Some((cursors, fade)) = block.cursors::<Cursor, Fade>() else { return };
    let (share, mut cursors) = (fade.share(fade.length.wrapping_sub(output.record.pooled().fade_left)), &*cursors);
    while let Some(track) = cursors.first().and_then(|first| track::<S, TIER>(output.bank, first))
        && let (Some(own), Some(channels)) =
            (cursors.split_off(..track.width().max(1)), channels.split_off(..track.width()))
    {
        let interval = track.interval_shown(time, moment.is_rising());
        let turned = turned::<S, TIER>(&interval, own, time, share);
        for (nth, &channel) in channels.iter().enumerate() {
            if output.owns(channel as usize) {
                output.hold(channel as usize, blend(&interval, own, nth, time, share, turned).to_word(), 1);
            }
        }
    }
}

/// What the clip's time and the fade's each add to a component's velocity. `cursors` start with its track's.
pub fn velocity<S: Scalar, const TIER: u8>(
    fade: &Fade,
    left: u32,
    interval: &Interval<S>,
    cursors: &[Cursor],
    component: usize,
    time: u32,
) -> (S::Velocity, S::Velocity) {
    let value =
        |time, elapsed| value::<S, TIER>(fade, fade.length.wrapping_sub(elapsed), interval, cursors, component, time);
    let (elapsed, last) = (fade.length.wrapping_sub(left), fade.length.wrapping_sub(1));
    (interval.slope_of(time, &|time| value(time, elapsed)), slope_at(elapsed, last, &|elapsed| value(time, elapsed)))
}

/// A component's value with `left` of the fade to go. `cursors` start with its track's.
pub fn value<S: Scalar, const TIER: u8>(
    fade: &Fade,
    left: u32,
    interval: &Interval<S>,
    cursors: &[Cursor],
    component: usize,
    time: u32,
) -> S {
    let share = fade.share(fade.length.wrapping_sub(left));
    blend(interval, cursors, component, time, share, turned::<S, TIER>(interval, cursors, time, share))
}

/// A track's value when `share` of the fade is done, if it is a rotation.
#[inline(always)]
fn turned<S: Scalar, const TIER: u8>(
    interval: &Interval<S>,
    cursors: &[Cursor],
    time: u32,
    share: S,
) -> Option<[S; 4]> {
    (TIER >= ROTATIONS && !interval.is_separable()).then(|| {
        let turn = rotation::slerp(from_fn(|axis| start_of(cursors, axis)), [S::ZERO, S::ZERO, S::ZERO, S::ONE], share);
        rotation::product(turn, interval.rotation(time))
    })
}

/// One of a track's components likewise.
fn blend<S: Scalar>(
    interval: &Interval<S>,
    cursors: &[Cursor],
    nth: usize,
    time: u32,
    share: S,
    turned: Option<[S; 4]>,
) -> S {
    match turned {
        Some(turned) => turned[nth % 4],
        None if interval.kind.is_discrete() => interval.component(time, nth),
        None => S::lerp(start_of(cursors, nth), interval.component(time, nth), share),
    }
}

fn start_of<S: Scalar>(cursors: &[Cursor], nth: usize) -> S {
    S::from_word(cursors.get(nth).map_or(0, |cursor| cursor.start))
}

impl Fade {
    /// A curve that overshoots is cut off, or it would take a number past the clip's.
    fn share<S: Scalar>(&self, elapsed: u32) -> S {
        let curve = Curve::from_code(self.curve as u8).unwrap_or(Curve::Linear);
        S::ease_block(curve, &[S::progress(elapsed, S::rate(self.length))])[0].within_unit()
    }
}
