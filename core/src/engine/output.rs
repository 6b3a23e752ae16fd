//! Writing the values of a recipe or a timed clip, and setting its lanes to carry on from there.

use super::EngineMut;
use super::block::BlockMut;
use super::channels::Channels;
use super::clock::Pace;
use super::cycle::Moment;
use super::driver::Drivers;
use super::host::WordHost;
use super::record::{Flags, Position, Record, Slot};
use crate::lanes::{DUE, HORIZON, Lane, Lanes, Law, Tag, TimedLane};
use crate::math::Segment;
use crate::store::Exclusive;

pub struct Output<'e, 'a> {
    pub record: &'e Record,
    pub drivers: &'e Drivers,
    pub host: &'a dyn WordHost,
    pub bank: &'a [u8],
    pub now: u32,
    pub is_delayed: bool,
    /// A channel whose lane will wake the playback.
    pub armed: Option<usize>,
    channels: &'e mut Channels<Exclusive<'a>>,
    lanes: &'e mut Lanes<Exclusive<'a>>,
    slot: Slot,
    pace: Pace,
    /// The clock's ticks until the playback itself must be woken. No lane is set to be due later.
    limit: u32,
}

impl EngineMut<'_> {
    /// Has `work` write a playback's values for where it is. It is woken again at `alarm`, or else by its pass's end.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn output(&mut self, slot: Slot, alarm: Option<u32>, work: fn(&mut Output, BlockMut, Moment)) {
        let Some(record) = self.playbacks.get_mut(slot.0) else { return };
        let Some(clock) = self.clocks.get(usize::from(record.clock)) else { return };
        let (cycle, Position { place, delay }, forward) = (record.cycle(), record.position(clock), record.is_forward());
        let mut output = Output {
            record,
            drivers: &self.head.drivers,
            host: self.host,
            bank: self.banks.bank(record.bank()).unwrap_or_default(),
            now: clock.now,
            is_delayed: delay > 0,
            armed: None,
            channels: &mut self.channels,
            lanes: &mut self.lanes,
            slot,
            pace: clock.pace_at(record.speed),
            limit: alarm.map_or(HORIZON, |alarm| alarm.wrapping_sub(clock.now)),
        };
        if alarm.is_none() {
            output.wake_within(if delay > 0 { delay } else { cycle.room(place, forward) }.min(HORIZON.into()));
        }
        let block = BlockMut::of(self.pool.body_mut(record.pooled().block), record.pooled());
        let (channels, moment) = (block.channels, cycle.moment(place, forward));
        if delay == 0 || record.flags.has(Flags::SHOWS_IN_DELAY) {
            work(&mut output, block, Moment { rising: moment.rising.filter(|_| delay == 0), ..moment });
        }
        if delay > 0
            && let Some(&channel) = channels.iter().find(|&&channel| output.owns(channel as usize))
        {
            output.wait(channel as usize, u64::MAX);
        }
        let (alarm, is_armed) = (output.alarm(), output.armed.is_some());
        record.pooled_mut().alarm = alarm;
        self.due.set(slot.0, record.is_running() && !is_armed);
    }
}

impl Output<'_, '_> {
    #[inline]
    pub fn owns(&self, channel: usize) -> bool {
        self.channels.is_owned_by(channel, self.slot)
    }

    /// When the playback must be woken, by its clock.
    #[inline]
    pub fn alarm(&self) -> u32 {
        self.now.wrapping_add(self.limit)
    }

    /// Has the playback woken within this many of its own ticks.
    #[inline]
    pub fn wake_within(&mut self, ticks: u64) {
        self.limit = self.clock_ticks(ticks);
    }

    /// Brings a lane that was set before the latest [`wake_within`](Self::wake_within) into line with it.
    pub fn rearm(&mut self) {
        if let Some(channel) = self.armed {
            let (tag, mut lane) = (self.lanes.tag(channel), self.lanes.get(channel));
            if lane[DUE].wrapping_sub(self.now) > self.limit {
                lane[DUE] = self.alarm();
                self.lanes.set(channel, tag, &lane);
            }
        }
    }

    /// Holds a value for this many of the playback's ticks. Returns when the lane is due.
    pub fn hold(&mut self, channel: usize, value: u32, ticks: u64) -> u32 {
        self.channels.write(channel, value);
        self.wait(channel, ticks)
    }

    /// Follows a segment from `elapsed`, which may be past its end. Returns when the lane is due.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn follow(&mut self, channel: usize, (law, segment): &(Law, Segment), elapsed: u32, way: Way) -> u32 {
        let value = self.drivers.kernels.at(*law, segment, elapsed);
        let left = match (segment.length.checked_sub(elapsed), way) {
            (None | Some(0), Way::Falling) => return self.hold(channel, value, (elapsed - segment.length).into()),
            (None | Some(0), _) => return self.hold(channel, value, u64::MAX),
            // A lane keeps its clock's pace. At any other, the playback is woken for each new value.
            _ if !self.pace.is_normal() => return self.hold(channel, value, 1),
            (_, Way::Falling) => elapsed,
            (Some(left), _) => left,
        };
        let tag = Tag::moving(*law, self.record.clock).linked(way == Way::Linked);
        let lane = TimedLane::new(
            *segment,
            way == Way::Falling,
            self.now,
            elapsed,
            self.now.wrapping_add(self.clock_ticks(left.into())),
        );
        self.channels.write(channel, value);
        self.set(channel, tag, bytemuck::must_cast_ref(&lane));
        lane.due
    }

    fn wait(&mut self, channel: usize, ticks: u64) -> u32 {
        let mut lane = Lane::default();
        lane[DUE] = self.now.wrapping_add(self.clock_ticks(ticks));
        self.set(channel, Tag::held(self.record.clock), &lane);
        lane[DUE]
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn set(&mut self, channel: usize, tag: Tag, lane: &Lane) {
        debug_assert!(self.owns(channel), "it has lost this channel");
        debug_assert!(lane[DUE].wrapping_sub(self.now) <= HORIZON, "wrapped times would compare wrongly");
        self.lanes.set(channel, if self.record.is_running() { tag } else { Tag::PARKED }, lane);
        self.armed = Some(channel);
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn clock_ticks(&self, ticks: u64) -> u32 {
        self.pace.outer(ticks).max(1).min(self.limit)
    }
}

/// How a lane goes along its segment.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Rising,
    Falling,
    /// Rising, and then on to the next key by its [link](crate::lanes::link).
    Linked,
}

impl Way {
    #[inline]
    pub fn of(rising: bool) -> Self {
        if rising { Self::Rising } else { Self::Falling }
    }
}
