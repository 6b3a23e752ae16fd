//! What mirrors the channels: their values after the advance before, and the host's variables.

use core::ops::Range;

use super::EngineMut;
use super::capacity::Capacity;
use super::driver::{Mirrors, Push};
use super::event::CancelReason;
use super::host::WordHost;
use super::tables::{Extras, Sizes};
use crate::math::Scalar;
use crate::store::{Exclusive, Shared};

pub static CHANGES: Mirrors = Mirrors { pull: |_, _| {}, push: |_, _, _, _| {}, note_changes, has_news };

pub const fn bindings<S: Scalar>() -> &'static Mirrors {
    &const { Mirrors { pull: pull::<S>, push, note_changes, has_news } }
}

fn note_changes(engine: &mut EngineMut) {
    let values = core::mem::take(&mut engine.channels.values);
    let Extras { previous, mut changed, .. } = engine.extras_mut();
    for (channel, (previous, &value)) in previous.iter_mut().zip(&*values).enumerate() {
        changed.set(channel, core::mem::replace(previous, value) != value);
    }
    engine.channels.values = values;
}

fn has_news(capacity: &Capacity, words: &[u32]) -> bool {
    let (sizes, from) = (Sizes::of(capacity), |start: usize| words.get(start..).unwrap_or_default());
    let previous = Extras::<Shared>::of(from(sizes.total()), capacity).previous;
    previous.iter().zip(from(sizes.before_values())).any(|(previous, value)| previous != value)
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
    let sizes = Sizes::of(capacity);
    let (tables, extras) = words.split_at_mut_checked(sizes.total()).unwrap_or_default();
    let values = tables.get(sizes.before_values()..).unwrap_or_default();
    let (first, count) =
        if let Push::One(channel) | Push::IfChanged(channel) = push { (channel, 1) } else { (0, usize::MAX) };
    let bindings = Extras::<Exclusive>::of(extras, capacity).bindings;
    for (binding, &value) in bindings.iter_mut().zip(values).skip(first).take(count) {
        if binding.is_bound != 0 && (matches!(push, Push::One(_) | Push::All) || binding.written != value) {
            host.write(binding.variable, value);
            (binding.written, binding.read_back) = (value, host.read(binding.variable).unwrap_or(binding.read_back));
        }
    }
}
