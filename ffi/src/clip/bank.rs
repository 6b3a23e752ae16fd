//! Banks, and views of the clips in them.
//!
//! The views say `'static` for as long as the caller keeps the bank's bytes.

use core::ffi::c_char;
use core::mem::MaybeUninit;

use tweenlet::clip::{Bank, Clip, ClipKind, Contents, Mark};
use tweenlet::math::{Scalar, ScalarKind, Smoothing, Ticks};
use twl_clip_kind::*;

pub use super::view::{AnyBank, AnyClip, AnyView};
use crate::math::factor::twl_smoothing;
use crate::math::time::twl_ticks;
use crate::play::banks::{Adder, adder_of_all};
use crate::pointers::{Stowed, recast};
use crate::scalar::twl_scalar;
use crate::status::twl_status::*;
use crate::status::{Outcome, require};
use crate::text::{explain, twl_text};

/// A checked view of a bank's bytes.
#[repr(C)]
pub struct twl_bank {
    clip_count: u32,
    string_count: u32,
    image_count: u32,
    prefab_count: u32,
    opaque: [MaybeUninit<u64>; 8],
}

#[derive(Clone, Copy)]
struct Opened {
    view: AnyBank,
    /// For its timed clips, and for its physics clips.
    adders: [Option<Adder>; 2],
}

// SAFETY: the stamp is this type's alone.
unsafe impl Stowed for Opened {
    const STAMP: u32 = u32::from_le_bytes(*b"twlO");
}

impl twl_bank {
    #[inline(never)]
    pub fn new(any: AnyBank, adder: Option<Adder>) -> Self {
        let bank = any.untyped();
        Self {
            clip_count: bank.clips().count() as u32,
            string_count: bank.strings().len() as u32,
            image_count: bank.images().len() as u32,
            prefab_count: bank.prefabs().count() as u32,
            opaque: Opened { view: any, adders: [adder, None] }.stow(),
        }
    }

    /// A bank that an animator lends, for as long as its bytes last rather than for as long as the loan.
    pub fn lent<S: Scalar>(bank: Bank<'_, S>) -> Self
    where
        AnyBank: From<Bank<'static, S>>,
    {
        // SAFETY: a bank refers only to its bytes, which were `'static` when the animator was given them.
        Self::new(
            unsafe { core::mem::transmute::<Bank<'_, S>, Bank<'static, S>>(bank) }.into(),
            Some(adder_of_all::<S>()),
        )
    }

    pub fn view(&self) -> Outcome<&AnyBank> {
        Opened::unstow(&self.opaque).map(|opened| &opened.view)
    }

    pub fn adders(&self) -> Outcome<&[Option<Adder>; 2]> {
        Opened::unstow(&self.opaque).map(|opened| &opened.adders)
    }

    pub fn set_timed_adder<S: Scalar>(&mut self, adder: Adder) -> Outcome {
        self.typed::<S>()?;
        Opened::unstow_mut(&mut self.opaque).map(|opened| opened.adders[0] = Some(adder))
    }

    pub fn set_physics_adder<S: Scalar>(&mut self, adder: Adder) -> Outcome {
        self.typed::<S>()?;
        Opened::unstow_mut(&mut self.opaque).map(|opened| opened.adders[1] = Some(adder))
    }

    pub fn typed<S: Scalar>(&self) -> Outcome<&Bank<'static, S>> {
        self.view()?.get()
    }
}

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
    /// The scalar that a bank was baked for.
    fn twl_bank_scalar(bytes: &[u8; size], size: usize, scalar: Out<twl_scalar>) -> Outcome {
        scalar.put(ScalarKind::of_bank(bytes)?.into())
    }

    /// `twl_bank_load` for a program that samples a bank itself. It links nothing of an animator, and `twl_add_bank`
    /// refuses the bank.
    fn twl_bank_read<S>(bytes: &[u8; size], size: usize, bank: Out<twl_bank>) -> Outcome {
        bank.put(twl_bank::new(Bank::<S>::parse(bytes)?.into(), None))
    }

    /// `twl_bank_read` for a bank that `tweenlet bake` wrote, whose timed keys are holds and named curves. It checks
    /// only the envelope and the CRC, and links less. A bank that is malformed, or holds more, gives wrong values but
    /// is never read out of bounds. The `_read` of a generated header calls this or one of the next two.
    fn twl_bank_baked_plain<S>(bytes: &[u8; size], size: usize, bank: Out<twl_bank>) -> Outcome {
        bank.put(twl_bank::new(Bank::<S>::baked(bytes, Contents::new())?.into(), None))
    }

    /// The same for one that also has Hermite, Bezier, cubic-bezier(), steps() or linear() keys.
    fn twl_bank_baked_splines<S>(bytes: &[u8; size], size: usize, bank: Out<twl_bank>) -> Outcome {
        bank.put(twl_bank::new(Bank::<S>::baked(bytes, Contents::new().splines(true))?.into(), None))
    }

    /// The same for one that also has rotations.
    fn twl_bank_baked_rotations<S>(bytes: &[u8; size], size: usize, bank: Out<twl_bank>) -> Outcome {
        bank.put(twl_bank::new(Bank::<S>::baked(bytes, Contents::new().splines(true).rotations(true))?.into(), None))
    }

    /// Writes why `twl_bank_load` refuses some bytes, and where in them, or "" if it does not.
    fn twl_bank_explain<S>(bytes: &[u8; size], size: usize, message: &mut [c_char; room], room: usize) -> Outcome {
        explain(Bank::<S>::parse(bytes).err(), message)
    }

    /// The clip at `index`.
    fn twl_bank_clip(bank: &twl_bank, index: usize, clip: Out<twl_clip>) -> Outcome {
        clip.put(twl_clip::new(bank.view()?.part(|bank| bank.clips().nth(index))?)?)
    }

    /// The first clip of that name.
    fn twl_bank_find_clip(bank: &twl_bank, name: &str, clip: Out<twl_clip>) -> Outcome {
        clip.put(twl_clip::new(bank.view()?.part(|bank| bank.clip(name))?)?)
    }

    /// The string at `index`, which is the whole number that a string track's channel holds.
    fn twl_bank_string(bank: &twl_bank, index: usize, text: Out<twl_text>) -> Outcome {
        text.put(bank.view()?.untyped().strings().nth(index).ok_or(TWL_NOT_FOUND)?.into())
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
