//! Where nodes are in the world and how they look: for drawing, for input, and for knowing what to redraw.

use bytemuck::{Pod, Zeroable, must_cast};

use super::NodeRecord;
use crate::clip::{Bank, Property};
use crate::math::{Affine, Placement, Rect, Scalar, Transform};
use crate::play::{Host, Memory};
use crate::stage::base::{At, Node, Stage, StageError};

/// What a node draws in its rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Picture {
    /// Nothing, unless the host has its own idea of the node. The name `EMPTY` means this.
    None,
    /// Its tint. The name `WHITE` means this.
    Solid,
    /// The picture that this index into the strings of [its bank](Stage::node_bank) names.
    Image(u16),
}

/// A node as the latest [`layout`](Stage::layout) found it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct View<S> {
    /// The node.
    pub node: Node,
    /// From its own space to the world's, with the offsets.
    pub transform: Transform<S>,
    /// Its rectangle in its own space, if it has a size.
    pub rect: Option<Rect<S>>,
    /// The least upright rectangle that holds that in the world, less what lies outside the scissor.
    pub bounds: Option<Rect<S>>,
    /// If a node above it [clips its children](Property::ClipChildren), the part of the world to draw it in.
    pub scissor: Option<Rect<S>>,
    /// Its opacity times that of all above it, from 0 to 1.
    pub opacity: S,
    /// The red, green and blue that multiply its picture.
    pub tint: [u8; 3],
    /// Its picture.
    pub picture: Picture,
    /// Whether it and all above it are visible and not wholly transparent, in a scene that is shown, and it is not
    /// wholly outside its scissor.
    pub is_shown: bool,
}

/// A part of the screen to redraw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Change<S> {
    /// The node that looks different, or none for the place of all those that have been removed.
    pub node: Option<Node>,
    /// Its bounds when it was last reported, if it showed then.
    pub before: Option<Rect<S>>,
    /// Its bounds now, if it shows.
    pub after: Option<Rect<S>>,
}

/// A rectangle's words. One that has no area, as zeroes have not, is none.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct MaybeRect([[u32; 2]; 2]);

impl MaybeRect {
    fn of<S: Scalar>(Rect { min, max }: Rect<S>) -> Self {
        must_cast([min, max])
    }

    fn get<S: Scalar>(self) -> Option<Rect<S>> {
        let Self([min, max]) = self;
        (min[0] != max[0] && min[1] != max[1]).then(|| Rect { min: must_cast(min), max: must_cast(max) })
    }

    /// The part of it that lies in `other`.
    fn within<S: Scalar>(self, other: Self) -> Self {
        let ([mut min, mut max], [least, most]): ([[S; 2]; 2], [[S; 2]; 2]) = (must_cast(self), must_cast(other));
        for axis in 0..2 {
            min[axis] = if least[axis] > min[axis] { least[axis] } else { min[axis] };
            max[axis] = if most[axis] < max[axis] { most[axis] } else { max[axis] };
        }
        if min[0] < max[0] && min[1] < max[1] { must_cast([min, max]) } else { Self::zeroed() }
    }

    pub fn include<S: Scalar>(&mut self, other: Self) {
        if let Some(other) = other.get::<S>() {
            *self = Self::of(self.get().map_or(other, |own| other.union(own)));
        }
    }
}

/// Where a node is in the world.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct Frame {
    transform: [[u32; 2]; 3],
    rect: MaybeRect,
    bounds: MaybeRect,
}

impl Frame {
    /// Its words, as room for a transform that is out of the scalar's range.
    fn words(&mut self) -> &mut [u32; 14] {
        bytemuck::must_cast_mut(self)
    }
}

/// What a node keeps of its [`View`].
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Look {
    frame: Frame,
    /// It may be above 1, and so make up for a child's.
    opacity: u32,
    tint: [u8; 3],
    flags: u8,
}

/// A [`Picture`]: none, a solid one, or else an index that is this less 2.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct StoredPicture(u16);

impl StoredPicture {
    const NONE: Self = Self(0);
    const SOLID: Self = Self(1);
}

impl Look {
    /// Those below it may show.
    const OPEN: u8 = 1;
    const SHOWN: u8 = 1 << 1;
    const CLIPS: u8 = 1 << 2;
    /// It, or a node above it, clips its children.
    const BOUNDS_CHILDREN: u8 = 1 << 3;

    fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    fn transform<S: Scalar>(&self) -> Transform<S> {
        let [x_axis, y_axis, origin]: [[S; 2]; 3] = must_cast(self.frame.transform);
        Transform { x_axis, y_axis, origin }
    }

    fn shown_bounds(&self) -> MaybeRect {
        if self.has(Self::SHOWN) { self.frame.bounds } else { MaybeRect::zeroed() }
    }
}

/// A piece of a layout. It returns whether it leaves the node's transform at full range.
pub(super) type Work<T> = fn(&mut T, At<NodeRecord>) -> bool;

impl NodeRecord {
    /// From its space to the world's, as the layout that is under way has found it.
    fn world<S: Scalar>(&self) -> Affine<S> {
        if self.is_wide != 0 { Affine::load({ self.look.frame }.words()) } else { Affine::of(&self.look.transform()) }
    }
}

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// Works out every node's [`View`]. Call it when a frame's changes have been made, before drawing.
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

    /// The nodes that show, in drawing order: the scene, the roots that are in none, then modals and faders.
    pub fn views(&self) -> impl Iterator<Item = View<S>> {
        self.tree(At::NONE)
            .filter(|(_, node)| node.look.has(Look::SHOWN))
            .map(|(at, node)| self.view_of(self.handle(at), node))
    }

    /// One node's view.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn view(&self, node: Node) -> Result<View<S>, StageError> {
        Ok(self.view_of(node, self.node(node)?))
    }

    /// What layouts have found changed among the nodes that have a size, since each was last taken from here.
    pub fn take_changes(&mut self) -> impl Iterator<Item = Change<S>> {
        let mut cursor = self.scan::<NodeRecord>();
        core::iter::from_fn(move || {
            if let before @ Some(_) = core::mem::replace(&mut self.forest_mut().vacated, MaybeRect::zeroed()).get() {
                return Some(Change { node: None, before, after: None });
            }
            loop {
                let at = cursor.next(self)?;
                let node = self.get_mut(at)?;
                let before = core::mem::replace(&mut node.reported, node.look.shown_bounds()).get();
                let after = node.reported.get();
                if core::mem::take(&mut node.has_changed) != 0 && (before.is_some() || after.is_some()) {
                    return Some(Change { node: Some(self.handle(at)), before, after });
                }
            }
        })
    }

    /// The topmost node that [takes input](Self::takes_input) and whose rectangle and scissor held the point at the
    /// latest layout.
    pub fn node_at(&self, point: [S; 2]) -> Option<Node> {
        let holds = |scissor: MaybeRect| scissor.get().is_some_and(|rect| Transform::IDENTITY.covers(rect, point));
        let covers = |node: &NodeRecord| {
            let is_within = node.look.frame.rect.get().is_some_and(|rect| node.look.transform().covers(rect, point));
            is_within && self.scissor(node).is_none_or(holds)
        };
        let (mut descent, mut topmost) = (self.descend(At::NONE), None);
        while let Some((at, is_reachable)) = descent.visit(self, |node| self.passes_input(node)) {
            if is_reachable && self.get(at).is_some_and(|node| node.look.has(Look::SHOWN) && covers(node)) {
                topmost = Some(at);
            }
        }
        topmost.map(|at| self.handle(at))
    }

    /// Whether a node and all above it are visible, enabled and not wholly transparent, with no modal or covering
    /// fader over them.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn takes_input(&self, node: Node) -> Result<bool, StageError> {
        self.find(node).map(|at| self.is_reachable(at))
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

    pub(crate) fn is_reachable(&self, at: At<NodeRecord>) -> bool {
        self.lineage(at).all(|(_, node)| self.passes_input(node))
    }

    /// Whether a node and all above it are visible and enabled.
    pub(crate) fn is_open(&self, at: At<NodeRecord>) -> bool {
        self.lineage(at).all(|(_, node)| self.is_visible_and_enabled(node))
    }

    #[inline(always)]
    fn view_of(&self, handle: Node, node: &NodeRecord) -> View<S> {
        let (look, nowhere) = (&node.look, Rect { min: [S::ZERO; 2], max: [S::ZERO; 2] });
        View {
            node: handle,
            transform: look.transform(),
            rect: look.frame.rect.get(),
            bounds: look.frame.bounds.get(),
            scissor: self.scissor(node).map(|scissor| scissor.get().unwrap_or(nowhere)),
            opacity: S::from_word(look.opacity).within_unit(),
            tint: look.tint,
            picture: match node.picture {
                StoredPicture::NONE => Picture::None,
                StoredPicture::SOLID => Picture::Solid,
                StoredPicture(image) => Picture::Image(image - 2),
            },
            is_shown: look.has(Look::SHOWN),
        }
    }

    /// What the bounds of the nodes above that clip their children have in common, if there are any.
    fn scissor(&self, node: &NodeRecord) -> Option<MaybeRect> {
        let above = self.lineage(node.parent).take_while(|(_, above)| above.look.has(Look::BOUNDS_CHILDREN));
        let bounds = above.filter(|(_, above)| above.look.has(Look::CLIPS)).map(|(_, clipper)| match clipper.is_wide {
            0 => clipper.look.frame.bounds,
            _ => self.frame(clipper, &clipper.world(), self.picture(clipper).1).bounds,
        });
        bounds.reduce(MaybeRect::within::<S>)
    }

    /// Whether input that reaches a node's parent also reaches the node.
    fn passes_input(&self, node: &NodeRecord) -> bool {
        self.is_visible_and_enabled(node)
            && self.own_opacity(node) > S::ZERO
            && (node.parent.is_some() || self.presence(node).takes_input)
    }

    fn is_visible_and_enabled(&self, node: &NodeRecord) -> bool {
        [Property::Visible, Property::Enabled].iter().all(|&flag| self.read(node, flag) != S::ZERO)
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

    fn own_opacity(&self, node: &NodeRecord) -> S {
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
