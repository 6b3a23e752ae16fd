//! Clips in step, mixed by a parameter.
//!
//! A pass lasts as long as the clips' durations, mixed likewise. If that followed the parameter from moment to moment,
//! the size of steps would change it. So it is set afresh at each sixtieth of a second, while the mix that is *shown*
//! follows the parameter at once.

use super::source::{duration_of, fitted};
use super::state::{LayerRef, Mix, Point, ROOT_MOTION, Source, layer_at, plan_mut, plan_of};
use crate::clip::{Bank, Marks};
use crate::engine::{Channel, Code, Emitter, EngineMut, Flags, PassSpan, Place, Position, Record, Slot, View};
use crate::math::joint::WIDE_BITS;
use crate::math::{Q16, Scalar, wide};

/// A channel's value within its limits, unless it has been removed.
pub fn read<S: Scalar>(view: &View, channel: Channel) -> Option<S> {
    let index = view.find_channel(channel).ok()?;
    Some(S::from_word(view.limits(index).clamp::<S>(view.channels.value(index))))
}

/// The same in the middle of an advance, whether or not its owner has been looked at yet.
fn read_now<S: Scalar>(view: &View, channel: Channel) -> Option<S> {
    let index = view.find_channel(channel).ok()?;
    let mut value = view.channels.value(index);
    if let Some(owner) = view.channels.owner(index).map(|owner| view.record(owner)).filter(|owner| !owner.is_stepped())
        && let Position { place, delay: 0 } = owner.position(view.clock(owner.clock))
    {
        let (cycle, forward) = (owner.cycle(), owner.is_forward());
        let has_ended = cycle.distance_to_end(place, forward) == Some(0);
        let moment = if has_ended { cycle.last_moment(place, forward) } else { cycle.moment(place, forward) };
        view.values_at(owner, moment, &mut |written, word| value = if written == index { word } else { value });
    }
    Some(S::from_word(view.limits(index).clamp::<S>(value)))
}

/// The one or two clips that a parameter lies at or between.
pub fn mix_at<S: Scalar>(points: &[Point], parameter: S) -> Option<Mix> {
    let position = |point: &Point| S::from_word(point.position);
    let passed = points.iter().take_while(|point| position(point) <= parameter).count();
    let below = points.get(passed.saturating_sub(1))?;
    Some(match points.get(passed).filter(|_| position(below) < parameter) {
        Some(above) => {
            let weight = S::line([position(below), S::ZERO], [position(above), S::ONE], parameter);
            Mix { clips: [below.clip, above.clip], weight: weight.within_unit().to_word() }
        }
        None => Mix { clips: [below.clip, 0], weight: 0 },
    })
}

/// A layer's source, between advances.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn shown<S: Scalar>(view: &View, own: &LayerRef) -> Source {
    let plan = view.channels.owner(own.channel).and_then(|owner| plan_of(view, view.record(owner)));
    let mix = plan
        .filter(|(_, points)| !points.is_empty())
        .and_then(|(plan, points)| mix_at(points, read::<S>(view, plan.parameter)?));
    Source { mix: mix.unwrap_or(own.layer.to.mix), ..own.layer.to }
}

/// The mix of a playback at this instant, if it is a blend whose parameter is still there.
#[inline(never)]
pub fn mix_now<S: Scalar>(view: &View, record: &Record) -> Option<Mix> {
    let (plan, points) = plan_of(view, record).filter(|(_, points)| !points.is_empty())?;
    mix_at(points, read_now::<S>(view, plan.parameter)?)
}

/// The length of a mix's pass, which is now `length`, and the clip whose cues it has.
#[inline]
fn pace_of<S: Scalar>(bank: &[u8], mix: Mix, length: u32) -> (u32, u32) {
    let weight = ((S::from_word(mix.weight).to_wide() >> (WIDE_BITS - 16)) as u32).min(1 << 16);
    let duration = |clip: u32| {
        Bank::<Q16>::unsampled(bank).clip_at(clip).filter(|_| clip != 0).map_or(0, |clip| duration_of(&clip))
    };
    // A clip that takes no time is a pose, which fits any pass.
    let length = match mix.clips.map(duration) {
        [0, 0] => length,
        [only, 0] | [0, only] => only,
        [first, second] => ((wide::multiply(first, (1 << 16) - weight) + wide::multiply(second, weight)) >> 16) as u32,
    };
    (length, mix.clips[usize::from(weight > 1 << 15 && mix.clips[1] != 0)])
}

/// Whether a step would change nothing: the playback has no root to mark, and is paced for the mix of this instant.
#[inline]
pub fn is_steady<S: Scalar>(view: &View, slot: Slot) -> bool {
    let record = view.record(slot);
    let is_paced = || {
        let plan = plan_of(view, record)?.0;
        let layer = layer_at(view, plan.layer).map(|own| own.layer).filter(|layer| !layer.has(ROOT_MOTION))?;
        let mix = mix_now::<S>(view, record).filter(|&mix| mix == layer.to.mix && layer.to.length == plan.length)?;
        Some(pace_of::<S>(view.bank(record.bank()), mix, plan.length) == (plan.length, record.pooled().clip))
    };
    is_paced().unwrap_or(false)
}

/// Gives a playback that has been caught up the pass and the cues of a mix, and keeps its phase.
#[inline(never)]
pub fn retime<S: Scalar>(engine: &mut EngineMut, slot: Slot, mix: Mix) -> Option<()> {
    let mut record = *engine.record(slot);
    let bank = engine.bank(record.bank());
    let plan = plan_mut(engine, &record)?;
    let old = plan.length;
    (plan.length, record.pooled_mut().clip) = pace_of::<S>(bank, mix, old);
    let (new, clock) = (plan.length, engine.clock(record.clock));
    if new != old {
        let Position { place, delay } = record.position(clock);
        let time = Cues::of(bank, &record, old)?.refitted(record.cycle().time(place) as u32, new);
        let fade = if record.is_forward() { record.pooled().fade_left } else { 0 };
        record.pooled_mut().length = if record.repeats() { new } else { new.max(time.saturating_add(fade)) };
        if delay == 0 {
            // Mirroring is its own inverse.
            let offset = record.cycle().time(Place { offset: time.into(), ..place });
            record.set_place(Place { offset, ..place }, record.own_time(clock));
        }
        if record.flags.has(Flags::FOLLOWED) {
            engine.forget_plan();
        }
    }
    engine.update(slot, |own| *own = record);
    Some(())
}

/// The cues of a playback's clip, or of the one with the most weight, fitted into its pass.
#[derive(Clone, Copy)]
pub struct Cues<'a> {
    marks: Marks<'a>,
    duration: u32,
    length: u32,
}

impl<'a> Cues<'a> {
    pub fn of(bank: &'a [u8], record: &Record, length: u32) -> Option<Self> {
        let clip = Bank::<Q16>::unsampled(bank).clip_at(record.pooled().clip)?;
        Some(Self { marks: clip.cue_marks(), duration: duration_of(&clip), length })
    }

    /// The first time of the pass at which the clip has reached one of its own.
    pub fn reached(&self, time: u32) -> u32 {
        let last = wide::multiply(time, self.length).checked_sub(1);
        last.map_or(0, |last| wide::divide(last, self.duration).saturating_add(1))
    }

    fn time(&self, index: usize) -> Option<u32> {
        self.marks.time(index).map(|time| self.reached(time))
    }

    fn count_before(&self, time: u64) -> usize {
        let own = |last: u64| u64::from(fitted(last.min(u32::MAX.into()) as u32, self.length, self.duration)) + 1;
        self.marks.count_before(time.checked_sub(1).map_or(0, own))
    }

    /// A time in a pass of another length, on the same side of each cue, so that rounding neither repeats nor skips one.
    fn refitted(&self, time: u32, length: u32) -> u32 {
        let (other, before) = (Self { length, ..*self }, self.count_before(time.into()));
        if let Some(beyond) = time.checked_sub(self.length) {
            return length.saturating_add(beyond);
        }
        let (earliest, next) =
            (other.time(before.wrapping_sub(1)).map_or(0, |cue| cue.saturating_add(1)), other.time(before));
        match next {
            Some(cue) if self.time(before) == Some(time) => cue,
            _ => fitted(time, self.length, length).max(earliest).min(next.unwrap_or(length).saturating_sub(1)),
        }
    }

    pub fn emit(&self, bank: &[u8], slot: u8, span: PassSpan, emitter: &mut Emitter) {
        // The cues that lie before the span's first instant, or if it falls, not after it.
        let below = self.count_before(span.from.saturating_add((span.includes_from != span.rising).into()));
        let (mut index, step) = if span.rising { (below, 1) } else { (below.wrapping_sub(1), usize::MAX) };
        while let Some(distance) = self.time(index).and_then(|time| span.meets(time.into()))
            && let Some(name) = self.marks.name_offset(bank, index)
        {
            emitter.emit(Code::CLIP_CUE, distance, slot, name);
            index = index.wrapping_add(step);
        }
    }
}
