//! Recipes as trees of plain structs, which the core reads where they lie.

use core::mem::offset_of;
use core::ptr::null;

use tweenlet::math::{Scalar, Ticks};
use tweenlet::play::{Channel, Goal, GoalList, MAX_DEPTH, MAX_STEPS_AND_GOALS, Step, StepList};
use twl_goal_kind::*;
use twl_step_kind::*;
use twl_style::*;

use crate::math::easing::{twl_easing, twl_point};
use crate::math::time::twl_ticks;
use crate::play::host::CHost;
use crate::play::options::{TWL_AS_AUTHORED, repeats};
use crate::pointers;
use crate::sized::{Extensible, Given, given, size_at};
use crate::status::twl_status::*;
use crate::status::{Outcome, require};

input_enum! {
    /// Which ends of a motion a goal gives. The others come from the channel's value when the step begins.
    enum twl_goal_kind {
        TWL_GOAL_TO = 0,
        TWL_GOAL_FROM = 1,
        TWL_GOAL_FROM_TO = 2,
        /// `to` is added to the channel's value.
        TWL_GOAL_BY = 3,
    }
}

/// Where a step takes one channel.
#[repr(C)]
pub struct twl_goal<S> {
    channel: Channel,
    /// A `twl_goal_kind`.
    kind: u32,
    from: S,
    to: S,
    /// What a spring, fling, bounce or move starts at, in units a second.
    velocity: S,
    /// If 0, one that begins as it is played keeps the channel's velocity, and a later one starts from rest.
    has_velocity: u8,
}

impl<S: Scalar> twl_goal<S> {
    #[inline(always)]
    pub fn to_core(&self) -> Outcome<Goal<S>> {
        let goal = match self.kind.try_into()? {
            TWL_GOAL_TO => Goal::to(self.channel, self.to),
            TWL_GOAL_FROM => Goal::from(self.channel, self.from),
            TWL_GOAL_FROM_TO => Goal::from_to(self.channel, self.from, self.to),
            TWL_GOAL_BY => Goal::by(self.channel, self.to),
        };
        Ok(if self.has_velocity == 0 { goal } else { goal.velocity(self.velocity) })
    }
}

input_enum! {
    /// What a step does, and so which of its fields are read.
    enum twl_step_kind {
        /// Moves to its `goal`.
        TWL_STEP_ONE = 0,
        /// Moves to `count` `goals` together.
        TWL_STEP_ALL = 1,
        /// Moves `x` and `y` along `count` `points`.
        TWL_STEP_PATH = 2,
        TWL_STEP_WAIT = 3,
        /// Raises `TWL_EVENT_CUE` with its `tag`.
        TWL_STEP_CUE = 4,
        /// Plays `count` `steps` one after another.
        TWL_STEP_SEQUENCE = 5,
        /// Plays `count` `steps` together, each starting `gap` after the one before.
        TWL_STEP_PARALLEL = 6,
    }
}

input_enum! {
    /// What kind of values a step moves.
    enum twl_style {
        TWL_STYLE_PLAIN = 0,
        /// Rounded to whole numbers, halves going up.
        TWL_STYLE_ROUNDED = 1,
        /// Clamped to 0..1.
        TWL_STYLE_COLOR = 2,
        /// Four goals for a unit quaternion (x, y, z, w), which turns along the shorter arc.
        TWL_STYLE_ROTATION = 3,
        /// Angles that go the short way round, given the step's `turn`.
        TWL_STYLE_ANGLE = 4,
    }
}

/// A recipe, or a part of one. Playing it copies it, so it can be reused or discarded. Its faults are found then.
///
/// Start from `twl_to` or one of its neighbours. For a constant, set `size` to the struct's size: 0 is the default of
/// every other field.
#[repr(C)]
pub struct twl_step<S> {
    size: u32,
    /// A `twl_step_kind`.
    kind: u32,
    /// The length of one pass. It must be 0 for cues, groups, springs, flings, bounces and moves, which have their
    /// own. `TWL_AS_AUTHORED` leaves it to the step: 300 ms for a tween.
    duration: twl_ticks,
    /// Waited before the first pass.
    delay: twl_ticks,
    /// Extra passes, each from the same start values: up to 65535, or `TWL_FOREVER`.
    repeat: u32,
    /// Unless 0, the end of each pass raises `TWL_EVENT_STEP_ENDED` with this.
    tag: u32,
    /// A `twl_style`.
    style: u32,
    /// A whole turn of an angle, such as 360.
    turn: S,
    easing: twl_easing<S>,
    goals: *const twl_goal<S>,
    points: *const twl_point<S>,
    steps: *const twl_step<S>,
    count: usize,
    goal: twl_goal<S>,
    x: Channel,
    y: Channel,
    /// Unless all zeroes, where a path writes its direction, in radians.
    heading: Channel,
    gap: twl_ticks,
    /// Unless 0, time is mirrored on every second pass.
    yoyo: u8,
    /// Unless 0, it shows its first values while it waits for its turn, unless an earlier step moves its channels; then
    /// only during its own delay. On a group, it applies to every step inside.
    hold_start: u8,
}

// SAFETY: it is such a struct.
unsafe impl<S: Scalar> Extensible for twl_step<S> {}

/// A step's `goals`, `points`, `steps` and `count`, where they lie in it. The core keeps a reference to these while it reads
/// the goals or the steps.
#[repr(C)]
struct Lists<S> {
    goals: *const twl_goal<S>,
    points: *const twl_point<S>,
    steps: *const twl_step<S>,
    count: usize,
}

/// A step in its caller's memory, which may be [cut short](crate::sized).
#[derive(Clone, Copy)]
pub struct GivenStep<'a, S> {
    start: *const twl_step<S>,
    size: usize,
    lists: &'a Lists<S>,
}

/// # Safety
/// `start` and all that it points to must be valid during `'a`.
#[inline(always)]
pub unsafe fn step<'a, S: Scalar>(start: *const twl_step<S>) -> Outcome<GivenStep<'a, S>> {
    let first = offset_of!(twl_step<S>, goals);
    // SAFETY: promised by the caller. The lists are read only if they lie within the size.
    unsafe {
        let size = size_at(start)?;
        let has_lists = cfg!(target_os = "none") || size >= first + size_of::<Lists<S>>();
        let none = &const { Lists { goals: null(), points: null(), steps: null(), count: 0 } };
        Ok(GivenStep { start, size, lists: if has_lists { &*start.byte_add(first).cast() } else { none } })
    }
}

impl<'a, S: Scalar> GivenStep<'a, S> {
    /// The step for the core, which cannot be told of a fault further down: so the whole tree is checked first.
    /// The core's limits end the walk of a tree that contains itself.
    #[inline(always)]
    pub fn checked(self, host: &CHost) -> Outcome<Step<'a, S>> {
        self.check_tree(host).and_then(|()| self.to_core())
    }

    #[inline(never)]
    fn check_tree(self, host: &CHost) -> Outcome {
        let mut allowance = MAX_STEPS_AND_GOALS as usize;
        // At each depth: the steps of a group, and how many of them have been checked.
        let (mut open, mut depth) = ([(self.check(host, &mut allowance)?, 0); MAX_DEPTH as usize], 0);
        while let Some((group, done)) = open.get_mut(depth) {
            let Some(group) = group.filter(|group| *done < group.count) else {
                depth = depth.wrapping_sub(1);
                continue;
            };
            let child = group.step_at(*done)?;
            (*done, depth) = (*done + 1, depth + 1);
            let place = open.get_mut(depth).ok_or(TWL_TOO_DEEP)?;
            *place = (child.check(host, &mut allowance)?, 0);
        }
        Ok(())
    }

    /// Returns its lists, if it is a group.
    fn check(self, host: &CHost, allowance: &mut usize) -> Outcome<Option<&'a Lists<S>>> {
        let own = self.to_core().and_then(|_| self.read())?;
        let goals = if own.kind == TWL_STEP_ALL as u32 { self.lists.goals()? } else { &[] };
        *allowance = allowance.checked_sub(1 + goals.len()).ok_or(TWL_TOO_MANY_STEPS)?;
        require(own.easing.function().is_none_or(|number| host.function(number).is_some()), TWL_UNKNOWN_FUNCTION)?;
        goals.iter().try_for_each(|goal| goal.to_core().map(drop))?;
        Ok(matches!(own.kind.try_into()?, TWL_STEP_SEQUENCE | TWL_STEP_PARALLEL).then_some(self.lists))
    }

    #[inline(always)]
    fn read(self) -> Outcome<Given<'a, twl_step<S>>> {
        // SAFETY: promised when it was made.
        unsafe { given(self.start) }
    }

    fn to_core(self) -> Outcome<Step<'a, S>> {
        self.read()?.to_core(self.lists)
    }
}

impl<S: Scalar> twl_step<S> {
    #[inline(always)]
    fn to_core<'a>(&self, lists: &'a Lists<S>) -> Outcome<Step<'a, S>> {
        let (kind, duration) = (self.kind.try_into()?, Ticks::new(self.duration));
        let mut step = self.easing.apply_to(match kind {
            TWL_STEP_ONE => Step::one(self.goal.to_core()?),
            TWL_STEP_ALL => Step::all(lists),
            TWL_STEP_PATH => self.path()?,
            TWL_STEP_WAIT => Step::wait(duration),
            TWL_STEP_CUE => Step::cue(self.tag),
            TWL_STEP_SEQUENCE => Step::sequence(lists),
            TWL_STEP_PARALLEL => Step::stagger(lists, Ticks::new(self.gap)),
        })?;
        if kind != TWL_STEP_PATH && self.heading != Channel::default() {
            step = step.heading(self.heading);
        }
        require(kind == TWL_STEP_PARALLEL || self.gap == 0, TWL_MISFIT_GAP)?;
        require(kind == TWL_STEP_ONE || self.goal.has_velocity == 0, TWL_MISFIT_GOAL_VELOCITY)?;
        let is_tween =
            matches!(kind, TWL_STEP_ONE | TWL_STEP_ALL | TWL_STEP_PATH) && !self.easing.sets_its_own_length();
        if (is_tween || self.duration != 0) && self.duration != TWL_AS_AUTHORED {
            step = step.over(duration);
        }
        step = match self.style.try_into()? {
            TWL_STYLE_PLAIN => step,
            TWL_STYLE_ROUNDED => step.rounded(),
            TWL_STYLE_COLOR => step.color(),
            TWL_STYLE_ROTATION => step.rotation(),
            TWL_STYLE_ANGLE => step.angle(self.turn),
        };
        step = repeats(self.repeat)?.map_or(step.forever(), |repeat| step.repeat(repeat));
        if self.yoyo != 0 {
            step = step.yoyo();
        }
        if self.hold_start != 0 {
            step = step.hold_start();
        }
        if self.tag != 0 {
            step = step.tag(self.tag);
        }
        Ok(step.delay(Ticks::new(self.delay)))
    }

    fn path<'a>(&self) -> Outcome<Step<'a, S>> {
        // SAFETY: the caller's contract; and a point is laid out as a pair.
        let path = Step::path(self.x, self.y, unsafe { pointers::slice(self.points.cast::<[S; 2]>(), self.count) }?);
        Ok(if self.heading == Channel::default() { path } else { path.heading(self.heading) })
    }
}

impl<S: Scalar> Lists<S> {
    fn goals(&self) -> Outcome<&[twl_goal<S>]> {
        // SAFETY: the caller's contract.
        unsafe { pointers::slice(self.goals, self.count) }
    }

    /// The steps of an array lie as far apart as the first is large.
    #[cfg_attr(target_os = "none", inline(never))]
    fn step_at(&self, index: usize) -> Outcome<GivenStep<'_, S>> {
        // SAFETY: the caller's contract, for an index below the count.
        unsafe {
            let stride = size_at(self.steps)?;
            let step = step(self.steps.wrapping_byte_add(index.wrapping_mul(stride)))?;
            require(step.size == stride, TWL_UNINITIALIZED).map(|()| step)
        }
    }
}

impl<S: Scalar> GoalList<S> for Lists<S> {
    fn goal(&self, index: usize) -> Option<Goal<S>> {
        self.goals().ok()?.get(index)?.to_core().ok()
    }
}

impl<S: Scalar> StepList<S> for Lists<S> {
    fn step(&self, index: usize) -> Option<Step<'_, S>> {
        (index < self.count).then(|| self.step_at(index)?.to_core())?.ok()
    }
}

export!(
    /// Stands in a recipe for the channel at this index of the options' `slots`, so that one recipe serves many
    /// targets.
    fn twl_slot(index: u16) -> Channel {
        Channel::slot(index)
    }
);
