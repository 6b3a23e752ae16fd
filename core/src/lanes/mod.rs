//! Lanes: the stretch of motion that each channel is in right now. The hot loops see nothing else.
//!
//! A lane says when it is *due*. Only then does its playback look at keys, steps or passes again.
//!
//! There are two layouts behind one interface. Desktops keep lanes as a structure of arrays, sorted by tag, so that
//! the kernels vectorise. Microcontrollers keep each with its channel, and pay for no sorting.

#[cfg_attr(any(target_os = "none", tweenlet_compact), allow(dead_code))]
mod block;
#[cfg_attr(any(target_os = "none", tweenlet_compact), allow(dead_code))]
mod instructions;
#[cfg_attr(any(target_os = "none", tweenlet_compact), path = "direct.rs")]
#[cfg_attr(not(any(target_os = "none", tweenlet_compact)), path = "sorted.rs")]
mod layout;
pub mod stepped;
mod tag;
mod timed;

pub(crate) use block::specialised;
pub use block::{Column, Linked, Segments, Timed};
pub use instructions::Instructions;
pub use layout::Lanes;
pub use tag::{DUE, HORIZON, Kind, Lane, Law, Tag, has_come};
pub use timed::{Lap, Laps, TimedLane, link};

use crate::math::flight::Flight;
use crate::math::{Scalar, Segment};
use crate::store::IS_COMPACT;

/// A velocity's words, in whichever scalar.
pub type Velocity = [u32; 2];

/// The driver of a kind of motion that is one [`Segment`] long. Its values are a scalar's words.
pub struct Kernel {
    pub kind: Kind,
    /// Of two kernels for one kind, that of the higher tier can do all that the other can.
    pub tier: u8,
    /// Readies a segment that has its ends, and a variant's constants as its parameters. Returns the variant that it
    /// then runs as.
    pub launch: fn(&mut Segment, u8, &Velocity) -> u8,
    /// The value of a variant, some ticks into the segment and short of its length.
    pub value: fn(&Segment, u32, u8) -> u32,
    /// The exact velocity likewise, for a kind that carries on at the velocity that it finds.
    pub velocity: Option<fn(&Segment, u32, u8) -> Velocity>,
    pub moves: Option<&'static Moves>,
    /// [`value`](Self::value) for many lanes at once.
    #[cfg_attr(any(target_os = "none", tweenlet_compact), expect(dead_code))]
    pub sweep: OnDesktops<fn(Timed, u8)>,
    /// [`Linked::follow`], for a kind whose lanes can go from key to key by themselves.
    #[cfg_attr(any(target_os = "none", tweenlet_compact), expect(dead_code))]
    pub follow: OnDesktops<fn(Linked) -> usize>,
}

/// What moves have beside.
pub struct Moves {
    /// What to give a launch in the place of a velocity, given that and an acceleration.
    pub impetus: fn(&Velocity, u32) -> Velocity,
    /// The acceleration of a variant, some ticks into the segment.
    pub acceleration: fn(&Segment, u32, u8) -> u32,
    /// A number that stays the same for as long as it goes one way, and never comes back.
    pub leg: fn(&Segment, u32, u8) -> u8,
    /// Has the launched moves of one step arrive together, and returns when.
    pub align: fn(Axes) -> u32,
    /// Whether a launch with these arguments would give a move that is not too long.
    pub is_near_enough: fn(&Segment, &Velocity) -> bool,
}

/// Lends each segment of a step, and its variant.
pub type Axes<'a> = &'a mut dyn FnMut(&mut dyn FnMut(&mut Segment, &mut u8));

/// A function for which a microcontroller's tables have no place.
#[derive(Clone, Copy)]
pub struct OnDesktops<T>([Option<T>; !IS_COMPACT as usize]);

impl<T: Copy> OnDesktops<T> {
    pub const NONE: Self = Self([None; !IS_COMPACT as usize]);

    pub const fn new(function: T) -> Self {
        Self([Some(function); !IS_COMPACT as usize])
    }

    #[cfg(not(any(target_os = "none", tweenlet_compact)))]
    #[inline(always)]
    fn get(&self) -> Option<T> {
        self.0[0]
    }
}

impl Kernel {
    /// A segment's value, which is exactly its goal from its end on.
    #[inline]
    pub fn at(&self, segment: &Segment, elapsed: u32, variant: u8) -> u32 {
        if elapsed < segment.length { (self.value)(segment, elapsed, variant) } else { segment.to }
    }

    /// The first parameter of a named curve's segment of this length.
    #[cfg(any(target_os = "none", tweenlet_compact))]
    #[inline]
    fn rate(&self, length: u32) -> u32 {
        let mut segment = Segment { length, ..bytemuck::zeroed() };
        (self.launch)(&mut segment, 0, &[0; 2]);
        segment.parameters[0]
    }
}

impl<S: Scalar> Flight<S> {
    /// Makes a segment this flight, and returns its variant.
    #[inline(always)]
    pub fn fill(self, segment: &mut Segment) -> u8 {
        (segment.length, segment.to, segment.parameters) = (self.length, self.to.to_word(), self.parameters);
        self.kind.code()
    }
}

/// The kernels that a program has brought, by kind.
#[derive(Clone, Copy)]
pub struct Kernels([Option<&'static Kernel>; Kind::SEGMENTS]);

impl Kernels {
    pub const NONE: Self = Self([None; Kind::SEGMENTS]);

    #[inline(always)]
    pub fn of(&self, kind: Kind) -> Option<&'static Kernel> {
        *self.0.get(kind.index())?
    }

    #[inline]
    pub fn bring(&mut self, kernel: &'static Kernel) {
        if let Some(place) = self.0.get_mut(kernel.kind.index())
            && place.is_none_or(|own| own.tier < kernel.tier)
        {
            *place = Some(kernel);
        }
    }

    /// The code for moves, if that is what a law is.
    #[inline]
    pub fn moves(&self, law: Law) -> Option<&'static Moves> {
        self.of(law.kind)?.moves
    }

    /// [`Kernel::at`] by a law.
    #[inline]
    pub fn at(&self, law: Law, segment: &Segment, elapsed: u32) -> u32 {
        self.of(law.kind).map_or(segment.to, |kernel| kernel.at(segment, elapsed, law.variant))
    }
}

/// Lanes in a row mostly play from one bank, so this asks `bank` for a slot's bytes only when the slot changes.
#[inline(always)]
pub fn remembering<'b>(mut bank: impl FnMut(u8) -> &'b [u8]) -> impl FnMut(u8) -> &'b [u8] {
    let mut latest = None;
    move |slot| {
        latest.take_if(|(own, _)| *own != slot);
        latest.get_or_insert_with(|| (slot, bank(slot))).1
    }
}
