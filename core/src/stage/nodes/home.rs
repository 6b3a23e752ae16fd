//! What every part shares: the clock that it plays and freezes on, and the node that it goes with.

use bytemuck::{Pod, Zeroable};

use super::{Field, NodeRecord};
use crate::math::{Scalar, Ticks};
use crate::play::{Activity, Clock, Host, Memory, Options, Playback, Step, Validity, holds};
use crate::stage::base::{At, ChannelRef, Handle, Node, Part, Scene, Stage, StageError, require};

/// Where a node, machine, sprite or gauge belongs. A [`Clock`], a [`Node`] or a [`Scene`] converts to one, and so
/// does either of the last two paired with a clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Home {
    /// On its own, playing on this clock.
    Clock(Clock),
    /// With this node: it plays on the node's clock, and is removed with it.
    Node(Node),
    /// With this scene's root.
    Scene(Scene),
    /// With this node, but playing on a clock that [runs inside](crate::play::Animator::set_clock_parent) the node's.
    NodeOn(Node, Clock),
    /// The same for a scene's root.
    SceneOn(Scene, Clock),
}

impl From<Clock> for Home {
    fn from(clock: Clock) -> Self {
        Self::Clock(clock)
    }
}

impl From<Node> for Home {
    fn from(node: Node) -> Self {
        Self::Node(node)
    }
}

impl From<Scene> for Home {
    fn from(scene: Scene) -> Self {
        Self::Scene(scene)
    }
}

impl From<(Node, Clock)> for Home {
    fn from((node, clock): (Node, Clock)) -> Self {
        Self::NodeOn(node, clock)
    }
}

impl From<(Scene, Clock)> for Home {
    fn from((scene, clock): (Scene, Clock)) -> Self {
        Self::SceneOn(scene, clock)
    }
}

/// A home, as a record holds it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Owner {
    pub node: At<NodeRecord>,
    pub clock: Clock,
}

impl Owner {
    pub fn move_out(&mut self, clock: Clock, heir: Clock) {
        self.clock = if self.clock == clock { heir } else { self.clock };
    }
}

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// The clock that a node or scene plays on.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn clock(&self, home: impl Into<Home>) -> Result<Clock, StageError> {
        self.owner_of(home.into()).map(|owner| owner.clock)
    }

    /// Plays a recipe on a node's or scene's clock, so that it freezes with that, unless the options name another.
    ///
    /// # Errors
    /// If the handle is stale, or as [`play_with`](crate::play::Animator::play_with).
    #[inline(always)]
    pub fn play_on(
        &mut self,
        home: impl Into<Home>,
        recipe: Step<S>,
        options: Options,
    ) -> Result<Playback, StageError> {
        let clock = self.clock(home)?;
        Ok(self.anim.play_with(recipe, options.or_clock(clock))?)
    }

    /// Raises [`Cue`](crate::play::EventKind::Cue) after `time` of a node's or scene's clock, unless that has been
    /// removed by then.
    ///
    /// # Errors
    /// If the handle is stale, or there is no room for a playback of one step and a field.
    pub fn delay(&mut self, home: impl Into<Home>, time: Ticks, tag: u32) -> Result<Playback, StageError> {
        let Owner { node, clock } = self.owner_of(home.into())?;
        let is_spent =
            |field: &Field| field.channel == ChannelRef::NONE && self.anim.activity(field.delay) == Activity::Ended;
        let spent = self.get(node).map(|node| self.search(node.fields, is_spent));
        self.reserve(Part::Fields, (spent == Some(At::NONE)).into())?;
        let delay = self.anim.play_with(Step::cue(tag).delay(time), Options::new().clock(clock))?;
        if let Some(spent) = spent {
            self.put((node, |node| &mut node.fields), spent, Field { delay, ..Field::zeroed() })?;
        }
        Ok(delay)
    }

    pub(crate) fn owner_of(&self, home: Home) -> Result<Owner, StageError> {
        let node = match home {
            Home::Clock(clock) => return Ok(self.anim.now(clock).map(|_| Owner { node: At::NONE, clock })?),
            Home::Node(node) | Home::NodeOn(node, _) => self.find(node)?,
            Home::Scene(scene) | Home::SceneOn(scene, _) => self.root_of(Some(scene))?,
        };
        let outer = self.get(node).ok_or(StageError::Stale(Part::Nodes))?.clock;
        let (Home::NodeOn(_, clock) | Home::SceneOn(_, clock)) = home else { return Ok(Owner { node, clock: outer }) };
        require(self.anim.runs_inside(clock, outer)?, StageError::OutsideClock).map(|()| Owner { node, clock })
    }

    /// Stores a machine, sprite or gauge, and notes that its node has one.
    pub(crate) fn move_in<K: Handle>(&mut self, owner: Owner, record: K::Record) -> Result<K, StageError> {
        let at = self.insert(record)?;
        self.update(owner.node, |node| node.has_parts = 1);
        Ok(self.handle(at))
    }

    pub(crate) fn move_nodes_out(&mut self, clock: Clock, heir: Clock) {
        self.update_each(|node: &mut NodeRecord| node.clock = if node.clock == clock { heir } else { node.clock });
    }

    /// Whether a part's node has gone, or its clock is the one that is going.
    pub(crate) fn is_homeless(&self, owner: Owner, going: Option<Clock>) -> bool {
        Some(owner.clock) == going || (owner.node.is_some() && self.get(owner.node).is_none())
    }

    pub(crate) fn validate_owner(&self, Owner { node, .. }: Owner) -> Validity {
        let knows = |node: &NodeRecord| node.has_parts != 0;
        holds(!node.is_some() || self.get(node).is_some_and(knows), "a part's node is there, and knows of it")
    }

    /// The root of a scene, or else of the one that is shown.
    pub(super) fn root_of(&self, scene: Option<Scene>) -> Result<At<NodeRecord>, StageError> {
        (self.scene_hooks.ok_or(StageError::Stale(Part::Scenes))?().root)(self, scene).map(At::cast)
    }
}
