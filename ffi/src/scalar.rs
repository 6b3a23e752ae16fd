//! Holding a value of either scalar, which C chooses at run time.

use core::any::Any;
use core::convert::Infallible;
use core::marker::PhantomData;
use core::mem::transmute_copy;

pub use tweenlet::math::Q16 as q16;
use tweenlet::math::{Scalar, ScalarKind};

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

pub fn to_bits<S: Scalar>(number: S) -> u32 {
    // SAFETY: both scalars are any 32 bits.
    unsafe { transmute_copy(&number) }
}

pub fn from_bits<S: Scalar>(bits: u32) -> S {
    // SAFETY: the same.
    unsafe { transmute_copy(&bits) }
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

impl<F, Q> Either<F, Q> {
    /// What one function or the other makes of `value`.
    #[allow(unused_variables, reason = "a build may drop a scalar")]
    pub fn of<T>(kind: ScalarKind, value: T, float: impl FnOnce(T) -> F, fixed: impl FnOnce(T) -> Q) -> Outcome<Self> {
        match kind {
            #[cfg(feature = "f32")]
            ScalarKind::F32 => Ok(Self::F32(float(value))),
            #[cfg(feature = "q16")]
            ScalarKind::Q16 => Ok(Self::Q16(fixed(value))),
            #[allow(unreachable_patterns)]
            _ => Err(TWL_WRONG_SCALAR),
        }
    }

    pub fn kind(&self) -> ScalarKind {
        match self {
            #[cfg(feature = "f32")]
            Self::F32(_) => ScalarKind::F32,
            _ => ScalarKind::Q16,
        }
    }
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
