//! Rigs: trees of joints with a rest pose, on which clips play by the joints' names.

mod column;
mod compact;
mod matrices;
mod sample;
mod write;

use core::cmp::Ordering;
use core::ops::Range;

pub use self::compact::{CompactKeys, CompactTrack, StoredCompactTrack};
pub(super) use self::compact::{Group, KEYS};
use super::bank::chunks_of;
use super::bytes::{Chunks, Reader, Tag, Word, as_text, body_at, check_text, is_same, offset_of_body};
use super::error::require;
use super::marks::Texts;
use super::rows::check_number;
use super::{Bank, Flaw, ValueKind, Values};
use crate::math::{JointMatrix, JointTransform, Scalar};

pub(super) const SKELETON: Tag = Tag::from_le_bytes(*b"SKEL");

const MAX_JOINTS: usize = 4096;
const NO_PARENT: u16 = u16::MAX;

/// A joint's rest transform, and a word of its parent and of where its morph weights end.
type Row = [Word; 11];
/// A skin's joint, and its inverse bind matrix.
type SkinRow = [Word; 13];

/// One of a rig's joints.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Joint<'a, S> {
    /// A clip's tracks `NAME.translation`, `NAME.rotation`, `NAME.scale` and `NAME.weights` move it.
    pub name: &'a str,
    /// The index of an earlier joint.
    pub parent: Option<u16>,
    /// Where it is when no track moves it.
    pub rest: JointTransform<S>,
    /// The weight of each of its morph targets when no track moves them. It has 255 at most.
    pub morph_weights: Values<'a, S>,
}

impl<'a, S: Scalar> Joint<'a, S> {
    /// A joint with no morph targets.
    pub fn new(name: &'a str, parent: Option<u16>, rest: JointTransform<S>) -> Self {
        Self { name, parent, rest, morph_weights: Values::new(&[]) }
    }

    /// Gives it morph targets, with these weights at rest.
    #[must_use]
    pub fn morph_weights(self, weights: &'a [S]) -> Self {
        Self { morph_weights: weights.into(), ..self }
    }
}

/// One of the joints that a skin's vertices refer to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct SkinJoint<S> {
    /// Its index in the rig.
    pub joint: u32,
    /// From the mesh's space to the joint's.
    pub inverse_bind: JointMatrix<S>,
}

/// Joints, each after its parent, with their rest pose and the skins that are bound to them.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Rig<'a, S> {
    bank: Bank<'a, S>,
    body: Skeleton<'a>,
}

/// The body of a rig's chunk, which reads the same in either scalar.
#[derive(Clone, Copy)]
struct Skeleton<'a>(&'a [u8]);

/// All that follows the joints' rows.
struct Tables<'a> {
    morph_weights: &'a [Word],
    names: Texts<'a>,
    /// The joints in the [order of their names](by_length).
    sorted: &'a [[u8; 2]],
    name: &'a [u8],
    skins: Reader<'a>,
}

impl<'a> Skeleton<'a> {
    #[inline]
    fn rows(self) -> (&'a [Row], Reader<'a>) {
        let mut rest = Reader::new(self.0);
        let count = usize::from(rest.half());
        (rest.bytes(count * size_of::<Row>()).as_chunks().0.as_chunks().0, rest)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    fn tables(self) -> Tables<'a> {
        let (rows, mut rest) = self.rows();
        let (morph_weights, names) = (rest.words(rows.last().map_or(0, morphs_end)), Texts::read(&mut rest));
        let (sorted, name) = (rest.bytes(2 * rows.len()).as_chunks().0, rest.text());
        Tables { morph_weights, names, sorted, name, skins: rest }
    }
}

impl<'a> Tables<'a> {
    fn name_of(&self, joint: usize) -> &'a [u8] {
        self.names.get(joint).unwrap_or_default()
    }

    #[cfg_attr(target_os = "none", inline(never))]
    fn find(&self, name: &[u8]) -> Option<usize> {
        let joint = |entry: &[u8; 2]| usize::from(u16::from_le_bytes(*entry));
        let place = self.sorted.binary_search_by(|entry| by_length(self.name_of(joint(entry)), name)).ok()?;
        self.sorted.get(place).map(joint)
    }

    fn skins(&self) -> impl Iterator<Item = &'a [SkinRow]> + Clone + use<'a> {
        let mut rest = self.skins;
        core::iter::from_fn(move || (!rest.rest.is_empty()).then(|| rest.sized().as_chunks().0.as_chunks().0))
    }
}

/// Shorter names first, which settles most comparisons at once.
#[inline]
fn by_length(name: &[u8], other: &[u8]) -> Ordering {
    name.len().cmp(&other.len()).then_with(|| name.iter().cmp(other))
}

#[inline]
fn parent_of(row: &Row) -> Option<u16> {
    Some(u16::from_le_bytes([row[10][0], row[10][1]])).filter(|&parent| parent != NO_PARENT)
}

#[inline]
fn morphs_end(row: &Row) -> usize {
    u16::from_le_bytes([row[10][2], row[10][3]]).into()
}

/// Where a joint's morph weights are among the rig's.
fn morphs_of(rows: &[Row], joint: usize) -> Range<usize> {
    rows.get(joint.wrapping_sub(1)).map_or(0, morphs_end)..rows.get(joint).map_or(0, morphs_end)
}

#[inline(always)]
fn rest_of<S: Scalar>(&[ref numbers @ .., _]: &Row) -> JointTransform<S> {
    JointTransform::from_numbers(bytemuck::must_cast(*numbers))
}

fn skin_joint<S: Scalar>(&[joint, ref numbers @ ..]: &SkinRow) -> SkinJoint<S> {
    SkinJoint { joint: u32::from_le_bytes(joint), inverse_bind: bytemuck::must_cast(*numbers) }
}

impl<'a, S: Copy> Bank<'a, S> {
    /// The rigs, in the order they were written.
    pub fn rigs(&self) -> impl Iterator<Item = Rig<'a, S>> + Clone + use<'a, S> {
        let bank = *self;
        Chunks::new(chunks_of(self.as_bytes()), SKELETON).map(move |body| Rig { bank, body: Skeleton(body) })
    }

    /// The first rig of that name.
    pub fn rig(&self, name: &str) -> Option<Rig<'a, S>> {
        self.rigs().find(|rig| is_same(rig.body.tables().name, name.as_bytes()))
    }

    /// The rig whose [`offset`](Rig::offset) this is.
    #[inline]
    pub(crate) fn rig_at(&self, offset: u32) -> Option<Rig<'a, S>> {
        Some(Rig { bank: *self, body: Skeleton(body_at(self.as_bytes(), offset)?) })
    }
}

impl<'a, S: Copy> Rig<'a, S> {
    /// The name.
    pub fn name(&self) -> &'a str {
        as_text(self.body.tables().name)
    }

    /// How many joints it has: from 1 to 4,096.
    pub fn joint_count(&self) -> usize {
        self.rows().len()
    }

    /// The index of the joint of that name.
    pub fn find_joint(&self, name: &str) -> Option<usize> {
        self.body.tables().find(name.as_bytes())
    }

    /// How many morph weights its joints have between them. A pose gives them in the order of the joints.
    pub fn morph_count(&self) -> usize {
        self.rows().last().map_or(0, morphs_end)
    }

    /// How many skins are bound to it.
    pub fn skin_count(&self) -> usize {
        self.body.tables().skins().count()
    }

    /// The bank that holds the rig.
    pub fn bank(&self) -> Bank<'a, S> {
        self.bank
    }

    pub(crate) fn offset(&self) -> u32 {
        offset_of_body(self.bank.as_bytes(), self.body.0)
    }

    pub(crate) fn parent(&self, joint: usize) -> Option<usize> {
        self.rows().get(joint).and_then(parent_of).map(usize::from).filter(|&parent| parent < joint)
    }

    /// The joint that has the morph weight at `index`.
    pub(crate) fn joint_of_morph(&self, index: usize) -> usize {
        self.rows().partition_point(|row| morphs_end(row) <= index)
    }

    /// Where a joint's morph weights are among the rig's.
    pub(crate) fn morphs(&self, joint: usize) -> Range<usize> {
        morphs_of(self.rows(), joint)
    }

    #[inline]
    fn rows(&self) -> &'a [Row] {
        self.body.rows().0
    }
}

impl<'a, S: Scalar> Rig<'a, S> {
    /// The joint at `index`.
    pub fn joint_at(&self, index: usize) -> Option<Joint<'a, S>> {
        let (rows, tables) = (self.rows(), self.body.tables());
        rows.get(index).map(|row| Joint {
            name: as_text(tables.name_of(index)),
            parent: parent_of(row),
            rest: rest_of(row),
            morph_weights: Values::new(tables.morph_weights.get(morphs_of(rows, index)).unwrap_or_default()),
        })
    }

    /// The joints of the skin at `index`, in the order that its vertices know them by.
    pub fn skin_at(&self, index: usize) -> Option<impl ExactSizeIterator<Item = SkinJoint<S>> + Clone + use<'a, S>> {
        Some(self.body.tables().skins().nth(index)?.iter().map(skin_joint))
    }

    /// Writes `weight` to the places of a joint and of all below it, in a [layer's mask](crate::play::LayerOptions::mask).
    pub fn branch(&self, joint: usize, weight: S, mask: &mut [S]) {
        for (index, place) in mask.iter_mut().enumerate().take(self.joint_count()).skip(joint) {
            let mut above = core::iter::successors(Some(index), |&below| self.parent(below));
            if above.find(|&ancestor| ancestor <= joint) == Some(joint) {
                *place = weight;
            }
        }
    }

    pub(crate) fn rest(&self, joint: usize) -> JointTransform<S> {
        self.rows().get(joint).map_or(JointTransform::IDENTITY, rest_of)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn check(body: &[u8]) -> Result<(), Flaw> {
        let (rows, tables) = (Skeleton(body).rows().0, Skeleton(body).tables());
        let numbers = |words: &[Word]| words.iter().try_for_each(|&word| check_number::<S>(bytemuck::must_cast(word)));
        require(tables.skins.is_whole && tables.names.len() == rows.len(), Flaw::Layout)?;
        require(rows.len() <= MAX_JOINTS, Flaw::TooLarge)?;
        require(!rows.is_empty(), Flaw::Joints)?;
        check_text(tables.name)?;
        tables.names.check()?;
        numbers(tables.morph_weights)?;
        let mut previous = None;
        for (index, (row, &sorted)) in rows.iter().zip(tables.sorted).enumerate() {
            let (morphs, name) = (morphs_of(rows, index), tables.names.get(u16::from_le_bytes(sorted).into()));
            require(morphs.end.wrapping_sub(morphs.start) <= usize::from(u8::MAX), Flaw::Width)?;
            require(parent_of(row).is_none_or(|parent| usize::from(parent) < index), Flaw::Joints)?;
            let is_in_order = |name| previous.is_none_or(|previous| by_length(previous, name).is_lt());
            previous = Some(name.filter(|&name| is_in_order(name)).ok_or(Flaw::Joints)?);
            numbers(&row[..10])?;
            rest_of::<S>(row).rotation.iter().try_for_each(|&part| ValueKind::Rotation.check_value(part, 0))?;
        }
        let mut rest = tables.skins;
        while !rest.rest.is_empty() {
            let mut skin = Reader::new(rest.sized());
            while !skin.rest.is_empty() {
                require((skin.word() as usize) < rows.len(), Flaw::UnknownJoint)?;
                numbers(skin.words(12))?;
            }
            skin.check()?;
        }
        rest.check()
    }
}

impl<S: Scalar> core::fmt::Debug for Joint<'_, S> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Joint").field("name", &self.name).field("parent", &self.parent).finish_non_exhaustive()
    }
}

impl<S: Scalar> core::fmt::Debug for Rig<'_, S> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Rig").field("name", &self.name()).field("joints", &self.joint_count()).finish_non_exhaustive()
    }
}
