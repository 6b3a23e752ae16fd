//! The properties of a node.

use core::mem::offset_of;

use tweenlet::clip::Property;

use crate::pointers::recast;
use crate::status::Outcome;
use crate::status::twl_status::*;
use crate::text::twl_text;

/// Something about a node that can be set and animated. Angles are radians, clockwise with y pointing down.
#[expect(dead_code, reason = "the numbers are the core's codes, so only C names them")]
#[repr(u32)]
pub enum twl_property {
    /// Where its pivot lies across its parent.
    TWL_PROPERTY_X = 0,
    /// Where its pivot lies down its parent.
    TWL_PROPERTY_Y = 1,
    /// Its angle.
    TWL_PROPERTY_ROTATION = 2,
    /// Its scale along its own x. The default is 1.
    TWL_PROPERTY_SCALE_X = 3,
    /// Its scale along its own y. The default is 1.
    TWL_PROPERTY_SCALE_Y = 4,
    /// How far its y axis leans towards x.
    TWL_PROPERTY_SKEW_X = 5,
    /// How far its x axis leans towards y.
    TWL_PROPERTY_SKEW_Y = 6,
    /// The x of the point that it turns and scales about.
    TWL_PROPERTY_PIVOT_X = 7,
    /// The y of that point.
    TWL_PROPERTY_PIVOT_Y = 8,
    /// Its opacity, which multiplies down the tree. The default is 1.
    TWL_PROPERTY_ALPHA = 9,
    /// Whether it and all below it show, as they do by default. Hidden nodes still play.
    TWL_PROPERTY_VISIBLE = 10,
    /// Whether it and all below it take input, as they do by default.
    TWL_PROPERTY_ENABLED = 11,
    /// Its picture: an index into its bank's strings, -1 (the default) for none, or -2 for a plain rectangle.
    TWL_PROPERTY_IMAGE = 12,
    /// The red that multiplies its own picture, from 0 to the default, 255.
    TWL_PROPERTY_TINT_RED = 13,
    /// The same for green.
    TWL_PROPERTY_TINT_GREEN = 14,
    /// The same for blue.
    TWL_PROPERTY_TINT_BLUE = 15,
    /// The width of its rectangle. If both this and the height are 0, it has the size of its picture.
    TWL_PROPERTY_WIDTH = 16,
    /// The height of its rectangle.
    TWL_PROPERTY_HEIGHT = 17,
    /// Where its origin lies across its rectangle: 0 at the left, 1 at the right.
    TWL_PROPERTY_ANCHOR_X = 18,
    /// Where its origin lies down its rectangle.
    TWL_PROPERTY_ANCHOR_Y = 19,
    /// What is added to its x sixty times a second.
    TWL_PROPERTY_SPEED_X = 20,
    /// The same for y.
    TWL_PROPERTY_SPEED_Y = 21,
    /// The same for its angle.
    TWL_PROPERTY_SPEED_ROTATION = 22,
    /// A shift along the world's x. Like the other offsets it moves drawing and input, and not the logical position.
    TWL_PROPERTY_OFFSET_X = 23,
    /// A shift along the world's y.
    TWL_PROPERTY_OFFSET_Y = 24,
    /// An angle that is added for drawing.
    TWL_PROPERTY_OFFSET_ROTATION = 25,
    /// A factor on its x scale for drawing. The default is 1.
    TWL_PROPERTY_OFFSET_SCALE_X = 26,
    /// A factor on its y scale for drawing. The default is 1.
    TWL_PROPERTY_OFFSET_SCALE_Y = 27,
    /// A factor on its opacity. The default is 1.
    TWL_PROPERTY_OFFSET_ALPHA = 28,
    /// Whether all below it show, and are hit, only within its bounds.
    TWL_PROPERTY_CLIP_CHILDREN = 29,
}

/// How many properties this header knows.
pub const TWL_PROPERTY_COUNT: usize = 30;

const _: () = assert!(Property::ALL.len() == TWL_PROPERTY_COUNT, "a property is missing above");

pub fn property_of(code: u32) -> Outcome<Property> {
    Property::ALL.get(code as usize).copied().ok_or(TWL_UNKNOWN_ENUM)
}

/// A value for a property.
#[repr(C)]
pub struct twl_property_value<S> {
    /// A `twl_property`.
    property: u8,
    value: S,
}

impl<S> twl_property_value<S> {
    pub fn new((property, value): (Property, S)) -> Self {
        Self { property: property as u8, value }
    }

    pub fn to_core(values: &[Self]) -> Outcome<&[(Property, S)]> {
        const {
            assert!(offset_of!((Property, S), 0) == offset_of!(Self, property));
            assert!(offset_of!((Property, S), 1) == offset_of!(Self, value));
        }
        values.iter().try_for_each(|value| property_of(value.property.into()).map(drop))?;
        // SAFETY: the layouts are the same, or this would not compile; and each code is a property's.
        Ok(unsafe { recast(values) })
    }
}

export!(
    /// The `twl_property` that a track of this name animates.
    fn twl_property_named(name: &str, property: Out<u32>) -> Outcome {
        property.put(Property::from_name(name).ok_or(TWL_NOT_FOUND)? as u32)
    }

    /// The name of the tracks that animate a `twl_property`.
    fn twl_property_name(property: u32, name: Out<twl_text>) -> Outcome {
        name.put(property_of(property)?.name().into())
    }
);
