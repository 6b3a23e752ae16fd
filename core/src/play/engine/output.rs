//! Writing a timed playback's values, and setting its lanes to carry on from there.

use crate::math::Scalar;
use crate::play::lanes::{Course, DUE, HORIZON, Kind, Lane, Tag};
use crate::play::state::{Channels, Exclusive, Pace, PlaybackRecord};

pub(super) struct Output<'c, 'a, S: Scalar> {
    pub channels: &'c mut Channels<S, Exclusive<'a>>,
    owner: usize,
    clock: u8,
    pub now: u32,
    pace: Pace,
    is_running: bool,
    /// The clock's ticks until the playback itself must be woken. No lane is set to be due later.
    limit: u32,
    /// A channel whose lane will wake the playback.
    pub armed: Option<usize>,
    /// Whether a lane that goes forward is to start over by itself.
    pub laps: bool,
}

impl<'c, 'a, S: Scalar> Output<'c, 'a, S> {
    #[inline]
    pub fn new(channels: &'c mut Channels<S, Exclusive<'a>>, owner: usize, record: &PlaybackRecord, now: u32) -> Self {
        let pace = record.pace_from(now);
        Self {
            channels,
            owner,
            clock: record.clock,
            now,
            pace,
            is_running: record.is_running(),
            limit: HORIZON,
            armed: None,
            laps: false,
        }
    }

    #[inline]
    pub fn owns(&self, channel: usize) -> bool {
        self.channels.is_owned_by(channel, self.owner)
    }

    /// When the playback must be woken, by its clock.
    #[inline]
    pub fn alarm(&self) -> u32 {
        self.now.wrapping_add(self.limit)
    }

    #[inline]
    pub fn wake_at(&mut self, alarm: u32) {
        self.limit = alarm.wrapping_sub(self.now);
    }

    /// Has the playback woken within this many of its own ticks.
    #[inline]
    pub fn wake_within(&mut self, ticks: u64) {
        self.limit = self.clock_ticks(ticks);
    }

    /// Brings a lane that was set before the latest [`wake_within`](Self::wake_within) into line with it.
    pub fn rearm(&mut self) {
        if let Some(channel) = self.armed {
            let (tag, mut lane) = (self.channels.lanes.tag(channel), self.channels.lanes.get(channel));
            if lane[DUE].wrapping_sub(self.now) > self.limit {
                lane[DUE] = self.alarm();
                self.channels.lanes.set(channel, tag, &lane);
            }
        }
    }

    /// Leaves a channel's value and words alone until the alarm.
    pub fn wait(&mut self, channel: usize) {
        let mut lane = self.channels.lanes.get(channel);
        lane[DUE] = self.alarm();
        self.set(channel, Tag::new(Kind::HOLD, self.clock, false), &lane);
    }

    /// Holds a value for this many of the playback's ticks. Returns when the lane is due.
    pub fn hold(&mut self, channel: usize, value: S, ticks: u64) -> u32 {
        let mut lane = Lane::default();
        lane[DUE] = self.now.wrapping_add(self.clock_ticks(ticks));
        self.channels.write(channel, value);
        self.set(channel, Tag::new(Kind::HOLD, self.clock, false), &lane);
        lane[DUE]
    }

    /// Follows a course from `elapsed`, which may be past its end. Returns when the lane is due.
    #[inline(always)]
    pub fn follow(&mut self, channel: usize, course: &Course<S>, elapsed: u32, rising: bool) -> u32 {
        let is_inside = elapsed < course.length;
        let left = match (is_inside, rising) {
            (true, true) => course.length - elapsed,
            (true, false) => elapsed,
            (false, true) => u32::MAX,
            (false, false) => elapsed - course.length,
        };
        let (kind, left) = match is_inside {
            true if self.pace.is_normal() => (course.kind, left),
            // A lane keeps its clock's pace. At any other, the playback is woken for each new value.
            true => (Kind::HOLD, 1),
            false => (Kind::HOLD, left),
        };
        let tag = if kind == Kind::HOLD {
            Tag::new(kind, self.clock, false)
        } else {
            Tag::new(kind, self.clock, !rising).lapping(self.laps)
        };
        let due = self.now.wrapping_add(self.clock_ticks(left.into()));
        self.channels.write(channel, course.value(elapsed));
        self.set(channel, tag, &course.lane(tag, self.now, elapsed, due));
        due
    }

    #[inline(always)]
    fn set(&mut self, channel: usize, tag: Tag, lane: &Lane) {
        debug_assert!(self.owns(channel), "it has lost this channel");
        debug_assert!(lane[DUE].wrapping_sub(self.now) <= HORIZON, "wrapped times would compare wrongly");
        self.channels.lanes.set(channel, if self.is_running { tag } else { Tag::PARKED }, lane);
        self.armed = Some(channel);
    }

    #[inline]
    fn clock_ticks(&self, ticks: u64) -> u32 {
        self.pace.outer(ticks).max(1).min(self.limit)
    }
}
