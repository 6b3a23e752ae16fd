//! How a channel is moving: for the caller to read, and for a new playback to carry on from.

use super::clock::NORMAL_SPEED;
use super::cycle::{Cycle, Moment, Place};
use super::record::{Flags, Position, Progress, Record};
use super::{Engine, EngineMut, View};
use crate::lanes::{Kernel, Kind, Velocity};
use crate::math::{Curve, Real, Scalar, Segment, slope_at, wide};
use crate::store::Access;

/// What a new playback inherits from the one whose channel it takes.
#[derive(Clone, Copy, Default)]
pub struct Handover {
    pub velocity: Velocity,
    pub underlying: Option<Underlying>,
}

/// Where a recipe's step has got to, before its style rounds or clamps that.
#[derive(Clone, Copy)]
pub struct Underlying {
    pub value: u32,
    /// Where it is heading, if it works out its own length.
    pub thrown_to: Option<u32>,
    /// That of a move, as its kernel gives it.
    pub acceleration: u32,
    pub is_rounded: bool,
    /// Equal for steps of one style.
    pub style: u8,
}

impl Handover {
    #[inline]
    pub fn plain<S: Scalar>(velocity: S::Velocity) -> Self {
        Self { velocity: S::velocity_to_words(velocity), underlying: None }
    }

    /// That of a recipe's move.
    #[inline]
    pub fn acceleration(&self) -> u32 {
        self.underlying.map_or(0, |old| old.acceleration)
    }

    /// Where a rounded motion really is.
    #[inline]
    pub fn unrounded(&self) -> Option<u32> {
        self.underlying.filter(|old| old.is_rounded).map(|old| old.value)
    }
}

/// Asks how a playback moves one of its channels, in its clock's time.
#[derive(Clone, Copy)]
pub struct Query {
    pub channel: usize,
    /// What to take for the playback's speed.
    pub speed: u32,
    /// On its first instant a tween or clip has yet to move anything, and hands on the velocity from just before.
    pub is_handover: bool,
}

impl Query {
    /// A velocity in the playback's own time as one in its clock's.
    #[inline]
    pub fn scale<S: Scalar>(&self, velocity: S::Velocity, rising: bool) -> S::Velocity {
        S::at_speed(velocity, if rising { self.speed } else { self.speed.wrapping_neg() } as i32)
    }
}

/// A channel's motion at one place of its playback.
pub struct Reading {
    pub handover: Handover,
    /// Whether this is the first instant of a tween or a clip.
    pub is_setting_off: bool,
}

/// How fast a channel is changing, by its owner's clock.
pub fn velocity<S: Scalar>(view: &View, channel: usize) -> S::Velocity {
    let read = |record: &Record| match (Query { channel, speed: record.speed, is_handover: false }) {
        query if record.is_single() => view.read_single::<S>(record, query),
        query => read_pooled(view, record, &query),
    };
    S::velocity_from_words(view.unpaused_owner(channel).and_then(read).unwrap_or_default().velocity)
}

/// What a playback of this speed and on this clock inherits with a channel, in its own time.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn handover<S: Scalar>(engine: &EngineMut, channel: usize, speed: u32, clock: u8) -> Option<Handover> {
    let record = engine.unpaused_owner(channel)?;
    // What stands still has no rate to convert from or to, so the velocity passes in the motion's own time.
    let rates = |old: u32, new: u32| if old == 0 || new == 0 { (NORMAL_SPEED, NORMAL_SPEED) } else { (old, new) };
    let (speed, own) = rates(record.speed, speed);
    let query = Query { channel, speed, is_handover: true };
    let mut handover = match engine.head.drivers.pool {
        Some(pool) if !record.is_single() => (pool.read)(engine, record, &query),
        _ => engine.read_single::<S>(record, query),
    }?;
    let (old, new) = rates(engine.clock(record.clock).speed(), engine.clock(clock).speed());
    if (old, own) != (new, NORMAL_SPEED) && wide::multiply(new, own) != u64::from(old) << 16 {
        let count = S::Real::from_count;
        let velocity = S::widen_velocity(S::velocity_from_words(handover.velocity));
        let velocity = velocity * (count(old) * (NORMAL_SPEED as f32) / (count(new) * count(own)));
        handover.velocity = S::velocity_to_words(S::narrow_velocity(velocity));
    }
    Some(handover)
}

pub fn read_pooled(view: &View, record: &Record, query: &Query) -> Option<Handover> {
    (view.head.drivers.of(record.kind())?.read)(view, record, *query)
}

impl<A: Access> Engine<'_, A> {
    /// A channel's owner, if it runs at this speed on this clock. Only then does a move take on its acceleration.
    #[inline]
    pub fn owner_at_pace(&self, channel: usize, speed: u32, clock: u8) -> Option<&Record> {
        self.unpaused_owner(channel).filter(|owner| (owner.speed, owner.clock) == (speed, clock))
    }

    /// That of a move, as its kernel gives it.
    pub fn acceleration_of_single(&self, record: &Record) -> u32 {
        let now = (self.head.drivers.pacing.own_time)(record, self.clock(record.clock));
        let (Some(moves), Progress::Travelled(travelled)) =
            (self.head.drivers.kernels.moves(record.law()), record.progress(now))
        else {
            return 0;
        };
        let elapsed = if record.is_falling() { record.length().wrapping_sub(travelled) } else { travelled };
        if elapsed < record.length() { (moves.acceleration)(&record.segment, elapsed, record.law().variant) } else { 0 }
    }

    #[inline]
    fn unpaused_owner(&self, channel: usize) -> Option<&Record> {
        Some(self.record(self.channels.owner(channel)?)).filter(|record| !record.flags.has(Flags::PAUSED))
    }

    #[inline(always)]
    fn read_single<S: Scalar>(&self, record: &Record, query: Query) -> Option<Handover> {
        let now = (self.head.drivers.pacing.own_time)(record, self.clock(record.clock));
        let Progress::Travelled(mut travelled) = record.progress(now) else { return None };
        let (kernel, segment, law) = (self.head.drivers.kernels.of(record.kind())?, &record.segment, record.law());
        let mut is_falling = record.is_falling();
        if travelled == 0 && !is_falling && query.is_handover && kernel.velocity.is_none() {
            if record.is_in_first_pass() {
                return None;
            }
            (travelled, is_falling) = (segment.length.wrapping_sub(1), record.flags.has(Flags::YOYO));
        }
        let elapsed = if is_falling { segment.length.wrapping_sub(travelled) } else { travelled };
        Some(Handover::plain::<S>(
            query.scale::<S>(segment_velocity::<S>(kernel, segment, law.variant, elapsed), !is_falling),
        ))
    }
}

/// The velocity along a segment, as its time rises.
#[inline]
pub fn segment_velocity<S: Scalar>(kernel: &Kernel, segment: &Segment, variant: u8, elapsed: u32) -> S::Velocity {
    match kernel.velocity {
        _ if elapsed >= segment.length => Default::default(),
        Some(velocity) => S::velocity_from_words(velocity(segment, elapsed, variant)),
        None if (kernel.kind, variant) == (Kind::CURVE, Curve::Linear.code()) => {
            S::slope(S::from_word(segment.from), S::from_word(segment.to), segment.length)
        }
        None => slope_at(elapsed, segment.length, &|elapsed| S::from_word(kernel.at(segment, elapsed, variant))),
    }
}

/// Answers a query of a timed playback, given how to `read` it at a place and the moment of that.
pub fn read_on_timeline(
    view: &View,
    record: &Record,
    query: Query,
    read: &dyn Fn(&Cycle, Place, Moment) -> Option<Reading>,
) -> Option<Handover> {
    let Position { place, delay: 0 } = record.position(view.clock(record.clock)) else { return None };
    let (cycle, forward) = (record.cycle(), record.is_forward());
    let read = |place| read(&cycle, place, cycle.moment(place, forward));
    let Reading { mut handover, is_setting_off } = read(place)?;
    if is_setting_off && query.is_handover {
        let has_moved = cycle.elapsed(place) != cycle.elapsed(cycle.entry(forward));
        let before = has_moved.then(|| read(cycle.travel(place, !forward, 1).place)).flatten();
        handover.velocity = before.map_or([0; 2], |before| before.handover.velocity);
    }
    Some(handover)
}
