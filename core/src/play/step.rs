//! Making the steps of a recipe. Each builder brings the code that what it makes will need.

use crate::engine::{Channel, Inherit, Misfit, Timing, inherit};
use crate::lanes::{Kernel, Law};
use crate::math::{Bounce, Curve, Easing, Fling, Move, Scalar, Spring, Ticks};
use crate::motion::recipe::{self, Body, Goal, GoalList, Pace, Step, StepList, Style};
use crate::motion::{bounce, curve, moves, spline, spring};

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
        Self {
            body: Body::One(goal),
            pace: Pace::Eased(Easing::LINEAR),
            style: Style::Plain,
            duration: None,
            timing: Timing::ONCE,
            tag: None,
            holds_start: false,
            kernel: curve::kernel::<S>(),
            play: None,
        }
    }

    /// Moves several channels together: a vector, a colour, a rotation, or any others.
    pub const fn all(goals: &'a dyn GoalList<S>) -> Self {
        Self::new(Body::All(goals))
    }

    /// Moves `x` and `y` at even speed along up to 256 cubic Béziers: a start, and then two handles and an end for
    /// each.
    pub const fn path(x: Channel, y: Channel, points: &'a [[S; 2]]) -> Self {
        Self::new(Body::Path { channels: [x, y], heading: None, points, code: recipe::paths::<S>() })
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

    /// Sets the length of one pass. Springs, flings, bounces and moves work out their own.
    pub const fn over(self, duration: Ticks) -> Self {
        Self { duration: Some(duration), ..self }
    }

    /// Eases along a named curve.
    pub const fn curve(self, curve: Curve) -> Self {
        Self { pace: Pace::Eased(Easing::Curve(curve)), kernel: curve::kernel::<S>(), ..self }
    }

    /// Eases by any easing but a function, for which there is [`ease_by_host`](Self::ease_by_host).
    #[inline(always)]
    pub const fn ease(self, easing: Easing<'a, S>) -> Self {
        match easing {
            Easing::Curve(curve) => self.curve(curve),
            Easing::Bezier(_) => Self { pace: Pace::Eased(easing), kernel: spline::kernel::<S>(), ..self },
            _ => Self { pace: Pace::Eased(easing), ..self.in_program() },
        }
    }

    /// Eases by the host's [function](crate::play::Host::ease) of this number.
    pub const fn ease_by_host(self, function: u32) -> Self {
        Self { pace: Pace::HostEased(function), ..self.in_program() }
    }

    /// Springs to the goals, and ends exactly on them.
    pub const fn spring(self, spring: Spring<S>) -> Self {
        self.thrown(spring::kernel::<S>(), spring::SPRING, spring.to_words())
    }

    /// Coasts to a stop, wherever the velocity leads. The goals' ends are not used.
    pub const fn fling(self, fling: Fling<S>) -> Self {
        self.thrown(spring::kernel_with_flings::<S>(), spring::FLING, fling.to_words())
    }

    /// Falls to the goals, and bounces on them.
    pub const fn bounce(self, bounce: Bounce<S>) -> Self {
        self.thrown(bounce::kernel::<S>(), bounce::BOUNCE, bounce.to_words())
    }

    /// Goes to the goals as quickly as a move's limits allow. Several arrive together.
    #[inline(always)]
    pub const fn moving(self, limits: Move<S>) -> Self {
        let (kernel, inherit): (_, Inherit) = match limits.has_jerk() {
            true => (moves::kernel::<S, true>(), moves::inherit_impetus::<S, true>),
            false => (moves::kernel::<S, false>(), moves::inherit_impetus::<S, false>),
        };
        let pace = Pace::Thrown { law: moves::law(limits.has_jerk()), constants: limits.to_words(), inherit };
        Self { pace, kernel, ..self }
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
        self.styled(Style::Rotation(recipe::driver_with_rotations::<S>()))
    }

    /// Takes the values for angles, and goes the short way round, given a whole `turn` such as 360. The start moves
    /// by whole turns, so that the end is exact.
    pub const fn angle(self, turn: S) -> Self {
        self.styled(Style::Angle { turn })
    }

    /// Has a path also write its direction to a channel, in radians.
    pub const fn heading(self, channel: Channel) -> Self {
        let body = match self.body {
            Body::Path { channels, points, code, .. } => Body::Path { channels, heading: Some(channel), points, code },
            _ => Body::Invalid(Misfit::Heading),
        };
        Self { body, ..self.in_program() }
    }

    /// Waits this long before the first pass.
    pub const fn delay(self, delay: Ticks) -> Self {
        Self { timing: Timing { delay, ..self.timing }, ..self }
    }

    /// Shows its first values while it waits for its turn, unless an earlier step moves its channels; then only during its
    /// own delay. On a group, it applies to every step inside.
    pub const fn hold_start(self) -> Self {
        Self { holds_start: true, ..self.in_program() }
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
        Self { tag: Some(tag), ..self.in_program() }
    }

    const fn styled(self, style: Style<S>) -> Self {
        match (self.style, style) {
            (Style::Plain, _)
            | (Style::Rounded, Style::Rounded)
            | (Style::Color, Style::Color)
            | (Style::Rotation(_), Style::Rotation(_))
            | (Style::Angle { .. }, Style::Angle { .. }) => Self { style, ..self.in_program() },
            _ => Self { body: Body::Invalid(Misfit::TwoStyles), ..self },
        }
    }

    const fn thrown(self, kernel: &'static Kernel, law: Law, constants: [u32; 4]) -> Self {
        Self { pace: Pace::Thrown { law, constants, inherit: inherit::<S> }, kernel, ..self }
    }

    const fn in_program(self) -> Self {
        Self { play: Some(recipe::play::<S>), ..self }
    }

    const fn new(body: Body<'a, S>) -> Self {
        Self { body, ..Self::one(Goal::to(Channel::slot(0), S::ZERO)).in_program() }
    }
}
