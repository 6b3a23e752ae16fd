//! What to draw, what has changed, and what a pointer is on.

use tweenlet::math::{Rect, Scalar, Ticks, Transform};
use tweenlet::stage::{Change, LayoutOptions, Node, Picture, View};
use twl_picture::*;

use super::memory::twl_stage;
use crate::math::easing::twl_point;
use crate::math::time::twl_ticks;
use crate::play::head::TypedStage;
use crate::pointers::{list, recast};
use crate::status::twl_status::TWL_NOT_FOUND;

/// An upright rectangle, with y pointing down.
#[repr(C)]
pub struct twl_rect<S> {
    min: twl_point<S>,
    max: twl_point<S>,
}

impl<S: Scalar> From<Option<Rect<S>>> for twl_rect<S> {
    fn from(rect: Option<Rect<S>>) -> Self {
        let [min, max] = rect.map_or([[S::ZERO; 2]; 2], |rect| [rect.min, rect.max]);
        Self { min: min.into(), max: max.into() }
    }
}

/// An affine map: the point (x, y) goes to origin + x * x_axis + y * y_axis.
#[repr(C)]
pub struct twl_transform<S> {
    x_axis: twl_point<S>,
    y_axis: twl_point<S>,
    origin: twl_point<S>,
}

impl<S> From<Transform<S>> for twl_transform<S> {
    fn from(Transform { x_axis, y_axis, origin }: Transform<S>) -> Self {
        Self { x_axis: x_axis.into(), y_axis: y_axis.into(), origin: origin.into() }
    }
}

/// What a node draws in its rectangle.
#[repr(u32)]
pub enum twl_picture {
    TWL_PICTURE_NONE = 0,
    /// Its tint.
    TWL_PICTURE_SOLID = 1,
    /// Its `image`.
    TWL_PICTURE_IMAGE = 2,
}

/// A node as the latest `twl_layout` found it.
#[repr(C)]
pub struct twl_view<S> {
    node: Node,
    /// From its own space to the world's, with the offsets.
    transform: twl_transform<S>,
    /// If it `has_size`, its rectangle in its own space.
    rect: twl_rect<S>,
    /// The least upright rectangle that holds that in the world, less what lies outside the scissor.
    bounds: twl_rect<S>,
    /// Its opacity times that of all above it, from 0 to 1.
    opacity: S,
    picture: twl_picture,
    /// An index into the strings of its bank, for `twl_bank_find_image` and `twl_bank_string`.
    image: u16,
    /// The red, green and blue that multiply its picture.
    tint: [u8; 3],
    has_size: bool,
    /// Whether it and all above it are visible and not wholly transparent, in a scene that is shown, and it is not
    /// wholly outside its scissor.
    is_shown: bool,
    /// Whether a node above it clips its children. Draw it then only in the part of the world that `twl_node_scissor` gives.
    has_scissor: bool,
}

impl<S: Scalar> From<View<S>> for twl_view<S> {
    fn from(View { node, transform, rect, bounds, opacity, tint, picture, is_shown, scissor, .. }: View<S>) -> Self {
        let (picture, image) = match picture {
            Picture::Solid => (TWL_PICTURE_SOLID, 0),
            Picture::Image(image) => (TWL_PICTURE_IMAGE, image),
            _ => (TWL_PICTURE_NONE, 0),
        };
        let (transform, has_size) = (transform.into(), rect.is_some());
        Self {
            node,
            transform,
            rect: rect.into(),
            bounds: bounds.into(),
            opacity,
            picture,
            image,
            tint,
            has_size,
            is_shown,
            has_scissor: scissor.is_some(),
        }
    }
}

/// For `twl_layout_with`: the stage is shown as it is.
pub const TWL_NOT_AHEAD: u32 = 0xffff_ffff;

/// How one node is to look in one layout. The position and the rotation add to its own offsets, and the others multiply.
#[repr(C)]
pub struct twl_offset<S> {
    node: Node,
    x: S,
    y: S,
    rotation: S,
    scale_x: S,
    scale_y: S,
    alpha: S,
}

/// A part of the screen to redraw.
#[repr(C)]
pub struct twl_node_change<S> {
    /// The node that looks different, or all zeroes for the place of those that have been removed.
    node: Node,
    /// If it `was_shown`, its bounds when it was last reported.
    before: twl_rect<S>,
    /// If it `is_shown`, its bounds now.
    after: twl_rect<S>,
    was_shown: bool,
    is_shown: bool,
}

impl<S: Scalar> From<Change<S>> for twl_node_change<S> {
    fn from(Change { node, before, after, .. }: Change<S>) -> Self {
        let (was_shown, is_shown) = (before.is_some(), after.is_some());
        Self { node: node.unwrap_or_default(), before: before.into(), after: after.into(), was_shown, is_shown }
    }
}

export!(
    /// Works out every node's view. Call it when a frame's changes have been made, before drawing.
    fn twl_layout(stage: &mut twl_stage) -> Outcome {
        either!(stage.drawn_stage()?, |stage| stage.layout());
        Ok(())
    }

    /// An offset that changes nothing.
    fn twl_offset_defaults<S>(node: Node) -> twl_offset<S> {
        let (zero, one) = (Scalar::ZERO, Scalar::ONE);
        twl_offset { node, x: zero, y: zero, rotation: zero, scale_x: one, scale_y: one, alpha: one }
    }

    /// `twl_layout` for one screen alone. Unless `ahead` is `TWL_NOT_AHEAD`, it takes each property as `twl_value_ahead`
    /// does, and has speeds move their nodes as far. An offset for a node that has been removed is ignored.
    fn twl_layout_with<S>(
        stage: &mut twl_stage,
        ahead: twl_ticks,
        offsets: &[twl_offset<S>; count],
        count: usize,
    ) -> Outcome {
        // SAFETY: an offset is `repr(C)`, with the same fields.
        let options = LayoutOptions::<S>::new().offsets(unsafe { recast(offsets) });
        let options = if ahead == TWL_NOT_AHEAD { options } else { options.ahead(Ticks::new(ahead)) };
        Ok(stage.drawn_stage()?.get_mut::<TypedStage<S>>()?.layout_with(options)?)
    }

    /// The views of the nodes that show, in drawing order, and how many those are. Room for every node is enough.
    fn twl_views<S>(stage: &twl_stage, views: &mut [twl_view<S>; room], room: usize, count: Out<usize>) -> Outcome {
        let stage = stage.typed_stage::<S>()?;
        count.put(list(|| Ok(stage.views()), views)?)
    }

    /// Only the nodes of `twl_views`, which take a tenth of the room.
    fn twl_shown_nodes(stage: &twl_stage, nodes: &mut [Node; room], room: usize, count: Out<usize>) -> Outcome {
        count.put(either!(stage.stage()?, |stage| list(|| Ok(stage.views().map(|view| view.node)), nodes))?)
    }

    /// One node's view.
    fn twl_node_view<S>(stage: &twl_stage, node: Node, view: Out<twl_view<S>>) -> Outcome {
        view.put(stage.typed_stage::<S>()?.view(node)?.into())
    }

    /// The part of the world to draw a node in, or `TWL_NOT_FOUND` if no node above it clips its children.
    fn twl_node_scissor<S>(stage: &twl_stage, node: Node, scissor: Out<twl_rect<S>>) -> Outcome {
        scissor.put(Some(stage.typed_stage::<S>()?.view(node)?.scissor.ok_or(TWL_NOT_FOUND)?).into())
    }

    /// Takes what layouts have found changed among the nodes that have a size. What there is no room for stays.
    fn twl_take_changes<S>(
        stage: &mut twl_stage,
        changes: &mut [twl_node_change<S>; room],
        room: usize,
        count: Out<usize>,
    ) -> Outcome {
        let taken = changes.iter_mut().zip(stage.drawn_stage()?.get_mut::<TypedStage<S>>()?.take_changes());
        count.put(taken.fold(0, |count, (place, change)| {
            *place = change.into();
            count + 1
        }))
    }

    /// The topmost node that takes input and whose rectangle and scissor held the point at the latest layout, or all
    /// zeroes.
    fn twl_node_at<S>(stage: &twl_stage, x: S, y: S, node: Out<Node>) -> Outcome {
        node.put(stage.typed_stage()?.node_at([x, y]).unwrap_or_default())
    }

    /// Whether a node and all above it are visible, enabled and not wholly transparent, with no modal or covering
    /// fader over them.
    fn twl_takes_input(stage: &twl_stage, node: Node, takes_input: Out<bool>) -> Outcome {
        takes_input.put(either!(stage.stage()?, |stage| stage.takes_input(node))?)
    }

    /// From a node's own space to the world's as it is now, without the offsets: for collisions and game rules.
    fn twl_logical_transform<S>(stage: &twl_stage, node: Node, transform: Out<twl_transform<S>>) -> Outcome {
        transform.put(stage.typed_stage::<S>()?.logical_transform(node)?.into())
    }
);
