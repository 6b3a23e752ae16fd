//! Prefabs: trees of nodes, with their properties and the names of their clips.

use core::marker::PhantomData;

use super::bank::{check_chunks, check_optional};
use super::bytes::{Reader, Sink, Tag, as_text, check_text, offset_in};
use super::error::require;
use super::rows::{check_number, put_number};
use super::{Bank, Flaw, Property};
use crate::math::Scalar;

pub(super) const PREFAB: Tag = *b"PFAB";
const NODE: Tag = *b"NODE";

/// What a prefab says of the scene that is made from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct SceneSettings<'a> {
    /// Whether the scene outlives its place on the stack.
    pub is_kept: bool,
    /// The colour for the host to clear to, as 0xRRGGBB.
    pub background: u32,
    /// The prefab that fades away from the scene, or an empty name for the stage's default.
    pub fader: &'a str,
}

impl<'a> SceneSettings<'a> {
    /// A scene on black that is not kept, with the default fader.
    pub const fn new() -> Self {
        Self { is_kept: false, background: 0, fader: "" }
    }

    /// Sets whether the scene outlives its place on the stack.
    pub const fn kept(self, is_kept: bool) -> Self {
        Self { is_kept, ..self }
    }

    /// Sets the colour to clear to.
    pub const fn background(self, background: u32) -> Self {
        Self { background, ..self }
    }

    /// Names the prefab that fades away from the scene.
    pub const fn fader(self, fader: &'a str) -> Self {
        Self { fader, ..self }
    }
}

/// One node of a prefab. Names that are not given are empty.
#[derive(Clone, Copy)]
#[must_use]
pub struct PrefabNode<'a, S> {
    depth: u8,
    pub(crate) name: &'a [u8],
    pub(crate) reference: &'a [u8],
    pub(crate) clip: &'a [u8],
    given: &'a [(Property, S)],
    stored: &'a [Setting],
}

/// A property's code and its number.
type Setting = [u8; 5];

impl<'a, S: Scalar> PrefabNode<'a, S> {
    /// A node `depth` levels below the root. Its parent is the latest node before it that is one level higher.
    pub const fn new(depth: u8, name: &'a str) -> Self {
        Self { depth, name: name.as_bytes(), reference: &[], clip: &[], given: &[], stored: &[] }
    }

    /// Makes it a copy of another prefab of the bank, whose children come before its own. Its own name, clip and
    /// properties override those of that prefab's root.
    pub const fn with_reference(self, prefab: &'a str) -> Self {
        Self { reference: prefab.as_bytes(), ..self }
    }

    /// Has it play a clip of the bank.
    pub const fn with_clip(self, clip: &'a str) -> Self {
        Self { clip: clip.as_bytes(), ..self }
    }

    /// Sets the properties that differ from the defaults.
    pub const fn with_properties(self, properties: &'a [(Property, S)]) -> Self {
        Self { given: properties, stored: &[], ..self }
    }

    /// How many levels it lies below the root.
    pub fn depth(&self) -> u8 {
        self.depth
    }

    /// Its name.
    pub fn name(&self) -> &'a str {
        as_text(self.name)
    }

    /// The name of the prefab that it is a copy of.
    pub fn reference(&self) -> &'a str {
        as_text(self.reference)
    }

    /// The name of the clip that it plays.
    pub fn clip(&self) -> &'a str {
        as_text(self.clip)
    }

    /// The properties that it sets.
    pub fn properties(&self) -> impl Iterator<Item = (Property, S)> + Clone + use<'a, S> {
        let stored =
            |&[code, number @ ..]: &Setting| Some((*Property::ALL.get(code as usize)?, bytemuck::cast(number)));
        self.given.iter().copied().chain(self.stored.iter().filter_map(stored))
    }

    fn read(mut body: Reader<'a>) -> Option<Self> {
        let (depth, name, reference, clip) = (body.read()?, body.text()?, body.text()?, body.text()?);
        let (stored, []) = body.0.as_chunks() else { return None };
        Some(Self { depth, name, reference, clip, given: &[], stored })
    }

    fn write(&self, sink: &mut Sink) -> Result<(), Flaw> {
        let body = sink.open_chunk(NODE);
        sink.put(self.depth);
        [self.name, self.reference, self.clip].into_iter().try_for_each(|text| sink.text(text))?;
        for (property, value) in self.properties() {
            sink.put(property as u8);
            put_number(sink, value)?;
        }
        sink.close_chunk(body);
        Ok(())
    }

    fn check(&self, strings: usize) -> Result<(), Flaw> {
        [self.name, self.reference, self.clip].into_iter().try_for_each(check_text)?;
        require(self.properties().count() == self.stored.len(), Flaw::Unknown)?;
        self.properties().try_for_each(|(property, value)| {
            let is_picture = value.to_index().is_some_and(|index| usize::from(index) < strings)
                || matches!(value.negated().to_index(), Some(1 | 2));
            check_number(value).and(require(property != Property::Image || is_picture, Flaw::Discrete))
        })
    }
}

impl<S: Scalar> core::fmt::Debug for PrefabNode<'_, S> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("PrefabNode").field("depth", &self.depth).field("name", &self.name()).finish_non_exhaustive()
    }
}

/// A tree of nodes for a [stage](crate::stage) to make copies of.
#[derive(Clone, Copy)]
pub struct Prefab<'a, S> {
    bank: &'a [u8],
    body: &'a [u8],
    pub(crate) is_kept: u8,
    background: u32,
    pub(crate) name: &'a [u8],
    pub(crate) fader: &'a [u8],
    chunks: Reader<'a>,
    scalar: PhantomData<S>,
}

impl<'a, S: Scalar> Prefab<'a, S> {
    /// The name.
    pub fn name(&self) -> &'a str {
        as_text(self.name)
    }

    /// What it says of a scene that is made from it.
    pub fn scene_settings(&self) -> SceneSettings<'a> {
        SceneSettings { is_kept: self.is_kept != 0, background: self.background, fader: as_text(self.fader) }
    }

    /// The nodes in drawing order: the root first, and each node before its children.
    pub fn nodes(&self) -> impl Iterator<Item = PrefabNode<'a, S>> + Clone + use<'a, S> {
        self.chunks.chunks(NODE).filter_map(PrefabNode::read)
    }

    /// The bank that holds the prefab.
    pub fn bank(&self) -> Bank<'a, S> {
        Bank::from_checked(self.bank)
    }

    /// The prefab whose [`offset`](Self::offset) this is.
    pub(crate) fn at(bank: &'a [u8], offset: u32) -> Option<Self> {
        Self::read(bank, Reader::at(bank, offset)?.sized()?)
    }

    pub(crate) fn offset(&self) -> u32 {
        offset_in(self.bank, self.body).wrapping_sub(size_of::<u32>() as u32)
    }

    pub(super) fn read(bank: &'a [u8], mut rest: Reader<'a>) -> Option<Self> {
        let (body, is_kept, background, name, fader) = (rest.0, rest.read()?, rest.read()?, rest.text()?, rest.text()?);
        Some(Self { bank, body, is_kept, background, name, fader, chunks: rest, scalar: PhantomData })
    }

    pub(super) fn write<'n>(
        sink: &mut Sink,
        name: &str,
        scene: SceneSettings,
        mut nodes: impl Iterator<Item = PrefabNode<'n, S>>,
    ) -> Result<(), Flaw> {
        sink.put(u8::from(scene.is_kept));
        sink.put(scene.background);
        sink.text(name.as_bytes())?;
        sink.text(scene.fader.as_bytes())?;
        nodes.try_for_each(|node| node.write(sink))
    }

    /// On failure, gives the part at fault.
    pub(super) fn check(&self, strings: usize) -> Result<(), (&'a [u8], Flaw)> {
        let head = check_text(self.name).and(check_text(self.fader));
        head.and(require(self.is_kept <= 1 && self.background >> 24 == 0, Flaw::Unknown))
            .map_err(|flaw| (self.body, flaw))?;
        let mut previous: Option<u8> = None;
        check_chunks(self.chunks, |tag, body| {
            let here = |flaw| (body.0, flaw);
            if tag != NODE {
                return check_optional(tag).map_err(here);
            }
            let node = PrefabNode::<S>::read(body).ok_or(here(Flaw::Layout))?;
            let has_parent = match previous.replace(node.depth) {
                None => node.depth == 0,
                Some(previous) => node.depth.checked_sub(1).is_some_and(|parent| parent <= previous),
            };
            require(has_parent, Flaw::Tree).and(node.check(strings)).map_err(here)
        })?;
        require(previous.is_some(), Flaw::Tree).map_err(|flaw| (self.body, flaw))
    }
}

impl<S: Scalar> core::fmt::Debug for Prefab<'_, S> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Prefab").field("name", &self.name()).finish_non_exhaustive()
    }
}
