//! The block of a timed clip that is being played: a cursor for each channel, and the fade into it.

use core::array::from_fn;

use bytemuck::{Pod, Zeroable};

use super::output::Output;
use crate::built;
use crate::clip::{Clip, Marks, Segment, Shape, TimedTrack, Track, ValueKind};
use crate::math::{Curve, Easing, Scalar, Ticks, rotation};
use crate::play::Error;
use crate::play::lanes::{Course, has_come};
use crate::play::state::{Block, BlockMut, Builder, Payload, record_mut};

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
    /// How far the channel was from the clip when the fade began.
    difference: u32,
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
    cursors.iter().for_each(|cursor| digest(&[cursor.difference]));
    Some(())
}

/// Notes how far the channels' `values` are from the clip's at `time`, where it starts.
pub(super) fn begin_fade<S: Scalar>(block: BlockMut, bank: &[u8], time: u32, values: &[S]) -> Option<()> {
    let (_, mut cursors) = Parts::of_mut(block.payload, block.channels.len()).filter(|(head, _)| head.fade_left > 0)?;
    let mut channels = block.channels;
    while let Some(first) = cursors.first() {
        let track = TimedTrack::<S>::at(bank, first.track)?;
        let (own_cursors, own_channels) =
            (cursors.split_off_mut(..track.width().max(1))?, channels.split_off(..track.width())?);
        let current = |nth: usize| {
            own_channels.get(nth).and_then(|&channel| values.get(channel as usize)).copied().unwrap_or(S::ZERO)
        };
        let segment = track.segment_at(time)?;
        // A quaternion and its negative are one rotation; fade from the nearer.
        let is_opposed = !segment.is_separable() && S::opposed(from_fn(current), segment.rotation(time));
        for (nth, (cursor, start)) in own_cursors.iter_mut().zip(track.components(Ticks::new(time))).enumerate() {
            let current = if is_opposed { current(nth).negated() } else { current(nth) };
            cursor.difference = if segment.kind.is_discrete() { S::ZERO } else { current.minus(start) }.to_word();
        }
    }
    Some(())
}

pub(super) fn spend_fade(block: BlockMut, ticks: u64) {
    if let Some(head) = record_mut::<Head>(block.payload, 0) {
        head.fade_left = u64::from(head.fade_left).saturating_sub(ticks) as u32;
    }
}

/// The clip's own values at `time`, with no fade.
pub(super) fn values<S: Scalar>(block: &Block, bank: &[u8], time: u32, write: &mut dyn FnMut(usize, S)) -> Option<()> {
    let mut channels = block.channels.iter();
    for cursor in Parts::of(block)?.1.iter().filter(|cursor| cursor.component == 0) {
        for value in TimedTrack::at(bank, cursor.track)?.components(Ticks::new(time)) {
            write(*channels.next()? as usize, value);
        }
    }
    Some(())
}

/// The velocity of a channel as the clip's time rises. The fade's part is the same whichever way that goes, and
/// comes second.
pub(super) fn velocity<S: Scalar>(block: &Block, bank: &[u8], time: u32, channel: usize) -> Option<[S::Velocity; 2]> {
    let (head, cursors) = Parts::of(block)?;
    let cursor = cursors.get(block.channels.iter().position(|&own| own as usize == channel)?)?;
    let segment = TimedTrack::<S>::at(bank, cursor.track)?.segment_at(time)?;
    let own = segment.velocity(time, cursor.component as usize);
    if !built::FADES {
        return Some([own, Default::default()]);
    }
    let fade = Course::eased(S::from_word(cursor.difference), S::ZERO, head.fade_length, &head.fade_easing()?)?;
    Some([own, fade.velocity(head.fade_elapsed())])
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
        return show_fading(head, cursors, block.channels, bank, time, output);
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
        let track = TimedTrack::<S>::at(bank, cursor.track)?;
        cursor.keys_passed =
            track.keys_passed(time, cursor.keys_passed.wrapping_add(if rising { 1 } else { u32::MAX }));
        let segment = track.segment(cursor.keys_passed)?;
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
    segment: &Segment<S>,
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
fn steady_ticks<S: Scalar>(segment: &Segment<S>, time: u32, rising: bool) -> u64 {
    match segment.shape {
        Shape::Hold if rising => segment.end.map_or(u64::MAX, |end| end.wrapping_sub(time).into()),
        Shape::Hold => u64::from(time.wrapping_sub(segment.start)) + 1,
        _ => 1,
    }
}

#[inline(never)]
fn show_fading<S: Scalar>(
    head: &Head,
    mut cursors: &[Cursor],
    mut channels: &[u32],
    bank: &[u8],
    time: u32,
    output: &mut Output<S>,
) -> Option<()> {
    let share = head.fade_easing::<S>()?.at_ticks(head.fade_elapsed(), head.fade_length);
    while let Some(first) = cursors.first() {
        let track = TimedTrack::<S>::at(bank, first.track)?;
        let (own_cursors, own_channels) =
            (cursors.split_off(..track.width().max(1))?, channels.split_off(..track.width())?);
        let faded = || {
            let values = track.components(Ticks::new(time)).zip(own_cursors);
            values.map(|(value, cursor)| value.plus(S::lerp(S::from_word(cursor.difference), S::ZERO, share)))
        };
        let turned = (built::ROTATIONS && track.kind() == ValueKind::Rotation).then(|| {
            let mut faded = faded();
            rotation::normalize(from_fn(|_| faded.next().unwrap_or(S::ZERO)))
        });
        for (nth, (value, &channel)) in faded().zip(own_channels).enumerate() {
            let value = match turned {
                Some(turned) => turned[nth % 4],
                None if track.kind() == ValueKind::Color => value.within_unit(),
                None => value,
            };
            if output.owns(channel as usize) {
                output.hold(channel as usize, value, 1);
            }
        }
    }
    Some(())
}

impl Head {
    fn fade_elapsed(&self) -> u32 {
        self.fade_length.wrapping_sub(self.fade_left)
    }

    fn fade_easing<S: Scalar>(&self) -> Option<Easing<'static, S>> {
        Curve::from_code(self.fade_curve as u8).map(Easing::Curve)
    }
}
