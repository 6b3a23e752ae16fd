//! The stage that everything plays on, its memory, and the one way that the scenes move things.

use tweenlet::clip::Property;
use tweenlet::math::{Curve, Q16, Spring, Ticks};
use tweenlet::play::{Capacity, Options, Step};
use tweenlet::stage::{Node, SliceStage, StageCapacity};

use crate::Error;
use crate::scenes::Graph;

pub type Stage<'m> = SliceStage<'m, 'static, Q16>;

/// The most is needed by the hopper, and by the paused robot between two faders.
const ROOM: StageCapacity =
    StageCapacity::new(Capacity::new().channels(21).playbacks(13).tracks(18).clocks(6).events(8))
        .nodes(21)
        .scenes(5)
        .stack(2)
        .sprites(1)
        .requests(2)
        .gauges(1);

/// All the memory that the animation takes. It starts as zeroes, so a static one costs no flash.
pub struct Memory {
    words: [u32; ROOM.words()],
    bank: Option<[&'static [u8]; 1]>,
    graph: Graph,
}

impl Memory {
    /// Unused memory.
    pub const fn new() -> Self {
        Self { words: [0; ROOM.words()], bank: None, graph: Graph::new() }
    }

    pub(crate) fn lend(&mut self) -> Result<(Stage<'_>, &mut Graph), Error> {
        Ok((Stage::new(ROOM, &mut self.words, self.bank.insert([&[]]))?, &mut self.graph))
    }
}

impl Default for Memory {
    fn default() -> Self {
        Self::new()
    }
}

const SPRING: Spring<Q16> = match Spring::new(Q16::lit("260"), Q16::lit("22"), Q16::ONE) {
    Ok(spring) => spring,
    Err(_) => panic!("the spring is out of range"),
};

/// How a property gets to a value.
#[derive(Clone, Copy)]
pub enum Motion {
    /// Quickly, with a little overshoot. It keeps its velocity if it is sent somewhere else on the way.
    Spring,
    /// Along a curve, over that many milliseconds.
    Ease(Curve, u16),
}

/// One property's way to a value.
#[derive(Clone, Copy)]
pub struct Move {
    pub property: Property,
    /// It jumps there at once, even if the motion is delayed.
    pub from: Option<Q16>,
    pub to: Q16,
    pub motion: Motion,
    pub delay_millis: u16,
}

impl Move {
    pub const fn new(property: Property, to: Q16, motion: Motion) -> Self {
        Self { property, from: None, to, motion, delay_millis: 0 }
    }

    pub const fn from(self, from: Q16) -> Self {
        Self { from: Some(from), ..self }
    }

    pub const fn after(self, delay_millis: u16) -> Self {
        Self { delay_millis, ..self }
    }

    /// Playing is inlined, so one call for the whole program saves flash.
    #[inline(never)]
    pub fn play(&self, stage: &mut Stage, node: Node) -> Result<(), Error> {
        if let Some(from) = self.from {
            stage.set_property(node, self.property, from)?;
        }
        let step = Step::to(stage.channel(node, self.property)?, self.to);
        let step = match self.motion {
            Motion::Spring => step.spring(SPRING),
            Motion::Ease(curve, millis) => step.over(Ticks::from_millis(millis.into())).curve(curve),
        };
        stage.play_on(node, step, Options::new().delay(Ticks::from_millis(self.delay_millis.into())))?;
        Ok(())
    }
}
