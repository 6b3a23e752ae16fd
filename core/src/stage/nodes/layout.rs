//! Working out where nodes are in the world, and how they look.

use bytemuck::{Zeroable, must_cast};

use super::NodeRecord;
use super::look::{Frame, Look, MaybeRect, StoredPicture};
use crate::clip::{Bank, Property};
use crate::math::{Affine, Placement, Scalar, Transform};
use crate::play::{Host, Memory};
use crate::stage::base::{At, Node, Stage, StageError};

/// A piece of a layout. It returns whether it leaves the node's transform at full range.
pub(super) type Work<T> = fn(&mut T, At<NodeRecord>) -> bool;

impl NodeRecord {
    /// From its space to the world's, as the layout that is under way has found it.
    fn world<S: Scalar>(&self) -> Affine<S> {
        if self.is_wide != 0 { Affine::load({ self.look.frame }.words()) } else { Affine::of(&self.look.transform()) }
    }
}

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// Works out every node's [`View`](super::View). Call it when a frame's changes have been made, before drawing.
    pub fn layout(&mut self) {
        self.lay_out_all(|stage, at, work| work(stage, at));
    }

    /// `with_node` is to do each piece of work on a node.
    #[inline(always)]
    pub(super) fn lay_out_all(&mut self, with_node: impl Fn(&mut Self, At<NodeRecord>, Work<Self>) -> bool) {
        let (mut descent, mut has_wide) = (self.descend(At::NONE), false);
        while let Some(at) = descent.next(self) {
            has_wide |= with_node(self, at, Self::lay_out);
        }
        descent = self.descend(At::NONE);
        while has_wide && let Some(at) = descent.next(self) {
            with_node(self, at, Self::narrow);
        }
    }

    /// From a node's own space to the world's as it is now, without the offsets: for collisions and game rules.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn logical_transform(&self, node: Node) -> Result<Transform<S>, StageError> {
        Ok(self.logical_affine(self.find(node)?).map_or(Transform::IDENTITY, |world| world.narrowed()))
    }

    pub(super) fn logical_affine(&self, at: At<NodeRecord>) -> Option<Affine<S>> {
        let places = self.lineage(at).map(|(_, node)| self.place(node, S::ZERO, [S::ONE; 2]));
        places.reduce(|inner, outer| inner.then(&outer))
    }

    /// What the bounds of the nodes above that clip their children have in common, if there are any.
    pub(super) fn scissor(&self, node: &NodeRecord) -> Option<MaybeRect> {
        let above = self.lineage(node.parent).take_while(|(_, above)| above.look.has(Look::BOUNDS_CHILDREN));
        let bounds = above.filter(|(_, above)| above.look.has(Look::CLIPS)).map(|(_, clipper)| match clipper.is_wide {
            0 => clipper.look.frame.bounds,
            _ => self.frame(clipper, &clipper.world(), self.picture(clipper).1).bounds,
        });
        bounds.reduce(MaybeRect::within::<S>)
    }

    /// Works out a node's look from its parent's. A node that lies out of range may have children within it, so it holds
    /// its transform at full range until they have been laid out. Returns whether it does.
    fn lay_out(&mut self, at: At<NodeRecord>) -> bool {
        use Property::*;
        let Some(node) = self.get(at) else { return false };
        let read = |property| self.read(node, property);
        let mut world = self.place(node, read(OffsetRotation), [read(OffsetScaleX), read(OffsetScaleY)]);
        let (opacity, above) = match self.get(node.parent) {
            Some(parent) => {
                world = world.then(&parent.world());
                (S::from_word(parent.look.opacity), parent.look.flags)
            }
            None => {
                let presence = self.presence(node);
                (presence.opacity, if presence.is_drawn { Look::OPEN } else { 0 })
            }
        };
        world = world.shifted([read(OffsetX), read(OffsetY)]);
        let (opacity, (picture, natural_size)) = (self.own_opacity(node).times(opacity), self.picture(node));
        let (frame, is_outside) = self.clipped_frame(node, &world, natural_size);
        let mut flags = above & Look::BOUNDS_CHILDREN;
        if above & Look::OPEN != 0 && read(Visible) != S::ZERO && opacity > S::ZERO {
            flags |= if is_outside { Look::OPEN } else { Look::OPEN | Look::SHOWN };
        }
        if read(ClipChildren) != S::ZERO {
            flags |= Look::CLIPS | Look::BOUNDS_CHILDREN;
        }
        let look = Look {
            frame,
            opacity: opacity.to_word(),
            tint: [read(TintRed).to_byte(), read(TintGreen).to_byte(), read(TintBlue).to_byte()],
            flags,
        };
        let is_wide = node.first_child.is_some() && look.transform::<S>().is_saturated();
        self.update(at, |node| {
            node.has_changed |= u8::from(node.look != look || node.picture != picture);
            (node.look, node.picture, node.is_wide) = (look, picture, is_wide.into());
            if is_wide {
                world.store(node.look.frame.words());
            }
        });
        is_wide
    }

    fn narrow(&mut self, at: At<NodeRecord>) -> bool {
        if let Some(node) = self.get(at).filter(|node| node.is_wide != 0) {
            let (frame, _) = self.clipped_frame(node, &node.world(), self.picture(node).1);
            self.update(at, |node| (node.look.frame, node.is_wide) = (frame, 0));
        }
        false
    }

    /// Also returns whether nothing of the node lies within its scissor. One with no size may draw anywhere in that.
    fn clipped_frame(&self, node: &NodeRecord, world: &Affine<S>, natural_size: [S; 2]) -> (Frame, bool) {
        let mut frame = self.frame(node, world, natural_size);
        let is_outside = self.scissor(node).is_some_and(|scissor| {
            frame.bounds = frame.bounds.within::<S>(scissor);
            frame.rect.get::<S>().map_or(scissor, |_| frame.bounds).get::<S>().is_none()
        });
        (frame, is_outside)
    }

    fn frame(&self, node: &NodeRecord, world: &Affine<S>, natural_size: [S; 2]) -> Frame {
        use Property::*;
        let read = |property| self.read(node, property);
        let size = Some([read(Width), read(Height)]).filter(|&size| size != [S::ZERO; 2]).unwrap_or(natural_size);
        let ([rect, bounds], transform) = (world.frame(size, [read(AnchorX), read(AnchorY)]), world.narrowed());
        let rect = MaybeRect::of(rect);
        Frame {
            transform: must_cast([transform.x_axis, transform.y_axis, transform.origin]),
            rect,
            bounds: rect.get::<S>().map_or(MaybeRect::zeroed(), |_| MaybeRect::of(bounds)),
        }
    }

    /// From a node's space to its parent's, turned and scaled by this much more.
    fn place(&self, node: &NodeRecord, turn: S, scale: [S; 2]) -> Affine<S> {
        use Property::*;
        let read = |property| self.read(node, property);
        Affine::placing(Placement {
            position: [read(X), read(Y)],
            rotation: [read(Rotation), turn],
            scales: [[read(ScaleX), read(ScaleY)], scale],
            skew: [read(SkewX), read(SkewY)],
            pivot: [read(PivotX), read(PivotY)],
        })
    }

    pub(super) fn own_opacity(&self, node: &NodeRecord) -> S {
        let [alpha, offset] = [self.read(node, Property::Alpha), self.read(node, Property::OffsetAlpha)];
        if alpha > S::ZERO && offset > S::ZERO { alpha.times(offset) } else { S::ZERO }
    }

    /// A node's picture, and its size if the bank knows that.
    fn picture(&self, node: &NodeRecord) -> (StoredPicture, [S; 2]) {
        let value = self.read(node, Property::Image);
        let Some(index) = value.to_index() else {
            return (
                if value.negated() == S::from_index(2) { StoredPicture::SOLID } else { StoredPicture::NONE },
                [S::ZERO; 2],
            );
        };
        let bank = self.anim.bytes_of(node.bank).map(Bank::<S>::unsampled);
        let [width, height] = bank.and_then(|bank| bank.image(value)).map_or([0; 2], |image| image.size);
        let picture = match bank.and_then(|bank| bank.string_bytes(value)) {
            Some(b"EMPTY") => StoredPicture::NONE,
            Some(b"WHITE") => StoredPicture::SOLID,
            _ => StoredPicture(index.saturating_add(2)),
        };
        (picture, [S::from_index(width), S::from_index(height)])
    }
}
