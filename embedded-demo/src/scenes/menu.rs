//! The menu: its rows spring in one after another.

use tweenlet::clip::Property;
use tweenlet::math::Q16;
use tweenlet::stage::Node;

use super::{Chooser, Page, Request};
use crate::stage::{Motion, Move, Stage};
use crate::{Button, Error};

const SLIDE_IN: Move = Move::new(Property::OffsetX, Q16::ZERO, Motion::Spring).from(Q16::lit("230"));
const FIRST_MILLIS: u16 = 80;
const STAGGER_MILLIS: u16 = 90;

pub struct Menu(Chooser);

impl Menu {
    pub fn new(stage: &mut Stage, root: Node, page: Page) -> Result<Self, Error> {
        let chooser = Chooser::new(stage, root, page as usize)?;
        let slide_in = |row: usize| SLIDE_IN.after(FIRST_MILLIS + STAGGER_MILLIS * row as u16);
        for row in 0..Page::ALL.len() {
            let item = chooser.item(stage, row)?;
            slide_in(row).play(stage, item)?;
        }
        slide_in(chooser.index()).play(stage, chooser.cursor)?;
        Ok(Self(chooser))
    }

    pub fn press(&mut self, stage: &mut Stage, button: Button) -> Result<Option<Request>, Error> {
        match button {
            Button::Select => return Ok(Page::ALL.get(self.0.index()).copied().map(Request::Open)),
            Button::Next => self.0.choose_next(stage)?,
            Button::Back => self.0.choose(stage, 0)?,
        }
        Ok(None)
    }
}
