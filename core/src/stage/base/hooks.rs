//! How the stage reaches a part without naming it.
//!
//! Whatever makes a part *brings* its hooks, so the linker drops the parts that a program never makes.

use super::{At, Machine, Node, Part, Scene, Stage, StageError};
use crate::clip::Action;
use crate::play::{Clock, Until};

/// The parts that have hooks, in the order that they act at an instant.
pub(super) const ORDER: [Part; 5] = [Part::Machines, Part::Sprites, Part::Gauges, Part::Scenes, Part::Nodes];

/// Takes each deadline of a record.
pub(crate) type Wait<'a> = &'a mut dyn FnMut(Until);

/// Hooks, if they have been brought. A function gives them, as a `&'static` cannot name memory that is borrowed.
pub(super) type Brought<T> = Option<fn() -> T>;

type Deadlines<T> = fn(&T, At<()>, Wait);
type Update<T> = fn(&mut T, At<()>) -> bool;
type Root<T> = fn(&T, Option<Scene>) -> Result<At<Node>, StageError>;
type PresenceOf<T, S> = fn(&T, At<Scene>) -> Presence<S>;
type Obeys<T, S> = fn(&T, &Action<S>) -> bool;
type Run<T, S> = fn(&mut T, At<Node>, &Action<S>) -> Result<(), StageError>;

pub(crate) struct Hooks<S, M, H> {
    /// Gives the instants at which a record must be updated.
    pub deadlines: Deadlines<Stage<S, M, H>>,
    /// Has a record do what is due, if anything is. Returns whether it started a playback.
    pub update: Option<Update<Stage<S, M, H>>>,
    /// Returns whether a playback may have been told to do something.
    pub signal: fn(&mut Stage<S, M, H>, Signal) -> bool,
}

/// What nodes ask of scenes.
pub(crate) struct SceneHooks<S, M, H> {
    /// The root of a scene, or else of the one that is shown.
    pub root: Root<Stage<S, M, H>>,
    /// Of a root that has this scene, or none.
    pub presence: PresenceOf<Stage<S, M, H>, S>,
    pub actions: Option<ActionHooks<S, M, H>>,
}

/// The actions that come with a bank for them.
pub(crate) struct ActionHooks<S, M, H> {
    /// Whether an action is one of them.
    pub obeys: Obeys<Stage<S, M, H>, S>,
    /// Runs one for a node.
    pub run: Run<Stage<S, M, H>, S>,
}

/// What scenes make of a tree.
pub(crate) struct Presence<S> {
    pub is_drawn: bool,
    pub takes_input: bool,
    /// Whether it is a modal or a fader.
    pub is_overlay: bool,
    pub opacity: S,
}

/// What the advance, or one part, tells the others.
#[derive(Clone, Copy)]
pub(crate) enum Signal {
    /// Some clocks have completed a sixtieth of a second, and their physics clips are about to step.
    BeginStep,
    /// Those clips have stepped.
    EndStep,
    /// The records of the part that is told are about to be updated for that step.
    UpdateAfterStep,
    /// Nodes that had parts have gone, or this clock is going.
    HomesRemoved(Option<Clock>),
    /// Nothing more is to start on this clock.
    ClockCleared(Clock),
    /// A node may have been hidden or disabled, or the opposite.
    NodeClosed,
    /// The root of this scene is to be removed.
    RemoveScene(At<Scene>),
    /// An action says that the screen is covered.
    FaderCovered,
    /// An action says that this fader has ended.
    FaderEnded(At<Scene>),
    /// A state of this machine has begun or ended, or is about to end.
    StatesChanged(At<Machine>),
}

impl<S, M, H> Stage<S, M, H> {
    #[inline(always)]
    pub(crate) fn hooks_mut(&mut self, part: Part) -> &mut Brought<Hooks<S, M, H>> {
        &mut self.hooks[ORDER.iter().position(|&own| own == part).unwrap_or(0)]
    }

    /// Brings hooks, unless those or some that can do more have been brought.
    #[inline(always)]
    pub(crate) fn bring(&mut self, part: Part, hooks: fn() -> Hooks<S, M, H>) {
        self.hooks_mut(part).get_or_insert(hooks);
    }

    /// It has no loop, so that the optimiser can answer for a stage that has just been made.
    #[inline(always)]
    pub(crate) fn has_hooks(&self) -> bool {
        !matches!(self.hooks, [None, None, None, None, None])
    }

    /// Tells every part. Returns whether a playback may have been told to do something.
    #[inline(never)]
    pub(crate) fn signal(&mut self, signal: Signal) -> bool {
        { self.hooks }.iter().flatten().fold(false, |has_acted, hooks| has_acted | (hooks().signal)(self, signal))
    }
}
