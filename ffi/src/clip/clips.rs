//! Views of a bank's clips, and sampling them.

use core::mem::MaybeUninit;

use tweenlet::clip::{Clip, ClipKind, Mark};
use tweenlet::math::{Scalar, Smoothing, Ticks};
use twl_clip_kind::*;

use super::bank::twl_bank;
use super::view::{AnyClip, AnyView};
use crate::math::factor::twl_smoothing;
use crate::math::time::twl_ticks;
use crate::pointers::{Stowed, recast};
use crate::status::twl_status::*;
use crate::status::{Outcome, require};
use crate::text::twl_text;

input_enum! {
    /// How a clip's tracks move.
    enum twl_clip_kind {
        /// As pure functions of time. Its times are in ticks.
        TWL_CLIP_TIMED = 0,
        /// With inertia. Its times are in steps of a sixtieth of a second.
        TWL_CLIP_PHYSICS = 1,
    }
}

/// A view of tracks that play together.
#[repr(C)]
pub struct twl_clip {
    name: twl_text,
    kind: twl_clip_kind,
    /// The length of one pass of a timed clip.
    duration: twl_ticks,
    /// How long a playback waits before it starts.
    delay: u32,
    /// How many channels it plays on: one for each component of each track.
    width: u32,
    track_count: u32,
    label_count: u32,
    cue_count: u32,
    /// How the smooth keys of a physics clip pull.
    smoothing: twl_smoothing,
    /// Its rank in a sprite's queue.
    priority: i16,
    starts_paused: bool,
    /// Whether a playback is endless, unless it is given a number of repeats.
    loops: bool,
    opaque: [MaybeUninit<u64>; 14],
}

impl twl_clip {
    #[inline(never)]
    fn new(any: AnyClip) -> Outcome<Self> {
        let clip = any.untyped();
        let (kind, duration, smoothing) = match clip.kind() {
            ClipKind::Timed { duration } => (TWL_CLIP_TIMED, duration.get(), Smoothing::default()),
            ClipKind::Physics { smoothing } => (TWL_CLIP_PHYSICS, 0, smoothing),
            _ => return Err(TWL_UNSUPPORTED),
        };
        Ok(Self {
            name: clip.name().into(),
            kind,
            duration,
            delay: clip.delay(),
            width: clip.width() as u32,
            track_count: clip.tracks().count() as u32,
            label_count: clip.labels().len() as u32,
            cue_count: clip.cues().len() as u32,
            smoothing: smoothing.into(),
            priority: clip.priority(),
            starts_paused: clip.starts_paused(),
            loops: clip.loops(),
            opaque: any.stow(),
        })
    }

    /// As `twl_bank::lent`.
    pub fn lent<S: Scalar>(clip: Clip<'_, S>) -> Outcome<Self>
    where
        AnyClip: From<Clip<'static, S>>,
    {
        // SAFETY: a clip refers only to its bank's bytes, which were `'static` when the animator was given them.
        Self::new(unsafe { core::mem::transmute::<Clip<'_, S>, Clip<'static, S>>(clip) }.into())
    }

    pub fn view(&self) -> Outcome<&AnyClip> {
        AnyClip::unstow(&self.opaque)
    }

    /// The clip, if it has that scalar and that many channels.
    pub(super) fn of_width<S: Scalar>(&self, width: usize) -> Outcome<&Clip<'static, S>> {
        let clip: &Clip<S> = self.view()?.get()?;
        require(clip.width() == width, TWL_WRONG_WIDTH).map(|()| clip)
    }
}

/// A named instant: a label to jump to, or a cue that is announced as it passes.
#[repr(C)]
pub struct twl_mark {
    name: twl_text,
    time: u32,
}

impl twl_mark {
    pub fn to_core(marks: &[Self]) -> Outcome<&[Mark<'_>]> {
        marks.iter().try_for_each(|mark| mark.name.check())?;
        // SAFETY: a mark is `repr(C)`, with a string and then a time.
        Ok(unsafe { recast(marks) })
    }
}

impl From<Mark<'_>> for twl_mark {
    fn from(mark: Mark) -> Self {
        Self { name: mark.name().into(), time: mark.time() }
    }
}

export!(
    /// The clip at `index`.
    fn twl_bank_clip(bank: &twl_bank, index: usize, clip: Out<twl_clip>) -> Outcome {
        clip.put(twl_clip::new(bank.view()?.part(|bank| bank.clips().nth(index))?)?)
    }

    /// The first clip of that name.
    fn twl_bank_find_clip(bank: &twl_bank, name: &str, clip: Out<twl_clip>) -> Outcome {
        clip.put(twl_clip::new(bank.view()?.part(|bank| bank.clip(name))?)?)
    }

    /// The label at `index`.
    fn twl_clip_label(clip: &twl_clip, index: usize, label: Out<twl_mark>) -> Outcome {
        label.put(clip.view()?.untyped().labels().nth(index).ok_or(TWL_NOT_FOUND)?.into())
    }

    /// The time of the first label of that name.
    fn twl_clip_find_label(clip: &twl_clip, name: &str, time: Out<u32>) -> Outcome {
        time.put(clip.view()?.untyped().label(name).ok_or(TWL_UNKNOWN_LABEL)?)
    }

    /// The cue at `index`, in order of time.
    fn twl_clip_cue(clip: &twl_clip, index: usize, cue: Out<twl_mark>) -> Outcome {
        cue.put(clip.view()?.untyped().cues().nth(index).ok_or(TWL_NOT_FOUND)?.into())
    }

    /// The values of all a clip's tracks at `time`. Physics tracks are no function of time, and give their first keys.
    fn twl_clip_sample<S>(clip: &twl_clip, time: twl_ticks, values: &mut [S; width], width: usize) -> Outcome {
        clip.of_width(width).map(|clip| clip.sample(Ticks::new(time), values))
    }

    /// `twl_clip_sample`, with each value `weight` of the way to that of `other` at `other_time`. Tracks pair up by
    /// name, kind and width; one with no partner is left unmixed.
    fn twl_clip_sample_mixed<S>(
        clip: &twl_clip,
        time: twl_ticks,
        other: &twl_clip,
        other_time: twl_ticks,
        weight: S,
        values: &mut [S; width],
        width: usize,
    ) -> Outcome {
        let (clip, other) = (clip.of_width(width)?, other.view()?.get()?);
        clip.sample_mixed(Ticks::new(time), other, Ticks::new(other_time), weight, values);
        Ok(())
    }
);
