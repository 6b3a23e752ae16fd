//! The block of a timed clip that is being played: a cursor for each channel.

mod fade;

use bytemuck::{Pod, Zeroable};

pub(super) use self::fade::{begin_fade, spend_fade};
use super::output::Output;
use crate::built;
use crate::clip::{Clip, Interval, Marks, Shape, Shapes, TimedTrack, Track};
use crate::math::{Curve, Scalar, Ticks};
use crate::play::Error;
use crate::play::lanes::{Course, has_come};
use crate::play::state::{Block, BlockMut, Builder, Payload};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Head {
    clip: u32,
    fade_length: u32,
    fade_left: u32,
    fade_curve: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Cursor {
    track: u32,
    /// This and `due` only save work, and fall behind while a lane follows its link.
    keys_passed: u32,
    due: u32,
    component: u32,
    /// Where the fade began: the channel's value, or for a rotation, the turn from the clip's to the channels'.
    start: u32,
}

type Parts = Payload<Head, Cursor>;

pub(super) fn write<S: Scalar>(out: &mut Builder, clip: &Clip<S>, fade: u32, curve: Curve) -> Result<(), Error> {
    out.put(Head { clip: clip.offset(), fade_length: fade, fade_left: fade, fade_curve: curve.code().into() })?;
    let write_cursors = |track: Track<S>| {
        (0..track.width() as u32)
            .try_for_each(|component| out.put(Cursor { track: track.offset(), component, ..Cursor::zeroed() }))
    };
    clip.tracks().try_for_each(write_cursors)
}

/// The clip that a block of either kind plays: both start with where it is.
pub(super) fn clip<'b, S: Scalar>(payload: &[u32], bank: &'b [u8]) -> Option<Clip<'b, S>> {
    Clip::at(bank, *payload.first()?)
}

pub(super) fn cues<'b, S: Scalar>(payload: &[u32], bank: &'b [u8]) -> Option<Marks<'b>> {
    clip::<S>(payload, bank).map(|clip| clip.cue_marks())
}

/// Gives `digest` the words that are logical state.
pub(super) fn digest(block: &Block, digest: &mut dyn FnMut(&[u32])) -> Option<()> {
    let (head, cursors) = Parts::of(block)?;
    digest(&[head.clip, head.fade_length, head.fade_left, head.fade_curve]);
    cursors.iter().for_each(|cursor| digest(&[cursor.start]));
    Some(())
}

/// The clip's own values at `time`, with no fade.
pub(super) fn values<S: Scalar>(block: &Block, bank: &[u8], time: u32, write: &mut dyn FnMut(usize, S)) -> Option<()> {
    let mut channels = block.channels.iter();
    for cursor in Parts::of(block)?.1.iter().filter(|cursor| cursor.component == 0) {
        for value in TimedTrack::at(bank, cursor.track, Shapes::ALL)?.components(Ticks::new(time)) {
            write(*channels.next()? as usize, value);
        }
    }
    Some(())
}

/// The velocity of a channel as the clip's time rises. The fade's part is the same whichever way that goes, and
/// comes second.
pub(super) fn velocity<S: Scalar>(block: &Block, bank: &[u8], time: u32, channel: usize) -> Option<[S::Velocity; 2]> {
    let (head, cursors) = Parts::of(block)?;
    let nth = block.channels.iter().position(|&own| own as usize == channel)?;
    let Cursor { track, component, .. } = *cursors.get(nth)?;
    let (segment, component) = (TimedTrack::<S>::at(bank, track, Shapes::ALL)?.interval_at(time), component as usize);
    if built::FADES && head.fade_left > 0 {
        return Some(fade::velocity(head, &segment, cursors.get(nth.checked_sub(component)?..)?, component, time));
    }
    Some([segment.velocity(time, component), Default::default()])
}

/// Sets every lane afresh.
pub(super) fn show<S: Scalar>(
    block: &mut BlockMut,
    (slot, bank): (u8, &[u8]),
    time: u32,
    rising: bool,
    output: &mut Output<S>,
) -> Option<()> {
    let cues = cues::<S>(block.payload, bank)?;
    let next_cue =
        if rising { cues.count_before(u64::from(time) + 1) } else { cues.count_before(time.into()).wrapping_sub(1) };
    if let Some(cue) = cues.time(next_cue) {
        output.wake_within(cue.abs_diff(time).into());
    }
    let (head, cursors) = Parts::of_mut(block.payload, block.channels.len())?;
    if built::FADES && head.fade_left > 0 {
        output.wake_within(1);
        return fade::show(head, cursors, block.channels, bank, (time, rising), output);
    }
    cursors.iter_mut().for_each(|cursor| cursor.due = output.now);
    cross_keys(block, (slot, bank), time, rising, output)
}

/// Sets afresh the lanes that are due.
#[inline]
pub(super) fn cross_keys<S: Scalar>(
    block: &mut BlockMut,
    (slot, bank): (u8, &[u8]),
    time: u32,
    rising: bool,
    output: &mut Output<S>,
) -> Option<()> {
    let mut latest_rotation = None;
    for (cursor, &channel) in Parts::of_mut(block.payload, block.channels.len())?.1.iter_mut().zip(block.channels) {
        let (channel, component) = (channel as usize, cursor.component as usize);
        if !output.owns(channel) {
            continue;
        }
        if !has_come(cursor.due, output.now) {
            output.armed = Some(channel);
            continue;
        }
        let track = TimedTrack::<S>::at(bank, cursor.track, Shapes::ALL)?;
        cursor.keys_passed =
            track.keys_passed(time, cursor.keys_passed.wrapping_add(if rising { 1 } else { u32::MAX }));
        let mut segment = track.interval(cursor.keys_passed);
        if !rising && segment.start == time {
            segment = track.interval_shown(time, rising);
        }
        cursor.due = match Course::of_segment(&segment, component) {
            Some(mut course) => {
                if let Some(link) = track.link(bank, cursor.keys_passed, component) {
                    course.link(link, slot, output.alarm());
                }
                output.follow(channel, &course, time.wrapping_sub(segment.start), rising)
            }
            None => {
                let value = sample(&segment, time, cursor, &mut latest_rotation);
                output.hold(channel, value, steady_ticks(&segment, time, rising))
            }
        };
    }
    Some(())
}

/// A cursor's value. A rotation is worked out once for its four.
#[inline(never)]
fn sample<S: Scalar>(
    segment: &Interval<S>,
    time: u32,
    cursor: &Cursor,
    latest_rotation: &mut Option<(u32, [S; 4])>,
) -> S {
    if segment.is_separable() {
        return segment.component(time, cursor.component as usize);
    }
    latest_rotation.take_if(|(track, _)| *track != cursor.track);
    latest_rotation.get_or_insert_with(|| (cursor.track, segment.rotation(time))).1[cursor.component as usize % 4]
}

/// How long a value that no lane can follow stays as it is.
fn steady_ticks<S: Scalar>(segment: &Interval<S>, time: u32, rising: bool) -> u64 {
    match segment.shape() {
        Shape::Hold if rising => segment.end.map_or(u64::MAX, |end| end.wrapping_sub(time).into()),
        Shape::Hold => time.wrapping_sub(segment.start).into(),
        _ => 1,
    }
}
