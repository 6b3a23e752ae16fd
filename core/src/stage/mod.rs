//! The [`Stage`]: the rules that games and device UIs build around their animations.
//!
//! | Part | What it does | Start with |
//! |---|---|---|
//! | [`Node`] | A tree of transforms, opacities and pictures, made by hand or from prefabs | [`Stage::add_node`] |
//! | [`Scene`] | A stack of scenes that change behind faders, and modals that freeze them | [`Stage::add_scene`] |
//! | [`Machine`] | Named animation states, and which may interrupt which | [`Stage::add_machine`] |
//! | [`Sprite`] | A queue of frame animations, by priority and lifetime | [`Stage::add_sprite`] |
//! | [`Gauge`] | A slider or health bar, with a logical and a displayed value | [`Stage::add_gauge`] |
//!
//! Each is usable alone. None keeps time or interpolates: they all play on the one animator, on the clock of their
//! [`Home`], and whatever is frozen is frozen by stopping its clock.

mod capacity;
mod error;
mod event;
mod handle;
mod tables;

mod home;

mod gauge;
mod nodes;
mod scenes;
mod sprite;
mod states;

mod advance;
mod memory;
mod snapshot;
mod validate;

use core::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable};
pub use capacity::{Part, StageCapacity};
pub use error::StageError;
pub use event::StageEvent;
pub use gauge::{GaugeInput, GaugeOptions, GaugeSide, GaugeSource};
pub use handle::{Gauge, Machine, Node, Scene, Sprite};
pub use home::Home;
#[cfg(feature = "alloc")]
pub use memory::VecStage;
pub use memory::{ArrayStage, SliceStage};
pub use nodes::{Branch, Change, Needs, Picture, View, for_each_node};
pub use scenes::{Exit, Fader, SceneState};
pub use sprite::{Request, RequestOutcome, SpriteStatus};
pub use states::{Effect, Order, Question, Rule, State, StateName, Transition};

use self::tables::{Layout, PARTS};
use crate::clip::Bank;
use crate::math::Scalar;
use crate::play::{Animator, Host, Memory};

/// An [`Animator`] with nodes, scenes, states, sprites and gauges, in the same memory.
///
/// Make one as an [`ArrayStage`], a [`SliceStage`] or, with the `alloc` feature, a `VecStage`.
///
/// It dereferences to its animator, and so has all of that one's methods. Call `advance`, `next_wake`, `snapshot`,
/// `restore`, `checksum` and `uses_bank` on the stage itself: through a `&mut Animator` they know nothing of the stage's parts.
///
/// ```
/// use tweenlet::clip::Property;
/// use tweenlet::math::Ticks;
/// use tweenlet::play::{Options, Step};
/// use tweenlet::stage::{Fader, VecStage};
///
/// let mut stage = VecStage::<f32>::new();
/// let game = stage.add_scene()?;
/// stage.show_scene(game, Fader::None)?;
/// let hero = stage.add_node(game, "hero")?;
/// let x = stage.channel(hero, Property::X)?;
/// stage.play_on(hero, Step::to(x, 100.0).over(Ticks::from_millis(1000)), Options::new())?;
/// stage.advance(Ticks::from_millis(250));
///
/// let pause = stage.add_scene()?;
/// stage.show_modal(pause)?;
/// stage.advance(Ticks::from_millis(5000));
/// assert_eq!(stage.property(hero, Property::X)?, 25.0);
/// # Ok::<(), tweenlet::stage::StageError>(())
/// ```
#[derive(Clone)]
#[repr(C)]
pub struct Stage<S, M, H = ()> {
    layout: Layout,
    header: Header,
    referee: Option<Referee<S, M, H>>,
    anim: Animator<S, M, H>,
}

/// Decides the transitions whose rule is [`Rule::Ask`].
pub type Referee<S, M, H> = fn(&Stage<S, M, H>, Question) -> Transition;

/// The state that is in no table.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    /// For each table, how many records lie before the first of its free list.
    free: [u32; PARTS],
    forest: nodes::Forest,
    scenes: scenes::SceneStack,
}

impl<S: Scalar, M: Memory<S>> Stage<S, M> {
    /// The same stage, with variables to [bind](Animator::bind) and easing functions to call. Set a referee afterwards.
    pub fn with_host<H: Host<S>>(self, host: H) -> Stage<S, M, H> {
        Stage { layout: self.layout, header: self.header, referee: None, anim: self.anim.with_host(host) }
    }
}

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// Whether a playback, a state, a node, a sprite or a fader refers to the bank.
    pub fn uses_bank(&self, bank: Bank<S>) -> bool {
        self.anim.uses_bank(bank)
            || self.records::<nodes::NodeRecord>().any(|node| node.bank == bank.crc())
            || self.records::<sprite::SpriteRecord>().any(|sprite| sprite.bank == bank.crc())
            || self.has_fader_in(bank.crc())
    }

    /// Every part that has a handle, for a binding that has an object for each.
    #[doc(hidden)]
    pub fn all_parts(&self) -> impl Iterator<Item = (Part, [u32; 2])> {
        self.handles_of::<Node>()
            .chain(self.handles_of::<Scene>())
            .chain(self.handles_of::<Machine>())
            .chain(self.handles_of::<Sprite>())
            .chain(self.handles_of::<Gauge>())
    }
}

impl<S, M, H> Deref for Stage<S, M, H> {
    type Target = Animator<S, M, H>;

    fn deref(&self) -> &Self::Target {
        &self.anim
    }
}

impl<S, M, H> DerefMut for Stage<S, M, H> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.anim
    }
}

impl<S, M, H> core::fmt::Debug for Stage<S, M, H> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Stage").field("animator", &self.anim).finish_non_exhaustive()
    }
}
