//! A step of a recipe, as a caller describes it.

use super::{Goal, GoalList};
use crate::built;
use crate::math::flight::Flight;
use crate::math::{Bounce, Curve, Easing, Fling, Scalar, Spring, Ticks};
use crate::play::options::Timing;
use crate::play::{Channel, Feature, Misfit};

#[derive(Clone, Copy)]
pub(super) enum Body<'a, S: Scalar> {
    One(Goal<S>),
    All(&'a dyn GoalList<S>),
    Path {
        channels: [Channel; 2],
        heading: Option<Channel>,
        points: &'a [[S; 2]],
    },
    Wait,
    Cue,
    Sequence(&'a dyn StepList<S>),
    Parallel {
        steps: &'a dyn StepList<S>,
        gap: Ticks,
    },
    /// What a setting that does not suit the step makes of it, to be refused when it is played.
    Invalid(Misfit),
}

#[derive(Clone, Copy)]
pub(super) enum Law<'a, S: Scalar> {
    Eased(Easing<'a, S>),
    HostEased(u32),
    Thrown(Throw<S>),
}

/// A law that works out its own length.
#[derive(Clone, Copy)]
pub(super) enum Throw<S: Scalar> {
    Spring(Spring<S>),
    Fling(Fling<S>),
    Bounce(Bounce<S>),
}

impl<S: Scalar> Throw<S> {
    #[inline]
    pub fn launch(&self, from: S, to: S, velocity: S::Velocity) -> Flight<S> {
        match self {
            Self::Spring(spring) => spring.launch(from, to, velocity),
            Self::Fling(fling) => fling.launch(from, velocity),
            Self::Bounce(bounce) => bounce.launch(from, to, velocity),
        }
    }
}

/// What kind of values a step's goals are.
#[derive(Clone, Copy)]
pub(super) enum Style<S> {
    Plain,
    Rounded,
    Color,
    Rotation,
    Angle { turn: S },
}

/// A recipe, or a part of one: a motion, a wait, a cue, or a group of steps.
///
/// It is immutable and reusable, and can be a constant. Its faults are found when it is played.
///
/// ```
/// use tweenlet::math::{Curve, Ticks};
/// use tweenlet::play::{Channel, Options, Step, VecAnimator};
///
/// const SCALE: Channel = Channel::slot(0);
/// const POP: Step<f32> = Step::sequence(&[
///     Step::to(SCALE, 1.5).over(Ticks::from_millis(100)).curve(Curve::OutCubic),
///     Step::wait(Ticks::from_millis(50)),
///     Step::to(SCALE, 1.0).over(Ticks::from_millis(200)),
/// ]);
///
/// let mut anim = VecAnimator::new();
/// let scale = anim.add_channel(1.0)?;
/// anim.play_with(POP, Options::new().slots(&[scale]))?;
/// anim.advance(Ticks::from_millis(250));
/// assert_eq!(anim.value(scale)?, 1.25);
/// # Ok::<(), tweenlet::play::Error>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Step<'a, S: Scalar> {
    pub(super) body: Body<'a, S>,
    pub(super) law: Law<'a, S>,
    pub(super) style: Style<S>,
    pub(super) duration: Option<Ticks>,
    pub(in crate::play) timing: Timing,
    pub(super) tag: Option<u32>,
}

const DEFAULT_DURATION: Ticks = Ticks::from_millis(300);

impl<'a, S: Scalar> Step<'a, S> {
    /// Moves a channel from its value to `value`: linearly over 300 ms, unless told otherwise.
    pub const fn to(channel: Channel, value: S) -> Self {
        Self::one(Goal::to(channel, value))
    }

    /// Moves a channel from `value` to the value that it has when the step begins.
    pub const fn from(channel: Channel, value: S) -> Self {
        Self::one(Goal::from(channel, value))
    }

    /// Moves a channel from one value to another.
    pub const fn from_to(channel: Channel, from: S, to: S) -> Self {
        Self::one(Goal::from_to(channel, from, to))
    }

    /// Moves a channel by `amount`.
    pub const fn by(channel: Channel, amount: S) -> Self {
        Self::one(Goal::by(channel, amount))
    }

    /// Moves one channel.
    pub const fn one(goal: Goal<S>) -> Self {
        Self::new(Body::One(goal))
    }

    /// Moves several channels together: a vector, a colour, a rotation, or any others.
    pub const fn all(goals: &'a dyn GoalList<S>) -> Self {
        Self::new(Body::All(goals))
    }

    /// Moves `x` and `y` at even speed along up to 256 cubic Béziers: a start, and then two handles and an end for
    /// each.
    pub const fn path(x: Channel, y: Channel, points: &'a [[S; 2]]) -> Self {
        Self::new(Body::Path { channels: [x, y], heading: None, points })
    }

    /// Takes time, and moves nothing.
    pub const fn wait(duration: Ticks) -> Self {
        Self::new(Body::Wait).over(duration)
    }

    /// Takes no time, and raises [`Cue`](crate::play::EventKind::Cue).
    pub const fn cue(tag: u32) -> Self {
        Self::new(Body::Cue).tag(tag)
    }

    /// Plays steps one after another. Time left over from one goes to the next.
    pub const fn sequence(steps: &'a dyn StepList<S>) -> Self {
        Self::new(Body::Sequence(steps))
    }

    /// Plays steps together, and lasts as long as the longest. They may share no channel.
    pub const fn parallel(steps: &'a dyn StepList<S>) -> Self {
        Self::stagger(steps, Ticks::ZERO)
    }

    /// Plays steps in parallel, each starting `gap` later than the one before.
    pub const fn stagger(steps: &'a dyn StepList<S>, gap: Ticks) -> Self {
        Self::new(Body::Parallel { steps, gap })
    }

    /// Sets the length of one pass. Springs, flings and bounces work out their own.
    pub const fn over(self, duration: Ticks) -> Self {
        Self { duration: Some(duration), ..self }
    }

    /// Eases along a named curve.
    pub const fn curve(self, curve: Curve) -> Self {
        self.ease(Easing::Curve(curve))
    }

    /// Eases by any easing but a function, for which there is [`ease_by_host`](Self::ease_by_host).
    pub const fn ease(self, easing: Easing<'a, S>) -> Self {
        Self { law: Law::Eased(easing), ..self }
    }

    /// Eases by the host's [function](crate::play::Host::ease) of this number.
    pub const fn ease_by_host(self, function: u32) -> Self {
        Self { law: Law::HostEased(function), ..self }
    }

    /// Springs to the goals, and ends exactly on them.
    pub const fn spring(self, spring: Spring<S>) -> Self {
        Self { law: Law::Thrown(Throw::Spring(spring)), ..self }
    }

    /// Coasts to a stop, wherever the velocity leads. The goals' ends are not used.
    pub const fn fling(self, fling: Fling<S>) -> Self {
        Self { law: Law::Thrown(Throw::Fling(fling)), ..self }
    }

    /// Falls to the goals, and bounces on them.
    pub const fn bounce(self, bounce: Bounce<S>) -> Self {
        Self { law: Law::Thrown(Throw::Bounce(bounce)), ..self }
    }

    /// Rounds the values to whole numbers, halves going up.
    pub const fn rounded(self) -> Self {
        self.styled(Style::Rounded)
    }

    /// Takes the values for components of a colour, and clamps them to 0..=1.
    pub const fn color(self) -> Self {
        self.styled(Style::Color)
    }

    /// Takes four goals for a unit quaternion (x, y, z, w), and turns it along the shorter arc, by an easing or a
    /// spring.
    pub const fn rotation(self) -> Self {
        self.styled(Style::Rotation)
    }

    /// Takes the values for angles, and goes the short way round, given a whole `turn` such as 360. The start moves
    /// by whole turns, so that the end is exact.
    pub const fn angle(self, turn: S) -> Self {
        self.styled(Style::Angle { turn })
    }

    /// Has a path also write its direction to a channel, in radians.
    pub const fn heading(self, channel: Channel) -> Self {
        let body = match self.body {
            Body::Path { channels, points, .. } => Body::Path { channels, heading: Some(channel), points },
            _ => Body::Invalid(Misfit::Heading),
        };
        Self { body, ..self }
    }

    /// Waits this long before the first pass.
    pub const fn delay(self, delay: Ticks) -> Self {
        Self { timing: Timing { delay, ..self.timing }, ..self }
    }

    /// Plays this many *extra* passes, each from the same start values.
    pub const fn repeat(self, repeat: u16) -> Self {
        Self { timing: Timing { repeat, is_endless: false, ..self.timing }, ..self }
    }

    /// Repeats for ever. Nothing can follow it in a sequence.
    pub const fn forever(self) -> Self {
        Self { timing: Timing { repeat: 0, is_endless: true, ..self.timing }, ..self }
    }

    /// Mirrors time on every second pass, so that each curve is retraced.
    pub const fn yoyo(self) -> Self {
        Self { timing: Timing { yoyo: true, ..self.timing }, ..self }
    }

    /// Raises [`StepEnded`](crate::play::EventKind::StepEnded) with this tag at the end of each pass.
    pub const fn tag(self, tag: u32) -> Self {
        Self { tag: Some(tag), ..self }
    }

    const fn styled(self, style: Style<S>) -> Self {
        match (self.style, style) {
            (Style::Plain, _)
            | (Style::Rounded, Style::Rounded)
            | (Style::Color, Style::Color)
            | (Style::Rotation, Style::Rotation)
            | (Style::Angle { .. }, Style::Angle { .. }) => Self { style, ..self },
            _ => Self { body: Body::Invalid(Misfit::TwoStyles), ..self },
        }
    }

    const fn new(body: Body<'a, S>) -> Self {
        let law = Law::Eased(Easing::LINEAR);
        Self { body, law, style: Style::Plain, duration: None, timing: Timing::ONCE, tag: None }
    }

    /// The length of one eased pass, if it is short enough for a lane.
    #[inline(always)]
    pub(super) fn eased_length(&self) -> Option<u32> {
        Some(self.duration.unwrap_or(DEFAULT_DURATION).get()).filter(|&length| length <= i32::MAX as u32)
    }

    /// What to ask for when a build with no recipes cannot play it alone.
    #[inline(always)]
    pub(in crate::play) fn first_missing_feature(&self) -> Feature {
        match self.law {
            Law::Thrown(_) if !built::SPRINGS => Feature::Springs,
            _ => Feature::Recipes,
        }
    }

    pub(super) fn is_fling(&self) -> bool {
        matches!(self.law, Law::Thrown(Throw::Fling(_)))
    }

    /// Whether it works out its own length, which may be none.
    #[inline]
    pub(crate) fn is_thrown(&self) -> bool {
        matches!(self.law, Law::Thrown(_))
    }
}

impl<S: Scalar> core::fmt::Debug for Step<'_, S> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Step").field("duration", &self.duration).field("tag", &self.tag).finish_non_exhaustive()
    }
}

/// The steps of a group: an array, a vector, a reference to a slice, or anything that makes them as asked.
pub trait StepList<S: Scalar> {
    /// The step at `index`, or `None` past the last.
    fn step(&self, index: usize) -> Option<Step<'_, S>>;
}

impl<S: Scalar, const N: usize> StepList<S> for [Step<'_, S>; N] {
    fn step(&self, index: usize) -> Option<Step<'_, S>> {
        self.get(index).copied()
    }
}

impl<S: Scalar> StepList<S> for &[Step<'_, S>] {
    fn step(&self, index: usize) -> Option<Step<'_, S>> {
        self.get(index).copied()
    }
}

#[cfg(feature = "alloc")]
impl<S: Scalar> StepList<S> for alloc::vec::Vec<Step<'_, S>> {
    fn step(&self, index: usize) -> Option<Step<'_, S>> {
        self.get(index).copied()
    }
}
