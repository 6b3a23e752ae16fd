//! The gallery: each named curve as a graph, with a dot that traces it and a ball that moves by it.

use tweenlet::clip::Property;
use tweenlet::math::{self, Curve, Q16};
use tweenlet::stage::Node;

use crate::art::Live;
use crate::render::FINE_BITS;
use crate::stage::{Motion, Move, Stage};
use crate::{Button, Error};

const MAX_COLUMNS: usize = 176;
/// Each family has three curves, so this goes from family to family, and in three rounds comes to every curve.
const STRIDE: u8 = 3;
const REST_MILLIS: u16 = 350;
const RUN_MILLIS: u16 = 1100;

/// A curve's height at each edge between columns.
pub type Graph = heapless::Vec<i16, { MAX_COLUMNS + 1 }>;

pub struct Easing {
    root: Node,
    curve: Curve,
}

impl Easing {
    pub fn new(stage: &mut Stage, graph: &mut Graph, root: Node) -> Result<Self, Error> {
        let easing = Self { root, curve: Curve::OutBack };
        easing.introduce(stage, graph).map(|()| easing)
    }

    pub fn press(&mut self, stage: &mut Stage, graph: &mut Graph, button: Button) -> Result<(), Error> {
        if button == Button::Select {
            return self.run(stage);
        }
        self.curve = Curve::from_code((self.curve.code() + STRIDE) % Curve::ALL.len() as u8).unwrap_or(Curve::Linear);
        self.introduce(stage, graph)
    }

    pub fn live<'a>(&self, graph: &'a Graph) -> Live<'a> {
        Live { text: self.curve.name(), heights: graph }
    }

    fn introduce(&self, stage: &mut Stage, graph: &mut Graph) -> Result<(), Error> {
        let columns: i32 = self.measure(stage, "box", Property::Width)?.to_num();
        let height: i32 = self.measure(stage, "box", Property::Height)?.to_num();
        graph.clear();
        for column in 0..=columns {
            let share = math::Easing::Curve(self.curve).at(Q16::from_bits((column << 16) / columns.max(1)));
            graph.push(((share.to_bits() * height) >> (16 - FINE_BITS)) as i16).or(Err(Error::WideGraph))?;
        }

        // Each starts from nothing, so the stage sees a change where the graph and the name have changed.
        self.play(
            stage,
            "plot",
            Move::new(Property::ScaleY, Q16::ONE, Motion::Ease(Curve::OutBack, 300)).from(Q16::ZERO),
        )?;
        let fade_in = Move::new(Property::Alpha, Q16::ONE, Motion::Ease(Curve::OutQuad, 250)).from(Q16::ZERO);
        self.play(stage, "caption", fade_in)?;
        self.run(stage)
    }

    fn run(&self, stage: &mut Stage) -> Result<(), Error> {
        let run =
            |axis, to, curve| Move::new(axis, to, Motion::Ease(curve, RUN_MILLIS)).from(Q16::ZERO).after(REST_MILLIS);
        self.play(stage, "dot", run(Property::X, self.measure(stage, "box", Property::Width)?, Curve::Linear))?;
        self.play(stage, "dot", run(Property::Y, -self.measure(stage, "box", Property::Height)?, self.curve))?;
        self.play(stage, "ball", run(Property::X, self.measure(stage, "rail", Property::Width)?, self.curve))
    }

    fn measure(&self, stage: &Stage, name: &str, property: Property) -> Result<Q16, Error> {
        Ok(stage.property(stage.find_node(self.root, name)?, property)?)
    }

    fn play(&self, stage: &mut Stage, name: &str, motion: Move) -> Result<(), Error> {
        let node = stage.find_node(self.root, name)?;
        motion.play(stage, node)
    }
}
