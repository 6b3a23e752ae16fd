//! Where nodes are in the world and how they look: for drawing, for input, and for knowing what to redraw.

use bytemuck::{Pod, Zeroable};

use super::NodeRecord;
use crate::clip::Property;
use crate::math::{Affine, Placement, Rect, Scalar, Transform};
use crate::play::{Host, Memory};
use crate::stage::tables::At;
use crate::stage::{Node, Stage, StageError};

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
    /// The least upright rectangle that holds that in the world.
    pub bounds: Option<Rect<S>>,
    /// Its opacity times that of all above it, from 0 to 1.
    pub opacity: S,
    /// The red, green and blue that multiply its picture.
    pub tint: [u8; 3],
    /// Its picture.
    pub picture: Picture,
    /// Whether it and all above it are visible and not wholly transparent, in a scene that is shown.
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
        Self([to_words(min), to_words(max)])
    }

    fn get<S: Scalar>(self) -> Option<Rect<S>> {
        let Self([min, max]) = self;
        (min[0] != max[0] && min[1] != max[1]).then(|| Rect { min: from_words(min), max: from_words(max) })
    }

    pub fn include<S: Scalar>(&mut self, other: Self) {
        if let Some(other) = other.get::<S>() {
            *self = Self::of(self.get().map_or(other, |own| other.union(own)));
        }
    }
}

fn to_words<S: Scalar>([x, y]: [S; 2]) -> [u32; 2] {
    [x.to_word(), y.to_word()]
}

fn from_words<S: Scalar>([x, y]: [u32; 2]) -> [S; 2] {
    [S::from_word(x), S::from_word(y)]
}

/// What a node keeps of its [`View`].
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Look {
    transform: [[u32; 2]; 3],
    rect: MaybeRect,
    bounds: MaybeRect,
    /// It may be above 1, and so make up for a child's.
    opacity: u32,
    tint: [u8; 3],
    is_shown: u8,
    picture: u16,
    /// An index, a plain rectangle, or none.
    has_picture: u16,
}

const HAS_IMAGE: u16 = 1;
const IS_SOLID: u16 = 2;

impl Look {
    fn transform<S: Scalar>(&self) -> Transform<S> {
        let [x_axis, y_axis, origin] = self.transform;
        Transform { x_axis: from_words(x_axis), y_axis: from_words(y_axis), origin: from_words(origin) }
    }

    fn shown_bounds(&self) -> MaybeRect {
        if self.is_shown != 0 { self.bounds } else { MaybeRect::zeroed() }
    }

    fn view<S: Scalar>(&self, node: Node) -> View<S> {
        View {
            node,
            transform: self.transform(),
            rect: self.rect.get(),
            bounds: self.bounds.get(),
            opacity: S::from_word(self.opacity).within_unit(),
            tint: self.tint,
            picture: match self.has_picture {
                HAS_IMAGE => Picture::Image(self.picture),
                IS_SOLID => Picture::Solid,
                _ => Picture::None,
            },
            is_shown: self.is_shown != 0,
        }
    }
}

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// Works out every node's [`View`]. Call it when a frame's changes have been made, before drawing.
    pub fn layout(&mut self) {
        let mut descent = self.descend(At::NONE);
        while let Some(at) = descent.next(self) {
            let Some(look) = self.get(at).map(|node| self.look(node)) else { break };
            self.update(at, |node| {
                node.has_changed |= u32::from(node.look != look);
                node.look = look;
            });
        }
    }

    /// The nodes that show, in drawing order: the scene, the roots that are in none, then modals and faders.
    pub fn views(&self) -> impl Iterator<Item = View<S>> {
        self.tree(At::NONE)
            .filter(|(_, node)| node.look.is_shown != 0)
            .map(|(at, node)| node.look.view(self.handle(at)))
    }

    /// One node's view.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn view(&self, node: Node) -> Result<View<S>, StageError> {
        Ok(self.node(node)?.look.view(node))
    }

    /// What layouts have found changed among the nodes that have a size, since each was last taken from here.
    pub fn take_changes(&mut self) -> impl Iterator<Item = Change<S>> {
        let mut cursor = self.scan::<NodeRecord>();
        core::iter::from_fn(move || {
            if let before @ Some(_) = core::mem::replace(&mut self.header.forest.vacated, MaybeRect::zeroed()).get() {
                return Some(Change { node: None, before, after: None });
            }
            loop {
                let at = cursor.next(self)?;
                let (has_changed, before, after) = self.update(at, |node| {
                    let before = core::mem::replace(&mut node.reported, node.look.shown_bounds());
                    (core::mem::take(&mut node.has_changed) != 0, before.get(), node.reported.get())
                })?;
                if has_changed && (before.is_some() || after.is_some()) {
                    return Some(Change { node: Some(self.handle(at)), before, after });
                }
            }
        })
    }

    /// The topmost node that [takes input](Self::takes_input) and whose rectangle held the point at the latest layout.
    pub fn node_at(&self, point: [S; 2]) -> Option<Node> {
        let covers = |look: &Look| look.rect.get().is_some_and(|rect| look.transform().covers(rect, point));
        let (mut descent, mut topmost) = (self.descend(At::NONE), None);
        while let Some((at, is_reachable)) = descent.visit(self, |node| self.passes_input(node)) {
            if is_reachable && self.get(at).is_some_and(|node| node.look.is_shown != 0 && covers(&node.look)) {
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
        let places = self.lineage(self.find(node)?).map(|(_, node)| self.place(node, S::ZERO, [S::ONE; 2]));
        Ok(places.reduce(|inner, outer| inner.then(&outer)).map_or(Transform::IDENTITY, |world| world.narrowed()))
    }

    pub(in crate::stage) fn is_reachable(&self, at: At<NodeRecord>) -> bool {
        self.lineage(at).all(|(_, node)| self.passes_input(node))
    }

    /// Whether a node and all above it are visible and enabled.
    pub(in crate::stage) fn is_open(&self, at: At<NodeRecord>) -> bool {
        self.lineage(at).all(|(_, node)| self.is_visible_and_enabled(node))
    }

    /// Whether input that reaches a node's parent also reaches the node.
    fn passes_input(&self, node: &NodeRecord) -> bool {
        self.is_visible_and_enabled(node)
            && self.own_opacity(node) > S::ZERO
            && (node.parent.is_some() || self.is_active(node.layer))
    }

    fn is_visible_and_enabled(&self, node: &NodeRecord) -> bool {
        [Property::Visible, Property::Enabled].iter().all(|&flag| self.read(node, flag) != S::ZERO)
    }

    /// Has a tree redrawn, although it may look the same by itself.
    pub(super) fn mark_changed(&mut self, top: At<NodeRecord>) {
        let mut descent = self.descend(top);
        while let Some(at) = descent.next(self) {
            self.update(at, |node| node.has_changed = 1);
        }
    }

    fn look(&self, node: &NodeRecord) -> Look {
        use Property::*;
        let read = |property| self.read(node, property);
        let (mut opacity, mut is_shown) = (self.own_opacity(node), read(Visible) != S::ZERO);
        let above = match self.get(node.parent) {
            Some(NodeRecord { look, .. }) => {
                (opacity, is_shown) = (opacity.times(S::from_word(look.opacity)), is_shown && look.is_shown != 0);
                let known = look.transform::<S>();
                Some(if known.is_saturated() { self.unsaturated(node.parent) } else { Affine::of(&known) })
            }
            None => {
                (opacity, is_shown) = (opacity.times(self.veil(node.layer)), is_shown && self.is_drawn(node.layer));
                None
            }
        };
        let own = self.place_as_drawn(node);
        let world = above.map_or(own, |above| own.then(&above)).shifted([read(OffsetX), read(OffsetY)]);

        let (picture, natural_size) = self.picture(node);
        let size = Some([read(Width), read(Height)]).filter(|&size| size != [S::ZERO; 2]).unwrap_or(natural_size);
        let [rect, bounds] = world.frame(size, [read(AnchorX), read(AnchorY)]).map(MaybeRect::of);
        let transform = world.narrowed();
        let (picture, has_picture) = match picture {
            Picture::None => (0, 0),
            Picture::Solid => (0, IS_SOLID),
            Picture::Image(index) => (index, HAS_IMAGE),
        };
        Look {
            transform: [to_words(transform.x_axis), to_words(transform.y_axis), to_words(transform.origin)],
            rect,
            bounds: rect.get::<S>().map_or(MaybeRect::zeroed(), |_| bounds),
            opacity: opacity.to_word(),
            tint: [read(TintRed).to_byte(), read(TintGreen).to_byte(), read(TintBlue).to_byte()],
            is_shown: (is_shown && opacity > S::ZERO).into(),
            picture,
            has_picture,
        }
    }

    /// The transform of a node that lies out of range, worked out afresh for a child that may lie within it.
    #[cold]
    fn unsaturated(&self, at: At<NodeRecord>) -> Affine<S> {
        let places = self.lineage(at).map(|(_, node)| self.place_as_drawn(node));
        let world = places.fold(Affine::of(&Transform::IDENTITY), |inner, outer| inner.then(&outer));
        let offset = |node| [self.read(node, Property::OffsetX), self.read(node, Property::OffsetY)];
        self.lineage(at).fold(world, |world, (_, node)| world.shifted(offset(node)))
    }

    fn place_as_drawn(&self, node: &NodeRecord) -> Affine<S> {
        let read = |property| self.read(node, property);
        self.place(node, read(Property::OffsetRotation), [read(Property::OffsetScaleX), read(Property::OffsetScaleY)])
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
    fn picture(&self, node: &NodeRecord) -> (Picture, [S; 2]) {
        let value = self.read(node, Property::Image);
        let Some(index) = value.to_index() else {
            return (if value.negated() == S::from_index(2) { Picture::Solid } else { Picture::None }, [S::ZERO; 2]);
        };
        let bank = self.anim.bank_of(node.bank);
        let [width, height] = bank.and_then(|bank| bank.image(value)).map_or([0; 2], |image| image.size);
        let picture = match bank.and_then(|bank| bank.string_bytes(value)) {
            Some(b"EMPTY") => Picture::None,
            Some(b"WHITE") => Picture::Solid,
            _ => Picture::Image(index),
        };
        (picture, [S::from_index(width), S::from_index(height)])
    }
}
