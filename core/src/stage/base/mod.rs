//! What all parts share: the stage itself, its tables, its advance, and the words of its errors and events.
//!
//! It knows no part's records or code. It reaches those through the [hooks](Hooks) that each part brings.

mod error;
mod event;
mod handle;
mod part;
mod transition;

mod channel;
mod hooks;
mod tables;

mod advance;
mod catch_up;

use core::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable};

pub(crate) use self::channel::ChannelRef;
pub use self::error::StageError;
pub(crate) use self::error::require;
pub(crate) use self::event::Code;
pub use self::event::{GaugeSource, StageEvent};
pub use self::handle::{Gauge, Machine, Node, Scene, Sprite};
pub(crate) use self::hooks::{ActionHooks, Hooks, Presence, SceneHooks, Signal, Wait};
use self::hooks::{Brought, ORDER};
pub(crate) use self::part::PARTS;
pub use self::part::Part;
pub(crate) use self::tables::{At, Digest, Handle, MAX_RECORDS, PAST_PLAYBACK_NUMBER, Record, Tables};
pub use self::transition::{Question, State, StateName, Transition};
use crate::play::{Advance, Animator};

/// An [`Animator`] with nodes, scenes, states, sprites and gauges, in the same memory.
///
/// Make one as an [`ArrayStage`](super::ArrayStage), a [`SliceStage`](super::SliceStage) or, with the `alloc` feature, a `VecStage`.
///
/// It dereferences to its animator, and so has all of that one's methods. Call `advance`, `next_wake`, `snapshot`,
/// `restore`, `checksum`, `uses_bank`, `replace_bank` and `remove_clock` on the stage itself: through a `&mut Animator` they
/// know nothing of the stage's parts.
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
    pub(crate) roots: Roots,
    advance: Advance,
    pub(crate) tables: Tables,
    hooks: [Brought<Hooks<S, M, H>>; ORDER.len()],
    pub(crate) scene_hooks: Brought<SceneHooks<S, M, H>>,
    pub(crate) referee: Option<Referee<S, M, H>>,
    pub(crate) anim: Animator<S, M, H>,
}

/// Decides the transitions whose rule is [`Rule::Ask`](super::Rule::Ask).
pub type Referee<S, M, H> = fn(&Stage<S, M, H>, Question) -> Transition;

/// The state that is in no table. Each part gives its words a type.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Roots {
    pub nodes: [u32; 5],
    pub scenes: [u32; 11],
}

impl<S, M, H> Stage<S, M, H> {
    /// A stage to which no part has brought its hooks.
    #[inline(always)]
    pub(crate) const fn around(anim: Animator<S, M, H>, tables: Tables, roots: Roots) -> Self {
        Self {
            roots,
            advance: Advance::NONE,
            tables,
            hooks: [None; ORDER.len()],
            scene_hooks: None,
            referee: None,
            anim,
        }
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
