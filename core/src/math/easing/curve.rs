//! The named curves.

use core::fmt;

use super::Ease;
use crate::math::Interpolate;

/// The code of one curve, from a progress to a share of the way.
pub(crate) type Kernel<S> = fn(<S as Interpolate>::Progress) -> S;

/// Which end of a curve has its family's shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Side {
    In,
    Out,
    InOut,
}

/// A shape, defined by its `In` curve.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Family {
    Linear,
    Quad,
    Cubic,
    Quart,
    Quint,
    Sine,
    Expo,
    Circ,
    Back,
    Elastic,
    Bounce,
}

macro_rules! curves {
    ($($curve:ident = $code:literal, $name:literal, $side:ident, $family:ident;)*) => {
        /// A named easing curve: linear, or one of Robert Penner's.
        ///
        /// An `In` curve starts gently, its `Out` curve is the same turned end for end, and `InOut` joins the two.
        /// Back and elastic curves overshoot. Each is within 1e-6 of its usual formula in `f32`, and 1e-4 in Q16.16.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[repr(u8)]
        #[non_exhaustive]
        pub enum Curve {
            $(#[doc = concat!("`", $name, "`")] $curve = $code,)*
        }

        impl Curve {
            /// Every curve, in order of [`code`](Self::code).
            pub const ALL: &'static [Self] = &[$(Self::$curve),*];

            /// The curve with this [`code`](Self::code), if there is one.
            #[inline]
            pub const fn from_code(code: u8) -> Option<Self> {
                match code {
                    $($code => Some(Self::$curve),)*
                    _ => None,
                }
            }

            /// The canonical name, such as `out_cubic`.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$curve => $name,)*
                }
            }

            /// For a constant curve, this links no other.
            #[inline(always)]
            pub(crate) const fn kernel<S: Ease>(self) -> Kernel<S> {
                match self {
                    $(Self::$curve => |progress| S::ease_inline(Self::$curve, progress),)*
                }
            }

            /// Whether it never turns back.
            pub(crate) const fn is_monotonic(self) -> bool {
                !matches!(self.parts().1, Family::Back | Family::Elastic | Family::Bounce)
            }

            #[inline(always)]
            pub(super) const fn parts(self) -> (Side, Family) {
                match self {
                    $(Self::$curve => (Side::$side, Family::$family),)*
                }
            }
        }
    };
}

curves! {
    Linear = 0, "linear", In, Linear;
    InQuad = 1, "in_quad", In, Quad;
    OutQuad = 2, "out_quad", Out, Quad;
    InOutQuad = 3, "in_out_quad", InOut, Quad;
    InCubic = 4, "in_cubic", In, Cubic;
    OutCubic = 5, "out_cubic", Out, Cubic;
    InOutCubic = 6, "in_out_cubic", InOut, Cubic;
    InQuart = 7, "in_quart", In, Quart;
    OutQuart = 8, "out_quart", Out, Quart;
    InOutQuart = 9, "in_out_quart", InOut, Quart;
    InQuint = 10, "in_quint", In, Quint;
    OutQuint = 11, "out_quint", Out, Quint;
    InOutQuint = 12, "in_out_quint", InOut, Quint;
    InSine = 13, "in_sine", In, Sine;
    OutSine = 14, "out_sine", Out, Sine;
    InOutSine = 15, "in_out_sine", InOut, Sine;
    InExpo = 16, "in_expo", In, Expo;
    OutExpo = 17, "out_expo", Out, Expo;
    InOutExpo = 18, "in_out_expo", InOut, Expo;
    InCirc = 19, "in_circ", In, Circ;
    OutCirc = 20, "out_circ", Out, Circ;
    InOutCirc = 21, "in_out_circ", InOut, Circ;
    InBack = 22, "in_back", In, Back;
    OutBack = 23, "out_back", Out, Back;
    InOutBack = 24, "in_out_back", InOut, Back;
    InElastic = 25, "in_elastic", In, Elastic;
    OutElastic = 26, "out_elastic", Out, Elastic;
    InOutElastic = 27, "in_out_elastic", InOut, Elastic;
    InBounce = 28, "in_bounce", In, Bounce;
    OutBounce = 29, "out_bounce", Out, Bounce;
    InOutBounce = 30, "in_out_bounce", InOut, Bounce;
}

impl Curve {
    /// The number that stands for this curve in banks and in C. It never changes.
    #[inline]
    pub const fn code(self) -> u8 {
        self as u8
    }
}

impl fmt::Display for Curve {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
