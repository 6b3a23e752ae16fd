//! What mirrors the channels: their values after the advance before, those within their limits, and the host's variables.

use core::ops::Range;

use super::EngineMut;
use super::capacity::Capacity;
use super::channels::Binding;
use super::driver::{Mirrors, Push};
use super::event::CancelReason;
use super::host::WordHost;
use super::limits::{Limiter, Limits, Rounding};
use super::sleep::quiet_time_when_limited;
use super::status::Quiet;
use super::tables::{Extras, Sizes};
use crate::math::Scalar;
use crate::store::{Exclusive, Shared};

pub const CHANGES: Mirrors = Mirrors {
    pull: |_, _| {},
    push: |_, _, _, _| {},
    note_changes: |engine| note_changes(engine, as_it_is),
    quiet_time: |head, words| has_news(&head.capacity, words, as_it_is).then_some(Quiet::NOT_AT_ALL),
    read: |_, _, _, value| value,
    launched: |_, _| {},
    limiter: None,
};

pub const fn bindings<S: Scalar>() -> &'static Mirrors {
    &const { Mirrors { pull: pull::<S>, push, ..CHANGES } }
}

pub const fn limited<S: Scalar>(limiter: &'static Limiter) -> Mirrors {
    Mirrors {
        pull: |engine, channel| {
            pull::<S>(engine, channel);
            let push = channel.map_or(Push::Changed, Push::IfChanged);
            limit::<S>(engine.channels.values, &mut Extras::of(&mut *engine.extras, &engine.head.capacity), push);
        },
        push: push_limited::<S>,
        note_changes: |engine| note_changes(engine, within_limits::<S>),
        quiet_time: |head, words| match has_news(&head.capacity, words, within_limits::<S>) {
            true => Some(Quiet::NOT_AT_ALL),
            false => Some(quiet_time_when_limited(head, words)),
        },
        read: |head, words, channel, value| {
            Extras::among(words, &head.capacity).limits.get(channel).map_or(value, |limits| limits.clamp::<S>(value))
        },
        launched: |engine, slot| {
            if let (Some(limiter), Some(record)) = (engine.head.drivers.limiter(), engine.playbacks.get_mut(slot.0)) {
                let (channel, law) = (record.channel(), record.law());
                (limiter.shorten)(engine.head, engine.extras, channel, law, &mut record.segment, Rounding::None);
            }
        },
        limiter: Some(limiter),
    }
}

/// What is read of a value, and whether that looks different from what was read before.
type Sighting = (u32, bool);

fn as_it_is(_: Option<&Limits>, before: u32, value: u32) -> Sighting {
    (value, value != before)
}

fn within_limits<S: Scalar>(limits: Option<&Limits>, before: u32, value: u32) -> Sighting {
    let limits = limits.copied().unwrap_or_default();
    let now = limits.clamp::<S>(value);
    (now, now != before && limits.resolve::<S>(now) != limits.resolve::<S>(before))
}

#[inline(always)]
fn note_changes(engine: &mut EngineMut, sight: impl Fn(Option<&Limits>, u32, u32) -> Sighting) {
    if engine.is_between_frames {
        return;
    }
    let values = core::mem::take(&mut engine.channels.values);
    let Extras { previous, mut changed, limits, .. } = engine.extras_mut();
    for (channel, (previous, &value)) in previous.iter_mut().zip(&*values).enumerate() {
        let (now, has_changed) = sight(limits.get(channel), *previous, value);
        *previous = now;
        changed.set(channel, has_changed);
    }
    engine.channels.values = values;
}

#[inline(always)]
fn has_news(capacity: &Capacity, words: &[u32], sight: impl Fn(Option<&Limits>, u32, u32) -> Sighting) -> bool {
    let (sizes, from) = (Sizes::of(capacity), |start: usize| words.get(start..).unwrap_or_default());
    let Extras::<Shared> { previous, limits, .. } = Extras::of(from(sizes.total()), capacity);
    let mut pairs = previous.iter().zip(from(sizes.before_values())).enumerate();
    pairs.any(|(channel, (&previous, &value))| sight(limits.get(channel), previous, value).1)
}

/// Notices if the host has written, or lost, the variable that a channel is bound to.
fn pull<S: Scalar>(engine: &mut EngineMut, channel: Option<usize>) {
    match channel {
        Some(channel) => pull_each::<S>(engine, channel..channel + 1),
        None => engine.edit(|engine| pull_each::<S>(engine, 0..engine.channels.values.len())),
    }
}

fn pull_each<S: Scalar>(engine: &mut EngineMut, channels: Range<usize>) {
    for channel in channels {
        let (host, held) = (engine.host, engine.channels.value(channel));
        let Some(binding) = engine.extras_mut().bindings.get_mut(channel).filter(|binding| binding.is_bound != 0)
        else {
            continue;
        };
        match host.read(binding.variable) {
            Some(found) if found == binding.read_back => {}
            Some(found) => {
                // The host wins even with a number that a channel cannot hold.
                let value = S::from_word(found).admit().map_or(held, S::to_word);
                (binding.written, binding.read_back) = (value, found);
                engine.overwrite(channel, value, CancelReason::Overwritten);
            }
            None => {
                binding.is_bound = 0;
                engine.overwrite(channel, held, CancelReason::Unavailable);
            }
        }
    }
}

fn push(words: &mut [u32], capacity: &Capacity, host: &mut dyn WordHost, push: Push) {
    let (values, extras) = split(words, capacity);
    write_variables(extras.bindings, values, host, push);
}

fn push_limited<S: Scalar>(words: &mut [u32], capacity: &Capacity, host: &mut dyn WordHost, push: Push) {
    let (values, mut extras) = split(words, capacity);
    limit::<S>(values, &mut extras, push);
    write_variables(extras.bindings, extras.limited, host, push);
}

/// Brings the values within their limits up to date.
fn limit<S: Scalar>(values: &[u32], extras: &mut Extras<Exclusive>, push: Push) {
    let ((first, count), own) = (channels_of(push), extras.limited.iter_mut().zip(&*extras.limits));
    for ((limited, limits), &value) in own.zip(values).skip(first).take(count) {
        *limited = limits.clamp::<S>(value);
    }
}

/// The words from the values on, and the extras.
#[inline(always)]
fn split<'a>(words: &'a mut [u32], capacity: &Capacity) -> (&'a [u32], Extras<Exclusive<'a>>) {
    let sizes = Sizes::of(capacity);
    let (tables, extras) = words.split_at_mut_checked(sizes.total()).unwrap_or_default();
    (tables.get(sizes.before_values()..).unwrap_or_default(), Extras::of(extras, capacity))
}

/// The first, and how many.
#[inline(always)]
fn channels_of(push: Push) -> (usize, usize) {
    if let Push::One(channel) | Push::IfChanged(channel) = push { (channel, 1) } else { (0, usize::MAX) }
}

fn write_variables(bindings: &mut [Binding], values: &[u32], host: &mut dyn WordHost, push: Push) {
    let (first, count) = channels_of(push);
    for (binding, &value) in bindings.iter_mut().zip(values).skip(first).take(count) {
        if binding.is_bound != 0 && (matches!(push, Push::One(_) | Push::All) || binding.written != value) {
            host.write(binding.variable, value);
            (binding.written, binding.read_back) = (value, host.read(binding.variable).unwrap_or(binding.read_back));
        }
    }
}
