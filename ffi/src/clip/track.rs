//! Views of a clip's tracks, and sampling them.

use core::mem::MaybeUninit;

use tweenlet::clip::{PhysicsTrack, TimedTrack, Track, ValueKind};
use tweenlet::math::{Scalar, Ticks};
use twl_value_kind::*;

use super::clips::twl_clip;
use super::view::{AnyTrack, AnyView};
use crate::math::time::twl_ticks;
use crate::pointers::{Stowed, recast};
use crate::status::twl_status::*;
use crate::status::{Outcome, require};
use crate::text::twl_text;

input_enum! {
    /// What a track's values mean.
    enum twl_value_kind {
        TWL_VALUE_NUMBER = 0,
        TWL_VALUE_VECTOR = 1,
        /// Red, green, blue and perhaps alpha, each from 0 to 1.
        TWL_VALUE_COLOR = 2,
        /// A unit quaternion: x, y, z, w.
        TWL_VALUE_ROTATION = 3,
        /// 0 or 1.
        TWL_VALUE_BOOL = 4,
        /// The index of one of the bank's strings.
        TWL_VALUE_STRING = 5,
    }
}

impl From<twl_value_kind> for ValueKind {
    fn from(kind: twl_value_kind) -> Self {
        match kind {
            TWL_VALUE_NUMBER => Self::Number,
            TWL_VALUE_VECTOR => Self::Vector,
            TWL_VALUE_COLOR => Self::Color,
            TWL_VALUE_ROTATION => Self::Rotation,
            TWL_VALUE_BOOL => Self::Bool,
            TWL_VALUE_STRING => Self::String,
        }
    }
}

/// A view of one animated property of a clip.
#[repr(C)]
pub struct twl_track {
    name: twl_text,
    kind: twl_value_kind,
    /// How many components a value has.
    width: u32,
    /// Where those start among the clip's channels.
    first_channel: u32,
    opaque: [MaybeUninit<u64>; 16],
}

impl twl_track {
    #[inline(never)]
    fn new(any: AnyTrack) -> Outcome<Self> {
        let track = any.untyped();
        let kind = match track.kind() {
            ValueKind::Number => TWL_VALUE_NUMBER,
            ValueKind::Vector => TWL_VALUE_VECTOR,
            ValueKind::Color => TWL_VALUE_COLOR,
            ValueKind::Rotation => TWL_VALUE_ROTATION,
            ValueKind::Bool => TWL_VALUE_BOOL,
            ValueKind::String => TWL_VALUE_STRING,
            _ => return Err(TWL_UNSUPPORTED),
        };
        Ok(Self {
            name: track.name().into(),
            kind,
            width: track.width() as u32,
            first_channel: track.channels().start as u32,
            opaque: any.stow(),
        })
    }

    pub fn view(&self) -> Outcome<&AnyTrack> {
        AnyTrack::unstow(&self.opaque)
    }

    pub fn timed<S: Scalar>(&self) -> Outcome<TimedTrack<'static, S>> {
        self.view()?.get::<Track<S>>()?.timed().ok_or(TWL_UNSUPPORTED)
    }

    pub fn physics<S: Scalar>(&self) -> Outcome<PhysicsTrack<'static, S>> {
        self.view()?.get::<Track<S>>()?.physics().ok_or(TWL_UNSUPPORTED)
    }
}

export!(
    /// The track at `index`.
    fn twl_clip_track(clip: &twl_clip, index: usize, track: Out<twl_track>) -> Outcome {
        track.put(twl_track::new(clip.view()?.part(|clip| clip.tracks().nth(index))?)?)
    }

    /// The first track of that name.
    fn twl_clip_find_track(clip: &twl_clip, name: &str, track: Out<twl_track>) -> Outcome {
        track.put(twl_track::new(clip.view()?.part(|clip| clip.track(name))?)?)
    }

    /// The value of a timed track at `time`.
    fn twl_track_sample<S>(track: &twl_track, time: twl_ticks, values: &mut [S; width], width: usize) -> Outcome {
        let timed = track.timed()?;
        require(track.width as usize == width, TWL_WRONG_WIDTH).map(|()| timed.sample(Ticks::new(time), values))
    }

    /// `twl_track_sample` at each of `times`, row after row: the same bits, and faster if the times rise.
    fn twl_track_sample_each<S>(
        track: &twl_track,
        times: &[twl_ticks; count],
        count: usize,
        values: &mut [S; value_count],
        value_count: usize,
    ) -> Outcome {
        let timed = track.timed()?;
        require(count.checked_mul(track.width as usize) == Some(value_count), TWL_WRONG_WIDTH)?;
        // SAFETY: `Ticks` holds nothing but its number.
        timed.sample_each(unsafe { recast(times) }, values);
        Ok(())
    }
);
