//! The properties of a node, which prefabs set and tracks name.

use crate::math::Scalar;

macro_rules! properties {
    ($($(#[$doc:meta])* $variant:ident $name:literal $default:ident,)*) => {
        /// Something about a node that can be set and animated. Angles are radians, clockwise with y pointing down.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[non_exhaustive]
        #[repr(u8)]
        pub enum Property {
            $($(#[$doc])* #[doc = concat!("\n\nTracks call it `", $name, "`.")] $variant,)*
        }

        impl Property {
            /// Every property, in the order of their codes.
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            const NAMES: &'static [&'static str] = &[$($name),*];
            const DEFAULTS: &'static [i16] = &[$($default),*];
        }
    };
}

const ZERO: i16 = 0;
const ONE: i16 = 1;
const FULL: i16 = 255;
const NO_IMAGE: i16 = -1;

properties! {
    /// Where its pivot lies across its parent.
    X "x" ZERO,
    /// Where its pivot lies down its parent.
    Y "y" ZERO,
    /// Its angle.
    Rotation "rotation" ZERO,
    /// Its scale along its own x. The default is 1.
    ScaleX "scale.x" ONE,
    /// Its scale along its own y. The default is 1.
    ScaleY "scale.y" ONE,
    /// How far its y axis leans towards x.
    SkewX "skew.x" ZERO,
    /// How far its x axis leans towards y.
    SkewY "skew.y" ZERO,
    /// The x of the point that it turns and scales about.
    PivotX "pivot.x" ZERO,
    /// The y of that point.
    PivotY "pivot.y" ZERO,
    /// Its opacity, which multiplies down the tree. The default is 1.
    Alpha "alpha" ONE,
    /// Whether it and all below it show, as they do by default. Hidden nodes still play.
    Visible "visible" ONE,
    /// Whether it and all below it take input, as they do by default.
    Enabled "enabled" ONE,
    /// Its picture: an index into its bank's strings, -1 (the default) for none, or -2 for a plain rectangle.
    Image "image" NO_IMAGE,
    /// The red that multiplies its own picture, from 0 to the default, 255.
    TintRed "tintR" FULL,
    /// The same for green.
    TintGreen "tintG" FULL,
    /// The same for blue.
    TintBlue "tintB" FULL,
    /// The width of its rectangle. If both this and the height are 0, it has the size of its picture.
    Width "width" ZERO,
    /// The height of its rectangle.
    Height "height" ZERO,
    /// Where its origin lies across its rectangle: 0 at the left, 1 at the right.
    AnchorX "anchor.x" ZERO,
    /// Where its origin lies down its rectangle.
    AnchorY "anchor.y" ZERO,
    /// What is added to its x sixty times a second.
    SpeedX "xSpeed" ZERO,
    /// The same for y.
    SpeedY "ySpeed" ZERO,
    /// The same for its angle.
    SpeedRotation "rSpeed" ZERO,
    /// A shift along the world's x. Like the other offsets it moves drawing and input, and not the logical position.
    OffsetX "offset.x" ZERO,
    /// A shift along the world's y.
    OffsetY "offset.y" ZERO,
    /// An angle that is added for drawing.
    OffsetRotation "offset.rotation" ZERO,
    /// A factor on its x scale for drawing. The default is 1.
    OffsetScaleX "offset.scale.x" ONE,
    /// A factor on its y scale for drawing. The default is 1.
    OffsetScaleY "offset.scale.y" ONE,
    /// A factor on its opacity. The default is 1.
    OffsetAlpha "offset.alpha" ONE,
    /// Whether all below it show, and are hit, only within its bounds. A prefab that sets it needs format version 2.
    ClipChildren "clipChildren" ZERO,
}

impl Property {
    /// The name of the tracks that animate it.
    pub fn name(self) -> &'static str {
        Self::NAMES.get(self as usize).copied().unwrap_or_default()
    }

    /// The property that a track of this name animates.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::named(name.as_bytes())
    }

    /// Its value in a new node.
    pub fn default_value<S: Scalar>(self) -> S {
        let default = Self::DEFAULTS.get(self as usize).copied().unwrap_or(0);
        let size = S::from_index(default.unsigned_abs());
        if default < 0 { size.negated() } else { size }
    }

    /// The property that one component of a track animates. A pair may be named for both of its axes.
    pub(crate) fn of_track(name: &[u8], width: usize, component: usize) -> Option<Self> {
        let first = match (width, name) {
            (1, _) => Self::named(name)?,
            (2, b"position") => Self::X,
            (2, b"size") => Self::Width,
            (2, _) => *Self::ALL.iter().find(|own| own.name().as_bytes().strip_suffix(b".x") == Some(name))?,
            _ => return None,
        };
        Self::ALL.get(first as usize + component).copied()
    }

    fn named(name: &[u8]) -> Option<Self> {
        Self::ALL.iter().copied().find(|property| property.name().as_bytes() == name)
    }
}
