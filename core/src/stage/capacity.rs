//! How much a stage can hold.

use super::base::{PARTS, Part, Tables};
use super::{gauges, nodes, scenes, sprites, states};
use crate::play::Capacity;
use crate::store::Slab;

pub(super) const NO_TABLES: Tables = Tables([
    Slab::of(size_of::<nodes::NodeRecord>()),
    Slab::of(size_of::<nodes::Field>()),
    Slab::of(size_of::<scenes::SceneRecord>()),
    Slab::of(size_of::<scenes::StackEntry>()),
    Slab::of(size_of::<states::MachineRecord>()),
    Slab::of(size_of::<states::Definition>()),
    Slab::of(size_of::<states::Run>()),
    Slab::of(size_of::<states::RuleRecord>()),
    Slab::of(size_of::<sprites::SpriteRecord>()),
    Slab::of(size_of::<sprites::Entry>()),
    Slab::of(size_of::<gauges::GaugeRecord>()),
]);

/// How much a stage can hold. Each count is limited to 65,534 on a microcontroller, and elsewhere to a million.
///
/// Each method says what its part takes of the animator, whose [`Capacity`] must allow for it.
///
/// ```
/// use tweenlet::math::Q16;
/// use tweenlet::play::Capacity;
/// use tweenlet::stage::{ArrayStage, StageCapacity};
///
/// const ROOM: StageCapacity = StageCapacity::new(Capacity::new().channels(8).playbacks(8)).nodes(4).gauges(1);
/// let stage = ArrayStage::<Q16, { ROOM.words() }>::new(ROOM)?;
/// # Ok::<(), tweenlet::stage::StageError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct StageCapacity {
    pub(super) animator: Capacity,
    pub(super) counts: [u32; PARTS],
}

impl StageCapacity {
    /// Room for this animator, and for nothing else yet.
    pub const fn new(animator: Capacity) -> Self {
        Self { animator, counts: [0; PARTS] }
    }

    /// Sets the number of nodes, the roots of scenes and faders included. Each animated property takes a channel.
    pub const fn nodes(self, count: usize) -> Self {
        self.with(Part::Nodes, count)
    }

    /// Sets the number of fields. One is taken by each channel of a node's clip that is no property, each
    /// [delay](super::Stage::delay), and each channel that a machine's clips or held states key.
    pub const fn fields(self, count: usize) -> Self {
        self.with(Part::Fields, count)
    }

    /// Sets the number of scenes, modals and faders, and the depth of the stack. Each takes a clock and a node. A
    /// modal's fade and the built-in fader each take a channel and a playback.
    pub const fn scenes(self, count: usize) -> Self {
        self.with(Part::Scenes, count).stack(count)
    }

    /// Sets the depth of the scene stack alone.
    pub const fn stack(self, count: usize) -> Self {
        self.with(Part::Stack, count)
    }

    /// Sets the number of state machines.
    pub const fn machines(self, count: usize) -> Self {
        self.with(Part::Machines, count)
    }

    /// Sets the number of states that can be defined, and that can be active. Each takes a playback and its steps or
    /// tracks when it is defined, and as much again while it plays. A channel that goes back to rest takes a playback.
    pub const fn states(self, count: usize) -> Self {
        self.with(Part::States, count).runs(count)
    }

    /// Sets the number of states that can be active or waiting their turn alone.
    pub const fn runs(self, count: usize) -> Self {
        self.with(Part::Runs, count)
    }

    /// Sets the number of transition rules.
    pub const fn rules(self, count: usize) -> Self {
        self.with(Part::Rules, count)
    }

    /// Sets the number of sprites. Each takes a playback and a track, and all of them one more track.
    pub const fn sprites(self, count: usize) -> Self {
        self.with(Part::Sprites, count)
    }

    /// Sets the number of entries in all sprites' queues. An idle clip is one, and one that expires keeps its place
    /// until the next advance.
    pub const fn requests(self, count: usize) -> Self {
        self.with(Part::Requests, count)
    }

    /// Sets the number of gauges. Each takes a channel, and a playback while it moves.
    pub const fn gauges(self, count: usize) -> Self {
        self.with(Part::Gauges, count)
    }

    /// The 32-bit words of memory that this takes, with the animator's. It is 0 past the limits.
    pub const fn words(&self) -> usize {
        match (self.animator.words(), NO_TABLES.resized(self.counts)) {
            (0, _) | (_, None) => 0,
            (animator, Some(tables)) => animator + tables.words(),
        }
    }

    const fn with(mut self, part: Part, count: usize) -> Self {
        self.counts[part as usize] = if count < u32::MAX as usize { count as u32 } else { u32::MAX };
        self
    }
}
