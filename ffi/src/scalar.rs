//! Holding a value of either scalar, which C chooses at run time.

use core::any::Any;
use core::convert::Infallible;
use core::marker::PhantomData;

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
    #[cfg(feature = "f32")]
    F32(F),
    #[cfg(feature = "q16")]
    Q16(Q),
    /// Uses the type of a scalar that the build has dropped.
    #[allow(dead_code)]
    Never(Infallible, PhantomData<(F, Q)>),
}

pub fn absurd(never: &Infallible) -> ! {
    match *never {}
}

/// Evaluates `$body` on whichever an [`Either`] holds.
macro_rules! either {
    ($either:expr, |$inner:ident| $body:expr) => {
        match $either {
            #[cfg(feature = "f32")]
            crate::scalar::Either::F32($inner) => $body,
            #[cfg(feature = "q16")]
            crate::scalar::Either::Q16($inner) => $body,
            crate::scalar::Either::Never(never, _) => crate::scalar::absurd(&never),
        }
    };
}

/// Lets `.into()` wrap either type in its [`Either`]. They may name a lifetime `'a`.
macro_rules! into_either {
    ($either:ty, $float:ty, $fixed:ty) => {
        #[cfg(feature = "f32")]
        impl<'a> From<$float> for $either {
            fn from(inner: $float) -> Self {
                Self::F32(inner)
            }
        }

        #[cfg(feature = "q16")]
        impl<'a> From<$fixed> for $either {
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
