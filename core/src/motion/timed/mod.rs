//! Timed clips: a cursor for each channel, which gives its lane the segment between two keys.

mod ahead;
mod fade;
mod phase;
mod reload;
mod state;

use bytemuck::Zeroable;

pub use self::ahead::ahead;
pub use self::fade::set_fade;
pub use self::phase::start_at;
pub use self::reload::{carry_over, payload_words, retime};
use self::state::{Cursor, Fade, PLAIN, ROTATIONS, SPLINES, track};
use super::spline;
use crate::clip::{Clip, Contents, Interval, Shape, ValueKind};
use crate::engine::{
    BlockMut, Code, Digest, Driver, Emission, Emitter, EngineMut, Error, Flags, Handover, Misfit, Moment, Options,
    Output, PassSpan, Query, Reading, Record, Slot, Time, Timed, Timing, View, Way, Write, read_on_timeline, require,
    wake_on_timeline,
};
use crate::lanes::{Kind, Law, has_come, link};
use crate::math::{Curve, Easing, Q16, Scalar, Segment, Ticks, wide};
use crate::store::{Builder, NoRoom};

/// The driver for the clips of a bank that holds no more than this.
#[inline(always)]
pub const fn driver<S: Scalar>(contents: Contents) -> &'static Driver {
    match (contents.has_rotations(), contents.has_splines()) {
        (true, _) => &const { of_tier::<S, ROTATIONS>() },
        (false, true) => &const { of_tier::<S, SPLINES>() },
        (false, false) => &const { of_tier::<S, PLAIN>() },
    }
}

const fn of_tier<S: Scalar, const TIER: u8>() -> Driver {
    let timed = Timed {
        wake: wake::<S, TIER>,
        evaluate: |engine, slot| engine.output(slot, None, evaluate::<S, TIER>),
        values: values::<S, TIER>,
        emit,
        jumped: fade::start::<S, TIER>,
        unseen: None,
        rotations: None,
    };
    Driver {
        kind: Kind::TIMED,
        tier: TIER,
        inherit: phase::note,
        begin: |engine, slot| {
            engine.update(slot, Record::enter);
            phase::enter(engine, slot);
            fade::start::<S, TIER>(engine, slot);
        },
        read: read::<S, TIER>,
        digest,
        time: Time::Timed(timed),
    }
}

/// Gives a draft the length of its pass and of its fade.
pub fn draft(draft: &mut Record, duration: Ticks, timing: Timing, options: &Options) -> Result<(), Error> {
    let (duration, mut fade) = (duration.get(), options.fade.get());
    require(fade <= i32::MAX as u32, Error::TooLong)?;
    require(fade == 0 || !options.holds_start, Misfit::FadeHold)?;
    draft.flags.set(Flags::SHOWS_IN_DELAY, options.holds_start);
    // A fade must not be cut off by the end: a single forward pass waits for it, and others shorten it.
    if timing.repeat > 0 || (options.is_reversed && !timing.is_endless) {
        fade = wide::multiply(duration, u32::from(timing.repeat) + 1).min(fade.into()) as u32;
    }
    let pooled = draft.pooled_mut();
    (pooled.length, pooled.fade_left) = (if timing.loops() { duration } else { duration.max(fade) }, fade);
    require(pooled.length > 0 || !timing.is_endless, Error::EndlessZeroLength)
}

pub fn write(out: &mut Builder, clip: &Clip<Q16>, options: &Options) -> Result<(), NoRoom> {
    for track in clip.tracks() {
        for component in 0..track.width() as u32 {
            out.put(Cursor { track: track.offset(), component, ..Cursor::zeroed() })?;
        }
    }
    let (holds_start, is_in_phase) = (options.holds_start.into(), options.is_in_phase.into());
    out.put(Fade { length: 0, curve: options.fade_curve.code().into(), holds_start, is_in_phase })
}

/// Before its alarm, all that can be due of a clip is a track's next key.
fn wake<S: Scalar, const TIER: u8>(engine: &mut EngineMut, slot: Slot, emission: Emission) {
    let record = engine.record(slot);
    match record.pooled().alarm {
        alarm if has_come(alarm, engine.clock(record.clock).now) => wake_on_timeline(engine, slot, emission),
        alarm => engine.output(slot, Some(alarm), |output, block, moment| {
            cross_keys::<S, TIER>(output, block, moment, false);
        }),
    }
}

fn evaluate<S: Scalar, const TIER: u8>(output: &mut Output, block: BlockMut, moment: Moment) {
    if output.is_delayed {
        return hold_start::<S, TIER>(output, block, moment.time as u32);
    }
    let Some(cues) = Clip::<Q16>::at(output.bank, output.record.pooled().clip).map(|clip| clip.cue_marks()) else {
        return;
    };
    let next_cue = match moment.is_rising() {
        true => cues.count_before(moment.time + 1),
        false => cues.count_before(moment.time).wrapping_sub(1),
    };
    if let Some(cue) = cues.time(next_cue) {
        output.wake_within(cue.abs_diff(moment.time as u32).into());
    }
    if output.record.pooled().fade_left > 0 {
        output.wake_within(1);
        return fade::evaluate::<S, TIER>(output, block, moment);
    }
    cross_keys::<S, TIER>(output, block, moment, true);
}

#[inline(never)]
fn hold_start<S: Scalar, const TIER: u8>(output: &mut Output, block: BlockMut, time: u32) {
    let channels = block.channels;
    let Some((cursors, _)) = block.cursors::<Cursor, Fade>() else { return };
    each_value::<S, TIER>(output.bank, cursors, channels, time, &mut |channel, value| {
        if output.owns(channel) {
            output.hold(channel, value, u64::MAX);
        }
    });
}

/// Sets afresh the lanes that are due, or all.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
fn cross_keys<S: Scalar, const TIER: u8>(output: &mut Output, block: BlockMut, moment: Moment, is_for_all: bool) {
    let (time, rising, channels) = (moment.time as u32, moment.is_rising(), block.channels);
    let Some((cursors, _)) = block.cursors::<Cursor, Fade>() else { return };
    let mut latest_rotation = None;
    for (cursor, &channel) in cursors.iter_mut().zip(channels) {
        let (channel, component) = (channel as usize, cursor.component as usize);
        if !output.owns(channel) {
            continue;
        }
        if !is_for_all && !has_come(cursor.due, output.now) {
            output.armed = Some(channel);
            continue;
        }
        let Some(track) = track::<S, TIER>(output.bank, cursor) else { return };
        let guess = cursor.keys_passed.wrapping_add(if rising { 1 } else { u32::MAX });
        cursor.keys_passed = track.keys_passed(time, guess);
        let mut interval = track.interval(cursor.keys_passed);
        if !rising && interval.start == time {
            interval = track.interval_shown(time, rising);
        }
        let elapsed = time.wrapping_sub(interval.start);
        cursor.due = if let Some(mut segment) = segment::<S, TIER>(&interval, component) {
            let mut way = Way::of(rising);
            if let Some(next) = track.link(output.bank, cursor.keys_passed, component).filter(|_| rising) {
                link(&mut segment.1, next, output.record.bank(), output.alarm());
                way = Way::Linked;
            }
            output.follow(channel, &segment, elapsed, way)
        } else {
            let steady = match (interval.is_held(), rising) {
                (true, true) => interval.end.map_or(u64::MAX, |end| end.wrapping_sub(time).into()),
                (true, false) => elapsed.into(),
                (false, _) => 1,
            };
            let value = if TIER < ROTATIONS || interval.is_separable() {
                interval.component(time, component)
            } else {
                // A rotation is worked out once for its four.
                latest_rotation.take_if(|(track, _)| *track != cursor.track);
                latest_rotation.get_or_insert_with(|| (cursor.track, interval.rotation(time))).1[component % 4]
            };
            output.hold(channel, value.to_word(), steady)
        };
    }
}

/// One component of an interval, unless no kernel follows it and it must be sampled instead.
#[inline(always)]
fn segment<S: Scalar, const TIER: u8>(interval: &Interval<S>, component: usize) -> Option<(Law, Segment)> {
    let length = interval.end?.wrapping_sub(interval.start);
    let (law, parameters) = match (interval.kind, interval.curve()) {
        (ValueKind::Rotation, _) => return None,
        // It may overshoot, and no kernel clamps.
        (ValueKind::Color, curve) if curve != Some(Curve::Linear) => return None,
        (_, Some(curve)) => (Law { kind: Kind::CURVE, variant: curve.code() }, [S::rate(length), 0, 0, 0]),
        _ if TIER < SPLINES => return None,
        _ => {
            let (law, numbers) = match interval.shape() {
                Shape::Eased(Easing::Bezier(bezier)) => (spline::EASED, bezier.points()),
                Shape::Bezier { handles } => (spline::BEZIER, handles.four(component)),
                Shape::Hermite { leave, arrive } => {
                    (spline::HERMITE, [leave.get(component), arrive.get(component), S::ZERO, S::ZERO])
                }
                _ => return None,
            };
            (law, bytemuck::must_cast(numbers))
        }
    };
    let (from, to) = (interval.from.get(component).to_word(), interval.to.get(component).to_word());
    Some((law, Segment { length, from, to, parameters }))
}

/// The clip's own values, with no fade.
fn values<S: Scalar, const TIER: u8>(view: &View, record: &Record, moment: Moment, write: Write) {
    let block = view.block(record);
    if let Some((cursors, _)) = block.cursors::<Cursor, Fade>() {
        each_value::<S, TIER>(view.bank(record.bank()), cursors, block.channels, moment.time as u32, write);
    }
}

#[inline(never)]
fn each_value<S: Scalar, const TIER: u8>(bank: &[u8], cursors: &[Cursor], channels: &[u32], time: u32, write: Write) {
    for (cursor, &channel) in cursors.iter().zip(channels) {
        if let Some(track) = track::<S, TIER>(bank, cursor) {
            write(channel as usize, track.interval_at(time).value(time, cursor.component as usize).to_word());
        }
    }
}

fn emit(record: &Record, _: &[u32], bank: &[u8], span: PassSpan, emitter: &mut Emitter) {
    let Some(cues) = Clip::<Q16>::at(bank, record.pooled().clip).map(|clip| clip.cue_marks()) else { return };
    // The cues that lie before the span's first instant, or if it falls, not after it.
    let below = cues.count_before(span.from + u64::from(span.includes_from != span.rising));
    let (mut index, step) = if span.rising { (below, 1) } else { (below.wrapping_sub(1), usize::MAX) };
    while let Some(distance) = cues.time(index).and_then(|time| span.meets(time.into()))
        && let Some(name) = cues.name_offset(bank, index)
    {
        emitter.emit(Code::CLIP_CUE, distance, record.bank(), name);
        index = index.wrapping_add(step);
    }
}

fn read<S: Scalar, const TIER: u8>(view: &View, record: &Record, query: Query) -> Option<Handover> {
    let block = view.block(record);
    let (cursors, fade) = block.cursors::<Cursor, Fade>()?;
    let nth = block.place_of(query.channel)?;
    let component = cursors.get(nth)?.component as usize;
    let cursors = cursors.get(nth.checked_sub(component)?..)?;
    let track = track::<S, TIER>(view.bank(record.bank()), cursors.first()?)?;
    read_on_timeline(view, record, query, &|cycle, place, moment| {
        let (time, forward) = (moment.time as u32, record.is_forward());
        let interval = track.interval_at(time);
        // The fade's part is the same whichever way the clip's time goes.
        let (of_clip, of_fade) = match record.pooled().fade_left {
            0 => (interval.velocity(time, component), Default::default()),
            left => fade::velocity::<S, TIER>(fade, left, &interval, cursors, component, time),
        };
        let is_waiting_for_fade = cycle.distance_to_end(place, forward) == Some(0);
        let of_clip = if is_waiting_for_fade { Default::default() } else { of_clip };
        let velocity =
            S::add_velocities(query.scale::<S>(of_clip, moment.is_rising()), query.scale::<S>(of_fade, true));
        Some(Reading { handover: Handover::plain::<S>(velocity), is_setting_off: cycle.room(place, !forward) == 0 })
    })
}

fn digest(view: &View, slot: Slot, digest: Digest) {
    if let Some((cursors, fade)) = view.block(view.record(slot)).cursors::<Cursor, Fade>() {
        digest(bytemuck::must_cast_ref::<_, [u32; 2]>(fade));
        cursors.iter().for_each(|cursor| digest(&[cursor.start]));
    }
}
