//! What a layout has found: what to draw, and what to redraw.

use bytemuck::Zeroable;

use super::NodeRecord;
use super::look::{Look, MaybeRect, StoredPicture};
use crate::math::{Rect, Scalar, Transform};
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
    /// If a node above it [clips its children](crate::clip::Property::ClipChildren), the part of the world to draw it in.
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

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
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
}
