//! One error for a caller that has no heap to box them on.

use core::fmt;

use crate::clip::{BankError, WriteError};
use crate::math::{ColorError, EasingError, FlightError, RangeError};
use crate::play::Error;
use crate::stage::StageError;

macro_rules! any_error {
    ($($name:ident($error:ident),)*) => {
        /// Any of the crate's errors, each of which converts to it with `?`.
        ///
        /// ```
        /// use tweenlet::math::CubicBezier;
        /// use tweenlet::play::{Step, VecAnimator};
        ///
        /// fn main() -> Result<(), tweenlet::AnyError> {
        ///     let mut anim = VecAnimator::<f32>::new();
        ///     let x = anim.add_channel(0.0)?;
        ///     anim.play(Step::to(x, 1.0).ease(CubicBezier::new(0.2, 0.0, 0.0, 1.0)?.into()))?;
        ///     Ok(())
        /// }
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[non_exhaustive]
        pub enum AnyError {
            $(#[doc = concat!("See [`", stringify!($error), "`].")] $name($error),)*
        }

        impl fmt::Display for AnyError {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    $(Self::$name(error) => error.fmt(f),)*
                }
            }
        }

        $(impl From<$error> for AnyError {
            fn from(error: $error) -> Self {
                Self::$name(error)
            }
        })*
    };
}

any_error! {
    Range(RangeError),
    Easing(EasingError),
    Color(ColorError),
    Flight(FlightError),
    Bank(BankError),
    Write(WriteError),
    Animator(Error),
    Stage(StageError),
}

impl core::error::Error for AnyError {}
