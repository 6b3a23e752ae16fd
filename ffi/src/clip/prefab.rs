//! Prefabs: reading and writing trees of nodes.

use core::mem::MaybeUninit;

use tweenlet::clip::{BankWriter, Prefab, PrefabNode, SceneSettings};
use tweenlet::math::Scalar;

use super::bank::twl_bank;
use super::property::twl_property_value;
use super::view::{AnyPrefab, AnyView};
use super::writer::{converted, twl_writer};
use crate::pointers::{self, Stowed};
use crate::status::Outcome;
use crate::status::twl_status::*;
use crate::text::twl_text;

/// What a prefab says of the scene that is made from it. All zeroes is the default.
#[repr(C)]
pub struct twl_scene_settings {
    /// The prefab that fades away from the scene, or an empty name for the stage's default.
    fader: twl_text,
    /// The colour for the host to clear to, as 0xRRGGBB.
    background: u32,
    /// Unless 0, the scene outlives its place on the stack.
    is_kept: u8,
}

impl twl_scene_settings {
    fn to_core(&self) -> Outcome<SceneSettings<'_>> {
        Ok(SceneSettings::new().kept(self.is_kept != 0).background(self.background).fader(self.fader.get()?))
    }
}

/// A view of a tree of nodes, for a stage to make copies of.
#[repr(C)]
pub struct twl_prefab {
    name: twl_text,
    scene: twl_scene_settings,
    node_count: u32,
    opaque: [MaybeUninit<u64>; 16],
}

impl twl_prefab {
    #[inline(never)]
    fn new(any: AnyPrefab) -> Self {
        let prefab = any.untyped();
        let SceneSettings { is_kept, background, fader, .. } = prefab.scene_settings();
        Self {
            name: prefab.name().into(),
            scene: twl_scene_settings { fader: fader.into(), background, is_kept: is_kept.into() },
            node_count: prefab.nodes().count() as u32,
            opaque: any.stow(),
        }
    }

    pub fn view(&self) -> Outcome<&AnyPrefab> {
        AnyPrefab::unstow(&self.opaque)
    }
}

/// One node of a prefab. Names that are not given are empty.
#[repr(C)]
pub struct twl_prefab_node<S> {
    /// How many levels it lies below the root. Its parent is the latest node before it that is one level higher.
    depth: u8,
    name: twl_text,
    /// Another prefab of the bank that it is a copy of, with its own name, clip and properties as overrides.
    reference: twl_text,
    /// A clip of the bank that it plays.
    clip: twl_text,
    /// Those that differ from the defaults.
    properties: *const twl_property_value<S>,
    property_count: usize,
}

impl<S: Scalar> twl_prefab_node<S> {
    fn new(node: PrefabNode<S>, room: &mut [twl_property_value<S>]) -> Outcome<Self> {
        let room = room.get_mut(..node.properties().count()).ok_or(TWL_BUFFER_TOO_SMALL)?;
        room.iter_mut().zip(node.properties()).for_each(|(place, pair)| *place = twl_property_value::new(pair));
        Ok(Self {
            depth: node.depth(),
            name: node.name().into(),
            reference: node.reference().into(),
            clip: node.clip().into(),
            properties: room.as_ptr(),
            property_count: room.len(),
        })
    }

    fn to_core(&self) -> Outcome<PrefabNode<'_, S>> {
        // SAFETY: the caller's contract.
        let properties = unsafe { pointers::slice(self.properties, self.property_count) }?;
        Ok(PrefabNode::new(self.depth, self.name.get()?)
            .with_reference(self.reference.get()?)
            .with_clip(self.clip.get()?)
            .with_properties(twl_property_value::to_core(properties)?))
    }
}

export!(
    /// The prefab at `index`.
    fn twl_bank_prefab(bank: &twl_bank, index: usize, prefab: Out<twl_prefab>) -> Outcome {
        prefab.put(twl_prefab::new(bank.view()?.part(|bank| bank.prefabs().nth(index))?))
    }

    /// The first prefab of that name.
    fn twl_bank_find_prefab(bank: &twl_bank, name: &str, prefab: Out<twl_prefab>) -> Outcome {
        prefab.put(twl_prefab::new(bank.view()?.part(|bank| bank.prefab(name))?))
    }

    /// The node at `index`, in drawing order. It points into `properties`, for which `TWL_PROPERTY_COUNT` is enough
    /// unless the node sets one twice.
    fn twl_prefab_read_node<S>(
        prefab: &twl_prefab,
        index: usize,
        properties: &mut [twl_property_value<S>; room],
        room: usize,
        node: Out<twl_prefab_node<S>>,
    ) -> Outcome {
        let prefab: &Prefab<S> = prefab.view()?.get()?;
        node.put(twl_prefab_node::new(prefab.nodes().nth(index).ok_or(TWL_NOT_FOUND)?, properties)?)
    }

    /// Adds a prefab, and ends the clip being written. What it names may come before or after it. `scene` may be NULL.
    fn twl_writer_add_prefab<S>(
        writer: &mut twl_writer,
        name: &str,
        scene: Option<&twl_scene_settings>,
        nodes: &[twl_prefab_node<S>; count],
        count: usize,
    ) -> Outcome {
        writer.attempt(|any| {
            let scene = scene.map_or(Ok(SceneSettings::new()), twl_scene_settings::to_core)?;
            Ok(any.get_mut::<BankWriter<S>>()?.add_prefab(name, scene, converted(nodes, twl_prefab_node::to_core)?)?)
        })
    }
);
