//! Checking a clip against its options, and building its block.

use super::{physics, timed};
use crate::clip::{Bank, BankId, Clip, ClipKind};
use crate::engine::{
    Channel, Engine, EngineMut, Error, Find, Misfit, Options, Outline, Record, Span, require, slot_of,
};
use crate::lanes::Kind;
use crate::math::{Q16, Scalar, Ticks};
use crate::store::{Access, Builder};

/// A clip of either scalar, as far as its settings and the layout of its tracks go.
pub type AnyClip<'a> = Clip<'a, Q16>;

#[inline]
pub fn any<'a, S: Scalar>(clip: &Clip<'a, S>) -> Result<AnyClip<'a>, Error> {
    Bank::unsampled(clip.bank().as_bytes()).clip_at(clip.offset()).ok_or(Error::UnknownBank)
}

/// All that a clip and its options decide, whatever its channels.
pub fn draft<A: Access>(view: &Engine<A>, clip: &AnyClip, options: &Options) -> Result<Record, Error> {
    require(options.slots.is_empty(), Misfit::ClipSlots)?;
    let mut timing = options.timing;
    if clip.loops() && clip.kind() != (ClipKind::Timed { duration: Ticks::ZERO }) && !options.has_repeat {
        timing.is_endless = true;
    }
    let kind = if matches!(clip.kind(), ClipKind::Timed { .. }) { Kind::TIMED } else { Kind::PHYSICS };
    let mut draft = view.draft(kind, options, timing, clip.starts_paused())?;
    draft.set_bank(slot_of(view.banks, BankId::of(clip.bank().as_bytes())).ok_or(Error::UnknownBank)?);
    require(view.head.drivers.of(kind).is_some(), Error::Unsupported)?;
    draft.pooled_mut().clip = clip.offset();
    match clip.kind() {
        ClipKind::Timed { duration } => timed::draft(&mut draft, duration, timing, options)?,
        ClipKind::Physics { .. } => physics::draft(&mut draft, timing, options)?,
    }
    draft.set_pooled_delay((draft.delay() as u32).checked_add(clip.delay()).ok_or(Error::TooLong)?);
    Ok(draft)
}

/// Builds a block at the pool's top, and returns the draft that goes with it.
#[inline(never)]
pub fn build(engine: &mut EngineMut, clip: &AnyClip, channels: &[Channel], options: &Options) -> Result<Record, Error> {
    require(channels.len() == clip.width(), Error::Width { expected: clip.width(), found: channels.len() })?;
    build_with(engine, clip, options, |out, find| {
        let mut seen = Span::EMPTY;
        for (nth, &channel) in channels.iter().enumerate() {
            let index = find(channel)? as u32;
            let is_new = seen.extend(index) || !channels.iter().take(nth).any(|&earlier| earlier == channel);
            require(is_new, Error::SharedChannel)?;
            out.put(index)?;
        }
        Ok(())
    })
}

/// The same, with zeroes in the list of channels.
#[inline(never)]
pub fn build_unbound(engine: &mut EngineMut, clip: &AnyClip, options: &Options) -> Result<Record, Error> {
    build_with(engine, clip, options, |out, _| Ok(out.reserve(clip.width()).map(drop)?))
}

#[inline(always)]
fn build_with(
    engine: &mut EngineMut,
    clip: &AnyClip,
    options: &Options,
    list_channels: impl Fn(&mut Builder, Find) -> Result<(), Error>,
) -> Result<Record, Error> {
    let mut draft = draft(engine, clip, options)?;
    let length = draft.length();
    engine.build(&mut draft, options, &|out, find, _| {
        match clip.kind() {
            ClipKind::Timed { .. } => timed::write(out, clip, options)?,
            ClipKind::Physics { smoothing } => physics::write(out, clip, smoothing)?,
        }
        list_channels(out, find)?;
        Ok(Outline { length, width: clip.width() as u16, is_open: false, emits: clip.cue_marks().len() > 0 })
    })?;
    Ok(draft)
}
