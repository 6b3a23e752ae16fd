//! Images and prefabs, on their way into a bank and out of it.

use pyo3::prelude::*;
use tweenlet::clip::{BankWriter, Image, Prefab, PrefabNode, Property, SceneSettings};
use tweenlet::math::Scalar;

use crate::convert::{error, number, tidy, within};
use crate::writing::Failure;

/// The indices of a name and a sheet, a frame, an offset and a size.
pub type ImageRow = (u16, Option<u16>, [u16; 4], [i16; 2], [u16; 2]);

pub fn image(&(name, sheet, frame, offset, size): &ImageRow) -> Image {
    let image = Image::new(name, frame).trimmed(offset, size);
    sheet.map_or(image, |sheet| image.sheet(sheet))
}

pub fn image_row(image: Image) -> ImageRow {
    (image.name, image.sheet, image.frame, image.offset, image.size)
}

/// Names that are not given are empty.
#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub struct PrefabFields {
    name: String,
    kept: bool,
    background: u32,
    fader: String,
    nodes: Vec<NodeFields>,
}

#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
struct NodeFields {
    depth: u8,
    name: String,
    reference: String,
    clip: String,
    properties: Vec<(String, f64)>,
}

impl PrefabFields {
    pub fn of<S: Scalar>(prefab: Prefab<S>) -> Self {
        let scene = prefab.scene_settings();
        Self {
            name: prefab.name().into(),
            kept: scene.is_kept,
            background: scene.background,
            fader: scene.fader.into(),
            nodes: prefab.nodes().map(NodeFields::of).collect(),
        }
    }

    pub fn write<S: Scalar>(&self, writer: &mut BankWriter<S>) -> Result<(), Failure> {
        let properties = self.nodes.iter().map(NodeFields::properties).collect::<PyResult<Vec<_>>>()?;
        let nodes = self.nodes.iter().zip(&properties).map(|(node, properties)| {
            let named = PrefabNode::new(node.depth, &node.name);
            named.with_reference(&node.reference).with_clip(&node.clip).with_properties(properties)
        });
        let scene = SceneSettings::new().kept(self.kept).background(self.background).fader(&self.fader);
        Ok(writer.add_prefab(&self.name, scene, nodes)?)
    }
}

impl NodeFields {
    fn of<S: Scalar>(node: PrefabNode<S>) -> Self {
        Self {
            depth: node.depth(),
            name: node.name().into(),
            reference: node.reference().into(),
            clip: node.clip().into(),
            properties: node.properties().map(|(property, value)| (property.name().into(), tidy(value))).collect(),
        }
    }

    fn properties<S: Scalar>(&self) -> PyResult<Vec<(Property, S)>> {
        let setting = |(name, value): &(String, f64)| {
            let property = Property::from_name(name).ok_or_else(|| error(format!("no property {name:?}")))?;
            Ok((property, number(*value).map_err(|cause| within(&format!("node {:?}: {name}", self.name), &cause))?))
        };
        self.properties.iter().map(setting).collect()
    }
}

/// The name and the default of each property of a node.
#[pyfunction]
pub fn node_properties() -> Vec<(&'static str, f32)> {
    Property::ALL.iter().map(|property| (property.name(), property.default_value())).collect()
}
