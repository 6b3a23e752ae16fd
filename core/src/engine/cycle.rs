//! Passes: where repeats and yoyo put a playback or a step after any amount of time, in constant time.

use crate::math::wide::divide_long;

/// Something that is played once or more.
#[derive(Clone, Copy)]
pub struct Cycle {
    /// Of one pass, in ticks.
    pub length: u64,
    /// The last pass, counting from 0, unless it is endless.
    pub last_pass: Option<u32>,
    /// Whether odd passes run with time mirrored.
    pub yoyo: bool,
    /// Whether it ends with whichever pass it is in, as an endless one does when it is finished.
    pub is_last_lap: bool,
}

/// A point of a cycle. The edge between two passes belongs to the one being entered.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub pass: u32,
    pub offset: u64,
}

/// Where some distance along a cycle leads.
#[derive(Clone, Copy)]
pub struct Traversal {
    pub place: Place,
    /// How many new passes were entered.
    pub laps: u64,
    /// How far along the last of those was entered.
    pub last_lap_at: u64,
    /// How far along the cycle ended, if it did.
    pub end_at: Option<u64>,
}

/// The part of a traversal that lies in one pass, in the time of what is repeated.
#[derive(Clone, Copy)]
pub struct PassSpan {
    pub from: u64,
    pub distance: u64,
    pub rising: bool,
    /// Whether the instant `from` is yet to raise its events.
    pub includes_from: bool,
    /// How far along the whole traversal the span starts.
    pub starts_at: u64,
}

impl PassSpan {
    /// How far along the whole traversal the span meets `time`, if it does.
    pub fn meets(&self, time: u64) -> Option<u64> {
        let distance = if self.rising { time.checked_sub(self.from) } else { self.from.checked_sub(time) }?;
        (distance <= self.distance && (distance > 0 || self.includes_from))
            .then(|| self.starts_at.wrapping_add(distance))
    }
}

/// An instant of a playback's or a step's own time.
#[derive(Clone, Copy)]
pub struct Moment {
    pub time: u64,
    /// Which way that time is going, unless it has stopped.
    pub rising: Option<bool>,
    /// Whether each step inside is to show its end instead, or the end of its pass if it is endless.
    pub is_finishing: bool,
}

impl Moment {
    pub fn still(time: u64) -> Self {
        Self { time, rising: None, is_finishing: false }
    }

    #[inline]
    pub fn is_rising(&self) -> bool {
        self.rising != Some(false)
    }
}

impl Cycle {
    /// The length of a pass that never ends, because something in it is endless.
    pub const OPEN: u64 = 1 << 62;

    /// The time over all passes.
    pub fn elapsed(&self, place: Place) -> u64 {
        u64::from(place.pass).wrapping_mul(self.length).wrapping_add(place.offset)
    }

    /// Where a run starts, or where one in the other direction ends.
    #[inline]
    pub fn entry(&self, forward: bool) -> Place {
        if forward { Place::default() } else { Place { pass: self.last_pass.unwrap_or(0), offset: self.length } }
    }

    #[inline]
    pub fn is_mirrored(&self, place: Place) -> bool {
        self.yoyo && place.pass % 2 == 1
    }

    /// The time within what is repeated.
    #[inline]
    pub fn time(&self, place: Place) -> u64 {
        if self.is_mirrored(place) { self.length.wrapping_sub(place.offset) } else { place.offset }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn moment(&self, place: Place, forward: bool) -> Moment {
        Moment { time: self.time(place), rising: Some(forward != self.is_mirrored(place)), is_finishing: false }
    }

    /// Where finishing it from `place` leaves it.
    pub fn last_moment(&self, place: Place, forward: bool) -> Moment {
        if forward && self.length == Self::OPEN {
            Moment { is_finishing: true, ..Moment::still(place.offset) }
        } else {
            Moment::still(self.time(self.exit(place, forward)))
        }
    }

    /// The distance to the end of the pass.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn room(&self, place: Place, forward: bool) -> u64 {
        if forward { self.length.saturating_sub(place.offset) } else { place.offset }
    }

    /// The distance to the end, unless there is none.
    pub fn distance_to_end(&self, place: Place, forward: bool) -> Option<u64> {
        let later = u64::from(self.passes_left(place, forward)?).wrapping_mul(self.length);
        (self.length != Self::OPEN || !forward).then(|| later.wrapping_add(self.room(place, forward)))
    }

    /// Where a run ends: at the end of its last pass, or of its current one if it is endless.
    pub fn exit(&self, place: Place, forward: bool) -> Place {
        let edge = self.entry(!forward);
        Place { pass: if self.last_pass.is_some() { edge.pass } else { place.pass }, ..edge }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn travel(&self, from: Place, forward: bool, distance: u64) -> Traversal {
        if distance < self.room(from, forward) {
            let offset = if forward { from.offset + distance } else { from.offset - distance };
            Traversal { place: Place { offset, ..from }, laps: 0, last_lap_at: 0, end_at: None }
        } else {
            self.travel_past_edge(from, forward, distance)
        }
    }

    /// The place that lies `time` from the start, as something going that way would have reached it.
    pub fn place_at(&self, time: u64, forward: bool) -> Place {
        match self.travel(Place::default(), true, time).place {
            Place { pass, offset: 0 } if !forward && time > 0 && self.length > 0 => {
                Place { pass: pass.wrapping_sub(1), offset: self.length }
            }
            place => place,
        }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn passes_left(&self, place: Place, forward: bool) -> Option<u32> {
        if self.is_last_lap {
            return Some(0);
        }
        self.last_pass.map(|last| if forward { last.saturating_sub(place.pass) } else { place.pass })
    }

    fn travel_past_edge(&self, from: Place, forward: bool, distance: u64) -> Traversal {
        let room = self.room(from, forward);
        let beyond = distance - room;
        let whole_passes = if beyond < self.length { 0 } else { divide_long(beyond, self.length).unwrap_or(u64::MAX) };
        let ends_after = self.passes_left(from, forward).map(u64::from).filter(|&left| left <= whole_passes);
        let covered = ends_after.unwrap_or(whole_passes).wrapping_mul(self.length);
        if let Some(laps) = ends_after {
            let end_at = room + covered;
            let last_lap_at = end_at.wrapping_sub(self.length);
            return Traversal { place: self.exit(from, forward), laps, last_lap_at, end_at: Some(end_at) };
        }
        let (laps, rest) = (whole_passes.wrapping_add(1), beyond - covered);
        let offset = if forward { rest } else { self.length.wrapping_sub(rest) };
        let place = Place { pass: step_pass(from.pass, forward, laps), offset };
        Traversal { place, laps, last_lap_at: distance - rest, end_at: None }
    }
}

/// Backwards past the first pass, which only an endless cycle goes, it alternates between that and the second.
#[inline]
pub fn step_pass(pass: u32, forward: bool, count: u64) -> u32 {
    match u64::from(pass).checked_sub(count) {
        _ if forward => pass.wrapping_add(count as u32),
        Some(earlier) => earlier as u32,
        None => (pass ^ count as u32) % 2,
    }
}
