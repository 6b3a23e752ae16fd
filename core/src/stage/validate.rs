//! What holds of a stage's tables between calls.

use super::Stage;
use super::gauge::GaugeRecord;
use super::home::{Field, Seat};
use super::nodes::{HAS_PARTS, NodeRecord};
use super::scenes::{Layer, StackEntry};
use super::sprite::{Entry, SpriteRecord};
use super::states::{Definition, MachineRecord, RuleRecord, Run};
use super::tables::{At, Record};
use crate::math::Scalar;
use crate::play::{Host, Memory, Validity, holds};

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// Names the first of the stage's and its animator's invariants that is broken. It is for Tweenlet's own tests.
    #[doc(hidden)]
    pub fn validate(&self) -> Result<(), &'static str> {
        self.anim.validate()?;
        self.validate_table::<NodeRecord>()?;
        self.validate_table::<Layer>()?;
        self.validate_table::<MachineRecord>()?;
        self.validate_table::<SpriteRecord>()?;
        self.validate_table::<GaugeRecord>()?;

        let machines = || self.records::<MachineRecord>();
        let fields = self.records::<NodeRecord>().map(|node| node.fields);
        self.validate_lists::<Field>(fields.chain(machines().map(|machine| machine.rests)))?;
        self.validate_lists::<StackEntry>([self.header.scenes.stack].into_iter())?;
        self.validate_lists::<Definition>(machines().map(|machine| machine.definitions))?;
        self.validate_lists::<Run>(machines().map(|machine| machine.runs))?;
        self.validate_lists::<RuleRecord>(machines().map(|machine| machine.rules))?;
        self.validate_lists::<Entry>(self.records::<SpriteRecord>().map(|sprite| sprite.entries))?;

        machines().try_for_each(|machine| self.validate_seat(machine.seat))?;
        self.records::<SpriteRecord>().try_for_each(|sprite| self.validate_seat(sprite.seat))?;
        self.records::<GaugeRecord>().try_for_each(|gauge| self.validate_seat(gauge.seat))?;
        self.validate_nodes()?;
        self.validate_scenes()
    }

    fn validate_table<R: Record>(&self) -> Validity {
        let free = self.count(R::PART) as usize - self.records::<R>().count();
        holds(self.has_free(R::PART, free) && !self.has_free(R::PART, free + 1), "each free slot is listed")
    }

    fn validate_lists<R: Record>(&self, heads: impl Iterator<Item = At<R>>) -> Validity {
        self.validate_table::<R>()?;
        let listed: usize = heads.map(|head| self.list(head).count()).sum();
        holds(listed == self.records::<R>().count(), "each listed record has one owner")
    }

    fn validate_seat(&self, seat: Seat) -> Validity {
        let knows = |node: &NodeRecord| node.flags & HAS_PARTS != 0 && node.clock == seat.clock;
        holds(!seat.node.is_some() || self.get(seat.node).is_some_and(knows), "a part's node is there, and knows of it")
    }
}
