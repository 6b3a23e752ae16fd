//! The named curves.

use core::fmt;

use super::Ease;
use crate::math::Interpolate;

/// The code of one curve, from a progress to a share of the way.
pub(crate) type Kernel<S> = fn(<S as Interpolate>::Progress) -> S;

/// Which end of a curve has its family's shape.
#[derive(Clone, Copy)]
pub(super) enum Side {
    In,
    Out,
    InOut,
}

/// A shape, defined by its `In` curve.
#[derive(Clone, Copy)]
pub(super) enum Family {
    Linear,
    Quad,
    Cubic,
    Quart,
    Quint,
    #[cfg(feature = "curve-sine")]
    Sine,
    #[cfg(feature = "curve-expo")]
    Expo,
    #[cfg(feature = "curve-circ")]
    Circ,
    #[cfg(feature = "curve-back")]
    Back,
    #[cfg(feature = "curve-elastic")]
    Elastic,
    #[cfg(feature = "curve-bounce")]
    Bounce,
}

macro_rules! curves {
    ($($curve:ident = $code:literal, $name:literal, $side:ident, $family:ident $(, $feature:literal)?;)*) => {
        /// A named easing curve: linear, or one of Robert Penner's.
        ///
        /// An `In` curve starts gently, its `Out` curve is the same turned end for end, and `InOut` joins the two.
        /// Back and elastic curves overshoot. Each is within 1e-6 of its usual formula in `f32`, and 1e-4 in Q16.16.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[repr(u8)]
        #[non_exhaustive]
        pub enum Curve {
            $(#[doc = concat!("`", $name, "`")] $(#[cfg(feature = $feature)])? $curve = $code,)*
        }

        impl Curve {
            /// Every curve, in order of [`code`](Self::code).
            pub const ALL: &'static [Self] = &[$($(#[cfg(feature = $feature)])? Self::$curve),*];

            /// The curve with this [`code`](Self::code), if there is one.
            #[inline]
            pub const fn from_code(code: u8) -> Option<Self> {
                match code {
                    $($(#[cfg(feature = $feature)])? $code => Some(Self::$curve),)*
                    _ => None,
                }
            }

            /// The canonical name, such as `out_cubic`.
            pub const fn name(self) -> &'static str {
                match self {
                    $($(#[cfg(feature = $feature)])? Self::$curve => $name,)*
                }
            }

            /// For a constant curve, this links no other.
            #[inline(always)]
            pub(crate) const fn kernel<S: Ease>(self) -> Kernel<S> {
                match self {
                    $($(#[cfg(feature = $feature)])? Self::$curve => |progress| S::ease_inline(Self::$curve, progress),)*
                }
            }

            #[inline(always)]
            pub(super) const fn parts(self) -> (Side, Family) {
                match self {
                    $($(#[cfg(feature = $feature)])? Self::$curve => (Side::$side, Family::$family),)*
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
    InSine = 13, "in_sine", In, Sine, "curve-sine";
    OutSine = 14, "out_sine", Out, Sine, "curve-sine";
    InOutSine = 15, "in_out_sine", InOut, Sine, "curve-sine";
    InExpo = 16, "in_expo", In, Expo, "curve-expo";
    OutExpo = 17, "out_expo", Out, Expo, "curve-expo";
    InOutExpo = 18, "in_out_expo", InOut, Expo, "curve-expo";
    InCirc = 19, "in_circ", In, Circ, "curve-circ";
    OutCirc = 20, "out_circ", Out, Circ, "curve-circ";
    InOutCirc = 21, "in_out_circ", InOut, Circ, "curve-circ";
    InBack = 22, "in_back", In, Back, "curve-back";
    OutBack = 23, "out_back", Out, Back, "curve-back";
    InOutBack = 24, "in_out_back", InOut, Back, "curve-back";
    InElastic = 25, "in_elastic", In, Elastic, "curve-elastic";
    OutElastic = 26, "out_elastic", Out, Elastic, "curve-elastic";
    InOutElastic = 27, "in_out_elastic", InOut, Elastic, "curve-elastic";
    InBounce = 28, "in_bounce", In, Bounce, "curve-bounce";
    OutBounce = 29, "out_bounce", Out, Bounce, "curve-bounce";
    InOutBounce = 30, "in_out_bounce", InOut, Bounce, "curve-bounce";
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
