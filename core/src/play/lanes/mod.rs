//! Lanes: the stretch of motion that each channel is in right now. The hot loops see nothing else.
//!
//! A lane says when it is *due*. Only then does its playback look at keys, steps or passes again.
//!
//! There are two layouts behind one interface, and one set of kernels. Desktops keep lanes as a structure of arrays,
//! sorted by kind, so that the kernels vectorise. Microcontrollers keep each with its channel, and pay for no sorting.

#[cfg(not(any(target_os = "none", tweenlet_compact)))]
mod block;
mod course;
#[cfg_attr(any(target_os = "none", tweenlet_compact), path = "direct.rs")]
#[cfg_attr(not(any(target_os = "none", tweenlet_compact)), path = "sorted.rs")]
mod layout;
mod stepped;
mod timed;

use bytemuck::{Pod, Zeroable};

pub(super) use course::Course;
pub(super) use layout::Lanes;
pub(super) use stepped::Stepped;

use crate::built;
use crate::math::Curve;
use crate::math::flight::FlightKind;

/// The words of a lane.
pub(super) type Lane = [u32; WORDS];

const WORDS: usize = 9;

/// When the lane ends, by its clock: in ticks, or for physics in steps. It wraps.
pub(super) const DUE: usize = 0;
/// The other words of a timed lane: the time, mirrored if the lane is, at which none of it had elapsed.
const ORIGIN: usize = 1;
const FROM: usize = 2;
const TO: usize = 3;
/// The first of five words whose meaning depends on the kind.
const PARAMETERS: usize = 4;

/// A lane is never due further ahead than this, and a clock never moves further between sweeps. So wrapped times
/// compare rightly.
pub(super) const HORIZON: u32 = 1 << 30;

/// Whether the wrapping time `now` is at or past `due`.
#[inline(always)]
pub(super) fn has_come(due: u32, now: u32) -> bool {
    now.wrapping_sub(due) as i32 >= 0
}

/// Whether a lane of this kind stays at one value until it is due.
pub(super) fn is_level(kind: Kind, lane: &Lane) -> bool {
    kind == Kind::HOLD || (kind.is_narrow() && lane[FROM] == lane[TO])
}

/// As the const parameter of a loop, in place of a kind's code: the kind is known only at run time.
const ANY_KIND: u8 = 0;

/// Which kernel a lane needs.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Kind(pub u8);

const _: () = assert!(Kind::curve(Curve::ALL[Curve::ALL.len() - 1]).0 < Kind::PULL.0, "move the stepped kinds up");

impl Kind {
    /// The channel has no lane.
    pub const NONE: Self = Self(0);
    /// Keeps its words, but is in no sweep.
    pub const PARKED: Self = Self(1);

    /// Only waits to be due. The kinds from here up to the physics ones are functions of time.
    pub const HOLD: Self = Self(2);
    const HERMITE: Self = Self(3);
    const VALUE_BEZIER: Self = Self(4);
    const EASED_BEZIER: Self = Self(5);
    const FIRST_FLIGHT: u8 = 8;
    const FIRST_CURVE: u8 = 16;

    /// The kinds from here on are stepped.
    const PULL: Self = Self(48);
    const FALL_DOWN: Self = Self(49);
    const FALL_UP: Self = Self(50);

    #[inline]
    const fn curve(curve: Curve) -> Self {
        Self(Self::FIRST_CURVE + curve.code())
    }

    #[inline(always)]
    fn as_curve(self) -> Option<Curve> {
        Curve::from_code(self.0.wrapping_sub(Self::FIRST_CURVE))
    }

    #[inline(always)]
    fn as_flight(self) -> Option<FlightKind> {
        FlightKind::from_code(self.0.wrapping_sub(Self::FIRST_FLIGHT)).filter(|_| built::SPRINGS)
    }

    /// Whether the words of a narrow lane are enough.
    #[inline]
    pub fn is_narrow(self) -> bool {
        self.as_curve().is_some()
    }
}

/// What lanes must share to be swept together.
#[derive(Clone, Copy, Eq, Pod, Zeroable)]
#[repr(C, align(2))]
pub(super) struct Tag {
    /// A [`Kind`], and the two flags below.
    code: u8,
    clock: u8,
}

impl PartialEq for Tag {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        bytemuck::cast::<_, u16>(*self) == bytemuck::cast::<_, u16>(*other)
    }
}

impl Tag {
    pub const NONE: Self = Self::new(Kind::NONE, 0, false);
    pub const PARKED: Self = Self::new(Kind::PARKED, 0, false);
    /// The lane's own time runs against its clock's.
    const MIRRORED: u8 = 0x80;
    /// The lane starts over by itself when it ends, and its playback only has to hear of it.
    const LAPS: u8 = 0x40;

    #[inline]
    pub const fn new(kind: Kind, clock: u8, is_mirrored: bool) -> Self {
        Self { code: kind.0 | if is_mirrored { Self::MIRRORED } else { 0 }, clock }
    }

    #[inline(always)]
    pub fn kind(self) -> Kind {
        Kind(self.code & !(Self::MIRRORED | Self::LAPS))
    }

    #[inline(always)]
    pub const fn lapping(self, laps: bool) -> Self {
        Self { code: self.code | if laps { Self::LAPS } else { 0 }, ..self }
    }

    #[inline(always)]
    fn is_mirrored(self) -> bool {
        self.code & Self::MIRRORED != 0
    }

    #[inline(always)]
    fn laps(self) -> bool {
        self.code & Self::LAPS != 0
    }

    /// The clock that sweeps lanes of this tag, if any does.
    pub fn swept_by(self) -> Option<u8> {
        (self.kind().0 >= Kind::HOLD.0).then_some(self.clock)
    }

    /// A time that rises with the lane's own.
    #[inline(always)]
    fn time(self, now: u32) -> u32 {
        if self.is_mirrored() { !now } else { now }
    }

    /// Whether lanes of this tag may be [linked](Course::link).
    #[inline(always)]
    fn can_link(self) -> bool {
        built::TIMED_CLIPS && Kind(self.code).is_narrow()
    }

    #[inline(always)]
    fn is_timed_on(self, clock: u8) -> bool {
        self.clock == clock && (Kind::HOLD.0..Kind::PULL.0).contains(&self.kind().0)
    }

    #[inline(always)]
    fn is_stepped_on(self, clock: u8) -> bool {
        self.clock == clock && self.kind().0 >= Kind::PULL.0
    }
}
