//! Holding a value of either scalar, which C chooses at run time.

use core::any::Any;

pub use tweenlet::math::Q16 as q16;
use tweenlet::math::ScalarKind;

use crate::status::Outcome;
use crate::status::twl_status::TWL_WRONG_SCALAR;

/// The number type of an animator or a bank.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum twl_scalar {
    /// `float`.
    TWL_SCALAR_F32 = 0,
    /// `twl_q16`.
    TWL_SCALAR_Q16 = 1,
}

impl From<ScalarKind> for twl_scalar {
    fn from(kind: ScalarKind) -> Self {
        match kind {
            ScalarKind::F32 => Self::TWL_SCALAR_F32,
            ScalarKind::Q16 => Self::TWL_SCALAR_Q16,
        }
    }
}

/// One generic type, for one scalar or the other.
#[derive(Clone, Copy)]
pub enum Either<F, Q> {
    F32(F),
    Q16(Q),
}

/// Evaluates `$body` on whichever an [`Either`] holds.
macro_rules! either {
    ($either:expr, |$inner:ident| $body:expr) => {
        match $either {
            crate::scalar::Either::F32($inner) => $body,
            crate::scalar::Either::Q16($inner) => $body,
        }
    };
}

/// Lets `.into()` wrap either type in its [`Either`].
macro_rules! into_either {
    ($either:ident, $float:ty, $fixed:ty) => {
        impl From<$float> for $either {
            fn from(inner: $float) -> Self {
                Self::F32(inner)
            }
        }

        impl From<$fixed> for $either {
            fn from(inner: $fixed) -> Self {
                Self::Q16(inner)
            }
        }
    };
}

/// The types are known in each arm, so these compile to a test of the tag.
impl<F: Any, Q: Any> Either<F, Q> {
    pub fn get<T: Any>(&self) -> Outcome<&T> {
        either!(self, |inner| <dyn Any>::downcast_ref(inner)).ok_or(TWL_WRONG_SCALAR)
    }

    pub fn get_mut<T: Any>(&mut self) -> Outcome<&mut T> {
        either!(self, |inner| <dyn Any>::downcast_mut(inner)).ok_or(TWL_WRONG_SCALAR)
    }
}
