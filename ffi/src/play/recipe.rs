//! Recipes as trees of plain structs, which the core reads where they lie.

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
use crate::status::twl_status::*;
use crate::status::{Outcome, require, require_size};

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
    fn new(channel: Channel, kind: twl_goal_kind, from: S, to: S) -> Self {
        Self { channel, kind: kind as u32, from, to, velocity: S::ZERO, has_velocity: 0 }
    }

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
}

impl<S: Scalar> twl_step<S> {
    /// The step for the core, which cannot be told of a fault further down: so the whole tree is checked first.
    /// The core's limits end the walk of a tree that contains itself.
    #[inline(always)]
    pub fn checked(&self, host: &CHost) -> Outcome<Step<'_, S>> {
        self.check_tree(host).and_then(|()| self.to_core())
    }

    #[inline(never)]
    fn check_tree(&self, host: &CHost) -> Outcome {
        let mut allowance = MAX_STEPS_AND_GOALS as usize;
        // The steps that are yet to be checked, at each depth.
        let (mut unchecked, mut depth) = ([core::slice::from_ref(self); MAX_DEPTH as usize + 1], 0);
        while let Some(steps) = unchecked.get_mut(depth) {
            let Some(step) = steps.split_off_first() else {
                depth = depth.wrapping_sub(1);
                continue;
            };
            depth += 1;
            let children = unchecked.get_mut(depth).ok_or(TWL_TOO_DEEP)?;
            step.check(host, &mut allowance)?;
            *children = step.steps()?;
        }
        Ok(())
    }

    fn check(&self, host: &CHost, allowance: &mut usize) -> Outcome {
        let goals = self.to_core().and_then(|_| self.goals())?;
        *allowance = allowance.checked_sub(1 + goals.len()).ok_or(TWL_TOO_MANY_STEPS)?;
        require(self.easing.function().is_none_or(|number| host.function(number).is_some()), TWL_UNKNOWN_FUNCTION)?;
        goals.iter().try_for_each(|goal| goal.to_core().map(drop))
    }

    fn to_core(&self) -> Outcome<Step<'_, S>> {
        require_size::<Self>(self.size)?;
        let (kind, duration) = (self.kind.try_into()?, Ticks::new(self.duration));
        let mut step = self.easing.apply_to(match kind {
            TWL_STEP_ONE => Step::one(self.goal.to_core()?),
            TWL_STEP_ALL => Step::all(self),
            TWL_STEP_PATH => self.path()?,
            TWL_STEP_WAIT => Step::wait(duration),
            TWL_STEP_CUE => Step::cue(self.tag),
            TWL_STEP_SEQUENCE => Step::sequence(self),
            TWL_STEP_PARALLEL => Step::stagger(self, Ticks::new(self.gap)),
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
        if self.tag != 0 {
            step = step.tag(self.tag);
        }
        Ok(step.delay(Ticks::new(self.delay)))
    }

    fn path(&self) -> Outcome<Step<'_, S>> {
        // SAFETY: the caller's contract; and a point is laid out as a pair.
        let path = Step::path(self.x, self.y, unsafe { pointers::slice(self.points.cast::<[S; 2]>(), self.count) }?);
        Ok(if self.heading == Channel::default() { path } else { path.heading(self.heading) })
    }

    fn goals(&self) -> Outcome<&[twl_goal<S>]> {
        let count = if self.kind == TWL_STEP_ALL as u32 { self.count } else { 0 };
        // SAFETY: the caller's contract.
        unsafe { pointers::slice(self.goals, count) }
    }

    fn steps(&self) -> Outcome<&[Self]> {
        let count = if matches!(self.kind.try_into()?, TWL_STEP_SEQUENCE | TWL_STEP_PARALLEL) { self.count } else { 0 };
        // SAFETY: the caller's contract.
        unsafe { pointers::slice(self.steps, count) }
    }

    fn new(kind: twl_step_kind, duration: twl_ticks) -> Self {
        let none = Channel::default();
        Self {
            size: size_of::<Self>() as u32,
            kind: kind as u32,
            duration,
            delay: 0,
            repeat: 0,
            tag: 0,
            style: TWL_STYLE_PLAIN as u32,
            turn: S::ZERO,
            easing: twl_easing::LINEAR,
            goals: null(),
            points: null(),
            steps: null(),
            count: 0,
            goal: twl_goal::new(none, TWL_GOAL_TO, S::ZERO, S::ZERO),
            x: none,
            y: none,
            heading: none,
            gap: 0,
            yoyo: 0,
        }
    }

    fn one(goal: twl_goal<S>, duration: twl_ticks) -> Self {
        Self { goal, ..Self::new(TWL_STEP_ONE, duration) }
    }
}

impl<S: Scalar> GoalList<S> for twl_step<S> {
    fn goal(&self, index: usize) -> Option<Goal<S>> {
        self.goals().ok()?.get(index)?.to_core().ok()
    }
}

impl<S: Scalar> StepList<S> for twl_step<S> {
    fn step(&self, index: usize) -> Option<Step<'_, S>> {
        self.steps().ok()?.get(index)?.to_core().ok()
    }
}

export!(
    /// Stands in a recipe for the channel at this index of the options' `slots`, so that one recipe serves many
    /// targets.
    fn twl_slot(index: u16) -> Channel {
        Channel::slot(index)
    }

    /// Moves a channel from its value to `value`, linearly unless the step's `easing` is set.
    fn twl_to<S>(channel: Channel, value: S, duration: twl_ticks) -> twl_step<S> {
        twl_step::one(twl_goal::new(channel, TWL_GOAL_TO, Scalar::ZERO, value), duration)
    }

    /// Moves a channel from `value` to the value that it has when the step begins.
    fn twl_from<S>(channel: Channel, value: S, duration: twl_ticks) -> twl_step<S> {
        twl_step::one(twl_goal::new(channel, TWL_GOAL_FROM, value, Scalar::ZERO), duration)
    }

    /// Moves a channel from one value to another.
    fn twl_from_to<S>(channel: Channel, from: S, to: S, duration: twl_ticks) -> twl_step<S> {
        twl_step::one(twl_goal::new(channel, TWL_GOAL_FROM_TO, from, to), duration)
    }

    /// Moves a channel by `amount`.
    fn twl_by<S>(channel: Channel, amount: S, duration: twl_ticks) -> twl_step<S> {
        twl_step::one(twl_goal::new(channel, TWL_GOAL_BY, Scalar::ZERO, amount), duration)
    }

    /// Moves several channels together: a vector, a colour, a rotation, or any others. It points to the goals.
    fn twl_all<S>(goals: *const twl_goal<S>, count: usize, duration: twl_ticks) -> twl_step<S> {
        twl_step { goals, count, ..twl_step::new(TWL_STEP_ALL, duration) }
    }

    /// Moves `x` and `y` at even speed along up to 256 cubic Beziers: a start, and then two handles and an end for
    /// each. It points to the points.
    fn twl_path<S>(
        x: Channel,
        y: Channel,
        points: *const twl_point<S>,
        count: usize,
        duration: twl_ticks,
    ) -> twl_step<S> {
        twl_step { x, y, points, count, ..twl_step::new(TWL_STEP_PATH, duration) }
    }

    /// Takes time, and moves nothing.
    fn twl_wait<S>(duration: twl_ticks) -> twl_step<S> {
        twl_step::new(TWL_STEP_WAIT, duration)
    }

    /// Takes no time, and raises `TWL_EVENT_CUE`.
    fn twl_cue<S>(tag: u32) -> twl_step<S> {
        twl_step { tag, ..twl_step::new(TWL_STEP_CUE, 0) }
    }

    /// Plays steps one after another; time left over from one goes to the next. It points to the steps.
    fn twl_sequence<S>(steps: *const twl_step<S>, count: usize) -> twl_step<S> {
        twl_step { steps, count, ..twl_step::new(TWL_STEP_SEQUENCE, 0) }
    }

    /// Plays steps together, and lasts as long as the longest. They may share no channel. It points to the steps.
    fn twl_parallel<S>(steps: *const twl_step<S>, count: usize) -> twl_step<S> {
        twl_step { steps, count, ..twl_step::new(TWL_STEP_PARALLEL, 0) }
    }

    /// `twl_parallel`, with each step starting `gap` later than the one before.
    fn twl_stagger<S>(steps: *const twl_step<S>, count: usize, gap: twl_ticks) -> twl_step<S> {
        twl_step { steps, count, gap, ..twl_step::new(TWL_STEP_PARALLEL, 0) }
    }
);
