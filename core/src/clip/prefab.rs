//! Prefabs: trees of nodes, with their properties and the names of their clips.

use super::bank::{Version, check_chunks, check_optional};
use super::bytes::{Chunks, Reader, Sink, Tag, as_text, body_at, check_text, offset_of_body};
use super::error::{BadPart, require};
use super::rows::{check_number, put_number};
use super::{Bank, Flaw, Property};
use crate::math::Scalar;

pub(super) const PREFAB: Tag = Tag::from_le_bytes(*b"PFAB");
const NODE: Tag = Tag::from_le_bytes(*b"NODE");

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
    stored: &'a [u8],
}

/// A stored property's code and its number.
const PROPERTY_BYTES: usize = 5;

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
        let mut rest = Reader::new(self.stored);
        let stored = core::iter::from_fn(move || read_property(&mut rest));
        self.given.iter().copied().chain(stored.map(|(property, word)| (property, S::from_word(word))))
    }

    fn write(&self, sink: &mut Sink) -> Result<(), Flaw> {
        let body = sink.open_chunk(NODE);
        sink.put(self.depth);
        [self.name, self.reference, self.clip].into_iter().try_for_each(|text| sink.text(text))?;
        for (property, value) in self.properties() {
            if property == Property::ClipChildren {
                sink.version = Version::V2;
            }
            sink.put(property as u8);
            put_number(sink, value)?;
        }
        sink.close_chunk(body);
        Ok(())
    }

    fn check(&self, strings: usize) -> Result<(), Flaw> {
        check_text(self.name).and(check_text(self.reference)).and(check_text(self.clip))?;
        let mut rest = Reader::new(self.stored);
        while !rest.rest.is_empty() {
            let (property, word) = read_property(&mut rest).ok_or(Flaw::Unknown)?;
            let value = S::from_word(word);
            let is_picture = value.to_index().is_some_and(|index| usize::from(index) < strings)
                || matches!(value.negated().to_index(), Some(1 | 2));
            check_number(value).and(require(property != Property::Image || is_picture, Flaw::Discrete))?;
        }
        Ok(())
    }
}

impl<'a, S> PrefabNode<'a, S> {
    fn read(body: &mut Reader<'a>) -> Self {
        let (depth, name, reference, clip) = (body.byte(), body.text(), body.text(), body.text());
        Self { depth, name, reference, clip, given: &[], stored: body.rest }
    }
}

fn read_property(stored: &mut Reader) -> Option<(Property, u32)> {
    let (code, word) = (stored.byte(), stored.word());
    Some((*Property::ALL.get(usize::from(code)).filter(|_| stored.is_whole)?, word))
}

impl<S: Scalar> core::fmt::Debug for PrefabNode<'_, S> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("PrefabNode").field("depth", &self.depth).field("name", &self.name()).finish_non_exhaustive()
    }
}

/// A tree of nodes for a [stage](crate::stage) to make copies of.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Prefab<'a, S> {
    bank: Bank<'a, S>,
    body: &'a [u8],
    pub(crate) is_kept: u8,
    background: u32,
    pub(crate) name: &'a [u8],
    pub(crate) fader: &'a [u8],
    chunks: &'a [u8],
}

impl<'a, S: Copy> Prefab<'a, S> {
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
        Chunks::new(self.chunks, NODE).map(|body| PrefabNode::read(&mut Reader::new(body)))
    }

    /// The bank that holds the prefab.
    pub fn bank(&self) -> Bank<'a, S> {
        self.bank
    }

    pub(crate) fn offset(&self) -> u32 {
        offset_of_body(self.bank.as_bytes(), self.body)
    }

    pub(super) fn read(bank: Bank<'a, S>, rest: &mut Reader<'a>) -> Self {
        let (body, is_kept, background, name, fader) = (rest.rest, rest.byte(), rest.word(), rest.text(), rest.text());
        Self { bank, body, is_kept, background, name, fader, chunks: rest.rest }
    }
}

impl<'a, S: Scalar> Prefab<'a, S> {
    /// The prefab whose [`offset`](Self::offset) this is, for a caller that [samples none of its clips](Bank::unsampled).
    pub(crate) fn at(bank: &'a [u8], offset: u32) -> Option<Self> {
        Some(Self::read(Bank::unsampled(bank), &mut Reader::new(body_at(bank, offset)?)))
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

    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn check(bank: Bank<'a, S>, body: &'a [u8], strings: usize) -> Result<(), BadPart> {
        let mut head = Reader::new(body);
        let Self { is_kept, background, name, fader, chunks, .. } = Self::read(bank, &mut head);
        let head = head.check().and(check_text(name)).and(check_text(fader));
        head.and(require(is_kept <= 1 && background >> 24 == 0, Flaw::Unknown)).map_err(|flaw| flaw.in_part(body))?;
        let mut previous: Option<u8> = None;
        check_chunks(chunks, |tag, body| {
            let here = |flaw: Flaw| flaw.in_part(body);
            if tag != NODE {
                return check_optional(tag).map_err(here);
            }
            let mut reader = Reader::new(body);
            let node = PrefabNode::<S>::read(&mut reader);
            require(reader.is_whole && node.stored.len().is_multiple_of(PROPERTY_BYTES), Flaw::Layout).map_err(here)?;
            let has_parent = match previous.replace(node.depth) {
                None => node.depth == 0,
                Some(previous) => node.depth.checked_sub(1).is_some_and(|parent| parent <= previous),
            };
            require(has_parent, Flaw::Tree).and(node.check(strings)).map_err(here)
        })?;
        require(previous.is_some(), Flaw::Tree).map_err(|flaw| flaw.in_part(body))
    }
}

impl<S: Scalar> core::fmt::Debug for Prefab<'_, S> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Prefab").field("name", &self.name()).finish_non_exhaustive()
    }
}
