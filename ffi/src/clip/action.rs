//! The calls that physics keys make, and their arguments.

use core::mem::MaybeUninit;

use tweenlet::clip::{Action, Argument};
use tweenlet::math::Scalar;
use twl_argument_kind::*;

use crate::pointers::{Stowed, recast};
use crate::scalar::{Either, q16};
use crate::status::twl_status::*;
use crate::status::{Outcome, require};
use crate::text::twl_text;

pub type AnyAction<'a> = Either<Action<'a, f32>, Action<'a, q16>>;

into_either!(AnyAction<'a>, Action<'a, f32>, Action<'a, q16>);

// SAFETY: the stamp is this type's alone.
unsafe impl Stowed for AnyAction<'_> {
    const STAMP: u32 = u32::from_le_bytes(*b"twlD");
}

/// A view of a named call in a bank.
#[repr(C)]
pub struct twl_action {
    name: twl_text,
    argument_count: u32,
    opaque: [MaybeUninit<u64>; 8],
}

impl twl_action {
    /// It refers only to its bank's bytes, and so outlasts a loan from an animator.
    pub fn new<'a, S: Scalar>(action: Action<'a, S>) -> Self
    where
        AnyAction<'a>: From<Action<'a, S>>,
    {
        let argument_count = action.arguments().count() as u32;
        Self { name: action.name().into(), argument_count, opaque: AnyAction::from(action).stow() }
    }
}

input_enum! {
    /// Which member of an argument's value holds it.
    enum twl_argument_kind {
        TWL_ARGUMENT_NUMBER = 0,
        TWL_ARGUMENT_BOOL = 1,
        TWL_ARGUMENT_TEXT = 2,
    }
}

/// The value of an argument.
#[derive(Clone, Copy)]
#[repr(C)]
pub union twl_argument_value<S: Copy> {
    number: S,
    /// 0 or 1.
    boolean: u8,
    text: twl_text,
}

/// An argument of an action.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct twl_argument<S: Copy> {
    /// A `twl_argument_kind`.
    kind: u32,
    value: twl_argument_value<S>,
}

impl<S: Scalar> twl_argument<S> {
    pub fn new(argument: Argument<S>) -> Outcome<Self> {
        let (kind, value) = match argument {
            Argument::Number(number) => (TWL_ARGUMENT_NUMBER, twl_argument_value { number }),
            Argument::Bool(truth) => (TWL_ARGUMENT_BOOL, twl_argument_value { boolean: truth.into() }),
            Argument::Text(text) => (TWL_ARGUMENT_TEXT, twl_argument_value { text: text.into() }),
            _ => return Err(TWL_UNSUPPORTED),
        };
        Ok(Self { kind: kind as u32, value })
    }

    pub fn to_core(arguments: &[Self]) -> Outcome<&[Argument<'_, S>]> {
        arguments.iter().try_for_each(Self::check)?;
        // SAFETY: an `Argument` is `repr(C, u32)`, with these variants in this order.
        Ok(unsafe { recast(arguments) })
    }

    fn check(&self) -> Outcome {
        // SAFETY: by the caller's contract, the kind names the member that was written.
        unsafe {
            match self.kind.try_into()? {
                TWL_ARGUMENT_NUMBER => Ok(()),
                TWL_ARGUMENT_BOOL => require(self.value.boolean <= 1, TWL_OUT_OF_RANGE),
                TWL_ARGUMENT_TEXT => self.value.text.check(),
            }
        }
    }
}

export!(
    /// The argument at `index`.
    fn twl_action_argument<S>(action: &twl_action, index: usize, argument: Out<twl_argument<S>>) -> Outcome {
        let action: &Action<S> = AnyAction::unstow(&action.opaque)?.get()?;
        argument.put(twl_argument::new(action.arguments().nth(index).ok_or(TWL_NOT_FOUND)?)?)
    }
);
