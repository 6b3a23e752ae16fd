//! A cursor that springs between items: the menu's, the hopper's and the pause modal's.

use tweenlet::clip::Property;
use tweenlet::stage::Node;

use crate::Error;
use crate::stage::{Motion, Move, Stage};

const AXES: [Property; 2] = [Property::X, Property::Y];

pub struct Chooser {
    root: Node,
    pub cursor: Node,
    index: usize,
}

impl Chooser {
    /// Below `root` are nodes named `cursor`, `0`, `1` and perhaps `2`.
    pub fn new(stage: &mut Stage, root: Node, index: usize) -> Result<Self, Error> {
        let chooser = Self { root, cursor: stage.find_node(root, "cursor")?, index };
        for axis in AXES {
            let place = stage.property(chooser.item(stage, index)?, axis)?;
            stage.set_property(chooser.cursor, axis, place)?;
        }
        Ok(chooser)
    }

    pub fn index(&self) -> usize {
        self.index
    }

    pub fn item(&self, stage: &Stage, index: usize) -> Result<Node, Error> {
        Ok(stage.find_node(self.root, ["0", "1", "2"].get(index).ok_or(Error::Missing)?)?)
    }

    pub fn choose(&mut self, stage: &mut Stage, index: usize) -> Result<(), Error> {
        let (old, new) = (self.item(stage, self.index)?, self.item(stage, index)?);
        self.index = index;
        for axis in AXES {
            let place = stage.property(new, axis)?;
            if place != stage.property(old, axis)? {
                Move::new(axis, place, Motion::Spring).play(stage, self.cursor)?;
            }
        }
        Ok(())
    }

    /// After the last comes the first.
    pub fn choose_next(&mut self, stage: &mut Stage) -> Result<(), Error> {
        let next = self.index + 1;
        self.choose(stage, if self.item(stage, next).is_ok() { next } else { 0 })
    }
}
