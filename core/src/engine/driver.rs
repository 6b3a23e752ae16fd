//! How the engine reaches code that not every program needs.
//!
//! Whatever makes a motion or sets an option *brings* a table of functions, and the engine calls nothing of it by name.
//! So the linker drops what is never brought. The tables sit beside the state, which knows only their kinds.

use core::fmt;

use super::capacity::Capacity;
use super::clock::ClockRecord;
use super::cycle::{Moment, PassSpan};
use super::emit::{Emission, Emitter};
use super::error::Error;
use super::host::WordHost;
use super::limits::Limiter;
use super::options::Options;
use super::record::{Claim, Record, Slot};
use super::status::Quiet;
use super::velocity::{Handover, Query};
use super::{EngineMut, Head, View};
use crate::lanes::{Instructions, Kernels, Kind, Velocity};

/// Takes words of logical state.
pub type Digest<'a> = &'a mut dyn FnMut(&[u32]);

/// Takes a channel and its value.
pub type Write<'a> = &'a mut dyn FnMut(usize, u32);

/// The driver of a kind of motion that keeps its state in the pool. A single has a [`Kernel`](crate::lanes::Kernel).
pub struct Driver {
    pub kind: Kind,
    /// Of two drivers for one kind, that of the higher tier can do all that the other can.
    pub tier: u8,
    /// Looks at how a newcomer's channels are moving, before their owners lose them.
    pub inherit: fn(&mut EngineMut, &Record),
    /// Sets off a playback that has just got its channels.
    pub begin: fn(&mut EngineMut, Slot),
    pub read: fn(&View, &Record, Query) -> Option<Handover>,
    pub digest: fn(&View, Slot, Digest),
    pub time: Time,
}

pub enum Time {
    Timed(Timed),
    Stepped(Stepped),
}

/// A kind that is a function of time. The engine moves it along its timeline.
pub struct Timed {
    /// Catches it up with its clock.
    pub wake: fn(&mut EngineMut, Slot, Emission),
    /// Writes its values, and sets its lanes going from there.
    pub evaluate: fn(&mut EngineMut, Slot),
    /// Gives its values at any moment, those of channels that it has lost included. The last for a channel is right.
    pub values: fn(&View, &Record, Moment, Write),
    /// Raises the events that lie in a span, given its payload and its bank.
    pub emit: fn(&Record, &[u32], &[u8], PassSpan, &mut Emitter),
    /// It has been put somewhere else on its timeline.
    pub jumped: fn(&mut EngineMut, Slot),
    /// Its own ticks from a moment in which nothing can be seen to change, if it knows better than its lanes.
    pub unseen: Option<fn(&View, Slot, Moment) -> u64>,
    pub rotations: Option<&'static Rotations>,
}

/// A kind that moves by its clock's steps.
pub struct Stepped {
    /// Takes the step of every clock that has just completed one.
    pub step_all: fn(&mut EngineMut),
    /// Takes one step of one playback, whose anchor is now.
    pub step: fn(&mut EngineMut, Slot, Emission),
    /// Makes its next step start with a jump to a time.
    pub jump: fn(&mut EngineMut, Slot, u32),
    /// Puts every track back at its first key. Those from this one on are then a step further.
    pub rewind: fn(&mut EngineMut, Slot, usize),
}

/// What all kinds in the pool share. Any of their drivers brings it.
pub struct Pool {
    /// Takes a channel from its owner for a newcomer.
    pub evict: fn(&mut EngineMut, Slot, usize, Claim),
    /// Takes one channel from a playback, which goes on.
    pub release: fn(&mut EngineMut, Slot, usize),
    /// Has a playback that has been changed looked at afresh when it next moves.
    pub refresh: fn(&mut EngineMut, Slot),
    /// Takes its channels and its block from one that is ending.
    pub dismantle: fn(&mut EngineMut, Slot),
    pub read: fn(&EngineMut, &Record, &Query) -> Option<Handover>,
    /// Moves the clocks on by a time, with a stop wherever one playback can affect another.
    pub pass: fn(&mut EngineMut, u32),
    /// Says whether anything timed is playing.
    pub sweep_lanes: fn(&mut EngineMut) -> bool,
    pub wake: fn(&mut EngineMut, Slot),
    /// The host's ticks for which a recipe or a clip does nothing, and for which they all do.
    pub quiet_time: fn(&View, Slot) -> Quiet,
    pub quiet_time_of_all: fn(&Head, &[u32]) -> Quiet,
    /// A pose brings a table that has these.
    pub poses: Option<&'static Poses>,
}

/// For poses, whose values are in no channel.
pub struct Poses {
    pub driver: Driver,
    /// Leaves a playback's pose as it is at a moment.
    pub settle: fn(&mut EngineMut, Slot, Moment),
    /// As much of a time as can pass before a blend or a root must take its clock's step.
    pub time_to_next_step: fn(&EngineMut, u32) -> u32,
    /// Has them take the step of every clock that has just completed one.
    pub step_all: fn(&mut EngineMut),
    /// Where a time of a playback's clip lies in its pass.
    pub time_of_label: fn(&View, &Record, u32) -> u32,
    pub uses_bank: fn(&View, u8) -> bool,
}

/// How clocks and singles keep time. Speeds take long arithmetic, and going backwards the general timeline.
pub struct Pacing {
    /// One of a higher tier can do all that one of a lower can.
    pub tier: u8,
    /// As much of a time as can pass between two sweeps.
    pub longest_stretch: fn(&EngineMut, u32) -> u32,
    /// As the [clock's](ClockRecord) and the [record's](Record) methods of these names.
    pub pass: fn(&mut ClockRecord, u32, u32),
    pub time_ago: fn(&ClockRecord, u32, u32) -> u32,
    pub own_time: fn(&Record, &ClockRecord) -> u32,
    /// How long the host can sleep through this many of a playback's own ticks.
    pub quiet_time: fn(&ClockRecord, &Record, u32) -> Quiet,
    /// Changes a clock that may run inside another, or have others inside it.
    pub change_clock: Option<fn(&mut EngineMut, u8, ChangeClock)>,
    /// Gives a single that has just been played its speed, and sends it backwards if it is to go so.
    pub steer: fn(&mut EngineMut, Slot, u32),
    /// Catches such a single up with its clock.
    pub wake: fn(&mut EngineMut, Slot, Emission),
}

pub type ChangeClock<'a> = &'a dyn Fn(&mut ClockRecord);

pub struct Followers {
    /// Checks the leaders in a draft's options, and gives it the delay that it shares with one.
    pub examine: fn(&View, &mut Record, &Options) -> Result<(), Error>,
    /// Adds those that are yet to end to the block that has been built for it.
    pub list_leaders: fn(&mut EngineMut, &mut Record, &Options) -> Result<(), Error>,
    /// Has a playback wait for the leaders that it lists.
    pub enlist: fn(&mut EngineMut, Slot),
    /// Tells a leader's followers that it has ended, and whether it completed.
    pub strike: fn(&mut EngineMut, Slot, bool),
    /// Ends the leaders whose time has come, and starts or cancels each follower that has no more to wait for.
    pub serve: fn(&mut EngineMut),
    /// The same during an advance, which goes on until it has used this much. Returns the ticks to the next leader's end.
    pub serve_until: fn(&mut EngineMut, u32) -> u32,
    /// The ends that it has foreseen no longer hold.
    pub forget_plan: fn(&mut EngineMut),
    /// The advance is over.
    pub conclude: fn(&mut EngineMut),
    /// A playback no longer waits.
    pub discharge: fn(&mut EngineMut),
    /// The pool's blocks have moved.
    pub relink: fn(&mut EngineMut),
}

/// Which of the host's variables to write.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Push {
    /// Those whose channels have changed.
    Changed,
    /// That of this channel, if it has.
    IfChanged(usize),
    /// That of this channel, whether or not.
    One(usize),
    All,
}

/// For what mirrors the channels: the values of the advance before, those within their limits, and the host's variables.
pub struct Mirrors {
    /// Notices what the host has written to a channel's variable, or to all, and that a channel is new.
    pub pull: fn(&mut EngineMut, Option<usize>),
    pub push: fn(&mut [u32], &Capacity, &mut dyn WordHost, Push),
    pub note_changes: fn(&mut EngineMut),
    /// How long the animator can be left alone, if it knows better than the playbacks alone.
    pub quiet_time: fn(&Head, &[u32]) -> Option<Quiet>,
    /// What is read of a channel, given all of an animator's words and its value.
    pub read: fn(&Head, &[u32], usize, u32) -> u32,
    /// A single has been launched.
    pub launched: fn(&mut EngineMut, Slot),
    pub limiter: Option<&'static Limiter>,
}

/// A rotation's components, and how fast each is changing.
pub type Spin = ([u32; 4], [Velocity; 4]);

/// For the rotation steps of recipes.
pub struct Rotations {
    pub slerp: fn(&[u32; 4], &[u32; 4], u32) -> [u32; 4],
    /// A rotation as an offset from a goal: the nearer way round, unless it is to keep its course.
    pub offset: fn(&Spin, &[u32; 4], bool) -> Spin,
    /// The rotation at an offset from a goal.
    pub add: fn(&Spin, &[u32; 4]) -> Spin,
}

/// For the path steps of recipes: x, y and the heading, from a path's points and table, a share of the way along.
pub type Locate = fn(&[[u32; 2]], &[u32], u32) -> [u32; 3];

/// All that a program has brought.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Drivers {
    pub kernels: Kernels,
    pooled: [Option<&'static Driver>; Kind::COUNT - Kind::SEGMENTS],
    pub pool: Option<&'static Pool>,
    pub followers: Option<&'static Followers>,
    pub mirrors: Option<&'static Mirrors>,
    pub paths: Option<Locate>,
    pub pacing: &'static Pacing,
    pub instructions: Instructions,
}

impl Drivers {
    pub const fn new(pacing: &'static Pacing) -> Self {
        Self {
            pacing,
            kernels: Kernels::NONE,
            pooled: [None; Kind::COUNT - Kind::SEGMENTS],
            pool: None,
            followers: None,
            mirrors: None,
            paths: None,
            instructions: Instructions::BUILT_FOR,
        }
    }

    #[inline]
    pub fn limiter(&self) -> Option<&'static Limiter> {
        self.mirrors?.limiter
    }

    #[inline]
    pub fn rotations(&self) -> Option<&'static Rotations> {
        self.timed(Kind::RECIPE)?.rotations
    }

    #[inline]
    pub fn bring_pacing(&mut self, pacing: &'static Pacing) {
        if self.pacing.tier < pacing.tier {
            self.pacing = pacing;
        }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn of(&self, kind: Kind) -> Option<&'static Driver> {
        match self.pooled.get(kind.index().checked_sub(Kind::SEGMENTS)?) {
            Some(&driver) => driver,
            None => Some(&self.poses()?.driver),
        }
    }

    #[inline]
    pub fn poses(&self) -> Option<&'static Poses> {
        self.pool?.poses
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn timed(&self, kind: Kind) -> Option<&'static Timed> {
        if let Time::Timed(timed) = &self.of(kind)?.time { Some(timed) } else { None }
    }

    #[inline]
    pub fn stepped(&self) -> Option<&'static Stepped> {
        if let Time::Stepped(stepped) = &self.of(Kind::PHYSICS)?.time { Some(stepped) } else { None }
    }

    pub fn bring(&mut self, driver: &'static Driver) {
        self.pool.get_or_insert(&super::pooled::POOL);
        if let Some(place) = self.pooled.get_mut(driver.kind.index().wrapping_sub(Kind::SEGMENTS))
            && place.is_none_or(|own| own.tier < driver.tier)
        {
            *place = Some(driver);
        }
    }
}

impl fmt::Debug for Pacing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Pacing")
    }
}

impl fmt::Debug for Followers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Followers")
    }
}
