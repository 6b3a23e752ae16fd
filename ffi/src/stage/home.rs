//! Where a part of a stage belongs, and playing there.

use tweenlet::math::Ticks;
use tweenlet::play::{Clock, Playback};
use tweenlet::stage::{Home, Node, Scene};
use twl_home_kind::*;

use super::memory::twl_stage;
use crate::math::time::twl_ticks;
use crate::play::options::twl_options;
use crate::play::recipe::twl_step;
use crate::pointers::offer;
use crate::status::Outcome;

input_enum! {
    /// Which field of a `twl_home` counts.
    enum twl_home_kind {
        TWL_HOME_CLOCK = 0,
        TWL_HOME_NODE = 1,
        TWL_HOME_SCENE = 2,
        /// The node, and the clock.
        TWL_HOME_NODE_ON = 3,
        /// The scene, and the clock.
        TWL_HOME_SCENE_ON = 4,
    }
}

/// Where a node, machine, sprite or gauge belongs. All zeroes is the main clock.
#[derive(Default)]
#[repr(C)]
pub struct twl_home {
    /// A `twl_home_kind`.
    kind: u32,
    clock: Clock,
    node: Node,
    scene: Scene,
}

impl twl_home {
    pub fn to_core(&self) -> Outcome<Home> {
        Ok(match self.kind.try_into()? {
            TWL_HOME_CLOCK => self.clock.into(),
            TWL_HOME_NODE => self.node.into(),
            TWL_HOME_SCENE => self.scene.into(),
            TWL_HOME_NODE_ON => (self.node, self.clock).into(),
            TWL_HOME_SCENE_ON => (self.scene, self.clock).into(),
        })
    }
}

export!(
    /// On its own, playing on this clock.
    fn twl_on_clock(clock: Clock) -> twl_home {
        twl_home { kind: TWL_HOME_CLOCK as u32, clock, ..Default::default() }
    }

    /// With this node: playing on its clock, and removed with it.
    fn twl_on_node(node: Node) -> twl_home {
        twl_home { kind: TWL_HOME_NODE as u32, node, ..Default::default() }
    }

    /// With this scene's root.
    fn twl_on_scene(scene: Scene) -> twl_home {
        twl_home { kind: TWL_HOME_SCENE as u32, scene, ..Default::default() }
    }

    /// With the same node or scene, but playing on a clock that runs inside that one's: see `twl_set_clock_parent`.
    fn twl_with_clock(home: twl_home, clock: Clock) -> twl_home {
        let kind = match home.kind.try_into() {
            Ok(TWL_HOME_NODE) => TWL_HOME_NODE_ON as u32,
            Ok(TWL_HOME_SCENE) => TWL_HOME_SCENE_ON as u32,
            _ => home.kind,
        };
        twl_home { kind, clock, ..home }
    }

    /// The clock that a node or scene plays on.
    fn twl_home_clock(stage: &twl_stage, home: twl_home, clock: Out<Clock>) -> Outcome {
        clock.put(either!(stage.stage()?, |stage| stage.clock(home.to_core()?))?)
    }

    /// `twl_play` on a node's or scene's clock, so that it freezes with that, unless the options name another.
    fn twl_play_on<S>(
        stage: &mut twl_stage,
        home: twl_home,
        recipe: GivenStep<S>,
        options: Option<Given<twl_options>>,
        playback: Option<Out<Playback>>,
    ) -> Outcome {
        let stage = stage.typed_stage_mut()?;
        let recipe = recipe.checked(stage.host())?;
        offer(playback, stage.play_on(home.to_core()?, recipe, twl_options::to_core(options)?)?)
    }

    /// Raises `TWL_EVENT_CUE` with `tag` after `time` of a node's or scene's clock, unless that has been removed by
    /// then. `playback` may be NULL.
    fn twl_delay(
        stage: &mut twl_stage,
        home: twl_home,
        time: twl_ticks,
        tag: u32,
        playback: Option<Out<Playback>>,
    ) -> Outcome {
        offer(playback, either!(stage.stage_mut()?, |stage| stage.delay(home.to_core()?, Ticks::new(time), tag))?)
    }
);
