//! The lanes that are functions of time, and how one that is due moves on by itself.

use core::mem::offset_of;

use bytemuck::{Pod, Zeroable};

use super::tag::{DUE, Kind, Tag, WORDS, has_come};
use crate::clip::KeyLink;
use crate::math::Segment;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct TimedLane {
    pub due: u32,
    /// The time at which none of the segment has elapsed. It lies ahead if the lane falls, so either way has one tag.
    pub origin: u32,
    pub segment: Segment,
}

pub(super) const ORIGIN: usize = offset_of!(TimedLane, origin) / size_of::<u32>();

/// How much of its segment a lane that is not due has behind it.
#[inline(always)]
pub(super) fn elapsed(origin: u32, now: u32) -> u32 {
    (now.wrapping_sub(origin) as i32).unsigned_abs()
}

/// The next pass of a lane's segment.
#[cfg_attr(any(target_os = "none", tweenlet_compact), allow(dead_code))]
pub struct Lap {
    pub is_falling: bool,
    /// Whether its playback must be woken all the same.
    pub wakes: bool,
}

/// Knows which lanes go round again. A microcontroller's singles have no lanes, and need none of it.
#[cfg_attr(any(target_os = "none", tweenlet_compact), allow(dead_code))]
pub trait Laps {
    /// Loads what [`next`](Self::next) will read, and returns something that depends on it.
    fn touch(&self, channel: usize) -> u32;

    /// The lap that a channel's lane, which is due, is now in.
    fn next(&mut self, channel: usize) -> Option<Lap>;
}

impl TimedLane {
    /// The lane that has `elapsed` behind it when its clock reads `now`.
    #[inline(always)]
    pub fn new(segment: Segment, is_falling: bool, now: u32, elapsed: u32, due: u32) -> Self {
        Self { due, origin: if is_falling { now.wrapping_add(elapsed) } else { now.wrapping_sub(elapsed) }, segment }
    }

    /// How much of its segment has elapsed when its clock reads `now`, and whether that rises.
    #[inline]
    pub fn place(&self, now: u32) -> (u32, bool) {
        (elapsed(self.origin, now), has_come(self.origin, now))
    }

    /// Whether it stays at one value until it is due.
    pub fn is_level(&self, tag: Tag) -> bool {
        !tag.is_moving() || (tag.law.kind == Kind::CURVE && self.segment.from == self.segment.to)
    }
}

/// Readies the segment of a named curve for a [linked](Tag::linked) lane, which goes on from key to key until `alarm`.
/// `link` is to the key at its end, in the bank in slot `bank`. A curve has no use for its last three parameters.
#[inline]
pub fn link(segment: &mut Segment, link: KeyLink, bank: u8, alarm: u32) {
    let keys_left = u8::try_from(link.keys_left).unwrap_or(u8::MAX);
    let place = u32::from_le_bytes([keys_left, bank, link.stride, link.column]);
    segment.parameters = [segment.parameters[0], link.row, place, alarm];
}

/// Starts a lane that is due over.
#[inline(always)]
pub(super) fn start_over<const N: usize>(columns: &mut [[u32; N]; WORDS], lane: usize, is_falling: bool) {
    let ([due, origin, length, ..], at) = (columns, lane % N);
    let end = due[at].wrapping_add(length[at]);
    (origin[at], due[at]) = (if is_falling { end } else { due[at] }, end);
}

/// Moves a linked lane that is due on to its track's next segment, if that is under way, and says whether it has.
/// `bank` gives the bytes in a slot, and `rate` the first parameter for a length.
#[inline(always)]
pub(super) fn follow_link<'b, const N: usize>(
    columns: &mut [[u32; N]; WORDS],
    lane: usize,
    now: u32,
    bank: &mut impl FnMut(u8) -> &'b [u8],
    rate: impl FnOnce(u32) -> u32,
) -> bool {
    let at = lane % N;
    let due = columns[DUE][at];
    let [dues, origin, length, from, to, rates, row, place, alarm] = columns;
    let [keys_left, slot, stride, column] = place[at].to_le_bytes();
    let mut link = KeyLink { row: row[at], keys_left: keys_left.into(), stride, column };
    let Some((ticks, value)) = link.follow(bank(slot)).filter(|_| !has_come(alarm[at], now)) else { return false };
    let end = due.wrapping_add(ticks.min(alarm[at].wrapping_sub(due)));
    if has_come(end, now) {
        return false;
    }
    (origin[at], dues[at], length[at], from[at], to[at], rates[at]) = (due, end, ticks, to[at], value, rate(ticks));
    (row[at], place[at]) = (link.row, place[at].wrapping_sub(1));
    true
}
