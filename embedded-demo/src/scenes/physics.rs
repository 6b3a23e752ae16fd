//! The hopper: a tree of physics clips, all sent to the same label. Their inertia does the blending.

use tweenlet::clip::Property;
use tweenlet::math::Q16;
use tweenlet::stage::Node;

use super::Chooser;
use crate::stage::Stage;
use crate::{Button, Error};

/// The pebbles repeat after this far.
const GROUND_PERIOD: Q16 = Q16::lit("160");

/// In the order of the tabs.
#[derive(Clone, Copy, PartialEq)]
enum Gait {
    Idle,
    Run,
    Jump,
}

pub struct Physics {
    root: Node,
    pebbles: Node,
    tabs: Chooser,
    /// What it does when it is on the ground.
    gait: Gait,
}

impl Physics {
    pub fn new(stage: &mut Stage, root: Node) -> Result<Self, Error> {
        let tabs = Chooser::new(stage, root, Gait::Idle as usize)?;
        Ok(Self { root, pebbles: stage.find_node(root, "pebbles")?, tabs, gait: Gait::Idle })
    }

    pub fn press(&mut self, stage: &mut Stage, button: Button) -> Result<(), Error> {
        if button == Button::Next {
            self.gait = if self.gait == Gait::Idle { Gait::Run } else { Gait::Idle };
        }
        if self.tabs.index() == Gait::Jump as usize {
            return Ok(());
        }
        self.go(stage, if button == Button::Select { Gait::Jump } else { self.gait })
    }

    pub fn land(&mut self, stage: &mut Stage) -> Result<(), Error> {
        self.go(stage, self.gait)
    }

    pub fn wrap_ground(&self, stage: &mut Stage) -> Result<(), Error> {
        let x = stage.property(self.pebbles, Property::X)?;
        if x < -GROUND_PERIOD * 2 {
            stage.set_property(self.pebbles, Property::X, x % GROUND_PERIOD - GROUND_PERIOD)?;
        }
        Ok(())
    }

    fn go(&mut self, stage: &mut Stage, gait: Gait) -> Result<(), Error> {
        let label = match gait {
            Gait::Idle => "idle",
            Gait::Run => "run",
            Gait::Jump => "jump",
        };
        stage.goto_tree(self.root, label)?;
        self.tabs.choose(stage, gait as usize)
    }
}
