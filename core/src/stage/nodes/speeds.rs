//! The speeds that move a node at each step, as Thing-Editor's do.

use super::NodeRecord;
use crate::clip::Property;
use crate::math::{Scalar, Ticks};
use crate::play::{Activity, Host, Memory, Until};
use crate::stage::base::{At, ChannelRef, Stage, Wait};

/// What each speed moves. These are also the first properties, and so index a node's drift.
const SPEEDS: [(Property, Property); 3] =
    [(Property::SpeedX, Property::X), (Property::SpeedY, Property::Y), (Property::SpeedRotation, Property::Rotation)];

impl NodeRecord {
    /// Sets a property's drift and what has been lost of its sum, if a speed moves it.
    pub(super) fn set_sum(&mut self, property: Property, sum: [u32; 2]) {
        if let Some((drift, lost)) = self.drift.get_mut(property as usize).zip(self.lost.get_mut(property as usize)) {
            [*drift, *lost] = sum;
        }
    }

    /// A channel is never 0, so this is true for most nodes at the cost of six loads.
    fn has_no_speed(&self) -> bool {
        SPEEDS.iter().all(|&(speed, _)| self.slot(speed) == ChannelRef::NONE) && self.drift == [0; 3]
    }
}

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// A channel's value, with what a speed has added since it was written.
    #[inline(always)]
    pub(super) fn drifted(&self, node: &NodeRecord, property: Property, value: S) -> S {
        match node.drift.get(property as usize) {
            None | Some(0) => value,
            Some(&drift) => self.within_limits(node, property, value.plus(S::from_word(drift))),
        }
    }

    /// Keeps a tree from moving by its speeds.
    pub(crate) fn halt(&mut self, top: At<NodeRecord>) {
        self.for_each_below(top, |stage, at| SPEEDS.iter().for_each(|&(speed, _)| stage.write(at, speed, S::ZERO)));
    }

    /// Begins a node's turn. A playback that is running writes its channel afresh, so a speed does not add up on it.
    pub(super) fn drop_drift(&mut self, at: At<NodeRecord>) {
        if self.get(at).is_some_and(|node| node.drift != [0; 3] && self.anim.is_on_step(node.clock)) {
            for &(_, moved) in &SPEEDS {
                if self
                    .get(at)
                    .is_some_and(|node| matches!(self.driver(node, moved), Activity::Moving | Activity::Resting))
                {
                    self.update(at, |node| node.set_sum(moved, [0; 2]));
                }
            }
        }
    }

    /// Ends a step: adds the speeds of the nodes whose clocks have taken it.
    pub(super) fn step_speeds(&mut self) {
        let mut cursor = self.scan::<NodeRecord>();
        while let Some(at) = cursor.next(self) {
            self.update(at, |node| node.has_had_turn = 0);
            if self.get(at).is_some_and(|node| !node.has_no_speed() && self.anim.is_on_step(node.clock)) {
                SPEEDS.iter().for_each(|&(speed, moved)| self.add_speed(at, speed, moved));
            }
        }
    }

    /// Moves a copy of a node as far as its speeds would in `time`, had they no steps to wait for.
    pub(super) fn add_speeds_ahead(&self, node: &NodeRecord, time: Ticks, shown: &mut NodeRecord) {
        if node.has_no_speed() {
            return;
        }
        let steps = self.anim.steps_ahead(node.clock, time);
        for (speed, moved) in SPEEDS {
            if !matches!(self.driver(node, moved), Activity::Moving | Activity::Resting) {
                let value = self.read(shown, moved).plus(self.read(node, speed).times(steps));
                shown.set_value(moved, self.within_limits(node, moved, value));
            }
        }
    }

    pub(super) fn deadline_of_speeds(&self, at: At<NodeRecord>, wait: Wait) {
        let Some(node) = self.get(at).filter(|node| !node.has_no_speed()) else { return };
        let may_move = |(&(speed, moved), &drift): (&(Property, Property), &u32)| {
            self.read(node, speed) != S::ZERO
                || matches!(self.driver(node, speed), Activity::Moving | Activity::Delayed)
                || (drift != 0 && self.driver(node, moved) != Activity::Held)
        };
        if SPEEDS.iter().zip(&node.drift).any(may_move) {
            wait(Until::Step(node.clock));
        }
    }

    /// A write would cancel a playback that owns the property, so then the speed goes to its drift.
    fn add_speed(&mut self, at: At<NodeRecord>, speed: Property, moved: Property) {
        let Some(node) = self.get(at) else { return };
        let Some((&drift, &lost)) = node.drift.get(moved as usize).zip(node.lost.get(moved as usize)) else { return };
        let (speed, drift, is_driven) =
            (self.read(node, speed), S::from_word(drift), self.driver(node, moved) != Activity::Ended);
        if speed == S::ZERO && (is_driven || drift == S::ZERO) {
            return;
        }
        let sum = [if is_driven { drift } else { self.read(node, moved) }, S::from_word(lost)];
        let [value, lost] = S::accumulate(if moved == Property::Rotation { S::unwind(sum) } else { sum }, speed);
        if !is_driven {
            self.write(at, moved, value);
        }
        self.update(at, |node| node.set_sum(moved, [if is_driven { value.to_word() } else { 0 }, lost.to_word()]));
    }

    fn within_limits(&self, node: &NodeRecord, property: Property, value: S) -> S {
        self.channel_of(node, property).map_or(value, |channel| self.anim.limited(channel.index(), value.to_word()))
    }

    /// What the playback that owns a property is doing.
    pub(super) fn driver(&self, node: &NodeRecord, property: Property) -> Activity {
        let owner = self.channel_of(node, property).and_then(|channel| self.anim.owner(channel).ok()?);
        owner.map_or(Activity::Ended, |owner| self.anim.activity(owner))
    }
}
