//! The action that makes a copy of a prefab where a node is, and throws it, as Thing-Editor's `Spawner` does.

use super::{NodeRecord, Owner};
use crate::clip::{Action, Argument, Bank, Clip, Property};
use crate::math::{Affine, Scalar, Transform};
use crate::play::{Host, Memory};
use crate::stage::base::{At, Code, Node, Part, Stage, StageError};

/// The action in a clip that makes its node a spawner.
pub(crate) fn spawn_of<'a, S: Scalar>(clip: &Clip<'a, S>) -> Option<Action<'a, S>> {
    let keys = clip.tracks().filter_map(|track| track.physics()).flat_map(|track| track.keys());
    let mut actions = keys.filter_map(|key| key.action);
    actions.find(|action| action.name_bytes() == b"this.spawn" && action.text(0).is_some())
}

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// The arguments are the prefab, a speed, the most to add to that at random, whether to turn the copy as the node is,
    /// and the path to its parent.
    pub(crate) fn spawn(&mut self, at: At<NodeRecord>, bank: Bank<S>, action: &Action<S>) -> Result<(), StageError> {
        let prefab = action.text(0).and_then(|name| bank.find_prefab(name)).ok_or(StageError::UnknownPrefab)?;
        let (root, top) = self.lineage(at).last().ok_or(StageError::Stale(Part::Nodes))?;
        let parent = match action.text(4).unwrap_or_default() {
            [] => Owner { node: if top.scene.is_some() { root } else { At::NONE }, clock: top.clock },
            path => {
                let node = self.node_on_path(at, path).ok_or(StageError::UnknownNode)?;
                Owner { node, clock: self.get(node).ok_or(StageError::UnknownNode)?.clock }
            }
        };
        let now = self.anim.now(parent.clock)?;
        // A parent that is scaled to nothing has no such place, and could show nothing.
        let Some(place) = self.logical_world(at).relative_to(&self.logical_world(parent.node)) else { return Ok(()) };
        self.reserve_prefab(&prefab)?;
        let copy = self.build_prefab(parent, &prefab)?;

        let [speed, spread] = [1, 2].map(|nth| match action.arguments().nth(nth) {
            Some(Argument::Number(number)) => number.admit().unwrap_or(S::ZERO),
            _ => S::ZERO,
        });
        self.offer(copy, [Property::X, Property::Y], place.narrowed().origin);
        if speed != S::ZERO || spread != S::ZERO {
            let share = S::ratio(self.anim.draw([copy.0, now]) >> 16, 1 << 16);
            self.offer(copy, [Property::SpeedX, Property::SpeedY], place.along_x(speed.plus(spread.times(share))));
        }
        if action.is_true(3) {
            let angle = self.lineage(at).fold(S::ZERO, |sum, (_, node)| sum.plus(self.read(node, Property::Rotation)));
            self.offer(copy, [Property::Rotation], [angle]);
        }
        self.anim.emit(Code::SPAWNED.about(self.handle::<Node>(copy), 0));
        Ok(())
    }

    fn logical_world(&self, at: At<NodeRecord>) -> Affine<S> {
        self.logical_affine(at).unwrap_or(Affine::of(&Transform::IDENTITY))
    }

    /// Writes the properties that a new node's clip does not drive.
    fn offer<const N: usize>(&mut self, at: At<NodeRecord>, properties: [Property; N], values: [S; N]) {
        for (property, value) in properties.into_iter().zip(values) {
            if self.get(at).is_some_and(|node| node.channel(property).is_none()) {
                self.write(at, property, value);
            }
        }
    }
}
