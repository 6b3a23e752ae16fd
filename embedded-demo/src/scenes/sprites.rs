//! The robot: a hit outranks its walk in the sprite's queue, and its health bar trails what is lost.

use tweenlet::clip::{Bank, Property};
use tweenlet::math::{Curve, Q16, Ticks};
use tweenlet::stage::{Gauge, GaugeOptions, GaugeSide, Node, Request, Sprite};

use crate::stage::{Motion, Move, Stage};
use crate::{Button, Error};

const HITS_TO_EMPTY: i32 = 4;
const FLINCH: Move = Move::new(Property::X, Q16::ZERO, Motion::Spring).from(Q16::lit("-14"));

pub struct Sprites {
    robot: Node,
    ball: Node,
    sprite: Sprite,
    /// It counts in the bar's pixels.
    health: Gauge,
    full: Q16,
    fill: Node,
    trail: Node,
}

impl Sprites {
    pub fn new(stage: &mut Stage, bank: Bank<Q16>, root: Node) -> Result<Self, Error> {
        let node = |name| stage.find_node(root, name);
        let (robot, ball, bar, fill, trail) =
            (node("robot")?, node("ball")?, node("bar")?, node("fill")?, node("trail")?);

        let image = stage.channel(robot, Property::Image)?;
        let sprite = stage.add_sprite(robot, image, &bank.clip("walk").ok_or(Error::Missing)?)?;
        let full = stage.property(bar, Property::Width)?;
        let options = GaugeOptions::new(Q16::ZERO, full).trail(Ticks::from_millis(800), Curve::InOutCubic);
        let health = stage.add_gauge(bar, options, full)?;
        Ok(Self { robot, ball, sprite, health, full, fill, trail })
    }

    pub fn press(&self, stage: &mut Stage, button: Button) -> Result<(), Error> {
        if button == Button::Select {
            stage.goto_tree(self.ball, "drop")?;
            Ok(stage.resume_tree(self.ball)?)
        } else {
            Ok(stage.set_gauge(self.health, GaugeSide::Logical, self.full)?)
        }
    }

    pub fn take_hit(&self, stage: &mut Stage) -> Result<(), Error> {
        stage.request_clip(self.sprite, Request::new(&["hit"]))?;
        FLINCH.play(stage, self.robot)?;
        let health = stage.gauge_value(self.health, GaugeSide::Logical)?;
        Ok(stage.set_gauge(self.health, GaugeSide::Logical, health - self.full / HITS_TO_EMPTY)?)
    }

    /// The trail shows the difference between the two values, whether that is being lost or won.
    pub fn show_health(&self, stage: &mut Stage) -> Result<(), Error> {
        let logical = stage.gauge_value(self.health, GaugeSide::Logical)?;
        let displayed = stage.gauge_value(self.health, GaugeSide::Displayed)?;
        stage.set_property(self.fill, Property::Width, logical.min(displayed))?;
        Ok(stage.set_property(self.trail, Property::Width, logical.max(displayed))?)
    }
}
