//! A recipe as a caller describes it. `play` has its builders.

use super::goal::{Goal, GoalList};
use crate::engine::{Channel, Driver, EngineMut, Error, Inherit, Locate, Misfit, Options, Playback, Timing, require};
use crate::lanes::{Kernel, Law};
use crate::math::{Easing, Scalar, Ticks};

#[derive(Clone, Copy)]
pub enum Body<'a, S: Scalar> {
    One(Goal<S>),
    All(&'a dyn GoalList<S>),
    Path {
        channels: [Channel; 2],
        heading: Option<Channel>,
        points: &'a [[S; 2]],
        code: &'static Paths,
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

pub struct Paths {
    /// Fills in the table of a path's lengths.
    pub measure: fn(&[[u32; 2]], &mut [u32]),
    pub locate: Locate,
}

/// How a step gets to its goals.
#[derive(Clone, Copy)]
pub enum Pace<'a, S: Scalar> {
    Eased(Easing<'a, S>),
    HostEased(u32),
    /// By a law that works out its own length from these constants, and carries on from the motion that it replaces.
    Thrown {
        law: Law,
        constants: [u32; 4],
        inherit: Inherit,
    },
}

/// What kind of values a step's goals are.
#[derive(Clone, Copy)]
pub enum Style<S> {
    Plain,
    Rounded,
    Color,
    Rotation(&'static Driver),
    Angle { turn: S },
}

/// Plays a step that needs a program.
pub type Play<S> = fn(&mut EngineMut, &Step<S>, &Options) -> Result<Playback, Error>;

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
    pub(crate) body: Body<'a, S>,
    pub(crate) pace: Pace<'a, S>,
    pub(crate) style: Style<S>,
    pub(crate) duration: Option<Ticks>,
    pub(crate) timing: Timing,
    pub(crate) tag: Option<u32>,
    pub(crate) holds_start: bool,
    /// The code that it needs: that of its pace and, once it may be more than a single, that of programs.
    pub(crate) kernel: &'static Kernel,
    pub(crate) play: Option<Play<S>>,
}

const DEFAULT_DURATION: Ticks = Ticks::from_millis(300);

impl<S: Scalar> Step<'_, S> {
    /// The length of one eased pass.
    #[inline(always)]
    pub(crate) fn eased_length(&self) -> u32 {
        self.duration.unwrap_or(DEFAULT_DURATION).get()
    }

    /// The law that its kernel follows and the constants of that, unless no kernel does.
    #[inline(always)]
    pub(crate) fn law(&self) -> Option<(Law, [u32; 4])> {
        let law = |variant| Law { kind: self.kernel.kind, variant };
        match self.pace {
            Pace::Eased(Easing::Curve(curve)) => Some((law(curve.code()), [0; 4])),
            Pace::Eased(Easing::Bezier(bezier)) => Some((law(0), bytemuck::must_cast(bezier.points()))),
            Pace::Thrown { law, constants, .. } => Some((law, constants)),
            Pace::Eased(_) | Pace::HostEased(_) => None,
        }
    }

    /// Whether it works out its own length, which may be none.
    #[inline(always)]
    pub(crate) fn is_thrown(&self) -> bool {
        matches!(self.pace, Pace::Thrown { .. })
    }

    /// The timing that stays with it as a recipe's root, and the playback's. Unless both loop, the playback does the
    /// step's looping, and so can tell of its passes.
    #[inline(always)]
    pub(crate) fn split_timing(&self, options: &Options) -> Result<(Timing, Timing), Error> {
        require(options.fade == Ticks::ZERO, Misfit::RecipeFade)?;
        require(!options.is_in_phase, Misfit::Phase)?;
        if options.timing.loops() {
            let yoyo = options.timing.yoyo || (self.timing.yoyo && !self.timing.loops());
            return Ok((self.timing, Timing { yoyo, ..options.timing }));
        }
        // The longest time is refused later.
        let delay = Ticks::new(self.timing.delay.get().saturating_add(options.timing.delay.get()));
        Ok((Timing::ONCE, Timing { delay, yoyo: self.timing.yoyo || options.timing.yoyo, ..self.timing }))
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
